"""The plots of a report, each with its numbers."""

import base64
import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, cast

import matplotlib
import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import raterlib as rl
from raterlib import charts, plots

from .findings import Report
from .records import format_quantity

MOST_RATERS_PLOTTED = 30
MOST_PAIRS_PLOTTED = 6
MOST_PAIRS_SHUFFLED = 3
MOST_ROWS = 1_000
NARROW, WIDE = 4.6, 9.2
# Text stays text, so the browser's fonts cover every script.
STYLE: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "raterlib", "font.size": 9.5}


class Plot(NamedTuple):
    """`section` is the key of the table that the plot goes under."""

    section: str
    caption: str
    source: str
    is_wide: bool
    tables: list[Markup]


def plots_of(report: Report) -> list[Plot]:
    makers = (_variance_plots, _limit_plots, _pair_plots, _prevalence_plots, _serial_plots)
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        return [plot for maker in makers for plot in maker(report)]


def _variance_plots(report: Report) -> Iterator[Plot]:
    raters, icc = report.tables["raters"], report.measures.icc
    if icc is None:
        return
    caption = "Reliable ratings get most of their variance from the items."
    numbers = pd.DataFrame(report.tables["variance"]).set_index("source")[["variance"]]
    ax = plots.variance_components(icc, ax=_axes(NARROW, 2.3))
    yield _plot("variance", caption, ax, numbers)
    if "icc_without" in raters[0] and len(raters) <= MOST_RATERS_PLOTTED:
        changes = pd.Series({each["rater"]: each["icc_without"] - icc.value for each in raters})
        caption = "A long blue bar is a rater the panel is better without."
        width, height = charts.bars_size(changes)
        ax = _axes(NARROW if width < 6.5 else WIDE, max(height, 2.3))
        charts.bars(changes, label="change in ICC", title="Leaving one rater out", ax=ax)
        yield _plot("variance", caption, ax, changes.to_frame("change in ICC"))


def _limit_plots(report: Report) -> Iterator[Plot]:
    is_alone = len(report.tables["limits"]) == 1
    for result in islice(report.measures.limits(), MOST_PAIRS_PLOTTED):
        caption = f"{result.raters[0]} and {result.raters[1]}: the points should form a level band."
        points = result.points.set_axis(result.points.index + 1).rename_axis("item")
        ax = _axes(WIDE, 4) if is_alone else _axes(NARROW + 0.6, 3.4)
        plots.bland_altman(result, method=report.measures.method(result), ax=ax)
        yield _plot("limits", caption, ax, points)


def _pair_plots(report: Report) -> Iterator[Plot]:
    pairwise, labels = report.measures.pairwise, report.panel.labels
    if pairwise is None or len(pairwise.raters) > MOST_RATERS_PLOTTED:
        return
    section = "pairs" if report.tables["pairs"] else "raters"
    if len(pairwise.raters) > 2:
        caption = "A pale or red row is a rater who agrees with nobody."
        ax = plots.kappa_grid(pairwise, ax=_heatmap_axes(pairwise.grid))
        yield _plot(section, caption, ax, pairwise.grid)
    elif len(labels) <= MOST_RATERS_PLOTTED:
        numbers = report.measures.cohen(*report.panel.raters).table
        numbers = numbers.rename(index=labels, columns=labels)
        ax = charts.heatmap(numbers, title="Who said what", ax=_heatmap_axes(numbers))
        yield _plot(section, "The raters agree on the items along the diagonal.", ax, numbers)


def _prevalence_plots(report: Report) -> Iterator[Plot]:
    if records := report.tables["prevalence"]:
        ax = plots.prevalence_curve(records[0]["p_o"], ax=_axes(NARROW, 2.8))
        numbers = pd.DataFrame(records).set_index("prevalence")[["kappa"]]
        yield _plot("prevalence", "The rarer one rating is, the lower the kappa.", ax, numbers)


def _serial_plots(report: Report) -> Iterator[Plot]:
    table, labels = report.panel.table, report.panel.labels
    for (first, second), result in islice(report.measures.shuffles.items(), MOST_PAIRS_SHUFFLED):
        figure = Figure(figsize=(WIDE, 4.6), layout="constrained")
        axes = tuple(figure.subplots(2, height_ratios=(1, 2)))
        plots.run_permutation(table[first], table[second], result, axes=axes)
        runs = pd.concat({name: rl.runs(table[name]) for name in (first, second)}).droplevel(1)
        runs["value"] = runs["value"].map(labels)
        shares = (0, 2.5, 25, 50, 75, 97.5, 100)
        kappas = {"shuffled kappa": np.percentile(result.null_distribution, shares)}
        null = pd.DataFrame(kappas, index=pd.Index(map(str, shares), name="percentile"))
        caption = f"{first} and {second} agree beyond chance if the red line clears the shuffles."
        yield _plot("serial", caption, axes[0], null, runs)


def _axes(width: float, height: float) -> Axes:
    return Figure(figsize=(width, height), layout="constrained").subplots()


def _heatmap_axes(numbers: pd.DataFrame) -> Axes:
    width, height = charts.heatmap_size(numbers)
    return _axes(max(width, NARROW), max(height, 3.4))


def _plot(section: str, caption: str, ax: Axes, *numbers: pd.DataFrame) -> Plot:
    figure, image = cast(Figure, ax.figure), io.BytesIO()
    figure.savefig(image, format="svg", dpi=200, metadata={"Date": None, "Creator": None})
    source = "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
    tables = [  # pandas escapes every name and cell.
        Markup(each.to_html(float_format=format_quantity, na_rep="", max_rows=MOST_ROWS, border=0))
        for each in numbers
    ]
    return Plot(section, caption, source, figure.get_figwidth() > NARROW + 1, tables)
