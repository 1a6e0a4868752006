"""The students in a platform's export or a plain list."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.lms.exports import Export, canvas_points_row, read_export
from autograder.lms.students import Student, id_key, name_words
from raterlib.errors import UserError

MAX_ID_BYTES = 100
ID_ROLES = ("list", "login", "number", "email")
NOT_A_FILE_NAME = re.compile(
    r'[<>:"/\\|?*]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
ROUNDED_BY_SPREADSHEET = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
NO_VALUE = ("-", "n/a", "#n/a", "...")


@dataclass(frozen=True)
class Roster:
    """`platform` is canvas, moodle, blackboard, brightspace, gradescope or plain."""

    students: list[Student]
    platform: str
    notes: list[str]


def read_roster(path: Path) -> Roster:
    export = read_export(Path(path))
    by_line, notes = students_by_line(export, Path(path).name)
    return Roster(list(by_line.values()), export.platform, [*export.table.notes, *notes])


def students_by_line(export: Export, file_name: str) -> tuple[dict[int, Student], list[str]]:
    """The student on each line that has one, and notes on what was left out."""
    if export.is_blind:
        raise UserError(
            f"{file_name} is a worksheet with blind marking, so it names nobody. Issue from "
            "Moodle's gradebook export, and give this worksheet to `raterlib grade --roster`."
        )
    if not any(role in export.roles for role in (*ID_ROLES, "canvas")):
        raise UserError(
            f"{file_name} has no column of ids, logins, student numbers or emails; its header is "
            f"{', '.join(export.table.header)}. A plain roster starts with the line: id,name,email"
        )
    students, notes, problems = {}, [], []
    points_row = canvas_points_row(export.table, export.roles)
    for line, row in zip(export.table.lines, export.table.rows, strict=True):
        cells = {export.cell(row, role).lower() for role in export.roles} - {""}
        if export.platform == "canvas" and (row is points_row or not cells):
            continue  # points possible, posting policy
        if line == export.table.lines[-1] and _is_summary(row):
            notes.append(f"Line {line} sums up the others and was skipped.")
            continue
        if _is_test_student(export, row):
            notes.append(f"Line {line} is the platform's test student and was skipped.")
            continue
        try:
            students[line] = _student(export, row)
        except UserError as error:
            problems.append(f"line {line} {error}")
    problems += _duplicates(students)
    if problems:
        more = f"; and {len(problems) - 10} more" if len(problems) > 10 else ""
        raise UserError(f"Can't use {file_name} as a roster: {'; '.join(problems[:10])}{more}.")
    if not students:
        raise UserError(f"{file_name} lists no students.")
    return students, notes + _withdraw_shared_aliases(students)


def _is_summary(row: tuple[str, ...]) -> bool:
    label, *others = (cell for cell in row if cell)
    is_figure = [bool(re.fullmatch(r"[\d.,%#-]+", cell)) for cell in others]
    return label.lower().rstrip(":") in ("total", "average", "mean") and all(is_figure)


def _is_test_student(export: Export, row: tuple[str, ...]) -> bool:
    words = set(name_words(_name(export, row)))
    login, number = export.cell(row, "login").lower(), export.cell(row, "number")
    if export.platform == "canvas":
        return not number and (
            words == {"test", "student"} or bool(re.fullmatch("[0-9a-f]{40}", login))
        )
    if export.platform == "brightspace":
        return bool(words & {"zzdemo", "zzstudent"}) or words == {"demo", "student"}
    return export.platform == "blackboard" and login.endswith("_previewuser")


def _name(export: Export, row: tuple[str, ...]) -> str:
    name = export.cell(row, "name")
    if "first" in export.roles:
        name = f"{export.cell(row, 'first')} {export.cell(row, 'last') or name}"
    elif export.platform == "canvas":
        last, _, first = name.partition(",")
        name = f"{first} {last}"
    return " ".join((name or export.cell(row, "last")).split())


def _student(export: Export, row: tuple[str, ...]) -> Student:
    ids = {role: export.cell(row, role) for role in (*ID_ROLES, export.platform)}
    # pandas writes 4101 as 4101.0 in a column that has gaps.
    ids = {role: re.sub(r"^(\d+)\.0$", r"\1", text) for role, text in ids.items()}
    ids = {role: text for role, text in ids.items() if text and text.lower() not in NO_VALUE}
    for role, text in list(ids.items()):
        if ROUNDED_BY_SPREADSHEET.fullmatch(text):
            if role != "number" or len(ids) == 1:
                raise UserError(f"has the id {text}, which a spreadsheet has rounded")
            del ids[role]
    if "moodle" in ids:
        ids["moodle"] = re.sub(r"\D", "", ids["moodle"])
    # The instructor's own ids are used as given or refused; a platform offers several.
    roles = ("list",) if "list" in export.roles else (*ID_ROLES, "canvas")
    choices = [ids[role] for role in roles if role in ids]
    if not choices:
        raise UserError("has no id" if "list" in export.roles else "has no login, number or email")
    chosen = next(filter(_is_file_name, choices), None)
    if chosen is None:
        raise UserError(f"has the id {choices[0][:MAX_ID_BYTES]!r}, which can't be a file's name")
    aliases = unique_ids([chosen, *(ids[role] for role in ID_ROLES if role in ids)])
    email = ids.pop("email", "")
    is_late = re.search("[1-9]", export.cell(row, "lateness")) or re.search(
        r"\blate\b", export.cell(row, "status")
    )
    if is_late and export.platform in ids:
        ids[f"{export.platform}_late"] = ids[export.platform]
    section, group = export.cell(row, "section"), export.cell(row, "group")
    return Student(chosen, _name(export, row), email, aliases, ids, section, group)


def _is_file_name(text: str) -> bool:
    fits = text.isprintable() and len(text.encode()) <= MAX_ID_BYTES
    return fits and not NOT_A_FILE_NAME.search(text)


def unique_ids(texts: Iterable[str]) -> tuple[str, ...]:
    first_spellings: dict[str, str] = {}
    for text in texts:
        first_spellings.setdefault(id_key(text), text)
    return tuple(first_spellings.values())


def _shared(ids_by_line: Mapping[int, Iterable[str]]) -> dict[str, list[int]]:
    lines = defaultdict(list)
    for line, ids in ids_by_line.items():
        for text in filter(None, ids):
            lines[id_key(text)].append(line)
    return {key: found for key, found in lines.items() if len(found) > 1}


def _on_lines(lines: list[int]) -> str:
    return f"lines {', '.join(map(str, lines[:-1][:10]))} and {lines[-1]}"


def _duplicates(students: Mapping[int, Student]) -> list[str]:
    shared = _shared({line: [student.id] for line, student in students.items()})
    for kind in ("canvas", "moodle"):
        shared = shared or _shared({n: [s.platform_ids.get(kind, "")] for n, s in students.items()})
    return [f"{_on_lines(lines)} have the same id, {key!r}" for key, lines in shared.items()]


def _withdraw_shared_aliases(students: dict[int, Student]) -> list[str]:
    """An alias must lead to one student's data. Only a student whose id it is may keep it."""
    shared = _shared({line: student.aliases for line, student in students.items()})
    for line, student in students.items():
        kept = [a for a in student.aliases if a == student.id or id_key(a) not in shared]
        students[line] = replace(student, aliases=tuple(kept))
    return [
        f"{_on_lines(lines).capitalize()} share {key!r}; those students must type their ids: "
        f"{', '.join(students[line].id for line in lines[:10])}."
        for key, lines in shared.items()
    ]
