"""Plots of results. Each draws on `ax`, or on a new figure, and returns the axes."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib import pyplot as plt
from matplotlib.axes import Axes

from . import charts
from ._inputs import Column
from .intraclass import ICC
from .limits import BlandAltman
from .pairwise import PairwiseKappa
from .prevalence import kappa_at_prevalence
from .result import format_amount
from .run_permutation import RunPermutationKappa, runs

LONGEST_LABEL_LINE = 30
MOST_SOLID_POINTS = 200


def kappa_grid(result: PairwiseKappa, *, ax: Axes | None = None) -> Axes:
    """Every pair's kappa. A pale or red row is a rater who agrees with nobody."""
    return charts.heatmap(result.grid, limits=(-1, 1), title="Kappa for every pair", ax=ax)


def prevalence_curve(p_o: float, *, ax: Axes | None = None) -> Axes:
    """Kappa at every possible prevalence, with observed agreement held at `p_o`."""
    rarest = (1 - p_o) / 2
    prevalence = np.linspace(rarest, 1 - rarest, 201)
    ax = charts.curve(
        prevalence,
        kappa_at_prevalence(p_o, prevalence),
        xlabel="prevalence",
        ylabel="kappa",
        title=f"Kappa with agreement held at {p_o:.3f}",
        ax=ax,
    )
    ax.set_xlim(0, 1)
    ax.set_ylim(top=1.05)
    return ax


def variance_components(result: ICC, *, ax: Axes | None = None) -> Axes:
    """How the variance of one rating divides among items, raters and error."""
    parts = {"items": result.var_items, "raters": result.var_raters, "error": result.var_error}
    return charts.bars(
        pd.Series(parts).dropna(), label="variance", title="Where the variance is", ax=ax
    )


def bland_altman(result: BlandAltman, *, ax: Axes | None = None) -> Axes:
    """Each item's difference against its mean, with the bias and the limits of agreement.

    The bands are 95% intervals. Points that fan out or slope mean that one pair of limits does
    not suit the whole range.
    """
    if ax is None:
        _, ax = plt.subplots(figsize=(7, 4), layout="constrained")
    (lower, upper), (around_lower, around_upper) = result.limits, result.limit_intervals()
    lines = [("bias", result.value, result.confidence_interval(), charts.GREY, "-")]
    if result.sd:
        lines.insert(0, ("upper limit", upper, around_upper, charts.RED, "--"))
        lines.append(("lower limit", lower, around_lower, charts.RED, "--"))
    for name, level, (low, high), colour, style in lines:
        label = f"{name}\n{format_amount(level)}"
        ax.axhline(level, color=colour, linestyle=style, linewidth=1.3, label=label)
        if low < high:
            ax.axhspan(low, high, color=colour, alpha=0.1, linewidth=0)
    points, crowded = result.points, result.n_items > MOST_SOLID_POINTS
    size, opacity = (8, 0.3) if crowded else (24, 0.75)
    ax.scatter(
        points["mean"],
        points["difference"],
        size,
        charts.BLUE,
        alpha=opacity,
        linewidths=0,
        rasterized=crowded,
        zorder=3,
    )
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, labelspacing=1.5)
    ax.set_title("Limits of agreement", loc="left", fontweight="bold")
    first, second = (
        textwrap.fill(str(name), LONGEST_LABEL_LINE, max_lines=2, placeholder="…")
        for name in result.raters
    )
    joint = "\n" if len(first + second) > LONGEST_LABEL_LINE - len(" minus ") else " "
    ax.set_ylabel(f"{first}{joint}minus{joint}{second}", parse_math=False)
    ax.set_xlabel("mean of the two")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def run_permutation(
    x: Column,
    y: Column,
    result: RunPermutationKappa,
    *,
    axes: tuple[Axes, Axes] | None = None,
) -> tuple[Axes, Axes]:
    """Two readers' timelines, and their kappa against the kappas of the shuffled runs."""
    if axes is None:
        _, axes = plt.subplots(2, figsize=(9, 5), height_ratios=(1, 2), layout="constrained")
    stretches = [runs(x), runs(y)]
    event = pd.concat(stretches)["value"].max()
    marks = np.transpose([np.repeat(each["value"] == event, each["length"]) for each in stretches])
    names = [getattr(x, "name", None) or "x", getattr(y, "name", None) or "y"]
    return (
        charts.timelines(pd.DataFrame(marks, columns=names), title="Marked events", ax=axes[0]),
        charts.histogram(
            result.null_distribution,
            mark=result.value,
            xlabel="kappa",
            title="Kappa when the runs are shuffled",
            ax=axes[1],
        ),
    )
