"""The rules that give credit to an answer that does not match the key."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

from autograder.coursework.kinds import Malformed, Value
from autograder.execution.notebook.recorder import replay_name
from autograder.homework.declarations import Answer, Homework
from autograder.scoring.by_value import numbers_in
from autograder.scoring.verdict import Verdict, following

if TYPE_CHECKING:
    from autograder.scoring.judge import Judge

# Most formulas lead from these numbers back to these, so that takes no knowledge of the formula.
TRIVIAL = {-1.0, 0.0, 0.5, 1.0}
# In points, or in percent of a homework that is worth more than 100.
MOST_PER_SLIP = 15


def follow_through(judge: "Judge", answer: Answer) -> Verdict | None:
    wrong = [name for name in answer.sources if _is_wrong(judge, name)]
    if not (slips := wrong if _follows(judge, answer) else []):
        slips = _replayed_slips(judge, answer)
    return following(slips) if slips else None


def has_rounded_sources(judge: "Judge", answer: Answer) -> bool:
    """Its sources are right, so the difference comes from rounding them as the handout allows."""
    return _follows(judge, answer)


def is_edge_case(judge: "Judge", answer: Answer) -> bool:
    """Whether a function is right on at least half of its probes, and on more than one."""
    passed = sum(judge.probes_passed(answer))
    return 1 < passed < len(answer.probes) <= 2 * passed


def waived(homework: Homework, verdicts: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """The follow-throughs that earn full points, because their one slip has cost enough."""
    most = max(MOST_PER_SLIP, homework.points * MOST_PER_SLIP / 100)
    roots: dict[str, set[str]] = {}
    cost: defaultdict[str, float] = defaultdict(float)
    found = {}
    for name, verdict in verdicts.items():
        roots[name] = {root for slip in verdict.follows for root in roots[slip]} or {name}
        if len(roots[name]) == 1:
            (root,), lost = roots[name], homework.answers[name].points * (1 - verdict.credit)
            if verdict.follows and cost[root] + lost > most:
                found[name] = following(list(verdict.follows), is_waived=True)
            else:
                cost[root] += lost
    return found


def _is_wrong(judge: "Judge", name: str) -> bool:
    return name in judge.given and judge.findings[name].outcome != "correct"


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
    earlier, own = list(numbers_in(sources)), list(numbers_in(judge.given[answer.name]))
    if len(earlier) > 1 and own and len({*earlier, *own}) == 1:
        return True
    is_made_up = any(judge.findings[name].outcome == "incorrect" for name in answer.sources)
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
    return not any(map(math.isnan, numbers_in(value))) and judge.matches(answer, value)
