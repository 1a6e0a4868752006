"""Decides what each answer deserves. Every grading route comes through here."""

from collections.abc import Mapping
from dataclasses import replace

from autograder.coursework.forms import form_problem
from autograder.coursework.kinds import Function, Malformed, Value
from autograder.coursework.plain import CALLS, Plain, is_blank
from autograder.homework.declarations import Answer
from autograder.homework.key import Key
from autograder.scoring import rules
from autograder.scoring.by_value import Suspect, wrong_parts
from autograder.scoring.verdict import Outcome, Verdict
from autograder.scoring.wording import Findings, in_words

FULL_CREDIT = "Your instructor gave everyone full points for this answer."


class Judge:
    """Judges one student's answers in order, since later ones may lean on earlier ones.

    It goes by their values alone, and experiments on the student's code may then `revise` it.
    `given` and `wanted` hold the student's values and the right ones, as their kinds read them.
    `findings` say what is so of each answer, and `verdicts` what it earns.
    """

    def __init__(self, key: Key, answers: Mapping[str, Plain]) -> None:
        self.key = key
        self.answers = answers
        self.given: dict[str, Value] = {}
        self.wanted: dict[str, Value] = {}
        self.suspects: dict[str, list[Suspect]] = {}
        self.findings: dict[str, Verdict] = {}
        for answer in key.homework.answers.values():
            self.findings[answer.name] = self._judge(answer)
        self.revise({})

    def revise(self, findings: Mapping[str, Verdict]) -> None:
        self.findings |= findings
        self.verdicts = self.findings | rules.follow_through_priced(
            self.key.homework, self.findings
        )
        for name, answer in self.key.homework.answers.items():
            if answer.full_credit and self.verdicts[name].outcome != "correct":
                self.verdicts[name] = Verdict("correct", FULL_CREDIT)

    def form_problem(self, answer: Answer) -> str | None:
        return form_problem(answer.name, answer.kind, self.answers.get(answer.name))

    def matches(self, answer: Answer, value: Value, tolerances: float = 1) -> bool:
        tolerance = tolerances * self.key.tolerance(answer)
        return answer.kind.same(self.given[answer.name], value, tolerance)

    def probes_passed(self, answer: Answer) -> list[bool]:
        """For a function, whether it is right on each probe. One that raises fails only there."""
        plain, wanted = self.answers.get(answer.name), self.wanted.get(answer.name)
        results = plain.get(CALLS) if isinstance(plain, dict) else None
        if not isinstance(answer.kind, Function) or not isinstance(results, list) or not wanted:
            return []
        tolerance = self.key.tolerance(answer)
        return [
            (value := read(answer, {CALLS: [result]})) is not None
            and answer.kind.same(value, [right], tolerance)
            for result, right in zip(results, wanted, strict=False)
        ]

    def explained(self, answer: Answer, found: Findings) -> Verdict:
        """The verdict on an answer that seemed wrong, with whatever was found out about it."""
        name, raised = answer.name, None
        declared = next((each.cause for each in found.suspects if each.is_declared), "")
        if not declared and rules.is_near_enough(self, answer):
            return Verdict("correct")
        try:
            answer.kind.check_form(self.answers.get(name))
        except Malformed as problem:
            raised = problem.raised
            hint = answer.error_hints.get(raised.error if raised else "")
            hint = hint or answer.length_hints.get(problem.length or 0, "")
            found = replace(found, form=f"{name} {problem}. {hint}".strip())
        is_impossible = False
        if name in self.given:
            given, tolerance = self.given[name], self.key.tolerance(answer)
            found = replace(found, entries=wrong_parts(given, self.wanted[name], tolerance))
            is_impossible = bool(answer.kind.impossible(given))
        outcome: Outcome = "incorrect"
        if rules.is_edge_case(self, answer):
            outcome = "edge-case"
        elif declared:
            outcome = "mistake"
        elif found.form and not is_impossible:
            outcome = "malformed"
        return replace(in_words(outcome, answer, found), mistake=declared, raised=raised)

    def _judge(self, answer: Answer) -> Verdict:
        name = answer.name
        lacking = [source for source in answer.inputs if source not in self.given]
        if not lacking:
            inputs = {source: self.given[source] for source in answer.inputs}
            self.wanted[name] = self.key.expected(answer, **inputs)
        if is_blank(plain := self.answers.get(name)):
            return Verdict("unanswered", str(self.form_problem(answer)))
        if (given := read(answer, plain)) is None:
            return self.explained(answer, Findings())
        self.given[name] = given
        if lacking:
            return Verdict("blocked", f"This is graded against {lacking[0]}; mend that first.")
        return next(verdict for rule in rules.RULES if (verdict := rule(self, answer)))


def read(answer: Answer, plain: Plain) -> Value:
    """The value as the answer's kind reads it, or None if it has another form."""
    try:
        return answer.kind.read(plain)
    except Malformed:
        return None
