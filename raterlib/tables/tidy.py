"""From a table of text to numbers, labels and blanks."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from raterlib.errors import UserError
from raterlib.tables.columns import Codes, Column, Value, show
from raterlib.tables.table import Table
from raterlib.text import printable

__all__ = ["Tidied", "label_key", "listing", "read_columns", "show", "tidy"]

# "None" is absent on purpose: it is the lowest grade of many scales.
BLANKS = {"", "na", "n/a", "n.a", "#n/a", "<na>", "nan", "null", "\\n", "?"}
DASHES = {"-", "--", "\u2013", "\u2014", "\u2212"}
SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average|avg|median|sd|count)\W*", re.I)
# A column with more spellings than this holds ids, prose or measurements, and not labels.
MOST_SPELLINGS = 20_000


class Tidied(NamedTuple):
    """`frame` is indexed by the file's line numbers."""

    frame: pd.DataFrame
    notes: list[str]


def tidy(table: Table, missing: Collection[str] = ()) -> Tidied:
    """The columns as headed, with numbers as numbers, one spelling per label and blanks missing.

    Each liberty taken gets a note. `missing` lists more codes for a blank.
    """
    columns, notes = read_columns(table, missing)
    for name, count in Counter(column.name for column in columns).items():
        if count > 1:
            raise UserError(
                f"{count} columns are headed {name!r}. The first row must give each column a "
                "name of its own; add such a row if the file starts with ratings."
            )
    frame = pd.DataFrame({column.name: _typed(column) for column in columns})
    return Tidied(frame.set_axis(list(table.lines[: len(frame)])), notes)


def read_columns(table: Table, missing: Collection[str] = ()) -> tuple[list[Column], list[str]]:
    """As `tidy`, but each column also remembers how its cells were spelled."""
    count = _rows_above_footer(table)
    if count == 0:
        raise UserError("The file has a header but no rows of ratings under it.")
    notes = [
        f"Line {line} is a footer or a total, and was skipped." for line in table.lines[count:]
    ]
    spelled = [_spellings(cells, count) for cells in table.columns]
    tally: Counter[str] = Counter()
    for codes, texts in spelled:
        if len(texts) <= MOST_SPELLINGS:
            tally.update(dict(zip(texts, np.bincount(codes + 1)[1:].tolist(), strict=True)))
    reader = _CellReader(table, tally, missing)
    columns = [
        reader.column(printable(name) or f"(column {place})", codes, texts)
        for place, (name, (codes, texts)) in enumerate(zip(table.header, spelled, strict=True), 1)
    ]
    return columns, notes + reader.notes()


def label_key(text: str) -> str:
    """What is left of a label when case, spacing and a closing full stop are ignored."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def listing(values: Iterable[object], most: int = 12) -> str:
    every = list(values)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    texts = [printable(show(value)) for value in every[:most]]
    return ("; " if any(", " in text for text in texts) else ", ").join(texts) + rest


def _spellings(cells: Sequence[str], count: int) -> tuple[Codes, NDArray[Any]]:
    texts = np.array(cells, dtype=object)[:count]
    texts[texts == ""] = None
    codes, distinct = pd.factorize(texts, size_hint=MOST_SPELLINGS)
    return codes.astype(np.int32), distinct


class _CellReader:
    """Reads a text as a number, as the commonest spelling of its label, or as NaN."""

    def __init__(self, table: Table, tally: Counter[str], missing: Collection[str]) -> None:
        self._table = table
        self._blanks = BLANKS | set(map(label_key, missing)) | (set() if "+" in tally else DASHES)
        self._blank_numbers = {table.number(code) for code in missing}
        self._labels: dict[str, str] = {}
        self._known = {text: self._read(text) for text, _ in tally.most_common()}

    def column(self, name: str, spellings: Codes, texts: NDArray[Any]) -> Column:
        is_short = len(texts) <= MOST_SPELLINGS
        read = self._known.__getitem__ if is_short else self._read_quickly
        # In blocks, so that a million numbers are never all Python objects at once.
        blocks = np.array_split(texts, len(texts) // MOST_SPELLINGS + 1)
        values = np.concatenate([*(_as_array([*map(read, x)]) for x in blocks), [math.nan]])
        return Column(name, spellings, values, texts.tolist() if is_short else None)

    def notes(self) -> list[str]:
        notes = []
        if blanks := sorted(text for text, value in self._known.items() if value is math.nan):
            notes.append(f"Read as missing: {listing(map(printable, blanks))}.")
        labels = ((text, value) for text, value in self._known.items() if isinstance(value, str))
        if merged := [f"{a!r} as {b!r}" for a, b in labels if printable(a) != b]:
            notes.append(f"Spellings of one label were merged: {listing(merged, 6)}.")
        return notes

    def _read(self, text: str) -> Value:
        value = self._read_quickly(text)
        if isinstance(value, float):
            return value
        key = label_key(label := printable(text))
        return math.nan if key in self._blanks else self._labels.setdefault(key, label)

    def _read_quickly(self, text: str) -> Value:
        number = self._table.number(text.removesuffix("%"))
        if number is None:
            return math.nan if text.lower().removesuffix(".") in self._blanks else text
        return math.nan if number in self._blank_numbers else number


def _as_array(values: list[Value]) -> NDArray[Any]:
    return np.array(values, dtype=object if str in map(type, values) else float)


def _rows_above_footer(table: Table) -> int:
    count = len(table.lines)
    while count and _is_footer(table, [column[count - 1] for column in table.columns]):
        count -= 1
    return count


def _is_footer(table: Table, row: Sequence[str]) -> bool:
    first, *others = [cell for cell in row if cell] or [""]
    is_remark = not others and len(row) > 1 and " " in first and first == row[0]
    if not (is_remark or SUMMARY.fullmatch(first)):
        return False
    # "Average" can also be a grade, and then it appears elsewhere too.
    return sum(column[-500:].count(first) for column in table.columns) == 1


def _typed(column: Column) -> "pd.Series[Any]":
    if not column.is_numeric:
        cells = pd.Series(column.cells, dtype=object)
        return cells.where(cells.notna(), None)
    numbers = pd.Series(column.cells)
    is_whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
    return numbers.astype("int64") if is_whole else numbers
