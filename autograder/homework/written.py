"""An answer in words or as a plot, which a person marks against a rubric."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

# Each criterion has one of the keys 1 to 9 on the marking page.
MOST_CRITERIA = 9
SAFE_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
# What otter puts in the place of a manual question's model answer.
PLACEHOLDER = "_Type your answer here, replacing this text._"
INVITATION = (
    "> ### Your answer goes in the next cell\n"
    "> **Double-click that cell** to write in it, and press Shift+Enter when you are done. "
    "A person will read it."
)
LIMIT = "> *Keep your answer above this line.*"
# What the two cells around an answer say, or said in earlier handouts.
FRAME_WORDS = (
    INVITATION,
    LIMIT,
    "*Keep your answer above this line.*",
    "**Your answer** goes below. A person will read it.",
)


@dataclass(frozen=True)
class Criterion:
    """One item of a rubric, which an answer either meets or does not.

    Args:
        name: One word, under which marks are stored. The text can then be reworded freely.
        points: What meeting it earns. A negative number takes points away.
        text: What the marker looks for. The student reads it too, once the answer is marked.
    """

    name: str
    points: float
    text: str


@dataclass(frozen=True)
class Written:
    """A question's written or plotted answer. It has no variable and no otter test.

    >>> memo = Written([
    ...     Criterion("advice", 4, "Makes one clear recommendation."),
    ...     Criterion("evidence", 6, "Supports it with kappa and its interval."),
    ...     Criterion("long", -1, "Runs far past 150 words."),
    ... ])
    >>> memo.points, memo.earned({"evidence", "long"}), memo.earned({"long"})
    (10, 5, 0)

    Args:
        rubric: One to nine criteria. The answer is worth the sum of their positive points.
        optional: Whether the question is left out unless it is issued with `--written`.
    """

    rubric: Sequence[Criterion]
    optional: bool = False

    def __post_init__(self) -> None:
        if not all(isinstance(criterion, Criterion) for criterion in self.rubric):
            raise ValueError("a rubric is a list of Criterion(name, points, text)")
        names = [criterion.name for criterion in self.rubric]
        if not 1 <= len(names) <= MOST_CRITERIA:
            raise ValueError(f"a rubric needs 1 to {MOST_CRITERIA} criteria, not {len(names)}")
        if not all(map(SAFE_NAME.fullmatch, names)) or len(set(names)) < len(names):
            raise ValueError(f"criteria need distinct, one-word names, not {names}")

    @property
    def points(self) -> float:
        return sum(criterion.points for criterion in self.rubric if criterion.points > 0)

    def earned(self, met: Collection[str]) -> float:
        """The points for an answer that meets the named criteria. They are never below zero."""
        return max(0, round(sum(c.points for c in self.rubric if c.name in met), 6))


# A text cell on each side frames the answer in the student's notebook. Unlike a cell's tags and
# id, their text outlives every editor, and an export to a Python file.
def opening(question: str) -> str:
    """The text cell that stands just before the answer."""
    return f"{INVITATION} <!-- answer to {question} -->"


def closing(question: str) -> str:
    """The text cell that stands just after the answer. Markdown is off on a comment's own line."""
    return f"<!-- end of answer to {question} -->\n\n{LIMIT}"
