"""What an answer's value alone earns. The first of `RULES` to give a verdict counts."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.coursework.kinds import Malformed, Value
from autograder.execution.notebook.recorder import replay_name
from autograder.homework.declarations import Answer, Homework
from autograder.scoring.by_value import hidden_mistake, numbers_in, suspects
from autograder.scoring.verdict import Verdict, following
from autograder.scoring.wording import Findings

if TYPE_CHECKING:
    from autograder.scoring.judge import Judge

# Most formulas lead from these numbers back to these, so that takes no knowledge of the formula.
TRIVIAL = {-1.0, 0.0, 0.5, 1.0}
# In points, or in percent of a homework that is worth more than 100.
MOST_PER_SLIP = 15
HALF = "Follow-through earns half the points."
ALL = "That slip has cost you enough, so this earns full points."


def right_value(judge: "Judge", answer: Answer) -> Verdict | None:
    name = answer.name
    if answer.expected is None:
        return Verdict("correct")
    if not judge.matches(answer, judge.wanted[name]):
        return None
    if hidden := hidden_mistake(judge.key, answer, judge.given[name], judge.wanted[name]):
        judge.suspects[name] = [hidden]
        return judge.explained(answer, Findings([hidden]))
    return Verdict("correct")


def also_accepted(judge: "Judge", answer: Answer) -> Verdict | None:
    is_accepted = any(judge.matches(answer, answer.kind.read(o)) for o in answer.also_accepted)
    return Verdict("correct", "Your instructor accepts this option too.") if is_accepted else None


def follow_through(judge: "Judge", answer: Answer) -> Verdict | None:
    wrong = [name for name in answer.sources if _is_wrong(judge, name)]
    if not (slips := wrong if _follows(judge, answer) else []):
        slips = _replayed_slips(judge, answer)
    return following(slips) if slips else None


def known_mistake(judge: "Judge", answer: Answer) -> Verdict | None:
    found = judge.suspects[answer.name] = suspects(judge.key, answer, judge.given)
    is_declared = any(suspect.is_declared for suspect in found)
    return judge.explained(answer, Findings(found)) if is_declared else None


def rounded_sources(judge: "Judge", answer: Answer) -> Verdict | None:
    """Its sources are right, so the difference comes from rounding them as the handout allows."""
    return Verdict("correct") if _follows(judge, answer) else None


def by_value(judge: "Judge", answer: Answer) -> Verdict:
    return judge.explained(answer, Findings(judge.suspects[answer.name]))


# Experiments on the student's code come after all of these, in explaining/inquiry.py.
RULES = (right_value, also_accepted, follow_through, known_mistake, rounded_sources, by_value)


def is_near_enough(judge: "Judge", answer: Answer) -> bool:
    """Whether the answer is right after all, once a known mistake has been ruled out."""
    if answer.name not in judge.given:
        return False
    return judge.matches(answer, judge.wanted[answer.name]) or _follows(judge, answer)


def is_edge_case(judge: "Judge", answer: Answer) -> bool:
    """Whether a function is right on at least half of its probes, and on more than one."""
    passed = sum(judge.probes_passed(answer))
    return 1 < passed < len(answer.probes) <= 2 * passed


def follow_through_priced(
    homework: Homework, verdicts: Mapping[str, Verdict]
) -> dict[str, Verdict]:
    """Each follow-through with what it earns: half, or all once its slip has cost enough."""
    most = max(MOST_PER_SLIP, homework.points * MOST_PER_SLIP / 100)
    roots: dict[str, set[str]] = {}
    cost: defaultdict[str, float] = defaultdict(float)
    found = {}
    for name, verdict in verdicts.items():
        roots[name] = {root for slip in verdict.follows for root in roots[slip]} or {name}
        if verdict.follows:
            found[name] = replace(verdict, summary=f"{verdict.summary} {HALF}")
        if len(roots[name]) == 1:
            (root,), lost = roots[name], homework.answers[name].points * (1 - verdict.credit)
            if verdict.follows and cost[root] + lost > most:
                found[name] = replace(verdict, summary=f"{verdict.summary} {ALL}", is_waived=True)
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
