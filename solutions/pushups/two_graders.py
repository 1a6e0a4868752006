"""Questions 1 to 6: from counting to kappa and PABAK, for graders B and E."""

from typing import Any

import raterlib
from autograder.homework import Answer, Choice, Grid, Mistake, Number, Numbers, Question

from .facts import GRADERS, Facts

PREVALENCES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
KAPPA_LABELS = ["worse than chance", "slight", "fair", "moderate", "substantial", "almost perfect"]

POOLED = (
    "pooled the marginals",
    "You averaged the two graders' no-rep rates before multiplying, which gives Scott's pi. "
    "Cohen's kappa lets each grader keep their own rate.",
)
ONE_CELL = (
    "took p_e from one diagonal cell",
    "Your chance agreement covers only one way to agree. Blind graders match when both say "
    "no rep, and also when both say that the rep counts: add the two.",
)
COIN = (
    "set p_e to 0.5",
    "A chance agreement of one half supposes that each grader flips a fair coin, which is "
    "PABAK's idea. Kappa uses how often each grader really calls a no rep.",
)
UNSCALED = (
    "did not divide by 1 - p_e",
    "That is the agreement beyond chance, not yet scaled. Divide it by the most that there "
    "could have been, so that perfect agreement scores 1.",
)


def kappa_of(p_o: float, p_e: float) -> float:
    return (p_o - p_e) / (1 - p_e)


def both_no_rep(x: Any, y: Any) -> float:
    return float(sum(x) * sum(y) / len(x) ** 2)


def _only_no_reps(facts: Facts) -> float:
    return both_no_rep(facts.of["B"], facts.of["E"])


def _counted(table_be: dict[tuple[int, int], float]) -> raterlib.CohenKappa:
    return raterlib.heidke_skill_score([[table_be[b, e] for e in (0, 1)] for b in (0, 1)])


COUNTS = Answer(
    "no_reps",
    Numbers(GRADERS, within=(0, None)),
    2,
    lambda facts: facts.no_reps,
    hint="Add up each grader's column: every 1 is a no rep.",
    mistakes=[
        Mistake(
            "counted the id column as a grader",
            "`pushup` only numbers the reps. It is no grader, so leave it out before adding.",
            lambda facts: {"pushup": facts.ids.sum(), **facts.no_reps},
        ),
        Mistake(
            "gave shares for counts",
            "Those are shares of the reps. The question asks how many.",
            lambda facts: facts.calls.mean(axis=0),
        ),
        Mistake(
            "counted the good reps",
            "You counted the 0s, the reps that were allowed. A no rep is a 1.",
            lambda facts: len(facts.ids) - facts.calls.sum(axis=0),
        ),
    ],
)

TABLE = Answer(
    "table_be",
    Grid([0, 1], [0, 1], within=(0, None)),
    3,
    lambda facts: facts.b_e_counts,
    hint="Each cell counts the reps with one combination of B's call and E's call.",
    mistakes=[
        Mistake(
            "swapped rows and columns",
            "Your table has E in the rows. The question puts B in the rows and E in the columns.",
            lambda facts: facts.b_e_counts.T,
        ),
        Mistake(
            "gave shares for counts",
            "Those are shares of the reps. The table should count them.",
            lambda facts: facts.b_e_counts / len(facts.ids),
        ),
    ],
)

P_O = Answer(
    "p_o",
    Number(within=(0, 1)),
    4,
    lambda facts: facts.b_e.p_o,
    hint="On what share of the reps did B and E make the same call, whichever call it was?",
    follows=lambda facts, table_be: _counted(table_be).p_o,
    mistakes=[
        Mistake(
            "gave a count for a proportion",
            "That is the number of agreements. Divide it by the number of reps.",
            lambda facts: facts.b_e_counts.trace(),
        ),
        Mistake(
            "counted only the shared no reps",
            "Two graders also agree when both let a rep count. Use the whole diagonal.",
            lambda facts: facts.b_e_counts[1, 1] / len(facts.ids),
        ),
    ],
)

P_E = Answer(
    "p_e",
    Number(within=(0, 1)),
    6,
    lambda facts: facts.b_e.p_e,
    hint="Multiply B's rate by E's rate for each of the two calls, then add the two products.",
    follows=lambda facts, table_be: _counted(table_be).p_e,
    mistakes=[
        Mistake(*POOLED, lambda facts: facts.b_e_pooled.p_e),
        Mistake(*ONE_CELL, _only_no_reps),
        Mistake(*ONE_CELL, lambda facts: facts.b_e.p_e - _only_no_reps(facts)),
        Mistake(*COIN, lambda facts: 0.5),
    ],
)

KAPPA = Answer(
    "kappa",
    Number(within=(-1, 1)),
    6,
    lambda facts: facts.b_e.value,
    hint="Take chance away from the observed agreement, and from perfect agreement; then divide.",
    follows=lambda facts, p_o, p_e: kappa_of(p_o, p_e),
    mistakes=[
        Mistake(*UNSCALED, lambda facts: facts.b_e.p_o - facts.b_e.p_e),
        Mistake(*POOLED, lambda facts: facts.b_e_pooled.value),
        Mistake(*ONE_CELL, lambda facts: kappa_of(facts.b_e.p_o, _only_no_reps(facts))),
        Mistake(*COIN, lambda facts: facts.b_e.pabak),
    ],
)

KAPPA_LABEL = Answer(
    "kappa_label",
    Choice(KAPPA_LABELS),
    1,
    lambda facts: raterlib.interpret(facts.b_e.value),
    hint="Find the band of the scale that your kappa, not your p_o, falls in.",
    follows=lambda facts, kappa: raterlib.interpret(kappa),
)

BY_PREVALENCE = Answer(
    "kappa_by_prevalence",
    Numbers(PREVALENCES, within=(None, 1)),
    5,
    lambda facts: raterlib.kappa_at_prevalence(facts.b_e.p_o, PREVALENCES),
    hint="Keep p_o as it is. Work out a new p_e from each prevalence, then kappa from the two.",
    follows=lambda facts, p_o: [kappa_of(p_o, p**2 + (1 - p) ** 2) for p in PREVALENCES],
    mistakes=[
        Mistake(*ONE_CELL, lambda facts: [kappa_of(facts.b_e.p_o, p**2) for p in PREVALENCES]),
        Mistake(
            *UNSCALED, lambda facts: [facts.b_e.p_o - p**2 - (1 - p) ** 2 for p in PREVALENCES]
        ),
    ],
)

WHY_KAPPA_FALLS = Answer.multiple_choice(
    "why_kappa_falls",
    3,
    right="c",
    hint="p_o is the same all along the curve. Which part of kappa's formula is not?",
    a=(
        "blamed a fall in p_o, which was held fixed",
        "That may be true of real graders, but it can't explain this curve: you held p_o "
        "fixed, so they match on just as many reps at every point.",
    ),
    b=(
        "took a lower kappa for a noisier one",
        "Noise would scatter an estimate up and down. This curve comes from a formula, with "
        "no sample behind it, and it falls steadily.",
    ),
    d=(
        "thought that p_e falls when one call is rare",
        "Work out p_e at a prevalence of 0.5, and again at 0.1. Which way does it move? More "
        "room left to earn would raise kappa here, not lower it.",
    ),
)

PABAK = Answer(
    "pabak",
    Number(within=(-1, 1)),
    4,
    lambda facts: facts.b_e.pabak,
    hint="Use kappa's formula, with one half as the chance agreement.",
    follows=lambda facts, p_o: kappa_of(p_o, 0.5),
    mistakes=[
        Mistake(*UNSCALED, lambda facts: facts.b_e.p_o - 0.5),
        Mistake(
            "gave kappa for PABAK",
            "That is kappa again. PABAK replaces the graders' own chance agreement.",
            lambda facts: facts.b_e.value,
        ),
    ],
)

QUESTIONS = [
    Question("q1", "Counting no reps", [COUNTS]),
    Question("q2", "B against E", [TABLE]),
    Question("q3", "Observed and chance agreement", [P_O, P_E]),
    Question("q4", "Cohen's kappa", [KAPPA, KAPPA_LABEL]),
    Question("q5", "Kappa and prevalence", [BY_PREVALENCE, WHY_KAPPA_FALLS]),
    Question("q6", "PABAK", [PABAK]),
]
