"""The six intraclass correlations of Shrout and Fleiss (1979) and McGraw and Wong (1996)."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import fdtri

from ._anova import FTest, MeanSquares, f_test, mean_squares
from ._arithmetic import ratio, upper_quantile
from ._coding import scores
from ._inputs import Table, check_choice, from_table
from .result import Result, format_interval, format_number, format_p

Model = Literal["oneway", "twoway"]
Type = Literal["agreement", "consistency"]
Unit = Literal["single", "average"]

FORMS: dict[tuple[Model, Type, Unit], str] = {
    ("oneway", "agreement", "single"): "ICC(1,1)",
    ("twoway", "agreement", "single"): "ICC(2,1)",
    ("twoway", "consistency", "single"): "ICC(3,1)",
    ("oneway", "agreement", "average"): "ICC(1,k)",
    ("twoway", "agreement", "average"): "ICC(2,k)",
    ("twoway", "consistency", "average"): "ICC(3,k)",
}


@dataclass(frozen=True, repr=False, eq=False)
class ICC(Result):
    """The mean squares and variance components are the two-way ANOVA's, whatever the form.

    A variance component is an estimate and can be negative. It is never truncated.
    """

    model: Model
    type: Type
    unit: Unit
    _squares: MeanSquares

    @property
    def n_raters(self) -> int:
        return self._squares.k

    @property
    def ms_items(self) -> float:
        return self._squares.items

    @property
    def ms_raters(self) -> float:
        return self._squares.raters

    @property
    def ms_error(self) -> float:
        return self._squares.error

    @property
    def var_items(self) -> float:
        """Real differences between the items."""
        return (self.ms_items - self.ms_error) / self.n_raters

    @property
    def var_raters(self) -> float:
        """Some raters being harsher than others."""
        return (self.ms_raters - self.ms_error) / self.n_items

    @property
    def var_error(self) -> float:
        """Disagreement that neither the item nor the rater's harshness explains."""
        return self.ms_error

    @property
    def f_test(self) -> FTest:
        """The test that the items differ, which is the test of ICC = 0."""
        n, k, items, _, error, within = self._squares
        if self.model == "oneway":
            return f_test(items, within, n - 1, n * (k - 1))
        return f_test(items, error, n - 1, (n - 1) * (k - 1))

    @property
    def rater_f_test(self) -> FTest:
        """The test that the raters differ in harshness."""
        n, k, _, raters, error, _ = self._squares
        return f_test(raters, error, k - 1, (n - 1) * (k - 1))

    @property
    def p_value(self) -> float:
        return self.f_test.p_value

    @property
    def rater_p_value(self) -> float:
        return self.rater_f_test.p_value

    def confidence_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """McGraw and Wong's interval: the estimate with MS_items scaled by quantiles of F."""
        quantile = upper_quantile(confidence)
        if self.value == 1 or math.isnan(self.value):
            return self.value, self.value
        df_items, df_error = self.n_items - 1, self._interval_df()
        factors = 1 / fdtri(df_items, df_error, quantile), fdtri(df_error, df_items, quantile)
        ends = []
        for factor in factors:
            scaled = self._squares._replace(items=self.ms_items * float(factor))
            signal, total = _signal_and_total(scaled, self.model, self.type, self.unit)
            # ICC(2,k) falls without bound as its denominator nears zero.
            ends.append(-math.inf if total <= 0 else signal / total)
        return ends[0], ends[1]

    def _interval_df(self) -> float:
        """Absolute agreement mixes two mean squares, so it needs Satterthwaite's approximation."""
        df_error = self.f_test.df_error
        if self.model == "oneway" or self.type == "consistency":
            return df_error
        n, k, _, raters, error, _ = self._squares
        single = ratio(*_signal_and_total(self._squares, "twoway", "agreement", "single"))
        of_raters = k * single * raters
        of_error = (n * (1 + (k - 1) * single) - k * single) * error
        share = ratio(of_raters, of_raters + of_error)
        return float(1 / (share**2 / (k - 1) + (1 - share) ** 2 / df_error))

    def _reason(self) -> str:
        if self.ms_items == 0:
            return "every item has the same mean rating, so there is nothing to tell apart"
        return "the estimated total variance is zero"

    def _details(self) -> dict[str, str]:
        return {
            "form": f"{self.model}, {self.type}, {self.unit}",
            "95% interval": format_interval(*self.confidence_interval()),
            "p-value (items differ)": format_p(self.p_value),
            "p-value (raters differ)": format_p(self.rater_p_value),
            "variance from items": format_number(self.var_items),
            "variance from raters": format_number(self.var_raters),
            "variance from error": format_number(self.var_error),
            "raters": str(self.n_raters),
        }


def icc(
    table: Table, *, model: Model = "twoway", type: Type = "agreement", unit: Unit = "single"
) -> ICC:
    """What share of the variation in a rating comes from the item being rated?

    By default ICC(2,1) = var_items / (var_items + var_raters + var_error), from a two-way ANOVA
    of `table`, which has a row per item and a column per rater. Items with a missing rating
    are dropped.

    Use model="oneway" if each item had different raters, type="consistency" if a rater who is
    always harsher should not count against the panel, and unit="average" if decisions will
    rest on the mean of all the raters.

    >>> judges = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9],
    ...           [6, 2, 4, 7]]  # Shrout and Fleiss (1979), table 2
    >>> round(icc(judges).value, 2), round(icc(judges, type="consistency").value, 2)
    (0.29, 0.71)
    """
    check_form(model, type, unit)
    complete, dropped = complete_items(scores(from_table(table), "The ICC"))
    return icc_of(mean_squares(complete), dropped, model, type, unit)


def icc_forms(table: Table) -> pd.DataFrame:
    """All six ICCs side by side, with their F tests and 95% intervals.

    >>> icc_forms([[1, 2], [3, 3], [4, 6], [7, 7]])["icc"].round(2).tolist()
    [0.9, 0.9, 0.92, 0.95, 0.95, 0.96]
    """
    complete, dropped = complete_items(scores(from_table(table), "The ICC"))
    squares = mean_squares(complete)
    rows = []
    for form in FORMS:
        each = icc_of(squares, dropped, *form)
        rows.append((*form, each.value, *each.confidence_interval(), *each.f_test, each.p_value))
    columns = ["model", "type", "unit", "icc", "low", "high", *FTest._fields, "p_value"]
    return pd.DataFrame(rows, index=list(FORMS.values()), columns=columns)


def check_form(model: Model, type: Type, unit: Unit) -> None:
    check_choice("model", model, ("oneway", "twoway"))
    check_choice("type", type, ("agreement", "consistency"))
    check_choice("unit", unit, ("single", "average"))
    if (model, type, unit) not in FORMS:
        raise ValueError("type='consistency' needs model='twoway': one-way models have no raters.")


def complete_items(ratings: NDArray[np.float64]) -> tuple[NDArray[np.float64], int]:
    """The items that every rater rated, and how many others there were."""
    gaps = np.isnan(ratings).any(axis=0)
    dropped = int(np.count_nonzero(gaps))
    if gaps.size - dropped < 2:
        raise ValueError(
            "The ICC needs at least two items that every rater rated, but table has "
            f"{gaps.size - dropped}. krippendorff_alpha can use incomplete items."
        )
    return (ratings.compress(~gaps, axis=1) if dropped else ratings), dropped


def icc_of(squares: MeanSquares, dropped: int, model: Model, type: Type, unit: Unit) -> ICC:
    value = ratio(*_signal_and_total(squares, model, type, unit))
    return ICC(FORMS[model, type, unit], value, squares.n, dropped, model, type, unit, squares)


def _signal_and_total(
    squares: MeanSquares, model: Model, type: Type, unit: Unit
) -> tuple[float, float]:
    """The items' variance and the total variance of one score, both times k."""
    n, k, items, raters, error, within = squares
    noise = within if model == "oneway" else error
    harshness = (raters - error) / n if (model, type) == ("twoway", "agreement") else 0.0
    if unit == "single":
        return items - noise, items + (k - 1) * noise + k * harshness
    return items - noise, items + harshness
