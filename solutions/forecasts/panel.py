"""Questions 10 to 12: Fleiss' kappa, overall and by level, and the level that fails."""

import math
from collections.abc import Mapping
from typing import Any

from autograder.homework import Answer, Mistake, Number, Numbers, PValue, Question

from .facts import ANALYSTS, LEVELS, Facts
from .skill import EQUAL_LEVELS, UNSCALED, kappa_of

ByLevel = Mapping[int, float]

PANEL = len(ANALYSTS)

WITH_OBSERVED = (
    "counted the weather as an analyst",
    "The observed column went in as a fifth analyst. The panel is A to D.",
)


def _standard_error(facts: Facts) -> float:
    return math.sqrt(2 / (len(facts.days) * PANEL * (PANEL - 1)))


def _own_lowest(kappa_by_level: ByLevel) -> int:
    return min(LEVELS, key=kappa_by_level.__getitem__)


def _own_p_value(facts: Facts, z_by_level: ByLevel, hardest_level: Any) -> float:
    return math.erfc(abs(z_by_level[hardest_level]) / math.sqrt(2))


PANEL_AGREEMENT = Answer(
    "panel_agreement",
    Number(within=(0, 1)),
    7,
    lambda facts: facts.fleiss.p_o,
    hint="Find each day's share of agreeing pairs from its four votes, then average over the days.",
    mistakes=[
        Mistake(
            "paired each analyst with themself",
            "Squaring the votes counts each analyst as agreeing with themself. Each of the v "
            "analysts at a level has only v - 1 partners there.",
            lambda facts: (facts.votes**2).sum(axis=1).mean() / PANEL**2,
        ),
        Mistake(
            "counted only unanimous days",
            "That is the share of days on which all four agree. A split day still has some "
            "agreeing pairs, and they count.",
            lambda facts: (facts.votes.max(axis=1) == PANEL).mean(),
        ),
        Mistake(*WITH_OBSERVED, lambda facts: facts.fleiss_with_observed.p_o),
    ],
)

PANEL_CHANCE = Answer(
    "panel_chance",
    Number(within=(0, 1)),
    5,
    lambda facts: facts.fleiss.p_e,
    hint="Find each level's share of all the four analysts' forecasts. Square them, and add.",
    mistakes=[
        Mistake(
            "divided the votes by the days alone",
            "Your shares of the levels add up to more than 1. There are four forecasts a day.",
            lambda facts: facts.fleiss.p_e * PANEL**2,
        ),
        Mistake(*EQUAL_LEVELS, lambda facts: 1 / len(LEVELS)),
        Mistake(*WITH_OBSERVED, lambda facts: facts.fleiss_with_observed.p_e, separable=False),
    ],
)

PANEL_KAPPA = Answer(
    "panel_kappa",
    Number(within=(-1, 1)),
    4,
    lambda facts: facts.fleiss.value,
    hint="This is kappa's usual formula, with the panel's two agreements.",
    follows=lambda facts, panel_agreement, panel_chance: kappa_of(panel_agreement, panel_chance),
    mistakes=[
        Mistake(*UNSCALED, lambda facts: facts.fleiss.p_o - facts.fleiss.p_e),
        Mistake(
            "gave Light's kappa for Fleiss'",
            "That is the mean of the pairs' kappas. Fleiss pools all the analysts' habits into "
            "one chance agreement, which gives a close but different number.",
            lambda facts: facts.pairs.value,
        ),
    ],
)

KAPPA_BY_LEVEL = Answer(
    "kappa_by_level",
    Numbers(LEVELS, within=(-1, 1)),
    9,
    lambda facts: facts.kappa_by_level,
    hint="Work one level at a time, with that level's column of votes and its own share.",
    mistakes=[
        Mistake(
            "gave the disagreement ratio for kappa",
            "Those compare the splits seen with the splits expected, so that high is bad. Kappa "
            "is what remains when that ratio is taken from 1.",
            lambda facts: 1 - facts.kappa_by_level,
        ),
        Mistake(
            "used m squared for m(m - 1)",
            "Your denominator lets an analyst be paired with themself. Each of the m analysts "
            "has m - 1 partners.",
            lambda facts: 1 - (1 - facts.kappa_by_level) * (PANEL - 1) / PANEL,
        ),
    ],
)

HARDEST_LEVEL = Answer(
    "hardest_level",
    Number(within=(1, 4)),
    1,
    lambda facts: LEVELS[facts.hardest],
    hint="Give the level, from 1 to 4, with the lowest kappa. Python counts positions from 0.",
    follows=lambda facts, kappa_by_level: _own_lowest(kappa_by_level),
)

Z_BY_LEVEL = Answer(
    "z_by_level",
    Numbers(LEVELS),
    4,
    lambda facts: facts.z_by_level,
    hint="Divide each level's kappa by the standard error, which is the same for all four.",
    follows=lambda facts, kappa_by_level: [
        kappa_by_level[level] / _standard_error(facts) for level in LEVELS
    ],
    mistakes=[
        Mistake(
            "divided by the variance",
            "You divided by the variance. The standard error is its square root.",
            lambda facts: facts.z_by_level / _standard_error(facts),
        ),
    ],
)

HARDEST_P = Answer(
    "hardest_p",
    PValue(),
    4,
    lambda facts: facts.hardest_p,
    hint="Take the hardest level's z, and add up both tails of the normal curve beyond it.",
    follows=_own_p_value,
    mistakes=[
        Mistake(
            "gave a one-sided p-value",
            "That is one tail of the normal curve. The question asks for both.",
            lambda facts: facts.hardest_p / 2,
        ),
        Mistake(
            "gave the area below z",
            "That is the area to the left of z. A p-value is the area in the tails beyond it.",
            lambda facts: 1 - facts.hardest_p / 2,
        ),
    ],
)

ADVICE = Answer.multiple_choice(
    "advice",
    3,
    right="a",
    hint="Did the kappas by level use the weather at all? And what can a large p-value prove?",
    b=(
        "read a p-value as the chance of the hypothesis",
        "A p-value supposes that they choose at random, and says how unusual your kappa would "
        "then be. It is not the probability that they do.",
    ),
    c=(
        "read agreement as accuracy",
        "The kappas by level never used the observed column. Four analysts can agree with one "
        "another, and all be wrong about the weather.",
    ),
    d=(
        "took the overall kappa to hold for every level",
        "The overall kappa is a weighted mean of the four, and a mean can hide one that is "
        "far below the rest. Look again at your bar chart.",
    ),
)

QUESTIONS = [
    Question("q10", "Fleiss' kappa", [PANEL_AGREEMENT, PANEL_CHANCE, PANEL_KAPPA]),
    Question("q11", "One level at a time", [KAPPA_BY_LEVEL, HARDEST_LEVEL]),
    Question("q12", "Better than chance?", [Z_BY_LEVEL, HARDEST_P, ADVICE]),
]
