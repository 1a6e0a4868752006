"""A row per rating: which columns hold the item, the rater and the rating."""

from itertools import permutations

import pandas as pd
from pandas.api.types import is_numeric_dtype

from raterlib.errors import UserError
from raterlib.tables.tidy import listing

from .headings import names_aside, names_items, names_raters, names_ratings, series_members
from .wide import shares_labels


def rater_column(frame: pd.DataFrame) -> str | None:
    """The one column headed like `grader`, unless it is a rater's own ratings under a job title."""
    named = [name for name in frame.columns if names_raters(name)]
    if len(named) != 1:
        return None
    column, others = frame[named[0]].dropna(), frame.drop(columns=named)
    if not is_numeric_dtype(column):
        return None if shares_labels(column, others) else named[0]
    ids = [name for name in others.columns if names_items(name)]
    has_row_per_item = bool(ids) and all(others[name].is_unique for name in ids)
    return None if has_row_per_item or (column % 1 != 0).any() else named[0]


def item_column(frame: pd.DataFrame, rater: str, rating: str | None) -> str:
    """The column whose values come back for each rater, but only once for each."""
    others = [name for name in frame.columns if name not in (rater, rating)]
    repeated = [name for name in others if frame[name].nunique() < 0.9 * frame[name].count()]
    named = [name for name in repeated if names_items(name)]
    fitting = [name for name in named or repeated if _pairs_once(frame, name, rater, share=0.75)]
    if not named and len(fitting) > 1:
        fewest = min(frame[name].nunique() for name in fitting)
        fitting = [name for name in fitting if frame[name].nunique() == fewest]
    return _only(fitting or named, others, rater, "names the items", "--item")


def rating_column(frame: pd.DataFrame, rater: str, item: str) -> str:
    others = [name for name in frame.columns if name not in (rater, item)]
    likely = [name for name in others if not (names_items(name) or names_aside(name))] or others
    named = [name for name in likely if names_ratings(name)]
    return _only(named or likely, others, rater, "holds the ratings", "--rating")


def refuse_if_long(frame: pd.DataFrame) -> None:
    """Stop a long file with unfamiliar headings from being read as three raters."""
    if len(frame.columns) != 3 or len(frame) < 6 or len(series_members(list(frame.columns))) > 1:
        return
    for item, rater, rating in permutations(frame.columns):
        items, raters = frame[item].nunique(), frame[rater].nunique()
        fills_grid = 1 < raters <= items and len(frame) >= 0.8 * items * raters
        if fills_grid and _pairs_once(frame, item, rater, share=1):
            raise UserError(
                f"The file seems to have a row per rating, as each {item!r} comes once with each "
                f'{rater!r}. If so, add --item "{item}" --rater "{rater}" --rating "{rating}". '
                "If it has a row per item, name the raters' columns with --raters."
            )


def _pairs_once(frame: pd.DataFrame, item: str, rater: str, share: float) -> bool:
    return bool((~frame.duplicated([item, rater])).mean() >= share)


def _only(found: list[str], columns: list[str], rater: str, role: str, option: str) -> str:
    if len(found) == 1:
        return found[0]
    raise UserError(
        f"The column {rater!r} suggests a row per rating, but it is not clear which column {role} "
        f"({listing(found or columns) or 'none is left'}). Name it with {option}, or use --raters "
        "if the file has a row per item."
    )
