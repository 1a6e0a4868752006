"""Agreement within each item of a panel, which Fleiss' kappa, AC1 and alpha all start from."""

from typing import Any

import numpy as np

from ._arithmetic import Floats
from ._spread import Pool, Sample, Spread, spread_of
from ._tally import Tally
from ._weights import gaps_of


def agreeing_pairs(tally: Tally, credit: Floats | None) -> Floats:
    """How many ordered pairs of each item's ratings agree. A near miss counts in part."""
    counts = tally.counts
    if credit is None:
        matches = _column_products(counts, counts)
    else:  # counting what is lost keeps a unanimous item exact, whatever the weights
        matches = tally.sizes**2 - _column_products(counts, gaps_of(credit) @ counts)
    pairs: Floats = matches - tally.sizes
    return pairs


def observed_agreement(tally: Tally, credit: Floats | None) -> float:
    """The share of pairs that agree, averaged over the items with two or more ratings."""
    sizes, paired = tally.sizes, tally.sizes > 1
    return float(np.mean(agreeing_pairs(tally, credit)[paired] / (sizes * (sizes - 1))[paired]))


def category_shares(tally: Tally) -> Floats:
    """Each category's share of an item's ratings, averaged over the items with any."""
    shares: Floats = tally.counts @ (1 / np.maximum(tally.sizes, 1))
    return shares / np.count_nonzero(tally.sizes)


def panel_spread(
    tally: Tally, credit: Floats | None, expected: Floats, pool: Pool, value: float
) -> Spread:
    """Every item weighs the same. One with a single rating counts only in chance agreement."""
    rated = tally.sizes > 0
    sizes = tally.sizes[rated]
    pairs, ones = sizes * (sizes - 1), np.ones(len(sizes))
    sample = Sample(
        observed=np.maximum(pairs - agreeing_pairs(tally, credit)[rated], 0) / np.maximum(pairs, 1),
        expected=(expected @ tally.counts)[rated] / sizes,
        observed_weights=(sizes > 1).astype(float),
        expected_weights=ones,
        sizes=sizes,
        repeats=ones,
    )
    return spread_of(sample, pool.chance(), weight_pull=-value)


def _column_products(counts: Any, other: Any) -> Any:
    """The sum down each column of the product, which einsum finds without storing the product."""
    if isinstance(counts, np.ndarray):
        return np.einsum("ci,ci->i", counts, other)
    return (counts * other).sum(axis=0)
