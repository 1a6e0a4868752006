"""The records that declare a homework."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from autograder.coursework.kinds import TOLERANCE as TOLERANCE, Choice, Function, Kind
from autograder.homework.recipe import Facts, Recipe
from autograder.homework.written import SAFE_NAME as SAFE_NAME, Written


def answers_named_by(formula: Callable[..., object] | None) -> tuple[str, ...]:
    """A formula takes the facts, then any earlier answers by name, as otter's tests do."""
    if formula is None:
        return ()
    parameters = list(inspect.signature(formula).parameters.values())[1:]
    return tuple(p.name for p in parameters if p.default is p.empty)


@dataclass(frozen=True)
class Mistake:
    """A known wrong value, with its explanation.

    Args:
        title: Completes the sentence "41 students ..." in the class report.
        message: What the student reads. It should explain the idea without giving the number.
        value: A function of the facts that gives the wrong value.
        separable: Tables are drawn so that the wrong value differs from the right one. Pass False
            where that is not always possible; if the two are equal, the answer counts as right.
    """

    title: str
    message: str
    value: Callable[[Facts], object]
    separable: bool = True


@dataclass(frozen=True)
class Replay:
    """Has no effect. The homeworks stored in earlier issued folders name it, and must load."""

    function: str
    code: str


@dataclass(frozen=True)
class Answer:
    """One variable that the student sets, and how it is graded.

    >>> from autograder.homework import Number
    >>> Answer("mean_age", Number(), points=5, expected=lambda facts: facts["age"].mean()).points
    5

    Args:
        name: The variable's name in the notebook.
        kind: The form that the value must have, such as `Number()`.
        points: What the answer is worth.
        expected: A function of the facts that gives the right value. Pass None for a value of the
            student's own choosing, which a later `expected(facts, that_name)` can then use.
        hint: What to tell a student whose value is wrong for no reason that we can find.
        mistakes: Known wrong values, each with its explanation. List the commonest first.
        follows: A function of the facts and of earlier answers, which its parameters name. It
            gives the value that those answers lead to, and matching that earns follow-through.
        tolerance: How far from the right value a number may lie, or a function of the facts that
            says so.
        probes: For a `Function`, the lists of arguments that it is tried on.
        check: A function of the facts and the student's value that says whether it is right,
            where many values are. It takes the place of comparing with the expected value.
        error_hints: Advice by the name of an exception, for when that error costs this answer.
        length_hints: Advice by the number of entries, for a value that has too many or too few.
    """

    name: str
    kind: Kind
    points: float
    expected: Callable[..., object] | None
    hint: str = "That is not the right value."
    mistakes: Sequence[Mistake] = ()
    follows: Callable[..., object] | None = None
    replay: Replay | None = None
    tolerance: float | Callable[[Facts], float] = TOLERANCE
    probes: Sequence[Sequence[object]] = ()
    error_hints: Mapping[str, str] = field(default_factory=dict)
    length_hints: Mapping[int, str] = field(default_factory=dict)
    check: Callable[[Facts, Any], object] | None = None
    # An instructor's settings.yaml sets these two, and a homework's author does not.
    also_accepted: Sequence[str] = ()
    full_credit: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.kind, Function) != bool(self.probes):
            raise ValueError(f"{self.name}: a Function answer needs probes, and no other has any")
        if self.points < 0 or (self.expected is None and self.points):
            raise ValueError(f"{self.name}: points need an expected value, and can't be negative")

    @classmethod
    def multiple_choice(
        cls, name: str, points: float, right: str, hint: str, **wrong: tuple[str, str]
    ) -> "Answer":
        """An answer that is one letter. Each wrong letter is a mistake: `a=(title, message)`."""

        def picks(letter: str) -> Callable[[Facts], str]:
            return lambda facts: letter

        mistakes = [Mistake(*words, picks(letter)) for letter, words in wrong.items()]
        return cls(name, Choice(sorted([right, *wrong])), points, picks(right), hint, mistakes)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The student's own choices that the expected value is computed from."""
        return answers_named_by(self.expected)

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The earlier answers that this one can follow from."""
        return answers_named_by(self.follows)

    @property
    def depends_on(self) -> tuple[str, ...]:
        return (*self.inputs, *self.sources)

    @property
    def has_key(self) -> bool:
        return self.expected is not None and not self.inputs and not self.probes


@dataclass(frozen=True)
class Question:
    """Answers that share one heading and one check cell, or else one written answer.

    `name` is the question's name in the master.
    """

    name: str
    title: str
    answers: Sequence[Answer] = ()
    written: Written | None = None

    def __post_init__(self) -> None:
        if bool(self.answers) == (self.written is not None):
            raise ValueError(f"{self.name}: a question has either answers or a written answer")

    @property
    def points(self) -> float:
        return self.written.points if self.written else sum(a.points for a in self.answers)

    @property
    def is_optional(self) -> bool:
        """Whether the question is left out unless the instructor asks for it."""
        return self.written is not None and self.written.optional


@dataclass(frozen=True)
class Homework:
    """A whole homework. `questions.py` sets `HOMEWORK` to one, unless the master is the key."""

    name: str
    title: str
    recipe: Recipe
    questions: Sequence[Question]
    # An author sets neither of these. One is the master's code cells, and the other is the share
    # of its points that a carried answer earns, from settings.yaml.
    worked: Sequence[str] = ()
    follow_through: float = 1.0
    # The seconds that one cell may take, from TIME_LIMIT in questions.py. 0 leaves the usual limit.
    time_limit: float = 0
    # The variables and functions that students are asked for, but that are no answers.
    steps: Sequence[str] = ()

    def __post_init__(self) -> None:
        names = [question.name for question in self.questions]
        if not all(map(SAFE_NAME.fullmatch, [self.name, *names])) or len(set(names)) < len(names):
            raise ValueError("the homework and its questions need distinct, one-word names")
        earlier: set[str] = set()
        for answer in (answer for question in self.questions for answer in question.answers):
            if answer.name in earlier or not answer.name.isidentifier():
                raise ValueError(f"{answer.name}: each answer needs a variable name of its own")
            if unknown := set(answer.depends_on) - earlier:
                raise ValueError(f"{answer.name} uses {min(unknown)}, which is no earlier answer")
            earlier.add(answer.name)

    @cached_property
    def answers(self) -> dict[str, Answer]:
        return {answer.name: answer for question in self.questions for answer in question.answers}

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def automatic(self) -> list[Question]:
        """The questions that the grader scores."""
        return [question for question in self.questions if question.written is None]

    @property
    def written(self) -> list[Question]:
        """The questions that people mark."""
        return [question for question in self.questions if question.written is not None]
