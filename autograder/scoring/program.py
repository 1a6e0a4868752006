"""A notebook as a list of statements, and the slice of it that each answer depends on."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from autograder.execution.job import LIMIT_CAUSES, Cause, Reply, Step
from autograder.homework.declarations import Homework
from autograder.notebooks.flow import BROKEN, Flow, Line, alias_made_by
from autograder.notebooks.statements import Statement, checks_in, statements

LOADER = "load_table"
# What `from numpy import *` sets, and so what any line may need.
STAR = "*"
# Python supplies the builtins, and a model's formula supplies the other three.
PREDEFINED = frozenset({*dir(builtins), "C", "I", "Q"})
# These may leave a variable as it was, so its earlier value still matters.
BRANCHING = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)


class Slice(NamedTuple):
    """Some lines by number and in order, and the answers that those lines use."""

    lines: dict[int, Line]
    answers: set[str]


class Program:
    """An answer is last set by line `slots[name]`, and is read just before line `checks[name]`.

    The slot of an answer that nothing sets is -1. `supplied` are the handout's own statements.
    `overwrites` has, by line, the names that it changes although they were supplied or had been
    handed in as answers, such as the table, and those that a loop takes over from later code.
    """

    def __init__(
        self,
        homework: Homework,
        cells: Sequence[str],
        reply: Reply | None = None,
        supplied: Collection[str] = (),
    ) -> None:
        self.lines: list[Line] = []
        self.slots: dict[str, int] = {}
        self.checks: dict[str, int] = {}
        self._on_call: dict[str, Flow] = {}
        self._aliases: dict[str, set[str]] = {}
        self._checked: dict[str, tuple[int, dict[str, Flow]]] = {}
        self._placeholders: set[int] = set()
        self._ever_set: set[str] = set()
        self._read_at_check: dict[str, set[str]] = {}
        # The answer and any variable that it is a mere copy of, as in `p_o = share`.
        self.names_of: dict[str, set[str]] = {}
        self._copies: dict[int, str] = {}
        for cell, source in enumerate(cells, 1):
            self._add_cell(cell, source, reply or Reply(done=True), supplied)
        for question in homework.questions:
            for answer in question.answers:
                self._add_answer(question.name, answer.name)
        self.overwrites = self._overwrites()
        written = (name for line in self.lines if line.is_supplied for name in line.writes)
        self.supplied_names = set(written) - self.checks.keys() - {"student_id"}
        # In `sum = ...; total = sum`, the right total must not go into `sum` too.
        taken = set[str]().union(*self.overwrites.values())
        self.names_of = {name: (own - taken) | {name} for name, own in self.names_of.items()}

    def _add_cell(self, cell: int, source: str, reply: Reply, supplied: Collection[str]) -> None:
        step = Step("cell", cell)
        failure = reply.failures.get(step)
        is_left_out = failure and failure.cause in LIMIT_CAUSES
        has_run = (reply.done or step in reply.reached) and not is_left_out
        stopped_by = None
        if failure and failure.cause is Cause.SYNTAX:
            stopped_by = len(self.lines)  # none of the cell ran, so the error stands first
            self.lines.append(Line(stopped_by, cell, failure.line, BROKEN))
        for statement in statements(source):
            number, node, text = len(self.lines), statement.node, statement.source
            if stopped_by is None and (questions := checks_in(text)):
                self._checked |= dict.fromkeys(questions, (number, dict(self._on_call)))
                continue
            is_supplied = text in supplied or LOADER in statement.reads
            line = Line(number, cell, node.lineno, text * has_run, stopped_by, is_supplied)
            self.lines.append(self._with_flow(line, statement))
            if set(statement.assigns.values()) == {False} and not isinstance(node, ast.FunctionDef):
                self._placeholders.add(number)
            has_failed = failure and node.lineno <= failure.line <= (node.end_lineno or 0)
            stopped_by = number if has_failed and stopped_by is None else stopped_by

    def _with_flow(self, line: Line, statement: Statement) -> Line:
        flow, node = statement.flow, statement.node
        called = Flow() if isinstance(node, ast.FunctionDef) else _called(flow.reads, self._on_call)
        changes = flow.changes | called.changes
        changes |= {other for name in changes - flow.sets for other in self._aliases.get(name, ())}
        for name in flow.sets:
            self._on_call.pop(name, None)
            self._aliases.pop(name, set()).discard(name)
            if flow.on_call:
                self._on_call[name] = flow.on_call
        # A name that was never set has no value to share.
        if (alias := alias_made_by(node)) and alias[1] in self._ever_set:
            new, old = alias
            self._copies[line.number] = old
            self._aliases[new] = self._aliases.setdefault(old, {old})
            self._aliases[new].add(new)
            if old in self._on_call:
                self._on_call[new] = self._on_call[old]
        self._ever_set |= flow.sets
        return replace(
            line,
            reads=frozenset(flow.reads | called.reads | changes),
            writes=frozenset(flow.sets | changes),
            changes=frozenset(changes),
            replaces=frozenset(() if isinstance(node, BRANCHING) else flow.sets - {STAR}),
        )

    def _add_answer(self, question: str, name: str) -> None:
        """As in the first run, an answer that is blank at its check is read at the end."""
        setting = [line.number for line in self.lines if name in line.writes]
        check, on_call = self._checked.get(question, (-1, {}))
        if not any(number < check for number in setting if number not in self._placeholders):
            check, on_call = len(self.lines), self._on_call
        slot = max((number for number in setting if number < check), default=-1)
        self.slots[name], self.checks[name] = slot, check
        self.names_of[name] = {name, self._copies.get(slot, name)}
        self._read_at_check[name] = {name} | _called([name], on_call).reads

    def _overwrites(self) -> dict[int, set[str]]:
        found, settled = defaultdict(set), set(PREDEFINED)
        # For each variable so far, the loop that has since used its name for something else.
        reused_by: dict[str, Line | None] = {}
        for line in self.lines:
            settled |= {name for name, check in self.checks.items() if check == line.number}
            for name in line.reads:
                if (loop := reused_by.get(name)) and loop.cell < line.cell:
                    found[loop.number].add(name)
            for name in line.writes:
                is_reused = name in reused_by and name not in line.reads
                reused_by[name] = line if is_reused and line.source.startswith("for ") else None
            if line.is_supplied:
                # `p_o = ...` is supplied too, but is there to be replaced.
                settled |= line.writes - self.checks.keys()
            elif line.writes & settled and not line.is_import:
                found[line.number] |= line.writes & settled
        return dict(found)

    def is_attempted(self, name: str) -> bool:
        """Whether the student wrote code for the answer that can be run."""
        slot = self.slots[name]
        line = self.lines[slot] if slot >= 0 and slot not in self._placeholders else None
        return bool(line and line.source and not line.is_supplied)

    def slice(
        self,
        name: str,
        replaced: Collection[str] = (),
        watched: Collection[str] = (),
        also: Collection[int] = (),
    ) -> Slice:
        """What an answer and the lines `also` depend on.

        It does not look behind the answers in `replaced`. It lists those that it meets, and those
        in `watched`.
        """
        slots = defaultdict(list)
        for each in (*replaced, *watched):
            slots[self.slots[each]].append(each)
        found, needed = Slice({}, set()), {STAR, *self._read_at_check[name]}
        for number in range(self.checks[name] - 1, -2, -1):
            for each in slots[number]:
                if self.names_of[each] & needed:
                    found.answers.add(each)
                    needed -= self.names_of[each] if each in replaced else set()
            if number >= 0 and ((line := self.lines[number]).writes & needed or number in also):
                found.lines[number] = line
                # An overwrite may be left out, and then the value before it is needed.
                needed -= set() if number in self.overwrites else line.replaces
                needed |= line.reads
        return Slice(dict(reversed(found.lines.items())), found.answers)

    def own_slice(self, name: str) -> Slice:
        """The work on an answer, not looking behind the earlier ones."""
        return self.slice(name, self.earlier(name))

    def earlier(self, name: str) -> list[str]:
        """The answers that the homework asks for before this one."""
        return list(takewhile(lambda each: each != name, self.slots))


def _called(names: Iterable[str], on_call: Mapping[str, Flow]) -> Flow:
    """What the functions among these names read and change, with all those that they call."""
    total, waiting = Flow(), list(names)
    while waiting:
        if flow := on_call.get(waiting.pop()):
            waiting += flow.reads - total.reads
            total.reads |= flow.reads
            total.changes |= flow.changes
    return total
