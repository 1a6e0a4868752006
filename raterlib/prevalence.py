"""How kappa depends on prevalence when agreement stays the same."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arithmetic import beyond_chance

EDGE_SLACK = 1e-12  # (1 - 0.8) / 2 must count as 0.1


@overload
def kappa_at_prevalence(p_o: float, prevalence: float) -> float: ...
@overload
def kappa_at_prevalence(
    p_o: float, prevalence: "Sequence[float] | NDArray[Any] | pd.Series[float]"
) -> NDArray[np.float64]: ...
def kappa_at_prevalence(p_o: float, prevalence: Any) -> float | NDArray[np.float64]:
    """What would kappa be at this agreement, if both raters said yes to this share of items?

    Chance agreement is then prevalence² + (1 - prevalence)². Two raters can't disagree on more
    items than they put in the rarer category, so a prevalence within (1 - p_o) / 2 of 0 or 1
    is impossible and gives NaN.

    >>> kappa_at_prevalence(0.875, 0.5)
    0.75
    >>> kappa_at_prevalence(0.875, [0.05, 0.1, 0.3]).round(3).tolist()
    [nan, 0.306, 0.702]
    """
    if not 0 <= p_o <= 1:
        raise ValueError(f"p_o must be a proportion from 0 to 1, not {p_o!r}.")
    share = np.asarray(prevalence, dtype=float)
    rarer = np.minimum(share, 1 - share)
    if (rarer < 0).any():
        raise ValueError(f"prevalence must be a proportion from 0 to 1, not {share[rarer < 0][0]}.")
    kappa = beyond_chance(p_o, share**2 + (1 - share) ** 2)
    kappa = np.where(rarer >= (1 - p_o) / 2 - EDGE_SLACK, kappa, np.nan)
    return kappa if kappa.ndim else float(kappa)
