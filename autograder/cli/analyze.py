"""The command. It imports the statistics only when it runs, so that --help is instant."""

import csv
import os
import re
import shlex
from functools import partial
from pathlib import Path
from typing import Any

import click

from autograder.files import write_atomically
from raterlib.analysis.options import LAYOUTS, LEVELS, REPEATS, Options
from raterlib.errors import UserError


def _comma_list(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
    entries = next(csv.reader(text.splitlines(), skipinitialspace=True), [])
    return tuple(entry.strip() for entry in entries if entry.strip())


_choice = partial(click.Choice, case_sensitive=False)


LIST: dict[str, Any] = {"default": "", "callback": _comma_list}
COLUMNS: dict[str, Any] = {"metavar": "COLUMN", "multiple": True}


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a one-page report with plots.",
)
@click.option("--layout", type=_choice(LAYOUTS), help="How the file holds the ratings.")
@click.option("--raters", metavar="A,B,...", help="The raters' columns, or FIRST..LAST.", **LIST)
@click.option("--item", help="The column that names the items. May be repeated.", **COLUMNS)
@click.option("--rater", metavar="COLUMN", help="The column that says who rated.")
@click.option("--rating", help="The column of ratings. May be repeated.", **COLUMNS)
@click.option("--columns", metavar="A,B,...", help="The columns of counts, or of items.", **LIST)
@click.option("--count", metavar="COLUMN", help="The column of how many items a row stands for.")
@click.option("--by", metavar="COLUMN", help="The column that names each row's variable.")
@click.option("--variable", metavar="NAME,...", help="Report only these variables.", **LIST)
@click.option("--repeats", type=_choice(REPEATS), help="Which to keep if an item is rated twice.")
@click.option(
    "--level",
    type=_choice(LEVELS),
    help="Whether ratings are categories, ordered grades or measurements.",
)
@click.option("--order", metavar="LOW,...,HIGH", help="The labels from lowest to highest.", **LIST)
@click.option(
    "--missing", metavar="CODE,...", help="Codes that mean 'not rated', such as 99.", **LIST
)
@click.option("--no-header", is_flag=True, help="The first row is ratings. Columns are 1, 2, ...")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--serial", is_flag=True, help="Rows are consecutive moments: shuffle whole runs.")
def analyze(file: Path, as_json: bool, html: Path | None, **options: Any) -> None:
    """Measure how well the raters in FILE agree.

    FILE is CSV, TSV or xlsx. Start with no options: the report says how the file was read. If it
    could be read in more than one way, you get the command for each.
    """
    from raterlib.analysis.api import analyze_file

    if html and html.exists() and html.samefile(file):
        raise UserError("--html names the ratings file itself. Choose another name.")
    outputs = ["--json"] * as_json + ([f"--html={html}"] if html else [])

    def as_command(suggested: Options) -> str:
        name = f".{os.sep}{file}" if str(file).startswith("-") else str(file)
        arguments = ["raterlib", "analyze", name, *suggested.as_arguments(), *outputs]
        return " ".join(map(_for_windows if os.name == "nt" else shlex.quote, arguments))

    analysis = analyze_file(file, Options(**options), as_command)
    if html:
        try:
            write_atomically(html, analysis.to_html())
        except OSError as error:
            raise UserError(f"Can't write {html}: {error.strerror}.") from error
    if as_json:
        click.echo(analysis.to_json())
    else:
        from raterlib.analysis.terminal import print_analysis

        print_analysis(analysis)
    if html:
        click.echo(f"Wrote {html}", err=True)


def _for_windows(argument: str) -> str:
    """PowerShell splits at a bare comma, so anything but a plain word is quoted."""
    is_plain = re.fullmatch(r"[\w.\\/:=-]+", argument)
    return argument if is_plain else '"' + argument.replace('"', '""') + '"'
