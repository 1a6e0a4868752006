"""Decides where the value that the student saw stands in for the one that our own run gave."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from autograder.coursework.plain import Plain, is_blank
from autograder.execution.job import Reply
from autograder.flags import Flag, Flags
from autograder.homework.libraries import other_majors
from autograder.scoring.follow_through import has_options
from autograder.scoring.judge import Judge, read
from autograder.scoring.program import Program
from autograder.submissions.seen_values import SeenValue


class SeenAnswers(NamedTuple):
    """`values` replace those of our run, each for one of the `reasons`.

    The code for the answers in `ran_at_home` was stopped here, but not on the student's computer.
    """

    values: dict[str, Plain]
    reasons: dict[str, str]
    ran_at_home: set[str]

    def notes(self) -> list[str]:
        note = f"The values saved with your checks were graded for {self._why()}."
        return [note] if self.values else []

    def flags(self) -> Flags:
        text = f"The values that the student saw were graded for {self._why()}."
        return {Flag.AS_SEEN: text} if self.values else {}

    def _why(self) -> str:
        names = defaultdict(list)
        for name, reason in self.reasons.items():
            names[reason].append(name)
        return "; and for ".join(f"{', '.join(each)}, as {why}" for why, each in names.items())


def as_seen(
    judge: Judge,
    program: Program,
    reply: Reply,
    seen: Mapping[str, SeenValue],
    ours: Mapping[str, str],
) -> SeenAnswers:
    """`judge` has the answers of our run, which used the library versions `ours`."""
    found = SeenAnswers({}, {}, set())
    for name, answer in judge.key.homework.answers.items():
        is_choice = has_options(answer.kind)
        # Whether a choice is right must not decide between two of them: that would be two tries.
        if name not in seen or (name in judge.right and not is_choice):
            continue
        claim, reason = seen[name], _where_stopped(name, program, reply)
        if reason and claim.is_current:
            found.ran_at_home.add(name)
        # Our probes of a function are secret, so the student never saw its results for them.
        value = None if answer.probes else read(answer, claim.value)
        if value is None or judge.matches(answer, value):
            continue
        if is_blank(reply.answers.get(name)):
            reason = reason or "the notebook lacks the code that set it"
        elif not claim.is_current:
            continue  # the student has changed the code since, and we have that code's value
        elif not reason and is_choice:
            sources = program.slice(name, watched=found.values).answers
            reason = next((why for each, why in found.reasons.items() if each in sources), None)
        elif not reason and (changed := other_majors(claim.versions, ours)):
            reason = f"the grader has another major version of {' and '.join(changed)}"
        if reason:
            found.values[name], found.reasons[name] = claim.value, reason
    return found


def _where_stopped(name: str, program: Program, reply: Reply) -> str | None:
    """The first statement that the answer depends on, and that failed or was left out."""
    for number, line in program.slice(name).lines.items():
        following = program.lines[number + 1 : number + 2]
        end = next((each.line for each in following if each.cell == line.cell), None)
        has_failed = any(
            step.which == line.cell and line.line <= failure.line < (end or failure.line + 1)
            for step, failure in reply.failures.items()
        )
        if has_failed or line.stopped_by is not None or not line.source:
            return f"the grader could not run all of code cell {line.cell}"
    return None
