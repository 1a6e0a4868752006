"""Examines one wrong answer: watches its code run, locates the slip, and searches for a mend."""

import ast
import builtins
from collections.abc import Hashable, Iterator, Sequence
from itertools import takewhile
from types import MethodType

import pandas as pd

from autograder.coursework.kinds import unwrap
from autograder.coursework.pairing import paired
from autograder.coursework.plain import Plain
from autograder.hints.confined.mend_search import mends_in_order
from autograder.hints.confined.playback import Playback, position_of
from autograder.hints.confined.request import Check, Edit, Examination, Mend, Slip, WrongAnswer
from autograder.hints.confined.sites import COLLECTIONS, UNSEEN, Site, Sort, name_of, nodes_of
from autograder.hints.confined.steps import (
    COMMONPLACE,
    WorkStep,
    doubtful_steps,
    numbers_of,
    right_steps,
    steps_of,
)

EXACT = 1e-9
# What a search may spend on one answer, in function calls. An edit takes some to compile.
BUDGET, CALLS_PER_EDIT = 60_000, 100
# A value this many tolerances out is no matter of rounding.
FAR = 3
MOST_CHARACTERS = 2_000


def holds(plain: Plain, target: Plain, tolerance: float) -> bool:
    """Whether the value has the target's entries. The grader judges it again, more strictly."""
    if isinstance(target, list | dict):
        own, wanted = _by_label(plain), _by_label(target)
        pairs = paired(list(own), list(wanted))
        return (isinstance(target, dict) or len(own) == len(wanted)) and all(
            entry is None or (label in pairs and holds(own[pairs[label]], entry, tolerance))
            for label, entry in wanted.items()
        )
    plain = unwrap(plain)
    is_near = isinstance(plain, float | bool) and isinstance(target, float | int)
    is_near = is_near and abs(plain - target) <= tolerance + EXACT
    return is_near or str(plain).strip().casefold() == str(target).casefold()


def _by_label(value: Plain) -> dict[Hashable, Plain]:
    if isinstance(value, list):
        return {str(place): entry for place, entry in enumerate(value)}
    if isinstance(value, dict):
        return dict(value["entries"] if list(value) == ["entries"] else value)
    return {}


class Examiner:
    def __init__(self, answer: WrongAnswer, playbacks: Sequence[Playback]) -> None:
        self.answer, self.playbacks = answer, playbacks

    def all_numbers(self) -> Examination:
        """For the worked solution: on each check, its value and then the numbers of each line."""
        playback, found = self.playbacks[0], Examination()
        for check in self.answer.checks:
            found.values.append(playback.watch(self.answer, check, is_counted=False))
            for number in self.answer.editable:
                line, seen = playback.lines[number], playback.seen[number]
                values = [playback.after[number].get(name) for name in line.writes]
                for node in ast.walk(ast.parse(line.source)):
                    if isinstance(node, ast.Assign | ast.Return) and node.value:
                        values += seen[position_of(node.value)]
                found.numbers.append(sorted({n for each in values for n in numbers_of(each)}))
        return found

    def examine(self) -> Examination:
        answer = self.answer
        # Most slips show at once, so the first check is watched straight away.
        check, unedited = answer.checks[0], self._watch(answer.checks[0])
        others = (each for each in answer.checks[1:] if each.table or not each.is_proof)
        values = [unedited, *(self.playbacks[each.table].value(answer, each) for each in others)]
        showing = [
            each
            for each, value in zip(answer.checks, values, strict=False)
            if each.target is not None and not holds(value, each.target, _slack(each))
        ]
        if answer.is_guided and not showing:
            return Examination(values)
        if showing and showing[0] is not check:
            check, unedited = showing[0], self._watch(showing[0])
        playback = self.playbacks[check.table]
        playback.spent = 0
        steps = list(self._steps(playback))
        numbers = [numbers_of(_value_of(site, step, playback)) for site, step in steps]
        errors = (error_at(site, node) for site, step in steps for node in nodes_of(step.node))
        error = next(filter(None, errors), None)
        if not steps or (error and error.slip not in (Slip.NO_ENTRY, Slip.FAILED)):
            return Examination(values, numbers, error=error)
        bare = [step for _, step in steps]
        right = right_steps(bare, numbers, set(answer.checks[0].known))
        right |= {place for place, step in enumerate(bare) if step.line.number in answer.shared}
        doubtful, culprit = doubtful_steps(bare, right, len(steps) - 1), None
        if check.target is not None:
            # A step that repeats an earlier step's value was probably pasted, so it goes first.
            order = sorted(doubtful[:-1], key=lambda n: numbers[n] not in numbers[:n])
            culprit = next((n for n in order if self._is_cause(steps, n, check)), None)
        if culprit is not None:
            doubtful = doubtful_steps(bare, right, culprit)
        mends = mends_in_order(steps, doubtful, answer.most_cost)
        found = list(self._search(mends, check, unedited))
        return Examination(values, numbers, culprit, error, found)

    def _watch(self, check: Check) -> Plain:
        return self.playbacks[check.table].watch(self.answer, check, self.answer.most_cost >= 0)

    def _steps(self, playback: Playback) -> Iterator[tuple[Site, WorkStep]]:
        lines = [playback.lines[number] for number in self.answer.editable]
        named = {name for line in lines for name in line.reads | line.writes}
        for site in (Site(line, playback, named) for line in lines):
            yield from ((site, step) for step in steps_of(site.line, site.tree.body))

    def _search(
        self, mends: Iterator[Mend], check: Check, unedited: Plain
    ) -> Iterator[tuple[Mend, list[Plain]]]:
        """The first mend that meets every target, or with no target each that gives a new value."""
        playback, sent = self.playbacks[check.table], {repr(unedited), "None"}
        # Only code that rounds may be mended to a value that is merely near.
        rounds = any("round(" in playback.lines[n].source for n in self.answer.editable)
        is_far = rounds and not holds(unedited, check.target, FAR * check.tolerance)
        playback.spent = 0
        for mend in takewhile(lambda _: playback.spent < BUDGET, mends):
            value = self._mended(check, mend)
            if not self.answer.is_guided:
                if (text := repr(value)) not in sent and len(text) < MOST_CHARACTERS:
                    sent.add(text)
                    yield mend, [value]
            elif holds(value, check.target, check.tolerance if is_far else _slack(check)):
                proofs = []
                for each in (c for c in self.answer.checks if c.is_proof or c.target is not None):
                    result = value if each is check else self._mended(each, mend)
                    if each.target is not None and not holds(result, each.target, each.tolerance):
                        break
                    proofs += [result] if each.is_proof else []
                else:
                    yield mend, proofs
                    return

    def _mended(self, check: Check, mend: Mend) -> Plain:
        playback = self.playbacks[check.table]
        size = sum(len(playback.lines[number].source) for number in {edit.line for edit in mend})
        playback.spent += CALLS_PER_EDIT + size // 2
        return playback.value(self.answer, check, mend)

    def _is_cause(self, steps: list[tuple[Site, WorkStep]], place: int, check: Check) -> bool:
        """Whether a number of the worked solution, put in at this step, puts the answer right."""
        playback, (site, step) = self.playbacks[check.table], steps[place]
        if not isinstance(step.node, ast.Assign) or site.sort(step.node.value) is not Sort.NUMBER:
            return False
        numbers = (number for number in self.answer.checks[0].known if number not in COMMONPLACE)
        for number in takewhile(lambda _: playback.spent < BUDGET / 2, numbers):
            value = self._mended(check, site.put(step.node.value, repr(number), Slip.NUMBER).edits)
            if holds(value, check.target, check.tolerance / 1000):
                return True
        return False


def _slack(check: Check) -> float:
    """A simulated value is never exact. Any other slip shows in the last digit."""
    return check.tolerance if check.is_simulated else 0


def _value_of(site: Site, step: WorkStep, playback: Playback) -> object:
    """What a step assigns, or what a loop builds up."""
    if isinstance(step.node, ast.Assign | ast.Return):
        return site.value(step.node.value or step.node)
    after = {} if step.function else playback.after[site.line.number]
    return [n for name in sorted(step.reads & step.writes) for n in numbers_of(after.get(name))]


def error_at(site: Site, node: ast.expr | ast.stmt) -> Edit | None:
    """A slip that shows in the values, mostly at a node that failed though its parts did not."""
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    has_parts = all(site.value(part) is not UNSEEN for part in parts)
    has_failed = has_parts and site.value(node) is UNSEEN and b"except" not in site.source
    slip = None
    match node:
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant(value=2 | 0.5)):
            slip = Slip.CARET
        case ast.Assign(targets=[ast.Subscript(value=ast.Subscript(value=table)) as target]):
            if isinstance(site.value(table), pd.DataFrame):
                slip, node = Slip.CHAINED, target
        case ast.Call(func=function) if has_failed and not callable(site.value(function)):
            is_name = isinstance(function, ast.Attribute) or hasattr(builtins, name_of(function))
            slip = Slip.NOT_A_FUNCTION if is_name else Slip.NO_TIMES
        case ast.Attribute(value=owner) if site.sort(owner) in COLLECTIONS and not has_failed:
            is_used = isinstance(site.parents[node], ast.Assign | ast.BinOp | ast.Return | ast.Dict)
            slip = Slip.NOT_CALLED if is_used and isinstance(site.value(node), MethodType) else None
        case ast.Attribute() | ast.Subscript() | ast.BinOp() | ast.Call() if has_failed:
            # A part that is a literal has its value even in a branch that never ran.
            kinds = {ast.Attribute: Slip.NO_ATTRIBUTE, ast.Subscript: Slip.NO_ENTRY}
            has_run = not all(isinstance(part, ast.Constant) for part in parts)
            slip = kinds.get(type(node), Slip.FAILED) if has_run else None
    return Edit(site.line.number, *site.span(node), "", slip) if slip else None
