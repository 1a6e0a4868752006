"""Puts an answer into words or a small table, for the feedback."""

import math
import reprlib

from autograder.coursework.kinds import Value
from autograder.coursework.plain import CALLS, OTHER, Plain, is_blank
from autograder.scoring.scorecard import Shown

MOST_LABELS = 12
MOST_CHARACTERS = 200


def show_value(value: Value) -> Shown:
    """A value in its kind's standard form."""
    if isinstance(value, list):
        return ", ".join(map(_text, value))[:MOST_CHARACTERS]
    if not isinstance(value, dict):
        return "" if value is None else _text(value)
    if not isinstance(next(iter(value)), tuple):
        labels = list(value)[:MOST_LABELS]
        return [[_text(label) for label in labels], [_text(value[label]) for label in labels]]
    rows = list(dict.fromkeys(row for row, _ in value))[:MOST_LABELS]
    columns = list(dict.fromkeys(column for _, column in value))[:MOST_LABELS]
    if set(rows) == set(columns):
        columns = rows
    body = [[_text(row), *(_text(value.get((row, c), "")) for c in columns)] for row in rows]
    return [["", *map(_text, columns)], *body]


def show_plain(plain: Plain) -> str:
    """A value that is not of the form asked for."""
    if is_blank(plain):
        return ""
    if isinstance(plain, dict) and (OTHER in plain or CALLS in plain):
        return str(plain.get(OTHER, "a function"))[:MOST_CHARACTERS]
    shortener = reprlib.Repr()
    shortener.maxstring = MOST_CHARACTERS
    return shortener.repr(plain)[:MOST_CHARACTERS]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)[:MOST_CHARACTERS]
    if math.isnan(value):
        return "NaN"
    return f"{round(value, 4) + 0.0:.10g}" if abs(value) >= 1e-3 else f"{value + 0.0:.3g}"
