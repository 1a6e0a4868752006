"""An IPython shell that runs cells as a kernel would, without making output that nobody sees."""

import ast
import re
import sys
from contextlib import nullcontext
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import CapturingDisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.history import HistoryManager
from IPython.core.interactiveshell import InteractiveShell

from autograder.execution.notebook.seeding import steady_seeds
from autograder.execution.notebook.surroundings import Surroundings

# Magics, help, shell lines, a cell that is indented as a whole, and lines pasted with a prompt.
MAY_NOT_BE_PYTHON = re.compile(r"[%?!]|\A\s|>>>|In ?\[|^\s*[,;/]", re.MULTILINE)


class _SparingFormatter(DisplayFormatter):
    """Formats nothing for the screen, but does when the notebook asks for the text or keeps it."""

    def format(self, *arguments: Any, **options: Any) -> Any:
        shell: Any = self.parent
        is_asked = sys._getframe(1).f_globals is shell.user_ns
        if is_asked or isinstance(shell.display_pub, CapturingDisplayPublisher):
            return DisplayFormatter.format(self, *arguments, **options)
        return {}, {}


class _SparingHook(DisplayHook):
    shell: Any
    exec_result: Any = None

    def quiet(self) -> bool:
        # IPython would tokenize every cell, to see whether it ends in a semicolon.
        return ";" in self.shell.history_manager.input_hist_parsed[-1] and DisplayHook.quiet(self)

    def write_output_prompt(self) -> None:
        pass

    finish_displayhook = write_output_prompt


class _Compiler(CachingCompiler):
    def ast_parse(self, source: str, *arguments: Any, **options: Any) -> ast.AST:
        return steady_seeds(super().ast_parse(source, *arguments, **options), source)


class _History(HistoryManager):
    _i00: Any = ""
    _i = _ii = _iii = _i00


class GradingShell(InteractiveShell):
    """It and its parts hold what changes with each cell in plain attributes: traits are slow."""

    surroundings: Surroundings
    compiler_class: Any = _Compiler
    displayhook_class: Any = _SparingHook
    execution_count: Any = 1
    last_execution_result: Any = None
    last_execution_succeeded: Any = True

    def init_history(self) -> None:
        self.history_manager = _History(shell=self, parent=self, enabled=False)

    def init_display_formatter(self) -> None:
        self.display_formatter = _SparingFormatter(parent=self)

    def init_virtualenv(self) -> None:
        pass

    def transform_cell(self, raw_cell: str) -> str:
        # Tokenizing for IPython's own syntax takes longer than running most cells.
        if "\n" in raw_cell.strip() and not MAY_NOT_BE_PYTHON.search(raw_cell):
            return raw_cell
        try:
            ast.parse(raw_cell)
        except (SyntaxError, ValueError):
            return str(InteractiveShell.transform_cell(self, raw_cell))
        return raw_cell

    def transform_ast(self, node: ast.Module) -> Any:
        return InteractiveShell.transform_ast(self, self.surroundings.skipper.guard(node))

    def should_run_async(self, raw_cell: str, **options: Any) -> bool:
        may_be = "await" in raw_cell or "async" in raw_cell
        return may_be and super().should_run_async(raw_cell, **options)

    # IPython 9 keeps all printed text, and formats each traceback, for a history that is off here.
    def _tee(self, channel: str) -> Any:
        return nullcontext()

    def _format_exception_for_storage(
        self, *arguments: object, **options: object
    ) -> dict[str, object]:
        return {}

    def ignore(self, *arguments: object, **options: object) -> None:
        pass

    def showtraceback(self, *arguments: object, **options: object) -> None:
        sys.last_type, sys.last_value, sys.last_traceback = sys.exc_info()

    enable_gui = showsyntaxerror = showindentationerror = ignore

    def run(self, source: str) -> BaseException | None:
        """Run one cell, and return the error that stopped it."""
        result = self.run_cell(source, store_history=True)
        close_figures()
        error: BaseException | None = result.error_before_exec
        return result.error_in_exec if error is None else error

    def pass_over(self, source: str) -> None:
        """Count a cell that is not run, so that `Out[5]` is the same cell as at home."""
        assert self.history_manager
        self.history_manager.store_inputs(self.execution_count, source)
        self.execution_count += 1


def close_figures(*arguments: object, **options: object) -> None:
    """What the inline backend does on `show` and after each cell, less the drawing."""
    pyplot = sys.modules["matplotlib.pyplot"]
    if pyplot.get_fignums():
        pyplot.close("all")


def make_shell() -> GradingShell:
    import matplotlib.pyplot

    matplotlib.pyplot.show = close_figures
    shell: GradingShell = GradingShell.instance()
    shell.surroundings = Surroundings(shell)
    # The usual way to ask "am I in a notebook?" is to look at this name.
    GradingShell.__name__ = "ZMQInteractiveShell"
    return shell
