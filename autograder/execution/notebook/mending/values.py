"""Edits that put one name, label or number for another."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from fractions import Fraction

import pandas as pd

from autograder.execution.notebook.experiment import Slip
from autograder.execution.notebook.mending.sites import (
    COLLECTIONS,
    SCALARS,
    Proposal,
    Shape,
    Site,
    Variable,
)

MOST_LABELS = 12
USUAL_NUMBERS = (0, 1, 2, 3, 4, 5, 6, 0.5, 10, 12, -1)


def other_variables(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """Another variable, in place of a name, a number or a short expression."""
    shape, text, is_name = site.shape(node), site.text(node), isinstance(node, ast.Name)
    if shape in (Shape.OTHER, Shape.UNKNOWN) and not (is_name and _variable(site, text)):
        return
    is_constant = isinstance(node, ast.Constant)
    is_column = isinstance(node, ast.Subscript | ast.Attribute) and shape is Shape.ROW
    rarity = 1.3 if is_name else 2 if is_column else 2.5 if is_constant else 3 + len(text) / 20
    for other in site.variables:
        distance = _distance(shape, site.value(node), other)
        if (
            other.name == text
            or distance is None
            or other.rarity + distance > site.room - rarity + 1
        ):
            continue
        is_alike = is_name and other.name.startswith(text[: min(4, max(len(text) - 1, 1))])
        slip = _slip_of(site, node, other.name in site.own)
        slip = Slip.VARIABLE if is_name and slip is Slip.COUNT else slip
        if is_constant and _is_rounded_copy(site.value(node), other.value):
            yield site.put(node, other.name, Slip.ROUNDING, 1, "typed copy")
        else:
            yield site.put(node, other.name, slip, rarity + distance + other.rarity - is_alike / 2)


def own_numbers(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """A number that the statement uses elsewhere, in place of a variable."""
    if isinstance(node, ast.Name) and site.shape(node) is Shape.NUMBER:
        typed = (part.value for part in site.parents if isinstance(part, ast.Constant))
        for number in dict.fromkeys([*(each for each in typed if isinstance(each, float)), 0.5, 1]):
            yield site.put(node, repr(number), Slip.TERM, 2.8)


def own_summaries(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """In a function, an argument's mean or total in place of a number from outside."""
    if site.is_function and isinstance(node, ast.Name) and node.id not in site.own:
        for name in site.parameters if site.shape(node) in SCALARS else ():
            for method in ("mean", "sum"):
                yield site.put(node, f"{name}.{method}()", Slip.OUTSIDE, 1.8)


def other_spellings(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if not isinstance(node, ast.Name | ast.Attribute) or site.shape(node) is not Shape.UNKNOWN:
        return
    if isinstance(node, ast.Name):
        name, known = node.id, [variable.name for variable in site.variables]
    else:
        name, known = node.attr, dir(site.value(node.value))
    end = site.span(node)[1]
    for other in () if name in known else get_close_matches(name, known):
        yield site.splice(end - len(name.encode()), end, other, Slip.SPELLING, 1)


def _variable(site: Site, name: str) -> bool:
    return any(variable.name == name for variable in site.variables)


def _distance(shape: Shape, value: object, other: Variable) -> float | None:
    if Shape.UNKNOWN in (shape, other.shape):
        return 0.3 if other.shape is Shape.UNKNOWN else 2
    if shape is other.shape:
        is_same_type = type(value) is type(other.value)
        if shape is Shape.OTHER and not is_same_type:
            return None
        return 0 if is_same_type or shape in SCALARS else 0.7
    is_near = any(shape in sorts and other.shape in sorts for sorts in (SCALARS, COLLECTIONS))
    return 2 if is_near else None


def _slip_of(site: Site, node: ast.expr, is_mended_locally: bool) -> Slip:
    read = [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
    is_outer = any(_variable(site, name) and name not in site.own for name in read)
    if site.is_function and is_mended_locally and is_outer:
        return Slip.OUTSIDE
    if isinstance(node, ast.Constant):
        return Slip.KEY if isinstance(node.value, str) else Slip.NUMBER
    if isinstance(node, ast.Subscript | ast.Attribute) and site.shape(node) is Shape.ROW:
        return Slip.KEY
    if site.shape(node) is Shape.COUNT and not site.is_index(node):
        return Slip.COUNT
    return Slip.VARIABLE if isinstance(node, ast.Name) else Slip.TERM


def _is_rounded_copy(typed: object, value: object) -> bool:
    if not isinstance(typed, float) or not isinstance(value, float) or typed == value:
        return False
    return typed == round(value, len(repr(typed).partition(".")[2]))


def other_counts(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """A count that is one out, or that counts the wrong thing."""
    if site.shape(node) is not Shape.COUNT:
        return
    is_constant, text = isinstance(node, ast.Constant), site.text(node)
    is_size = isinstance(node, ast.Name | ast.Constant) or bool(
        re.search(r"len\(|size|shape", text)
    )
    slip = Slip.POSITION if site.is_index(node) else Slip.COUNT
    if not is_constant:
        for step in ("+ 1", "- 1"):
            yield site.put_formula(node, f"{text} {step}", slip, 2.4 if is_size else 3.2, step)
    if not is_size or site.is_index(node):
        return
    for other in site.variables:
        if other.shape in COLLECTIONS or other.shape is Shape.UNKNOWN:
            is_own = other.name in site.own
            slip = Slip.OUTSIDE if _slip_of(site, node, is_own) is Slip.OUTSIDE else Slip.COUNT
            rarity = (0.7 if slip is Slip.OUTSIDE else 1.5 if is_own else 3) + other.rarity
            yield site.put(node, f"len({other.name})", slip, rarity)
    for number in () if is_constant else (2, 3, 4, 5):
        yield site.put(node, str(number), Slip.COUNT, 4)


def other_constants(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if not isinstance(node, ast.Constant):
        return
    value, parent = node.value, site.parents[node]
    is_axis = isinstance(parent, ast.keyword) and parent.arg == "axis"
    if is_axis:
        yield site.put(node, "1" if value in (0, "index") else "0", Slip.AXIS, 0.7)
    elif isinstance(value, bool):
        yield site.put(node, str(not value), Slip.OPTION, 2)
    elif isinstance(value, str):
        yield from _other_models(site, node, value) if "~" in value else _other_labels(site, node)
    elif isinstance(value, int | float):
        yield from _other_numbers(site, node, value)


def _other_numbers(site: Site, node: ast.Constant, value: float) -> Iterator[Proposal]:
    slip = Slip.POSITION if site.is_index(node) else Slip.NUMBER
    if isinstance(value, int):
        for step in (1, -1):
            yield site.put(node, str(value + step), slip, 1.8, (slip, step))
    elif (
        abs(value) < 1e6
        and 0 < abs((exact := Fraction(value).limit_denominator(12)) - value) < 0.04
    ) and exact.denominator in (3, 6, 7, 9, 12):
        yield site.put_formula(node, str(exact), Slip.ROUNDING, 2, "fraction")
    if isinstance(value, float) and 0 < abs(value) < 1e6:
        last = 10 ** -len(repr(value).partition(".")[2])
        for number in (value + last, value - last, value * 10, value / 10):
            yield site.put(node, f"{number:.10g}", Slip.NUMBER, 2.4)
        if value > 1 and abs(value - round(value**2) ** 0.5) <= last:
            yield site.put_formula(node, f"{round(value**2)} ** 0.5", Slip.ROUNDING, 2)
    for number in USUAL_NUMBERS:
        if abs(number - value) not in (0, 1) and (slip is Slip.NUMBER or isinstance(number, int)):
            yield site.put(node, str(number), slip, 3.2 if slip is Slip.NUMBER else 2.8)
    if (
        site.is_function
        and value in (0, 1)
        and isinstance(site.parents[node], ast.IfExp | ast.stmt)
    ):
        yield site.put(node, 'float("nan")', Slip.NUMBER, 2.5)


def labels_of(value: object) -> list[str]:
    if isinstance(value, pd.DataFrame):
        labels = [*value.columns[:MOST_LABELS], *value.index[:MOST_LABELS]]
    elif isinstance(value, pd.Series):
        labels = list(value.index[:MOST_LABELS])
    else:
        labels = list(value)[:MOST_LABELS] if isinstance(value, dict | list | tuple) else []
    return [label for label in labels if isinstance(label, str)]


def _other_labels(site: Site, node: ast.Constant) -> Iterator[Proposal]:
    for label in _labels_beside(site, node.value):
        yield site.put(node, repr(label), Slip.KEY, 1.2)


def _labels_beside(site: Site, own: object) -> list[str]:
    """The labels that stand beside this one, in whatever table or list holds it."""
    holders = [*site.seen.values(), *(variable.value for variable in site.variables)]
    tables = {id(holder): holder for holder in holders}.values()
    beside = [label for held in map(labels_of, tables) if own in held for label in held]
    if not beside:
        beside = [label for held in tables if isinstance(held, dict) for label in labels_of(held)]
    return [label for label in dict.fromkeys(beside) if label != own]


def other_columns(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """Another column, where one is named as an attribute, or a list of them lacks one."""
    if isinstance(node, ast.Attribute) and node.attr in (held := labels_of(site.value(node.value))):
        end = site.span(node)[1]
        start = end - len(node.attr.encode())
        for label in held:
            text = f".{label}" if label.isidentifier() else f"[{label!r}]"
            if label != node.attr:
                yield site.splice(start - 1, end, text, Slip.KEY, 1.2)
        for other in site.own.values():
            if other.shape is Shape.TEXT:
                yield site.splice(start - 1, end, f"[{other.name}]", Slip.KEY, 1.2)
    value = site.value(node)
    if isinstance(node, ast.Name | ast.List) and isinstance(value, list) and 2 < len(value) < 7:
        slip = Slip.KEY if isinstance(node, ast.List) else Slip.VARIABLE
        for label in labels_of(value):
            yield site.put(node, repr([item for item in value if item != label]), slip, 3.5)
    if isinstance(node, ast.List) and (listed := labels_of(value)):
        for label in _labels_beside(site, listed[0]):
            if label not in listed:
                yield site.put(node, repr(sorted([*listed, label])), Slip.KEY, 2.5)
    if isinstance(node, ast.Name) and isinstance(value, pd.DataFrame):
        for other in site.variables:
            chosen = labels_of(other.value) if isinstance(other.value, list) else []
            if chosen and set(chosen) < set(labels_of(value)):
                yield site.put(node, f"{node.id}[{other.name}]", Slip.KEY, 3)


def _other_models(site: Site, node: ast.Constant, formula: str) -> Iterator[Proposal]:
    response, _, terms = formula.partition("~")
    parts = [part.strip() for part in re.split(r"[+*:]", terms)]
    options = [parts, *(parts[:n] + parts[n + 1 :] for n in range(len(parts)) if len(parts) > 1)]
    options += [[f"C({p})" if p == part else p for p in parts] for part in parts if "(" not in part]
    tables = [value for value in site.seen.values() if isinstance(value, pd.DataFrame)]
    for column in tables[0].columns[:MOST_LABELS] if tables else ():
        if str(column) not in formula:
            options += [[*parts, f"C({column})"], [f"C({column})", *parts]]
    for option in [*options, parts[::-1]]:
        if (model := f"{response}~ {' + '.join(option)}") != formula:
            yield site.put(node, repr(model), Slip.MODEL, 1.2 if option in options[1:] else 2)
