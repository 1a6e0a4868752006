"""Lets stock `otter run` grade from autograder.zip, just as `raterlib grade` does.

The notebook runs in a process of ours, under the same limits. Otter's kernel gets only the
verdicts, and runs the test files on them.
"""

from pathlib import Path
from types import SimpleNamespace

from nbformat import v4
from otter.plugins import AbstractOtterPlugin

from autograder.execution.job import Limits
from autograder.execution.sandbox import local_backend
from autograder.faults import Unreadable
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder
from autograder.folder.layout import IN_ZIP
from autograder.lms.intake import open_download
from autograder.otter_adapter import hide_test_source, student_facing_error
from autograder.scorer import Scorer
from autograder.scoring.cases import VERDICTS
from autograder.scoring.scorecard import Scorecard
from autograder.submissions.entries import folder_entries
from autograder.submissions.notebook import Notebook
from autograder.submissions.selection import read_entries


class Plugin(AbstractOtterPlugin):  # type: ignore[misc]
    def before_execution(self, submission: object) -> object:
        try:
            scorecard = _grade(Path(self.submission_path))
        except Unreadable as reason:
            raise student_facing_error(str(reason)) from None
        verdicts = {
            name: SimpleNamespace(credit=v.credit, message=v.message, form_problem=v.form_problem)
            for name, v in scorecard.answers.items()
        }
        source = f"from types import SimpleNamespace as namespace\n{VERDICTS} = {verdicts!a}"
        kernel = {"name": "python3", "display_name": "Python 3"}
        return v4.new_notebook(cells=[v4.new_code_cell(source)], metadata={"kernelspec": kernel})

    def after_grading(self, results: object) -> None:
        hide_test_source(results)


def _grade(path: Path) -> Scorecard:
    with local_backend() as backend:
        folder = IssuedFolder.open(path.parents[1] / "source" / IN_ZIP)
        # Otter has unpacked the submission here, and added an empty file of its own.
        handed_in = [e for e in folder_entries(path.parent) if e.parts != ("__init__.py",)]
        notebook = read_entries(handed_in, folder.signature)
        table = _table_for(path, notebook, folder)
        limits = Limits().allowing(folder.homework.time_limit)
        scorer = Scorer(folder.homework, backend, limits, folder.handout, folder.practice_tables)
        return scorer.grade(notebook.cells, table, notebook.files, notebook.snapshots)


def _table_for(path: Path, notebook: Notebook, issued: IssuedFolder) -> str:
    with open_download(path, issued.students, issued.signature) as uploads:
        for student_id in filter(None, (upload.student for upload, _ in uploads)):
            return issued.table(student_id)
    if notebook.student_id == EXAMPLE_ID:
        return issued.example_table()
    raise Unreadable("Neither the file's name nor its student_id is on the roster.")
