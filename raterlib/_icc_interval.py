"""The ICC's score interval, which does not assume that the scores are normal.

1 - ICC is a disagreement within items over a total variance, so the interval of `_spread` applies.
That allows for the choice of items. Absolute agreement must also allow for the choice of raters.
"""

import math

import numpy as np
from scipy.special import lambertw, ndtri

from ._anova import Effects, MeanSquares
from ._spread import Chance, Sample, Spread, spread_of


def item_spread(squares: MeanSquares, loss: float, *, count_harshness: bool) -> Spread:
    """From each item's part in the variance within items, and in the total variance."""
    design, (items, raters, residuals, rated) = squares.design, squares.effects
    sizes = rated.sum(axis=0, dtype=float)
    df = np.maximum(sizes - 1, 1)
    error = np.einsum("ri,ri->i", residuals, residuals)
    if count_harshness:
        within = error + np.einsum("r,ri->i", 2 * raters, residuals)
        within += raters**2 @ rated - (raters @ rated) ** 2 / sizes
    else:
        within = error * (design.df_within / design.df_error)
    observed = float(within.sum()) / design.df_within
    within = np.maximum(within / df, 0)
    total = np.maximum(items**2 + within - error / (df * sizes), 0)
    total *= sizes.mean() / (total * sizes).mean()
    # The parts only estimate the variance. The ICC itself says where the interval is centred.
    within *= loss / observed if observed else 0
    spread = _kurtosis(squares.effects, float(sizes.mean()) * design.n) - 1
    chance = Chance(mean=1, gg=spread, gh=spread, hh=spread, interaction=1)
    sample = Sample(within, (1 + total) / 2, sizes - 1, sizes, sizes, np.ones(design.n))
    return spread_of(sample, chance)


def _kurtosis(effects: Effects, count: float) -> float:
    """Of the ratings less their raters' effects. One rater is taken at a time, to save memory."""
    unit = max(effects.items.max(), effects.residuals.max()) or 1  # or a fourth power may overflow
    second = fourth = 0.0
    for residuals, rated in zip(effects.residuals, effects.rated, strict=True):
        squares = ((residuals + effects.items) * (rated / unit)) ** 2
        second, fourth = second + squares.sum(), fourth + np.einsum("i,i", squares, squares)
    return float(count * fourth / second**2) if second else 1.0


def variance_factors(df: int, quantile: float) -> tuple[float, float]:
    """The least and most that a mean square's expectation can be, as multiples of the mean square.

    This is the likelihood-ratio interval with Bartlett's correction. Equal tails of chi-square
    hold the truth no more often, and with two raters they reach twice as far.
    """
    excess = float(ndtri(quantile)) ** 2 * (1 + 1 / (3 * df)) / df
    least, most = (-1 / lambertw(-math.exp(-1 - excess), branch).real for branch in (-1, 0))
    return float(least), float(most)


def joint_end(value: float, by_items: float, by_raters: float, limit: float) -> float:
    """One end of the interval, from the ends that the items and the raters give on their own.

    Independent errors add in squares. But no choice of raters takes the ICC past `limit`, so
    their error counts for less as the items' error uses up the room.
    """
    items, raters, room = by_items - value, by_raters - value, limit - value
    left = max(1 - (items / room) ** 2, 0) if room else 0
    return value + math.copysign(math.sqrt(items**2 + raters**2 * left), room)
