"""Edits to arithmetic: its operators, its brackets, and a term too many or too few."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from autograder.execution.notebook.experiment import Slip
from autograder.execution.notebook.mending.sites import (
    COLLECTIONS,
    SCALARS,
    Proposal,
    Shape,
    Site,
)

OPERATOR = re.compile(rb"#.*|(\*\*|//|[=!<>]=|[-+*/%^&|@<>]|\band\b|\bor\b|\bnot in\b|\bin\b)")
OTHER_OPERATORS = {
    "+": ["-", "*", "&"],
    "-": ["+", "/", "*"],
    "*": ["+", "/", "-", "@", "=="],
    "/": ["*", "-"],
    "//": ["/"],
    "%": ["/", "//"],
    "**": ["*"],
    "^": ["**", "=="],
    "@": ["*"],
    "&": ["|", "=="],
    "|": ["&", "=="],
    "and": ["or"],
    "or": ["and"],
    "==": ["!=", ">=", "<="],
    "!=": ["==", "<", ">"],
    "<": ["<=", "!=", ">", ">="],
    "<=": ["<", ">=", ">", "=="],
    ">": [">=", "!=", "<", "<="],
    ">=": [">", "<=", "<", "=="],
    "in": ["not in"],
    "not in": ["in"],
}
# What a value may lack, with its rarity. Each could also make up for a slip made elsewhere.
MISSING_STEPS = {
    "1 - {}": 3.3,
    "-{}": 4.2,
    "abs({})": 3.3,
    "{} ** 2": 3.3,
    "{} ** 0.5": 3.3,
    "2 * {}": 3.5,
    "{} / 2": 3.8,
    "1 / {}": 4.5,
}
MOST_OPERANDS = 10


def _operator(site: Site, left: ast.expr, right: ast.expr) -> tuple[int, int]:
    """Where the operator stands, among the brackets and comments between two operands."""
    start, end = site.span(left)[1], site.span(right)[0]
    found = (match.span() for match in OPERATOR.finditer(site.source, start, end) if match[1])
    return next(found, (start, start))


def other_operators(site: Site, node: ast.AST) -> Iterator[Proposal]:
    match node:
        case (
            ast.BinOp(left=left, right=right)
            | ast.AugAssign(target=left, value=right)
            | ast.Compare(left=left, comparators=[right, *_])
            | ast.BoolOp(values=[left, right, *_])
        ):
            start, end = _operator(site, left, right)
        case _:
            return
    symbol = site.between(start, end)
    others = OTHER_OPERATORS.get(symbol, [])
    # Any other power could take very long to work out.
    if symbol in "*/" and isinstance(right, ast.Constant) and right.value in (2, 0.5):
        others = ["**", *others]
    slip = Slip.COMPARISON if isinstance(node, ast.Compare) else Slip.OPERATOR
    for place, other in enumerate(others):
        kind = Slip.CARET if (symbol, other) == ("^", "**") else slip
        habit = (symbol, other, site.text(right))
        yield site.splice(start, end, other, kind, 1.5 + place / 2, habit)
    if isinstance(node, ast.BinOp) and symbol in ("-", "/", "**"):
        text = f"{site.operand(right)} {symbol} {site.operand(left)}"
        if symbol != "**" or isinstance(left, ast.Constant):
            yield site.put(node, text, Slip.ORDER, 2, "turned round")


def other_brackets(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if not isinstance(node, ast.BinOp):
        return
    symbol = site.between(*_operator(site, node.left, node.right))
    left, right = site.operand(node.left), site.operand(node.right)
    if isinstance(inner := node.left, ast.BinOp):
        first = site.between(*_operator(site, inner.left, inner.right))
        text = f"{site.operand(inner.left)} {first} ({site.operand(inner.right)} {symbol} {right})"
        if first != symbol or symbol not in "+*":
            yield site.put_formula(node, text, Slip.BRACKETS, 1.6, ("right", first, symbol))
    if isinstance(inner := node.right, ast.BinOp):
        second = site.between(*_operator(site, inner.left, inner.right))
        a, b = site.operand(inner.left), site.operand(inner.right)
        text = f"({left} {symbol} {a}) {second} {b}"
        yield site.put_formula(node, text, Slip.BRACKETS, 1.6, ("left", symbol, second))
        if (symbol, second) == ("-", "*"):
            yield site.put_formula(node, f"({left} - {a}) * ({left} - {b})", Slip.BRACKETS, 2.5)
    if not _is_in_a_chain(site, node):
        yield from _bracketed(site, node)


def _is_in_a_chain(site: Site, node: ast.BinOp) -> bool:
    """Whether the node is an operand, with no brackets of its own."""
    parent = site.parents[node]
    if not isinstance(parent, ast.BinOp):
        return False
    side = 0 if parent.left is node else 1
    return site.span(parent)[side] == site.span(node)[side]


def _bracketed(site: Site, node: ast.BinOp) -> Iterator[Proposal]:
    """Brackets taken away, or put round one or two stretches of a chain such as a - b / c."""
    links, waiting = [], [node]
    while waiting:
        links.append(link := waiting.pop())
        sides = [side for side in (link.left, link.right) if isinstance(side, ast.BinOp)]
        waiting += [side for side in sides if _is_in_a_chain(site, side)]
    operators = sorted(_operator(site, link.left, link.right) for link in links)
    start, end = site.span(node)
    if isinstance(site.parents[node], ast.BinOp) and site.between(start - 1, end + 1)[:1] == "(":
        yield site.splice(start - 1, end + 1, site.text(node), Slip.BRACKETS, 2)
    starts = [start, *(after + site.source.startswith(b" ", after) for _, after in operators)]
    ends = [*(len(site.source[:before].rstrip()) for before, _ in operators), end]
    grouped = set(map(site.span, links))
    stretches = [
        (starts[i], ends[j]) for i, j in combinations(range(len(starts[:MOST_OPERANDS])), 2)
    ]
    singles = [
        site.splice(*span, f"({site.between(*span)})", Slip.BRACKETS, 1.5)
        for span in stretches
        if span not in grouped
    ]
    yield from singles
    for one, other in combinations(singles, 2) if len(starts) < 7 else ():
        if one.edits[0].end < other.edits[0].start:
            yield Proposal(one.edits + other.edits)


def fewer_terms(site: Site, node: ast.expr) -> Iterator[Proposal]:
    if isinstance(node, ast.UnaryOp):
        yield site.put(node, site.operand(node.operand), Slip.EXTRA, 2.5)
    if isinstance(node, ast.BinOp):
        middle = _operator(site, node.left, node.right)
        (start, end), (left_end, right_start) = site.span(node), middle
        left_end = len(site.source[:left_end].rstrip())
        right_start += site.source.startswith(b" ", right_start)
        for gone, span in ((node.left, (start, right_start)), (node.right, (left_end, end))):
            slips = {"100": Slip.PERCENT, "1": Slip.COUNT if gone is node.right else Slip.EXTRA}
            slip = slips.get(site.text(gone), Slip.EXTRA)
            yield site.splice(*span, "", slip, {Slip.PERCENT: 1, Slip.COUNT: 1.5}.get(slip, 2.3))
    if isinstance(node, ast.IfExp):
        for kept in (node.body, node.orelse):
            yield site.put(node, site.text(kept), Slip.EXTRA, 3)


def more_terms(site: Site, node: ast.expr) -> Iterator[Proposal]:
    shape, is_result = site.shape(node), site.is_result(node)
    if isinstance(node, ast.Constant) and shape is Shape.COUNT and node.value not in (0, 1):
        yield site.put_formula(node, f"{site.text(node)} ** 0.5", Slip.MISSING, 3.5)
    if isinstance(node, ast.BinOp) and site.shape(node.left) is site.shape(node.right) is Shape.ROW:
        outer = f"np.outer({site.text(node.left)}, {site.text(node.right)})"
        yield site.put(node, outer, Slip.OPERATOR, 3.5)
    if shape not in (*SCALARS, *COLLECTIONS) or isinstance(
        node, ast.Constant | ast.List | ast.Dict
    ):
        return
    parent, text = site.parents[node], site.operand(node)
    is_term = isinstance(parent, ast.BinOp)
    if not (is_result or is_term or isinstance(parent, ast.Call)):
        return
    extra = 0 if is_result else 0.4 if is_term else 0.8
    for step, rarity in MISSING_STEPS.items():
        if rarity + extra <= site.room:
            yield site.put_formula(node, step.format(text), Slip.MISSING, rarity + extra, step)
    if shape is not Shape.COUNT:
        for step in ("{} + 1", "{} - 1"):
            yield site.put_formula(node, step.format(text), Slip.MISSING, 4 + extra, step)
    is_divisor = is_term and isinstance(parent.op, ast.Div) and parent.right is node  # type: ignore[attr-defined]
    for other in site.variables if is_result or is_term else ():
        rarity = 3.9 + other.rarity + (0 if is_divisor or is_result else 1)
        forms = FORMS_WITH.get(other.shape, ()) if rarity <= site.room else ()
        for place, form in enumerate(forms):
            formula = form.format(text, other.name)
            yield site.put_formula(node, formula, Slip.MISSING, rarity + place / 3)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Pow) and is_result:
        # The chance that both say yes, without the chance that both say no.
        power = isinstance(node.op, ast.Pow)
        a, b = site.operand(node.left), site.operand(node.right)
        other_way = f"(1 - {a}) ** {b}" if power else f"(1 - {a}) * (1 - {b})"
        yield site.put(node, f"{site.text(node)} + {other_way}", Slip.MISSING, 3)


FORMS_WITH = {
    Shape.COUNT: ("{} / {}", "{} * {}", "{} * ({} - 1)"),
    Shape.NUMBER: ("{} + {}", "{} - {}", "{} / (1 - {})", "{} * {}", "{} / {}", "{} * (1 - {})"),
    Shape.UNKNOWN: ("{} + {}", "{} - {}", "{} * {}", "{} / {}"),
    Shape.ROW: ("{} / len({})",),
    Shape.TABLE: ("{} / len({})",),
}


def other_terms(site: Site, node: ast.expr) -> Iterator[Proposal]:
    """In place of a total, a sum of what the statement has to hand."""
    parent = site.parents[node]
    if not isinstance(parent, ast.BinOp) or not isinstance(parent.op, ast.Div):
        return
    if parent.right is not node or site.shape(node) not in SCALARS:
        return
    for other in site.variables:
        if other.shape is Shape.ROW:
            yield site.put(node, f"sum({other.name})", Slip.TERM, 3 + other.rarity)
