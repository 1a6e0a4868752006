"""What a notebook finds around it while it is graded."""

import fnmatch
import json
import mimetypes
import os
import sys
import tempfile
from collections.abc import Callable, Mapping
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import needs_local_scope, no_var_expand
from IPython.extensions.storemagic import StoreMagics

from autograder.coursework.tables import TABLES_FILE, pack
from autograder.execution.notebook import one_process, seeding, stand_ins
from autograder.execution.notebook.causes import give_up_if_disk_is_full
from autograder.execution.notebook.skipping import OnSkip, Skipper

# These show something, or speak to a front end.
DISPLAY_MAGICS = (
    *("matplotlib", "gui", "pinfo", "pinfo2", "debug", "pdb", "clear", "less", "more", "man"),
    *("autosave", "connect_info", "qtconsole", "subshell"),
)


class Surroundings:
    """Making one does the slow work, which a warm server needs only once. Then call `move_in`."""

    def __init__(self, shell: InteractiveShell) -> None:
        self.shell = shell
        self.on_shell_line: Callable[[], None] = lambda: None
        self.on_skip: OnSkip = lambda number, failure: None
        self._coursework = stand_ins.load_coursework()
        one_process.skip_shell_lines(shell, lambda: self.on_shell_line())
        one_process.run_pools_here()
        # Writing a workbook reads the system's list of file types, which is out of reach.
        mimetypes.knownfiles.clear()
        shell.db = _Store()
        shell.register_magics(StoreMagics)
        vars(shell)["ask_exit"] = sys.exit
        for name in DISPLAY_MAGICS:
            shell.register_magic_function(lambda line: None, "line", name)
        _time_once(shell)
        self.skipper = Skipper(shell.user_ns, lambda *skip: self.on_skip(*skip))

    def move_in(
        self, home: Path, files: Mapping[str, bytes], table: str, on_check: Callable[[str], None]
    ) -> None:
        """Make the empty folder `home` the notebook's. Whatever id it names, it gets `table`."""
        os.chdir(home)
        _write(files)
        if "coursework/__init__.py" in files:
            only_own = {"salt": "", "places": {}, "tables": [pack(table)], "for_anyone": 0}
            _write({f"coursework/{TABLES_FILE}": json.dumps(only_own).encode()})
        tempfile.tempdir = str(home)
        os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(home)))
        os.environ.update(dict.fromkeys(("LOGNAME", "USER", "USERNAME"), "student"))
        os.environ["PYTHONBREAKPOINT"] = "0"
        sys.path[:0] = ["", str(home)]
        sys.dont_write_bytecode = True
        folder = os.path.join(home, "coursework")  # noqa: PTH118 (pathlib is slow)
        for name, module in self._coursework.items():
            module.__file__ = f"{folder}{os.sep}{name}.py"
        self._coursework["__init__"].__path__ = [folder]
        self.use_table(table)
        sys.modules["otter"] = stand_ins.Otter(self.shell.user_ns, home, on_check)
        seeding.restart()

    def use_table(self, table: str) -> None:
        vars(self._coursework["state"])["graded_table"] = table

    def before_check(self, question: str) -> None:
        """A check cell is not run, but `coursework.protect` still restores `grader` for it."""
        cell = SimpleNamespace(raw_cell=f"grader.check({question!r})")
        self.shell.events.trigger("pre_run_cell", cell)


def _time_once(shell: InteractiveShell) -> None:
    """By default `%timeit` repeats for several seconds, which could pass a cell's time limit."""
    timeit = shell.find_line_magic("timeit")

    @needs_local_scope
    @no_var_expand
    def once(line: str, cell: str | None = None, **scope: object) -> object:
        return timeit(line if "-n" in line else f"-n1 {line}", cell, **scope)

    shell.register_magic_function(once, "line_cell", "timeit")


def _write(files: Mapping[str, bytes]) -> None:
    made = {""}
    for path, content in files.items():
        try:
            if (folder := path.rpartition("/")[0]) not in made:
                Path(folder).mkdir(parents=True, exist_ok=True)
                made.add(folder)
            with open(path, "wb") as file:  # noqa: PTH123
                file.write(content)
        except (OSError, ValueError) as error:
            # If this system can't hold such a name, the notebook will report the file as missing.
            give_up_if_disk_is_full(error)


class _Store(dict[str, object]):
    """IPython's database for `%store` and `%cd`. On disk it would outlive the notebook."""

    def __setitem__(self, key: str, value: object) -> None:
        super().__setitem__(key, deepcopy(value))

    def __getitem__(self, key: str) -> object:
        return deepcopy(super().__getitem__(key))

    def keys(self, pattern: str = "*") -> list[str]:  # type: ignore[override]
        return fnmatch.filter(self, pattern)
