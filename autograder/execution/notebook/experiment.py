"""An extra run of some of a student's statements, as plain data.

Its results come back among a reply's answers, under the names that `result_name` gives.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from typing import Any, NamedTuple

# As in coursework.plain, which would bring pandas into every command's start.
Plain = Any
FOUND, ASKED = "<found>", "<asked>"
# A line with this doubt is run again where an edit affects it, but is not edited itself.
BEYOND_DOUBT = 100.0


class Slip(Enum):
    """What an edit puts right."""

    VARIABLE = "variable"
    OUTSIDE = "outside"
    KEY = "key"
    POSITION = "position"
    AXIS = "axis"
    NUMBER = "number"
    COUNT = "count"
    OPERATOR = "operator"
    CARET = "caret"
    COMPARISON = "comparison"
    BRACKETS = "brackets"
    FUNCTION = "function"
    OPTION = "option"
    MODEL = "model"
    ORDER = "order"
    ALIGNMENT = "alignment"
    ROUNDING = "rounding"
    PERCENT = "percent"
    TERM = "term"
    EXTRA = "extra"
    MISSING = "missing"
    INDENT = "indent"
    RESTART = "restart"
    SPELLING = "spelling"
    OVERWRITTEN = "overwritten"
    TABLE = "table"


class Edit(NamedTuple):
    """Puts `text` in place of the bytes from `start` to `end` of a statement's source.

    `rarity` is roughly minus the logarithm of how often students make this slip.
    """

    line: int
    start: int
    end: int
    text: str
    slip: Slip
    rarity: float


def edited(source: str, edits: Iterable[Edit]) -> str:
    text = source.encode()
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        text = text[: edit.start] + edit.text.encode(errors="replace") + text[edit.end :]
    return text.decode(errors="replace")


def overlap(edits: Iterable[Edit]) -> bool:
    places = sorted(edit[:3] for edit in edits)
    return any(a[0] == b[0] and (b[1] < a[2] or a == b) for a, b in pairwise(places))


@dataclass(frozen=True)
class Reading:
    """Reports the variable `name`, or what that function returns for each of `probes`."""

    name: str
    probes: list[list[Plain]] = field(default_factory=list)


@dataclass(frozen=True)
class RightValue:
    """Stands in for a wrong answer, in the student's own kind of container where that is known.

    `numbers` then replaces the container's numbers one by one, where it holds no None. For a
    function, `results` pairs arguments with what the right function returns.
    """

    name: str
    value: Plain = None
    numbers: list[float | None] = field(default_factory=list)
    results: list[tuple[Plain, Plain]] | None = None


@dataclass(frozen=True)
class Line:
    """One statement, or a reading, or a right value. `changes` are the names changed in place.

    A search edits the lines that have a `doubt`, which is added to the rarity of each edit.
    An error stops a cell, so a line runs only if the lines that it `waits_for` got through.
    """

    number: int
    source: str = ""
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    reading: Reading | None = None
    right: RightValue | None = None
    doubt: float | None = None
    waits_for: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Search:
    """Tries the likeliest edits that this many function calls pay for, so the clock has no say.

    A second search is told what the first one `spent`, and goes on from there.
    """

    calls: int
    spent: int = 0


@dataclass(frozen=True)
class Trial:
    """Runs the lines on a table as they stand, which is variant 0, and then with each mend."""

    table: str
    lines: list[Line]
    mends: list[list[Edit]] = field(default_factory=list)
    search: Search | None = None


def result_name(trial: int, variant: int, name: str) -> str:
    return f"{trial} {variant} {name}"
