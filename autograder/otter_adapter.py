"""Everything that we use of otter beyond its documented interface. Check it on each upgrade.

Otter and nbformat take over a second to import, and a regrade from the cache needs neither. So
each function here imports what it uses.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import product
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nbformat import NotebookNode
    from otter.test_files import GradingResults


def student_facing_error(message: str) -> Exception:
    """Otter shows this error's message to the student, without a traceback."""
    from otter.run.run_autograder.utils import OtterRuntimeError

    error: Exception = OtterRuntimeError(message)
    return error


def marker_in(cell: NotebookNode) -> str:
    """Which of otter's markers the cell is, such as "BEGIN QUESTION". Any other cell gives ""."""
    from otter.assign.blocks import BlockType, is_block_boundary_cell

    for block, word in product(BlockType, ("BEGIN", "END")) if cell.cell_type == "raw" else ():
        if is_block_boundary_cell(cell, block, end=word == "END"):
            return f"{word} {block.name}"
    return ""


def config_in(marker: NotebookNode) -> dict[str, Any]:
    from otter.assign.blocks import get_cell_config

    return dict(get_cell_config(marker))


def question_begun_by(cell: NotebookNode) -> str | None:
    return str(config_in(cell).get("name")) if marker_in(cell) == "BEGIN QUESTION" else None


def without_solutions(source: str) -> str:
    """A solution cell's code as students get it."""
    from otter.assign.solutions import replace_solutions

    return "\n".join(replace_solutions(source.split("\n"), "python"))


class Master:
    """A master without its own tests and config. Of those, it keeps the points and the files."""

    def __init__(self, notebook: NotebookNode) -> None:
        from otter.assign.assignment import Assignment
        from otter.assign.blocks import extract_all_fenced_otter_cells, is_assignment_config_cell
        from otter.assign.question_config import QuestionConfig
        from otter.assign.tests_manager import AssignmentTestsManager
        from otter.assign.utils import is_ignore_cell

        self.notebook = notebook
        self.points: dict[str, float] = {}
        self.listed_files: list[str] = []
        cells, notebook.cells = extract_all_fenced_otter_cells(notebook.cells), []
        tests, in_tests = AssignmentTestsManager(Assignment()), False
        question = QuestionConfig({"name": ""})
        for cell in (cell for cell in cells if not is_ignore_cell(cell)):
            if (marker := marker_in(cell)).endswith("TESTS"):
                in_tests = marker == "BEGIN TESTS"
            elif in_tests:
                tests.read_test(cell, question)
            elif is_assignment_config_cell(cell):
                config = config_in(cell)
                self.listed_files += [*config.get("files", []), *config.get("student_files", [])]
            else:
                notebook.cells.append(cell)
            if name := question_begun_by(cell):
                question = QuestionConfig(config_in(cell) | {"name": name})
            has_points = question.points is not None or tests.has_tests(question)
            if marker == "END QUESTION" and has_points:
                self.points[question.name] = float(tests.determine_question_point_value(question))
        self.had_tests_or_config = len(notebook.cells) < len(cells)


def assign(master: NotebookNode, name: str) -> tuple[NotebookNode, NotebookNode]:
    """The student's copy and the worked copy that Otter Assign makes of a master without tests."""
    from otter.assign.assignment import Assignment
    from otter.assign.notebook_transformer import NotebookTransformer
    from otter.assign.solutions import strip_solutions_and_output
    from otter.assign.tests_manager import AssignmentTestsManager

    assignment = Assignment({"init_cell": False, "export_cell": False, "generate": False})
    assignment.master, assignment.lang = Path("master.ipynb"), "python"  # no file is read
    transformer = NotebookTransformer(assignment, AssignmentTestsManager(assignment))
    worked = transformer.transform_notebook(master).transformed_nb
    worked.metadata.otter = {"assignment_name": name}
    return strip_solutions_and_output(assignment, worked), worked


class TestFiles:
    """Otter test files, loaded once and run for many students."""

    def __init__(self, sources: Iterable[str]) -> None:
        from otter.test_files import ExceptionTestFile

        self._files = [ExceptionTestFile.from_string(source) for source in sources]
        self._turn = Lock()  # a test file keeps its latest results in itself

    def scores(self, variables: Mapping[str, object]) -> dict[str, float]:
        with self._turn:
            for file in self._files:
                file.run(variables)
            return {file.name: float(file.score) for file in self._files}


def hide_test_source(results: GradingResults) -> None:
    """Otter's failure text quotes the hidden test's source. Keep only our message."""
    for test in results.results.values():
        for place, case in enumerate(test.test_case_results):
            # Otter keeps the traceback as text, and not the exception.
            _, is_verdict, message = case.message.partition("\nAssertionError: ")
            if not case.passed and not is_verdict:
                raise RuntimeError("The answers could not be judged; use `raterlib grade`.")
            test.test_case_results[place] = replace(case, message=message or case.message)
