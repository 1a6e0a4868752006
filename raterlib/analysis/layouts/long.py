"""A row per rating, with or without a column that says who gave it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.tables.columns import Codes

from ..evidence import combined, gather
from ..options import Options
from ..profile import Floats, Profile, Rows
from ..sheet import Sheet
from .common import (
    Arranged,
    Unsettled,
    check_size,
    item_codes,
    name_at,
    not_used,
    quoted,
    split_rows,
    without_repeats,
)


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    items = sheet.find_all(options.item, "--item")
    ratings = sheet.find_all(options.rating, "--rating")
    rater = sheet.find(options.rater, "--rater") if options.rater else None
    by = sheet.find(options.by, "--by") if options.by else None
    who = [column for column in (rater, by) if column]
    used = [*items, *who, *ratings]
    if len(set(used)) < len(used):
        raise UserError("The item, the rater and the rating must be different columns.")
    rows = _rated_rows(sheet, ratings, [*items[:1], *filter(None, [rater])])
    item, notes = item_codes(items, [column.codes for column in who]), list[str]()
    description = _describe(items, rater, ratings, by)
    arranged = []
    for rating in ratings:
        points, labels = gather([rating])
        rated = rows[~np.isnan(points[rows, 0])]
        if rater:
            key = combined(item, *(column.codes for column in who))
            rated, notes = without_repeats(sheet, rated, key, [*items, *who], options)
        for part, chosen in split_rows(by, rated):
            table, raters = _pivot(item[chosen], rater, chosen, points[chosen, 0], options)
            name = (
                part if part and len(ratings) == 1 else ", ".join(filter(None, (rating.name, part)))
            )
            remarks = [*notes, *not_used(sheet, used)]
            arranged.append(
                Arranged(table, labels, raters, description, name, [rating], (), remarks)
            )
    return arranged


def _rated_rows(sheet: Sheet, ratings: list[Profile], keys: list[Profile]) -> Rows:
    rows = np.flatnonzero(np.any([pd.notna(x.values)[x.spellings] for x in ratings], axis=0))
    if not len(rows):
        raise UserError(f"There are no ratings under {quoted(ratings)}.")
    for column in keys:
        if len(blank := rows[column.spellings[rows] < 0]):
            raise UserError(f"Line {sheet.lines[blank[0]]} has nothing under {column.name!r}.")
    return rows


def _describe(
    items: list[Profile], rater: Profile | None, ratings: list[Profile], by: Profile | None
) -> str:
    item = " with ".join(repr(column.name) for column in items)
    who = f"{rater.name!r} the rater" if rater else "the raters are not named"
    variable = f" {by.name!r} names the variable." if by else ""
    what = "the rating" if len(ratings) == 1 else "the ratings"
    return f"Each row is one rating: {item} is the item, {who}, {quoted(ratings)} {what}.{variable}"


def _pivot(
    item: Codes, rater: Profile | None, rows: Rows, points: Floats, options: Options
) -> tuple[Floats, list[str] | None]:
    down, items = pd.factorize(item)
    who = rater.codes[rows] if rater else pd.Series(down).groupby(down).cumcount().to_numpy()
    across, _ = pd.factorize(who)
    width = int(across.max(initial=-1)) + 1
    try:
        check_size(len(items), width)
    except UserError as error:
        unnamed = replace(options, layout="unnamed", rater=None, repeats=None)
        remedies = {"Ignore who gave each rating.": unnamed} if rater else {}
        raise Unsettled(str(error), remedies) from None
    table = np.full((len(items), width), np.nan, order="F")
    table[down, across] = points
    if rater is None:
        return table, None
    firsts = rows[np.unique(across, return_index=True)[1]]
    return table, [name_at(rater, row) for row in firsts]
