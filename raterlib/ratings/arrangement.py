"""Follows complete options, from a worksheet's columns to items by raters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, product

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.ratings import headings
from raterlib.ratings.cell_values import DASHES, label_key, spelling_notes
from raterlib.ratings.columns import (
    Codes,
    Column,
    Floats,
    Rows,
    Value,
    codes_of,
    combined,
    gather,
    listing,
    names,
    quoted,
)
from raterlib.ratings.reading_options import REPEATS, ReadingOptions
from raterlib.ratings.worksheet import POSITION, SOURCE, Worksheet
from raterlib.tables.table import ambiguity, readings_of

MAX_CELLS = 10_000_000
MAX_VARIABLES = 200

# Each variable's column for each rater.
RaterGrid = dict[str, dict[str, Column]]


@dataclass(frozen=True)
class Variate:
    """One variable's ratings, items by raters: numbers, or else places in `labels`.

    `raters` is None if the file does not say who gave which rating. `source` has the columns
    that the ratings came from, and `rows` a row of the file for each item, where items have rows.
    `scale` has the categories of a table of counts, in its order.
    """

    points: Floats
    labels: list[Value] | None
    raters: list[str] | None
    source: Sequence[Column] = ()
    name: str | None = None
    rows: Rows | None = None
    scale: Sequence[Value] = ()
    notes: list[str] = field(default_factory=list)

    def size(self, most_names: int = 12) -> str:
        items = f"{len(self.points):,} items"
        if self.raters:
            return f"{items}, {len(self.raters):,} raters ({listing(self.raters, most_names)})"
        sizes = np.count_nonzero(~np.isnan(self.points), axis=1)
        fewest = f"{sizes.min():,} to " if sizes.min() < sizes.max() else ""
        return f"{items} with {fewest}{sizes.max():,} ratings each"

    def rated_part(self) -> "Variate | None":
        """Without the items and raters that have no ratings, or None if too little is left."""
        rated, notes = ~np.isnan(self.points), list(self.notes)
        has_rated, sizes = np.asarray(rated.any(axis=0)), rated.sum(axis=1)
        points, raters, rows = self.points, self.raters, self.rows
        if np.count_nonzero(sizes > 1) < 2:
            return None
        if raters and not np.all(has_rated):
            notes.append(f"Left out for rating nothing: {listing(compress(raters, ~has_rated))}.")
            points, raters = points[:, has_rated], list(compress(raters, has_rated))
        if not sizes.all():
            notes.append(f"Items left out for having no ratings: {np.count_nonzero(sizes == 0):,}.")
            points, rows = points[sizes > 0], None if rows is None else rows[sizes > 0]
        return replace(self, points=points, raters=raters, rows=rows, notes=notes)


class NeedsOption(UserError):
    """A fault in the ratings that an option settles. `remedies` says what each choice would do."""

    def __init__(self, cause: str, remedies: dict[str, ReadingOptions]) -> None:
        super().__init__(cause)
        self.remedies = remedies


def arrange(sheet: Worksheet, options: ReadingOptions) -> tuple[list[Variate], list[str]]:
    """The variables, and notes on how they were read, of which the first gives the layout."""
    by_row = {"long": _long, "unnamed": _long, "transposed": _transposed}
    counted = {"counts": _counts, "confusion": _confusion}
    layout = {**by_row, **counted}.get(options.complete_layout or "", _wide)
    description, found = layout(sheet, options)
    found = _selected(found, options.variable)
    rated = list(dict.fromkeys(column for each in found for column in each.source))
    keys = [*options.item, *filter(None, (options.rater, options.by, options.count))]
    used = {*sheet.find_all(keys, "An option"), *rated}
    if len(used) < len(keys) + len(rated):
        raise UserError("The item, the rater and the rating must be different columns.")
    for column in (column for column in rated if column.fault):
        row = next(n for n in range(len(sheet)) if column.text(n) == column.fault)
        raise UserError(f"Line {sheet.line(row)}: {ambiguity(column.text(row))}")
    parts = [(each.name, each.rated_part()) for each in found]
    if not (variables := [part for _, part in parts if part]):
        raise UserError("Agreement needs at least two items with two or more ratings each.")
    description += f" {options.by!r} names the variable." if options.by else ""
    notes = [description, *sheet.notes, *spelling_notes(rated)]
    if unused := [x for x in sheet.columns if x not in used and x.name not in (SOURCE, POSITION)]:
        notes.append(f"Not used: {quoted(unused, 30)}.")
    if thin := [name for name, part in parts if not part]:
        notes.append(f"Variables left out for having too few ratings: {listing(thin)}.")
    return variables, notes


def _selected(variables: list[Variate], wanted: Sequence[str]) -> list[Variate]:
    exact = {each.name: each for each in variables if each.name}
    loose = {"".join(headings.words(name)): each for name, each in exact.items()}
    chosen = []
    for name in dict.fromkeys(wanted):
        if not (found := exact.get(name) or loose.get("".join(headings.words(name)))):
            there = f"the variables are {listing(exact, 20)}" if exact else "there is only one"
            raise UserError(f"--variable names {name!r}, but {there}.")
        chosen.append(found)
    if (count := len(chosen or variables)) > MAX_VARIABLES:
        raise UserError(f"There are {count:,} variables; the limit is {MAX_VARIABLES}.")
    return chosen or variables


def _wide(sheet: Worksheet, options: ReadingOptions) -> tuple[str, list[Variate]]:
    """A row per item, and a column per rater, or per variable and rater as in `length_reader1`."""
    if options.layout == "variables":
        grid = rater_grid(headings.templates_of(sheet.columns), options.raters)
        if absent := set(options.raters).difference(*grid.values()):
            raise UserError(
                "With --layout variables, --raters gives the part of a heading that names a rater, "
                f"but no heading differs from another rater's only in {listing(sorted(absent))}."
            )
    else:
        grid = {"": {x.name: x for x in sheet.find_all(options.raters, "--raters")}}
        if len(grid[""]) < 2:
            raise UserError("--raters must name at least two columns.")
    items = sheet.find_all(options.item, "--item")
    by, count = sheet.find(options.by, "--by"), sheet.find(options.count, "--count")
    keys = [*items, *filter(None, [by])] if items else []
    rows, notes = _without_repeats(sheet, np.arange(len(sheet)), keys, options)
    if count:
        frequencies = _counts_in(sheet, [count])[rows, 0]
        _check_size(int(frequencies.sum()), sum(map(len, grid.values())))
        rows = np.repeat(rows, frequencies.astype(int))
    variables = []
    for (name, row), (part, chosen) in product(grid.items(), _split_rows(by, rows)):
        columns, title = list(row.values()), _named(name, part)
        points, labels = gather(columns, chosen)
        variables.append(Variate(points, labels, list(row), columns, title, chosen, notes=notes))
    what = f"stands for as many items as {quoted([count])} says" if count else "is an item"
    where = "is a column" if "" in grid else "has a column for each variable"
    return f"Each row {what}, and each rater {where}.", variables


def rater_grid(templates: headings.Templates, raters: Sequence[str]) -> RaterGrid:
    """The variables for which at least two of these raters have a column."""
    wanted = {tuple(headings.words(rater)): rater for rater in raters}
    grid: RaterGrid = {}
    used: set[Column] = set()
    for around, row in sorted(templates.items(), key=lambda entry: -len(entry[1])):
        found = {wanted.get(tuple(headings.words(part))): column for part, column in row.items()}
        columns = {rater: x for rater, x in found.items() if rater and x not in used}
        if len(columns) > 1 and (name := " ".join(around).strip()) not in grid:
            grid[name] = columns
            used.update(columns.values())
    return grid


def _long(sheet: Worksheet, options: ReadingOptions) -> tuple[str, list[Variate]]:
    """A row per rating, with or without a column that says who gave it."""
    items = sheet.find_all(options.item, "--item")
    ratings = sheet.find_all(options.rating, "--rating")
    rater, by = sheet.find(options.rater, "--rater"), sheet.find(options.by, "--by")
    within = [column for column in (rater, by) if column]
    rows = np.flatnonzero(np.any([column.filled for column in ratings], axis=0))
    if not len(rows):
        raise UserError(f"There are no ratings under {quoted(ratings)}.")
    for column in filter(None, (items[0], rater)):
        if len(blank := rows[column.spellings[rows] < 0]):
            raise UserError(f"Line {sheet.line(blank[0])} has nothing under {column.name!r}.")
    item, variables = _item_codes(items, within), []
    for rating in ratings:
        points, labels = gather([rating])
        keys = [*items, *within] if rater else []
        rated, notes = _without_repeats(sheet, np.flatnonzero(rating.filled), keys, options, item)
        for part, chosen in _split_rows(by, rated):
            table, raters, firsts = _pivot(item[chosen], rater, chosen, points[chosen, 0], options)
            name = _named("" if part and not ratings[1:] else rating.name, part)
            variable = Variate(table, labels, raters, [rating], name, firsts, (), [*notes])
            if rater and rater is sheet.source:
                variable.notes.extend(_unmatched(table, raters or [], items, firsts))
            variables.append(variable)
    who = f"{quoted([rater])} the rater" if rater else "the raters are not named"
    who = "each file or sheet a rater" if rater and rater is sheet.source else who
    what = f"{' with '.join(quoted([x]) for x in items)} is the item"
    return f"Each row is one rating: {what}, {who}, {quoted(ratings, 3)} the rating.", variables


def _item_codes(columns: Sequence[Column], within: Sequence[Column]) -> Codes:
    """Numbers the items. `may` and `May` are one item, unless it would then have too many rows."""
    exact = combined(*(column.spellings for column in columns))
    merged, others = codes_of(columns), [column.codes for column in within]
    collides = others and combined(merged, *others).max() < combined(exact, *others).max()
    overflows = np.bincount(merged + 1)[1:].max() > np.bincount(exact + 1)[1:].max()
    return exact if collides or overflows else merged


def _pivot(
    item: Codes, rater: Column | None, rows: Rows, points: Floats, options: ReadingOptions
) -> tuple[Floats, list[str] | None, Rows]:
    """Items by raters, the raters' names, and a row of the file for each item."""
    down, items = pd.factorize(item)
    who = rater.codes[rows] if rater else pd.Series(down).groupby(down).cumcount().to_numpy()
    across, raters = pd.factorize(who)
    unnamed = replace(options, layout="unnamed", rater=None, repeats=None)
    _check_size(len(items), len(raters), {"Ignore who gave each rating.": unnamed} if rater else {})
    table = np.full((len(items), len(raters)), np.nan, order="F")
    table[down, across] = points
    item_rows, rater_rows = np.empty(len(items), np.intp), np.empty(len(raters), np.intp)
    item_rows[down], rater_rows[across] = rows, rows
    return table, [rater.name_at(row) for row in rater_rows.tolist()] if rater else None, item_rows


def _unmatched(table: Floats, raters: list[str], items: list[Column], rows: Rows) -> Iterator[str]:
    for rater, column in zip(raters, table.T, strict=True):
        if len(absent := rows[np.isnan(column)]):
            ids = (" ".join(item.text(row) for item in items) for row in absent)
            yield f"Rated by others but not by {rater}: {listing(ids)}."


def _transposed(sheet: Worksheet, options: ReadingOptions) -> tuple[str, list[Variate]]:
    """A row per rater, and a column per item, as surveys are exported."""
    items = sheet.find_all(options.columns, "--columns")
    rater = sheet.find(options.rater, "--rater")
    rows, notes = _without_repeats(sheet, np.arange(len(sheet)), [rater] if rater else [], options)
    raters = [(rater and rater.name_at(row)) or f"line {sheet.line(row)}" for row in rows]
    # In `a_tone, a_pace, b_tone, b_pace`, part of each heading names the variable.
    grid = rater_grid(headings.templates_of(items), options.variable).values()
    groups = {x: [row[x] for row in grid if x in row] for x in options.variable}
    variables = []
    for name, group in ({x: y for x, y in groups.items() if y} or {"": items}).items():
        points, labels = gather(group, rows)
        variables.append(Variate(points.T, labels, raters, group, name or None, notes=notes))
    who = f", named under {quoted([rater])}" if rater else ""
    return f"Each row is a rater{who}, and each item is a column: {quoted(items, 3)}.", variables


def _counts(sheet: Worksheet, options: ReadingOptions) -> tuple[str, list[Variate]]:
    """A row per item, and a column per category. Each count becomes that many ratings."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = _counts_in(sheet, columns)
    totals = counts.sum(axis=1)
    _check_size(len(sheet), int(totals.max()))
    points = np.full((len(sheet), int(totals.max())), np.nan)
    places = np.tile(np.arange(len(columns), dtype=float), len(sheet))
    points[np.arange(points.shape[1]) < totals[:, None]] = places.repeat(counts.astype(int).ravel())
    scale = _categories(names(columns), options)
    description = f"Each row is an item, and {quoted(columns)} count the raters who chose each."
    return description, [Variate(points, scale, None, columns, scale=scale)]


def _confusion(sheet: Worksheet, options: ReadingOptions) -> tuple[str, list[Variate]]:
    """A confusion matrix. Rows go with columns by name, or by position if the names differ."""
    columns = sheet.find_all(options.columns, "--columns")
    counts = without_total_row(_counts_in(sheet, columns), len(columns))
    across = down = list(names(columns))
    first, source = sheet.columns[0], list(columns)
    if set(columns_named_as_rows(sheet)).intersection(columns):
        source.append(first)
        spelled = {label_key(name): name for name in across}
        down = [spelled.get(label_key(x), x) for x in map(first.name_at, range(len(counts)))]
    if len(down) != len(counts):
        raise UserError(
            f"A confusion matrix needs a row for each category, but {len(across)} columns have "
            f"{len(counts)} rows."
        )
    _check_size(int(counts.sum()), 2)
    labels = list(dict.fromkeys(across + down))
    cells = np.array([(labels.index(a), labels.index(b)) for a in down for b in across], float)
    scale = _categories(labels, options)
    points = cells.repeat(counts.astype(int).ravel(), axis=0)
    description = (
        "The table is a confusion matrix: each cell counts the items that one rater put in the "
        f"row's category and the other in the column's ({listing(labels, 6)})."
    )
    return description, [Variate(points, scale, ["rows", "columns"], source, scale=scale)]


def without_total_row(counts: Floats, fewest: int) -> Floats:
    is_total = len(counts) > fewest and (2 * counts[-1] == counts.sum(axis=0)).all()
    return counts[:-1] if is_total else counts


def columns_named_as_rows(sheet: Worksheet) -> list[Column]:
    """The columns whose headings are also the names of rows, if most of both are."""
    first, *others = sheet.columns
    if len(sheet) > 2 * len(others) or not first.is_unique:
        return []
    rows = {label_key(first.name_at(row)) for row in range(len(sheet))}
    found = [column for column in others if label_key(column.name) in rows]
    return found if len(found) > 1 and 2 * len(found) > max(len(others), len(sheet)) else []


def _counts_in(sheet: Worksheet, columns: Sequence[Column]) -> Floats:
    """An empty cell or a dash counts nobody. A count that is not known can't be taken for 0."""
    for column in columns:
        numbers = pd.to_numeric(column.values, errors="coerce")
        is_count = np.isfinite(numbers) & (numbers >= 0) & (numbers == numbers.round())
        is_count[[-1, *(n for n, text in enumerate(column.texts) if text in DASHES)]] = True
        if len(odd := np.flatnonzero(~is_count[column.spellings])):
            raise UserError(f"{sheet.cell(odd[0], column)}, but counts are whole numbers from 0.")
    return np.nan_to_num(gather(columns)[0])


def _categories(labels: Sequence[str], options: ReadingOptions) -> list[Value]:
    """Headings that are all numbers are points on a scale."""
    if len(labels) < 2:
        raise UserError("--columns must name a column for each of at least two categories.")
    numbers = [next(iter(readings_of(label).values()), None) for label in labels]
    distinct = list(dict.fromkeys(number for number in numbers if number is not None))
    return [*distinct] if len(distinct) == len(labels) and not options.no_header else [*labels]


def _named(variable: str, part: str | None) -> str | None:
    return ", ".join(filter(None, (variable, part))) or None


def _check_size(items: int, raters: int, remedies: dict[str, ReadingOptions] | None = None) -> None:
    if items * raters > MAX_CELLS:
        cause = f"{items:,} items by {raters:,} raters is over the limit of {MAX_CELLS:,} cells."
        raise NeedsOption(cause, remedies or {})


def _split_rows(by: Column | None, rows: Rows) -> list[tuple[str | None, Rows]]:
    """The rows of each variable that the column `by` names, or all of them."""
    if by is None:
        return [(None, rows)]
    if (count := by.n_values) > MAX_VARIABLES:
        raise UserError(f"{by.name!r} names {count:,} variables; the limit is {MAX_VARIABLES}.")
    groups = (rows[by.codes[rows] == code] for code in pd.unique(by.codes[rows]))
    return [(by.name_at(group[0]) or "(blank)", group) for group in groups]


def _without_repeats(
    sheet: Worksheet,
    rows: Rows,
    columns: list[Column],
    options: ReadingOptions,
    item: Codes | None = None,
) -> tuple[Rows, list[str]]:
    """The rows left when no two are alike in `columns`, and a note. --repeats says which stays."""
    if not columns:
        return rows, []
    spellings = [column.spellings for column in columns]
    key = combined(*spellings) if item is None else combined(item, codes_of(columns))
    # A row without an id repeats no other.
    keys = pd.Series(np.where(columns[0].spellings[rows] < 0, -1 - rows, key[rows]))
    repeated = keys.duplicated(keep="last" if options.repeats == "last" else "first").to_numpy()
    if not repeated.any():
        return rows, []
    if options.repeats:
        note = f"Rows left out as repeats, keeping the {options.repeats}: {repeated.sum():,}."
        return rows[~repeated], [note]
    second = rows[repeated.argmax()]
    first = rows[(keys == keys[repeated.argmax()]).argmax()]
    what = " and ".join(listing([f"{x.name} {x.name_at(second)}"]) for x in columns)
    raise NeedsOption(
        f"Lines {sheet.line(first)} and {sheet.line(second)} both have {what}, but a rater may "
        f"rate each item only once. Rows that repeat an earlier one: {repeated.sum():,}.",
        {f"Keep the {x} of repeated rows.": replace(options, repeats=x) for x in REPEATS},
    )
