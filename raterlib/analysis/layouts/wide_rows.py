"""The evidence that each row of a table with a column per rater is one item."""

import math
from collections.abc import Iterator
from dataclasses import replace

from .. import headings as hints
from ..evidence import count_codes
from ..options import Options
from ..profile import Profile
from ..sheet import Sheet
from .common import Proposal, Standing, is_crossed, names, quoted

MOST_COLUMNS_CROSSED = 15
MOST_VARIABLES_GUESSED = 30


def propose_rows(sheet: Sheet, whole: Proposal, raters: list[Profile]) -> Iterator[Proposal]:
    """`whole` reads every row as an item. A row may instead be a variable, a count or a repeat."""
    options, chosen = whole.options, set(raters)
    others = [x for x in sheet.columns if x not in chosen and x.n_filled][:MOST_COLUMNS_CROSSED]

    def offer(doubt: str | None, changed: Options = options) -> Proposal:
        return replace(whole, options=changed, doubt=whole.doubt or doubt)

    if options.item or options.by or options.count:
        yield whole
    elif count := _frequency_column(raters, others):
        doubt = f"No two rows have the same ratings, so {count.name!r} may count the items."
        counted = offer(doubt, replace(options, count=count.name))
        # Uncounted, the patterns show no agreement, so any doubt about a pair says nothing.
        is_sure = hints.names_counts(count.name) and (len(raters) == 2 or not whole.doubt)
        yield replace(counted, doubt=None if is_sure else counted.doubt, standing=Standing.RIVAL)
        yield offer(doubt)
    elif stratum := _stratum_of_frequencies(raters, others):
        count, group = stratum
        doubt = f"{count.name!r} may count the items with each pair of ratings, by {group.name!r}."
        for changed in (
            replace(options, count=count.name),
            replace(options, count=count.name, by=group.name),
        ):
            yield replace(whole, options=changed, doubt=doubt, standing=Standing.RIVAL)
        yield offer(doubt)
    elif by := _variable_column(others):
        doubt = f"{by.name!r} may name different variables, which should not be pooled."
        is_sure = hints.names_variables(by.name) and any(is_crossed(by, x) for x in others)
        yield offer(None if is_sure else doubt, replace(options, by=by.name))
        yield offer(doubt)
    elif ids := _repeated_ids(others):
        if count_codes(*(column.spellings for column in ids)) > 0.8 * len(sheet):
            yield offer(None, replace(options, item=names(ids)))
        pooled = offer(f"Several rows have the same {quoted(ids)}, so they may be about one item.")
        is_numbered = all(column.name[-1].isdigit() for column in raters)
        is_mostly_repeats = 2 * max(column.n_codes for column in ids) <= len(sheet)
        is_remote = is_mostly_repeats and not is_numbered
        yield replace(pooled, standing=Standing.REMOTE) if is_remote else pooled
    else:
        yield whole


def _frequency_column(raters: list[Profile], others: list[Profile]) -> Profile | None:
    rows = len(raters[0].codes)
    counts = [x for x in others if x.is_whole and x.numbers.min() >= 0 and not x.counts_rows]
    counts = [column for column in counts if not hints.names_items(column.name)]
    headed = [column for column in counts if hints.names_counts(column.name)]
    is_full = (
        len(raters) <= math.log2(2 * rows)
        and rows >= 4
        and 2 * rows > math.prod(column.n_codes for column in raters)
    )
    if not (headed or (counts and is_full)):
        return None
    is_distinct = count_codes(*(column.codes for column in raters)) == rows
    is_tally = is_distinct and 2 * max(column.n_codes for column in raters) <= rows + 2
    return (headed or counts)[-1] if is_tally else None


def _stratum_of_frequencies(
    raters: list[Profile], others: list[Profile]
) -> tuple[Profile, Profile] | None:
    """A column of frequencies, and the column within whose values no two rows are alike."""
    codes = [column.codes for column in raters]
    for count in (x for x in others if x.is_whole and hints.names_counts(x.name)):
        for by in others:
            if by is not count and 4 * by.n_codes <= len(by.codes) == count_codes(by.codes, *codes):
                return count, by
    return None


def _variable_column(others: list[Profile]) -> Profile | None:
    for column in others:
        if 1 < column.n_codes <= min(MOST_VARIABLES_GUESSED, len(column.codes) / 2):
            if hints.names_variables(column.name):
                return column
            is_an_id = hints.names_items(column.name)
            if is_an_id and not hints.has_word(column.name, hints.OCCASIONS):
                continue
            partners = (
                x for x in others if x.n_codes >= column.n_codes or hints.names_items(x.name)
            )
            if any(x is not column and is_crossed(column, x) for x in partners):
                return column
    return None


def _repeated_ids(others: list[Profile]) -> list[Profile]:
    """The id columns, if they repeat and no other column tells their rows apart."""
    ids = [x for x in others if hints.names_items(x.name) and x.n_codes > 1]
    if not ids or any(x.is_unique for x in others if x in ids or not x.holds_numbers):
        return []
    keys = [column.spellings for column in ids]
    return ids if count_codes(*keys) < len(keys[0]) else []
