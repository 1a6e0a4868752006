import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from autograder.cli.options import FILE, ISSUED_FOLDER, sandbox_option
from autograder.execution.job import Limits
from autograder.execution.sandbox import Choice, Sandbox, open_sandbox
from autograder.faults import GraderFault

LONGEST_TIMEOUT = 86_400


@click.command()
@click.argument("folder", metavar="DIR", type=ISSUED_FOLDER)
@click.argument("submissions", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--jobs", type=click.IntRange(1, 256), help="Notebooks at once. Default: the cores.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, LONGEST_TIMEOUT, min_open=True),
    metavar="SECONDS",
    help=f"For one cell; at first {Limits.cell_seconds:g}. A notebook gets six times this.",
)
@click.option(
    "--memory",
    type=click.IntRange(64, 2**24),
    metavar="MB",
    help=f"For one notebook; at first {Limits.memory_mb}.",
)
@click.option("--roster", type=FILE, help="A newer export, to match by and to fill in.")
@click.option("--column", help="The gradebook column to fill in.")
@click.option("--show-expected", is_flag=True, help="Put the right values in the feedback.")
@click.option(
    "--solutions/--no-solutions",
    default=None,
    help="Give each student the solution on their own table.",
)
@click.option(
    "--handed-in",
    multiple=True,
    metavar="[ID=]TIME",
    help="When the SUBMISSIONS, or one student's, came in, if the download does not say.",
)
@click.option("--rescore", is_flag=True, help="Let an upgrade lower scores that were reported.")
@sandbox_option
@click.option("--trust-submissions", is_flag=True, help="Run even where code can't be confined.")
def grade(
    folder: Path,
    submissions: Sequence[Path],
    sandbox: Choice,
    trust_submissions: bool,
    **options: Any,
) -> None:
    """Grade a class.

    DIR was written by `raterlib issue`. SUBMISSIONS are folders or zips, such as a course
    platform's bulk download. DIR keeps every attempt, so late work can be graded alone, and with
    no SUBMISSIONS the class is regraded. It remembers --roster, --column, --timeout, --memory,
    --solutions and --handed-in.
    """
    if math.isnan(options["timeout"] or 0):
        raise click.BadParameter("must be a number", param_hint="--timeout")
    with open_sandbox(sandbox, trust_submissions, hidden=[folder, *submissions]) as backend:
        run(backend, folder, submissions, **options)


def run(backend: Sandbox, path: Path, submissions: Sequence[Path], **options: Any) -> None:
    from autograder.folder.migration import working_on
    from autograder.grading import grade_class
    from autograder.reports.run_summary import print_summary

    with working_on(path) as folder:
        graded, written = grade_class(folder, submissions, backend, **options)
    print_summary(graded, folder, written)
    if failed := sum(grade.status == "grader-error" for grade in graded.grades):
        raise GraderFault(f"The grader failed on {failed} submissions, which have no score yet.")
