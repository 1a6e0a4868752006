"""Keeps count of how many students share each of a homework's main numbers."""

import math
from bisect import bisect_left, bisect_right, insort

from autograder.coursework.kinds import ROUNDING_SLACK, Number
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key

# Two values this many tolerances apart can't both match one answer.
APART = 2
# The share of the class for which one student's main number may be right.
MOST_SHARED = 0.05


class MainNumbers:
    """The values dealt so far. Without `Recipe.main_numbers`, it only reports on the numbers."""

    def __init__(self, homework: Homework) -> None:
        self._slips = homework.recipe.slips
        numbers = [a for a in homework.answers.values() if a.has_key and isinstance(a.kind, Number)]
        self._main = [answer for answer in numbers if answer.name in homework.recipe.main_numbers]
        self._counted = self._main or numbers
        self._values: dict[str, list[float]] = {answer.name: [] for answer in self._counted}
        self.students: list[Key] = []
        self.public: list[Key] = []

    def add(self, key: Key) -> None:
        self.students.append(key)
        for answer in self._counted:
            if not math.isnan(value := key.expected(answer)):
                insort(self._values[answer.name], value)

    def kept_by_a_slip(self, key: Key) -> str | None:
        """The name of an answer that one of the recipe's slips leaves right."""
        for name, values in self._slips(key.facts).items():
            answer = key.homework.answers.get(name)
            if answer and any(_is_near(key, answer, value) for value in values):
                return name
        return None

    def objection(self, key: Key, is_patient: bool) -> str | None:
        """Why a student should not get this table. A common value counts only if `is_patient`."""
        for answer in self._main:
            if self._is_public(key, answer):
                return f"had the example or practice table's {answer.name} (see `main_numbers`)"
            if is_patient and self._holders(key, answer) > MOST_SHARED * len(self.students):
                return f"repeated too many classmates' {answer.name}"
        return None

    def summary(self) -> list[str]:
        """How well the class's numbers were kept apart, for the instructor."""
        pairs = len(self.students) * (len(self.students) - 1)
        varying = [a for a in self._counted if len(set(self._values[a.name])) > 1]
        if not pairs or not (answers := self._main or varying):
            return []
        shares = {
            answer.name: sum(max(self._holders(key, answer) - 1, 0) for key in self.students)
            / pairs
            for answer in answers
        }
        summary = (
            f"A classmate's value is right at most {max(shares.values()):.1%} of the time "
            f"for each of {', '.join(shares)}."
        )
        if self._main:
            known = sum(any(self._is_public(key, a) for a in self._main) for key in self.students)
            summary += f" Students who share one with a public table: {known}."
        return [summary]

    def _is_public(self, key: Key, answer: Answer) -> bool:
        return any(_is_near(key, answer, other.expected(answer)) for other in self.public)

    def _holders(self, key: Key, answer: Answer) -> int:
        values, value = self._values[answer.name], key.expected(answer)
        reach = key.tolerance(answer) + ROUNDING_SLACK
        if math.isnan(value):
            return 0
        return bisect_right(values, value + reach) - bisect_left(values, value - reach)


def _is_near(key: Key, answer: Answer, value: float) -> bool:
    return answer.kind.same(value, key.expected(answer), APART * key.tolerance(answer))
