"""The standard error and interval of any coefficient of the form 1 - D_o / D_e.

D_o is the disagreement observed within items, and D_e the disagreement expected by chance. Their
ratio is called the loss here. The standard error comes from each item's influence on the loss.

Estimate ± 2 standard errors is a poor interval for few items or a rare category, because the
standard error shrinks to nothing just where the data say least. So, as in Wilson's interval for
a proportion, each candidate value is tested with the variance that it would have itself. That
variance is found by supposing more, or fewer, of the items to be in perfect agreement.
"""

import math
from typing import NamedTuple

import numpy as np

from ._arithmetic import Floats, t_quantile

ROUNDING_NOISE = 1e-24  # in a variance of terms near 1
NO_VARIANCE = 1e-12  # the same, in one that is found by subtraction
HALVINGS = 40  # finds an end of the interval to twelve decimals


class Sample(NamedTuple):
    """What each item adds to D_o and to D_e. One entry may stand for several alike items.

    `observed` is the mean gap between two of the item's ratings, and `expected` the mean gap
    between one of them and a rating drawn by chance. Only the weights' proportions matter.
    """

    observed: Floats
    expected: Floats
    observed_weights: Floats
    expected_weights: Floats
    sizes: Floats
    repeats: Floats


class Chance(NamedTuple):
    """Hoeffding's decomposition of the gap between two independent ratings, in units of D_e.

    One rating has an effect g on the gap and h on D_e. These are the gap's mean, the second
    moments of g and h, and the variance that is left to the pair.
    """

    mean: float
    gg: float
    gh: float
    hh: float
    interaction: float


def mean_gaps(shares: Floats, gaps: Floats | None) -> Floats:
    """How far each category is from a rating drawn by chance. Without `gaps`, each miss is 1."""
    return 1 - shares if gaps is None else (gaps @ shares + shares @ gaps) / 2


def chance_of(shares: Floats, gaps: Floats | None, expected: Floats | None = None) -> Chance:
    """`expected` is what each category adds to D_e, if that is not its mean gap, as in AC1."""
    apart = mean_gaps(shares, gaps)
    expected = apart if expected is None else expected
    d_e = float(shares @ expected)
    mean = float(shares @ apart) / d_e
    mean_square = float(1 - shares @ shares if gaps is None else shares @ gaps**2 @ shares)
    g, h = apart * (2 / d_e) - 2 * mean, expected * (2 / d_e) - 2
    gg, gh, hh = (float(shares @ product) for product in (g * g, g * h, h * h))
    return Chance(mean, gg, gh, hh, mean_square / d_e**2 - mean**2 - gg / 2)


class Spread(NamedTuple):
    """The moments as observed, and as they would be with perfect or with chance agreement.

    With u for an item's part in the loss and w for its pull on D_e: E(u²), E(uw) and E(w²).
    """

    n: float
    loss: float
    se: float
    unevenness: float  # the mean square of the weights in D_o, which is 1 without gaps
    observed: Floats
    perfect: Floats
    chance: Floats
    chance_loss: float

    @property
    def null_se(self) -> float:
        """The standard error if the raters agreed only by chance."""
        return math.sqrt(max(self._variance(self.chance_loss, *self.chance), 0) / self.n)

    def loss_interval(self, quantile: float) -> tuple[float, float]:
        loss, (uu, uw, ww) = self.loss, self.observed.tolist()
        worth = self.n / self.unevenness  # items of unequal weight are worth fewer equal ones
        if math.isclose(worth, 1):
            return math.nan, math.nan
        df = max(worth - 1, 1)
        reach = t_quantile(df, quantile) ** 2 / (df * self.unevenness)
        # How fast the moments change on the way from perfect agreement, per unit of loss.
        unseen = (self.chance - self.perfect) / self.chance_loss
        seen = (self.observed - self.perfect) / loss if loss else unseen
        # Further disagreements may be like those seen, or as wide as chance makes them. So the two
        # rates are averaged, as if one disagreement by chance were added to those seen.
        worse = seen + (unseen - seen) * (uu / (uu + self.n * loss**2) if loss else 1)

        def end(limit: float, rate: Floats, least_variance: float) -> float:
            """Halve the way from the estimate to `limit`, keeping the last plausible loss."""
            inside, outside = loss, limit
            of_uu, of_uw, of_ww = rate.tolist()
            for _ in range(HALVINGS):
                middle = (inside + outside) / 2
                step = middle - loss
                moments = uu + step * of_uu, uw + step * of_uw, ww + step * of_ww
                if step * step / reach <= max(self._variance(middle, *moments), least_variance):
                    inside = middle
                else:
                    outside = middle
            return limit if outside == limit else inside

        # Adding disagreement extrapolates from the data, so it may never narrow the interval.
        least = self._variance(loss, uu, uw, ww)
        if loss and least < NO_VARIANCE:  # as when a rater never varies, and kappa must be 0
            least = self.n * self.null_se**2
        return end(0.0, seen, 0.0), end(max(2.0, loss), worse, least)

    def _variance(self, loss: float, uu: float, uw: float, ww: float) -> float:
        return uu - 2 * loss * uw + loss * loss * (ww - self.unevenness)


def spread_of(sample: Sample, chance: Chance, *, ddof: int = 1, weight_pull: float = 0.0) -> Spread:
    """`ddof` and `weight_pull` bring `se` into line with each coefficient's usual formula.

    Where items have unequal numbers of ratings, Gwet's formulas add to each item's influence a
    multiple of its excess weight. That is `weight_pull`. It does not affect the interval.
    """
    n = float(sample.repeats.sum())

    def mean(terms: Floats) -> float:
        return float(np.einsum("i,i", sample.repeats, terms)) / n  # `@` would start threads

    a = sample.observed_weights / mean(sample.observed_weights)
    b = sample.expected_weights / mean(sample.expected_weights)
    d_e = mean(b * sample.expected)
    loss = mean(a * sample.observed) / d_e
    u, w = a * (sample.observed / d_e - loss), b * (sample.expected * (2 / d_e) - 2)
    variance = mean((u - loss * w + weight_pull * (a - 1)) ** 2)
    variance = variance if variance > ROUNDING_NOISE else 0.0
    sizes, unevenness = sample.sizes, mean(a * a)
    noise = (chance.gg + 2 * chance.interaction / np.maximum(sizes - 1, 1)) / sizes
    chance_uu = mean(a * a * (chance.mean**2 + noise))
    chance_uw, chance_ww = chance.gh * mean(a * b / sizes), chance.hh * mean(b * b / sizes)
    return Spread(
        n=n,
        loss=loss,
        se=math.sqrt(variance / (n - ddof)) if n > ddof else math.nan,
        unevenness=unevenness,
        observed=np.array([mean(u * u) + unevenness * loss**2, mean(u * w), mean(w * w)]),
        perfect=np.array([0.0, 0.0, chance.hh * mean(b * b)]),
        chance=np.array([chance_uu, chance_uw, chance_ww]),
        chance_loss=chance.mean,
    )
