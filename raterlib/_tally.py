"""How many raters put each item in each category, from their ratings or given as counts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats
from ._coding import Codes, Scale, check_categories, encode
from ._inputs import Table, from_table, whole_counts
from ._spread import Chance, Sample, Spread, spread_of

# With fewer rows than this, real ratings too often have equal totals by accident.
FEWEST_ROWS_LIKE_COUNTS = 4
CELLS_AT_ONCE = 100_000  # bounds the working arrays


class Tally(NamedTuple):
    """`counts` is categories by items, and may be sparse.

    `sizes` is each item's number of ratings, and `raters` is the largest of those.
    """

    counts: Any
    sizes: Floats
    raters: int
    scale: Scale
    n_given: int

    def shares(self) -> Floats:
        """Each category's share of an item's ratings, averaged over the items with any."""
        shares: Floats = self.counts @ (1 / np.maximum(self.sizes, 1))
        return shares / np.count_nonzero(self.sizes)

    def summed_gaps(self, gaps: Floats | None) -> Floats:
        """The disagreement in each item, summed over the ordered pairs of its ratings."""
        if gaps is None:
            return self.sizes**2 - _column_products(self.counts, self.counts)
        return _column_products(self.counts, gaps @ self.counts)

    def agreement(self, gaps: Floats | None) -> float:
        """The share of pairs that agree, averaged over the items with two or more ratings."""
        pairs, paired = self.sizes * (self.sizes - 1), self.sizes > 1
        return float(np.mean((pairs - self.summed_gaps(gaps))[paired] / pairs[paired]))

    def spread(self, gaps: Floats | None, expected: Floats, chance: Chance, value: float) -> Spread:
        """Every item weighs the same. One with a single rating counts only in chance agreement."""
        rated = self.sizes > 0
        sizes, ones = self.sizes[rated], np.ones(np.count_nonzero(rated))
        sample = Sample(
            observed=self.summed_gaps(gaps)[rated] / np.maximum(sizes * (sizes - 1), 1),
            expected=(expected @ self.counts)[rated] / sizes,
            observed_weights=(sizes > 1).astype(float),
            expected_weights=ones,
            sizes=sizes,
            repeats=ones,
        )
        return spread_of(sample, chance, weight_pull=-value)


def _column_products(counts: Any, other: Any) -> Floats:
    """The sum down each column of the product, which einsum finds without storing the product."""
    if isinstance(counts, np.ndarray):
        return np.asarray(np.einsum("ci,ci->i", counts, other))
    return np.asarray((counts * other).sum(axis=0))


def tally_of(
    table: Table | None,
    counts: Table | None,
    categories: Iterable[Any] | None,
    *,
    complete_only: bool = False,
) -> Tally:
    if table is not None and counts is None:
        return _from_ratings(*encode(from_table(table), categories), complete_only)
    if counts is not None and table is None:
        return _from_counts(counts, categories)
    raise TypeError(
        "Give either a table of ratings, with a column per rater, or counts=, with a column per "
        "category."
    )


def most_ratings(sizes: NDArray[Any]) -> int:
    """The most that any item has, which must be at least two."""
    if (most := int(sizes.max())) < 2:
        raise ValueError("No item has two ratings, so there is nothing to compare.")
    return most


def _from_ratings(codes: Codes, scale: Scale, complete_only: bool) -> Tally:
    if not scale.declared and _looks_like_counts(codes, scale):
        raise ValueError(
            "Every row of table has the same total, so it seems to hold counts per category "
            "rather than ratings. If it does, pass it as counts=table. If these are ratings, "
            f"say so by listing the scale, as in categories={scale.categories!r}."
        )
    n_given = codes.shape[1]
    if complete_only and np.count_nonzero(codes) < codes.size:
        codes = codes.compress(codes.all(axis=0), axis=1)
        if codes.size == 0:
            raise ValueError(
                "Fleiss' kappa needs an item that every rater rated, but table has none. "
                "To use the items that some raters skipped, pass missing='keep'."
            )
    counts = _category_counts(codes, scale)
    sizes = counts.sum(axis=0)
    return Tally(counts, sizes, most_ratings(sizes), scale, n_given)


def _category_counts(codes: Codes, scale: Scale) -> Any:
    """The array is sparse when most of it would be zeros, which saves both memory and time."""
    raters, items = codes.shape
    size = len(scale.categories) + 1
    if size > 8 * raters and size * items > CELLS_AT_ONCE:
        from scipy.sparse import csc_array  # slow to import, and seldom needed

        starts = np.arange(0, raters * items + 1, raters)
        marks = (np.ones(raters * items), codes.T.ravel(), starts)
        sparse = csc_array(marks, shape=(size, items))
        sparse.sum_duplicates()
        return sparse.tocsr()[1:]
    # Whole-table working arrays would cost more to allocate than the counting does.
    counts, step = np.empty((size - 1, items)), max(1, CELLS_AT_ONCE // max(raters, size))
    for start in range(0, items, step):
        block = codes[:, start : start + step]
        width = block.shape[1]
        cells = np.multiply(block, width, dtype=np.intp) + np.arange(width)
        found = np.bincount(cells.ravel(), minlength=size * width)
        counts[:, start : start + step] = found[width:].reshape(-1, width)
    return counts


def _looks_like_counts(codes: Codes, scale: Scale) -> bool:
    """Counts from a fixed number of raters add up alike in every row, which ratings do not."""
    values = [0, *scale.categories]  # a blank among counts means that nobody chose it
    if codes.shape[1] < FEWEST_ROWS_LIKE_COUNTS or set(map(type, values)) - {int, float}:
        return False
    first_rows = codes[:, :FEWEST_ROWS_LIKE_COUNTS].T.tolist()
    if len({sum(map(values.__getitem__, row)) for row in first_rows}) > 1:
        return False  # The first rows settle most tables cheaply.
    if not all(value >= 0 and value % 1 == 0 for value in values):
        return False
    cells = np.array(values, dtype=float)[codes]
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
    sizes = cells @ np.ones(columns)
    scale = Scale(labels, declared is not None)
    return Tally(cells.T, sizes, most_ratings(sizes), scale, n_given=len(sizes))
