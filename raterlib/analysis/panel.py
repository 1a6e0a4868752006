"""The ratings ready for analysis: checked, and placed on their scale."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from raterlib.errors import UserError
from raterlib.tables import Table, read_table
from raterlib.tables.tidy import label_key, listing, show, tidy

from .layout import Arranged, arrange
from .options import Options

MOST_GRADES = 11  # 0 to 10
MAX_CATEGORIES = 500
MISSING_CODES = {-9999, -999, -99, -9, 88, 99, 888, 999, 9999}
LEVEL_NOTES = {
    "binary": "The ratings take two values: {}.",
    "nominal": "The ratings are categories with no order: {}.",
    "ordinal": "The ratings are ordered grades: {}.",
    "interval": "The ratings are measurements, from {}.",
}


@dataclass(frozen=True)
class Panel:
    """`table` is items by raters, in numbers. `labels` names them, unless they are measurements."""

    table: pd.DataFrame
    labels: dict[float, str]
    level: str
    layout: str
    notes: list[str]

    @property
    def raters(self) -> list[str]:
        return list(self.table.columns)

    @property
    def n_missing(self) -> int:
        return int(np.isnan(self.table.to_numpy()).sum())


def read_panel(path: Path, options: Options) -> Panel:
    file = read_table(path)
    frame, tidy_notes = tidy(file, options.missing)
    arranged = arrange(frame, options)
    notes = [*file.notes, *arranged.notes, *tidy_notes]
    table = _rated_part(arranged.table, notes)
    seen = pd.unique(table.to_numpy().ravel())
    values = [value if isinstance(value, str) else float(value) for value in seen[pd.notna(seen)]]
    if options.order:
        values = _declared_order(values, options.order, file, arranged)
    else:
        if options.level is None:
            _refuse_odd_values(values, arranged)
        values.sort(
            key=lambda value: (True, label_key(value)) if isinstance(value, str) else (False, value)
        )
    level = _level(values, options)
    notes.append(_level_note(level, values, options))
    if level == "interval" and not options.order:
        return Panel(table.astype(float), {}, level, arranged.layout, notes)
    if len(values) > MAX_CATEGORIES:
        raise UserError(
            f"The ratings take {len(values):,} different values ({listing(values, 3)}), and the "
            f"limit for categories is {MAX_CATEGORIES}. Check the raters' columns and --level."
        )
    points, labels = _on_scale(table, values)
    return Panel(points, labels, level, arranged.layout, notes)


def _rated_part(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    raters, items = table.count().to_numpy() > 0, table.count(axis=1).to_numpy() > 0
    if (table.count(axis=1) > 1).sum() < 2:
        raise UserError("Agreement needs at least two items with two or more ratings each.")
    if not np.all(raters):
        notes.append(f"Left out for giving no ratings: {listing(table.columns[~raters])}.")
    if not np.all(items):
        notes.append(f"Items left out for having no ratings: {np.count_nonzero(~items):,}.")
    return table.loc[items, raters]


def _on_scale(table: pd.DataFrame, values: list[Any]) -> tuple[pd.DataFrame, dict[float, str]]:
    """Numbers in rising order keep their values; any other labels get their rank."""
    keep = _all_numbers(values) and values == sorted(values)
    points = np.array(values if keep else range(1, len(values) + 1), dtype=float)
    cells = table.to_numpy()
    ranks = pd.Index(values).get_indexer(pd.Index(cells.ravel())).reshape(cells.shape)
    placed = pd.DataFrame(np.append(points, np.nan)[ranks], columns=table.columns)
    return placed, dict(zip(points.tolist(), map(show, values), strict=True))


def _all_numbers(values: list[Any]) -> bool:
    return not any(isinstance(value, str) for value in values)


def _where(arranged: Arranged, is_odd: Callable[[Any], bool], values: list[Any]) -> str:
    """The first cell of the file that holds an odd value."""
    odd = [value for value in values if is_odd(value)]
    row, column = np.argwhere(arranged.source.isin(odd).to_numpy())[0]
    cells = arranged.source.iloc[:, column]
    return f"Line {cells.index[row]} has {show(cells.iloc[row])!r} under {cells.name!r}"


def _refuse_odd_values(values: list[Any], arranged: Arranged) -> None:
    numbers = [value for value in values if not isinstance(value, str)]
    if numbers and len(numbers) < len(values):
        text_is_rare = arranged.source.isin(numbers).sum().sum() * 2 > arranged.source.count().sum()
        where = _where(arranged, lambda value: isinstance(value, str) == text_is_rare, values)
        raise UserError(
            f"{where}, but most ratings are {'numbers' if text_is_rare else 'labels'}. Correct it, "
            "list it under --missing, or use --level nominal if it is a category of its own."
        )
    ordinary = [number for number in numbers if number not in MISSING_CODES]
    if len(ordinary) > 1:
        low, high = min(ordinary), max(ordinary)
        reach = 3 * (high - low)
        codes = [number for number in numbers if not low - reach <= number <= high + reach]
        if codes:
            raise UserError(
                f"{_where(arranged, codes.__contains__, values)}, but the other ratings run from "
                f"{show(low)} to {show(high)}. If it means 'not rated', add "
                f"--missing={','.join(map(show, codes))}. If it is a rating, give the --level."
            )


def _declared_order(
    values: list[Any], order: tuple[str, ...], file: Table, arranged: Arranged
) -> list[Any]:
    spelled = {label_key(value): value for value in values if isinstance(value, str)}
    scale = [
        spelled.get(label_key(text), text) if (number := file.number(text)) is None else number
        for text in order
    ]
    if len(set(scale)) < len(scale):
        raise UserError("--order must list each label once.")
    if not set(values) <= set(scale):
        where = _where(arranged, lambda value: value not in scale, values)
        raise UserError(f"{where}, which is not in --order ({listing(scale)}).")
    return scale


def _level(values: list[Any], options: Options) -> str:
    can_be_ordered = bool(options.order) or _all_numbers(values)
    if options.level == "interval" and can_be_ordered:
        return "interval"
    if len(values) <= 2:
        return "binary"
    if options.level in ("ordinal", "interval") and not can_be_ordered:
        raise UserError(
            f"--level {options.level} needs the order of the labels ({listing(values)}). "
            "List them from lowest to highest with --order."
        )
    if options.level or not can_be_ordered:
        return options.level or "nominal"
    if options.order or (len(values) <= MOST_GRADES and all(value % 1 == 0 for value in values)):
        return "ordinal"
    return "interval"


def _level_note(level: str, values: list[Any], options: Options) -> str:
    if len(values) == 1:
        return f"Every rating is {show(values[0])}."
    scale = f"{show(values[0])} to {show(values[-1])}" if level == "interval" else listing(values)
    note = LEVEL_NOTES[level].format(scale)
    if level in ("ordinal", "interval") and not _all_numbers(values):
        return f"{note} They count as 1 to {len(values)}."
    if options.level or options.order or level == "binary":
        return note
    if level == "nominal":
        return f"{note} If they have one, give it with --order."
    if any(value % 1 for value in values):
        return note
    return f"{note} If the numbers are only codes for categories, add --level nominal."
