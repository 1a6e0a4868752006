import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from autograder.cli.options import FILE
from autograder.errors import GraderFault
from autograder.execution.backend import Backend, local_backend
from autograder.execution.job import Limits

LONGEST_TIMEOUT = 86_400


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.argument(
    "submissions", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
@click.option("--jobs", type=click.IntRange(1, 256), help="Notebooks at once. Default: the cores.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, LONGEST_TIMEOUT, min_open=True),
    default=Limits.cell_seconds,
    show_default=True,
    metavar="SECONDS",
    help="For one cell. A notebook gets six times this, and at least 60.",
)
@click.option(
    "--memory",
    type=click.IntRange(64, 2**24),
    default=Limits.memory_mb,
    show_default=True,
    metavar="MB",
    help="For one notebook.",
)
@click.option("--roster", type=FILE, help="A newer export, to match by and to fill in.")
@click.option("--column", help="The gradebook column to fill in.")
@click.option("--show-expected", is_flag=True, help="Put the right values in the feedback.")
@click.option("--trust-submissions", is_flag=True, help="Run even where code can't be confined.")
def grade(
    folder: Path, submissions: Sequence[Path], timeout: float, memory: int, **options: Any
) -> None:
    """Grade a class.

    DIR was written by `raterlib issue`. SUBMISSIONS is a folder or a zip, such as a course
    platform's bulk download. Name any late work after it.
    """
    if math.isnan(timeout):
        raise click.BadParameter("must be a number", param_hint="--timeout")
    with local_backend(hidden=[folder, *submissions]) as backend:
        run(backend, folder, submissions, limits=Limits.per_cell(timeout, memory), **options)


def run(backend: Backend, path: Path, submissions: Sequence[Path], **options: Any) -> None:
    from autograder.folder.issued import IssuedFolder, locked
    from autograder.grading import Options, grade_class
    from autograder.reports.terminal import print_summary

    IssuedFolder.open(path)  # before the lock, which would leave a file in a wrong folder
    with locked(path):
        folder = IssuedFolder.open(path)
        graded, written = grade_class(folder, submissions, backend, Options(**options))
    print_summary(graded, folder.homework.points, written)
    if failed := sum(grade.status == "grader-error" for grade in graded.grades):
        raise GraderFault(f"The grader failed on {failed} submissions, which have no score yet.")
