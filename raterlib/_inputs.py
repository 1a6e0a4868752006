"""The shapes that ratings arrive in, checked and reduced to one: a row of values per rater."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

Column: TypeAlias = "Sequence[Any] | NDArray[Any] | pd.Series[Any] | pd.Categorical"
Table: TypeAlias = pd.DataFrame | NDArray[Any] | Sequence[Sequence[Any]] | Mapping[Any, Any]
Missing = Literal["drop", "keep"]

NUMERIC_KINDS = "biuf"
MAX_CELLS = 100_000_000


class Ratings(NamedTuple):
    """Ratings as given. Each block is one rater's values, or a raters-by-items array."""

    blocks: list[Any]
    raters: list[Hashable]


def from_pair(x: Column, y: Column) -> Ratings:
    first, second = column_values(x, "x"), column_values(y, "y")
    if len(first) != len(second):
        raise ValueError(
            f"x and y must rate the same items, but x has {len(first)} ratings and y has "
            f"{len(second)}. Mark a missing rating with None or NaN."
        )
    if isinstance(x, pd.Series) and isinstance(y, pd.Series):
        if not x.index.equals(y.index):
            raise ValueError(
                "x and y are Series with different indexes, so their ratings may not line up. "
                "Align them with x.align(y), or pass arrays to pair them by position."
            )
        if x.name is not None and y.name is not None and x.name != y.name:
            return Ratings([first, second], [x.name, y.name])
    return Ratings([first, second], ["x", "y"])


def from_table(table: Table) -> Ratings:
    if isinstance(table, Mapping):
        table = pd.DataFrame(table)
    if not isinstance(table, pd.DataFrame):
        values = _as_array(table, "table")
        _check_shape(values.shape)
        return Ratings([values.T], list(range(values.shape[1])))
    _check_shape(table.shape)
    raters: list[Hashable] = list(table.columns.tolist())
    if len(set(raters)) < len(raters):
        repeated = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"table has more than one column named {repeated!r}. Rename or drop one.")
    if all(isinstance(dtype, np.dtype) for dtype in table.dtypes.tolist()):
        return Ratings([table.to_numpy().T], raters)
    # Joining pandas' own column types is slow, and would lose a categorical's order.
    return Ratings([column_values(column, "table") for _, column in table.items()], raters)


def from_long(
    frame: pd.DataFrame, *, item: Hashable, rater: Hashable, rating: Hashable
) -> pd.DataFrame:
    """A row per item and a column per rater, both in order of first appearance.

    A rater who rated an item twice is refused, because no way of merging the two is neutral.

    >>> calls = pd.DataFrame({"rep": [1, 1, 2], "by": ["A", "B", "A"], "call": [0.0, 1.0, 1.0]})
    >>> from_long(calls, item="rep", rater="by", rating="call").to_numpy().tolist()
    [[0.0, 1.0], [1.0, nan]]
    """
    for role, name in {"item": item, "rater": rater, "rating": rating}.items():
        if sum(column == name for column in frame.columns) != 1:
            raise ValueError(f"{role}={name!r} must name one of {list(frame.columns)!r}.")
    if len({item, rater, rating}) < 3:
        raise ValueError("item, rater and rating must name three different columns.")
    if frame.empty:
        raise ValueError("frame is empty: it needs a row for each rating.")
    (rows, items), (columns, raters) = (pd.factorize(frame[name]) for name in (item, rater))
    if (unnamed := (rows < 0) | (columns < 0)).any():
        raise ValueError(f"Row {frame.index[unnamed][0]} does not say which item or which rater.")
    if len(items) * len(raters) > MAX_CELLS:
        raise ValueError(
            f"{len(items):,} items by {len(raters):,} raters is over the limit of "
            f"{MAX_CELLS:,} cells. Check that item and rater name the right columns."
        )
    cells, positions = columns * len(items) + rows, np.arange(len(frame))
    source = np.full((len(raters), len(items)), -1)
    source.ravel()[cells] = positions
    if np.count_nonzero(source >= 0) < len(frame):
        repeats = np.flatnonzero(source.take(cells) != positions)
        raise ValueError(
            f"Rater {raters[columns[repeats[0]]]} rated item {items[rows[repeats[0]]]} more than "
            "once. Keep one rating for each item and rater."
        )
    values = frame[rating].array
    wide = {name: values.take(at, allow_fill=True) for name, at in zip(raters, source, strict=True)}
    table = pd.DataFrame(wide, index=pd.Index(items, name=item), copy=False)
    table.columns.name = rater
    return table


def _check_shape(shape: tuple[int, ...]) -> None:
    if 0 in shape:
        raise ValueError("table is empty: it needs a row per item and a column per rater.")
    if len(shape) != 2 or shape[1] < 2:
        raise ValueError(
            "table must have a row per item and a column for each of at least two raters, "
            f"but its shape is {shape}."
        )


def column_values(column: Column, name: str) -> Any:
    """One rater's ratings as a NumPy or pandas array."""
    values: Any = column.values if isinstance(column, pd.Series) else column
    # Text is hashed twice as fast from the NumPy array that a StringArray wraps.
    if isinstance(values, pd.arrays.StringArray):
        values = np.asarray(values)
    elif not isinstance(values, ExtensionArray):
        values = _as_array(values, name)
    if values.ndim != 1:
        raise ValueError(f"{name} must hold one rating per item, but its shape is {values.shape}.")
    if len(values) == 0:
        raise ValueError(f"{name} is empty: it needs at least one rating.")
    return values


def _as_array(data: Any, name: str) -> NDArray[Any]:
    if type(data) is np.ndarray:
        return data
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data)
    # NumPy would turn NaN and numbers into text if they stood beside text.
    if isinstance(data, list | tuple) and data and isinstance(data[0], str):
        return np.array(data, dtype=object)
    try:
        values = np.asarray(data)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Fill the gaps with None.") from None
    if values.ndim == 0:
        raise TypeError(
            f"{name} must be a list, array or pandas object, not {type(data).__name__}."
        )
    return np.array(data, dtype=object) if values.dtype.kind in "US" else values


def whole_counts(counts: Table, layout: str) -> NDArray[Any]:
    """The counts as an array of integers or floats, checked to be a table of whole numbers."""
    if isinstance(counts, pd.DataFrame) and "All" in counts.index and "All" in counts.columns:
        raise ValueError("counts includes the 'All' totals. Tabulate without margins=True.")
    try:
        cells = np.asarray(counts)
        integers = cells.dtype.kind in "iu"
        cells = cells if integers else cells.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"counts must be a table of numbers, with {layout}.") from None
    if cells.ndim != 2 or cells.size == 0:
        raise ValueError(f"counts must have {layout}, but its shape is {cells.shape}.")
    whole = integers or (cells.max() < np.inf and (np.rint(cells) == cells).all())
    if not (whole and cells.min() >= 0):
        raise ValueError("counts must hold whole numbers of cases, none negative or missing.")
    return cells


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
