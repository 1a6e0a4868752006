"""The record of a term: every download and attempt that `raterlib grade` has been given.

Each command writes what it changed to a new file in `record/log`, and the record is those files
laid over each other in order. So two synced copies of a folder merge with nothing lost.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from autograder.execution.job import Limits
from autograder.files import checksum, write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.storage import packed, unpacked
from autograder.lms.attempt import Attempt
from raterlib.errors import UserError

CLAIMED = "Only its student_id says that it is {}'s, who has another submission."
START_AGAIN = (
    "If the folder is still syncing, wait. Otherwise restore it from a backup or, failing that, "
    f"move {layout.RECORD} and {layout.RESULTS} away and grade every download again, oldest first."
)


@dataclass(frozen=True)
class Download:
    """One file or folder that was named on the command line, and when it first was."""

    name: str
    seen: str
    attempts: list[str]


@dataclass
class LogEntry:
    """One file of the log. All but the options are by the id of a download or an attempt."""

    downloads: dict[str, Download] = field(default_factory=dict)
    attempts: dict[str, Attempt] = field(default_factory=dict)
    withdrawn: dict[str, bool] = field(default_factory=dict)
    # The times that were given with --handed-in.
    times: dict[str, str] = field(default_factory=dict)
    # The options that are remembered, so that a shorter command gives the same results.
    options: dict[str, Any] = field(default_factory=dict)

    def add(self, name: str, seen: str, attempts: Sequence[Attempt]) -> str:
        """The id of the download, which is new unless it holds just what an earlier one did."""
        new = {attempt.id: attempt for attempt in attempts}
        self.attempts |= new
        for id_, download in self.downloads.items():
            if new.keys() == set(download.attempts):
                return id_
        id_ = checksum(" ".join(sorted(new)).encode())
        self.downloads[id_] = Download(name, seen, list(new))
        return id_

    def write(self, folder: Path, order: int) -> str:
        data = packed(self)
        name = f"{order:020}-{checksum(data)[:8]}.json.gz"
        write_atomically(folder / layout.LOG / name, data)
        return name


class TermRecord(LogEntry):
    """The whole log. `files` names the files that it was read from."""

    def __init__(self, folder: Path, expected: Sequence[str] = ()) -> None:
        super().__init__()
        self.folder, self._saved = folder, LogEntry()
        self.files = sorted(path.name for path in (folder / layout.LOG).glob("[0-9]*.gz"))
        for name in sorted({*self.files, *expected}):
            if (entry := unpacked(path := folder / layout.LOG / name, LogEntry)) is None:
                raise UserError(f"{path} is missing or damaged. {START_AGAIN}")
            self._note_as_saved(entry)
        self._number_attempts()

    def save(self) -> None:
        changed = {
            part: {key: now for key, now in getattr(self, part).items() if saved.get(key) != now}
            for part, saved in vars(self._saved).items()
        }
        if any(changed.values()):
            # Another computer's clock may be ahead of this one's.
            order = max([time.time_ns(), *(int(name[:20]) + 1 for name in self.files)])
            self.files.append(LogEntry(**changed).write(self.folder, order))
            self._note_as_saved(LogEntry(**changed))
        self._number_attempts()

    def _note_as_saved(self, entry: LogEntry) -> None:
        for part, values in vars(entry).items():
            getattr(self, part).update(values)
            getattr(self._saved, part).update(values)

    def _number_attempts(self) -> None:
        counts: Counter[str | None] = Counter()
        for id_, attempt in self.attempts.items():
            counts[attempt.student] += 1
            if attempt.number != counts[attempt.student]:
                self.attempts[id_] = replace(attempt, number=counts[attempt.student])

    def limits(self, time_limit: float) -> Limits:
        """`time_limit` is the homework's own, which counts until --timeout is given."""
        seconds = float(self.options.get("timeout", time_limit or Limits.cell_seconds))
        return Limits.per_cell(seconds, self.options.get("memory", Limits.memory_mb))

    def active(self) -> dict[str, Attempt]:
        """The attempts that are not withdrawn, in the order in which they were first seen."""
        downloads = (each for id_, each in self.downloads.items() if not self.withdrawn.get(id_))
        ids = (id_ for download in downloads for id_ in download.attempts)
        return {id_: self.attempts[id_] for id_ in ids if not self.withdrawn.get(id_)}

    def given_times(self) -> dict[str, list[str]]:
        """For each attempt, the times that were given for the downloads that hold it.

        It has none if it first came without one, since a later download says only "no later".
        """
        holders = defaultdict(list)
        for id_, download in self.downloads.items():
            for attempt in download.attempts:
                holders[attempt].append(self.times.get(id_, ""))
        return {id_: [*filter(None, times)] for id_, times in holders.items() if times[0]}

    def by_student(self) -> dict[str, list[Attempt]]:
        """Each student's attempts that can count, with the latest last."""
        seen: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.active().values():
            if attempt.student is not None:
                seen[attempt.student].append(attempt)
        return {student: _in_order(_surely_theirs(own)) for student, own in seen.items()}

    def on_moodle(self) -> dict[str | None, list[Attempt]]:
        """Each student's attempts from Moodle, withdrawn or not."""
        found: defaultdict[str | None, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts.values():
            if attempt.platform == "moodle" and attempt.student:
                found[attempt.student].append(attempt)
        return dict(found)

    def unmatched(self) -> list[Attempt]:
        """Files that count for nobody, less those that have since come under a student's name."""
        placed = {attempt.digest for own in self.by_student().values() for attempt in own}
        return [
            replace(attempt, doubt=attempt.doubt or CLAIMED.format(attempt.student))
            for attempt in self.active().values()
            if attempt.digest not in placed and not attempt.is_carried_over
        ]


def _surely_theirs(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Anyone can type a classmate's id, so that alone never displaces another sender's work."""
    kept = [each for each in attempts if not each.is_carried_over]
    named = [each for each in kept if Flag.MATCHED_BY_NOTEBOOK_ID not in each.flags]
    senders = {"", *(each.sender for each in named or kept[:1])}
    return [attempt for attempt in attempts if attempt.sender in senders]


def _in_order(as_seen: Sequence[Attempt]) -> list[Attempt]:
    ordered: list[Attempt] = []
    for attempt in as_seen:
        ordered = [each for each in ordered if not attempt.is_the_original_of(each)]
        later = (n for n, other in enumerate(ordered) if attempt.is_known_to_precede(other))
        ordered.insert(next(later, len(ordered)), attempt)
    return ordered
