"""Questions 6 to 8: how one second depends on the last, and taking a record apart into runs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.homework import Answer, Function, Mistake, Numbers, Question, ZerosAndOnes

from .facts import READERS, Facts, run_lengths

QUIET, EVENTS = slice(0, None, 2), slice(1, None, 2)
# A function's results are read as a fixed number of values, so all its probes agree in that.
RUNS_PER_PROBE, SECONDS_PER_PROBE = 6, 12


def record(text: str) -> list[int]:
    return list(map(int, text))


def rebuild(lengths: Any, first: int = 0) -> Any:
    return np.repeat((first + np.arange(len(lengths))) % 2, lengths)


def _mean_length(kind: slice) -> Callable[[Facts], list[float]]:
    return lambda facts: [lengths[kind].mean() for lengths in facts.runs]


ALL_RUNS = Mistake(
    "averaged both kinds of run",
    "That averages the events and the quiet stretches together. They alternate, so take every "
    "second run.",
    lambda facts: [lengths.mean() for lengths in facts.runs],
)
OTHER_KIND = (
    "swapped events and quiet stretches",
    "Those are the other kind of run. The record opens with 0s, and Python counts places from 0.",
)

STAY_RATE = Answer(
    "stay_rate",
    Numbers(READERS, within=(0, 1)),
    6,
    lambda facts: facts.stays / facts.marked,
    hint="Count the marked seconds whose next second is marked too, and divide by all marked ones.",
    mistakes=[
        Mistake(
            "divided the stays by all seconds",
            "That is how often two marked seconds occur in a row, out of the whole recording. The "
            "question starts from a marked second, so divide by the number of those.",
            lambda facts: facts.stays / facts.n,
        ),
        Mistake(
            "compared each second with itself",
            "Every event ends, so not every marked second is followed by another. Two slices of a "
            "Series are lined up again by their index: use shift, or NumPy arrays.",
            lambda facts: [1, 1],
        ),
    ],
)

WHAT_STAYING_SHOWS = Answer.multiple_choice(
    "what_staying_shows",
    3,
    right="a",
    hint="Compare each stay rate with that reader's share of marked seconds. It uses one column.",
    b=(
        "read a stay rate as a link between the readers",
        "Each stay rate comes from one reader's column alone, so it can say nothing about how "
        "the two readers are related.",
    ),
    c=(
        "read a stay rate as accuracy",
        "The table has no truth column. A reader who marked one long stretch by mistake would "
        "have a high stay rate too.",
    ),
    d=(
        "blamed the length of the recording",
        "A longer recording would hold more events, but each would last about as long. Work "
        "out the stay rate of your table written twice over.",
    ),
)

RUN_LENGTHS = Answer(
    "run_lengths",
    Function(Numbers(list(range(1, RUNS_PER_PROBE + 1))), example=[record("00111000010011")]),
    10,
    lambda facts: run_lengths,
    probes=[
        [record("0001100000111101")],
        [record("1100010000111111100")],
        [record("101010")],
        [record("0111111111111000110000000000011111")],
    ],
    hint="A run ends wherever a mark differs from the one before it, and at the end of the record.",
    length_hints={
        RUNS_PER_PROBE - 1: "No change of mark follows the last run. Did it get in?",
        RUNS_PER_PROBE + 1: "Is there a run of length 0 when a record opens with 1?",
        RUNS_PER_PROBE // 2: "A stretch of 0s is a run too.",
    },
    mistakes=[
        Mistake(
            "gave the runs' ends for their lengths",
            "Your function returns where each run ends. A length is the distance between two ends.",
            lambda facts: lambda x: run_lengths(x).cumsum(),
        ),
        Mistake(
            "lost the order of the runs",
            "Your lengths come out from longest to shortest, as value_counts sorts them. Keep "
            "them in order of time.",
            lambda facts: lambda x: sorted(run_lengths(x), reverse=True),
        ),
        Mistake(
            "counted each run one short",
            "Every run is one second short. The second that opens a run belongs to it.",
            lambda facts: lambda x: run_lengths(x) - 1,
        ),
    ],
)

MEAN_EVENT = Answer(
    "mean_event",
    Numbers(READERS, within=(0, None)),
    3,
    _mean_length(EVENTS),
    hint="The runs alternate, starting with a quiet one. Average those that are events.",
    mistakes=[Mistake(*OTHER_KIND, _mean_length(QUIET)), ALL_RUNS],
)

MEAN_QUIET = Answer(
    "mean_quiet",
    Numbers(READERS, within=(0, None)),
    2,
    _mean_length(QUIET),
    hint="Average the runs of 0s, including the first and the last.",
    mistakes=[Mistake(*OTHER_KIND, _mean_length(EVENTS)), ALL_RUNS],
)

REBUILD = Answer(
    "rebuild",
    Function(ZerosAndOnes(SECONDS_PER_PROBE), example=[[2, 3, 4, 1, 2], 0]),
    8,
    lambda facts: rebuild,
    # Most open with 1, since ignoring `first` is more than a missed edge case.
    probes=[
        [[1, 4, 2, 2, 3], 0],
        [[3, 1, 6, 2], 1],
        [[5, 7], 0],
        [[2, 1, 1, 1, 3, 2, 2], 1],
        [[8, 3, 1], 1],
    ],
    hint="Write `first` as many times as the first length says, then switch marks, and so on.",
    mistakes=[
        Mistake(
            "ignored the first mark",
            "Your function always opens with 0s. It should open with `first`.",
            lambda facts: lambda lengths, first: rebuild(lengths, 0),
        ),
        Mistake(
            "switched marks before the first run",
            "Your 0s and 1s are exchanged. Switch marks after writing a run, not before.",
            lambda facts: lambda lengths, first: rebuild(lengths, 1 - first),
        ),
    ],
)

QUESTIONS = [
    Question("q6", "From one second to the next", [STAY_RATE, WHAT_STAYING_SHOWS]),
    Question("q7", "Taking a record apart", [RUN_LENGTHS, MEAN_EVENT, MEAN_QUIET]),
    Question("q8", "Putting it together again", [REBUILD]),
]
