"""Grading a class, from the download to the results. `grade_class` is the whole flow."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.execution.backend import Backend
from autograder.execution.job import Limits
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import read_overrides
from autograder.lms.downloads import take_in
from autograder.reports.results import Written, write_results
from autograder.reports.terminal import progress_bar
from autograder.scoring.batch import Batch
from autograder.scoring.classmates import flag_classmates_numbers
from autograder.scoring.grade import ClassGrades, Grade


@dataclass(frozen=True)
class Options:
    """The options of `raterlib grade`."""

    limits: Limits = field(default_factory=Limits)
    jobs: int | None = None
    roster: Path | None = None
    column: str | None = None
    show_expected: bool = False
    trust_submissions: bool = False


def grade_class(
    folder: IssuedFolder, downloads: Sequence[Path], backend: Backend, options: Options
) -> tuple[ClassGrades, Written]:
    """Match the files to students, run and score their notebooks, and write `results/`."""
    students = folder.students_in(options.roster)
    overrides = read_overrides(folder)
    intake = take_in(downloads, students, folder.signature, must_match=folder.has_feedback)

    grades = [Grade.received(student, intake.submissions.get(student.id)) for student in students]
    batch = Batch(folder, backend, options.limits, options.trust_submissions)
    executed = batch.score(grades, options.jobs, progress_bar)

    flag_classmates_numbers(grades, folder)
    for grade in grades:
        grade.override(overrides.get(grade.student.id, {}))

    graded = ClassGrades(grades, intake, executed)
    export = options.roster or folder.path / folder.manifest.roster
    return graded, write_results(folder, graded, export, options.column, options.show_expected)
