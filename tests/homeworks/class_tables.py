"""Simulated tables, as a class that did the rating itself might fill them in."""

import numpy as np
import pandas as pd

NAMES = ["Ann Lee", "Bo", "Cyd", "Dee", "Émile", "Fay", "Gus", "Hal No", "Ivy"]


def calls(raters=9, seed=1, reps=40):
    """1 for a no rep and 0 for a rep, with a column per rater."""
    rng = np.random.default_rng(seed)
    seen = rng.normal(size=(reps, 1)) + rng.normal(size=(reps, raters)) * 0.5
    table = pd.DataFrame(seen > rng.uniform(0.4, 1, raters), columns=NAMES[:raters]).astype(int)
    return table.set_axis(pd.RangeIndex(1, reps + 1, name="Video")).reset_index()


def in_words(table, *labels, first=0):
    names = dict(enumerate(labels, first))
    return table.assign(**{name: table[name].map(names) for name in table.columns[1:]})


def season(analysts=7, seed=1, days=100):
    """Levels from 1 to 4, with a column per analyst and one for the weather."""
    rng = np.random.default_rng(seed)
    seen = rng.normal(size=(days, 1)) + rng.normal(size=(days, analysts + 1)) * 0.45
    levels = np.searchsorted([-0.2, 0.4, 1.1], seen) + 1
    table = pd.DataFrame(levels, columns=[*NAMES[:analysts], "Actual"])
    table.insert(0, "Date", pd.date_range("2020-01-01", periods=days).astype(str))
    return table


def recording(readers=3, seed=1, events=30):
    """About half an hour of marks, with a column per reader."""
    rng = np.random.default_rng(seed)
    lengths = np.column_stack([rng.uniform(25, 70, events), rng.uniform(8, 50, events)]).ravel()
    seconds = np.arange(int(lengths.sum()) + 30)
    edges = np.sort(lengths.cumsum() + rng.normal(size=(readers, len(lengths))) * 2.5)
    marks = {name: np.searchsorted(own, seconds) % 2 for name, own in zip(NAMES, edges)}  # noqa: B905
    return pd.DataFrame({"time": seconds, **marks})
