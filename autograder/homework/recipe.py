"""How a homework's tables are made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

# Whatever a homework works out from one table. Each homework has its own type for it.
Facts = Any


class Unsuitable(ValueError):
    """A table can't support the homework's questions. The text says why."""


@dataclass(frozen=True)
class Recipe:
    """How a homework's tables are made.

    Args:
        draw: Simulates one table from a NumPy generator.
        facts: Turns a table into the object that every formula of the homework is given.
        check: Raises `Unsuitable` for a table that can't support the questions. An instructor's
            own table must pass it too.
        tells_story: Whether a drawn table also shows what the lesson is about.
        suits_default: Whether a drawn table may be the example table.
    """

    draw: Callable[[np.random.Generator], pd.DataFrame]
    facts: Callable[[pd.DataFrame], Facts]
    check: Callable[[Facts], None]
    tells_story: Callable[[Facts], bool] = lambda facts: True
    suits_default: Callable[[Facts], bool] = lambda facts: True
