"""One statement as the search sees it: its text, its tree, and the values that it met."""

import ast
import numbers
from collections.abc import Hashable, Iterator
from enum import Enum, auto
from functools import cached_property
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pandas as pd

from autograder.hints.confined.playback import Playback, Variables, position_of
from autograder.hints.confined.request import Edit, Mend, Slip
from autograder.hints.confined.steps import line_starts, span_of
from autograder.notebooks.flow import Line

Node = ast.expr | ast.stmt | ast.keyword
COMPOUND = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.Tuple)
UNSEEN = object()
# This many of the newest variables are likely to be meant.
NEAR = 6


class Sort(Enum):
    """What sort of value something is. A slip mostly puts one value for another of its sort."""

    COUNT = auto()
    NUMBER = auto()
    TEXT = auto()
    ROW = auto()
    TABLE = auto()
    OTHER = auto()
    UNKNOWN = auto()


SCALARS = (Sort.COUNT, Sort.NUMBER)
COLLECTIONS = (Sort.ROW, Sort.TABLE)


def sort_of(value: object) -> Sort:
    if value is UNSEEN:
        return Sort.UNKNOWN
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return Sort.COUNT if isinstance(value, numbers.Integral) else Sort.NUMBER
    if isinstance(value, np.ndarray | pd.DataFrame) and value.ndim > 1:
        return Sort.TABLE
    if isinstance(value, np.ndarray | pd.Series | pd.Index | list | tuple | range | dict):
        return Sort.ROW
    return Sort.TEXT if isinstance(value, str) else Sort.OTHER


class Suggestion(NamedTuple):
    """Edits that go together. Those with a habit in common mend one slip that was repeated."""

    edits: Mend
    habits: tuple[Hashable, ...] = ()


class Site:
    """`outer` are the notebook's variables, the oldest first. `named` are the answer's own."""

    def __init__(self, line: Line, playback: Playback, named: set[str]) -> None:
        self.line, self.source, self.tree = line, line.source.encode(), ast.parse(line.source)
        self.seen = {at: values[0] for at, values in playback.seen[line.number].items() if values}
        self.outer, self._starts = playback.before[line.number], line_starts(self.source)
        self._near = {*named, *list(self.outer)[-NEAR:]}
        self.parents = {c: node for node in ast.walk(self.tree) for c in ast.iter_child_nodes(node)}
        self.is_function = any(isinstance(node, ast.FunctionDef) for node in self.tree.body)
        self.parameters = [node.arg for node in self.parents if isinstance(node, ast.arg)]

    @cached_property
    def own(self) -> Variables:
        """Its parameters, loop variables and locals."""
        names = [node for node in self.parents if isinstance(node, ast.Name)]
        stored = [node for node in names if isinstance(node.ctx, ast.Store)]
        if any(isinstance(node, ast.Assign) for node in self.tree.body):
            stored = [node for node in stored if node.id not in self.line.writes]
        values = {node.id: self.value(node) for node in names if self.value(node) is not UNSEEN}
        own = [*self.parameters, *(node.id for node in stored)]
        return {name: values.get(name, UNSEEN) for name in own}

    @cached_property
    def variables(self) -> Variables:
        """Its own, and then the notebook's from the newest."""
        return self.own | {
            name: value
            for name, value in reversed(self.outer.items())
            if name not in self.own and name[0] != "_" and not isinstance(value, ModuleType)
        }

    def is_near(self, name: str) -> bool:
        """Whether this variable is among the likeliest to be meant."""
        return name in self.own or (name in self._near and not self.is_function)

    def value(self, node: ast.AST) -> object:
        if isinstance(node, ast.Constant):
            return node.value
        return self.seen.get(position_of(node), UNSEEN) if isinstance(node, ast.expr) else UNSEEN

    def sort(self, node: ast.AST) -> Sort:
        return sort_of(self.value(node))

    def span(self, node: Node) -> tuple[int, int]:
        return span_of(node, self._starts)

    def between(self, start: int, end: int) -> str:
        return self.source[start:end].decode()

    def text(self, node: Node) -> str:
        return self.between(*self.span(node))

    def operand(self, node: ast.expr) -> str:
        return f"({self.text(node)})" if isinstance(node, COMPOUND) else self.text(node)

    def splice(self, start: int, end: int, text: str, slip: Slip, *habits: Hashable) -> Suggestion:
        edit = Edit(self.line.number, start, end, text, slip)
        return Suggestion((edit,), ((self.source[start:end], text), *habits))

    def put(self, node: Node, text: str, slip: Slip, *habits: Hashable) -> Suggestion:
        start, end = self.span(node)
        if isinstance(parent := self.parents[node], Node):
            # The same edit is made wherever the code round it is alike.
            habits += ((self.text(parent), start - self.span(parent)[0], text),)
        return self.splice(start, end, text, slip, *habits)

    def swap(self, one: Node, other: Node) -> Suggestion:
        first = self.put(one, self.text(other), Slip.ORDER)
        second = self.put(other, self.text(one), Slip.ORDER)
        return Suggestion(first.edits + second.edits, (("swap", self.text(one), self.text(other)),))

    def is_index(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        if isinstance(parent, ast.Tuple | ast.List | ast.Slice | ast.UnaryOp):
            return self.is_index(parent)
        return isinstance(parent, ast.Subscript) and parent.slice is node


def nodes_of(statement: ast.stmt) -> Iterator[ast.expr | ast.stmt]:
    """Those that bear on the result, the last first, since code is pasted downward."""
    waiting: list[ast.AST] = [statement]
    while waiting:
        node = waiting.pop()
        is_print = isinstance(node, ast.Call) and name_of(node.func) in ("print", "display")
        if not (is_print or isinstance(node, ast.arg | ast.JoinedStr | ast.Assert)):
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if isinstance(node, ast.expr | ast.stmt) and is_read:
                yield node
            waiting += ast.iter_child_nodes(node)


def name_of(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
