"""The summary that `raterlib grade` prints."""

import statistics
from collections import Counter

import click

from autograder.folder.issued import IssuedFolder
from autograder.folder.layout import CHANGES, REPORT, RESULTS
from autograder.folder.reported import Change
from autograder.grades.grade import ClassGrades
from autograder.reports.class_report import Concern, class_totals, needing_attention
from autograder.reports.sheets import shown
from raterlib.text import printable

MOST_LISTED, MOST_NAMED = 10, 5


def print_summary(graded: ClassGrades, folder: IssuedFolder, written: list[str]) -> None:
    statuses = Counter(grade.status for grade in graded.grades)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    click.secho(f"{len(graded.grades)} students: {counts}.", bold=True)
    totals = class_totals(graded.grades, folder.homework)
    if scores := list(totals.points.values()):
        click.echo(
            f"Mean {statistics.fmean(scores):.1f}, median {statistics.median(scores):g}, out of "
            f"{totals.possible:g}, {totals.scope}. Notebooks run this time: {graded.notebooks_run}."
        )
    # A score that falls matters more than a first score.
    changes = sorted(graded.changes, key=lambda each: (each.after or 0) - (each.before or 0))
    _print_list("Scores that changed", list(map(_about, changes)), CHANGES)
    _print_list("For your attention", list(map(_concerning, needing_attention(graded))), REPORT)
    for note in graded.notes:
        click.echo(f"\n{printable(note)}")
    if statuses["pending"]:
        click.echo(f"\nTo mark the written answers, run `raterlib mark` on {folder.path}")
    click.echo(f"\nOpen {folder.path / RESULTS / REPORT}")
    click.echo(f"Beside it: {', '.join(name for name in written if name != REPORT)}")


def _concerning(row: list[Concern]) -> str:
    who = f"{len(row)} in all" if row[MOST_NAMED:] else "; ".join(each.who for each in row)
    text = row[0].text if len({each.text for each in row}) == 1 else f"{REPORT} has the details."
    return f"{row[0].kind}: {who}: {text}"


def _about(change: Change) -> str:
    before, after = (shown(score) or "no score" for score in (change.before, change.after))
    return f"{change.student}: from {before} to {after}. {change.why}"


def _print_list(title: str, lines: list[str], whole_list: str) -> None:
    if lines:
        click.secho(f"\n{title} ({len(lines)}):", fg="yellow")
    for line in lines[:MOST_LISTED]:
        click.echo(f"  {printable(line)}")
    if len(lines) > MOST_LISTED:
        click.echo(f"  {whole_list} lists the rest.")
