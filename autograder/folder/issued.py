"""Opens an issued folder, and keeps two commands from changing it at once."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import click
import filelock

from autograder.errors import GraderFault
from autograder.files import write_atomically
from autograder.folder import layout
from autograder.homework.declarations import Homework
from autograder.homework.loading import HomeworkFolder, load_homework
from autograder.lms import Student, merge_students, read_roster
from autograder.submissions import HomeworkSignature
from raterlib.errors import UserError

FORMAT = 1

# The id in solution.ipynb. It loads the example table, unless a student has this id.
EXAMPLE_ID = "example"


@dataclass
class Manifest:
    homework: str
    seed: str
    source: str = ""
    source_digest: str = ""
    roster: str = ""
    one_table: bool = False
    per_student: bool = False
    students: list[Student] = field(default_factory=list)
    table_digests: dict[str, str] = field(default_factory=dict)


def table_digest(table: str) -> str:
    return hashlib.sha256(table.encode()).hexdigest()[:16]


@dataclass
class IssuedFolder:
    """An issued folder on disk: its homework, its students and their tables."""

    path: Path
    manifest: Manifest

    @classmethod
    def open(cls, path: Path) -> "IssuedFolder":
        file = path / layout.MANIFEST
        if not file.is_file():
            raise UserError(
                f"{path} has no {layout.MANIFEST}, so `raterlib issue` did not write it."
            )
        try:
            stored = json.loads(file.read_bytes())
            if (version := stored.pop("format")) > FORMAT:
                raise UserError(
                    f"{path} has format {version}, from a newer raterlib than this one. Upgrade."
                )
            students = [Student(**student) for student in stored.pop("students")]
            return cls(path.resolve(), Manifest(**stored, students=students))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise UserError(
                f"{file} is damaged ({error}). Restore it: autograder.zip holds a copy."
            ) from None

    def save(self) -> None:
        stored = {"format": FORMAT, **asdict(self.manifest)}
        write_atomically(self.path / layout.MANIFEST, json.dumps(stored, indent=1))

    @property
    def students(self) -> list[Student]:
        return self.manifest.students

    def students_in(self, newer_roster: Path | None) -> list[Student]:
        """The issued students, with any further ids that a newer export gives them."""
        if newer_roster is None:
            return self.students
        merged = merge_students(self.students, read_roster(newer_roster))
        return merged[: len(self.students)]

    @cached_property
    def source(self) -> HomeworkFolder:
        return load_homework(self.path / layout.HOMEWORK)

    @property
    def homework(self) -> Homework:
        return self.source.homework

    @property
    def signature(self) -> HomeworkSignature:
        return HomeworkSignature(self.homework.name, tuple(self.homework.answers))

    @property
    def has_feedback(self) -> bool:
        return any((self.path / layout.RESULTS).glob("*/*.html"))

    def table_path(self, student_id: str) -> Path:
        return self.path / layout.DATA / f"{student_id}.csv"

    def table(self, student_id: str) -> str:
        """The student's table as CSV, exactly as the handout gave it."""
        path = self.table_path(student_id)
        table = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        if table_digest(table) != self.manifest.table_digests[student_id]:
            raise GraderFault(
                f"data/{path.name} is missing or was changed after it was issued. "
                "Restore it: autograder.zip holds a copy."
            )
        return table

    def example_table(self) -> str:
        return (self.path / layout.EXAMPLE_TABLE).read_text(encoding="utf-8")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time works on a folder. The lock ends with its process, even on a kill."""
    lock = filelock.FileLock(folder / layout.LOCK)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        click.echo(f"Waiting for another raterlib command to finish with {folder} ...", err=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
