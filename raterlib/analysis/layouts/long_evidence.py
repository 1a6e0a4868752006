"""The evidence for a row per rating: an item that comes back, once for each of its raters."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from .. import headings as hints
from ..evidence import combined, count_codes
from ..options import Options
from ..profile import Profile, Rows
from ..sheet import Sheet
from .common import Proposal, Standing, is_crossed, names, quoted
from .long_keys import MOST_KEYS, MOST_RATERS_TRIED, Key, find_keys, key_columns, unlike
from .long_ratings import Ratings, find_ratings
from .wide_raters import SOME_AGREEMENT, is_marked
from .wide_rows import MOST_VARIABLES_GUESSED


def propose_long(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    if options.rater and options.item and options.rating:
        yield Proposal(options)
        return
    if options.rater:
        headed = [sheet.find(options.rater, "--rater")]
    else:
        headed = unlike([x for x in sheet.columns if hints.names_raters(x.name) and x.n_codes > 1])
    found = [each for rater in headed for each in _with_rater(sheet, options, rater, is_sure=True)]
    yield from found
    if not found and not options.rater:
        yield from _with_any_rater(sheet, options)


def propose_unnamed(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    has_raters = any(hints.names_raters(x.name) and x.n_filled for x in sheet.columns)
    if has_raters and not options.layout:
        return
    if options.item and options.rating:
        yield Proposal(
            replace(options, layout="unnamed"),
            None if options.layout else "No column is named as the rater.",
        )
        return
    pool = key_columns(sheet, options, None)
    likely = [x for x in pool if hints.names_items(x.name) or not x.could_be_ratings]
    if not likely and not is_marked(hints.longest_series(names(pool))):
        likely = pool[:1]
    given = tuple(sheet.find_all(options.item, "--item"))
    by = next((column for column in pool if hints.names_variables(column.name)), None)
    for key in [given] if given else [(x,) for x in unlike(likely[:MOST_RATERS_TRIED])[:MOST_KEYS]]:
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
            is_even = sizes.min() == sizes.max()
            standing = Standing.of(
                is_likely=ratings.agreement and (hints.names_items(key[0].name) or is_even)
            )
            yield Proposal(
                replace(complete, by=options.by or (by.name if by else None)), doubt, standing
            )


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
    pool = [x for x in key_columns(sheet, options, None) if x.name not in options.item]
    pool = [x for x in pool if 2 * x.n_codes <= len(sheet) and not hints.names_variables(x.name)]
    pool = sorted(pool, key=lambda column: (not _may_name_people(column, pool), column.n_codes))
    tried = unlike(
        [x for x in pool if not series or x.name not in series or options.no_header][:40]
    )
    found = (each for x in tried for each in _with_rater(sheet, options, x, is_sure=False))
    yield from islice(found, 4 * MOST_KEYS)


def _may_name_people(column: Profile, pool: list[Profile]) -> bool:
    """`participant` is likelier the rater if some other column is headed like an item."""
    others = (x for x in pool if x is not column)
    return hints.has_word(column.name, hints.PEOPLE) and any(
        map(hints.names_items, names(list(others)))
    )


def _with_rater(
    sheet: Sheet, options: Options, rater: Profile, is_sure: bool
) -> Iterator[Proposal]:
    given = tuple(sheet.find_all(options.item, "--item"))
    by = (sheet.find(options.by, "--by"),) if options.by else ()
    found: list[tuple[Key, Ratings, bool, bool]] = []
    for key in [given] if given else find_keys(sheet, options, rater, by, is_sure):
        ratings = find_ratings(sheet, options, (*key, *by), rater)
        if not is_sure and _is_a_coincidence(key, rater, ratings, options):
            continue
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

            standing = Standing.of(is_grid and is_plain and not has_panel, ratings.agreement)
        elif len(found) > 1:
            doubt = f"More than one column could name the items that {rater.name!r} rated."
        elif not (is_headed or is_grid or ratings.agreement):
            doubt = f"Neither its heading nor the ratings show that {quoted(key)} names the items."
        complete = replace(
            options, item=names(key), rater=rater.name, rating=names(ratings.columns)
        )
        whole = Proposal(complete, doubt, standing)
        yield from [whole] if given or by else _split_or_pooled(sheet, whole, key)


def _is_a_coincidence(key: Key, rater: Profile, ratings: Ratings, options: Options) -> bool:
    """`word1` and `word2` pair off once too, and so do the sides of a table of frequencies."""
    is_a_pair = bool(hints.longest_series(names([*key, rater]))) and not options.no_header
    return is_a_pair or any(map(hints.names_counts, names(ratings.columns)))


def _split_or_pooled(sheet: Sheet, whole: Proposal, key: Key) -> Iterator[Proposal]:
    """One of the columns that identify a rating may say what was rated, not which item."""
    others = [x for x in sheet.columns if x.name != whole.options.rater and x.n_codes > 1]
    named = [x for x in others if hints.names_variables(x.name) and 2 * x.n_codes <= len(sheet)]
    named = [x for x in named if x.name not in whole.options.rating and key != (x,)]
    unsure = [
        x for x in key if not hints.names_items(x.name) or hints.has_word(x.name, hints.OCCASIONS)
    ]
    paired = hints.longest_series(names(key)) if not whole.options.no_header else []
    unsure = [x for x in unsure if x.n_codes <= MOST_VARIABLES_GUESSED and x.name not in paired]
    if not named and not (len(key) > 1 and unsure):
        yield whole
        return
    by = named[0] if named else min(unsure, key=lambda column: column.n_codes)
    doubt = whole.doubt or f"{by.name!r} may name different variables, which should not be pooled."
    split = replace(whole.options, item=names([x for x in key if x is not by]), by=by.name)
    is_sure = bool(named) and by in key
    yield replace(whole, options=split, doubt=whole.doubt if is_sure else doubt)
    yield replace(whole, doubt=doubt, standing=Standing.LIKELY if is_sure else whole.standing)
