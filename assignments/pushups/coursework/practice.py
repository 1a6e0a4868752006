"""Says right or wrong on the practice table, which the whole class shares and nobody is graded on.

It knows only values that change from table to table, so reading it answers no graded question.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from . import outline
from .kinds import Kind, Value
from .plain import to_plain
from .tables import PRACTICE_ID, unpack


class Known(NamedTuple):
    """What practice knows of one answer. A labelled value lacks the entries that never change."""

    right: Value
    tolerance: float
    mistakes: list[tuple[Value, str]]
    hint: str


def is_practising(namespace: Mapping[str, object]) -> bool:
    typed = str(namespace.get("student_id")).strip().casefold()
    return bool(outline.PRACTICE) and typed == PRACTICE_ID


def check_practice(namespace: Mapping[str, object], kinds: Mapping[str, Kind]) -> None:
    """Print what is right, and raise AssertionError for what is wrong. The forms must be right."""
    stored, wrong = json.loads(unpack(outline.PRACTICE)), []
    for name, kind in kinds.items():
        if name not in stored:
            print(f"Practice: {name} is not checked here, as that would give away a graded answer.")
            continue
        known, whole = Known(*stored[name]), kind.read(to_plain(namespace[name]))
        given = known_part(whole, known.right)
        if kind.same(given, known.right, known.tolerance):
            is_whole = not isinstance(whole, dict) or len(given) == len(whole)
            but = "" if is_whole else ", leaving aside the entries that are the same on every table"
            print(f"Practice: {name} is right{but}.")
        else:
            causes = [text for v, text in known.mistakes if kind.same(given, v, known.tolerance)]
            why = " Or else: ".join(dict.fromkeys(causes)) or known.hint
            wrong.append(f"Practice: {name} is wrong. {why}")
    if wrong:
        raise AssertionError("\n".join(wrong))


def known_part(value: Value, right: Value) -> Value:
    """The entries of a labelled value that `right` has too, under the labels that JSON can hold."""
    if not isinstance(value, dict):
        return value
    return {str(label): item for label, item in value.items() if str(label) in right}
