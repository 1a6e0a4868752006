"""Adds downloads, rosters and lasting options to the record."""

from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.faults import GraderFault, Unreadable
from autograder.files import WRITERS, checksum, write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.attempt_files import kept_entries, with_files
from autograder.folder.deadline import parse_time
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import read_overrides
from autograder.folder.record import TermRecord
from autograder.folder.storage import read_or_empty
from autograder.folder.withdrawing import attempt_named, download_named
from autograder.lms.attempt import Attempt
from autograder.lms.exports import read_export
from autograder.lms.gradebooks import Gradebook
from autograder.lms.intake import WithFiles, attempts_in, open_download
from autograder.lms.labels import label_files
from autograder.lms.merging import merge_students
from autograder.lms.rosters import read_roster
from autograder.lms.students import Directory
from autograder.submissions.entries import Entry
from raterlib.errors import UserError
from raterlib.text import first_few

# What a later download may say differently of the same attempt.
MAY_CHANGE = ("source", "doubt", "platform_id", "feedback_name", "flags", "sender")


def add_to_record(
    folder: IssuedFolder,
    record: TermRecord,
    paths: Sequence[Path],
    roster: Path | None = None,
    handed_in: Sequence[str] = (),
    **lasting: Any,
) -> list[str]:
    """Returns notes for the instructor. Nothing is saved if any of the additions is refused.

    `lasting` has the options of `raterlib grade` that hold until they are given again.
    """
    options = record.options
    notes = _update_students(folder, roster) if roster else []
    export = roster if roster and _is_an_export(roster) else None
    options |= {name: value for name, value in lasting.items() if value is not None}
    if lasting.get("column") or export:
        gradebook = gradebook_of(folder, options.get("column"), export)
        if gradebook.platform == "plain":
            options["column"] = None
            notes.append("--column was not used: a plain roster has no gradebook to fill in.")
    _match_strays(folder, record)
    downloads = _take_in(folder, record, paths)
    notes += _about_downloads(record, downloads)
    for typed in handed_in:
        _note_time(folder, record, typed, downloads)
    if not (record.attempts or paths or read_overrides(folder)):
        raise UserError("Nothing has been handed in yet. Name the submissions after the folder.")
    record.save()
    if roster:
        keep_export(folder, roster)
        folder.save()
    return notes


def gradebook_of(folder: IssuedFolder, column: str | None, export: Path | None = None) -> Gradebook:
    """The gradebook in `export`, or else in the one that the folder remembers."""
    path, homework = export or folder.path / folder.manifest.roster, folder.homework
    if not path.is_file():
        raise UserError(
            f"{path} is missing. Export the gradebook again, and pass it with --roster."
        )
    return Gradebook(path, homework.title, homework.points, column)


def _take_in(folder: IssuedFolder, record: TermRecord, paths: Sequence[Path]) -> list[str]:
    """Copy every attempt in the downloads into the record. Returns the downloads' ids."""
    ids, found, was_empty = [], [], not record.attempts
    now = datetime.now().astimezone().isoformat(" ", "seconds")
    for path in paths:
        if folder.path.is_relative_to(path.resolve()):
            raise UserError(f"{path} holds the issued folder itself. Name the submissions alone.")
        with open_download(path, folder.students, folder.signature) as uploads:
            attempts = _keep(folder, record, uploads, now)
        found += attempts
        ids += [record.add(path.resolve().name, now, attempts)] if attempts else []
    if paths and not was_empty and not any(attempt.student for attempt in found):
        example = "".join(f" For one, {each.source}: {each.doubt}" for each in found[:1])
        raise UserError(f"No file matches any student, so the results stay as they were.{example}")
    return ids


def _keep(
    folder: IssuedFolder, record: TermRecord, uploads: Sequence[WithFiles], seen: str
) -> list[Attempt]:
    """The attempts as the record is to have them. Files that it lacks are copied."""
    on_moodle = record.on_moodle()

    def keep(upload: WithFiles) -> Attempt:
        new, data = with_files(*upload, folder.signature)
        new = replace(new, seen=seen)
        known = _known_as(new, on_moodle.get(new.student, [])) or new
        known = _seen_again(record.attempts.get(known.id, known), new)
        if new.refusal or checksum(read_or_empty(folder.path / known.path)) == known.checksum:
            return known
        write_atomically(folder.path / new.path, data)
        return replace(known, path=new.path, checksum=new.checksum, parts=new.parts)

    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(keep, uploads))


def _seen_again(known: Attempt, new: Attempt) -> Attempt:
    """The download and roster of today may know more, as when a late mark has changed.

    A file's name outranks the id in its notebook, and a group keeps a member who has left.
    """
    if Flag.MATCHED_BY_NOTEBOOK_ID in new.flags.keys() - known.flags.keys():
        return known
    members = tuple(sorted({*known.members, *new.members}))
    return replace(known, members=members, **{name: getattr(new, name) for name in MAY_CHANGE})


def _known_as(new: Attempt, earlier: Sequence[Attempt]) -> Attempt | None:
    """Moodle numbers no upload, so only dates tell an old download from a return to old work."""
    same = [each for each in earlier if each.identity == new.identity]
    if same and same[-1] is not earlier[-1] and () < earlier[-1].dated < new.dated:
        return replace(new, is_repeat=True)
    return next((each for each in reversed(same) if each.dated <= new.dated), None)


def _about_downloads(record: TermRecord, ids: Sequence[str]) -> Iterator[str]:
    for id_ in filter(record.withdrawn.get, ids):
        number = list(record.downloads).index(id_) + 1
        yield (
            f"{record.downloads[id_].name} is download {number}, which you withdrew, so it does "
            f"not count. To restore it: raterlib withdraw DIR --download {number} --undo"
        )
    named = {attempt for id_ in ids for attempt in record.downloads[id_].attempts}
    yield from _about_order(record, named)


def _about_order(record: TermRecord, named: Collection[str]) -> Iterator[str]:
    """Uploads without a number or time count in the order of grading, which may not be theirs."""
    again, older = [], []
    for student, (*others, latest) in record.by_student().items():
        earlier = [a for a in others if a.platform == latest.platform and not any(a.moment)]
        if latest.id not in named:
            again += [student] * any(each.id in named for each in earlier)
        elif latest.platform == "moodle":
            older += [student] * any(() < latest.dated < each.dated for each in earlier)
    if older:
        yield (
            f"For {first_few(older)}, the files have older dates than some that were graded before "
            "them, but count as the latest. If this is an old download, withdraw those attempts."
        )
    if again:
        yield (
            f"For {first_few(again)}, the download has files that were graded before, and another "
            "attempt is still the latest. If they went back to these files, withdraw that attempt."
        )


def _note_time(folder: IssuedFolder, record: TermRecord, typed: str, named: Sequence[str]) -> None:
    """Take up a --handed-in: TIME, ID=TIME, ID/ATTEMPT=TIME or download/NUMBER=TIME."""
    whose, _, time = (part.strip() for part in typed.rpartition("="))
    try:
        parse_time(time)
    except ValueError as problem:
        raise UserError(f"--handed-in: {problem}.") from None
    if ":" not in time:
        raise UserError(f"--handed-in needs the time of day too, as in {time} 09:00.")
    student, _, number = whose.partition("/")
    if whose and (student != "download" or not number):
        chosen = attempt_named(record, folder.students, student, number)
        ids = [  # each member of a group has a copy of its attempt
            id_
            for id_, each in record.attempts.items()
            if each is chosen or (each.members and each.identity[1:] == chosen.identity[1:])
        ]
    else:
        untimed = [id_ for id_ in record.downloads if id_ not in record.times]
        ids = [download_named(record, number)] if whose else list(named or untimed)
        lacking = {id_ for id_, attempt in record.attempts.items() if attempt.lacks_a_time}
        ids = [id_ for id_ in ids if lacking.intersection(record.downloads[id_].attempts)]
        if not ids or (len(ids) > 1 and not named):
            raise UserError(
                "--handed-in is for a download that has work without a time, and Canvas's only if "
                f'it is marked late. Name that download, or a student: --handed-in "ID={time}"'
            )
    record.times |= dict.fromkeys(ids, time)


def _match_strays(folder: IssuedFolder, record: TermRecord) -> None:
    """A file that had no student may be the work of one who has since joined the roster."""
    unmatched = {attempt.id: attempt for attempt in record.unmatched() if not attempt.student}
    directory = Directory(folder.students)
    for id_, download in record.downloads.items() if unmatched else ():
        files: dict[str, list[Entry]] = {}
        for stray in filter(unmatched.get, download.attempts):
            with suppress(GraderFault, Unreadable):
                files[stray] = kept_entries(unmatched[stray], folder.path)
        entries = [entry for own in files.values() for entry in own]
        # Beside the rest of its download, a file for someone who has work there was in doubt.
        settled = {None, *(record.attempts[each].student for each in download.attempts)}
        uploads = attempts_in(label_files(entries, directory), directory, folder.signature)
        if found := [(upload, own) for upload, own in uploads if upload.student not in settled]:
            placed = {entry for _, own in found for entry in own}
            gone = {stray for stray, own in files.items() if placed.issuperset(own)}
            new = {each.id: each for each in _keep(folder, record, found, download.seen)}
            record.attempts |= new
            kept = [each for each in download.attempts if each not in gone]
            record.downloads[id_] = replace(download, attempts=[*kept, *new])


def _update_students(folder: IssuedFolder, roster: Path) -> list[str]:
    """Take up a roster's names, ids, sections and drops. Only issuing can add a student."""
    if read_export(roster).is_blind:
        return []
    issued = len(folder.students)
    merged = merge_students(folder.students, read_roster(roster))
    folder.manifest.students = merged[:issued]
    if new := [student.id for student in merged[issued:]]:
        return [f"These have no table yet. To add them, issue with this roster: {first_few(new)}."]
    return []


def _is_an_export(roster: Path) -> bool:
    return read_export(roster).platform != "plain"


def keep_export(folder: IssuedFolder, roster: Path) -> None:
    """Remember the roster as the gradebook to fill in. A plain list never displaces an export."""
    if not (folder.path / folder.manifest.roster).is_file() or _is_an_export(roster):
        folder.manifest.roster = f"{layout.ROSTER}/export{roster.suffix.lower()}"
        write_atomically(folder.path / folder.manifest.roster, roster.read_bytes())
