"""Runs the code of each wrong answer again, with the earlier answers put right.

The code is run with its obstacles and without them. An obstacle costs the first answer that it
alone spoils, and the later ones are carried.

A run never holds the right value of a wrong answer that it can earn points for, or of a later one.
So a notebook that reads its job, or forges its reply, gains only what honest code would.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from autograder.coursework.kinds import Choice, Kind, TrueOrFalse
from autograder.execution.job import Reply, Task
from autograder.homework.declarations import Answer
from autograder.notebooks.flow import BROKEN
from autograder.scoring.confined import Rerun
from autograder.scoring.confined.right_values import FORMS
from autograder.scoring.judge import Judge, read
from autograder.scoring.plans import OWN_FORM, Obstacle, Plan, plan_for
from autograder.scoring.program import Program

# Carries out a task in a confined process. The reply may be forged.
Runner = Callable[[Task], Reply]
# Something that spoils an answer although the analysis of the statements does not show it, such
# as a function that changes its argument.
UNSEEN = Obstacle(0, frozenset(), frozenset())


class Proof(Enum):
    """What the reruns showed of an answer."""

    CARRIED = "It is right once slips that were charged elsewhere are put right."
    SPOILED = "It is right without an obstacle, which is charged here."
    CUT_SHORT = "A rerun ran into a limit, so nothing is known."


@dataclass(frozen=True)
class RerunResult:
    """`slips` are the answers that were charged, or that carried a slip here.

    A carried answer has none if its sources were right, and merely rounded.
    """

    proof: Proof
    slips: tuple[str, ...] = ()
    obstacle: Obstacle = UNSEEN


def follow_through(
    judge: Judge,
    program: Program,
    worked: Program,
    run: Runner,
    ran_at_home: Collection[str] = (),
    as_seen: Collection[str] = (),
) -> dict[str, RerunResult]:
    """`worked` is the worked solution, which supplies a right function for a wrong one.

    An error that stops an answer in `ran_at_home` is ours, and is not charged. The answers
    `as_seen` had other values in our run than they have for the judge.
    """
    wrong = [
        answer
        for name, answer in judge.key.homework.answers.items()
        if name not in judge.right and name in judge.wanted and program.is_attempted(name)
    ]
    plans = [plan_for(answer, judge, program, worked) for answer in wrong]
    # An option is picked, so a rerun would be a second guess. True or False is worked out.
    tried = [p for p in plans if not has_options(p.answer.kind) or p.answer.kind == TrueOrFalse()]
    exact = {name for name in judge.right if name not in as_seen and judge.is_exact(name)}
    # These can come right only without an unseen obstacle, and the first of them is charged for it.
    plain = [plan for plan in tried if not plan.obstacles and exact.issuperset(plan.sources)]
    tried = [plan for plan in tried if len(plain) > 1 or plan not in plain]
    usual, *others = FORMS
    outcomes = dict(_try(tried, [usual], judge, run))
    blank = {name for name in judge.wanted if judge.is_blank_collection(name)}
    for forms, plans_in_doubt in [
        (others, [plan for plan in tried if plan.held & blank]),
        ([OWN_FORM], [plan for plan in tried if plan.derived]),
    ]:
        again = [p for p in plans_in_doubt if set(outcomes[p.answer.name].values()) == {False}]
        outcomes.update(_try(again, forms, judge, run))
    return _charge(plans, outcomes, judge, program, ran_at_home, exact)


def has_options(kind: Kind) -> bool:
    return isinstance(kind, Choice) and bool(kind.options)


Outcomes = dict[tuple[Obstacle, ...], bool | None]
BEST_LAST = (False, None, True)


def _try(
    plans: Sequence[Plan], forms: Sequence[str], judge: Judge, run: Runner
) -> Iterator[tuple[str, Outcomes]]:
    """Whether each variant of each plan comes right in any form, or None where it met a limit."""

    def together(tries: Sequence[tuple[Answer, Rerun]]) -> list[bool | None]:
        reply = run(Task("scoring", [rerun for _, rerun in tries]))
        if reply.done and not reply.failures:
            return [
                judge.is_right(answer, read(answer, reply.answers.get(str(number))))
                for number, (answer, _) in enumerate(tries)
            ]
        # They shared a run only for speed. Each is owed the limits of a whole notebook.
        return [together([each])[0] for each in tries] if len(tries) > 1 else [None]

    for batch in _batches(plans, judge):
        tries = [(p, left_out, form) for p in batch for left_out in p.variants() for form in forms]
        results = together([(p.answer, p.rerun(left_out, form)) for p, left_out, form in tries])
        found: defaultdict[str, Outcomes] = defaultdict(dict)
        for (plan, left_out, _), result in zip(tries, results, strict=True):
            own = found[plan.answer.name]
            own[left_out] = max(own.get(left_out, False), result, key=BEST_LAST.index)
        yield from found.items()


def _batches(plans: Sequence[Plan], judge: Judge) -> Iterator[list[Plan]]:
    """Plans share a run if every wrong answer that they put right comes before all of them."""
    place = {name: number for number, name in enumerate(judge.key.homework.answers)}
    batches: defaultdict[int, list[Plan]] = defaultdict(list)
    for plan in plans:
        latest = max((place[name] for name in plan.held - judge.right), default=-1)
        first = next((first for first in batches if first > latest), place[plan.answer.name])
        batches[first].append(plan)
    yield from batches.values()


def _charge(
    plans: Sequence[Plan],
    outcomes: dict[str, Outcomes],
    judge: Judge,
    program: Program,
    ran_at_home: Collection[str],
    exact: set[str],
) -> dict[str, RerunResult]:
    failing = [plan for plan in plans if not any(outcomes.get(plan.answer.name, {}).values())]
    # By obstacle, the answer that it cost. An error in a wrong answer's own code costs that one.
    charged = {
        obstacle: culprit.answer.name
        for plan in plans
        for obstacle in plan.obstacles
        for culprit in reversed(failing)
        if not obstacle.names and _holds_the_error(culprit, obstacle, program)
    }
    charged |= {o: o.skipped_with for plan in plans for o in plan.obstacles if o.skipped_with}
    found = {}
    for plan in plans:
        name, results = plan.answer.name, outcomes.get(plan.answer.name, {})
        right = [left_out for left_out, is_right in results.items() if is_right]
        if not right:
            if None in results.values():
                found[name] = RerunResult(Proof.CUT_SHORT)
            continue
        wrong = [source for source in plan.sources if source not in judge.right]
        if () in right and not wrong and has_options(plan.answer.kind):
            continue  # rounding costs nothing, so it must not buy a second guess
        if exact.issuperset(plan.sources):
            right = [left_out or (UNSEEN,) for left_out in right]
        left_out = min(right, key=lambda obstacles: len(set(obstacles) - charged.keys()))
        if name in ran_at_home:
            left_out = tuple(obstacle for obstacle in left_out if obstacle.names)
        if new := [obstacle for obstacle in left_out if obstacle not in charged]:
            charged |= dict.fromkeys(new, name)
            found[name] = RerunResult(Proof.SPOILED, obstacle=new[-1])
        else:
            slips = dict.fromkeys([*wrong, *map(charged.__getitem__, left_out)])
            found[name] = RerunResult(Proof.CARRIED, tuple(slips))
    return found


def _holds_the_error(plan: Plan, error: Obstacle, program: Program) -> bool:
    """A syntax error can't be placed in one statement, so any answer in its cell may hold it."""
    (number,) = error.lines
    if program.lines[number].source == BROKEN:
        return any(own.cell == error.cell for own in plan.own.values())
    return number in plan.own
