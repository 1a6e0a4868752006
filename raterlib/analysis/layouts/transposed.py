"""A row per rater, and a column per item, as surveys are exported."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from raterlib.errors import UserError
from raterlib.tables.tidy import listing

from .. import headings as hints
from ..evidence import Gathered, families, gather, sample_of, support, typical
from ..options import Options
from ..profile import MOST_GRADES, ROWS_SAMPLED, Profile
from ..sheet import Sheet
from .common import Arranged, Proposal, Standing, name_at, names, not_used, quoted
from .wide_raters import SOME_AGREEMENT, is_marked, lists_raters

FEWEST_ITEMS_GUESSED = 4


def arrange(sheet: Sheet, options: Options) -> list[Arranged]:
    items = sheet.find_all(options.columns, "--columns")
    rater = sheet.find(options.rater, "--rater") if options.rater else None
    raters = [f"line {line}" for line in sheet.lines]
    if rater:
        raters = [name_at(rater, row) or name for row, name in enumerate(raters)]
        if rater in items or len(set(raters)) < len(raters):
            raise UserError(f"With a row per rater, {rater.name!r} must name each rater once.")
    who = f", named under {rater.name!r}" if rater else ""
    description = (
        f"Each row is a rater{who}, and each item is a column: {listing(names(items), 6)}."
    )
    notes = not_used(sheet, [*items, *filter(None, [rater])])
    groups: dict[str | None, list[Profile]] = {None: items}
    if options.variable:
        groups = dict(_by_variable(items).items()) or groups
    return [
        Arranged(points.T, labels, raters, description, name, group, notes=notes)
        for name, group in groups.items()
        for points, labels in [gather(group)]
    ]


def _by_variable(columns: list[Profile]) -> dict[str, list[Profile]]:
    """`a_tone, a_pace, b_tone, b_pace`, grouped by the word that many of the headings share."""
    for end in (-1, 0):
        groups = defaultdict(list)
        for column in columns:
            groups[(hints.tokens(column.name) or ("",))[end]].append(column)
        sizes = set(map(len, groups.values()))
        if (
            len(groups) > 1
            and len(sizes) == 1
            and sizes.pop() >= max(len(groups), FEWEST_ITEMS_GUESSED)
        ):
            return groups
    return {}


def propose(sheet: Sheet, options: Options) -> Iterator[Proposal]:
    options = replace(options, layout="transposed")
    if options.columns:
        yield Proposal(options)
        return
    unique = [x for x in sheet.columns if x.is_unique and x.n_filled == len(sheet) > 1]
    headed = [column for column in unique if hints.names_raters(column.name)]
    ids = [x for x in unique if hints.names_items(x.name) or (x is sheet.columns[0] and x.labels)]
    rater = (
        sheet.find(options.rater, "--rater") if options.rater else next(iter(headed + ids), None)
    )
    if (rater and rater not in unique) or len(sheet) > 5_000:
        return
    is_sure = bool(options.rater or headed)
    candidates = [x for x in sheet.columns if x is not rater and _could_be_an_item(x)]
    groups = _item_groups(candidates, len(sheet))
    for items in groups[:2]:
        if (
            len(items) < (2 if is_sure else FEWEST_ITEMS_GUESSED)
            or is_marked(names(items)) > is_sure
        ):
            continue
        doubt = None
        if not is_sure:
            doubt = "Each row may be a rater, and each column an item."
        elif len(groups) > 1 or not _are_alike(items):
            doubt = f"The columns {quoted(items, 4)} may be items, or different variables."
        complete = replace(options, rater=rater.name if rater else None, columns=sheet.spell(items))
        if not any(hints.has_word(x.name, hints.RATERS) for x in items) and (
            split := _by_variable(items)
        ):
            doubt = f"Each row may be a rater, and each column an item's {listing(split, 4)}."
            is_likely = all(map(_rows_agree, split.values()))
            by_variable = replace(complete, variable=options.variable or tuple(split))
            yield Proposal(by_variable, doubt, Standing.of(is_sure, is_likely))
            continue
        yield Proposal(
            complete,
            doubt,
            Standing.of(
                is_sure or lists_raters(rater),
                len(items) > len(sheet) or hints.number_items(names(items)) or _rows_agree(items),
            ),
        )


def _rows_agree(items: list[Profile]) -> bool:
    """Rows of different variables agree too, so this only makes the reading worth offering."""
    points, labels = sample_of(items)
    turned = Gathered(points[:100].T[:ROWS_SAMPLED], labels)
    return typical(support(turned).matches) >= SOME_AGREEMENT


def _could_be_an_item(column: Profile) -> bool:
    is_other = hints.names_items(column.name) or hints.names_bookkeeping(column.name)
    return column.could_be_ratings and not is_other


def _item_groups(candidates: list[Profile], raters: int) -> list[list[Profile]]:
    """One item's few ratings show little of the scale, so headings and kinds come first."""
    series = set(hints.longest_series(names(candidates)))
    if 2 * len(series) > len(candidates):
        candidates = [column for column in candidates if column.name in series]
    numbers = [column for column in candidates if column.holds_numbers]
    labels = [column for column in candidates if not column.holds_numbers]
    strays = {text for column in numbers for text in column.labels}
    if strays and all(strays.issuperset(column.labels) for column in labels):
        return [candidates]  # A sign for "not rated" can fill most of an item's column.
    groups = [numbers, *(families(labels) if raters > 10 else [labels])]
    return sorted((group for group in groups if len(group) > 1), key=len, reverse=True)


def _are_alike(items: list[Profile]) -> bool:
    """Whether the columns are numbered as items are, or are many and on one short scale."""
    if len(hints.longest_series(names(items))) == len(items):
        return True
    parts = [word for name in names(items) for word in set(hints.words(name))]
    if len(set(parts)) < len(parts) or any(map(hints.ABSTRACT.search, parts)):
        return False
    points = gather(items).points
    return len(np.unique(points[~np.isnan(points)])) <= MOST_GRADES
