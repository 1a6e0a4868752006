"""Cohen's kappa and Scott's pi, which both come from two raters' table of counts."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats, beyond_chance, ratio, two_sided_p
from ._coding import Codes, Scale, encode
from ._inputs import Column, Table, from_pair, whole_counts
from ._spread import ROUNDING_NOISE, Sample, Spread, chance_of, spread_of
from ._weights import Weights, agreement_weights, declared_categories, gaps_of, weighted_name
from .result import Agreement, Coefficient, format_number, format_p


@dataclass(frozen=True, repr=False, eq=False)
class CohenKappa(Coefficient, Agreement):
    """With weights, `p_o` and `p_e` include the partial credit; `pabak` never does."""

    categories: list[Any]
    raters: list[Hashable]
    _counts: NDArray[Any]
    _credit: Floats | None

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
    def z(self) -> float:
        """Kappa over its standard error for independent raters. NaN if either never varies."""
        if math.isnan(self.value):
            return math.nan
        rows, columns = (self._counts.sum(axis=axis) / self.n_items for axis in (1, 0))
        credit = np.eye(len(rows)) if self._credit is None else self._credit / self._credit[0, 0]
        influence = credit - np.add.outer(credit @ columns, rows @ credit) + self.p_e
        variance = float(rows @ influence**2 @ columns)
        null_se = math.sqrt(variance / self.n_items) / (1 - self.p_e)
        return float(ratio(self.value, null_se if variance > ROUNDING_NOISE else 0))

    @property
    def p_value(self) -> float:
        """Two-sided, against kappa = 0. It assumes that the items are independent."""
        return two_sided_p(self.z)

    def _measure_spread(self) -> Spread:
        return _table_spread(self._counts, self._credit)

    def _two_by_two(self) -> list[list[float]]:
        spare = 2 - len(self.categories)
        cells = np.pad(self._counts, (0, spare)) if spare >= 0 else np.full((2, 2), np.nan)
        return [[float(cell) for cell in row] for row in cells]

    def _details(self) -> dict[str, str]:
        return {
            "p-value": format_p(self.p_value),
            **super()._details(),
            "PABAK": format_number(self.pabak),
        }


@dataclass(frozen=True, repr=False, eq=False)
class ScottPi(Coefficient, Agreement):
    """`p_e` comes from the two raters' pooled shares."""

    _both_ways: NDArray[Any]

    def _measure_spread(self) -> Spread:
        return _table_spread(self._both_ways / 2, None)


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

    `weights` may also be a matrix with a row and a column per category, x's down the side. It
    holds either credits (1 on the diagonal) or penalties (0 on the diagonal). A DataFrame is
    matched by label.

    >>> cohen_kappa(list("yyyyynnnnn"), list("yyyynnnnny"))
    Cohen's kappa = 0.600
      95% interval        -0.146 to 0.911 (score)
      p-value             0.058
      observed agreement  0.800
      chance agreement    0.500
      PABAK               0.600
      items               10
    >>> cohen_kappa([8, 9, 10, 10], [8, 10, 10, 9], weights="quadratic").value == 7 / 11
    True
    """
    ratings = from_pair(x, y)
    codes, scale = encode(ratings, declared_categories(weights, categories))
    counts, n, scale = _cross_table(codes, scale)
    credit = agreement_weights(scale, weights, symmetric=False)
    return CohenKappa._of(
        weighted_name("Cohen's kappa", weights),
        agreement_terms(counts, credit),
        n_items=n,
        n_given=codes.shape[1],
        categories=scale.categories,
        raters=ratings.raters,
        _counts=counts,
        _credit=credit,
    )


def scott_pi(x: Column, y: Column) -> ScottPi:
    """How much do two raters agree beyond chance, if they share one set of habits?

    Like Cohen's kappa, but p_e sums the squares of the categories' pooled shares (Scott 1955).
    Items that either rater left unrated are dropped.

    >>> result = scott_pi([1, 1, 0, 0], [1, 0, 0, 0])
    >>> result.p_e, round(result.value, 3)
    (0.53125, 0.467)
    """
    codes, scale = encode(from_pair(x, y))
    counts, n, _ = _cross_table(codes, scale)
    # Counting each item both ways round pools the two raters' margins.
    both_ways = counts + counts.T
    terms = agreement_terms(both_ways, None)
    return ScottPi._of("Scott's pi", terms, n, codes.shape[1], _both_ways=both_ways)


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
    cells = whole_counts(counts, "a row and a column per category (a square table)")
    if cells.shape[0] != cells.shape[1]:
        raise ValueError(
            f"counts must be a square table, but its shape is {cells.shape}. "
            "For two columns of ratings, use cohen_kappa."
        )
    if (n := int(cells.sum())) == 0:
        raise ValueError("counts is empty: it needs at least one case.")
    cells = cells.astype(np.int64 if n < 2**31 else float)  # n² must not overflow
    return CohenKappa._of(
        "Heidke skill score",
        agreement_terms(cells, None),
        n_items=n,
        n_given=n,
        categories=labels or list(range(len(cells))),
        raters=["forecast", "observed"],
        _counts=cells,
        _credit=None,
    )


def _matched_by_label(counts: pd.DataFrame) -> pd.DataFrame:
    """Square up a crosstab, which leaves out any category that one side never used."""
    rows, columns = counts.index, counts.columns
    if rows.equals(columns) or rows.intersection(columns).empty:
        return counts
    labels = rows.union(columns, sort=False)
    return counts.reindex(index=labels, columns=labels, fill_value=0)


def _cross_table(codes: Codes, scale: Scale) -> tuple[NDArray[Any], int, Scale]:
    """Two raters' table over the items that both rated, with its total and its categories."""
    scale.check_table_size()
    size = len(scale.categories) + 1
    first, second = codes
    cells = first.astype(np.intp) * size + second
    counts = np.bincount(cells, minlength=size * size).reshape(size, size)[1:, 1:]
    pairs = int(counts.sum())
    if pairs == 0:
        raise ValueError("No item has a rating from both x and y, so there is nothing to compare.")
    if pairs == len(cells) or scale.declared:
        return counts, pairs, scale
    used = np.flatnonzero(counts.sum(axis=0) + counts.sum(axis=1))
    categories = [scale.categories[position] for position in used]
    return counts[np.ix_(used, used)], pairs, Scale(categories, declared=False)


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


def _table_spread(counts: NDArray[Any], credit: Floats | None) -> Spread:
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
    return spread_of(sample, chance_of((rows + columns) / 2, gaps), ddof=0)
