"""Lists what the record holds, and marks a download or an attempt as withdrawn."""

from collections.abc import Sequence
from pathlib import Path

from autograder.folder.record import TermRecord
from autograder.lms.attempt import Attempt
from autograder.lms.students import Directory, Student
from raterlib.errors import UserError
from raterlib.text import counted


def listing(record: TermRecord, students: Sequence[Student], student: str | None) -> list[str]:
    """The downloads and the files that have no student, or else one student's attempts."""
    if student is None:
        lines = [_about_download(record, id_) for id_ in record.downloads]
        lines += [_about_attempt(record, attempt) for attempt in record.unmatched()]
        return lines or ["Nothing has been handed in yet."]
    id_ = Directory(students).named(student).id
    own = [_about_attempt(record, each) for each in record.attempts.values() if each.student == id_]
    return own or [f"{id_} has handed in nothing."]


def withdraw_download(record: TermRecord, typed: str, undo: bool) -> list[str]:
    id_ = download_named(record, typed)
    record.withdrawn[id_] = not undo
    lines = [_about_download(record, id_)]
    if not undo and (also := record.active().keys() & record.downloads[id_].attempts):
        lines.append(f"{len(also)} of its attempts still count, as another download has them too.")
    return lines


def withdraw_attempt(
    record: TermRecord, students: Sequence[Student], student: str | None, typed: str, undo: bool
) -> list[str]:
    """A student's attempt goes by its number, and a file with no student by its name."""
    if student is not None:
        chosen = [attempt_named(record, students, student, typed)]
    elif not (
        chosen := [a for a in record.attempts.values() if not a.student and a.source == typed]
    ):
        raise UserError(
            "Attempts are numbered for each student, so give --student too. A file that has no "
            "student goes by its name."
        )
    record.withdrawn |= {attempt.id: not undo for attempt in chosen}
    return [_about_attempt(record, attempt) for attempt in chosen]


def attempt_named(
    record: TermRecord, students: Sequence[Student], student: str, number: str
) -> Attempt:
    """Without a number, it is the student's latest."""
    id_ = Directory(students).named(student).id
    own = [each for each in record.attempts.values() if each.student == id_]
    numbered = [each for place, each in enumerate(own, 1) if str(place) == number]
    if not (found := numbered if number else record.by_student().get(id_)):
        raise UserError(f"{id_} has no attempt {number}".strip() + ".")
    return found[-1]


def download_named(record: TermRecord, typed: str) -> str:
    found = [id_ for number, id_ in enumerate(record.downloads, 1) if str(number) == typed]
    found = found or [
        id_ for id_, each in record.downloads.items() if each.name == Path(typed).name
    ]
    if len(found) != 1:
        problem = "Several downloads are" if found else "No download is"
        choices = "".join(
            f"\n  {_about_download(record, id_)}" for id_ in found or record.downloads
        )
        raise UserError(f"{problem} called {typed!r}. Give the number of one of these:{choices}")
    return found[0]


def _about_download(record: TermRecord, id_: str) -> str:
    download, number = record.downloads[id_], list(record.downloads).index(id_) + 1
    count = counted(len(download.attempts), "attempt")
    return (
        f"Download {number}: {download.name}, from {download.seen}, {count}.{_state(record, id_)}"
    )


def _about_attempt(record: TermRecord, attempt: Attempt) -> str:
    name = f"{attempt.student}: {attempt}" if attempt.student else f"No student: {attempt.source}"
    kept = f", kept as {attempt.path}" if attempt.path else ""
    return f"{name}{kept}.{_state(record, attempt.id)}"


def _state(record: TermRecord, id_: str) -> str:
    time = f" Handed in {record.times[id_]}." if id_ in record.times else ""
    return time + " Withdrawn." * record.withdrawn.get(id_, False)
