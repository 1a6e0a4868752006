"""The forms that an answer can take: how each is read from plain data and compared."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from .pairing import is_numbered, label_key, paired, paired_cells
from .plain import CALLS, OTHER, RAISED, Plain, RaisedError

TOLERANCE, ROUNDING_SLACK = 0.001, 1e-9
# An answer as its kind reads it: a float, a bool, a str, or a list or dict of those.
Value = Any
# The least and the greatest possible value. None leaves that end open.
Range = tuple[float | None, float | None]
ANY_VALUE: Range = (None, None)


class Malformed(ValueError):
    """The answer isn't of the form that the question asks for. The text completes 'It ...'.

    `length` is set if it has the wrong number of entries, and `raised` if a function stopped.
    """

    def __init__(
        self, text: str, length: int | None = None, raised: RaisedError | None = None
    ) -> None:
        super().__init__(text)
        self.length, self.raised = length, raised


class Kind(ABC):
    """The form of an answer. A kind reads the student's value and compares it with another."""

    @abstractmethod
    def read(self, plain: Plain) -> Value:
        """The answer in this kind's one standard form. Raises Malformed."""

    def same(self, given: Value, wanted: Value, tolerance: float) -> bool:
        return bool(given == wanted)

    def impossible(self, value: Value) -> str | None:
        """What puts the value outside its declared range, if anything. It completes 'It ...'."""
        return None

    def check_form(self, plain: Plain) -> None:
        if problem := self.impossible(self.read(plain)):
            raise Malformed(problem)


def _outside(number: float, within: Range) -> str | None:
    least, most = within
    if least is not None and number < least - ROUNDING_SLACK:
        return f"is {number:.4g}, but can never be below {least:g}"
    if most is not None and number > most + ROUNDING_SLACK:
        return f"is {number:.4g}, but can never be above {most:g}"
    return None


def _describe(plain: Plain) -> str:
    if isinstance(plain, dict) and OTHER in plain:
        return str(plain[OTHER])
    if isinstance(plain, list | dict):
        return f"a collection of {len(plain)} values"
    names = {bool: "True or False", str: "text", float: "a single number"}
    return names.get(type(plain), "not filled in")


def unwrap(plain: Plain) -> Plain:
    """The one value inside a one-element array, Series or DataFrame."""
    while isinstance(plain, list | dict) and len(plain) == 1 and OTHER not in plain:
        (plain,) = plain.values() if isinstance(plain, dict) else plain
    return plain


@dataclass(frozen=True)
class Number(Kind):
    """One real number, of any type. NaN passes only where NaN is the right value.

    `within=(0, 1)` declares the possible values, and the public check warns of any other.
    """

    within: Range = field(default=ANY_VALUE, kw_only=True)

    def impossible(self, value: float) -> str | None:
        return _outside(value, self.within)

    def read(self, plain: Plain) -> float:
        number = unwrap(plain)
        if not isinstance(number, float):
            raise Malformed(f"should be a number, but is {_describe(number)}")
        if math.isinf(number):
            raise Malformed("is infinite; look for a division by zero")
        return number

    def same(self, given: float, wanted: float, tolerance: float) -> bool:
        if math.isnan(wanted):
            return math.isnan(given)
        return abs(given - wanted) <= tolerance + ROUNDING_SLACK


@dataclass(frozen=True)
class PValue(Number):
    """A p-value. It passes when rounded to three decimals, but never when rounded to 0 or 1.

    Any other value must lie within the tolerance, and within 5% of the right value's distance
    from 0 or 1.
    """

    within: Range = field(default=(0, 1), kw_only=True)

    def same(self, given: float, wanted: float, tolerance: float) -> bool:
        if 0 < round(wanted, 3) < 1 and abs(given - round(wanted, 3)) < ROUNDING_SLACK:
            return True
        if not 0 < wanted < 1:
            return super().same(given, wanted, 0 if wanted in (0, 1) else tolerance)
        return abs(given - wanted) <= min(tolerance, 0.05 * min(wanted, 1 - wanted))


@dataclass(frozen=True)
class Quantity(Number):
    """A number of any size. A small one, such as a slope of 0.0004, must be right to 5%.

    It may still be rounded to three decimals, unless that is 0. A wider tolerance lifts the rule.
    """

    def same(self, given: float, wanted: float, tolerance: float) -> bool:
        if tolerance == TOLERANCE and not given == round(wanted, 3) != 0:
            tolerance = min(tolerance, 0.05 * abs(wanted))
        return given == wanted or super().same(given, wanted, tolerance)


@lru_cache
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


@dataclass(frozen=True)
class Choice(Kind):
    """One of a few letters or labels, in any letter case, spacing and punctuation."""

    options: Sequence[str]

    def read(self, plain: Plain) -> str:
        text = unwrap(plain)
        for option in self.options:
            if isinstance(text, str) and _words(text) == _words(option):
                return option
        raise Malformed("should be one of " + ", ".join(f'"{option}"' for option in self.options))


@dataclass(frozen=True)
class Text(Choice):
    """A choice whose options are not listed: any text, in any letter case and spacing."""

    options: Sequence[str] = ()

    def read(self, plain: Plain) -> str:
        if not isinstance(text := unwrap(plain), str):
            raise Malformed(f"should be text in quotes, but is {_describe(text)}")
        return text

    def same(self, given: str, wanted: str, tolerance: float) -> bool:
        # Signs stay, or "A+" would pass for "A-". Brackets and a full stop go, as in "(b)."
        one, other = ("".join(text.casefold().split()).strip("().") for text in (given, wanted))
        return one == other


@dataclass(frozen=True)
class TrueOrFalse(Choice):
    """True or False, also as 1 or 0, or in quotes."""

    options: Sequence[str] = ("True", "False")

    def read(self, plain: Plain) -> Value:
        if (key := label_key(unwrap(plain))) not in ("0", "1"):
            raise Malformed("should be True or False")
        return key == "1"


def _by_label(
    plain: Plain,
    labels: Sequence[Hashable],
    optional: object = None,
    most_renamed: float = math.inf,
) -> dict[Hashable, Plain]:
    """Entries matched by label, or else by position. Extra labels are kept."""
    if not isinstance(plain, list | dict) or OTHER in plain:
        raise Malformed(f"should hold {len(labels)} entries, but is {_describe(plain)}")
    if isinstance(plain, dict):
        if len(set(map(label_key, plain))) < len(plain):
            raise Malformed("has the same label twice")
        pairs = paired(list(plain), labels, most_renamed)
        if not (absent := [label for label in labels if label not in pairs and label != optional]):
            meant = {own: label for label, own in pairs.items()}
            return {meant.get(own, own): item for own, item in plain.items()}
        if not is_numbered(plain):
            raise Malformed("has no entry labelled " + ", ".join(map(str, absent)))
    if len(plain) != len(labels):
        raise Malformed(f"should hold {len(labels)} entries, but holds {len(plain)}", len(plain))
    return dict(zip(labels, plain, strict=True))


def _entry(plain: Plain, label: object) -> float:
    try:
        return Number().read(plain)
    except Malformed as problem:
        raise Malformed(f"has an entry, {label}, that {problem}") from None


@dataclass(frozen=True)
class _Entries(Kind):
    """A kind that reads as a dict from label to number. `within` holds for every entry."""

    within: Range = field(default=ANY_VALUE, kw_only=True)

    def impossible(self, value: dict[Hashable, float]) -> str | None:
        for label, number in value.items():
            if problem := _outside(number, self.within):
                return f"has an entry, {label}, that {problem}"
        return None

    @abstractmethod
    def keys(self) -> list[Hashable]: ...

    def same(
        self, given: dict[Hashable, float], wanted: dict[Hashable, float], tolerance: float
    ) -> bool:
        return given.keys() == wanted.keys() and all(
            Number().same(given[label], wanted[label], tolerance) for label in wanted
        )

    def check_form(self, plain: Plain) -> None:
        wanted = self.keys()
        if extra := [label for label in self.read(plain) if label not in wanted]:
            label = extra[0]
            if isinstance(label, tuple):
                label = "row {}, column {}".format(*label)
            raise Malformed(f"has an entry that was not asked for: {label}")
        super().check_form(plain)


@dataclass(frozen=True)
class Numbers(_Entries):
    """One number per label: a Series or dict in any order, or a list or array in this order."""

    labels: Sequence[Hashable]

    def keys(self) -> list[Hashable]:
        return list(self.labels)

    def read(self, plain: Plain) -> dict[Hashable, float]:
        entries = _by_label(unwrap(plain) if len(self.labels) > 1 else plain, self.labels)
        return {label: _entry(item, label) for label, item in entries.items()}


@dataclass(frozen=True)
class Record(Numbers):
    """Named numbers, such as the dict that a function returns. Extra names do no harm."""

    def read(self, plain: Plain) -> dict[Hashable, float]:
        # The names are part of the task. One may differ, as the others then say which it is.
        entries = _by_label(plain, self.labels, most_renamed=len(self.labels) > 2)
        return {label: _entry(entries[label], label) for label in self.labels}


@dataclass(frozen=True)
class Grid(_Entries):
    """A table of numbers: a DataFrame, an array, or nested lists or dicts, row by row."""

    rows: Sequence[Hashable]
    columns: Sequence[Hashable]
    ignore_diagonal: bool = False

    def _counts(self, row: object, column: object) -> bool:
        return not (self.ignore_diagonal and row == column)

    def keys(self) -> list[Hashable]:
        return [(r, c) for r in self.rows for c in self.columns if self._counts(r, c)]

    def read(self, plain: Plain) -> dict[Hashable, float]:
        cells: dict[Hashable, float] = {}
        for row, line in _by_label(plain, self.rows).items():
            try:
                entries = _by_label(line, self.columns, row if self.ignore_diagonal else None)
            except Malformed as problem:
                raise Malformed(f"has a row, {row}, that {problem}") from None
            for column, item in entries.items():
                if self._counts(row, column):
                    cells[row, column] = _entry(item, (row, column))
        return cells


@dataclass(frozen=True)
class DataTable(Kind):
    """A DataFrame, Series, dict, list or array of numbers, text and gaps, with labels of its own.

    Its size and labels may differ from one student's table to the next, so the public check
    knows neither. It reads as a dict from a label, or a row's and a column's, to a cell.

    Args:
        ordered: Whether the order of rows and columns matters.
        labelled: Whether the rows' labels mean something. Row numbers don't.
        is_column: Whether each value is about one row of a table, as in a mask. Only its row
            number or its place then says which.
    """

    ordered: bool = False
    labelled: bool = True
    is_column: bool = False

    def read(self, plain: Plain) -> dict[Hashable, Value]:
        if not (lines := _items(plain)):
            raise Malformed(f"should be a table or a list, but is {_describe(plain)}")
        rows = {label: _items(line) or {None: line} for label, line in lines.items()}
        cells = {(r, c): _cell(item) for r, row in rows.items() for c, item in row.items()}
        if len({column for _, column in cells}) == 1:
            return {row: item for (row, _), item in cells.items()}
        return {label if len(rows) > 1 else label[1]: item for label, item in cells.items()}

    def same(self, given: Value, wanted: Value, tolerance: float) -> bool:
        def is_same(own: Value, right: Value) -> bool:
            if isinstance(own, float) and isinstance(right, float):
                return Quantity().same(own, right, tolerance)
            return bool(own == right)

        ways = paired_cells(given, wanted, self.ordered, self.labelled, self.is_column)
        return any(all(is_same(own, right) for own, right in pairs) for pairs in ways)


def _items(plain: Plain) -> dict[Hashable, Plain] | None:
    if isinstance(plain, list):
        return {str(place): item for place, item in enumerate(plain)}
    return plain if isinstance(plain, dict) and OTHER not in plain else None


def _cell(plain: Plain) -> float | str:
    if isinstance(plain, list | dict):
        raise Malformed(f"should hold numbers and text, but has {_describe(plain)} in it")
    return plain if isinstance(plain, str) else math.nan if plain is None else float(plain)


@dataclass(frozen=True)
class ZerosAndOnes(Kind):
    """A list of `length` values, each of them 0 or 1."""

    length: int

    def read(self, plain: Plain) -> list[int]:
        calls = list(plain.values()) if isinstance(plain, dict) else plain
        wanted = f"should hold {self.length} values, each 0 or 1"
        if not isinstance(calls, list) or any(call not in (0, 1) for call in calls):
            raise Malformed(wanted)
        if len(calls) != self.length:
            raise Malformed(f"{wanted}, but holds {len(calls)}", len(calls))
        return [int(call) for call in calls]


@dataclass(frozen=True)
class Function(Kind):
    """A function, read as the list of its results. The public check calls it on `example`."""

    returns: Kind
    example: Sequence[object]

    def read(self, plain: Plain) -> list[Value]:
        if not isinstance(plain, dict) or not isinstance(plain.get(CALLS), list):
            raise Malformed(f"should be a function, but is {_describe(plain)}")
        return [self._read_result(result) for result in plain[CALLS]]

    def _read_result(self, result: Plain) -> Value:
        match result.get(RAISED) if isinstance(result, dict) else None:
            case [str(text), str(error), str(undefined)]:
                raised = RaisedError(text, error, undefined)
                raise Malformed(f"stopped with an error when it was called: {text}", raised=raised)
        try:
            return self.returns.read(result)
        except Malformed as problem:
            raise Malformed(f"returns a value that {problem}", problem.length) from None

    def impossible(self, value: list[Value]) -> str | None:
        problems = filter(None, map(self.returns.impossible, value))
        return next((f"returns a value that {problem}" for problem in problems), None)

    def same(self, given: list[Value], wanted: list[Value], tolerance: float) -> bool:
        return len(given) == len(wanted) and all(
            self.returns.same(one, other, tolerance)
            for one, other in zip(given, wanted, strict=True)
        )
