"""Says right or wrong on the practice table, which the whole class shares and nobody is graded on.

It knows only values that change from table to table, so reading it answers no graded question.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from . import outline, state
from .forms import Remark, all_kinds
from .kinds import Kind, Malformed, Value
from .plain import to_plain
from .tables import PRACTICE_ID, find_table, unpack

PARTLY = ", as far as practice can tell (it checks only some of the entries)"


class PracticeKey(NamedTuple):
    """What practice knows of one answer. A labelled value lacks the entries that never change."""

    right: Value
    tolerance: float
    mistakes: list[tuple[Value, str]]
    hint: str
    is_whole: bool
    # The earlier answers that it is worked out from, the earliest first.
    sources: list[str]


def is_practising() -> bool:
    """Whether the table that is loaded is the practice table, whatever `student_id` says now."""
    if not outline.PRACTICE or state.graded_table is not None:
        return False
    return state.loaded_table == find_table(PRACTICE_ID, Path(__file__).parent)


def practice_remarks(namespace: Mapping[str, object], kinds: Mapping[str, Kind]) -> list[Remark]:
    """Whether each answer is right. Their forms must be right."""
    stored = {
        name: PracticeKey(*each) for name, each in json.loads(unpack(outline.PRACTICE)).items()
    }
    every_kind = all_kinds()

    def given(name: str) -> Value:
        return known_part(every_kind[name].read(to_plain(namespace.get(name))), stored[name].right)

    def is_wrong(name: str) -> bool:
        with suppress(Malformed):
            return not every_kind[name].same(
                given(name), stored[name].right, stored[name].tolerance
            )
        return False

    def remark(name: str) -> Remark:
        if name not in stored:
            return Remark(f"{name} has the right form. Practice can't say whether it is right.")
        if not is_wrong(name):
            return Remark(f"{name} is right{'' if stored[name].is_whole else PARTLY}.")
        text = f"{name} is wrong. {_why(kinds[name], given(name), stored[name])}"
        if earlier := [each for each in stored[name].sources if each in stored and is_wrong(each)]:
            text += f" If you worked it out from {earlier[0]}, mend that first: it is wrong too."
        return Remark(text, is_fault=True)

    return list(map(remark, kinds))


def _why(kind: Kind, given: Value, known: PracticeKey) -> str:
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
