"""Labels of any kind, turned into small integers that can be counted quickly."""

from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import Floats
from ._inputs import NUMERIC_KINDS, Ratings

MISSING = 0
MAX_CATEGORIES = 4_000
WIDEST_INTEGER_SCALE = 60_000
LARGEST_EXACT_FLOAT = 2**52

Codes = NDArray[np.unsignedinteger[Any]]
Number = int | float | Real | Decimal | np.bool_


class Scale(NamedTuple):
    """If the caller `declared` the categories, their order is meaningful and unused ones count."""

    categories: list[Any]
    declared: bool

    def non_numbers(self) -> list[Any]:
        return [label for label in self.categories if not isinstance(label, Number)]

    def points(self, purpose: str) -> Floats:
        """Where each category lies: numbers at their value, other labels at their declared rank."""
        if not (texts := self.non_numbers()):
            return _finite(np.array(self.categories, dtype=float), purpose)
        if self.declared:
            return np.arange(len(self.categories), dtype=float)
        raise ValueError(
            f"{purpose} needs ratings with an order, but {texts[0]!r} is not a number. Give "
            "numbers, an ordered categorical, or the labels from lowest to highest as "
            "categories=[...]."
        )

    def check_table_size(self) -> None:
        if len(self.categories) > MAX_CATEGORIES:
            raise ValueError(
                f"The ratings take {len(self.categories):,} different values, and a table of them "
                f"is limited to {MAX_CATEGORIES:,}. For measurements, use icc or "
                "krippendorff_alpha."
            )


def encode(ratings: Ratings, categories: Iterable[Any] | None = None) -> tuple[Codes, Scale]:
    """The codes are raters by items: 0 if missing, and otherwise 1 + the category's position."""
    blocks = ratings.blocks
    codes, labels = _encode_whole_numbers(blocks) or _encode_labels(blocks)
    if not labels:
        raise ValueError("Every rating is missing, so there is nothing to compare.")
    declared = _ordered_categories(blocks) if categories is None else list(categories)
    if declared is None:
        return codes, Scale(labels, declared=False)
    check_categories(declared, labels)
    return _recode(codes, labels, declared), Scale(declared, declared=True)


def check_categories(declared: list[Any], used: list[Any]) -> None:
    if len(set(declared)) < len(declared):
        raise ValueError(f"The categories must list each label once, but they are {declared!r}.")
    if unknown := set(used).difference(declared):
        label = next(label for label in used if label in unknown)
        raise ValueError(f"The rating {label!r} is not among the categories {declared!r}.")


def measurements(ratings: Ratings, purpose: str) -> Floats:
    """As `scores`, but ranks of labels will not do."""
    if not _all_numeric(ratings.blocks):
        _, scale = encode(ratings)
        if texts := scale.non_numbers():
            raise ValueError(f"{purpose} needs numbers, but one rating is {texts[0]!r}.")
    return scores(ratings, purpose)


def scores(ratings: Ratings, purpose: str, categories: Iterable[Any] | None = None) -> Floats:
    """The ratings as numbers, raters by items, with NaN where one is missing."""
    if categories is None and _all_numeric(ratings.blocks):
        return _finite(np.ascontiguousarray(_stack(ratings.blocks), dtype=float), purpose)
    codes, scale = encode(ratings, categories)
    return np.append(np.nan, scale.points(purpose))[codes]


def _finite(values: Floats, purpose: str) -> Floats:
    if np.isinf(values).any():
        raise ValueError(f"{purpose} needs finite ratings, but one is infinite.")
    return values


def _all_numeric(blocks: list[Any]) -> bool:
    return all(isinstance(b, np.ndarray) and b.dtype.kind in NUMERIC_KINDS for b in blocks)


def _stack(blocks: list[Any]) -> NDArray[Any]:
    return np.asarray(blocks[0] if blocks[0].ndim == 2 else blocks)


def _encode_whole_numbers(blocks: list[Any]) -> tuple[Codes, list[Any]] | None:
    """Code by subtraction, or give None if the labels are not a short run of whole numbers.

    Hashing them like other labels would leave Cohen's kappa under twice its peers' speed.
    """
    if not _all_numeric(blocks):
        return None
    values = _stack(blocks)
    low, high = np.fmin.reduce(values, axis=None).item(), np.fmax.reduce(values, axis=None).item()
    if not (high - low < WIDEST_INTEGER_SCALE and abs(low) < LARGEST_EXACT_FLOAT and low % 1 == 0):
        return None
    labels: list[Any] = list(range(int(low), int(high) + 1))
    if values.dtype.kind == "f":
        exact = np.subtract(values, low - 1, dtype=float, order="C")
        codes = np.fmax(exact, MISSING, out=exact).astype(np.uint16)  # fmax replaces NaN
        if (codes != exact).any():
            return None
    else:
        codes = np.subtract(values, low - 1, dtype=np.int64).astype(np.uint16, order="C")
    if values.dtype.kind == "b":
        labels = [bool(label) for label in labels]
    seen = np.bincount(codes.ravel())[1:]
    if np.count_nonzero(seen) == len(seen):
        return codes, labels
    used = [labels[position] for position in np.flatnonzero(seen)]
    return _recode(codes, labels, used), used


def _encode_labels(blocks: list[Any]) -> tuple[Codes, list[Any]]:
    found = [_factorize(block) for block in blocks]
    labels = _sorted_labels({label: None for _, seen in found for label in seen})
    return _stack([_recode(codes + 1, seen, labels) for codes, seen in found]), labels


def _factorize(block: Any) -> tuple[NDArray[np.intp], list[Any]]:
    try:
        codes, labels = pd.factorize(block if block.ndim == 1 else block.ravel())
    except TypeError as error:
        raise TypeError(f"Each rating must be one label or number ({error}).") from None
    return codes.reshape(block.shape), labels.tolist()


def _sorted_labels(labels: Iterable[Any]) -> list[Any]:
    try:
        return sorted(labels)
    except TypeError:
        spellings = {f"{float(label):g}" for label in labels if isinstance(label, Real)}
        for text in spellings.intersection(labels):
            raise ValueError(
                f"The ratings hold both the number {text} and the text {text!r}, which would "
                "count as a disagreement. Convert them to one type."
            ) from None
        return sorted(labels, key=str)


def _ordered_categories(blocks: list[Any]) -> list[Any] | None:
    orders = [b.categories.tolist() for b in blocks if isinstance(b, pd.Categorical) and b.ordered]
    for order in orders:
        if order != orders[0]:
            raise ValueError(
                f"The raters' ordered categories differ: {orders[0]!r} and {order!r}. "
                "Give each rater the same categories, in the same order."
            )
    return orders[0] if orders else None


def _recode(codes: NDArray[Any], labels: list[Any], new_labels: list[Any]) -> Codes:
    numbering = {label: code for code, label in enumerate(new_labels, start=1)}
    new_codes = [MISSING, *(numbering.get(label, MISSING) for label in labels)]
    return np.array(new_codes, dtype=np.min_scalar_type(len(numbering))).take(codes)
