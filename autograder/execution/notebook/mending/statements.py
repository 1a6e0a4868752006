"""Edits to whole statements: one too many, or at the wrong depth, or setting the wrong name."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise
from textwrap import dedent, indent

from autograder.execution.notebook.experiment import Slip
from autograder.execution.notebook.mending.sites import Proposal, Site


def other_statements(site: Site, node: ast.AST) -> Iterator[Proposal]:
    if not isinstance(node, ast.stmt):
        return
    is_outermost = isinstance(site.parents[node], ast.Module)
    if is_outermost and any(each.name in site.line.writes for each in site.variables):
        if site.line.writes - set(site.own) or not site.is_function:
            yield site.put(node, "", Slip.OVERWRITTEN, 1.1)
    elif not is_outermost and not isinstance(node, ast.Return):
        yield site.put(node, "pass", Slip.EXTRA, 3)
    if isinstance(node, ast.Assign) and not is_outermost:
        start, end = site.span(node.targets[0])[1], site.span(node.value)[0]
        if site.between(start, end).strip() == "=":
            yield site.splice(start, end, " += ", Slip.OPERATOR, 2.2)
    if isinstance(node, ast.AugAssign):
        start, end = site.span(node.target)[1], site.span(node.value)[0]
        yield site.splice(start, end, " = ", Slip.OPERATOR, 3)
    match node:
        case ast.Assign(targets=[ast.Subscript(slice=ast.Tuple(elts=[row, column])) as target]):
            mirrored = f"{site.text(target.value)}[{site.text(column)}, {site.text(row)}]"
            yield site.put(target, f"{site.text(target)} = {mirrored}", Slip.MISSING, 2)
        case ast.Assign(targets=[ast.Tuple(elts=names)]):
            yield from (site.swap(one, other, 2) for one, other in pairwise(names))
        case ast.For(body=[first, *_]):
            yield from _started_afresh(site, node, first)
    if isinstance(node, ast.For | ast.While | ast.If) and len(node.body) > 1 and not node.orelse:
        yield _moved(site, node.body[-1], node.col_offset)
    yield from _moved_in(site, node)


def _started_afresh(site: Site, loop: ast.For, first: ast.stmt) -> Iterator[Proposal]:
    """A running total that each turn of the loop should start from nothing."""
    parts = (part for part in ast.walk(loop) if isinstance(part, ast.AugAssign | ast.Assign))
    totals = (part.target if isinstance(part, ast.AugAssign) else part.targets[0] for part in parts)
    start, end = site.span(loop)[0], site.span(first)[0]
    head = site.between(start, end).rstrip()
    for name in dict.fromkeys(total.id for total in totals if isinstance(total, ast.Name)):
        text = f"{head}\n{' ' * first.col_offset}{name} = 0"
        if name in site.line.reads or site.is_function:
            yield site.splice(start, start + len(head.encode()), text, Slip.RESTART, 2.5, "afresh")


def _moved_in(site: Site, node: ast.stmt) -> Iterator[Proposal]:
    """The statement after a block, made the block's last."""
    body = getattr(node, "body", [])
    for block, after in pairwise(body):
        if isinstance(block, ast.For | ast.While | ast.If) and not isinstance(after, ast.Return):
            yield _moved(site, after, block.body[0].col_offset)


def _moved(site: Site, node: ast.stmt, column: int) -> Proposal:
    start, end = site.span(node)
    start -= node.col_offset
    text = indent(dedent(site.between(start, end)), " " * column)
    return site.splice(start, end, text, Slip.INDENT, 2)


def exchanged_names(site: Site) -> Iterator[Proposal]:
    """Two variables of one sort, each standing wherever the other belongs."""
    uses: dict[str, list[ast.Name]] = {}
    for node in site.nodes():
        if isinstance(node, ast.Name) and any(each.name == node.id for each in site.variables):
            uses.setdefault(node.id, []).extend([node] * isinstance(node.ctx, ast.Load))
    for one, other in combinations([nodes for nodes in uses.values() if nodes][:8], 2):
        if site.shape(one[0]) is site.shape(other[0]):
            rarity = 2.2 / (len(one) + len(other))
            puts = [site.put(node, other[0].id, Slip.ORDER, rarity) for node in one]
            puts += [site.put(node, one[0].id, Slip.ORDER, rarity) for node in other]
            yield Proposal(tuple(put.edits[0] for put in puts))


def exchanged_values(one: Site, other: Site) -> Iterator[Proposal]:
    """Two neighbouring assignments, each with the other's value."""
    match one.tree.body, other.tree.body:
        case [ast.Assign(value=a)], [ast.Assign(value=b)] if one.shape(a) is other.shape(b):
            first = one.put(a, other.text(b), Slip.ORDER, 1.3)
            yield Proposal(first.edits + other.put(b, one.text(a), Slip.ORDER, 1.3).edits)
