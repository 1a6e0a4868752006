"""Which columns name the items, when there is a row per rating."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from raterlib.tables.columns import Codes

from .. import headings as hints
from ..evidence import combined, count_codes
from ..options import Options
from ..profile import MOMENT, Profile
from ..sheet import Sheet
from .common import names

MOST_KEY_COLUMNS = {1: 60, 2: 14, 3: 8}
MOST_RATERS_TRIED = 8
MOST_KEYS = 3
NEARLY_ALL = 0.98

Key = tuple[Profile, ...]


def key_columns(sheet: Sheet, options: Options, rater: Profile | None) -> list[Profile]:
    """The columns that could name items or raters, those headed like ids first."""
    taken = {rater, *sheet.find_all(options.rating, "--rating")}
    found = [
        column
        for column in sheet.columns
        if column not in taken
        and column.name != options.by
        and 1 < column.n_codes < len(sheet) - 1
        and np.count_nonzero(column.codes < 0) <= 0.1 * len(sheet)
        and (hints.names_items(column.name) or not _is_a_measure(column))
    ]
    return sorted(found, key=lambda column: not hints.names_items(column.name))


def _is_a_measure(column: Profile) -> bool:
    if column.holds_numbers:
        return not column.is_whole or hints.words(column.name)[-1:] in (["score"], ["rating"])
    return all(len(text) < 40 and MOMENT.search(text) for text in column.labels[:20])


def find_keys(sheet: Sheet, options: Options, rater: Profile, by: Key, is_sure: bool) -> list[Key]:
    """The smallest sets of columns whose values come back, but only once for each rater."""
    pool = [x for x in key_columns(sheet, options, rater) if not hints.names_raters(x.name)]
    within = combined(rater.codes, *(column.codes for column in by))
    nearly: dict[Key, float] = {}
    for size, most in MOST_KEY_COLUMNS.items():
        if size > 1 and not is_sure and (size > 2 or len(pool) > MOST_RATERS_TRIED):
            break
        shares = {key: _share_once(key, within) for key in combinations(pool[:most], size)}
        if exact := [key for key, share in shares.items() if share >= NEARLY_ALL and _recurs(key)]:
            best = max(shares[key] for key in exact)
            headed = [key for key in exact if all(map(hints.names_items, names(key)))]
            found = _distinct_keys(
                headed + [x for x in exact if x not in headed and shares[x] == best]
            )
            # Two items may happen to have the same text, which their ids then tell apart.
            return found if headed or best == 1 else _exact_pairs(pool, within) or found
        # Some items may have been rated twice, which the user is then asked about.
        for key, share in shares.items():
            if is_sure and share >= 0.75 and hints.names_items(key[0].name) and _recurs(key):
                nearly[key] = share - 0.05 * size
        if max(nearly.values(), default=0) >= 0.85:
            break
    return [key for key in sorted(nearly, key=nearly.__getitem__)[-1:] if not _lumps(key, pool)]


def _lumps(key: Key, pool: list[Profile]) -> bool:
    """Whether the key's rows are different items, each rated once, that a condition tells apart."""
    codes = combined(*(column.codes for column in key))
    room = len(codes) / (codes.max() + 1)
    conditions = (x for x in pool[: MOST_KEY_COLUMNS[2]] if x.n_codes <= room)
    return any(count_codes(codes, column.codes) == len(codes) for column in conditions)


def _exact_pairs(pool: list[Profile], within: Codes) -> list[Key]:
    ids = [column for column in pool[: MOST_KEY_COLUMNS[3]] if hints.names_items(column.name)]
    return _distinct_keys(
        [x for x in combinations(ids, 2) if _share_once(x, within) == 1 and _recurs(x)]
    )


def _share_once(key: Key, within: Codes) -> float:
    """The share of rows that repeat no earlier pair of item and rater."""
    if np.prod([float(x.n_codes + 1) for x in key]) * (within.max() + 2) < 0.75 * len(within):
        return 0
    top = slice(5_000)
    if count_codes(within[top], *(x.spellings[top] for x in key)) < 0.5 * len(within[top]):
        return 0
    return count_codes(within, *(column.spellings for column in key)) / len(within)


def _recurs(key: Key) -> bool:
    """Whether enough items have several rows. Under an id's heading, a few are enough."""
    sizes = np.bincount(combined(*(column.codes for column in key)) + 1)[1:]
    if all(map(hints.names_items, names(key))):
        return bool((sizes > 1).sum() > 1)
    return bool(sizes[sizes > 1].sum() >= 0.75 * sizes.sum())


def _distinct_keys(keys: list[Key]) -> list[Key]:
    """Drops a key that only describes the items of an earlier one, such as their text."""
    kept: list[Key] = []
    for key in keys[: 10 * MOST_KEYS]:
        if not any(_describes(key, other) for other in kept):
            kept.append(key)
    return kept[:MOST_KEYS]


def _describes(key: Key, other: Key) -> bool:
    own, theirs = (combined(*(column.codes for column in each)) for each in (key, other))
    both = count_codes(own, theirs)
    is_same = both <= (min(own.max(), theirs.max()) + 1) / NEARLY_ALL
    is_coarser = both == theirs.max() + 1 and not all(map(hints.names_items, names(key)))
    return bool(is_same or (is_coarser and all(map(hints.names_items, names(other)))))


def unlike(columns: Sequence[Profile]) -> list[Profile]:
    """Drops a column that is another under other names, such as a rater's id and name."""
    kept: list[Profile] = []
    for column in columns:
        twins = (x for x in kept if x.n_codes == column.n_codes)
        if not any(count_codes(x.codes, column.codes) == x.n_codes for x in twins):
            kept.append(column)
    return kept
