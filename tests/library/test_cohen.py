import math
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from pytest import approx
from statsmodels.stats.inter_rater import cohens_kappa

import raterlib as rl

pytestmark = pytest.mark.filterwarnings("error")
pairs = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30)


def ratings(counts):
    rows, columns = np.indices(np.shape(counts))
    return np.repeat(rows, np.ravel(counts)), np.repeat(columns, np.ravel(counts))


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
@pytest.mark.parametrize("size", [2, 3, 7])
def test_estimate_and_inference_match_statsmodels(size, weights):
    counts = np.random.default_rng(size).integers(1, 20, (size, size)) + 6 * np.eye(size, dtype=int)
    theirs = cohens_kappa(counts, wt=weights)
    ours = rl.cohen_kappa(*ratings(counts), weights=weights)
    assert (ours.value, ours.se, ours.z) == approx((theirs.kappa, theirs.std_kappa, theirs.z_value))
    assert ours.p_value == approx(theirs.pvalue_two_sided)
    assert (ours.table.to_numpy() == counts).all()


def test_kappa_and_pi_are_near_zero_where_ac1_is_high():
    """From kappa2.table, scott2.table and gwet.ac1.table in R's irrCAC 1.0."""
    x, y = ratings([[118, 5], [2, 0]])
    result, pi = rl.cohen_kappa(x, y), rl.scott_pi(x, y)
    assert (result.value, result.se) == approx((-0.02339181287, 0.01228675667))
    assert (pi.value, pi.se) == approx((-0.02880658436, 0.01088334706))
    assert rl.gwet_ac1(np.transpose([x, y])).value == approx(0.9407763376)
    assert (result.prevalence_index, result.bias_index) == (118 / 125, 3 / 125)


def test_every_small_table_is_correctly_rounded_and_obeys_byrts_identity():
    for a, b, c in product(range(11), repeat=3):
        d = 10 - a - b - c
        chance = Fraction((a + b) * (a + c) + (c + d) * (b + d), 100)
        if d >= 0 and chance < 1:
            result = rl.cohen_kappa(*ratings([[a, b], [c, d]]))
            assert result.value == float((Fraction(a + d, 10) - chance) / (1 - chance))
            skew = result.bias_index**2 - result.prevalence_index**2
            assert result.value == approx((result.pabak + skew) / (1 + skew))


def test_kappa_is_undefined_only_when_both_raters_are_constant_and_equal():
    result = rl.cohen_kappa([0, 0, 0], [0, 0, 0])
    assert np.isnan([result.value, result.se, result.p_value, *result.confidence_interval()]).all()
    assert result.pabak == 1
    assert "same category" in str(result)
    assert rl.cohen_kappa([0, 1, 0], [0, 1, 0]).value == 1
    assert rl.cohen_kappa([0, 0, 0], [1, 1, 1]).value == 0


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
def test_a_constant_rater_gives_exactly_zero_and_no_test(weights):
    result = rl.cohen_kappa([0.1, 0.7, 0.3, 0.1, 0.9, 0.3, 0.1], [0.3] * 7, weights=weights)
    assert (result.value, result.se) == (0, 0)
    assert math.isnan(result.p_value)


def test_scotts_pi_of_three_categories():
    """From scott2.table in R's irrCAC 1.0."""
    result = rl.scott_pi(*ratings([[5, 2, 1], [1, 4, 2], [0, 3, 6]]))
    assert (result.value, result.se) == approx((0.4345549738, 0.1496957293))


def test_a_matrix_of_penalties_or_credits_matches_statsmodels():
    counts = np.array([[9, 2, 1], [4, 7, 2], [0, 3, 6]])
    penalties = np.array([[0, 1, 4], [2, 0, 1], [3, 0.5, 0]])
    x, y = ratings(counts)
    for weights in (penalties, 1 - penalties / 4, (10 * penalties).tolist()):
        result = rl.cohen_kappa(x, y, weights=weights)
        assert result.value == approx(cohens_kappa(counts, weights=penalties).kappa)
        assert result.name == "Cohen's kappa (custom weights)"
    both_ways = (penalties + penalties.T) / 7
    theirs, ours = cohens_kappa(counts, weights=both_ways), rl.cohen_kappa(x, y, weights=both_ways)
    assert (ours.se, ours.z) == approx((theirs.std_kappa, theirs.z_value))


def test_a_labelled_matrix_of_weights_is_matched_by_label():
    counts, penalties = [[9, 2, 1], [4, 7, 2], [0, 3, 6]], [[0, 1, 4], [2, 0, 1], [3, 1, 0]]
    labels = ["low", "mid", "high"]
    x, y = (np.take(labels, each) for each in ratings(counts))
    shuffled = pd.DataFrame(penalties, labels, labels).iloc[[2, 0, 1], [1, 2, 0]]
    expected = approx(cohens_kappa(np.array(counts), weights=np.array(penalties)).kappa)
    assert rl.cohen_kappa(x, y, weights=shuffled).value == expected
    assert rl.cohen_kappa(x, y, weights=shuffled, categories=labels).value == expected
    assert rl.cohen_kappa(x, y, weights=penalties, categories=labels).value == expected


def test_numbers_are_weighted_by_value_and_text_by_declared_rank():
    counts = np.array([[5, 2, 0, 1], [1, 4, 0, 2], [0, 0, 0, 0], [0, 3, 0, 6]])
    expected = approx(cohens_kappa(counts, wt="linear").kappa)
    x, y = ratings(counts)
    scale = ["none", "mild", "moderate", "severe"]
    assert rl.cohen_kappa(x, y, weights="linear").value == expected
    text = np.take(scale, x), np.take(scale, y)
    assert rl.cohen_kappa(*text, weights="linear", categories=scale).value == expected
    ordered = [pd.Categorical(each, scale, ordered=True) for each in text]
    assert rl.cohen_kappa(*ordered, weights="linear").value == expected
    with pytest.raises(ValueError, match="categories="):
        rl.cohen_kappa(*text, weights="linear")


def test_pabak_counts_declared_categories_but_not_those_of_dropped_items():
    x, y = ["a", "a", "b", "b", "c"], ["a", "a", "b", "a", None]
    assert rl.cohen_kappa(x, y).pabak == 2 * 0.75 - 1
    declared = rl.cohen_kappa(x, y, categories="abc")
    assert declared.pabak == (3 * 0.75 - 1) / 2
    assert math.isnan(declared.prevalence_index)


@given(pairs, st.permutations("abcd"))
def test_kappa_ignores_labels_item_order_and_which_rater_is_first(items, labels):
    x, y = zip(*items, strict=True)
    changed = rl.cohen_kappa([labels[i] for i in reversed(y)], [labels[i] for i in reversed(x)])
    np.testing.assert_equal(changed.value, rl.cohen_kappa(x, y).value)


@given(pairs)
def test_scotts_pi_is_fleiss_kappa_of_two_raters_and_never_exceeds_cohens(items):
    x, y = zip(*items, strict=True)
    pi = rl.scott_pi(x, y).value
    assert pi == approx(rl.fleiss_kappa(items).value, nan_ok=True)
    assert not pi > rl.cohen_kappa(x, y).value


def test_heidke_score_follows_the_forecasters_formula():
    a, b, c, d = 28, 72, 23, 2680  # Finley's tornado forecasts, from R's verification::verify
    expected = 2 * (a * d - b * c) / ((a + c) * (c + d) + (a + b) * (b + d))
    assert rl.heidke_skill_score([[a, b], [c, d]]).value == approx(expected)
    assert rl.heidke_skill_score(np.array([[a, b], [c, d]]) * 10**8).value == approx(expected)


def test_heidke_score_matches_a_crosstab_by_label():
    crosstab = pd.DataFrame([[1, 4], [5, 2], [3, 0]], index=list("abc"), columns=list("ba"))
    expected = cohens_kappa(np.array([[4, 1, 0], [2, 5, 0], [0, 3, 0]])).kappa
    assert rl.heidke_skill_score(crosstab).value == approx(expected)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[1, 0], [0, 1], [1, 1]], "square"),
        ([["a", "b"], ["c", "d"]], "numbers"),
        ([[1, -1], [0, 1]], "negative"),
        ([[0.4, 0.1], [0.1, 0.4]], "whole"),
        ([[0, 0], [0, 0]], "empty"),
        (pd.crosstab(pd.Series([0, 1]), pd.Series([0, 1]), margins=True), "totals"),
    ],
)
def test_heidke_score_refuses_what_is_not_counts(counts, cause):
    with pytest.raises(ValueError, match=cause):
        rl.heidke_skill_score(counts)


def test_kappa_at_a_prevalence_is_the_kappa_of_such_a_table():
    expected = cohens_kappa(np.array([[15, 5], [5, 75]])).kappa
    assert rl.kappa_at_prevalence(0.9, [0.2, 0.8]) == approx([expected] * 2)


def test_an_impossible_prevalence_is_nan_but_the_edge_is_possible():
    assert rl.kappa_at_prevalence(0.8, [0.1, 0.9]) == approx([-1 / 9] * 2)
    assert np.isnan(rl.kappa_at_prevalence(0.8, [0, 0.09, 0.91, 1])).all()
    assert math.isnan(rl.kappa_at_prevalence(1, 0))
    for arguments in [(87.5, 0.5), (0.8, [10, 20])]:
        with pytest.raises(ValueError, match="proportion"):
            rl.kappa_at_prevalence(*arguments)
