"""Writes `results/`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.files import csv_text, write_atomically, write_each
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.homework.declarations import Homework
from autograder.homework.loading import homework_files
from autograder.lms import gradebook_files
from autograder.reports.class_report import report_page
from autograder.reports.feedback import feedback_page
from autograder.scoring.grade import ClassGrades, Grade

GRADES, REPORT, FEEDBACK = "grades.csv", "report.html", "feedback"
PLATFORM_FILES = ("import-*.csv", "feedback-*.zip")


@dataclass(frozen=True)
class Written:
    folder: Path
    platform_files: list[str]
    notes: list[str]


def write_results(
    folder: IssuedFolder,
    graded: ClassGrades,
    roster: Path,
    column: str | None = None,
    show_expected: bool = False,
) -> Written:
    out, homework = folder.path / layout.RESULTS, folder.homework
    write_atomically(out / GRADES, csv_text(_grade_rows(graded.grades, homework)))
    handed_in = [grade for grade in graded.grades if grade.status != "missing"]
    feedback = {g.student.id: feedback_page(g, homework, show_expected) for g in handed_in}
    pages = {out / FEEDBACK / f"{id_}.html": page for id_, page in feedback.items()}
    write_each(pages)
    gone = set((out / FEEDBACK).glob("*.html")) - pages.keys()
    notes = [*_source_note(folder), *_gone_note(len(gone))]
    # An old import file must not outlive the grades that it held.
    for stale in [*gone, *(path for pattern in PLATFORM_FILES for path in out.glob(pattern))]:
        stale.unlink()
    write_atomically(out / REPORT, report_page(graded, homework, notes))
    returned = gradebook_files(
        roster,
        [grade.student for grade in graded.grades],
        graded.intake,
        {grade.student.id: grade.score for grade in graded.grades},
        feedback,
        title=homework.title,
        possible=homework.points,
        column=column,
    )
    write_each({out / name: content for name, content in returned.files.items()})
    return Written(out, list(returned.files), [*notes, *returned.notes])


def _grade_rows(grades: Sequence[Grade], homework: Homework) -> Iterator[list[object]]:
    questions = [question.name for question in homework.questions]
    yield ["student", "name", "status", "score", "possible", "flags", *questions]
    for grade in grades:
        scores = grade.scores
        yield [
            grade.student.id,
            grade.student.name,
            grade.status,
            _points(grade.score),
            _points(homework.points),
            " ".join(grade.flags),
            *(_points(scores.get(question)) for question in questions),
        ]


def _points(points: float | None) -> str | None:
    return None if points is None else f"{points:g}"


def _source_note(folder: IssuedFolder) -> Iterator[str]:
    source = Path(folder.manifest.source)
    if all((source / name).is_file() for name in folder.source.files) and (
        homework_files(source) != folder.source.files
    ):
        yield (
            f"The homework in {source} has changed. These grades use the version that was issued; "
            "run `raterlib issue` into this folder again to adopt the change."
        )


def _gone_note(count: int) -> Iterator[str]:
    if count:
        yield (
            f"{count} of the students in the last run have no submission in this one, and are now "
            "missing. To add late work, name both: raterlib grade DIR DOWNLOAD LATE_WORK"
        )
