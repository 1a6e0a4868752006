"""Fleiss' kappa for a panel of raters, overall and by category."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import beyond_chance, two_sided_p
from ._coding import encode
from ._counting import category_counts
from ._inputs import Table, from_table
from .result import Agreement, format_number, format_p


@dataclass(frozen=True, repr=False, eq=False)
class FleissKappa(Agreement):
    """The tests are two-sided, with the null variances of Fleiss, Nee and Landis (1979)."""

    n_raters: int
    categories: list[Any]
    _totals: NDArray[np.float64]
    _agreeing: NDArray[np.float64]

    @property
    def z(self) -> float:
        if math.isnan(self.value):
            return math.nan
        p = self._totals / self._totals.sum()
        pq = p * (1 - p)
        return self.value / (self._category_se() * math.sqrt(1 - pq @ (1 - 2 * p) / pq.sum() ** 2))

    @property
    def p_value(self) -> float:
        return two_sided_p(self.z)

    @property
    def by_category(self) -> pd.DataFrame:
        """`kappa`, `z` and `p_value` for each category against all the others together."""
        totals, ratings, partners = self._totals, self._totals.sum(), self.n_raters - 1
        # Given one rating in the category: does a second rater choose it more often than chance?
        kappas = beyond_chance(
            self._agreeing * ratings, partners * totals**2, partners * totals * ratings
        )
        z = kappas / self._category_se()
        return pd.DataFrame(
            np.array([kappas, z, [two_sided_p(each) for each in z]]).T,
            index=pd.Index(self.categories, name="category"),
            columns=["kappa", "z", "p_value"],
        )

    def _category_se(self) -> float:
        return math.sqrt(2 / (self.n_items * self.n_raters * (self.n_raters - 1)))

    def _details(self) -> dict[str, str]:
        kappas = self.by_category["kappa"].items()
        return {
            "p-value": format_p(self.p_value),
            **super()._details(),
            **{f"kappa for {label!r}": format_number(kappa) for label, kappa in kappas},
            "raters": str(self.n_raters),
        }


def fleiss_kappa(table: Table, *, categories: Iterable[Any] | None = None) -> FleissKappa:
    """How much does a panel agree beyond chance, and on which categories?

    p_o is the share of agreeing pairs among all pairs of ratings of the same item, and p_e sums
    the squares of the categories' overall shares (Fleiss 1971). `table` holds ratings, never
    counts: a row per item and a column per rater. Items with a missing rating are dropped.

    >>> result = fleiss_kappa([list("aaa"), list("bbc"), list("bcc"), list("aaa")])
    >>> round(result.value, 3), result.by_category["kappa"].round(3).to_dict()
    (0.467, {'a': 1.0, 'b': 0.111, 'c': 0.111})
    """
    coded = encode(from_table(table), categories)
    raters, given = coded.codes.shape
    if np.count_nonzero(coded.codes) < coded.codes.size:
        coded = coded._replace(codes=coded.codes.compress(coded.codes.all(axis=0), axis=1))
    items = coded.codes.shape[1]
    if items == 0:
        raise ValueError(
            "Fleiss' kappa needs an item that every rater rated, but table has none. "
            "gwet_ac1 and krippendorff_alpha can use incomplete items."
        )
    counts = category_counts(coded)
    totals = counts.sum(axis=1)
    agreeing = (counts * counts).sum(axis=1) - totals
    kept = np.arange(len(totals)) if coded.declared else totals.nonzero()[0]
    ratings = items * raters
    observed, chance = float(agreeing.sum()) * ratings, float(totals @ totals) * (raters - 1)
    perfect = float(ratings**2 * (raters - 1))
    return FleissKappa(
        name="Fleiss' kappa",
        value=beyond_chance(observed, chance, perfect),
        n_items=items,
        n_dropped=given - items,
        p_o=observed / perfect,
        p_e=chance / perfect,
        n_raters=raters,
        categories=[coded.categories[position] for position in kept.tolist()],
        _totals=totals[kept],
        _agreeing=agreeing[kept],
    )
