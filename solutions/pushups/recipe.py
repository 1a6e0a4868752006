"""Which tables of calls can support the questions, and which also tell the lesson's story."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import raterlib
from autograder.homework import OwnRatings, Pool, Recipe, Unsuitable

from .facts import COLUMNS, WITHOUT_D, Facts
from .simulation import draw

# Question 5 asks about a prevalence of 10%, at which two graders can't agree less than this.
LEAST_P_O = 0.8
KAPPA_EDGES, ICC_EDGES = (0, 0.2, 0.4, 0.6, 0.8), (0.5, 0.75, 0.9)
EDGE_MARGIN = 0.005
# "Yes" and "no" are absent, since they may answer "Does it count?" or "Is it a no rep?".
LABELS = {
    0: ["rep", "good", "good rep", "counts", "valid", "ok", "pass"],
    1: ["no rep", "nr", "bad", "bad rep", "no count", "invalid", "fail"],
}
PLACE_OF_D = COLUMNS.get_loc("D")


def check(facts: Facts) -> None:
    reps = len(facts.ids)
    if facts.no_reps["D"]:
        raise Unsuitable("the questions are about a grader D who never calls a no rep")
    if not all(0 < facts.no_reps[name] < reps for name in WITHOUT_D):
        raise Unsuitable("A, B, C and E must each call some no reps (1), and let some reps count")
    if facts.no_reps["A"] >= reps / 2:
        raise Unsuitable("A must call no reps (1) on fewer than half, or D can't fool PABAK")
    if facts.b_e.p_o < LEAST_P_O or not facts.b_e.value > 0:
        raise Unsuitable(f"B and E must agree on at least {LEAST_P_O:.0%}, and better than chance")
    if not facts.without_d.icc.ms_error or math.isnan(facts.without_d.icc.value):
        raise Unsuitable("A, B, C and E must disagree somewhere, or their ANOVA has no F test")
    if facts.without_d.icc.value <= facts.everyone.icc.value:
        raise Unsuitable("the ICC must rise when D is left out")


def check_margins(facts: Facts) -> None:
    """Refuses a table on which rounding would decide a label, or a p-value."""
    if not _has_margins(facts):
        raise Unsuitable("kappa, the ICC or its p-value lies too near an edge of its scale")


def _has_margins(facts: Facts) -> bool:
    return (
        all(abs(facts.b_e.value - edge) >= EDGE_MARGIN for edge in KAPPA_EDGES)
        and all(abs(facts.without_d.icc.value - edge) >= EDGE_MARGIN for edge in ICC_EDGES)
        and facts.without_d.icc.rater_p_value < 1 - EDGE_MARGIN
    )


def tells_story(facts: Facts) -> bool:
    return (
        facts.b_e.value <= facts.b_e.pabak - 0.08
        and facts.without_d.icc.value >= facts.everyone.icc.value + 0.1
        and facts.everyone.icc.rater_p_value < 0.01
        and 0.10 < facts.without_d.icc.rater_p_value < 0.95
        and _has_margins(facts)
    )


def with_wrong_graders(facts: Facts) -> dict[str, Any]:
    """The values that come from taking another grader's column for one of the pair."""
    of = facts.of
    pairs = [raterlib.cohen_kappa(of[right], of[wrong]) for right in "BE" for wrong in "ACD"]
    return {
        "p_o": [pair.p_o for pair in pairs],
        "p_e": [pair.p_e for pair in pairs],
        "kappa": [pair.value for pair in pairs],
        "pabak_ad": [raterlib.cohen_kappa(of[wrong], of["D"]).pabak for wrong in "BCE"],
    }


def _asleep(pool: Pool) -> NDArray[np.bool_]:
    """Which graders never call a no rep, and so can play D's part."""
    return np.asarray(np.nansum(pool.ratings, axis=0) == 0)


def draw_panel(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    """A panel of five, from the calls of a class that graded the videos itself."""
    asleep = _asleep(pool)
    if (awake := int((~asleep).sum())) < len(WITHOUT_D):
        raise Unsuitable(
            f"it needs {len(WITHOUT_D)} graders who each call some no reps, but has {awake}"
        )
    panel = rng.choice(np.flatnonzero(~asleep), len(WITHOUT_D), replace=False).tolist()
    if asleep.any():
        panel.append(rng.choice(np.flatnonzero(asleep)))
    without_d = pool.some_items(rng).rated_by(panel)[:, : 1 + len(WITHOUT_D)]
    # Whether D is real or simulated, every one of D's calls is 0.
    return pd.DataFrame(np.insert(without_d, PLACE_OF_D, 0, axis=1), columns=COLUMNS)


def unusable(calls: NDArray[np.float64]) -> str | None:
    return "called every one a no rep" if calls.all() else None


def about(pool: Pool) -> str:
    if _asleep(pool).any():
        return ""
    return "Grader D is simulated, and was added to the four real graders for this homework."


RECIPE = Recipe(
    draw,
    Facts,
    check,
    tells_story,
    # In the lesson, B and E agree on 35 of the 40 reps.
    suits_default=lambda facts: facts.b_e.p_o == 35 / 40,
    own=OwnRatings(
        LABELS,
        draw_panel,
        check_margins,
        commonest=0,
        unusable=unusable,
        about=about,
    ),
    rows=range(32, 61),
    main_numbers=["p_o", "p_e", "kappa", "pabak", "icc_all", "icc_without_d"],
    slips=with_wrong_graders,
)
