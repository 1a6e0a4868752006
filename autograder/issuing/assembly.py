"""Has Otter Assign make the student and worked notebooks from a master."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

from nbformat import NotebookNode, v4

from autograder.homework import written
from autograder.homework.declarations import Homework, Question
from autograder.homework.loading import HomeworkFolder
from autograder.homework.master import NOTEBOOK_MASTER, master_cells
from autograder.homework.subset import as_usual
from autograder.issuing import markers
from autograder.issuing.opening import restate_size, with_notes, with_setup
from autograder.issuing.shortening import BEGINS_ANSWER, placed_cells, shortened
from autograder.issuing.used_files import files_used
from autograder.notebooks.document import read_document
from autograder.notebooks.statements import with_student_id
from autograder.otter_adapter import Master, assign, marker_in, question_begun_by
from raterlib.errors import UserError
from raterlib.text import counted

HANDING_IN = """\
## Hand it in

Restart the kernel and run all cells. The cell below saves the notebook, runs it once more from the
top as the grader will, lists anything that is unfinished, and makes a zip file. Hand in that zip.
The saved notebook itself is fine too. Don't clear the outputs: they record your answers."""
EXPORT = """\
from coursework import hand_in

hand_in()"""
OWN_TESTS = (
    "The master's own tests are not used. Of them and its config, only the points and the list of "
    "files are kept."
)
# The handout's notebook has a name of its own, and its own way of handing in.
OWN_OTTER_CALLS = re.compile(
    r"""(?m)(?<=otter\.Notebook\()["'].*?["'],? *|^grader\.export\(.*\)$"""
)
FORMAT = {"nbformat": 4, "nbformat_minor": 5}
NOT_RUN: dict[str, object] = {"outputs": [], "execution_count": None}
PYTHON_NOTEBOOK = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


@dataclass(frozen=True)
class Notebooks:
    """`used_files` go into the handout. `notes` tell the instructor what became of the master."""

    student: NotebookNode
    worked: NotebookNode
    used_files: dict[str, bytes]
    notes: list[str]


def build_notebooks(
    source: HomeworkFolder,
    chosen: Homework | None = None,
    *,
    about_data: str = "",
    must_say: bool = False,
    practice: bool = False,
) -> Notebooks:
    """The notebooks for the chosen questions, which by default are the homework's usual ones.

    `about_data` takes the place of `{{data}}`. With `must_say`, a master without that gets it too.
    """
    usual = as_usual(source.homework)
    chosen = chosen or usual
    master = read_master(source.files)
    with _blaming_the_master():
        cells = master.notebook.cells
        undeclared = _check_outline(cells, source.homework)
        markers.check_one_line_solutions(cells)
        has_table = source.master_key is None or source.master_key.has_table
        cells, supplied = shortened(with_setup(cells, has_table), source.homework, chosen)
        restate_size(cells, usual, chosen)
        cells = with_notes(cells, about_data, must_say, practice)
        master.notebook.cells = list(_completed(cells, chosen))
        student, worked = assign(master.notebook, chosen.name)
    markers.check_student_copy(student.cells)
    if source.master_key is None:  # otherwise the answers are just what the markers hide
        markers.check_answers_are_blank(student.cells, chosen.answers)
    used, notes = files_used(source.files, student.cells, master.listed_files)
    notes += [OWN_TESTS] if master.had_tests_or_config else []
    why = "it holds only tests" if source.master_key else "questions.py does not declare it"
    notes += [f"{name} is left out, as {why}." for name in undeclared]
    if supplied:
        notes.append(f"The handout shows {', '.join(supplied)} worked, as later questions need it.")
    return Notebooks(_numbered(student), _numbered(worked), used, notes)


def as_text(notebook: NotebookNode, student_id: str | None = None) -> str:
    """The notebook's file, with `student_id` filled in if one is given."""
    if student_id is not None:
        notebook = copy.deepcopy(notebook)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = with_student_id(cell.source, student_id)
    return str(v4.writes(notebook)) + "\n"


def code_cells(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def read_master(files: Mapping[str, bytes]) -> Master:
    stored = [cell.as_json() for cell in master_cells(files)]
    stored = [cell | NOT_RUN if cell["cell_type"] == "code" else cell for cell in stored]
    metadata = read_document(files[NOTEBOOK_MASTER]).metadata if NOTEBOOK_MASTER in files else {}
    # The other metadata may hold otter's tests, or the outputs of widgets.
    metadata = {name: metadata.get(name, usual) for name, usual in PYTHON_NOTEBOOK.items()}
    with _blaming_the_master():
        master = Master(v4.to_notebook({**FORMAT, "metadata": metadata, "cells": stored}))
    for cell in (cell for cell in master.notebook.cells if cell.cell_type == "code"):
        cell.source = OWN_OTTER_CALLS.sub("", cell.source)
    return master


@contextmanager
def _blaming_the_master() -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"Otter Assign can't use the master: {error}") from error


def _completed(cells: list[NotebookNode], homework: Homework) -> Iterator[NotebookNode]:
    """The master's cells, with all that follows from `questions.py` or is the same in each."""
    questions = {question.name: question for question in homework.questions}
    for name, group in groupby(placed_cells(cells), lambda each: each.question):
        own = [each.cell for each in group]
        yield from _question_cells(questions[name], own) if name else own
    yield v4.new_markdown_cell(HANDING_IN)
    yield v4.new_code_cell(EXPORT)


def _question_cells(question: Question, cells: list[NotebookNode]) -> list[NotebookNode]:
    """A question with its points, and with its check or the frame around its written answer."""
    begin, *body, end = cells
    worth = counted(question.points, "point")
    begin.source = f'# BEGIN QUESTION\nname: "{question.name}"\nmanual: {bool(question.written)}'
    if body and body[0].cell_type == "markdown":
        first, _, rest = body[0].source.partition("\n")
        body[0].source = f"{first} ({worth})\n{rest}"
    else:
        body.insert(0, v4.new_markdown_cell(f"**{question.name}** ({worth})"))
    if question.written is None:
        return [begin, *body, v4.new_code_cell(f'grader.check("{question.name}")'), end]
    if not any(marker_in(cell) in BEGINS_ANSWER for cell in body):  # there is no model answer
        prompt = v4.new_markdown_cell(written.PLACEHOLDER)
        body += [v4.new_raw_cell("# BEGIN PROMPT"), prompt, v4.new_raw_cell("# END PROMPT")]
    answer = next(place for place, cell in enumerate(body) if marker_in(cell) in BEGINS_ANSWER)
    body.insert(answer, v4.new_markdown_cell(written.opening(question.name)))
    return [begin, *body, v4.new_markdown_cell(written.closing(question.name)), end]


def _check_outline(cells: list[NotebookNode], homework: Homework) -> list[str]:
    """Returns the written questions that only the master has, such as a copied memo."""
    found = list(filter(None, map(question_begun_by, cells)))
    declared = [question.name for question in homework.questions]
    with_code = {each.question for each in placed_cells(cells) if each.is_code and each.is_solution}
    undeclared = [name for name in found if name not in declared and name not in with_code]
    if [name for name in found if name not in undeclared] != declared:
        raise UserError(
            f"The master marks the questions {', '.join(found) or '(none)'}, "
            f"but questions.py declares {', '.join(declared)}. They must match, in order."
        )
    return undeclared


def _numbered(notebook: NotebookNode) -> NotebookNode:
    """Otter gives cells random ids, but the same master must always give the same files."""
    for place, cell in enumerate(notebook.cells, 1):
        cell.id = f"cell-{place}"
    return notebook
