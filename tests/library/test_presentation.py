"""Labels, printed results and plots."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot as plt
from pytest import approx

import raterlib as rl
from raterlib import charts, plots


@pytest.fixture(autouse=True)
def off_screen():
    plt.switch_backend("agg")
    yield
    plt.close("all")


@pytest.mark.parametrize(
    ("scale", "labels"),
    [
        ("landis-koch", {-0.01: "worse than chance", -1e-16: "slight", 0: "slight"}),
        ("landis-koch", {0.2: "slight", 0.205: "fair", 0.4: "fair", 0.2 * 3: "moderate"}),
        ("landis-koch", {0.8: "substantial", 0.81: "almost perfect", np.nan: "undefined"}),
        ("altman", {-0.5: "poor", 0.16: "poor", 0.41: "moderate", 0.8: "good", 1: "very good"}),
        ("koo-li", {0.49: "poor", 0.5: "moderate", 0.75: "good", 0.9: "good", 0.91: "excellent"}),
    ],
)
def test_band_edges(scale, labels):
    assert {value: rl.interpret(value, scale) for value in labels} == labels


def test_a_percentage_or_unknown_scale_is_refused():
    with pytest.raises(ValueError, match="percent"):
        rl.interpret(73)
    with pytest.raises(ValueError, match="'altman'"):
        rl.interpret(0.5, "fleiss")


def test_labels_stay_text_in_a_notebook():
    page = rl.fleiss_kappa([["<b>", "<b>"], ["x", "<b>"]])._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_importing_the_library_loads_nothing_slow():
    code = "import sys, raterlib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "raterlib" in loaded
    assert not {"matplotlib", "statsmodels", "scipy.stats", "autograder"}.intersection(loaded)


def test_the_charts_can_be_handed_out_without_the_library():
    source = Path(charts.__file__).read_text(encoding="utf-8")
    assert "raterlib" not in source
    assert "from ." not in source


def test_the_grid_shows_each_kappa_and_survives_dollar_signs():
    ax = plots.kappa_grid(rl.pairwise_kappa({r"$\oops$": [1, 1, 0, 0], "B": [1, 0, 0, 0]}))
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == ["0.50", "0.50"]


def test_the_prevalence_curve_peaks_at_pabak():
    x, y = plots.prevalence_curve(0.875).lines[-1].get_data()
    assert (x[np.argmax(y)], y.max()) == approx((0.5, 0.75))


def test_variance_bars_can_be_negative():
    ax = plots.variance_components(rl.icc([[1, 2], [2, 1], [5, 6], [6, 5]]))
    assert [bar.get_width() for bar in ax.patches] == approx([5, -1 / 6, 2 / 3])


def test_the_bland_altman_plot_shows_each_item_and_the_three_lines():
    x, y = pd.Series([10, 12, 15, 11], name=r"$\oops$"), pd.Series([9, 13, 12, 10], name="B" * 300)
    ax = plots.bland_altman(rl.bland_altman(x, y))
    ax.figure.canvas.draw()
    points, *lines = ax.lines
    assert points.get_xydata().tolist() == [[9.5, 1], [12.5, -1], [13.5, 3], [10.5, 1]]
    reach = 1.96 * np.sqrt(8 / 3)
    assert [line.get_ydata()[0] for line in lines] == approx([1, 1 - reach, 1 + reach])
    label, page = ax.yaxis.label.get_window_extent(), ax.figure.bbox
    assert page.contains(*label.min)
    assert page.contains(*label.max)


def test_timelines_show_each_event_above_the_null_distribution():
    x, y = pd.Series([0, 1, 1, 0, 0, 1], name="Ann"), pd.Series([0, 0, 1, 0, 0, 1], name="Bo")
    result = rl.run_permutation_kappa(x, y, permutations=30, rng=0)
    strips, null = plots.run_permutation(x, y, result)
    events = [tuple(path.get_extents().intervalx) for path in strips.collections[1].get_paths()]
    assert events == [(1, 3), (5, 6)]
    assert [label.get_text() for label in strips.get_yticklabels()] == ["Ann", "Bo"]
    assert sum(bar.get_height() for bar in null.patches) == 30
    assert null.lines[0].get_xdata()[0] == result.value


def test_a_histogram_of_values_on_a_lattice_has_no_comb():
    ax = charts.histogram([n / 300 for n in range(100, 250)], mark=None, xlabel="agreement")
    assert [bar.get_height() for bar in ax.patches] == [4] * 37 + [2]
