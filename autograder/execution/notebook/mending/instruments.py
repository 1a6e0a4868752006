"""Adds calls to a statement's tree, to count the turns of its loops and to see its values."""

import ast
from collections.abc import Iterable, Iterator

SEE, TURN = "__see__", "__turn__"
Place = tuple[int, int, int | None, int | None]
UNWATCHED = (ast.Constant, ast.Starred, ast.Slice, ast.Tuple, ast.GeneratorExp)


def place_of(node: ast.expr) -> Place:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def statements_in(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The statements and all those inside them. It is far quicker than a walk of every node."""
    for node in nodes:
        yield node
        for part in ("body", "orelse", "handlers", "finalbody", "cases"):
            yield from statements_in(getattr(node, part, ()))


def counting_turns(tree: ast.Module) -> ast.Module:
    for node in list(statements_in(tree.body)):
        if isinstance(node, ast.For | ast.While):
            turn = ast.Expr(ast.Call(ast.Name(TURN, ast.Load()), [], []))
            node.body.insert(0, ast.fix_missing_locations(turn))
    return tree


def watching(tree: ast.Module, number: int) -> ast.Module:
    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            self.generic_visit(node)
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            if not isinstance(node, ast.expr) or isinstance(node, UNWATCHED) or not is_read:
                return node
            place = ast.Constant(place_of(node))  # type: ignore[arg-type]
            return ast.Call(ast.Name(SEE, ast.Load()), [ast.Constant(number), place, node], [])

    Watcher().visit(tree)
    return ast.fix_missing_locations(tree)
