"""Makes everything in `results/`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from autograder.copying.shared_code import Likeness
from autograder.faults import GraderFault, Unreadable
from autograder.files import as_bytes, csv_text, write_atomically
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.additions import gradebook_of
from autograder.folder.attempt_files import kept_entries
from autograder.folder.issued import IssuedFolder
from autograder.folder.record import TermRecord
from autograder.folder.reported import ReportedRun
from autograder.folder.results_swap import replace_results
from autograder.folder.storage import packed, read_or_empty
from autograder.grades.grade import ClassGrades, Grade
from autograder.lms.gradebooks import Score
from autograder.reports.class_report import report_page
from autograder.reports.feedback import Pages, feedback_zips
from autograder.reports.sheets import (
    CHANGES_HEADER,
    answer_rows,
    change_rows,
    for_excel,
    grade_rows,
)
from autograder.reports.side_by_side import side_by_side_page


@dataclass
class ResultsWriter:
    folder: IssuedFolder
    record: TermRecord
    graded: ClassGrades
    likenesses: dict[str, list[Likeness]]
    show_expected: bool

    def write(self, now: ReportedRun, last: ReportedRun, solutions: Mapping[str, str]) -> list[str]:
        """Returns the names of the files and folders that it wrote. It adds to the notes."""
        path = self.folder.path

        def files() -> Iterator[tuple[str, str | bytes]]:
            for name, content in self._files(last, solutions):
                now.files.append(name)
                yield name, content
            yield layout.REPORTED, packed(now)

        replace_results(path, files(), last.files)
        self._add_to_history()
        # Until the record has this copy, the next run lists these changes again.
        state = (path / layout.RESULTS / layout.REPORTED).read_bytes()
        write_atomically(path / layout.RECORD / layout.REPORTED, state)
        return sorted({name[: name.find("/") + 1] or name for name in now.files})

    def _files(
        self, last: ReportedRun, solutions: Mapping[str, str]
    ) -> Iterator[tuple[str, str | bytes]]:
        grades, notes, homework = self.graded.grades, self.graded.notes, self.folder.homework
        yield layout.GRADES, for_excel(grade_rows(grades, homework))
        yield layout.ANSWERS, for_excel(answer_rows(grades, homework))
        yield layout.CHANGES, for_excel([CHANGES_HEADER, *change_rows(self.graded.changes)])
        maker = Pages(self.folder, self.show_expected)
        handed_in = [grade for grade in grades if grade.status != "missing"]
        yield from ((f"{layout.STAFF}/{g.student.id}.html", maker.staff(g)) for g in handed_in)
        pages = {grade.student.id: self._feedback(grade, maker, last) for grade in handed_in}
        yield from ((f"{layout.FEEDBACK}/{id_}.html", page) for id_, page in pages.items())
        for grade in (grade for grade in grades if grade.student.id in self.likenesses):
            page = side_by_side_page(grade, self.likenesses[grade.student.id])
            yield f"{layout.STAFF}/copied/{grade.student.id}.html", page
        yield from ((f"{layout.SOLUTIONS}/{id_}.ipynb", text) for id_, text in solutions.items())
        yield from self._import_file().items()
        zips, about_zips = feedback_zips(grades, self.record, pages, solutions, maker)
        yield from zips.items()
        notes += about_zips
        if solutions:
            notes.append("The feedback has worked solutions. To stop that, pass --no-solutions.")
        yield layout.REPORT, report_page(self.graded, homework)

    def _feedback(self, grade: Grade, maker: Pages, last: ReportedRun) -> str | bytes:
        """Old points that have no scorecard keep their old page, for as long as that is true."""
        attempt, id_ = grade.attempt, grade.student.id
        if attempt and attempt.shares is not None and attempt.page_score == grade.score:
            with suppress(GraderFault, Unreadable):
                return kept_entries(attempt, self.folder.path)[0].read()
        if Flag.WOULD_FALL in grade.flags and not grade.scorecard:
            page = read_or_empty(
                self.folder.path / layout.RESULTS / layout.FEEDBACK / f"{id_}.html"
            )
            if page and last.of(id_).score == grade.score:
                return page
        return maker.feedback(grade)

    def _import_file(self) -> dict[str, bytes]:
        scores: dict[str, Score] = {}
        for grade in self.graded.grades:
            if grade.status == "excused":
                scores[grade.student.id] = "excused"
            elif grade.score is not None:
                scores[grade.student.id] = grade.score
        participants = {
            attempt.platform_id: attempt.student
            for attempt in self.record.active().values()
            if attempt.platform == "moodle" and attempt.student
        }
        gradebook = gradebook_of(self.folder, self.record.options.get("column"))
        files = gradebook.import_file(self.folder.students, scores, participants)
        self.graded.notes.extend(gradebook.notes)
        if gradebook.platform == "canvas" and any(grade.penalty for grade in self.graded.grades):
            self.graded.notes.append(
                "These scores have their late penalties. If the Canvas course has a late policy "
                "of its own, Canvas will take that off as well."
            )
        return files

    def _add_to_history(self) -> None:
        """changes.csv describes one run, so the record keeps the changes of all of them."""
        if self.graded.changes:
            path, now = self.folder.path / layout.RECORD / layout.CHANGES, datetime.now()
            so_far = path.read_bytes() if path.exists() else for_excel([["when", *CHANGES_HEADER]])
            rows = (
                [now.isoformat(" ", "seconds"), *row] for row in change_rows(self.graded.changes)
            )
            write_atomically(path, so_far + as_bytes(csv_text(rows)))
