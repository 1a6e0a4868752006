"""Compares one student's answers with the key."""

from collections.abc import Mapping

from autograder.coursework.forms import form_problem
from autograder.coursework.kinds import Malformed, Value
from autograder.coursework.plain import CALLS, Plain
from autograder.homework.declarations import Answer
from autograder.homework.key import Key


class Judge:
    """`given` and `wanted` hold the student's values and the right ones, as their kinds read them.

    A blank or malformed answer is not in `given`. An answer is not in `wanted` if it is graded
    against values of the student's own choosing, and those are missing.
    """

    def __init__(self, key: Key, answers: Mapping[str, Plain]) -> None:
        self.key, self.answers = key, answers
        self.given: dict[str, Value] = {}
        self.wanted: dict[str, Value] = {}
        for name, answer in key.homework.answers.items():
            if all(source in self.given for source in answer.inputs):
                inputs = {source: self.given[source] for source in answer.inputs}
                self.wanted[name] = key.expected(answer, **inputs)
            if (value := read(answer, answers.get(name))) is not None:
                self.given[name] = value
        self.right = {
            name
            for name, answer in key.homework.answers.items()
            if self.is_right(answer, self.given.get(name))
        }

    def is_right(self, answer: Answer, value: Value) -> bool:
        if value is None or answer.name not in self.wanted:
            return False
        return answer.expected is None or self.key.accepts(answer, value, self.wanted[answer.name])

    def matches(self, answer: Answer, value: Value, tolerances: float = 1) -> bool:
        """Whether the student gave this value."""
        tolerance = tolerances * self.key.tolerance(answer)
        return answer.name in self.given and answer.kind.same(
            self.given[answer.name], value, tolerance
        )

    def form_problem(self, answer: Answer) -> str | None:
        return form_problem(answer.name, answer.kind, self.answers.get(answer.name))

    def is_exact(self, name: str) -> bool:
        """Whether a right answer is so without the help of its tolerance."""
        answer = self.key.homework.answers[name]
        return answer.expected is None or self.matches(answer, self.wanted[name], 0)

    def is_blank_collection(self, name: str) -> bool:
        is_function = bool(self.key.homework.answers[name].probes)
        return isinstance(self.wanted[name], list | dict) and not (
            is_function or name in self.given
        )

    def results(self, answer: Answer) -> list[Plain]:
        """For a function, what it gave on each probe, in whatever form."""
        plain = self.answers.get(answer.name)
        results = plain.get(CALLS) if answer.probes and isinstance(plain, dict) else None
        return results if isinstance(results, list) else []

    def lacks_names(self, name: str) -> bool:
        """Whether it is a function that was read by position, or under a name of its own."""
        own = self.results(self.key.homework.answers[name])[:1]
        read_as = self.given.get(name, []) if own else []
        return any(
            isinstance(named, dict) and not (isinstance(result, dict) and set(result) >= set(named))
            for result, named in zip(own, read_as, strict=False)
        )

    def probes_passed(self, answer: Answer) -> list[bool]:
        """For a function, whether it is right on each probe. One that raises fails only there."""
        if not (results := self.results(answer)) or not (wanted := self.wanted.get(answer.name)):
            return []
        tolerance = self.key.tolerance(answer)
        return [
            (value := read(answer, {CALLS: [result]})) is not None
            and answer.kind.same(value, [right], tolerance)
            for result, right in zip(results, wanted, strict=False)
        ]


def read(answer: Answer, plain: Plain) -> Value:
    """The value as the answer's kind reads it, or None if it has another form."""
    try:
        return answer.kind.read(plain)
    except Malformed:
        return None
