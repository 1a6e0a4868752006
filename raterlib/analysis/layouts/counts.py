"""A row per item, and a column per category that counts the raters who chose it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .. import headings as hints
from ..evidence import sample_of
from ..options import Options
from ..profile import Floats, Profile
from ..sheet import Sheet
from .common import Arranged, Proposal, Standing, check_size, names, not_used, quoted
from .confusion import columns_named_as_rows
from .tallies import categories_of, counts_in, holds_counts
from .wide_raters import is_marked

FEWEST_ROWS_TO_TRUST = 5
MOST_ENDS_TRIED = 30


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    """Each count becomes that many ratings, by raters who are not named."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = counts_in(sheet, columns)
    totals = counts.sum(axis=1)
    check_size(len(sheet), int(totals.max()))
    points = np.full((len(sheet), int(totals.max())), np.nan)
    places = np.tile(np.arange(len(columns), dtype=float), len(sheet))
    points[np.arange(points.shape[1]) < totals[:, None]] = places.repeat(counts.astype(int).ravel())
    scale = categories_of(names(columns), options)
    description = (
        f"Each row is an item, and each of {quoted(columns)} counts the raters who chose that "
        "category."
    )
    return [Arranged(points, scale, None, description, scale=scale, notes=not_used(sheet, columns))]


def propose(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """Counts add up to the number of raters, so one is high where the others are low."""
    complete = replace(options, layout="counts")
    if options.columns:
        yield from [Proposal(complete)] if options.layout else []
        return
    usable = [x for x in sheet.columns if x.name not in options.item and _could_count(x, sheet)]
    if len(usable) < 2 or len(sheet) < 2 or columns_named_as_rows(sheet):
        return
    numbers = sample_of(usable, keep_codes=True).points
    filled = np.nan_to_num(numbers)
    parts = _run_that_adds_up(filled) or [
        n for n, column in enumerate(usable) if not hints.names_bookkeeping(column.name)
    ]
    if len(parts) > 1 and filled[:, parts].max() > 1:
        columns = [usable[n] for n in parts]
        chosen = replace(complete, columns=sheet.spell(columns))
        yield from _weighed(chosen, columns, numbers[:, parts], is_asked=bool(options.layout))


def _weighed(
    options: Options, columns: list[Profile], numbers: Floats, is_asked: bool
) -> Iterator[Proposal]:
    """Rankings and percentages have one total too, and so may a few rows of anything."""
    block, zeros = np.nan_to_num(numbers), (numbers == 0).mean()
    totals = block.sum(axis=1)
    # `Judge 1` and `r1` are surely raters, but `A` and `B` may be categories.
    is_titled = is_marked(names(columns)) and len(columns[0].name) > 1
    doubt = f"The numbers under {quoted(columns, 6)} may count the raters who chose each."
    if _is_even(totals) and _varies(block):
        is_ranking = (np.sort(block, axis=1) == np.sort(block[0])).all()
        is_sure = len(block) >= FEWEST_ROWS_TO_TRUST and np.median(totals) not in (100, 1000)
        standing = Standing.of(len(block) >= 4 and not (is_ranking and is_titled))
        yield Proposal(
            options, None if is_sure and not (is_ranking or is_titled) else doubt, standing
        )
        return
    is_opposed = totals.var() < 0.8 * block.var(axis=0).sum()
    if is_asked or (not is_titled and (is_opposed or zeros > 0.25)):
        is_rival = is_opposed and len(block) >= 8 and zeros > 0.1
        yield Proposal(options, doubt, Standing.of(is_rival, zeros > 0.1))


def _could_count(column: Profile, sheet: Sheet) -> bool:
    is_an_id = hints.names_items(column.name) and hints.words(column.name) != ["no"]
    numbers_rows = column.counts_rows and column is sheet.columns[0]
    return holds_counts(column) and not (is_an_id or numbers_rows)


def _run_that_adds_up(numbers: Floats) -> list[int]:
    """The widest run of columns whose sum is another column, or else is alike in every row."""
    width = numbers.shape[1]
    sums = np.pad(numbers.cumsum(axis=1), ((0, 0), (1, 0)))
    starts, ends = range(width)[:MOST_ENDS_TRIED], range(width + 1)[-MOST_ENDS_TRIED:]
    runs = [range(start, end) for start in starts for end in ends if end - start > 1]
    runs.sort(key=len, reverse=True)
    outer = {column.tobytes(): n for n, column in enumerate(numbers.T) if column.any()}
    for run in runs:
        total = outer.get((sums[:, run.stop] - sums[:, run.start]).tobytes())
        if total is not None and total not in run:
            return list(run)
    for run in runs:
        if _is_even(sums[:, run.stop] - sums[:, run.start]) and _varies(numbers[:, run]):
            return list(run)
    return []


def _is_even(totals: Floats) -> bool:
    """In a long file, a few items may have had more or fewer raters."""
    usual = totals[totals.argpartition(len(totals) // 2)[len(totals) // 2]]
    return bool(usual > 1 and (totals == usual).mean() >= (1 if len(totals) < 20 else 0.9))


def _varies(block: Floats) -> bool:
    """A column that hardly changes has an even total too, and would hide among the counts."""
    usual = np.median(block, axis=0)
    is_steady = ((block == usual).mean(axis=0) >= 0.9) & (usual > 0)
    return not is_steady.any()
