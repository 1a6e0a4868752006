"""One student's right and known-wrong values, worked out from their table when first needed."""

from collections.abc import Callable
from functools import cached_property

import pandas as pd

from autograder.coursework.kinds import Value
from autograder.coursework.plain import to_plain, try_calls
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


def as_columns(name: str, value: Value) -> dict[str, Value]:
    """`{"kappa": 0.5}` for a single value, `{"grid[A,B]": 0.5, ...}` for labelled ones."""
    if not isinstance(value, dict):
        return {name: value}
    return {
        f"{name}[{','.join(map(str, label)) if isinstance(label, tuple) else label}]": item
        for label, item in value.items()
    }
