"""What the examination of a wrong answer shows, once it has been checked against the key."""

from collections.abc import Collection

from autograder.coursework.kinds import Value
from autograder.coursework.plain import CALLS, Plain
from autograder.hints import by_value
from autograder.hints.by_value import Hint
from autograder.hints.confined.request import Edit, Examination, Mend, Slip, WrongAnswer, overlap
from autograder.hints.confined.steps import WorkStep, doubtful_steps, right_steps
from autograder.hints.planner import OwnCode, Planner
from autograder.homework.key import Key
from autograder.scoring.judge import read

MOST_QUOTES, MOST_EDITS, MOST_TEXT = 4, 40, 400
CLOSE = 0.02
# These edits put in a full value where other numbers may still be rounded.
INEXACT = {Slip.ROUNDING, Slip.ROUNDED_COPY, Slip.MISCOPIED}
COUNTING = {Slip.NUMBER, Slip.COUNT}


class Clues:
    """All that is known of why an answer is wrong, from what was `sent` to a run and `found` there.

    `declared` and `relation` are what its value suggests. `right` are the steps whose values the
    worked solution has too, and `doubtful` those among which the slip lies.
    """

    def __init__(self, planner: Planner, code: OwnCode, sent: WrongAnswer, found: Examination):
        self.judge, self.code, self.answer = planner.judge, code, code.answer
        self._planner, self._sent, self._found = planner, sent, found
        self.mend = next((tuple(sorted(e)) for e, v in found.mends if self._is_proved(e, v)), ())
        self.error = found.error if found.error and self._is_in_code(found.error) else None
        self.declared, self.relation = self._suspects()
        is_placed = self.mend or self.error or not code.steps
        self.right, self.doubtful = ([], []) if is_placed else self._steps()

    def _is_proved(self, mend: Mend, values: list[Plain]) -> bool:
        """Whether the mend is well formed, and gave the right value on each proof."""
        keys = [self._planner.tables[c.table].key for c in self._sent.checks if c.is_proof]
        # Among hundreds of edits on one table, one may come within the tolerance by chance.
        is_loose = self._sent.is_guided or {edit.slip for edit in mend} <= INEXACT
        is_right = len(values) == len(keys) and all(
            self._is_right(key, plain, 1 if is_loose else CLOSE)
            for key, plain in zip(keys, values, strict=True)
        )
        is_sane = 0 < len(mend) <= MOST_EDITS and not overlap(mend)
        # In a sum of typed counts, a change to any one of them gives the same total.
        is_open = any(edit.line in self.code.typed and edit.slip in COUNTING for edit in mend)
        return is_right and is_sane and not is_open and all(map(self._is_in_code, mend))

    def _is_right(self, key: Key, plain: Plain, tolerances: float) -> bool:
        answer, tolerance = self.answer, tolerances * key.tolerance(self.answer)
        value = read(answer, {CALLS: plain} if answer.probes else plain)
        return value is not None and answer.kind.same(value, self._wanted(key), tolerance)

    def _wanted(self, key: Key) -> Value:
        is_own = key is self.judge.key
        return self.judge.wanted[self.answer.name] if is_own else key.expected(self.answer)

    def _is_in_code(self, edit: Edit) -> bool:
        sizes = {line.number: len(line.source.encode()) for line in self.code.lines}
        is_inside = 0 <= edit.start <= edit.end <= sizes.get(edit.line, -1)
        return is_inside and len(edit.text) <= MOST_TEXT

    def _suspects(self) -> tuple[list[Hint], Hint | None]:
        """Other tables have the earlier answers put right, so their values are better evidence."""
        judge, answer, planner = self.judge, self.answer, self._planner
        pairs = zip(self._sent.checks, self._found.values, strict=False)
        seen = [(planner.tables[c.table].key, read(answer, plain)) for c, plain in pairs if c.table]
        if not seen or any(value is None for _, value in seen):
            if answer.name not in judge.given:
                return [], None
            seen = [(judge.key, judge.given[answer.name])]
        declared = by_value.declared_mistakes(answer, seen)
        if len(seen) == 1 and (rounded := by_value.rounding(judge, answer)):
            # A value that was rounded by hand can fall beside that of any mistake.
            return [each for each in declared if each.is_sure], rounded
        return declared, by_value.relation([(value, self._wanted(key)) for key, value in seen])

    def _steps(self) -> tuple[list[WorkStep], list[WorkStep]]:
        code, steps, found = self.code, self.code.steps, self._found
        right: set[int] = set()
        if len(found.numbers) == len(steps):
            known: Collection[float] = self._sent.checks[0].known
            # On the student's own table this takes a run, which a mere two steps don't repay.
            if not (self._sent.is_guided or self.answer.probes or self.declared) and len(steps) > 2:
                known = self._planner.worked.numbers(self.answer, self._planner.csv)
            right = right_steps(steps, found.numbers, known)
        served = {place for place, step in enumerate(steps) if step.line.number in code.shared}
        last = next((n for n in range(len(steps)) if n == found.culprit), len(steps) - 1)
        doubtful = [steps[place] for place in doubtful_steps(steps, right | served, last)]
        doubtful = [step for step in doubtful if not step.computes_nothing] or doubtful
        doubtful = [step for step in steps if step.reads & code.outside] or doubtful
        if len(doubtful) > MOST_QUOTES:  # so many would show no place
            return [], []
        used = {name for step in doubtful for name in step.reads - step.writes} - {self.answer.name}
        return [steps[n] for n in sorted(right) if n < last and steps[n].writes <= used], doubtful
