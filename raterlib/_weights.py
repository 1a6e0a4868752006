"""Partial credit for near misses on an ordered scale."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._coding import Coded, scale_points
from ._inputs import check_choice

Weights = Literal["linear", "quadratic"] | None


def agreement_weights(coded: Coded, weights: Weights) -> NDArray[np.float64] | None:
    """The credit for each pair of categories, from 0 at the widest gap to most on the diagonal.

    They are not scaled to 1, so that they stay whole numbers on a whole-number scale.
    """
    check_choice("weights", weights, (None, "linear", "quadratic"))
    if weights is None:
        return None
    points = scale_points(coded, "Weighted kappa")
    gaps = np.abs(points[:, None] - points) ** (1 if weights == "linear" else 2)
    credit: NDArray[np.float64] = (gaps.max() or 1) - gaps
    return credit


def weighted_name(name: str, weights: Weights) -> str:
    return f"{name} ({weights} weights)" if weights else name
