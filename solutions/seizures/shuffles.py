"""Questions 9 to 12: shuffling runs, by hand and by Monte Carlo, for a kappa and a p-value."""

from collections.abc import Callable
from itertools import permutations, product
from typing import Any

import numpy as np

import raterlib
from autograder.homework import Answer, Function, Mistake, Number, Question

from .facts import chance_from_rates, run_lengths
from .ordinary import UNSCALED, kappa_of
from .runs import EVENTS, QUIET, rebuild, record

TINY_X, TINY_Y = record("0010011100"), record("0011110000")
# A shuffle lists the groups of runs that trade places among themselves.
EACH_KIND_APART, ALL_TOGETHER = [QUIET, EVENTS], [slice(None)]

# On a student's own table, some wrong shuffles land within the Monte Carlo error of the right one.
# On one of these two pairs each misses by over 0.09, and six standard errors are under 0.05.
PROBE_TOLERANCE = 0.05
PROBES = [
    [rebuild(lengths).tolist() for lengths in pair]
    for pair in (([11, 7, 8, 3, 1], [2, 10, 3, 11, 4]), ([2, 15, 6, 1, 6], [2, 15, 6, 1, 6]))
]

COHENS_CHANCE = (
    "got Cohen's chance agreement back",
    "That is no different from Cohen's chance agreement. It comes back if you shuffle single "
    "seconds, mix the two kinds of run, or apply Cohen's formula to the shuffled records. Move "
    "whole runs within their kind, and count the seconds in which each shuffled pair matches.",
)
MIXED = (
    "shuffled events and quiet stretches together",
    "Your shuffle lets a quiet stretch's length become an event's, so a reader no longer marks "
    "the same number of seconds. Shuffle the even and the odd places separately.",
)
ONE_READER = (
    "shuffled only one reader",
    "One of the two records stays as it is. Shuffle both in every round, each on its own.",
)
ONE_KIND = (
    "shuffled only one kind of run",
    "Only one kind of run changes places. The events move among themselves, and so do the quiet "
    "stretches.",
)
UNMOVED = (
    "left the runs where they were",
    "Your shuffled pairs agree just as the real pair does. Either nothing moves (shuffling a "
    "slice of a list changes only a copy), or both readers get the same order.",
)


def _marking_rates(marks: Any, shuffle: list[slice]) -> Any:
    """For each second, the share of the possible orders in which it is marked."""
    lengths, records = run_lengths(marks), []
    for orders in product(*(permutations(lengths[group]) for group in shuffle)):
        for group, order in zip(shuffle, orders, strict=True):
            lengths[group] = order
        records.append(rebuild(lengths))
    return np.mean(records, axis=0)


def _exact_chance(of_x: list[slice], of_y: list[slice]) -> Callable[[Any, Any], float]:
    """The chance agreement of two small records under these shuffles."""
    return lambda x, y: chance_from_rates(_marking_rates(x, of_x), _marking_rates(y, of_y))


def _p_value(count: Callable[[Any, float], int], own: int = 1) -> Callable[[Any, float], float]:
    """`own` is what the real pair adds to the count and to the total."""
    return lambda null, observed: (own + count(null, observed)) / (own + len(null))


def _at_least(null: Any, observed: float) -> int:
    return int((null >= observed).sum())


TINY_CHANCE = Answer(
    "tiny_chance",
    Number(within=(0, 1)),
    3,
    lambda facts: _exact_chance(EACH_KIND_APART, EACH_KIND_APART)(TINY_X, TINY_Y),
    hint="Write out both orders of x and both of y, and count the matches in all four pairings.",
    mistakes=[
        Mistake(
            "used Cohen's formula on the shuffled pairs",
            "That comes from the shares of 1s, which no shuffle changes. Count the seconds in "
            "which each pair really matches.",
            lambda facts: raterlib.cohen_kappa(TINY_X, TINY_Y).p_e,
        ),
        Mistake(
            "stopped at the real pair",
            "That is the agreement of x and y as they stand, only one of the four pairings.",
            lambda facts: raterlib.cohen_kappa(TINY_X, TINY_Y).p_o,
        ),
    ],
)

CHANCE_OF = Answer(
    "chance_of",
    Function(Number(within=(0, 1)), example=[TINY_X, TINY_Y]),
    14,
    lambda facts: _exact_chance(EACH_KIND_APART, EACH_KIND_APART),
    tolerance=PROBE_TOLERANCE,
    probes=PROBES,
    hint="Check that every round shuffles the runs of both x and y afresh, and that the random "
    "generator is made only once.",
    mistakes=[
        Mistake(*COHENS_CHANCE, lambda facts: lambda x, y: raterlib.cohen_kappa(x, y).p_e),
        Mistake(*MIXED, lambda facts: _exact_chance(ALL_TOGETHER, ALL_TOGETHER)),
        Mistake(*UNMOVED, lambda facts: _exact_chance([], [])),
        Mistake(*ONE_READER, lambda facts: _exact_chance(EACH_KIND_APART, [])),
        Mistake(*ONE_READER, lambda facts: _exact_chance([], EACH_KIND_APART)),
        Mistake(*ONE_KIND, lambda facts: _exact_chance([QUIET], [QUIET])),
        Mistake(*ONE_KIND, lambda facts: _exact_chance([EVENTS], [EVENTS])),
    ],
)

CHANCE_SHUFFLED = Answer(
    "chance_shuffled",
    Number(within=(0, 1)),
    3,
    lambda facts: facts.shuffled.p_e,
    tolerance=lambda facts: facts.tolerances.chance,
    hint="Each round must shuffle both readers afresh, each on their own, and both kinds of run. "
    "Make the random generator once, outside the loop.",
    mistakes=[
        Mistake(*COHENS_CHANCE, lambda facts: facts.cohen.p_e),
        Mistake(*UNMOVED, lambda facts: facts.cohen.p_o),
        # This is far from the right value on every drawn table, but often near Cohen's p_e.
        Mistake(*MIXED, lambda facts: facts.chance_with_runs_mixed, separable=False),
    ],
)

SD_SHUFFLED = Answer(
    "sd_shuffled",
    Number(within=(0, None)),
    2,
    lambda facts: facts.shuffled.agreement_sd,
    tolerance=lambda facts: facts.tolerances.sd,
    hint="Take the standard deviation of the agreements themselves. If they are all equal, the "
    "runs don't move, or the generator is given the same seed in every round.",
    mistakes=[
        Mistake(
            "found no more spread than the ordinary test assumes",
            "That spread is far too narrow for whole runs. Shuffling single seconds gives it, and "
            "so does reporting a variance or a standard error for the standard deviation.",
            lambda facts: facts.sd_assumed,
        ),
    ],
)

KAPPA_SHUFFLED = Answer(
    "kappa_shuffled",
    Number(within=(None, 1)),
    2,
    lambda facts: facts.shuffled.value,
    tolerance=lambda facts: facts.tolerances.kappa,
    hint="Keep the real pair's agreement, and take the chance agreement from your shuffles.",
    follows=lambda facts, agreement_ab, chance_shuffled: kappa_of(agreement_ab, chance_shuffled),
    mistakes=[
        Mistake(
            "gave Cohen's kappa again",
            "That is the ordinary kappa. Its chance agreement must now come from shuffled runs.",
            lambda facts: facts.cohen.value,
        ),
        Mistake(*UNSCALED, lambda facts: facts.shuffled.p_o - facts.shuffled.p_e),
    ],
)

WHAT_SHUFFLING_KEEPS = Answer.multiple_choice(
    "what_shuffling_keeps",
    3,
    right="d",
    hint="Shuffle single seconds in your head. What is still true of the record, and what is not?",
    a=(
        "named what both shuffles keep",
        "A shuffle of runs does keep the number of marked seconds, but so does a shuffle of "
        "single seconds.",
    ),
    b=(
        "thought that a shuffle keeps the agreement",
        "Both shuffles break the link between the readers, which is their purpose. Your "
        "histogram shows how the agreement changes from round to round.",
    ),
    c=(
        "thought that a shuffle keeps the events in place",
        "When the runs before an event trade places, it begins at another time. Neither "
        "shuffle keeps the events where they were.",
    ),
)

SHUFFLE_P = Answer(
    "shuffle_p",
    Function(Number(within=(0, 1)), example=[[0.5, 0.75, 0.25, 0.5], 0.625]),
    7,
    lambda facts: _p_value(_at_least),
    # The values are sixteenths, which floats hold exactly, so that a tie is really a tie.
    probes=[
        [[0.5, 0.625, 0.75, 0.4375, 0.75, 0.875, 0.5625, 0.5, 0.375], 0.75],
        [[0.5, 0.25, 0.625, 0.5625, 0.375, 0.4375], 0.9375],
        [[0.8125, 0.5, 0.625, 0.25, 0.6875, 0.75, 0.5, 0.875, 0.5625, 0.3125, 0.625, 0.75], 0.375],
    ],
    hint="Count the values in `null` that reach `observed`, and take the total from its length.",
    mistakes=[
        Mistake(
            "left the real pair out of the p-value",
            "The real pair is one of the possible orders, so add it to both the count and the "
            "total. No number of shuffles can show that a p-value is zero.",
            lambda facts: _p_value(_at_least, own=0),
        ),
        Mistake(
            "left ties out of the p-value",
            "A shuffled pair that agrees exactly as well as the real one counts too.",
            lambda facts: _p_value(lambda null, observed: int((null > observed).sum())),
        ),
        Mistake(
            "counted the wrong tail",
            "You count the shuffles that do no better than the real pair. Evidence of agreement "
            "is that few do as well or better.",
            lambda facts: _p_value(lambda null, observed: int((null <= observed).sum())),
        ),
    ],
)

WHAT_TO_REPORT = Answer.multiple_choice(
    "what_to_report",
    3,
    right="b",
    hint="Compare sd_shuffled with sd_assumed. Which one describes luck in records like these?",
    a=(
        "took more seconds for more evidence",
        "Both tests use every second. The ordinary one also treats each as independent, and "
        "so it can take even a backward tape for evidence.",
    ),
    c=(
        "read a p-value as the chance of being wrong",
        "A p-value says how often luck would agree as well as the readers did. With no truth "
        "column, nothing here can say whether their marks are wrong.",
    ),
    d=(
        "took copied rows for more evidence",
        "Those rows are copies. With a fast enough clock, any agreement above chance could be "
        "made as significant as you like.",
    ),
)

QUESTIONS = [
    Question("q9", "A shuffle on paper", [TINY_CHANCE]),
    Question("q10", "Five hundred shuffles", [CHANCE_OF, CHANCE_SHUFFLED, SD_SHUFFLED]),
    Question("q11", "Run-permutation kappa", [KAPPA_SHUFFLED, WHAT_SHUFFLING_KEEPS]),
    Question("q12", "A second p-value", [SHUFFLE_P, WHAT_TO_REPORT]),
]
