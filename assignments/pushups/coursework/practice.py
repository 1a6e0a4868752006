"""Says right or wrong on the practice table, which the whole class shares and nobody is graded on.

It knows only values that change from table to table, so reading it answers no graded question.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from . import outline
from .kinds import Kind, Malformed, Value
from .plain import to_plain
from .tables import PRACTICE_ID, unpack

PARTLY = ", as far as practice can tell (it checks only some of the entries)"


class Known(NamedTuple):
    """What practice knows of one answer. A labelled value lacks the entries that never change."""

    right: Value
    tolerance: float
    mistakes: list[tuple[Value, str]]
    hint: str
    is_whole: bool
    # The earlier answers that it is worked out from, the earliest first.
    sources: list[str]


def is_practising(namespace: Mapping[str, object]) -> bool:
    typed = str(namespace.get("student_id")).strip().casefold()
    return bool(outline.PRACTICE) and typed == PRACTICE_ID


def check_practice(namespace: Mapping[str, object], kinds: Mapping[str, Kind]) -> None:
    """Print what is right, and raise AssertionError for what is wrong. The forms must be right."""
    stored = {name: Known(*each) for name, each in json.loads(unpack(outline.PRACTICE)).items()}
    every_kind = {name: kind for each in outline.FORMS.values() for name, kind in each.items()}

    def given(name: str) -> Value:
        return known_part(every_kind[name].read(to_plain(namespace.get(name))), stored[name].right)

    def is_wrong(name: str) -> bool:
        with suppress(Malformed):
            return not every_kind[name].same(
                given(name), stored[name].right, stored[name].tolerance
            )
        return False

    wrong = []
    for name, kind in kinds.items():
        if name not in stored:
            print(f"Practice: {name} is not checked here, only for its form.")
        elif not is_wrong(name):
            print(f"Practice: {name} is right{'' if stored[name].is_whole else PARTLY}.")
        elif earlier := [
            each for each in stored[name].sources if each in stored and is_wrong(each)
        ]:
            wrong.append(f"Practice: {name} is wrong, but so is {earlier[0]}. Mend that first.")
        else:
            wrong.append(f"Practice: {name} is wrong. {_why(kind, given(name), stored[name])}")
    if wrong:
        raise AssertionError("\n".join(wrong))


def _why(kind: Kind, given: Value, known: Known) -> str:
    """One table can't tell apart two slips that give the same value, so no cause is sure."""
    causes = [text for value, text in known.mistakes if kind.same(given, value, known.tolerance)]
    if isinstance(given, float) and given in {round(known.right, 1), round(known.right, 2)} - {0}:
        causes.append("You rounded it too far. Keep at least three decimals.")
    if not causes:
        return known.hint
    return "Its value fits this mistake: " + " Or else: ".join(dict.fromkeys(causes))


def known_part(value: Value, right: Value) -> Value:
    """The entries of a labelled value that `right` has too, under the labels that JSON can hold."""
    if not isinstance(value, dict):
        return value
    return {str(label): item for label, item in value.items() if str(label) in right}
