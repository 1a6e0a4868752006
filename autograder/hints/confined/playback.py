"""Runs some of a notebook's lines again and again, repeating only those whose inputs changed."""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from cProfile import Profile
from functools import lru_cache
from itertools import takewhile
from types import CodeType

from autograder.coursework.plain import CALLS, Plain, to_plain, try_calls
from autograder.execution.notebook import seeding
from autograder.hints.confined.request import Action, Check, Mend, Slip, WrongAnswer, edited
from autograder.notebooks.flow import Line
from autograder.scoring.confined.right_values import RightValue, put_right

Variables = dict[str, object]
Codes = dict[Action, CodeType | None]
Position = tuple[int, int, int | None, int | None]
SEE, TURN = "__see__", "__turn__"
MOST_SIGHTINGS = 64
# An edit may make a loop endless. It gets this many turns, and one for each value seen.
SPARE_TURNS = 2_000
# A loop's first line, up to the end of its body's indentation.
LOOP_HEAD = re.compile(r"(?m)^[ \t]*(?:for|while)\b.*: *(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*([ \t]+)")
# Only these edits can bring in a variable that the answer did not depend on.
NAMING = {Slip.VARIABLE, Slip.SPELLING, Slip.COUNT, Slip.OVERWRITTEN}
UNWATCHED = (ast.Constant, ast.Starred, ast.GeneratorExp)


class Endless(BaseException):
    """A loop has used up its turns. A student's `except Exception` does not catch this."""


def position_of(node: ast.expr) -> Position:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class Playback:
    """The notebook on one table.

    After `watch`, `before` and `after` have the variables around each editable line, and `seen` the
    values of its expressions. `spent` counts function calls, so the clock has no say in a search.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        rights: Mapping[str, RightValue | None],
        use_table: Callable[[], None],
    ) -> None:
        self._rights, self._use_table = rights, use_table
        self.lines: dict[Action, Line] = {line.number: line for line in lines}
        for name, right in rights.items():  # putting an answer right is a line with no code
            self.lines[name] = Line(-1, 0, 0, "", writes=frozenset(right.names if right else ()))
        self.before: dict[Action, Variables] = {}
        self.after: dict[Action, Variables] = {}
        self.seen: dict[int, defaultdict[Position, list[object]]] = {}
        self.spent = 0
        self._variables: Variables = {}
        # By a line and the ids of its inputs: what it set, and those inputs to keep the ids taken.
        self._results: dict[tuple[Action, ...], tuple[Variables, Variables]] = {}
        self._calls: defaultdict[Action, int] = defaultdict(int)
        self._turns, self._most_turns = 0, float("inf")

    def watch(self, answer: WrongAnswer, check: Check, is_counted: bool) -> Plain:
        """The value as the code stands. `is_counted` measures what the lines cost to run."""
        self._start(float("inf"))
        self.before, self.seen = {}, {number: defaultdict(list) for number in answer.editable}
        watching: Codes = {number: _watching(self.lines[number]) for number in answer.editable}
        for action in answer.order:
            if action in watching:
                self.before[action] = dict(self._variables)
            may_rerun = is_counted and self.before and action in answer.needed
            with self._counting(action) if may_rerun else nullcontext():
                self._run(action, watching.get(action), keep=True)
            if action in watching:
                self.after[action] = dict(self._variables)
        with self._counting(f"reading {answer.name}") if is_counted else nullcontext():
            value = self._read(answer, check)
        self._most_turns = SPARE_TURNS + self._turns
        return value

    def value(self, answer: WrongAnswer, check: Check, mend: Mend = ()) -> Plain:
        """The value with those edits made, or None if an edited line raises."""
        codes: Codes = {
            n: _compiled(edited(self.lines[n].source, (edit for edit in mend if edit.line == n)))
            for n in {edit.line for edit in mend}
        }
        unedited = list(takewhile(lambda action: action not in codes, answer.order))
        rest = answer.order[len(unedited) :]
        if rest and rest[0] in self.before:
            self._start(self._most_turns)
            self._variables.update(self.before[rest[0]])
        else:
            self._start(float("inf"))
            has_new_names = any(edit.slip in NAMING for edit in mend)
            for action in unedited:
                if has_new_names or action in answer.needed:
                    self._run(action, keep=True)
            self._most_turns = self._turns + 100 * SPARE_TURNS
        for action in rest:
            if action in codes:
                if not self._execute(action, codes.pop(action)):
                    self.spent += self._calls[action] // 4  # it mostly stops long before its end
                    return None
                self.spent += self._calls[action]
            elif action in answer.needed or codes:
                self._run(action, keep=False)
        self.spent += self._calls[f"reading {answer.name}"]
        return self._read(answer, check)

    def _start(self, most_turns: float) -> None:
        self._use_table()
        self._turns, self._most_turns = 0, most_turns
        self._variables.clear()
        self._variables.update({"__name__": "__main__", SEE: self._see, TURN: self._turn})

    def _run(self, action: Action, code: CodeType | None = None, *, keep: bool) -> None:
        line, variables = self.lines[action], self._variables
        # A line may leave what it writes as it was, so those variables are inputs too.
        inputs = {name: variables.get(name) for name in (*line.reads, *line.writes)}
        key = (action, *map(id, inputs.values()))
        if code is None and key in self._results:
            variables.update(self._results[key][0])
            return
        self._execute(action, code or _compiled(line.source))
        self.spent += self._calls[action]
        if keep and "*" not in line.writes:  # what `import *` sets is not known by name
            self._results[key] = {n: variables[n] for n in line.writes if n in variables}, inputs

    def _execute(self, action: Action, code: CodeType | None) -> bool:
        for name in self.lines[action].changes:
            with suppress(Exception):  # it is unset, or a thing such as a module
                self._variables[name] = copy.deepcopy(self._variables[name])
        try:
            if isinstance(action, str) and (right := self._rights[action]):
                put_right(right, self._variables)
            exec(code, self._variables)  # type: ignore[arg-type]
        except BaseException:
            return False
        return True

    def _read(self, answer: WrongAnswer, check: Check) -> Plain:
        value = self._variables.get(answer.name)
        with suppress(Endless):
            if not check.probes:
                return to_plain(value)
            return try_calls(value, check.probes)[CALLS] if callable(value) else None
        return None

    @contextmanager
    def _counting(self, what: Action) -> Iterator[None]:
        with Profile(subcalls=False, builtins=False) as profile:
            yield
        calls = sum(entry.callcount for entry in profile.getstats())
        self._calls[what] = max(calls, self._calls[what])

    def _turn(self) -> None:
        self._turns += 1
        if self._turns > self._most_turns:
            raise Endless

    def _see(self, where: tuple[int, Position], value: object) -> object:
        number, position = where
        self._turns += 1
        if number in self.seen and len(values := self.seen[number][position]) < MOST_SIGHTINGS:
            values.append(value)
        return value


@lru_cache(maxsize=256)
def _compiled(source: str) -> CodeType | None:
    source = LOOP_HEAD.sub(rf"\g<0>{TURN}()\n\1", source)
    with suppress(SyntaxError, ValueError, RecursionError):
        if seeding.may_read_a_clock(source):
            return compile(seeding.steady_seeds(ast.parse(source), source), "<cell>", "exec")
        return compile(source, "<cell>", "exec")
    return None


def _watching(line: Line) -> CodeType | None:
    """The line's code, with a call round each expression that notes its value."""

    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            self.generic_visit(node)
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if not isinstance(node, ast.expr) or isinstance(node, UNWATCHED) or not is_read:
                return node
            where = ast.Constant((line.number, position_of(node)))  # type: ignore[arg-type]
            return ast.Call(ast.Name(SEE, ast.Load()), [where, node], [])

    with suppress(SyntaxError, ValueError, RecursionError):
        Watcher().visit(tree := ast.parse(line.source))
        return compile(ast.fix_missing_locations(tree), "<cell>", "exec")
    return None
