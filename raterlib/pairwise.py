"""Cohen's kappa for every pair of raters."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import beyond_chance, ratio
from ._coding import encode
from ._counting import cross_tables
from ._inputs import Table, from_table
from ._weights import Weights, agreement_weights, weighted_name
from .cohen import agreement_terms
from .result import Result, format_number


@dataclass(frozen=True, repr=False, eq=False)
class PairwiseKappa(Result):
    """`n_dropped` counts the items with fewer than two ratings, which no pair could use."""

    raters: list[Hashable]
    _kappas: NDArray[np.float64]
    _shared: NDArray[np.int64]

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
    coded = encode(from_table(table), categories)
    credit = agreement_weights(coded, weights)
    raters, items = coded.codes.shape
    kappas = np.zeros((raters, raters))
    for rater, others, counts in cross_tables(coded):
        kappas[rater, others] = beyond_chance(*agreement_terms(counts, credit))
    mean = float(kappas.sum()) / (raters * (raters - 1) // 2)
    kappas = kappas + kappas.T
    np.fill_diagonal(kappas, np.nan)
    rated = (coded.codes > 0).astype(float)
    used = int(np.count_nonzero(rated.sum(axis=0) > 1))
    return PairwiseKappa(
        name=weighted_name("Mean pairwise kappa", weights),
        value=mean,
        n_items=used,
        n_dropped=items - used,
        raters=coded.raters,
        _kappas=kappas,
        _shared=(rated @ rated.T).astype(np.int64),
    )
