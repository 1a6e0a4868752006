"""The analysis of variance of a table with at most one rating in each cell."""

import math
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc

from ._arithmetic import Floats
from ._inputs import Missing

ROUNDING_NOISE = (8 * sys.float_info.epsilon) ** 2
RANK_TOLERANCE = 1e-10


class Design(NamedTuple):
    """Who rated what, for `n` items and `k` raters.

    `per_item` and `per_rater` multiply the items' and the raters' variance in the expected mean
    squares. `averaged` is the harmonic mean of the numbers of ratings that the items have.
    Without gaps these three are k, n and k.
    """

    n: int
    k: int
    df_items: int
    df_raters: int
    df_error: int
    df_within: int
    per_item: float
    per_rater: float
    averaged: float

    @property
    def has_gaps(self) -> bool:
        return self.df_within < self.n * (self.k - 1)


class Effects(NamedTuple):
    """Each rating as the sum of its item's effect, its rater's and a residual."""

    items: Floats
    raters: Floats
    residuals: Floats
    rated: NDArray[np.bool_]


class MeanSquares(NamedTuple):
    """`within` pools raters and error, as a one-way model does."""

    design: Design
    items: float
    raters: float
    error: float
    within: float
    effects: Effects


def analyse(ratings: Floats, missing: Missing, *, one_way: bool) -> MeanSquares:
    """The mean squares of the items that `missing` says to use."""
    if missing == "drop":
        return mean_squares(complete_items(ratings, "To use every rating, pass missing='keep'."))
    rated = ~np.isnan(ratings)
    sizes = rated.sum(axis=0)
    if np.count_nonzero(sizes > 1) < 2:
        raise ValueError("The ICC needs at least two items with two or more ratings each.")
    used = ratings[rated.any(axis=1)].compress(sizes > 0, axis=1)
    return mean_squares(used, one_way and sizes.sum() < used.size)


def complete_items(ratings: Floats, remedy: str) -> Floats:
    """The items that every rater rated."""
    complete = ~np.isnan(ratings).any(axis=0)
    if (count := np.count_nonzero(complete)) < 2:
        raise ValueError(
            f"The ICC needs at least two items that every rater rated, but table has {count}."
            + f" {remedy}" * (complete.size > 1)
        )
    return ratings if complete.all() else ratings.compress(complete, axis=1)


def mean_squares(scores: Floats, one_way: bool = False) -> MeanSquares:
    """From a raters-by-items array in which every item and every rater has some rating.

    The two-way model adjusts items and raters for each other (Henderson's method III), which
    without gaps is the usual ANOVA. The variances that follow are unbiased and can be negative.
    """
    k, n = scores.shape
    rated = ~np.isnan(scores)
    origin = float(scores.flat[rated.argmax()])
    shifted, sizes = np.where(rated, scores - origin, 0), rated.sum(axis=0, dtype=float)
    total, averaged = int(sizes.sum()), n / float((1 / sizes).sum())
    # Decimals are stored inexactly, and an F ratio of two such errors would look like a finding.
    noise = ROUNDING_NOISE * (float(np.vdot(shifted, shifted)) + total * origin**2)

    def mean_square(deviations: Floats, df: int) -> float:
        squares = float(np.vdot(deviations, deviations))
        return squares / df if squares > noise else 0.0

    item_means = shifted.sum(axis=0) / sizes
    residuals = shifted - rated * item_means
    within = mean_square(residuals, total - n)
    if one_way:
        per_item = (total - float(sizes @ sizes) / total) / (n - 1)
        design = Design(n, k, n - 1, 0, total - n, total - n, per_item, math.nan, averaged)
        item_means -= shifted.sum() / total
        items = mean_square(np.sqrt(sizes) * item_means, n - 1)
        effects = Effects(item_means, np.zeros(k), residuals, rated)
        return MeanSquares(design, items, math.nan, within, within, effects)
    harshness, df_raters = _harshness(rated, residuals)
    df_error = total - n - df_raters
    df_items = total - k - df_error
    if df_error == 0:
        raise ValueError(
            "The raters share too few items to tell their harshness from error. If each item "
            "had its own raters, use icc(table, model='oneway', missing='keep')."
        )
    harshness_met = harshness @ rated / sizes
    item_means -= harshness_met
    of_raters = rated * (harshness[:, None] - harshness_met)
    residuals -= of_raters
    shifted -= rated * (shifted.sum(axis=1) / rated.sum(axis=1))[:, None]
    shifted -= residuals
    per_item, per_rater = (total - k) / df_items, (total - n) / df_raters
    return MeanSquares(
        Design(n, k, df_items, df_raters, df_error, total - n, per_item, per_rater, averaged),
        items=mean_square(shifted, df_items),
        raters=mean_square(of_raters, df_raters),
        error=mean_square(residuals, df_error),
        within=within,
        effects=Effects(item_means - item_means @ sizes / total, harshness, residuals, rated),
    )


def _harshness(rated: NDArray[np.bool_], in_items: Floats) -> tuple[Floats, int]:
    """Each rater's effect on the deviations within items, and the effects' degrees of freedom.

    Groups of raters with no item in common cannot be compared, and each costs one degree.
    """
    if rated.all():
        return in_items.mean(axis=1), len(rated) - 1
    links = np.diag(rated.sum(axis=1)) - rated / rated.sum(axis=0) @ rated.T
    effects, _, rank, _ = np.linalg.lstsq(links, in_items.sum(axis=1), rcond=RANK_TOLERANCE)
    return effects, int(rank)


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
