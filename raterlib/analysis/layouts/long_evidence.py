"""The evidence for a row per rating: an item that comes back, once for each of its raters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

import numpy as np

from raterlib.tables.columns import Codes

from .. import headings as hints
from ..evidence import (
    MOMENT,
    Profile,
    Rows,
    combined,
    count_codes,
)
from ..options import Options
from ..sheet import Sheet
from .common import Proposal, Standing, is_crossed, names, quoted
from .long_ratings import Ratings, find_ratings
from .wide_evidence import SOME_AGREEMENT, is_marked

MOST_KEY_COLUMNS = {1: 60, 2: 14, 3: 8}
MOST_RATERS_TRIED = 8
MOST_KEYS = 3
NEARLY_ALL = 0.98

Key = tuple[Profile, ...]


def propose_long(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    if options.rater and options.item and options.rating:
        yield Proposal(options)
        return
    if options.rater:
        headed = [sheet.find(options.rater, "--rater")]
    else:
        headed = _unlike([x for x in sheet.columns if hints.names_raters(x.name) and x.n_codes > 1])
    found = [each for rater in headed for each in _with_rater(sheet, options, rater, is_sure=True)]
    yield from found
    if not found and not options.rater:
        yield from _with_any_rater(sheet, options)


def propose_unnamed(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    has_raters = any(hints.names_raters(x.name) and x.n_filled for x in sheet.columns)
    if has_raters and not options.layout:
        return
    if options.item and options.rating:
        yield Proposal(replace(options, layout="unnamed"), None if options.layout else _NO_RATER)
        return
    pool = _key_columns(sheet, options, None)
    likely = [x for x in pool if hints.names_items(x.name) or not x.could_be_ratings]
    if not likely and not is_marked(hints.longest_series(names(pool))):
        likely = pool[:1]
    given = tuple(sheet.find_all(options.item, "--item"))
    by = next((column for column in pool if hints.names_variables(column.name)), None)
    for key in (
        [given] if given else [(x,) for x in _unlike(likely[:MOST_RATERS_TRIED])[:MOST_KEYS]]
    ):
        full = (*key, by) if by and by not in key else key
        sizes = np.bincount(combined(*(column.codes for column in full)) + 1)[1:]
        if not (given or np.median(sizes) > 1):
            continue
        ratings = find_ratings(sheet, options, full, None)
        if ratings.columns:
            doubt = ratings.doubt or _doubt_about_unnamed(sheet, key, ratings, sizes)
            complete = replace(
                options, layout="unnamed", item=names(key), rating=names(ratings.columns)
            )
            standing = Standing.of(is_likely=ratings.agreement and hints.names_items(key[0].name))
            yield Proposal(
                replace(complete, by=options.by or (by.name if by else None)), doubt, standing
            )


_NO_RATER = "No column is named as the rater."


def _doubt_about_unnamed(sheet: Sheet, key: Key, ratings: Ratings, sizes: Rows) -> str | None:
    doubt = f"Rows with the same {quoted(key)} may be ratings of one item, or different items."
    is_even = np.bincount(sizes).max() >= 0.8 * len(sizes) and len(sizes) >= 5
    if not (is_even and hints.names_items(key[0].name) and ratings.agreement >= SOME_AGREEMENT):
        return doubt
    others = [x for x in sheet.columns if x not in key and x not in ratings.columns]
    if any(_varies(x, key) and not x.counts_rows and x.n_filled for x in others):
        return doubt
    series = hints.longest_series(names(ratings.columns))
    return doubt if series or any(is_crossed(key[0], x) for x in ratings.columns) else None


def _varies(column: Profile, key: Key) -> bool:
    codes = [part.codes for part in key]
    return count_codes(*codes, column.codes) > count_codes(*codes)


def _with_any_rater(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """With no heading to go by, it is never sure which column is the item and which the rater."""
    series = hints.longest_series(names(sheet.columns))
    if is_marked(series) and len(sheet.columns) - len(series) < 2:
        return
    pool = [x for x in _key_columns(sheet, options, None) if x.name not in options.item]
    pool = [x for x in pool if 2 * x.n_codes <= len(sheet) and not hints.names_variables(x.name)]
    pool.sort(key=lambda column: column.n_codes)
    tried = _unlike(
        [x for x in pool if not series or x.name not in series or options.no_header][:40]
    )
    found = (each for x in tried for each in _with_rater(sheet, options, x, is_sure=False))
    yield from islice(found, 4 * MOST_KEYS)


def _with_rater(
    sheet: Sheet, options: Options, rater: Profile, is_sure: bool
) -> Iterator[Proposal]:
    given = tuple(sheet.find_all(options.item, "--item"))
    by = (sheet.find(options.by, "--by"),) if options.by else ()
    found: list[tuple[Key, Ratings, bool, bool]] = []
    for key in [given] if given else _keys(sheet, options, rater, by, is_sure):
        ratings = find_ratings(sheet, options, (*key, *by), rater)
        is_grid = len(key) == 1 and len(sheet) >= 6 and is_crossed(key[0], rater)
        is_headed = is_sure and (bool(given) or any(map(hints.names_items, names(key))))
        if ratings.columns and (
            is_headed or is_grid or ratings.agreement or (is_sure and not found)
        ):
            found.append((key, ratings, is_grid, is_headed))
    for key, ratings, is_grid, is_headed in found:
        doubt, standing = ratings.doubt, Standing.RIVAL
        if not is_sure:
            doubt = (
                f"Each {quoted(key)} comes once with each {rater.name!r}, as in a file with a row "
                "per rating, but no heading says which column holds the raters."
            )
            is_plain = len(sheet.columns) == 3 or ratings.agreement >= SOME_AGREEMENT
            has_panel = is_marked(hints.longest_series(names(sheet.columns)))
            is_a_tally = hints.names_counts(ratings.columns[0].name)
            standing = Standing.of(
                is_grid and is_plain and not (has_panel or is_a_tally), ratings.agreement
            )
        elif len(found) > 1:
            doubt = f"More than one column could name the items that {rater.name!r} rated."
        elif not (is_headed or is_grid or ratings.agreement):
            doubt = f"Neither its heading nor the ratings show that {quoted(key)} names the items."
        complete = replace(
            options, item=names(key), rater=rater.name, rating=names(ratings.columns)
        )
        whole = Proposal(complete, doubt, standing)
        yield from [whole] if given or by else _split_or_pooled(sheet, whole, key)


def _split_or_pooled(sheet: Sheet, whole: Proposal, key: Key) -> Iterator[Proposal]:
    """One of the columns that identify a rating may say what was rated, not which item."""
    others = [x for x in sheet.columns if x.name != whole.options.rater and x.n_codes > 1]
    named = [x for x in others if hints.names_variables(x.name) and 2 * x.n_codes <= len(sheet)]
    named = [x for x in named if x.name not in whole.options.rating and key != (x,)]
    unsure = [
        x for x in key if not hints.names_items(x.name) or hints.has_word(x.name, hints.OCCASIONS)
    ]
    if not named and not (len(key) > 1 and unsure):
        yield whole
        return
    by = named[0] if named else min(unsure, key=lambda column: column.n_codes)
    doubt = whole.doubt or f"{by.name!r} may name different variables, which should not be pooled."
    split = replace(whole.options, item=names([x for x in key if x is not by]), by=by.name)
    is_sure = bool(named) and by in key
    yield replace(whole, options=split, doubt=whole.doubt if is_sure else doubt)
    yield replace(whole, doubt=doubt, standing=Standing.LIKELY if is_sure else whole.standing)


def _key_columns(sheet: Sheet, options: Options, rater: Profile | None) -> list[Profile]:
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


def _keys(sheet: Sheet, options: Options, rater: Profile, by: Key, is_sure: bool) -> list[Key]:
    """The smallest sets of columns whose values come back, but only once for each rater."""
    pool = [x for x in _key_columns(sheet, options, rater) if not hints.names_raters(x.name)]
    within = combined(rater.codes, *(column.codes for column in by))
    nearly: dict[Key, float] = {}
    for size, most in MOST_KEY_COLUMNS.items():
        if size > 1 and not is_sure and (size > 2 or len(pool) > MOST_RATERS_TRIED):
            break
        shares = {key: _share_once(key, within) for key in combinations(pool[:most], size)}
        if exact := [key for key, share in shares.items() if share >= NEARLY_ALL and _recurs(key)]:
            best = max(shares[key] for key in exact)
            headed = [key for key in exact if all(map(hints.names_items, names(key)))]
            return _distinct_keys(
                headed + [x for x in exact if x not in headed and shares[x] == best]
            )
        # Some items may have been rated twice, which the user is then asked about.
        for key, share in shares.items():
            if is_sure and share >= 0.75 and hints.names_items(key[0].name) and _recurs(key):
                nearly[key] = share - 0.05 * size
        if max(nearly.values(), default=0) >= 0.85:
            break
    return sorted(nearly, key=nearly.__getitem__)[-1:]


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


def _unlike(columns: Sequence[Profile]) -> list[Profile]:
    """Drops a column that is another under other names, such as a rater's id and name."""
    kept: list[Profile] = []
    for column in columns:
        twins = (x for x in kept if x.n_codes == column.n_codes)
        if not any(count_codes(x.codes, column.codes) == x.n_codes for x in twins):
            kept.append(column)
    return kept
