from pathlib import Path

import click

from autograder.cli.options import ISSUED_FOLDER
from autograder.execution.sandbox import local_backend
from raterlib.errors import UserError


@click.command()
@click.argument("folder", metavar="DIR", type=ISSUED_FOLDER)
@click.option("--download", metavar="NAME", help="A download, by its name or its number.")
@click.option("--student", metavar="ID", help="Alone, this lists the student's attempts.")
@click.option("--attempt", metavar="NUMBER", help="One of that student's, or a stray file's name.")
@click.option("--undo", is_flag=True, help="Let the download or attempt count again.")
@click.option("--erase", is_flag=True, help="Remove all that is kept about that student, for good.")
def withdraw(
    folder: Path,
    download: str | None,
    student: str | None,
    attempt: str | None,
    undo: bool,
    erase: bool,
) -> None:
    """Stop a download or an attempt from counting.

    Only --erase deletes anything. Without --download or --attempt, this lists what DIR has kept.
    """
    if erase and (student is None or download is not None or attempt is not None or undo):
        raise click.UsageError("--erase goes with --student, and with nothing else.")
    if erase and student is not None:
        click.echo(_erase(folder.resolve(), student))
        return
    from autograder.folder import withdrawing
    from autograder.folder.migration import working_on
    from autograder.folder.record import TermRecord
    from autograder.folder.reported import ReportedRun
    from raterlib.text import printable

    with working_on(folder) as issued:
        record, lines = TermRecord(issued.path, ReportedRun.open(issued.path).log), []
        if download is not None:
            lines += withdrawing.withdraw_download(record, download, undo)
        if attempt is not None:
            lines += withdrawing.withdraw_attempt(record, issued.students, student, attempt, undo)
        record.save()
    if lines:
        lines.append("To bring the results up to date, run `raterlib grade` on this folder.")
    for line in lines or withdrawing.listing(record, issued.students, student):
        click.echo(printable(line))


def _erase(path: Path, typed: str) -> str:
    from autograder.folder.erasing import erase
    from autograder.folder.migration import working_on
    from autograder.grades.attempts import others_on_the_table_of
    from autograder.issuing.pipeline import Request, issue_homework
    from autograder.lms.students import Directory

    with working_on(path) as folder:
        student = Directory(folder.students).named(typed)
        if len(folder.students) == 1:
            raise UserError(f"{student.id} is the only student, so delete the whole folder.")
        if others := others_on_the_table_of(student, folder):
            raise UserError(
                f"The grades of {', '.join(others)} rest on work that was done on {student.id}'s "
                "table. Erase those students first, or withdraw those attempts."
            )
        erase(folder, student)
    click.echo("Making the key and the zips again. Should this stop, run `raterlib issue` again.")
    with local_backend() as backend:
        issue_homework(Request(path, None, path, try_in_kernel=False), backend)
    return (
        f"{student.id} is erased. Run `raterlib grade` to make the results again. Files of your "
        "own, such as settings.yaml, workbooks and downloads, were left as they are."
    )
