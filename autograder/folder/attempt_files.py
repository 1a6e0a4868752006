"""The copy of each attempt's files that the issued folder keeps."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from autograder.faults import GraderFault, Unreadable
from autograder.files import checksum
from autograder.folder import layout
from autograder.folder.storage import read_or_empty
from autograder.lms.attempt import Attempt
from autograder.submissions.entries import MB, Entry, zip_entries
from autograder.submissions.notebook import HomeworkSignature
from autograder.submissions.selection import MAX_ENTRIES, MAX_UNPACKED_MB, read_entries

SUFFIXES = (".ipynb", ".zip", ".py", ".html", ".pdf", ".txt")
ZIP_DATES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


def with_files(
    attempt: Attempt, entries: Sequence[Entry], homework: HomeworkSignature
) -> tuple[Attempt, bytes]:
    """The attempt with all that its files say of it, and the bytes that belong at its `path`."""
    attempt = replace(attempt, dated=max((each.modified for each in entries), default=()))
    try:
        files = _contents(entries, homework)
    except Unreadable as reason:
        sizes = repr([entry.size for entry in entries]).encode()
        return replace(attempt, digest=digest_of_files([sizes]), refusal=str(reason)), b""
    parts, data = (files[0][0].parts, files[0][1]) if len(files) == 1 else ((), _zipped(files))
    digest = digest_of_files([content for _, content in files])
    return kept_as(replace(attempt, digest=digest, parts=parts), data), data


def kept_as(attempt: Attempt, data: bytes) -> Attempt:
    name = attempt.parts[-1].lower() if attempt.parts else ".zip"
    suffix = next((each for each in SUFFIXES if name.endswith(each)), "")
    path = f"{layout.ATTEMPTS}/{attempt.student or 'unmatched'}-{checksum(data)}{suffix}"
    return replace(attempt, path=path, checksum=checksum(data))


def kept_entries(attempt: Attempt, folder: Path) -> list[Entry]:
    """The files as they were handed in. Raises `Unreadable` if they were refused."""
    if attempt.refusal:
        raise Unreadable(attempt.refusal)
    data = read_or_empty(folder / attempt.path)
    if checksum(data) != attempt.checksum:
        raise GraderFault(
            f"{attempt.path} is missing or was changed after it was kept. To restore it, grade "
            "the download that it came in again."
        )
    if attempt.parts:
        return [Entry(attempt.parts, len(data), (), lambda: io.BytesIO(data))]
    return list(zip_entries(zipfile.ZipFile(io.BytesIO(data))))


def digest_of_files(contents: Sequence[bytes]) -> str:
    return checksum(b"".join(sorted(hashlib.sha256(data).digest() for data in contents)))


def _contents(entries: Sequence[Entry], homework: HomeworkSignature) -> list[tuple[Entry, bytes]]:
    contents = []
    if len(entries) <= MAX_ENTRIES and sum(e.size for e in entries) <= MAX_UNPACKED_MB * MB:
        for entry in entries:
            with suppress(Unreadable):
                contents.append((entry, entry.read()))
    if len(contents) < len(entries):
        read_entries(entries, homework)  # raises, unless what can't be read is of no account
    return contents


def _zipped(contents: Sequence[tuple[Entry, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for entry, data in contents:
            # Of two equally full notebooks, the one that was saved last is graded.
            year, month, day, hour, minute, second = sorted([entry.modified, *ZIP_DATES])[1]
            member = zipfile.ZipInfo(entry.name, (year, month, day, hour, minute, second))
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
