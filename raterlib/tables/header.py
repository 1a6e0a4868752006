"""Finds the header among the rows, below any title, and builds the table."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from raterlib.errors import UserError
from raterlib.tables.records import (
    ROWS_EXAMINED,
    Record,
    count_filled,
    count_hits,
    extent_of,
    fit_to_width,
    most_hits,
)
from raterlib.tables.table import Table, readings_of


def _find_header(records: Sequence[Record], hints: set[str]) -> int:
    """The place of the first row that is not a title, which is narrower than the table."""
    extents = Counter(map(extent_of, records))
    usual = max(extents, key=lambda extent: (extents[extent], extent))
    margin = min(next(i for i, cell in enumerate(cells) if cell) for _, cells in records)

    def is_title(record: Record, following: Record) -> bool:
        narrow = count_filled(record) == 1 or 2 * (extent_of(record) - margin) <= usual - margin
        set_apart = following.line > record.line + 1 and extent_of(following) >= usual
        return extent_of(record) < usual and (narrow or set_apart)

    pairs = enumerate(pairwise(records))
    first = next((place for place, pair in pairs if not is_title(*pair)), len(records) - 1)
    most = most_hits(records, hints)
    if most == 0 or count_hits(records[first], hints) == most:
        return first
    hinted = next(
        place for place, record in enumerate(records) if count_hits(record, hints) == most
    )
    # One expected word in a full table's body, such as the role "student", is only data.
    in_body = most == 1 and hinted > first and count_filled(records[first]) > 2
    return first if in_body else hinted


def tabulate(records: list[Record], notes: list[str], delimiter: str, hints: set[str]) -> Table:
    if not records:
        raise UserError("it is empty")
    start = _find_header(records[:ROWS_EXAMINED], hints)
    header = records[start]
    if start:
        notes.append(f"The header is on line {header.line}; the text above it was skipped.")
    width = len(header.cells)
    body = []
    for record in records[start + 1 :]:
        if extent_of(record) > width:
            raise UserError(
                f"line {record.line} has {extent_of(record)} cells, but the header on line "
                f"{header.line} has {width}. Put quotes around any value that holds {delimiter!r}"
            )
        cells = fit_to_width(record.cells, width)
        # Raters may be named as the ratings are (1, 2, 3), so only longer names show a repeat.
        if cells == header.cells and max(map(len, cells)) > 1 and not readings_of(cells[0]):
            notes.append(f"Line {record.line} repeats the header and was skipped.")
        else:
            body.append(Record(record.line, cells))
    used = [i for i in range(width) if header.cells[i] or any(cells[i] for _, cells in body)]
    return Table(
        header=tuple(header.cells[i] for i in used),
        rows=tuple(tuple(cells[i] for i in used) for _, cells in body),
        lines=tuple(line for line, _ in body),
        notes=tuple(notes),
        delimiter=delimiter,
    )
