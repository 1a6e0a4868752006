from pathlib import Path

import click

from autograder.cli.options import NEW_FOLDER
from raterlib.errors import UserError


@click.command()
@click.option(
    "--copy", nargs=2, type=(str, NEW_FOLDER), metavar="NAME DIR", help="Copy one to edit."
)
def homeworks(copy: tuple[str, Path] | None) -> None:
    """List the built-in homeworks, or copy one as the start of your own."""
    from autograder.files import write_each
    from autograder.homework import loading

    if copy is None:
        for name in loading.built_in_names():
            homework = loading.load_homework(loading.find_homework(name)).homework
            click.echo(f"{name:<12}{homework.title} ({len(homework.questions)} questions)")
        return
    name, out = copy
    files = loading.homework_files(loading.find_homework(name))
    if out.is_dir() and any(out.iterdir()):
        raise UserError(f"{out} is not empty. Name a new folder.")
    write_each({out / file: content for file, content in files.items()})
    click.echo(f"Copied {', '.join(files)} to {out}.")
