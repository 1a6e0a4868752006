"""Reruns of real notebooks: which answers are charged, and which are carried."""

import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from autograder.coursework.plain import to_plain
from autograder.demo.drafts import Draft
from autograder.execution.job import Limits
from autograder.flags import Flag
from autograder.scorer import Scorer
from autograder.scoring.confined.right_values import RightValue, in_form_of, put_right
from tests.support import result_of, sources_of

P_O = '(graders["B"] == graders["E"]).mean()'
WRONG_P_O = (P_O, f"{P_O} - 0.07")
KAPPA = "kappa = (p_o - p_e) / (1 - p_e)"
TWO_SEEDS = "import time\nseeds = time.time_ns(), time.sleep(0.02) or time.time_ns()"
FROM_P_O = {"kappa", "kappa_by_prevalence", "pabak"}
FROM_THE_ANOVA = {"variances", "icc_all", "icc_without_d", "grader_p_without_d"}
FROM_AGREE = {"kappa_ad", "pabak_ad", "kappa_grid", "mean_kappa", "our_kappa", "sandwich_kappa"}
# A choice is never run again, so these are typed, as most students type them.
LABELS = ("kappa_label", "icc_label")


@pytest.fixture(scope="module")
def grade(issued_once, backend):
    folder = issued_once()
    table = folder.table("ann")
    right = Scorer(folder.homework, backend, Limits()).grade(
        sources_of(Draft(folder, "ann")), table
    )

    def grade(*changes, backend=backend, limits=None, homework=folder.homework):
        draft = Draft(folder, "ann")
        for label in LABELS:
            draft.cell_that_sets(label)["source"] = f"{label} = {right.answers[label].given!r}"
        for old, new in changes:
            draft.replace(old, new)
        scorer = Scorer(homework, backend, limits or Limits(), folder.handout, with_hints=False)
        return scorer.grade(sources_of(draft), table)

    grade.homework = folder.homework
    return grade


def charged(result):
    return {name for name, verdict in result.answers.items() if verdict.credit < 1}


def carried(result):
    return {name for name, v in result.answers.items() if v.outcome == "follow-through"}


def before(code, stray):
    return code, f"{stray}\n{code}"


CASES = {
    "a wrong value": ([WRONG_P_O], {"p_o"}, FROM_P_O),
    "a seed from the clock, which a rerun stops too": (
        [WRONG_P_O, (KAPPA, f"{TWO_SEEDS}\n{KAPPA} * (seeds[0] == seeds[1])")],
        {"p_o"},
        FROM_P_O,
    ),
    "an error": ([(P_O, "graders.nothing")], {"p_o"}, FROM_P_O),
    "a blank": ([(P_O, "...")], {"p_o"}, FROM_P_O),
    "a deleted answer": ([(f"p_o = {P_O}", "")], {"p_o"}, FROM_P_O),
    "a syntax error": ([(P_O, "(1 +")], {"p_o"}, FROM_P_O),
    "text for a number": ([(P_O, "'high'")], {"p_o"}, FROM_P_O),
    "a copy of the answer": (
        [(f"p_o = {P_O}", "same = 0.3\np_o = same"), (KAPPA, KAPPA.replace("p_o", "same"))],
        {"p_o"},
        FROM_P_O,
    ),
    "a second slip behind the first": (
        [WRONG_P_O, ("2 * p_o - 1", "2 * p_o - 2")],
        {"p_o", "pabak"},
        FROM_P_O - {"pabak"},
    ),
    "a slip that is written twice": (
        [
            ('graders["D"])["kappa"]', 'graders["D"])["pabak"]'),
            ('second])["kappa"]', 'second])["pabak"]'),
        ],
        {"kappa_ad", "kappa_grid"},
        {"mean_kappa"},
    ),
    "a wrong n that two answers use": (
        [before("variances = ", "n = len(calls)"), *[("len(graders), ", "n, ")] * 2],
        {"variances"},
        {"icc_all", "icc_without_d"},
    ),
    "a wrong model that two answers read": (
        [
            ("C(pushup)", "pushup"),
            ("components(mean_squares, len", 'components(anova["mean_sq"], len'),
        ],
        {"mean_squares"},
        {"variances", "icc_all"},
    ),
    "a shadowed C": ([before("anova = sm", 'C = graders["C"]')], {"mean_squares"}, FROM_THE_ANOVA),
    "a shadowed builtin": (
        [before("pabak = 2", "sum = list = 0")],
        {"mean_squares"},
        {"variances", "icc_all", "icc_without_d"},
    ),
    "a blank function": (
        [("    observed = (x", "    return\n    observed = (x")],
        {"agree"},
        FROM_AGREE,
    ),
    "a wrong function with its own parameters and form": (
        [
            (
                "    observed = (x",
                "    return pd.Series(0.3, ['kappa', 'p_o', 'p_e', 'pabak'])\n    observed = (x",
            ),
            (
                'agree(graders["A"], graders["D"])["kappa"]',
                "agree(list(graders.A), y=graders.D).iloc[0]",
            ),
        ],
        {"agree"},
        FROM_AGREE,
    ),
    "an error in another answer's line of the cell": (
        [(f"p_o = {P_O}", ""), before("b, e = ", "p_o = graders.nothing")],
        {"p_o"},
        FROM_P_O | {"p_e"},
    ),
    "a syntax error in a later answer's line of the cell": (
        [(f"p_o = {P_O}", ""), ("b, e = ", f"p_o = {P_O}\nb, e = "), ("b * e +", "b e +")],
        {"p_e"},
        FROM_P_O | {"p_o"},
    ),
    "a stray error above two answers": (
        [(f"p_o = {P_O}", ""), before("b, e = ", f"print(nothing)\np_o = {P_O}")],
        {"p_o"},
        FROM_P_O | {"p_e"},
    ),
    "an error that only follows from a blank": (
        [(P_O, "..."), before("b, e = ", "print(round(p_o, 2))")],
        {"p_o"},
        FROM_P_O | {"p_e"},
    ),
    "a blank list that is indexed by position": (
        [
            ("components(mean_squares, len(graders), 5)", "..."),
            ("= variances", "= variances[0], variances[1], variances[2]"),
        ],
        {"variances"},
        {"icc_all"},
    ),
    "a function that changes its argument": (
        [before("anova = sm", "def spoil(t):\n    t['no_rep'] *= 2\nspoil(calls)")],
        {"mean_squares"},
        {"variances"},
    ),
}


@pytest.mark.parametrize(("changes", "lost", "spared"), CASES.values(), ids=CASES)
def test_a_slip_costs_the_answer_in_which_it_first_shows(grade, changes, lost, spared):
    result = grade(*changes)
    assert (charged(result), carried(result)) == (lost, spared)
    assert result.score == 100 - sum(grade.homework.answers[name].points for name in lost)
    assert all(set(result.answers[name].carried_from) <= lost for name in spared)


def test_a_changed_table_is_charged_once_even_beside_changes_that_are_needed(grade):
    result = grade(
        ("table_be = pd", "graders['first'] = graders['A']\ntable_be = pd"),
        before("p_o = (", "graders['E'] = 1 - graders['E']"),
        (
            'agree(graders["A"], graders["D"])["pabak"]',
            'agree(graders["first"], graders["D"])["pabak"]',
        ),
        ("calls = graders.melt", "del graders['first']\ncalls = graders.melt"),
    )
    assert charged(result) == {"p_o"}
    assert carried(result) >= {"p_e", "kappa_grid", "mean_squares", "icc_without_d"}
    assert "`graders`" in result.answers["p_o"].message


def test_a_choice_is_never_run_again(grade):
    comes_right = "kappa_label = 'worse than chance' if kappa < -5 else "
    result = grade((KAPPA, "kappa = -9"), ("kappa_label = ", comes_right))
    assert charged(result) == {"kappa", "kappa_label"}
    assert result.answers["kappa_label"].credit == 0.5  # it fits the student's own kappa


def test_earlier_answers_may_be_rounded_as_the_handout_allows(grade):
    rounded = "variances = np.array([9e-4, -9e-4, -9e-4]) + "
    answers = [replace(a, follows=None) for a in grade.homework.questions[9].answers]
    questions = [
        replace(q, answers=answers) if q.name == "q10" else q for q in grade.homework.questions
    ]
    result = grade(("variances = ", rounded), homework=replace(grade.homework, questions=questions))
    assert result.answers["icc_all"].given != result.answers["icc_all"].expected
    assert {verdict.outcome for verdict in result.answers.values()} == {"correct"}


def test_each_rerun_has_limits_of_its_own(grade):
    """Together, the reruns that share a process take longer than a whole notebook may."""
    slow = ("graders.head(8)", "import time\ndef slowly(x):\n    time.sleep(0.6)\n    return x")
    uses = [(KAPPA, "pause = slowly(0)\nkappa = pause + (p_o - p_e) / (1 - p_e)")]
    uses += [("2 * p_o - 1", "pause + 2 * p_o - 1"), ("(p_o - chance)", "(pause + p_o - chance)")]
    result = grade(WRONG_P_O, slow, *uses, limits=Limits(1.5, 1.5))
    assert (charged(result), carried(result), result.flags) == ({"p_o"}, FROM_P_O, {})


def test_a_rerun_that_is_cut_short_is_flagged(grade):
    waits = "pabak = 2 * p_o - 1\nwhile pabak > 0:\n    pabak += __import__('time').sleep(0.1) or 0"
    result = grade((P_O, "0.1"), ("pabak = 2 * p_o - 1", waits), limits=Limits(0.7, 5))
    assert "pabak" in result.flags[Flag.RERUN_CUT_SHORT]
    assert charged(result) == {"p_o", "pabak"}


def test_no_run_holds_the_right_value_of_an_answer_that_it_can_earn(grade, backend):
    tasks = []

    def run(job, cancelled):
        tasks.extend([json.loads(json.dumps(job.task.arguments))] if job.task else [])
        return backend.run(job, cancelled)

    changes = [
        WRONG_P_O,
        ("b * e +", "b +"),
        ('["mean_sq"])', '["sum_sq"])'),
        ("x.mean(), y", "y.mean(), y"),
    ]
    result, order = grade(*changes, backend=SimpleNamespace(run=run)), list(grade.homework.answers)
    wrong = charged(result) | carried(result)
    assert len(tasks) > 2
    for reruns in tasks:
        rights = [each for rerun in reruns for each in rerun["instructions"]]
        held = {right["names"][0] for right in rights if isinstance(right, dict)} & wrong
        assert max(map(order.index, held), default=-1) < min(
            order.index(r["answer"]) for r in reruns
        )


def test_a_fault_in_the_hints_costs_no_points(issued_once, backend, monkeypatch):
    monkeypatch.setattr("autograder.scorer.explain", lambda *given: 1 / 0)
    folder = issued_once()
    draft = Draft(folder, "ann").replace("2 * p_o - 1", "p_o")
    result = result_of(sources_of(draft), folder, backend)
    assert result.score == 100 - folder.homework.answers["pabak"].points
    assert "ZeroDivisionError" in result.flags[Flag.NO_HINTS]


ROW = {"x": 1.5, "y": 2.5, "z": 3.5}
GRID = {"x": {"x": None, "y": 0.5}, "y": {"x": 0.25, "y": None}}


@pytest.mark.parametrize(
    ("own", "right", "expected"),
    [
        ((9, 9), ROW, [1.5, 2.5, 3.5]),
        (np.zeros(3), ROW, np.array([1.5, 2.5, 3.5])),
        ({"Z": 0, "X": 0, "Y": 0, "id": 0}, ROW, {"Z": 3.5, "X": 1.5, "Y": 2.5}),
        ({"y": 0, "C(x)": 0, "rest": 0}, ROW, {"y": 2.5, "C(x)": 1.5, "rest": 3.5}),
        (pd.Series([0, 0, 0]), ROW, pd.Series([1.5, 2.5, 3.5])),
        (pd.Series({"q": 0}), ROW, pd.Series(ROW)),
        ([[1, 0], [0, 1]], GRID, [[1, 0.5], [0.25, 1]]),
        ({"x": {"y": 0}, "y": {"x": 0}}, GRID, {"x": {"y": 0.5}, "y": {"x": 0.25}}),
        (
            pd.DataFrame(1.0, ["y", "x"], ["x", "y"]),
            GRID,
            pd.DataFrame([[0.25, 1], [1, 0.5]], ["y", "x"], ["x", "y"]),
        ),
    ],
)
def test_a_right_value_takes_the_students_form(own, right, expected):
    found = in_form_of(own, right)
    assert type(found) is type(expected)
    if isinstance(expected, pd.Series | pd.DataFrame):
        assert found.equals(expected)
    else:
        assert np.all(found == expected) and (type(found) is not dict or [*found] == [*expected])


@pytest.mark.parametrize(("own_rows", "rows"), [([0, 1, 2], [0, 1]), ([0, 2, 3], [1, 3])])
def test_a_table_that_the_student_renumbered_is_put_right_renumbered(own_rows, rows):
    right = to_plain(pd.DataFrame({"rent": [5, 6]}, [1, 3]))
    variables = {"clean": pd.DataFrame({"rent": [0, 0, 0]}, own_rows)}
    put_right(RightValue(["clean"], {"table": right, "labelled": False}), variables)
    assert variables["clean"]["rent"].to_dict() == dict(zip(rows, [5, 6], strict=True))


def test_a_series_that_the_student_keeps_in_a_table_is_put_right_in_one():
    right = {"table": to_plain(pd.Series({"north": 5, "south": 6})), "labelled": True}
    variables = {"means": pd.DataFrame({"area": ["north"], "rent": [0]})}
    put_right(RightValue(["means"], right), variables)
    assert variables["means"].to_dict("list") == {"area": ["north", "south"], "rent": [5, 6]}
    variables = {"means": pd.DataFrame({"rent": [0]}, ["north"])}
    put_right(RightValue(["means"], right), variables)
    assert variables["means"].to_dict() == {"rent": {"north": 5, "south": 6}}
