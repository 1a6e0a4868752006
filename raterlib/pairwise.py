"""Cohen's kappa for every pair of raters."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats, beyond_chance, ratio
from ._coding import Codes, Scale, encode
from ._inputs import Table, from_table
from ._spread import Sample, Spread, chance_of, spread_of
from ._tally import CELLS_AT_ONCE
from ._weights import Weights, agreement_weights, declared_categories, gaps_of, weighted_name
from .cohen import agreement_terms
from .result import Coefficient, format_number


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseKappa(Coefficient):
    """`n_dropped` counts the items with fewer than two ratings, which no pair could use."""

    raters: list[Hashable]
    _kappas: NDArray[np.float64]
    _shared: NDArray[np.int64]
    _codes: Codes
    _scale: Scale
    _credit: Floats | None

    @property
    def grid(self) -> pd.DataFrame:
        """Each pair's kappa, with NaN on the diagonal."""
        return self._labelled(self._kappas)

    @property
    def shared_items(self) -> pd.DataFrame:
        """How many items each pair both rated; on the diagonal, how many that rater did."""
        return self._labelled(self._shared)

    def rater_means(self, among: Iterable[Hashable] | None = None) -> "pd.Series[float]":
        """Each rater's mean kappa with the raters in `among` (default: all), itself left out."""
        chosen = self.raters if among is None else list(among)
        if unknown := [rater for rater in chosen if rater not in self.raters]:
            raise ValueError(f"among names {unknown[0]!r}, but the raters are {self.raters!r}.")
        partners = np.array([rater in chosen for rater in self.raters])
        counted = partners & ~np.eye(len(partners), dtype=bool)
        means = ratio(np.where(counted, self._kappas, 0).sum(axis=1), counted.sum(axis=1))
        return pd.Series(means, index=self.raters, name="mean_kappa", dtype=float)

    def _labelled(self, cells: NDArray[Any]) -> pd.DataFrame:
        raters = pd.Index(self.raters)
        return pd.DataFrame(cells, index=raters, columns=raters, copy=True)

    def _measure_spread(self) -> Spread:
        """An item's influence on the mean is the mean of its influences on the pairs' kappas."""
        codes, size = self._codes, len(self._scale.categories)
        gaps, loss = gaps_of(self._credit), 1 - self.value
        matrix = 1 - np.eye(size) if gaps is None else gaps
        weight, observed, expected = sums = np.zeros((3, codes.shape[1]))
        for first, second, cells, counts in _cross_tables(codes, self._scale):
            shared = self._shared[first, second, None, None]
            shares = counts[:, 1:, 1:] / shared
            rows, columns = shares.sum(axis=2, keepdims=True), shares.sum(axis=1, keepdims=True)
            from_first, from_second = rows.swapaxes(1, 2) @ matrix, matrix @ columns.swapaxes(1, 2)
            d_e = columns @ from_first.swapaxes(1, 2)
            pair_loss = 1 - self._kappas[first, second, None, None]
            pull = ((from_first + from_second) / (2 * d_e) - 1) * (pair_loss / loss if loss else 1)
            by_cell = np.zeros(counts.shape)
            for total, part in zip(sums, (1, matrix / d_e - pair_loss, pull), strict=True):
                by_cell[:, 1:, 1:] = part / shared
                total += by_cell.take(cells).sum(axis=0)
        used = weight > 0
        weight, sizes = weight[used], (codes > 0).sum(axis=0, dtype=float)[used]
        observed, expected = loss + observed[used] / weight, 1 + expected[used] / weight
        sample = Sample(observed, expected, weight, weight, sizes, np.ones(len(weight)))
        totals = np.sum([np.bincount(row[used], minlength=size + 1)[1:] for row in codes], axis=0)
        return spread_of(sample, chance_of(totals / totals.sum(), gaps))

    def _reason(self) -> str:
        first, second = np.argwhere(np.triu(np.isnan(self._kappas), 1))[0]
        pair = f"raters {self.raters[first]} and {self.raters[second]}"
        if self._shared[first, second] == 0:
            return f"{pair} rated no item in common"
        return f"{pair} put every item in the same category"

    def _details(self) -> dict[str, str]:
        means = self.rater_means().items()
        return {f"mean for rater {rater}": format_number(mean) for rater, mean in means}


def pairwise_kappa(
    table: Table, *, weights: Weights = None, categories: Iterable[Any] | None = None
) -> PairwiseKappa:
    """Which raters agree with which? The value is the mean kappa over all pairs (Light 1971).

    `table` has a row per item and a column per rater. Each pair uses the items that both
    rated. If any pair's kappa is undefined, so is the mean. The options are `cohen_kappa`'s.

    >>> result = pairwise_kappa({"A": [1, 1, 0, 0], "B": [1, 0, 0, 0], "C": [0, 0, 0, 0]})
    >>> result.grid
         A    B    C
    A  NaN  0.5  0.0
    B  0.5  NaN  0.0
    C  0.0  0.0  NaN
    >>> result.rater_means(among=["A", "B"]).to_dict()
    {'A': 0.5, 'B': 0.5, 'C': 0.0}
    """
    ratings = from_table(table)
    codes, scale = encode(ratings, declared_categories(weights, categories))
    credit = agreement_weights(scale, weights)
    raters, items = codes.shape
    kappas = np.zeros((raters, raters))
    for first, second, _, counts in _cross_tables(codes, scale):
        kappas[first, second] = beyond_chance(*agreement_terms(counts[:, 1:, 1:], credit))
    mean = float(kappas.sum()) / (raters * (raters - 1) // 2)
    kappas = kappas + kappas.T
    np.fill_diagonal(kappas, np.nan)
    rated = (codes > 0).astype(float)
    used = int(np.count_nonzero(rated.sum(axis=0) > 1))
    return PairwiseKappa(
        name=weighted_name("Mean pairwise kappa", weights),
        value=mean,
        n_items=used,
        n_dropped=items - used,
        raters=ratings.raters,
        _kappas=kappas,
        _shared=(rated @ rated.T).astype(np.int64),
        _codes=codes,
        _scale=scale,
        _credit=credit,
    )


def _cross_tables(codes: Codes, scale: Scale) -> Iterator[tuple[NDArray[Any], ...]]:
    """The pairs of raters in batches, because one at a time would be slow on a large panel.

    A batch has its first raters, its second raters, where each item falls in the flattened
    tables, and the tables. Their row and column 0 are for missing ratings.
    """
    scale.check_table_size()
    size = len(scale.categories) + 1
    raters, items = codes.shape
    step = max(1, CELLS_AT_ONCE // max(items, size * size))
    firsts, seconds = np.nonzero(np.arange(raters)[:, None] < np.arange(raters))
    for start in range(0, len(firsts), step):
        first, second = firsts[start : start + step], seconds[start : start + step]
        cells = codes[first] + np.arange(0, len(first) * size, size)[:, None]
        cells *= size
        cells += codes[second]
        counts = np.bincount(cells.ravel(), minlength=len(first) * size * size)
        yield first, second, cells, counts.reshape(-1, size, size)
