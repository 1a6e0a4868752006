"""The lines of the scoring rule that need no rerun, on a homework small enough to do by hand."""

from dataclasses import replace

import pandas as pd
import pytest

from autograder.coursework.kinds import TrueOrFalse
from autograder.coursework.plain import to_plain, try_calls
from autograder.execution.job import Reply
from autograder.homework import (
    Answer,
    Choice,
    Function,
    Grid,
    Homework,
    Number,
    Numbers,
    Question,
    Recipe,
)
from autograder.homework.key import Key
from autograder.otter_adapter import TestFiles as OtterTests
from autograder.scoring.cases import VERDICTS, hidden_test_file
from autograder.scoring.follow_through import Proof, RerunResult, follow_through
from autograder.scoring.judge import Judge
from autograder.scoring.program import Program
from autograder.scoring.rule import decide

NAN = float("nan")
PROBES = [[1], [2], [3], [4], [5], [6]]
SUMS = [[None, 3, 4, 5], [3, None, 5, 6], [4, 5, None, 7], [5, 6, 7, None]]
# The student's rectangle is 3 by 7, and the practice table's is 2.1 by 6.
ANSWERS = [
    Answer("width", Number(), 1, lambda sides: sides["width"][0]),
    Answer("height", Number(), 1, lambda sides: sides["height"][0]),
    Answer(
        "area",
        Number(),
        8,
        lambda sides: sides["width"][0] * sides["height"][0],
        follows=lambda sides, width, height: width * height,
    ),
    Answer("tenfold", Function(Number(), [1]), 4, lambda _: lambda x: 10 * x, probes=PROBES),
    Answer("squares", Numbers("abcd"), 4, lambda _: [1, 4, 9, 16]),
    Answer("sums", Grid("abcd", "abcd", ignore_diagonal=True), 4, lambda _: SUMS),
    Answer("why", Choice("abc"), 1, lambda _: "a"),
]


def verdicts(values, reruns=None, share=1.0, **settings):
    answers = [
        replace(answer, **settings) if answer.name == "why" else answer for answer in ANSWERS
    ]
    questions = [Question("q1", "All", answers)]
    homework = Homework("toy", "Toy", Recipe(None), questions, follow_through=share)
    own, practice = (
        Key(homework, pd.DataFrame({"width": [width], "height": [height]}))
        for width, height in [(3, 7), (2.1, 6)]
    )
    plain = {
        name: try_calls(value, PROBES) if callable(value) else to_plain(value)
        for name, value in values.items()
    }
    return decide(Judge(own, plain), reruns, [practice])


@pytest.mark.parametrize(
    ("width", "height", "area", "outcome", "earned"),
    [
        (3, 7, 21, "correct", 8),
        (4, 7, 21, "correct", 8),
        (4, 7, 28, "follow-through", 4),
        (4, None, 28, "follow-through", 4),
        (4, 7, 29, "incorrect", 0),
        (3, 7, 10, "incorrect", 0),
        (3.001, 7.001, 21.01, "correct", 8),
        # Worked by hand from 3.001 and 7, as the screen shows them, and then from 4.001.
        (3.0006, 7, 21.007, "correct", 8),
        (4.0006, 7, 28.007, "follow-through", 4),
        (1, 1, 1, "incorrect", 0),
        (1, 0.5, 0.5, "incorrect", 0),
        (0.25, 4, 1, "follow-through", 4),
        (0.5, 1.5, 0.75, "follow-through", 4),
        (NAN, 7, NAN, "incorrect", 0),
        (2.1, 6, 12.6, "incorrect", 0),
        (2.1, 5, 10.5, "follow-through", 4),
        (4, 7, None, "unanswered", 0),
        (3, 7, None, "unanswered", 0),
        (3, 7, "21", "malformed", 0),
    ],
)
def test_a_formula_carries_typed_numbers_forward(width, height, area, outcome, earned):
    verdict = verdicts({"width": width, "height": height, "area": area})["area"]
    assert (verdict.outcome, verdict.earned) == (outcome, earned)


def test_follow_through_names_only_the_wrong_source():
    verdict = verdicts({"width": 4, "height": 7, "area": 28})["area"]
    assert verdict.carried_from == ("width",)
    assert "width" in verdict.message and "height" not in verdict.message


def test_the_practice_tables_value_is_named():
    found = verdicts({"width": 2.1, "height": 6.2})
    assert "practice table" in found["width"].message and not found["height"].message


def test_round_numbers_from_an_overwritten_table_earn_nothing():
    reruns = {"width": RerunResult(Proof.SPOILED)}
    assert verdicts({"width": 0.25, "height": 4, "area": 1}, reruns)["area"].earned == 0
    assert verdicts({"width": 0.25, "height": 7, "area": 1.75}, reruns)["area"].earned == 4


@pytest.mark.parametrize(
    ("share", "code", "typed"), [(1, 8, 4), (0.5, 4, 4), (0.75, 6, 4), (0, 0, 0)]
)
def test_the_share_for_a_proved_method_and_otters_sum_of_it(share, code, typed):
    values, carried = {"width": 4, "height": 7, "area": 28}, RerunResult(Proof.CARRIED, ("width",))
    tests = OtterTests([hidden_test_file(Question("q1", "All", ANSWERS), share)])
    for reruns, earned in [({"area": carried}, code), ({}, typed)]:
        found = verdicts(values, reruns, share)
        assert found["area"].earned == earned
        assert tests.scores({VERDICTS: found}) == {"q1": earned + 1}


@pytest.mark.parametrize(("right_on", "earned"), [*enumerate([0, 0, 0, 2, 2, 2, 4])])
def test_a_function_earns_half_if_it_is_right_on_half_of_its_probes(right_on, earned):
    for otherwise in (lambda: 1 / 0, lambda: 7):
        function = {"tenfold": lambda x, fail=otherwise: 10 * x if x <= right_on else fail()}
        assert verdicts(function)["tenfold"].earned == earned


def only(*answers, table=None, practice=None, **values):
    homework = Homework("toy", "Toy", Recipe(None), [Question("q1", "All", answers)])
    plain = {name: to_plain(value) for name, value in values.items()}
    judge = Judge(Key(homework, table), plain)
    return decide(judge, practice=[Key(homework, practice)] if practice else ())[answers[-1].name]


def test_one_of_two_probes_is_not_an_edge_case():
    double = Answer(
        "double", Function(Number(), [1]), 2, lambda _: lambda x: 2 * x, probes=[[1], [2]]
    )
    homework = Homework("toy", "Toy", Recipe(None), [Question("q1", "All", [double])])
    judge = Judge(Key(homework, None), {"double": try_calls(lambda x: 2, double.probes)})
    assert decide(judge)["double"].earned == 0


@pytest.mark.parametrize(
    ("low", "high", "largest", "earned"), [(8, 8, 8, 0), (7, 8, 8, 1), (1, -1, 1, 0), (1, 3, 3, 1)]
)
def test_numbers_that_any_formula_would_fit_earn_nothing(low, high, largest, earned):
    ends = [Answer(name, Number(), 1, lambda _: 20) for name in ("low", "high")]
    last = Answer("largest", Number(), 2, lambda _: 20, follows=lambda _, low, high: max(low, high))
    assert only(*ends, last, low=low, high=high, largest=largest).earned == earned


def test_a_copy_of_one_wrong_number_is_carried():
    first = Answer("first", Number(), 1, lambda _: 20)
    again = Answer("again", Number(), 2, lambda _: 20, follows=lambda _, first: first)
    assert only(first, again, first=8, again=8).earned == 1


@pytest.mark.parametrize(("given", "is_named"), [([2, 3], False), ([2, 3.3], True)])
def test_whole_numbers_may_be_the_practice_tables_by_chance(given, is_named):
    both = Answer("both", Numbers("ab"), 1, lambda values: values)
    verdict = only(both, table=[5, 6], practice=given, both=given)
    assert ("practice table" in verdict.message) == is_named


@pytest.mark.parametrize(
    ("given", "outcome"),
    [([0.5, 9], "incorrect"), ({"a": 0.5, "b": 0.6, "c": 0}, "malformed"), (0.5, "malformed")],
)
def test_an_impossible_value_is_wrong_and_a_spare_entry_is_the_wrong_form(given, outcome):
    shares = Answer("shares", Numbers("ab", within=(0, 1)), 1, lambda _: [0.1, 0.2])
    assert only(shares, shares=given).outcome == outcome


def test_an_answer_that_rests_on_a_missing_choice_of_the_students_is_blocked():
    side = Answer("side", Number(), 0, None)
    areas = Answer("areas", Numbers("ab"), 1, lambda _, side: [side, side**2])
    assert only(side, areas, side=3, areas=[3, 9]).earned == 1
    assert only(side, areas, areas=[3, 9]).outcome == "blocked"


def test_an_authors_check_gives_all_or_nothing():
    four = Answer(
        "four", Numbers("abcd"), 4, lambda _: [1, 2, 3, 4], check=lambda _, v: v.sum() == 10
    )
    assert [only(four, four=v).earned for v in ([4, 3, 2, 1], [1, 2, 3, 5])] == [4, 0]


@pytest.mark.parametrize(("low", "earned"), [(0.5, 1), (0.1234, 0)])
def test_true_or_false_is_carried_by_a_slip_but_gets_no_second_guess_from_rounding(low, earned):
    answers = [
        Answer("low", Number(), 1, lambda _: 0.12345),
        Answer("is_small", TrueOrFalse(), 1, lambda _: True),
    ]
    homework = Homework("toy", "Toy", Recipe(None), [Question("q1", "All", answers)])
    judge = Judge(Key(homework, pd.DataFrame()), {"low": low, "is_small": False})
    program = Program(homework, [f"low = {low}", f"is_small = low != {low}"])
    reruns = follow_through(judge, program, program, lambda task: Reply({"0": True}, done=True))
    assert decide(judge, reruns)["is_small"].earned == earned


def with_pairs(value, *pairs):
    grid = [list(row) for row in SUMS]
    for row, column in pairs:
        grid[row][column] = grid[column][row] = value
    return grid


@pytest.mark.parametrize(
    ("name", "value", "earned"),
    [
        ("squares", [1, 4, 9, 16], 4),
        ("squares", [1, 4, 9, 15], 2),
        ("squares", [1, 4, None, 16], 2),
        ("squares", {"a": 1, "b": 4, "c": None, "d": 16}, 2),
        ("squares", [1, 4, "9", 16], 0),
        ("squares", [1, 4, 8, 15], 0),
        ("squares", {"a": 1, "b": 4, "c": 9, "d": 16, "id": 5}, 2),
        ("squares", {"a": 1, "b": 4, "c": 9, "d": 15, "id": 5}, 0),
        ("sums", with_pairs(0, (0, 1)), 2),
        ("sums", with_pairs(None, (0, 1)), 2),
        ("sums", with_pairs(0, (0, 1), (0, 2)), 0),
        ("sums", [[None] * 4] * 4, 0),
    ],
)
def test_a_collection_earns_half_with_three_quarters_right(name, value, earned):
    assert verdicts({name: value})[name].earned == earned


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
    verdict = verdicts({"why": given}, **setting)["why"]
    assert (verdict.credit, "instructor" in verdict.message) == (credit, bool(credit))
