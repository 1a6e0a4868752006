"""The customary words for a coefficient."""

import math
from typing import Literal, SupportsFloat

from ._inputs import check_choice

Scale = Literal["landis-koch", "altman", "koo-li"]


def _below(edge: float) -> float:
    return math.nextafter(edge, -math.inf)


# Each label with the highest value that earns it.
SCALES: dict[Scale, dict[str, float]] = {
    "landis-koch": {
        "worse than chance": _below(0),
        "slight": 0.2,
        "fair": 0.4,
        "moderate": 0.6,
        "substantial": 0.8,
        "almost perfect": 1,
    },
    "altman": {"poor": 0.2, "fair": 0.4, "moderate": 0.6, "good": 0.8, "very good": 1},
    "koo-li": {"poor": _below(0.5), "moderate": _below(0.75), "good": 0.9, "excellent": 1},
}


def interpret(value: SupportsFloat, scale: Scale = "landis-koch") -> str:
    """The label for a kappa (Landis and Koch 1977, Altman 1991) or an ICC (Koo and Li 2016).

    Kappa bands include their upper edge, and 0 is "slight". NaN is "undefined".

    >>> interpret(0.2), interpret(0.205), interpret(0.7, "altman"), interpret(0.7, "koo-li")
    ('slight', 'fair', 'good', 'moderate')
    """
    check_choice("scale", scale, tuple(SCALES))
    number = round(float(value), 12)  # rounding noise must not cross an edge
    if math.isnan(number):
        return "undefined"
    for label, highest in SCALES[scale].items():
        if number <= highest:
            return label
    raise ValueError(f"value must be at most 1, not {number}. Give a coefficient, not a percent.")
