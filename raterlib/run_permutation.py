"""Kappa for marks that come in runs, such as seizures marked second by second."""

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import beyond_chance
from ._coding import encode
from ._inputs import Column, column_values, from_pair
from .result import Agreement, format_p

MAX_PERMUTATIONS = 10_000_000
RUNS_AT_ONCE = 200_000


@dataclass(frozen=True, repr=False, eq=False)
class RunPermutationKappa(Agreement):
    """`null_agreement` holds each permuted pair's share of agreeing marks; `p_e` is its mean."""

    p_value: float
    null_agreement: NDArray[np.float64]

    @property
    def null_distribution(self) -> NDArray[np.float64]:
        """Each permuted pair's kappa, on the same scale as `value`."""
        return np.asarray(beyond_chance(self.null_agreement, self.p_e))

    @property
    def agreement_sd(self) -> float:
        """The standard deviation of `null_agreement`. Over √permutations, it is p_e's error."""
        return float(self.null_agreement.std())

    def _reason(self) -> str:
        return "every shuffle of the runs agrees perfectly, so chance explains all of the agreement"

    def _details(self) -> dict[str, str]:
        return {
            "p-value": format_p(self.p_value),
            **super()._details(),
            "permutations": f"{len(self.null_agreement):,}",
        }


def runs(x: Column) -> pd.DataFrame:
    """The unbroken stretches of one label: each one's `value`, `start` position and `length`.

    >>> runs([0, 0, 1, 1, 1, 0])
       value  start  length
    0      0      0       2
    1      1      2       3
    2      0      5       1
    """
    marks = _unbroken(x, "x")
    lengths = _run_lengths(marks)
    starts = lengths.cumsum() - lengths
    return pd.DataFrame({"value": marks[starts], "start": starts, "length": lengths}, copy=False)


def run_permutation_kappa(
    x: Column,
    y: Column,
    *,
    permutations: int = 10_000,
    rng: np.random.Generator | int | None = None,
) -> RunPermutationKappa:
    """Do two readers of a recording agree more than if their events fell at unrelated times?

    Neighbouring seconds are alike, so the ordinary test of kappa is overconfident. Here each
    reader's runs of 1s are shuffled among themselves, and so are the runs of 0s, keeping the
    alternation and the first state. p_e is the mean agreement of the shuffled pairs. The
    one-sided p-value is (1 + pairs that agree at least as much as x and y) / (1 + permutations).
    The description that we followed leaves the shuffle open, and this is our reading of it.

    `rng` is a NumPy generator or a seed. Missing marks are refused: a gap would join two runs.

    >>> x, y = [0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0], [0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 0]
    >>> result = run_permutation_kappa(x, y, rng=1)
    >>> result.p_o, round(result.p_e, 1)
    (0.75, 0.6)
    """
    if not isinstance(permutations, Integral) or not 1 <= permutations <= MAX_PERMUTATIONS:
        raise ValueError(
            f"permutations must be a whole number from 1 to {MAX_PERMUTATIONS:,}, "
            f"not {permutations!r}."
        )
    ratings = from_pair(x, y)
    marks = list(map(_unbroken, ratings.blocks, ratings.raters))
    (first, second), scale = encode(ratings._replace(blocks=marks))
    if len(scale.categories) > 2:
        raise ValueError(
            "x and y must use the same two labels, such as 0 and 1, but they use "
            f"{len(scale.categories)}, starting with {scale.categories[:3]!r}."
        )
    observed = int(np.count_nonzero(first == second))
    shuffled = _shuffled_agreements(first, second, int(permutations), np.random.default_rng(rng))
    return RunPermutationKappa._of(
        "Run-permutation kappa",
        (observed, float(shuffled.mean()), len(first)),
        n_items=len(first),
        n_given=len(first),
        p_value=(1 + int(np.count_nonzero(shuffled >= observed))) / (1 + len(shuffled)),
        null_agreement=shuffled / len(first),
    )


def _unbroken(column: Column, name: Hashable) -> NDArray[Any]:
    marks = np.asarray(column_values(column, str(name)))
    if (gaps := pd.isna(marks)).any():
        raise ValueError(
            f"Runs need an unbroken record, but {name} has a missing mark at position "
            f"{gaps.argmax()}. Fill the gap, or analyse the stretches on either side apart."
        )
    return marks


def _run_lengths(marks: NDArray[Any]) -> NDArray[np.intp]:
    edges = np.concatenate(([True], marks[1:] != marks[:-1], [True])).nonzero()[0]
    return edges[1:] - edges[:-1]


def _shuffled_agreements(
    first: NDArray[Any], second: NDArray[Any], permutations: int, rng: np.random.Generator
) -> NDArray[np.int64]:
    """How many marks agree in each shuffled pair, without rebuilding either sequence.

    Whenever either reader changes state, agreement turns to disagreement or back. So with both
    readers' run ends in one sorted list, every second gap agrees or differs as the first mark did.
    """
    lengths = _run_lengths(first), _run_lengths(second)
    step = max(1, RUNS_AT_ONCE // sum(map(len, lengths)))
    as_opened = np.empty(permutations, dtype=np.int64)
    for done in range(0, permutations, step):
        count = min(step, permutations - done)
        ends = np.hstack([_shuffled_ends(each, count, rng) for each in lengths])
        ends.sort(axis=1)
        # Both records end together. Counting that end once or twice closes the last gap.
        ends = ends[:, : ends.shape[1] - 1 + ends.shape[1] % 2]
        as_opened[done : done + count] = ends[:, ::2].sum(axis=1) - ends[:, 1::2].sum(axis=1)
    return as_opened if first[0] == second[0] else len(first) - as_opened


def _shuffled_ends(lengths: NDArray[Any], count: int, rng: np.random.Generator) -> NDArray[Any]:
    shuffled = np.tile(lengths, (count, 1))
    for same_state in (shuffled[:, ::2], shuffled[:, 1::2]):
        rng.permuted(same_state, axis=1, out=same_state)
    return shuffled.cumsum(axis=1, dtype=np.int32)
