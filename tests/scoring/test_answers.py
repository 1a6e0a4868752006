"""The answer encoder and the judge, on arbitrary values."""

import json
import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

from autograder.coursework.forms import form_problem
from autograder.coursework.kinds import Grid, Number, Numbers, PValue
from autograder.coursework.plain import CALLS, OTHER, RAISED, is_blank, is_plain, to_plain
from autograder.execution.job import Reply
from tests.support import scorer_for

LABELS = st.sampled_from(["A", "B", "C", "D", "E", "0", "1", "kappa", OTHER, CALLS, RAISED])
SCALARS = st.none() | st.booleans() | st.floats() | st.text(max_size=8)
PLAIN = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(LABELS, inner),
    max_leaves=25,
)
ANYTHING = st.recursive(
    SCALARS | st.integers() | st.fractions() | st.decimals() | st.complex_numbers() | st.binary(),
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers() | st.text(), inner)
        | st.lists(inner).map(lambda items: pd.Series(items, dtype=object))
    ),
)
FINITE = st.floats(-1e6, 1e6)


@given(ANYTHING)
def test_anything_becomes_plain_data_that_survives_json(value):
    text = json.dumps(to_plain(value))
    assert is_plain(json.loads(text))
    assert json.dumps(json.loads(text)) == text


@given(st.floats(allow_infinity=False), st.sampled_from([float, np.float64, np.array, pd.Series]))
def test_a_number_reads_as_itself_in_any_wrapping(number, wrap):
    plain = to_plain(wrap(number))
    read = Number().read(plain)
    assert not is_blank(plain)
    assert read == number or (math.isnan(read) and math.isnan(number))


@given(st.lists(FINITE, min_size=9, max_size=9), st.permutations("xyz"), st.permutations("xyz"))
def test_labelled_values_read_the_same_in_any_order(cells, rows, columns):
    frame = pd.DataFrame(np.reshape(cells, (3, 3)), list("xyz"), list("xyz"))
    expected = dict(zip([(r, c) for r in "xyz" for c in "xyz"], cells, strict=True))
    assert Grid("xyz", "xyz").read(to_plain(frame.loc[rows, columns])) == expected
    assert Numbers("xyz").read(to_plain(frame.loc["x", columns])) == dict(
        zip("xyz", cells, strict=False)
    )


@pytest.mark.parametrize(
    ("given_", "wanted", "passes"),
    [
        (0.457, 0.4567, True),
        (0.459, 0.4567, False),
        (0, 0.0004, False),
        (1, 0.9996, False),
        (1e-15, 0.0003, False),
    ],
)
def test_a_p_value_passes_to_three_decimals_but_never_as_0_or_1(given_, wanted, passes):
    assert PValue().same(given_, wanted, 0.001) is passes


@pytest.fixture(scope="module")
def scorer(issued_once, backend):
    return scorer_for(issued_once().homework, backend), issued_once().table("ann")


@given(st.lists(PLAIN, min_size=1, max_size=5))
def test_no_reply_breaks_the_scorer_and_otter_agrees_with_the_feedback(scorer, values):
    scorer, table = scorer
    answers = {name: values[n % len(values)] for n, name in enumerate(scorer.homework.answers)}
    scorer.backend = SimpleNamespace(run=lambda job, cancelled: Reply(answers, done=True))
    result = scorer.grade([], table)
    assert result.score == sum(answer.earned for answer in result.answers.values()) < 30


@pytest.mark.parametrize(
    ("kind", "value", "problem"),
    [
        (PValue(), 1.7, "x is 1.7, but can never be above 1."),
        (Number(within=(-1, 1)), -1.0, None),
        (Number(within=(-1, 1)), math.nan, None),
        (
            Numbers("ab", within=(0, None)),
            [9, -2],
            "x has an entry, b, that is -2, but can never be below 0.",
        ),
    ],
)
def test_the_public_check_warns_of_a_value_outside_the_declared_range(kind, value, problem):
    assert form_problem("x", kind, to_plain(value)) == problem
