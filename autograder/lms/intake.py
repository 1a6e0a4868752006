"""From a download of submissions to one notebook for each student."""

import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, takewhile
from pathlib import Path

from autograder.flags import Flag, Flags
from autograder.lms.labels import Label, Uploads, detect_platform, label_entries
from autograder.lms.matching import match_senders
from autograder.lms.named_files import label_plain
from autograder.lms.students import Directory, Student
from autograder.submissions import HomeworkSignature, Notebook, Unreadable, read_entries
from autograder.submissions.choosing import first_few
from autograder.submissions.entries import Entry, file_entry, folder_entries, open_zip, zip_entries
from raterlib.errors import UserError

MAX_DOWNLOAD_FILES = 500_000


@dataclass(frozen=True)
class Submission:
    """One of `notebook` and `unreadable` is set. `feedback_name` is the platform's name for one."""

    source: str
    flags: Flags = field(default_factory=dict)
    notebook: Notebook | None = None
    unreadable: str | None = None
    feedback_name: str | None = None


@dataclass(frozen=True)
class Intake:
    """Submissions by student id, in the roster's order, and (file name, reason) for the rest."""

    submissions: dict[str, Submission]
    unmatched: list[tuple[str, str]]
    platform: str = "plain"


def match_download(
    download: Path, students: Sequence[Student], homework: HomeworkSignature
) -> Intake:
    """Read a folder or zip of submissions, or a single one, and give each to its student."""
    if not download.exists():
        raise UserError(f"There is no file or folder at {download}.")
    directory = Directory(students)
    itself = [file_entry(download.resolve(), (download.name,))]
    try:
        if download.is_dir():
            entries = list(islice(folder_entries(download), MAX_DOWNLOAD_FILES + 1))
            if len(entries) == 1 and entries[0].refusal and entries[0].parts == (download.name,):
                raise Unreadable(f"{download} {entries[0].refusal}.")
            return _take_in(*_label(entries, directory), students, directory, homework)
        if download.suffix.lower() != ".zip" and not zipfile.is_zipfile(download):
            return _take_in(*_label(itself, directory), students, directory, homework)
        with open_zip(download, download.name) as archive:
            platform, uploads = _label(list(zip_entries(archive)), directory)
            if platform == "plain" and not any(label.aliases for label in uploads):
                own_platform, own = _label(itself, directory)
                if any(_names_student(label, directory) for label in own):
                    platform, uploads = own_platform, own  # one student's zip, not a class's
            return _take_in(platform, uploads, students, directory, homework)
    except Unreadable as error:
        raise UserError(f"Can't read the submissions: {error}") from error


def _names_student(label: Label, directory: Directory) -> bool:
    return bool(label.aliases or directory.with_platform_id(label.platform, label.platform_id))


def _label(entries: list[Entry], directory: Directory) -> tuple[str, Uploads]:
    if len(entries) > MAX_DOWNLOAD_FILES:
        raise Unreadable(f"they hold more than the limit of {MAX_DOWNLOAD_FILES:,} files.")
    entries.sort(key=lambda entry: entry.parts)
    platform = detect_platform(entries, directory)
    uploads, rest = label_entries(platform, entries, directory)
    return platform, uploads | label_plain(rest, directory)


def _take_in(
    platform: str,
    uploads: Uploads,
    students: Sequence[Student],
    directory: Directory,
    homework: HomeworkSignature,
) -> Intake:
    labels: dict[str, list[Label]] = defaultdict(list)
    for label in uploads:
        labels[f"{label.platform}:{label.sender}"].append(label)

    @cache
    def read(counted: tuple[Label, ...]) -> Notebook | str:
        try:
            return read_entries([entry for label in counted for entry in uploads[label]], homework)
        except Unreadable as error:
            return str(error)

    senders = {key: _latest(attempts)[0] for key, attempts in labels.items()}
    matches = match_senders(senders, directory, lambda key: read(_latest(labels[key])))
    keys_of = defaultdict(list)
    for key, student in matches.owners.items():
        keys_of[student.id].append(key)
    submissions = {}
    for student in students:
        if keys := keys_of.get(student.id):
            counted = tuple(label for key in keys for label in _latest(labels[key]))
            flags = {
                flag: text for key in keys for flag, text in matches.flags.get(key, {}).items()
            }
            flags |= _platform_flags(student, counted, [x for key in keys for x in labels[key]])
            submissions[student.id] = _submission(counted, uploads, read(counted), flags)
    unmatched = [(_source(labels[key], uploads), why) for key, why in matches.reasons.items()]
    return Intake(submissions, sorted(unmatched), platform)


def _latest(attempts: Sequence[Label]) -> tuple[Label, ...]:
    """The last attempt or, if they can't be put in order, all of them."""
    if not all(label.time for label in attempts):
        return tuple(attempts)
    last = max(label.time for label in attempts)
    return tuple(label for label in attempts if label.time == last)


def _platform_flags(student: Student, counted: Sequence[Label], attempts: Sequence[Label]) -> Flags:
    flags = {}
    for label in counted:
        if label.late or student.platform_ids.get(f"{label.platform}_late") == label.platform_id:
            flags[Flag.LATE] = (
                f"{label.platform.capitalize()} marks it as late; no penalty is applied."
            )
        if label.in_group:
            flags[Flag.GROUP] = "A group handed it in; each member is graded on their own data."
    if len(counted) < len(attempts):
        count = len({label.time for label in attempts if label.time})
        last = max(label.time for label in counted)
        flags[Flag.SEVERAL_ATTEMPTS] = f"The latest of {count} attempts counts, from {last}."
    elif len(counted) > 1 and any(x.platform == "brightspace" and not x.time for x in counted):
        flags[Flag.SEVERAL_ATTEMPTS] = (
            "The attempts' dates can't be read, so the fullest one counts."
        )
    return flags


def _submission(
    counted: Sequence[Label], uploads: Uploads, notebook: Notebook | str, flags: Flags
) -> Submission:
    source = _source(counted, uploads)
    prefix = next((label.feedback_prefix for label in counted if label.feedback_prefix), None)
    feedback_name = f"{prefix}feedback.html" if prefix else None
    if isinstance(notebook, str):
        return Submission(source, flags, None, notebook, feedback_name)
    if sum(label.platform == "plain" for label in counted) and len(counted) > 1:
        flags[Flag.SEVERAL_FILES] = f"Several files have this student's name: {source}."
    return Submission(source, flags | notebook.flags, notebook, None, feedback_name)


def _source(labels: Sequence[Label], uploads: Uploads) -> str:
    """Where the files are in the download: their folder if they share one, else their names."""
    names = []
    for label in labels:
        entries = uploads[label]
        if label.platform == "plain":
            names.append(label.sender)
        elif label.platform in ("canvas", "blackboard") or len(entries) == 1:
            receipt = f"_attempt_{label.time.replace(' ', '-').replace(':', '-')}.txt"
            names += [e.name for e in entries if not e.name.endswith(receipt)] or [entries[0].name]
        else:
            columns = zip(*(entry.parts for entry in entries), strict=False)
            shared = [parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, columns)]
            names += ["/".join(shared)] if shared else [entry.name for entry in entries]
    return first_few(names)
