"""Lists the edits to some lines, tries the likeliest, and reports what each gave."""

import ast
import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, combinations, pairwise

from autograder.coursework.plain import CALLS, RAISED, Plain
from autograder.execution.notebook.experiment import BEYOND_DOUBT, Edit, Search, overlap
from autograder.execution.notebook.mending import calls, formulas, statements, values
from autograder.execution.notebook.mending.bench import Bench
from autograder.execution.notebook.mending.sites import Proposal, Site

Mend = tuple[Edit, ...]

EXPRESSION_RULES = (
    values.other_variables,
    values.own_numbers,
    values.own_summaries,
    values.other_spellings,
    values.other_counts,
    values.other_constants,
    values.other_columns,
    formulas.other_brackets,
    formulas.fewer_terms,
    formulas.more_terms,
    formulas.other_terms,
    calls.other_functions,
    calls.other_calls,
    calls.other_subscripts,
    calls.more_calls,
)
NODE_RULES = (formulas.other_operators, statements.other_statements)
MOST_PROPOSALS = 12_000
MOST_PAIRED = 120
MOST_PER_VALUE = 30
MOST_CHARACTERS = 2_000
BATCH = 200
# A first search leaves out the rarer edits, which are most of them.
MOST_RARITY_AT_FIRST, MOST_RARITY = 4.6, 7.5
STEEPNESS, SECOND_SLIP = 1.6, 1.0
# What compiling and reporting a candidate takes, in calls, and as much again for each 100 bytes.
OVERHEAD = 150


def search(bench: Bench, budget: Search) -> Iterator[list[Plain]]:
    """Batches of pairs: a mend's edits, and the value that it gave. Failures are left out."""
    times: Counter[str] = Counter({repr(bench.readings): MOST_PER_VALUE})
    found: list[Plain] = []
    left = budget.calls
    proposals = _proposals(bench, MOST_RARITY if budget.spent else MOST_RARITY_AT_FIRST)
    for mend, work in _in_order(bench, _with_repeats(list(proposals)), budget.spent):
        if work > left or overlap(mend):
            continue
        readings = bench.vary(mend)
        plain = next(iter(readings.values()), None)
        if _has_raised(plain):
            left -= work // 3 + OVERHEAD  # it mostly stops long before its end
            continue
        left -= work
        times[text := repr(readings)] += 1
        if times[text] <= MOST_PER_VALUE and len(text) < MOST_CHARACTERS:
            found.append([list(map(_as_plain, mend)), plain])
    for start in range(0, len(found), BATCH):
        yield found[start : start + BATCH]


def _in_order(bench: Bench, mends: list[Mend], spent: int) -> Iterator[tuple[Mend, int]]:
    """What is likeliest for its work comes first. Pairs of edits wait for a second search."""
    costs: dict[frozenset[int], int] = {}

    def work(mend: Mend) -> int:
        numbers = frozenset(edit.line for edit in mend)
        if numbers not in costs:
            size = sum(len(bench.lines[number].source) for number in numbers)
            costs[numbers] = bench.work(numbers) + OVERHEAD * (100 + size) // 100
        return costs[numbers]

    def promise(mend: Mend) -> float:
        return STEEPNESS * _rarity(mend) + math.log(work(mend))

    mends = sorted(mends, key=promise)
    if spent:
        common = [mend for mend in mends if _rarity(mend) <= MOST_RARITY_AT_FIRST]
        tried = set(common[: bisect(list(accumulate(map(work, common))), spent)])
        likeliest = [_rarer(mend, SECOND_SLIP / 2) for mend in common[:MOST_PAIRED]]
        pairs = [a + b for a, b in combinations(likeliest, 2)]
        mends = sorted([mend for mend in mends if mend not in tried] + pairs, key=promise)
    return ((mend, work(mend)) for mend in mends)


def _rarity(mend: Mend) -> float:
    return sum(edit.rarity for edit in mend)


def _rarer(mend: Mend, by: float) -> Mend:
    return tuple(edit._replace(rarity=edit.rarity + by / len(mend)) for edit in mend)


def _proposals(bench: Bench, most_rarity: float) -> Iterator[Proposal]:
    sites, count = list(_sites(bench, most_rarity)), 0
    for site in reversed(sites):
        for node in site.nodes() if count < MOST_PROPOSALS else ():
            is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            found: list[Proposal] = []
            # A student's own classes may fail on any look at them.
            with suppress(Exception):
                for rule in NODE_RULES:
                    found += rule(site, node)
                if isinstance(node, ast.expr) and (is_read or isinstance(node, ast.Tuple)):
                    for expression_rule in EXPRESSION_RULES:
                        found += expression_rule(site, node)
            found = [each for each in found if _rarity(each.edits) <= most_rarity]
            count += len(found)
            yield from found
            if count >= MOST_PROPOSALS:
                break
        yield from statements.exchanged_names(site)
    for one, other in pairwise(sites):
        yield from statements.exchanged_values(one, other)


def _sites(bench: Bench, most_rarity: float) -> Iterator[Site]:
    """A variable is likelier to be the one meant if it was set lately, or if nothing uses it."""
    used = {name for line in bench.lines.values() for name in line.reads}
    ages: dict[str, int] = {}
    left_over: set[str] = set()
    for place, line in enumerate(bench.lines.values()):
        if line.source and line.doubt is not None and line.doubt < BEYOND_DOUBT:
            distances = {
                name: min((place - at) / 6, 1.2)
                + 2 * (name in left_over)
                + (0.3 if name in used else -0.3)
                for name, at in ages.items()
            }
            yield Site(
                line, bench.seen[line.number], bench.before[line.number], distances, most_rarity
            )
        ages |= dict.fromkeys(sorted(line.writes), place)
        # What a loop happens to leave behind is seldom meant.
        left_over -= line.writes
        left_over |= line.writes - line.reads if line.source.startswith("for ") else set()


def _with_repeats(proposals: list[Proposal]) -> list[Mend]:
    """Each proposal, and the same slip mended all through a statement, or all through the code."""
    habits: defaultdict[Hashable, list[Mend]] = defaultdict(list)
    for proposal in proposals:
        for habit in proposal.habits:
            habits[habit].append(proposal.edits)
            habits[proposal.edits[0].line, habit].append(proposal.edits)
    repeats = (_as_one(group) for group in habits.values() if len(group) > 1)
    distinct: dict[frozenset[Hashable], Mend] = {}
    for mend in sorted([*(each.edits for each in proposals), *filter(None, repeats)], key=_rarity):
        distinct.setdefault(frozenset(edit[:4] for edit in mend), mend)
    return list(distinct.values())


def _as_one(group: Iterable[Mend]) -> Mend:
    mends = list(dict.fromkeys(group))
    edits = [edit for mend in mends for edit in mend]
    if overlap(edits):
        return ()
    rarity = (max(map(_rarity, mends)) + 0.8) / len(edits)
    return tuple(edit._replace(rarity=rarity) for edit in edits)


def _has_raised(plain: Plain) -> bool:
    results = plain.get(CALLS, []) if isinstance(plain, dict) else []
    return plain is None or any(isinstance(each, dict) and RAISED in each for each in results)


def _as_plain(edit: Edit) -> Plain:
    return [*map(float, edit[:3]), edit.text, edit.slip.value, float(edit.rarity)]
