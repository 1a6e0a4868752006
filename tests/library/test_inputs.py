"""Every container and kind of label gives the same answer, and bad input names its cause."""

import numpy as np
import pandas as pd
import pytest

import raterlib as rl

pytestmark = pytest.mark.filterwarnings("error")

# By hand: p_o = 4/6 and p_e = 1/3, so kappa = 1/2.
X, Y = np.array([0, 0, 1, 1, 2, 2]), np.array([0, 0, 1, 2, 2, 1])


@pytest.mark.parametrize(
    "labels",
    [
        [0, 1, 2],
        np.array([-128, 0, 127], dtype=np.int8),
        np.array([1, 128, 255], dtype=np.uint8),
        np.array([0, 1, 2], dtype=np.float16),
        np.array([2**64 - 3, 2**64 - 2, 2**64 - 1], dtype=np.uint64),
        [2**60, 2**60 + 1, 2**60 + 2],
        [-7, 300, 10**9],
        [0.0, 0.5, 1.0],
        [0.0, 1.0, np.inf],
        ["01", "1", "None"],
        np.array([1, 2.5, "unsure"], dtype=object),
        np.array(["2024-01-01", "2024-01-02", "2024-01-03"], dtype="datetime64[s]"),
    ],
)
@pytest.mark.parametrize("container", [np.asarray, list, pd.Series])
def test_any_labels_in_any_container(labels, container):
    x, y = container(np.take(labels, X)), container(np.take(labels, Y))
    assert rl.cohen_kappa(x, y).value == 0.5
    assert rl.pairwise_kappa({"x": x, "y": y}).value == 0.5


@pytest.mark.parametrize(
    "with_gap",
    [
        lambda values: [*values.tolist(), None],
        lambda values: np.append(values, np.nan),
        lambda values: [*values.astype(str).tolist(), float("nan")],
        lambda values: pd.Series([*values, None], dtype="Int64"),
        lambda values: pd.Series([*map(str, values), None], dtype="string"),
        lambda values: pd.Categorical([*values, None], categories=[2, 0, 1]),
        lambda values: np.ma.masked_equal([*values, 9], 9),
    ],
)
def test_every_kind_of_missing_value_is_dropped_and_counted(with_gap):
    result = rl.cohen_kappa(with_gap(X), with_gap(Y))
    assert (result.value, result.n_items, result.n_dropped) == (0.5, 6, 1)
    assert "1 dropped" in str(result)


def test_raters_of_different_types_share_labels():
    table = pd.DataFrame({"A": [True, False, True], "B": [1, 0, 1], "C": [1.0, 0.0, 1.0]})
    assert rl.fleiss_kappa(table).value == rl.icc(table).value == 1
    mixed = {"A": pd.Categorical(["y", "n"], categories=["y", "n"]), "B": ["y", "n"]}
    assert rl.fleiss_kappa(mixed).value == 1


def test_a_category_first_used_late_is_still_found():
    x = np.append(np.tile([0, 4], 3_000), 2)
    assert rl.cohen_kappa(x, x).categories == [0, 2, 4]


def test_the_input_is_left_unchanged():
    table = np.array([[1, 2, np.nan], [2, 2, 3], [3, 1, 3], [1, 1, 1]])
    table.flags.writeable = False
    results = [
        rl.icc(table),
        rl.fleiss_kappa(table),
        rl.krippendorff_alpha(table, level="interval"),
    ]
    assert [result.n_items for result in results] == [3, 3, 4]


def test_long_data_keeps_an_ordered_scale():
    grades = pd.Categorical(np.take(["lo", "mid", "hi"], [*X, *Y]), ["lo", "mid", "hi"], True)
    long = pd.DataFrame({"i": [*range(6)] * 2, "r": ["A"] * 6 + ["B"] * 6, "g": grades})
    table = rl.from_long(long.sample(frac=1, random_state=0), item="i", rater="r", rating="g")
    # By hand: the mean squared gap is 1/3, against 4/3 by chance.
    assert rl.pairwise_kappa(table, weights="quadratic").value == 0.75


def from_rows(*rows, rating="v"):
    return rl.from_long(pd.DataFrame(rows, columns=[*"irv"]), item="i", rater="r", rating=rating)


def ordered(*scale):
    return pd.Categorical(scale, scale, ordered=True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rl.cohen_kappa([1, 0], [1]), "x has 2 ratings and y has 1"),
        (lambda: rl.cohen_kappa([], []), "x is empty"),
        (lambda: rl.cohen_kappa("yes", "yes"), "not str"),
        (lambda: rl.cohen_kappa({1, 0}, {1, 0}), "not set"),
        (lambda: rl.cohen_kappa([[1, 0]], [[1, 0]]), "one rating per item"),
        (lambda: rl.cohen_kappa(pd.Series([[1], [0]]), [1, 0]), "one label or number"),
        (lambda: rl.cohen_kappa(pd.Series(X), pd.Series(Y)[::-1]), "different indexes"),
        (lambda: rl.cohen_kappa([1, 0], ["1", "0"]), "both the number"),
        (lambda: rl.cohen_kappa([1, None], [None, 1]), "No item has a rating from both"),
        (lambda: rl.cohen_kappa([np.nan], [np.nan]), "Every rating is missing"),
        (lambda: rl.cohen_kappa(X, Y, categories=[0, 1]), "rating 2 is not among"),
        (lambda: rl.cohen_kappa(X, Y, categories=[0, 1, 2, 1]), "each label once"),
        (lambda: rl.cohen_kappa(X, Y, weights="cubic"), "weights must be one of"),
        (lambda: rl.cohen_kappa(X, Y, weights=[0, 1, 2]), "or a square matrix"),
        (lambda: rl.cohen_kappa(X, Y, weights=[[0, 1], [1]]), "or a square matrix"),
        (lambda: rl.cohen_kappa(X, Y, weights=np.eye(4)), "each of the 3 categories"),
        (lambda: rl.cohen_kappa(X, Y, weights=np.ones((3, 3))), "nothing can disagree"),
        (lambda: rl.cohen_kappa(X, Y, weights=2 * np.eye(3)), "either credits"),
        (lambda: rl.cohen_kappa(X, Y, weights=np.eye(3) - 1), "either credits"),
        (lambda: rl.cohen_kappa([*"ab"], [*"ab"], weights=np.eye(2)), "have no labels"),
        (lambda: rl.cohen_kappa(X, Y, weights=pd.DataFrame(np.eye(3, 2))), "column labelled 2"),
        (lambda: rl.pairwise_kappa({"x": X, "y": Y}, weights=np.tri(3)), "symmetric"),
        (lambda: rl.fleiss_kappa(), "either a table"),
        (lambda: rl.gwet_ac1([[1, 1]], counts=[[2, 0]]), "either a table"),
        (lambda: rl.fleiss_kappa([[1, 1]], missing="pairwise"), "missing must be one of"),
        (lambda: rl.fleiss_kappa(counts=[[2, 0.5]]), "whole numbers"),
        (lambda: rl.fleiss_kappa(counts=[[2, None]]), "none negative or missing"),
        (lambda: rl.fleiss_kappa(counts=[2, 1]), "a column per category"),
        (lambda: rl.fleiss_kappa(counts=[[1, 0], [0, 1]]), "No item has two ratings"),
        (lambda: rl.fleiss_kappa(counts=[[2, 1]], categories="abc"), "2 columns"),
        (lambda: rl.fleiss_kappa(counts={"a": [2], "b": [1]}, categories="ac"), "'b' is not among"),
        (lambda: rl.fleiss_kappa(counts={"a": [2], "b": [1]}, weights="linear"), "with an order"),
        (lambda: rl.fleiss_kappa(counts=pd.crosstab(X, Y, margins=True)), "totals"),
        (lambda: rl.cohen_kappa(ordered("a", "b"), ordered("b", "a")), "categories differ"),
        (lambda: rl.cohen_kappa(range(5_000), range(5_000)), "use icc"),
        (lambda: rl.fleiss_kappa([[1, 0], [1]]), "unequal length"),
        (lambda: rl.fleiss_kappa([[1], [0]]), "at least two raters"),
        (lambda: rl.fleiss_kappa(pd.DataFrame()), "empty"),
        (lambda: rl.fleiss_kappa([[1, None], [None, 1]]), "every rater rated"),
        (lambda: rl.gwet_ac1([[1, None], [None, 1]]), "No item has two ratings"),
        (lambda: rl.krippendorff_alpha([[*"ab"]], level="ordinal"), "with an order"),
        (lambda: rl.pairwise_kappa(pd.DataFrame([[1, 0]], columns=[*"AA"])), "named 'A'"),
        (lambda: from_rows((1, "A", 0), (2, "A", 0), (1, "A", 1)), "Rater A rated item 1 more"),
        (lambda: from_rows((1, "A", 0), (1, None, 0)), "Row 1 does not say"),
        (lambda: from_rows((1, "A", 0), rating="score"), "rating='score'"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
