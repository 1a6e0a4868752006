"""What can be worked out from one table of calls."""

from typing import Any

import numpy as np
import pandas as pd

import raterlib
from autograder.homework import Unsuitable

GRADERS = ["A", "B", "C", "D", "E"]
COLUMNS = pd.Index(["pushup", *GRADERS])
WITHOUT_D = ["A", "B", "C", "E"]
LEAST_REPS = 10


class Anova:
    """The two-way ANOVA of some graders' calls. Each list is in the order reps, graders, error."""

    def __init__(self, ids: Any, calls: Any) -> None:
        self.calls = calls
        self.icc = icc = raterlib.icc(calls)
        self.mean_squares = [icc.ms_items, icc.ms_raters, icc.ms_error]
        self.variances = [icc.var_items, icc.var_raters, icc.var_error]
        # The mean squares when `pushup` is wrongly fitted as one slope, not as a label per rep.
        n, k = calls.shape
        centred = ids - ids.mean()
        on_slope = float(centred @ calls.sum(axis=1)) ** 2 / (k * float(centred @ centred))
        left_over = (n - 1) * (icc.ms_items + (k - 1) * icc.ms_error) - on_slope
        self.df_with_slope = n * k - k - 1
        self.with_slope = [on_slope, icc.ms_raters, left_over / self.df_with_slope]

    def other_icc(self, **form: Any) -> float:
        return raterlib.icc(self.calls, **form).value


class Facts:
    def __init__(self, table: pd.DataFrame) -> None:
        # Issuing tries thousands of tables, and arrays are far quicker to slice than frames.
        self.cells = table.to_numpy()
        self.ids, self.calls = self.cells[:, 0], self.cells[:, 1:]
        self._check_form()
        self.of = dict(zip(GRADERS, self.calls.T, strict=True))
        self.no_reps = dict(zip(GRADERS, self.calls.sum(axis=0).tolist(), strict=True))

        self.b_e = raterlib.cohen_kappa(self.of["B"], self.of["E"])
        self.b_e_counts = np.bincount(2 * self.of["B"] + self.of["E"], minlength=4).reshape(2, 2)
        self.b_e_pooled = raterlib.scott_pi(self.of["B"], self.of["E"])
        self.a_d = raterlib.cohen_kappa(self.of["A"], self.of["D"])
        self.pairs = raterlib.pairwise_kappa(self.of)
        self.everyone = Anova(self.ids, self.calls)
        self.without_d = Anova(self.ids, self.calls[:, [GRADERS.index(name) for name in WITHOUT_D]])

    def _check_form(self) -> None:
        if self.cells.dtype.kind != "i" or self.calls.min() < 0 or self.calls.max() > 1:
            raise Unsuitable("pushup must be a whole number and every call 0 or 1, with no gaps")
        if len(set(self.ids.tolist())) < max(LEAST_REPS, len(self.ids)):
            raise Unsuitable(
                f"it needs at least {LEAST_REPS} rows, each with its own pushup number"
            )
