"""Tables that count ratings: by item and category, or by the two raters' categories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from raterlib.errors import UserError
from raterlib.tables.columns import Value
from raterlib.tables.table import readings_of
from raterlib.tables.tidy import label_key, listing

from .. import headings as hints
from ..evidence import Floats, Profile, gather, spread
from ..options import Options
from ..sheet import Sheet
from .common import Arranged, Proposal, Standing, check_size, name_at, names, not_used, quoted
from .wide_evidence import is_marked

FEWEST_ROWS_TO_TRUST = 5


def arrange_counts(sheet: Sheet, options: Options) -> list[Arranged]:
    """Each count becomes that many ratings, by raters who are not named."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = _counts(columns)
    totals = counts.sum(axis=1)
    check_size(len(sheet), int(totals.max()))
    points = np.full((len(sheet), int(totals.max())), np.nan)
    places = np.tile(np.arange(len(columns), dtype=float), len(sheet))
    points[np.arange(points.shape[1]) < totals[:, None]] = places.repeat(counts.astype(int).ravel())
    scale = _categories(names(columns), options)
    description = (
        f"Each row is an item, and each of {quoted(columns)} counts the raters who chose that "
        "category."
    )
    return [Arranged(points, scale, None, description, scale=scale, notes=not_used(sheet, columns))]


def propose_counts(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """Counts add up to the number of raters, so one is high where the others are low."""
    complete = replace(options, layout="counts")
    if options.columns:
        yield from [Proposal(complete)] if options.layout else []
        return
    usable = [x for x in sheet.columns if x.name not in options.item and _could_count(x, sheet)]
    if len(usable) < 2 or len(sheet) < 2 or _confusion_columns(sheet):
        return
    numbers = gather(usable, spread(len(sheet))).points
    if run := _run_with_one_total(np.nan_to_num(numbers)):
        yield _with_one_total(sheet, complete, usable[run], np.nan_to_num(numbers[:, run]))
        return
    if _are_titled(usable) and not options.layout:
        return
    totals = _totals(numbers)
    parts = [n for n, x in enumerate(usable) if not (hints.names_bookkeeping(x.name) or totals[n])]
    block, columns = np.nan_to_num(numbers[:, parts]), [usable[n] for n in parts]
    if len(parts) < 2 or block.max() < 2 or (_are_titled(columns) and not options.layout):
        return
    is_opposed = block.sum(axis=1).var() < 0.8 * block.var(axis=0).sum()
    zeros = (numbers[:, parts] == 0).mean()
    if is_opposed or zeros > 0.25 or options.layout:
        doubt = f"The numbers under {quoted(columns, 6)} may count the raters who chose each."
        standing = Standing.of(is_opposed and len(sheet) >= 8 and zeros > 0.1, zeros > 0.1)
        yield Proposal(replace(complete, columns=sheet.spell(columns)), doubt, standing)


def _with_one_total(
    sheet: Sheet, options: Options, columns: list[Profile], block: Floats
) -> Proposal:
    """Rankings and percentages have one total too, and so may a few rows of anything."""
    total = int(np.median(block.sum(axis=1)))
    is_ranking = (np.sort(block, axis=1) == np.sort(block[0])).all()
    is_sure = len(sheet) >= FEWEST_ROWS_TO_TRUST and total not in (100, 1000)
    doubt = f"The numbers under {quoted(columns, 6)} add up to {total} in each row, like counts."
    return Proposal(
        replace(options, columns=sheet.spell(columns)),
        None if is_sure and not (is_ranking or _are_titled(columns)) else doubt,
        Standing.of(len(sheet) >= 4 and not (is_ranking and _are_titled(columns))),
    )


def _could_count(column: Profile, sheet: Sheet) -> bool:
    is_an_id = hints.names_items(column.name) and hints.words(column.name) != ["no"]
    numbers_rows = column.counts_rows and column is sheet.columns[0]
    return _holds_counts(column) and not (is_an_id or numbers_rows)


def _are_titled(columns: list[Profile]) -> bool:
    """`Judge 1` and `r1` are surely raters, but `A` and `B` may be categories."""
    return is_marked(names(columns)) and len(columns[0].name) > 1


def _totals(numbers: Floats) -> NDArray[np.bool_]:
    """Which of the columns is the sum of two or more others."""
    is_half = 2 * np.nan_to_num(numbers) == np.nansum(numbers, axis=1, keepdims=True)
    return np.asarray(is_half.all(axis=0) & (numbers.shape[1] > 2))


def _run_with_one_total(numbers: Floats) -> slice | None:
    """The widest run of columns, none of them a constant of its own, whose rows add up alike."""
    width = numbers.shape[1]
    sums = np.pad(numbers.cumsum(axis=1), ((0, 0), (1, 0)))
    is_constant = (numbers == numbers[0]).all(axis=0) & (numbers[0] > 0)
    starts = range(min(width, 30))
    ends = range(width, max(width - 30, 0), -1)
    runs = [slice(start, end) for start in starts for end in ends if end - start > 1]
    for run in sorted(runs, key=lambda run: run.start - run.stop):
        totals = sums[:, run.stop] - sums[:, run.start]
        usual = np.median(totals)
        is_even = (totals == usual).mean() >= (1 if len(totals) < 20 else 0.9)
        # A rare category among ratings leaves most totals alike too, but most rows as well.
        rows = numbers[totals == usual, run]
        if (
            usual > 1
            and is_even
            and not is_constant[run].any()
            and (rows != rows[0]).any(axis=1).mean() > 0.1
        ):
            return run
    return None


def arrange_confusion(sheet: Sheet, options: Options) -> list[Arranged]:
    """Rows go with columns by name, or by position if the names differ."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = _counts(columns)
    across = list(names(columns))
    down = across
    first = sheet.columns[0]
    if set(_confusion_columns(sheet)).intersection(columns):
        spelled = {label_key(name): name for name in across}
        down = [name_at(first, row) for row in range(len(sheet))]
        down = [spelled.get(label_key(name), name) for name in down]
    if (
        len(down) == len(sheet) > 2
        and (2 * counts[-1] == counts.sum(axis=0)).all()
        and (down[-1] not in across)
    ):
        down, counts = down[:-1], counts[:-1]
    elif len(sheet) == len(down) + 1 and (2 * counts[-1] == counts.sum(axis=0)).all():
        counts = counts[:-1]
    if len(down) != len(counts):
        raise UserError(
            f"A confusion matrix needs a row for each category, but {len(across)} columns have "
            f"{len(counts)} rows."
        )
    check_size(int(counts.sum()), 2)
    labels = list(dict.fromkeys(across + down))
    cells = np.array([(labels.index(a), labels.index(b)) for a in down for b in across], float)
    points = cells.repeat(counts.astype(int).ravel(), axis=0)
    scale = _categories(labels, options)
    description = (
        "The table is a confusion matrix: each cell counts the items that one rater put in the "
        f"row's category and the other in the column's ({listing(labels, 6)})."
    )
    return [Arranged(points, scale, ["rows", "columns"], description, scale=scale)]


def propose_confusion(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """The rows are named as the columns are, or else the table is square and mostly diagonal."""
    is_asked = bool(options.layout)
    options = replace(options, layout="confusion")
    if options.columns:
        yield from [Proposal(options)] if is_asked else []
        return
    named = _confusion_columns(sheet)
    columns = [x for x in (sheet.columns[1:] if named else sheet.columns) if _holds_counts(x)]
    if len(columns) < 2 or len(sheet) > len(columns) + 5:
        return
    if _totals(gather(columns).points)[-1]:
        columns = columns[:-1]
    if not named and len(columns) == len(sheet) + 1:
        columns = columns[1:]
    counts = np.nan_to_num(gather(columns).points)[: len(columns)]
    is_square = counts.shape[0] == counts.shape[1]
    is_diagonal = is_square and (counts.diagonal() == counts.max(axis=1)).mean() > 0.6
    doubt = f"The table of {quoted(columns, 6)} is square, like a confusion matrix."
    complete = replace(options, columns=sheet.spell(columns))
    if named:
        is_numbered = sheet.columns[0].holds_numbers and not is_diagonal
        # A table of every pair of raters is named like this too, but is symmetric.
        is_pairs = is_square and len(columns) > 2 and (counts == counts.T).all()
        yield Proposal(complete, doubt if is_numbered or is_pairs else None, Standing.RIVAL)
    elif (
        is_square
        and len(sheet) == len(columns)
        and (is_asked or (counts.max() > 3 and (is_diagonal or len(columns) == 2)))
    ):
        yield Proposal(complete, doubt, Standing.of(is_diagonal and counts.max() > 10))


def _confusion_columns(sheet: Sheet) -> list[Profile]:
    """The columns whose headings are also the names of rows, if most of both are."""
    first, *others = sheet.columns
    if len(sheet) > len(others) + 5 or not first.is_unique:
        return []
    rows = {label_key(name_at(first, row)) for row in range(len(sheet))}
    found = [column for column in others if label_key(column.name) in rows]
    return found if len(found) > 1 and 2 * len(found) > max(len(others), len(sheet)) else []


def _holds_counts(column: Profile) -> bool:
    return column.is_numeric and column.is_whole and np.nanmin(column.values) >= 0


def _counts(columns: Sequence[Profile]) -> Floats:
    if len(columns) < 2:
        raise UserError("--columns must name a column for each of at least two categories.")
    for column in columns:
        if column.n_filled and (not _holds_counts(column) or (column.values % 1 > 0).any()):
            raise UserError(f"Counts are whole numbers from 0 up, but {column.name!r} has others.")
    return np.nan_to_num(gather(columns).points)


def _categories(headings: Sequence[str], options: Options) -> list[Value]:
    """Headings that are all numbers are points on a scale."""
    numbers = [next(iter(readings_of(heading).values()), None) for heading in headings]
    distinct = list(dict.fromkeys(number for number in numbers if number is not None))
    return [*distinct] if len(distinct) == len(headings) and not options.no_header else [*headings]
