"""One statement as the search sees it: its text, its tree, and the values that it met."""

import ast
import numbers
from collections.abc import Hashable, Iterator, Mapping
from enum import Enum
from functools import cache
from itertools import accumulate
from types import FunctionType, ModuleType
from typing import NamedTuple

import numpy as np
import pandas as pd

from autograder.execution.notebook.experiment import Edit, Line, Slip
from autograder.execution.notebook.mending.instruments import Place, place_of

Node = ast.expr | ast.stmt | ast.keyword
COMPOUND = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Lambda, ast.Tuple)
BINDING = (ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Subscript, ast.Compare)
UNSEEN = object()


class Shape(Enum):
    """What sort of value something is. A slip mostly puts one value for another of its sort."""

    COUNT = "count"
    NUMBER = "number"
    TEXT = "text"
    ROW = "row"
    TABLE = "table"
    FUNCTION = "function"
    OTHER = "other"
    UNKNOWN = "unknown"


SCALARS = (Shape.COUNT, Shape.NUMBER)
COLLECTIONS = (Shape.ROW, Shape.TABLE)


def shape_of(value: object) -> Shape:
    if value is UNSEEN:
        return Shape.UNKNOWN
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return Shape.COUNT if isinstance(value, numbers.Integral) else Shape.NUMBER
    if isinstance(value, np.ndarray | pd.DataFrame) and value.ndim > 1:
        return Shape.TABLE
    if isinstance(value, np.ndarray | pd.Series | pd.Index | list | tuple | range | dict):
        return Shape.ROW
    if isinstance(value, FunctionType) and value.__module__ == "__main__":
        return Shape.FUNCTION
    return Shape.TEXT if isinstance(value, str) else Shape.OTHER


class Variable(NamedTuple):
    name: str
    value: object
    shape: Shape
    rarity: float


class Proposal(NamedTuple):
    """Edits that go together. Proposals that share a habit are also tried all at once."""

    edits: tuple[Edit, ...]
    habits: tuple[Hashable, ...] = ()


class Site:
    """`distances` says how unlikely each of the notebook's variables is to be the one meant.

    `room` is the greatest rarity that is still worth proposing.
    """

    def __init__(
        self,
        line: Line,
        seen: Mapping[Place, object],
        names: Mapping[str, object],
        distances: Mapping[str, float],
        most_rarity: float,
    ) -> None:
        self.line, self.seen, self.source = line, seen, line.source.encode()
        self.tree, self.room = ast.parse(line.source), most_rarity - (line.doubt or 0)
        self.text = cache(self._text)
        self._starts = [0, *accumulate(map(len, self.source.splitlines(keepends=True)))]
        self.parents = {c: node for node in ast.walk(self.tree) for c in ast.iter_child_nodes(node)}
        self.is_function = any(isinstance(node, ast.FunctionDef) for node in self.tree.body)
        self.parameters = [node.arg for node in self.parents if isinstance(node, ast.arg)]
        self.own = self._own_variables()
        outer = {name: value for name, value in names.items() if name in distances}
        self.variables = [
            *self.own.values(),
            *(
                Variable(name, value, shape_of(value), distances[name] + self.is_function)
                for name, value in outer.items()
                if name not in self.own and not isinstance(value, ModuleType)
            ),
        ]

    def _own_variables(self) -> dict[str, Variable]:
        """Its parameters, loop variables and locals. One that is never read was probably meant."""
        names = [node for node in self.parents if isinstance(node, ast.Name)]
        stored = [node for node in names if isinstance(node.ctx, ast.Store)]
        if any(isinstance(node, ast.Assign) for node in self.tree.body):
            stored = [node for node in stored if node.id not in self.line.writes]
        values = {node.id: self.value(node) for node in names if self.value(node) is not UNSEEN}
        return {
            name: Variable(name, value, shape_of(value), 0.3 if name in values else 0)
            for name in [*self.parameters, *(node.id for node in stored)]
            for value in [values.get(name, UNSEEN)]
        }

    def nodes(self) -> Iterator[ast.AST]:
        """The nodes that bear on the result. Annotations, docstrings and printing do not."""
        waiting: list[ast.AST] = list(self.tree.body)
        while waiting:
            node = waiting.pop()
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            is_print = isinstance(node, ast.Call) and self.text(node.func) in ("print", "display")
            if not (is_text or is_print or isinstance(node, ast.arg | ast.JoinedStr | ast.Assert)):
                yield node
                waiting += ast.iter_child_nodes(node)

    def value(self, node: ast.expr) -> object:
        return (
            node.value if isinstance(node, ast.Constant) else self.seen.get(place_of(node), UNSEEN)
        )

    def shape(self, node: ast.expr) -> Shape:
        return shape_of(self.value(node))

    def span(self, node: Node) -> tuple[int, int]:
        end = self._starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return self._starts[node.lineno - 1] + node.col_offset, end

    def between(self, start: int, end: int) -> str:
        return self.source[start:end].decode()

    def _text(self, node: Node) -> str:
        return self.between(*self.span(node))

    def operand(self, node: ast.expr) -> str:
        return f"({self.text(node)})" if isinstance(node, COMPOUND) else self.text(node)

    def splice(
        self, start: int, end: int, text: str, slip: Slip, rarity: float, *habits: Hashable
    ) -> Proposal:
        edit = Edit(self.line.number, start, end, text, slip, rarity + (self.line.doubt or 0))
        return Proposal((edit,), ((self.source[start:end], text), *habits))

    def put(self, node: Node, text: str, slip: Slip, rarity: float, *habits: Hashable) -> Proposal:
        start, end = self.span(node)
        if isinstance(parent := self.parents[node], Node):
            habits += ((self.text(parent), start - self.span(parent)[0], text),)
        return self.splice(start, end, text, slip, rarity, *habits)

    def put_formula(
        self, node: ast.expr, text: str, slip: Slip, rarity: float, *habits: Hashable
    ) -> Proposal:
        """Like `put`, for text that needs brackets if an operator stands beside it."""
        start, end = self.span(node)
        has_brackets = self.source[start - 1 : start] + self.source[end : end + 1] in (b"()", b"[]")
        is_bound = isinstance(self.parents[node], BINDING) and not has_brackets
        return self.put(node, f"({text})" if is_bound else text, slip, rarity, *habits)

    def swap(self, one: Node, other: Node, rarity: float) -> Proposal:
        first = self.put(one, self.text(other), Slip.ORDER, rarity / 2)
        second = self.put(other, self.text(one), Slip.ORDER, rarity / 2)
        return Proposal(first.edits + second.edits, (("swap", self.text(one), self.text(other)),))

    def is_index(self, node: ast.AST) -> bool:
        parent = self.parents[node]
        if isinstance(parent, ast.Tuple | ast.List | ast.Slice | ast.UnaryOp):
            return self.is_index(parent)
        return isinstance(parent, ast.Subscript) and parent.slice is node

    def is_result(self, node: ast.AST) -> bool:
        """Whether the node is all that a statement assigns or returns, or one entry of that."""
        parent = self.parents[node]
        if isinstance(parent, ast.List | ast.Tuple | ast.Dict | ast.ListComp | ast.DictComp):
            return self.is_result(parent)
        return isinstance(parent, ast.Assign | ast.AugAssign | ast.Return)
