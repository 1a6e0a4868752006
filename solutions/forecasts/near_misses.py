"""Questions 6 and 7: weighted kappa."""

from typing import Any

import numpy as np

from autograder.homework import Answer, Grid, Mistake, Number, Question

from .facts import LEVELS, Facts
from .skill import UNSCALED, Cells, agreements, as_array, kappa_of

GAPS = np.abs(np.subtract.outer(LEVELS, LEVELS))
LINEAR, QUADRATIC = 1 - GAPS / GAPS.max(), 1 - (GAPS / GAPS.max()) ** 2

PLAIN_CHANCE = (
    "weighted p_o but not p_e",
    "You gave A credit for near misses, but not the blind forecaster, who has near misses too. "
    "Apply the same credits to the chance table.",
)
UNWEIGHTED = (
    "gave the unweighted score",
    "That is the Heidke score again, where only the diagonal counts. Sum over all sixteen cells.",
)


def _weighted(counts: Any, credit: Any) -> float:
    return kappa_of(*agreements(counts, credit))


def _from_own_credit(facts: Facts, table_a: Cells, credit: Cells) -> float:
    return _weighted(as_array(table_a), as_array(credit))


CREDIT = Answer(
    "credit",
    Grid(LEVELS, LEVELS, within=(0, 1)),
    3,
    lambda facts: LINEAR,
    hint="The diagonal earns 1 and the two far corners 0, with equal steps between.",
    mistakes=[
        Mistake(
            "gave penalties for credits",
            "Your table grows with the size of the miss, so it holds penalties. A credit is "
            "largest on the diagonal.",
            lambda facts: 1 - LINEAR,
        ),
        Mistake(
            "divided the gap by the number of levels",
            "The worst possible miss still earns something in your table. How many steps apart "
            "are the lowest and the highest level?",
            lambda facts: 1 - GAPS / len(LEVELS),
        ),
    ],
)

KAPPA_LINEAR = Answer(
    "kappa_linear",
    Number(within=(-1, 1)),
    8,
    lambda facts: facts.linear.value,
    hint="Multiply each cell's share by its credit and add up, for both A and the blind table.",
    follows=_from_own_credit,
    mistakes=[
        Mistake(*PLAIN_CHANCE, lambda facts: kappa_of(facts.linear.p_o, facts.heidke.p_e)),
        Mistake(
            "gave the weighted p_o for kappa",
            "That is A's average credit. It has yet to be compared with what chance would earn.",
            lambda facts: facts.linear.p_o,
        ),
        Mistake(*UNSCALED, lambda facts: facts.linear.p_o - facts.linear.p_e),
        Mistake(*UNWEIGHTED, lambda facts: facts.heidke.value),
    ],
)

KAPPA_QUADRATIC = Answer(
    "kappa_quadratic",
    Number(within=(-1, 1)),
    4,
    lambda facts: facts.quadratic.value,
    hint="Build a new table of credits, and use it for both p_o and p_e.",
    follows=lambda facts, table_a: _weighted(as_array(table_a), QUADRATIC),
    mistakes=[
        Mistake(
            "squared the credit, not the gap",
            "You squared the linear credits, which makes near misses cost more. Square the "
            "scaled gap first, and then take it from 1.",
            lambda facts: _weighted(facts.counts, LINEAR**2),
        ),
        Mistake(*PLAIN_CHANCE, lambda facts: kappa_of(facts.quadratic.p_o, facts.heidke.p_e)),
        Mistake(
            "kept the linear credits",
            "That is the linear kappa again. Check that both sums use the new credits.",
            lambda facts: facts.linear.value,
        ),
    ],
)

WHICH_WEIGHTS = Answer.multiple_choice(
    "which_weights",
    3,
    right="d",
    hint="A's forecasts were the same for all three scores. What was it that changed?",
    a=(
        "chose the weights that score highest",
        "All three scores use the same table. Kinder credits raise the score without making A "
        "any better, so picking the highest only flatters the office.",
    ),
    b=(
        "thought that weighted kappa ignores luck",
        "Weighted kappa allows for luck too: you gave the hat the same credits as A, and took "
        "its average credit away.",
    ),
    c=(
        "averaged scores that measure different things",
        "Each score puts a different price on a near miss, so each answers a different "
        "question. Their mean answers none of the three.",
    ),
)

QUESTIONS = [
    Question("q6", "Partial credit", [CREDIT, KAPPA_LINEAR]),
    Question("q7", "Other weights", [KAPPA_QUADRATIC, WHICH_WEIGHTS]),
]
