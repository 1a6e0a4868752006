"""Statistics of three or more raters, against published examples and their definitions."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st
from pytest import approx
from statsmodels.stats import inter_rater

import raterlib as rl

pytestmark = pytest.mark.filterwarnings("error")

# Fleiss (1971), table 1: six psychiatrists' diagnoses of each of 30 patients.
DIAGNOSES = """
    444444 222555 233335 555555 222444 113333 333355 113334 114444 555555 144444 124444 222333
    144444 224445 333335 111455 111112 224444 133555 555555 244444 224555 114444 144445 222224
    111155 224444 133333 555555
"""
# Krippendorff (2011), "Computing Krippendorff's alpha-reliability": four observers, 12 units.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
# The sizes reach each way of counting: few and many items, raters and categories.
SHAPES = [(12, 3, 3), (600, 4, 5), (20, 40, 20), (500, 3, 400)]


def simulate(items, raters, categories, missing=0.0):
    rng = np.random.default_rng(items)
    truth, guesses = (rng.integers(categories, size=(items, k)) for k in (1, raters))
    table = np.where(rng.random((items, raters)) < 0.6, truth, guesses).astype(float)
    table[rng.random(table.shape) < missing] = np.nan
    return table


def test_fleiss_kappa_of_the_psychiatric_diagnoses():
    """Figures from R's irr::kappam.fleiss(diagnoses, detail = TRUE)."""
    result = rl.fleiss_kappa([list(patient) for patient in DIAGNOSES.split()])
    assert (result.value, result.z) == approx((0.4302445, 17.65183), rel=1e-6)
    by_category = result.by_category
    assert by_category["kappa"].tolist() == approx([0.245, 0.245, 0.52, 0.471, 0.566], abs=5e-4)
    assert by_category["z"].tolist() == approx([5.192, 5.192, 11.031, 9.994, 12.009], abs=5e-4)
    assert by_category["p_value"].iloc[0] == approx(2.08e-7, rel=0.01)


@pytest.mark.parametrize("shape", SHAPES)
def test_fleiss_kappa_matches_statsmodels_on_the_complete_items(shape):
    table = simulate(*shape, missing=0.02)
    complete = table[~np.isnan(table).any(axis=1)]
    counts, categories = inter_rater.aggregate_raters(complete)
    result = rl.fleiss_kappa(table)
    assert result.value == approx(inter_rater.fleiss_kappa(counts))
    assert (result.n_items, result.n_dropped) == (len(complete), len(table) - len(complete))
    assert result.by_category.index.tolist() == categories.tolist()


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_of_krippendorffs_own_example(level, published):
    table = np.transpose([[np.nan if mark == "." else int(mark) for mark in o] for o in OBSERVERS])
    result = rl.krippendorff_alpha(table, level=level)
    assert result.value == approx(published, abs=5e-4)
    assert (result.n_items, result.n_dropped) == (11, 1)
    assert result.value == approx(1 - result.d_o / result.d_e)
    assert rl.krippendorff_alpha(table + 1e9, level=level).value == approx(result.value)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("level", ["nominal", "interval"])
def test_alpha_matches_a_sum_over_every_pair_of_ratings(shape, level):
    table = simulate(*shape, missing=0.3)
    units = [unit for row in table if len(unit := row[~np.isnan(row)]) > 1]

    def disagreement(values):
        gaps = np.subtract.outer(values, values)
        return (gaps != 0 if level == "nominal" else gaps**2).sum() / (len(values) - 1)

    expected = 1 - sum(map(disagreement, units)) / disagreement(np.concatenate(units))
    assert rl.krippendorff_alpha(table, level=level).value == approx(expected)


@pytest.mark.parametrize("shape", SHAPES)
def test_ac1_matches_its_definition_item_by_item(shape):
    table = simulate(*shape, missing=0.3)
    units = [unit for row in table if (unit := row[~np.isnan(row)].tolist())]
    p_o = np.mean([np.mean([a == b for a, b in permutations(u, 2)]) for u in units if len(u) > 1])
    shares = Counter()
    for unit in units:
        for rating in unit:
            shares[rating] += 1 / len(unit) / len(units)
    p_e = sum(share * (1 - share) for share in shares.values()) / (len(shares) - 1)
    result = rl.gwet_ac1(table)
    assert (result.value, result.n_items) == (approx((p_o - p_e) / (1 - p_e)), len(units))


@pytest.mark.parametrize("shape", [(30, 5, 3), (30_000, 6, 4), (900, 3, 300)])
@pytest.mark.parametrize("weights", [None, "quadratic"])
def test_each_cell_of_the_grid_matches_statsmodels(shape, weights):
    table = simulate(*shape, missing=0.1)
    result, kappas = rl.pairwise_kappa(table, weights=weights), []
    for first, second in combinations(range(shape[1]), 2):
        pair = pd.DataFrame(table[:, [first, second]]).dropna().to_numpy()
        counts, *_ = np.histogram2d(*pair.T, bins=np.arange(shape[2] + 1))
        kappas.append(inter_rater.cohens_kappa(counts, wt=weights, return_results=False))
        assert result.grid.at[first, second] == result.grid.at[second, first] == approx(kappas[-1])
        assert result.shared_items.at[first, second] == len(pair)
    assert result.value == approx(np.mean(kappas))
    assert np.isnan(np.diag(result.grid)).all()


def test_a_raters_mean_leaves_out_that_rater_and_those_not_chosen():
    result = rl.pairwise_kappa({"A": [1, 1, 0, 0], "B": [1, 0, 0, 0], "C": [0, 0, 1, 1]})
    # By hand: AB = 0.5, AC = -1 and BC = -0.5.
    assert result.rater_means().tolist() == [-0.25, 0, -0.75]
    assert result.rater_means(["A", "B"]).tolist() == [0.5, 0.5, -0.75]
    assert np.isnan(result.rater_means(["A"])["A"])
    with pytest.raises(ValueError, match="'Z'"):
        result.rater_means(["Z"])


def test_an_undefined_mean_names_the_pair():
    constant = rl.pairwise_kappa({"A": [0, 1], "B": [0, 0], "C": [0, 0]})
    assert constant.why_undefined == "raters B and C put every item in the same category"
    apart = rl.pairwise_kappa({"A": [0, 1, 0, 1], "B": [0, 1, None, None], "C": [None, None, 0, 1]})
    assert apart.why_undefined == "raters B and C rated no item in common"


PANEL_STATISTICS = [rl.fleiss_kappa, rl.gwet_ac1, rl.krippendorff_alpha, rl.pairwise_kappa, rl.icc]


@pytest.mark.parametrize("statistic", PANEL_STATISTICS)
def test_perfect_agreement_is_one_unless_there_is_one_category(statistic):
    assert statistic([[1, 1, 1], [2, 2, 2], [5, 5, 5]]).value == 1
    assert "is undefined (NaN): " in str(statistic([[3, 3, 3]] * 4))


@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=2, max_size=12))
def test_the_order_of_items_raters_and_the_scale_does_not_matter(rows):
    table = np.array(rows)
    for statistic in PANEL_STATISTICS:
        value = statistic(table).value
        assert statistic(70 - 10 * table[::-1, ::-1]).value == approx(value, nan_ok=True)
        assert not value > 1
