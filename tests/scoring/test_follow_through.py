"""The judge's rules, on a homework small enough to work out in one's head."""

import pandas as pd
import pytest

from autograder.coursework.plain import try_calls
from autograder.homework import (
    Answer,
    Choice,
    Function,
    Homework,
    Mistake,
    Number,
    Question,
    Recipe,
    Replay,
)
from autograder.homework.key import Key
from autograder.scoring.judge import Judge

# A rectangle of 3 by 7, so its area is 21 and ten of them cover 210.
ANSWERS = [
    Answer("width", Number(), 1, lambda facts: 3),
    Answer("height", Number(), 1, lambda facts: 7),
    Answer(
        "area",
        Number(),
        2,
        lambda facts: 21,
        follows=lambda facts, width, height: width * height,
        mistakes=[Mistake("added", "You added the sides.", lambda facts: 10)],
    ),
    Answer(
        "tenfold",
        Function(Number(), example=[1]),
        1,
        lambda facts: lambda x: 10 * x,
        probes=[[1], [2]],
        error_hints={"KeyError": "Look at the key."},
    ),
    Answer("cover", Number(), 2, lambda facts: 210, replay=Replay("tenfold", "tenfold(21)")),
]
HOMEWORK = Homework("toy", "Toy", Recipe(None, len, None), [Question("q1", "All", ANSWERS)])


def verdicts(answers):
    return Judge(Key(HOMEWORK, pd.DataFrame()), answers).verdicts


@pytest.mark.parametrize(
    ("width", "height", "area", "outcome", "credit"),
    [
        (3, 7, 21, "correct", 1),
        (4, 7, 21, "correct", 1),
        (4, 7, 28, "follow-through", 0.5),
        (4, 7, 29, "incorrect", 0),
        (3, 7, 10, "mistake", 0),
        (2, 5, 10, "follow-through", 0.5),
        (3.001, 7.001, 21.01, "correct", 1),
        (1, 1, 1, "incorrect", 0),
        (1, 0.5, 0.5, "incorrect", 0),
        (float("nan"), 7, float("nan"), "incorrect", 0),
    ],
)
def test_a_formula_carries_a_slip_forward(width, height, area, outcome, credit):
    verdict = verdicts({"width": 1.0 * width, "height": 1.0 * height, "area": 1.0 * area})["area"]
    assert (verdict.outcome, verdict.credit) == (outcome, credit)


def test_follow_through_names_only_the_wrong_source():
    message = verdicts({"width": 4.0, "height": 7.0, "area": 28.0})["area"].message
    assert "width" in message and "height" not in message


@pytest.mark.parametrize(
    ("function", "cover", "outcome"),
    [
        (lambda x: 11 * x, 231, "follow-through"),
        (lambda x: 11 * x, 230, "incorrect"),
        (lambda x: 231, 231, "incorrect"),
        (lambda x: 10 * x, 231, "incorrect"),
    ],
)
def test_a_wrong_function_rightly_used_earns_half(function, cover, outcome):
    answers = {"tenfold": try_calls(function, [[1], [2]]), "cover": float(cover)}
    assert verdicts(answers | {"cover replayed": float(function(21))})["cover"].outcome == outcome


@pytest.mark.parametrize(
    ("function", "is_hinted"), [(lambda x: {}[x], True), (lambda x: int("KeyError"), False)]
)
def test_a_hint_goes_by_the_errors_type_and_not_by_its_words(function, is_hinted):
    message = verdicts({"tenfold": try_calls(function, [[1], [2]])})["tenfold"].message
    assert ("Look at the key." in message) == is_hinted


@pytest.mark.parametrize(
    ("setting", "given", "credit"),
    [
        ({}, "b", 0),
        ({"also_accepted": ["B"]}, "b", 1),
        ({"also_accepted": ["B"]}, "c", 0),
        ({"full_credit": True}, None, 1),
    ],
)
def test_an_instructor_can_accept_more(setting, given, credit):
    answer = Answer("why", Choice("abc"), 1, lambda facts: "a", **setting)
    homework = Homework("toy", "Toy", HOMEWORK.recipe, [Question("q1", "All", [answer])])
    verdict = Judge(Key(homework, pd.DataFrame()), {"why": given}).verdicts["why"]
    assert (verdict.credit, "instructor" in verdict.message) == (credit, bool(credit))
