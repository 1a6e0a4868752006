import tempfile
from pathlib import Path

import click

from autograder.cli.grade import run
from autograder.cli.options import NEW_FOLDER
from autograder.execution.backend import local_backend


@click.command()
@click.option("--out", type=NEW_FOLDER, default="raterlib-demo", show_default=True)
@click.option("--students", type=click.IntRange(1, 10_000), default=30, show_default=True)
@click.option("--homework", help="Another built-in homework, or a folder.")
def demo(out: Path, students: int, homework: str | None) -> None:
    """Issue a homework to a simulated class, and grade it."""
    with local_backend() as backend, tempfile.TemporaryDirectory() as temporary:
        from autograder.demo import simulation
        from autograder.folder.layout import HANDOUT
        from autograder.homework.loading import demo_name, find_homework
        from autograder.issuing.issue import Request, issue_homework

        simulation.refuse_another_class(out, students)
        roster = Path(temporary) / "roster.csv"
        roster.write_bytes(simulation.simulated_roster(students).encode())
        request = Request(find_homework(homework or demo_name()), roster, out, simulation.SEED)
        folder = issue_homework(request, backend).folder
        click.echo(f"Issued {folder.manifest.homework} to {students} simulated students.")
        simulation.write_submissions(folder, out / "submissions")
        click.echo(f"Wrote their notebooks to {out / 'submissions'}.\n")
        # These notebooks are our own, so the demo also runs where nothing can be confined.
        run(backend, out, [out / "submissions"], trust_submissions=True)
    click.echo(f"To see it as a student, unzip {out / HANDOUT} and use the id sim001.")
