"""Reads the file given to `--data`, as one table for the class or as a pool of raters to deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from autograder.coursework.tables import parse_table
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import OwnRatings, Unsuitable, as_csv
from autograder.issuing import own_layout
from autograder.issuing.own_labels import coded
from autograder.issuing.variants import about_the_data, dealer_for
from raterlib.errors import UserError
from raterlib.tables import Table, read_table
from raterlib.tables.tidy import listing, tidy

MAX_ROWS = 20_000
MAX_COLUMNS = 2_000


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
    path: Path,
    homework: Homework,
    example: str,
    *,
    labels: Sequence[str] = (),
    raters: Sequence[str] = (),
) -> OwnData:
    """Read an instructor's ratings. `example` is any table of the homework, as CSV.

    `labels` lists the file's labels from lowest to highest, and `raters` the raters' columns.
    Neither is needed where the file speaks for itself.
    """
    model, own = parse_table(example), homework.recipe.own
    frame, notes = tidy(_read(path, list(model.columns)))
    if own is None and (labels or raters):
        raise UserError(
            f"{homework.name} takes only a table with the columns {', '.join(model.columns)}, "
            "so --labels and --raters can't be used."
        )
    try:
        if own is None:
            data = _for_the_whole_class(frame, homework, model)
        else:
            data = _as_ratings(frame, homework, own, model, labels, raters)
    except Unsuitable as reason:
        raise UserError(f"{path.name} can't support the questions: {reason}.") from None
    return replace(data, notes=[f"{path.name}: {note}" for note in [*notes, *data.notes]])


def _read(path: Path, columns: list[str]) -> Table:
    read = read_table(path, header_hint=columns)
    for count, most, what in (
        (len(read.lines), MAX_ROWS, "rows"),
        (len(read.header), MAX_COLUMNS, "columns"),
    ):
        if count > most:
            raise UserError(f"{path.name} has {count:,} {what}. The limit is {most:,}.")
    return read


def _for_the_whole_class(frame: pd.DataFrame, homework: Homework, model: pd.DataFrame) -> OwnData:
    """The file's table, if it has the columns of `model` and passes the homework's check."""
    found, wanted = ([name.casefold() for name in table.columns] for table in (frame, model))
    if any(found.count(name) != 1 for name in wanted):
        raise Unsuitable(
            f"it needs the columns {', '.join(model.columns)}, once each, "
            f"but has {listing(frame.columns, 30)}"
        )
    unused = [name for name in frame.columns if name.casefold() not in wanted]
    frame = frame.iloc[:, [found.index(name) for name in wanted]].set_axis(model.columns, axis=1)
    _check_cells(frame, model)
    table = as_csv(frame.convert_dtypes())
    homework.recipe.check(Key(homework, parse_table(table)).facts)
    notes = [f"Left out, as the homework has no such column: {listing(unused)}."] if unused else []
    if homework.recipe.own:
        notes.append("The whole class gets this table. To deal each student a panel, add --raters.")
    return OwnData(table, False, notes)


def _check_cells(frame: pd.DataFrame, model: pd.DataFrame) -> None:
    """Where the homework's own tables have no gaps, or only numbers, so must this one."""
    for name, column in frame.items():
        if column.hasnans and not model[name].hasnans:
            raise Unsuitable(
                f"{name} must have no gaps, but has one on line {column.isna().idxmax()}"
            )
        is_text = column.notna() & pd.to_numeric(column, errors="coerce").isna()
        if is_text.any() and pd.api.types.is_numeric_dtype(model[name]):
            line, text = next(iter(column[is_text].items()))
            raise Unsuitable(f"{name} must hold numbers, but has {text!r} on line {line}")


def _as_ratings(
    frame: pd.DataFrame,
    homework: Homework,
    own: OwnRatings,
    model: pd.DataFrame,
    labels: Sequence[str],
    raters: Sequence[str],
) -> OwnData:
    """A table with the homework's own columns goes to the whole class, and any other is pooled."""
    if not (labels or raters):
        with suppress(Unsuitable):
            return _for_the_whole_class(frame, homework, model)
    references = own_layout.reference_columns(frame, own)
    others = frame.drop(columns=list(references.values()))
    if raters:
        columns = own_layout.named_columns(others, raters)
    elif not (columns := own_layout.rating_columns(others, own, labels)):
        raise Unsuitable("no column holds ratings. Name the raters' columns with --raters")
    ratings, reading = coded(frame[[*columns, *references.values()]], own, labels)
    rest, notes = others.drop(columns=columns), [reading]
    if not raters and set(model.columns.str.casefold()) <= set(frame.columns.str.casefold()):
        try:
            data = _for_the_whole_class(rest.join(ratings), homework, model)
            return replace(data, notes=[*notes, *data.notes])
        except Unsuitable as reason:
            notes.append(f"It can't go to the whole class as it stands: {reason}.")
    if len(rest.columns):
        notes.append(f"Not read as ratings: {listing(rest.columns)}.")
    wide = own_layout.by_item(ratings, rest, model.columns[0], bool(raters or references))
    pool, about = _pool(wide, own, references, model.columns[0])
    try:
        dealer_for(homework, pool).deal_default()
    except UserError as refusal:
        # How the file was read is often the real cause, so the notes go with the refusal.
        raise UserError("\n  ".join([str(refusal), *notes, *about])) from None
    told = f'The handout tells students: "{about_the_data(homework, pool=pool)}"'
    return OwnData(pool, True, [*notes, *about, told])


def _pool(
    wide: pd.DataFrame, own: OwnRatings, references: dict[str, str], item: str
) -> tuple[str, list[str]]:
    """The usable raters' ratings without their names, and notes on who is in it."""
    wide = wide.dropna(how="all")
    kept, notes = [], []
    for name, column in wide.drop(columns=list(references.values())).items():
        given = column.dropna().to_numpy()
        if 2 * len(given) <= len(wide):
            notes.append(f"Left out {name}, who rated only {len(given)} of {len(wide)} items.")
        elif reason := own.unusable(given):
            notes.append(f"Left out {name}, who {reason}.")
        else:
            kept.append(str(name))
    # Sorted by their ratings, so that the file's order of columns makes no difference.
    in_order = sorted(kept, key=lambda name: list(wide[name].fillna(-1)))
    pool = wide[[*in_order, *references.values()]]
    notes.append(
        f"Found {len(pool)} items and {len(kept)} raters to deal panels from: {listing(kept, 30)}. "
        "Students never see their names."
    )
    if blanks := int(pool.isna().to_numpy().sum()):
        notes.append(
            f"Blank ratings: {blanks}. A panel's table leaves out the items that it lacks."
        )
    hidden = [f"rater {number}" for number in range(1, len(kept) + 1)]
    pool = pool.set_axis([*hidden, *references], axis="columns").astype("Int64")
    return as_csv(pool.rename_axis(item).reset_index()), notes
