"""Grades the worked and the blank notebook before anything is handed out."""

from collections.abc import Sequence

from nbformat import NotebookNode

from autograder.issuing.notebooks import Notebooks
from autograder.scoring.scorecard import Scorecard
from autograder.scoring.scorer import Scorer
from raterlib.errors import UserError


def code_cells(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def rehearse(notebooks: Notebooks, scorer: Scorer, tables: Sequence[str]) -> None:
    for table in tables:
        if faults := _faults_of_worked(scorer.grade(code_cells(notebooks.worked), table)):
            raise UserError(
                "The worked notebook does not earn full marks:\n  " + "\n  ".join(faults)
            )
    blank = scorer.grade(code_cells(notebooks.student), tables[0])
    given = [n for n, a in blank.answers.items() if a.outcome not in ("unanswered", "blocked")]
    if given:
        raise UserError(
            f"The blank notebook already answers {', '.join(given)}. Mark each solution in "
            "master.ipynb with # SOLUTION, in a cell between # BEGIN SOLUTION and # END SOLUTION."
        )


def _faults_of_worked(result: Scorecard) -> list[str]:
    errors = [f"{problem.place}: {problem.text}" for problem in result.problems]
    return errors or [
        f"{name} is {answer.given or 'blank'}, where {answer.expected or 'another value'} is "
        f"expected. {answer.message}"
        for name, answer in result.answers.items()
        if answer.outcome != "correct"
    ]
