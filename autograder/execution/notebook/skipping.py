"""Lets a cell go on past a statement that fails only because this is not the student's computer.

Each statement is compiled inside a `try` of its own. So are those in an `if` or a `for`. Functions
and `try`, `with` and `while` statements stay whole: there the student's code may be waiting to
catch the error, or a loop could never end without it.
"""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from typing import Any

from IPython.core.error import UsageError

from autograder.coursework.plain import RaisedError
from autograder.execution.job import Cause, Failure
from autograder.execution.notebook.causes import cause_in_the_machine, is_part_of_the_machine
from autograder.notebooks.flow import flow_of

SKIPPER = "__raterlib_skipper__"
MOST_CHARACTERS = 2_000
# Python compiles at most 20 blocks inside one another, and each `try` of ours is one.
MOST_DEPTH = 3
ANY_NAME = "*"
LOAD, STORE = ast.Load(), ast.Store()

# Hears of each skipped statement once, with its place among the skips, counted from 1.
OnSkip = Callable[[int, Failure], None]


class Skipper:
    """A statement that needs what a skipped one would have set is skipped too."""

    def __init__(self, namespace: dict[str, object], on_skip: OnSkip) -> None:
        self._namespace, self._on_skip = namespace, on_skip
        self._statements: list[ast.stmt] = []
        self._skipped: set[ast.stmt] = set()
        # For each name that a skipped statement would have set, the first skip that led to that.
        self._never_set: dict[str, int] = {}
        self.shown: object = None
        setattr(builtins, SKIPPER, self)  # where `%reset` leaves it alone

    def guard(self, cell: ast.Module) -> ast.Module:
        last = cell.body[-1] if cell.body else None
        if isinstance(last, ast.Expr) and isinstance(last.value, ast.Name):
            cell.body = [*self._guarded(cell.body[:-1]), last]
        elif isinstance(last, ast.Expr):
            # IPython shows a cell's value only if it ends in a bare expression.
            at = _place(last)
            skipper = ast.Name(SKIPPER, LOAD, **at)
            keep = ast.Assign([ast.Attribute(skipper, "shown", STORE, **at)], last.value, **at)
            show = ast.Expr(ast.Attribute(skipper, "shown", LOAD, **at), **at)
            cell.body = [*self._guarded(cell.body[:-1]), self._tried(keep, last), show]
        else:
            cell.body = list(self._guarded(cell.body))
        return cell

    def _guarded(self, statements: list[ast.stmt], depth: int = 0) -> Iterator[ast.stmt]:
        for node in statements:
            if isinstance(node, ast.If | ast.For) and depth < MOST_DEPTH:
                body = list(self._guarded(node.body, depth + 1))
                orelse = list(self._guarded(node.orelse, depth + 1))
                yield self._tried(_changed(node, body=body, orelse=orelse), node)
            elif isinstance(node, ast.ImportFrom) and node.module == "__future__":
                yield node
            elif isinstance(node, ast.Import | ast.ImportFrom):
                each = (_changed(node, names=[alias]) for alias in node.names)
                yield from (self._tried(one, one) for one in each)
            else:
                yield self._tried(node, node)

    def _tried(self, node: ast.stmt, as_written: ast.stmt) -> ast.Try:
        """`try: node`, and `except: if not skipper(number): raise`."""
        number, at = len(self._statements), _place(node)
        self._statements.append(as_written)
        ask = ast.Call(ast.Name(SKIPPER, LOAD, **at), [ast.Constant(number, **at)], [], **at)
        decide = ast.If(ask, [ast.Pass(**at)], [ast.Raise(**at)], **at)
        return ast.Try([node], [ast.ExceptHandler(None, None, [decide], **at)], [], [], **at)

    def __call__(self, number: int) -> bool:
        """Whether to go on after the error that this statement has just raised."""
        error = sys.exc_info()[1]
        assert error is not None
        node, follows = self._statements[number], self._skip_behind(error)
        cause = cause_in_the_machine(error) or self._asks_the_machine(node, error)
        if not (follows or cause):
            return False
        self.shown = None
        if node not in self._skipped:
            self._skipped.add(node)
            self._never_set |= dict.fromkeys(_bound_by(node), follows or len(self._skipped))
            if "student_id" in self._never_set:
                # The table never depends on it, so asking for it with input() costs nothing.
                self._namespace.setdefault("student_id", "")
            code = ast.unparse(node)[:MOST_CHARACTERS]
            failure = Failure(
                cause or Cause.ERROR, *RaisedError.of(error), node.lineno, code, follows
            )
            self._on_skip(len(self._skipped), failure)
        return True

    def _asks_the_machine(self, node: ast.stmt, error: BaseException) -> Cause | None:
        """`os.chdir(os.getenv("HW"))` raises a TypeError here, which says nothing by itself."""
        is_simple = isinstance(node, ast.Expr | ast.Assign | ast.Assert)
        is_own = isinstance(error, NameError | MemoryError | SystemExit | KeyboardInterrupt)
        if is_own or not is_simple:
            return None
        read = map(self._namespace.get, flow_of(node).reads)
        return Cause.OTHER_COMPUTER if any(map(is_part_of_the_machine, read)) else None

    def _skip_behind(self, error: BaseException) -> int:
        unknown = self._never_set.get(ANY_NAME, 0)
        if isinstance(error, NameError):
            return self._never_set.get(error.name or "", unknown)
        return unknown if isinstance(error, UsageError) else 0


def _changed(node: ast.stmt, **fields: object) -> ast.stmt:
    changed = type(node).__new__(type(node))
    vars(changed).update(vars(node), **fields)
    return changed


def _place(node: ast.stmt) -> dict[str, Any]:
    line = node.lineno
    return {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}


def _bound_by(statement: ast.stmt) -> set[str]:
    # `%run` and `%load_ext` bring variables and magics that we can't know.
    is_magic = any(getattr(node, "attr", "") == "run_line_magic" for node in ast.walk(statement))
    return flow_of(statement).sets | ({ANY_NAME} if is_magic else set())
