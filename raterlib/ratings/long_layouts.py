"""The readings with a row per rating: an item that comes back, once for each of its raters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

import numpy as np

from raterlib.ratings import evidence, headings
from raterlib.ratings.columns import MOST_GRADES, Column, count_combinations, is_crossed, quoted
from raterlib.ratings.doubts import Fit, PossibleReading
from raterlib.ratings.evidence import MOST_OTHER_COLUMNS, SOME_AGREEMENT, RowGroups
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.ratings.worksheet import POSITION, Worksheet

# How many columns are tried alone, in pairs and in threes, as what identifies an item.
MOST_ID_COLUMNS = {1: 60, 2: 14, 3: 8}
MOST_IDS, MOST_RATERS_GUESSED = 3, 8

# The columns that together identify an item.
ItemId = tuple[Column, ...]


def propose_long(sheet: Worksheet, options: ReadingOptions) -> list[PossibleReading]:
    """Unless a heading or an option names the raters' column, items and raters may be swapped."""
    headed = [x for x in sheet.columns if headings.is_only(x.name, headings.RATERS)]
    given = sheet.find(options.rater, "--rater") or sheet.source
    named = _distinct([(x,) for x in ([given] if given else headed) if x.n_values > 1])
    found = [each for (rater,) in named for each in _with_rater(sheet, options, rater, True)]
    series = [] if options.no_header else headings.longest_series(sheet.columns)
    pool = [x for x in _id_columns(sheet, options) if 2 * x.n_values <= len(sheet)]
    pool = [x for x in pool if x not in series and not headings.is_only(x.name, headings.VARIABLES)]
    pool.sort(key=lambda x: (not headings.has_word(x.name, headings.PEOPLE), x.n_values))
    guesses = (each for rater in pool[:20] for each in _with_rater(sheet, options, rater, False))
    return found if found or given else list(islice(guesses, MOST_RATERS_GUESSED))


def _with_rater(
    sheet: Worksheet, options: ReadingOptions, rater: Column, is_named: bool
) -> Iterator[PossibleReading]:
    given = tuple(sheet.find_all(options.item, "--item"))
    for item in [given] if given else _item_ids(sheet, options, rater, is_named):
        if not (found := _with_ratings(sheet, options, item, rater)):
            continue
        whole, agreement = found
        is_grid = len(sheet) >= 6 and is_crossed(item[0], rater)
        if not is_named:
            # A grid can be read either way round, but raters are usually fewer than items.
            is_plain = len(sheet.columns) == 3 and is_grid and rater.n_values <= item[0].n_values
            doubt = f"Each {quoted(item)} comes once with each {quoted([rater])}, as with raters."
            is_shown = agreement >= SOME_AGREEMENT and (is_grid or _is_headed(item))
            whole = PossibleReading(whole.options, Fit(is_plain or is_shown), doubt)
        elif item[0].name == POSITION and not given:
            whole = replace(whole, doubt="With no ids, rows can be matched only by their order.")
        elif not (given or is_grid or agreement or any(_is_headed((x,)) for x in item)):
            whole = whole.weak(f"Nothing shows that {quoted(item)} names the items.")
        if item[1:] and not (given or options.by) and (by := headings.variable_column(item)):
            rest = sheet.spell([column for column in item if column is not by])
            is_sure = headings.is_only(by.name, headings.VARIABLES)
            yield from whole.split_or_pooled(replace(whole.options, item=rest, by=by.name), is_sure)
        else:
            yield whole


def propose_unnamed(sheet: Worksheet, options: ReadingOptions) -> Iterator[PossibleReading]:
    """Sure only if ids come equally often, their rows agree, and nothing else tells them apart."""
    if (sheet.source or any(map(headings.lists_raters, sheet.columns))) and not options.layout:
        return
    ids = [
        (x,) for x in _id_columns(sheet, options) if _is_headed((x,)) or x.n_values > MOST_GRADES
    ]
    given = tuple(sheet.find_all(options.item, "--item"))
    for item in [given] if given else _distinct(ids):
        groups, unnamed = RowGroups(item), replace(options, layout="unnamed")
        if (given or np.median(groups.sizes) > 1) and (
            found := _with_ratings(sheet, unnamed, item)
        ):
            whole, agreement = found
            ratings = sheet.find_all(whole.options.rating, "--rating")
            varied = [x for x in sheet.columns if groups.differ_in(x) and not x.numbers_rows]
            is_even = np.bincount(groups.sizes).max() >= max(0.8 * len(groups.sizes), 5)
            is_shown = is_even and _is_headed(item) and agreement >= SOME_AGREEMENT
            has_raters = headings.longest_series(ratings) or is_crossed(item[0], ratings[0])
            doubt = f"Rows with the same {quoted(item)} may rate one item, or different ones."
            is_sure = is_shown and set(varied) <= set(ratings) and not has_raters
            yield replace(whole, fit=Fit.FAIR) if is_sure else whole.weak(doubt)


def _id_columns(sheet: Worksheet, options: ReadingOptions) -> list[Column]:
    """The columns that could name items or raters, those headed like ids first."""
    found = [
        column
        for column in sheet.columns
        if column.name not in (POSITION, options.by, *options.rating)
        and (_is_headed((column,)) or not _is_a_measure(column))
        and 1 < len(column.texts) < len(sheet) - 1
        and np.count_nonzero(column.spellings < 0) <= 0.1 * len(sheet)
    ]
    return sorted(found, key=lambda column: not _is_headed((column,)))


def _is_a_measure(column: Column) -> bool:
    if column.holds_numbers:
        return not column.is_whole or headings.ends_with(column.name, headings.SCORES)
    return column.holds_times


def _item_ids(
    sheet: Worksheet, options: ReadingOptions, rater: Column, is_named: bool
) -> list[ItemId]:
    """The smallest sets of columns whose values come back, but hardly ever for the same rater."""
    within = (rater, *filter(None, [sheet.find(options.by, "--by")]))
    pool = [x for x in _id_columns(sheet, options) if x not in within]
    pool = [x for x in pool if not headings.is_only(x.name, headings.RATERS)]
    sizes = [*MOST_ID_COLUMNS][: 3 if is_named else 1 + (len(pool) <= MOST_OTHER_COLUMNS)]
    # If a rater rated a few items twice, the rating itself tells those rows apart. So columns
    # headed like ids come first, and no set grows once it nearly fits.
    searches = (([x for x in pool if _is_headed((x,))], 1), (pool, 0.8 if is_named else 0.98))
    for (columns, least), size in product(searches, sizes):
        tried = combinations(columns[: MOST_ID_COLUMNS[size]], size)
        shares = {item: count_combinations(within + item) / len(sheet) for item in tried}
        if found := [item for item in shares if shares[item] >= least and _comes_back(item)]:
            return _distinct([x for x in found if shares[x] == max(map(shares.__getitem__, found))])
    return [tuple(sheet.find_all([POSITION], "--item"))] if rater is sheet.source else []


def _is_headed(item: ItemId) -> bool:
    return all(headings.names_items(column.name) for column in item)


def _comes_back(item: ItemId) -> bool:
    """Whether enough items have several rows. Under an id's heading, a few are enough."""
    sizes = RowGroups(item).sizes
    shared = sizes[sizes > 1]
    return bool(len(shared) > 1 if _is_headed(item) else 2 * shared.sum() >= sizes.sum())


def _distinct(ids: Sequence[ItemId]) -> list[ItemId]:
    """Drops columns that split the rows much as earlier ones do, such as an item's text."""
    kept: list[ItemId] = []
    for item in ids[: 10 * MOST_IDS]:
        counts = ([count_combinations(x) for x in (item, other, item + other)] for other in kept)
        if not any(min(own, theirs) >= 0.9 * both for own, theirs, both in counts):
            kept.append(item)
    return kept[:MOST_IDS]


def _with_ratings(
    sheet: Worksheet, options: ReadingOptions, item: ItemId, rater: Column | None = None
) -> tuple[PossibleReading, float] | None:
    """Picks the columns of ratings, which vary within an item and, unlike timings, also agree."""
    keys = [*item, *filter(None, [sheet.find(options.by, "--by")])]
    items, given = RowGroups(keys), sheet.find_all(options.rating, "--rating")
    pool = [x for x in sheet.columns if x not in (*keys, rater, sheet.source) and _may_be_rating(x)]
    if rater and pool[1:] and len(sheet) - rater.n_values >= evidence.FEWEST_ROWS_TO_JUDGE:
        own = RowGroups([rater])
        pool = [x for x in pool if own.differ_in(x) and own.agreement_in(x) < 0.8]
    varied = given or list(filter(items.differ_in, pool))
    agreement = {column: items.agreement_in(column) for column in varied or pool}
    headed = [column for column in agreement if headings.has_word(column.name, headings.RATINGS)]
    if not agreement or not (varied or (rater and (headed or len(sheet.columns) < 8))):
        return None
    clearest = headed or [column for column in agreement if agreement[column]] or list(agreement)
    alike = evidence.on_scale(list(agreement), clearest)
    grades = [x for x in agreement if x.n_values <= MOST_GRADES and (x in alike or agreement[x])]
    ratings = given or [column for column in agreement if column in clearest + grades]
    best = max(agreement[column] for column in ratings) if varied else 0
    unused = len(sheet.columns) - len(ratings) - len(keys) - 2 * bool(sheet.source)
    if varied:
        is_clear = bool(
            given or headed or (unused < MOST_OTHER_COLUMNS and (best or not varied[1:]))
        )
    else:  # A column that never differs within an item may only describe it.
        is_clear = not ratings[1:] and unused <= 1 + 2 * len(headed)
    who = sheet.spell([rater])[0] if rater else None
    complete = replace(options, item=sheet.spell(item), rater=who, rating=sheet.spell(ratings))
    doubt = None if is_clear else "It is not clear which column holds the ratings."
    return PossibleReading(complete, Fit.STRONG, doubt), best


def _may_be_rating(column: Column) -> bool:
    name = column.name
    if headings.names_items(name) or headings.is_only(name, headings.RATERS | headings.VARIABLES):
        return False
    numbers_rows = column.numbers_rows and column.n_filled >= evidence.FEWEST_ROWS_TO_JUDGE
    is_other = numbers_rows or headings.ends_with(name, headings.BOOKKEEPING | headings.FREQUENCIES)
    return column.could_be_ratings and (headings.ends_with(name, headings.SCORES) or not is_other)
