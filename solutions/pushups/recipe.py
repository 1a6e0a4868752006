"""Which tables of calls can support the questions, and which also tell the lesson's story."""

import math

from autograder.homework import Recipe, Unsuitable

from .facts import WITHOUT_D, Facts
from .simulation import draw

LEAST_REPS = 10
# Below this, 10% no reps can't happen at the same agreement.
LEAST_P_O = 0.8
KAPPA_EDGES, ICC_EDGES = (0, 0.2, 0.4, 0.6, 0.8), (0.5, 0.75, 0.9)
EDGE_MARGIN = 0.005


def check(facts: Facts) -> None:
    reps = len(facts.ids)
    if facts.cells.dtype.kind != "i" or facts.calls.min() < 0 or facts.calls.max() > 1:
        raise Unsuitable("pushup must be a whole number and every call 0 or 1, with no gaps")
    if reps < LEAST_REPS or len(set(facts.ids.tolist())) < reps:
        raise Unsuitable(f"it needs at least {LEAST_REPS} rows, each with its own pushup number")
    if facts.no_reps["D"]:
        raise Unsuitable("the questions are about a grader D who never calls a no rep")
    if not all(0 < facts.no_reps[name] < reps / 2 for name in WITHOUT_D):
        raise Unsuitable("A, B, C and E must each call some no reps (1), but fewer than half")
    if facts.b_e.p_o < LEAST_P_O or not facts.b_e.value > 0:
        raise Unsuitable(f"B and E must agree on at least {LEAST_P_O:.0%}, and better than chance")
    if not facts.icc_without_d.ms_error or math.isnan(facts.icc_without_d.value):
        raise Unsuitable("A, B, C and E must disagree somewhere, or their ANOVA has no F test")
    if facts.icc_without_d.value <= facts.icc_all.value:
        raise Unsuitable("the ICC must rise when D is left out")


def tells_story(facts: Facts) -> bool:
    return (
        facts.b_e.value <= facts.b_e.pabak - 0.08
        and facts.icc_without_d.value >= facts.icc_all.value + 0.1
        and facts.icc_all.rater_p_value < 0.01
        and 0.10 < facts.icc_without_d.rater_p_value < 0.95
        and all(abs(facts.b_e.value - edge) >= EDGE_MARGIN for edge in KAPPA_EDGES)
        and all(abs(facts.icc_without_d.value - edge) >= EDGE_MARGIN for edge in ICC_EDGES)
    )


RECIPE = Recipe(draw, Facts, check, tells_story, lambda facts: facts.b_e.p_o == 35 / 40)
