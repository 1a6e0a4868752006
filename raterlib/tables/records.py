"""The raw rows of a file, before its header is known."""

from collections.abc import Sequence
from typing import NamedTuple

ROWS_EXAMINED = 200


class Record(NamedTuple):
    line: int
    cells: list[str]


def clean(cell: str) -> str:
    return cell.replace("\u200b", "").replace("\ufeff", "").strip()


def count_filled(record: Record) -> int:
    return sum(map(bool, record.cells))


def extent_of(record: Record) -> int:
    return max(place for place, cell in enumerate(record.cells, 1) if cell)


def count_hits(record: Record, hints: set[str]) -> int:
    return len(hints.intersection(cell.casefold() for cell in record.cells))


def most_hits(records: Sequence[Record], hints: set[str]) -> int:
    return max((count_hits(record, hints) for record in records[:ROWS_EXAMINED]), default=0)


def fit_to_width(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
