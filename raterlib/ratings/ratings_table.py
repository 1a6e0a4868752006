"""One variable's ratings ready for analysis: checked, and placed on their scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.ratings.arrangement import Variate
from raterlib.ratings.cell_values import label_key
from raterlib.ratings.columns import MAX_CATEGORIES, MOST_GRADES, Value, listing, show
from raterlib.ratings.odd_values import merge_tag_sets, refuse_odd_values, where
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.ratings.worksheet import Worksheet

LEVEL_NOTES = {
    "binary": "The ratings take two values: {}.",
    "nominal": "The ratings are categories with no order: {}.",
    "ordinal": "The ratings are ordered grades: {}.",
    "interval": "The ratings are measurements, from {}.",
}
TAG_SETS = (
    "Some ratings are sets of tags. Two agree if they have the same tags, in any order; sharing "
    "only some of them counts as disagreeing."
)


@dataclass(frozen=True)
class RatingsTable:
    """`table` is items by raters, in numbers. `labels` names them, unless they are measurements.

    Unless `is_named`, a column is only a place for one of an item's ratings, and not a rater.
    `may_be_codes` says that the ratings are whole numbers, and nothing said what they mean.
    `keeps_order` is false if the items were made from a table that only counts them.
    """

    table: pd.DataFrame
    labels: dict[float, str]
    level: str
    variable: str | None
    is_named: bool
    may_be_codes: bool
    keeps_order: bool
    size: str
    notes: list[str]

    @property
    def raters(self) -> list[str]:
        return list(self.table.columns) if self.is_named else []

    @property
    def n_missing(self) -> int:
        return int(np.isnan(self.table.to_numpy()).sum()) if self.is_named else 0


def on_their_scales(
    variables: list[Variate], sheet: Worksheet, options: ReadingOptions
) -> list[RatingsTable]:
    return [_on_its_scale(each, sheet, options, len(variables) == 1) for each in variables]


def _on_its_scale(
    variate: Variate, sheet: Worksheet, options: ReadingOptions, is_alone: bool
) -> RatingsTable:
    """Among several variables, --order applies only to those that use some of its labels."""
    notes = list(variate.notes)
    seen = pd.unique(variate.points.ravel("K"))
    seen = np.sort(seen[~np.isnan(seen)])
    values: list[Value] = [*seen.tolist()]
    if variate.labels is not None:
        values = [variate.labels[int(place)] for place in seen]
    order = _declared_order(values, sheet, variate, is_alone)
    if not (order or variate.scale):
        if tag_sets := merge_tag_sets(values):
            values = tag_sets
            notes.append(TAG_SETS)
        elif not options.level:
            refuse_odd_values(values, variate, sheet, options)
    scale = order or _natural_order(variate.scale or values)
    level, is_told = _level(scale, options.level, bool(order)), bool(order or options.level)
    is_guess = not is_told and level in ("ordinal", "interval")
    may_be_codes = is_guess and len(scale) <= MAX_CATEGORIES and _all_whole(scale)
    notes.append(_level_note(level, scale, may_be_codes, is_told))
    points, labels = variate.points, {}
    if level != "interval" or order or variate.labels is not None:
        place_of = _places(scale, level)
        if (places := [place_of[value] for value in values]) != seen.tolist():
            # `seen` is sorted, so NaN falls just past its end.
            points = np.array([*places, np.nan])[np.searchsorted(seen, points.T)].T
        if level != "interval" or order:
            labels = {place: show(value) for value, place in place_of.items()}
    table = pd.DataFrame(points, columns=variate.raters, copy=False)
    is_named, keeps_order = bool(variate.raters), not (variate.scale or options.count)
    return RatingsTable(
        table,
        labels,
        level,
        variate.name,
        is_named,
        may_be_codes,
        keeps_order,
        variate.size(),
        notes,
    )


def _places(scale: list[Value], level: str) -> dict[Value, float]:
    """Numbers in rising order keep their values; any other labels get their rank."""
    if level != "interval" and len(scale) > MAX_CATEGORIES:
        raise UserError(
            f"The ratings take {len(scale):,} different values ({listing(scale, 3)}), and the "
            f"limit for categories is {MAX_CATEGORIES}. Check the raters' columns and --level."
        )
    if _has_labels(scale) or scale != _natural_order(scale):
        return {value: float(rank) for rank, value in enumerate(scale, 1)}
    return {value: float(value) for value in scale}


def _has_labels(values: Sequence[Value]) -> bool:
    return str in map(type, values)


def _all_whole(values: Sequence[Value]) -> bool:
    return all(isinstance(value, float) and value % 1 == 0 for value in values)


def _natural_order(values: Sequence[Value]) -> list[Value]:
    numbers = sorted(value for value in values if not isinstance(value, str))
    labels = sorted({value for value in values if isinstance(value, str)}, key=label_key)
    return [*numbers, *labels]


def _declared_order(
    values: list[Value], sheet: Worksheet, variate: Variate, is_alone: bool
) -> list[Value]:
    if not sheet.order:
        return []
    spelled = {label_key(x): x for x in (*variate.scale, *values) if isinstance(x, str)}
    scale = [spelled.get(label_key(x), x) if isinstance(x, str) else x for x in sheet.order]
    if len(set(scale)) < len(scale):
        raise UserError("--order must list each label once.")
    if not is_alone and set(values).isdisjoint(scale):
        return []
    if outside := sorted(set(values).difference(scale), key=show):
        place = where(outside, variate, sheet)
        raise UserError(f"{place}, which is not in --order ({listing(scale)}).")
    return scale


def _level(scale: list[Value], wanted: str | None, is_declared: bool) -> str:
    can_be_ordered = is_declared or not _has_labels(scale)
    if wanted == "interval" and can_be_ordered:
        return "interval"
    if len(scale) <= 2:
        return "binary"
    if wanted in ("ordinal", "interval") and not can_be_ordered:
        raise UserError(
            f"--level {wanted} needs the order of the labels ({listing(scale)}). "
            "List them from lowest to highest with --order."
        )
    if wanted or not can_be_ordered:
        return wanted or "nominal"
    is_graded = is_declared or (len(scale) <= MOST_GRADES and _all_whole(scale))
    return "ordinal" if is_graded else "interval"


def _level_note(level: str, scale: list[Value], may_be_codes: bool, is_declared: bool) -> str:
    if len(scale) == 1:
        return f"Every rating is {show(scale[0])}."
    ends = (x if isinstance(x, str) else f"{x:.7g}" for x in (scale[0], scale[-1]))
    values = " to ".join(ends) if level == "interval" else listing(scale)
    note = LEVEL_NOTES[level].format(values)
    if level in ("ordinal", "interval") and _has_labels(scale):
        return f"{note} They count as 1 to {len(scale)}."
    if may_be_codes:
        return f"{note} If the numbers are only codes for categories, add --level nominal."
    if level == "nominal" and not is_declared:
        return f"{note} If they have one, give it with --order."
    return note
