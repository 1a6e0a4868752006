"""Finds the saved file of the running notebook, and compares it with what the kernel ran."""

import json
import os
import symtable
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from .watching import Run


def tidied(source: str) -> str:
    """The source without the blank lines and trailing spaces in which editors differ."""
    return "\n".join(filter(None, map(str.rstrip, source.splitlines()))).strip()


@dataclass(frozen=True)
class Saved:
    """A notebook file as it was read. `cells` pairs each cell's type with its tidied source."""

    path: Path
    time: float
    cells: list[tuple[str, str]]

    @cached_property
    def code(self) -> set[str]:
        return {source for kind, source in self.cells if kind == "code" and source}

    def is_behind(self, runs: Sequence[Run]) -> bool:
        """Whether code that the file lacks has run since the file was saved."""
        return any(run.time > self.time and tidied(run.source) not in self.code for run in runs)

    def lost(self, runs: Sequence[Run], names: Collection[str]) -> list[str]:
        """The names whose present values came from code that is not in the file."""
        set_by = {name: run.source for run in runs for name in _names_set_by(run.source)}
        return [name for name in names if name in set_by and tidied(set_by[name]) not in self.code]

    def never_run(self, runs: Sequence[Run]) -> set[str]:
        return self.code - {tidied(run.source) for run in runs}

    def holds(self, sources: Sequence[str]) -> bool:
        """Whether the file has these cells in a row."""
        own = [source for _, source in self.cells if source]
        wanted = [tidied(source) for source in sources if source.strip()]
        return any(own[place : place + len(wanted)] == wanted for place in range(len(own)))


def find_saved(folder: Path, runs: Sequence[Run]) -> Saved | None:
    """The notebook in the folder that holds the most of the code that ran, the latest first."""
    latest_first = list(dict.fromkeys(tidied(run.source) for run in reversed(runs)))
    opened_as = Path(os.environ.get("JPY_SESSION_NAME", "")).name

    def likeness(saved: Saved) -> tuple[object, ...]:
        # An older copy may hold more of the code that was tried and then changed.
        held = [source in saved.code for source in latest_first]
        return held, saved.path.name == opened_as, saved.time

    best = max(_notebooks(folder), key=likeness, default=None)
    return best if best and not best.code.isdisjoint(latest_first) else None


def _notebooks(folder: Path) -> Iterator[Saved]:
    for path in folder.glob("*.ipynb"):
        try:
            time, cells = path.stat().st_mtime, json.loads(path.read_bytes())["cells"]
            yield Saved(path, time, [(c["cell_type"], tidied("".join(c["source"]))) for c in cells])
        except (OSError, ValueError, LookupError, TypeError):
            continue  # it is damaged, or is being saved right now


def _names_set_by(source: str) -> list[str]:
    try:
        python = TransformerManager().transform_cell(source)
        symbols = symtable.symtable(python, "<cell>", "exec").get_symbols()
    except (SyntaxError, ValueError):
        return []
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned()]
