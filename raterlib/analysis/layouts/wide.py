"""A row per item, and a column per rater."""

import numpy as np

from raterlib.errors import UserError
from raterlib.tables.tidy import listing

from ..evidence import combined, gather
from ..options import Options
from ..profile import Profile, Rows
from ..sheet import Sheet
from .common import Arranged, check_size, names, split_rows, without_repeats


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    raters = sheet.find_all(options.raters, "--raters")
    items = sheet.find_all(options.item, "--item")
    by = sheet.find(options.by, "--by") if options.by else None
    count = sheet.find(options.count, "--count") if options.count else None
    if len(raters) < 2:
        raise UserError("--raters must name at least two columns.")
    if both := [column for column in (*items, by, count) if column and column in raters]:
        raise UserError(f"{both[0].name!r} is one of --raters, so it can't have another role too.")
    rows, notes = np.arange(len(sheet)), list[str]()
    if keys := items and [*items, *filter(None, [by])]:
        key = combined(*(column.spellings for column in keys))
        # A row without an id repeats no other.
        key = np.where(items[0].spellings < 0, -1 - rows, key).astype(np.int32)
        rows, notes = without_repeats(sheet, rows, key, keys, options)
    what = f"stands for as many items as {count.name!r} says" if count else "is an item"
    description = f"Each row {what}, and each rater is a column: {listing(names(raters))}."
    if by:
        description += f" {by.name!r} names the variable."
    if count:
        rows = np.repeat(rows, _frequencies(count, rows, len(raters)))
    return [
        Arranged(*gather(raters, chosen), [*names(raters)], description, name, raters, notes=notes)
        for name, chosen in split_rows(by, rows)
    ]


def _frequencies(count: Profile, rows: Rows, raters: int) -> Rows:
    numbers = np.nan_to_num(count.cells[rows]) if count.is_numeric else None
    if numbers is None or (numbers < 0).any() or (numbers % 1).any():
        raise UserError(f"--count needs whole numbers from 0 up, but {count.name!r} has others.")
    check_size(int(numbers.sum()), raters)
    return np.array(numbers, dtype=np.intp)
