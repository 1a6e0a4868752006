"""Makes an office of four from a real season's forecasters."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.homework import OwnRatings, Pool, Unsuitable

from .facts import ANALYSTS, COLUMNS, LEVELS


def draw(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    if (analysts := pool.ratings.shape[1]) < len(ANALYSTS):
        raise Unsuitable(
            f"it needs {len(ANALYSTS)} analysts who each use all four levels, but has {analysts}"
        )
    office = rng.choice(analysts, len(ANALYSTS), replace=False).tolist()
    return pd.DataFrame(pool.rated_by(office), columns=COLUMNS)


def unusable(forecasts: NDArray[np.float64]) -> str | None:
    return None if np.isin(LEVELS, forecasts).all() else "did not use all four levels"


OWN_SEASON = OwnRatings(
    {1: ["calm"], 2: ["choppy"], 3: ["rough"], 4: ["storm", "stormy"]},
    draw,
    references={"observed": ["observation", "actual", "outcome", "truth", "weather"]},
    unusable=unusable,
)
