"""What can be worked out from one season's table. Each value is computed when first asked for."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import raterlib

ANALYSTS = ["A", "B", "C", "D"]
COLUMNS = pd.Index(["day", *ANALYSTS, "observed"])
LEVELS = [1, 2, 3, 4]


class Facts:
    def __init__(self, table: pd.DataFrame) -> None:
        # Issuing tries thousands of tables, and arrays are far quicker to slice than frames.
        self.cells = table.to_numpy()
        self.days, self.ratings = self.cells[:, 0], self.cells[:, 1:]
        self.calls, self.observed = self.ratings[:, :-1], self.ratings[:, -1]
        self.a = self.calls[:, 0]

    @cached_property
    def days_at_level(self) -> Any:
        return (self.observed[:, None] == LEVELS).sum(axis=0)

    @cached_property
    def counts(self) -> Any:
        """A's forecast down the side, and the observed level across the top."""
        return (self.a[:, None] == LEVELS).T.astype(int) @ (self.observed[:, None] == LEVELS)

    @cached_property
    def heidke(self) -> raterlib.CohenKappa:
        return raterlib.heidke_skill_score(self.counts)

    @cached_property
    def pooled(self) -> raterlib.Agreement:
        return raterlib.scott_pi(self.a, self.observed)

    @cached_property
    def lazy(self) -> raterlib.CohenKappa:
        commonest = LEVELS[self.days_at_level.argmax()]
        return raterlib.cohen_kappa(np.full_like(self.observed, commonest), self.observed)

    @cached_property
    def linear(self) -> raterlib.CohenKappa:
        return raterlib.cohen_kappa(self.a, self.observed, weights="linear")

    @cached_property
    def quadratic(self) -> raterlib.CohenKappa:
        return raterlib.cohen_kappa(self.a, self.observed, weights="quadratic")

    @cached_property
    def pairs(self) -> raterlib.PairwiseKappa:
        return raterlib.pairwise_kappa(self.calls)

    @cached_property
    def votes(self) -> Any:
        """How many analysts chose each level, as days by levels."""
        return (self.calls[:, :, None] == LEVELS).sum(axis=1)

    @cached_property
    def fleiss(self) -> raterlib.FleissKappa:
        return raterlib.fleiss_kappa(self.calls)

    @cached_property
    def fleiss_with_observed(self) -> raterlib.FleissKappa:
        return raterlib.fleiss_kappa(self.ratings)

    @cached_property
    def by_level(self) -> dict[str, Any]:
        """`kappa`, `z` and `p_value`, each in the order of LEVELS."""
        table = self.fleiss.by_category
        return dict(zip(table.columns.tolist(), table.to_numpy().T, strict=True))

    @cached_property
    def hardest(self) -> int:
        """The place in LEVELS of the level with the lowest kappa."""
        return int(self.by_level["kappa"].argmin())

    @property
    def hardest_p(self) -> float:
        return float(self.by_level["p_value"][self.hardest])
