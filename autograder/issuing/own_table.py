"""Reads the file given to `--data`, as one table for the class or as a pool of raters to deal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from autograder.coursework.tables import parse_table
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import OwnRatings, Unsuitable, as_csv
from autograder.issuing.own_labels import codes_for, known_codes, spelling
from autograder.issuing.variants import PanelDealer
from raterlib.errors import UserError
from raterlib.ratings.arrangement import NeedsOption, Variate, arrange
from raterlib.ratings.cell_values import BLANKS, DASHES, label_key, without_footer
from raterlib.ratings.columns import Column, listing
from raterlib.ratings.reader import read_ratings
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.ratings.sources import RatingsSource
from raterlib.ratings.worksheet import Worksheet
from raterlib.tables import Table, read_table

MAX_ROWS = 20_000
NO_OPTIONS = ReadingOptions()


@dataclass(frozen=True)
class OwnData:
    """An instructor's file, as clean CSV, with notes on how it was read.

    If `is_pool`, then `table` holds the items' numbers, a nameless column for each rater, and the
    homework's reference columns. Otherwise it is the one table that the whole class gets.
    """

    table: str
    is_pool: bool
    notes: list[str]


def read_own_data(
    paths: Sequence[Path], homework: Homework, example: str, options: ReadingOptions = NO_OPTIONS
) -> OwnData:
    """Read an instructor's ratings. `example` is any table of the homework, as CSV."""
    model, own = parse_table(example), homework.recipe.own
    name, notes = RatingsSource(paths).title, []
    is_one_table = not (paths[1:] or options.sheet[1:] or set(options.given()) - {"sheet", "order"})
    try:
        if own is None:
            if options.order or not is_one_table:
                raise Unsuitable("this homework takes one table, with no option but --sheet")
            return _for_the_whole_class(paths[0], options, homework, model)
        try:
            if is_one_table:
                return _for_the_whole_class(paths[0], options, homework, model)
        except Unsuitable as reason:
            if not isinstance(reason, _OtherColumns):
                notes.append(f"It can't go to the whole class as it stands: {reason}.")
        return _as_pool(_ClassFiles(paths, own), homework, options, model.columns[0], notes)
    except Unsuitable as reason:
        raise UserError(f"{name} can't support the questions: {reason}.") from None


class _OtherColumns(Unsuitable):
    """The file does not have the homework's own columns."""


def _check_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Unsuitable(f"it has {rows:,} rows, and the limit is {MAX_ROWS:,}")


def _for_the_whole_class(
    path: Path, options: ReadingOptions, homework: Homework, model: pd.DataFrame
) -> OwnData:
    """The file's table, if it has the columns of `model` and passes the homework's check.

    It may be meant for cleaning, so its text stays as typed. With no model, any columns will do.
    """
    sheet, own = next(iter(options.sheet), None), homework.recipe.own
    table = read_table(path, header_hint=list(model.columns), sheet=sheet, as_typed=not own)
    _check_size(len(table.lines))
    wanted, found = list(model.columns) or table.header, list(map(str.casefold, table.header))
    if any(found.count(name.casefold()) != 1 for name in wanted):
        needed, there = listing(wanted, 30), listing(table.header, 30)
        raise _OtherColumns(f"it needs the columns {needed}, once each, but has {there}")
    table, frame = table if model.empty else without_footer(table), pd.DataFrame()
    for place, name in enumerate(wanted):
        cells = table.columns[found.index(name.casefold())]
        if own and place:
            codes = known_codes(own, options.order)
            cells = [str(codes.get(spelling(cell), cell)) for cell in cells]
        frame[name] = _typed(table, name, cells, model.get(name))
    csv, notes = as_csv(frame.convert_dtypes()), list(table.notes)
    homework.recipe.check(Key(homework, parse_table(csv)).facts)
    if unused := [x for x in table.header if x.casefold() not in map(str.casefold, wanted)]:
        notes.append(f"Left out, as the homework has no such column: {listing(unused)}.")
    if own:
        notes.append("The whole class gets this table. To deal each student a panel, add --raters.")
    return OwnData(csv, False, notes)


def _typed(
    table: Table, name: str, cells: Sequence[str], model: "pd.Series[Any] | None"
) -> list[Any]:
    """Numbers where the model has them. With no model, a column with a word or 07030 is text."""
    if model is None:
        has_numbers = all(table.readings(x) and not re.match(r"0\d", x) for x in set(cells) - {""})
    else:
        has_numbers = pd.api.types.is_numeric_dtype(model)
    if not has_numbers:
        return [cell or None for cell in cells]
    numbers = [table.number(cell.strip().removesuffix("%")) for cell in cells]
    for line, cell, number in zip(table.lines, cells, numbers, strict=True):
        if number is None and label_key(cell) not in BLANKS | DASHES:
            raise Unsuitable(f"{name} must hold numbers, but has {cell!r} on line {line}")
        if number is None and model is not None and not model.hasnans:
            raise Unsuitable(f"{name} must have no gaps, but has one on line {line}")
    return numbers


class _ClassFiles(RatingsSource):
    """Sets aside the columns that the homework needs beside the raters', such as the outcome."""

    def __init__(self, paths: Sequence[Path], own: OwnRatings) -> None:
        super().__init__(paths)
        self.own = own

    def worksheet(self, options: ReadingOptions) -> Worksheet:
        sheet, references = super().worksheet(options), []
        _check_size(len(sheet))
        for name, others in self.own.references.items():
            found = _headed(sheet, [name]) or _headed(sheet, others)
            if len(found) != 1:
                there = listing(column.name for column in sheet.columns)
                raise Unsuitable(f"it needs one column headed {name}, but has {there}")
            references += found
        columns = [column for column in sheet.columns if column not in references]
        return replace(sheet, columns=columns, references=references, is_one_question=True)


def _headed(sheet: Worksheet, headings: Sequence[str]) -> list[Column]:
    return [x for x in sheet.columns if spelling(x.name) in map(spelling, headings)]


def _as_pool(
    files: _ClassFiles, homework: Homework, options: ReadingOptions, item: str, notes: list[str]
) -> OwnData:
    """`item` is the homework's heading for the items' numbers."""
    own = files.own
    reading = read_ratings(files, options, _one_variable)
    sheet, ratings = reading.result
    codes, meanings = codes_for([*ratings.source, *sheet.references], sheet, own, options.order)
    values = dict(enumerate(ratings.labels)) if ratings.labels else {x: x for x in codes}
    by_point = {point: codes.get(value) for point, value in values.items()}
    wide = pd.DataFrame(ratings.points, columns=ratings.raters).map(by_point.get)
    for name, column in zip(own.references, sheet.references, strict=True):
        if ratings.rows is None:
            raise Unsuitable(f"it needs a row for each item, to give its {name}")
        wide[name] = [codes.get(cell) for cell in column.cells[ratings.rows].tolist()]
    numbers = _item_numbers(sheet, ratings, reading.options, item)
    pool, about = _pool(wide.astype(float).set_axis(numbers).sort_index(), own, item)
    notes += [*reading.notes, *ratings.notes, meanings, *about]
    dealer = PanelDealer(homework, pool)
    try:
        dealer.deal_default()
    except UserError as refusal:
        # How the file was read is often the real cause, so the notes go with the refusal.
        raise UserError("\n  ".join([str(refusal), *notes])) from None
    told = f'The handout tells students: "{dealer.about}"'
    return OwnData(pool, True, [*notes, told])


def _one_variable(
    variables: list[Variate], sheet: Worksheet, options: ReadingOptions
) -> tuple[Worksheet, Variate]:
    if variables[1:]:
        each = {f"Use {x.name!r}.": replace(options, variable=(x.name or "",)) for x in variables}
        raise NeedsOption("The file has ratings of several variables.", each)
    if not variables[0].raters or variables[0].scale:
        raise UserError("Panels can be dealt only from a file that says who gave each rating.")
    return sheet, variables[0]


def _item_numbers(
    sheet: Worksheet, ratings: Variate, options: ReadingOptions, item: str
) -> list[int]:
    """Items keep their own whole numbers. Any other ids could be names, so they are replaced."""
    others = [x for x in sheet.columns if x not in ratings.source and not x.holds_times]
    varied = [column for column in others if column.n_values > len(sheet) / 4]
    likeliest = sorted(varied, key=lambda column: not column.is_unique)[:1]
    ids = sheet.find_all(options.item, "--item") or _headed(sheet, [item]) or likeliest
    if len(ids) == 1 and ratings.rows is not None:
        if not (ids[0].is_unique or options.item or options.by):
            arrange(sheet, replace(options, item=(ids[0].name,)))  # This names the repeated rows.
        numbers = pd.to_numeric(pd.Series(ids[0].cells[ratings.rows]), errors="coerce")
        if numbers.is_unique and ((numbers % 1 == 0) & (numbers.abs() < 2**31)).all():
            return numbers.astype("int64").tolist()
    return list(range(1, len(ratings.points) + 1))


def _pool(wide: pd.DataFrame, own: OwnRatings, item: str) -> tuple[str, list[str]]:
    """The usable raters' ratings without their names, and notes on who is in it."""
    kept, notes = [], []
    for name, column in wide.drop(columns=list(own.references)).items():
        given = column.dropna().to_numpy()
        if 2 * len(given) <= len(wide):
            notes.append(f"Left out {name}, who rated only {len(given)} of {len(wide)} items.")
        elif reason := own.unusable(given):
            notes.append(f"Left out {name}, who {reason}.")
        else:
            kept.append(str(name))
    # Sorted by their ratings, so that the file's order of columns makes no difference.
    in_order = sorted(kept, key=lambda name: list(wide[name].fillna(-1)))
    pool = wide[[*in_order, *own.references]]
    notes.append(
        f"Found {len(pool)} items and {len(kept)} raters to deal panels from: {listing(kept, 30)}. "
        "Students never see their names."
    )
    if blanks := int(pool.isna().to_numpy().sum()):
        notes.append(
            f"Blank ratings: {blanks}. A panel's table leaves out the items that it lacks."
        )
    hidden = [f"rater {number}" for number in range(1, len(kept) + 1)]
    pool = pool.set_axis([*hidden, *own.references], axis="columns").astype("Int64")
    return as_csv(pool.rename_axis(item).reset_index()), notes
