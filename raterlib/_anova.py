"""The two-way analysis of variance of a complete table, with one rating per cell."""

import math
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc


class MeanSquares(NamedTuple):
    """For `n` items and `k` raters. `within` pools raters and error, as a one-way model does."""

    n: int
    k: int
    items: float
    raters: float
    error: float
    within: float


def mean_squares(scores: NDArray[np.float64]) -> MeanSquares:
    """From a raters-by-items array with no gaps.

    Deviations are scaled by the counts instead of being taken from means. Whole-number ratings
    then stay whole until the last division, so equal mean squares come out exactly equal.
    """
    k, n = scores.shape
    origin = float(scores[0, 0])
    shifted = scores - origin
    item_sums, rater_sums = shifted.sum(axis=0), shifted.sum(axis=1)
    total = rater_sums.sum()
    item_effects, rater_effects = n * item_sums - total, k * rater_sums - total
    residuals = (n * k) * shifted - item_effects - (k * rater_sums)[:, None]
    sums = [
        k * float(item_effects @ item_effects),
        n * float(rater_effects @ rater_effects),
        float(np.vdot(residuals, residuals)),
    ]
    # Decimals are stored inexactly, and an F ratio of two such errors would look like a finding.
    noise = (8 * sys.float_info.epsilon) ** 2 * (sum(sums) + (n * k) ** 3 * origin**2)
    items, raters, error = (each if each > noise else 0.0 for each in sums)
    scale = (n * k) ** 2
    return MeanSquares(
        n,
        k,
        items=items / (scale * (n - 1)),
        raters=raters / (scale * (k - 1)),
        error=error / (scale * (n - 1) * (k - 1)),
        within=(raters + error) / (scale * n * (k - 1)),
    )


class FTest(NamedTuple):
    f: float
    df_effect: int
    df_error: int

    @property
    def p_value(self) -> float:
        return float(fdtrc(self.df_effect, self.df_error, self.f))


def f_test(effect: float, error: float, df_effect: int, df_error: int) -> FTest:
    """With no error at all, F is infinite if there is an effect and NaN if there is none."""
    return FTest(effect / error if error else effect * math.inf, df_effect, df_error)
