"""The record of a term: every download and attempt that `raterlib grade` has been given.

Commands only add to it. An attempt that should not count is marked as withdrawn, and stays.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import msgspec

from autograder.execution.job import Limits
from autograder.files import write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.kept_files import Kept
from autograder.lms import Origin
from raterlib.errors import UserError

EARLIER_RESULTS = "the results of an earlier version"
CLAIMED = "Only its student_id says that it is {}'s, who has another submission."


@dataclass
class Download:
    """One file or folder that was named on the command line, and when it first was."""

    number: int
    name: str
    seen: str
    attempts: list[int]
    withdrawn: bool = False


@dataclass
class Attempt:
    """What one student handed in at one time. With no `student`, `doubt` says why it has none.

    The first release kept no notebooks. For its attempts, `shares` holds the share of each
    question's points that it gave, and the kept file is its feedback page, showing `page_score`.
    """

    number: int
    student: str | None
    origin: Origin
    kept: Kept
    doubt: str = ""
    shares: dict[str, float] | None = None
    page_score: float | None = None
    withdrawn: bool = False

    def __str__(self) -> str:
        when = f", {self.origin.time}" if self.origin.time else ""
        return f"attempt {self.number} ({self.origin.source}{when})"

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same when the attempt comes again in a later download."""
        return self.student, self.origin.platform, self.moment, self.kept.digest

    @property
    def moment(self) -> tuple[int, str]:
        return self.origin.serial, self.origin.time

    def is_the_original_of(self, other: "Attempt") -> bool:
        """Whether `other` is all that the first release kept of this very attempt."""
        is_same_upload = self.identity[:3] == other.identity[:3] and any(self.moment)
        return is_same_upload and other.origin.source == EARLIER_RESULTS

    def is_known_to_precede(self, other: "Attempt") -> bool:
        is_comparable = self.origin.platform == other.origin.platform and any(self.moment)
        return is_comparable and self.moment < other.moment


@dataclass
class Record:
    """`column` and `limits` are remembered, so that a shorter command gives the same results."""

    downloads: list[Download] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    column: str | None = None
    limits: Limits = field(default_factory=Limits)

    @classmethod
    def open(cls, folder: Path) -> "Record":
        path = folder / layout.RECORD / layout.RECORD_INDEX
        if not path.exists() and not (folder / layout.RECORD / layout.REPORTED).exists():
            return cls()
        try:
            return msgspec.convert(json.loads(path.read_bytes()), cls)
        except (ValueError, FileNotFoundError) as error:
            raise UserError(
                f"{path} is missing or damaged ({error}). Restore it from a backup. Failing that, "
                f"move {path.parent} away and grade every download again, the oldest first."
            ) from None

    def save(self, folder: Path) -> None:
        text = json.dumps(msgspec.to_builtins(self))
        write_atomically(folder / layout.RECORD / layout.RECORD_INDEX, text)

    def add(self, name: str, attempts: Iterable[Attempt]) -> Download:
        """Take in a download, unless it holds just what an earlier one did."""
        numbers = self.numbers_for(attempts)
        for download in self.downloads:
            if set(download.attempts) == set(numbers):
                return download
        seen = datetime.now().astimezone().isoformat(" ", "seconds")
        self.downloads.append(Download(len(self.downloads) + 1, name, seen, numbers))
        return self.downloads[-1]

    def numbers_for(self, attempts: Iterable[Attempt]) -> list[int]:
        """Each attempt's number. One that is not known yet is added, and gets the next."""
        known = {attempt.identity: attempt for attempt in self.attempts}
        numbers = []
        for attempt in attempts:
            first = known.setdefault(attempt.identity, attempt)
            if first is attempt:
                self.attempts.append(attempt)
                attempt.number = len(self.attempts)
            first.doubt = attempt.doubt
            numbers.append(first.number)
        return numbers

    def standing(self) -> list[Attempt]:
        """The attempts that are not withdrawn, in the order in which they were first seen."""
        downloads = (download for download in self.downloads if not download.withdrawn)
        numbers = dict.fromkeys(number for download in downloads for number in download.attempts)
        return [self.attempts[n - 1] for n in numbers if not self.attempts[n - 1].withdrawn]

    def by_student(self) -> dict[str, list[Attempt]]:
        """Each student's attempts that can count, with the latest last."""
        seen: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.standing():
            if attempt.student is not None:
                seen[attempt.student].append(attempt)
        return {student: _in_order(_surely_theirs(own)) for student, own in seen.items()}

    def unmatched(self) -> list[Attempt]:
        """Files that count for nobody, less those that have since come under a student's name."""
        own = [attempt for attempts in self.by_student().values() for attempt in attempts]
        placed = {attempt.kept.digest for attempt in own}
        return [
            replace(attempt, doubt=attempt.doubt or CLAIMED.format(attempt.student))
            for attempt in self.standing()
            if attempt.kept.digest not in placed and attempt.origin.source != EARLIER_RESULTS
        ]


def _surely_theirs(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Anyone can type a classmate's id, so that alone never displaces another sender's work."""
    kept = [each for each in attempts if each.origin.source != EARLIER_RESULTS]
    named = [each for each in kept if Flag.MATCHED_BY_NOTEBOOK_ID not in each.origin.flags]
    senders = {"", *(each.origin.sender for each in named or kept[:1])}
    return [attempt for attempt in attempts if attempt.origin.sender in senders]


def _in_order(as_seen: Sequence[Attempt]) -> list[Attempt]:
    ordered: list[Attempt] = []
    for attempt in as_seen:
        ordered = [each for each in ordered if not attempt.is_the_original_of(each)]
        later = (n for n, other in enumerate(ordered) if attempt.is_known_to_precede(other))
        ordered.insert(next(later, len(ordered)), attempt)
    return ordered
