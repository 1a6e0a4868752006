"""Finds the steps of a student's code whose values the worked solution does not work out."""

import ast
import numbers
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pandas as pd

from autograder.notebooks.flow import Flow, Line

# A longer collection is known by its total alone.
MOST_ENTRIES = 30
DIGITS = 9
# Any calculation may meet these, so they show nothing.
COMMONPLACE = {0, 0.5, 1, 2, 3, 4, 5}
PACKING = (ast.Name, ast.List, ast.Tuple, ast.Dict, ast.Load, str)
EMPTY_START = re.compile(rb"= *(0|np.zeros\(.*|pd.DataFrame\((np.nan|index=).*)$")


class WorkStep(NamedTuple):
    """An unindented statement, or one in a function's body. `start` and `end` count bytes."""

    line: Line
    node: ast.stmt
    start: int
    end: int
    function: str
    reads: set[str]
    writes: set[str]

    @property
    def computes_nothing(self) -> bool:
        """Whether it only starts an empty total or table, or packs values that it was given."""
        value = getattr(self.node, "value", None)
        if value is None or isinstance(self.node, ast.AugAssign):
            return False
        text = self.line.source.encode()[self.start : self.end]
        parts = [p.value if isinstance(p, ast.Constant) else p for p in ast.walk(value)]
        is_packing = all(isinstance(part, PACKING) for part in parts)
        is_copy = isinstance(value, ast.Name) and len(self.writes) == 1 and b"=" in text
        return bool(EMPTY_START.search(text)) or (is_packing and not is_copy)


def line_starts(source: bytes) -> list[int]:
    return [0, *accumulate(map(len, source.splitlines(keepends=True)))]


def span_of(node: ast.expr | ast.stmt | ast.keyword, starts: Sequence[int]) -> tuple[int, int]:
    end = starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
    return starts[node.lineno - 1] + node.col_offset, end


def steps_of(line: Line, tree: Sequence[ast.stmt]) -> Iterator[WorkStep]:
    starts = line_starts(line.source.encode())
    for outer in tree:
        if not isinstance(outer, ast.FunctionDef):
            names = set(line.reads), set(line.writes)
            yield WorkStep(line, outer, *span_of(outer, starts), "", *names)
            continue
        for node in outer.body:
            flow = Flow().take(node)
            returns = {outer.name for part in ast.walk(node) if isinstance(part, ast.Return)}
            returns |= {outer.name} if node is outer.body[-1] else set()
            writes = flow.sets | flow.changes | returns
            yield WorkStep(line, node, *span_of(node, starts), outer.name, flow.reads, writes)


def numbers_of(value: object) -> list[float]:
    """The numbers by which a value is recognised, in whatever container it comes."""
    with suppress(Exception):  # a student's own classes may fail on any look at them
        if isinstance(value, pd.DataFrame):
            value = value.select_dtypes(["number", "bool"])
        elif isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, numbers.Real | list | tuple | np.ndarray | pd.Series | pd.DataFrame):
            entries = np.asarray(value, dtype=float).ravel()
            entries = entries[np.isfinite(entries)]
            found = entries.tolist() if len(entries) <= MOST_ENTRIES else [float(entries.sum())]
            return [round(number, DIGITS) for number in found]
    return []


def right_steps(
    steps: Sequence[WorkStep], values: Sequence[Iterable[float]], known: Collection[float]
) -> set[int]:
    """The places of the steps whose numbers are all known from the worked solution.

    A step that repeats a number is left out, and so is the first with that number: a pasted line
    gives a number that is right somewhere else.
    """
    telling = [frozenset(each) - COMMONPLACE for each in values]
    worked_out = [
        each for step, each in zip(steps, telling, strict=True) if not step.computes_nothing
    ]
    return {
        place
        for place, (step, each) in enumerate(zip(steps, telling, strict=True))
        if len(each) >= len(step.writes) and each.issubset(known) and worked_out.count(each) == 1
        if each and not step.computes_nothing
    }


def doubtful_steps(steps: Sequence[WorkStep], right: Collection[int], last: int) -> list[int]:
    """The places of the steps that lead to the one at `last` other than through a right value."""
    found, needed = [last], steps[last].reads | {steps[last].function}
    if last == len(steps) - 1:
        # A function may be called by a supplied line, which is no step.
        read = {name for step in steps for name in step.reads}
        needed |= {step.function for step in steps} - read
    for place in reversed(range(last)):
        if steps[place].writes & needed and place not in right:
            found.insert(0, place)
            needed |= steps[place].reads
    return found
