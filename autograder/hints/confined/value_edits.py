"""Edits that put one name, label or number for another."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache

import pandas as pd

from autograder.hints.confined.request import Slip
from autograder.hints.confined.sites import SCALARS, Site, Sort, Suggestion, sort_of
from autograder.hints.confined.steps import COMMONPLACE, numbers_of

MOST_LABELS = 12


def other_variables(site: Site, node: ast.Name, is_near: bool) -> Iterator[Suggestion]:
    sort, start = site.sort(node), node.id[: min(4, max(len(node.id) - 1, 1))]
    for name, value in site.variables.items() if node.id in site.variables else ():
        sorts = {sort, sort_of(value)}
        is_alike = len(sorts) == 1 or sorts <= {*SCALARS} or Sort.UNKNOWN in sorts
        if sorts == {Sort.OTHER}:
            is_alike = type(site.value(node)) is type(value)
        is_close = site.is_near(name) or (name.startswith(start) and not site.is_function)
        # A number and an array of numbers can stand for each other in a formula.
        is_possible = is_alike or (site.is_near(name) and sorts <= {*SCALARS, Sort.ROW})
        if is_possible and (is_alike and is_close) is is_near and name != node.id:
            is_outside = site.is_function and node.id not in site.own and name in site.own
            yield site.put(node, name, Slip.OUTSIDE if is_outside else Slip.VARIABLE)


def telltale_constants(site: Site, node: ast.Constant) -> Iterator[Suggestion]:
    """An axis, or in a function a typed length or a number given for an undefined result."""
    if getattr(site.parents[node], "arg", "") == "axis":
        yield site.put(node, "1" if node.value in (0, "index") else "0", Slip.AXIS)
    elif site.is_function and site.sort(node) in SCALARS:
        if node.value in (0, 1) and isinstance(site.parents[node], ast.IfExp | ast.stmt):
            yield site.put(node, 'float("nan")', Slip.NUMBER)
        for name in site.parameters if site.text(node) not in ("0", "1", "2") else ():
            yield site.put(node, f"len({name})", Slip.COUNT)


def other_spellings(site: Site, node: ast.Name) -> Iterator[Suggestion]:
    if site.sort(node) is Sort.UNKNOWN and node.id not in site.variables:
        for other in get_close_matches(node.id, site.variables):
            yield site.put(node, other, Slip.SPELLING)


def other_counts(site: Site, node: ast.expr) -> Iterator[Suggestion]:
    """A count that is one out, or that counts the wrong thing."""
    if site.sort(node) is not Sort.COUNT:
        return
    text, slip = site.text(node), Slip.POSITION if site.is_index(node) else Slip.COUNT
    if not isinstance(node, ast.Constant):
        for step in ("+ 1", "- 1"):
            yield site.put(node, f"({text} {step})", slip, step)
    is_size = isinstance(node, ast.Name | ast.Constant) or re.search(r"len\(|size|shape", text)
    if is_size and slip is Slip.COUNT and text not in ("0", "1"):
        for name, value in site.variables.items():
            if sort_of(value) is Sort.TABLE or (sort_of(value) is Sort.ROW and site.is_near(name)):
                yield site.put(node, f"len({name})", slip)
        yield from (site.put(node, str(number), slip) for number in range(3, 7))


def other_constants(site: Site, node: ast.Constant) -> Iterator[Suggestion]:
    value = node.value
    if isinstance(value, bool):
        yield site.put(node, str(not value), Slip.OPTION)
    elif isinstance(value, str):
        yield from (site.put(node, repr(label), Slip.KEY) for label in _labels_beside(site, value))
    elif isinstance(value, int) and value < MOST_LABELS:
        slip = Slip.POSITION if site.is_index(node) else Slip.NUMBER
        yield from (site.put(node, str(value + step), slip, (slip, step)) for step in (1, -1))


def _labels_of(value: object) -> list[str]:
    if isinstance(value, pd.DataFrame):
        labels = [*value.columns[:MOST_LABELS], *value.index[:MOST_LABELS]]
    elif isinstance(value, pd.Series):
        labels = list(value.index[:MOST_LABELS])
    else:
        labels = list(value)[:MOST_LABELS] if isinstance(value, dict | list | tuple) else []
    return list(dict.fromkeys(label for label in labels if isinstance(label, str)))


def _labels_beside(site: Site, own: object) -> list[str]:
    """The labels that stand beside this one, in whatever table or list holds it."""
    for holders in (site.seen.values(), site.variables.values()):
        held = map(_labels_of, {id(holder): holder for holder in holders}.values())
        if beside := [label for labels in held if own in labels for label in labels]:
            return [label for label in dict.fromkeys(beside) if label != own]
    return []


def other_columns(site: Site, node: ast.Attribute) -> Iterator[Suggestion]:
    """Another column, where one is named as an attribute."""
    if node.attr in (held := _labels_of(site.value(node.value))):
        end = site.span(node)[1]
        keys = [repr(label) for label in held if label != node.attr]
        for key in [*keys, *(name for name, value in site.own.items() if isinstance(value, str))]:
            yield site.splice(end - len(node.attr.encode()) - 1, end, f"[{key}]", Slip.KEY)


def copied_values(site: Site, node: ast.Constant) -> Iterator[Suggestion]:
    """In place of a typed number, the computed value that it was rounded or miscopied from."""
    typed = node.value
    if not isinstance(typed, float) or typed in COMMONPLACE:
        return
    places = len(site.text(node).partition(".")[2])
    sources = dict(_computed(site))
    rounded = [number for number in sources if abs(number - typed) < 10**-places]
    for number in sorted(rounded, key=lambda number: abs(number - typed))[:2]:
        yield site.put(node, sources[number], Slip.ROUNDED_COPY, "copied")
    if abs(round(3 * typed) / 3 - typed) < 10**-places and round(3 * typed) % 3:
        yield site.put(node, f"({round(3 * typed)} / 3)", Slip.ROUNDING, "thirds")
    for number, source in sources.items():
        if number not in rounded and _is_miscopied(typed, number, places):
            yield site.put(node, source, Slip.MISCOPIED)


def _is_miscopied(typed: float, number: float, places: int) -> bool:
    """Whether the point or the sign slipped, one digit is wrong, or two have changed places."""
    if any(abs(number * by - typed) < 10**-places for by in (10, 0.1, 100, 0.01, -1)):
        return typed >= 10.0 ** (1 - places)  # a single digit fits anything
    own, right = f"{typed:.{places}f}", f"{abs(number):.{places}f}"
    wrong = sum(one != other for one, other in zip(own, right, strict=False))
    is_close = wrong == 1 or (wrong == 2 and sorted(own) == sorted(right))
    return is_close and len(own) == len(right) and len(own.lstrip("0.")) > 2


@lru_cache(maxsize=8)
def _computed(site: Site) -> list[tuple[float, str]]:
    """The numbers that the student could have seen on the screen, each as code."""
    entries, named = [], []
    for name, value in site.variables.items():
        if sort_of(value) in SCALARS:
            named += [(number, name) for number in numbers_of(value)]
            continue
        shown = [value]
        if isinstance(value, pd.DataFrame):
            with suppress(TypeError, ValueError):
                table = value.to_numpy(float)
                shown += [table.sum(axis=0), table.sum(axis=1), table.mean(axis=0), len(table)]
        entries += [(number, repr(number)) for each in shown for number in numbers_of(each)]
    return entries + named[::-1]
