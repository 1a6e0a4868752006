"""The six intraclass correlations of Shrout and Fleiss (1979) and McGraw and Wong (1996)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
from scipy.special import fdtri

from ._anova import FTest, MeanSquares, analyse, f_test
from ._arithmetic import ratio
from ._coding import scores
from ._icc_interval import item_spread, joint_end, variance_factors
from ._inputs import Missing, Table, check_choice, from_table
from .result import NO_INTERVAL, Estimate, Method, format_amount, format_p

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
class ICC(Estimate):
    """The mean squares and variance components are the two-way ANOVA's, whatever the form.

    A variance component is an estimate and can be negative. It is never truncated. A one-way
    ICC of a table with gaps does not look at the raters, so their terms are NaN.
    """

    interval_methods: ClassVar[dict[Method, str]] = {"score": "score", "f": "F"}

    model: Model
    type: Type
    unit: Unit
    _squares: MeanSquares

    @property
    def n_raters(self) -> int:
        return self._squares.design.k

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
        return (self.ms_items - self.ms_error) / self._squares.design.per_item

    @property
    def var_raters(self) -> float:
        """Some raters being harsher than others."""
        return (self.ms_raters - self.ms_error) / self._squares.design.per_rater

    @property
    def var_error(self) -> float:
        """Disagreement that neither the item nor the rater's harshness explains."""
        return self.ms_error

    @property
    def sem(self) -> float:
        """The standard error of measurement: how far one score typically is from the item's own.

        It is in the ratings' units, and counts the same sources of error as the ICC's form.
        """
        noise, harshness = _noise_and_harshness(self._squares, self.model, self.type)
        averaged = self._squares.design.averaged if self.unit == "average" else 1
        return math.sqrt(max(noise + harshness, 0) / averaged)

    @property
    def f_test(self) -> FTest:
        """The test that the items differ, which is the test of ICC = 0."""
        design, items, _, error, within, _ = self._squares
        if self.model == "oneway":
            return f_test(items, within, design.df_items, design.df_within)
        return f_test(items, error, design.df_items, design.df_error)

    @property
    def rater_f_test(self) -> FTest:
        """The test that the raters differ in harshness."""
        design = self._squares.design
        return f_test(self.ms_raters, self.ms_error, design.df_raters, design.df_error)

    @property
    def p_value(self) -> float:
        return self.f_test.p_value

    @property
    def rater_p_value(self) -> float:
        return self.rater_f_test.p_value

    def _interval(self, quantile: float, method: Method) -> tuple[float, float]:
        if method == "f":
            return self._f_interval(quantile)
        if self.value > 1:  # ICC(2,k) exceeds 1 if its total variance is negative.
            return NO_INTERVAL
        ends = self._score_interval(quantile)
        return ends if self.unit == "single" else _stepped_up(ends, self._squares.design.averaged)

    def _single(self, squares: MeanSquares) -> float:
        return float(ratio(*_signal_and_total(squares, self.model, self.type, "single")))

    def _score_interval(self, quantile: float) -> tuple[float, float]:
        """For a single rating, whatever the unit."""
        squares, value = self._squares, self._single(self._squares)
        spread = item_spread(squares, 1 - value, count_harshness=self.type == "agreement")
        high, low = (1 - loss for loss in spread.loss_interval(quantile))
        if self.model == "oneway" or self.type == "consistency" or value <= 0:
            return low, high
        if_alike, if_unlike = (
            self._single(squares._replace(raters=squares.raters * factor))
            for factor in variance_factors(squares.design.df_raters, quantile)
        )
        return joint_end(value, low, if_unlike, 0), joint_end(value, high, min(if_alike, 1), 1)

    def _f_interval(self, quantile: float) -> tuple[float, float]:
        """McGraw and Wong's interval: the estimate with MS_items scaled by quantiles of F."""
        if self.value == 1:
            return NO_INTERVAL
        df_items, df_error = self._squares.design.df_items, self._interval_df()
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
        design, raters, error = self._squares.design, self.ms_raters, self.ms_error
        n, k = design.per_rater, design.per_item
        single = self._single(self._squares)
        of_raters = k * single * raters
        of_error = (n * (1 + (k - 1) * single) - k * single) * error
        share = ratio(of_raters, of_raters + of_error)
        return float(1 / (share**2 / design.df_raters + (1 - share) ** 2 / df_error))

    def _reason(self) -> str:
        if self.ms_items == 0:
            return "every item has the same mean rating, so there is nothing to tell apart"
        return "the estimated total variance is not above zero"

    def _reason_for_no_interval(self) -> str:
        return "the items are too few, or differ too little, to give one"

    def _details(self) -> dict[str, str]:
        rows = {
            "form": f"{self.model}, {self.type}, {self.unit}",
            "standard error of measurement": format_amount(self.sem),
            "p-value (items differ)": format_p(self.p_value),
            "p-value (raters differ)": format_p(self.rater_p_value),
            "variance from items": format_amount(self.var_items),
            "variance from raters": format_amount(self.var_raters),
            "variance from error": format_amount(self.var_error),
            "raters": str(self.n_raters),
        }
        if self.n_raters == 2 and (self.model, self.type) == ("twoway", "agreement"):
            rows["raters"] += " (the interval allows for other raters, so with two it is wide)"
        if math.isnan(self.ms_raters):
            del rows["p-value (raters differ)"], rows["variance from raters"]
        return rows


def icc(
    table: Table,
    *,
    model: Model = "twoway",
    type: Type = "agreement",
    unit: Unit = "single",
    categories: Iterable[Any] | None = None,
    missing: Missing | None = None,
) -> ICC:
    """What share of the variation in a rating comes from the item being rated?

    By default ICC(2,1) = var_items / (var_items + var_raters + var_error), from a two-way ANOVA
    of `table`, which has a row per item and a column per rater. Text ratings need `categories`,
    from lowest to highest.

    Use model="oneway" if each item had different raters, type="consistency" if a rater who is
    always harsher should not count against the panel, and unit="average" if decisions will
    rest on the mean of all the raters.

    missing="drop" uses only the items that every rater rated, and missing="keep" uses every
    rating. The default is to drop, except in a one-way model without two such items.

    >>> judges = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9],
    ...           [6, 2, 4, 7]]
    >>> round(icc(judges).value, 2), round(icc(judges, type="consistency").value, 2)
    (0.29, 0.71)
    >>> round(icc([[1, 2, None], [None, 4, 5], [8, None, 7]], model="oneway").value, 2)
    0.95
    """
    check_form(model, type, unit)
    check_choice("missing", missing, (None, "drop", "keep"))
    ratings = scores(from_table(table), "The ICC", categories)
    if missing is None and model == "oneway" and (~np.isnan(ratings)).all(axis=0).sum() < 2:
        missing = "keep"
    squares = analyse(ratings, missing or "drop", one_way=model == "oneway")
    return icc_of(squares, ratings.shape[1], model, type, unit)


def icc_forms(
    table: Table,
    *,
    categories: Iterable[Any] | None = None,
    missing: Missing = "drop",
    method: Method = "score",
) -> pd.DataFrame:
    """All six ICCs side by side, with their F tests and 95% intervals.

    `method` is that of `confidence_interval`, and the other options are `icc`'s.

    >>> icc_forms([[1, 2], [3, 3], [4, 6], [7, 7]])["icc"].round(2).tolist()
    [0.9, 0.9, 0.92, 0.95, 0.95, 0.96]
    """
    rows = []
    for each in every_form(table, categories, missing):
        form, ends = (each.model, each.type, each.unit), each.confidence_interval(method=method)
        rows.append((*form, each.value, *ends, *each.f_test, each.p_value))
    columns = ["model", "type", "unit", "icc", "low", "high", *FTest._fields, "p_value"]
    return pd.DataFrame(rows, index=list(FORMS.values()), columns=columns)


def every_form(table: Table, categories: Iterable[Any] | None, missing: Missing) -> list[ICC]:
    check_choice("missing", missing, ("drop", "keep"))
    ratings = scores(from_table(table), "The ICC", categories)
    two_way = analyse(ratings, missing, one_way=False)
    one_way = analyse(ratings, missing, one_way=True) if missing == "keep" else two_way
    squares = {"oneway": one_way, "twoway": two_way}
    return [icc_of(squares[form[0]], ratings.shape[1], *form) for form in FORMS]


def check_form(model: Model, type: Type, unit: Unit) -> None:
    check_choice("model", model, ("oneway", "twoway"))
    check_choice("type", type, ("agreement", "consistency"))
    check_choice("unit", unit, ("single", "average"))
    if (model, type, unit) not in FORMS:
        raise ValueError("type='consistency' needs model='twoway': one-way models have no raters.")


def icc_of(squares: MeanSquares, n_given: int, model: Model, type: Type, unit: Unit) -> ICC:
    signal, total = _signal_and_total(squares, model, type, unit)
    # With gaps, negative estimates can outweigh the rest, and a ratio of two would look positive.
    value = math.nan if total < 0 and squares.design.has_gaps else ratio(signal, total)
    name, n = FORMS[model, type, unit], squares.design.n
    return ICC(name, value, n, n_given - n, model, type, unit, squares)


def _stepped_up(ends: tuple[float, float], raters: float) -> tuple[float, float]:
    """Spearman and Brown's formula for the mean of several ratings, which has no lower bound."""
    low, high = (
        -math.inf if (total := 1 + (raters - 1) * end) <= 0 else raters * end / total
        for end in ends
    )
    return low, high


def _noise_and_harshness(squares: MeanSquares, model: Model, type: Type) -> tuple[float, float]:
    """The two variances that count against one rating in this form."""
    if model == "oneway":
        return squares.within, 0.0
    harshness = (squares.raters - squares.error) / squares.design.per_rater
    return squares.error, harshness if type == "agreement" else 0.0


def _signal_and_total(
    squares: MeanSquares, model: Model, type: Type, unit: Unit
) -> tuple[float, float]:
    """The items' variance and the total variance of one score, both times `per_item`."""
    noise, harshness = _noise_and_harshness(squares, model, type)
    k = squares.design.per_item / (squares.design.averaged if unit == "average" else 1)
    signal, total = squares.items - noise, squares.items + (k - 1) * noise + k * harshness
    # What is left when equal mean squares cancel is only rounding, and must not pass for a sign.
    least = 1e-13 * max(squares.items, noise)
    return signal if abs(signal) > least else 0.0, total if abs(total) > least else 0.0
