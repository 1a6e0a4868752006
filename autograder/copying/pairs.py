"""Finds the notebooks that share most of their unusual code."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

Shapes = frozenset[int]

# A shape is unusual if at most this share of the class has it, or this many notebooks.
UNUSUAL_SHARE, UNUSUAL_COUNT = 0.1, 5
# A pair must share this many unusual shapes, and this much of the one that has fewer.
LEAST_SHAPES, LEAST_SHARE = 20, 0.7
# Fewer than this many such pairs must be expected by chance. A small class is taken as this size.
PAIRS_BY_CHANCE, LEAST_SIZE = 0.01, 30
# Each notebook is compared with a fixed number of others, so the cost grows with the class alone.
RAREST, HOLDERS, CANDIDATES = 40, 20, 5


@dataclass(frozen=True)
class Pair:
    """`share` is of the unusual shapes of whichever has fewer."""

    other: str
    shared: Shapes
    share: float


def closest_pairs(notebooks: Mapping[str, Sequence[Shapes]]) -> dict[str, Pair]:
    """For each notebook that has one, the other that it shares most with. Shapes come by cell."""
    shapes = {name: frozenset().union(*cells) for name, cells in notebooks.items()}
    # Identical notebooks count once, or code that went round a whole group would seem usual.
    distinct = set(shapes.values())
    counts = Counter(shape for each in distinct for shape in each)
    most = max(UNUSUAL_COUNT, UNUSUAL_SHARE * len(distinct))
    unusual = {name: frozenset(s for s in own if counts[s] <= most) for name, own in shapes.items()}
    holders = defaultdict(list)
    for name, own in unusual.items():
        for shape in own:
            holders[shape].append(name)
    pairs: dict[str, Pair] = {}
    for name, own in unusual.items():
        for other in _candidates(name, own, holders):
            shared = own & unusual[other]
            share = len(shared) / min(len(own), len(unusual[other]))
            if len(shared) < LEAST_SHAPES or share < LEAST_SHARE:
                continue
            if _is_beyond_chance(
                [cell & shared for cell in notebooks[name]], counts, len(distinct)
            ):
                for one, two in ((name, other), (other, name)):
                    if one not in pairs or len(shared) > len(pairs[one].shared):
                        pairs[one] = Pair(two, shared, share)
    return pairs


def _is_beyond_chance(shared_by_cell: Sequence[Shapes], counts: Counter[int], size: int) -> bool:
    """A large class has so many pairs that some will write a few cells alike by chance.

    The chance that a classmate writes a cell this way is taken from how many in the class did.
    """
    size = max(size, LEAST_SIZE)
    rarest = (min(counts[shape] for shape in cell) for cell in shared_by_cell if cell)
    chance = math.prod(max(count, 2) / size for count in rarest)
    return chance * size * (size - 1) / 2 < PAIRS_BY_CHANCE


def _candidates(name: str, own: Shapes, holders: Mapping[int, list[str]]) -> Iterator[str]:
    shared = sorted((len(holders[shape]), shape) for shape in own if len(holders[shape]) > 1)
    votes = Counter(other for _, shape in shared[:RAREST] for other in holders[shape][:HOLDERS])
    del votes[name]
    return (other for other, _ in votes.most_common(CANDIDATES))
