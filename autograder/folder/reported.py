"""What the last run reported, which the next one compares its scores with."""

from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from autograder.folder import layout
from autograder.folder.storage import read_or_empty, unpacked
from raterlib.errors import UserError


class Ground(Enum):
    """Something that a score depends on."""

    HOMEWORK = "homework"
    SETTINGS = "settings"
    LIMITS = "limits"
    SOFTWARE = "software"
    OVERRIDES = "overrides"
    MARKS = "marks"
    PENALTY = "penalty"
    TABLE = "table"


@dataclass(frozen=True)
class Circumstances:
    """An override's row, with the attempt's digest and the points that lay beneath it then.

    `files` is None where the attempt is not known, because its notebook was not kept.
    """

    typed: str
    note: str
    files: str | None
    points: float | None

    def is_same_row(self, other: "Circumstances") -> bool:
        return (self.typed, self.note) == (other.typed, other.note)


@dataclass(frozen=True)
class ReportedPoints:
    """What the grader gave an attempt, which is kept so that an upgrade can't take it away."""

    attempt: str
    # The student's latest attempt at the time, unless the best one counted.
    latest: str
    points: dict[str, float]
    # As JSON text, which is quick to carry from run to run. It is "null" if it was not kept.
    scorecard: str
    # What it was scored with. `rules` has a digest of the version and settings for each question.
    software: str
    rules: dict[str, str]
    follow_through: float


@dataclass(frozen=True)
class ReportedGrade:
    """One student's row. `attempt` is an id or empty. `grounds` has a digest for each ground."""

    status: str = "missing"
    score: float | None = None
    attempt: str = ""
    grounds: dict[Ground, str] = field(default_factory=dict)
    overrides: dict[str, Circumstances] = field(default_factory=dict)
    automatic: ReportedPoints | None = None


class Change(NamedTuple):
    """A score that differs from the one last reported. None stands for no score."""

    student: str
    before: float | None
    after: float | None
    why: str


@dataclass(frozen=True)
class ReportedRun:
    """It is written with the results, so that the two always agree. The record gets a copy last."""

    run: int = 0
    possible: float = 0
    students: dict[str, ReportedGrade] = field(default_factory=dict)
    # The files of the record's log that the results rest on, and the files that we wrote for them.
    log: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    # The changes that are not in the history yet.
    unlisted: list[Change] = field(default_factory=list)

    @classmethod
    def open(cls, folder: Path) -> "ReportedRun":
        spare, own = (folder / place / layout.REPORTED for place in (layout.RECORD, layout.RESULTS))
        finished = unpacked(spare, cls)
        are_alike = finished and read_or_empty(own) == spare.read_bytes()
        latest = None if are_alike else unpacked(own, cls)
        if finished and (not latest or latest.run <= finished.run):
            return replace(finished, unlisted=[])
        if not latest and (damaged := [path for path in (spare, own) if path.exists()]):
            raise UserError(
                f"{damaged[0]} is damaged. Restore it from a backup, or else remove it: the next "
                "run then scores everyone afresh, and can't list what changed."
            )
        return latest or cls()

    def of(self, student_id: str) -> ReportedGrade:
        return self.students.get(student_id, ReportedGrade())
