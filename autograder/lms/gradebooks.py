"""The file of scores that the course platform imports. It is the platform's export, cut down."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from autograder.files import spreadsheet_text
from autograder.lms.exports import Export, GradeColumn, canvas_points_row, read_export, title_key
from autograder.lms.merging import owners_by_line
from autograder.lms.students import Student
from raterlib.errors import UserError

Score = float | Literal["excused"]

EXCUSED = ("ex", "excused", "exempt")
# The columns that say who a row is. Canvas needs this order, and Brightspace refuses any others.
IDENTITY = {
    "canvas": ("name", "last", "first", "canvas", "number", "login", "section"),
    "brightspace": ("number", "login"),
}
END_OF_LINE = "End-of-Line Indicator"
MOODLE_ADVICE = (
    'When you upload the worksheet, tick "Allow updating records that have been modified more '
    'recently in Moodle". Otherwise Moodle skips everyone who has had feedback or a grade since '
    "you downloaded it."
)


class Gradebook:
    """One column of a platform's export. Opening it checks `column`, before any notebook runs."""

    def __init__(self, path: Path, title: str, possible: float, column: str | None = None) -> None:
        self.path, self.title, self.possible = path, title, possible
        self.export = read_export(path)
        self.table, self.platform = self.export.table, self.export.platform
        self.notes: list[str] = []
        self.target = None if self.platform == "plain" else self._choose_column(column)
        self.stated = self.table.number(self.target.maximum) if self.target else None
        self.maximum = self.stated or possible
        # With semicolons, decimal commas may be a spreadsheet's doing rather than the platform's.
        self._decimal_comma = self.table.delimiter != ";" and self.table.decimal_marks == {","}

    def import_file(
        self,
        students: Sequence[Student],
        scores: Mapping[str, Score],
        participants: Mapping[str, str],
    ) -> dict[str, bytes]:
        """The file by its name, if one can be made. What the instructor should know joins `notes`.

        `participants` gives the student behind each number in the Moodle downloads.
        """
        if self.platform == "plain" or not self._is_fillable(participants):
            return {}
        if self.maximum != self.possible:
            self.notes.append(
                f"Scores are scaled from {self.possible:g} to the column's {self.maximum:g} points."
            )
        elif self.target and not self.stated:
            self.notes.append(
                f"The export gives no maximum, so scores are out of {self.possible:g}."
            )
        if "moodle" in self.export.roles:
            self.notes.append(MOODLE_ADVICE)
        if self.platform == "gradescope":
            self.notes.append("Gradescope can't import scores: the file is for your own gradebook.")
        owners = self._owners_by_line(students, participants)
        if absent := sorted(scores.keys() - owners.values()):
            self.notes.append(
                f"Graded, but not in the export or the import file: {', '.join(absent)}."
            )
        places = self._places()
        rows = [*self._head(places), *self._body(places, owners, scores)]
        buffer = io.StringIO()
        quote_all = self.platform == "blackboard"
        csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(
            rows
        )
        encoding = "utf-8-sig" if self.path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"
        return {f"import-{self.platform}.csv": buffer.getvalue().encode(encoding)}

    def _choose_column(self, wanted: str | None) -> GradeColumn | None:
        """The column that is asked for or has the homework's very title; None for a new one."""
        if self.export.only_column or "moodle" in self.export.roles:
            return self.export.only_column
        header, columns = self.table.header, self.export.grade_columns
        name = (wanted or self.title).strip()
        found = (
            [c for c in columns if header[c.place] == name]
            or [c for c in columns if c.title == name]
            or [c for c in columns if title_key(c.title) == title_key(name)]
        )
        if len(found) == 1:
            return found[0]
        choices = ", ".join(repr(header[c.place] if found else c.title) for c in found or columns)
        problem = (
            f"The export has {'several columns' if found else 'no points column'} named {name!r}"
        )
        if wanted:
            raise UserError(
                f"{problem}. Choose from: {choices or '(none)'}. If the assignment is "
                "newer than the export, export the gradebook again and pass that with --roster."
            )
        advice = (
            f" To fill in an existing one, pass --column. It has: {choices}." if choices else ""
        )
        self.notes.append(f"{problem}, so the import file adds a new one.{advice}")
        if self.platform == "blackboard":
            self.notes.append(
                "Blackboard makes a new column as text worth no points; edit it afterwards."
            )
        return None

    def _is_fillable(self, participants: Mapping[str, str]) -> bool:
        if "moodle" not in self.export.roles:
            return True
        if self.target is None:
            problem = "set the Moodle assignment's grade type to Point."
        elif participants and participants.keys().isdisjoint(self._participants().values()):
            # Moodle numbers its participants afresh for each assignment.
            problem = (
                "the Moodle worksheet is another assignment's. Download this assignment's grading "
                "worksheet and pass it with --roster."
            )
        else:
            return True
        self.notes.append(f"No import file was made: {problem}")
        return False

    def _participants(self) -> dict[int, str]:
        numbers = (re.sub(r"\D", "", self.export.cell(row, "moodle")) for row in self.table.rows)
        return dict(zip(self.table.lines, numbers, strict=True))

    def _owners_by_line(
        self, students: Sequence[Student], participants: Mapping[str, str]
    ) -> dict[int, str]:
        if self.export.is_blind:
            return {line: participants.get(n, "") for line, n in self._participants().items()}
        return owners_by_line(students, self.export, self.path.name)

    def _head(self, places: Sequence[int]) -> Iterator[list[str]]:
        suffix = " Points Grade" if self.platform == "brightspace" else ""
        # Platforms put a column into the assignment that has its title, so a new one must differ.
        taken = title_key(self.title) in {title_key(c.title) for c in self.export.grade_columns}
        new_heading = self.title + (" (raterlib)" if taken else "") + suffix
        heading = self.table.header[self.target.place] if self.target else new_heading
        header = self._row(places, self.table.header, heading, END_OF_LINE)
        yield header
        if self.platform == "canvas":
            labels = canvas_points_row(self.table, self.export.roles)
            label = self._row(places, labels, "", "")[0] if labels else "Points Possible"
            stated = self.stated if self.target else self.possible
            maximum = "" if stated is None else self._format(stated)
            yield [f"    {label}", *[""] * (len(header) - 2), maximum]

    def _body(
        self, places: Sequence[int], owners: Mapping[int, str], scores: Mapping[str, Score]
    ) -> Iterator[list[str]]:
        """Only students with a score get a row, because an empty cell would erase their grade."""
        replaced, kept, by_hand, stays, refused = [], [], [], [], []
        for line, row in zip(self.table.lines, self.table.rows, strict=True):
            student = owners.get(line, "")
            old = row[self.target.place] if self.target else ""
            if (score := scores.get(student)) is None:
                stays += (
                    [f"{student} ({old})"] if student and self.table.number(old) is not None else []
                )
            elif old.lower() in EXCUSED:
                kept += [student] * (score != "excused")
            elif score == "excused" and self.platform != "canvas":
                by_hand.append(student)
            else:
                new = "EX" if score == "excused" else self._scaled(score)
                if (before := self.table.number(old)) is not None and self._format(before) != new:
                    replaced.append(f"{student} from {old} to {new}")
                if self.platform == "moodle" and self._moodle_skips(score, new):
                    refused.append(f"{student} ({new})")
                yield self._row(places, row, new, "#")
        for text, names in (
            ("Importing replaces these grades in the export", replaced),
            ("These have no score here, and keep the export's unless you clear it by hand", stays),
            ("Excused in the export, and so left out of the import file", kept),
            ("The import file can't excuse anyone, so excuse these on the platform", by_hand),
            ("Moodle may refuse a 0 or a score above the maximum, so check these there", refused),
        ):
            if names:
                self.notes.append(f"{text}: {', '.join(names)}.")

    def _moodle_skips(self, score: Score, written: str) -> bool:
        """The newest importer of worksheets takes a 0 for no grade, and says nothing."""
        is_extra = score != "excused" and score > self.possible
        return is_extra or (written == "0" and "moodle" in self.export.roles)

    def _scaled(self, score: float) -> str:
        return self._format(score * self.maximum / self.possible if self.possible else score)

    def _format(self, value: float) -> str:
        # Rounding must not lift full marks above a maximum such as 6.667.
        value = value if round(value, 2) > self.maximum >= round(value, 5) else round(value, 2)
        text = f"{value + 0.0:.5f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if self._decimal_comma else text

    def _places(self) -> list[int]:
        """The export's columns to keep. Importing other assignments' would undo newer grades."""
        roles = self.export.roles
        if grade := self.export.only_column:
            every = range(len(self.table.header))
            return [place for place in every if not _holds_comments(self.export, grade, place)]
        if self.platform in IDENTITY:
            return [roles[role] for role in IDENTITY[self.platform] if role in roles]
        return sorted({place for role, place in roles.items() if role not in ("section", "group")})

    def _row(self, places: Sequence[int], row: Sequence[str], grade: str, ending: str) -> list[str]:
        roles = self.export.roles
        keys = {place for role, place in roles.items() if role in ("login", "email")}
        cells = {place: _as_text(row[place], place in keys) for place in places}
        for place in (roles[r] for r in ("canvas", "number") if roles.get(r) in cells):
            cells[place] = cells[place].removesuffix(".0")
        if self.export.only_column:
            return list((cells | {self.export.only_column.place: grade}).values())
        line = list(cells.values())
        if self.platform == "canvas" and "section" not in roles:
            line.append("Section" if row is self.table.header else "")
        line.append(_as_text(grade, is_key=False))
        return [*line, ending] if self.platform == "brightspace" else line


def _holds_comments(export: Export, grade: GradeColumn, place: int) -> bool:
    """Importing a worksheet's comments would wipe newer ones. Only they can have empty cells."""
    if export.platform != "moodle":
        return False
    is_named = title_key(export.table.header[place]) == "feedbackcomments"
    return is_named or (place > grade.place + 3 and not all(r[place] for r in export.table.rows))


def _as_text(cell: str, is_key: bool) -> str:
    """Guard against formulas, but leave what the platform must read back unchanged."""
    harmless = r"[-+@]?[\w.@+-]*" if is_key else r"-?[\d.,]*"
    return cell if re.fullmatch(harmless, cell) else str(spreadsheet_text(cell))
