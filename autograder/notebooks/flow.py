"""Which of a notebook's variables a statement reads, sets, and changes in place."""

import ast
import re
from dataclasses import dataclass, field

CHANGING_METHODS = (
    *("append", "extend", "insert", "update", "add", "setdefault", "pop", "remove", "clear"),
    *("sort", "reverse", "fill", "seed"),
)
CHANGING_FUNCTIONS = ("shuffle", "fill_diagonal", "put", "copyto")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
NAME = re.compile(r"[^\W\d]\w*")
QUERIED_NAME = re.compile(rf"@({NAME.pattern})")
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# A statement that is not Python is taken to assign this name, which no notebook defines.
BROKEN = "__syntax_error__"


@dataclass(frozen=True)
class Line:
    """One unindented statement, with what the functions that it calls read and change.

    `source` is empty if its cell ran into a limit or was never reached. `replaces` are the names
    whose earlier values no longer matter. `stopped_by` is the line whose error ended its cell.
    """

    number: int
    cell: int
    line: int
    source: str
    stopped_by: int | None = None
    is_supplied: bool = False
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    replaces: frozenset[str] = frozenset()

    @property
    def is_python(self) -> bool:
        """False if it only stands in for code with a syntax error."""
        return BROKEN not in self.source

    @property
    def is_import(self) -> bool:
        return self.source.startswith(("import ", "from "))


@dataclass
class Flow:
    """`on_call` is what happens later, whenever a function that the statement defines is called."""

    reads: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    on_call: "Flow | None" = None

    def take(self, node: ast.AST) -> "Flow":
        """Follow the node in the order in which Python runs it."""
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                self.reads |= {name} - self.sets
            case ast.Name(id=name):
                self.sets.add(name)
            case ast.Constant(value=str(text)):
                # A model's formula and a pandas query look up variables by their names.
                self.reads |= set((NAME if "~" in text else QUERIED_NAME).findall(text)) - self.sets
            case ast.alias():
                self.sets.add((node.asname or node.name).partition(".")[0])
            case ast.Assign(value=value, targets=targets):
                self._take_all(value, *targets)
            case ast.NamedExpr(value=value, target=name_node):
                self._take_all(value, name_node)
            case ast.AugAssign(value=value, target=target):
                self._change(target)
                self._take_all(value, target)
            case ast.For(iter=values, target=target):
                self._take_all(values, target, *node.body, *node.orelse)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                self._define(node)
            case _ if isinstance(node, COMPREHENSIONS):
                inner = Flow()
                for loop in node.generators:
                    inner._take_all(loop.iter, loop.target, *loop.ifs)
                parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                inner._take_all(*parts)
                self._absorb(inner)
            case _:
                if changed := _changed_by(node):
                    self._change(changed)
                self._take_all(*ast.iter_child_nodes(node))
        return self

    def _take_all(self, *nodes: ast.AST) -> None:
        for node in nodes:
            self.take(node)

    def _change(self, target: ast.expr) -> None:
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name) and target.id not in self.sets:
            self.changes.add(target.id)
            self.reads.add(target.id)

    def _define(self, node: ast.AST) -> None:
        parts = list(ast.walk(node))
        inner = Flow(sets={part.arg for part in parts if isinstance(part, ast.arg)})
        inner._take_all(*ast.iter_child_nodes(node))
        declared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        self.reads |= inner.reads - self.sets
        later = self.on_call = self.on_call or Flow()
        later.reads |= inner.reads
        later.changes |= inner.changes | declared
        if isinstance(node, DEFINITIONS):
            self.sets.add(node.name)

    def _absorb(self, inner: "Flow") -> None:
        self.reads |= inner.reads - self.sets
        self.changes |= inner.changes - self.sets


def _changed_by(node: ast.AST) -> ast.expr | None:
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return node.value
        case ast.Call(func=ast.Attribute(attr=name), args=[first, *_]) if (
            name in CHANGING_FUNCTIONS
        ):
            return first
        case ast.Call(func=ast.Attribute(attr=name, value=owner), keywords=keywords):
            is_in_place = any(keyword.arg == "inplace" for keyword in keywords)
            # np.append and np.sort change nothing, but np.random.seed does.
            is_numpy = isinstance(owner, ast.Name) and owner.id in ("np", "numpy")
            is_arithmetic = name == "add" and not isinstance(owner, ast.Name)
            is_changing = name in CHANGING_METHODS and not is_numpy and not is_arithmetic
            return owner if is_changing or is_in_place else None
    return None


def flow_of(node: ast.stmt) -> Flow:
    flow = Flow()
    try:
        flow.take(node)
    except RecursionError:
        for name in (part for part in ast.walk(node) if isinstance(part, ast.Name)):
            flow.take(name)
    return flow


def alias_made_by(node: ast.stmt) -> tuple[str, str] | None:
    """The two names in `mine = table`, after which a change to either is a change to both."""
    match node:
        case ast.Assign(targets=[ast.Name(id=new)], value=ast.Name(id=old)):
            return new, old
    return None
