"""The kinds of argument that several commands take."""

from pathlib import Path

import click

from autograder.execution.sandbox import CHOICES

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
ISSUED_FOLDER = click.Path(exists=True, path_type=Path)

sandbox_option = click.option(
    "--sandbox",
    type=click.Choice(CHOICES),
    default="auto",
    show_default=True,
    help="Confine notebooks on this computer (native), or in Docker or Podman (container).",
)
