"""Simulates five graders who watch the same forty push-ups."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from .facts import COLUMNS

REPS = 40
# With more splits than this, B and E would agree on less than 80% of the reps.
MOST_SPLITS = 8


class Panel(NamedTuple):
    """One kind of panel. The kinds differ so that no label is right for most of a class.

    Args:
        share: How often it is drawn. Kinds that seldom tell the story are drawn more often.
        noise: How badly each grader sees a rep's sloppiness.
        kappa: The limits of B and E's kappa.
        fewest: The numbers of no reps that the softer of B and E may call.
        more: How many more than that A and C may call.
        gaps: How many more the harsher of B and E may call. With fewer than three, pooling their
            rates would go unnoticed.
    """

    share: float
    noise: float
    kappa: tuple[float, float]
    fewest: range
    more: range
    gaps: tuple[int, ...] = (3, 4)


PANELS = [
    Panel(0.41, noise=0.13, kappa=(0.6, 0.8), fewest=range(5, 7), more=range(4), gaps=(3,)),
    Panel(0.32, noise=0.48, kappa=(0.4, 0.6), fewest=range(5, 10), more=range(5)),
    Panel(0.27, noise=0.6, kappa=(0.2, 0.4), fewest=range(5, 7), more=range(4, 8)),
]


def draw(rng: np.random.Generator) -> pd.DataFrame:
    """Each rep has a hidden sloppiness. A grader calls the few that look worst to them."""
    panel = PANELS[rng.choice(len(PANELS), p=[panel.share for panel in PANELS])]
    while True:
        fewest = rng.integers(panel.fewest.start, panel.fewest.stop)
        b, e = rng.permutation([fewest, fewest + rng.choice(panel.gaps)])
        a, c = fewest + rng.integers(panel.more.start, panel.more.stop, size=2)
        seen = rng.normal(size=(REPS, 1)) + rng.normal(size=(REPS, 5)) * panel.noise
        calls = seen.argsort(axis=0).argsort(axis=0) < [a, b, c, 0, e]
        splits, splits_by_chance = (calls[:, 1] != calls[:, 4]).sum(), b + e - 2 * b * e / REPS
        if (
            splits <= MOST_SPLITS
            and panel.kappa[0] < 1 - splits / splits_by_chance < panel.kappa[1]
        ):
            return pd.DataFrame(np.column_stack([np.arange(1, REPS + 1), calls]), columns=COLUMNS)
