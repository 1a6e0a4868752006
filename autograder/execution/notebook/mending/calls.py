"""Edits to calls and subscripts: the function, its arguments, and how far it reaches."""

import ast
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from autograder.execution.notebook.experiment import Slip
from autograder.execution.notebook.mending.sites import COLLECTIONS, Proposal, Shape, Site

# Functions, methods and attributes that are taken for one another.
FAMILIES = [
    ("sum", "mean", "count"),
    ("sum", "len"),
    ("sum", "max"),
    ("mean", "median", "nanmean"),
    ("sum", "nansum", "prod", "trace"),
    ("std", "var", "mean", "sem"),
    ("max", "min", "mean"),
    ("max", "idxmax", "argmax"),
    ("min", "idxmin", "argmin"),
    ("idxmax", "idxmin"),
    ("argmax", "argmin"),
    ("count", "nunique"),
    ("cdf", "sf", "pdf"),
    ("sqrt", "square"),
    ("any", "all"),
    ("loc", "iloc"),
    ("index", "columns", "values"),
    ("keys", "values"),
    ("append", "extend"),
    ("repeat", "tile"),
    ("outer", "dot", "multiply"),
    ("eq", "ne"),
    ("triu_indices", "tril_indices"),
    ("zeros", "ones"),
    ("sort_values", "sort_index"),
    ("choice", "permutation"),
    ("combinations", "permutations", "combinations_with_replacement"),
]
ROUNDERS = ("round", "around", "int", "floor", "ceil", "rint", "trunc")
REDUCERS = ("sum", "mean", "max", "min", "std", "var", "nanmean", "nansum", "count")
OPTIONS = {
    "value_counts": ["normalize=True"],
    "crosstab": ["normalize=True"],
    "choice": ["replace=False"],
    "triu_indices": ["k=1"],
    "triu": ["k=1"],
    "shift": ["-1"],
    "std": ["ddof=1", "ddof=0"],
    "reindex": ["fill_value=0"],
    "enumerate": ["1"],
}


def _name_of(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def other_functions(site: Site, node: ast.expr) -> Iterator[Proposal]:
    parent = site.parents[node]
    is_called = isinstance(parent, ast.Call) and parent.func is node
    if not (isinstance(node, ast.Attribute) or is_called):
        return
    name, end = _name_of(node), site.span(node)[1]
    for other in dict.fromkeys(other for family in FAMILIES if name in family for other in family):
        is_there = not isinstance(node, ast.Attribute) or hasattr(site.value(node.value), other)
        if other != name and is_there:
            yield site.splice(end - len(name), end, other, Slip.FUNCTION, 1.7)
    if isinstance(node, ast.Attribute) and name == "size" and not is_called:
        yield site.put(node, f"len({site.text(node.value)})", Slip.COUNT, 1)
    if isinstance(node, ast.Attribute) and name == "T":
        yield site.put(node, site.operand(node.value), Slip.AXIS, 1.5)


def other_calls(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if not isinstance(node, ast.Call):
        return
    name, (start, end) = _name_of(node.func), site.span(node)
    receiver = node.func.value if isinstance(node.func, ast.Attribute) else None
    is_method = receiver is not None and site.shape(receiver) is not Shape.OTHER
    subject = receiver if is_method else next(iter(node.args), None)
    if subject is not None:
        is_rounding = name in ROUNDERS or (name == "astype" and "int" in site.between(start, end))
        slip, rarity = (Slip.ROUNDING, 0.5) if is_rounding else (Slip.EXTRA, 2.6)
        yield site.put(node, site.operand(subject), slip, rarity, ("without", name))
        yield from _other_reach(site, node, subject)
        if name == "len":
            yield site.put(node, f"sum({site.text(subject)})", Slip.COUNT, 2.5)
            yield site.put(node, f"{site.operand(subject)}.size", Slip.COUNT, 2.5)
        elif name in REDUCERS:
            yield site.put(node, f"len({site.text(subject)})", Slip.FUNCTION, 3)
    options = OPTIONS.get(name, [])
    if name in REDUCERS and subject is not None and site.shape(subject) is Shape.TABLE:
        options = ["axis=1", "axis=0"]
    comma = ", " if node.args or node.keywords else ""
    for option in options if all(each.arg != "axis" for each in node.keywords) else ():
        slip = Slip.AXIS if "axis" in option else Slip.OPTION
        after = site.span(node.func)[1] - len(name)
        yield site.splice(after, end, f"{site.between(after, end - 1)}{comma}{option})", slip, 1.8)
    if name in ("range", "arange") and len(node.args) == 1:
        yield site.put(node.args[0], f"1, {site.text(node.args[0])}", Slip.COUNT, 2)
    yield from _other_arguments(site, node)


def _other_arguments(site: Site, node: ast.Call) -> Iterator[Proposal]:
    values = [*node.args, *(keyword.value for keyword in node.keywords)]
    for one, other in combinations(values[:5], 2):
        if site.shape(one) is site.shape(other):
            yield site.swap(one, other, 1.4)
    parts: list[ast.expr | ast.keyword] = [*node.args, *node.keywords]
    for place, part in enumerate(parts):
        if isinstance(part, ast.keyword) or 0 < place == len(node.args) - 1:
            start = site.span(parts[place - 1])[1] if place else site.span(part)[0]
            slip = Slip.AXIS if getattr(part, "arg", "") == "axis" else Slip.OPTION
            yield site.splice(start, site.span(part)[1], "", slip, 2.2)
    if site.shape(node.func) is Shape.FUNCTION and len(values) == 2:
        a, b = map(site.operand, values)
        yield site.put_formula(node, f"{a} - {b}", Slip.TERM, 3.5)


def _other_reach(site: Site, node: ast.Call, subject: ast.expr) -> Iterator[Proposal]:
    """A term moved into the call, or out of it: sqrt(a) / n for sqrt(a / n)."""
    (start, end), (inner_start, inner_end) = site.span(node), site.span(subject)
    before, after = site.between(start, inner_start), site.between(inner_end, end)
    if isinstance(parent := site.parents[node], ast.BinOp):
        outer_start, outer_end = site.span(parent)
        head, tail = site.between(outer_start, start), site.between(end, outer_end)
        text = f"{before}({head}{site.operand(subject)}{tail}){after}"
        yield site.put(parent, text, Slip.BRACKETS, 2)
    if isinstance(subject, ast.BinOp):
        left, right = site.operand(subject.left), site.operand(subject.right)
        symbol = site.between(site.span(subject.left)[1], site.span(subject.right)[0]).strip(
            "() \n"
        )
        yield site.put_formula(node, f"{before}{left}{after} {symbol} {right}", Slip.BRACKETS, 2.3)
        yield site.put_formula(node, f"{left} {symbol} {before}{right}{after}", Slip.BRACKETS, 2.3)


def other_subscripts(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if isinstance(node, ast.Tuple | ast.List) and 1 < len(node.elts) < 5:
        for one, other in combinations(node.elts, 2):
            yield site.swap(one, other, 1.6 if site.is_index(node) else 2.4)
    if isinstance(node, ast.List | ast.Tuple) and 2 < len(node.elts) < 8:
        for kept, gone in zip(node.elts, node.elts[1:], strict=False):
            yield site.splice(site.span(kept)[1], site.span(gone)[1], "", Slip.EXTRA, 3.2)
    if isinstance(node, ast.Slice):
        bounds = [site.text(part) if part else "" for part in (node.lower, node.upper, node.step)]
        for place, options in enumerate((["", "1"], ["", "-1"], ["", "2", "-1"])):
            for option in options:
                new = [option if at == place else bound for at, bound in enumerate(bounds)]
                if new != bounds:
                    text = ":".join(new).removesuffix(":")
                    yield site.put(node, text, Slip.POSITION, 1.7)
    if isinstance(node, ast.Subscript) and site.shape(node) in COLLECTIONS:
        yield site.put(node, site.operand(node.value), Slip.EXTRA, 3)


def more_calls(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """A table that lacks a last step, such as turning it over or putting it in order."""
    value, text, parent = site.value(node), site.operand(node), site.parents[node]
    if site.shape(node) is Shape.TABLE:
        yield site.put(node, f"{text}.T", Slip.AXIS, 3 if site.is_result(node) else 4)
    if isinstance(value, pd.Series) and not value.index.is_monotonic_increasing:
        yield site.put(node, f"{text}.sort_index()", Slip.ORDER, 2.5)
    is_relabelled = isinstance(value, pd.Series) and not value.index.equals(
        pd.RangeIndex(len(value))
    )
    if is_relabelled and not isinstance(parent, ast.Attribute):
        yield site.put(node, f"{text}.to_numpy()", Slip.ALIGNMENT, 2.5, "by position")
    if isinstance(value, np.ndarray | pd.DataFrame) and value.shape == value.shape[:1] * 2:
        yield site.put(node, f"np.diag({site.text(node)})", Slip.MISSING, 3)
    is_gone_through = isinstance(parent, ast.For | ast.comprehension) or (
        isinstance(parent, ast.Call) and _name_of(parent.func) != "len"
    )
    if site.shape(node) is Shape.ROW and is_gone_through:
        for part in ("[1:]", "[:-1]", "[::2]", "[1::2]", "[::-1]"):
            yield site.put(node, text + part, Slip.POSITION, 3.8, part)
    if site.shape(node) in COLLECTIONS and site.is_result(node):
        for method in ("sum", "mean"):
            yield site.put(node, f"{text}.{method}()", Slip.MISSING, 3.5)
    if isinstance(value, pd.DataFrame) and value.shape[1] < 7 and isinstance(parent, ast.Attribute):
        for label in value.columns:
            yield site.put(node, f"{text}.drop(columns={label!r})", Slip.KEY, 4)
