"""The facts about one column's values that the layouts ask for."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from raterlib.tables.columns import Column

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

ROWS_SAMPLED = 2_000
FEWEST_ROWS_TO_JUDGE = 10
MOST_GRADES = 11  # A scale from 0 to 10 has this many.
MAX_CATEGORIES = 500
MISSING_CODES = (-9999, -999, -99, -9, 88, 99, 888, 999, 9999)
MOMENT = re.compile(r"\d\d?:\d\d|\d{1,4}([-/.])(\d\d?|[A-Za-z]{3})\1\d{2,4}")


@dataclass(frozen=True, eq=False)
class Profile(Column):
    """A column, with the facts about its values that the layouts ask for."""

    @cached_property
    def _sample(self) -> NDArray[Any]:
        filled = self.spellings[pd.notna(self.values)[self.spellings]]
        return self.values[filled[spread(len(filled))]]

    @cached_property
    def numbers(self) -> Floats:
        """A sample of the numbers, in the file's order."""
        if self.is_numeric:
            return self._sample.astype(float)
        return np.array([cell for cell in self._sample if isinstance(cell, float)])

    @cached_property
    def labels(self) -> list[str]:
        """A sample of the cells that are not numbers."""
        return [] if self.is_numeric else [cell for cell in self._sample if isinstance(cell, str)]

    @property
    def holds_numbers(self) -> bool:
        return len(self.numbers) > len(self.labels)

    @cached_property
    def is_whole(self) -> bool:
        return self.holds_numbers and not (self.numbers % 1).any()

    @cached_property
    def n_values(self) -> int:
        return self.n_codes if self.texts is None else int(pd.Series(self.values).nunique())

    @cached_property
    def span(self) -> tuple[float, float]:
        """Where nearly all the numbers lie, leaving aside codes such as 99."""
        usual = self.numbers[~np.isin(self.numbers, MISSING_CODES)]
        low, high = np.quantile(
            usual if len(usual) else self.numbers, [0.01, 0.99], method="nearest"
        )
        return float(low), float(high)

    @cached_property
    def could_be_ratings(self) -> bool:
        """False of an empty column, and of dates, prose and other text that hardly repeats."""
        if self.holds_numbers or not self.labels:
            return self.holds_numbers
        repeats = self.n_values <= max(MOST_GRADES, min(0.6 * self.n_filled, MAX_CATEGORIES))
        is_prose = self.n_values == self.n_filled > 2 and all(
            text.count(" ") > 2 for text in self.labels
        )
        return repeats and not is_prose and not all(map(MOMENT.search, self.labels[:20]))

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it is whole numbers that never repeat, in order or without a gap."""
        if not (self.is_whole and self.is_unique and self.n_filled > 2):
            return False
        steps = np.diff(self.numbers)
        has_no_gap = self.is_numeric and np.ptp(self.values[:-1]) == self.n_filled - 1
        return bool((steps > 0).all() or (steps < 0).all() or has_no_gap)


def spread(count: int) -> Rows:
    """Rows from all over a table, the same ones every time."""
    if count <= ROWS_SAMPLED:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, ROWS_SAMPLED, replace=False))
