"""What can be worked out from one recording."""

import math
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import raterlib
from autograder.homework import Unsuitable

READERS = ["A", "B"]
COLUMNS = pd.Index(["second", *READERS])
# The upper limit keeps a slow but correct loop of shuffles inside a cell's time limit.
LEAST_SECONDS, MOST_SECONDS = 60, 900
KEY_SEED = 0
# The notebook states these two numbers, so change it when you change them.
SHUFFLES = 500
STANDARD_ERRORS = 6
# The key is an estimate too. With this many shuffles its standard error is 0.22 of a student's,
# so the limit lies 5.8 of their combined standard errors away. A normal estimate would miss that
# about once in 100 million times.
KEY_SHUFFLES = 10_000
LEAST_TOLERANCE = 0.001


def run_lengths(marks: Any) -> Any:
    return np.diff(np.flatnonzero(np.diff(marks, prepend=-1, append=-1)))


def chance_from_rates(a: Any, b: Any) -> float:
    """p_e for readers who mark at these rates, which may differ from second to second."""
    return float(np.mean(a * b + (1 - a) * (1 - b)))


class Tolerances:
    """How far a student's Monte Carlo `chance`, `sd` and `kappa` may lie from the key's."""

    def __init__(self, key: raterlib.RunPermutationKappa) -> None:
        sd = key.agreement_sd
        squares = (key.null_agreement - key.p_e) ** 2
        reach = STANDARD_ERRORS / math.sqrt(SHUFFLES)
        self.kurtosis = float((squares * squares).mean()) / sd**4
        self.chance = max(reach * sd, LEAST_TOLERANCE)
        # The variance is the mean of the squares, so it has a standard error like any mean. Its
        # root strays further below the truth than above, so the lower side sets the limit.
        lowest_variance = max(sd**2 - reach * float(squares.std()), 0)
        self.sd = sd - math.sqrt(lowest_variance) + LEAST_TOLERANCE
        # Kappa moves furthest when p_e is too high, so that side sets its limit.
        room = 1 - key.p_e - self.chance
        lowest_kappa = 1 - (1 - key.p_o) / room if room > 0 else -math.inf
        self.kappa = max(key.value - lowest_kappa, LEAST_TOLERANCE)


class Facts:
    def __init__(self, table: pd.DataFrame) -> None:
        # Issuing tries thousands of tables, and arrays are far quicker to slice than frames.
        self.cells = table.to_numpy()
        self.seconds, self.marks = self.cells[:, 0], self.cells[:, 1:]
        self.a, self.b = self.marks.T
        self.n = len(self.seconds)
        self._check_form()
        self.marked = self.marks.sum(axis=0)
        # For each reader, how many marked seconds are followed by another.
        self.stays = (self.marks[:-1] & self.marks[1:]).sum(axis=0)
        # Each reader's run lengths. A record opens quiet, so the events are at odd places.
        self.runs = [run_lengths(self.a), run_lengths(self.b)]
        self.cohen = raterlib.cohen_kappa(self.a, self.b)
        self.backward = raterlib.cohen_kappa(self.a, self.b[::-1])

    def _check_form(self) -> None:
        if self.cells.dtype.kind != "i" or self.marks.min() < 0 or self.marks.max() > 1:
            raise Unsuitable("second must be a whole number and every mark 0 or 1, with no gaps")
        if not LEAST_SECONDS <= self.n <= MOST_SECONDS:
            raise Unsuitable(
                f"it needs {LEAST_SECONDS} to {MOST_SECONDS} rows, so that the shuffles run quickly"
            )

    @property
    def sd_assumed(self) -> float:
        """The spread of p_o among independent seconds, which is what Cohen's z divides by."""
        return (self.cohen.p_o - self.cohen.p_e) / self.cohen.z

    # Shuffling is slow, so it waits until a table has passed the other checks.
    @cached_property
    def shuffled(self) -> raterlib.RunPermutationKappa:
        return raterlib.run_permutation_kappa(
            self.a, self.b, permutations=KEY_SHUFFLES, rng=KEY_SEED
        )

    @cached_property
    def tolerances(self) -> Tolerances:
        return Tolerances(self.shuffled)

    @cached_property
    def chance_with_runs_mixed(self) -> float:
        """p_e when all of a reader's lengths are shuffled together, so that events become gaps."""
        rng, shuffles = np.random.default_rng(KEY_SEED), 2_000
        rates = []
        for lengths in self.runs:
            ends = rng.permuted(np.tile(lengths, (shuffles, 1)), axis=1).cumsum(axis=1)
            onsets, offsets = (
                np.bincount(ends[:, first:-1:2].ravel(), minlength=self.n) for first in (0, 1)
            )
            rates.append((onsets - offsets).cumsum() / shuffles)
        return chance_from_rates(*rates)
