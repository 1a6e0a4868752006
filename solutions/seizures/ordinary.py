"""Questions 1 to 5: Cohen's kappa second by second, and two ways to fool its test."""

import math
from collections.abc import Mapping

import raterlib
from autograder.homework import Answer, Mistake, Number, Numbers, Question

from .facts import READERS, Facts, chance_from_rates

TICKS_PER_SECOND = 10

ONE_CELL = (
    "took p_e from one diagonal cell",
    "Your chance agreement covers only one way to agree. Blind readers match when both mark a "
    "second, and also when neither does: add the two.",
)
COIN = (
    "set p_e to 0.5",
    "A chance agreement of one half supposes that each reader flips a fair coin. Use how much of "
    "the recording each of them really marked.",
)
UNSCALED = (
    "did not divide by 1 - p_e",
    "That is the agreement beyond chance, not yet scaled. Divide it by the most that there could "
    "have been, so that perfect agreement scores 1.",
)
KAPPA_OVER_SD = (
    "divided kappa by the spread of p_o",
    "The top of your fraction is kappa, but s is the spread of the agreement. Put the agreement "
    "beyond chance on top.",
)


def kappa_of(p_o: float, p_e: float) -> float:
    return (p_o - p_e) / (1 - p_e)


def _both_mark(facts: Facts) -> float:
    return float(facts.marked.prod() / facts.n**2)


def _own_chance(facts: Facts, seconds_marked: Mapping[str, float]) -> float:
    return chance_from_rates(*(seconds_marked[reader] / facts.n for reader in READERS))


def _own_sd(facts: Facts, seconds_marked: Mapping[str, float]) -> float:
    a, b = (seconds_marked[reader] / facts.n for reader in READERS)
    return 2 * math.sqrt(a * (1 - a) * b * (1 - b) / facts.n)


SECONDS_MARKED = Answer(
    "seconds_marked",
    Numbers(READERS, within=(0, None)),
    2,
    lambda facts: facts.marked,
    hint="Add up each reader's column: every 1 is one marked second.",
    mistakes=[
        Mistake(
            "counted the clock as a reader",
            "`second` only tells the time. It is no reader, so leave it out before adding.",
            lambda facts: dict(zip(["second", *READERS], facts.cells.sum(axis=0), strict=True)),
        ),
        Mistake(
            "gave shares for counts",
            "Those are shares of the recording. The question asks how many seconds.",
            lambda facts: facts.marked / facts.n,
        ),
    ],
)

AGREEMENT_AB = Answer(
    "agreement_ab",
    Number(within=(0, 1)),
    3,
    lambda facts: facts.cohen.p_o,
    hint="In what share of the seconds do the two columns hold the same value?",
    mistakes=[
        Mistake(
            "counted only the seconds that both marked",
            "The readers also agree on every second that both left unmarked.",
            lambda facts: (facts.a & facts.b).mean(),
        ),
    ],
)

CHANCE_COHEN = Answer(
    "chance_cohen",
    Number(within=(0, 1)),
    4,
    lambda facts: facts.cohen.p_e,
    hint="Multiply A's share by B's share for marked seconds, and again for unmarked ones. Add.",
    follows=_own_chance,
    mistakes=[
        Mistake(*ONE_CELL, _both_mark),
        Mistake(
            "pooled the marginals",
            "You averaged the two readers' shares before multiplying, which gives Scott's pi. "
            "Cohen's kappa lets each reader keep their own share.",
            lambda facts: raterlib.scott_pi(facts.a, facts.b).p_e,
        ),
        Mistake(*COIN, lambda facts: 0.5),
    ],
)

KAPPA_COHEN = Answer(
    "kappa_cohen",
    Number(within=(-1, 1)),
    3,
    lambda facts: facts.cohen.value,
    hint="Take chance away from the observed agreement, and from perfect agreement; then divide.",
    follows=lambda facts, agreement_ab, chance_cohen: kappa_of(agreement_ab, chance_cohen),
    mistakes=[
        Mistake(*UNSCALED, lambda facts: facts.cohen.p_o - facts.cohen.p_e),
        Mistake(*COIN, lambda facts: facts.cohen.pabak),
    ],
)

SD_ASSUMED = Answer(
    "sd_assumed",
    Number(within=(0, None)),
    2,
    lambda facts: facts.sd_assumed,
    hint="a and b are shares of the recording, and n is its number of seconds.",
    follows=_own_sd,
    mistakes=[
        Mistake(
            "left n outside the square root",
            "You divided by n after taking the root. It belongs under the root, with the shares.",
            lambda facts: facts.sd_assumed / math.sqrt(facts.n),
        ),
    ],
)

Z_COHEN = Answer(
    "z_cohen",
    Number(),
    4,
    lambda facts: facts.cohen.z,
    hint="Divide the agreement beyond chance by s. Rounding s first moves z a long way.",
    follows=lambda facts, agreement_ab, chance_cohen, sd_assumed: (
        (agreement_ab - chance_cohen) / sd_assumed
    ),
    mistakes=[
        Mistake(*KAPPA_OVER_SD, lambda facts: facts.cohen.value / facts.sd_assumed),
        Mistake(
            "did not take chance away in z",
            "That measures the agreement from zero. The test asks how far it lies from chance.",
            lambda facts: facts.cohen.p_o / facts.sd_assumed,
        ),
    ],
)

Z_TENTHS = Answer(
    "z_tenths",
    Number(),
    4,
    lambda facts: facts.cohen.z * math.sqrt(TICKS_PER_SECOND),
    hint="Which of p_o, p_e, a, b and n change when every row is written ten times?",
    follows=lambda facts, z_cohen: z_cohen * math.sqrt(TICKS_PER_SECOND),
    mistakes=[
        Mistake(
            "multiplied z by ten",
            "n is ten times as large, but it stands under a square root.",
            lambda facts: facts.cohen.z * TICKS_PER_SECOND,
        ),
        Mistake(
            "kept the old n",
            "That is the old z. Work out s again, for the new table.",
            lambda facts: facts.cohen.z,
        ),
    ],
)

WHAT_THE_CLOCK_DID = Answer.multiple_choice(
    "what_the_clock_did",
    3,
    right="c",
    hint="Did the readers do anything new? Look for the one symbol in the formulas that changed.",
    a=(
        "thought that copying rows raises kappa",
        "They match in ten times as many rows, out of ten times as many. Kappa is made of "
        "shares, and no share has changed.",
    ),
    b=(
        "thought that copying rows lowers p_e",
        "p_e depends only on a and b, the shares of the recording that the readers marked. "
        "Does writing each row ten times change those?",
    ),
    d=(
        "took copied rows for finer measurements",
        "Nobody looked at the EEG again. Every event still begins and ends on a whole second, "
        "so the table holds nothing new.",
    ),
)

AGREEMENT_BACKWARD = Answer(
    "agreement_backward",
    Number(within=(0, 1)),
    3,
    lambda facts: facts.backward.p_o,
    hint="Compare A's column with `backward`, second by second.",
    mistakes=[
        Mistake(
            "did not really reverse B",
            "That is the agreement with B played forward. Reversing a Series keeps its index, and "
            "pandas lines the rows up again. Use `backward` as it is supplied.",
            lambda facts: facts.cohen.p_o,
        ),
    ],
)

Z_BACKWARD = Answer(
    "z_backward",
    Number(),
    3,
    lambda facts: facts.backward.z,
    hint="Playing B backward changes p_o. Does it change p_e, or s?",
    follows=lambda facts, agreement_backward, chance_cohen, sd_assumed: (
        (agreement_backward - chance_cohen) / sd_assumed
    ),
    mistakes=[Mistake(*KAPPA_OVER_SD, lambda facts: facts.backward.value / facts.sd_assumed)],
)

QUESTIONS = [
    Question("q1", "Seconds in seizure", [SECONDS_MARKED]),
    Question("q2", "Cohen's kappa", [AGREEMENT_AB, CHANCE_COHEN, KAPPA_COHEN]),
    Question("q3", "The ordinary test", [SD_ASSUMED, Z_COHEN]),
    Question("q4", "A faster clock", [Z_TENTHS, WHAT_THE_CLOCK_DID]),
    Question("q5", "The tape played backward", [AGREEMENT_BACKWARD, Z_BACKWARD]),
]
