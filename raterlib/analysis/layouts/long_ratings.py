"""Which columns hold ratings, when there is a row per rating and the items are known."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import headings as hints
from ..evidence import agreement_between, combined, neighbours, same_scale
from ..options import Options
from ..profile import FEWEST_ROWS_TO_JUDGE, MOST_GRADES, Profile, Rows
from ..sheet import Sheet
from .common import quoted
from .wide_raters import SOME_AGREEMENT

# A file with more unused columns than this is an export, in which anything may be bookkeeping.
MOST_OTHER_COLUMNS = 8


class Ratings(NamedTuple):
    """`agreement` is that of the best column, or 0 if all of them may be chance."""

    columns: list[Profile]
    agreement: float
    doubt: str | None


def find_ratings(
    sheet: Sheet, options: Options, key: Sequence[Profile], rater: Profile | None
) -> Ratings:
    """A rating varies within an item and within a rater. Timings do too, but agree on nothing."""
    same_item = neighbours(combined(*(column.codes for column in key)))
    if options.rating:
        given = sheet.find_all(options.rating, "--rating")
        return Ratings(given, max(agreement_between(x, same_item) for x in given), None)
    candidates = [x for x in sheet.columns if x not in (*key, rater) and _could_be_a_rating(x)]
    if rater and len(candidates) > 1:
        same_rater = neighbours(rater.codes)
        candidates = [x for x in candidates if not _describes_rater(x, same_rater)]
    agreements = {x: agreement_between(x, same_item) for x in candidates if _varies(x, same_item)}
    if not agreements:
        return _unanimous(sheet, candidates if rater else [], len(key))
    headed = [column for column in agreements if hints.has_word(column.name, hints.RATINGS)]
    chosen = headed or [x for x, value in agreements.items() if value] or list(agreements)
    for column, value in agreements.items():
        is_scale = column.n_values <= MOST_GRADES and column not in chosen
        if is_scale and (value >= SOME_AGREEMENT or _shares_scale(column, chosen[0])):
            chosen = [*chosen, column]
    best = max(agreements[column] for column in chosen)
    is_plain = len(sheet.columns) - len(chosen) <= MOST_OTHER_COLUMNS
    if headed or (is_plain and (best or len(agreements) == 1)):
        return Ratings(chosen, best, None)
    clearest = [column for column in chosen if 2 * agreements[column] >= best]
    return Ratings(clearest, best, "It is not clear which column holds the ratings.")


def _unanimous(sheet: Sheet, candidates: list[Profile], keys: int) -> Ratings:
    """No column differs within an item: the raters always agree, or the ratings are elsewhere."""
    likely = [x for x in candidates if not hints.has_word(x.name, hints.KEYS)]
    headed = [column for column in likely if hints.has_word(column.name, hints.RATINGS)]
    if len(sheet.columns) > MOST_OTHER_COLUMNS:
        likely = headed
    columns = headed or likely
    is_sure = len(columns) == 1 and len(sheet.columns) <= keys + 2 + 2 * len(headed)
    doubt = f"{quoted(columns)} never differs within an item, so it may only describe the item."
    return Ratings(columns, 0, None if is_sure else doubt)


def _describes_rater(column: Profile, same_rater: tuple[Rows, Rows]) -> bool:
    if len(same_rater[0]) < FEWEST_ROWS_TO_JUDGE:
        return False
    return not _varies(column, same_rater) or agreement_between(column, same_rater) >= 0.8


def _shares_scale(column: Profile, rating: Profile) -> bool:
    return same_scale(column, rating) and (not column.holds_numbers or column.span == rating.span)


def _could_be_a_rating(column: Profile) -> bool:
    name = column.name
    if hints.names_items(name) or hints.names_raters(name) or hints.names_variables(name):
        return False
    numbers_rows = column.counts_rows and column.n_filled >= FEWEST_ROWS_TO_JUDGE
    is_a_score = hints.words(name)[-1:] in (["score"], ["rating"], ["label"])
    return column.could_be_ratings and (
        is_a_score or not (numbers_rows or hints.names_bookkeeping(name))
    )


def _varies(column: Profile, pairs: tuple[Rows, Rows]) -> bool:
    first, second = (column.codes[side] for side in pairs)
    return bool(((first != second) & (first >= 0) & (second >= 0)).any())
