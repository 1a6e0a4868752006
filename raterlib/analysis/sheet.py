"""A file's columns under usable names, before any of them has a role."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from raterlib.errors import UserError
from raterlib.tables import Table
from raterlib.tables.columns import Column
from raterlib.tables.table import readings_of
from raterlib.tables.tidy import BLANKS, label_key, listing, read_columns

from .headings import names_items
from .options import Options
from .profile import Profile

MAX_COLUMNS = 2_000
ROWS_COMPARED = 50
SHORTEST_RANGE = 7


@dataclass(frozen=True, eq=False)
class Sheet:
    """`order` has the entries of --order, as numbers where the file would read them so."""

    columns: list[Profile]
    lines: Sequence[int]
    notes: list[str]
    order: list[float | str]

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {column.name: place for place, column in enumerate(self.columns)}

    def find(self, wanted: str, option: str) -> Profile:
        if (place := self._place(wanted)) is None:
            raise UserError(
                f"{option} names {wanted!r}, but the columns are {listing(self._places, 30)}."
            )
        return self.columns[place]

    def find_all(self, wanted: Iterable[str], option: str) -> list[Profile]:
        """The columns named, where `first..last` stands for a run of neighbours."""
        found = []
        for name in wanted:
            first, _, last = name.partition("..")
            start, end = self._place(first), self._place(last)
            if name in self._places or start is None or end is None:
                found.append(self.find(name, option))
            else:
                found += self.columns[min(start, end) : max(start, end) + 1]
        if len(set(found)) < len(found):
            raise UserError(f"{option} must name each column once.")
        return found

    def spell(self, columns: Sequence[Profile]) -> tuple[str, ...]:
        """The shortest list that `find_all` turns into these columns."""
        names = tuple(column.name for column in columns)
        start = self._places[names[0]]
        is_run = list(columns) == self.columns[start : start + len(names)]
        if is_run and len(names) >= SHORTEST_RANGE and ".." not in names[0] + ".":
            return (f"{names[0]}..{names[-1]}",)
        return names

    def _place(self, wanted: str) -> int | None:
        if wanted in self._places:
            return self._places[wanted]
        alike = (n for name, n in self._places.items() if label_key(name) == label_key(wanted))
        return next(alike, None) if wanted else None

    def starts_with_ratings(self) -> bool:
        """Whether the headings look like one more row of the table."""
        headed = [column for column in self.columns if not column.name.startswith("(column ")]
        rated = [
            x for x in self.columns[:ROWS_COMPARED] if x is not self.columns[0] or not x.is_unique
        ]
        labels = {label_key(text) for column in rated for text in set(column.labels)}
        echoes = [column for column in headed if _echoes_the_cells(column, labels)]
        first = self.columns[0]
        if not echoes or (
            names_items(first.name)
            and first not in echoes
            and first.is_unique
            and first.n_filled == len(self)
        ):
            return False
        names = [column.name for column in echoes if not column.labels or column.holds_numbers]
        counted = ([str(start + n) for n in range(len(names))] for start in (0, 1))
        if len(names) > 2 and names in counted:
            # Numbered headings may be ratings only if each is on its column's scale.
            is_on_scale = all(
                not x.n_filled or x.span[0] <= int(x.name) <= x.span[1]
                for x in echoes
                if x.name in names
            )
            return is_on_scale and len(echoes) == len(self.columns)
        return 2 * len(echoes) >= len(headed)


def make_sheet(table: Table, options: Options) -> Sheet:
    if len(table.header) > MAX_COLUMNS:
        raise UserError(
            f"The file has {len(table.header):,} columns; the limit is {MAX_COLUMNS:,}."
        )
    if options.no_header:
        table = replace(table, header=tuple(str(n + 1) for n in range(len(table.header))))
    else:
        table = _without_subheadings(table)
    columns, notes = read_columns(table, options.missing)
    order = [text if (number := table.number(text)) is None else number for text in options.order]
    profiles = [
        Profile(each.name, each.spellings, each.values, each.texts) for each in _distinct(columns)
    ]
    return Sheet(profiles, table.lines[: len(columns[0].spellings)], [*table.notes, *notes], order)


def _distinct(columns: list[Column]) -> Iterable[Column]:
    """Columns that share a heading are numbered: `score (1)`, `score (2)`."""
    counts, seen = Counter(column.name for column in columns), Counter[str]()
    for column in columns:
        name = column.name
        while name in counts and (counts[name] > 1 or name != column.name):
            seen[column.name] += 1
            name = f"{column.name} ({seen[column.name]})"
        yield replace(column, name=name)


def _echoes_the_cells(column: Profile, labels: set[str]) -> bool:
    heading = re.sub(r" \(\d+\)$", "", column.name)
    if readings_of(heading):
        return column.holds_numbers or not column.n_filled
    is_a_label = label_key(heading) in labels and not column.holds_numbers
    return is_a_label or label_key(heading) in map(label_key, column.labels)


def _without_subheadings(table: Table) -> Table:
    """Surveys put each question's wording under its heading, and spreadsheets merge headings."""
    if len(table.lines) < 4:
        return table
    header, is_merged = table.header, "" in table.header[1:] or _has_repeats(table.header)
    if sum(column[1].startswith('{"ImportId"') for column in table.columns) > 1:
        skipped, what = 2, "wording and import ids"
    elif _is_subheading(table, is_merged):
        skipped, what = 1, "second row of headings"
        if is_merged:
            above: Iterable[str] = accumulate(header, lambda left, name: name or left)
            below = (column[0] for column in table.columns)
            header = tuple(" ".join(pair).strip() for pair in zip(above, below, strict=True))
    else:
        return table
    note = f"The ratings start on line {table.lines[skipped]}, below the {what}."
    columns = tuple(column[skipped:] for column in table.columns)
    notes = (*table.notes, note)
    return replace(table, header=header, columns=columns, lines=table.lines[skipped:], notes=notes)


def _has_repeats(texts: Sequence[str]) -> bool:
    return len(set(texts)) < len(texts)


def _is_subheading(table: Table, is_merged: bool) -> bool:
    """Whether the first row has only words, and words of its own, where the rest have ratings."""
    filled = [column for column in table.columns if label_key(column[0]) not in BLANKS]
    if any(readings_of(column[0]) or column.count(column[0]) > 1 for column in filled):
        return False
    below = ([cell for cell in column[1:ROWS_COMPARED] if cell] for column in filled)
    above_ratings = [
        column[0]
        for column, cells in zip(filled, below, strict=True)
        if 2 * sum(map(bool, map(readings_of, cells))) > len(cells)
        or (is_merged and 2 * len(set(cells)) < len(cells))
    ]
    return len(set(above_ratings)) > 1
