"""One column of a table, with each distinct text read once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Codes = NDArray[np.int32]
Value = float | str


@dataclass(frozen=True, eq=False)
class Column:
    """`spellings` numbers each row's exact text, with -1 for an empty cell.

    `values` has each spelling's number or label, or NaN if it means "missing", and then a last
    NaN for the -1. `texts` has the spellings themselves, unless there are very many.
    """

    name: str
    spellings: Codes
    values: NDArray[Any]
    texts: Sequence[str] | None

    @property
    def cells(self) -> NDArray[Any]:
        return self.values[self.spellings]

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @cached_property
    def codes(self) -> Codes:
        """As `spellings`, but spellings of one value share a number. A name may well be "NA"."""
        if self.texts is None:
            return self.spellings
        names = self.values[:-1].astype(object)
        names = np.where(pd.isna(names), np.array(self.texts, dtype=object), names)
        return np.append(pd.factorize(names)[0], -1).astype(np.int32)[self.spellings]

    @cached_property
    def n_codes(self) -> int:
        return int(self.codes.max()) + 1

    @cached_property
    def n_filled(self) -> int:
        """How many cells hold something other than a sign for "missing"."""
        return int(np.count_nonzero(pd.notna(self.values)[self.spellings]))

    @property
    def is_unique(self) -> bool:
        """Whether no two cells are spelled alike."""
        return len(self.values) - 1 == np.count_nonzero(self.spellings >= 0)

    def text(self, row: int) -> str:
        spelling = self.spellings[row]
        if self.texts is None:
            return show(self.values[spelling])
        return self.texts[spelling] if spelling >= 0 else ""


def show(value: object) -> str:
    """A rating or a name as a person would write it: 3, not 3.0."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
