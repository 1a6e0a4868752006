"""Questions 7 to 9: a function for any pair, grader D, and the grid of all pairs."""

from collections.abc import Callable, Mapping
from math import nan
from statistics import fmean
from typing import Any

import numpy as np

import raterlib
from autograder.homework import Answer, Function, Grid, Mistake, Number, Numbers, Question, Record

from .facts import GRADERS, WITHOUT_D, Facts
from .two_graders import COIN, ONE_CELL, POOLED, UNSCALED, both_no_rep, kappa_of

ZERO_OVER_ZERO = {
    "ZeroDivisionError": "When chance agreement is 1, kappa's formula is 0 / 0. Python's own "
    "floats raise this error where NumPy's give nan. The kappa is undefined, which is written "
    "float('nan'): have agree return that when p_e is 1."
}


def _pair(x: str, y: str) -> list[list[int]]:
    return [list(map(int, x)), list(map(int, y))]


# Four ordinary pairs, one with a negative kappa, and then the three cases that the prompt lists.
PROBES = [
    _pair("1101001110", "1001000010"),
    _pair("0000101000000100010000001", "0100101100010100000010011"),
    _pair("1110111", "0101011"),
    _pair("01101011100", "01111011110"),
    _pair("001011000101", "000000000000"),
    _pair("11111", "00000"),
    _pair("00000000", "00000000"),
]


def _agree(x: Any, y: Any) -> dict[str, float]:
    result = raterlib.cohen_kappa(x, y)
    return {"p_o": result.p_o, "p_e": result.p_e, "kappa": result.value, "pabak": result.pabak}


def _agree_with(chance: Callable[[Any, Any], float]) -> Callable[[Facts], object]:
    def agree(x: Any, y: Any) -> dict[str, float]:
        right, p_e = _agree(x, y), chance(x, y)
        return right | {"p_e": p_e, "kappa": kappa_of(right["p_o"], p_e) if p_e < 1 else nan}

    return lambda facts: agree


def _agree_unscaled(x: Any, y: Any) -> dict[str, float]:
    right = _agree(x, y)
    return right | {"kappa": right["p_o"] - right["p_e"]}


def _own_means(facts: Facts, kappa_grid: Mapping[tuple[str, str], float]) -> list[float]:
    return [fmean(kappa_grid[a, b] for b in WITHOUT_D if b != a) for a in GRADERS]


AGREE = Answer(
    "agree",
    Function(
        Record(["p_o", "p_e", "kappa", "pabak"], within=(-1, 1)), example=_pair("110100", "100110")
    ),
    12,
    lambda facts: _agree,
    probes=PROBES,
    hint="Repeat your steps for B and E on x and y, which may have any length.",
    error_hints={
        "KeyError": "A cross-table has no row or column for a call that a grader never makes.",
        "IndexError": "A cross-table has no row or column for a call that a grader never makes.",
        **ZERO_OVER_ZERO,
    },
    mistakes=[
        Mistake(*POOLED, _agree_with(lambda x, y: raterlib.scott_pi(x, y).p_e)),
        Mistake(*ONE_CELL, _agree_with(both_no_rep)),
        Mistake(*COIN, _agree_with(lambda x, y: 0.5)),
        Mistake(*UNSCALED, lambda facts: _agree_unscaled),
        Mistake(
            "wrote a function that ignores its arguments",
            "Your function returns B and E's numbers whatever it is given. Compute from x and y.",
            lambda facts: lambda x, y: _agree(facts.of["B"], facts.of["E"]),
        ),
    ],
)

KAPPA_AD = Answer(
    "kappa_ad",
    Number(within=(-1, 1)),
    1,
    lambda facts: facts.a_d.value,
    hint="Compare p_o with p_e for this pair. How much is left beyond chance?",
    mistakes=[
        Mistake(*POOLED, lambda facts: raterlib.scott_pi(facts.of["A"], facts.of["D"]).value)
    ],
)

PABAK_AD = Answer(
    "pabak_ad",
    Number(within=(-1, 1)),
    2,
    lambda facts: facts.a_d.pabak,
    hint="A and D agree whenever A lets a rep count. PABAK needs only that share.",
)

WHO_CATCHES_D = Answer.multiple_choice(
    "who_catches_d",
    3,
    right="b",
    hint="D could make these calls without watching. Which of your two numbers says so?",
    a=(
        "trusted PABAK to catch D",
        "PABAK does ignore how rare the no reps are, and that is how D fools it. Look at the "
        "score that it gives to a grader who need not have watched.",
    ),
    c=(
        "thought that any correction for chance catches D",
        "Each does subtract a chance agreement, but not the same one. Compare your two "
        "numbers: do both say that D did no better than guessing?",
    ),
    d=(
        "took a high p_o to hide D from both measures",
        "They do make the same call on most reps, but that is only p_o. Look at what is left "
        "of it in each of your two numbers, once chance is taken away.",
    ),
)

GRID = Answer(
    "kappa_grid",
    Grid(GRADERS, GRADERS, ignore_diagonal=True, within=(-1, 1)),
    7,
    lambda facts: facts.pairs.grid.to_numpy(),
    hint="Each cell is the kappa of its row's grader with its column's. Fill both triangles.",
    mistakes=[
        Mistake(
            "filled the grid with p_o",
            "Those are observed agreements. The grid asks for kappa, which allows for chance.",
            lambda facts: (facts.calls[:, :, None] == facts.calls[:, None, :]).mean(axis=0),
        ),
    ],
)

MEANS = Answer(
    "mean_kappa",
    Numbers(GRADERS, within=(-1, 1)),
    5,
    lambda facts: facts.pairs.rater_means(among=WITHOUT_D),
    hint="Average each row over the columns A, B, C and E, skipping the grader's own column.",
    follows=_own_means,
    mistakes=[
        Mistake(
            "left D in the mean",
            "Your means include each grader's kappa with D, which drags the others down for "
            "something that is D's doing. Average over A, B, C and E only.",
            lambda facts: facts.pairs.rater_means(),
        ),
        Mistake(
            "averaged in the diagonal",
            "Every grader agrees perfectly with themself, which says nothing. Skip the diagonal.",
            lambda facts: np.nan_to_num(facts.pairs.grid[WITHOUT_D], nan=1).mean(axis=1),
        ),
    ],
)

QUESTIONS = [
    Question("q7", "One function for any pair", [AGREE]),
    Question("q8", "Grader D", [KAPPA_AD, PABAK_AD, WHO_CATCHES_D]),
    Question("q9", "All ten pairs", [GRID, MEANS]),
]
