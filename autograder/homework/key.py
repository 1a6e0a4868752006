"""One student's right and known-wrong values, worked out from their table when first needed."""

from collections.abc import Callable
from functools import cached_property

import pandas as pd

from autograder.coursework.kinds import Value
from autograder.coursework.pairing import is_numbered, paired
from autograder.coursework.plain import Plain, RaisedError, from_plain, to_plain, try_calls
from autograder.faults import GraderFault
from autograder.homework.declarations import Answer, Homework, Mistake


class Key:
    def __init__(self, homework: Homework, table: pd.DataFrame) -> None:
        self.homework = homework
        self.facts = homework.recipe.facts(table)
        self._expected: dict[str, Value] = {}

    def evaluate(self, answer: Answer, formula: Callable[..., object], **earlier: object) -> Value:
        """A formula's value, in the same standard form as a student's answer."""
        value = formula(self.facts, **earlier)
        return answer.kind.read(
            try_calls(value, answer.probes) if answer.probes else to_plain(value)
        )

    def expected(self, answer: Answer, **inputs: object) -> Value:
        if answer.expected is None:
            return None
        if inputs:
            return self.evaluate(answer, answer.expected, **inputs)
        if answer.name not in self._expected:
            self._expected[answer.name] = self.evaluate(answer, answer.expected)
        return self._expected[answer.name]

    def accepts(self, answer: Answer, given: Value, wanted: Value) -> bool:
        """Whether the value is right, by the author's own check if there is one."""
        if answer.check is None:
            return answer.kind.same(given, wanted, self.tolerance(answer))
        if (plain := _shaped_like(wanted, given)) is None:
            return False
        try:
            return bool(answer.check(self.facts, from_plain(plain)))
        except Exception as error:
            raise GraderFault(
                f"The homework's check of {answer.name} stopped with {RaisedError.of(error).text}."
            ) from error

    def mistaken(self, answer: Answer, mistake: Mistake) -> Value:
        return self.evaluate(answer, mistake.value)

    def tolerance(self, answer: Answer) -> float:
        return answer.tolerance(self.facts) if callable(answer.tolerance) else answer.tolerance

    @cached_property
    def columns(self) -> dict[str, Value]:
        """The whole key, one value per column of key.csv."""
        return {
            column: value
            for answer in self.homework.answers.values()
            if answer.has_key
            for column, value in as_columns(answer.name, self.expected(answer)).items()
        }


def _shaped_like(wanted: Value, given: Value) -> Plain:
    """The value under the key's labels. None if its size differs, or it has text for numbers."""
    if not isinstance(wanted, dict):
        return given
    if len(given) != len(wanted) or set(map(type, given.values())) - {
        float,
        *map(type, wanted.values()),
    }:
        return None
    pairs, shaped = paired(list(given), list(wanted)), dict[str, Plain]()
    for label in wanted:
        if isinstance(label, tuple):
            shaped.setdefault(str(label[0]), {})[str(label[1])] = given[pairs[label]]
        else:
            shaped[str(label)] = given[pairs[label]]
    return list(shaped.values()) if is_numbered(wanted) else shaped


def as_columns(name: str, value: Value) -> dict[str, Value]:
    """`{"kappa": 0.5}` for a single value, `{"grid[A,B]": 0.5, ...}` for labelled ones."""
    if not isinstance(value, dict):
        return {name: value}
    return {
        f"{name}[{','.join(map(str, label)) if isinstance(label, tuple) else label}]": item
        for label, item in value.items()
    }
