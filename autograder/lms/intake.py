"""From a download of submissions to the attempts in it, each with its student."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice, product
from os.path import commonprefix
from pathlib import Path

from autograder.faults import Unreadable
from autograder.flags import Flag, Flags
from autograder.lms.attempt import Attempt
from autograder.lms.labels import Label, label_files, moodle_prefix
from autograder.lms.matching import match_senders
from autograder.lms.students import Directory, Student
from autograder.submissions.entries import Entry, file_entry, folder_entries, open_zip, zip_entries
from autograder.submissions.notebook import HomeworkSignature, Notebook
from autograder.submissions.selection import read_entries
from raterlib.errors import UserError
from raterlib.text import first_few

MAX_DOWNLOAD_FILES = 500_000
# Canvas gives feedback the name of the student's own file, so it must be of the same kind.
CANVAS_FORMS = (".ipynb", ".zip", ".py")

WithFiles = tuple[Attempt, list[Entry]]


@contextmanager
def open_download(
    download: Path, students: Sequence[Student], homework: HomeworkSignature
) -> Iterator[list[WithFiles]]:
    """The attempts in a folder or zip of submissions, or in a single one."""
    if not download.exists():
        raise UserError(f"There is no file or folder at {download}.")
    directory = Directory(students)
    with ExitStack() as open_files:
        try:
            labels = _labels_in(download, directory, open_files)
        except Unreadable as error:
            raise UserError(f"Can't read the submissions: {error}") from error
        yield list(attempts_in(labels, directory, homework))


def _labels_in(download: Path, directory: Directory, open_files: ExitStack) -> list[Label]:
    if download.is_dir():
        entries = _within_the_limit(folder_entries(download))
        if len(entries) == 1 and entries[0].refusal and entries[0].parts == (download.name,):
            raise Unreadable(f"{download} {entries[0].refusal}.")
        return label_files(entries, directory)
    itself = label_files([file_entry(download.resolve(), (download.name,))], directory)
    if download.suffix.lower() != ".zip" and not zipfile.is_zipfile(download):
        return itself
    archive = open_files.enter_context(open_zip(download, download.name))
    inside = label_files(_within_the_limit(zip_entries(archive)), directory)
    holds_a_class = any(label.aliases or label.platform != "plain" for label in inside)
    is_one_students = not holds_a_class and any(_names_student(x, directory) for x in itself)
    return itself if is_one_students else inside


def _names_student(label: Label, directory: Directory) -> bool:
    return bool(label.aliases or directory.with_platform_id(label.platform, label.platform_id))


def _within_the_limit(listing: Iterator[Entry]) -> list[Entry]:
    entries = list(islice(listing, MAX_DOWNLOAD_FILES + 1))
    if len(entries) > MAX_DOWNLOAD_FILES:
        raise Unreadable(f"they hold more than the limit of {MAX_DOWNLOAD_FILES:,} files.")
    return entries


def attempts_in(
    labels: Sequence[Label], directory: Directory, homework: HomeworkSignature
) -> Iterator[WithFiles]:
    sent: dict[str, list[Label]] = defaultdict(list)
    for label in labels:
        sent[f"{label.platform}:{label.sender}"].append(label)
    senders = {key: _by_attempt(own) for key, own in sent.items()}

    def read_latest(key: str) -> Notebook | str:
        try:
            return read_entries(_files(senders[key][-1]), homework)
        except Unreadable as error:
            return str(error)

    latest = {key: own[-1][0] for key, own in senders.items()}
    matches = match_senders(latest, directory, read_latest)
    teams, named_files = defaultdict(list), defaultdict(list)
    for key, student in matches.owners.items():
        for label in sent[key]:
            teams[label.platform_id].append(student.id)
        if latest[key].platform == "plain":
            named_files[student.id].append(key)
    for key, student in matches.owners.items():
        for own in senders[key] if latest[key].platform != "plain" else ():
            attempt = _attempt(student.id, own, matches.flags.get(key, {}))
            team = teams[own[0].platform_id]
            yield _shared(attempt, student, team) if own[0].in_group else attempt, _files(own)
    for key, members in matches.groups.items():
        for own, member in product(senders[key], members):
            team = [each.id for each in members]
            yield _shared(_attempt(member.id, own, {}), member, team), _files(own)
    # A file that the instructor named after a student and put beside a download comes after it.
    for student_id, keys in named_files.items():
        flags = {flag: text for key in keys for flag, text in matches.flags.get(key, {}).items()}
        own = [label for key in keys for label in sent[key]]
        yield _attempt(student_id, own, flags), _files(own)
    for key, doubt in matches.reasons.items():
        yield replace(_attempt(None, sent[key], {}), doubt=doubt), _files(sent[key])


def _by_attempt(labels: list[Label]) -> list[list[Label]]:
    """One sender's labels, by attempt and in order. Without times they are all one attempt."""
    if not all(label.time for label in labels):
        return [labels]
    times = sorted({label.time for label in labels})
    return [[label for label in labels if label.time == time] for time in times]


def _files(labels: Sequence[Label]) -> list[Entry]:
    return [entry for label in labels for entry in label.files]


def _attempt(student: str | None, labels: Sequence[Label], flags: Flags) -> Attempt:
    first, flags = labels[0], dict(flags)
    source = first_few([place for label in labels for place in _places(label)])
    if any(label.late for label in labels):
        flags[Flag.LATE] = f"{first.platform.capitalize()} marks it as late."
    if len(labels) > 1 and first.platform == "plain":
        flags[Flag.SEVERAL_FILES] = f"Several files have this student's name: {source}."
    if len(labels) > 1 and first.platform == "brightspace" and not all(x.time for x in labels):
        flags[Flag.SEVERAL_ATTEMPTS] = (
            "The attempts' dates can't be read, so the fullest one counts."
        )
    serial, time = max(label.serial for label in labels), min(label.time for label in labels)
    place = first.platform, first.platform_id, serial, time, _feedback_name(labels)
    return Attempt(source, student, "", *place, flags=flags, sender=first.sender)


def _feedback_name(labels: Sequence[Label]) -> str:
    for form in CANVAS_FORMS if labels[0].platform == "canvas" else (".html",):
        for label in labels:
            if label.feedback_prefix and form in (".html", label.files[0].suffix):
                return f"{label.feedback_prefix}feedback{form}"
    return ""


def _shared(attempt: Attempt, member: Student, members: Sequence[str]) -> Attempt:
    """One member's copy of a group's attempt."""
    attempt = replace(attempt, members=tuple(sorted(set(members))))
    if attempt.platform != "moodle":
        return attempt
    # Under the team's number, the feedback would reach whichever participant has that number.
    own = member.platform_ids.get("moodle", "")
    name = own and f"{moodle_prefix(member.name, own)}feedback.html"
    return replace(attempt, platform_id=own, feedback_name=name)


def _places(label: Label) -> list[str]:
    """Where the files are in the download: their folder if they share one, else their names."""
    if label.platform == "plain":
        return [label.sender]
    folder = "/".join(commonprefix([e.parts for e in label.files]))  # noqa: RUF071 (by whole parts)
    if folder and label.platform not in ("canvas", "blackboard"):
        return [folder]
    return [entry.name for entry in label.files]
