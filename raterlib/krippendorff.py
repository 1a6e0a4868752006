"""Krippendorff's alpha."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arithmetic import Floats, ratio
from ._coding import scores
from ._inputs import Table, check_choice, from_table
from ._spread import Chance, Sample, Spread, chance_of, mean_gaps, spread_of
from ._tally import Tally, most_ratings, tally_of
from .result import Coefficient, format_amount

Level = Literal["nominal", "ordinal", "interval"]


class Disagreement(NamedTuple):
    """Gaps summed over ordered pairs of ratings: `within` each item, and `among` all of them.

    `chance` is called only for an interval. It describes the pool, and gives the sum over each
    item's ratings of their mean gap from the pool, on a scale where the mean gap in the pool is 1.
    """

    sizes: NDArray[Any]
    ratings: int  # in the items with two or more
    within: Floats
    among: float
    chance: Callable[[], tuple[Chance, Floats]]


@dataclass(frozen=True, repr=False, eq=False)
class KrippendorffAlpha(Coefficient):
    """`d_o` and `d_e` are the mean disagreement within items and among all ratings."""

    level: Level
    d_o: float
    d_e: float
    _disagreement: Disagreement

    def _measure_spread(self) -> Spread:
        all_sizes, ratings, within, among, describe_pool = self._disagreement
        chance, from_pool = describe_pool()
        paired = all_sizes > 1
        sizes = all_sizes[paired].astype(float)
        sample = Sample(
            observed=np.maximum(within[paired], 0) / (sizes * (sizes - 1) * (among / ratings**2)),
            expected=from_pool[paired] / sizes,
            observed_weights=sizes,
            expected_weights=sizes,
            sizes=sizes,
            repeats=np.ones(len(sizes)),
        )
        return spread_of(sample, chance, weight_pull=(1 - self.value) / (ratings - 1))

    def _reason(self) -> str:
        return "every rating is the same, so no disagreement could be expected"

    def _details(self) -> dict[str, str]:
        return {
            "observed disagreement": format_amount(self.d_o),
            "expected disagreement": format_amount(self.d_e),
        }


def krippendorff_alpha(
    table: Table | None = None,
    *,
    counts: Table | None = None,
    level: Level = "nominal",
    categories: Iterable[Any] | None = None,
) -> KrippendorffAlpha:
    """How reliable are the ratings, when not every rater saw every item?

    alpha = 1 - d_o / d_e: disagreement within items against disagreement among all the ratings
    (Krippendorff 2011). Two ratings differ by 0 or 1 at the "nominal" level, by the squared gap
    between their mid-ranks at "ordinal", and by their squared difference at "interval". Text
    labels need `categories` for the last two. Items with fewer than two ratings are dropped.
    `counts` is as in `fleiss_kappa`.

    >>> table = [[1, 1, None], [2, 2, 3], [3, 3, 3], [None, 1, None]]
    >>> result = krippendorff_alpha(table, level="interval")
    >>> round(result.value, 3), result.n_dropped
    (0.841, 1)
    """
    check_choice("level", level, ("nominal", "ordinal", "interval"))
    if level == "interval" and table is not None and counts is None:
        found = _measured_gaps(scores(from_table(table), "Interval alpha", categories))
    else:
        found = _counted_gaps(tally_of(table, counts, categories), level)
    items, n = int(np.count_nonzero(found.sizes > 1)), found.ratings
    observed = max(float((found.within / np.maximum(found.sizes - 1, 1)).sum()), 0.0)
    return KrippendorffAlpha(
        name=f"Krippendorff's alpha ({level})",
        value=ratio(found.among - (n - 1) * observed, found.among),
        n_items=items,
        n_dropped=len(found.sizes) - items,
        level=level,
        d_o=observed / n,
        d_e=found.among / (n * (n - 1)),
        _disagreement=found,
    )


def _counted_gaps(tally: Tally, level: Level) -> Disagreement:
    paired = tally.sizes > 1
    totals = tally.counts @ paired.astype(float)
    if level == "nominal":
        ratings = int(totals.sum())
        among = ratings**2 - float(totals @ totals)
        chance = partial(_chance_mismatches, tally.counts, totals / ratings)
        return Disagreement(tally.sizes, ratings, tally.summed_gaps(None), among, chance)
    points = tally.scale.points(f"{level.capitalize()} alpha")
    if level == "ordinal":
        points = totals.cumsum() - totals / 2
    points = points - points[totals.argmax()]
    sums, squares = (points @ tally.counts) * paired, (points**2 @ tally.counts) * paired
    return _squared_gaps(tally.sizes, sums, squares, points, totals)


def _chance_mismatches(counts: Any, shares: Floats) -> tuple[Chance, Floats]:
    apart = mean_gaps(shares, None)
    return chance_of(shares, None), apart @ counts / (shares @ apart)


def _measured_gaps(values: Floats) -> Disagreement:
    rated = ~np.isnan(values)
    sizes = rated.sum(axis=0, dtype=np.int32)
    most_ratings(sizes)
    rated &= sizes > 1
    # Measuring from one of the ratings keeps a large offset from swamping the gaps.
    shifted = values - values.flat[rated.argmax()]
    np.copyto(shifted, 0, where=~rated)
    sums, squares = shifted.sum(axis=0), np.einsum("ri,ri->i", shifted, shifted)
    return _squared_gaps(sizes, sums, squares, shifted.ravel(), rated.ravel())


def _squared_gaps(
    sizes: NDArray[Any], sums: Floats, squares: Floats, points: Floats, totals: NDArray[Any]
) -> Disagreement:
    """Over all ordered pairs of m values, the squared gaps sum to 2 (m sum(x²) - sum(x)²)."""
    ratings = int((sizes * (sizes > 1)).sum())
    among = 2 * float(ratings * squares.sum() - sums.sum() ** 2)
    chance = partial(_chance_gaps, sizes, sums, squares, points, totals)
    return Disagreement(sizes, ratings, 2 * (sizes * squares - sums**2), among, chance)


def _chance_gaps(
    sizes: NDArray[Any], sums: Floats, squares: Floats, points: Floats, totals: NDArray[Any]
) -> tuple[Chance, Floats]:
    """A value's mean squared gap from the pool is its own squared deviation plus the variance."""
    ratings = totals.sum()
    mean = sums.sum() / ratings
    variance = squares.sum() / ratings - mean**2
    deviations = points - mean
    deviations **= 2
    deviations /= variance
    spread = float(np.einsum("i,i,i", deviations, deviations, totals) / ratings) - 1  # kurtosis - 1
    del deviations  # as long as the whole table
    from_pool = ((squares - 2 * mean * sums + sizes * mean**2) / variance + sizes) / 2
    return Chance(mean=1, gg=spread, gh=spread, hh=spread, interaction=1), from_pool
