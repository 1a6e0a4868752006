"""Makes a simulated student's notebook by changing the worked one."""

import json
from typing import Any

from nbformat import v4

from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.issuing.markers import without_markers
from autograder.notebooks.statements import names_set_by, with_student_id


def as_code(value: Any) -> str:
    """Python for a value in its kind's standard form, of the type that a student would use."""
    if isinstance(value, dict):
        entries = ", ".join(f"{label!r}: {as_code(entry)}" for label, entry in value.items())
        is_grid = isinstance(next(iter(value)), tuple)
        return f"pd.Series({{{entries}}}){'.unstack()' if is_grid else ''}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_code, value))}]"
    return "float('nan')" if value != value else repr(value)


class Draft:
    def __init__(self, folder: IssuedFolder, student_id: str, keep_markers: bool = False) -> None:
        self.folder = folder
        self.notebook = v4.reads((folder.path / layout.SOLUTION).read_text(encoding="utf-8"))
        self.cells: list[dict[str, Any]] = [c for c in self.notebook.cells if c.cell_type == "code"]
        for cell in self.cells:
            source = cell["source"] if keep_markers else without_markers(cell["source"])
            cell["source"] = with_student_id(source, student_id)

    def replace(self, old: str, new: str) -> "Draft":
        """Change the first cell that holds `old`."""
        cell = next(cell for cell in self.cells if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
        return self

    def cell_that_sets(self, name: str) -> dict[str, Any]:
        return next(c for c in self.cells if name in names_set_by(c["source"]))

    def answer(self, name: str, code: str) -> "Draft":
        """Set an answer where the notebook does, so that later cells carry it on."""
        self.cell_that_sets(name)["source"] += f"\n{name} = {code}"
        return self

    def give_up_at(self, name: str) -> "Draft":
        """Leave this answer's cell, and all after it, as the handout has them."""
        blank = self.folder.signature.blank.code
        first = self.cells.index(self.cell_that_sets(name))
        for cell, untouched in zip(self.cells[first:], blank[first:], strict=True):
            cell["source"] = untouched
        return self

    def text(self) -> str:
        return json.dumps(self.notebook, indent=1)
