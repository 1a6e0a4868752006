"""The instructor's own marks, from overrides.csv. Every row is read as it was meant, or refused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from itertools import pairwise
from operator import add
from pathlib import Path

from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.storage import digest_of
from autograder.lms.students import Directory
from raterlib.errors import UserError
from raterlib.tables import Table, read_table
from raterlib.text import counted

OVERRIDES_HEADER = ("student", "question", "points", "note")
TOTAL = "total"
EXCUSALS = ("ex", "excuse", "excused", "exempt")
# A spreadsheet turns +5 into 5, so each sign also has words.
POINTS = re.compile(
    r"'?(?:(?P<add>\+|add|plus)|(?P<take>[-\u2212\u2013]|subtract|minus)"
    r"|(?P<set>set(?: to)?)|(?P<extra>extra(?: credit)?|bonus))?"
    r"\s*(?P<number>[\d.,]+)\s*(?P<percent>%)?",
    re.IGNORECASE,
)


class Action(Enum):
    SET = "set"
    ADD = "add"
    EXCUSE = "excuse"


@dataclass(frozen=True)
class Override:
    """All of a student's rows for one name. `typed` is the cell as it was written.

    `points` is negative where points are taken off. `extra` is added last, and may pass the most
    that is possible. `words` completes the sentence "Your instructor ...".
    """

    action: Action
    points: float
    words: str
    note: str = ""
    typed: str = ""
    extra: float = 0

    def __add__(self, other: "Override") -> "Override":
        first, second = (other, self) if other.action is Action.SET else (self, other)
        return Override(
            first.action,
            first.points + second.points,
            f"{first.words} and {second.words}",
            "; ".join(filter(None, (first.note, second.note))),
            f"{first.typed}, {second.typed}",
            first.extra + second.extra,
        )


# By student id, and then by the name of a question or an answer, or TOTAL.
Overrides = dict[str, dict[str, Override]]


def read_overrides(folder: IssuedFolder) -> Overrides:
    homework, directory = folder.homework, Directory(folder.students)
    parts = homework.answers | {question.name: question for question in homework.questions}
    most = {name: part.points for name, part in parts.items()} | {TOTAL: homework.points}
    rows: dict[tuple[str, str], list[tuple[Path, Override]]] = defaultdict(list)
    for path in _files(folder.path):
        table = read_table(path, header_hint=OVERRIDES_HEADER)
        _refuse_unread_rows(path, table, directory)
        for line, row in _rows(path, table):
            try:
                _refuse_swallowed_rows(row, table, most)
                student, name = directory.named(row["student"]).id, _name(row["question"], most)
                if not most[name] and folder.settings.drop:
                    raise ValueError(f"{name} has no points after the drop in {layout.SETTINGS}")
                override, earlier = _override(row, table, most[name]), rows[student, name]
                if all(_can_join(override, other, file == path) for file, other in earlier):
                    earlier.append((path, override))
                # Excel's copy of the file may repeat the rows of the one that it was saved from.
                elif override.action is Action.ADD or all(
                    other.words != override.words for _, other in earlier
                ):
                    raise ValueError(f"{student} already has an override for {name}")
            except (ValueError, UserError) as problem:
                raise UserError(f"{path}, row {line}: {str(problem).rstrip('.')}.") from None
    found: Overrides = {}
    for (student, name), own in rows.items():
        found.setdefault(student, {})[name] = reduce(add, (override for _, override in own))
    return found


def digest_of_overrides(overrides: Mapping[str, Override]) -> str:
    return digest_of(sorted((name, override.words) for name, override in overrides.items()))


def _can_join(one: Override, other: Override, is_same_file: bool) -> bool:
    """Points are set only once, and a row that was pasted twice must not count twice."""
    actions = {one.action, other.action}
    is_pasted = (one.words, one.note) == (other.words, other.note)
    return is_same_file and Action.ADD in actions and Action.EXCUSE not in actions and not is_pasted


def _files(folder: Path) -> Iterator[Path]:
    """A file that looks like overrides but is not read would lose grades without a word."""
    names = (layout.OVERRIDES, Path(layout.OVERRIDES).with_suffix(".xlsx").name)
    for path in sorted([*folder.iterdir(), *(folder / layout.RESULTS).glob("*")]):
        if "override" not in path.name.lower() or path.name.startswith(("~$", ".")):
            continue  # the second kind is an editor's lock file
        if path.parent != folder or path.name.lower() not in names:
            raise UserError(
                f"{path} would not be read. Put its rows into {folder / layout.OVERRIDES}, and "
                "then move it out of the folder."
            )
        if path.stat().st_size:
            yield path


def _refuse_unread_rows(path: Path, table: Table, directory: Directory) -> None:
    for unread in table.unread:
        if any(map(directory.with_alias, unread.cells)) and sum(map(bool, unread.cells)) > 2:
            sheet = f" of the sheet {unread.sheet!r}" if unread.sheet else ""
            raise UserError(
                f"{path}: row {unread.line}{sheet} looks like an override, but would not be read. "
                "Move it below the header, on the same sheet as the other overrides."
            )


def _refuse_swallowed_rows(
    row: Mapping[str, str], table: Table, names: Mapping[str, float]
) -> None:
    """In CSV, a quotation mark such as a ditto mark makes one cell of all up to the next one."""
    for cell in row.values() if table.delimiter else ():
        for name, points in pairwise(piece.strip() for piece in cell.split(table.delimiter)[1:]):
            is_points = POINTS.match(points) or points.lower().startswith(EXCUSALS)
            if is_points and name.casefold() in map(str.casefold, names):
                raise ValueError(
                    'a quotation mark (") makes later rows part of this one. Write the note in full'
                )


def _rows(path: Path, table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    header = [name.casefold().replace("notes", "note") for name in table.header]
    if any(header.count(name) != 1 for name in OVERRIDES_HEADER[:3]) or header.count("note") > 1:
        raise UserError(f"{path} needs the columns {', '.join(OVERRIDES_HEADER)}, once each.")
    for line, row in zip(table.lines, table.rows, strict=True):
        cells = dict(zip(header, row, strict=True))
        beside = "".join(row[header.index("points") + 1 :][:1])
        if (
            table.delimiter == ","
            and beside.rstrip("%").isdecimal()
            and cells["points"][-1:].isdigit()
        ):
            raise UserError(
                f"{path}, row {line}: {cells['points']},{beside} could be one number or two "
                f"cells. Write {cells['points']}.{beside}, or put a word into the next cell."
            )
        yield line, cells


def _name(typed: str, names: Mapping[str, float]) -> str:
    fitting = [name for name in names if name.casefold() == typed.casefold()]
    if typed not in fitting and len(fitting) != 1:
        raise ValueError(f"{typed!r} is not one of {', '.join(sorted(names, key=len))}")
    return typed if typed in fitting else fitting[0]


def _override(row: Mapping[str, str], table: Table, most: float) -> Override:
    typed, note = row["points"], row.get("note", "")
    if typed.lower() in EXCUSALS:
        return Override(Action.EXCUSE, 0, "excused you from this", note, typed)
    parts = POINTS.fullmatch(typed)
    if not parts or (number := table.number(parts["number"])) is None:
        raise ValueError(f"{typed!r} is not a number. Write it as 8, +5, -10, 80% or excused")
    points = round(number * most / 100, 6) if parts["percent"] else number
    if points > most and not parts["extra"]:
        raise ValueError(f"{typed!r} is not a number from 0 to {most:g}. For more, write extra 5")
    amount = counted(points, "point")
    if parts["extra"]:
        return Override(Action.ADD, 0, f"gave you {amount} of extra credit", note, typed, points)
    if parts["take"]:
        return Override(Action.ADD, -points, f"took off {amount}", note, typed)
    if parts["add"]:
        return Override(Action.ADD, points, f"added {amount}", note, typed)
    return Override(Action.SET, points, f"set this to {amount}", note, typed)
