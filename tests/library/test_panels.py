"""Statistics of three or more raters, against other tools and their definitions."""

from collections import Counter
from functools import partial
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, strategies as st
from pytest import approx
from scipy.stats import norm
from statsmodels.stats import inter_rater

import raterlib as rl

pytestmark = pytest.mark.filterwarnings("error")

# Six diagnoses of each of 30 patients: `diagnoses` in R's irr, which credits Fleiss (1971).
DIAGNOSES = """
    444444 222555 233335 555555 222444 113333 333355 113334 114444 555555 144444 124444 222333
    144444 224445 333335 111455 111112 224444 133555 555555 244444 224555 114444 144445 222224
    111155 224444 133333 555555
"""
# Four observers of 12 units: the example on the help page of R's irr::kripp.alpha.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = np.transpose([[np.nan if mark == "." else int(mark) for mark in o] for o in OBSERVERS])
PATIENTS = np.array([[int(mark) for mark in patient] for patient in DIAGNOSES.split()])
OWN_WEIGHTS = np.eye(5) + np.diag([0.8, 0, 0.5, 0.25], 1) + np.diag([0.8, 0, 0.5, 0.25], -1)
# The sizes reach each way of counting: few and many items, raters and categories.
SHAPES = [(12, 3, 3), (600, 4, 5), (20, 40, 20), (500, 3, 400)]


def simulate(items, raters, categories, missing=0.0):
    rng = np.random.default_rng(items)
    truth, guesses = (rng.integers(categories, size=(items, k)) for k in (1, raters))
    table = np.where(rng.random((items, raters)) < 0.6, truth, guesses).astype(float)
    table[rng.random(table.shape) < missing] = np.nan
    return table


def test_fleiss_kappa_of_the_psychiatric_diagnoses():
    """From kappam.fleiss(diagnoses, detail = TRUE) in R's irr 0.84.1."""
    result = rl.fleiss_kappa([list(patient) for patient in DIAGNOSES.split()])
    assert (result.value, result.z) == approx((0.4302445, 17.65183), rel=1e-6)
    by_category = result.by_category
    assert by_category["kappa"].tolist() == approx([0.245, 0.245, 0.52, 0.471, 0.566], abs=5e-4)
    assert by_category["z"].tolist() == approx([5.192, 5.192, 11.031, 9.994, 12.009], abs=5e-4)
    assert by_category["p_value"].iloc[0] == approx(2 * norm.sf(5.192), rel=0.01)


@pytest.mark.parametrize("shape", [*SHAPES, (30_000, 5, 3)])
def test_fleiss_kappa_matches_statsmodels_on_the_complete_items(shape):
    table = simulate(*shape, missing=0.02)
    complete = table[~np.isnan(table).any(axis=1)]
    counts, categories = inter_rater.aggregate_raters(complete)
    result = rl.fleiss_kappa(table)
    assert result.value == approx(inter_rater.fleiss_kappa(counts))
    assert (result.n_items, result.n_dropped) == (len(complete), len(table) - len(complete))
    assert result.by_category.index.tolist() == categories.tolist()


def counted(table):
    return pd.DataFrame({label: (table == label).sum(axis=1) for label in range(1, 6)})


@pytest.mark.parametrize(
    ("table", "weights", "fleiss", "gwet"),
    [
        (UNITS, None, (0.7611692754, 0.1530192035), (0.7754440681, 0.1429499506)),
        (UNITS, "linear", (0.8179447671, 0.1485043555), (0.8587391364, 0.1173290219)),
        (UNITS, "quadratic", (0.8649350649, 0.1460336108), (0.9140007236, 0.1039622446)),
        (UNITS, OWN_WEIGHTS, (0.7965842077, 0.1500273119), (0.8181852409, 0.135957181)),
        (PATIENTS, None, (0.4302445201, 0.05419893552), (0.4478845158, 0.05566214168)),
        (PATIENTS, "quadratic", (0.2840722496, 0.1111794085), (0.3802283007, 0.1046568366)),
        (PATIENTS, OWN_WEIGHTS, (0.3571880018, 0.06798539682), (0.3805097719, 0.0655239776)),
    ],
)
def test_fleiss_and_gwet_with_gaps_weights_and_counts(table, weights, fleiss, gwet):
    """Values and standard errors from fleiss.kappa.dist and gwet.ac1.dist in R's irrCAC 1.0."""
    with_a_blank_row = np.vstack([table, np.full(table.shape[1], np.nan)])
    for data in ({"table": table}, {"table": with_a_blank_row}, {"counts": counted(table)}):
        result = rl.fleiss_kappa(**data, weights=weights, missing="keep")
        assert (result.value, result.se, result.n_items) == approx((*fleiss, len(table)))
        result = rl.gwet_ac1(**data, weights=weights)
        assert (result.value, result.se, result.n_items) == approx((*gwet, len(table)))
        assert ("AC2" in result.name) == (weights is not None)


@pytest.mark.parametrize(
    ("table", "level", "expected"),
    [
        (UNITS, "nominal", (0.7434210526, 0.1455738870)),
        (UNITS, "interval", (0.8491071429, 0.1291299657)),
        (PATIENTS, "nominal", (0.4334098283, 0.05419893552)),
        (PATIENTS, "interval", (0.2880496260, 0.1111794085)),
    ],
)
def test_the_standard_error_of_alpha(table, level, expected):
    """From krippen.alpha.raw in R's irrCAC 1.0, unrounded. Interval is its quadratic weights."""
    from_table = rl.krippendorff_alpha(table, level=level)
    from_counts = rl.krippendorff_alpha(counts=counted(table), level=level)
    for result in (from_table, from_counts):
        assert (result.value, result.se) == approx(expected)
    assert from_table.confidence_interval() == approx(from_counts.confidence_interval())


def test_each_categorys_kappa_with_gaps():
    """From irrCAC 1.0's fleiss.kappa.dist, on each category against the rest."""
    found = rl.fleiss_kappa(UNITS, missing="keep").by_category
    assert found["kappa"].tolist() == approx([0.7575758, 0.6547453, 0.7799847, 0.7564482, 1])
    for label in found.index:
        alone = np.where(np.isnan(UNITS), np.nan, label == UNITS)
        assert found.at[label, "z"] == approx(rl.fleiss_kappa(alone, missing="keep").z)


def test_the_test_of_fleiss_kappa_keeps_its_size_with_gaps_and_weights():
    rng = np.random.default_rng(3)
    tables = rng.choice([1.0, 2, 3, 5], (600, 150, 4), p=[0.5, 0.3, 0.1, 0.1])
    tables[rng.random(tables.shape) < 0.45] = np.nan
    z = [rl.fleiss_kappa(table, weights="linear", missing="keep").z for table in tables]
    assert np.std(z) == approx(1, abs=0.08)


@pytest.mark.parametrize("statistic", [rl.fleiss_kappa, rl.gwet_ac1, rl.krippendorff_alpha])
def test_counts_given_as_ratings_are_refused_and_both_remedies_work(statistic):
    counts = counted(PATIENTS)
    for given_as_ratings in (
        counts,
        counts.astype("Int64"),
        counts[counts > 0],
        [[3, 0], [0, 3]] * 2,
    ):
        with pytest.raises(ValueError, match=r"counts=table.*categories=\[\d"):
            statistic(given_as_ratings)
    assert statistic(counts=counts).value == approx(statistic(PATIENTS).value)
    as_text = statistic(counts.astype(str)).value
    assert statistic(counts, categories=range(7)).value == approx(as_text)


@pytest.mark.parametrize("last", [0.7, np.nan])
def test_unanimous_ratings_are_exact_with_decimal_weights(last):
    options = {"weights": "quadratic", "categories": [0.1, 0.3, 0.7, 1.2]}
    for items in range(1, 12):
        table = [[0.7, 0.7, 0.7]] * items + [[0.7, 0.7, last]]
        assert np.isnan(rl.fleiss_kappa(table, missing="keep", **options).value)
        assert rl.fleiss_kappa([*table, [0.1] * 3], missing="keep", **options).value == 1
        assert rl.gwet_ac1(table, **options).value == 1


def test_raters_who_always_differ_are_not_taken_for_counts():
    assert rl.fleiss_kappa([[1, 2], [2, 1]] * 5).value == -1
    assert rl.fleiss_kappa([[0, 1], [1, 0]] * 5).value == -1
    assert rl.fleiss_kappa([[0, 2]] * 5).value == -1


def test_columns_of_counts_are_matched_to_the_categories_by_label():
    names = ["none", "mild", "moderate", "severe", "grave"]
    counts = counted(PATIENTS).set_axis(names, axis=1).sort_index(axis=1)
    result = rl.fleiss_kappa(counts=counts, weights="quadratic", categories=names)
    assert (result.value, result.categories) == (approx(0.2840722496), names)


@pytest.mark.parametrize(
    ("level", "expected"), [("nominal", 0.7434211), ("ordinal", 0.8153875), ("interval", 0.8491071)]
)
def test_alpha_at_each_level(level, expected):
    """From kripp.alpha in R's irr 0.84.1."""
    table = UNITS
    result = rl.krippendorff_alpha(table, level=level)
    assert result.value == approx(expected)
    assert rl.krippendorff_alpha(counts=counted(table), level=level).value == approx(expected)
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


@pytest.mark.parametrize("weights", [None, "linear"])
def test_many_categories_give_the_same_from_a_table_as_from_counts(weights):
    table = simulate(*SHAPES[-1], missing=0.2)
    counts = pd.DataFrame({label: (table == label).sum(axis=1) for label in range(400)})
    for statistic in (partial(rl.fleiss_kappa, missing="keep"), rl.gwet_ac1):
        sparse = statistic(table, weights=weights, categories=range(400))
        dense = statistic(counts=counts, weights=weights)
        assert str(sparse).splitlines()[:5] == str(dense).splitlines()[:5]
        assert (sparse.value, sparse.se) == approx((dense.value, dense.se))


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
    assume(len(rows) < 4 or np.ptp(table.sum(axis=1)) > 0)  # or it may be refused as counts
    for statistic in PANEL_STATISTICS:
        value = statistic(table).value
        assert statistic(70 - 10 * table[::-1, ::-1]).value == approx(value, nan_ok=True)
        assert not value > 1
