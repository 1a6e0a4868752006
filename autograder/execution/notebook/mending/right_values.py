"""Puts a right value, or function, in place of a student's, in the form that their code expects."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from autograder.coursework.plain import Plain, to_plain
from autograder.execution.notebook.experiment import RightValue

MOST_ASKED = 40


def stand_in(right: RightValue, own: object, asked: dict[str, list[Plain]]) -> object:
    if right.results is not None:
        return _looking_up(right.results, own, asked.setdefault(right.name, []))
    if right.numbers and isinstance(
        own, dict | list | tuple | np.ndarray | pd.Series | pd.DataFrame
    ):
        with suppress(StopIteration, TypeError, ValueError):
            return _refilled(own, iter(right.numbers))
    if isinstance(right.value, list):
        labels = [tuple(label) if isinstance(label, list) else label for label, _ in right.value]
        entries = pd.Series(dict(zip(labels, (item for _, item in right.value), strict=True)))
        return entries.unstack() if isinstance(labels[0], tuple) else entries
    return _number(right.value, own)


def _number(value: Plain, own: object) -> object:
    """A whole number that may serve as an index stays whole."""
    if not isinstance(value, float):
        return value
    return (
        np.int64(value) if value.is_integer() and not isinstance(own, float) else np.float64(value)
    )


def _refilled(own: object, numbers: Iterator[float | None]) -> object:
    if isinstance(own, dict):
        return {label: _refilled(item, numbers) for label, item in own.items()}
    if isinstance(own, list | tuple):
        return [_refilled(item, numbers) for item in own]
    if not isinstance(own, np.ndarray | pd.Series | pd.DataFrame):
        return own if (number := next(numbers)) is None else _number(number, own)
    cells = np.array(_refilled(np.asarray(own).tolist(), numbers))
    if isinstance(own, pd.DataFrame):
        return pd.DataFrame(cells, own.index, own.columns)
    return pd.Series(cells, own.index, name=own.name) if isinstance(own, pd.Series) else cells


def _looking_up(
    results: list[tuple[Plain, Plain]], own: object, asked: list[Plain]
) -> Callable[..., object]:
    """The right function stays outside. This gives its results, and notes what is asked."""
    known = {repr(arguments): result for arguments, result in results}

    def function(*given: object, **named: object) -> object:
        values = [*given, *named.values()]
        arguments = [to_plain(a.tolist() if isinstance(a, pd.Series) else a) for a in values]
        own_result = None
        with suppress(Exception):
            own_result = own(*given, **named) if callable(own) else None
        if len(asked) <= MOST_ASKED and arguments not in asked:
            asked.append(arguments)
        if repr(arguments) in known:
            return _shaped(known[repr(arguments)], own_result)
        return _shaped(next(iter(known.values())), None) if own_result is None else own_result

    return function


def _shaped(result: Plain, own: object) -> object:
    if isinstance(result, dict):
        return {label: _number(item, 0.0) for label, item in result.items()}
    if not isinstance(result, list):
        return _number(result, 0.0)
    items = [_number(item, None) for item in result]
    if isinstance(own, pd.Series):
        return pd.Series(items)
    return np.array(items) if isinstance(own, np.ndarray) else items
