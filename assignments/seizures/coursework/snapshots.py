"""Saves the values that a student saw in a cell's output, where the grader finds them later.

A snapshot is a comment in an HTML output. Every editor saves that as it is, and none shows it.
"""

import base64
import hashlib
import json
import re
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import ExecutionInfo

from . import state
from .plain import Plain

SNAPSHOT = re.compile(r"seen-values:([\w-]+)", re.ASCII)
LIBRARIES = ("numpy", "pandas", "scipy", "sklearn", "statsmodels")

# For each cell that has run, by its digest: the table that was loaded when it last did.
_ran_on: dict[str, str | None] = {}


def note_run(cell: ExecutionInfo) -> None:
    _ran_on[code_digest(cell.raw_cell or "")] = state.loaded_table


def snapshot(values: Mapping[str, Plain], is_check: bool) -> str:
    """The text to put into the comment. No two snapshots are alike, as each holds its time."""
    content = {
        "values": values,
        "table": "" if state.loaded_table is None else text_digest(state.loaded_table),
        "versions": _library_versions(),
        "cells_run": [cell for cell, table in _ran_on.items() if table == state.loaded_table],
        "is_check": is_check,
        "time": time.time(),
    }
    packed = base64.urlsafe_b64encode(json.dumps(content).encode()).decode()
    return f"seen-values:{packed.rstrip('=')}"


def snapshots_in(text: str) -> Iterator[Any]:
    """Each snapshot's JSON. It may have been forged, so it can have any form."""
    for packed in SNAPSHOT.findall(text):
        with suppress(ValueError, RecursionError):
            yield json.loads(base64.urlsafe_b64decode(f"{packed}=="))


def _library_versions() -> dict[str, str]:
    """Of the libraries that the notebook has imported, by the names that pip knows them by."""
    modules = {name: sys.modules[name] for name in LIBRARIES if name in sys.modules}
    versions = {name: str(getattr(module, "__version__", "")) for name, module in modules.items()}
    return {name.replace("sklearn", "scikit-learn"): each for name, each in versions.items()}


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def code_digest(source: str) -> str:
    """Comments and spacing are left out, so that tidying a cell does not make it another."""
    return text_digest(re.sub(r"#.*|\s", "", source))[:6]
