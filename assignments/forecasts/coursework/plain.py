"""Turns whatever a notebook holds into bounded plain data, the only thing that is ever judged.

Plain data is None (a blank), a bool, a float, a str, a list, or a dict with str keys. A Series
becomes a dict by label, a DataFrame a dict of rows, and a date its text. Anything else becomes a
dict whose one key, OTHER, describes it.
"""

import ast
import datetime
import math
import numbers
import re
from collections.abc import Callable, Iterable, Mapping, Sequence, ValuesView
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

Plain = Any

OTHER, CALLS, RAISED = "<other>", "<calls>", "<raised>"
MAX_VALUES = 20_000
MAX_DEPTH = 6
MAX_TEXT = 200
DATE = re.compile(r"[12]\d{3}-[01]\d-[0-3]\d( [\d:.]+)?")


class _TooLarge(Exception):
    pass


class _Encoder:
    def __init__(self) -> None:
        self.room = MAX_VALUES

    def encode(self, value: object, depth: int = 0) -> Plain:
        self.room -= 1
        if self.room < 0 or depth > MAX_DEPTH:
            raise _TooLarge
        if type(value) is float:  # nearly every value is, and the tests below are slow
            return value
        if value is None or value is Ellipsis:
            return None
        if isinstance(value, bool | np.bool_):
            return bool(value)
        if isinstance(value, str):
            return str(value[:MAX_TEXT])
        if isinstance(value, float | int | numbers.Real | Decimal):
            return _as_float(value)
        if value is pd.NA or value is pd.NaT:
            return math.nan
        if isinstance(value, datetime.date | np.datetime64 | pd.Interval | pd.Period):
            return _as_text(value)
        return self._encode_container(value, depth + 1)

    def _encode_container(self, value: object, depth: int) -> Plain:
        if isinstance(value, np.ndarray | pd.Series | pd.DataFrame | pd.Index):
            if max(value.size, *value.shape, 0) > self.room:
                raise _TooLarge
            is_array = isinstance(value, np.ndarray)
            contents = np.asarray(value if is_array else value.astype(object)).tolist()
            if isinstance(value, pd.DataFrame):
                columns = value.columns.tolist()
                rows = [self._by_label(zip(columns, row, strict=True), depth) for row in contents]
                if not value.index.is_unique:  # as after `concat`
                    return rows
                return _labelled(zip(value.index.tolist(), rows, strict=True))
            if isinstance(value, pd.Series):
                return self._by_label(zip(value.index.tolist(), contents, strict=True), depth)
            return self.encode(contents, depth)
        if is_dataclass(value) and not isinstance(value, type):
            value = asdict(value)
        elif isinstance(value, tuple) and hasattr(value, "_asdict"):
            value = value._asdict()
        elif isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        if isinstance(value, Mapping):
            return self._by_label(value.items(), depth)
        if isinstance(value, list | tuple | range | ValuesView | pd.api.extensions.ExtensionArray):
            return [self.encode(item, depth) for item in value]
        return {OTHER: f"an object of type {type(value).__name__[:MAX_TEXT]}"}

    def _by_label(self, items: Iterable[tuple[object, object]], depth: int) -> Plain:
        return _labelled((label, self.encode(item, depth)) for label, item in items)


def _as_float(number: float | numbers.Real | Decimal) -> float:
    try:
        return float(number)
    except OverflowError:
        return -math.inf if number < 0 else math.inf


def _as_text(value: object) -> str:
    """A date reads the same whether or not its type has a time of day."""
    if isinstance(value, datetime.date | np.datetime64):
        return str(pd.Timestamp(value)).removesuffix(" 00:00:00")
    return str(value)[:MAX_TEXT]


def _labelled(items: Iterable[tuple[object, Plain]]) -> Plain:
    pairs = [(_as_text(label), item) for label, item in items]
    by_label = dict(pairs)
    return by_label if len(by_label) == len(pairs) else {OTHER: "a table with repeated labels"}


def to_plain(value: object) -> Plain:
    try:
        return _Encoder().encode(value)
    except _TooLarge:
        return {OTHER: "far too large or too deeply nested"}
    except Exception:
        return {OTHER: "an object that could not be read"}


def from_plain(plain: Plain) -> Any:
    """The number, text, array, Series or DataFrame that a notebook would hold for plain data."""
    if isinstance(plain, float):
        return np.int64(plain) if plain.is_integer() and abs(plain) < 2**53 else np.float64(plain)
    if not isinstance(plain, list | dict):
        return plain
    items = list(plain.values()) if isinstance(plain, dict) else plain
    index = list(map(_as_label, plain)) if isinstance(plain, dict) else None
    if items and all(isinstance(item, dict) for item in items):
        return pd.DataFrame(items, index).apply(_typed).rename(columns=_as_label)
    if index is None:
        return np.array(list(map(from_plain, items)))
    return _typed(pd.Series(items, index))


def _typed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Plain data has neither whole numbers nor dates."""
    filled = column.dropna().tolist()
    if filled and all(isinstance(item, str) and DATE.fullmatch(item) for item in filled):
        return pd.to_datetime(column, format="ISO8601", errors="coerce")
    return pd.Series(list(map(from_plain, column)), column.index, name=column.name)


def _as_label(text: str) -> Any:
    """Plain data has only text for labels. A zip code such as 07030 is no literal, so it stays."""
    with suppress(ValueError, SyntaxError):
        if str(label := ast.literal_eval(text)) == text and isinstance(label, int | float | tuple):
            return label
    return pd.Timestamp(text) if DATE.fullmatch(text) else text


def is_plain(value: object, depth: int = 0) -> bool:
    """Whether parsed JSON from an untrusted process is something that `to_plain` could give."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        fits = depth <= MAX_DEPTH + 3 and len(value) <= MAX_VALUES
        return fits and all(is_plain(item, depth + 1) for item in items)
    return value is None or isinstance(value, bool | float | str)


def is_blank(value: Plain) -> bool:
    """None, `...`, or a container that holds nothing else."""
    if isinstance(value, list | dict):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return value is None or (isinstance(value, str) and value.strip() in ("", "..."))


class RaisedError(NamedTuple):
    """An exception as plain data: its text, its type, and the name that a NameError missed."""

    text: str
    error: str
    undefined: str

    @classmethod
    def of(cls, error: BaseException) -> "RaisedError":
        try:
            detail = str(error)[: 2 * MAX_TEXT]
        except Exception:
            detail = ""
        kind, name = type(error).__name__, error.name if isinstance(error, NameError) else ""
        return cls(f"{kind}: {detail}".removesuffix(": "), kind, str(name or ""))


def try_calls(function: object, inputs: Sequence[Sequence[object]]) -> Plain:
    """What `function` returns for each set of arguments. A list is passed as a Series."""
    if not callable(function):
        return to_plain(function)
    return {CALLS: [_try_call(function, arguments) for arguments in inputs]}


def _try_call(function: Callable[..., object], arguments: Sequence[object]) -> Plain:
    try:
        return to_plain(
            function(*(pd.Series(np.array(a)) if isinstance(a, list) else a for a in arguments))
        )
    except (Exception, SystemExit) as error:
        return {RAISED: list(RaisedError.of(error))}
