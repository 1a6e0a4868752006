"""Reads an instructor's own table, and refuses one that can't support the questions."""

from pathlib import Path

import pandas as pd

from autograder.coursework.tables import parse_table
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Unsuitable
from autograder.issuing.variants import as_csv
from raterlib.errors import UserError
from raterlib.tables import read_table
from raterlib.tables.tidy import tidy

MAX_ROWS = 20_000


def read_own_table(path: Path, homework: Homework, example: str) -> tuple[str, list[str]]:
    """The table as clean CSV with the columns of `example`, and notes on how it was read."""
    model = parse_table(example)
    columns = list(model.columns)
    read = read_table(path, header_hint=columns)
    if len(read.rows) > MAX_ROWS:
        raise UserError(f"{path.name} has {len(read.rows):,} rows. The limit is {MAX_ROWS:,}.")
    found, wanted = [name.casefold() for name in read.header], [c.casefold() for c in columns]
    if any(found.count(name) != 1 for name in wanted):
        raise UserError(
            f"{path.name} needs the columns {', '.join(columns)}, once each, "
            f"but has {', '.join(read.header)}."
        )
    frame, notes = tidy(read)
    if unused := [name for name in read.header if name and name.casefold() not in wanted]:
        notes.append(f"Left out, as the homework has no such column: {', '.join(unused)}.")
    frame = frame.iloc[:, [found.index(name) for name in wanted]].set_axis(columns, axis="columns")
    table = as_csv(frame.convert_dtypes())
    try:
        _check_cells(frame, model)
        homework.recipe.check(Key(homework, parse_table(table)).facts)
    except Unsuitable as reason:
        raise UserError(f"{path.name} can't support the questions: {reason}.") from None
    return table, [f"{path.name}: {note}" for note in notes]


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
