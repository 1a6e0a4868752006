"""What a wrong value alone suggests: a known mistake, or a simple relation to the right value."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from autograder.coursework.kinds import Value
from autograder.homework.declarations import Answer, Mistake
from autograder.homework.key import Key

EXACT = 1e-9
MOST_ENTRIES_NAMED = 6
Relation = Callable[[Value, Value], bool]


@dataclass(frozen=True)
class Suspect:
    """A possible cause. `fits` takes any table's key, and the student's value on that table."""

    cause: str
    message: str
    fits: Callable[[Key, Value], bool]
    is_declared: bool = False


def numbers_in(value: Value) -> Iterator[float]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, float | int):
        yield value


def suspects(key: Key, answer: Answer, given: Mapping[str, Value]) -> list[Suspect]:
    """Those that fit this table, the declared mistakes first."""
    inputs = {name: given[name] for name in answer.inputs}
    found = [
        Suspect(mistake.title, mistake.message, partial(_is_mistake, answer, mistake), True)
        for mistake in answer.mistakes
    ]
    found += [
        Suspect(cause, message, partial(_is_related, answer, inputs, relation))
        for cause, message, relation in RELATIONS
    ]
    if answer.follows and answer.sources:
        message = "You rounded the earlier answers before using them. Use the variables themselves."
        found.append(Suspect("rounded too early", message, partial(_has_rounded_early, answer)))
    for other in key.homework.answers.values():
        if other.has_key and other is not answer and not answer.probes:
            message = f"That is the value that belongs to {other.name}."
            found.append(Suspect("gave another answer's value", message, partial(_is_of, other)))
    return [suspect for suspect in found if fits(suspect, key, given[answer.name])]


def fits(suspect: Suspect, key: Key, value: Value) -> bool:
    try:
        return suspect.fits(key, value)
    except (ArithmeticError, LookupError, ValueError):
        return False  # a mistake may have no value on an instructor's own table


def hidden_mistake(key: Key, answer: Answer, given: Value, wanted: Value) -> Suspect | None:
    """A known mistake that lies within the tolerance, but matches to the last digit."""
    if answer.probes or callable(answer.tolerance) or is_exactly(given, wanted):
        return None
    if all(number == round(number, 6) for number in numbers_in(given)):
        return None  # it may be the right value, rounded

    def is_made(mistake: Mistake, key: Key, value: Value) -> bool:
        return is_exactly(value, key.mistaken(answer, mistake))

    found = (
        Suspect(mistake.title, mistake.message, partial(is_made, mistake), True)
        for mistake in answer.mistakes
        if not mistake.separable
    )
    return next((suspect for suspect in found if fits(suspect, key, given)), None)


def is_exactly(given: Value, wanted: Value) -> bool:
    if isinstance(wanted, str):
        return bool(given == wanted)
    return _every(lambda a, b: abs(a - b) <= EXACT or (a != a and b != b), given, wanted)


def wrong_parts(given: Value, wanted: Value, tolerance: float) -> str:
    """The labels of the wrong entries, such as "A and E", if only a few of them are wrong."""
    if not isinstance(given, dict) or given.keys() != wanted.keys():
        return ""
    wrong = [
        label
        for label, right in wanted.items()
        if not (abs(given[label] - right) <= tolerance + EXACT or is_exactly(given[label], right))
    ]
    if not 0 < len(wrong) < len(wanted):
        return ""
    if len(wrong) > MOST_ENTRIES_NAMED:
        shared = set.intersection(*map(set, wrong)) if isinstance(wrong[0], tuple) else set()
        return f"the row and the column of {shared.pop()}" if shared else ""
    *first, last = (
        "(row {}, column {})".format(*label) if isinstance(label, tuple) else str(label)
        for label in wrong
    )
    return " and ".join(filter(None, [", ".join(first), last]))


def _every(holds: Callable[[float, float], bool], given: Value, wanted: Value) -> bool:
    if isinstance(wanted, dict):
        is_alike = isinstance(given, dict) and given.keys() == wanted.keys()
        return is_alike and all(_every(holds, given[label], wanted[label]) for label in wanted)
    if isinstance(wanted, list):
        is_alike = isinstance(given, list) and len(given) == len(wanted)
        return is_alike and all(map(partial(_every, holds), given, wanted))
    are_numbers = isinstance(given, float | int) and isinstance(wanted, float | int)
    return are_numbers and holds(given, wanted)


def _is_near(one: float, other: float) -> bool:
    """As near as three typed decimals, though not merely because both are tiny."""
    return abs(one - other) <= min(0.0006, abs(other) / 100) + EXACT


def _is_telling(value: Value) -> bool:
    """Whole numbers and halves turn up by chance."""
    return any(math.isfinite(number) and number % 0.5 for number in numbers_in(value))


def _through(change: Callable[[float], float]) -> Relation:
    return lambda given, wanted: (
        _is_telling(wanted) and _every(lambda a, b: _is_near(change(a), b), given, wanted)
    )


def _is_rounded(given: Value, wanted: Value) -> bool:
    places = (2, 1, 0) if all(abs(number) > 2 for number in numbers_in(wanted)) else (2, 1)
    return any(numbers_in(given)) and any(
        _every(lambda a, b, digits=digits: abs(a - round(b, digits)) <= EXACT, given, wanted)  # type: ignore[misc]
        for digits in places
    )


def _is_transposed(given: Value, wanted: Value) -> bool:
    if not isinstance(given, dict) or not all(isinstance(label, tuple) for label in given):
        return False
    return _every(_is_near, {label[::-1]: item for label, item in given.items()}, wanted)


def _is_reordered(given: Value, wanted: Value) -> bool:
    if not isinstance(given, dict) or _is_transposed(given, wanted):
        return False
    return _every(_is_near, sorted(given.values()), sorted(wanted.values()))


RELATIONS: list[tuple[str, str, Relation]] = [
    (
        "gave a percentage for a proportion",
        "That is a percentage, and the question asks for a proportion.",
        _through(lambda number: number / 100),
    ),
    (
        "gave the wrong sign",
        "The sign is wrong. Check which way round you subtract.",
        _through(lambda number: -number),
    ),
    (
        "gave the complement",
        "That is the complement of what is asked for. Check which part you count or subtract.",
        _through(lambda number: 1 - number),
    ),
    (
        "turned a fraction upside down",
        "The top and the bottom of your fraction have changed places.",
        _through(lambda number: 1 / number),
    ),
    ("swapped rows and columns", "Your rows and columns have changed places.", _is_transposed),
    (
        "put the right values in the wrong order",
        "The values are right, but they stand in another order or under the wrong labels.",
        _is_reordered,
    ),
    (
        "rounded too much",
        "This is rounded too far. Leave the value unrounded, or keep at least three decimals.",
        _is_rounded,
    ),
]


def _is_mistake(answer: Answer, mistake: Mistake, key: Key, value: Value) -> bool:
    return answer.kind.same(value, key.mistaken(answer, mistake), key.tolerance(answer))


def _is_related(
    answer: Answer, inputs: Mapping[str, Value], relation: Relation, key: Key, value: Value
) -> bool:
    return relation(value, key.expected(answer, **inputs))


def _is_of(other: Answer, key: Key, value: Value) -> bool:
    # A simulated value takes long to work out, and no student's would match it closely.
    if callable(other.tolerance) or not _is_telling(value):
        return False
    return _every(_is_near, value, key.expected(other))


def _has_rounded_early(answer: Answer, key: Key, value: Value) -> bool:
    sources = [key.homework.answers[name] for name in answer.sources]
    earlier = {each.name: key.expected(each) for each in sources if each.has_key}
    if not answer.follows or not all(isinstance(earlier.get(n), float) for n in answer.sources):
        return False
    for digits in (2, 1):
        rounded = {name: round(item, digits) for name, item in earlier.items()}
        if _is_telling(value) and _every(
            _is_near, value, key.evaluate(answer, answer.follows, **rounded)
        ):
            return True
    return False
