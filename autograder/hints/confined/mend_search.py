"""Lists the small edits to an answer's code, the likeliest first.

An edit's cost is the tier of its rule, plus one if its step seems to be right.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from autograder.hints.confined import call_edits, structure_edits, value_edits
from autograder.hints.confined.request import Mend, overlap
from autograder.hints.confined.sites import Site, Suggestion, nodes_of
from autograder.hints.confined.steps import WorkStep

# Each rule comes with the nodes that it applies to. Within a tier the earlier rule goes first.
Rule = tuple[Callable[[Site, Any], Iterator[Suggestion]], Any]
TELLTALE: list[Rule] = [
    (value_edits.copied_values, ast.Constant),
    (call_edits.no_rounding, ast.Call),
    (structure_edits.no_percentage, ast.BinOp),
    (structure_edits.restarts, ast.For),
    (value_edits.other_spellings, ast.Name),
    (value_edits.telltale_constants, ast.Constant),
]
COMMON: list[Rule] = [
    (structure_edits.no_overwriting, ast.stmt),
    (structure_edits.other_assignments, ast.Assign | ast.AugAssign),
    (partial(value_edits.other_variables, is_near=True), ast.Name),
    (value_edits.other_columns, ast.Attribute),
    (call_edits.other_slices, ast.Slice),
    (value_edits.other_constants, ast.Constant),
    (call_edits.other_functions, ast.Name | ast.Attribute),
    (structure_edits.other_groupings, ast.BinOp),
    (structure_edits.other_operators, structure_edits.Operation),
    (call_edits.other_arguments, ast.Call),
    (structure_edits.other_depths, ast.stmt),
]
RARE: list[Rule] = [
    (partial(value_edits.other_variables, is_near=False), ast.Name),
    (call_edits.other_orders, ast.expr),
    (value_edits.other_counts, ast.expr),
]
TIERS = {0: TELLTALE, 1: COMMON, 2: RARE}


def mends_in_order(
    steps: list[tuple[Site, WorkStep]], doubtful: Collection[int], most_cost: int
) -> Iterator[Mend]:
    """`doubtful` are the places of the steps that don't seem right. The last step goes first."""
    habits: defaultdict[Hashable, dict[Mend, None]] = defaultdict(dict)
    tried: set[frozenset[Hashable]] = set()

    def singles(cost: int) -> Iterator[Mend]:
        for place, (site, step) in reversed(list(enumerate(steps))):
            tier = cost - (place not in doubtful)
            for suggestion in _suggestions(site, step, TIERS[tier]) if tier in TIERS else ():
                for habit in suggestion.habits:
                    habits[habit][suggestion.edits] = habits[place, habit][suggestion.edits] = None
                yield suggestion.edits

    def repeats() -> Iterator[Mend]:
        """The same slip mended all through a step, or all through the code."""
        yield from [tuple(chain(*group)) for group in habits.values() if len(group) > 1]

    for cost in range(most_cost + 1):
        for mend in chain(singles(cost), repeats()):
            identity = frozenset(edit[:4] for edit in mend)
            if identity not in tried and not overlap(mend):
                tried.add(identity)
                yield mend


def _suggestions(site: Site, step: WorkStep, rules: list[Rule]) -> Iterator[Suggestion]:
    nodes = list(nodes_of(step.node))
    for rule, applies_to in rules:
        for node in nodes:
            if isinstance(node, applies_to):
                with suppress(Exception):  # a student's own classes may fail on any look at them
                    yield from rule(site, node)
