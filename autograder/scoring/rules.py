"""The explanations of an answer that does not match the key. The first of `RULES` to fit counts."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from autograder.coursework.kinds import Malformed, Value
from autograder.execution.notebook.recorder import replay_name
from autograder.homework.declarations import Answer
from autograder.scoring.verdict import Verdict

if TYPE_CHECKING:
    from autograder.scoring.judge import Judge

# Most formulas lead from these numbers back to these, so that takes no knowledge of the formula.
TRIVIAL = {-1.0, 0.0, 0.5, 1.0}
NEAR_MISS = 10


def follow_through(judge: "Judge", answer: Answer) -> Verdict | None:
    wrong = [name for name in answer.sources if _is_wrong(judge, name)]
    if not (slips := wrong if _follows(judge, answer) else []):
        slips = _replayed_slips(judge, answer)
    message = (
        f"Your method is right, but it starts from your {' and '.join(slips)}, where "
        "something went wrong. Follow-through earns half the points."
    )
    return Verdict("follow-through", message) if slips else None


def known_mistake(judge: "Judge", answer: Answer) -> Verdict | None:
    for mistake in answer.mistakes:
        try:
            if judge.matches(answer, judge.key.mistaken(answer, mistake)):
                return Verdict("mistake", mistake.message, mistake.title)
        except (ArithmeticError, Malformed):
            continue  # the mistake has no value on an instructor's own table
    return None


def rounded_sources(judge: "Judge", answer: Answer) -> Verdict | None:
    """Its sources are right, so the difference comes from rounding them as the handout allows."""
    return Verdict("correct") if _follows(judge, answer) else None


def wrong_form(judge: "Judge", answer: Answer) -> Verdict | None:
    problem = judge.form_problem(answer)
    return Verdict("malformed", problem) if problem else None


def near_miss(judge: "Judge", answer: Answer) -> Verdict | None:
    hint = f"Close, but outside the tolerance. Did you round along the way? If not: {answer.hint}"
    is_near = judge.matches(answer, judge.wanted[answer.name], NEAR_MISS)
    return Verdict("incorrect", hint) if is_near else None


RULES = (follow_through, known_mistake, rounded_sources, wrong_form, near_miss)


def _is_wrong(judge: "Judge", name: str) -> bool:
    return name in judge.given and judge.verdicts[name].outcome != "correct"


def _follows(judge: "Judge", answer: Answer) -> bool:
    """Whether the answer is what the student's own earlier answers lead to."""
    earlier = {name: judge.given.get(name, judge.wanted.get(name)) for name in answer.sources}
    values = list(earlier.values())
    if answer.follows is None or None in values or _is_a_guess(judge, answer, values):
        return False
    try:
        return _leads_to(judge, answer, judge.key.evaluate(answer, answer.follows, **earlier))
    except (ArithmeticError, LookupError, ValueError):
        return False  # wrong values can be outside what the formula takes


def _is_a_guess(judge: "Judge", answer: Answer, sources: list[Value]) -> bool:
    """Made-up values may satisfy a formula, but they follow from nothing."""
    earlier, own = list(_numbers(sources)), list(_numbers(judge.given[answer.name]))
    if len(earlier) > 1 and own and len({*earlier, *own}) == 1:
        return True
    is_made_up = any(judge.verdicts[name].outcome == "incorrect" for name in answer.sources)
    return is_made_up and bool(earlier) and {*earlier, *own} <= TRIVIAL


def _replayed_slips(judge: "Judge", answer: Answer) -> list[str]:
    """The student's wrong function, if calling it as intended gives this answer."""
    if answer.replay is None or not _is_wrong(judge, answer.replay.function):
        return []
    results = judge.given[answer.replay.function]
    if all(result == results[0] for result in results):
        return []  # it ignores its arguments
    try:
        replayed = answer.kind.read(judge.answers.get(replay_name(answer.name)))
    except Malformed:
        return []
    return [answer.replay.function] if _leads_to(judge, answer, replayed) else []


def _leads_to(judge: "Judge", answer: Answer, value: Value) -> bool:
    return not any(map(math.isnan, _numbers(value))) and judge.matches(answer, value)


def _numbers(value: Value) -> Iterator[float]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, float):
        yield value
