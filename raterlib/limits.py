"""Bland and Altman's limits of agreement between two measurements of the same items."""

import math
import sys
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import nctdtrit

from ._arithmetic import Floats, ratio, t_quantile, upper_quantile
from ._coding import measurements
from ._inputs import Column, check_choice, from_pair
from .result import NO_INTERVAL, Estimate, Method, format_amount, format_interval

Ends = tuple[float, float]
# Differences grow if their rank correlation with the measurement is this large and significant.
LEAST_GROWTH, GROWTH_QUANTILE = 0.2, 0.99
MOST_RANKED = 20_000  # ranking is slow, and this many give the correlation to within 0.02


@dataclass(frozen=True, repr=False, eq=False)
class BlandAltman(Estimate):
    """`value` is the bias, which is the mean of x - y, and `sd` is their standard deviation."""

    interval_methods: ClassVar[dict[Method, str]] = {"score": "exact", "wald": "Bland-Altman"}

    sd: float
    multiplier: float
    raters: list[Hashable]
    _pairs: Floats
    _used: NDArray[np.bool_]
    _index: "pd.Index | None"

    @property
    def se(self) -> float:
        """The standard error of the bias."""
        return self.sd / math.sqrt(self.n_items)

    @property
    def limits(self) -> tuple[float, float]:
        """The limits of agreement, between which most differences are expected to fall."""
        return self.value - self.multiplier * self.sd, self.value + self.multiplier * self.sd

    @property
    def points(self) -> pd.DataFrame:
        """Each item's `mean` and `difference`, which are the points of the plot."""
        x, y = self._pairs
        index = np.flatnonzero(self._used) if self._index is None else self._index[self._used]
        return pd.DataFrame({"mean": (x + y) / 2, "difference": x - y}, index=index)

    @cached_property
    def differences_grow(self) -> bool:
        """Whether larger measurements clearly differ by more, which makes flat limits wrong."""
        if self.sd == 0 or self.n_items < 3:
            return False
        x, y = self._pairs[:, :: math.ceil(self.n_items / MOST_RANKED)] / self.sd
        # A bias that grows shows in the second row. A spread that grows may show only in the third.
        sizes = np.abs([x + y, x - y, x - y - np.median(x - y)]).round(6)
        ranks = pd.DataFrame(sizes.T).rank().to_numpy() - (len(x) + 1) / 2
        products = ranks.T @ ranks
        correlations = ratio(products[0], np.sqrt(products[0, 0] * products.diagonal()))[1:]
        t = t_quantile(len(x) - 2, GROWTH_QUANTILE)
        return bool((correlations > max(LEAST_GROWTH, t / math.sqrt(len(x) - 2 + t**2))).any())

    @cached_property
    def ratio(self) -> "RatioLimits | None":
        """The limits of agreement for x / y, or None unless every measurement is above zero."""
        if self._pairs.min() <= 0:
            return None
        logs = bland_altman(*np.log(self._pairs), multiplier=self.multiplier)
        name = "Ratio ({} / {})".format(*self.raters)
        return RatioLimits(name, math.exp(logs.value), self.n_items, self.n_dropped, logs)

    def limit_intervals(
        self, confidence: float = 0.95, *, method: Method = "score"
    ) -> tuple[Ends, Ends]:
        """An interval for the lower limit and one for the upper, exact for normal differences.

        method="wald" gives Bland and Altman's own, which is the limit ± t sd sqrt(3 / n).
        """
        check_choice("method", method, tuple(self.interval_methods))
        quantile, df = upper_quantile(confidence), self.n_items - 1
        if self.sd == 0:
            return NO_INTERVAL, NO_INTERVAL
        shift = self.multiplier * math.sqrt(self.n_items)
        if method == "wald":
            # Bland and Altman derive the factor 3 for a multiplier of 2, and use it for 1.96 too.
            factor = 3 if self.multiplier == 1.96 else 1 + self.multiplier**2 / 2
            ends = shift + t_quantile(df, quantile) * math.sqrt(factor) * np.array([-1, 1])
        else:
            ends = nctdtrit(df, shift, [1 - quantile, quantile])
        near, far = (self.se * ends).tolist()
        return (self.value - far, self.value - near), (self.value + near, self.value + far)

    def _interval(self, quantile: float, method: Method) -> Ends:
        """Both methods give the usual t interval for the bias."""
        reach = t_quantile(self.n_items - 1, quantile) * self.se
        return (self.value - reach, self.value + reach) if reach else NO_INTERVAL

    def _reason_for_no_interval(self) -> str:
        return "every difference is the same, so the data do not show how much they can vary"

    def _format(self, value: float) -> str:
        return format_amount(value)

    def _details(self) -> dict[str, str]:
        rows = {"SD of the differences": format_amount(self.sd), **_limit_rows(self)}
        if self.differences_grow:
            rows["caution"] = "the differences grow with the measurement, so these limits mislead"
            if self.ratio:
                rows["limits of the ratio"] = format_interval(*self.ratio.limits)
        return rows


@dataclass(frozen=True, repr=False, eq=False)
class RatioLimits(Estimate):
    """Limits of agreement found from logarithms. `value` is the geometric mean of x / y."""

    interval_methods = BlandAltman.interval_methods

    _logs: BlandAltman

    @property
    def limits(self) -> Ends:
        """Most of the ratios are expected to fall between these."""
        return _from_logs(self._logs.limits)

    def limit_intervals(
        self, confidence: float = 0.95, *, method: Method = "score"
    ) -> tuple[Ends, Ends]:
        lower, upper = self._logs.limit_intervals(confidence, method=method)
        return _from_logs(lower), _from_logs(upper)

    def _interval(self, quantile: float, method: Method) -> Ends:
        return _from_logs(self._logs._interval(quantile, method))

    def _reason_for_no_interval(self) -> str:
        return "every ratio is the same, so the data do not show how much they can vary"

    def _details(self) -> dict[str, str]:
        return _limit_rows(self)


def _from_logs(ends: Ends) -> Ends:
    with np.errstate(over="ignore"):
        low, high = np.exp(ends).tolist()
    return low, high


def _limit_rows(result: BlandAltman | RatioLimits) -> dict[str, str]:
    rows = {}
    sides = zip(("lower", "upper"), result.limits, result.limit_intervals(), strict=True)
    for side, limit, (low, high) in sides:
        interval = f" (95% interval {format_interval(low, high, format_amount)})" * (low < high)
        rows[f"{side} limit of agreement"] = format_amount(limit) + interval
    return rows


def bland_altman(x: Column, y: Column, *, multiplier: float = 1.96) -> BlandAltman:
    """How far apart, in the units of the measurement, can two readings of one item be?

    The limits of agreement are the mean of x - y, plus and minus `multiplier` standard
    deviations (Bland and Altman 1986). With 1.96 they hold about 95% of the differences, if those
    are roughly normal and do not grow with the measurement. If `differences_grow`, use the result's
    `ratio`. Each item must appear once. Items that either rater left unrated are dropped.

    >>> result = bland_altman([10, 12, 15, 11], [9, 13, 12, 10])
    >>> result.value, [round(limit, 2) for limit in result.limits]
    (1.0, [-2.2, 4.2])
    """
    if not 0 < multiplier < math.inf:
        raise ValueError(f"multiplier must be a positive number, such as 1.96, not {multiplier!r}.")
    ratings = from_pair(x, y)
    pairs = measurements(ratings, "Bland-Altman analysis")
    differences = pairs[0] - pairs[1]
    used = ~np.isnan(differences)
    n = int(np.count_nonzero(used))
    if n < 2:
        raise ValueError(
            f"Limits of agreement need at least two items with both x and y, but there are {n}."
        )
    if n < len(used):
        pairs, differences = pairs.compress(used, axis=1), differences[used]
    bias = float(differences.sum()) / n
    differences -= bias
    sd = math.sqrt(differences @ differences / (n - 1))
    # Decimals are stored inexactly, so equal differences can differ in their last digits.
    noise = 4 * sys.float_info.epsilon * float(max(pairs.max(), -pairs.min()))
    return BlandAltman(
        name="Bias ({} - {})".format(*ratings.raters),
        value=bias,
        n_items=n,
        n_dropped=len(used) - n,
        sd=sd if sd > noise else 0.0,
        multiplier=multiplier,
        raters=ratings.raters,
        _pairs=pairs,
        _used=used,
        _index=x.index if isinstance(x, pd.Series) else None,
    )
