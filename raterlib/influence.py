"""Which rater is the problem?"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ._anova import complete_items, mean_squares
from ._arithmetic import Floats
from ._coding import scores
from ._inputs import Table, from_table
from .intraclass import Model, Type, Unit, check_form, icc_of


def leave_one_out(
    table: Table,
    *,
    model: Model = "twoway",
    type: Type = "agreement",
    unit: Unit = "single",
    categories: Iterable[Any] | None = None,
) -> pd.DataFrame:
    """The ICC without each rater in turn, its `change`, and the rest's `rater_p_value`.

    A large rise points at that rater. Every row uses the same items, those that the whole
    panel rated, so that a change is due to the rater alone. The options are as in `icc`.

    >>> table = {"A": [1, 2, 3, 4], "B": [1, 2, 4, 4], "C": [3, 1, 1, 2]}
    >>> leave_one_out(table)["change"].idxmax()
    'C'
    """
    check_form(model, type, unit)
    ratings = from_table(table)
    if len(ratings.raters) < 3:
        raise ValueError("Leaving a rater out needs at least three raters, but table has two.")
    complete = complete_items(
        scores(ratings, "The ICC", categories),
        "pairwise_kappa can compare raters in spite of gaps.",
    )

    def fitted(panel: Floats) -> tuple[float, float]:
        result = icc_of(mean_squares(panel), panel.shape[1], model, type, unit)
        return result.value, result.rater_p_value

    whole, _ = fitted(complete)
    without = (fitted(np.delete(complete, rater, axis=0)) for rater in range(len(complete)))
    return pd.DataFrame(
        [(value, value - whole, p_value) for value, p_value in without],
        index=pd.Index(ratings.raters, name="without"),
        columns=["icc", "change", "rater_p_value"],
    )
