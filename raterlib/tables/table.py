"""Text cells under a header, and the numbers in them."""

import re
from dataclasses import dataclass
from functools import cached_property

from raterlib.errors import UserError

# Digits, optionally grouped in threes, for each decimal mark.
NUMBER_FORMS = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d{1,2})?"
    )
    for mark, group in ((".", ","), (",", "."))
}

TYPOGRAPHY = str.maketrans("\u2212\uff0d\uff0e\uff0c\u00a0\u202f\u2019", "--.,  '")


@dataclass(frozen=True)
class Table:
    """Text cells under a header. `lines` numbers the rows as the file does."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    notes: tuple[str, ...]
    delimiter: str

    @cached_property
    def decimal_marks(self) -> frozenset[str]:
        """The decimal marks of those numbers in the table that can be read in one way only."""
        readings = map(readings_of, {cell for row in self.rows for cell in row})
        return frozenset(mark for found in readings if len(found) == 1 for mark in found)

    def number(self, text: str) -> float | None:
        """The number in a cell, or None. `1,234` is an error unless the file settles it."""
        readings = readings_of(text)
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), None)
        usual = "," if self.delimiter == ";" else "."
        marks = self.decimal_marks or ({usual} if usual in text else set())
        if len(marks) == 1:
            return readings[next(iter(marks))]
        line = next((n for n, row in zip(self.lines, self.rows, strict=True) if text in row), None)
        small, large = sorted(readings.values(), key=abs)
        raise UserError(
            f"{f'Line {line}: ' if line else ''}{text!r} could mean {small:g} or {large:g}. "
            f"Write it as {text}0 or as {large:g}."
        )


def readings_of(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark that makes it a number."""
    text = text.strip().translate(TYPOGRAPHY)
    return {
        mark: float(re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", "."))
        for mark, form in NUMBER_FORMS.items()
        if len(text) < 100 and form.fullmatch(text)
    }
