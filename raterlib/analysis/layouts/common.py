"""What the layouts have in common: a proposed reading, and the ratings that it leads to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.tables.columns import Codes, Value, show
from raterlib.tables.tidy import listing
from raterlib.text import printable

from ..evidence import combined, count_codes
from ..options import REPEATS, Options
from ..profile import Floats, Profile, Rows
from ..sheet import Sheet

MAX_CELLS = 10_000_000
MAX_VARIABLES = 200


class Standing(IntEnum):
    """A rival stops even a reading that fits. A remote one is offered only for want of better."""

    RIVAL = 0
    LIKELY = 1
    REMOTE = 2

    @classmethod
    def of(cls, is_rival: object = False, is_likely: object = True) -> "Standing":
        return cls.RIVAL if is_rival else cls.LIKELY if is_likely else cls.REMOTE


@dataclass(frozen=True)
class Proposal:
    """A reading fits if it has no `doubt`. Otherwise `standing` says how much speaks for it."""

    options: Options
    doubt: str | None = None
    standing: Standing = Standing.LIKELY
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Arranged:
    """One variable's ratings, items by raters: numbers, or else places in `labels`.

    `raters` is None if the file does not say who gave which rating. `source` has the columns
    that the ratings came from, and `scale` the categories of a table of counts, in its order.
    """

    points: Floats
    labels: list[Value] | None
    raters: list[str] | None
    description: str
    variable: str | None = None
    source: Sequence[Profile] = ()
    scale: Sequence[Value] = ()
    notes: list[str] = field(default_factory=list)


class Unsettled(UserError):
    """A fault in the ratings that the user must settle. Each remedy says what it would do."""

    def __init__(self, cause: str, remedies: dict[str, Options]) -> None:
        super().__init__(cause)
        self.remedies = remedies


def names(columns: Sequence[Profile]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def quoted(columns: Sequence[Profile], most: int = 12) -> str:
    return listing(map(repr, names(columns)), most)


def not_used(sheet: Sheet, used: Sequence[Profile]) -> list[str]:
    unused = set(sheet.columns).difference(used)
    return [f"Not used: {quoted([x for x in sheet.columns if x in unused])}."] if unused else []


def check_size(items: int, raters: int) -> None:
    if items * raters > MAX_CELLS:
        raise UserError(
            f"{items:,} items by {raters:,} raters is over the limit of {MAX_CELLS:,} cells."
        )


def is_crossed(first: Profile, second: Profile) -> bool:
    """Whether most values of one column come with each value of the other, and only once."""
    rows = len(first.codes)
    is_full = rows <= first.n_codes * second.n_codes <= rows / 0.8
    is_grid = is_full and min(first.n_codes, second.n_codes) > 1
    return is_grid and count_codes(first.codes, second.codes) == rows


def item_codes(columns: Sequence[Profile], within: Sequence[Codes] = ()) -> Codes:
    """Numbers the items. `may` and `May` are two, unless their rows add up to one item's rows."""
    exact = combined(*(column.spellings for column in columns))
    if all(column.n_codes == len(column.values) - 1 for column in columns):
        return exact
    merged = combined(*(column.codes for column in columns))
    collides = within and count_codes(merged, *within) < count_codes(exact, *within)
    overflows = np.bincount(merged + 1)[1:].max() > np.bincount(exact + 1)[1:].max()
    return exact if collides or overflows else merged


def split_rows(by: Profile | None, rows: Rows) -> Iterator[tuple[str | None, Rows]]:
    """The rows of each variable that the column `by` names, or all of them."""
    if by is None:
        yield None, rows
        return
    if by.n_codes > MAX_VARIABLES:
        raise UserError(
            f"{by.name!r} names {by.n_codes:,} variables; the limit is {MAX_VARIABLES}."
        )
    for code in pd.unique(by.codes[rows]):
        chosen = rows[by.codes[rows] == code]
        yield name_at(by, chosen[0]) or "(blank)", chosen


def name_at(column: Profile, row: int) -> str:
    """A cell as the name of a rater or a variable, in the usual spelling of its label."""
    value = column.values[column.spellings[row]]
    return show(value) if isinstance(value, str) and column.texts else printable(column.text(row))


def without_repeats(
    sheet: Sheet, rows: Rows, key: Codes, columns: Sequence[Profile], options: Options
) -> tuple[Rows, list[str]]:
    """The rows left when each `key` has one, and a note. --repeats says which row to keep."""
    keys = pd.Series(key[rows])
    repeated = keys.duplicated(keep="last" if options.repeats == "last" else "first").to_numpy()
    if not repeated.any():
        return rows, []
    if options.repeats:
        note = f"Rows left out as repeats, keeping the {options.repeats}: {repeated.sum():,}."
        return rows[~repeated], [note]
    second = rows[repeated.argmax()]
    first = rows[(keys == key[second]).argmax()]
    what = " and ".join(f"{column.name} {name_at(column, second)}" for column in columns)
    remedies = {
        f"Keep the {which} of each set of repeated rows.": replace(options, repeats=which)
        for which in REPEATS
    }
    raise Unsettled(
        f"Lines {sheet.lines[first]} and {sheet.lines[second]} both have {what}, but a rater may "
        f"rate each item only once. Rows that repeat an earlier one: {repeated.sum():,}.",
        remedies,
    )
