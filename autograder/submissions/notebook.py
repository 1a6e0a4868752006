"""What reading a submission needs to know of the homework, and what it gives."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from autograder.flags import Flags


@dataclass(frozen=True)
class HomeworkSignature:
    """Enough of a homework to recognise its notebook, and the unchanged files of its handout."""

    name: str
    answer_names: Collection[str]
    handout: Mapping[str, bytes] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Notebook:
    """The source of each code cell, and the id that the student typed into it.

    `name` is the chosen file's path in the submission. `files` holds the student's other files,
    by their paths from the notebook's folder.
    """

    cells: tuple[str, ...]
    student_id: str | None = None
    flags: Flags = field(default_factory=dict)
    name: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
