"""Finds the file of the running notebook, once it holds all that is on the screen."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell

# The student may have changed directory, but the notebook lies beside this package.
HOME = Path(__file__).absolute().parents[1]
SAVE_SECONDS = 90


class SavedNotebook(NamedTuple):
    """`cells` pairs each cell's type with its source. A notebook on Colab has no `path`."""

    path: Path | None
    text: str
    cells: list[tuple[str, str]]

    @classmethod
    def of(cls, path: Path | None, text: str) -> "SavedNotebook":
        cells = json.loads(text)["cells"]
        return cls(path, text, [(cell["cell_type"], "".join(cell["source"])) for cell in cells])

    @property
    def code(self) -> list[str]:
        return [source for kind, source in self.cells if kind == "code"]


def has_editor(shell: InteractiveShell) -> bool:
    """False when a program such as nbconvert runs the notebook, for nobody could then save it."""
    return bool(_request(shell).get("content", {}).get("allow_stdin"))


def wait_for_save(shell: InteractiveShell, mark: str) -> SavedNotebook | None:
    """The notebook whose file comes to hold `mark`, which was shown just now. No copy can."""
    if "google.colab" in sys.modules:
        return _from_colab()
    _ask_to_save(shell)
    folders = {HOME, Path.cwd(), Path(shell.user_ns.get("__vsc_ipynb_file__", "")).parent}
    deadline = time.monotonic() + SAVE_SECONDS
    while time.monotonic() < deadline:
        for path in (path for folder in folders for path in folder.absolute().glob("[!.]*.ipynb")):
            with suppress(OSError, ValueError):  # it may be only half written
                if mark in (text := path.read_text(encoding="utf-8")):
                    return SavedNotebook.of(path, text)
        time.sleep(0.3)
    return None


def _request(shell: InteractiveShell) -> dict[str, Any]:
    """The message that asked the kernel to run this cell."""
    return getattr(shell, "parent_header", {})


def _ask_to_save(shell: InteractiveShell) -> None:
    """JupyterLab and Notebook obey this. VS Code would offer to download the widget instead."""
    cell_id = _request(shell).get("metadata", {}).get("cellId", "")
    if cell_id and not cell_id.startswith("vscode") and "__vsc_ipynb_file__" not in shell.user_ns:
        with suppress(ImportError):  # it comes with otter, and is slow to import
            from ipylab import JupyterFrontEnd  # type: ignore[import-untyped]

            JupyterFrontEnd().commands.execute("docmanager:save-all")


def _from_colab() -> SavedNotebook | None:
    """Colab has no file, but its page sends the notebook on request. VS Code does not reply."""
    with suppress(Exception):  # the request is not documented, so it may fail in any way
        reply = sys.modules["google.colab"]._message.blocking_request("get_ipynb", timeout_sec=15)
        return SavedNotebook.of(None, json.dumps(reply["ipynb"]))
    return None
