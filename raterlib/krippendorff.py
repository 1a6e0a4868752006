"""Krippendorff's alpha."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._arithmetic import ratio
from ._coding import Coded, encode, scale_points, scores
from ._counting import agreeing_pairs, category_counts, require_pairs
from ._inputs import Table, check_choice, from_table
from .result import Result, format_number

Level = Literal["nominal", "ordinal", "interval"]
# Ratings per item, then observed disagreement times N and expected times N (N - 1).
Disagreement = tuple[NDArray[Any], float, float]


@dataclass(frozen=True, repr=False, eq=False)
class KrippendorffAlpha(Result):
    """`d_o` and `d_e` are the mean disagreement within items and among all ratings."""

    level: Level
    d_o: float
    d_e: float

    def _reason(self) -> str:
        return "every rating is the same, so no disagreement could be expected"

    def _details(self) -> dict[str, str]:
        return {
            "observed disagreement": format_number(self.d_o),
            "expected disagreement": format_number(self.d_e),
        }


def krippendorff_alpha(
    table: Table, *, level: Level = "nominal", categories: Iterable[Any] | None = None
) -> KrippendorffAlpha:
    """How reliable are the ratings, when not every rater saw every item?

    alpha = 1 - d_o / d_e: disagreement within items against disagreement among all the ratings
    (Krippendorff 2011). Two ratings differ by 0 or 1 at the "nominal" level, by the squared gap
    between their mid-ranks at "ordinal", and by their squared difference at "interval". Text
    labels need `categories` for the last two. Items with fewer than two ratings are dropped.

    >>> table = [[1, 1, None], [2, 2, 3], [3, 3, 3], [None, 1, None]]
    >>> result = krippendorff_alpha(table, level="interval")
    >>> round(result.value, 3), result.n_dropped
    (0.841, 1)
    """
    check_choice("level", level, ("nominal", "ordinal", "interval"))
    ratings = from_table(table)
    if level == "nominal":
        sizes, observed, expected = _mismatches(encode(ratings, categories))
    elif level == "ordinal":
        sizes, observed, expected = _squared_gaps(_mid_ranks(encode(ratings, categories)))
    else:
        sizes, observed, expected = _squared_gaps(scores(ratings, "Interval alpha", categories))
    paired = sizes > 1
    items, n = int(np.count_nonzero(paired)), int((sizes * paired).sum())
    return KrippendorffAlpha(
        name=f"Krippendorff's alpha ({level})",
        value=ratio(expected - (n - 1) * observed, expected),
        n_items=items,
        n_dropped=len(sizes) - items,
        level=level,
        d_o=observed / n,
        d_e=expected / (n * (n - 1)),
    )


def _mismatches(coded: Coded) -> Disagreement:
    counts = category_counts(coded)
    sizes, agreeing = agreeing_pairs(counts)
    totals = counts @ (sizes > 1).astype(float)
    observed = ((sizes * (sizes - 1) - agreeing) / np.maximum(sizes - 1, 1)).sum()
    return sizes, float(observed), float(totals.sum() ** 2 - totals @ totals)


def _mid_ranks(coded: Coded) -> NDArray[np.float64]:
    scale_points(coded, "Ordinal alpha")  # refuses labels that have no order
    paired = coded.codes * ((coded.codes > 0).sum(axis=0, dtype=np.int32) > 1)
    totals = np.bincount(paired.ravel(), minlength=len(coded.categories) + 1)[1:]
    return np.append(np.nan, totals.cumsum() - totals / 2).take(coded.codes)


def _squared_gaps(values: NDArray[np.float64]) -> Disagreement:
    """Over all ordered pairs of m values, the squared gaps sum to 2 (m sum(x²) - sum(x)²)."""
    rated = ~np.isnan(values)
    sizes = rated.sum(axis=0, dtype=np.int32)
    require_pairs(sizes)
    rated &= sizes > 1
    # Measuring from one of the ratings keeps a large offset from swamping the gaps.
    shifted = values - values.flat[rated.argmax()]
    np.copyto(shifted, 0, where=~rated)
    sums, squares = shifted.sum(axis=0), np.einsum("ri,ri->i", shifted, shifted)
    observed = 2 * ((sizes * squares - sums**2) / np.maximum(sizes - 1, 1)).sum()
    expected = 2 * (np.count_nonzero(rated) * squares.sum() - sums.sum() ** 2)
    return sizes, max(float(observed), 0.0), float(expected)
