"""Recognising a platform's export: which columns say who a row is, and which hold grades."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from autograder.lms.students import name_words
from raterlib.errors import UserError
from raterlib.tables import Table, read_table

# For each role, the usual headings, the likeliest first.
HEADINGS = {
    "list": ("id",),
    "login": ("sis login id", "username", "user name", "login", "login id", "netid", "user id"),
    "number": (
        *("sis user id", "student id", "student_id", "id number", "orgdefinedid", "sid"),
        *("student number", "student no"),
    ),
    "email": ("email", "email address", "e-mail", "e-mail address", "mail"),
    "name": ("name", "full name", "student name", "student"),
    "first": ("first name", "firstname", "given name", "first"),
    "last": ("last name", "lastname", "surname", "family name", "last"),
}
HEADER_HINT = {heading for headings in HEADINGS.values() for heading in headings} - {"student"}
# These say where a student belongs, and not who they are.
PLACEMENTS = {"section": ("section", "sections"), "group": ("group", "group name", "team")}
EMAIL = r"[^@\s]+@[^@\s]+\.[^@\s]+"
BLACKBOARD_COLUMN = re.compile(r"(?P<title>.*?)\s*(?:\[(?P<facts>[^\[\]]*)\])?\s*\|\s*\d+")
BLACKBOARD_POINTS = re.compile(
    r"[^:]*: *(\d[\d.,]*)(?: (?!Percentage|Letter|Text|Complete)\D*)?", re.IGNORECASE
)


@dataclass(frozen=True)
class GradeColumn:
    """`maximum` is as the export writes it; empty if the export doesn't say."""

    place: int
    title: str
    maximum: str = ""


@dataclass(frozen=True)
class Export:
    """`roles` gives the places of the columns that identify a student.

    `only_column` is the grade column of an export that is about a single assignment.
    """

    platform: str
    table: Table
    roles: Mapping[str, int]
    grade_columns: list[GradeColumn] = field(default_factory=list)
    only_column: GradeColumn | None = None

    @property
    def is_blind(self) -> bool:
        """Whether it is a Moodle worksheet that gives participant numbers and no people."""
        return "moodle" in self.roles and self.roles.keys().isdisjoint(HEADINGS)

    def cell(self, row: tuple[str, ...], role: str) -> str:
        text = row[self.roles[role]] if role in self.roles else ""
        return text.removeprefix("#") if self.platform == "brightspace" else text


def read_export(path: Path) -> Export:
    table = read_table(path, header_hint=HEADER_HINT)
    roles = {
        role: place
        for role, headings in (HEADINGS | PLACEMENTS).items()
        if (place := _find(table, *headings)) is not None
    }
    if "email" not in roles and (place := _column_of(table, EMAIL)) is not None:
        if re.fullmatch(EMAIL, table.header[place]):
            raise UserError(f"{path.name} has no header. Add a first line such as: id,name,email")
        roles["email"] = place
    for recognise in RECOGNISERS:
        if export := recognise(table, roles):
            return export
    return Export("plain", table, roles)


def title_key(text: str) -> str:
    return "".join(name_words(text))


def _find(table: Table, *headings: str) -> int | None:
    keys = [title_key(heading) for heading in table.header]
    return next((keys.index(key) for key in map(title_key, headings) if key in keys), None)


def _all_match(table: Table, place: int, pattern: str) -> bool:
    return bool(table.rows) and all(re.fullmatch(pattern, row[place]) for row in table.rows)


def _column_of(table: Table, pattern: str) -> int | None:
    return next((i for i in range(len(table.header)) if _all_match(table, i, pattern)), None)


def _first_value(table: Table, place: int) -> str:
    return next((row[place] for row in table.rows if row[place]), "")


def canvas_points_row(table: Table, roles: Mapping[str, int]) -> tuple[str, ...] | None:
    """The row above the students that is labelled `Points Possible`, in whatever language."""
    label = roles.get("name", roles.get("last", 0))
    ids = [roles[role] for role in ("canvas", "login", "number", "section") if role in roles]
    above = takewhile(lambda row: not any(row[place] for place in ids), table.rows)
    return next((row for row in above if row[label]), None)


def _canvas(table: Table, roles: dict[str, int]) -> Export | None:
    if "list" not in roles or _find(table, "student", "lastname") is None:
        return None
    roles = {"canvas" if role == "list" else role: place for role, place in roles.items()}
    points = canvas_points_row(table, roles)
    if _find(table, "sis login id") is None and ("section" not in roles or points is None):
        return None
    columns = [
        GradeColumn(place, match[1], points[place] if points else "")
        for place, heading in enumerate(table.header)
        if (match := re.fullmatch(r"(.*) \(\d+\)", heading))
    ]
    return Export("canvas", table, roles, columns)


def _moodle_worksheet(table: Table, roles: dict[str, int]) -> Export | None:
    """Headings are translated, so the worksheet is also known by its shape."""
    identifier = _find(table, "identifier")
    grade, maximum = _find(table, "grade"), _find(table, "maximum grade")
    if identifier is None or grade is None:
        if not _all_match(table, 0, r"\D+\d+"):
            return None
        maximum = _column_of(table, r"\d+[.,]\d\d")
        is_blind = roles.keys() <= {"list", "group"}  # blind marking leaves out name and email
        if maximum is None or not (1 if is_blind else 3) < maximum <= len(table.header) - 4:
            return None
        if not is_blind and "email" not in roles:
            return None
        if maximum + 1 < len(table.header) and _all_match(table, maximum + 1, r"\d+[.,]\d\d"):
            maximum += 1  # everyone has a grade already
        if len({row[maximum] for row in table.rows}) > 1 or _find(table, "name", "first name"):
            return None
        identifier, grade = 0, maximum - 1
        if not is_blind:
            # The status follows the email, and for teams the group follows the status.
            group = {"group": roles["email"] + 2} if roles["email"] + 2 < grade else {}
            roles = group | roles | {"name": 1}
    roles = {role: place for role, place in roles.items() if place != identifier}
    roles["moodle"] = identifier
    if (status := _find(table, "status")) is not None:
        roles["status"] = status
    if maximum is None:  # graded on a scale of words
        return Export("moodle", table, roles)
    column = GradeColumn(grade, table.header[grade], _first_value(table, maximum))
    return Export("moodle", table, roles, [column], column)


def _moodle_gradebook(table: Table, roles: dict[str, int]) -> Export | None:
    if _find(table, "last downloaded from this course") is None:
        last = len(table.header) - 1
        is_timestamp = last > 3 and _all_match(table, last, r"1\d{9}")
        if not is_timestamp or "email" not in roles or len({row[last] for row in table.rows}) > 3:
            return None
        if last in roles.values() or not any(heading.endswith(")") for heading in table.header):
            return None
        roles = roles | {"first": 0, "last": 1}
        if roles["email"] == 5 and 2 not in roles.values():  # Moodle's default columns
            roles["number"] = 2
    columns = [
        GradeColumn(place, match[1])
        for place, heading in enumerate(table.header)
        if (match := re.fullmatch(r"[^:]+: (.*) \((?!Percentage|Letter|Feedback)[^()]+\)", heading))
    ]
    return Export("moodle", table, roles, columns)


def _blackboard(table: Table, roles: dict[str, int]) -> Export | None:
    matches = {
        place: match
        for place, heading in enumerate(table.header)
        if (match := BLACKBOARD_COLUMN.fullmatch(heading))
    }
    if "login" not in roles and matches and min(matches) >= 4:  # translated headings
        roles = {"last": 0, "first": 1, "login": 2, "number": 3}
    if "login" not in roles or (not matches and _find(table, "last access") is None):
        return None
    columns = [
        GradeColumn(place, match["title"], points[1])
        for place, match in matches.items()
        if (points := BLACKBOARD_POINTS.fullmatch(match["facts"] or ""))
    ]
    return Export("blackboard", table, roles | {"blackboard": roles["login"]}, columns)


def _brightspace(table: Table, roles: dict[str, int]) -> Export | None:
    if _find(table, "end-of-line indicator", "orgdefinedid") is None:
        return None
    columns = []
    for place, heading in enumerate(table.header):
        if match := re.fullmatch(r"(.*) Points Grade(?: <(.*)>)?", heading):
            maximum = re.search(r"MaxPoints:([\d.,]+)", match[2] or "")
            columns.append(GradeColumn(place, match[1], maximum[1] if maximum else ""))
    return Export("brightspace", table, roles, columns)


def _gradescope(table: Table, roles: dict[str, int]) -> Export | None:
    total, maximum = _find(table, "total score"), _find(table, "max points")
    if "email" not in roles:
        return None
    if total is not None and maximum is not None:
        found = {"gradescope": _find(table, "submission id")}
        found["lateness"] = _find(table, "lateness (h:m:s)")
        roles = roles | {role: place for role, place in found.items() if place is not None}
        column = GradeColumn(total, table.header[total], _first_value(table, maximum))
        return Export("gradescope", table, roles, [column], column)
    columns = [
        GradeColumn(place, heading, _first_value(table, table.header.index(twin)))
        for place, heading in enumerate(table.header)
        if (twin := f"{heading} - Max Points") in table.header
    ]
    if columns or ("SID" in table.header and "list" not in roles):
        return Export("gradescope", table, roles, columns)
    return None


RECOGNISERS: tuple[Callable[[Table, dict[str, int]], Export | None], ...] = (
    _canvas,
    _brightspace,
    _blackboard,
    _gradescope,
    _moodle_gradebook,
    _moodle_worksheet,
)
