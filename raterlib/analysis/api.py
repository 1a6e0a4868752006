"""`raterlib.analyze`, and the same for the command."""

import os
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from raterlib._inputs import Table as Ratings, check_choice
from raterlib.errors import UserError
from raterlib.tables import Table, read_table
from raterlib.text import printable

from .options import LAYOUTS, LEVELS, REPEATS, Options
from .reading import read_ratings
from .report import Analysis, analysis_of

Names = Hashable | Iterable[Hashable]


def analyze(
    table: "Ratings | str | os.PathLike[str]",
    *,
    layout: str | None = None,
    raters: Names = (),
    item: Names = (),
    rater: Hashable = None,
    rating: Names = (),
    columns: Names = (),
    count: Hashable = None,
    by: Hashable = None,
    variable: Names = (),
    repeats: str | None = None,
    level: str | None = None,
    order: Names = (),
    missing: Names = (),
    serial: bool = False,
    sheet: str | None = None,
    no_header: bool = False,
) -> Analysis:
    """How well do the raters in this table agree? This is `raterlib analyze`, from Python.

    `table` is a DataFrame, an array, or the path of a CSV, TSV or xlsx file. The keywords are the
    command's options, with lists where it has commas. If the table could be read in more than one
    way, the error shows each likely reading, with the call that gives it.

    >>> result = analyze({"Ann": list("aabbc"), "Bob": list("aabcc")})
    >>> result.coefficients["value"].round(3).head(2).to_dict()
    {'cohen_kappa': 0.706, 'scott_pi': 0.697}
    """
    check_choice("layout", layout, (None, *LAYOUTS))
    check_choice("level", level, (None, *LEVELS))
    check_choice("repeats", repeats, (None, *REPEATS))
    if not isinstance(table, str | os.PathLike | pd.DataFrame):
        table = pd.DataFrame(table)
    options = Options(
        sheet=sheet,
        no_header=no_header,
        layout=layout,
        raters=_texts(raters),
        item=_texts(item),
        rater=_text(rater) or None,
        rating=_texts(rating),
        columns=_texts(columns),
        count=_text(count) or None,
        by=_text(by) or None,
        variable=_texts(variable),
        repeats=repeats,
        level=level,
        order=_texts(order) or (() if level == "nominal" else _declared_order(table)),
        missing=_texts(missing),
        serial=serial,
    )
    if not isinstance(table, pd.DataFrame):
        return analyze_file(Path(table), options, partial(_as_call, repr(os.fspath(table))))
    text = _as_table(table)
    return analysis_of("table", read_ratings(lambda _: text, options, partial(_as_call, "table")))


def analyze_file(path: Path, options: Options, spell: Callable[[Options], str]) -> Analysis:
    """`spell` writes options as the user would give them, for the message of a stop."""

    def load(given: Options) -> Table:
        return read_table(path, has_header=not given.no_header, sheet=given.sheet)

    return analysis_of(printable(path.name), read_ratings(load, options, spell))


def _as_call(source: str, options: Options) -> str:
    return f"raterlib.analyze({', '.join([source, *options.as_keywords()])})"


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_text, value)).strip()
    if isinstance(value, float | np.floating) and np.isfinite(value):
        # With a fourth decimal, 1.234 can't be taken for a thousand and more.
        text = str(value).removesuffix(".0")
        return text + "0" * (text[-4:-3] == ".")
    is_missing = pd.api.types.is_scalar(value) and pd.isna(np.array(value, dtype=object))
    return "" if is_missing else str(value).replace("\0", "").strip()


def _texts(names: Names) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        return () if names is None else (_text(names),)
    return tuple(map(_text, names))


def _declared_order(table: object) -> tuple[str, ...]:
    """The scale of a DataFrame's ordered categoricals, if they all have the same one."""
    kinds = table.dtypes if isinstance(table, pd.DataFrame) else ()
    scales = {
        _texts(x.categories) for x in kinds if isinstance(x, pd.CategoricalDtype) and x.ordered
    }
    return scales.pop() if len(scales) == 1 else ()


def _as_table(frame: pd.DataFrame) -> Table:
    """The frame as it would be saved, so that it is read exactly as a file is."""
    if frame.empty:
        raise UserError("The table is empty.")
    has_own_index = any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index)
    is_square = frame.index.equals(frame.columns) and not isinstance(frame.index, pd.RangeIndex)
    levels = range(frame.index.nlevels if has_own_index or is_square else 0)
    parts = [(frame.index.names[n], pd.Series(frame.index.get_level_values(n))) for n in levels]
    columns = []
    for _, values in [*parts, *frame.items()]:
        try:
            codes, distinct = pd.factorize(values)
        except TypeError:  # A list of tags in a cell can't be hashed.
            codes, distinct = pd.factorize(values.map(_text))
        columns.append(np.array([*map(_text, distinct), ""], dtype=object)[codes].tolist())
    header = (*(_text(name) for name, _ in parts), *map(_text, frame.columns))
    if isinstance(frame.columns, pd.RangeIndex):
        header = (*header[: len(parts)], *(f"rater {n}" for n in frame.columns))
    return Table(header, tuple(columns), range(1, len(frame) + 1))
