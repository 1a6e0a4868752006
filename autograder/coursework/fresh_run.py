"""Runs a notebook's code from the top in a new kernel, in a folder with only the given files."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

CELL_SECONDS = 120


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
