"""The columns of one or more files under usable names, before any of them has a role."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, groupby

from raterlib.errors import UserError
from raterlib.ratings.cell_values import BLANKS, label_key, read_columns, without_footer
from raterlib.ratings.columns import LONGEST_NAME_SHOWN, Column, Value, listing, names, shortened
from raterlib.ratings.headings import names_items
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.tables.table import Table, readings_of
from raterlib.text import printable

MAX_COLUMNS = 2_000
ROWS_COMPARED = 50
SHORTEST_RANGE = 7
COLUMNS_SHOWN = 6
# Joined tables get two more columns: which table a row is from, and its place in that table.
SOURCE, POSITION = "(source)", "(row)"


@dataclass(frozen=True, eq=False)
class Worksheet:
    """`order` has the entries of --order, as numbers where the file would read them so.

    `references` are columns that the caller uses itself, so they have no part in any reading.
    `is_one_question` is set if the caller knows that ratings on one scale answer one question.
    """

    columns: list[Column]
    lines: Sequence[int]
    notes: Sequence[str]
    order: list[Value]
    references: Sequence[Column] = ()
    is_one_question: bool = False

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {column.name: place for place, column in enumerate(self.columns)}

    @property
    def source(self) -> Column | None:
        """The column that names each row's file or sheet, if several were joined."""
        return self.columns[self._places[SOURCE]] if SOURCE in self._places else None

    def line(self, row: int) -> str:
        return f"{self.lines[row]}" + (f" of {self.source.text(row)}" if self.source else "")

    def cell(self, row: int, column: Column) -> str:
        """The start of a message about a cell."""
        text, heading = shortened(column.text(row)), shortened(column.name)
        return f"Line {self.line(row)} has {text!r} under {heading!r}"

    def find(self, wanted: str | None, option: str) -> Column | None:
        return self.find_all([wanted], option)[0] if wanted else None

    def find_all(self, wanted: Iterable[str], option: str) -> list[Column]:
        """The columns named, where `first..last` stands for a run of neighbours."""
        found = []
        for name in wanted:
            first, _, last = name.partition("..")
            start, end = self._place(first), self._place(last)
            if (place := self._place(name)) is not None:
                found.append(self.columns[place])
            elif start is not None and end is not None:
                found += self.columns[min(start, end) : max(start, end) + 1]
            else:
                there = listing(self._places, 20)
                raise UserError(f"{option} names {name!r}, but the columns are {there}.")
        if len(set(found)) < len(found):
            raise UserError(f"{option} must name each column once.")
        return found

    def _place(self, wanted: str) -> int | None:
        if wanted in self._places:
            return self._places[wanted]
        if re.fullmatch(r"#[1-9]\d{0,3}", wanted) and int(wanted[1:]) <= len(self.columns):
            return int(wanted[1:]) - 1
        alike = (n for name, n in self._places.items() if label_key(name) == label_key(wanted))
        return next(alike, None) if wanted else None

    def spell(self, columns: Sequence[Column]) -> tuple[str, ...]:
        """A short list that `find_all` turns into these columns. `#3` is the third column."""
        places = [self._places[column.name] for column in columns]
        entries: list[str] = []
        for _, pairs in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            run = [self._short_name(place) for _, place in pairs]
            is_long = len(run) >= SHORTEST_RANGE and ".." not in run[0] + "."
            entries += [f"{run[0]}..{run[-1]}"] if is_long else run
        return tuple(entries)

    def _short_name(self, place: int) -> str:
        name, number = self.columns[place].name, f"#{place + 1}"
        return number if len(name) > LONGEST_NAME_SHOWN and number not in self._places else name

    def first_rows(self) -> str:
        """The top left corner of the table, as text that fits across a screen."""
        shown, rows = self.columns[:COLUMNS_SHOWN], range(min(len(self), 3))
        lines = [names(shown), *([column.text(row) for column in shown] for row in rows)]
        return "\n".join(
            " ".join(f"{shortened(printable(x), 11):11}" for x in row) for row in lines
        )

    def starts_with_ratings(self) -> bool:
        """Whether the headings look like one more row of the table."""
        headed = [x for x in self.columns[:ROWS_COMPARED] if not x.name.startswith("(")]
        rated = headed[1:] if self.columns[0].is_unique else headed
        labels = {label_key(text) for column in rated for text in set(column.labels)}
        alike = [column for column in headed if _is_headed_like_a_cell(column, labels)]
        first = self.columns[0]
        if not alike or (names_items(first.name) and first.is_unique and first not in alike):
            return False
        counting = (tuple(str(start + n) for n in range(len(alike))) for start in (0, 1))
        if len(alike) > 2 and names(alike) in counting:
            # Headings such as 1, 2, 3 may be ratings only if each is on its column's scale.
            return alike == headed and all(float(x.name) in x.numbers for x in alike)
        return 2 * len(alike) >= len(headed)


def make_worksheet(tables: Mapping[str, Table], options: ReadingOptions) -> Worksheet:
    """`tables` has one table, or else one for each rater, under the rater's name."""
    parts = {name: _with_headings(table, options.no_header) for name, table in tables.items()}
    table = _stacked(parts) if len(parts) > 1 else next(iter(parts.values()))
    order = [text if (number := table.number(text)) is None else number for text in options.order]
    return Worksheet(read_columns(table, options.missing), table.lines, table.notes, order)


def _with_headings(table: Table, no_header: bool) -> Table:
    """Only the rows of ratings, under headings that are all different."""
    if (width := len(table.header)) > MAX_COLUMNS:
        raise UserError(f"The file has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    if no_header:
        return without_footer(replace(table, header=tuple(str(n + 1) for n in range(width))))
    table = without_footer(_without_subheadings(table))
    given = [printable(name) or f"(column {n})" for n, name in enumerate(table.header, 1)]
    counts = Counter(given)
    header = (
        x if counts[x] == 1 else f"{x} ({given[:n].count(x) + 1})" for n, x in enumerate(given)
    )
    return replace(table, header=tuple(header))


def _stacked(tables: Mapping[str, Table]) -> Table:
    """The tables one under another, which makes a row for each rating.

    Columns go together by heading. If every table has as many other columns, such as `Ann` in
    one and `Bo` in the next, those go together by position.
    """
    keys = [[label_key(name) for name in table.header] for table in tables.values()]
    shared = set.intersection(*map(set, keys))
    own = [[key for key in each if key not in shared] for each in keys]
    if len(set(map(len, own))) == 1 and len(set(chain(*own))) == len(list(chain(*own))):
        renamed = {key: own[0][place] for each in own for place, key in enumerate(each)}
        keys = [[renamed.get(key, key) for key in each] for each in keys]
    header: dict[str, str] = {}
    for each, table in zip(keys, tables.values(), strict=True):
        header |= {k: name for k, name in zip(each, table.header, strict=True) if k not in header}
    columns: dict[str, list[str]] = {key: [] for key in (*header, SOURCE, POSITION)}
    lines, notes = list[int](), list[str]()
    for each, (name, table) in zip(keys, tables.items(), strict=True):
        height = len(table.lines)
        cells = dict(zip(each, table.columns, strict=True))
        cells |= {SOURCE: [name] * height, POSITION: [str(n + 1) for n in range(height)]}
        for key, column in columns.items():
            column += cells.get(key) or [""] * height
        lines += table.lines
        notes += [f"{name}: {note}" for note in table.notes]
    headings = (*header.values(), SOURCE, POSITION)
    return Table(headings, tuple(columns.values()), lines, tuple(notes), table.delimiter)


def _is_headed_like_a_cell(column: Column, labels: set[str]) -> bool:
    heading = re.sub(r" \(\d+\)$", "", column.name)
    if readings_of(heading):
        return column.holds_numbers or not column.n_filled
    return label_key(heading) in labels and not column.holds_numbers


def _without_subheadings(table: Table) -> Table:
    """Surveys put each question's wording under its heading, and spreadsheets merge headings."""
    if len(table.lines) < 4:
        return table
    if sum(column[1].startswith('{"ImportId"') for column in table.columns) > 1:
        return table.part(slice(2, None), "The questions' wording and import ids were skipped.")
    is_merged = "" in table.header[1:] or len(set(table.header)) < len(table.header)
    if not _is_subheading(table, is_merged):
        return table
    if is_merged:
        above: Iterable[str] = accumulate(table.header, lambda left, name: name or left)
        pairs = zip(above, (column[0] for column in table.columns), strict=True)
        table = replace(table, header=tuple(" ".join(pair).strip() for pair in pairs))
    return table.part(slice(1, None), f"Line {table.lines[0]} is a second row of headings.")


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
