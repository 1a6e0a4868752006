"""What `grader.check` does, and what keeps it working when `grader` is reused as a loop's name."""

import re
from collections.abc import Mapping

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo

from . import outline
from .forms import check_form
from .practice import check_practice, is_practising
from .watching import watch

NEEDS_THE_CHECKER = re.compile(r"\s*grader\.check\(.*\)\s*$|from coursework import ready_to_export")


def check_question(namespace: Mapping[str, object], question: str) -> None:
    """Check the form of a question's answers. On the practice table, check their values too."""
    kinds = outline.FORMS.get(question, {})
    check_form(namespace, kinds)
    if is_practising(namespace):
        check_practice(namespace, kinds)


def protect(grader: object) -> None:
    """Before each check cell, make `grader` this object again."""
    shell = get_ipython()
    if shell is None:
        return

    def restore(cell: ExecutionInfo) -> None:
        if NEEDS_THE_CHECKER.match(cell.raw_cell or ""):
            shell.user_ns["grader"] = grader

    shell.events.register("pre_run_cell", restore)
    watch()  # on Colab, this package was not there yet when the cell began
