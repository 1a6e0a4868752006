"""Opens a folder for a command, and brings one of format 1 or 2 up to date on the way.

Format 1 kept results, but no notebooks. Format 2 kept its record in one file. The manifest is saved
after all else is written, so a migration that was cut short is simply done again.
"""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from autograder.faults import Unreadable
from autograder.files import PRIVATE, PRIVATE_FOLDER, checksum, share_like_parent, write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.attempt_files import digest_of_files, kept_as, kept_entries
from autograder.folder.formats import FORMAT
from autograder.folder.issued import IssuedFolder, locked
from autograder.folder.overrides import TOTAL, digest_of_overrides, read_overrides
from autograder.folder.record import START_AGAIN, LogEntry, TermRecord
from autograder.folder.reported import (
    Circumstances,
    Ground,
    ReportedGrade,
    ReportedPoints,
    ReportedRun,
)
from autograder.folder.results_swap import recover
from autograder.folder.settings import BY_NAME, TEMPLATE, Settings, parse_settings
from autograder.folder.storage import digest_of, packed, read_or_empty
from autograder.lms.attempt import Attempt
from autograder.lms.labels import PATTERNS, label_files
from autograder.lms.merging import merge_students
from autograder.lms.rosters import read_roster
from autograder.lms.students import Directory
from autograder.submissions.entries import ZIP_ERRORS, zip_entries
from raterlib.errors import UserError
from raterlib.tables import read_table

OLD_REPORTED = ".reported.json"
EARLIER_RESULTS = "the results of an earlier version"
UNREADABLE = "An earlier version of raterlib could not read this submission, and did not keep it."
PROMISE = (
    "\n# This folder's handout promised half the points for follow-through.\nfollow_through: 50%\n"
)
# A row of grades.csv, with its numbers read.
Row = dict[str, Any]


@contextmanager
def working_on(path: Path) -> Iterator[IssuedFolder]:
    """The folder in the newest format, which no other command can change meanwhile."""
    IssuedFolder.open(path)  # before the lock, which would leave a file in a wrong folder
    with locked(path):
        folder = IssuedFolder.open(path)
        migrate(folder)
        yield folder


def migrate(folder: IssuedFolder) -> None:
    """The caller must hold the folder's lock."""
    path, format_ = folder.path, folder.manifest.format
    if rival := next(path.glob("issued?*.json"), None):
        raise UserError(
            f"{rival} looks like a second {layout.MANIFEST}, as when two synced copies "
            "change at once. Keep the newer under that name, move the other away, and issue again."
        )
    recover(path)
    # A synced copy's file may come after this folder was migrated.
    records = sorted((path / layout.RECORD).glob("record*.json")) if format_ > 1 else []
    numbered = {key: id_ for file in records for key, id_ in _convert_record(file, path).items()}
    if format_ < FORMAT:
        reported = _from_format_1(folder) if format_ == 1 else _from_format_2(folder, numbered)
        log = sorted(file.name for file in (path / layout.LOG).glob("*.gz"))
        if reported.run:
            reported = replace(reported, log=log, files=_old_results_files(folder))
            write_atomically(path / layout.RECORD / layout.REPORTED, packed(reported))
        _state_the_promise(folder)
        folder.save()
        records += [path / layout.RECORD / OLD_REPORTED, *(path / layout.CACHE).glob("[0-9]*.json")]
    for old in records:
        old.unlink(missing_ok=True)


def _state_the_promise(folder: IssuedFolder) -> None:
    """Where the text can't take a further line, the manifest's share holds all the same."""
    file = folder.path / layout.SETTINGS
    text, settings = read_or_empty(file) or TEMPLATE.encode(), folder.settings
    text += PROMISE.replace("\n", "\r\n" if b"\r\n" in text else "\n").encode()
    with suppress(UserError):
        if parse_settings(text) == settings:
            write_atomically(file, text)


def _old_results_files(folder: IssuedFolder) -> list[str]:
    each_student = ["feedback/{}.html", "staff/{}.html", "staff/copied/{}.html"]
    each_student += ["solutions/{}.ipynb", ".cache/{}.json"]
    return [
        OLD_REPORTED,
        *(form.format(student.id) for form in each_student for student in folder.students),
        *(form.format(name) for form in ("import-{}.csv", "feedback-{}.zip") for name in PATTERNS),
    ]


def _old_rows(folder: IssuedFolder) -> dict[str, Row]:
    file, directory = folder.path / layout.RESULTS / layout.GRADES, Directory(folder.students)
    table, rows = read_table(file, header_hint=["student", "status", "score"]), {}
    numbers = ["score", *(question.name for question in folder.issued_homework.questions)]
    for row in (dict(zip(table.header, cells, strict=True)) for cells in table.rows):
        found = directory.with_alias(row.get("student", "").removeprefix("'"))
        if len(found) != 1 or not {"status", "score", "flags"} <= row.keys():
            raise UserError(
                f"{file} was edited, and its scores can't be carried over. "
                f"Move {file.parent} away, and grade your downloads again."
            )
        rows[found[0].id] = row | {name: table.number(row.get(name, "")) for name in numbers}
    return rows


def _old_json(file: Path) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(file.read_bytes())
    return {}


# ---- Format 2


def _convert_record(file: Path, folder: Path) -> dict[tuple[str | None, int], str]:
    """Write it to the log. Returns the attempts' ids by their students and old numbers."""
    entry, old = LogEntry(), _old_json(file)
    try:
        attempts = [_converted(each, old["downloads"], folder) for each in old["attempts"]]
        entry.attempts = {attempt.id: attempt for attempt in attempts}
        withdrawn = [attempts[a["number"] - 1].id for a in old["attempts"] if a["withdrawn"]]
        for each in old["downloads"]:
            id_ = entry.add(each["name"], each["seen"], [attempts[n - 1] for n in each["attempts"]])
            withdrawn += [id_] * each["withdrawn"]
        seconds, memory = old["limits"]["cell_seconds"], old["limits"]["memory_mb"]
        options = {"column": old["column"], "timeout": seconds, "memory": memory}
        seen = [datetime.fromisoformat(each["seen"]).timestamp() for each in old["downloads"]]
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{file} is damaged. {START_AGAIN}") from None
    entry.withdrawn = dict.fromkeys(withdrawn, True)
    entry.options = options | {"solutions": (folder / layout.RESULTS / layout.SOLUTIONS).exists()}
    entry.write(folder, int(max(seen, default=0)))
    return {(attempt.student, attempt.number): attempt.id for attempt in attempts}


def _converted(old: dict[str, Any], downloads: list[dict[str, Any]], folder: Path) -> Attempt:
    attempt = msgspec.convert(old | old["origin"] | old["kept"], Attempt)
    seen = next((each["seen"] for each in downloads if attempt.number in each["attempts"]), "")
    flags = {f: text.removesuffix(" No penalty is applied.") for f, text in attempt.flags.items()}
    attempt = replace(attempt, checksum=checksum(read_or_empty(folder / attempt.path)))
    is_intact = False
    with suppress(Unreadable, *ZIP_ERRORS):
        contents = [entry.read() for entry in kept_entries(attempt, folder)]
        is_intact = digest_of_files(contents) == attempt.digest
    return replace(
        attempt,
        seen=seen,
        flags=flags,
        checksum=attempt.checksum if is_intact else "",
        is_carried_over=attempt.source == EARLIER_RESULTS,
    )


def _from_format_2(folder: IssuedFolder, ids: Mapping[tuple[str | None, int], str]) -> ReportedRun:
    places = (folder.path / place / OLD_REPORTED for place in (layout.RESULTS, layout.RECORD))
    old, rows, students = max(map(_old_json, places), key=lambda each: each.get("run", 0)), {}, {}
    if old and not any((folder.path / layout.LOG).glob("*.gz")):
        raise UserError(f"{folder.path / layout.RECORD / 'record.json'} is missing. {START_AGAIN}")
    with suppress(UserError, OSError):  # the cache may do instead
        rows = _old_rows(folder)
    candidates, attempts = _by_old_digest(folder.settings), TermRecord(folder.path).by_student()
    for id_, row in old.get("students", {}).items():
        number, grounds = row["attempt"], row["grounds"]
        grade = msgspec.convert(row | {"attempt": ids.get((id_, number), "")}, ReportedGrade)
        grade.grounds.pop(Ground.LIMITS, None)
        if then := candidates.get(grounds.get("settings")):
            grade.grounds[Ground.SETTINGS] = then.digest
            rules = then.by_question(folder.issued_homework, grounds["homework"])
            cached = _old_json(folder.path / layout.CACHE / f"{number}.json").values()
            points, scorecard = _old_points(folder, grade, rows.get(id_), next(iter(cached), None))
            latest = attempts[id_][-1].id if id_ in attempts and then.attempts == "latest" else ""
            automatic = ReportedPoints(
                grade.attempt, latest, points, json.dumps(scorecard), "", rules, 0.5
            )
            grade = replace(grade, automatic=automatic if points else None)
        students[id_] = grade
    return ReportedRun(old.get("run", 0), old.get("possible", 0), students)


def _by_old_digest(now: Settings) -> dict[str, Settings]:
    """What the settings may have been at the last run, if rules were only added since."""
    names, found = ("attempts", *BY_NAME, "allow_solution"), {}
    for values in product(*((getattr(now, name), getattr(Settings(), name)) for name in names)):
        rules = dict(zip(names, values, strict=True))
        text = f"Settings({', '.join(f'{name}={value!a}' for name, value in rules.items())})"
        found[checksum(text.encode())[:8]] = Settings(follow_through=0.5, **rules)
    return found


def _old_points(
    folder: IssuedFolder, grade: ReportedGrade, row: Row | None, cached: dict[str, Any] | None
) -> tuple[dict[str, float], dict[str, Any] | None]:
    """The points before any override, and the cached scorecard if it agrees with them."""
    names = [question.name for question in folder.issued_homework.automatic]
    points = {q: row[q] for q in names} if row and row["score"] == grade.score else {}
    points |= {q: grade.overrides[q].points for q in points if q in grade.overrides}
    # The file does not say what lay beneath the override of a single answer.
    if None in points.values() or grade.overrides.keys() & folder.issued_homework.answers.keys():
        points = {}
    if cached and all(abs(cached["scores"].get(q, -1) - points[q]) < 0.001 for q in points):
        return cached["scores"], cached
    return points, None


# ---- Format 1


def _from_format_1(folder: IssuedFolder) -> ReportedRun:
    has_results = (folder.path / layout.RESULTS / layout.GRADES).exists()
    reported = _carry_over_results(folder) if has_results else ReportedRun()
    with suppress(UserError):  # format 1 took no sections from the export
        export = read_roster(folder.path / folder.manifest.roster)
        folder.manifest.students = merge_students(folder.students, export)[: len(folder.students)]
    for name in set(layout.CONTENTS) - {layout.HANDOUT}:
        with suppress(OSError):
            path = folder.path / name
            path.chmod(PRIVATE_FOLDER if path.is_dir() else PRIVATE)
            share_like_parent(path)
    return reported


def _carry_over_results(folder: IssuedFolder) -> ReportedRun:
    results, homework = folder.path / layout.RESULTS, folder.issued_homework
    points = {question.name: question.points for question in homework.questions}
    by_page = _attempts_by_page(results, Directory(folder.students))
    then, version = Settings(follow_through=0.5), digest_of(folder.manifest.version)
    rules = then.by_question(homework, version)
    students, attempts = {}, []
    for student, row in _old_rows(folder).items():
        flags, scores = row["flags"].split(), {q: row[q] for q in points if row[q] is not None}
        if scores and Flag.OVERRIDDEN in flags:
            cached = _old_json(results / ".cache" / f"{student}.json")
            scores = cached.get("result", {}).get("scores") or scores
        page = read_or_empty(results / layout.FEEDBACK / f"{student}.html")
        attempt = replace(by_page.get(page, Attempt(EARLIER_RESULTS)), student=student)
        late = f"{attempt.platform.replace('plain', 'the platform').capitalize()} marks it as late."
        attempt = replace(
            attempt, is_carried_over=True, flags={Flag.LATE: late} if "late" in flags else {}
        )
        if scores:
            attempt = replace(
                attempt,
                digest=digest_of_files([page]),
                parts=("feedback.html",),
                shares={q: score / points[q] for q, score in scores.items() if points.get(q)},
                page_score=row["score"] if page else None,
            )
            attempt = kept_as(attempt, page)
            write_atomically(folder.path / attempt.path, page)
            attempts.append(attempt)
        elif row["status"] == "unreadable":
            attempts.append(replace(attempt, refusal=UNREADABLE))
        id_ = attempt.id if attempts and attempts[-1].student == student else ""
        overrides = "unknown" if Flag.OVERRIDDEN in flags else digest_of_overrides({})
        grounds = {
            Ground.HOMEWORK: version,
            Ground.SETTINGS: then.digest,
            Ground.OVERRIDES: overrides,
        }
        automatic = ReportedPoints(id_, id_, scores, "null", "", rules, 0.5) if scores else None
        students[student] = ReportedGrade(row["status"], row["score"], id_, grounds, {}, automatic)
    entry = LogEntry()
    entry.add(EARLIER_RESULTS, datetime.now().astimezone().isoformat(" ", "seconds"), attempts)
    entry.write(folder.path, 0)
    _note_overrides(folder, students)
    return ReportedRun(1, homework.points, students)


def _attempts_by_page(results: Path, directory: Directory) -> dict[bytes, Attempt]:
    """The names in the old feedback zip say which attempt was graded, so an older one can't win."""
    found = {}
    for path in results.glob("feedback-*.zip"):
        platform = path.stem.removeprefix("feedback-")
        with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
            labels = label_files(list(zip_entries(archive)), directory, platform)
            for label in (label for label in labels if label.platform == platform):
                page = label.files[0]
                name = "" if platform == "canvas" else page.name  # Canvas can't show a web page
                place = platform, label.platform_id, label.serial, label.time
                found[page.read()] = Attempt(EARLIER_RESULTS, None, "", *place, name)
    return found


def _note_overrides(folder: IssuedFolder, students: dict[str, ReportedGrade]) -> None:
    """Remember what lay beneath each override, so that a change under it comes up for attention."""
    with suppress(UserError):  # grading will say what is wrong with the file
        for student, own in read_overrides(folder).items():
            grade = students.setdefault(student, ReportedGrade())
            earned = grade.automatic.points if grade.automatic else {}
            final = [own[q].points if q in own else score for q, score in earned.items()]
            beneath = earned | ({TOTAL: sum(final)} if final else {})
            grade.grounds[Ground.OVERRIDES] = digest_of_overrides(own)
            for name, each in own.items():
                grade.overrides[name] = Circumstances(
                    each.typed, each.note, None, beneath.get(name)
                )
