"""The `raterlib` command, with one file for each subcommand.

Each imports its machinery only when it runs, so that `--help` is quick.
"""

import atexit
import gc
import io
import signal
import sys

import click

from autograder import __version__
from autograder.cli import analyze, demo, grade, homeworks, issue, mark, withdraw
from autograder.faults import GraderFault
from raterlib.errors import UserError

INTERRUPTED = 130


class PlainErrors(click.Group):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except (UserError, GraderFault) as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            advice = "Nothing finished is lost. Put that right, and run the same command again."
            raise click.ClickException(f"{error}\n{advice}") from error
        except KeyboardInterrupt:
            click.echo("\nStopped. Run the same command again to carry on.", err=True)
            context.exit(INTERRUPTED)


@click.group(
    cls=PlainErrors,
    commands=[
        *(demo.demo, issue.issue, grade.grade, mark.mark, withdraw.withdraw),
        *(analyze.analyze, homeworks.homeworks),
    ],
)
@click.version_option(__version__)
def raterlib() -> None:
    """Auto-graded homework on rater agreement, and the statistics behind it."""


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    gc.set_threshold(50_000)  # commands keep most of what they make, so collecting often is waste
    atexit.register(gc.freeze)  # which spares a last collection on the way out
    # Where Jupyter is installed, importing otter would spend over a second on this optional checker
    # of web addresses. Notebooks' schemas don't use it.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name must not stop the summary
    raterlib()
