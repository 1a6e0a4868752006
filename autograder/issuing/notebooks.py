"""Has Otter Assign make the student and worked notebooks, and the public tests, from a master."""

import copy
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from nbformat import NotebookNode, v4

from autograder import otter_adapter
from autograder.coursework.forms import FORM_IS_RIGHT
from autograder.homework.declarations import Homework, Question
from autograder.homework.loading import MASTER, HomeworkFolder
from autograder.issuing import markers
from autograder.submissions.code import asks_for_id, with_student_id
from raterlib.errors import UserError

CONFIG = """\
# ASSIGNMENT CONFIG
name: "{name}"
init_cell: false
export_cell: false
generate: false
tests: {{files: true, ok_format: false}}
"""
COLAB_SETUP = """
import sys

if "google.colab" in sys.modules:  # Colab starts empty, so fetch otter and the handout's files
    import pathlib, shutil, subprocess
    from google.colab import files

    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "otter-grader>=7,<8"], check=True)
    if not pathlib.Path("coursework").is_dir():
        print("Choose the zip file that this notebook came in.")
        shutil.unpack_archive(next(iter(files.upload())), format="zip")
"""
PUBLIC_TEST = '''\
""" # BEGIN TEST CONFIG
points: 0
success_message: "{message}"
""" # END TEST CONFIG
def test_form(env):
    from coursework import check_form
    from coursework.kinds import {kind_names}
    forms = {forms}
    check_form(env, forms)
'''
HANDING_IN = """\
## Hand it in

Restart the kernel and run all cells, so that you see what the grader will see. **Save the
notebook**, then run the cell below and hand in the zip file that it makes. The notebook file
itself is fine too."""
EXPORT = """\
from coursework import ready_to_export, this_notebook

if ready_to_export():
    grader.export(this_notebook(), pdf=False)"""


@dataclass(frozen=True)
class Notebooks:
    student: NotebookNode
    worked: NotebookNode
    public_tests: dict[str, str]


def build_notebooks(source: HomeworkFolder) -> Notebooks:
    try:
        master = v4.to_notebook(json.loads(source.files[MASTER]))
        master.cells = list(_completed(master.cells, source.homework))
        markers.check_one_line_solutions(master.cells)
        student, worked, tests = otter_adapter.assign(_numbered(master))
        notebooks = Notebooks(_numbered(student), _numbered(worked), tests)
    except (UserError, OSError):
        raise
    except Exception as error:
        raise UserError(f"Otter Assign can't use {source.path / MASTER}: {error}") from error
    markers.check_student_copy(notebooks.student.cells)
    markers.check_answers_are_blank(notebooks.student.cells, source.homework.answers)
    return notebooks


def as_text(notebook: NotebookNode, student_id: str | None = None) -> str:
    """The notebook's file, with `student_id` filled in if one is given."""
    if student_id is not None:
        notebook = copy.deepcopy(notebook)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = with_student_id(cell.source, student_id)
    return str(v4.writes(notebook)) + "\n"


def _completed(cells: list[NotebookNode], homework: Homework) -> Iterator[NotebookNode]:
    """The master's cells, with all that follows from `questions.py` or is the same in each."""
    cells = otter_adapter.unfence(cells)
    _check_outline(cells, homework)
    questions, needs_points = iter(homework.questions), False
    yield v4.new_raw_cell(CONFIG.format(name=homework.name))
    for cell in cells:
        if otter_adapter.question_begun_by(cell):
            question, needs_points = next(questions), True
        elif otter_adapter.ends_question(cell):
            yield from _public_test(question)
        elif cell.cell_type == "markdown" and needs_points:
            first, _, rest = cell.source.partition("\n")
            cell.source, needs_points = f"{first} ({question.points:g} points)\n{rest}", False
        elif cell.cell_type == "code":
            if placeholder := asks_for_id(cell.source):
                lines = cell.source.splitlines(keepends=True)
                lines.insert(placeholder.lineno, COLAB_SETUP)
                cell.source = "".join(lines)
            cell.outputs, cell.execution_count = [], None
        yield cell
    yield v4.new_markdown_cell(HANDING_IN)
    yield v4.new_code_cell(EXPORT)


def _check_outline(cells: list[NotebookNode], homework: Homework) -> None:
    found = [name for cell in cells if (name := otter_adapter.question_begun_by(cell))]
    declared = [question.name for question in homework.questions]
    if found != declared:
        raise UserError(
            f"{MASTER} has the questions {', '.join(found)}, "
            f"but questions.py declares {', '.join(declared)}. They must match, in order."
        )
    if not any(cell.cell_type == "code" and asks_for_id(cell.source) for cell in cells):
        raise UserError(f'{MASTER} needs a setup cell that starts with student_id = "...".')
    if any(map(otter_adapter.is_config_or_tests, cells)):
        raise UserError(
            f"{MASTER} has an ASSIGNMENT CONFIG or TESTS cell. Both are made from questions.py."
        )


def _public_test(question: Question) -> Iterator[NotebookNode]:
    forms = repr({answer.name: answer.kind for answer in question.answers})
    kind_names = ", ".join(sorted(set(re.findall(r"\b([A-Z]\w+)\((?=\w+=|\))", forms))))
    yield v4.new_raw_cell("# BEGIN TESTS")
    yield v4.new_code_cell(
        PUBLIC_TEST.format(message=FORM_IS_RIGHT, kind_names=kind_names, forms=forms)
    )
    yield v4.new_raw_cell("# END TESTS")


def _numbered(notebook: NotebookNode) -> NotebookNode:
    """Otter gives cells random ids, but the same master must always give the same files."""
    notebook.nbformat_minor = 5
    for place, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{place}"
    return notebook
