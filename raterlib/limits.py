"""Bland and Altman's limits of agreement between two measurements of the same items."""

import math
import sys
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import nctdtrit, stdtrit

from ._arithmetic import Floats, upper_quantile
from ._coding import measurements
from ._inputs import Column, from_pair
from .result import NO_INTERVAL, Estimate, format_amount, format_interval


@dataclass(frozen=True, repr=False, eq=False)
class BlandAltman(Estimate):
    """`value` is the bias, which is the mean of x - y, and `sd` is their standard deviation."""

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

    def limit_intervals(
        self, confidence: float = 0.95
    ) -> tuple[tuple[float, float], tuple[float, float]]:
        """An interval for the lower limit and one for the upper, exact for normal differences."""
        quantile = upper_quantile(confidence)
        if self.sd == 0:
            return NO_INTERVAL, NO_INTERVAL
        shift = self.multiplier * math.sqrt(self.n_items)
        near, far = (self.se * nctdtrit(self.n_items - 1, shift, [1 - quantile, quantile])).tolist()
        return (self.value - far, self.value - near), (self.value + near, self.value + far)

    def _interval(self, quantile: float) -> tuple[float, float]:
        reach = float(stdtrit(self.n_items - 1, quantile)) * self.se
        return (self.value - reach, self.value + reach) if reach else NO_INTERVAL

    def _reason_for_no_interval(self) -> str:
        return "every difference is the same, so the data do not show how much they can vary"

    def _format(self, value: float) -> str:
        return format_amount(value)

    def _details(self) -> dict[str, str]:
        rows = {"SD of the differences": format_amount(self.sd)}
        for side, limit, ends in zip(
            ("lower", "upper"), self.limits, self.limit_intervals(), strict=True
        ):
            interval = f" (95% interval {format_interval(*ends, format_amount)})" if self.sd else ""
            rows[f"{side} limit of agreement"] = format_amount(limit) + interval
        return rows


def bland_altman(x: Column, y: Column, *, multiplier: float = 1.96) -> BlandAltman:
    """How far apart, in the units of the measurement, can two readings of one item be?

    The limits of agreement are the mean of x - y, plus and minus `multiplier` standard
    deviations (Bland and Altman 1986). With 1.96 they hold about 95% of the differences, if those
    are roughly normal and do not grow with the measurement; `plots.bland_altman` shows whether
    they do. Each item must appear once. Items that either rater left unrated are dropped.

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
