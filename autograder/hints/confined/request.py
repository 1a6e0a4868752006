"""What a hint run is asked to do, and what it sends back: plain data, which may be forged."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from msgspec import ValidationError, convert

from autograder.coursework.plain import Plain
from autograder.execution.job import Reply, Task
from autograder.notebooks.flow import Line
from autograder.scoring.confined.right_values import RightValue


class Slip(Enum):
    """What is wrong at a marked place. The value completes "41 students ..."."""

    VARIABLE = "used the wrong variable"
    OUTSIDE = "used an outside variable in a function"
    KEY = "picked the wrong column or key"
    POSITION = "picked the wrong position"
    AXIS = "worked along the wrong axis"
    NUMBER = "used the wrong number"
    COUNT = "used the wrong count"
    OPERATOR = "used the wrong operator"
    COMPARISON = "used the wrong comparison"
    GROUPING = "grouped a formula wrongly"
    FUNCTION = "called the wrong function"
    OPTION = "gave a call the wrong options"
    ORDER = "put values in the wrong order"
    ALIGNMENT = "let pandas line rows up by label"
    ROUNDING = "rounded too early or too much"
    ROUNDED_COPY = "typed in a rounded number"
    MISCOPIED = "miscopied a number"
    PERCENT = "mixed up a percentage and a proportion"
    INDENT = "indented a line wrongly"
    RESTART = "did not restart a running total"
    SPELLING = "misspelt a name"
    OVERWRITTEN = "overwrote a variable"
    # These are seen in the values that a statement met, and come with no edit.
    CARET = "used ^ for a power"
    CHAINED = "assigned through two pairs of brackets"
    NO_TIMES = "left out a multiplication sign"
    NOT_A_FUNCTION = "called something that is not a function"
    NOT_CALLED = "did not call a method"
    NO_ATTRIBUTE = "used an attribute that does not exist"
    NO_ENTRY = "asked for an entry that does not exist"
    FAILED = "were stopped by an error"


class Edit(NamedTuple):
    """Puts `text` in place of the bytes from `start` to `end` of a line's source."""

    line: int
    start: int
    end: int
    text: str
    slip: Slip


Mend = tuple[Edit, ...]
# The number of a line to run, or the name of an earlier answer to put right.
Action = int | str


def edited(source: str, edits: Iterable[Edit]) -> str:
    text = source.encode()
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.text.encode(errors="replace") + text[edit.end :]
    return text.decode(errors="replace")


def overlap(edits: Iterable[Edit]) -> bool:
    places = sorted(edit[:3] for edit in edits)
    return any(a[0] == b[0] and (b[1] < a[2] or a == b) for a, b in pairwise(places))


@dataclass(frozen=True)
class Check:
    """One reading of an answer: on a table, and for a function on some sets of arguments.

    `target` is the right result. It is never given for the real probes or for table 0, which is the
    student's own. A mend's value on each check that `is_proof` goes back for the grader to judge.
    An answer's first check has the numbers that are `known` from the worked solution.
    """

    table: int
    probes: list[list[Plain]] = field(default_factory=list)
    target: Plain = None
    tolerance: float = 0
    is_simulated: bool = False
    known: Sequence[float] = ()
    is_proof: bool = False


@dataclass(frozen=True)
class WrongAnswer:
    """An answer to examine, by taking the actions in `order`.

    It depends on the `needed` ones, and the rest set variables that may have been meant. The
    `editable` lines are the student's own work on it, and the `shared` ones serve a right answer
    too. A `most_cost` of -1 means no search.
    """

    name: str
    order: Sequence[Action] = ()
    needed: frozenset[Action] = frozenset()
    editable: Sequence[int] = ()
    checks: Sequence[Check] = ()
    shared: frozenset[int] = frozenset()
    most_cost: int = -1

    @property
    def is_guided(self) -> bool:
        """Whether the search has a target. Without one it sends back every value that it finds."""
        return any(check.target is not None for check in self.checks)


@dataclass(frozen=True)
class HintRequest:
    """Each table comes as CSV, with the right values that may be put in on it.

    With `is_worked` the lines are the worked solution's, and only their values are asked for.
    """

    lines: list[Line]
    tables: list[tuple[str, dict[str, RightValue | None]]]
    answers: list[WrongAnswer]
    is_worked: bool = False


@dataclass(frozen=True)
class Examination:
    """What the run saw of one answer: its `values` on the checks, and the `numbers` of each step.

    `culprit` is the step at which a number of the worked solution puts the answer right. Each
    of the `mends` comes with what it gave on the checks that are proofs.
    """

    values: list[Plain] = field(default_factory=list)
    numbers: list[list[float]] = field(default_factory=list)
    culprit: int | None = None
    error: Edit | None = None
    mends: list[tuple[Mend, list[Plain]]] = field(default_factory=list)


def examined(run: Callable[[Task], Reply], request: HintRequest) -> dict[str, Examination]:
    """By answer, less those that the run never reached and those whose report is garbled."""
    found, reported = {}, run(Task("hints", request)).answers if request.answers else {}
    for answer in request.answers:
        with suppress(ValidationError):
            found[answer.name] = convert(reported.get(answer.name), Examination, strict=False)
    return found
