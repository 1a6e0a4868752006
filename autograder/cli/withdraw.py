from pathlib import Path

import click

from autograder.cli.options import ISSUED_FOLDER


@click.command()
@click.argument("folder", metavar="DIR", type=ISSUED_FOLDER)
@click.option("--download", metavar="NAME", help="A download, by its name or its number.")
@click.option("--attempt", type=int, metavar="NUMBER", help="One attempt, by its number.")
@click.option("--student", metavar="ID", help="List this student's attempts with their numbers.")
@click.option("--undo", is_flag=True, help="Let the download or attempt count again.")
def withdraw(
    folder: Path, download: str | None, attempt: int | None, student: str | None, undo: bool
) -> None:
    """Stop a download or an attempt from counting.

    Nothing is deleted. Without --download or --attempt, this lists what DIR has kept.
    """
    from autograder.folder import withdrawing
    from autograder.folder.intake import working_on
    from autograder.folder.record import Record
    from raterlib.text import printable

    with working_on(folder) as issued:
        record = Record.open(issued.path)
        if download is None and attempt is None:
            lines = withdrawing.listing(record, issued.students, student)
        else:
            lines = withdrawing.withdraw(record, download, attempt, undo)
            record.save(issued.path)
            lines.append("To bring the results up to date, run `raterlib grade` on this folder.")
    click.echo("\n".join(map(printable, lines)))
