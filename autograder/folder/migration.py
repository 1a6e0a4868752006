"""Brings a folder of format 1 up to format 2. Format 1 kept results, but no notebooks."""

import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from autograder.files import PRIVATE, PRIVATE_FOLDER, write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.kept_files import Kept, keep_one
from autograder.folder.overrides import TOTAL, read_overrides
from autograder.folder.record import EARLIER_RESULTS, Attempt, Record
from autograder.folder.reported import (
    Circumstances,
    Ground,
    Reported,
    Standing,
    digest_of,
    digest_of_overrides,
)
from autograder.folder.settings import TEMPLATE, Settings
from autograder.lms import Origin, merge_students, read_roster
from autograder.lms.intake import late_note
from autograder.lms.labels import label_entries
from autograder.lms.students import Directory
from autograder.submissions.entries import ZIP_ERRORS, zip_entries
from raterlib.errors import UserError
from raterlib.tables import read_table

UNREADABLE = "An earlier version of raterlib could not read this submission, and did not keep it."


def migrate(folder: IssuedFolder) -> None:
    """Turn the old results into the record. The manifest is saved last, so this can be repeated."""
    if folder.manifest.format > 1:
        return
    if (folder.path / layout.RESULTS / layout.GRADES).exists():
        record, reported = _old_results(folder)
        record.save(folder.path)
        write_atomically(folder.path / layout.RECORD / layout.REPORTED, reported.text())
    if not (folder.path / layout.SETTINGS).exists():
        write_atomically(folder.path / layout.SETTINGS, TEMPLATE)
    with suppress(UserError):  # format 1 took no sections from the export
        export = read_roster(folder.path / folder.manifest.roster)
        folder.manifest.students = merge_students(folder.students, export)[: len(folder.students)]
    for name in set(layout.CONTENTS) - {layout.HANDOUT}:
        with suppress(OSError):
            path = folder.path / name
            path.chmod(PRIVATE_FOLDER if path.is_dir() else PRIVATE)
    folder.save()


def _old_results(folder: IssuedFolder) -> tuple[Record, Reported]:
    results, directory = folder.path / layout.RESULTS, Directory(folder.students)
    table = read_table(results / layout.GRADES, header_hint=["student", "status", "score"])
    points = {question.name: question.points for question in folder.issued_homework.questions}
    origins = _origins_by_page(results, directory)
    record, reported, attempts = Record(), Reported(1, sum(points.values())), []
    for row in (dict(zip(table.header, cells, strict=True)) for cells in table.rows):
        found = directory.with_alias(row.get("student", "").removeprefix("'"))
        if len(found) != 1 or not {"status", "score", "flags"} <= row.keys():
            raise UserError(
                f"{results / layout.GRADES} was edited, and its scores can't be carried over. "
                f"Move {results} away, and grade your downloads again."
            )
        student, flags = found[0].id, row["flags"].split()
        scores = {q: n for q in points if (n := table.number(row.get(q, ""))) is not None}
        if scores and Flag.OVERRIDDEN in flags:
            scores = _before_overrides(results, student) or scores
        total = table.number(row["score"])
        page = results / layout.FEEDBACK / f"{student}.html"
        data = page.read_bytes() if page.exists() else b""
        origin = origins.get(data, Origin(EARLIER_RESULTS))
        if Flag.LATE in flags:
            origin.flags[Flag.LATE] = late_note(origin.platform.replace("plain", "the platform"))
        if scores:
            shares = {q: score / points[q] for q, score in scores.items() if points.get(q)}
            kept = keep_one(folder.path, student, ("feedback.html",), data)
            attempts.append(
                Attempt(0, student, origin, kept, shares=shares, page_score=total if data else None)
            )
        elif row["status"] == "unreadable":
            attempts.append(Attempt(0, student, origin, Kept("", refusal=UNREADABLE)))
        number = len(attempts) if attempts and attempts[-1].student == student else 0
        reported.students[student] = Standing(
            row["status"], total, number, _grounds(folder, Flag.OVERRIDDEN in flags)
        )
    record.add(EARLIER_RESULTS, attempts)
    _note_overrides(folder, record, reported, points)
    return record, reported


def _grounds(folder: IssuedFolder, was_overridden: bool) -> dict[Ground, str]:
    return {
        Ground.HOMEWORK: digest_of(folder.manifest.version),
        Ground.SETTINGS: digest_of(Settings()),
        Ground.OVERRIDES: "unknown" if was_overridden else digest_of_overrides({}),
    }


def _before_overrides(results: Path, student: str) -> dict[str, float] | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(
            json.loads((results / ".cache" / f"{student}.json").read_bytes())["result"]["scores"]
        )
    return None


def _origins_by_page(results: Path, directory: Directory) -> dict[bytes, Origin]:
    """The names in the old feedback zip say which attempt was graded, so an older one can't win."""
    origins = {}
    for path in results.glob("feedback-*.zip"):
        platform = path.stem.removeprefix("feedback-")
        with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
            uploads, _ = label_entries(platform, list(zip_entries(archive)), directory)
            for label, (page, *_) in uploads.items():
                name = "" if platform == "canvas" else page.name  # Canvas can't show a web page
                place = label.platform_id, label.serial, label.time
                origins[page.read()] = Origin(EARLIER_RESULTS, platform, *place, name)
    return origins


def _note_overrides(
    folder: IssuedFolder, record: Record, reported: Reported, points: Mapping[str, float]
) -> None:
    """Remember what lay beneath each override, so that a change under it comes up for attention."""
    shares = {attempt.student: attempt.shares for attempt in record.attempts if attempt.shares}
    with suppress(UserError):  # grading will say what is wrong with the file
        for student, own in read_overrides(folder).items():
            earned = {q: share * points[q] for q, share in shares.get(student, {}).items()}
            final = [own[q].points if q in own else score for q, score in earned.items()]
            beneath = earned | ({TOTAL: sum(final)} if final else {})
            standing = reported.students.setdefault(student, Standing())
            standing.grounds[Ground.OVERRIDES] = digest_of_overrides(own)
            for name, override in own.items():
                standing.overrides[name] = Circumstances(
                    override.typed, override.note, None, beneath.get(name)
                )
