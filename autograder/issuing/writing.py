"""Writes the issued folder. The tables are stored before anything that hands them out."""

from dataclasses import dataclass
from pathlib import Path

from autograder.coursework.kinds import Value
from autograder.files import csv_text, write_atomically, write_each, zip_bytes
from autograder.folder import layout
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder, table_digest
from autograder.folder.overrides import OVERRIDES_HEADER
from autograder.gradescope.bundle import autograder_files
from autograder.homework.key import Key
from autograder.homework.loading import HomeworkFolder
from autograder.issuing.handout import handout_files, tables_file
from autograder.issuing.notebooks import Notebooks, as_text


@dataclass
class Dealt:
    example: str
    tables: dict[str, str]
    keys: dict[str, dict[str, Value]]
    notes: list[str]

    def add(self, student_id: str, table: str, key: Key) -> None:
        self.tables[student_id], self.keys[student_id] = table, key.columns


def write_folder(
    folder: IssuedFolder, source: HomeworkFolder, notebooks: Notebooks, dealt: Dealt, roster: Path
) -> None:
    out, manifest = folder.path, folder.manifest
    manifest.roster = f"{layout.ROSTER}/export{roster.suffix.lower()}"
    manifest.table_digests = {id_: table_digest(table) for id_, table in dealt.tables.items()}
    write_each({folder.table_path(id_): table for id_, table in dealt.tables.items()})
    write_atomically(out / layout.EXAMPLE_TABLE, dealt.example)
    write_atomically(out / manifest.roster, roster.read_bytes())
    write_each({out / layout.HOMEWORK / name: content for name, content in source.files.items()})
    for file in (out / layout.HOMEWORK).glob("*.py"):
        if file.name not in source.files:
            file.unlink()
    columns = next(iter(dealt.keys.values()))
    rows = ([student.id, *dealt.keys[student.id].values()] for student in folder.students)
    key = csv_text([["student", *columns], *rows])
    manifest.file_digests = {
        layout.EXAMPLE_TABLE: table_digest(dealt.example),
        layout.KEY: table_digest(key),
    }
    folder.save()

    write_atomically(out / layout.KEY, key)
    write_atomically(out / layout.SOLUTION, as_text(notebooks.worked, EXAMPLE_ID))
    if not (out / layout.OVERRIDES).exists():
        write_atomically(out / layout.OVERRIDES, csv_text([OVERRIDES_HEADER]))
    write_atomically(out / layout.AUTOGRADER, zip_bytes(autograder_files(folder, source)))
    _write_handouts(folder, source, notebooks, dealt)


def _write_handouts(
    folder: IssuedFolder, source: HomeworkFolder, notebooks: Notebooks, dealt: Dealt
) -> None:
    seed = folder.manifest.seed
    by_student = {s.id: ((s.id, *s.aliases), dealt.tables[s.id]) for s in folder.students}
    tables = tables_file([((EXAMPLE_ID,), dealt.example), *by_student.values()], seed)
    files = handout_files(source.homework, notebooks, tables)
    write_atomically(folder.path / layout.HANDOUT, zip_bytes(files))
    if folder.manifest.per_student:
        for id_, own in by_student.items():
            files = handout_files(
                source.homework, notebooks, tables_file([own], seed), student_id=id_
            )
            write_atomically(folder.path / layout.HANDOUTS / f"{id_}.zip", zip_bytes(files))
