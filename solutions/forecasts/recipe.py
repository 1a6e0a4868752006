"""Which seasons can support the questions, and which also tell the homework's story."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.homework import OwnRatings, Pool, Recipe, Unsuitable

from .facts import ANALYSTS, COLUMNS, LEVELS, Facts
from .simulation import draw

ALTMAN_EDGES = (0.2, 0.4, 0.6, 0.8)
EDGE_MARGIN = 0.005
# Further out, 1 - cdf(z) loses the digits that the p-value is graded on.
LEAST_P, MOST_P = 1e-12, 0.99


def check(facts: Facts) -> None:
    if not (facts.ratings[:, :, None] == LEVELS).any(axis=0).all():
        raise Unsuitable("each analyst, and the observed column, must use all four levels")
    if not 0 < facts.heidke.value < 1:
        raise Unsuitable("A must match the observed level more often than chance, but not always")
    lowest, next_lowest = np.sort(facts.kappa_by_level)[:2]
    if next_lowest - lowest < EDGE_MARGIN:
        raise Unsuitable("one level's Fleiss kappa must be clearly the lowest")
    if not LEAST_P < facts.hardest_p < MOST_P:
        raise Unsuitable(
            "the questions are about a level that the analysts can't agree on, so the p-value of "
            f"the level with the lowest kappa must lie between {LEAST_P:g} and {MOST_P}"
        )
    if any(abs(facts.pairs.value - edge) < EDGE_MARGIN for edge in ALTMAN_EDGES):
        raise Unsuitable(
            f"the mean pairwise kappa is within {EDGE_MARGIN} of an edge of Altman's scale, so "
            "rounding would decide its label"
        )


def tells_story(facts: Facts) -> bool:
    return bool(
        facts.kappa_by_level[facts.hardest] > 0
        and 0.06 < facts.hardest_p < 0.9
        and np.delete(facts.kappa_by_level, facts.hardest).min() > 0.25
        and facts.lazy_correct < facts.heidke.p_o
        and facts.heidke.value + 0.05 < facts.linear.value < facts.quadratic.value - 0.05
    )


def with_wrong_columns(facts: Facts) -> dict[str, Any]:
    """The values that come from taking another analyst for A, or A for the weather."""
    commonest = facts.counts.sum(axis=1).max()
    return {
        "share_correct": (facts.observed == facts.calls[:, 1:].T).mean(axis=1),
        "lazy_correct": [commonest / len(facts.days)],
    }


def draw_panel(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    """An office of four, from a real season's forecasters."""
    if (analysts := pool.ratings.shape[1]) < len(ANALYSTS):
        raise Unsuitable(
            f"it needs {len(ANALYSTS)} analysts who each use all four levels, but has {analysts}"
        )
    office = rng.choice(analysts, len(ANALYSTS), replace=False).tolist()
    return pd.DataFrame(pool.some_items(rng).rated_by(office), columns=COLUMNS)


def unusable(forecasts: NDArray[np.float64]) -> str | None:
    return None if np.isin(LEVELS, forecasts).all() else "did not use all four levels"


OWN_SEASON = OwnRatings(
    {1: ["calm"], 2: ["choppy"], 3: ["rough"], 4: ["storm", "stormy"]},
    draw_panel,
    references={"observed": ["observation", "actual", "outcome", "truth", "weather"]},
    unusable=unusable,
)

RECIPE = Recipe(
    draw,
    Facts,
    check,
    tells_story,
    own=OWN_SEASON,
    rows=range(75, 106),
    main_numbers=["share_correct", "heidke", "kappa_linear", "light_kappa", "panel_kappa"],
    slips=with_wrong_columns,
)
