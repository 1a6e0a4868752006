"""The one way to run a notebook: a `Backend` takes a job and gives a reply. Both are plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from threading import Event
from typing import Any, Literal, NamedTuple, Protocol

CELLS_PER_NOTEBOOK = 6
LEAST_NOTEBOOK_SECONDS = 60.0


@dataclass(frozen=True)
class Limits:
    """How much time and memory one notebook may use."""

    cell_seconds: float = 10.0
    notebook_seconds: float = LEAST_NOTEBOOK_SECONDS
    memory_mb: int = 1024

    @classmethod
    def per_cell(cls, seconds: float, memory_mb: int) -> "Limits":
        return cls(seconds, max(LEAST_NOTEBOOK_SECONDS, CELLS_PER_NOTEBOOK * seconds), memory_mb)

    def allowing(self, seconds: float) -> "Limits":
        """These limits, raised if a homework's author gives a cell more time."""
        return self if seconds <= self.cell_seconds else self.per_cell(seconds, self.memory_mb)


class Step(NamedTuple):
    """One piece of a run: a cell by its number, or the reading of an answer by its name.

    `skipped` counts from 1 the statements that the run skipped. A whole cell has 0.
    """

    kind: Literal["start", "cell", "reading", "rest"]
    which: int | str = ""
    skipped: int = 0


# Stands for all the steps that a run never came to, because it was stopped for good.
THE_REST = Step("rest")


class Cause(Enum):
    """Why a step stopped."""

    ERROR = "error"
    SYNTAX = "syntax"
    MISSING_FILE = "missing file"
    MISSING_PACKAGE = "missing package"
    OTHER_COMPUTER = "other computer"
    REFUSED = "refused"
    NO_INPUT = "no input"
    TIME = "time limit"
    MEMORY = "memory limit"
    DISK = "disk limit"
    ENDED = "process ended"


# These end the process, so the notebook is started again without that step.
LIMIT_CAUSES = (Cause.TIME, Cause.MEMORY, Cause.DISK, Cause.ENDED)


@dataclass(frozen=True)
class Failure:
    """`text` is for people. For an exception, `error` is its type and `line` its line in the cell.

    `undefined` is the name that a NameError could not find. `statement` is the code that was
    skipped, if the cell went on without it. `follows` is `Step.skipped` of an earlier statement, if
    this one was skipped only for lack of what that would have set.
    """

    cause: Cause
    text: str
    error: str = ""
    undefined: str = ""
    line: int = 0
    statement: str = ""
    follows: int = 0


@dataclass(frozen=True)
class Wanted:
    """One answer to read. It carries a function's test inputs, but never their right results."""

    name: str
    probes: list[list[object]] = field(default_factory=list)


class Task(NamedTuple):
    """Work to do in place of running cells: `autograder.<package>.confined.run(arguments, ...)`."""

    package: str
    arguments: Any


@dataclass(frozen=True)
class Job:
    """A notebook's code cells, the student's table as CSV, and the answers of each question.

    The notebook runs in a folder that holds `handout` and then `files`, the student's own. Both
    give contents by relative path, with forward slashes.
    """

    cells: list[str]
    table: str
    questions: dict[str, list[Wanted]]
    limits: Limits = Limits()
    skip: list[Step] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    handout: dict[str, bytes] = field(default_factory=dict)
    task: Task | None = None


@dataclass
class Reply:
    """What a run reported. The notebook could have forged all of it, so it holds no points."""

    answers: dict[str, Any] = field(default_factory=dict)
    failures: dict[Step, Failure] = field(default_factory=dict)
    # The cells in which a shell or pip line was left out.
    skipped_lines: set[Step] = field(default_factory=set)
    reached: set[Step] = field(default_factory=set)
    done: bool = False


class Breach(Enum):
    """Something that a confined notebook must not be able to do. The value completes "It could"."""

    READ = "read the instructor's files"
    ANSWERS = "read the answers"
    WRITE = "write outside its folder"
    CHANGE = "change the instructor's files"
    SIGNAL = "signal the grader or another notebook"
    SERVER = "read the grader's memory"
    NEIGHBOUR = "read another notebook's work"
    SHARE = "leave a file for another notebook"
    PROCESS = "start a process"
    NETWORK = "open a network socket"
    UNCHECKED = "stop the check itself"
    ANYTHING = "do anything, because code can be confined only on Linux"


class Backend(Protocol):
    """A place where notebooks run. It shares no files or process ids with its caller."""

    def run(self, job: Job, cancelled: Event | None = None) -> Reply:
        """Run one notebook. Several threads may call this at once, and `cancelled` stops it.

        Raises `GraderFault` for a fault of ours or of the machine.
        """

    def breaches(self, private: Sequence[Path] = ()) -> list[Breach]:
        """What a notebook can do here that it must not. `private` are files that hold answers."""
