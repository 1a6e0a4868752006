"""From a table of text to numbers, labels and blanks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from raterlib.errors import UserError
from raterlib.tables.table import Table
from raterlib.text import printable

# "None" is absent on purpose: it is the lowest grade of many scales.
BLANKS = {"", "na", "n/a", "n.a", "#n/a", "<na>", "nan", "null", "\\n", "?"}
DASHES = {"-", "--", "\u2013", "\u2014", "\u2212"}
SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average|avg|median|sd|count)\W*", re.I)


class Tidied(NamedTuple):
    """`frame` is indexed by the file's line numbers."""

    frame: pd.DataFrame
    notes: list[str]


def tidy(table: Table, missing: Collection[str] = ()) -> Tidied:
    """The columns as headed, with numbers as numbers, one spelling per label and blanks missing.

    Each liberty taken gets a note. `missing` lists more codes for a blank.
    """
    count = _rows_above_footer(table)
    notes = [
        f"Line {line} is a footer or a total, and was skipped." for line in table.lines[count:]
    ]
    if count == 0:
        raise UserError("The file has a header but no rows of ratings under it.")
    columns = list(zip(*table.rows[:count], strict=True))
    tally: Counter[str] = Counter()
    for column in columns:
        tally.update(column)
    values = _cell_values(table, tally, missing)
    if blanks := sorted(cell for cell, value in values.items() if cell and value is None):
        notes.append(f"Read as missing: {listing(blanks)}.")
    labels = {cell: value for cell, value in values.items() if isinstance(value, str)}
    if merged := [cell for cell, label in labels.items() if cell != label]:
        examples = listing(f"{cell!r} as {values[cell]!r}" for cell in merged)
        notes.append(f"Spellings of one label were merged: {examples}.")
    frame = pd.DataFrame(
        {
            name: _typed([values[cell] for cell in column])
            for name, column in zip(_column_names(table), columns, strict=True)
        }
    )
    return Tidied(frame.set_axis(list(table.lines[:count])), notes)


def label_key(text: str) -> str:
    """What is left of a label when case, spacing and a closing full stop are ignored."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def show(value: object) -> str:
    """A rating or a name as a person would write it: 3, not 3.0."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def listing(values: Iterable[object], most: int = 12) -> str:
    texts = [show(value) for value in values]
    rest = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(texts[:most]) + rest


def _column_names(table: Table) -> list[str]:
    names = [printable(name) or f"(column {n})" for n, name in enumerate(table.header, start=1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise UserError(
                f"{count} columns are headed {name!r}. The first row must give each column a "
                "name of its own; add such a row if the file starts with ratings."
            )
    return names


def _rows_above_footer(table: Table) -> int:
    count = len(table.rows)
    while count and _is_footer(table, table.rows[count - 1]):
        count -= 1
    return count


def _is_footer(table: Table, row: Sequence[str]) -> bool:
    first, *others = [cell for cell in row if cell] or [""]
    is_remark = not others and len(row) > 1 and " " in first and first == row[0]
    if not (is_remark or SUMMARY.fullmatch(first)):
        return False
    # "Average" can also be a grade, and then it appears elsewhere too.
    return sum(other.count(first) for other in table.rows[-500:]) == 1


def _cell_values(table: Table, tally: Counter[str], missing: Collection[str]) -> dict[str, Any]:
    """Each distinct cell as a number, the commonest spelling of its label, or None."""
    blanks = BLANKS | {label_key(code) for code in missing} | (set() if "+" in tally else DASHES)
    blank_numbers = {table.number(code) for code in missing}
    spellings: dict[str, str] = {}
    values: dict[str, Any] = {}
    for cell, _ in tally.most_common():
        number = table.number(cell.removesuffix("%"))
        if number is not None:
            values[cell] = None if number in blank_numbers else number
        elif (key := label_key(printable(cell))) in blanks:
            values[cell] = None
        else:
            values[cell] = spellings.setdefault(key, printable(cell))
    return values


def _typed(values: list[Any]) -> "pd.Series[Any]":
    if str in set(map(type, values)):
        return pd.Series(values, dtype=object)
    numbers = pd.Series(values, dtype=float)
    is_whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
    return numbers.astype("int64") if is_whole else numbers
