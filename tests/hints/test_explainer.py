"""Hints, on a homework small enough to check in one's head."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from autograder.execution.job import Limits
from autograder.homework import (
    Answer,
    Choice,
    DataTable,
    Function,
    Homework,
    Mistake,
    Number,
    Numbers,
    Question,
    Recipe,
    Record,
)
from autograder.scorer import Scorer


def draw(rng):
    return pd.DataFrame({"a": rng.integers(1, 60, 7), "b": rng.integers(1, 90, 7), "zero": 0})


def spread(x):
    return {"low": min(x), "range": max(x) - min(x)}


def share(table):
    return table.a.sum() / (table.a.sum() + table.b.sum())


WITH_ZERO = Mistake("kept zero", "Leave it out.", lambda t: t.sum().sum() / 21)
NEAR = Mistake("was near", "Not that.", lambda t: share(t) + 0.003)
ANSWERS = [
    Answer("sums", Numbers("ab"), 6, lambda t: t[["a", "b"]].sum()),
    Answer("share", Number(within=(0, 1)), 10, share, hint="Part over whole.", mistakes=[NEAR]),
    Answer("odds", Number(), 8, lambda t: t.a.sum() / t.b.sum()),
    Answer("logit", Number(), 8, lambda t: np.log(t.a.sum() / t.b.sum())),
    Answer(
        "spread",
        Function(Record(["low", "range"]), example=[[1, 2]]),
        10,
        lambda t: spread,
        probes=[[[4, 9, 6, 5, 8, 7, 9]], [[3, 8, 20]], [[12, 2, 5, 7]], [list(range(-20, -2))]],
    ),
    Answer("range_a", Number(), 4, lambda t: t.a.max() - t.a.min()),
    Answer("mean", Number(), 4, lambda t: (t.a + t.b).sum() / 14, mistakes=[WITH_ZERO]),
    Answer("ratio", Number(), 4, lambda t: t.a.std() / t.b.std()),
    Answer("why", Choice("abcd"), 1, lambda t: "c"),
]
RIGHT = [
    "import numpy as np, pandas as pd\nfrom coursework import load_table\nt = load_table('x')",
    'sums = {"a": t["a"].sum(), "b": t["b"].sum()}',
    'x, y = sums["a"], sums["b"]\nshare = x / (x + y)',
    "odds = share / (1 - share)",
    "logit = np.log(odds)",
    "def spread(v):\n    low = v.min()\n    return {'low': low, 'range': v.max() - low}",
    "range_a = spread(t.a)['range']",
    "mean = (t.a + t.b).sum() / 14",
    "sd_a = t.a.std()\nsd_b = t.b.std()\nratio = sd_a / sd_b",
    "why = 'c'",
]
QUESTIONS = [Question(f"q{n}", "", [answer]) for n, answer in enumerate(ANSWERS)]
HOMEWORK = replace(Homework("toy", "Toy", Recipe(draw), QUESTIONS), worked=tuple(RIGHT))
ONE_TABLE = replace(HOMEWORK, recipe=Recipe(None))
# The sums are 143 and 247, so the share is 0.36667 and the odds are 0.57895.
TABLE = "a,b,zero\n11,40,0\n29,17,0\n7,53,0\n35,22,0\n18,61,0\n3,9,0\n40,45,0\n"
LOOP = "total = 0\nfor row in range(7):\n    total += t.a[row] + t.b[row]\n"


class Grader:
    """Grades the right notebook with some changes, and keeps the student's hint requests."""

    def __init__(self, backend, homework):
        self.backend, self.scorer = backend, Scorer(homework, self, Limits())

    def run(self, job, cancelled):
        reply = self.backend.run(job, cancelled)
        if job.task and job.task.package == "hints" and not job.task.arguments["is_worked"]:
            self.requests.append(job.task.arguments)
            reply.answers |= self.forged
        return reply

    def __call__(self, *changes, forged=None):
        cells, self.requests, self.forged = RIGHT, [], forged or {}
        for old, new in changes:
            assert sum(old in cell for cell in cells) == 1
            cells = [cell.replace(old, new) for cell in cells]
        return self.scorer.grade(cells, TABLE).answers


@pytest.fixture(scope="module")
def grade(backend):
    return Grader(backend, HOMEWORK)


def marks(answer):
    return [quote.marked for quote in answer.quotes]


def test_a_wrong_option_needs_no_hint_run(grade):
    assert grade(("'c'", "'b'"))["why"].outcome == "incorrect"
    assert grade.requests == []


NOTEBOOKS = [
    [
        ('t["b"]', 't["a"]', "sums", "picked the wrong column or key", ['"a"']),
        ("(x + y)", "x + y", "share", "grouped a formula wrongly", ["x + y"]),
        ("(1 - share)", "(1 + share)", "odds", "used the wrong operator", ["+"]),
        ("log(odds)", "log(share)", "logit", "used the wrong variable", ["share"]),
        ("v.max()", "v.mean()", "spread", "called the wrong function", ["mean"]),
        ("['range']", "['low']", "range_a", "picked the wrong column or key", ["'low'"]),
        ("t.b.std()", "t.a.std()", "ratio", "picked the wrong column or key", [".a"]),
    ],
    [
        ("x / (x + y)", "100 * x / (x + y)", "share", "mixed up a percentage", ["100 * x"]),
        ("share / (1", "round(share, 1) / (1", "odds", "rounded too early", ["round(share, 1)"]),
        ("np.log", "np.logg", "logit", "used an attribute that does not exist", ["np.logg"]),
        ("v.min()", "t.a.min()", "spread", "used an outside variable", ["low = t.a.min()"]),
        ("sd_a / sd_b", "(sd_a ^ 2) / sd_b", "ratio", "used ^ for a power", ["sd_a ^ 2"]),
    ],
    [
        ("x / (x + y)", "x(1 / (x + y))", "share", "left out a multipl", ["x(1 / (x + y))"]),
        ("log(odds)", "log(ods)", "logit", "misspelt a name", ["ods"]),
        ("(t.a + t.b).sum() / 14", "t.a.mean", "mean", "did not call a method", ["t.a.mean"]),
        ("t.b.std()", "t.b.std(ddof=0)", "ratio", "used the wrong number", ["0"]),
    ],
    [
        ("share / (1 - share)", "0.37 / (1 - 0.37)", "odds", "typed in a rounded", ["0.37"] * 2),
        ("sd_a / sd_b", "144.206 / sd_b", "ratio", "miscopied a number", ["144.206"]),
        (
            "mean = (t.a + t.b).sum()",
            f"{LOOP}{LOOP.partition(chr(10))[2]}mean = total",
            "mean",
            "did not restart a running total",
            ["for row in range(7):"],
        ),
    ],
]


@pytest.mark.parametrize("slips", NOTEBOOKS)
def test_each_slip_of_a_notebook_is_marked_and_named(grade, slips):
    answers = grade(*(slip[:2] for slip in slips))
    found = [(answers[s[2]].cause[: len(s[3])], marks(answers[s[2]])) for s in slips]
    assert found == [slip[3:] for slip in slips]


def test_a_homework_with_one_table_gets_the_same_hints(backend):
    slips = NOTEBOOKS[0][1:3]
    answers = Grader(backend, ONE_TABLE)(*(slip[:2] for slip in slips))
    assert [(answers[s[2]].cause, marks(answers[s[2]])) for s in slips] == [s[3:] for s in slips]


def test_the_student_reads_the_place_but_not_the_edit(grade):
    answer = grade(("logit = np.log(odds)", "é = 1\nlogit = é * np.log(share)"))["logit"]
    assert answer.message.endswith("In code cell 5, line 2: logit = é * np.log(«share»)")
    assert answer.quotes[0].replacement == "odds" and "odds" not in answer.message


@pytest.mark.parametrize("homework", [HOMEWORK, ONE_TABLE])
def test_another_formula_is_placed_by_the_values_that_are_right(backend, homework):
    answer = Grader(backend, homework)(("sd_a / sd_b", "np.sin(sd_a) + sd_b**0.3"))["ratio"]
    assert answer.summary.startswith("Your `sd_a` and `sd_b` look right")
    assert marks(answer) == ["ratio = np.sin(sd_a) + sd_b**0.3"]
    assert answer.quotes[0].replacement is None


def test_a_step_is_blamed_if_the_right_value_there_puts_the_answer_right(grade):
    answer = grade(("t.b.std()", "np.ptp(t.b) / 4"))["ratio"]
    assert marks(answer) == ["sd_b = np.ptp(t.b) / 4"]


def test_an_edit_that_fits_only_this_table_is_no_cause(grade):
    # Adding 1 gives the right 37 here, and on no other table.
    answer = grade(("spread(t.a)['range']", "len(t) * 5 + 1"))["range_a"]
    assert (answer.outcome, answer.cause) == ("incorrect", "")


def test_a_known_mistake_must_hold_where_no_column_is_constant(grade):
    assert grade(("/ 14", "/ 21"))["mean"].mistake == ""
    answer = grade(("(t.a + t.b).sum() / 14", "t.values.mean()"))["mean"]
    assert (answer.mistake, answer.summary) == ("kept zero", "Leave it out.")


@pytest.mark.parametrize(
    ("typed", "cause", "start"),
    [
        ("36.667", "gave a percentage for a proportion", "This looks like"),
        ("0.633", "gave the complement", "This looks like"),
        ("-0.367", "gave the wrong sign", "The sign seems"),
        # The first is the right value rounded, although both lie beside the known mistake's.
        ("0.37", "rounded too much", "This is rounded"),
        ("0.3695", "was near", "Going by its value alone"),
        # These are the right odds, which the hint must not let on.
        ("0.579", "typed in numbers that go wrong", "Check each number"),
    ],
)
def test_a_typed_value_is_explained_with_a_hedge(grade, typed, cause, start):
    answer = grade(("x / (x + y)", typed))["share"]
    assert answer.cause == cause and answer.summary.startswith(start)


def test_the_wrong_entries_are_named(grade):
    answer = grade(('t["a"].sum(), "b": t["b"].sum()', '143, "b": 274'))["sums"]
    assert "right except for b." in answer.message


def test_a_function_is_shown_an_input_only_if_it_is_short(grade):
    answer = grade(("v.max() - low", "np.sin(v).sum()"))["spread"]
    assert answer.summary.startswith("`spread(pd.Series([3, 8, 20]))` gets range wrong")
    answer = grade(("low = v.min()", "low = np.sqrt(v.min() ** 2)"))["spread"]
    assert "On some of the unseen inputs" in answer.summary and "-20" not in answer.message


def test_an_outside_variable_is_marked_in_the_helper_that_reads_it(grade):
    helper = "def least(v):\n    return t.a.min()\ndef spread(v):\n    low = least(v)"
    answer = grade(("def spread(v):\n    low = v.min()", helper))["spread"]
    assert marks(answer) == ["return t.a.min()"]


def test_a_function_with_no_return_is_told_so(grade):
    answer = grade(("    return {", "    {"))["spread"]
    assert (answer.outcome, answer.cause) == ("unanswered", "returned nothing from a function")


def test_an_edit_that_makes_a_loop_endless_is_cut_short_by_a_count(grade):
    loop = "i, total = 1, 0\nwhile i != 7:\n    total += t.a[i % 7] + t.b[i % 7]\n    i += 1\n"
    [quote] = grade(("mean = (t.a + t.b).sum()", f"{loop}mean = total"))["mean"].quotes
    assert (quote.marked, quote.replacement) in [("1", "0"), ("7", "8")]


def test_no_run_holds_a_right_value_that_the_student_lacks(grade):
    slips = [("x / (x + y)", "x / x + y"), ("share / (1 - share)", "share / 0.61")]
    grade(*slips, ("np.log(odds)", "np.sin(odds)"), ("sd_a / sd_b", "sd_a * np.cos(sd_b)"))
    sent = json.dumps(grade.requests)
    assert {each["name"] for each in grade.requests[0]["answers"]} == {"share", "logit", "ratio"}
    # The share, the odds, the logit, and the standard deviation of b.
    assert [digits for digits in ("0.36666", "0.57894", "0.54654", "19.5") if digits in sent] == []


def test_a_table_is_checked_on_other_tables_against_their_own_keys(backend):
    answer = Answer("ratios", DataTable(labelled=False), 4, lambda t: t.a / t.b)
    worked = (RIGHT[0], "ratios = t.a / t.b")
    homework = Homework("toy", "Toy", Recipe(draw), [Question("q1", "", [answer])])
    grader = Grader(backend, replace(homework, worked=worked))
    found = grader(("odds = share / (1 - share)", "ratios = t.a * t.b"))["ratios"]
    assert "1.70588" not in json.dumps(grader.requests)  # 29 / 17
    assert (found.cause, marks(found)) == ("used the wrong operator", ["*"])


@pytest.mark.parametrize(
    "report",
    [
        "SECRET",
        {"error": [1e9, 0.0, 1.0, "SECRET", "misspelt a name"], "culprit": 99.0},
        {"error": [5.0, 0.0, 1.0, "", "SECRET"]},
        {"mends": [[[[5.0, 0.0, 1.0, "SECRET", "misspelt a name"]], [1.0] * 2]], "numbers": [[]]},
    ],
)
def test_a_forged_report_is_not_shown(grade, report):
    answer = grade(("x / (x + y)", "np.sin(x)"), forged={"share": report})["share"]
    assert (answer.earned, answer.cause) == (0, "") and "SECRET" not in repr(answer)


@pytest.mark.parametrize(
    "change",
    [
        ("v.max() - low", "1+" * 900 + "1"),
        ("low = v.min()", "low = spread(v)"),
        ("def spread(v):", "@np.vectorize\ndef spread(v):"),
        ("x / (x + y)", "[x, {y: ...}, lambda: 0, f'{x}']"),
    ],
    ids=["deep", "recursive", "decorated", "malformed"],
)
def test_odd_code_is_graded_all_the_same(grade, change):
    answers = grade(change)
    assert answers["sums"].earned == 6 and answers["mean"].earned == 4
    assert 0 in (answers["spread"].earned, answers["share"].earned)


def test_a_variable_that_the_slip_sets_again_is_not_called_right(grade):
    again = "sd_a / sd_b\nratio = ratio * 2\nratio = np.sin(ratio)"
    answer = grade(("sd_a / sd_b", again))["ratio"]
    assert answer.quotes and "`ratio`" not in answer.summary
