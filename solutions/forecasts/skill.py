"""Questions 1 to 5: analyst A against the weather, and the Heidke skill score."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from autograder.homework import Answer, Grid, Mistake, Number, Numbers, Question

from .facts import LEVELS, Facts

Cells = Mapping[tuple[int, int], float]


SHARES = ("gave shares for counts", "Those are shares of the season. The question asks for days.")
POOLED = (
    "pooled the marginals",
    "You averaged the two sides' shares of each level before multiplying, which gives Scott's pi. "
    "Here each side keeps its own habits: multiply one side's share by the other's.",
)
EQUAL_LEVELS = (
    "took every level as equally likely",
    "That chance agreement supposes that the level is picked by a fair die. Use how often each "
    "level really comes up on each side.",
)
UNSCALED = (
    "did not divide by 1 - p_e",
    "That is the agreement beyond chance, not yet scaled. Divide it by the most that there could "
    "have been, so that a perfect record scores 1.",
)


def kappa_of(p_o: float, p_e: float) -> float:
    return (p_o - p_e) / (1 - p_e)


def as_array(cells: Cells) -> Any:
    return np.array([[cells[row, column] for column in LEVELS] for row in LEVELS])


def agreements(counts: Any, credit: Any) -> tuple[float, float]:
    """p_o and p_e from a student's own table and credits, which need not be valid ones."""
    total = float(counts.sum())
    blind = np.outer(counts.sum(axis=1), counts.sum(axis=0))
    return float((credit * counts).sum()) / total, float((credit * blind).sum()) / total**2


def _exact_hits(table_a: Cells) -> tuple[float, float]:
    return agreements(as_array(table_a), np.eye(len(LEVELS)))


def _commonest(facts: Facts, days_at_level: Mapping[Any, float]) -> float:
    return max(days_at_level.values()) / len(facts.days)


DAYS_AT_LEVEL = Answer(
    "days_at_level",
    Numbers(LEVELS, within=(0, None)),
    2,
    lambda facts: facts.days_at_level,
    hint="Count each level in the observed column. A list must run from level 1 to level 4.",
    mistakes=[
        Mistake(*SHARES, lambda facts: facts.days_at_level / len(facts.days)),
        Mistake(
            "counted A's forecasts for the weather",
            "Those are the levels that A forecast. Count the ones that were observed.",
            lambda facts: facts.counts.sum(axis=1),
        ),
    ],
)

TABLE = Answer(
    "table_a",
    Grid(LEVELS, LEVELS, within=(0, None)),
    3,
    lambda facts: facts.counts,
    hint="Each cell counts the days with one combination of A's forecast and the observed level.",
    mistakes=[
        Mistake(
            "swapped rows and columns",
            "Your table has the weather in the rows. The question puts A's forecast in the rows "
            "and the observed level in the columns.",
            lambda facts: facts.counts.T,
        ),
        Mistake(*SHARES, lambda facts: facts.counts / len(facts.days)),
    ],
)

SHARE_CORRECT = Answer(
    "share_correct",
    Number(within=(0, 1)),
    3,
    lambda facts: facts.heidke.p_o,
    hint="Which cells of the table hold the days when A was exactly right?",
    follows=lambda facts, table_a: _exact_hits(table_a)[0],
    mistakes=[
        Mistake(
            "gave a count for a proportion",
            "That is the number of correct days. Divide it by the length of the season.",
            lambda facts: facts.counts.trace(),
        ),
    ],
)

CHANCE_CORRECT = Answer(
    "chance_correct",
    Number(within=(0, 1)),
    5,
    lambda facts: facts.heidke.p_e,
    hint="For each level, multiply its share of A's forecasts by its share of the weather. Add up.",
    follows=lambda facts, table_a: _exact_hits(table_a)[1],
    mistakes=[
        Mistake(*EQUAL_LEVELS, lambda facts: 1 / len(LEVELS)),
        Mistake(*POOLED, lambda facts: facts.pooled.p_e),
        Mistake(
            "divided by n only once",
            "That is how many days blind forecasts would get right. A row total and a column "
            "total each need dividing by the number of days.",
            lambda facts: facts.heidke.p_e * len(facts.days),
        ),
    ],
)

HEIDKE = Answer(
    "heidke",
    Number(within=(-1, 1)),
    5,
    lambda facts: facts.heidke.value,
    hint="Take chance away from A's share correct, and from a perfect record; then divide.",
    follows=lambda facts, share_correct, chance_correct: kappa_of(share_correct, chance_correct),
    mistakes=[
        Mistake(*UNSCALED, lambda facts: facts.heidke.p_o - facts.heidke.p_e),
        Mistake(*EQUAL_LEVELS, lambda facts: facts.heidke.pabak),
        Mistake(*POOLED, lambda facts: facts.pooled.value),
    ],
)

LAZY_CORRECT = Answer(
    "lazy_correct",
    Number(within=(0, 1)),
    2,
    lambda facts: facts.lazy_correct,
    hint="The sign is right on every day that had the commonest level, and on no other.",
    follows=_commonest,
)

LAZY_SKILL = Answer.multiple_choice(
    "lazy_skill",
    3,
    right="b",
    hint="The sign's share is 1 for one level and 0 for the rest. What does that make p_e?",
    a=(
        "gave the sign no chance agreement",
        "The score equals the share correct only if p_e is 0. Fill the hat with the sign's "
        "forecasts and draw one each day: is it really never right?",
    ),
    c=(
        "thought that the sign does worse than chance",
        "It does miss all those days, but a score below zero means doing worse than its own "
        "hat. Would that hat catch any of them?",
    ),
    d=(
        "thought that the sign's p_e is 1",
        "p_e is 1 only if the weather never changes either. Multiply the sign's share of its "
        "level by the weather's share of that level.",
    ),
)

QUESTIONS = [
    Question("q1", "The season", [DAYS_AT_LEVEL]),
    Question("q2", "The contingency table", [TABLE]),
    Question("q3", "Right, and right by luck", [SHARE_CORRECT, CHANCE_CORRECT]),
    Question("q4", "The Heidke skill score", [HEIDKE]),
    Question("q5", "The painted sign", [LAZY_CORRECT, LAZY_SKILL]),
]
