"""The evidence that some columns are raters. Sharing a scale is not enough."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from raterlib.tables.tidy import listing

from .. import headings as hints
from ..evidence import (
    FEWEST_ROWS_TO_JUDGE,
    Profile,
    families,
    hardly_match,
    is_central,
    same_scale,
    sample_of,
    summary_of,
    support,
    typical,
)
from ..options import Options
from ..sheet import Sheet
from .common import Proposal, Standing, names, quoted
from .wide_rows import propose_rows

IDENTIFIES = "it identifies the items"
SOME_AGREEMENT, CLOSE_AGREEMENT = 0.2, 0.5
MOST_COLUMNS_CHECKED = 30
MOST_COLUMNS_EXPLAINED = 8

# A choice of the raters' columns, and the doubt about it.
Choice = tuple[list[Profile], str | None]


def propose_wide(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    if options.raters:
        raters = sheet.find_all(options.raters, "--raters")
        others = {x: "it is not in --raters" for x in sheet.columns if x not in set(raters)}
        yield Proposal(options, notes=_notes(others))
        return
    reasons = _set_aside(sheet, options)
    candidates = [column for column in sheet.columns if column not in reasons]
    choices = list(_choices(sheet, candidates)) or list(_last_resorts(candidates, reasons))
    has_raters = any(hints.names_raters(x.name) and not x.is_unique for x in sheet.columns)
    for raters, doubt in choices:
        is_an_export = has_raters and len(sheet.columns) > MOST_COLUMNS_EXPLAINED
        if len(raters) > 1 and not (is_an_export and doubt and not is_marked(names(raters))):
            chosen = set(raters)
            stranger = "its values are not those of a rater on this scale"
            left_out = {x: reasons.get(x, stranger) for x in sheet.columns if x not in chosen}
            complete = replace(options, raters=sheet.spell(raters))
            is_likely = (
                not doubt or is_marked(names(raters)) or (_go_together(raters) and not has_raters)
            )
            whole = Proposal(complete, doubt, Standing.of(is_likely=is_likely), _notes(left_out))
            yield from propose_rows(sheet, whole, raters)


def is_marked(headings: Sequence[str]) -> bool:
    """Whether the headings number the raters: `A, B`, `r1, r2` or `Judge 1, Judge 2`."""
    shared, rests = hints.differences(headings) if headings else ([], [])
    if not rests or not all(map(hints.is_numbering, rests)):
        return False
    if not shared:
        return all(0 <= ord(rest[0].casefold()[0]) - ord("a") < len(rests) + 2 for rest in rests)
    return shared in (["r"], ["j"]) or not hints.RATERS.isdisjoint(shared)


def _go_together(raters: list[Profile]) -> bool:
    if hints.number_items(names(raters)) or len(raters) > len(raters[0].spellings):
        return False
    is_series = len(hints.longest_series(names(raters))) == len(raters)
    follows, matches = support(sample_of(raters))
    return not typical(follows if _is_named(raters) or is_series else matches) < SOME_AGREEMENT / 2


def _notes(left_out: dict[Profile, str]) -> list[str]:
    if len(left_out) > MOST_COLUMNS_EXPLAINED:
        return [f"Not counted as raters: {quoted(list(left_out), 30)}."]
    return [f"{x.name!r} is not counted as a rater: {why}." for x, why in left_out.items()]


def _set_aside(sheet: Sheet, options: Options) -> dict[Profile, str]:
    """The columns that are plainly not raters, with the reason for each."""
    given = [*options.item, *filter(None, (options.by, options.count))]
    reasons = dict.fromkeys(sheet.find_all(given, "The option"), IDENTIFIES)
    for column in sheet.columns:
        if column.n_filled == 0:
            reasons[column] = "it is empty"
        elif hints.names_items(column.name):
            reasons[column] = IDENTIFIES
        elif hints.has_word(column.name, hints.KEYS):
            reasons[column] = "it is headed as an answer key or a consensus"
        elif hints.names_bookkeeping(column.name):
            reasons[column] = "its heading does not name a rater"
        elif not column.could_be_ratings:
            reasons[column] = IDENTIFIES if column.is_unique else "it holds dates or free text"
    rest = [column for column in sheet.columns if column not in reasons]
    for column in rest[:MOST_COLUMNS_CHECKED]:
        others = [x for x in rest[:MOST_COLUMNS_CHECKED] if x is not column and x not in reasons]
        if others and _is_an_id(column, others):
            reasons[column] = IDENTIFIES
    return reasons


def _is_an_id(column: Profile, others: list[Profile]) -> bool:
    if not column.is_unique or column.n_filled < 3 or hints.has_word(column.name, hints.RATERS):
        return False
    kin = [other for other in others if same_scale(column, other)]
    if not kin or not column.holds_numbers:
        return not kin and (column.is_whole or not column.holds_numbers)
    is_finer = column.n_values > 2 * max(2, *(other.n_values for other in kin))
    return column.counts_rows and (is_finer or _follows(column, kin) < SOME_AGREEMENT)


def _follows(column: Profile, others: list[Profile]) -> float:
    return float(support(sample_of([column, *others[:MOST_COLUMNS_CHECKED]])).follows[0])


def _choices(sheet: Sheet, candidates: list[Profile]) -> Iterator[Choice]:
    groups = [x for x in families(candidates) if len(x) == 1 or not hardly_match(x)]
    usable = {column for group in groups for column in group}
    candidates = [column for column in candidates if column in usable]
    titled = [column for column in candidates if hints.has_word(column.name, hints.RATERS)]
    series = set(hints.longest_series(names(titled if len(titled) > 1 else candidates)))
    if is_marked(list(series)):
        marked = [column for column in candidates if column.name in series]
        yield from _around_marked(marked, [x for x in candidates if x.name not in series])
        return
    panels = [group for group in groups if len(group) > 1]
    for group in panels[:3]:
        strangers = [column for column in candidates if column not in set(group)]
        doubt = _doubt_about_file(sheet, group, strangers, len(panels))
        yield from ((raters, own or doubt) for raters, own in _within_family(group))


def _last_resorts(candidates: list[Profile], reasons: dict[Profile, str]) -> Iterator[Choice]:
    """No two columns look like raters, so those that were set aside get another look."""
    aside = {x.name: x for x, why in reasons.items() if x.n_filled and why != IDENTIFIES}
    if is_marked(series := hints.longest_series(list(aside))):
        yield (
            [aside[name] for name in series],
            f"{listing(series)} may hold something other than ratings.",
        )
    if len(candidates) == 2 and all(x.holds_numbers for x in candidates):
        yield candidates, f"{quoted(candidates)} are on different scales."
    keys = [x for x in reasons if x.n_filled and hints.has_word(x.name, hints.KEYS)]
    for column in candidates[:MOST_COLUMNS_CHECKED]:
        if key := next(
            (
                key
                for key in keys
                if same_scale(column, key) and not _follows(column, [key]) < SOME_AGREEMENT
            ),
            None,
        ):
            yield [column, key], f"{key.name!r} looks like an answer key, which leaves one rater."


def _around_marked(marked: list[Profile], others: list[Profile]) -> Iterator[Choice]:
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


def _are_opposed(columns: list[Profile], fewest_rows: int) -> bool:
    sample = sample_of(columns)
    if (
        sample.labels is not None
        or len(points := sample.points[~np.isnan(sample.points).any(axis=1)]) < fewest_rows
    ):
        return False
    return bool(points.sum(axis=1).var() < 0.6 * points.var(axis=0).sum())


def _may_be_a_rater(column: Profile, raters: list[Profile]) -> bool:
    if hints.has_word(column.name, hints.RATERS) and not hints.names_raters(column.name):
        return True
    if column.n_values < 2 or not any(same_scale(column, rater) for rater in raters[:3]):
        return False
    if len(raters) <= MOST_COLUMNS_CHECKED and summary_of(column, raters) in ("sum", "mean"):
        return False
    return _is_named([column]) or not _follows(column, raters) < SOME_AGREEMENT


def _within_family(group: list[Profile]) -> Iterator[Choice]:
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
        yield group, f"The headings {quoted(group, 4)} may name questions or items, not raters."
        return
    is_weak = follows < SOME_AGREEMENT if _is_named(group) else ~(matches >= CLOSE_AGREEMENT)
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


def _is_named(group: list[Profile]) -> bool:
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


def _doubt_about_file(
    sheet: Sheet, group: list[Profile], strangers: list[Profile], panels: int
) -> str | None:
    if panels > 1:
        return "There are several sets of columns, each on a scale of its own."
    for column in sheet.columns:
        if hints.names_raters(column.name) and column.n_filled and column not in group:
            return f"{column.name!r} seems to name the rater of each row."
    if len(group) > max(len(sheet), 4):
        return "There are more columns than rows, so each row may be a rater."
    for column in strangers:
        both_numbers = column.holds_numbers and group[0].holds_numbers
        if (
            column.n_values > 1
            and _is_named([column])
            and (both_numbers or _predicts(column, group[0]))
        ):
            return f"{column.name!r} may be a rater, but is on a different scale from the others."
    return None


def _predicts(column: Profile, rater: Profile) -> bool:
    """Whether the column could be the same ratings in other words, such as Y for yes."""
    if not 1 < column.n_codes <= rater.n_codes + 1 <= MOST_COLUMNS_CHECKED:
        return False
    table = np.zeros((column.n_codes + 1, rater.n_codes + 1))
    np.add.at(table, (column.codes, rater.codes), 1)
    blind = table.sum(axis=0).max()
    return bool(table.max(axis=1).sum() - blind > 0.4 * (table.sum() - blind))
