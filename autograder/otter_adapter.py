"""Everything that we use of otter beyond its documented interface. Check it on each upgrade."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from threading import Lock

import nbformat
import otter
from nbformat import NotebookNode
from otter.assign import blocks
from otter.assign.assignment import Assignment
from otter.assign.output import write_output_directories
from otter.run.run_autograder.utils import OtterRuntimeError
from otter.test_files import ExceptionTestFile, GradingResults

# Otter shows this error's message to the student, without a traceback.
StudentFacingError = OtterRuntimeError
# A master may hold otter's markers in fenced blocks of its text cells. This makes them raw cells.
unfence = blocks.extract_all_fenced_otter_cells
ANSWER_BLOCKS = (blocks.BlockType.PROMPT, blocks.BlockType.SOLUTION)


def question_begun_by(cell: NotebookNode) -> str | None:
    begins = blocks.is_block_boundary_cell(cell, blocks.BlockType.QUESTION)
    return str(blocks.get_cell_config(cell).get("name")) if begins else None


def ends_question(cell: NotebookNode) -> bool:
    return bool(blocks.is_block_boundary_cell(cell, blocks.BlockType.QUESTION, end=True))


def begins_answer(cell: NotebookNode) -> bool:
    return any(blocks.is_block_boundary_cell(cell, block) for block in ANSWER_BLOCKS)


def ends_answer(cell: NotebookNode) -> bool:
    return any(blocks.is_block_boundary_cell(cell, block, end=True) for block in ANSWER_BLOCKS)


def is_config_or_tests(cell: NotebookNode) -> bool:
    begins_tests = blocks.is_block_boundary_cell(cell, blocks.BlockType.TESTS)
    return bool(begins_tests or blocks.is_assignment_config_cell(cell))


def assign(master: NotebookNode) -> tuple[NotebookNode, NotebookNode, dict[str, str]]:
    """Run Otter Assign. It gives the student's copy, the worked copy and the public test files."""
    with tempfile.TemporaryDirectory() as folder:
        name, assignment = "master.ipynb", Assignment(require_valid_keys=True)
        assignment.master, assignment.result = Path(folder) / name, Path(folder)
        assignment.lang = "python"
        assignment.master.write_text(nbformat.v4.writes(master), encoding="utf-8")
        write_output_directories(assignment)
        shutil.rmtree(assignment.generate_tests_dir)
        student, worked = (
            nbformat.v4.reads(path.read_text(encoding="utf-8"))
            for path in (assignment.get_stu_path(name), assignment.get_ag_path(name))
        )
        tests = sorted(assignment.get_stu_path("tests").iterdir())
        return student, worked, {test.name: test.read_text().rstrip() + "\n" for test in tests}


class TestFiles:
    """Otter test files, loaded once and run for many students."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._files = [ExceptionTestFile.from_string(source) for source in sources]
        self._turn = Lock()  # a test file keeps its latest results in itself

    def scores(self, variables: Mapping[str, object]) -> dict[str, float]:
        with self._turn:
            for file in self._files:
                file.run(variables)
            return {file.name: float(file.score) for file in self._files}


def redirect_checks(check: Callable[[str], None]) -> None:
    """Make `grader.check("q1")` call `check("q1")` in place of the tests."""
    otter.Notebook.check = lambda grader, question, global_env=None: check(question)


def hide_test_source(results: GradingResults) -> None:
    """Otter's failure text quotes the hidden test's source. Keep only our message."""
    for test in results.results.values():
        for place, case in enumerate(test.test_case_results):
            # Otter keeps the traceback as text, and not the exception.
            _, is_verdict, message = case.message.partition("\nAssertionError: ")
            if not case.passed and not is_verdict:
                raise RuntimeError("The answers could not be judged; use `raterlib grade`.")
            test.test_case_results[place] = replace(case, message=message or case.message)
