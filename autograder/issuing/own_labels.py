"""Works out which of a homework's codes each label in a class's own table stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

from autograder.homework.recipe import OwnRatings, Unsuitable
from raterlib.errors import UserError
from raterlib.tables.tidy import label_key, listing, show


def spelling(cell: object) -> str:
    """The same for "No rep", "no-rep" and "NOREP", and for 1 and 1.0."""
    return re.sub(r"(?<=[^\W\d])[-_](?=\w)|(?<=\w)!+$", "", label_key(show(cell)))


def tally(cells: Iterable[object]) -> Counter[str]:
    """How often each label occurs, however it is spelled."""
    counts: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        counts[spelling(cell)] += count
    return counts


def known_words(own: OwnRatings) -> dict[str, int]:
    return {spelling(word): code for code, words in own.labels.items() for word in words}


def coded(ratings: pd.DataFrame, own: OwnRatings, told: Sequence[str]) -> tuple[pd.DataFrame, str]:
    """The ratings as the homework's codes, and a note that says how they were read.

    `told` is the instructor's list of labels, from lowest to highest, if they gave one.
    """
    cells = [cell for _, column in ratings.items() for cell in column.dropna()]
    counts, written = tally(cells), {spelling(cell): show(cell) for cell in dict.fromkeys(cells)}
    codes = _as_told(own, told) if told else _as_found(own, counts, written)
    result = {}
    for name, column in ratings.items():
        by_cell = {cell: codes.get(spelling(cell)) for cell in column.dropna().unique()}
        if strays := [cell for cell, code in by_cell.items() if code is None]:
            labels = told or [written[label] for label in counts if label in codes]
            raise Unsuitable(
                f"{name} has {show(strays[0])!r} on line {column.eq(strays[0]).idxmax()}, but the "
                f"labels are {listing(labels)}. Correct that cell, or leave it blank"
            )
        result[name] = column.map(by_cell).astype(float)
    readings = (
        f"{written[label]!r} as {own.labels[codes[label]][0]} ({codes[label]})"
        for label in sorted(counts, key=codes.__getitem__)
    )
    return pd.DataFrame(result), f"Read {listing(readings)}."


def _as_told(own: OwnRatings, told: Sequence[str]) -> dict[str, int]:
    labels = [spelling(label) for label in told]
    if not len(set(labels)) == len(labels) == len(own.labels):
        raise UserError(
            f"--labels needs {len(own.labels)} different labels, separated by commas: yours for "
            f"{_names(own)}, in that order."
        )
    codes, words = dict(zip(labels, own.labels, strict=True)), known_words(own)
    for label, text in zip(labels, told, strict=True):
        if words.get(label, codes[label]) != codes[label] and label in _own_names(own):
            raise UserError(
                f"--labels puts {text!r} in the place of {own.labels[codes[label]][0]!r}. "
                f"List your labels for {_names(own)}, in that order."
            )
    return codes


def _as_found(own: OwnRatings, counts: Counter[str], written: dict[str, str]) -> dict[str, int]:
    """A label's code is clear if the homework knows the word, or if no other code is left."""
    words, numerals = known_words(own), {str(code): code for code in own.labels}
    main = [label for label, _ in counts.most_common(len(own.labels))]
    if len(counts) < len(own.labels):
        raise Unsuitable(
            f"it needs {len(own.labels)} labels, for {_names(own)}, but has only "
            f"{listing(written.values())}. A blank cell means that the rater skipped that item"
        )
    if set(main) == set(numerals):
        if own.commonest in (None, numerals[main[0]]):
            return numerals
    else:
        codes = {label: words[label] for label in counts if label in words}
        unknown = [label for label in main if label not in words]
        unused = [code for code in own.labels if code not in codes.values()]
        if not unused:
            return codes
        if len(unknown) == len(unused) == 1:
            return codes | {unknown[0]: unused[0]}
    found = [written[label] for label in (main if own.commonest is not None else sorted(main))]
    raise UserError(
        f"It is not clear what the labels {listing(map(repr, found))} mean. Add --labels with "
        f'yours for {_names(own)}, in that order. It might be --labels "{",".join(found)}".'
    )


def _own_names(own: OwnRatings) -> set[str]:
    return {spelling(words[0]) for words in own.labels.values()}


def _names(own: OwnRatings) -> str:
    *others, last = (repr(words[0]) for words in own.labels.values())
    return f"{', '.join(others)} and {last}"
