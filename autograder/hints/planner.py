"""Decides on which tables, and with which lines, each wrong answer is examined.

A run is never given a right value that the student's own code has not reached. So where it can,
the search is made on other tables: there it may know the target, stop at the first edit that meets
it, and have earlier answers put right. Code with numbers typed from the student's own table works
on that table alone. It is searched there, and the values are compared with the key outside.
"""

import copy
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from autograder.coursework.kinds import Choice, DataTable
from autograder.hints.by_value import declared_mistakes, is_coarse, is_exactly
from autograder.hints.confined.request import Action, Check, HintRequest, WrongAnswer
from autograder.hints.confined.steps import COMMONPLACE, DIGITS, WorkStep, steps_of
from autograder.hints.worked_values import KeyedTable, WorkedValues, is_simulated
from autograder.homework.declarations import Answer
from autograder.notebooks.flow import Line
from autograder.notebooks.pieces import mask
from autograder.notebooks.statements import parse
from autograder.scoring.confined.right_values import RightValue
from autograder.scoring.judge import Judge
from autograder.scoring.plans import right_value
from autograder.scoring.program import LOADER, Program
from autograder.scoring.rule import numbers_in

# A statement with no loop, and no call but to one of these, costs next to nothing to run.
COSTLY = re.compile(r"\b(?:for\b|while\b|import\b|(?!(?:len|sum|mean|float|int|sqrt)\()\w+\()")
NUMBER = re.compile(r"(?<![\w.])\d*\.?\d+")
# A small count looks like any other small number, but few formulas divide one by something.
TYPED_COUNT = re.compile(r"(?<![\w.*])([3-9]|1\d)\)? */")
ROUND_NUMBERS = {*COMMONPLACE, 0.25, 6, 10, 12, 100, 1000}
HIGHEST_COST, MOST_CHARACTERS = 3, 5_000


class OwnCode(NamedTuple):
    """The student's own work on an answer, not looking behind earlier answers.

    `shared` are the lines that also serve a right answer, and `typed` those with numbers that seem
    to come from the table. `outside` are the variables from the table that a function reads.
    """

    answer: Answer
    lines: list[Line]
    steps: list[WorkStep]
    shared: frozenset[int]
    typed: set[int]
    outside: set[str]


class Planner:
    """`reached` are the answers that are right, or that a mend made right with no target."""

    def __init__(self, judge: Judge, program: Program, csv: str, worked: WorkedValues) -> None:
        self.judge, self.program, self.csv, self.worked = judge, program, csv, worked
        self.answers, self.reached = judge.key.homework.answers, set(judge.right)
        self._rows = csv.count("\n") - 1

    @cached_property
    def tables(self) -> list[KeyedTable]:
        """The student's own comes first. A `Check` names a table by its place here."""
        return [KeyedTable(self.csv, self.judge.key, False), *self.worked.other_tables(self._rows)]

    def _varies(self, name: str) -> bool:
        """An answer that is the same on every table would be given away by another's value."""
        answer = self.answers[name]
        values = [t.key.expected(answer) for t in self.tables if t.is_drawn and answer.has_key]
        return not all(is_exactly(value, values[0]) for value in values)

    def own_code(self, answer: Answer) -> OwnCode:
        used = self.program.own_slice(answer.name).lines
        lines = [
            line
            for line in used.values()
            if not (line.is_supplied or line.is_import) and len(line.source) < MOST_CHARACTERS
        ]
        outside = self._outside(answer.name) if answer.probes else set()
        if outside:
            lines = [line for line in lines if answer.name in line.writes or _is_function(line)]
        if isinstance(answer.kind, Choice) and not any(line.reads for line in lines):
            lines = []  # an option is picked, and has no code to look into
        if not all(line.is_python and parse(line.source) for line in lines):
            lines = []  # Python has said what is wrong, or the cell was left out
        steps = [s for line in lines for s in steps_of(line, parse(line.source) or [])]
        typed = {line.number for line in lines if not answer.probes and self._is_typed(line.source)}
        return OwnCode(answer, lines, steps, frozenset(used.keys() & self._serving), typed, outside)

    def _outside(self, function: str) -> set[str]:
        derived, reads = {LOADER}, frozenset[str]()
        for line in self.program.slice(function).lines.values():
            if _is_function(line):
                reads |= line.reads
            elif line.reads & derived:
                derived |= line.writes
        return derived & reads

    @cached_property
    def _serving(self) -> set[int]:
        """A coarse answer, or one that uses a wrong one, can be right although its code is not."""
        right, wanted = self.judge.right, self.judge.wanted
        slices = [self.program.own_slice(name) for name in right if not is_coarse(wanted[name])]
        return {number for each in slices if each.answers <= right for number in each.lines}

    def _is_typed(self, source: str) -> bool:
        usual = ROUND_NUMBERS | _numbers_written("\n".join(self.judge.key.homework.worked))
        if len(self.tables) > 1 and self.tables[1].csv.count("\n") - 1 == self._rows:
            usual |= {self._rows - 1, *(self._rows * times for times in range(1, 13))}
        return bool(TYPED_COUNT.search(mask(source)) or _numbers_written(source) - usual)

    def ask(self, code: OwnCode, charged: Collection[str], may_guide: bool) -> WrongAnswer | None:
        """None if the answer has to wait for an earlier one that can't be put right."""
        answer, name = code.answer, code.answer.name
        on_tables = self._on_other_tables(answer) if may_guide and not code.typed else []
        on_inputs = self._on_other_inputs(answer) if may_guide and answer.probes else []
        earlier = self.program.earlier(name)
        known = [n for n in earlier if n in self.reached or (on_tables and self._varies(n))]
        unknown = [each for each in earlier if each in charged and each not in known]
        if set(unknown) & self.program.slice(name, known, unknown).answers and not code.outside:
            return None
        if on_tables:
            secret = [value for n, value in self.judge.wanted.items() if not self._varies(n)]
            hidden = {round(number, DIGITS) for number in numbers_in(secret)}
            numbers = self.worked.numbers(answer, self.tables[on_tables[0].table].csv) - hidden
            on_tables[0] = replace(on_tables[0], known=sorted(numbers))
        # An edit may give a coarse value by chance, and a rare one adds little to a known mistake.
        most_cost = 1 if self._is_named(answer) else HIGHEST_COST
        if is_coarse(self.judge.wanted[name]):
            most_cost = 1 if on_tables else 0
        is_searched = not (code.outside or (answer.probes and is_simulated(answer)))
        on_own_table = Check(0, [list(probe) for probe in answer.probes], is_proof=True)
        return WrongAnswer(
            name,
            *self._order(code, known),
            [line.number for line in code.lines],
            on_tables or [*on_inputs, on_own_table],
            code.shared,
            most_cost if is_searched else -1,
        )

    def _on_other_tables(self, answer: Answer) -> list[Check]:
        """A coarse value needs a third table. One that was not drawn only tests a known mistake."""
        checks, most = [], 3 if is_coarse(self.judge.wanted[answer.name]) else 2
        for place, table in enumerate(self.tables[1:] if self._varies(answer.name) else (), 1):
            if place <= most and (right := self._right(answer, table)):
                tolerance, simulated = table.key.tolerance(answer), is_simulated(answer)
                target = right.value["table"] if isinstance(answer.kind, DataTable) else right.value
                checks.append(Check(place, [], target, tolerance, simulated, is_proof=True))
            elif not table.is_drawn and self._is_named(answer):
                checks.append(Check(place))
        return checks

    def _is_named(self, answer: Answer) -> bool:
        given = self.judge.given.get(answer.name)
        return given is not None and bool(declared_mistakes(answer, [(self.judge.key, given)]))

    def _on_other_inputs(self, answer: Answer) -> list[Check]:
        """The search uses the first, so those made from a probe that fails come first."""
        passed = self.judge.probes_passed(answer) or [False] * len(answer.probes)
        checks = self.worked.other_inputs(answer, self.judge.key.tolerance(answer))
        if len(checks) != len(passed):
            return []
        pairs = zip(passed, checks, strict=True)
        ordered = sorted(pairs, key=lambda pair: (pair[0], -len({*pair[1].known} - COMMONPLACE)))
        return [check for _, check in ordered][: 1 if is_simulated(answer) else None]

    def _order(self, code: OwnCode, known: list[str]) -> tuple[list[Action], frozenset[Action]]:
        """The actions in order, and those of them that the answer depends on."""
        program, name = self.program, code.answer.name
        single = [each for each in known if isinstance(self.judge.wanted.get(each), float | str)]
        needed = program.slice(name, single, known)
        context = [] if code.answer.probes else list(self._context(name, bool(code.typed)))
        whole = program.slice(name, single, known, context)
        places: dict[Action, float] = {number: number for number in whole.lines}
        for each in known:
            if code.typed or each in single or each in whole.answers:
                places[each] = program.slots[each] + 0.5
        return sorted(places, key=places.__getitem__), frozenset([*needed.lines, *needed.answers])

    def _context(self, name: str, is_typed: bool) -> Iterator[int]:
        """The lines whose variables may have been meant: the question's own, and cheap ones.

        A typed number may have been copied from the table, or from the question before.
        """
        check = self.program.checks[name]
        starts = [0, 0, *sorted({each for each in self.program.checks.values() if each < check})]
        costly: set[str] = set()
        for line in self.program.lines[: self.program.slots[name]]:
            is_near = line.number >= starts[-1 - is_typed] and not line.is_supplied
            is_costly = COSTLY.search(line.source) or line.reads & costly
            is_cheap = LOADER in line.reads or not is_costly
            costly = costly - line.writes if is_cheap or line.is_import else costly | line.writes
            if line.writes and (is_near or is_cheap):
                yield line.number

    def request(self, asked: list[WrongAnswer]) -> HintRequest:
        """Each table comes with the right values that are put in for the checks on it."""
        tables = []
        for place, table in enumerate(self.tables):
            here = (each for each in asked if any(check.table == place for check in each.checks))
            names = {action for each in here for action in each.order if isinstance(action, str)}
            tables.append((table.csv, {n: self._right(self.answers[n], table) for n in names}))
        used = {action for each in asked for action in each.order}
        lines = [line for line in self.program.lines if line.number in used]
        return HintRequest(lines, tables, asked)

    def _right(self, answer: Answer, table: KeyedTable) -> RightValue | None:
        judge = copy.copy(self.judge)
        if answer.has_key:
            judge.key, judge.wanted = table.key, {answer.name: table.key.expected(answer)}
        return right_value(answer, judge, self.program, self.worked.program)


@lru_cache(maxsize=64)
def _numbers_written(source: str) -> set[float]:
    return set(map(float, NUMBER.findall(mask(source))))


def _is_function(line: Line) -> bool:
    return line.source.startswith("def ")
