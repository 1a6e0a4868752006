"""What the judge decides about one answer."""

from dataclasses import dataclass
from typing import Literal

from autograder.coursework.plain import Raised

Outcome = Literal[
    "correct",
    "follow-through",
    "edge-case",
    "mistake",
    "incorrect",
    "malformed",
    "unanswered",
    "blocked",
]
CREDIT: dict[Outcome, float] = {"correct": 1.0, "follow-through": 0.5, "edge-case": 0.5}


@dataclass(frozen=True)
class Verdict:
    """`mistake` is a known mistake's title, and `raised` the error that a function stopped with."""

    outcome: Outcome
    message: str = ""
    mistake: str = ""
    raised: Raised | None = None

    @property
    def credit(self) -> float:
        return CREDIT.get(self.outcome, 0.0)
