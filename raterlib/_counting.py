"""Tabulating coded ratings: rater against rater, and item against category."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._coding import Coded, Scale

MAX_CATEGORIES = 4_000
CELLS_AT_ONCE = 100_000  # bounds the working arrays

Counts = NDArray[np.int64]


def cross_table(coded: Coded) -> tuple[Counts, int, Coded]:
    """Two raters' table over the items that both rated, with its total and its categories."""
    size = _table_size(coded)
    first, second = coded.codes
    cells = first.astype(np.intp) * size + second
    counts = np.bincount(cells, minlength=size * size).reshape(size, size)[1:, 1:]
    pairs = int(counts.sum())
    if pairs == 0:
        raise ValueError("No item has a rating from both x and y, so there is nothing to compare.")
    if pairs == len(cells) or coded.declared:
        return counts, pairs, coded
    used = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1))
    coded = coded._replace(categories=[coded.categories[position] for position in used])
    return counts[np.ix_(used, used)], pairs, coded


class PairBatch(NamedTuple):
    """Some pairs of raters, and a table for each. Row and column 0 are for missing ratings.

    `cells` is pairs by items, and says where each item falls in the flattened `counts`.
    """

    first: NDArray[np.intp]
    second: NDArray[np.intp]
    cells: NDArray[np.intp]
    counts: Counts


def cross_tables(coded: Coded) -> Iterator[PairBatch]:
    """The table of every pair. Taking pairs one at a time would be slow on a small panel."""
    size = _table_size(coded)
    raters, items = coded.codes.shape
    step = max(1, CELLS_AT_ONCE // max(items, size * size))
    firsts, seconds = np.nonzero(np.arange(raters)[:, None] < np.arange(raters))
    for start in range(0, len(firsts), step):
        first, second = firsts[start : start + step], seconds[start : start + step]
        cells = coded.codes[first] + np.arange(0, len(first) * size, size)[:, None]
        cells *= size
        cells += coded.codes[second]
        counts = np.bincount(cells.ravel(), minlength=len(first) * size * size)
        yield PairBatch(first, second, cells, counts.reshape(-1, size, size))


def category_counts(coded: Coded) -> Any:
    """How many raters put each item in each category, as categories by items.

    The array is sparse when most of it would be zeros, which saves both memory and time.
    """
    raters, items = coded.codes.shape
    size = len(coded.categories) + 1
    if size > 8 * raters and size * items > CELLS_AT_ONCE:
        from scipy.sparse import csc_array  # slow to import, and seldom needed

        starts = np.arange(0, raters * items + 1, raters)
        marks = (np.ones(raters * items), coded.codes.T.ravel(), starts)
        sparse = csc_array(marks, shape=(size, items))
        sparse.sum_duplicates()
        return sparse.tocsr()[1:]
    # Whole-table working arrays would cost more to allocate than the counting does.
    counts, step = np.empty((size - 1, items)), max(1, CELLS_AT_ONCE // max(raters, size))
    for start in range(0, items, step):
        codes = coded.codes[:, start : start + step]
        width = codes.shape[1]
        cells = np.multiply(codes, width, dtype=np.intp) + np.arange(width)
        found = np.bincount(cells.ravel(), minlength=size * width)
        counts[:, start : start + step] = found[width:].reshape(-1, width)
    return counts


def most_ratings(ratings_per_item: NDArray[Any]) -> int:
    """The most that any item has, which must be at least two."""
    if (most := int(ratings_per_item.max())) < 2:
        raise ValueError("No item has two ratings, so there is nothing to compare.")
    return most


def check_table_size(scale: Scale) -> None:
    if len(scale.categories) > MAX_CATEGORIES:
        raise ValueError(
            f"The ratings take {len(scale.categories):,} different values, and a table of them "
            f"is limited to {MAX_CATEGORIES:,}. For measurements, use icc or krippendorff_alpha."
        )


def _table_size(coded: Coded) -> int:
    check_table_size(coded)
    return len(coded.categories) + 1
