"""The files that go back to the platform: its own export with scores, and a zip of feedback."""

import codecs
import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.files import spreadsheet_text, zip_bytes
from autograder.lms.exports import (
    Export,
    GradeColumn,
    canvas_points_row,
    read_export,
    title_key,
)
from autograder.lms.intake import Intake
from autograder.lms.merging import recognise
from autograder.lms.rosters import students_by_line
from autograder.lms.students import Student
from raterlib.errors import UserError

EXCUSED = ("ex", "excused", "exempt")
CANVAS_ORDER = ("name", "last", "first", "canvas", "number", "login", "section")
END_OF_LINE = "End-of-Line Indicator"


@dataclass(frozen=True)
class Returned:
    files: dict[str, bytes]
    notes: list[str]


def gradebook_files(
    roster_path: Path,
    students: Sequence[Student],
    intake: Intake,
    scores: Mapping[str, float | None],
    feedback: Mapping[str, str],
    *,
    title: str,
    possible: float,
    column: str | None = None,
) -> Returned:
    """The import file for the roster's platform, and the feedback zip for the download's."""
    export = read_export(roster_path)
    files: dict[str, bytes] = {}
    notes: list[str] = []
    if export.platform == "plain":
        if column:
            notes.append("--column was not used: a plain roster has no gradebook to fill in.")
    elif "moodle" in export.roles and export.only_column is None:
        notes.append("No import file was made: set the Moodle assignment's grade type to Point.")
    elif _is_another_worksheet(export, intake):
        notes.append(
            "No import file was made: the Moodle worksheet is another assignment's. Download this "
            "assignment's grading worksheet and pass it with --roster."
        )
    else:
        target = _choose_column(export, title, column, notes)
        by_line = _scores_by_line(export, roster_path.name, students, scores, notes)
        rows = _Sheet(export, target, title, possible, notes).rows(by_line)
        has_mark = roster_path.read_bytes().startswith(codecs.BOM_UTF8)
        files[f"import-{export.platform}.csv"] = _csv_bytes(rows, export.platform, has_mark)
    if export.platform == "gradescope":
        notes.append("Gradescope can't import scores: the import file is for your own gradebook.")
    pages = {
        submission.feedback_name: feedback[student_id]
        for student_id, submission in intake.submissions.items()
        if submission.feedback_name and student_id in feedback
    }
    if pages:
        files[f"feedback-{intake.platform}.zip"] = zip_bytes(pages)
    return Returned(files, notes)


def _choose_column(
    export: Export, title: str, wanted: str | None, notes: list[str]
) -> GradeColumn | None:
    """The column that is asked for or has the homework's very title; None for a new one."""
    if export.only_column:
        return export.only_column
    header, columns = export.table.header, export.grade_columns
    name = (wanted or title).strip()
    found = (
        [c for c in columns if header[c.place] == name]
        or [c for c in columns if c.title == name]
        or [c for c in columns if title_key(c.title) == title_key(name)]
    )
    if len(found) == 1:
        return found[0]
    choices = ", ".join(repr(header[c.place] if found else c.title) for c in found or columns)
    problem = f"The export has {'several columns' if found else 'no points column'} named {name!r}"
    if wanted:
        raise UserError(
            f"{problem}. Choose from: {choices or '(none)'}. If the assignment is newer than the "
            "export, export the gradebook again and pass that with --roster."
        )
    advice = f" To fill one of {choices} instead, pass --column." if choices else ""
    notes.append(f"{problem}, so the import file adds a new one.{advice}")
    if export.platform == "blackboard":
        notes.append("Blackboard makes a new column as text worth no points; edit it afterwards.")
    return None


def _scores_by_line(
    export: Export,
    file_name: str,
    students: Sequence[Student],
    scores: Mapping[str, float | None],
    notes: list[str],
) -> dict[int, float | None]:
    by_line, _ = students_by_line(export, file_name)
    known = recognise(students, list(by_line.values()))
    listed = {student.id for student in known.values()}
    if absent := [key for key, score in scores.items() if score is not None and key not in listed]:
        notes.append(f"Graded, but not in the export or the import file: {', '.join(absent)}.")
    return {
        line: scores.get(known[row.id].id) if row.id in known else None
        for line, row in by_line.items()
    }


class _Sheet:
    """The export cut down to its students and one grade column.

    Other assignments' columns are left out: importing them would undo grades given since.
    """

    def __init__(
        self,
        export: Export,
        target: GradeColumn | None,
        title: str,
        possible: float,
        notes: list[str],
    ) -> None:
        self.export, self.table, self.target, self.notes = export, export.table, target, notes
        self.title, self.possible = title, possible
        stated = self.table.number(target.maximum) if target else None
        self.maximum = stated or possible
        if self.maximum != possible:
            notes.append(f"Scores are scaled from {possible:g} to the column's {stated:g} points.")
        elif target and not stated:
            notes.append(f"The export gives no maximum, so scores are out of {possible:g}.")
        # With semicolons, decimal commas may be a spreadsheet's doing rather than the platform's.
        self.decimal_comma = self.table.delimiter != ";" and self.table.decimal_marks == {","}

    def rows(self, scores: Mapping[int, float | None]) -> list[list[str]]:
        suffix = " Points Grade" if self.export.platform == "brightspace" else ""
        # Platforms put a column into the assignment that has its title, so a new one must differ.
        taken = title_key(self.title) in {title_key(c.title) for c in self.export.grade_columns}
        new_heading = self.title + (" (raterlib)" if taken else "") + suffix
        heading = self.table.header[self.target.place] if self.target else new_heading
        rows = [self._row(self.table.header, heading, END_OF_LINE)]
        if self.export.platform == "canvas":
            labels = canvas_points_row(self.table, self.export.roles)
            label = self._row(labels, "", "")[0] if labels else "Points Possible"
            padding = [""] * (len(rows[0]) - 2)
            stated = self.table.number(self.target.maximum) if self.target else self.possible
            rows.append([f"    {label}", *padding, "" if stated is None else self._format(stated)])
        replaced = kept = 0
        for line, row in zip(self.table.lines, self.table.rows, strict=True):
            if line in scores:
                old = row[self.target.place] if self.target else ""
                before, after = self._carry(old), self._grade(old, scores[line])
                replaced += before not in ("", after)
                kept += bool(before) and (scores[line] is None or old.lower() in EXCUSED)
                rows.append(self._row(row, after, "#"))
        if replaced:
            self.notes.append(f"Grades in the export that the import file changes: {replaced}.")
        if kept:
            self.notes.append(f"Grades kept from the export (excused, or not graded here): {kept}.")
        return rows

    def _grade(self, old: str, score: float | None) -> str:
        if score is None or old.lower() in EXCUSED:
            return self._carry(old)
        return self._format(score * self.maximum / self.possible if self.possible else score)

    def _carry(self, old: str) -> str:
        """A grade already given. An empty cell in its place would erase it on some platforms."""
        if old.lower() in EXCUSED:
            return old
        value = self.table.number(old)
        return "" if value is None else self._format(value, digits=5)

    def _format(self, value: float, digits: int = 2) -> str:
        # Rounding must not lift full marks above a maximum such as 6.667.
        value = (
            value
            if round(value, digits) > self.maximum >= round(value, 5)
            else round(value, digits)
        )
        text = f"{value + 0.0:.5f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if self.decimal_comma else text

    def _row(self, row: Sequence[str], grade: str, ending: str) -> list[str]:
        export = self.export
        keys = {place for role, place in export.roles.items() if role in ("login", "email")}
        cells = [_as_text(cell, place in keys) for place, cell in enumerate(row)]
        for role in ("canvas", "number"):
            if role in export.roles:
                cells[export.roles[role]] = cells[export.roles[role]].removesuffix(".0")
        if export.only_column:
            cells[export.only_column.place] = grade
            return cells
        if export.platform == "canvas":
            places = [export.roles[role] for role in CANVAS_ORDER if role in export.roles]
        else:
            places = sorted(set(export.roles.values()))
        cells = [cells[place] for place in places]
        if export.platform == "canvas" and "section" not in export.roles:
            cells.append("Section" if row is self.table.header else "")
        cells.append(_as_text(grade, is_key=False))
        return [*cells, ending] if export.platform == "brightspace" else cells


def _as_text(cell: str, is_key: bool) -> str:
    """Guard against formulas, but leave what the platform must read back unchanged."""
    harmless = r"[-+@]?[\w.@+-]*" if is_key else r"-?[\d.,]*"
    return cell if re.fullmatch(harmless, cell) else str(spreadsheet_text(cell))


def _csv_bytes(rows: list[list[str]], platform: str, byte_order_mark: bool) -> bytes:
    buffer = io.StringIO()
    quote_all = platform == "blackboard"
    csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig" if byte_order_mark else "utf-8")


def _is_another_worksheet(export: Export, intake: Intake) -> bool:
    """Moodle numbers its participants afresh for each assignment."""
    if "moodle" not in export.roles or intake.platform != "moodle":
        return False
    listed = {re.sub(r"\D", "", export.cell(row, "moodle")) for row in export.table.rows}
    names = (submission.feedback_name or "" for submission in intake.submissions.values())
    numbers = {number for name in names for number in re.findall(r"_(\d+)_assignsub", name)}
    return bool(numbers) and numbers.isdisjoint(listed)
