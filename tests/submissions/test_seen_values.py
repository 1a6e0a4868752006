"""Reading the values that a notebook's checks saved."""

import json

import pytest
from hypothesis import given, strategies as st

from autograder.coursework.snapshots import text_digest
from autograder.notebooks.document import read_document
from autograder.submissions.seen_values import saved_snapshots, seen_values
from tests.submissions.handed_in import output, snapshot


def read(*cells):
    """Text is a cell's code, and anything else is the output of a check."""
    code = (
        {"source": c} if isinstance(c, str) else {"source": "check()", "outputs": [c]}
        for c in cells
    )
    stored = [{"cell_type": "code", **cell} for cell in code]
    document = read_document(json.dumps({"cells": stored}).encode())
    found = seen_values(document.code, saved_snapshots(document), ["k"], table="")
    return [(each.value, each.is_current) for each in found.values()]


def at_the_end(value, *ran, time=2):
    return snapshot({"k": value}, ran=ran, is_check=False, time=time)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["k = 1  # tidied", snapshot({"k": 1}, ran=["k=1"])], [(1, True)]),
        (["k = 2", snapshot({"k": 1}, ran=["k = 1"])], [(1, False)]),
        (["k = 2", snapshot({"k": 1}, ran=["k = 1"]), at_the_end(2, "k = 2")], [(2, True)]),
        (["k = f()", snapshot({"k": 1}, time=3), at_the_end(2)], [(1, False)]),
        (["k = 1", snapshot({"k": 1}), "k = 9", at_the_end(9, "k = 9")], [(1, False)]),
        (["k = ...", snapshot({"k": None}), "k = 9", at_the_end(9, "k = 9")], [(9, True)]),
        ([snapshot({"k": 1}), snapshot({"k": 2}, time=2), snapshot({"other": 3})], [(2, False)]),
        ([snapshot({"k": ["x" * 200] * 10_000}), snapshot({"k": 1})], [(1, False)]),
    ],
)
def test_the_latest_sight_of_the_checked_value_is_the_one_that_is_read(cells, expected):
    assert read(*cells) == expected


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@given(st.sampled_from(["values", "table", "versions", "cells_run", "is_check", "time"]), ANY_JSON)
def test_a_malformed_snapshot_breaks_nothing_and_hides_no_sound_one(field, junk):
    sound = {"values": {"k": junk}, "table": text_digest(""), "versions": {}, "cells_run": []}
    forged = output(sound | {"is_check": True, "time": 0, field: junk})
    read(forged)
    assert read(snapshot({"k": 2}, table="another"), output(junk), snapshot({"k": 1})) == [
        (1, False)
    ]
