"""Decides which of a student's labels, rows and columns stand for which of the right value's."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

# Statsmodels' words for a model's terms.
SYNONYMS = {"const": "intercept", "residual": "error"}
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
# A table's cells by label, or by a row's label and a column's.
Cells = dict[Hashable, Any]
Rows = dict[Hashable, Cells]


def label_key(label: object) -> str:
    """The same for 1, "1.0" and True, for 0.3 and 0.1 + 0.2, and for x[T.a], C(x)[T.a] and x_a."""
    text = re.sub(r"\bc\((\w+)[^\[]*\)", r"\1", str(label).strip().casefold())
    text = re.sub(r"(?<=\w)\[(?:t\.)?(.*?)(?:\.0)?\]", r"_\1", text)
    try:
        return f"{float({'true': '1', 'false': '0'}.get(text, text)):.6g}"
    except ValueError:
        return SYNONYMS.get(text, text)


def is_numbered(labels: Iterable[Hashable]) -> bool:
    return all(label == str(place) for place, label in enumerate(labels))


def paired(
    given: Sequence[Hashable], wanted: Sequence[Hashable], most_renamed: float = math.inf
) -> dict[Hashable, Hashable]:
    """For each wanted label, the given one that means it. Labels that differ pair up in order."""
    pairs: dict[Hashable, Hashable] = {}
    spare = dict.fromkeys(given)
    for key in (str, label_key):
        by_key = {key(label): label for label in spare}
        for label in wanted:
            if label not in pairs and key(label) in by_key:
                pairs[label] = by_key.pop(key(label))
                del spare[pairs[label]]
    absent = [label for label in wanted if label not in pairs]
    if absent and len(given) == len(wanted) and (is_numbered(given) or is_numbered(wanted)):
        return dict(zip(wanted, given, strict=True))
    if len(absent) == len(spare) <= most_renamed:
        pairs.update(zip(absent, spare, strict=True))
    return pairs


def paired_cells(
    given: Cells, wanted: Cells, ordered: bool, labelled: bool, is_column: bool
) -> Iterator[list[tuple[Any, Any]]]:
    """Each way to give every wanted cell a given one. The options are those of `DataTable`."""
    own, right = _rows(given), _rows(wanted)
    if len(own) != len(right):
        return
    columns = _columns(right)
    own = _with_index_undone(own, columns, labelled)
    pair = _paired_in_place if ordered else paired
    meant = pair(_columns(own), columns)
    if not len(_columns(own)) == len(meant) == len(columns):
        return
    own = {label: {c: row.get(meant[c]) for c in columns} for label, row in own.items()}
    pairings = [pair(list(own), list(right))]
    if not labelled:
        pairings.append(dict(zip(right, own, strict=False)))
        pairings += [] if ordered or is_column else [_paired_by_content(own, right)]
    for pairs in pairings:
        if len(pairs) == len(right):
            yield [(own[pairs[r]][c], right[r].get(c)) for r in right for c in columns]


def _paired_in_place(given: list[Hashable], wanted: list[Hashable]) -> dict[Hashable, Hashable]:
    pairs = paired(given, wanted)
    return {w: g for w, g in zip(wanted, given, strict=False) if pairs.get(w) == g}


def _with_index_undone(rows: Rows, wanted: list[Hashable], labelled: bool) -> Rows:
    """`set_index()` turns a column into the labels, and `reset_index()` does the reverse."""
    first, *_ = columns = _columns(rows)
    if len(columns) == len(wanted) - 1:
        lacking = next(column for column in wanted if column not in columns)
        return {label: {lacking: _as_number(label)} | row for label, row in rows.items()}
    # Any other spare column may be one that was to be dropped.
    if len(columns) > len(wanted) and first not in wanted and (labelled or first == "index"):
        return {str(row.pop(first, "")).removesuffix(".0"): row for row in rows.values()}
    return rows


def _rows(cells: Cells) -> Rows:
    rows: Rows = {}
    for label, item in cells.items():
        row, column = label if isinstance(label, tuple) else (label, "")
        rows.setdefault(row, {})[column] = _as_number(item)
    return rows


def _columns(rows: Rows) -> list[Hashable]:
    return list(dict.fromkeys(column for row in rows.values() for column in row))


def _as_number(cell: Any) -> Any:
    """An id may be read as 12 or as "12". A code such as "07030" would lose something."""
    return float(cell) if isinstance(cell, str) and WHOLE_NUMBER.fullmatch(cell) else cell


def _paired_by_content(given: Rows, wanted: Rows) -> dict[Hashable, Hashable]:
    """Rows that agree to three decimals pair up first, and then the others in sorted order."""

    def content(row: Cells) -> tuple[str, ...]:
        return tuple(f"{c:20.3f}" if isinstance(c, float) else str(c) for c in row.values())

    waiting = defaultdict(list)
    for label, row in given.items():
        waiting[content(row)].append(label)
    pairs = {r: found.pop() for r, row in wanted.items() if (found := waiting[content(row)])}
    absent = sorted((r for r in wanted if r not in pairs), key=lambda r: content(wanted[r]))
    spare = [label for key in sorted(waiting) for label in waiting[key]]
    return pairs | dict(zip(absent, spare, strict=False))
