"""Labels of any length stay on the page, apart from one another and distinct."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot as plt

from raterlib import charts

PHRASE = "The answer is supported by the passage, but leaves out {} of what the reader needs to act"
LABELS = {
    "phrases": [PHRASE.format(x) for x in ("none", "a little", "some", "much", "most", "all")],
    "unbroken": [f"{'W' * 120}{n}" for n in range(3)],
    "many": [f"Senior radiologist number {n}" for n in range(16)],
}


def heatmap(labels):
    axis = pd.Index(labels, name=labels[0])
    return charts.heatmap(pd.DataFrame(np.eye(len(labels)), index=axis, columns=axis))


def bars(labels):
    return charts.bars(pd.Series(np.linspace(-1, 2, len(labels)), index=labels), label="change")


@pytest.mark.parametrize("chart", [heatmap, bars])
@pytest.mark.parametrize("name", LABELS)
def test_long_labels_neither_overprint_nor_leave_the_page(chart, name):
    ax = chart(LABELS[name])
    ax.figure.canvas.draw()
    ticks = [*ax.get_yticklabels(), *(ax.get_xticklabels() if chart is heatmap else ())]
    boxes = [text.get_window_extent() for text in (*ticks, *ax.texts[:6])]
    page = ax.figure.bbox
    plt.close(ax.figure)
    assert all(page.contains(*box.min) and page.contains(*box.max) for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert len({tick.get_text() for tick in ticks}) == len(LABELS[name])


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([2.5e-7, 4e-9], ["2.5e-07", "4e-09"]),
        ([3.21e14, 1e12], ["3.21e+14", "1e+12"]),
        ([123456.7, 20.2], ["123,457", "20"]),
        ([0.25, np.nan], ["0.250", "undefined"]),
    ],
)
def test_bars_of_any_size_have_readable_numbers(values, texts):
    ax = charts.bars(pd.Series(values), label="variance")
    plt.close(ax.figure)
    assert [text.get_text() for text in ax.texts] == texts
