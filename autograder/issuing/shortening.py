"""Leaves questions out of a master, and supplies, worked, what the others need from them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode, v4

from autograder.homework.declarations import Homework
from autograder.homework.master import heading_level
from autograder.issuing.markers import without_markers
from autograder.issuing.opening import is_setup
from autograder.notebooks.cells import Cell
from autograder.notebooks.statements import statements
from autograder.otter_adapter import marker_in, question_begun_by

BEGINS_ANSWER = ("BEGIN PROMPT", "BEGIN SOLUTION")
WORKED = (
    " (worked for you)\n\n*You are not asked this, and it has no points. Read it and run its "
    "code, because a later question builds on it.*"
)


@dataclass(eq=False)
class PlacedCell:
    """A cell of the master, with the question that it stands in, if any."""

    cell: NotebookNode
    question: str | None
    is_solution: bool
    stays: bool = False
    is_supplied: bool = False
    # Lines of a kept question's solution that a worked question needs and a student may not have.
    lent: list[str] = field(default_factory=list)

    @property
    def is_code(self) -> bool:
        return bool(self.cell.cell_type == "code")

    @property
    def level(self) -> int:
        return heading_level(Cell(self.cell.cell_type, self.cell.source))


def shortened(
    cells: list[NotebookNode], whole: Homework, chosen: Homework
) -> tuple[list[NotebookNode], list[str]]:
    """The cells for the chosen questions, and the names of the questions that are shown worked."""
    kept = {question.name for question in chosen.questions}
    placed = list(placed_cells(cells))
    if all(each.question in kept for each in placed if each.question):
        return cells, []
    _keep_what_belongs_to(placed, kept)
    _supply_code(placed, whole, chosen)
    worked = list(dict.fromkeys(p.question for p in placed if p.is_supplied and p.question))
    _keep_headings_over(placed, {*kept, *worked})
    return list(_assembled(placed, worked)), worked


def placed_cells(cells: list[NotebookNode]) -> Iterator[PlacedCell]:
    question, is_solution = None, False
    for cell in cells:
        question, marker = question_begun_by(cell) or question, marker_in(cell)
        is_solution = marker in BEGINS_ANSWER if marker else is_solution
        yield PlacedCell(cell, question, is_solution)
        if marker == "END QUESTION":
            question = None


def _keep_what_belongs_to(placed: list[PlacedCell], kept: set[str]) -> None:
    """A cell between questions goes with its heading's questions, or else with its neighbours."""
    # What comes before the first question describes the table, which every question uses.
    first = next(n for n, each in enumerate(placed) if each.question)
    stays = True
    for place, each in enumerate(placed):
        if each.question:
            stays = each.question in kept
        elif place < first or is_setup(each.cell):
            stays = True
        elif each.level:
            below = _questions_under(placed, place)
            stays = not below or not kept.isdisjoint(below)
        elif not each.is_code and placed[place - 1].question:
            # Text straight after a question may as well lead into the next one.
            following = next((p.question for p in placed[place:] if p.question), None)
            stays = stays or following is None or following in kept
        each.stays = stays


def _questions_under(placed: list[PlacedCell], heading: int) -> set[str]:
    found = set()
    for each in placed[heading + 1 :]:
        if each.question:
            found.add(each.question)
        elif 0 < each.level <= placed[heading].level:
            break
    return found


def _keep_headings_over(placed: list[PlacedCell], shown: set[str]) -> None:
    for place, each in enumerate(placed):
        if each.level and not each.question and shown & _questions_under(placed, place):
            each.stays = True


def _supply_code(placed: list[PlacedCell], whole: Homework, chosen: Homework) -> None:
    """Walk up the notebook, keeping each cell that sets a name which a later cell uses."""
    wanted: set[str] = set()  # by any cell that stays
    for_worked: set[str] = set()  # by a cell that only stays because another needs it
    for each in reversed(placed):
        if not each.is_code:
            if each.stays and each.question:
                wanted |= whole.answers.keys() & set(re.findall(r"`(\w+)", each.cell.source))
            continue
        found = statements(each.cell.source)
        is_supplied = not each.stays and any(wanted & s.assigns.keys() for s in found)
        each.is_supplied, each.stays = is_supplied, each.stays or is_supplied
        for statement in reversed(found) if each.stays else ():
            is_lent = each.is_solution and not is_supplied
            is_lent &= bool(for_worked & statement.assigns.keys() - chosen.answers.keys())
            if is_lent:
                lines = each.cell.source.split("\n")
                each.lent[:0] = lines[statement.node.lineno - 1 : statement.node.end_lineno]
            sets, uses = statement.flow.sets, statement.reads
            wanted = wanted - sets | uses
            for_worked = for_worked - sets | (uses if is_supplied or is_lent else set())


def _assembled(placed: list[PlacedCell], worked: list[str]) -> Iterator[NotebookNode]:
    lent: list[str] = []
    needs_title = set(worked)
    for place, each in enumerate(placed):
        lent += each.lent
        if each.question in worked and each.cell.cell_type == "markdown" and not each.is_solution:
            code = next((p for p in placed[place:] if p.is_code), None)
            if each.question in needs_title:
                needs_title.remove(each.question)
                title, _, rest = each.cell.source.partition("\n")
                yield v4.new_markdown_cell(f"{title}{WORKED}\n{rest}")
            elif code and code.stays and code.question == each.question:
                yield each.cell
        elif each.is_supplied:
            yield v4.new_code_cell(without_markers("\n".join([*lent, each.cell.source])))
            lent = []
        elif each.stays:
            yield each.cell
