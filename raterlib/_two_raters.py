"""Agreement in two raters' contingency table, which Cohen's kappa and Scott's pi share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arithmetic import Floats
from ._spread import Sample, Spread, pool_of, spread_of
from ._weights import gaps_of


def agreement_terms(counts: NDArray[Any], credit: Floats | None) -> tuple[Any, Any, Any]:
    """Observed, chance and perfect agreement times n², for one table or a stack of them."""
    rows, columns = counts.sum(axis=-1), counts.sum(axis=-2)
    n = rows.sum(axis=-1)
    if credit is None:
        return n * counts.trace(axis1=-2, axis2=-1), (rows * columns).sum(axis=-1), n * n
    # Both sums run over the same cells, so that an independent table gives exactly zero.
    observed = (credit * (counts * n[..., None, None])).sum(axis=(-2, -1))
    chance = (credit * (rows[..., :, None] * columns[..., None, :])).sum(axis=(-2, -1))
    return observed, chance, credit[0, 0] * (n * n)


def table_spread(counts: NDArray[Any], credit: Floats | None) -> Spread:
    """The items in one cell are alike, so each filled cell is one entry of the sample."""
    gaps, n = gaps_of(credit), counts.sum()
    rows, columns = counts.sum(axis=1) / n, counts.sum(axis=0) / n
    down, across = np.divmod(np.flatnonzero(counts > 0), len(counts))
    if gaps is None:
        observed, from_second, from_first = (down != across).astype(float), 1 - columns, 1 - rows
    else:
        observed, from_second, from_first = gaps[down, across], gaps @ columns, rows @ gaps
    ones = np.ones(len(down))
    expected = (from_second[down] + from_first[across]) / 2
    sample = Sample(observed, expected, ones, ones, 2 * ones, counts[down, across])
    return spread_of(sample, pool_of((rows + columns) / 2, gaps).chance(), ddof=0)
