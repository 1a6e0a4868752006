"""Gwet's AC1, and AC2, which is AC1 with weights."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arithmetic import Floats
from ._inputs import Table
from ._spread import Spread, chance_of
from ._tally import Tally, tally_of
from ._weights import Weights, agreement_weights, declared_categories, gaps_of, weighted_name
from .result import Agreement, Coefficient


@dataclass(frozen=True, repr=False, eq=False)
class GwetAC(Coefficient, Agreement):
    """With weights, `p_o` and `p_e` include the partial credit."""

    _tally: Tally
    _credit: Floats | None

    def _measure_spread(self) -> Spread:
        shares, ratings = self._tally.shares(), self._tally.sizes.sum()
        # AC1 is defined even if only one category was used. Spreading one more rating over all
        # of them leaves the interval some disagreement to consider.
        smoothed = (shares * ratings + 1 / len(shares)) / (ratings + 1)
        gaps = gaps_of(self._credit)
        chance = chance_of(smoothed, gaps, 1 - _guessed(smoothed, self._credit))
        return self._tally.spread(gaps, 1 - _guessed(shares, self._credit), chance, self.value)


def gwet_ac1(
    table: Table | None = None,
    *,
    counts: Table | None = None,
    weights: Weights = None,
    categories: Iterable[Any] | None = None,
) -> GwetAC:
    """How much does a panel agree, on a scale that stays high when one category is rare?

    p_o is each item's share of agreeing pairs, averaged over the items with two or more ratings.
    p_e = sum of s(1 - s) / (k - 1), where s is a category's mean share of an item's ratings and
    k is the number of categories (Gwet 2008). Every rating counts, so only unrated items are
    dropped. With one category AC1 is NaN, unless `categories` lists the unused ones too.

    With `weights` the result is AC2, and p_e is multiplied by the sum of the weights over k.
    `counts` and `weights` are as in `fleiss_kappa`.

    >>> result = gwet_ac1([[0, 0]] * 18 + [[0, 1], [1, 0]])
    >>> round(result.value, 3), round(result.se, 3)
    (0.89, 0.084)
    """
    tally = tally_of(table, counts, declared_categories(weights, categories))
    credit, shares = agreement_weights(tally.scale, weights), tally.shares()
    p_e = shares @ _guessed(shares, credit) if len(shares) > 1 else 1
    return GwetAC._of(
        weighted_name("Gwet's AC1" if credit is None else "Gwet's AC2", weights),
        (tally.agreement(gaps_of(credit)), float(p_e), 1),
        n_items=int(np.count_nonzero(tally.sizes)),
        n_given=tally.n_given,
        _tally=tally,
        _credit=credit,
    )


def _guessed(shares: Floats, credit: Floats | None) -> Floats:
    """The chance agreement that goes with a rating in each category."""
    credit_per_row = 1.0 if credit is None else float(credit.sum() / credit.trace())
    return credit_per_row * (1 - shares) / (len(shares) - 1)
