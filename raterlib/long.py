"""Long data, with one row per rating, reshaped into the table that the statistics take."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

MAX_CELLS = 100_000_000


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
