from itertools import groupby, permutations, product

import numpy as np
import pytest
from hypothesis import given, strategies as st
from pytest import approx

import raterlib as rl


def marks(text):
    return [int(mark) for mark in text]


def rearrangements(record):
    """Every order of the runs that keeps their alternation, rebuilt second by second."""
    stretches = [list(run) for _, run in groupby(record)]
    for even, odd in product(permutations(stretches[::2]), permutations(stretches[1::2])):
        stretches[::2], stretches[1::2] = even, odd
        yield np.concatenate(stretches)


def exact_agreements(x, y):
    return np.array([np.mean(a == b) for a, b in product(rearrangements(x), rearrangements(y))])


def test_the_worked_example():
    result = rl.run_permutation_kappa(
        marks("001110000100"), marks("000111000110"), permutations=200_000, rng=0
    )
    assert result.p_o == 3 / 4
    assert (result.p_e, result.value) == approx((65 / 108, 16 / 43), abs=0.003)
    assert result.null_distribution.mean() == approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("001110000100", "000111000110"),
        ("110100011110", "000111000110"),
        ("110100011111", "000111000110"),
        ("1011000", "1100101"),
        ("0000000", "0110100"),
    ],
)
def test_the_null_distribution_matches_exact_enumeration(x, y):
    exact = exact_agreements(marks(x), marks(y))
    result = rl.run_permutation_kappa(marks(x), marks(y), permutations=50_000, rng=1)
    assert set(result.null_agreement) == set(exact)
    for agreement in set(exact):
        found = np.mean(result.null_agreement == agreement)
        assert found == approx(np.mean(exact == agreement), abs=0.01)
    assert result.p_value == approx(np.mean(exact >= result.p_o), abs=0.01)
    assert result.agreement_sd == approx(exact.std(), abs=0.003)


def test_false_positives_stay_near_five_percent_where_the_ordinary_test_fails():
    rng = np.random.default_rng(2)

    def bursty_reader():
        lengths = rng.geometric(np.tile([1 / 60, 1 / 20], 100))
        return np.repeat(np.tile([0, 1], 100), lengths)[300:2100]

    pairs = [(bursty_reader(), bursty_reader()) for _ in range(400)]
    permuted = [rl.run_permutation_kappa(*p, permutations=199, rng=rng).p_value for p in pairs]
    ordinary = [rl.cohen_kappa(*pair).p_value for pair in pairs]
    assert 0.02 <= np.mean(np.array(permuted) <= 0.05) <= 0.08
    assert np.mean(np.array(ordinary) <= 0.05) > 0.5


def test_a_seed_repeats_and_labels_do_not_matter():
    x, y = marks("0011100001001"), marks("0001110001100")
    result = rl.run_permutation_kappa(x, y, permutations=50, rng=7)
    words = [np.take(["quiet", "event"], each) for each in (x, y)]
    again = rl.run_permutation_kappa(*words, permutations=50, rng=np.random.default_rng(7))
    other = rl.run_permutation_kappa(x, y, permutations=50, rng=8)
    assert result.null_agreement.tolist() == again.null_agreement.tolist()
    assert result.null_agreement.tolist() != other.null_agreement.tolist()


@pytest.mark.filterwarnings("error")
def test_records_that_cannot_be_rearranged_are_undefined():
    result = rl.run_permutation_kappa([0, 0, 1], [0, 0, 1], permutations=10)
    assert "every shuffle" in result.why_undefined
    assert np.isnan(result.null_distribution).all()
    assert result.p_value == 1


@given(st.lists(st.sampled_from("ab"), min_size=1))
def test_runs_match_groupby(record):
    found = rl.runs(record)
    expected = [[label, len(list(run))] for label, run in groupby(record)]
    assert found[["value", "length"]].to_numpy().tolist() == expected
    assert [record[start] for start in found["start"]] == found["value"].tolist()


@pytest.mark.parametrize(
    ("y", "count", "cause"),
    [
        ([0, None, 1], 10, "y has a missing mark at position 1"),
        ([0, 2, 1], 10, "same two labels"),
        ([0, 1, 1], 0, "permutations"),
        ([0, 1, 1], 2.5, "permutations"),
        ([0, 1, 1], 10**12, "permutations"),
    ],
)
def test_errors_name_the_cause(y, count, cause):
    with pytest.raises(ValueError, match=cause):
        rl.run_permutation_kappa([0, 0, 1], y, permutations=count)
