"""Two readers' marks of the same EEG, simulated or real, and which can support the questions."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.homework import OwnRatings, Pool, Recipe, Unsuitable

from .facts import COLUMNS, LEAST_SECONDS, MOST_SECONDS, READERS, SHUFFLES, Facts

EXAMPLE_SECONDS = 300
MOST_TRIES = 200
SHORTEST_RUN = 12
# With heavier tails, the mean of the shuffles is too far from normal for the tolerances.
MOST_KURTOSIS = 5
# A wrong value this many tolerances away stays wrong, whatever its own random error.
APART = 2


def _marks(rng: np.random.Generator, seconds: int) -> Any:
    """Both see the same seizures, but not where they begin and end. One is more generous."""
    events = int(rng.integers(3, 6))
    in_seizure = seconds * rng.uniform(0.22, 0.36)
    lengths = np.full(2 * events + 1, float(SHORTEST_RUN))
    for runs, total, evenness in (
        (lengths[1::2], in_seizure, 1.5),
        (lengths[::2], seconds - in_seizure, 11),
    ):
        runs += rng.dirichlet([evenness] * len(runs)) * (total - runs.sum())
    widening = (
        np.tile([-1, 1], events) * rng.choice([-1, 1]) / events * rng.uniform(0.02, 0.028) * seconds
    )
    edges = rng.normal(lengths.cumsum()[:-1] + np.array([widening, -widening]), 2)
    return np.array([np.searchsorted(np.sort(own), np.arange(seconds)) % 2 for own in edges])


def draw(rng: np.random.Generator, seconds: int = EXAMPLE_SECONDS) -> pd.DataFrame:
    """Draws until A happens to resemble B played backward, as question 5 needs.

    `tells_story` would refuse the other tables too, but only after thousands of shuffles each.
    """
    for _ in range(MOST_TRIES):
        a, b = _marks(rng, seconds)
        p, q = a.sum() / seconds, b.sum() / seconds
        covariance, spread = a @ b[::-1] / seconds - p * q, (p * (1 - p) * q * (1 - q)) ** 0.5
        if 0.17 * spread < covariance < 0.45 * spread:
            break
    return pd.DataFrame(np.column_stack([np.arange(seconds), a, b]), columns=COLUMNS)


def check(facts: Facts) -> None:
    if (np.diff(facts.seconds) != 1).any():
        raise Unsuitable("second must go up by 1 from each row to the next")
    if facts.marks[[0, -1]].any():
        raise Unsuitable("both readers' marks must begin and end with 0, outside any event")
    if min(facts.marked - facts.stays) < 2:
        raise Unsuitable("each reader must mark at least two separate events")
    if not 0 < facts.cohen.value < 1:
        raise Unsuitable("the readers must agree better than chance, but not on every second")
    if not (facts.stays / facts.marked > facts.marked / facts.n).all():
        raise Unsuitable("the marks must come in runs: a 1 must be likelier after another 1")
    _check_shuffles(facts)


def _check_shuffles(facts: Facts) -> None:
    key, cohen = facts.shuffled, facts.cohen
    if key.agreement_sd < 2 * facts.sd_assumed:
        raise Unsuitable(
            "shuffling the runs must spread the agreement at least twice as widely as the "
            "ordinary test assumes; choose a stretch with longer events of unequal lengths"
        )
    tolerances = facts.tolerances
    if tolerances.kurtosis > MOST_KURTOSIS:
        raise Unsuitable(
            f"shuffled events overlap too seldom for {SHUFFLES} shuffles to be graded fairly; "
            "choose a stretch in which events fill more of the time"
        )
    if (
        abs(key.p_e - cohen.p_e) <= APART * tolerances.chance
        or abs(key.value - cohen.value) <= APART * tolerances.kappa
        or key.agreement_sd - facts.sd_assumed <= APART * tolerances.sd
    ):
        raise Unsuitable(
            f"{SHUFFLES} shuffles of its runs can't be told from shuffles of single seconds, so "
            "wrong work would pass; choose a stretch with three to five long events, fairly "
            "evenly spaced, and as much quiet at each end as between them"
        )


def tells_story(facts: Facts) -> bool:
    """The shuffles pass the real pair, and catch the backward one that fools the ordinary test."""
    return bool(
        facts.shuffled.p_value < 0.015
        and facts.backward.z > 2.6
        and (facts.shuffled.null_agreement >= facts.backward.p_o).mean() > 0.15
        and facts.shuffled.agreement_sd > 3 * facts.sd_assumed
        and facts.shuffled.p_e - facts.chance_with_runs_mixed > APART * facts.tolerances.chance
    )


def draw_stretch(rng: np.random.Generator, pool: Pool) -> pd.DataFrame:
    """Two readers and one stretch of time, from a real recording that may be hours long."""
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
    draw_stretch,
    commonest=0,
    unusable=unusable,
    about=lambda pool: "Your stretch of the recording may be longer or shorter than five minutes.",
)

RECIPE = Recipe(
    draw,
    Facts,
    check,
    tells_story,
    own=OWN_MARKS,
    rows=range(275, 326),
    main_numbers=["agreement_ab", "chance_cohen", "kappa_cohen", "z_cohen", "z_backward"],
)
