"""Fleiss' kappa for a panel of raters, overall and by category."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats, ratio, two_sided_p
from ._inputs import Missing, Table, check_choice
from ._spread import Spread, chance_of, mean_gaps
from ._tally import Tally, tally_of
from ._weights import Weights, agreement_weights, declared_categories, gaps_of, weighted_name
from .result import Agreement, Coefficient, format_number, format_p


@dataclass(frozen=True, repr=False, eq=False)
class FleissKappa(Coefficient, Agreement):
    """`n_raters` is the most ratings that any item has.

    The tests are two-sided, and use the variance that kappa has if raters agree only by chance.
    """

    n_raters: int
    _tally: Tally
    _credit: Floats | None

    @property
    def categories(self) -> list[Any]:
        return [self._tally.scale.categories[position] for position in self._shown().tolist()]

    @property
    def z(self) -> float:
        return math.nan if math.isnan(self.value) else ratio(self.value, self._spread.null_se)

    @property
    def p_value(self) -> float:
        return two_sided_p(self.z)

    @property
    def by_category(self) -> pd.DataFrame:
        """`kappa`, `z` and `p_value` for each category against all the others, never weighted."""
        kappas, null_se = _category_kappas(self._tally)
        z = kappas / null_se
        return pd.DataFrame(
            np.array([kappas, z, [two_sided_p(each) for each in z]]).T[self._shown()],
            index=pd.Index(self.categories, name="category"),
            columns=["kappa", "z", "p_value"],
        )

    def _shown(self) -> NDArray[np.intp]:
        """A category that only dropped items used is left out, unless the caller listed it."""
        return np.flatnonzero(self._tally.counts.sum(axis=1) + self._tally.scale.declared)

    def _measure_spread(self) -> Spread:
        shares, gaps = self._tally.shares(), gaps_of(self._credit)
        expected = mean_gaps(shares, gaps)
        return self._tally.spread(gaps, expected, chance_of(shares, gaps), self.value)

    def _details(self) -> dict[str, str]:
        kappas, sizes = self.by_category["kappa"].items(), self._tally.sizes
        fewest = int(sizes[sizes > 0].min())
        return {
            "p-value": format_p(self.p_value),
            **super()._details(),
            **{f"kappa for {label!r}": format_number(kappa) for label, kappa in kappas},
            "raters": f"{fewest} to " * (fewest < self.n_raters) + str(self.n_raters),
        }


def fleiss_kappa(
    table: Table | None = None,
    *,
    counts: Table | None = None,
    weights: Weights = None,
    categories: Iterable[Any] | None = None,
    missing: Missing = "drop",
) -> FleissKappa:
    """How much does a panel agree beyond chance, and on which categories?

    p_o is the share of agreeing pairs among all pairs of ratings of the same item, and p_e sums
    the squares of the categories' overall shares (Fleiss 1971). `weights` is as in `cohen_kappa`.

    `table` holds ratings, with a row per item and a column per rater. Items with a missing
    rating are dropped, unless missing="keep". That averages p_o over the items with two or more
    ratings, and the shares over all rated items, as Gwet's irrCAC does.

    >>> result = fleiss_kappa([list("aaa"), list("bbc"), list("bcc"), list("aaa")])
    >>> round(result.value, 3), result.by_category["kappa"].round(3).to_dict()
    (0.467, {'a': 1.0, 'b': 0.111, 'c': 0.111})

    Give `counts` instead if you have a row per item and a column per category. The rows' totals
    may differ, and every row with a rating is used.

    >>> round(fleiss_kappa(counts=[[3, 0, 0], [0, 2, 1], [0, 1, 2], [3, 0, 0]]).value, 3)
    0.467
    """
    check_choice("missing", missing, ("drop", "keep"))
    categories = declared_categories(weights, categories)
    tally = tally_of(table, counts, categories, complete_only=missing == "drop")
    credit = agreement_weights(tally.scale, weights)
    is_even = tally.sizes.min() == tally.raters
    return FleissKappa._of(
        weighted_name("Fleiss' kappa", weights),
        _even_terms(tally, credit) if is_even else _uneven_terms(tally, credit),
        n_items=len(tally.sizes) if is_even else int(np.count_nonzero(tally.sizes)),
        n_given=tally.n_given,
        n_raters=tally.raters,
        _tally=tally,
        _credit=credit,
    )


def _even_terms(tally: Tally, credit: Floats | None) -> tuple[float, float, float]:
    """Observed, chance and perfect agreement in whole numbers, if all items have equal sizes."""
    counts, raters = tally.counts, float(tally.raters)
    totals, ratings = counts @ tally.sizes / raters, raters * len(tally.sizes)
    pairs = ratings**2 * (raters - 1)
    if credit is None:
        agreeing = float((counts * counts).sum()) - ratings
        return agreeing * ratings, float(totals @ totals) * (raters - 1), pairs
    # Counting what is lost keeps unanimous ratings exact, whatever the weights.
    perfect, penalties = pairs * float(credit[0, 0]), credit[0, 0] - credit
    lost, by_chance = (penalties * (counts @ counts.T)).sum(), totals @ penalties @ totals
    return perfect - float(lost) * ratings, perfect - float(by_chance) * (raters - 1), perfect


def _uneven_terms(tally: Tally, credit: Floats | None) -> tuple[float, float, float]:
    shares, gaps = tally.shares(), gaps_of(credit)
    lost = shares.sum() ** 2 - shares @ shares if gaps is None else shares @ gaps @ shares
    return tally.agreement(gaps), 1 - float(lost), 1.0


def _category_kappas(tally: Tally) -> tuple[Floats, Floats]:
    """Given one rating in the category, does a second rater choose it more often than chance?"""
    counts, sizes, shares = tally.counts, tally.sizes, tally.shares()
    shares /= shares.sum()  # so that a lone category has exactly all of the ratings
    in_observed, in_shares = (used / used.sum() for used in (sizes > 1, sizes > 0))
    per_pair = in_observed / np.maximum(sizes * (sizes - 1), 1)
    split = counts @ (sizes * per_pair) - (counts * counts) @ per_pair
    by_chance = shares * (1 - shares)
    # Items with one rating move the shares but not p_o, which adds a second source of noise.
    from_singles = ((in_observed - in_shares) ** 2 / np.maximum(sizes, 1)).sum()
    variance = 2 * in_observed @ per_pair + from_singles * ratio((1 - 2 * shares) ** 2, by_chance)
    return 1 - ratio(split, by_chance), np.sqrt(variance)
