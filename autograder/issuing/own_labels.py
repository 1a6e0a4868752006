"""Works out which of a homework's codes each label in a class's own table stands for."""

import re
from collections import Counter
from collections.abc import Sequence

from autograder.homework.recipe import OwnRatings, Unsuitable
from raterlib.errors import UserError
from raterlib.ratings.cell_values import label_key
from raterlib.ratings.columns import Column, Value, listing, show
from raterlib.ratings.reading_options import with_commas
from raterlib.ratings.worksheet import Worksheet
from raterlib.text import listed


def spelling(cell: object) -> str:
    """The same for "No rep", "no-rep" and "NOREP", and for 1 and 1.0."""
    return re.sub(r"(?<=[^\W\d])[-_](?=\w)|(?<=\w)!+$", "", label_key(show(cell)))


def known_codes(own: OwnRatings, told: Sequence[str] = ()) -> dict[str, int]:
    """The code for each spelling of the labels that the instructor gave, or else the homework."""
    if not told:
        return {spelling(word): code for code, words in own.labels.items() for word in words}
    labels = [spelling(label) for label in told]
    if not len(set(labels)) == len(labels) == len(own.labels):
        raise UserError(
            f"--labels needs {len(own.labels)} different labels, separated by commas: yours for "
            f"{_names(own)}, in that order."
        )
    names = {spelling(words[0]): code for code, words in own.labels.items()}
    for text, code in zip(told, own.labels, strict=True):
        if names.get(spelling(text), code) != code:
            raise UserError(
                f"--labels puts {text!r} in the place of {own.labels[code][0]!r}. "
                f"List your labels for {_names(own)}, in that order."
            )
    return dict(zip(labels, own.labels, strict=True))


def codes_for(
    columns: Sequence[Column], sheet: Worksheet, own: OwnRatings, told: Sequence[str]
) -> tuple[dict[Value, int], str]:
    """The homework's code for each value in the columns, and a note that says how they were read.

    `told` is the instructor's list of labels, from lowest to highest, if they gave one.
    """
    cells = Counter(cell for column in columns for cell in column.cells[column.filled].tolist())
    counts = Counter[str]()
    for cell, count in cells.items():
        counts[spelling(cell)] += count
    written = {spelling(cell): show(cell) for cell in cells}
    codes = known_codes(own, told) if told else _as_found(own, counts, written)
    for stray in (cell for cell in cells if spelling(cell) not in codes):
        column = next(column for column in columns if stray in column.values.tolist())
        labels = told or [written[label] for label in counts if label in codes]
        raise Unsuitable(
            f"{sheet.cell(column.cells.tolist().index(stray), column)}, but the labels are "
            f"{listing(labels)}. Correct that cell, or leave it blank"
        )
    readings = (
        f"{written[label]!r} as {own.labels[codes[label]][0]} ({codes[label]})"
        for label in sorted(counts, key=codes.__getitem__)
    )
    return {cell: codes[spelling(cell)] for cell in cells}, f"Read {listing(readings)}."


def _as_found(own: OwnRatings, counts: Counter[str], written: dict[str, str]) -> dict[str, int]:
    """A label's code is clear if the homework knows the word, or if no other code is left."""
    words, numerals = known_codes(own), {str(code): code for code in own.labels}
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
    typed = with_commas(found)
    typed = f"'{typed}'" if '"' in typed else f'"{typed}"'
    raise UserError(
        f"It is not clear what the labels {listing(map(repr, found))} mean. Add --labels with "
        f"yours for {_names(own)}, in that order. It might be --labels {typed}."
    )


def _names(own: OwnRatings) -> str:
    return listed(repr(words[0]) for words in own.labels.values())
