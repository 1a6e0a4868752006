"""Lists what the record holds, and marks a download or an attempt as withdrawn."""

from collections.abc import Sequence
from pathlib import Path

from autograder.folder.record import Attempt, Download, Record
from autograder.lms.students import Directory, Student
from raterlib.errors import UserError


def listing(record: Record, students: Sequence[Student], student: str | None) -> list[str]:
    """The downloads and the files that have no student, or else one student's attempts."""
    if student is None:
        lines = [*map(_about_download, record.downloads), *map(_about_attempt, record.unmatched())]
        return lines or ["Nothing has been handed in yet."]
    found = Directory(students).with_alias(student)
    if len(found) != 1:
        raise UserError(f"{student!r} is not the id of one student on the roster.")
    own = [attempt for attempt in record.attempts if attempt.student == found[0].id]
    return list(map(_about_attempt, own)) or [f"{found[0].id} has handed in nothing."]


def withdraw(record: Record, download: str | None, attempt: int | None, undo: bool) -> list[str]:
    """Returns a line about each thing that was named, as it now stands."""
    lines = []
    if download is not None:
        chosen = _download(record, download)
        chosen.withdrawn = not undo
        lines.append(_about_download(chosen))
        also = [each for each in record.standing() if each.number in chosen.attempts]
        if also and not undo:
            lines.append(
                f"{len(also)} of its attempts still count, as another download has them too."
            )
    if attempt is not None:
        if not 1 <= attempt <= len(record.attempts):
            raise UserError(f"There is no attempt {attempt}. To see the numbers, pass --student.")
        record.attempts[attempt - 1].withdrawn = not undo
        lines.append(_about_attempt(record.attempts[attempt - 1]))
    return lines


def _download(record: Record, typed: str) -> Download:
    found = [d for d in record.downloads if str(d.number) == typed]
    found = found or [d for d in record.downloads if d.name == Path(typed).name]
    if len(found) != 1:
        problem = "Several downloads are" if found else "No download is"
        choices = "".join(f"\n  {_about_download(each)}" for each in found or record.downloads)
        raise UserError(f"{problem} called {typed!r}. Give the number of one of these:{choices}")
    return found[0]


def _about_download(download: Download) -> str:
    state = " Withdrawn." * download.withdrawn
    count = f"{len(download.attempts)} attempt{'s' * (len(download.attempts) != 1)}"
    return f"Download {download.number}: {download.name}, from {download.seen}, {count}.{state}"


def _about_attempt(attempt: Attempt) -> str:
    kept = f", kept as {attempt.kept.path}" if attempt.kept.path else ""
    state = " Withdrawn." * attempt.withdrawn
    return f"{attempt.student or 'No student'}: {attempt}{kept}.{state}"
