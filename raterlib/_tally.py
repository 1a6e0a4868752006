"""How many raters put each item in each category, from their ratings or given as counts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ._arithmetic import Floats
from ._coding import Coded, check_categories, encode
from ._counting import category_counts, most_ratings
from ._inputs import Table, from_table, whole_counts

# With fewer rows than this, real ratings too often have equal totals by accident.
FEWEST_ROWS_LIKE_COUNTS = 4


class Tally(NamedTuple):
    """`counts` is categories by items, and may be sparse.

    `sizes` is each item's total, `raters` is the largest, and `even` says that all are equal.
    """

    counts: Any
    sizes: Floats
    raters: int
    even: bool
    categories: list[Any]
    declared: bool
    n_given: int


def tally_of(
    table: Table | None,
    counts: Table | None,
    categories: Iterable[Any] | None,
    *,
    complete_only: bool = False,
) -> Tally:
    if table is not None and counts is None:
        return _from_ratings(encode(from_table(table), categories), complete_only)
    if counts is not None and table is None:
        return _from_counts(counts, categories)
    raise TypeError(
        "Give either a table of ratings, with a column per rater, or counts=, with a column per "
        "category."
    )


def _from_ratings(coded: Coded, complete_only: bool) -> Tally:
    if not coded.declared and _looks_like_counts(coded):
        raise ValueError(
            "Every row of table has the same total, so it seems to hold counts per category "
            "rather than ratings. If it does, pass it as counts=table. If these are ratings, "
            f"say so by listing the scale, as in categories={coded.categories!r}."
        )
    raters, given = coded.codes.shape
    has_gaps = np.count_nonzero(coded.codes) < coded.codes.size
    if has_gaps and not complete_only:
        counts = category_counts(coded)
        sizes = counts.sum(axis=0)
        return _tally(counts, sizes, coded.categories, coded.declared)
    if has_gaps:
        coded = coded._replace(codes=coded.codes.compress(coded.codes.all(axis=0), axis=1))
        if coded.codes.size == 0:
            raise ValueError(
                "Fleiss' kappa needs an item that every rater rated, but table has none. "
                "To use the items that some raters skipped, pass missing='keep'."
            )
    sizes = np.full(coded.codes.shape[1], float(raters))
    return Tally(
        category_counts(coded), sizes, raters, True, coded.categories, coded.declared, given
    )


def _looks_like_counts(coded: Coded) -> bool:
    """Counts from a fixed number of raters add up alike in every row, which ratings do not."""
    values = [0, *coded.categories]  # a blank among counts means that nobody chose it
    if coded.codes.shape[1] < FEWEST_ROWS_LIKE_COUNTS or set(map(type, values)) - {int, float}:
        return False
    first_rows = coded.codes[:, :FEWEST_ROWS_LIKE_COUNTS].T.tolist()
    if len({sum(map(values.__getitem__, row)) for row in first_rows}) > 1:
        return False  # which settles most tables cheaply
    if not all(value >= 0 and value % 1 == 0 for value in values):
        return False
    cells = np.array(values, dtype=float)[coded.codes]
    totals = cells.sum(axis=0)
    if totals[0] < 2 or (totals != totals[0]).any():
        return False
    # Raters who always differ, as in 1-2 and 2-1, also give equal totals. Such rows are all
    # rearrangements of one row, which counts are only if every item is unanimous.
    if cells.max() < totals[0]:
        cells.sort(axis=0)
    return bool((cells != cells[:, :1]).any())


def _from_counts(counts: Table, categories: Iterable[Any] | None) -> Tally:
    declared = None if categories is None else list(categories)
    if isinstance(counts, dict):
        counts = pd.DataFrame(counts)
    labels = declared
    if isinstance(counts, pd.DataFrame):
        labels = counts.columns.tolist()
        if declared is None and getattr(counts.columns, "ordered", False):
            declared = labels
        check_categories(labels, labels)
        if declared is not None:
            check_categories(declared, labels)
            counts, labels = counts.reindex(columns=declared, fill_value=0), declared
    cells = whole_counts(counts, "a row per item and a column per category").astype(float)
    columns = cells.shape[1]
    if labels is None:
        labels = list(range(columns))
    elif len(labels) != columns:
        raise ValueError(f"counts has {columns} columns, but categories lists {len(labels)}.")
    else:
        check_categories(labels, [])
    return _tally(cells.T, cells @ np.ones(columns), labels, declared is not None)


def _tally(counts: Any, sizes: Floats, categories: list[Any], declared: bool) -> Tally:
    raters = most_ratings(sizes)
    return Tally(
        counts, sizes, raters, bool(sizes.min() == raters), categories, declared, len(sizes)
    )
