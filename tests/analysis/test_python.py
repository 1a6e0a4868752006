"""`raterlib.analyze` gives what the command gives, from a table or a path."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.stats import inter_rater

import raterlib
from raterlib.analysis.api import analyze
from raterlib.errors import UserError

COUNTS = np.array([[9, 3, 1], [2, 8, 4], [0, 3, 7]])
GRADES = np.array(["low", "mid", "high"])
PAIRS = [(GRADES[i], GRADES[j]) for (i, j), n in np.ndenumerate(COUNTS) for _ in range(n)]
TABLE = pd.DataFrame(PAIRS, columns=["Ada", "Ben"])
KAPPA = inter_rater.cohens_kappa(COUNTS).kappa


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.to_numpy(),
        TABLE.to_dict("list"),
        TABLE.astype("category"),
        TABLE.iloc[::-1].rename(index="essay {}".format),
        pd.crosstab(TABLE.Ada, TABLE.Ben),
        pd.concat([TABLE, pd.DataFrame({"Ada": [None, "low"], "Ben": [pd.NA, np.nan]})]),
        TABLE.rename_axis(index="essay", columns="grader").stack().to_frame("grade"),
    ],
)
def test_a_table_in_any_form_gives_its_kappa(table):
    assert analyze(table).coefficients.at["cohen_kappa", "value"] == approx(KAPPA)


def test_a_path_gives_the_commands_json(analysis, tmp_path):
    printed = analysis(TABLE.to_csv(index=False), "--order", "low,mid,high")
    result = analyze(str(tmp_path / "ratings.csv"), order=["low", "mid", "high"])
    assert json.loads(result.to_json()) == printed


def test_an_ordered_categorical_gives_the_scale():
    result = analyze(TABLE.astype(pd.CategoricalDtype(GRADES, ordered=True)))
    weighted = inter_rater.cohens_kappa(COUNTS, wt="quadratic").kappa
    assert result.coefficients.at["weighted_kappa", "value"] == approx(weighted)


def test_measurements_keep_every_digit():
    x = np.array([1.234, 2e-7, 1 / 3, 4e20, 1e-20])
    table = analyze(pd.DataFrame({"A": x, "B": x[::-1], "note": "1,5"})).reports[0].panel.table
    assert table["A"].tolist() == x.tolist()


def test_a_stop_shows_a_call_that_works():
    table = TABLE.reset_index().melt("index").set_axis(["texte", "qui", "avis"], axis=1)
    with pytest.raises(UserError) as caught:
        analyze(table)
    call = re.search(r"(?m)^    (raterlib\.analyze\(table, .*)$", str(caught.value))[1]
    result = eval(call, {"raterlib": raterlib, "table": table})
    assert result.coefficients.at["cohen_kappa", "value"] == approx(KAPPA)


def test_it_displays_as_text_and_in_a_notebook_with_names_escaped():
    both = pd.concat({"<b>tone": TABLE, "pace": TABLE.iloc[::-1]}, names=["criterion", "id"])
    result = analyze(both)
    assert result["pace"].tables["coefficients"][0]["value"] == approx(KAPPA)
    assert f"<b>tone: Agreement is moderate: Cohen's kappa is {KAPPA:.3f}" in repr(result)
    cell = result._repr_html_()
    assert "&lt;b&gt;tone" in cell
    assert "<b>tone" not in cell
    assert cell.count("<img") == 2
    assert "<html" not in cell


def test_a_bad_keyword_names_its_choices():
    with pytest.raises(ValueError, match="'counts'"):
        analyze(TABLE, layout="tally")
