"""What can be worked out from one season's table."""

import pandas as pd

import raterlib
from autograder.homework import Unsuitable

ANALYSTS = ["A", "B", "C", "D"]
COLUMNS = pd.Index(["day", *ANALYSTS, "observed"])
LEVELS = [1, 2, 3, 4]
LEAST_DAYS = 20


class Facts:
    def __init__(self, table: pd.DataFrame) -> None:
        # Issuing tries thousands of tables, and arrays are far quicker to slice than frames.
        self.cells = table.to_numpy()
        self.days, self.ratings = self.cells[:, 0], self.cells[:, 1:]
        self._check_form()
        self.calls, self.observed = self.ratings[:, :-1], self.ratings[:, -1]
        a = self.calls[:, 0]

        self.heidke = raterlib.cohen_kappa(a, self.observed)
        self.pooled = raterlib.scott_pi(a, self.observed)
        self.linear = raterlib.cohen_kappa(a, self.observed, weights="linear")
        self.quadratic = raterlib.cohen_kappa(a, self.observed, weights="quadratic")
        # A's forecast goes down the side, and the observed level across the top.
        self.counts = (a[:, None] == LEVELS).T.astype(int) @ (self.observed[:, None] == LEVELS)
        self.days_at_level = self.counts.sum(axis=0)
        self.lazy_correct = self.days_at_level.max() / len(self.days)

        self.pairs = raterlib.pairwise_kappa(self.calls)
        self.fleiss = raterlib.fleiss_kappa(self.calls)
        self.fleiss_with_observed = raterlib.fleiss_kappa(self.ratings)
        # How many analysts chose each level, as days by levels.
        self.votes = (self.calls[:, :, None] == LEVELS).sum(axis=1)
        self.kappa_by_level, self.z_by_level, p_by_level = self.fleiss.by_category.to_numpy().T
        # The place in LEVELS of the level with the lowest kappa.
        self.hardest = self.kappa_by_level.argmin()
        self.hardest_p = p_by_level[self.hardest]

    def _check_form(self) -> None:
        if self.cells.dtype.kind != "i" or self.ratings.min() < 1 or self.ratings.max() > 4:
            raise Unsuitable(
                "day must be a whole number and every level 1, 2, 3 or 4, with no gaps"
            )
        if len(set(self.days.tolist())) < max(LEAST_DAYS, len(self.days)):
            raise Unsuitable(f"it needs at least {LEAST_DAYS} rows, each with its own day number")
