"""The evidence for a column per rater: which columns to set aside, and which sets to weigh."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from raterlib.tables.tidy import listing

from .. import headings as hints
from ..evidence import families, hardly_match, same_scale, sample_of, support, typical
from ..options import Options
from ..profile import Profile
from ..sheet import Sheet
from .common import Proposal, Standing, names, quoted
from .wide_raters import (
    MOST_COLUMNS_CHECKED,
    SOME_AGREEMENT,
    Choice,
    around_marked,
    following,
    is_marked,
    is_named,
    lists_raters,
    within_family,
)
from .wide_rows import propose_rows

IDENTIFIES = "it identifies the items"
MOST_COLUMNS_EXPLAINED = 8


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


def _go_together(raters: list[Profile]) -> bool:
    if hints.number_items(names(raters)) or len(raters) > len(raters[0].spellings):
        return False
    is_series = len(hints.longest_series(names(raters))) == len(raters)
    follows, matches = support(sample_of(raters))
    return (
        len(families(raters)) == 1
        and not typical(follows if is_named(raters) or is_series else matches) < SOME_AGREEMENT / 2
    )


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
    return column.counts_rows and (is_finer or following(column, kin) < SOME_AGREEMENT)


def _choices(sheet: Sheet, candidates: list[Profile]) -> Iterator[Choice]:
    groups = [x for x in families(candidates) if len(x) == 1 or not hardly_match(x)]
    usable = {column for group in groups for column in group}
    candidates = [column for column in candidates if column in usable]
    titled = [column for column in candidates if hints.has_word(column.name, hints.RATERS)]
    series = set(hints.longest_series(names(titled if len(titled) > 1 else candidates)))
    if is_marked(list(series)):
        marked = [column for column in candidates if column.name in series]
        others = [column for column in candidates if column.name not in series]
        if any(column.labels for column in marked) and len(families(marked)) > 1:
            # These may hold the raters' names, and the ratings be in other columns.
            unlike = f"The columns {quoted(marked)} do not use the same labels."
            yield from ((raters, unlike) for raters, _ in _choices(sheet, others))
        yield from around_marked(marked, others)
        return
    panels = [group for group in groups if len(group) > 1]
    for group in panels[:3]:
        strangers = [column for column in candidates if column not in set(group)]
        doubt = _doubt_about_file(sheet, group, strangers, len(panels))
        yield from ((raters, own or doubt) for raters, own in within_family(group))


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
                if same_scale(column, key) and not following(column, [key]) < SOME_AGREEMENT
            ),
            None,
        ):
            yield [column, key], f"{key.name!r} looks like an answer key, which leaves one rater."


def _doubt_about_file(
    sheet: Sheet, group: list[Profile], strangers: list[Profile], panels: int
) -> str | None:
    if panels > 1:
        return "There are several sets of columns, each on a scale of its own."
    for column in sheet.columns:
        is_headed = hints.names_raters(column.name) and column.n_filled
        if (is_headed or lists_raters(column)) and column not in group:
            return f"{column.name!r} seems to name the rater of each row."
    if len(group) > max(len(sheet), 4):
        return "There are more columns than rows, so each row may be a rater."
    for column in strangers:
        both_numbers = column.holds_numbers and group[0].holds_numbers
        if (
            column.n_values > 1
            and is_named([column])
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
