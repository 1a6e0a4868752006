"""The instructor's own marks, from overrides.csv. Grading reads that file and never writes it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.lms.students import Directory
from raterlib.errors import UserError
from raterlib.tables import Table, read_table

OVERRIDES_HEADER = ("student", "question", "points", "note")
REQUIRED = OVERRIDES_HEADER[:3]
TOTAL = "total"


@dataclass(frozen=True)
class Override:
    points: float
    note: str


def read_overrides(folder: IssuedFolder) -> dict[str, dict[str, Override]]:
    """By student id, then by question name or TOTAL. Excel may have saved the file as xlsx."""
    for misplaced in (folder.path / layout.RESULTS).glob("overrides.*"):
        raise UserError(f"Move {misplaced} to {folder.path}, where overrides are read from.")
    files = [(folder.path / layout.OVERRIDES).with_suffix(suffix) for suffix in (".csv", ".xlsx")]
    most = {q.name: q.points for q in folder.homework.questions} | {TOTAL: folder.homework.points}
    directory = Directory(folder.students)
    found: defaultdict[str, dict[str, Override]] = defaultdict(dict)
    for path in (path for path in files if path.exists() and path.stat().st_size):
        table = read_table(path, header_hint=OVERRIDES_HEADER)
        for line, row in _rows(path, table):
            try:
                student, question = (
                    _student(row["student"], directory),
                    _question(row["question"], most),
                )
                points = table.number(row["points"])
                if points is None or not 0 <= points <= most[question]:
                    raise ValueError(
                        f"{row['points']!r} is not a number from 0 to {most[question]:g}"
                    )
                if question in found[student]:
                    raise ValueError(f"{student} already has an override for {question}")
            except ValueError as problem:
                raise UserError(f"{path}, row {line}: {problem}.") from None
            found[student][question] = Override(points, row.get("note", ""))
    return found


def _rows(path: Path, table: Table) -> list[tuple[int, dict[str, str]]]:
    header = [name.casefold() for name in table.header]
    if not set(REQUIRED) <= set(header):
        raise UserError(f"{path} needs the columns {', '.join(OVERRIDES_HEADER)}.")
    rows = [dict(zip(header, row, strict=True)) for row in table.rows]
    return list(zip(table.lines, rows, strict=True))


def _student(typed: str, directory: Directory) -> str:
    students = directory.with_alias(typed.removeprefix("'"))
    if len(students) != 1:
        raise ValueError(
            f"{typed!r} {'fits several students' if students else 'is not on the roster'}"
        )
    return students[0].id


def _question(typed: str, names: Collection[str]) -> str:
    for name in names:
        if name.casefold() == typed.casefold():
            return name
    raise ValueError(f"{typed!r} is not one of {', '.join(names)}")
