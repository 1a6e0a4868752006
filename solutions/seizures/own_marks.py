"""Takes two readers and one stretch of time from a real recording, which may be hours long."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.homework import OwnRatings, Pool, Unsuitable

from .facts import COLUMNS, LEAST_SECONDS, MOST_SECONDS, READERS


def draw(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    if (readers := pool.ratings.shape[1]) < len(READERS):
        raise Unsuitable(f"it needs {len(READERS)} readers who mark some events, but has {readers}")
    rows = pool.rated_by(rng.choice(readers, len(READERS), replace=False).tolist())
    # Closing up a gap would join runs that were apart, so a stretch never crosses one.
    unbroken = np.split(rows, np.flatnonzero(np.diff(rows[:, 0]) != 1) + 1)
    if not (pieces := [piece for piece in unbroken if len(piece) >= LEAST_SECONDS]):
        raise Unsuitable(f"both readers must mark {LEAST_SECONDS} seconds in a row, with no gaps")
    sizes = np.array([len(piece) for piece in pieces])
    piece = pieces[rng.choice(len(pieces), p=sizes / sizes.sum())]
    # Long stretches are favoured, since they hold more events.
    longest = min(len(piece), MOST_SECONDS)
    length = rng.integers(max(LEAST_SECONDS, longest // 3), longest + 1, size=2).max()
    start = rng.integers(len(piece) - length + 1)
    quiet = start + np.flatnonzero(~piece[start : start + length, 1:].any(axis=1))
    if not len(quiet):
        raise Unsuitable("both readers' marks must begin and end with 0, outside any event")
    return pd.DataFrame(piece[quiet[0] : quiet[-1] + 1], columns=COLUMNS)


def unusable(marks: NDArray[np.float64]) -> str | None:
    return None if 0 < marks.sum() < len(marks) else "gave every second the same mark"


OWN_MARKS = OwnRatings(
    {
        0: ["quiet", "no seizure", "non-seizure", "background", "normal", "none", "no", "false"],
        1: ["seizure", "sz", "event", "ictal", "yes", "true"],
    },
    draw,
    commonest=0,
    unusable=unusable,
    about=lambda pool: "Your stretch of the recording may be longer or shorter than five minutes.",
)
