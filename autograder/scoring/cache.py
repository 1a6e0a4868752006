"""Keeps each scorecard as it finishes, under a fingerprint of everything that could change it."""

import hashlib
import json
import sys
from functools import cache
from pathlib import Path

from msgspec import convert, to_builtins

import autograder
import raterlib
from autograder.execution.job import Limits
from autograder.files import PRIVATE_FOLDER, write_quickly
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.scoring.grade import Grade
from autograder.scoring.scorecard import Scorecard


@cache
def software_digest() -> str:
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
        self.path = folder.path / layout.CACHE
        questions = [question.name for question in folder.homework.questions]
        rules = folder.settings.for_scoring
        self._shared = (software_digest(), folder.source.digest, questions, rules, limits)

    def find(self, grade: Grade, table: str) -> Scorecard | None:
        try:
            stored = json.loads(self._file(grade).read_bytes())
            return convert(stored[self._fingerprint(grade, table)], Scorecard)
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None

    def keep(self, grade: Grade, table: str) -> None:
        # A damaged file only costs a run, so this need not wait for the disk.
        stored = {self._fingerprint(grade, table): to_builtins(grade.scorecard)}
        self.path.mkdir(PRIVATE_FOLDER, exist_ok=True)
        write_quickly(self._file(grade), json.dumps(stored))

    def _file(self, grade: Grade) -> Path:
        return self.path / f"{grade.attempt.number if grade.attempt else 0}.json"

    def _fingerprint(self, grade: Grade, table: str) -> str:
        digest = hashlib.sha256(ascii((self._shared, grade.cells, table)).encode())
        for name, data in sorted(grade.notebook.files.items() if grade.notebook else ()):
            digest.update(ascii((name, len(data))).encode() + data)
        return digest.hexdigest()
