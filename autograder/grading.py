"""Grading a class. `grade_class` is the whole flow, from the downloads to the results."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.copying.numbers import flag_classmates_numbers
from autograder.copying.shared_code import flag_copied_code
from autograder.execution.sandbox import Sandbox
from autograder.folder.additions import add_to_record
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import read_overrides
from autograder.folder.record import TermRecord
from autograder.folder.reported import ReportedRun
from autograder.grades.attempts import grade_attempts
from autograder.grades.batch import Batch
from autograder.grades.changes import compare
from autograder.grades.grade import ClassGrades, Grade
from autograder.grades.overriding import apply_overrides
from autograder.grades.upgrades import at_risk
from autograder.gradescope.bundle import stale_bundle_note
from autograder.marking.settling import settle_written
from autograder.reports.notes import notes_on_scores
from autograder.reports.results import ResultsWriter


def grade_class(
    folder: IssuedFolder,
    downloads: Sequence[Path],
    backend: Sandbox,
    jobs: int | None = None,
    show_expected: bool = False,
    rescore: bool = False,
    **additions: Any,
) -> tuple[ClassGrades, list[str]]:
    """Add to the folder's record, and then work out every result from the record alone.

    Returns the grades, and the names of what was written in `results/`.
    """
    last = ReportedRun.open(folder.path)
    record = TermRecord(folder.path, last.log)
    notes = add_to_record(folder, record, downloads, **additions)
    overrides = read_overrides(folder)

    batch = Batch(folder, backend, record.limits(folder.homework.time_limit), jobs)
    grades = grade_attempts(folder, record, batch.score, {} if rescore else at_risk(last))
    grades, about_marks = settle_written(grades, folder)
    grades = apply_overrides(grades, overrides, folder, last)

    grades = flag_classmates_numbers(grades, folder)
    grades, likenesses = flag_copied_code(grades, folder)
    notes += [*batch.notes(), *about_marks]
    notes += [*notes_on_scores(folder, grades), *stale_bundle_note(folder)]
    reported = compare(grades, last, folder, record, rescore)

    graded = ClassGrades(grades, record.unmatched(), reported.unlisted, notes, batch.executed)
    solutions = _solutions(folder, grades) if record.options.get("solutions") else {}
    results = ResultsWriter(folder, record, graded, likenesses, show_expected)
    return graded, results.write(reported, last, solutions)


def _solutions(folder: IssuedFolder, grades: Sequence[Grade]) -> dict[str, str]:
    from autograder.issuing.worked_solutions import worked_solutions  # otter is slow to import

    tables = {g.student.id: g.table_owner for g in grades if g.status != "grader-error"}
    solutions = worked_solutions(folder, set(tables.values()))
    return {id_: solutions[owner] for id_, owner in tables.items()}
