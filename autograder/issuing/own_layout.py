"""Finds the raters in a class's own table, whichever way round it was laid out."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

import pandas as pd

import raterlib
from autograder.homework.recipe import OwnRatings, Unsuitable
from autograder.issuing.own_labels import known_words, spelling, tally
from raterlib.analysis.headings import names_aside, names_raters, words
from raterlib.errors import UserError
from raterlib.tables.tidy import listing, show

Column: TypeAlias = "pd.Series[Any]"

# A column with one of these headings may hold labels, but they are nobody's own ratings.
VERDICTS = {"truth", "true", "correct", "gold", "key", "answer", "actual", "final", "mode"}
# A form's export has a row per person, and a column with one of these words in its heading.
RESPONDENTS = {"name", "student", "cadet", "email", "username", "timestamp"}


def reference_columns(frame: pd.DataFrame, own: OwnRatings) -> dict[str, str]:
    """The file's heading for each column that the homework needs beside the raters'."""
    found = {}
    for name, others in own.references.items():
        wanted = {spelling(heading) for heading in (name, *others)}
        matches = [heading for heading in frame.columns if spelling(heading) in wanted]
        exact = [heading for heading in matches if spelling(heading) == spelling(name)]
        if len(exact or matches) != 1:
            raise Unsuitable(f"it needs one column headed {name}, but has {listing(frame.columns)}")
        found[name] = (exact or matches)[0]
    return found


def named_columns(frame: pd.DataFrame, names: Sequence[str]) -> list[str]:
    wanted = {spelling(name): name for name in names}
    if absent := wanted.keys() - set(map(spelling, frame.columns)):
        raise UserError(
            f"--raters names {wanted[min(absent)]!r}, but the columns are "
            f"{listing(frame.columns, 30)}."
        )
    return [heading for heading in frame.columns if spelling(heading) in wanted]


def rating_columns(frame: pd.DataFrame, own: OwnRatings, told: Sequence[str]) -> list[str]:
    """The columns that mostly hold the table's labels, apart from those like `Majority`."""
    counts = {
        heading: tally(column.dropna())
        for heading, column in frame.items()
        if not (names_aside(str(heading)) or VERDICTS.issuperset(words(str(heading)) or [""]))
    }
    commonest = _commonest_labels(list(counts.values()), len(own.labels))
    labels = {*map(spelling, told), *known_words(own), *commonest}
    return [
        str(heading)
        for heading, count in counts.items()
        if 2 * sum(count[label] for label in labels) > count.total()
    ]


def _commonest_labels(columns: list[Counter[str]], levels: int) -> list[str]:
    """The labels that the most columns use. A column of ids or of one remark has no say."""
    repetitive = [counts for counts in columns if len(counts) <= counts.total() / 2]
    voters = [counts for counts in repetitive if len(counts) > 1] or repetitive
    users, uses = Counter(label for counts in voters for label in counts), Counter[str]()
    for counts in voters:
        uses.update(counts)
    return sorted(uses, key=lambda label: (-users[label], -uses[label]))[:levels]


def by_item(ratings: pd.DataFrame, rest: pd.DataFrame, item: str, as_named: bool) -> pd.DataFrame:
    """The ratings with a column per rater, and a row per item under its number.

    `rest` holds the file's other columns, and `item` is the homework's heading for the items'
    numbers. `as_named` says that the instructor named the raters' columns.
    """
    who = None if as_named else _column_of_raters(ratings, rest, item)
    if who is None:
        return _numbered(ratings, _column_of_items(rest, item))
    if len(ratings.columns) == 1:
        return _from_row_per_rating(
            ratings, rest[who], _column_of_items(rest.drop(columns=who), item)
        )
    _refuse_repeats(rest[[who]].dropna(), "Keep one row for each rater")
    names = [show(name) if pd.notna(name) else f"line {line}" for line, name in rest[who].items()]
    return _numbered(ratings.set_axis(names).T, None)


def _column_of_raters(ratings: pd.DataFrame, rest: pd.DataFrame, item: str) -> str | None:
    """The column that says who rated, if the raters do not have a column each."""
    personal = [heading for heading in rest.columns if RESPONDENTS & set(words(heading))]
    titled = [heading for heading in rest.columns if names_raters(heading)]
    # A time of answering identifies a rater least well.
    who = next(iter(titled or sorted(personal, key=lambda h: "timestamp" in words(h))), None)
    if len(ratings.columns) == 1:
        return who
    numbers_items = all(
        re.search(r"\d", heading)
        and not names_raters(re.sub(r"\d", "", heading))
        and not RESPONDENTS & set(words(heading))
        for heading in ratings.columns
    )
    lists_items = any(spelling(heading) == spelling(item) for heading in rest.columns)
    return who if (titled or numbers_items) and not lists_items else None


def _column_of_items(rest: pd.DataFrame, item: str) -> "Column | None":
    """The column headed as the homework's is, or else the first that mostly differs by row."""
    named = [heading for heading in rest.columns if spelling(heading) == spelling(item)]
    likely = [h for h in rest.columns if not names_aside(h) and rest[h].count() > len(rest) / 2]
    varied = sorted(likely, key=lambda heading: rest[heading].nunique() < 0.9 * len(rest))
    return rest[(named or varied)[0]] if named or varied else None


def _numbered(ratings: pd.DataFrame, ids: "Column | None") -> pd.DataFrame:
    """Items keep their own whole numbers. Any other ids could be names, so they are replaced."""
    # A column with few values, such as a session's name, does not identify the items.
    if ids is not None and ids.nunique() > len(ids) / 4:
        rated = ratings.notna().any(axis="columns")
        _refuse_repeats(ids[rated].dropna().to_frame(), "Keep one row for each item")
        numbers = pd.to_numeric(ids[rated], errors="coerce")
        if ((numbers % 1 == 0) & (numbers.abs() < 2**31)).all():
            return ratings[rated].set_axis(numbers.astype("int64").tolist()).sort_index()
    return ratings.set_axis(range(1, len(ratings) + 1))


def _from_row_per_rating(
    ratings: pd.DataFrame, who: Column, items: "Column | None"
) -> pd.DataFrame:
    if items is None:
        raise Unsuitable("it has a row per rating, but no column that says what was rated")
    keys = pd.concat([items, who], axis="columns")
    if (gaps := keys.isna().any(axis="columns")).any():
        raise Unsuitable(f"line {gaps.idxmax()} does not say who rated what")
    _refuse_repeats(keys, "A rater may rate each item once")
    rows = pd.DataFrame({"item": items, "rater": who.map(show), "rating": ratings.iloc[:, 0]})
    wide = raterlib.from_long(rows, item="item", rater="rater", rating="rating")
    return _numbered(wide, wide.index.to_series())


def _refuse_repeats(keys: pd.DataFrame, rule: str) -> None:
    if (repeats := keys.duplicated()).any():
        second = keys[repeats].iloc[0]
        first = keys.eq(second).all(axis="columns").idxmax()
        what = " and ".join(f"{heading} {show(value)}" for heading, value in second.items())
        raise Unsuitable(f"lines {first} and {second.name} both have {what}. {rule}")
