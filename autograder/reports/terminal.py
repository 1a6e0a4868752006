"""The progress bar and the closing summary."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.reports.class_report import needing_attention
from autograder.reports.results import FEEDBACK, GRADES, REPORT, Written
from autograder.scoring.grade import ClassGrades
from raterlib.text import printable

Item = TypeVar("Item")
MOST_LISTED = 10


def progress_bar(finished: Iterator[Item], total: int) -> Iterable[Item]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        yield from bar.track(finished, total, description="Grading")


def print_summary(graded: ClassGrades, possible: float, written: Written) -> None:
    statuses = Counter(grade.status for grade in graded.grades)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    click.secho(f"{len(graded.grades)} students: {counts}.", bold=True)
    if scores := [grade.score for grade in graded.grades if grade.score is not None]:
        click.echo(
            f"Mean {statistics.fmean(scores):.1f}, median {statistics.median(scores):g}, out of "
            f"{possible:g}. Notebooks run this time: {graded.executed}."
        )
    if attention := needing_attention(graded):
        click.secho(f"\nFor your attention ({len(attention)}):", fg="yellow")
        for item in attention[:MOST_LISTED]:
            click.echo("  " + printable(f"{item.kind}: {item.who}: {item.text}"))
        if len(attention) > MOST_LISTED:
            click.echo("  The report lists the rest.")
    for note in written.notes:
        click.echo(f"\n{printable(note)}")
    click.echo(f"\nOpen {written.folder / REPORT}")
    click.echo(f"Beside it: {', '.join([GRADES, FEEDBACK + '/', *written.platform_files])}")
