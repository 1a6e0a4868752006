"""Questions 8 and 9: a function for any pair, the grid of all pairs, and their mean."""

from collections.abc import Callable
from math import nan
from statistics import fmean
from typing import Any

import pandas as pd

import raterlib
from autograder.homework import Answer, Choice, Function, Grid, Mistake, Number, Question

from .facts import ANALYSTS, LEVELS
from .skill import EQUAL_LEVELS, POOLED, UNSCALED, kappa_of

MISSING_LEVEL = (
    "A cross-table has no row or column for a level that an analyst never uses. Go through the "
    "four levels yourself, or reindex the table with fill_value=0."
)


def _pair(x: str, y: str) -> list[list[int]]:
    return [list(map(int, x)), list(map(int, y))]


# Four ordinary pairs, one with a negative kappa, and then the cases that the prompt lists.
PROBES = [
    _pair("11213442311214", "12213341321114"),
    _pair("123412341", "214321441"),
    _pair("4432112344", "4332122414"),
    _pair("12341111232", "12431121333"),
    _pair("1133441314413", "1224421244412"),
    _pair("22334432423", "12334131413"),
    _pair("222222", "222222"),
]


def _from_terms(formula: Callable[[float, float], float]) -> Callable[[Any, Any], float]:
    def cohen(x: Any, y: Any) -> float:
        right = raterlib.cohen_kappa(x, y)
        return formula(right.p_o, right.p_e)

    return cohen


def _from_ragged_table(x: Any, y: Any) -> float:
    on_diagonal = pd.crosstab(x, y).to_numpy().trace() / len(x)
    p_e = raterlib.cohen_kappa(x, y).p_e
    return kappa_of(on_diagonal, p_e) if p_e < 1 else nan


COHEN = Answer(
    "cohen",
    Function(Number(within=(-1, 1)), example=_pair("11223344", "12223441")),
    11,
    lambda facts: lambda x, y: raterlib.cohen_kappa(x, y).value,
    probes=PROBES,
    hint="Find p_o and p_e for x and y, allowing for a level that one of them never uses.",
    error_hints={
        **dict.fromkeys(["KeyError", "IndexError", "ValueError"], MISSING_LEVEL),
        "ZeroDivisionError": "When p_e is 1, kappa's formula is 0 / 0: return float('nan').",
    },
    mistakes=[
        Mistake(
            "trusted the diagonal of a table that lacks a level",
            "When an analyst never uses a level, the cross-table loses "
            "a row or column, and its diagonal no longer pairs each level with itself.",
            lambda facts: _from_ragged_table,
        ),
        Mistake(*POOLED, lambda facts: lambda x, y: raterlib.scott_pi(x, y).value),
        Mistake(
            *EQUAL_LEVELS, lambda facts: _from_terms(lambda p_o, _: kappa_of(p_o, 1 / len(LEVELS)))
        ),
        Mistake(*UNSCALED, lambda facts: _from_terms(lambda p_o, p_e: p_o - p_e)),
        Mistake(
            "wrote a function that ignores its arguments",
            "Your function returns A's Heidke score whatever it is given. Compute from x and y.",
            lambda facts: lambda x, y: facts.heidke.value,
        ),
    ],
)

PAIR_KAPPAS = Answer(
    "pair_kappas",
    Grid(ANALYSTS, ANALYSTS, ignore_diagonal=True, within=(-1, 1)),
    7,
    lambda facts: facts.pairs.grid.to_numpy(),
    hint="Each cell is the unweighted kappa of its row's analyst with its column's. Fill both "
    "triangles.",
    mistakes=[
        Mistake(
            "filled the grid with p_o",
            "Those are observed agreements. The grid asks for kappa, which allows for chance.",
            lambda facts: (facts.calls[:, :, None] == facts.calls[:, None, :]).mean(axis=0),
        ),
    ],
)

LIGHT_KAPPA = Answer(
    "light_kappa",
    Number(within=(-1, 1)),
    3,
    lambda facts: facts.pairs.value,
    hint="Four analysts make six pairs. Average their six kappas.",
    follows=lambda facts, pair_kappas: fmean(pair_kappas.values()),
    mistakes=[
        Mistake(
            "averaged in the diagonal",
            "Every analyst agrees perfectly with themself, which says nothing. Skip the diagonal.",
            lambda facts: (12 * facts.pairs.value + 4) / 16,
        ),
        Mistake(
            "divided by all sixteen cells",
            "You left the diagonal out of the sum but not out of the count. Divide by the number "
            "of kappas that you added.",
            lambda facts: 12 * facts.pairs.value / 16,
        ),
    ],
)

ALTMAN_LABEL = Answer(
    "altman_label",
    Choice(["poor", "fair", "moderate", "good", "very good"]),
    1,
    lambda facts: raterlib.interpret(facts.pairs.value, "altman"),
    hint="Find the band of Altman's scale that the mean of the six kappas falls in.",
    follows=lambda facts, light_kappa: raterlib.interpret(light_kappa, "altman"),
)

QUESTIONS = [
    Question("q8", "One function for any pair", [COHEN]),
    Question("q9", "All six pairs", [PAIR_KAPPAS, LIGHT_KAPPA, ALTMAN_LABEL]),
]
