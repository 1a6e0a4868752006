"""Partial credit for near misses."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats
from ._coding import Scale

Weights: TypeAlias = (
    Literal["linear", "quadratic"] | pd.DataFrame | NDArray[Any] | Sequence[Sequence[float]] | None
)
POWERS = {"linear": 1, "quadratic": 2}
CHOICES = "weights must be one of None, 'linear' and 'quadratic', or a square matrix of numbers"


def declared_categories(weights: Weights, categories: Iterable[Any] | None) -> Iterable[Any] | None:
    """A labelled matrix of weights lists the categories, if the caller did not."""
    if categories is None and isinstance(weights, pd.DataFrame):
        return weights.index.tolist()
    return categories


def agreement_weights(scale: Scale, weights: Weights, *, symmetric: bool = True) -> Floats | None:
    """The credit for each pair of categories, with the most on the diagonal.

    They are not scaled to 1, so that they stay whole numbers on a whole-number scale.
    """
    if weights is None:
        return None
    scale.check_table_size()
    if not isinstance(weights, str):
        return _own_weights(scale, weights, symmetric)
    if weights not in POWERS:
        raise ValueError(f"{CHOICES}, not {weights!r}.")
    points = scale.points("Weighting")
    gaps = np.abs(points[:, None] - points) ** POWERS[weights]
    credit: Floats = (gaps.max() or 1) - gaps
    return credit


def gaps_of(credit: Floats | None) -> Floats | None:
    """The share of full credit that each pair of categories loses."""
    return None if credit is None else 1 - credit / credit[0, 0]


def weighted_name(name: str, weights: Weights) -> str:
    if weights is None:
        return name
    return f"{name} ({weights if isinstance(weights, str) else 'custom'} weights)"


def _own_weights(scale: Scale, weights: Weights, symmetric: bool) -> Floats:
    """Some tools take credits and others take penalties. The diagonal tells which these are."""
    matrix = _aligned_matrix(scale, weights)
    if symmetric and not np.allclose(matrix, matrix.T, rtol=1e-9, atol=0, equal_nan=True):
        raise ValueError(
            "weights must be symmetric here, because no rater of a panel comes first. "
            "Only cohen_kappa takes weights that differ above and below the diagonal."
        )
    if len(matrix) > 1 and (matrix == matrix[0, 0]).all():
        raise ValueError("weights treats every pair of categories alike, so nothing can disagree.")
    if np.isfinite(matrix).all() and (matrix >= 0).all():
        if (matrix.diagonal() == 0).all():
            return 1 - matrix / float(matrix.max() or 1)
        if (matrix.diagonal() == 1).all() and (matrix <= 1).all():
            return matrix
    raise ValueError(
        "weights must hold either credits from 0 to 1, with 1 on the diagonal, or penalties of "
        "0 or more, with 0 on the diagonal."
    )


def _aligned_matrix(scale: Scale, weights: Weights) -> Floats:
    labels = scale.categories
    if isinstance(weights, pd.DataFrame):
        for label in labels:
            if label not in weights.index or label not in weights.columns:
                raise ValueError(f"weights needs a row and a column labelled {label!r}.")
        weights = weights.loc[labels, labels]
    try:
        matrix = np.array(weights, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{CHOICES}.") from None
    if matrix.ndim != 2:
        raise ValueError(f"{CHOICES}, but its shape is {matrix.shape}.")
    if scale.non_numbers() and not scale.declared:
        raise ValueError(
            "The rows and columns of weights have no labels, so it is unclear which category "
            "each stands for. List the labels in that order as categories=[...]."
        )
    if matrix.shape != (len(labels), len(labels)):
        raise ValueError(
            f"weights needs a row and a column for each of the {len(labels)} categories "
            f"{labels!r}, but its shape is {matrix.shape}. If the scale has categories that "
            "nobody used, list them all as categories=[...]."
        )
    return matrix
