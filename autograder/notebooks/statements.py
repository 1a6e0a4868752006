"""Splits a cell into statements, and says what each one sets and reads."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock

from autograder.notebooks.flow import BROKEN, Flow, flow_of
from autograder.notebooks.pieces import pieces

MAGIC = re.compile(r"^([ \t]*)(?:%time +|[%!].*)", re.MULTILINE)
RUN_MAGIC = re.compile(r"%run(?: -\w)? +(?:\./)?(\w+)(?:\.py)?")
# How a statement that is not Python may still start: `def name`, or `names =`.
BROKEN_START = re.compile(r"(?:async )?def +(\w+)|([\w, ]{1,300})=(?!=)")
CHECK_CALL = re.compile(r"""grader\.check\(\s*["'](\w+)""")
MODULE_USE = re.compile(r"^[ \t]*(?:from|import|%run(?: -\w)?) +([\w./]+)", re.MULTILINE)
R_ASSIGNMENT = re.compile(r"^[ \t]*(\w+)[ \t]*<-", re.MULTILINE)
MOST_BROKEN_CELLS = 2

# A student's invalid escape sequence is no news for the instructor's terminal.
warnings.filterwarnings("ignore", module="<cell>")
_one_at_a_time = Lock()  # before Python 3.11.8, two threads can't safely build trees at once


@dataclass(frozen=True)
class Statement:
    """An unindented statement, with everything inside it. Lines are counted within its cell."""

    node: ast.stmt
    # The lines that it was parsed from. They are bytes, as the tree counts columns in bytes.
    lines: Sequence[bytes]

    @cached_property
    def flow(self) -> Flow:
        return flow_of(self.node)

    @cached_property
    def has_gap(self) -> bool:
        return b"..." in b"".join(self._own_lines) and _has_gap(self.node)

    @cached_property
    def assigns(self) -> dict[str, bool]:
        """The names that it sets or changes, each with whether that is more than a placeholder."""
        value = getattr(self.node, "value", None)
        is_none = isinstance(value, ast.Constant) and value.value is None
        return dict.fromkeys(self.flow.sets | self.flow.changes, not (is_none or self.has_gap))

    @property
    def reads(self) -> set[str]:
        """The variables that it needs from earlier statements."""
        return self.flow.reads

    @cached_property
    def source(self) -> str:
        """Its own text, which can be run alone."""
        *before, last = self._own_lines
        text = b"".join([*before, last[: self.node.end_col_offset]])
        return text[self.node.col_offset :].decode(errors="replace")

    @property
    def _own_lines(self) -> Sequence[bytes]:
        first = min(each.lineno for each in [self.node, *getattr(self.node, "decorator_list", ())])
        return self.lines[first - 1 : self.node.end_lineno]


def parse(source: str) -> list[ast.stmt] | None:
    """The statements of plain Python, or None if the text is something else."""
    try:
        with _one_at_a_time:
            return ast.parse(source, "<cell>").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return None


@lru_cache(maxsize=2048)
def statements(source: str) -> tuple[Statement, ...]:
    """A cell's statements. A magic or a syntax error affects only the statement that holds it."""
    if (nodes := parse(source)) is not None:
        lines = _lines_of(source)
        return tuple(Statement(node, lines) for node in nodes)
    found, lines = [], []
    for piece in pieces(source):
        python = MAGIC.sub(_as_python, piece).lstrip(" \t")
        if (nodes := parse(python)) is None and (start := BROKEN_START.match(python)):
            nodes = parse(python := f"{start[1] or start[2]} = {BROKEN}")
        found += [Statement(ast.increment_lineno(node, len(lines)), lines) for node in nodes or []]
        length = len(_lines_of(piece))
        lines += [*_lines_of(python), *[b"\n"] * length][:length]
    return tuple(found)


def _lines_of(source: str) -> list[bytes]:
    return source.encode(errors="replace").splitlines(keepends=True)


def _as_python(magic: re.Match[str]) -> str:
    """`%run helpers.py` brings in that file's variables. Other magics are taken to set nothing."""
    script = RUN_MAGIC.fullmatch(magic[0].strip())
    return magic[1] + (f"from {script[1]} import *" if script else "pass;")


def names_set_by(source: str, from_line: int = 0) -> set[str]:
    """What a cell fills in, from the statement at `from_line` on. `x = ...` fills in nothing."""
    found = statements(source)
    start = max((each.node.lineno for each in found if each.node.lineno <= from_line), default=0)
    assigned = (each.assigns.items() for each in found if each.node.lineno >= start)
    return {name for pairs in assigned for name, is_filled in pairs if is_filled}


def checks_in(source: str) -> list[str]:
    """The questions that the cell checks with `grader.check`."""
    return CHECK_CALL.findall(source)


def modules_used(sources: Iterable[str]) -> set[str]:
    """The last part of each name that the cells import from, import, or give to `%run`."""
    paths = (path for source in sources for path in MODULE_USE.findall(source))
    return {re.split("[./]", path.removesuffix(".py"))[-1] for path in paths}


def names_set_in_r(sources: Iterable[str]) -> set[str]:
    """The names before R's `<-`, which Python reads as a comparison with a negative number."""
    return {name for source in sources if "<-" in source for name in R_ASSIGNMENT.findall(source)}


def is_python(sources: Sequence[str]) -> bool:
    """Whether the cells import something in Python's way, and nearly all of them are Python."""
    nodes = (each.node for source in sources for each in statements(source))
    broken = sum(parse(MAGIC.sub(r"\1pass;", source)) is None for source in sources)
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
    return imports and broken <= MOST_BROKEN_CELLS


def student_ids(sources: Iterable[str]) -> Iterator[str]:
    """The ids that the notebook sets `student_id` to, in order, less the handout's placeholder."""
    for source in sources:
        for value in (literal.value for literal in _id_literals(source)):
            if type(value) in (str, int) and (text := str(value).strip()) not in ("", "..."):
                yield text.encode(errors="replace").decode()


def asks_for_id(source: str) -> ast.Constant | None:
    """The placeholder in `student_id = "..."`, if the cell has that statement."""
    return next((literal for literal in _id_literals(source) if literal.value == "..."), None)


def with_student_id(source: str, student_id: str) -> str:
    """The cell with that id wherever it sets `student_id` to a literal."""
    lines = source.encode().split(b"\n")  # the tree counts columns in bytes
    for literal in _id_literals(source):
        line = lines[literal.lineno - 1]
        quoted = json.dumps(student_id, ensure_ascii=False).encode()
        lines[literal.lineno - 1] = (
            line[: literal.col_offset] + quoted + line[literal.end_col_offset :]
        )
    return b"\n".join(lines).decode()


def _id_literals(source: str) -> Iterator[ast.Constant]:
    for statement in statements(source) if "student_id" in source else ():
        value = getattr(statement.node, "value", None)
        if "student_id" in statement.assigns and isinstance(value, ast.Constant):
            yield value


def _has_gap(node: ast.AST) -> bool:
    """Whether a `...` is still to be replaced. In `table[..., 0]` it is an index, and no gap."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Constant) and node.value is ...:
            return True
        waiting += [node.value] if isinstance(node, ast.Subscript) else ast.iter_child_nodes(node)
    return False
