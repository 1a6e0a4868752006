"""Removes one student from an issued folder. The manifest goes last, so this can be repeated."""

import csv
import io
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from autograder.files import write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.record import LogEntry, TermRecord
from autograder.folder.reported import ReportedRun
from autograder.folder.results_swap import replace_results
from autograder.folder.storage import packed, unpacked
from autograder.lms.exports import read_export
from autograder.lms.merging import owners_by_line
from autograder.lms.students import Directory, Student
from raterlib.tables import Table, read_table


def erase(folder: IssuedFolder, student: Student) -> None:
    """The results are removed too. The key and the zips are left for issuing to make again."""
    path, last = folder.path, ReportedRun.open(folder.path)
    record = TermRecord(path, last.log)
    _erase_rows(folder, student)
    if last.run:
        others = {id_: grade for id_, grade in last.students.items() if id_ != student.id}
        unlisted = [change for change in last.unlisted if change.student != student.id]
        state = packed(replace(last, students=others, unlisted=unlisted, files=[]))
        replace_results(path, [(layout.REPORTED, state)], last.files)
        write_atomically(path / layout.RECORD / layout.REPORTED, state)
    own = [folder.table_path(student.id), path / layout.HANDOUTS / f"{student.id}.zip"]
    own += (f for f in (path / layout.RECORD).glob(".reported*") if f.name != layout.REPORTED)
    others_ids = {id_ for id_, attempt in record.attempts.items() if attempt.student != student.id}
    own += (f for f in (path / layout.CACHE).glob("*") if f.name.split(".")[0] not in others_ids)
    for file in own:
        file.unlink(missing_ok=True)
    _erase_attempts(record, student.id)
    folder.students.remove(student)
    del folder.manifest.table_digests[student.id]
    folder.save()


def _erase_attempts(record: TermRecord, student: str) -> None:
    """Their files may also have been kept from before they were known to be theirs."""
    own = [attempt for attempt in record.attempts.values() if attempt.student == student]
    # A name such as homework.ipynb, which did not say whose the file was, may be a classmate's too.
    named = (each for each in own if Flag.MATCHED_BY_NOTEBOOK_ID not in each.flags)
    signs = {each.digest for each in own} | {each.source for each in named}
    strays = (a for a in record.attempts.values() if not a.student and {a.digest, a.source} & signs)
    gone = {attempt.id: attempt for attempt in (*own, *strays)}
    paths = {record.folder / attempt.path for attempt in gone.values()}
    for file in list((record.folder / layout.ATTEMPTS).glob("*")):
        if file in paths or file.name.rpartition("-")[0] == student:
            file.unlink()
    # Newest first, so that no file is left naming an attempt that an earlier one no longer has.
    for file in (record.folder / layout.LOG / name for name in reversed(record.files)):
        entry = unpacked(file, LogEntry) or LogEntry()
        for part in (entry.attempts, entry.withdrawn, entry.times):
            for id_ in gone.keys() & part.keys():
                del part[id_]
        for id_, attempt in entry.attempts.items():
            members = tuple(each for each in attempt.members if each != student)
            entry.attempts[id_] = replace(attempt, members=members)
        for id_, download in entry.downloads.items():
            if (kept := [a for a in download.attempts if a not in gone]) != download.attempts:
                # A download of their work alone is likely to bear their name.
                name = download.name if kept else "erased"
                entry.downloads[id_] = replace(download, name=name, attempts=kept)
        write_atomically(file, packed(entry))


def _erase_rows(folder: IssuedFolder, student: Student) -> None:
    directory = Directory(folder.students)
    for pattern in (layout.OVERRIDES, f"{layout.MARKS}/**/*.csv", f"{layout.RECORD}/*.csv"):
        for file in (file for file in folder.path.glob(pattern) if file.stat().st_size):
            table = read_table(file, header_hint=["student"])
            typed = dict(zip(map(str.casefold, table.header), table.columns, strict=True))
            cells = zip(table.lines, typed.get("student", ()), strict=False)
            own = {n for n, id_ in cells if directory.with_alias(id_.lstrip("'")) == [student]}
            if own:
                _write_without(own, table, file)
    for file in list((folder.path / layout.ROSTER).glob("export.*")):
        if not (export := read_export(file)).is_blind:
            owners = owners_by_line(folder.students, export, file.name)
            own = {line for line, owner in owners.items() if owner == student.id}
            # A workbook is written back as text, which is read just the same under any name.
            _write_without(own, export.table, file)


def _write_without(lines: Collection[int], table: Table, file: Path) -> None:
    above = [row.cells for row in table.unread if not row.sheet]
    rows = [row for line, row in zip(table.lines, table.rows, strict=True) if line not in lines]
    text = io.StringIO()
    csv.writer(text, delimiter=table.delimiter).writerows([*above, table.header, *rows])
    write_atomically(file, text.getvalue().encode("utf-8-sig"))
