"""What a wrong value alone suggests: a known mistake, or a simple relation to the right value."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from autograder.coursework.kinds import Value
from autograder.homework.declarations import Answer
from autograder.homework.key import Key
from autograder.scoring.judge import Judge
from autograder.scoring.rule import numbers_in
from autograder.scoring.scorecard import Quote
from raterlib.text import listed

EXACT = 1e-9
MOST_ENTRIES_NAMED = 6
# A cause, its message, and what leads from the student's number to the right one.
RELATIONS: list[tuple[str, str, Callable[[float], float]]] = [
    (
        "gave a percentage for a proportion",
        "This looks like a percentage, and the question asks for a proportion.",
        lambda number: number / 100,
    ),
    (
        "gave the wrong sign",
        "The sign seems to be wrong, so check which way round you subtract.",
        lambda number: -number,
    ),
    (
        "gave the complement",
        "This looks like the complement of what is asked for, so check which part you count.",
        lambda number: 1 - number,
    ),
]


class Hint(NamedTuple):
    """`cause` completes "41 students ...", and `mistake` is a declared mistake's title.

    A mistake `is_sure` if it fits on several tables, or to the last digit.
    """

    text: str
    cause: str = ""
    mistake: str = ""
    is_sure: bool = False
    quotes: tuple[Quote, ...] = ()


def declared_mistakes(answer: Answer, seen: Sequence[tuple[Key, Value]]) -> list[Hint]:
    """The author's mistakes that give the student's value on each of these tables."""
    found = {}
    for mistake in answer.mistakes if seen else ():
        with suppress(ArithmeticError, LookupError, ValueError):  # it may have no value there
            if all(
                answer.kind.same(value, mistaken := key.mistaken(answer, mistake), tolerance)
                for key, value in seen
                for tolerance in [key.tolerance(answer)]
            ):
                is_sure = len(seen) > 1 or is_exactly(seen[0][1], mistaken)
                found[mistake.title] = Hint(mistake.message, mistake.title, mistake.title, is_sure)
    return list(found.values())


def relation(pairs: Sequence[tuple[Value, Value]]) -> Hint | None:
    """How each of the student's values stands to the right one that it is paired with."""

    def fits(undo: Callable[[float], float], given: Value, wanted: Value) -> bool:
        return _is_telling(wanted) and _every(lambda a, b: _is_near(undo(a), b), given, wanted)

    for cause, message, undo in RELATIONS:
        if all(fits(undo, *pair) for pair in pairs):
            return Hint(message, cause)
    return None


def rounding(judge: Judge, answer: Answer) -> Hint | None:
    """The right value rounded too far, or what follows from earlier answers that were."""
    given, wanted = judge.given[answer.name], judge.wanted[answer.name]
    places = (2, 1, 0) if all(abs(number) > 2 for number in numbers_in(wanted)) else (2, 1)
    roundings = (_every(partial(_rounds_to, digits), given, wanted) for digits in places)
    if any(numbers_in(given)) and any(roundings):
        message = "This is rounded too far: leave it unrounded, or keep at least three decimals."
        return Hint(message, "rounded too much")
    earlier = {name: judge.wanted.get(name) for name in answer.sources}
    if answer.follows and all(isinstance(value, float) for value in earlier.values()):
        for digits in (2, 1):
            rounded = {name: round(value, digits) for name, value in earlier.items()}  # type: ignore[arg-type]
            with suppress(ArithmeticError, LookupError, ValueError):
                follows = judge.key.evaluate(answer, answer.follows, **rounded)
                if _is_telling(given) and _every(_is_near, given, follows):
                    message = "You seem to have rounded earlier answers; use their variables."
                    return Hint(message, "rounded too early")
    return None


def is_exactly(given: Value, wanted: Value) -> bool:
    return _every(lambda a, b: abs(a - b) <= EXACT or (a != a and b != b), given, wanted)


def is_coarse(value: Value) -> bool:
    """Whether wrong code can easily give it by chance, as it can a label or a small count."""
    return not isinstance(value, list | dict) and not any(
        number != round(number, 1) for number in numbers_in(value) if math.isfinite(number)
    )


def wrong_parts(given: Value, wanted: Value, tolerance: float) -> str:
    """The labels of the wrong entries, such as "A and E", if only a few of them are wrong."""
    if not (isinstance(given, dict) and isinstance(wanted, dict)) or given.keys() != wanted.keys():
        return ""
    wrong = [
        label
        for label, right in wanted.items()
        if not is_exactly(given[label], right)
        if not _every(lambda a, b: abs(a - b) <= tolerance + EXACT, given[label], right)
    ]
    if not 0 < len(wrong) <= min(len(wanted) - 1, MOST_ENTRIES_NAMED):
        return ""
    return listed(
        "(row {}, column {})".format(*label) if isinstance(label, tuple) else str(label)
        for label in wrong
    )


def _every(holds: Callable[[float, float], bool], given: Value, wanted: Value) -> bool:
    if isinstance(wanted, dict):
        is_alike = isinstance(given, dict) and given.keys() == wanted.keys()
        return is_alike and all(_every(holds, given[label], wanted[label]) for label in wanted)
    if isinstance(wanted, list):
        is_alike = isinstance(given, list) and len(given) == len(wanted)
        return is_alike and all(map(partial(_every, holds), given, wanted))
    are_numbers = isinstance(given, float | int) and isinstance(wanted, float | int)
    return holds(given, wanted) if are_numbers else bool(given == wanted)


def _rounds_to(digits: int, given: float, wanted: float) -> bool:
    return abs(given - round(wanted, digits)) <= EXACT


def _is_near(one: float, other: float) -> bool:
    """As near as three typed decimals, though not merely because both are tiny."""
    return abs(one - other) <= min(0.0006, abs(other) / 100) + EXACT


def _is_telling(value: Value) -> bool:
    """Whole numbers and halves turn up by chance."""
    return any(math.isfinite(number) and number % 0.5 for number in numbers_in(value))
