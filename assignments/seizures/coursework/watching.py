"""Notes each cell that a student runs, for the export, and adds plain advice to common errors."""

import time
from typing import NamedTuple

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult, InteractiveShell

from . import grading
from .advice import advice_on


class Run(NamedTuple):
    """One run of a cell. It has an editor if a program such as JupyterLab sent it."""

    source: str
    time: float
    has_editor: bool


RUNS: list[Run] = []


def students_shell() -> InteractiveShell | None:
    """The shell of the notebook that a student is working in. There is none while grading."""
    shell: InteractiveShell | None = get_ipython()
    return shell if grading.table is None and hasattr(shell, "kernel") else None


def watch() -> None:
    """Start to watch this kernel. A second call does nothing."""
    shell = students_shell()
    if shell is None or RUNS:
        return
    history = shell.history_manager.input_hist_raw if shell.history_manager else [""]
    RUNS.append(Run(history[-1], time.time(), False))
    shell.events.register("pre_run_cell", _note)
    shell.events.register("post_run_cell", _advise)


def _note(cell: ExecutionInfo) -> None:
    if cell.store_history and cell.raw_cell:
        RUNS.append(Run(cell.raw_cell, time.time(), bool(cell.cell_id)))


def _advise(result: ExecutionResult | None) -> None:
    error = result and (result.error_before_exec or result.error_in_exec)
    if error and (shell := students_shell()) and (advice := advice_on(error, shell.user_ns)):
        print(advice)
