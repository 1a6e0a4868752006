"""Everything that is known about one graded notebook, in a form that can be stored as JSON."""

from dataclasses import dataclass

from autograder.flags import Flags
from autograder.scoring.verdict import Outcome, Quote

__all__ = ["Problem", "Quote", "Scorecard", "ScoredAnswer", "Shown"]

# A line of text, or a table's rows with the labels first.
Shown = str | list[list[str]]


@dataclass(frozen=True)
class ScoredAnswer:
    """`message` is the student's whole feedback as plain text, and never holds the answer."""

    outcome: Outcome
    earned: float
    message: str
    mistake: str
    given: Shown
    expected: Shown
    form_problem: str | None
    # The place of the problem that kept it from being finished.
    blocked_by: str | None
    # A short name for what made it wrong, or nothing where no cause was found.
    cause: str = ""
    # The lines that hold the slip, and the message without them, for a page that sets them apart.
    quotes: tuple[Quote, ...] = ()
    summary: str = ""


@dataclass(frozen=True)
class Problem:
    """A cell that stopped for a reason of its own, and not because an earlier one had."""

    place: str
    text: str
    code: str
    hint: str


@dataclass(frozen=True)
class Scorecard:
    scores: dict[str, float]
    answers: dict[str, ScoredAnswer]
    problems: list[Problem]
    notes: list[str]
    flags: Flags
    # Wrong numbers that no known mistake explains, by answer and then by column of key.csv.
    unexplained: dict[str, dict[str, float]]

    @property
    def score(self) -> float:
        return sum(self.scores.values())
