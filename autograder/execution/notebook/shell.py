"""An IPython shell that runs cells as a kernel would, without making output that nobody sees."""

import ast
import re
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

SHELL_LINE_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "sx", "system")
SHELL_CELL_MAGICS = ("bash", "sh", "script", "cmd", "sx", "system", "!")
# These show something, or speak to a front end or to a later session.
DISPLAY_LINE_MAGICS = (
    *("matplotlib", "gui", "pinfo", "pinfo2", "debug", "pdb", "clear", "less", "more", "man"),
    *("autosave", "connect_info", "qtconsole", "subshell", "store"),
)
INSTALLER = re.compile(r"\b(?:pip3?|conda|mamba|uv)\b.*\binstall\b")


class _NoFormatter(DisplayFormatter):
    def format(
        self, *arguments: object, **options: object
    ) -> tuple[dict[str, object], dict[str, object]]:
        return {}, {}


class GradingShell(InteractiveShell):
    on_shell_line: Callable[[], None] = staticmethod(lambda: None)

    def init_display_formatter(self) -> None:
        self.display_formatter = _NoFormatter(parent=self)

    def init_virtualenv(self) -> None:
        pass

    def skip_installers(self) -> None:
        """`subprocess.run(["pip", "install", ...])` is a pip line too."""

        def skipping(real: Callable[..., object], success: object) -> Callable[..., object]:
            def run(args: object, *more: Any, **options: Any) -> object:
                if not INSTALLER.search(str(args)):
                    return real(args, *more, **options)
                self.on_shell_line()
                return success

            return run

        vars(subprocess).update(
            run=skipping(subprocess.run, subprocess.CompletedProcess([], 0, b"", b"")),
            call=skipping(subprocess.call, 0),
        )

    def transform_cell(self, raw_cell: str) -> str:
        # Tokenizing for IPython's own syntax takes longer than running most cells.
        try:
            ast.parse(raw_cell)
        except (SyntaxError, ValueError):
            return str(InteractiveShell.transform_cell(self, raw_cell))
        return raw_cell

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

    def skip_shell_line(self, *arguments: object, **options: object) -> list[str]:
        self.on_shell_line()
        return []

    system = getoutput = skip_shell_line

    def ask_exit(self) -> None:
        raise SystemExit

    def ignore(self, *arguments: object, **options: object) -> None:
        pass

    enable_gui = showtraceback = showsyntaxerror = showindentationerror = ignore

    def run(self, source: str) -> BaseException | None:
        """Run one cell, and return the error that stopped it."""
        result = self.run_cell(source, store_history=True)
        close_figures()
        error: BaseException | None = result.error_before_exec
        return result.error_in_exec if error is None else error

    def line_of(self, error: BaseException) -> int:
        """The line of the cell at which `error` arose, or 0."""
        if isinstance(error, SyntaxError):
            return error.lineno if isinstance(error.lineno, int) else 0
        frames = traceback.walk_tb(error.__traceback__)
        return next((line for frame, line in frames if frame.f_globals is self.user_ns), 0) or 0


def close_figures(*arguments: object, **options: object) -> None:
    """What the inline backend does on `show` and after each cell, less the drawing."""
    pyplot = sys.modules["matplotlib.pyplot"]
    if pyplot.get_fignums():
        pyplot.close("all")


def make_shell() -> GradingShell:
    import matplotlib.pyplot

    matplotlib.pyplot.show = close_figures
    config = Config()
    config.HistoryManager.enabled = False
    shell = GradingShell.instance(config=config)
    shell.skip_installers()
    in_memory: Any = {}
    shell.db = in_memory  # `%cd` keeps a history there, which is otherwise a folder of files
    for kind, names, action in (
        ("line", SHELL_LINE_MAGICS, shell.skip_shell_line),
        ("cell", SHELL_CELL_MAGICS, shell.skip_shell_line),
        ("line", DISPLAY_LINE_MAGICS, shell.ignore),
    ):
        for name in names:
            shell.register_magic_function(_as_function(action), kind, name)
    return shell


def _as_function(action: Callable[..., object]) -> Callable[..., object]:
    return lambda *arguments, **options: action()
