"""One student's standing, as the instructor and the student will see it."""

from dataclasses import dataclass, field
from typing import Literal

from autograder.flags import Flag, Flags
from autograder.folder.overrides import TOTAL, Override
from autograder.lms import Intake, Student, Submission
from autograder.lms.students import same_id
from autograder.scoring.scorecard import Scorecard

Status = Literal["graded", "missing", "unreadable", "grader-error"]


@dataclass
class Grade:
    student: Student
    status: Status = "missing"
    reason: str = ""
    cells: tuple[str, ...] = ()
    scorecard: Scorecard | None = None
    flags: Flags = field(default_factory=dict)
    # By question name, or TOTAL.
    overrides: dict[str, Override] = field(default_factory=dict)

    @classmethod
    def received(cls, student: Student, submission: Submission | None) -> "Grade":
        if submission is None:
            return cls(student)
        grade = cls(student, flags=dict(submission.flags))
        if submission.notebook is None:
            grade.fail("unreadable", submission.unreadable or "")
            return grade
        grade.cells = submission.notebook.cells
        if typed := _foreign_id(submission.notebook.student_id, student):
            grade.flags[Flag.OTHER_ID] = (
                f"The notebook has student_id {typed!r}, which is not this student's. "
                "It was run and graded on this student's own table."
            )
        return grade

    def succeed(self, scorecard: Scorecard) -> None:
        self.status, self.scorecard = "graded", scorecard
        self.flags |= scorecard.flags

    def fail(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason

    def override(self, overrides: dict[str, Override]) -> None:
        if overrides and self.scorecard is None and TOTAL not in overrides:
            self.flags[Flag.OVERRIDE_UNUSED] = (
                "There is no graded notebook for the override to change. Override the total."
            )
        elif overrides:
            self.overrides, self.status = overrides, "graded"
            self.flags[Flag.OVERRIDDEN] = f"overrides.csv sets {', '.join(overrides)}."

    @property
    def scores(self) -> dict[str, float]:
        earned = self.scorecard.scores if self.scorecard else {}
        return {
            q: self.overrides[q].points if q in self.overrides else s for q, s in earned.items()
        }

    @property
    def score(self) -> float | None:
        if TOTAL in self.overrides:
            return self.overrides[TOTAL].points
        return round(sum(self.scores.values()), 6) if self.scorecard else None


@dataclass(frozen=True)
class ClassGrades:
    """`executed` counts the notebooks that had to be run this time."""

    grades: list[Grade]
    intake: Intake
    executed: int


def _foreign_id(typed: str | None, student: Student) -> str | None:
    is_own = any(same_id(typed or "", name) for name in (student.id, *student.aliases))
    return typed[:80] if typed and not is_own else None
