"""Each student's feedback: as a page, inside their notebook, for staff, and in platforms' zips."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from autograder.files import zip_bytes
from autograder.flags import Flag
from autograder.folder.attempt_files import kept_entries
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import TOTAL
from autograder.folder.record import TermRecord
from autograder.grades.grade import Grade
from autograder.homework.declarations import Homework
from autograder.notebooks.statements import checks_in
from autograder.reports.annotating import annotated, annotated_script, question_ends
from autograder.reports.choices import Wording, choice_wordings
from autograder.submissions.selection import chosen_file
from raterlib.pages import render
from raterlib.text import first_few

# The templates that a student's feedback can be made with.
Form = Literal["feedback", "cells", "staff"]

TEMPLATES = ("autograder.reports", "autograder.marking")
# By outcome: the words that students read, and their colour.
OUTCOMES = {
    "correct": ("Correct", "good"),
    "follow-through": ("Follow-through", "part"),
    "edge-case": ("Nearly correct", "part"),
    "mostly-right": ("Mostly right", "part"),
    "mistake": ("Not correct", "bad"),
    "incorrect": ("Not correct", "bad"),
    "malformed": ("Wrong form", "bad"),
    "unanswered": ("Not answered", ""),
    "blocked": ("Blocked", "part"),
}
# The templates hold this between the parts that go to different cells of a notebook.
CUT = "<hr>"
ID_LINE = re.compile(r"""^student_id = ["'][^"'\n]*["']""", re.MULTILINE)


def other_id_note(grade: Grade) -> list[str]:
    note = "The student_id in your notebook is not yours. It was graded on your own table."
    return [note] if Flag.OTHER_ID in grade.flags else []


class FeedbackView:
    """What the macros of verdicts.html need, worked out once for a page."""

    outcomes = OUTCOMES

    def __init__(
        self, grade: Grade, wordings: dict[str, Wording], form: Form, show_expected: bool
    ) -> None:
        self.grade, self.wordings = grade, wordings
        self.reveal = show_expected or form == "staff"
        self.whose = "Their" if form == "staff" else "Your"
        self.is_in_notebook = form == "cells"
        self.scores, self.points = grade.scores, grade.answer_points
        self.total = grade.overrides.get(TOTAL)
        self.is_blank = Flag.UNTOUCHED in grade.flags
        self.later_was_unreadable = Flag.LATER_UNREADABLE in grade.flags
        self.notes = other_id_note(grade) + (grade.scorecard.notes if grade.scorecard else [])


class Pages:
    """Makes a class's pages. With `show_expected`, students see the right values and the edits."""

    def __init__(self, folder: IssuedFolder, show_expected: bool = False) -> None:
        self.folder, self.homework, self.show_expected = folder, folder.homework, show_expected
        self._wordings = choice_wordings(self.homework, folder.source.master_cells)

    def feedback(self, grade: Grade) -> str:
        """The student's own page."""
        return self._render("feedback", grade)

    def notebook(self, grade: Grade, document: bytes | None) -> bytes:
        """Their own notebook, with feedback after each question and no code changed.

        With no file, it is a new notebook that holds the feedback alone.
        """
        head, *parts = self._render("cells", grade).split(CUT)
        names = (question.name for question in self.homework.questions)
        return annotated(document, self.homework, head, dict(zip(names, parts, strict=False)))

    def script(self, grade: Grade, document: bytes | None) -> bytes:
        """The same for a student who handed in a Python file."""
        return annotated_script(document, self._render("cells", grade).split(CUT))

    def staff(self, grade: Grade) -> str:
        """Their code beside each verdict. It gives the answers and may quote a classmate."""
        shown = {}
        for name, places in _cells_by_question(self.homework, grade.cells).items():
            cells = ((n + 1, grade.cells[n]) for n in places if _has_work(grade.cells[n]))
            shown[name] = [(n, cell, _without_id(cell) in self._given) for n, cell in cells]
        return self._render("staff", grade, code=shown)

    @cached_property
    def _given(self) -> set[str]:
        """The cells that the handout supplies whole, which the staff's page folds away."""
        cells = map(_without_id, self.folder.signature.blank.code)
        return {code for code in cells if "..." not in code}

    def _render(self, form: Form, grade: Grade, **more: object) -> str:
        view = FeedbackView(grade, self._wordings, form, self.show_expected)
        values = {"homework": self.homework, "grade": grade, "view": view, **more}
        return render(TEMPLATES, f"{form}.html", **values)


def _cells_by_question(homework: Homework, cells: Sequence[str]) -> dict[str | None, range]:
    """Every cell, under the question that it leads up to. Those after the last are under None."""
    found: dict[str | None, range] = {}
    start = 0
    for name, end in sorted(question_ends(homework, cells).items(), key=lambda item: item[1]):
        found[name], start = range(min(start, end), end + 1), end + 1
    return found | {None: range(start, len(cells))}


def _has_work(cell: str) -> bool:
    """An empty cell, or one with only a check, would be noise."""
    return bool(cell.strip()) and ("\n" in cell.strip() or ";" in cell or not checks_in(cell))


def _without_id(cell: str) -> str:
    return ID_LINE.sub("", cell, count=1) if "student_id" in cell else cell


def feedback_zips(
    grades: Sequence[Grade],
    record: TermRecord,
    pages: Mapping[str, str | bytes],
    solutions: Mapping[str, str],
    maker: Pages,
) -> tuple[dict[str, bytes], list[str]]:
    """The zips by name, and notes."""
    named: dict[str, dict[str, Grade]] = defaultdict(dict)
    attempts, left_out = record.by_student(), []
    for grade in (grade for grade in grades if grade.student.id in pages):
        # A platform takes feedback only under the name of the attempt that it holds last.
        own = attempts.get(grade.student.id, [])
        latest = next((each for each in reversed(own) if each.platform != "plain"), None)
        if latest and (name := latest.feedback_name):
            named[latest.platform][name] = grade
        elif latest and latest.platform == "canvas":
            left_out.append(grade.student.id)
    note = (
        "Canvas can't pass on feedback to these students, because we have no notebook of theirs "
        f"there. Send their pages from the feedback folder yourself: {first_few(left_out, 20)}."
    )

    def files(own: dict[str, Grade]) -> Iterator[tuple[str, str | bytes]]:
        for name, grade in own.items():
            id_ = grade.student.id
            yield from _files(name, grade, pages[id_], solutions.get(id_), maker).items()

    made = {f"feedback-{platform}.zip": zip_bytes(files(own)) for platform, own in named.items()}
    return made, [note] if left_out else []


def _files(
    name: str, grade: Grade, page: str | bytes, solution: str | None, maker: Pages
) -> dict[str, str | bytes]:
    """One student's files, in the form that the name's ending asks for."""
    prefix, _, form = name.rpartition("feedback")
    document = None
    if form != ".html" and grade.attempt and grade.notebook:
        document = chosen_file(kept_entries(grade.attempt, maker.folder.path), grade.notebook.name)
    if form == ".py":
        return {name: maker.script(grade, document)}
    if form == ".zip":
        inside = {"feedback.html": page, "feedback.ipynb": maker.notebook(grade, document)}
        inside |= {"solution.ipynb": solution} if solution else {}
        return {name: zip_bytes(inside.items())}
    files = {name: page if form == ".html" else maker.notebook(grade, document)}
    return files | ({f"{prefix}solution.ipynb": solution} if solution else {})
