"""Gives a master the set-up that every handout needs, and makes its opening text true."""

import re
from itertools import takewhile

from nbformat import NotebookNode, v4

from autograder.coursework.tables import PRACTICE_ID
from autograder.homework.declarations import Homework
from autograder.notebooks.statements import asks_for_id, statements
from autograder.otter_adapter import question_begun_by
from raterlib.text import counted

ID_LINE = 'student_id = "..."  # your login, email or student number, in quotes\n'
ID_PROMPT = "Type your id in the next cell and run it."
ABOUT_TABLE = " It loads your own table as `data`."
SETUP_PROMPT = "**Run the next cell first.** It only sets things up, so you need not read it."
# Colab starts empty. Its upload dialog never opens in VS Code, so a zip that is there comes first.
COLAB = """\
import sys

if "google.colab" in sys.modules:  # only on Colab: fetch the handout's files and packages
    import pathlib, shutil, subprocess, zipfile
    from google.colab import files

    for _ask in (False, True):
        if pathlib.Path("coursework").is_dir():
            break
        if _ask:
            print("Choose the zip file that this notebook came in. In VS Code, stop this cell,")
            print("right-click the zip, choose Upload to Colab, and run this cell again.")
            files.upload()
        for _where in ("*.zip", "unzipped/**/*.zip"):  # the handout may have been zipped again
            for _zip in filter(zipfile.is_zipfile, list(pathlib.Path().glob(_where))):
                shutil.unpack_archive(_zip, "unzipped", "zip")
        for _found in pathlib.Path("unzipped").rglob("coursework/tables.json"):
            shutil.copytree(_found.parents[1], ".", dirs_exist_ok=True)
    if not pathlib.Path("coursework").is_dir():
        sys.exit("The handout did not arrive. Run this cell again, and choose its zip file.")
    if pathlib.Path("requirements.txt").is_file():
        subprocess.check_call([sys.executable, "-m", "pip", "install", "-qr", "requirements.txt"])
"""
GRADER = """
import otter
from coursework import protect

grader = otter.Notebook()
protect(grader)
"""
WATCH = "\nfrom coursework import watch\n\nwatch()\n"
TABLE_IMPORTS = """
import numpy as np
import pandas as pd
from coursework import load_table, plots
"""
TABLE = "\ndata = load_table(student_id)\ndata.head()\n"
ABOUT_DATA = "{{data}}"
STATED = re.compile(r"\b(?:(\d+) to )?(\d+(?:\.\d+)?) (minute|question|point)s?\b")
MINUTES_STEP = 5
PRACTICE = f"""\
**Practise first, if you like.** With `student_id = "{PRACTICE_ID}"` you get a table that everyone \
shares. On it the checks say whether most of your numbers are right, and what may have gone wrong. \
They can't judge choices, functions or a few of the numbers, and say so. When you are done, put in \
your own id, restart the kernel and run all cells. The practice table itself earns no points."""


def is_setup(cell: NotebookNode) -> bool:
    """Whether this is the cell that asks for the student's id."""
    return bool(cell.cell_type == "code" and asks_for_id(cell.source))


def _opening(cells: list[NotebookNode], cell_type: str) -> list[NotebookNode]:
    """The cells of that type before the first question."""
    before = takewhile(lambda cell: not question_begun_by(cell), cells)
    return [cell for cell in before if cell.cell_type == cell_type]


def with_setup(cells: list[NotebookNode], has_table: bool) -> list[NotebookNode]:
    """The cells with a set-up cell, and after it a short one that takes the id and loads the table.

    The set-up has then run when an id is mistyped, and can give advice. If the master does not ask
    for an id, both follow its opening text. Without `has_table`, the homework has no table to load.
    """
    if not any(map(is_setup, cells)):
        opening = next(n for n, cell in enumerate(cells) if cell.cell_type != "markdown")
        text = ID_PROMPT + ABOUT_TABLE * has_table
        supplied = [v4.new_markdown_cell(text), v4.new_code_cell(ID_LINE)]
        cells = [*cells[:opening], *supplied, *cells[opening:]]
    early = (each for cell in _opening(cells, "code") for each in statements(cell.source))
    has_grader = any("grader" in each.assigns for each in early)
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    uses_id = any("student_id" in each.reads for text in sources for each in statements(text))

    place = next(n for n, cell in enumerate(cells) if is_setup(cell))
    id_line, independent, rest = _parts(cells[place].source)
    cells[place].source = (id_line + TABLE * (has_table and not uses_id) + rest).strip()
    supplied_code = COLAB + GRADER * (not has_grader) + TABLE_IMPORTS * (not uses_id)
    supplied_code += WATCH * (has_grader and "protect(" not in independent)
    setup = f"{supplied_code}\n{independent.strip()}".strip()
    above, prompt = _without_id_prompt(cells[:place])
    added = [v4.new_markdown_cell(SETUP_PROMPT), v4.new_code_cell(setup)]
    return [*above, *added, *prompt, *cells[place:]]


def _parts(source: str) -> tuple[str, str, str]:
    """The id's line, the code that can run before it, and the code from the first use of the id."""
    lines, placeholder = f"{source.rstrip()}\n".splitlines(True), asks_for_id(source)
    id_line = end = placeholder.lineno if placeholder else 1
    for statement in (each for each in statements(source) if each.node.lineno > id_line):
        if statement.reads & {"student_id", "data"}:
            break
        end = statement.node.end_lineno or end
    independent = lines[: id_line - 1] + lines[id_line:end]
    return lines[id_line - 1], "".join(independent), "".join(lines[end:])


def _without_id_prompt(cells: list[NotebookNode]) -> tuple[list[NotebookNode], list[NotebookNode]]:
    """A last paragraph such as "Type your id in the next cell" has to stay beside the id's cell."""
    if cells and cells[-1].cell_type == "markdown":
        text, _, last = cells[-1].source.rstrip().rpartition("\n\n")
        if re.search(r"(?i)\b(student_)?id\b", last):
            cells[-1].source = text
            return cells if text else cells[:-1], [v4.new_markdown_cell(last)]
    return cells, []


def with_notes(
    cells: list[NotebookNode], about_data: str, must_say: bool, practice: bool
) -> list[NotebookNode]:
    """The cells with what is to be said of the data and of practice, before the id's cell."""
    placeholders = [cell for cell in _opening(cells, "markdown") if ABOUT_DATA in cell.source]
    for cell in placeholders:
        cell.source = cell.source.replace(ABOUT_DATA, about_data)
    notes = [about_data] * (must_say and not placeholders) + [PRACTICE] * practice
    setup = next(place for place, cell in enumerate(cells) if is_setup(cell))
    return [*cells[:setup], *map(v4.new_markdown_cell, notes), *cells[setup:]]


def restate_size(cells: list[NotebookNode], usual: Homework, chosen: Homework) -> None:
    for cell in _opening(cells, "markdown"):
        cell.source = "\n".join(_restated(line, usual, chosen) for line in cell.source.split("\n"))


def _restated(line: str, usual: Homework, chosen: Homework) -> str:
    """Mend a line that gives the usual count of questions or points. Its minutes follow suit."""
    was = {"question": len(usual.questions), "point": usual.points}
    now = {"question": len(chosen.questions), "point": chosen.points}
    if was == now or all(float(n) != was.get(unit) for _, n, unit in STATED.findall(line)):
        return line

    def scaled(minutes: str) -> int:
        steps = float(minutes) * chosen.points / usual.points / MINUTES_STEP
        return MINUTES_STEP * max(1, round(steps))

    def restate(stated: re.Match[str]) -> str:
        least, number, unit = stated.groups()
        if unit == "minute":
            ends = dict.fromkeys(str(scaled(end)) for end in (least, number) if end)
            return f"{' to '.join(ends)} minutes"
        if least or float(number) != was[unit]:
            return stated[0]
        return counted(now[unit], unit)

    return STATED.sub(restate, line)
