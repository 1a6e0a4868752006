"""How a homework's tables are made."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from autograder.coursework.tables import parse_table, text_columns

# Whatever a homework works out from one table. Each homework has its own type for it.
Facts = Any


class Unsuitable(ValueError):
    """A table can't support the homework's questions. The text says why."""


@dataclass(frozen=True)
class Pool:
    """A class's ratings, as codes and without names. Each array has a row per item.

    Args:
        items: The items' numbers, in rising order.
        ratings: A column per rater, with NaN where they gave no rating.
        references: A column for each of `OwnRatings.references`, in the same way.
    """

    items: NDArray[np.float64]
    ratings: NDArray[np.float64]
    references: NDArray[np.float64]

    def rated_by(self, raters: Sequence[int]) -> NDArray[np.int64]:
        """The items that all these raters rated: the number, their ratings, then the references."""
        rows = np.column_stack([self.items, self.ratings[:, raters], self.references])
        return np.asarray(rows[~np.isnan(rows).any(axis=1)], dtype=np.int64)

    def some_items(self, generator: np.random.Generator) -> "Pool":
        """At least three quarters of the items, so that panels differ in more than their raters."""
        count = len(self.items)
        size = generator.integers(count - count // 4, count + 1)
        kept = np.sort(generator.choice(count, size, replace=False))
        return Pool(self.items[kept], self.ratings[kept], self.references[kept])


@dataclass(frozen=True)
class OwnRatings:
    """How a class's own ratings become tables, with a different panel of raters for each student.

    The first column of the homework's tables must number the items.

    Args:
        labels: For each code that the tables use, from lowest to highest, the words that can only
            mean that code. The first word is its name in messages.
        draw: Makes one table from a NumPy generator and the `Pool`. It raises `Unsuitable` if it
            can't.
        check: Raises `Unsuitable` for a panel that `Recipe.check` allows but that is best avoided.
        commonest: The code that most ratings should have. A file of bare codes in which another
            is commoner may be coded the other way round, so the instructor is asked.
        references: The columns that are not a rater's, such as the true outcome, each with the
            other headings that it may have.
        unusable: Says why a rater with these ratings can be on no panel, or gives None.
        about: What the handout must add about this pool, such as that a rater is simulated.
    """

    labels: Mapping[int, Sequence[str]]
    draw: Callable[[np.random.Generator, Pool], pd.DataFrame]
    check: Callable[[Facts], None] = lambda facts: None
    commonest: int | None = None
    references: Mapping[str, Sequence[str]] = field(default_factory=dict)
    unusable: Callable[[NDArray[np.float64]], str | None] = lambda ratings: None
    about: Callable[[Pool], str] = lambda pool: ""


@dataclass(frozen=True)
class Recipe:
    """How a homework's tables are made.

    Args:
        draw: Simulates one table from a NumPy generator. With `rows`, it also takes the number of
            rows, whose default is the size of the example and practice tables. With None, the
            class shares one table, or has none.
        facts: Turns a table into the object that every formula of the homework is given. By
            default, that is the table itself. It may raise `Unsuitable`, but not for a drawn one.
        check: Raises `Unsuitable` for a table that can't support the questions. An instructor's
            own table must pass it too.
        tells_story: Whether a drawn table also shows what the lesson is about.
        suits_default: Whether a drawn table may be the example table.
        own: How to deal tables from a class's own ratings. Without it, `--data` takes only a table
            that can go to the whole class as it stands.
        rows: The sizes that a student's table may have. A share takes few values in tables of
            one size, so classmates would often have the same one.
        main_numbers: The names of `Number` answers to keep apart. At most 5% of the class share a
            value of one, and no student has the example or practice table's.
        slips: For some `Number` answers, by name, the values that slips such as a wrong column
            give. No student gets a table on which one of them is right. These values and the
            main numbers are worked out before `check`.
        most_draws: How many tables are drawn for one student before issuing gives up.
    """

    draw: Callable[..., pd.DataFrame] | None
    facts: Callable[[pd.DataFrame], Facts] = lambda table: table
    check: Callable[[Facts], None] = lambda facts: None
    tells_story: Callable[[Facts], bool] = lambda facts: True
    suits_default: Callable[[Facts], bool] = lambda facts: True
    own: OwnRatings | None = None
    rows: Sequence[int] = ()
    main_numbers: Sequence[str] = ()
    slips: Callable[[Facts], Mapping[str, Iterable[float]]] = lambda facts: {}
    most_draws: int = 5_000

    def draw_table(self, generator: np.random.Generator, rows: int | None = None) -> pd.DataFrame:
        """A table of this size, or else of any in `rows`. Without `rows`, `draw` decides."""
        assert self.draw
        if not self.rows:
            return self.draw(generator)
        return self.draw(generator, rows or self.rows[int(generator.integers(len(self.rows)))])


def as_csv(table: pd.DataFrame) -> str:
    """Text that would be read back as numbers, such as zip codes, is kept as text by quotes."""
    text = table.to_csv(index=False, lineterminator="\n")
    if (wanted := text_columns(table)) and wanted != text_columns(parse_table(text)):
        return table.to_csv(index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    return text
