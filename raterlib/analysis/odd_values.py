"""A value that does not belong with the other ratings stops the analysis until it is explained."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from raterlib.tables.columns import Value, show
from raterlib.tables.tidy import listing

from .layouts.common import Arranged, Unsettled
from .options import Options
from .profile import MISSING_CODES, MOST_GRADES, Floats
from .sheet import Sheet

MOST_CODES_OFFERED = 10


def refuse_odd_values(
    values: list[Value], arranged: Arranged, sheet: Sheet, options: Options
) -> None:
    words = [value for value in values if isinstance(value, str)]
    numbers = np.array([value for value in values if not isinstance(value, str)])
    if not len(numbers):
        return
    odd: list[Value]
    if words:
        counts = [(len(column.numbers), len(column.labels)) for column in arranged.source]
        mostly_numbers = np.subtract(*np.sum(counts, axis=0)) > 0
        odd = [*words] if mostly_numbers else numbers.tolist()
        cause = f"most ratings are {'numbers' if mostly_numbers else 'labels'}"
        level, kept = "nominal", "Count every different value as a category of its own."
    elif odd := _far_codes(numbers) or _stray_fractions(numbers, arranged):
        usual = numbers[~np.isin(numbers, odd)]
        is_whole = not (usual % 1).any()
        kind = "are whole numbers" if is_whole else "run"
        cause = f"the other ratings {kind} from {show(usual.min())} to {show(usual.max())}"
        is_graded = len(numbers) <= MOST_GRADES and not (numbers % 1).any()
        level = "ordinal" if is_graded else "interval"
        kept = f"Count {listing(odd)} as a rating on the same scale."
    else:
        return
    remedies = {}
    if len(odd) <= MOST_CODES_OFFERED:
        missing = replace(options, missing=(*options.missing, *map(show, odd)))
        remedies[f"Read {listing(odd)} as 'not rated'."] = missing
    remedies[kept] = replace(options, level=level)
    raise Unsettled(f"{where(odd, arranged, sheet)}, but {cause}.", remedies)


def where(values: Collection[Value], arranged: Arranged, sheet: Sheet) -> str:
    """The first cell of the file that holds one of the values."""
    found = []
    for column in arranged.source:
        holds = pd.Index(column.values, dtype=object).isin(list(values))[column.spellings]
        if holds.any():
            found.append((int(holds.argmax()), column))
    if not found:
        return f"One category is {show(next(iter(values)))!r}"
    row, column = min(found, key=lambda entry: entry[0])
    return f"Line {sheet.lines[row]} has {column.text(row)!r} under {column.name!r}"


def _far_codes(numbers: Floats) -> list[Value]:
    """Numbers such as 99 far from the rest, or 9 or -1 cut off from a short scale."""
    usual = numbers[~np.isin(numbers, MISSING_CODES)]
    if len(usual) < 2:
        return []
    reach = 3 * np.ptp(usual)
    is_far = (numbers < usual.min() - reach) | (numbers > usual.max() + reach)
    rest = usual[~np.isin(usual, (-1, 9))]
    if 1 < len(rest) == np.ptp(rest) + 1 and rest.min() in (0, 1) and rest.max() <= 5:
        is_far |= (numbers >= 9) | (numbers < rest.min() - 1)
    return list(numbers[is_far].tolist())


def _stray_fractions(numbers: Floats, arranged: Arranged) -> list[Value]:
    """A mean or a kappa that was worked out under the last row of whole-number ratings."""
    fractions = numbers[numbers % 0.5 != 0]
    if arranged.labels or not 0 < len(fractions) <= len(numbers) - 2:
        return []
    body = arranged.points[:-3]
    is_short_scale = len(numbers) - len(fractions) <= MOST_GRADES and len(body) >= 10
    return list(fractions.tolist()) if is_short_scale and not (body % 1 > 0).any() else []
