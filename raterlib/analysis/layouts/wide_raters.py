"""Whether some columns on one scale are raters. Sharing the scale is not enough."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from .. import headings as hints
from ..evidence import families, is_central, same_scale, sample_of, summary_of, support
from ..profile import FEWEST_ROWS_TO_JUDGE, Profile
from .common import names, quoted

SOME_AGREEMENT, CLOSE_AGREEMENT = 0.2, 0.5
MOST_COLUMNS_CHECKED = 30

# A choice of the raters' columns, and the doubt about it.
Choice = tuple[list[Profile], str | None]


def around_marked(marked: list[Profile], others: list[Profile]) -> Iterator[Choice]:
    """Numbered raters need no more evidence, but a column beside them may be one more."""
    extras = [column for column in others if _may_be_a_rater(column, marked)]
    has_labels = not all(column.holds_numbers for column in marked)
    if has_labels and len(families(marked)) > 1:
        yield marked, f"The columns {quoted(marked)} do not use the same labels."
    elif extras:
        doubt = f"{quoted(extras)} could be another rater, an answer key or another variable."
        yield marked, doubt
        yield [*marked, *(x for x in extras if same_scale(x, marked[0]))], doubt
    elif len(marked[0].name) == 1 and marked[0].n_values > 2 and _are_opposed(marked, 10):
        yield marked, f"Where one of {quoted(marked)} is high the others are low, unlike raters."
    else:
        yield marked, None


def _may_be_a_rater(column: Profile, raters: list[Profile]) -> bool:
    if hints.has_word(column.name, hints.RATERS) and not hints.names_raters(column.name):
        return True
    if column.n_values < 2 or not any(same_scale(column, rater) for rater in raters[:3]):
        return False
    if len(raters) <= MOST_COLUMNS_CHECKED and summary_of(column, raters) in ("sum", "mean"):
        return False
    return is_named([column]) or not following(column, raters) < SOME_AGREEMENT


def within_family(group: list[Profile]) -> Iterator[Choice]:
    for column in reversed(group) if 2 < len(group) <= MOST_COLUMNS_CHECKED else ():
        others = [other for other in group if other is not column]
        if summary := summary_of(column, others):
            doubt = f"{column.name!r} is always the {summary} of {quoted(others)}."
            yield from ((others, doubt), (group, doubt))
            return
    series = set(hints.longest_series(names(group)))
    for column in (
        (group[-1], group[0]) if 2 < len(group) <= MOST_COLUMNS_CHECKED and not series else ()
    ):
        if is_central(column, others := [other for other in group if other is not column]):
            doubt = (
                f"{quoted(others)} agree with {column.name!r} much more than with one another, as "
                "they would with a consensus or an answer key."
            )
            yield from ((others, doubt), (group, doubt))
            return
    numbered = [column for column in group if column.name[-1].isdigit()]
    if series and len(numbered) > len(series):
        yield numbered, f"The headings {quoted(numbered, 6)} are numbered in several series."
        return
    if series and (odd := [column for column in group if column.name not in series]):
        doubt = f"{quoted(odd)} is on the scale of the numbered columns, but is not one of them."
        yield from (([x for x in group if x.name in series], doubt), (group, doubt))
        return
    if ranks := [x for x in group if x.counts_rows and not series and x.n_filled > 3]:
        doubt = f"{ranks[0].name!r} gives every row a different number, as an id does."
        yield from ((group, doubt), ([x for x in group if x is not ranks[0]], doubt))
        return
    yield from _by_agreement(group)


def _by_agreement(group: list[Profile]) -> Iterator[Choice]:
    """The less the headings look like raters' names, the more closely the columns must agree."""
    _, rests = hints.differences(names(group))
    follows, matches = support(sample_of(group))
    parts = Counter(word.casefold() for rest in rests for word in set(rest))
    is_compound = max(parts.values(), default=0) > 1 and len(group) > 2

    qualities = [x for x in rests if x and x[0].isalpha() and not hints.could_be_a_name(x[:1])]
    if is_compound or hints.number_items(names(group)) or qualities:
        doubt = f"The headings {quoted(group, 4)} may name questions or items, not raters."
        if is_compound and parts.most_common(1)[0][0].isalpha():
            yield [x for x in group if parts.most_common(1)[0][0] in hints.words(x.name)], doubt
        yield group, doubt
        return
    is_weak = follows < SOME_AGREEMENT if is_named(group) else ~(matches >= CLOSE_AGREEMENT)
    weak = (
        group
        if _are_opposed(group, 3)
        else [column for column, flag in zip(group, is_weak, strict=True) if flag]
    )
    if not weak:
        yield group, None
        return
    doubt = (
        f"Neither the headings nor the values show that {quoted(weak, 4)} "
        f"{'are raters' if len(weak) > 1 else 'is a rater'}: another variable would look the same."
    )
    yield group, doubt
    if len(weak) <= 2:
        yield [column for column in group if column not in set(weak)], doubt


def is_marked(headings: Sequence[str]) -> bool:
    """Whether the headings number the raters: `A, B`, `r1, r2` or `Judge 1, Judge 2`."""
    shared, rests = hints.differences(headings) if headings else ([], [])
    if not rests or not all(map(hints.is_numbering, rests)):
        return False
    if not shared:
        return all(0 <= ord(rest[0].casefold()[0]) - ord("a") < len(rests) + 2 for rest in rests)
    return shared in (["r"], ["j"]) or not hints.RATERS.isdisjoint(shared)


def is_named(group: list[Profile]) -> bool:
    """Whether the headings are like people's names or job titles, or like `score1, score2`."""
    shared, rests = (
        hints.differences(names(group)) if group[1:] else ([], [hints.tokens(group[0].name)])
    )
    if any(word.isdigit() for word in shared):
        return False
    if all(rest and hints.is_numbering(rest) for rest in rests):
        has_labels = not group[0].holds_numbers and group[0].n_values > 2
        if not shared:
            return has_labels or rests[0][0].isdigit()
        return set(shared) <= hints.RATINGS or (has_labels and len(shared[0]) < 4)
    is_short = group[0].n_filled < FEWEST_ROWS_TO_JUDGE and not shared
    any_case = is_short or not hints.RATERS.isdisjoint(shared)
    return all(
        hints.has_word(" ".join(rest), hints.RATERS)
        or (hints.could_be_a_name(rest) and (any_case or not any(w.islower() for w in rest)))
        for rest in rests
    )


def following(column: Profile, others: list[Profile]) -> float:
    return float(support(sample_of([column, *others[:MOST_COLUMNS_CHECKED]])).follows[0])


def _are_opposed(columns: list[Profile], fewest_rows: int) -> bool:
    sample = sample_of(columns)
    if (
        sample.labels is not None
        or len(points := sample.points[~np.isnan(sample.points).any(axis=1)]) < fewest_rows
    ):
        return False
    return bool(points.sum(axis=1).var() < 0.6 * points.var(axis=0).sum())


def lists_raters(column: Profile | None) -> bool:
    """True of a column of `Coder A` and `Coder B`, whatever its heading."""
    return (
        column is not None
        and len(column.labels) > 1
        and is_marked(column.labels)
        and len(column.labels[0]) > 3
    )
