"""The command. It imports the statistics only when it runs, so that --help is instant."""

from pathlib import Path
from typing import Any

import click

from autograder.cli.options import FILE
from autograder.cli.ratings_options import choice, list_option, ratings_options, run_or_ask
from autograder.files import write_atomically
from raterlib.errors import UserError
from raterlib.ratings.reading_options import LEVELS, ReadingOptions

PAGE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("files", metavar="FILE [FILE...]", nargs=-1, required=True, type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option("--html", type=PAGE, help="Also write a one-page report with plots.")
@ratings_options
@click.option("--level", type=choice(LEVELS), help="Categories, ordered grades or measurements.")
@list_option("--order", metavar="LOW,...,HIGH", help="The labels from lowest to highest.")
@click.option("--serial", is_flag=True, help="Rows are consecutive moments: shuffle whole runs.")
@click.option(
    "--interval",
    type=choice(("score", "wald")),
    default="score",
    help="wald gives the intervals that other software prints. Default: score.",
)
def analyze(
    files: tuple[Path, ...],
    as_json: bool,
    html: Path | None,
    serial: bool,
    interval: str,
    **options: Any,
) -> None:
    """Measure how well the raters in FILE agree. Several files hold one rater each.

    FILE is CSV, TSV or xlsx. Start with no options: the report says how the file was read. If it
    could be read in more than one way, you are asked which.
    """
    from raterlib.analysis.api import analysis_of
    from raterlib.ratings.sources import RatingsSource

    if html and html.exists() and any(map(html.samefile, files)):
        raise UserError("--html names the ratings file itself. Choose another name.")
    source = RatingsSource(files)
    analysis = run_or_ask(
        lambda x: analysis_of(source, x, serial, interval), ReadingOptions(**options)
    )
    if html:
        try:
            write_atomically(html, analysis.to_html())
        except OSError as error:
            raise UserError(f"Can't write {html}: {error.strerror}.") from error
    if as_json:
        click.echo(analysis.to_json())
    else:
        analysis.print()
    if html:
        click.echo(f"Wrote {html}", err=True)
