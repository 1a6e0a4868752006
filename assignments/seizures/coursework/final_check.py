"""Runs the file that is to be handed in, and compares its answers with those on the screen."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import outline
from .forms import all_kinds, form_problems
from .kinds import Kind, Malformed
from .plain import Plain, is_blank
from .saved_notebook import HOME, SavedNotebook
from .snapshots import snapshots_in

# The same code on the same computer differs by no more than this.
TOLERANCE = 1e-9
LAST_CELL = "__import__('coursework').hand_in()"
RUN_ALL = "restart the kernel and run all cells."
OTHER_TABLE = f"A new run does not load the table on your screen. Check student_id, {RUN_ALL}"
DIFFER = """\
A new run of the saved notebook does not give what you see:
  {}
A cell may have been changed, deleted or run out of order. To find it, restart the kernel and run
all cells. If your code draws random numbers without a seed, small differences do no harm."""
CELL_SECONDS = 120


def faults_in(
    saved: SavedNotebook, files: Mapping[str, bytes], mark: str, tell: Callable[[str], None]
) -> list[str]:
    """What to mend, in paragraphs. `mark` is a snapshot of every answer. `tell` shows progress."""
    code, outputs = [*saved.code, LAST_CELL], []
    tell("Running the saved notebook from the top, as the grader will.")
    try:
        for each in run_cells(code, {**_handout_files(), **files}):
            outputs.append(each)
            tell(f"Running the saved notebook from the top: cell {len(outputs)} of {len(code)}.")
    except (RuntimeError, OSError):
        return [f"Nothing was checked: a new run hung or died in code cell {len(outputs) + 1}."]
    on_screen = list(snapshots_in(saved.text + mark))
    fresh = list(snapshots_in(json.dumps(outputs)))
    errors = [(n, error) for n, error in enumerate(map(error_in, outputs), 1) if error]
    faults = [f"In a new run, code cell {n} stops with {error[:300]}" for n, error in errors[:1]]
    if not fresh or fresh[-1]["table"] != on_screen[-1]["table"]:
        return [*faults, OTHER_TABLE]
    if differing := list(differences(all_kinds(), on_screen, fresh)):
        faults.append(DIFFER.format("\n  ".join(differing)))
    if missing := list(unfinished(saved, fresh[-1]["values"] | _at_checks(fresh))):
        faults.append("\n  ".join(["These questions are not finished:", *missing]))
    return faults


def _handout_files() -> dict[str, bytes]:
    """What the grader will have besides the student's own files."""
    paths = [*HOME.glob("coursework/*"), *HOME.glob("tests/*"), *map(HOME.joinpath, outline.FILES)]
    return {str(path.relative_to(HOME)): path.read_bytes() for path in paths if path.is_file()}


def differences(kinds: Mapping[str, Kind], on_screen: list[Any], fresh: list[Any]) -> Iterator[str]:
    """Both lists hold snapshots in the notebook's order, and end with one of every answer."""
    checked, checked_fresh = _at_checks(on_screen), _at_checks(fresh)
    for name, kind in kinds.items():
        seen, given = on_screen[-1]["values"][name], fresh[-1]["values"][name]
        if name in checked_fresh and not _is_same(kind, checked_fresh[name], given):
            # The name is reused further down, and the value at its check is the answer.
            seen, given = checked.get(name), checked_fresh[name]
        if not _is_same(kind, seen, given):
            here, there = _in_words(seen, "filled in"), _in_words(given, "different")
            yield f"{name} is {here} on your screen, but {there} in the new run."


def _at_checks(snapshots: list[Any]) -> dict[str, Plain]:
    """The value that each answer had at its last check, unless it was blank there."""
    values = {n: v for each in snapshots if each["is_check"] for n, v in each["values"].items()}
    return {name: value for name, value in values.items() if not is_blank(value)}


def _is_same(kind: Kind, one: Plain, other: Plain) -> bool:
    with suppress(Malformed):
        if kind.same(kind.read(one), kind.read(other), TOLERANCE):
            return True
    return json.dumps(one) == json.dumps(other)


def _in_words(value: Plain, otherwise: str) -> str:
    if is_blank(value):
        return "missing"
    if isinstance(value, list | dict):
        return otherwise
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


def unfinished(saved: SavedNotebook, values: Mapping[str, Plain]) -> Iterator[str]:
    for question, kinds in outline.FORMS.items():
        if problems := form_problems({}, kinds, values):
            yield f"{question}: {' '.join(problems)}"
    text = "\n".join(source for _, source in saved.cells)
    for question, (opening, *given, closing) in outline.WRITTEN.items():
        start, end = (re.findall("<!--.*?-->", frame)[0] for frame in (opening, closing))
        _, has_start, rest = text.partition(start)
        written, has_end, _ = rest.partition(end)
        if not (has_start and has_end):
            yield f"{question}: The cells that mark its place are gone, so it could not be checked."
        elif set(written.split()) <= set(" ".join(given).split()):
            yield f"{question}: Nothing is written yet."


def run_cells(sources: Iterable[str], files: Mapping[str, bytes]) -> Iterator[list[Any]]:
    """Each cell's outputs. Raises RuntimeError or TimeoutError if the kernel dies or hangs."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbformat import v4

    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, sources)))
    # With no folders to look in, Jupyter starts this Python, and not one of the user's kernels.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=kernel, timeout=CELL_SECONDS, allow_errors=True)
    client.shutdown_kernel = "immediate"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        # The user's own IPython start-up files could supply what the notebook lacks.
        environment = os.environ | {"IPYTHONDIR": str(Path(folder, ".ipython"))}
        with client.setup_kernel(cwd=folder, env=environment, cleanup_kc=True, **quiet):
            for place, cell in enumerate(notebook.cells):
                yield client.execute_cell(cell, place).outputs


def error_in(outputs: list[Any]) -> str | None:
    errors = (output for output in outputs if output.output_type == "error")
    return next((f"{error.ename}: {error.evalue}" for error in errors), None)
