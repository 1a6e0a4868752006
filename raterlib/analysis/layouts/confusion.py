"""A confusion matrix: one rater's categories down the side, and the other's across the top."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from raterlib.errors import UserError
from raterlib.tables.tidy import label_key, listing

from ..evidence import sample_of
from ..options import Options
from ..profile import Profile
from ..sheet import Sheet
from .common import Arranged, Proposal, Standing, check_size, name_at, names, quoted
from .tallies import categories_of, counts_in, holds_counts

MOST_ROWS_TO_SPARE = 5


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    """Rows go with columns by name, or by position if the names differ."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = counts_in(sheet, columns)
    across = list(names(columns))
    down = across
    first = sheet.columns[0]
    if set(columns_named_as_rows(sheet)).intersection(columns):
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
    scale = categories_of(labels, options)
    description = (
        "The table is a confusion matrix: each cell counts the items that one rater put in the "
        f"row's category and the other in the column's ({listing(labels, 6)})."
    )
    return [Arranged(points, scale, ["rows", "columns"], description, scale=scale)]


def propose(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """The rows are named as the columns are, or else the table is square and mostly diagonal."""
    complete = replace(options, layout="confusion")
    if options.columns:
        yield from [Proposal(complete)] if options.layout else []
        return
    if len(sheet) > len(sheet.columns) + MOST_ROWS_TO_SPARE:
        return
    named = columns_named_as_rows(sheet)
    columns = [x for x in sheet.columns[bool(named) :] if holds_counts(x) or x in named]
    if len(columns) < 2:
        return
    counts = np.nan_to_num(sample_of(columns, keep_codes=True).points)
    if len(columns) > 2 and (2 * counts[:, -1] == counts.sum(axis=1)).all():
        columns, counts = columns[:-1], counts[:, :-1]
    if not named and len(columns) == len(sheet) + 1:
        columns, counts = columns[1:], counts[:, 1:]
    if len(counts) > 2 and (2 * counts[-1] == counts.sum(axis=0)).all():
        counts = counts[:-1]
    complete = replace(complete, columns=sheet.spell(columns))
    is_square = len(counts) == len(columns)
    is_diagonal = is_square and (counts.diagonal() == counts.max(axis=1)).mean() > 0.6
    doubt = f"The table of {quoted(columns, 6)} is square, like a confusion matrix."
    if named and not (is_square and set(columns) <= set(named)):
        doubt = (
            "The table is like a confusion matrix, but its rows and columns have different names."
        )
        yield Proposal(complete, doubt, Standing.RIVAL)
    elif named:
        is_numbered = sheet.columns[0].holds_numbers and not is_diagonal
        # A table of every pair of raters is named like this too, but is symmetric.
        is_pairs = len(columns) > 2 and (counts == counts.T).all()
        is_sure = not (is_numbered or is_pairs)
        if all(column.holds_numbers and column.is_whole for column in columns):
            yield Proposal(complete, None if is_sure else doubt, Standing.RIVAL)
    elif is_square and (options.layout or (counts.max() > 3 and (is_diagonal or len(counts) == 2))):
        yield Proposal(complete, doubt, Standing.of(is_diagonal and counts.max() > 10))


def columns_named_as_rows(sheet: Sheet) -> list[Profile]:
    """The columns whose headings are also the names of rows, if most of both are."""
    first, *others = sheet.columns
    if len(sheet) > len(others) + MOST_ROWS_TO_SPARE or not first.is_unique:
        return []
    rows = {label_key(name_at(first, row)) for row in range(len(sheet))}
    found = [column for column in others if label_key(column.name) in rows]
    return found if len(found) > 1 and 2 * len(found) > max(len(others), len(sheet)) else []
