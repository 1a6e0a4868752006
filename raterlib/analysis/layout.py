"""Who rated what: a tidy frame of any layout becomes items by raters."""

import re
from typing import NamedTuple

import pandas as pd

import raterlib
from raterlib.errors import UserError
from raterlib.tables.tidy import label_key, listing, show

from .headings import find_column, names_items
from .long import item_column, rater_column, rating_column, refuse_if_long
from .options import Options
from .wide import IDENTIFIES, columns_left_out

MAX_CELLS = 10_000_000
MAX_COLUMNS = 2_000


class Arranged(NamedTuple):
    """`source` holds the same ratings as `table`, but by line and column of the file."""

    layout: str
    table: pd.DataFrame
    source: pd.DataFrame
    notes: list[str]


def arrange(frame: pd.DataFrame, options: Options) -> Arranged:
    headings = list(frame.columns)
    if len(headings) > MAX_COLUMNS:
        raise UserError(f"The file has {len(headings):,} columns; the limit is {MAX_COLUMNS:,}.")
    item = options.item and find_column(options.item, headings, "--item")
    rater = options.rater and find_column(options.rater, headings, "--rater")
    rating = options.rating and find_column(options.rating, headings, "--rating")
    if options.raters:
        if rater or rating:
            raise UserError(
                "--raters is for a row per item, so it can't go with --rater or --rating."
            )
        return _named_raters(frame, options.raters, item)
    rater = rater or rater_column(frame)
    if rater and frame[rater].is_unique and not (item or rating):
        return _raters_in_rows(frame, rater)
    if rater:
        item = item or item_column(frame, rater, rating)
        return _long(frame, item, rater, rating or rating_column(frame, rater, item))
    if rating:
        raise UserError("--rating needs --rater, the column that says who gave each rating.")
    if not item:
        _refuse_if_headless(frame)
    refuse_if_long(frame)
    return _wide(frame, columns_left_out(frame, item))


def _named_raters(frame: pd.DataFrame, wanted: tuple[str, ...], item: str | None) -> Arranged:
    raters = [find_column(name, list(frame.columns), "--raters") for name in wanted]
    if item in raters:
        raise UserError(f"{item!r} can't be both --item and one of --raters.")
    others = [name for name in frame.columns if name not in raters]
    return _wide(frame, {n: IDENTIFIES if n == item else "it is not in --raters" for n in others})


def _wide(frame: pd.DataFrame, left_out: dict[str, str]) -> Arranged:
    table = frame.drop(columns=list(left_out))
    notes = [f"{name!r} is not counted as a rater: {why}." for name, why in left_out.items()]
    if len(table.columns) < 2:
        found = f"only {table.columns[0]!r} looks like one" if len(table.columns) else "none does"
        raise UserError(
            f"Agreement needs a column for each of at least two raters, but {found}. "
            + " ".join([*notes[:5], "To choose the columns yourself, use --raters."])
        )
    if ids := [name for name, why in left_out.items() if why == IDENTIFIES]:
        rule = "Give each item one row or, if these are different items, name the --raters"
        _refuse_repeats(frame.dropna(subset=ids), ids, rule)
    return Arranged("wide", table, table, ["Each row is an item, and each rater a column.", *notes])


def _long(frame: pd.DataFrame, item: str, rater: str, rating: str) -> Arranged:
    if len({item, rater, rating}) < 3:
        raise UserError("The item, the rater and the rating must be three different columns.")
    rows = frame.dropna(subset=[item, rater, rating], how="all")
    if rows[rating].isna().all():
        raise UserError(f"There are no ratings under {rating!r}.")
    for name in (item, rater):
        if rows[name].isna().any():
            raise UserError(f"Line {rows[name].isna().idxmax()} has nothing under {name!r}.")
    _refuse_repeats(rows, [item, rater], "A rater may rate each item once")
    if rows[item].nunique() * rows[rater].nunique() > MAX_CELLS:
        raise UserError(
            f"{rows[item].nunique():,} items by {rows[rater].nunique():,} raters is over the "
            f"limit of {MAX_CELLS:,} cells."
        )
    table = raterlib.from_long(rows, item=item, rater=rater, rating=rating)
    note = (
        f"Each row is one rating: {item!r} is the item, {rater!r} the rater, {rating!r} the rating."
    )
    unused = [repr(name) for name in frame.columns if name not in (item, rater, rating)]
    notes = [note, f"Not used: {listing(unused)}."] if unused else [note]
    return Arranged("long", table.rename(columns=show), rows[[rating]], notes)


def _raters_in_rows(frame: pd.DataFrame, rater: str) -> Arranged:
    source = frame.drop(columns=rater)
    table = source.set_axis([show(name) for name in frame[rater]]).T
    note = f"Each row is a rater, named under {rater!r}, and each other column an item."
    return Arranged("transposed", table, source, [note])


def _refuse_repeats(frame: pd.DataFrame, keys: list[str], rule: str) -> None:
    repeats = frame.duplicated(keys)
    if repeats.any():
        second = frame[keys][repeats].iloc[0]
        first = (frame[keys] == second).all(axis=1).idxmax()
        what = " and ".join(f"{key} {show(value)}" for key, value in second.items())
        raise UserError(f"Lines {first} and {second.name} both have {what}. {rule}.")


def _refuse_if_headless(frame: pd.DataFrame) -> None:
    def is_rating(heading: str) -> bool:
        if re.fullmatch(r"[-+]?[\d.,]+", heading):
            return True
        return label_key(heading) in {label_key(show(cell)) for cell in frame[heading].head(500)}

    first, *others = frame.columns
    if names_items(first) and not is_rating(first):
        return
    suspects = [first, *others] if is_rating(first) else others  # `first` may be an item's id
    numbered = ([str(start + place) for place in range(len(suspects))] for start in (0, 1))
    if len(suspects) > 1 and suspects not in numbered and all(map(is_rating, suspects)):
        raise UserError(
            f"The first row ({listing(frame.columns, 6)}) looks like ratings, not names. Add a row "
            "of names above it or, if those are the raters' names, confirm them with --raters."
        )
