"""The readings with a row per item, and a column per rater or per rater and variable."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from raterlib.ratings import evidence, headings
from raterlib.ratings.arrangement import rater_grid
from raterlib.ratings.columns import Column, count_combinations, is_crossed, listing, names, quoted
from raterlib.ratings.doubts import Fit, PossibleReading
from raterlib.ratings.evidence import CLOSE_AGREEMENT, OPPOSED, SOME_AGREEMENT, agreement_of
from raterlib.ratings.reading_options import ReadingOptions
from raterlib.ratings.worksheet import Worksheet

MOST_PATTERNS_TRIED, MOST_SCALES_TRIED = 12, 4
CLEAR_LEAD = 0.25


class RaterColumns:
    """`variables` has the columns of `raters` for each variable, and `options` would read them."""

    def __init__(self, options: ReadingOptions, variables: list[list[Column]]) -> None:
        self.options, self.variables = options, variables
        self.raters = options.raters if variables[1:] else names(variables[0])
        self.columns = [column for each in variables for column in each]

    @cached_property
    def agreement(self) -> float:
        each = [0 if evidence.scale_groups(x)[1:] else agreement_of(x) for x in self.variables]
        return float(np.mean(each))

    @cached_property
    def is_marked(self) -> bool:
        """Whether the headings number raters. `A, B, C` do not if their columns act like counts."""
        are_letters, first = len(self.raters[0]) == 1, self.columns[0]
        is_opposed = self.agreement < OPPOSED and first.n_values > 2 and first.n_filled >= 8
        return headings.mark_raters(self.raters) and not (are_letters and is_opposed)

    @property
    def least_agreement(self) -> float:
        """A few rows can't show agreement, so they need only not oppose each other."""
        rows = len(self.columns[0].spellings)
        is_short = rows < evidence.FEWEST_ROWS_TO_JUDGE and len(self.raters) <= max(rows, 4)
        return OPPOSED if is_short else SOME_AGREEMENT

    def outweighs(self, other: "RaterColumns") -> bool:
        """Several variables beat a reading of some of their columns, or a worse one of all."""
        own, others = set(self.columns), set(other.columns)
        is_better = not other.variables[1:] or self.agreement >= other.agreement + CLEAR_LEAD
        is_grid = bool(self.variables[1:]) and (self.is_marked or self.agreement >= SOME_AGREEMENT)
        return is_grid and (others < own or (others == own and is_better))


def propose_wide(sheet: Worksheet, options: ReadingOptions) -> Iterator[PossibleReading]:
    pool = _possible_raters(sheet, options)
    found: dict[frozenset[frozenset[Column]], RaterColumns] = {}
    for each in _candidates(sheet, options, pool):
        if each.variables[0][1:] and not evidence.hardly_match(each.variables[0]):
            found.setdefault(frozenset(map(frozenset, each.variables)), each)
    allowed = [x for x in found.values() if options.layout in (None, x.options.complete_layout)]
    is_export = len(sheet.columns) > evidence.MOST_OTHER_COLUMNS and not options.layout
    if is_export and any(map(headings.lists_raters, sheet.columns)):
        allowed = [each for each in allowed if each.is_marked]
    for each in allowed:
        doubt = next(_doubts(sheet, each, pool), None)
        is_plausible = each.is_marked or each.agreement >= each.least_agreement or not doubt
        fit = Fit.STRONG if each.is_marked and each.agreement >= SOME_AGREEMENT else Fit.FAIR
        if not is_plausible or any(other.outweighs(each) for other in allowed):
            fit = Fit.WEAK
        yield from _with_rows(sheet, PossibleReading(each.options, fit, doubt), each.columns)


def _possible_raters(sheet: Worksheet, options: ReadingOptions) -> list[Column]:
    """The columns that could hold ratings, less those that identify the items or add up others."""
    given = sheet.find_all([*options.item, *filter(None, (options.by, options.count))], "An option")
    pool = [column for column in sheet.columns if column.could_be_ratings]
    if len(pool) < 2:  # Text that hardly repeats may yet be ratings, such as diagnostic codes.
        pool = [column for column in sheet.columns if column.n_filled and not column.holds_times]
    pool = [x for x in pool if x not in given and not _is_an_id(x, pool)]
    return [column for column in pool if not evidence.added_up_by(column, pool)]


def _is_an_id(column: Column, pool: list[Column]) -> bool:
    """A column that looks like an id, as ranks or `Hal No` do, is a rater if others agree."""
    is_headed = headings.names_items(column.name)
    if not (is_headed or column.numbers_rows) or headings.has_word(column.name, headings.RATERS):
        return is_headed
    others = [x for x in pool[: evidence.MOST_COLUMNS_COMPARED] if not headings.names_items(x.name)]
    alike = [x for x in others if x is not column and evidence.same_scale(column, x)]
    if (is_headed and column.is_unique) or all(column.n_values > 2 * x.n_values for x in alike):
        return True
    points = evidence.sample_of([column, *alike])
    return not evidence.agreements(points, column.holds_numbers)[0] >= SOME_AGREEMENT


def _candidates(
    sheet: Worksheet, options: ReadingOptions, pool: list[Column]
) -> Iterator[RaterColumns]:
    """Columns that are headed alike, then those on one scale, without and with an answer key."""
    templates, series = headings.templates_of(sheet.columns), headings.longest_series(pool)
    if series and len(series[0].name) == 1 and not headings.mark_raters(names(series)):
        series = []  # Letters such as `A, B, n` have nothing in common but their length.
    groups = [series]
    for raters in headings.recurring_parts(templates)[:MOST_PATTERNS_TRIED]:
        rows = rater_grid(templates, raters).items()
        grid = {name: [column for column in row.values() if column.n_filled] for name, row in rows}
        kept = {name: row for name, row in grid.items() if row[1:] and _is_a_variable(name, row)}
        if len(kept) > 1:
            variables = options.variable or (() if kept == grid else tuple(kept))
            complete = replace(options, layout="variables", raters=raters, variable=variables)
            yield RaterColumns(complete, list(kept.values()))
        else:
            groups += [[x for x in row if x in pool] for row in kept.values()]
    for group in evidence.scale_groups(pool)[:MOST_SCALES_TRIED]:
        keys = _odd_raters(sheet, RaterColumns(options, [group]))
        groups += [[column for column in group if column.name not in keys], group]
    for group in (group for group in groups if not set(group) < set(series)):
        yield RaterColumns(replace(options, raters=sheet.spell(group)), [group])


def _is_a_variable(name: str, columns: list[Column]) -> bool:
    if headings.names_items(name) or not all(column.could_be_ratings for column in columns):
        return False
    if headings.ends_with(name, headings.BOOKKEEPING):
        return agreement_of(columns) > CLOSE_AGREEMENT
    are_numbers = all(column.holds_numbers for column in columns)
    return are_numbers or not (evidence.hardly_match(columns) or evidence.scale_groups(columns)[1:])


def _odd_raters(sheet: Worksheet, found: RaterColumns) -> list[str]:
    """The raters headed like an answer key or unlike the rest, or one that acts as a consensus."""
    # A word that all the headings have, as in `final_ann, final_bo`, says nothing against one.
    rests = zip(found.raters, headings.differences(found.raters)[1], strict=True)
    headed = [x for x, rest in rests if all(map(headings.names_non_rater, (x, rest or x)))]
    group = found.columns
    if headed or found.is_marked or found.variables[1:]:
        return headed
    rows = [list(row.values()) for row in headings.templates_of(group).values()]
    if alike := max([headings.longest_series(group), *rows], key=len):
        return [column.name for column in group if column not in alike]
    # Of three raters of a two-valued scale, one often happens to side with the other two.
    is_worth_testing = 2 + sheet.is_one_question < len(group) <= evidence.MOST_COLUMNS_COMPARED
    splits = [(group[-1], group[:-1]), (group[0], group[1:])] if is_worth_testing else []
    return [end.name for end, others in splits if evidence.is_consensus(end, others)][:1]


def _doubts(sheet: Worksheet, found: RaterColumns, pool: list[Column]) -> Iterator[str]:
    """Every reason to ask before these columns are taken for the raters."""
    used, raters = set(found.columns), listing(map(repr, found.raters), 4)
    unused = [column for column in pool if column not in used]
    if keys := names(evidence.on_scale(pool, found.columns)) or _odd_raters(sheet, found):
        yield f"{listing(map(repr, keys), 4)} is on the raters' scale, but may not be a rater."
    asides = headings.BOOKKEEPING | headings.VARIABLES
    unused = [column for column in unused if not headings.ends_with(column.name, asides)]
    if others := [column for column in unused if evidence.is_relabelled(column, found.columns[0])]:
        yield f"{quoted(others)} may be a rater who used other labels."
    if found.is_marked:
        return
    aside = [column for column in sheet.columns if column not in used or column.n_values == 1]
    if listed := list(filter(headings.lists_raters, aside)):
        yield f"{quoted(listed[:1])} seems to name the rater of each row."
    if not found.variables[1:] and any(group[1:] for group in evidence.scale_groups(unused)):
        yield "There are several sets of columns, each on a scale of its own."
    if headings.are_topics(found.raters):
        yield f"{raters} may be one rater's ratings of different things."
    if not _all_agree(sheet, found):
        yield f"Neither headings nor values show that {raters} rated the items."


def _all_agree(sheet: Worksheet, found: RaterColumns) -> bool:
    """Whether every column goes with the others as a rater's would."""
    first, (shared, rests) = found.columns[0], headings.differences(found.raters)
    is_series = all(map(headings.is_numbering, rests))
    is_rated = found.raters[0].isdigit() or not headings.RATINGS.isdisjoint(shared)
    # Headings such as `V, A, D` or `x1, x2` say nothing, and related measures go together too.
    if is_series and first.holds_numbers and not is_rated:
        return all(agreement_of(x, discount=0.3) >= CLOSE_AGREEMENT for x in found.variables)
    if sheet.is_one_question and not is_series:
        return found.agreement >= SOME_AGREEMENT / 2 or first.n_values == 1
    may_be_ids = not is_series and any(x.numbers_rows and x.n_filled > 3 for x in found.columns)
    if may_be_ids or not first.could_be_ratings:
        return False
    each = evidence.agreements(evidence.sample_of(found.columns), first.holds_numbers)
    weakest = found.agreement if found.variables[1:] else np.nanmin([*each, found.agreement])
    return bool(weakest >= found.least_agreement)


def _with_rows(
    sheet: Worksheet, whole: PossibleReading, raters: list[Column]
) -> list[PossibleReading]:
    """`whole` reads every row as an item. A row may instead be a count, a variable or a repeat."""
    options = whole.options
    others = [x for x in sheet.columns if x not in set(raters) and x.n_values > 1][:15]
    ids = [column for column in others if headings.names_items(column.name)]
    if options.item or options.by or options.count or any(x.is_unique for x in others if x.labels):
        return [whole]
    if count := _frequency_column(raters, others):
        doubt = f"{quoted([count])} may count the items that have each row's ratings."
        is_sure = headings.ends_with(count.name, headings.FREQUENCIES) and others == [count]
        counted = replace(options, count=count.name)
        if is_sure:
            return [PossibleReading(counted, Fit.STRONG)]
        return [PossibleReading(counted, Fit.FAIR, doubt), whole.weak(doubt)]
    crossed = [x for x in others if any(is_crossed(x, other) for other in others)]
    if not any(x.is_unique for x in ids) and (by := headings.variable_column(crossed)):
        is_sure = headings.is_only(by.name, headings.VARIABLES)
        return whole.split_or_pooled(replace(options, by=by.name), is_sure)
    if ids and (items := count_combinations(ids)) < len(sheet):
        pooled = whole.weak(f"Several rows have the same {quoted(ids)}, so they may be one item.")
        by_id = replace(whole, options=replace(options, item=names(ids)))
        return [by_id, pooled] if items > 0.8 * len(sheet) else [pooled]
    return [whole]


def _frequency_column(raters: list[Column], others: list[Column]) -> Column | None:
    """A column of counts, in a table whose rows list the patterns of ratings once each."""
    counts = [x for x in others if x.is_whole and x.numbers.min() >= 0]
    rows, keys = len(raters[0].spellings), [*raters, *(x for x in others if x not in counts)]
    is_full = 2 * rows > math.prod(column.n_values for column in raters)
    headed = [column for column in counts if headings.ends_with(column.name, headings.FREQUENCIES)]
    found = headed or [column for column in counts if is_full and not column.numbers_rows]
    return found[-1] if found and 4 <= rows == count_combinations(keys) else None
