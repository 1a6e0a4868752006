import re
import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.cli.options import FILE, NEW_FOLDER
from autograder.cli.ratings_options import (
    list_option,
    ratings_options,
    run_or_ask,
    take_reading_options,
)
from autograder.execution.sandbox import local_backend

if TYPE_CHECKING:
    from autograder.issuing.pipeline import IssueSummary


def _names(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    if text is not None and not re.search(r"[^,\s]", text):
        raise click.BadParameter("give at least one name")
    return None if text is None else [name.strip() for name in text.split(",") if name.strip()]


@click.command()
@click.argument("homework")
@click.option("--roster", type=FILE, help="A platform's export, or id,name,email.")
@click.option("--out", required=True, type=NEW_FOLDER, help="The folder to write or add to.")
@click.option("--questions", callback=_names, metavar="q1,q2", help="Ask only these, or `all`.")
@click.option("--written/--no-written", default=None, help="Add the memo, which people mark.")
@click.option(
    "--practice/--no-practice",
    default=None,
    help="Add a shared table on which the checks say right or wrong.",
)
@click.option("--update", is_flag=True, help="Replace the homework that the folder already has.")
@click.option("--seed", help="Text that fixes the tables. Default: random, kept in the folder.")
@click.option(
    "--data", type=FILE, multiple=True, help="Your own ratings, or one rater's each time."
)
@list_option(
    "--labels",
    "--order",
    "order",
    metavar="rep,no rep",
    help="Their labels, from lowest to highest.",
)
@ratings_options
@click.option("--per-student", is_flag=True, help="Also write one pre-filled handout each.")
def issue(homework: str, roster: Path | None, out: Path, **options: Any) -> None:
    """Give every student on a roster their own table.

    HOMEWORK is a built-in homework's name (see `raterlib homeworks`) or a folder. To add students
    later, issue into the same folder again. The options that you gave before still hold.
    HOMEWORK may also be an issued folder, such as last year's, whose homework and settings are then
    used.
    """
    reading = take_reading_options(options)
    for name in () if options["data"] else reading.given():
        option = "labels" if name == "order" else name.replace("_", "-")
        raise click.UsageError(f"--{option} describes the file of --data, so give that too.")
    with local_backend() as backend:
        from autograder.homework.loading import find_homework
        from autograder.issuing.pipeline import Request, issue_homework

        request = partial(Request, find_homework(homework), roster, out, **options)
        done = run_or_ask(lambda chosen: issue_homework(request(reading=chosen), backend), reading)
    _report(done, out)


def _report(done: "IssueSummary", out: Path) -> None:
    from autograder.folder.layout import AUTOGRADER, HANDOUT
    from raterlib.text import printable

    manifest, homework = done.folder.manifest, done.folder.issued_homework
    for note in done.notes:
        click.echo(printable(note))
    if done.changes:
        kept = done.folder.version_path.parent.name
        click.echo(f"This is version {manifest.version}. The earlier ones are in {out / kept}.")
        for change in done.changes:
            click.echo(f"  {printable(change)}")
        click.echo(f"Grade again to apply this. On Gradescope, upload {AUTOGRADER} again.")
    click.echo(
        f"Issued {manifest.homework} to {len(manifest.students)} students ({done.added} new). "
        f"Questions: {len(homework.questions)}. Points: {homework.points:g}.\n"
        "The worked notebook earned full marks, and the blank one none.\n"
        f"Give students {out / HANDOUT}. Keep the rest to yourself: it holds the answers.\n"
        f"When the work is in: raterlib grade {shlex.quote(str(out))} SUBMISSIONS"
    )
