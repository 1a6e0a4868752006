"""What reading a submission gives: its code cells, or the reason why there are none."""

from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.flags import Flags


@dataclass(frozen=True)
class HomeworkSignature:
    """Enough of a homework to recognise its notebook."""

    name: str
    answer_names: Collection[str]


@dataclass(frozen=True)
class Notebook:
    """The source of each code cell, and the id that the student typed into it."""

    cells: tuple[str, ...]
    student_id: str | None = None
    flags: Flags = field(default_factory=dict)


class Unreadable(Exception):
    """The submission holds nothing that can be graded. The message is the reason."""
