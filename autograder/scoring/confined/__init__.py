"""The side of follow-through that shares a process with a student's code. It has no key."""

import ast
import warnings
from dataclasses import dataclass
from functools import cache
from itertools import count
from types import CodeType

from msgspec import convert

from autograder.coursework.plain import Plain, to_plain, try_calls
from autograder.execution.job import Step
from autograder.execution.notebook import seeding
from autograder.execution.notebook.worker import NotebookRun
from autograder.scoring.confined.right_values import RightValue, put_right

# A statement to run, or a right value to put in.
Instruction = str | RightValue


@dataclass(frozen=True)
class Rerun:
    """Starts with no variables, and ends by reading `answer` or calling it on its `probes`.

    An error is passed over, unless the instruction's place is among the `stops`.
    A blank collection is put right in `form` if that is one of the `FORMS`, and else in pandas.
    """

    answer: str
    instructions: list[Instruction]
    stops: list[int]
    probes: list[list[Plain]]
    form: str


def run(arguments: Plain, notebook: NotebookRun) -> None:
    """Report the result of each rerun under its number. Each statement has a cell's time limit."""
    shell, steps = notebook.shell, count(1)
    shell.surroundings.on_skip = lambda number, failure: None
    variables, blank = shell.user_ns, dict(shell.user_ns)
    warnings.simplefilter("ignore")

    @cache
    def compiled(source: str) -> CodeType:
        tree = seeding.steady_seeds(ast.parse(source), source)
        return compile(shell.transform_ast(tree), "<cell>", "exec")

    def result_of(rerun: Rerun) -> Plain:
        for place, instruction in enumerate(rerun.instructions):
            notebook.begin(Step("cell", next(steps)))
            try:
                if isinstance(instruction, str):
                    exec(compiled(instruction), variables)
                else:
                    put_right(instruction, variables, rerun.form)
            except MemoryError:
                raise
            except BaseException:
                if place in rerun.stops:
                    return None
        notebook.begin(Step("cell", next(steps)))
        value = variables.get(rerun.answer)
        return try_calls(value, rerun.probes) if rerun.probes else to_plain(value)

    for number, rerun in enumerate(convert(arguments, list[Rerun])):
        variables.clear()
        variables.update(blank)
        seeding.restart()
        with shell.builtin_trap:
            notebook.record(str(number), result_of(rerun))
