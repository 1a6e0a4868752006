"""Puts a right value or function in place of a student's, in the form that their code expects."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from autograder.coursework.pairing import paired
from autograder.coursework.plain import Plain, from_plain

SEQUENCES = (list, tuple, np.ndarray)
# A blank collection does not show which form the later code expects. Each form has an example.
FORMS = {"pandas": None, "array": np.zeros((1, 1)), "list": [[0]], "dict": {"": {"": 0}}}


@dataclass(frozen=True)
class RightValue:
    """What the variables `names` are to hold. The first name is the answer's.

    `value` is a number, a text, a list, or {"entries": [[label, value], ...]}, in which None is
    an entry that does not count. A `DataTable` is {"table": plain data, "labelled": ...}.
    A function or an ungraded step comes as the `worked` solution's statements. The student's own
    function is called once to see the form of its result if it `is_callable`.
    """

    names: list[str]
    value: Plain = None
    worked: list[str] = field(default_factory=list)
    is_callable: bool = False


def put_right(right: RightValue, variables: dict[str, Any], form: str = "pandas") -> None:
    name = right.names[0]
    own = variables.get(name)
    if form != "pandas" and isinstance(right.value, list | dict) and not _parts(own):
        own = FORMS.get(form)
    if right.worked:
        worked: dict[str, Any] = {}
        for source in right.worked:
            exec(source, worked)
        value = worked[name]
        if isinstance(value, FunctionType):
            value = _stand_in(value, own if right.is_callable else None)
    elif isinstance(right.value, dict) and "table" in right.value:
        value = _table_for(own, from_plain(right.value["table"]), right.value["labelled"])
    else:
        value = in_form_of(own, _unpacked(right.value))
    variables.update(dict.fromkeys(right.names, value))


def _table_for(own: object, right: Any, labelled: bool) -> object:
    if isinstance(right, np.ndarray) or isinstance(own, SEQUENCES):
        if isinstance(own, pd.Series) and np.shape(right) == own.shape:
            return pd.Series(right, own.index, name=own.name)
        return list(np.asarray(right)) if isinstance(own, list | tuple) else np.asarray(right)
    if not labelled:
        is_renumbered = isinstance(own, pd.DataFrame) and own.index.equals(pd.RangeIndex(len(own)))
        return right.reset_index(drop=True) if is_renumbered else right
    if right.ndim == 1 and isinstance(own, pd.DataFrame) and own.shape[1] in (1, 2):
        # The student keeps a Series as one column, with its labels in the index or beside it.
        frame = right.to_frame(0) if own.shape[1] == 1 else right.rename(0).reset_index()
        if frame.shape[1] == own.shape[1]:
            return frame.set_axis(own.columns, axis=1)
    return in_form_of(own, right.to_dict("index") if right.ndim == 2 else right.to_dict())


def _unpacked(value: Plain) -> object:
    if isinstance(value, dict):
        return {label: _unpacked(entry) for label, entry in value["entries"]}
    return value


def _stand_in(worked: Callable[..., object], own: object) -> Callable[..., object]:
    examples: list[object] = []

    def function(*given: object, **named: object) -> object:
        # The worked function is written for Series, and the student named the parameters.
        result = worked(*map(_as_series, (*given, *named.values())))
        if not examples:
            examples.append(None)
            with suppress(Exception):
                examples[0] = own(*given, **named) if callable(own) else None
        is_same_form = type(examples[0]) is type(result) and not isinstance(result, Mapping)
        if examples[0] is None or is_same_form:
            return result
        return in_form_of(examples[0], dict(result) if isinstance(result, pd.Series) else result)

    return function


def _as_series(argument: object) -> object:
    is_flat = isinstance(argument, (*SEQUENCES, pd.Series)) and np.ndim(argument) == 1
    return pd.Series(np.array(argument)) if is_flat else argument


def in_form_of(own: Any, right: Any) -> Any:
    """`right` in the student's own kind of container, under their own labels where those fit."""
    if isinstance(right, SEQUENCES):
        if isinstance(own, np.ndarray | pd.Series):
            return pd.Series(right) if isinstance(own, pd.Series) else np.array(right)
        return list(right)
    if not isinstance(right, dict):
        return _number(right, own)
    parts = _parts(own)
    own = own if parts or isinstance(own, Mapping) else None  # an empty list shows no form
    pairs = list(enumerate(right)) if isinstance(own, SEQUENCES) else _matched(list(parts), right)
    example = next(iter(parts.values()), None)
    entries = {mine: in_form_of(parts.get(mine, example), right[label]) for mine, label in pairs}
    if isinstance(own, SEQUENCES):
        return np.array([*entries.values()]) if isinstance(own, np.ndarray) else [*entries.values()]
    if isinstance(own, Mapping):
        return entries
    is_grid = isinstance(next(iter(right.values())), dict)
    if is_grid:
        frame = pd.DataFrame(list(entries.values()), list(entries))
        if isinstance(own, pd.DataFrame):
            frame.index.name, frame.columns.name = own.index.name, own.columns.name
            return frame
        return _AnyTable(frame)
    return pd.Series(entries, name=own.name) if isinstance(own, pd.Series) else _AnyRow(entries)


def _number(right: object, own: object) -> object:
    """An entry that does not count stays as it was. A whole number may serve as an index."""
    if right is None:
        return own if isinstance(own, float | int | np.number) else np.nan
    if not isinstance(right, float):
        return right
    is_whole = right.is_integer() and not isinstance(own, float)
    return np.int64(right) if is_whole and abs(right) < 2**53 else np.float64(right)


def _parts(own: Any) -> dict[Hashable, object]:
    """The student's entries, or rows, by label or by position."""
    with suppress(Exception):
        if isinstance(own, pd.DataFrame):
            return dict(own.iterrows())
        if isinstance(own, SEQUENCES):
            return dict(enumerate(own))
        return dict(own.items())
    return {}


def _matched(own: Sequence[Hashable], right: Mapping[Hashable, object]) -> list[tuple[Any, Any]]:
    """Pairs of the student's label and the key's, matched as when the answer is graded."""
    by_text = {str(label): label for label in own}
    for labels in (list(right), [label for label in right if right[label] is not None]):
        meant = {text: label for label, text in paired(list(by_text), labels).items()}
        if len(meant) == len(labels):
            return [(label, meant[text]) for text, label in by_text.items() if text in meant]
    return [(label, label) for label in right]


class _AnyRow(pd.Series):
    """Stands in for a blank answer, which later code may index by label or by position."""

    def __getitem__(self, key: Any) -> Any:
        try:
            return super().__getitem__(key)
        except KeyError:
            if isinstance(key, str):  # perhaps another spelling, as area[T.b] for C(area)[T.b]
                return dict(self.items())[paired(list(self.index), [key])[key]]
            return self.to_numpy()[key]


class _AnyTable(pd.DataFrame):
    def __getitem__(self, key: Any) -> Any:
        try:
            return super().__getitem__(key)
        except KeyError:
            return self.to_numpy()[key]
