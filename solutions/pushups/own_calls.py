"""Makes a panel of five from the calls of a class that graded the videos itself."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.homework import Pool, Unsuitable

from .facts import COLUMNS, WITHOUT_D

# "Yes" and "no" are absent, since they may answer "Does it count?" or "Is it a no rep?".
LABELS = {
    0: ["rep", "good", "good rep", "counts", "valid", "ok", "pass"],
    1: ["no rep", "nr", "bad", "bad rep", "no count", "invalid", "fail"],
}
PLACE_OF_D = COLUMNS.get_loc("D")


def _asleep(pool: Pool) -> NDArray[np.bool_]:
    """Which graders never call a no rep, and so can play D's part."""
    return np.asarray(np.nansum(pool.ratings, axis=0) == 0)


def draw(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    asleep = _asleep(pool)
    if (awake := int((~asleep).sum())) < len(WITHOUT_D):
        raise Unsuitable(
            f"it needs {len(WITHOUT_D)} graders who each call some no reps, but has {awake}"
        )
    panel = rng.choice(np.flatnonzero(~asleep), len(WITHOUT_D), replace=False).tolist()
    if asleep.any():
        panel.append(rng.choice(np.flatnonzero(asleep)))
    without_d = pool.rated_by(panel)[:, : 1 + len(WITHOUT_D)]
    # Whether D is real or simulated, every one of D's calls is 0.
    return pd.DataFrame(np.insert(without_d, PLACE_OF_D, 0, axis=1), columns=COLUMNS)


def unusable(calls: NDArray[np.float64]) -> str | None:
    return "called every one a no rep" if calls.all() else None


def about(pool: Pool) -> str:
    if _asleep(pool).any():
        return ""
    return "Grader D is simulated, and was added to the four real graders for this homework."
