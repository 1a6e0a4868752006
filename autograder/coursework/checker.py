"""Keeps the checks working in a homework where `grader` is also the natural name for a loop."""

import re

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo

NEEDS_THE_CHECKER = re.compile(r"\s*grader\.check\(.*\)\s*$|from coursework import ready_to_export")


def protect(grader: object) -> None:
    """Before each check cell, and the export, make `grader` this object again."""
    shell = get_ipython()
    if shell is None:
        return

    def restore(cell: ExecutionInfo) -> None:
        if NEEDS_THE_CHECKER.match(cell.raw_cell or ""):
            shell.user_ns["grader"] = grader

    shell.events.register("pre_run_cell", restore)
