"""Tabulating coded ratings: rater against rater, and item against category."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._coding import Coded, Scale

MAX_CATEGORIES = 4_000
CELLS_AT_ONCE = 100_000  # keeps the working arrays in the processor's cache

Counts = NDArray[np.int64]


def cross_table(coded: Coded) -> tuple[Counts, Coded]:
    """Two raters' contingency table over the items that both rated, with its categories."""
    size = _table_size(coded)
    first, second = coded.codes
    cells = first.astype(np.intp) * size + second
    counts = np.bincount(cells, minlength=size * size).reshape(size, size)[1:, 1:]
    pairs = counts.sum()
    if pairs == 0:
        raise ValueError("No item has a rating from both x and y, so there is nothing to compare.")
    if pairs == len(cells) or coded.declared:
        return counts, coded
    used = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1))
    return counts[np.ix_(used, used)], coded._replace(
        categories=[coded.categories[i] for i in used]
    )


def cross_tables(coded: Coded) -> Iterator[tuple[int, slice, Counts]]:
    """The table of every pair, in batches: a rater, some later raters, and one table for each."""
    size = _table_size(coded)
    raters, items = coded.codes.shape
    step = max(1, CELLS_AT_ONCE // max(items, size * size))
    codes = coded.codes.astype(np.intp)
    for rater in range(raters - 1):
        for start in range(rater + 1, raters, step):
            others = slice(start, start + step)
            cells = codes[others] + codes[rater] * size
            cells += (np.arange(len(cells)) * (size * size))[:, None]
            counts = np.bincount(cells.ravel(), minlength=len(cells) * size * size)
            yield rater, others, counts.reshape(-1, size, size)[:, 1:, 1:]


def category_counts(coded: Coded) -> Any:
    """How many raters put each item in each category, as categories by items.

    The array is sparse when most of it would be zeros.
    """
    raters, items = coded.codes.shape
    size = len(coded.categories) + 1
    if size > 8 * raters and size * items > CELLS_AT_ONCE:
        from scipy.sparse import csc_array  # slow to import, and seldom needed

        starts = np.arange(0, raters * items + 1, raters)
        marks = (np.ones(raters * items), coded.codes.T.ravel(), starts)
        counts = csc_array(marks, shape=(size, items))
        counts.sum_duplicates()
        return counts.tocsr()[1:]
    cells = coded.codes.astype(np.intp) * items + np.arange(items)
    return np.bincount(cells.ravel(), minlength=size * items).reshape(size, items)[1:].astype(float)


def require_pairs(ratings_per_item: NDArray[Any]) -> None:
    if ratings_per_item.max() < 2:
        raise ValueError("No item has two ratings, so there is nothing to compare.")


def check_table_size(scale: Scale) -> None:
    if len(scale.categories) > MAX_CATEGORIES:
        raise ValueError(
            f"The ratings take {len(scale.categories):,} different values, and a table of them "
            f"is limited to {MAX_CATEGORIES:,}. For measurements, use icc or krippendorff_alpha."
        )


def _table_size(coded: Coded) -> int:
    check_table_size(coded)
    return len(coded.categories) + 1
