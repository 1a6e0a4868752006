"""The readings with a row per rater, with counts of raters, and with a confusion matrix."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from raterlib.errors import UserError
from raterlib.ratings import evidence, headings
from raterlib.ratings.arrangement import columns_named_as_rows, without_total_row
from raterlib.ratings.columns import MOST_GRADES, Column, Floats, names, quoted
from raterlib.ratings.doubts import Fit, PossibleReading
from raterlib.ratings.evidence import mean_agreement, sample_of
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.ratings.worksheet import Worksheet

MOST_RATERS_IN_ROWS, MOST_RATERS_COMPARED = 5_000, 100
FEWEST_ITEMS_GUESSED = 4
MOST_COLUMNS_BESIDE_COUNTS = 8


def propose_transposed(sheet: Worksheet, options: ReadingOptions) -> Iterator[PossibleReading]:
    """The rows are raters if a heading says so, or if they agree and the columns do not."""
    if options.columns:
        yield PossibleReading(replace(options, layout="transposed"), Fit.STRONG)
        return
    rater = sheet.find(options.rater, "--rater") or _column_of_raters(sheet)
    is_named = bool(options.rater or (rater and headings.lists_raters(rater)))
    pool = [x for x in sheet.columns if x is not rater and x.could_be_ratings]
    pool = [x for x in pool if not headings.ends_with(x.name, headings.BOOKKEEPING)]
    pool = [x for x in pool if not headings.names_items(x.name)]
    is_repeated = rater and is_named and rater.n_values < 0.8 * len(sheet)
    if not 1 < len(sheet) <= MOST_RATERS_IN_ROWS or sheet.source or is_repeated:
        return
    options = replace(
        options, layout="transposed", rater=sheet.spell([rater])[0] if rater else None
    )
    for items, variables in _item_groups(pool, len(sheet))[:2]:
        if len(items) < (2 if is_named else FEWEST_ITEMS_GUESSED):
            continue
        points = sample_of(items)[:MOST_RATERS_COMPARED]
        across, down = (mean_agreement(x, items[0].holds_numbers) for x in (points.T, points))
        is_series = headings.longest_series(items) == items
        # Rows of different variables agree too, but such a table has far more rows than columns.
        is_shaped = len(items) >= 10 and (is_series or 2 * len(items) > len(sheet))
        is_shown = is_shaped and not variables and across >= max(down, evidence.SOME_AGREEMENT)
        is_clear = is_shown and is_series and (sheet.is_one_question or down < 0.1)
        is_short = len(np.unique(points)) <= MOST_GRADES and not headings.are_topics(names(items))
        is_all = items == pool or (is_series and not evidence.on_scale(pool, items))
        is_sure = (is_named or is_clear) and (is_series or is_short) and is_all and not variables
        doubt = f"Each row may be a rater, and each of {quoted(items, 3)} an item."
        spelled = replace(
            options, columns=sheet.spell(items), variable=options.variable or variables
        )
        yield PossibleReading(
            spelled, Fit.STRONG if is_named else Fit(is_shown), None if is_sure else doubt
        )


def _column_of_raters(sheet: Worksheet) -> Column | None:
    """The column that best names the rows. A form may have two answers from one person."""
    varied = [x for x in sheet.columns if 2 * x.n_values >= len(sheet) and not x.holds_times]
    people = [x for x in varied if headings.ends_with(x.name, headings.PEOPLE) and x.labels]
    ids = [x for x in varied if x.is_unique and (headings.names_items(x.name) or x.labels)]
    listed = list(filter(headings.lists_raters, sheet.columns))
    # `teacher` and `marker` with numbers under both are two raters' columns.
    listed = [] if listed[1:] and all(column.holds_numbers for column in listed) else listed
    return next(iter([*listed, *people, *ids]), None)


def _item_groups(pool: list[Column], rows: int) -> list[tuple[list[Column], tuple[str, ...]]]:
    """The items' columns, and the variables if headings are like `a_tone, a_pace, b_tone`.

    One item's few ratings show little of the scale, so the headings come first.
    """
    templates = headings.templates_of(pool)
    for parts in sorted(headings.recurring_parts(templates)[:8], key=len):
        found = {x for row in templates.values() if tuple(row) == parts for x in row.values()}
        if 2 * len(found) > len(pool) and len(found) >= len(parts) * max(len(parts), 4):
            return [([column for column in pool if column in found], parts)]
    if 2 * len(series := headings.longest_series(pool)) > len(pool):
        return [(series, ())]
    numbers, labels = ([x for x in pool if x.holds_numbers is kind] for kind in (True, False))
    groups = [numbers, *(evidence.scale_groups(labels) if rows > 10 else [labels])]
    return [(group, ()) for group in sorted(groups, key=len, reverse=True)]


def propose_counts(sheet: Worksheet, options: ReadingOptions) -> Iterator[PossibleReading]:
    """Counts add up to the number of raters, so one is high where the others are low."""
    usable = [x for x in sheet.columns if _holds_counts(x) and x.name not in options.item]
    usable = [x for x in usable if not headings.names_items(x.name) or x.name.lower() == "no"]
    usable = [x for x in usable if not (x is sheet.columns[0] and x.numbers_rows)]
    if len(usable) < 2 or len(sheet) < 2 or sheet.source or columns_named_as_rows(sheet):
        return
    numbers = np.nan_to_num(sample_of(usable))
    ends = range(min(MOST_COLUMNS_BESIDE_COUNTS, len(usable)))
    runs = [slice(a, len(usable) - b) for a in ends for b in ends if len(usable) - a - b > 1]
    runs.sort(key=lambda run: run.start - run.stop)
    added = (evidence.added_up_by(column, usable) for column in usable)
    even = (usable[run] for run in runs if _have_one_total(numbers[:, run]))
    given = sheet.find_all(options.columns, "--columns")
    columns = next(filter(None, chain([given], added, even)), usable)
    block = np.nan_to_num(sample_of(columns))
    # `Judge 1` and `r1` are surely raters, but `A` and `B` may be categories.
    is_titled = headings.mark_raters(names(columns)) and len(columns[0].name) > 1
    # Rankings and percentages have one total too, and so may a few rows of anything.
    is_ranking = (np.sort(block, axis=1) == np.sort(block[0])).all()
    is_even = _have_one_total(block) and len(block) >= 4
    is_sure = is_even and len(block) > 4 and block[0].sum() not in (100, 1000) and not is_ranking
    zeros, is_opposed = (block == 0).mean(), block.sum(axis=1).var() < 0.8 * block.var(axis=0).sum()
    fit = Fit(bool(is_even or (is_opposed and zeros > 0.1 and len(block) >= 8)) and not is_titled)
    if options.layout or given or (block.max() > 1 and (fit or zeros > 0.25)):
        doubt = f"The numbers under {quoted(columns)} may count the raters who chose each."
        complete = replace(options, layout="counts", columns=sheet.spell(columns))
        yield PossibleReading(complete, fit, None if is_sure and fit else doubt)


def _holds_counts(column: Column) -> bool:
    """A stray word does not hide a column of counts: arranging them points it out."""
    return column.is_whole and column.numbers.min() >= 0


def _have_one_total(block: Floats) -> bool:
    """In a long file, a few items may have had more or fewer raters."""
    totals = block.sum(axis=1)
    if (totals == max(np.median(totals), 2)).mean() < (1 if len(totals) < 20 else 0.9):
        return False
    # A column that hardly changes leaves the total even too, and would hide among the counts.
    usual = np.median(block, axis=0)
    return not (((block == usual).mean(axis=0) >= 0.9) & (usual > 0)).any()


def propose_confusion(sheet: Worksheet, options: ReadingOptions) -> Iterator[PossibleReading]:
    """The rows are named as the columns are, or else the table is square and mostly diagonal."""
    if options.columns:
        raise UserError("--columns needs --layout counts, confusion or transposed.")
    named = columns_named_as_rows(sheet)
    columns = [x for x in sheet.columns[bool(named) :] if _holds_counts(x) or x in named]
    if len(columns) < 2 or len(sheet) > 2 * len(columns) or not all(x.is_whole for x in columns):
        return
    counts = without_total_row(without_total_row(np.nan_to_num(sample_of(columns)).T, 2).T, 2)
    columns = columns[: counts.shape[1]]
    complete = replace(options, layout="confusion", columns=sheet.spell(columns))
    is_square = len(counts) == len(columns)
    is_diagonal = is_square and (counts.diagonal() == counts.max(axis=1)).mean() > 0.6
    doubt = f"The table of {quoted(columns)} is square, like a confusion matrix."
    if named and not (is_square and set(columns) <= set(named)):
        doubt = "The table is like a confusion matrix, but rows and columns have different names."
        yield PossibleReading(complete, Fit.STRONG, doubt)
    elif named:
        # A table of every pair of raters is named like a confusion matrix too, but is symmetric.
        is_pairs = len(columns) > 2 and (counts == counts.T).all()
        is_sure = not is_pairs and (is_diagonal or not sheet.columns[0].holds_numbers)
        yield PossibleReading(complete, Fit.STRONG, None if is_sure else doubt)
    elif is_square and (options.layout or counts.max() > 3):
        is_likely = is_diagonal and counts.max() > 10
        yield PossibleReading(complete, Fit.STRONG if is_likely else Fit.WEAK, doubt)
