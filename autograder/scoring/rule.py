"""The scoring rule, as docs/scoring.md states it. The first line that fits an answer counts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from autograder.coursework.kinds import Grid, Kind, Numbers, Value
from autograder.coursework.plain import Plain, is_blank
from autograder.homework.declarations import Answer
from autograder.homework.key import Key
from autograder.scoring.follow_through import Proof, RerunResult
from autograder.scoring.judge import Judge, read
from autograder.scoring.plans import Obstacle
from autograder.scoring.scorecard import Outcome, Verdict

HALF = 0.5
MOSTLY = 0.75
# Most formulas lead from these numbers back to these, so that takes no knowledge of the formula.
TRIVIAL = {-1.0, 0.0, 0.5, 1.0}
CARRIED = "carried an earlier slip forward"


def decide(
    judge: Judge, reruns: Mapping[str, RerunResult] | None = None, practice: Sequence[Key] = ()
) -> dict[str, Verdict]:
    """What each answer earns. `practice` has the keys of the tables that anyone can look up."""
    rule, verdicts = _Rule(judge, reruns or {}, practice), {}
    for name, answer in judge.key.homework.answers.items():
        verdicts[name] = rule.verdict(answer)
        if answer.full_credit and verdicts[name].outcome != "correct":
            note = "Your instructor gave everyone full points for this answer."
            verdicts[name] = _earning(answer, "correct", 1, note)
    return verdicts


def _earning(
    answer: Answer,
    outcome: Outcome,
    credit: float,
    summary: str = "",
    cause: str = "",
    carried_from: Sequence[str] = (),
) -> Verdict:
    earned = credit * answer.points
    return Verdict(outcome, earned, credit, summary, cause, carried_from=tuple(carried_from))


class _Rule:
    def __init__(self, judge: Judge, reruns: Mapping[str, RerunResult], practice: Sequence[Key]):
        self.judge, self.reruns, self.practice = judge, reruns, practice
        self.share = judge.key.homework.follow_through
        # The answers so far that count as right, some of them only because rounding is allowed.
        self.right: set[str] = set()

    def verdict(self, answer: Answer) -> Verdict:
        if right := self._right(answer):
            self.right.add(answer.name)
            return right
        return (
            self._carried_by_code(answer)
            or self._carried_by_formula(answer)
            or self._partly_right(answer)
            or self._wrong(answer)
        )

    def _proof(self, name: str) -> Proof | None:
        return self.reruns[name].proof if name in self.reruns else None

    def _right(self, answer: Answer) -> Verdict | None:
        judge = self.judge
        if answer.name in judge.right:
            return _earning(answer, "correct", 1)
        if any(judge.matches(answer, answer.kind.read(each)) for each in answer.also_accepted):
            return _earning(answer, "correct", 1, "Your instructor accepts this option too.")
        # The handout allows rounding, so what follows from rounded right answers is right.
        is_carried = self._proof(answer.name) is Proof.CARRIED
        if is_carried and not self._charged(self.reruns[answer.name].slips):
            return _earning(answer, "correct", 1)
        if not self._wrong_sources(answer) and self._fits_formula(answer):
            return _earning(answer, "correct", 1)
        return None

    def _carried_by_code(self, answer: Answer) -> Verdict | None:
        if self._proof(answer.name) is not Proof.CARRIED:
            return None
        slips = self._charged(self.reruns[answer.name].slips)
        summary = (
            f"Your code for this is right, and only the slip at {' and '.join(slips)} spoils its "
            f"value, so it earns {_share_of_points(self.share)}."
        )
        return _earning(answer, "follow-through", self.share, summary, CARRIED, slips)

    def _charged(self, slips: Sequence[str]) -> list[str]:
        """The answers at which these slips were charged."""
        found = [
            self._charged(self.reruns[name].slips) if self._proof(name) is Proof.CARRIED else [name]
            for name in slips
            if name not in self.right
        ]
        return list(dict.fromkeys(name for names in found for name in names))

    def _carried_by_formula(self, answer: Answer) -> Verdict | None:
        wrong = self._wrong_sources(answer)
        if not self._fits_formula(answer) or self._is_made_up(answer, wrong):
            return None
        if all(self._is_practice_value(name) for name in (answer.name, *wrong)):
            return None
        credit = min(HALF, self.share)  # a typed number never earns more than code would
        summary = (
            f"This is what the right formula gives from your {' and '.join(wrong)}, where "
            f"something went wrong, so it earns {_share_of_points(credit)}."
        )
        return _earning(answer, "follow-through", credit, summary, CARRIED, self._charged(wrong))

    def _wrong_sources(self, answer: Answer) -> list[str]:
        return [name for name in answer.sources if name in self.judge.given.keys() - self.right]

    def _fits_formula(self, answer: Answer) -> bool:
        """Whether the answer is what the student's own earlier answers lead to."""
        judge = self.judge
        earlier = {name: judge.given.get(name, judge.wanted.get(name)) for name in answer.sources}
        if answer.follows is None or answer.name not in judge.given or None in earlier.values():
            return False
        # Someone who works by hand copies three decimals of each number from the screen.
        copied = {n: round(v, 3) if isinstance(v, float) else v for n, v in earlier.items()}
        for values in (earlier, copied):
            # Wrong values can be outside what the formula takes.
            with suppress(ArithmeticError, LookupError, ValueError):
                value = judge.key.evaluate(answer, answer.follows, **values)
                if not any(map(math.isnan, numbers_in(value))) and judge.matches(answer, value):
                    return True
        return False

    def _is_made_up(self, answer: Answer, wrong: Sequence[str]) -> bool:
        """Such values may satisfy a formula, but they follow from nothing."""
        given = self.judge.given
        own = set(numbers_in(given[answer.name]))
        earlier = [n for name in answer.sources for n in numbers_in(given.get(name))]
        if len(earlier) > 1 and own and len({*earlier, *own}) == 1:
            return True
        # Code gives whatever numbers one likes, once the table has been overwritten.
        is_staged = any(self._proof(name) is Proof.SPOILED for name in self._charged(wrong))
        return own <= TRIVIAL and (is_staged or (bool(earlier) and set(earlier) <= TRIVIAL))

    def _is_practice_value(self, name: str) -> bool:
        answer = self.judge.key.homework.answers[name]
        keys = self.practice if answer.has_key else ()
        return any(self.judge.matches(answer, key.expected(answer)) for key in keys)

    def _partly_right(self, answer: Answer) -> Verdict | None:
        judge, passed = self.judge, sum(self.judge.probes_passed(answer))
        if 1 < passed < len(answer.probes) <= 2 * passed:
            summary = "Your function is right on ordinary inputs, which earns half the points."
            return _earning(answer, "edge-case", HALF, summary, "missed an edge case")
        plain, wanted = judge.answers.get(answer.name), judge.wanted.get(answer.name)
        # Most cells of a `DataTable` may be right before any work is done, as in cleaning one.
        if (
            isinstance(answer.kind, Numbers | Grid)
            and wanted
            and not (is_blank(plain) or answer.check)
        ):
            value = judge.given.get(answer.name) or read(answer, _with_gaps_as_numbers(plain))
            if (
                value
                and _share_right(answer.kind, value, wanted, judge.key.tolerance(answer)) >= MOSTLY
            ):
                summary = "At least three quarters of the entries are right, which earns half."
                return _earning(answer, "mostly-right", HALF, summary)
        return None

    def _wrong(self, answer: Answer) -> Verdict:
        judge, name = self.judge, answer.name
        outcome: Outcome = "incorrect"
        if is_blank(judge.answers.get(name)):
            outcome = "unanswered"
        elif name not in judge.given or (
            judge.form_problem(answer) and not answer.kind.impossible(judge.given[name])
        ):
            outcome = "malformed"
        elif name not in judge.wanted:
            lacking = next(source for source in answer.inputs if source not in judge.given)
            summary = f"This is graded against {lacking}; mend that first."
            return _earning(answer, "blocked", 0, summary)
        if self._proof(name) is Proof.SPOILED:
            return _earning(answer, outcome, 0, *_about(self.reruns[name].obstacle))
        # Whole numbers and halves match by chance.
        is_telling = any(number % 0.5 > 0 for number in numbers_in(judge.given.get(name)))
        if is_telling and self._is_practice_value(name):
            summary = (
                "That is the value on the practice table. Put in your own student_id, run every "
                "cell again, and renew any number that you typed."
            )
            return _earning(answer, outcome, 0, summary, "gave the practice table's value")
        return _earning(answer, outcome, 0)


def _share_right(kind: Kind, given: Value, wanted: Value, tolerance: float) -> float:
    right = sum(
        label in given and kind.same({label: given[label]}, {label: entry}, tolerance)
        for label, entry in wanted.items()
    )
    return float(right / len(given.keys() | wanted.keys()))


def _about(obstacle: Obstacle) -> tuple[str, str]:
    """What the student reads of an obstacle that is charged, and the cause for the report."""
    once = "That slip is charged here, and not again."
    if obstacle.stand_in:
        (step,) = obstacle.names
        why = f"Your `{step}`, from code cell {obstacle.cell}, does not give what was asked for"
        return f"{why}, which is charged here and not again.", f"got {step} wrong"
    if obstacle.names:
        names = " and ".join(f"`{name}`" for name in sorted(obstacle.names))
        why = f"code cell {obstacle.cell} has changed {names} by then. Use another name or a copy"
        cause = "overwrote the table or a variable"
    elif obstacle.lines:
        why, cause = f"an error in code cell {obstacle.cell} stops it", "were stopped by an error"
    else:
        why = "other code in your notebook changes something that it uses"
        cause = "changed a variable in passing"
    return f"Your code for this is right, but {why}. {once}", cause


def _share_of_points(share: float) -> str:
    return {1: "all its points", HALF: "half its points"}.get(share, f"{share:.0%} of its points")


def _with_gaps_as_numbers(plain: Plain) -> Plain:
    """An entry that was never filled in is one wrong entry, and not a reason to refuse them all."""
    if isinstance(plain, dict):
        return {label: _with_gaps_as_numbers(item) for label, item in plain.items()}
    if isinstance(plain, list):
        return list(map(_with_gaps_as_numbers, plain))
    return math.nan if plain is None else plain


def numbers_in(value: Value) -> Iterator[float]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, float | int):
        yield value
