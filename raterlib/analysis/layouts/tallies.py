"""What the two kinds of table that count ratings have in common."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.tables.columns import Value
from raterlib.tables.table import readings_of
from raterlib.tables.tidy import DASHES

from ..evidence import gather
from ..options import Options
from ..profile import Floats, Profile
from ..sheet import Sheet


def holds_counts(column: Profile) -> bool:
    """A stray word does not hide a column of counts: `counts_in` points it out."""
    return column.is_whole and column.numbers.min() >= 0


def counts_in(sheet: Sheet, columns: Sequence[Profile]) -> Floats:
    """An empty cell or a dash counts nobody. A count that is not known can't be taken for 0."""
    if len(columns) < 2:
        raise UserError("--columns must name a column for each of at least two categories.")
    for column in columns:
        numbers = pd.to_numeric(column.values, errors="coerce")
        is_count = np.isfinite(numbers) & (numbers >= 0) & (numbers == numbers.round())
        is_count[-1] = True
        is_count[[n for n, text in enumerate(column.texts or ()) if text in DASHES]] = True
        if len(odd := np.flatnonzero(~is_count[column.spellings])):
            raise UserError(
                f"Line {sheet.lines[odd[0]]} has {column.text(odd[0])!r} under {column.name!r}, "
                "but counts are whole numbers from 0 up."
            )
    return np.nan_to_num(gather(columns).points)


def categories_of(headings: Sequence[str], options: Options) -> list[Value]:
    """Headings that are all numbers are points on a scale."""
    numbers = [next(iter(readings_of(heading).values()), None) for heading in headings]
    distinct = list(dict.fromkeys(number for number in numbers if number is not None))
    return [*distinct] if len(distinct) == len(headings) and not options.no_header else [*headings]
