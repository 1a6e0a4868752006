"""One student's grade, with the marks that people gave their written answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from autograder.coursework.plain import RaisedError
from autograder.faults import GraderFault, Unreadable
from autograder.flags import Flag, Flags
from autograder.folder.overrides import TOTAL, Override
from autograder.folder.reported import Change
from autograder.lms.attempt import Attempt
from autograder.lms.students import Student, same_id
from autograder.scoring.scorecard import Scorecard
from autograder.submissions.notebook import Notebook
from autograder.submissions.written_answers import WrittenAnswer

# A first mark sets the score. A second only measures agreement. A final one settles a difference.
Role = Literal["first", "second", "final"]
Status = Literal["graded", "pending", "excused", "missing", "unreadable", "grader-error"]


@dataclass(frozen=True)
class Mark:
    """One marker's reading of one answer. Until it is `done`, it is a draft and does not count.

    `answer` is the digest of what they read, and `seen` has the times of the marks shown with it.
    """

    student: str
    question: str
    met: tuple[str, ...]
    not_met: tuple[str, ...]
    comment: str
    done: bool
    role: Role
    marker: str
    time: str
    answer: str
    seen: tuple[str, ...] = ()


@dataclass(frozen=True)
class WrittenResult:
    """Where a written answer stands. `earned` is None while it is pending, and `why` says why.

    `history` holds every finished mark of this very answer, `marks` each marker's latest in each
    role, and `mark` the one that counts.
    """

    answer: WrittenAnswer
    earned: float | None
    why: str = ""
    mark: Mark | None = None
    marks: tuple[Mark, ...] = ()
    history: tuple[Mark, ...] = ()
    # Whether it was marked before the answer or the rubric changed.
    is_outdated: bool = False


@dataclass(frozen=True)
class Grade:
    """A student with the attempt that counts, what the grader found, and what people changed.

    Each stage of grading takes grades and returns new ones.
    """

    student: Student
    status: Status = "missing"
    reason: str = ""
    flags: Flags = field(default_factory=dict)
    attempt: Attempt | None = None
    notebook: Notebook | None = None
    # The member of a group on whose table the group is graded.
    shared_table: str = ""
    # The time on the course's clock, where it is known, and the points that lateness costs.
    handed_in: str = ""
    penalty: float = 0
    scorecard: Scorecard | None = None
    # By question: the grader's points, and the marks for written answers.
    automatic: dict[str, float] = field(default_factory=dict)
    written: dict[str, WrittenResult] = field(default_factory=dict)
    # Both by the name of a question or an answer, or TOTAL. `adjusted` has the points that result.
    overrides: dict[str, Override] = field(default_factory=dict)
    adjusted: dict[str, float] = field(default_factory=dict)

    def flagged(self, flags: Flags) -> "Grade":
        return replace(self, flags=self.flags | flags)

    def with_notebook(self, notebook: Notebook, authors: Sequence[Student] = ()) -> "Grade":
        """Its `student_id` is flagged unless it is the student's, or one of the `authors`'."""
        grade, typed = replace(self, notebook=notebook).flagged(notebook.flags), notebook.student_id
        ids = (id_ for each in authors or [self.student] for id_ in (each.id, *each.aliases))
        if not typed or any(same_id(typed, id_) for id_ in ids):
            return grade
        note = (
            f"The notebook has student_id {typed[:80]!r}, which is not this student's. "
            "It was run and graded on this student's own table."
        )
        return grade.flagged({Flag.OTHER_ID: note})

    def scored(self, scorecard: Scorecard) -> "Grade":
        grade = replace(self, status="graded", scorecard=scorecard, automatic=scorecard.scores)
        return grade.flagged(scorecard.flags)

    def failed(self, error: Exception) -> "Grade":
        """Only an unreadable submission is the student's doing."""
        if isinstance(error, Unreadable):
            return replace(self, status="unreadable", reason=str(error))
        reason = str(error) if isinstance(error, GraderFault) else RaisedError.of(error).text
        return replace(self, status="grader-error", reason=reason)

    @property
    def cells(self) -> tuple[str, ...]:
        return self.notebook.cells if self.notebook else ()

    @property
    def snapshots(self) -> dict[int, str]:
        return self.notebook.snapshots if self.notebook else {}

    @property
    def files(self) -> dict[str, bytes]:
        """The student's other files, which the notebook may read."""
        return self.notebook.files if self.notebook else {}

    @property
    def table_owner(self) -> str:
        """Whose table it is graded on. A group shares one, so that its members get one score."""
        return self.shared_table or self.student.id

    @property
    def net_automatic(self) -> float:
        """What attempts are compared by: the grader's points less the late penalty."""
        return round(sum(self.automatic.values()) - self.penalty, 6)

    @property
    def earned(self) -> dict[str, float]:
        """The points for each question before any override."""
        marked = {q: each.earned for q, each in self.written.items() if each.earned is not None}
        return {q: each for q, each in self.automatic.items() if q not in self.written} | marked

    @property
    def scores(self) -> dict[str, float]:
        """The final points for each question. One that awaits its mark is left out."""
        questions = (*self.automatic, *self.written)
        return self.earned | {q: self.adjusted[q] for q in questions if q in self.adjusted}

    @property
    def answer_points(self) -> dict[str, float]:
        answers = self.scorecard.answers if self.scorecard else {}
        return {name: self.adjusted.get(name, each.earned) for name, each in answers.items()}

    @property
    def score(self) -> float | None:
        if self.status != "graded":
            return None
        return round(self.adjusted.get(TOTAL, max(sum(self.scores.values()) - self.penalty, 0)), 6)


@dataclass(frozen=True)
class ClassGrades:
    """`unmatched` has the files that count for nobody, and `notes` are for the instructor."""

    grades: list[Grade]
    unmatched: list[Attempt] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    notebooks_run: int = 0
