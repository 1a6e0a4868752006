"""Keeps each scorecard as it finishes, under a fingerprint of everything that could change it."""

import hashlib
import json
import sys
from pathlib import Path

from msgspec import convert, to_builtins

import autograder
import raterlib
from autograder.execution.job import Limits
from autograder.files import write_atomically
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.scoring.grade import Grade
from autograder.scoring.scorecard import Scorecard


def _software() -> str:
    """Our own code, and the version of every package that a notebook could import."""
    digest = hashlib.sha256(sys.version.encode())
    for package in (autograder, raterlib):
        for file in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(file.read_bytes())
    installed = {found.name for path in sys.path for found in Path(path).glob("*.dist-info")}
    digest.update(repr(sorted(installed)).encode())
    return digest.hexdigest()


class ScorecardCache:
    """Deleting it costs time, and nothing else."""

    def __init__(self, folder: IssuedFolder, limits: Limits) -> None:
        self.path = folder.path / layout.RESULTS / ".cache"
        self._shared = (_software(), folder.source.digest, limits)

    def _fingerprint(self, grade: Grade, table: str) -> str:
        return hashlib.sha256(ascii((self._shared, grade.cells, table)).encode()).hexdigest()

    def find(self, grade: Grade, table: str) -> Scorecard | None:
        try:
            stored = json.loads((self.path / f"{grade.student.id}.json").read_bytes())
            return convert(stored[self._fingerprint(grade, table)], Scorecard)
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def keep(self, grade: Grade, table: str) -> None:
        stored = {self._fingerprint(grade, table): to_builtins(grade.scorecard)}
        write_atomically(self.path / f"{grade.student.id}.json", json.dumps(stored))
