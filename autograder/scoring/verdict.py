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
class Quote:
    """A line of the student's code, split around the place of a slip.

    `replacement` is what belongs in place of `marked`. It can give the answer away, so it is for
    the staff and for `--show-expected` alone.
    """

    place: str
    before: str
    marked: str
    after: str
    replacement: str


@dataclass(frozen=True)
class Verdict:
    """`mistake` is a known mistake's title, and `raised` the error that a function stopped with.

    `cause` completes "41 students ...". `follows` names the wrong answers that a follow-through
    starts from, and `is_waived` says that their slip has cost enough already.
    """

    outcome: Outcome
    summary: str = ""
    mistake: str = ""
    raised: Raised | None = None
    cause: str = ""
    quotes: tuple[Quote, ...] = ()
    follows: tuple[str, ...] = ()
    is_waived: bool = False

    @property
    def credit(self) -> float:
        return 1.0 if self.is_waived else CREDIT.get(self.outcome, 0.0)

    @property
    def message(self) -> str:
        lines = [f"In {q.place}: {q.before}«{q.marked}»{q.after}" for q in self.quotes]
        return "\n".join([self.summary, *lines])


def following(slips: list[str]) -> Verdict:
    names = tuple(dict.fromkeys(slips))
    start = f"it starts from your {' and '.join(names)}, where something went wrong"
    summary = f"Your method is right, but {start}."
    return Verdict(
        "follow-through", summary, cause="carried an earlier slip forward", follows=names
    )
