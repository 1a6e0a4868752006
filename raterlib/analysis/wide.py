"""A row per item: which columns are raters, and which are ids or something else."""

from typing import Any, TypeAlias

import pandas as pd
from pandas.api.types import is_numeric_dtype

from raterlib.errors import UserError
from raterlib.tables.tidy import listing

from .headings import names_aside, names_items, series_members

Column: TypeAlias = "pd.Series[Any]"

IDENTIFIES = "it identifies the items"
FEWEST_ROWS_TO_SHOW_AN_ID = 3
FEWEST_ROWS_TO_CORRELATE = 8
COLUMNS_COMPARED = 20  # enough to know the scale, and keeps a very wide file quick


def columns_left_out(frame: pd.DataFrame, item: str | None) -> dict[str, str]:
    """Each column that is not a rater, with the reason. A doubtful column is an error."""
    series = series_members(list(frame.columns))
    reasons = {item: IDENTIFIES} if item else {}
    for name in frame.columns.drop(list(reasons)):
        if frame[name].isna().all():
            reasons[name] = "it is empty"
        elif names_items(name):
            reasons[name] = IDENTIFIES
        elif names_aside(name):
            reasons[name] = "its heading does not name a rater"
    for judge in (_reason_to_be_an_id, _reason_to_be_a_stranger):
        candidates = [name for name in frame.columns if name not in reasons]
        for name in candidates:
            others = [other for other in candidates if other != name and other not in reasons]
            if not others or (name in series and name != frame.columns[0]):
                continue
            column, rest = frame[name].dropna(), frame[others[:COLUMNS_COMPARED]]
            if reason := judge(column, rest, name in series):
                reasons[name] = reason
    return reasons


def _reason_to_be_an_id(column: Column, others: pd.DataFrame, in_series: bool) -> str | None:
    if len(column) < FEWEST_ROWS_TO_SHOW_AN_ID or column.nunique() < 0.9 * len(column):
        return None
    if not _mostly_numbers(column):
        return None if shares_labels(column, others) else IDENTIFIES
    column, numbers = _numbers(column).dropna(), _numeric_columns(others)
    if (column % 1 != 0).any():
        return None
    if numbers.empty or _is_off_scale(column, numbers):
        return IDENTIFIES
    if not column.is_unique:
        return None
    # A rater who ranks the items, or whose scores the file is sorted by, can look like an id.
    is_unrelated = len(column) >= FEWEST_ROWS_TO_CORRELATE and not _follows(column, numbers)
    counts_rows, is_sorted = _span(column) == len(column) - 1, column.is_monotonic_increasing
    if counts_rows and is_sorted and is_unrelated:
        return IDENTIFIES
    if not in_series and (counts_rows or is_sorted or is_unrelated):
        raise _doubt(column, others, "gives every row a different number, as an id does")
    return None


def _reason_to_be_a_stranger(column: Column, others: pd.DataFrame, in_series: bool) -> str | None:
    if in_series:
        return None
    if not _mostly_numbers(column):
        if shares_labels(column, others) or len(others.columns) < 2:
            return None
        return "it shares no label with the other columns"
    column, numbers = _numbers(column).dropna(), _numeric_columns(others)
    if numbers.empty:
        return "it holds numbers, and the other columns hold labels"
    apart = column.min() > numbers.max().max() or column.max() < numbers.min().min()
    if len(numbers.columns) > 1 and (apart or _is_off_scale(column, numbers)):
        raise _doubt(column, others, "is on a different scale from the other columns")
    return None


def _numbers(column: Column) -> Column:
    if is_numeric_dtype(column):
        return column
    return column.where(column.map(lambda cell: isinstance(cell, float))).astype(float)


def _numeric_columns(frame: pd.DataFrame) -> pd.DataFrame:
    kept = [name for name in frame.columns if _mostly_numbers(frame[name].dropna())]
    return pd.DataFrame({name: _numbers(frame[name]) for name in kept})


def _follows(column: Column, numbers: pd.DataFrame) -> bool:
    correlations = pd.concat([column, numbers], axis=1).corr().iloc[0, 1:]
    return bool(correlations.abs().max() > 0.4)


def _mostly_numbers(column: Column) -> bool:
    return is_numeric_dtype(column) or 2 * list(map(type, column)).count(float) > len(column)


def shares_labels(column: Column, others: pd.DataFrame) -> bool:
    return bool(column.isin(pd.unique(others.to_numpy().ravel())).mean() > 0.2)


def _span(column: Column) -> float:
    return float(column.max() - column.min())


def _is_off_scale(column: Column, numbers: pd.DataFrame) -> bool:
    """Whether it takes far more values than the typical column, or lies far outside them."""
    low, high = numbers.min().median(), numbers.max().median()
    far = 3 * max(high - low, 1)
    is_finer = column.nunique() > 2 * max(numbers.nunique().median(), 2)
    spills = (~column.between(low, high)).mean() > 0.4
    return bool((is_finer and spills) or not low - far <= column.median() <= high + far)


def _doubt(column: Column, others: pd.DataFrame, symptom: str) -> UserError:
    return UserError(
        f"Is the column {column.name!r} a rater? It {symptom} ({listing(column, 4)}). "
        f'Name the raters\' columns, with or without it: --raters "{",".join(others.columns)}"'
    )
