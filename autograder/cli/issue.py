import shlex
from pathlib import Path

import click

from autograder.cli.options import FILE, NEW_FOLDER
from autograder.execution.backend import local_backend


@click.command()
@click.argument("homework")
@click.option("--roster", required=True, type=FILE, help="A platform's export, or id,name,email.")
@click.option("--out", required=True, type=NEW_FOLDER, help="The folder to write or add to.")
@click.option("--seed", help="Text that fixes the tables. Default: random, kept in the folder.")
@click.option("--data", type=FILE, help="Your own table, for the whole class.")
@click.option("--per-student", is_flag=True, help="Also write one pre-filled handout each.")
def issue(
    homework: str, roster: Path, out: Path, seed: str | None, data: Path | None, per_student: bool
) -> None:
    """Give every student on a roster their own table.

    HOMEWORK is a built-in homework's name (see `raterlib homeworks`) or a folder.
    """
    with local_backend() as backend:
        from autograder.folder.layout import HANDOUT
        from autograder.homework.loading import find_homework
        from autograder.issuing.issue import Request, issue_homework
        from raterlib.text import printable

        request = Request(find_homework(homework), roster, out, seed, data, per_student)
        done = issue_homework(request, backend)
    for note in done.notes:
        click.echo(printable(note))
    manifest = done.folder.manifest
    click.echo(
        f"Issued {manifest.homework} to {len(manifest.students)} students ({done.added} new). "
        "The worked notebook earned full marks, and the blank one none.\n"
        f"Give students {out / HANDOUT}. Keep the rest to yourself: it holds the answers.\n"
        f"When the work is in: raterlib grade {shlex.quote(str(out))} SUBMISSIONS"
    )
