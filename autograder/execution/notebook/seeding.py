"""Makes a notebook that sets no seed draw the same numbers on every run, and so keep its grade."""

import ast
import builtins
import datetime
import hashlib
import os
import random
import sys
from collections import Counter
from typing import TypeVar

import numpy as np

Node = TypeVar("Node", bound=ast.AST)

GO_BETWEENS = (__name__, "random", "secrets")
CLOCKS = frozenset(
    {"time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "now", "today", "getpid"}
)
SEEDING_WORDS = ("seed", "rng", "random")
STOP_CLOCK = "__raterlib_stop_clock__"
SOME_SECONDS = 1_700_000_000

_draws: Counter[str] = Counter()
_seed = random.Random.seed


def _entropy(size: int, /) -> bytes:
    """Each module has a stream of its own, so what a library draws as it loads shifts no other."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") in GO_BETWEENS:
        frame = frame.f_back
    module = str(frame.f_globals.get("__name__"))
    _draws[module] += 1
    return hashlib.shake_128(f"{module} {_draws[module]}".encode()).digest(size)


def _seed_from_entropy(self: random.Random, a: int | None = None, version: int = 2) -> None:
    _seed(self, _entropy(16) if a is None else a, version)


def restart() -> None:
    """Put every source of chance back to its start. NumPy gets its entropy through `random`."""
    shared = vars(random)["_inst"]
    random.Random.seed = _seed_from_entropy  # type: ignore[method-assign, assignment]
    vars(random).update(_urandom=_entropy, seed=shared.seed)
    os.urandom = _entropy
    setattr(builtins, STOP_CLOCK, _stopped)
    _draws.clear()
    random.seed(0)
    np.random.seed(0)


def _stopped(reading: object) -> object:
    if isinstance(reading, datetime.date):
        return type(reading).fromtimestamp(SOME_SECONDS)
    return type(reading)(SOME_SECONDS) if isinstance(reading, int | float) else reading


def may_read_a_clock(source: str) -> bool:
    """Searching the text is far quicker than searching its tree, and rules out most code."""
    return any(clock in source for clock in CLOCKS)


def steady_seeds(tree: Node, source: str) -> Node:
    """Stop the clock in statements such as `seed = int(time.time())`, and nowhere else."""
    for node in ast.walk(tree) if may_read_a_clock(source) else ():
        if isinstance(node, ast.Assign) and _is_about_seeds(node.targets[0]):
            node.value = _StopClocks().visit(node.value)
        elif isinstance(node, ast.keyword | ast.Call) and _is_about_seeds(node):
            _StopClocks().generic_visit(node)
    return tree


def _name_of(node: ast.AST) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "arg", "") or ""


def _is_about_seeds(node: ast.AST) -> bool:
    return any(word in _name_of(node).lower() for word in SEEDING_WORDS)


class _StopClocks(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if _name_of(node) == STOP_CLOCK:
            return node
        if _name_of(node) not in CLOCKS:
            return self.generic_visit(node)
        stopped = ast.Call(ast.Name(STOP_CLOCK, ast.Load()), [node], [])
        return ast.fix_missing_locations(ast.copy_location(stopped, node))
