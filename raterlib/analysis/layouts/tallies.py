"""What the two kinds of table that count ratings have in common."""

from collections.abc import Sequence

import numpy as np

from raterlib.errors import UserError
from raterlib.tables.columns import Value
from raterlib.tables.table import readings_of

from ..evidence import Floats, Profile, gather
from ..options import Options


def holds_counts(column: Profile) -> bool:
    return column.is_numeric and column.is_whole and np.nanmin(column.values) >= 0


def counts_in(columns: Sequence[Profile]) -> Floats:
    if len(columns) < 2:
        raise UserError("--columns must name a column for each of at least two categories.")
    for column in columns:
        if column.n_filled and (not holds_counts(column) or (column.values % 1 > 0).any()):
            raise UserError(f"Counts are whole numbers from 0 up, but {column.name!r} has others.")
    return np.nan_to_num(gather(columns).points)


def categories_of(headings: Sequence[str], options: Options) -> list[Value]:
    """Headings that are all numbers are points on a scale."""
    numbers = [next(iter(readings_of(heading).values()), None) for heading in headings]
    distinct = list(dict.fromkeys(number for number in numbers if number is not None))
    return [*distinct] if len(distinct) == len(headings) and not options.no_header else [*headings]
