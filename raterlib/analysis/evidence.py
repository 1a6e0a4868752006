"""What the values say: which columns share a scale, and which of them agree.

These rough measures only help to choose a reading, so a sample of a long file is enough.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from raterlib.tables.columns import Codes, Column, Value

from .profile import (
    FEWEST_ROWS_TO_JUDGE,
    MAX_CATEGORIES,
    MISSING_CODES,
    MOST_GRADES,
    Floats,
    Profile,
    Rows,
    spread,
)


class Gathered(NamedTuple):
    """Cells as floats, NaN where missing: the numbers themselves, or places in `labels`."""

    points: Floats
    labels: list[Value] | None


class Support(NamedTuple):
    """For each column, how it goes with the others; NaN where there is too little to tell.

    `follows` forgives a harsh or lenient rater, and `matches` does not. Both read like kappa.
    """

    follows: Floats
    matches: Floats


def gather(columns: Sequence[Column], rows: Rows | slice = slice(None)) -> Gathered:
    tables, labels = [column.values for column in columns], None
    if not all(column.is_numeric for column in columns):
        codes, found = pd.factorize(np.concatenate(tables))
        places = np.where(codes < 0, np.nan, codes)
        tables, labels = np.split(places, np.cumsum(list(map(len, tables)))[:-1]), found.tolist()
    points = np.empty((len(columns[0].spellings[rows]), len(columns)), order="F")
    for place, (column, table) in enumerate(zip(columns, tables, strict=True)):
        points[:, place] = table[column.spellings[rows]]
    return Gathered(points, labels)


def sample_of(
    columns: Sequence[Profile], rows: Rows | None = None, *, keep_codes: bool = False
) -> Gathered:
    """As `gather`, but a stray word or code in columns of numbers counts as missing."""
    points, labels = gather(columns, spread(len(columns[0].spellings)) if rows is None else rows)
    if not all(column.holds_numbers for column in columns):
        return Gathered(points, labels or [])
    if labels:
        numbers = np.array([np.nan if isinstance(x, str) else x for x in [*labels, np.nan]])
        points = numbers[np.nan_to_num(points, nan=-1).astype(int)]
    if not keep_codes:
        points[np.isin(points, MISSING_CODES)] = np.nan
    return Gathered(points, None)


def same_scale(first: Profile, second: Profile) -> bool:
    if first.holds_numbers != second.holds_numbers:
        return False
    if not first.holds_numbers:
        pairs = ((first.labels, set(second.labels)), (second.labels, set(first.labels)))
        return any(2 * sum(map(known.__contains__, some)) >= len(some) > 0 for some, known in pairs)
    (low, high), (other_low, other_high) = first.span, second.span
    narrow, wide = sorted((high - low, other_high - other_low))
    gap = max(low, other_low) - min(high, other_high)
    if min(first.n_filled, second.n_filled) < 5:
        return gap <= 3 * max(wide, 1)
    return gap <= wide / 2 and (narrow == 0 or wide <= 4 * narrow)


def families(columns: Sequence[Profile]) -> list[list[Profile]]:
    """The columns grouped by scale, the largest group first."""
    groups: list[list[Profile]] = []
    for column in columns:
        kin = (group for group in groups[:50] if any(same_scale(column, x) for x in group[:3]))
        if group := next(kin, None):
            group.append(column)
        else:
            groups.append([column])
    return sorted(groups, key=len, reverse=True)


def support(sample: Gathered) -> Support:
    points, labels = sample
    rated = ~np.isnan(points)
    paired = rated & (rated.sum(axis=1, keepdims=True) > 1)
    codes, distinct = pd.factorize(np.where(paired, points, np.nan).ravel())
    follows = matches = np.full(points.shape[1], np.nan)
    with np.errstate(all="ignore"):
        if 0 < len(distinct) <= MAX_CATEGORIES:
            follows = matches = _kappas(codes.reshape(points.shape), len(distinct))
        if labels is None and len(distinct) > 2:
            correlation, concordance = _correlations(points, paired)
            # Different measures of one thing correlate too, so a correlation counts for less.
            follows = np.fmax(follows, correlation - 0.15)
            if len(distinct) > MOST_GRADES:
                matches = np.fmax(matches, concordance - 0.3)
    is_known = paired.sum(axis=0) >= FEWEST_ROWS_TO_JUDGE
    return Support(np.where(is_known, follows, np.nan), np.where(is_known, matches, np.nan))


def _kappas(codes: Rows, size: int) -> Floats:
    """Each column's kappa with all the other ratings of the same rows."""
    rows, columns = np.nonzero(codes >= 0)
    given, (height, width) = codes[rows, columns], codes.shape
    by_row = np.bincount(rows * size + given, minlength=height * size).reshape(height, size)
    by_column = np.bincount(columns * size + given, minlength=width * size).reshape(width, size)
    alike = (by_row[rows, given] - 1) / (by_row.sum(axis=1)[rows] - 1)
    counts, others = by_column.sum(axis=1), by_column.sum(axis=0) - by_column
    chance = (by_column * others).sum(axis=1) / (counts * others.sum(axis=1))
    return np.asarray((np.bincount(columns, alike, width) / counts - chance) / (1 - chance))


def _correlations(points: Floats, paired: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Each column's correlation and concordance with the mean of the others."""
    own = np.where(paired, points - np.nanmean(points), 0)
    rest = (own.sum(axis=1, keepdims=True) - own) / (paired.sum(axis=1, keepdims=True) - 1)
    rest, counts = np.where(paired, rest, 0), paired.sum(axis=0)
    mean, rest_mean = own.sum(axis=0) / counts, rest.sum(axis=0) / counts
    variance = (own**2).sum(axis=0) / counts - mean**2
    rest_variance = (rest**2).sum(axis=0) / counts - rest_mean**2
    covariance = (own * rest).sum(axis=0) / counts - mean * rest_mean
    concordance = 2 * covariance / (variance + rest_variance + (mean - rest_mean) ** 2)
    return covariance / np.sqrt(variance * rest_variance), concordance


def typical(measures: Floats) -> float:
    known = measures[np.isfinite(measures)]
    return float(known.mean()) if len(known) else float("nan")


def hardly_match(columns: Sequence[Profile]) -> bool:
    """True of text such as pairs of words, or the names of each item's two raters."""
    if columns[0].holds_numbers or min(column.n_values for column in columns) < 3:
        return False
    points = sample_of(columns).points
    both = ~np.isnan(points[:, 1:] + points[:, :-1])
    alike = points[:, 1:] == points[:, :-1]
    return bool(both.sum() >= FEWEST_ROWS_TO_JUDGE and alike.sum() <= 0.03 * both.sum())


def summary_of(column: Profile, others: Sequence[Profile]) -> str | None:
    """The statistic of the other columns that this one always equals, if there is one."""
    points, labels = sample_of([column, *others])
    points = points[~np.isnan(points[:, 0]) & ((~np.isnan(points[:, 1:])).sum(axis=1) > 1)]
    own, rest = points[:, 0], points[:, 1:]
    differ = np.fmin.reduce(rest, axis=1) < np.fmax.reduce(rest, axis=1)
    if differ.sum() < 3:
        return None
    if labels is None:
        rounding = 0.051 if np.ptp(own) > 1 and (own.round(1) == own).all() else 0.0051
        for name, statistic in (("sum", np.nansum), ("mean", np.nanmean)):
            if np.allclose(
                own, statistic(rest, axis=1), rtol=0, atol=min(rounding, np.ptp(own) / 50)
            ):
                return name
    votes = (rest == own[:, None]).sum(axis=1)
    if len(others) == 2:
        # A third rater would now and then differ from two who agree; an adjudicator never does.
        return (
            "adjudication" if differ.sum() >= 5 <= (~differ).sum() and (votes > 0).all() else None
        )
    most = np.max([(rest == rest[:, [n]]).sum(axis=1) for n in range(rest.shape[1])], axis=0)
    decided = 2 * most > (~np.isnan(rest)).sum(axis=1)
    if differ.sum() >= 5 and decided.sum() >= 5 and (votes == most)[decided].all():
        return "majority"
    is_median = labels is None and differ.sum() >= 8 and (own == np.nanmedian(rest, axis=1)).all()
    return "median" if is_median else None


def is_central(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether the others agree with this column about as well as they would with the truth.

    Raters who each match the truth with a kappa of k match one another with about k squared.
    """
    points = sample_of([column, *others]).points
    own = support(Gathered(points, [])).follows[0]
    mutual = typical(support(Gathered(points[:, 1:], [])).follows)
    return bool(mutual > 0.05 and own - mutual >= 0.13 and own >= 0.85 * mutual**0.5)


def combined(*keys: Codes) -> Codes:
    """One code for each combination of codes, numbered in order of appearance."""
    joint = keys[0]
    for key in keys[1:]:
        pairs = (joint.astype(np.int64) + 1) * (int(key.max()) + 2) + key
        joint = pd.factorize(pairs)[0].astype(np.int32)
    return joint


def count_codes(*keys: Codes) -> int:
    return int(combined(*keys).max()) + 1


def neighbours(groups: Codes) -> tuple[Rows, Rows]:
    """Pairs of rows in the same group: each row with the next one of its group."""
    order = np.argsort(groups, kind="stable")
    ordered = groups[order]
    together = (ordered[1:] == ordered[:-1]) & (ordered[1:] >= 0)
    return order[:-1][together], order[1:][together]


def agreement_between(column: Profile, pairs: tuple[Rows, Rows]) -> float:
    """How well the values in paired rows go together, like kappa; 0 if that may be chance."""
    chosen = spread(len(pairs[0]))
    points, labels = sample_of([column], np.concatenate([pairs[0][chosen], pairs[1][chosen]]))
    sides = points.reshape(2, -1).T
    value = typical(support(Gathered(sides, labels)).follows)
    return value if value * np.sqrt((~np.isnan(sides.sum(axis=1))).sum()) > 1.5 else 0.0
