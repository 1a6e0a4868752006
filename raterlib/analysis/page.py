"""The report as one self-contained page, with plots."""

import base64
import io
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from raterlib import charts, plots
from raterlib.pages import render

from .report import Report
from .sections import sections

MOST_RATERS_PLOTTED = 30
MOST_PAIRS_SHUFFLED = 3
# Text stays text, so the browser's fonts cover every script.
STYLE: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "raterlib", "font.size": 9.5}
TONES = {
    "good": ("substantial", "almost perfect", "good", "excellent"),
    "part": ("fair", "moderate"),
    "bad": ("worse than chance", "slight", "poor"),
}


class Plot(NamedTuple):
    section: str
    caption: str
    source: str
    is_wide: bool


def render_page(report: Report) -> str:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # glyphs that only the browser has
        figures = [*_rater_plots(report), *_pair_plots(report), *_serial_plots(report)]
    return render(
        "raterlib",
        "analysis.html",
        report=report,
        sections=sections(report),
        plots=figures,
        tones={label: tone for tone, labels in TONES.items() for label in labels},
    )


def _rater_plots(report: Report) -> Iterator[Plot]:
    raters, icc = report.tables["raters"], report.measures.icc
    if icc is None:
        return
    caption = "Reliable ratings get most of their variance from the items."
    yield _plot("variance", caption, partial(plots.variance_components, icc), 2.3)
    if "icc_without" in raters[0] and len(raters) <= MOST_RATERS_PLOTTED:
        changes = pd.Series({each["rater"]: each["icc_without"] - icc.value for each in raters})
        draw = partial(charts.bars, changes, label="change in ICC", title="Leaving one rater out")
        caption = "A long blue bar is a rater the panel is better without."
        yield _plot("variance", caption, draw, max(2.3, 0.9 + 0.2 * len(raters)))


def _pair_plots(report: Report) -> Iterator[Plot]:
    pairwise, pairs = report.measures.pairwise, report.tables["pairs"]
    if pairwise is None or len(pairwise.raters) > MOST_RATERS_PLOTTED:
        return
    if len(pairwise.raters) > 2:
        caption = "A pale or red row is a rater who agrees with nobody."
        draw, is_wide = partial(plots.kappa_grid, pairwise), len(pairwise.raters) >= 8
        yield _plot("pairs" if pairs else "raters", caption, draw, 6 if is_wide else 3.4, is_wide)
    elif len(report.panel.labels) <= MOST_RATERS_PLOTTED:
        first, second = report.panel.raters
        counts = report.measures.cohen(first, second).table
        counts = counts.rename(index=report.panel.labels, columns=report.panel.labels)
        draw = partial(charts.heatmap, counts, title="Who said what")
        yield _plot("pairs", "The raters agree on the items along the diagonal.", draw, 3.4)
    if prevalence := report.tables["prevalence"]:
        draw = partial(plots.prevalence_curve, prevalence[0]["p_o"])
        yield _plot("prevalence", "The rarer one rating is, the lower the kappa.", draw, 2.8)


def _serial_plots(report: Report) -> Iterator[Plot]:
    table = report.panel.table
    for (first, second), result in list(report.measures.shuffles.items())[:MOST_PAIRS_SHUFFLED]:
        figure = Figure(figsize=(9.2, 4.2), layout="constrained")
        axes = tuple(figure.subplots(2, height_ratios=(1, 2)))
        plots.run_permutation(table[first], table[second], result, axes=axes)
        caption = f"{first} and {second} agree beyond chance if the red line clears the shuffles."
        yield Plot("serial", caption, _data_address(figure), is_wide=True)


def _plot(
    section: str, caption: str, draw: Callable[..., object], height: float, is_wide: bool = False
) -> Plot:
    figure = Figure(figsize=(9.2 if is_wide else 4.6, height), layout="constrained")
    draw(ax=figure.subplots())
    return Plot(section, caption, _data_address(figure), is_wide)


def _data_address(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
