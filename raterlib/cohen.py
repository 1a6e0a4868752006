"""Cohen's kappa for two raters, from their ratings or from a table of counts."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import beyond_chance, ratio, two_sided_p, upper_quantile
from ._coding import encode
from ._counting import cross_table
from ._inputs import Column, Table, from_pair
from ._weights import Weights, agreement_weights, weighted_name
from .result import Agreement, format_interval, format_number, format_p

ROUNDING_NOISE = 1e-24  # in a variance of terms near 1


@dataclass(frozen=True, repr=False, eq=False)
class CohenKappa(Agreement):
    """With weights, `p_o` and `p_e` include the partial credit; `pabak` never does."""

    categories: list[Any]
    raters: list[Hashable]
    _counts: NDArray[Any]
    _credit: NDArray[np.float64] | None

    @property
    def table(self) -> pd.DataFrame:
        """The contingency table: the first rater down the side, the second across the top."""
        down, across = (pd.Index(self.categories, name=rater) for rater in self.raters)
        return pd.DataFrame(self._counts, index=down, columns=across, copy=True)

    @property
    def pabak(self) -> float:
        """Kappa if all k categories were equally likely: 2 p_o - 1 for two (Byrt et al. 1993)."""
        k = max(2, len(self.categories))
        return float(beyond_chance(k * self._counts.trace(), self.n_items, k * self.n_items))

    @property
    def prevalence_index(self) -> float:
        """|a - d| / n: how lopsided the agreements are. NaN with more than two categories."""
        (a, _), (_, d) = self._two_by_two()
        return abs(a - d) / self.n_items

    @property
    def bias_index(self) -> float:
        """|b - c| / n: how lopsided the disagreements are. NaN with more than two categories."""
        (_, b), (c, _) = self._two_by_two()
        return abs(b - c) / self.n_items

    @cached_property
    def se(self) -> float:
        """The large-sample standard error of the estimate."""
        return self._standard_error(self._counts / self.n_items, self.value)

    @cached_property
    def z(self) -> float:
        """Kappa over its standard error for independent raters. NaN if either never varies."""
        independent = np.outer(*self._margins())
        return float(ratio(self.value, self._standard_error(independent, kappa=0)))

    @property
    def p_value(self) -> float:
        """Two-sided, against kappa = 0. It assumes that the items are independent."""
        return two_sided_p(self.z)

    def confidence_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The normal interval from `se`, kept within -1 and 1."""
        reach = NormalDist().inv_cdf(upper_quantile(confidence)) * self.se
        return max(self.value - reach, -1.0), min(self.value + reach, 1.0)

    def _two_by_two(self) -> list[list[float]]:
        spare = 2 - len(self.categories)
        cells = np.pad(self._counts, (0, spare)) if spare >= 0 else np.full((2, 2), np.nan)
        return [[float(cell) for cell in row] for row in cells]

    def _margins(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return self._counts.sum(axis=1) / self.n_items, self._counts.sum(axis=0) / self.n_items

    def _standard_error(self, shares: NDArray[Any], kappa: float) -> float:
        """Fleiss, Cohen and Everitt (1969), as the variance of each cell's influence on kappa."""
        if math.isnan(self.value):
            return math.nan
        credit = np.eye(len(shares)) if self._credit is None else self._credit / self._credit[0, 0]
        rows, columns = self._margins()
        influence = credit - (1 - kappa) * np.add.outer(credit @ columns, rows @ credit)
        variance = float(np.vdot(shares, (influence - np.vdot(shares, influence)) ** 2))
        if variance < ROUNDING_NOISE:
            return 0.0
        return math.sqrt(variance / self.n_items) / (1 - self.p_e)

    def _details(self) -> dict[str, str]:
        return {
            "95% interval": format_interval(*self.confidence_interval()),
            "p-value": format_p(self.p_value),
            **super()._details(),
            "PABAK": format_number(self.pabak),
        }


def agreement_terms(counts: NDArray[Any], credit: NDArray[Any] | None) -> tuple[Any, Any, Any]:
    """Observed, chance and perfect agreement times n², for one table or a stack of them."""
    rows, columns = counts.sum(axis=-1), counts.sum(axis=-2)
    n = rows.sum(axis=-1)
    if credit is None:
        return n * counts.trace(axis1=-2, axis2=-1), (rows * columns).sum(axis=-1), n * n
    # Both sums run over the same cells, so that an independent table gives exactly zero.
    observed = (credit * (counts * n[..., None, None])).sum(axis=(-2, -1))
    chance = (credit * (rows[..., :, None] * columns[..., None, :])).sum(axis=(-2, -1))
    return observed, chance, credit[0, 0] * (n * n)


def cohen_kappa(
    x: Column, y: Column, *, weights: Weights = None, categories: Iterable[Any] | None = None
) -> CohenKappa:
    """How much do two raters agree, beyond what their habits would give by chance?

    kappa = (p_o - p_e) / (1 - p_e), where p_o is the share of items on which they agree, and p_e
    sums over the categories the product of the two raters' shares (Cohen 1960). It is NaN only
    if both put every item in the same one category. Items that either left unrated are dropped.

    `weights` gives a near miss partial credit (Cohen 1968), falling with the distance
    ("linear") or its square ("quadratic"). Numbers lie at their value. Other labels need an
    order: `categories` from lowest to highest, or an ordered categorical.

    >>> cohen_kappa(list("yyyyynnnnn"), list("yyyynnnnny"))
    Cohen's kappa = 0.600
      95% interval        0.104 to 1.000
      p-value             0.058
      observed agreement  0.800
      chance agreement    0.500
      PABAK               0.600
      items               10
    >>> cohen_kappa([8, 9, 10, 10], [8, 10, 10, 9], weights="quadratic").value == 7 / 11
    True
    """
    counts, coded = cross_table(encode(from_pair(x, y), categories))
    return _from_counts(
        weighted_name("Cohen's kappa", weights),
        counts,
        agreement_weights(coded, weights),
        coded.categories,
        coded.raters,
        n_given=coded.codes.shape[1],
    )


def heidke_skill_score(counts: Table) -> CohenKappa:
    """How much better than chance is a forecast? This is kappa, from a square table of counts.

    Cell (i, j) counts the cases forecast as category i and observed as j (Heidke 1926).
    A DataFrame whose rows and columns carry the same labels is matched by label.

    >>> round(heidke_skill_score([[28, 72], [23, 2680]]).value, 3)  # Finley's tornadoes
    0.355
    """
    labels = None
    if isinstance(counts, pd.DataFrame):
        counts = _matched_by_label(counts)
        labels = counts.index.tolist()
    try:
        cells = np.array(counts, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("counts must be a square table of numbers.") from None
    if cells.ndim != 2 or cells.shape[0] != cells.shape[1]:
        raise ValueError(
            f"counts must be a square table, but its shape is {cells.shape}. "
            "For two columns of ratings, use cohen_kappa."
        )
    if not (np.isfinite(cells).all() and (cells >= 0).all() and (cells % 1 == 0).all()):
        raise ValueError("counts must hold whole numbers of cases, none negative or missing.")
    if not cells.any():
        raise ValueError("counts is empty: it needs at least one case.")
    return _from_counts(
        "Heidke skill score",
        cells.astype(np.int64) if cells.sum() < 2**31 else cells,  # n² must not overflow
        None,
        labels or list(range(len(cells))),
        ["forecast", "observed"],
        n_given=int(cells.sum()),
    )


def _matched_by_label(counts: pd.DataFrame) -> pd.DataFrame:
    """Square up a crosstab, which leaves out any category that one side never used."""
    rows, columns = counts.index, counts.columns
    if "All" in rows and "All" in columns:
        raise ValueError("counts includes the 'All' totals. Tabulate without margins=True.")
    if rows.equals(columns) or rows.intersection(columns).empty:
        return counts
    labels = rows.union(columns, sort=False)
    return counts.reindex(index=labels, columns=labels, fill_value=0)


def _from_counts(
    name: str,
    counts: NDArray[Any],
    credit: NDArray[np.float64] | None,
    categories: list[Any],
    raters: list[Hashable],
    n_given: int,
) -> CohenKappa:
    observed, chance, perfect = map(float, agreement_terms(counts, credit))
    n = int(counts.sum())
    return CohenKappa(
        name=name,
        value=beyond_chance(observed, chance, perfect),
        n_items=n,
        n_dropped=n_given - n,
        p_o=observed / perfect,
        p_e=chance / perfect,
        categories=categories,
        raters=raters,
        _counts=counts,
        _credit=credit,
    )
