"""A row per item, and a column for each variable and rater, such as `length_reader1`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from raterlib.errors import UserError
from raterlib.tables.tidy import listing

from .. import headings as hints
from ..evidence import families, gather, hardly_match, sample_of, support, typical
from ..options import Options
from ..profile import Profile
from ..sheet import Sheet
from .common import Arranged, Proposal, Standing, not_used
from .wide_raters import CLOSE_AGREEMENT, SOME_AGREEMENT, is_marked
from .wide_rows import propose_rows

LONGEST_NAME = 3
CLEAR_LEAD = 0.25
MOST_GRIDS = 4

# Each variable's column for each rater.
Grid = dict[str, dict[str, Profile]]


class Weighed(NamedTuple):
    """`grid` has only the variables whose columns could be ratings."""

    raters: tuple[str, ...]
    grid: Grid
    is_whole: bool
    agreement: float
    is_marked: bool

    @property
    def columns(self) -> list[Profile]:
        return [column for row in self.grid.values() for column in row.values()]


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    grid = _grid(_templates(sheet), options.raters)
    if not grid:
        raise UserError(
            f"With --layout variables, --raters gives the part of a heading that names a rater, "
            f"but no two headings differ only in {listing(options.raters)}."
        )
    description = (
        "Each row is an item, and each column one rater's rating of one variable. "
        f"The raters are {listing(options.raters)}."
    )
    return [
        Arranged(*gather(columns), list(row), description, variable, columns)
        for variable, row in grid.items()
        if (columns := list(row.values()))
    ]


def propose(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    """Headings form a grid both ways round. The raters are the way in which columns agree."""
    if options.raters:
        if options.layout:
            yield Proposal(options)
        return
    found = _weighed_grids(_templates(sheet))
    listed = [x for x in sheet.columns if hints.names_raters(x.name) and x.n_filled]
    for one in found:
        kept = options.variable or (() if one.is_whole else tuple(one.grid))
        doubt = _doubt(one, [other for other in found if other is not one])
        complete = replace(options, layout="variables", raters=one.raters, variable=kept)
        is_rival = one is found[0] and _are_raters(one)
        if listed and not one.is_marked:
            doubt, is_rival = f"{listed[0].name!r} seems to name the rater of each row.", False
        standing = Standing.of(is_rival, one.agreement >= SOME_AGREEMENT)
        whole = Proposal(complete, doubt, standing, not_used(sheet, one.columns))
        # Anything but an item to a row needs the wide layout's options, a variable at a time.
        rows = list(propose_rows(sheet, replace(whole, doubt=None), one.columns))
        yield replace(whole, doubt=doubt or rows[-1].doubt)


def _are_raters(one: Weighed) -> bool:
    """False of `pre, post` and `mean, median`, which agree as well as raters do."""
    _, rests = hints.differences(one.raters)
    is_each_a_name = is_marked(one.raters) or all(
        "".join(x).isdigit() or (hints.could_be_a_name(x) and not hints.is_numbering(x))
        for x in rests
    )
    agree = one.agreement >= (SOME_AGREEMENT + CLOSE_AGREEMENT) / 2
    return one.is_marked or (agree and is_each_a_name and not hints.number_items(one.raters))


def _doubt(one: Weighed, others: list[Weighed]) -> str | None:
    for other in others:
        is_apart = set(one.columns).isdisjoint(other.columns)
        leads = one.agreement - other.agreement >= CLEAR_LEAD and not other.is_marked
        is_smaller = set(other.columns) < set(one.columns) and one.is_marked >= other.is_marked
        if is_apart or not (leads or is_smaller or one.is_marked > other.is_marked):
            return "The headings can be split into raters and variables in more than one way."
    if any(set(hints.words(variable)) <= hints.RATERS for variable in one.grid):
        return f"{listing(one.grid)} may be kinds of rater, not variables."
    if not _are_raters(one):
        return f"Neither the headings nor the values show that {listing(one.raters)} are raters."
    if not one.is_marked and any(hints.has_word(name, hints.OCCASIONS) for name in one.grid):
        return f"{listing(one.grid, 4)} may be items or occasions, not variables."
    return None


def _templates(sheet: Sheet) -> dict[tuple[str, str], dict[str, Profile]]:
    """The columns whose headings have the same words around a gap, by what fills the gap."""
    templates: dict[tuple[str, str], dict[str, Profile]] = defaultdict(dict)
    for column in sheet.columns:
        parts = () if column.name.startswith("(column ") else hints.tokens(column.name)
        for start in range(len(parts)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(parts)) + 1):
                if end - start < len(parts):
                    around = (_joined(parts[:start]), _joined(parts[end:]))
                    templates[around][_joined(parts[start:end])] = column
    return {around: row for around, row in templates.items() if len(row) > 1}


def _joined(parts: Sequence[str]) -> str:
    return re.sub(r"(?<=\D) (?=\d)", "", " ".join(parts))


def _grid(templates: dict[tuple[str, str], dict[str, Profile]], raters: Sequence[str]) -> Grid:
    wanted = {tuple(hints.words(rater)): rater for rater in raters}
    grid: Grid = {}
    used: set[Profile] = set()
    for around, row in sorted(templates.items(), key=lambda entry: -len(entry[1])):
        found = {wanted.get(tuple(hints.words(part))): column for part, column in row.items()}
        columns = {rater: x for rater, x in found.items() if rater and x not in used}
        if len(columns) > 1 and (name := " ".join(around).strip()) not in grid:
            grid[name] = columns
            used.update(columns.values())
    return grid


def _weighed_grids(templates: dict[tuple[str, str], dict[str, Profile]]) -> list[Weighed]:
    sharing = defaultdict(list)
    for row in templates.values():
        sharing[frozenset(part.casefold() for part in row)].append(tuple(row))
    # Raters who are found in one template alone may still include those of another.
    largest = sorted(sharing.values(), key=lambda rows: -len(rows) * len(rows[0]))[: 3 * MOST_GRIDS]
    distinct: dict[frozenset[frozenset[Profile]], tuple[tuple[str, ...], Grid]] = {}
    for raters in sorted((rows[0] for rows in largest), key=_clarity):
        if len(grid := _grid(templates, raters)) > 1:
            groups = frozenset(frozenset(row.values()) for row in grid.values())
            distinct.setdefault(groups, (raters, grid))
    weighed = [_weigh(raters, grid) for raters, grid in distinct.values()]
    weighed.sort(key=lambda each: (not each.is_marked, -len(each.columns), -each.agreement))
    return [each for each in weighed if len(each.grid) > 1][:MOST_GRIDS]


def _clarity(raters: tuple[str, ...]) -> tuple[bool, int]:
    """`reader1` is a better name than `1`, and `1` than `1 score`."""
    return not (is_marked(raters) and len(hints.tokens(raters[0])) > 1), len(raters[0])


def _weigh(raters: tuple[str, ...], grid: Grid) -> Weighed:
    shared, _ = hints.differences(raters)
    marked = (bool(shared) and is_marked(raters)) or all(
        hints.has_word(rater, hints.RATERS) for rater in raters
    )
    kept, agreements = {}, []
    for variable, row in grid.items():
        columns = [column for column in row.values() if column.n_filled]
        if len(columns) < 2 or not all(column.could_be_ratings for column in columns):
            continue
        is_measured = marked and all(column.holds_numbers for column in columns)
        if (len(families(columns)) > 1 and not is_measured) or hardly_match(columns):
            continue
        follows, matches = map(typical, support(sample_of(columns)))
        if hints.names_items(variable) or (hints.names_bookkeeping(variable) and not follows > 0.5):
            continue
        kept[variable] = row
        agreements += [value for value in (follows, matches) if value == value]
    agreement = sum(agreements) / len(agreements) if agreements else float("nan")
    return Weighed(raters, kept, len(kept) == len(grid), agreement, marked)
