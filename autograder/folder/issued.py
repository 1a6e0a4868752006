"""Opens an issued folder, and keeps two commands from changing it at once."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import click
import filelock
import msgspec

from autograder.coursework.tables import TABLES_FILE
from autograder.faults import GraderFault
from autograder.files import file_lock, write_atomically, write_each
from autograder.folder import layout, storage
from autograder.folder.deadline import Deadline
from autograder.folder.formats import FORMAT, came_without_handout, in_newest_format
from autograder.folder.settings import Settings, read_settings
from autograder.folder.storage import read_or_empty, table_digest, zip_members
from autograder.homework.declarations import Homework
from autograder.homework.loading import HomeworkFolder, homework_digest, load_homework
from autograder.homework.master_key import MasterKey
from autograder.homework.subset import with_only
from autograder.lms.students import Student
from autograder.submissions.notebook import HomeworkSignature
from raterlib.errors import UserError

# The id in solution.ipynb. It loads the example table, unless a student has this id.
EXAMPLE_ID = "example"


@dataclass
class Manifest:
    """What issued.json holds."""

    homework: str
    seed: str
    # The format that the file had when it was read. Saving always writes the newest.
    format: int = FORMAT
    # The homework as it was last issued: where it came from, its number, its files, their digest.
    source: str = ""
    version: int = 1
    source_files: list[str] = field(default_factory=list)
    source_digest: str = ""
    # What was found in its master, if that is its key, and the packages that it asks for.
    master_key: MasterKey | None = None
    requirements: list[str] = field(default_factory=list)
    # The questions that the instructor chose. An empty list means all of them.
    questions: list[str] = field(default_factory=list)
    written: bool = False
    practice: bool = False
    one_table: bool = False
    per_student: bool = False
    # The share for follow-through that holds where the settings give none.
    promised: float = 1.0
    # The versions of Python and of each dependency when this version of the homework was issued.
    versions: dict[str, str] = field(default_factory=dict)
    # Text cells that earlier handouts had and this one lacks. Students' notebooks may hold them.
    former_text: list[str] = field(default_factory=list)
    roster: str = ""
    students: list[Student] = field(default_factory=list)
    table_digests: dict[str, str] = field(default_factory=dict)
    # The digests of the folder's other tables, such as example.csv and key.csv, by file name.
    file_digests: dict[str, str] = field(default_factory=dict)

    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), indent=1)


def as_chosen(homework: Homework, manifest: Manifest) -> Homework:
    """The part of an author's homework that the class was given."""
    usual = manifest.questions or [q.name for q in homework.questions if not q.is_optional]
    asked_for = [q.name for q in homework.written if q.is_optional and manifest.written]
    return with_only(homework, [*usual, *asked_for])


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
            stored = in_newest_format(json.loads(file.read_bytes()), path)
            return cls(path.resolve(), msgspec.convert(stored, Manifest))
        except (ValueError, LookupError, TypeError) as error:
            raise UserError(
                f"{file} is damaged ({error}). Restore it: autograder.zip holds a copy."
            ) from None

    def save(self) -> None:
        self.manifest.format = FORMAT
        write_atomically(self.path / layout.MANIFEST, self.manifest.text())

    @property
    def students(self) -> list[Student]:
        return self.manifest.students

    @property
    def version_path(self) -> Path:
        """Where the version of the homework that was last issued is kept."""
        return self.path / layout.VERSIONS / str(self.manifest.version)

    @cached_property
    def source(self) -> HomeworkFolder:
        """The whole homework as its author wrote it, without any edit that was not issued."""
        for place in (self.path / layout.HOMEWORK, self.version_path):
            if files := self._issued_files_in(place):
                return load_homework(place, files, self.manifest.master_key)
        copies = self._as_issued(
            f"{layout.HOMEWORK}/",
            self.manifest.source_files,
            lambda files: homework_digest(files) == self.manifest.source_digest,
        )
        write_each({self.version_path / name: content for name, content in copies.items()})
        return load_homework(self.version_path, copies, self.manifest.master_key)

    @cached_property
    def issued_homework(self) -> Homework:
        """The questions that the class was given, before any of the instructor's settings."""
        return as_chosen(self.source.homework, self.manifest)

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.path, self.manifest.promised)

    @cached_property
    def homework(self) -> Homework:
        """The homework as it is graded, which is with the instructor's settings applied."""
        return self.settings.applied_to(self.issued_homework)

    @cached_property
    def rules(self) -> dict[str, str]:
        """For each question, a digest of what the instructor has decided about its points."""
        return self.settings.by_question(
            self.issued_homework, storage.digest_of(self.manifest.version)
        )

    @cached_property
    def deadline(self) -> Deadline | None:
        rules = self.settings.due, self.settings.late_penalty, self.settings.extensions
        try:
            return Deadline(*rules, self.students) if any(rules) else None
        except ValueError as problem:
            raise UserError(f"{layout.SETTINGS}: {problem}.") from None

    @property
    def has_unissued_edits(self) -> bool:
        """Whether the folder's own copy of the homework was edited after it was issued."""
        copy = self.path / layout.HOMEWORK
        return copy.is_dir() and not self._issued_files_in(copy)

    @cached_property
    def signature(self) -> HomeworkSignature:
        homework = self.issued_homework
        written = tuple(question.name for question in homework.written)
        return HomeworkSignature(
            homework.name, tuple(homework.answers), self.handout, written, self.manifest.former_text
        )

    @cached_property
    def handout(self) -> dict[str, bytes]:
        """The handout's files by their paths, without the one that holds the class's tables."""
        if came_without_handout(self.manifest.format, self.path):
            return {}

        def unzipped(files: dict[str, bytes]) -> dict[str, bytes]:
            return zip_members(io.BytesIO(files[layout.HANDOUT]), "")

        notebook = f"{self.manifest.homework}.ipynb"
        copy = unzipped(
            self._as_issued("", [layout.HANDOUT], lambda zip_: notebook in unzipped(zip_))
        )
        return {name: data for name, data in copy.items() if name != f"coursework/{TABLES_FILE}"}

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
        return self.stored_table(layout.EXAMPLE_TABLE)

    @property
    def practice_tables(self) -> list[str]:
        """The practice table, if the folder has one. Anyone can look up its answers."""
        is_stored = layout.PRACTICE_TABLE in self.manifest.file_digests
        return [self.stored_table(layout.PRACTICE_TABLE)] if is_stored else []

    def stored_table(self, name: str) -> str:
        """One of the folder's other tables as it was issued, whatever has become of its file."""
        files = self._as_issued("", [name], lambda files: self._is_unchanged(name, files[name]))
        return files[name].decode().replace("\r\n", "\n")

    def if_unchanged(self, name: str) -> str | None:
        """The text of a table such as key.csv, if it is known to be just as it was issued."""
        data = read_or_empty(self.path / name)
        return data.decode().replace("\r\n", "\n") if self._is_unchanged(name, data) else None

    def _is_unchanged(self, name: str, table: bytes) -> bool:
        return table_digest(table.decode(errors="replace")) == self.manifest.file_digests.get(name)

    def _issued_files_in(self, place: Path) -> dict[str, bytes] | None:
        files = {name: read_or_empty(place / name) for name in self.manifest.source_files}
        return files if homework_digest(files) == self.manifest.source_digest else None

    def _as_issued(
        self, place: str, names: list[str], is_intact: Callable[[dict[str, bytes]], bool]
    ) -> dict[str, bytes]:
        """Files of the folder or, if they were lost or changed, their copies in autograder.zip."""
        if is_intact(files := {name: read_or_empty(self.path / place / name) for name in names}):
            return files
        spares = zip_members(self.path / layout.AUTOGRADER, f"{layout.IN_ZIP}/{place}")
        if is_intact(files := {name: spares.get(name, b"") for name in names}):
            return files
        raise GraderFault(
            f"{self.path / (place or names[0])} is missing or was changed after it was issued, and "
            f"{layout.AUTOGRADER} has no copy of it. Restore either one from a backup."
        )


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One command at a time works on a folder. The lock ends with its process, even on a kill."""
    lock = file_lock(folder / layout.LOCK)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        click.echo(f"Waiting for another raterlib command to finish with {folder} ...", err=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
