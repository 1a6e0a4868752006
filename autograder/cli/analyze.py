"""The command. It imports the statistics only when it runs, so that --help is instant."""

import csv
from pathlib import Path
from typing import Any

import click

from autograder.files import write_atomically
from raterlib.analysis.options import Options
from raterlib.errors import UserError


def _comma_list(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
    entries = next(csv.reader(text.splitlines(), skipinitialspace=True), [])
    return tuple(entry.strip() for entry in entries if entry.strip())


LIST: dict[str, Any] = {"default": "", "callback": _comma_list}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a one-page report with plots.",
)
@click.option(
    "--raters",
    metavar="A,B,...",
    help="The columns that are raters, if there is a row per item.",
    **LIST,
)
@click.option("--item", metavar="COLUMN", help="The column that names the items.")
@click.option("--rater", metavar="COLUMN", help="Who rated, if there is a row per rating.")
@click.option("--rating", metavar="COLUMN", help="The rating, if there is a row per rating.")
@click.option(
    "--level",
    type=click.Choice(["nominal", "ordinal", "interval"], case_sensitive=False),
    help="Whether ratings are categories, ordered grades or measurements.",
)
@click.option("--order", metavar="LOW,...,HIGH", help="The labels from lowest to highest.", **LIST)
@click.option(
    "--missing", metavar="CODE,...", help="Codes that mean 'not rated', such as 99.", **LIST
)
@click.option("--serial", is_flag=True, help="Rows are consecutive moments: shuffle whole runs.")
def analyze(file: Path, as_json: bool, html: Path | None, **options: Any) -> None:
    """Measure how well the raters in FILE agree.

    FILE is CSV, TSV or xlsx, with a row per item and a column per rater, or with a row per
    rating. The report says how it was read; the options correct that.
    """
    from raterlib.analysis.report import build_report

    if html and html.exists() and html.samefile(file):
        raise UserError("--html names the ratings file itself. Choose another name.")
    report = build_report(file, Options(**options))
    if html:
        from raterlib.analysis.page import render_page

        try:
            write_atomically(html, render_page(report))
        except OSError as error:
            raise UserError(f"Can't write {html}: {error.strerror}.") from error
    if as_json:
        click.echo(report.to_json())
    else:
        from raterlib.analysis.terminal import print_report

        print_report(report)
    if html:
        click.echo(f"Wrote {html}", err=True)
