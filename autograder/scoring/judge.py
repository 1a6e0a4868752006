"""Decides what each answer deserves. Every grading route comes through here."""

from collections.abc import Mapping

from autograder.coursework.forms import form_problem
from autograder.coursework.kinds import Malformed, Value
from autograder.coursework.plain import Plain, is_blank
from autograder.homework.declarations import Answer
from autograder.homework.key import Key
from autograder.scoring.rules import RULES
from autograder.scoring.verdict import Verdict

FULL_CREDIT = "Your instructor gave everyone full points for this answer."
ALSO_ACCEPTED = "Your instructor accepts this option too."


class Judge:
    """Judges one student's answers in order, since later ones may lean on earlier ones.

    `given` and `wanted` hold the student's values and the right ones, as their kinds read them.
    """

    def __init__(self, key: Key, answers: Mapping[str, Plain]) -> None:
        self.key = key
        self.answers = answers
        self.given: dict[str, Value] = {}
        self.wanted: dict[str, Value] = {}
        self.verdicts: dict[str, Verdict] = {}
        for answer in key.homework.answers.values():
            self.verdicts[answer.name] = self._judge(answer)
        # Last, so that a wrong value is still known to be wrong while later ones are judged.
        for answer in key.homework.answers.values():
            if answer.full_credit and self.verdicts[answer.name].outcome != "correct":
                self.verdicts[answer.name] = Verdict("correct", FULL_CREDIT)

    def form_problem(self, answer: Answer) -> str | None:
        return form_problem(answer.name, answer.kind, self.answers.get(answer.name))

    def matches(self, answer: Answer, value: Value, tolerances: float = 1) -> bool:
        tolerance = tolerances * self.key.tolerance(answer)
        return answer.kind.same(self.given[answer.name], value, tolerance)

    def _judge(self, answer: Answer) -> Verdict:
        lacking = [name for name in answer.inputs if name not in self.given]
        if not lacking:
            inputs = {name: self.given[name] for name in answer.inputs}
            self.wanted[answer.name] = self.key.expected(answer, **inputs)
        plain = self.answers.get(answer.name)
        if is_blank(plain):
            return Verdict("unanswered", str(self.form_problem(answer)))
        try:
            self.given[answer.name] = answer.kind.read(plain)
        except Malformed as problem:
            error = problem.raised.error if problem.raised else ""
            hint = answer.error_hints.get(error) or answer.length_hints.get(problem.length or 0, "")
            message = f"{answer.name} {problem}. {hint}".strip()
            return Verdict("malformed", message, raised=problem.raised)
        if lacking:
            return Verdict("blocked", f"This is graded against {lacking[0]}; mend that first.")
        if answer.expected is None or self.matches(answer, self.wanted[answer.name]):
            return Verdict("correct")
        if any(self.matches(answer, answer.kind.read(other)) for other in answer.also_accepted):
            return Verdict("correct", ALSO_ACCEPTED)
        explanations = (verdict for rule in RULES if (verdict := rule(self, answer)))
        return next(explanations, Verdict("incorrect", answer.hint))
