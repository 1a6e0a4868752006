"""Chooses how to read a table: it goes ahead only if exactly one reading fits the evidence."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from raterlib.errors import UserError
from raterlib.tables import Table
from raterlib.tables.tidy import label_key, listing

from . import headings as hints
from .layouts import LAYOUTS
from .layouts.common import MAX_VARIABLES, Arranged, Proposal, Standing, Unsettled
from .measures import check_serial
from .no_reading import why_none_fits
from .options import Options
from .panel import Panel, TooFewRatings, make_panel
from .sheet import Sheet, make_sheet

MOST_SUGGESTIONS, MOST_WITH_LESS_SUPPORT = 5, 3
MOST_READINGS_TRIED = 12
MOST_REMEDIES_IN_A_ROW = 3
COLUMN_OPTIONS = set().union(*(layout.options for layout in LAYOUTS.values()))
HEADLESS = "The first row looks like ratings, not headings."


@dataclass(frozen=True)
class Reading:
    """A table read in one way, with a panel for each variable. `options` would repeat it."""

    layout: str
    options: Options
    description: str
    notes: list[str]
    panels: list[Panel]


class Suggestion(NamedTuple):
    description: str
    options: Options


class UnclearReading(UserError):
    """The table could be read in several ways. Each of `suggestions` has been tried on it."""

    def __init__(
        self, cause: str, suggestions: list[Suggestion], spell: Callable[[Options], str]
    ) -> None:
        self.suggestions = suggestions
        ask = (
            "If this is right, run it" if len(suggestions) == 1 else "Run the reading that is right"
        )
        offers = "".join(f"\n\n{text}\n    {spell(options)}" for text, options in suggestions)
        other = (
            "If none is right, name the layout and the columns yourself; --help lists the options."
        )
        super().__init__(f"{cause} {ask}:{offers}\n\n{other}")


def read_ratings(
    load: Callable[[Options], Table], options: Options, spell: Callable[[Options], str]
) -> Reading:
    """`spell` writes options as the user would give them, for the message of a stop."""
    reader = _Reader(load)
    ranked = sorted(reader.proposals(options), key=_rank)
    serious = [each for each in ranked if _rank(each) <= Standing.RIVAL]
    if (len(serious) == 1 and not serious[0].doubt) or (len(ranked) == 1 and options.layout):
        try:
            return reader.read(ranked[0])
        except Unsettled as fault:
            cause = str(fault)
            suggestions = list(reader.remedies(fault, MOST_REMEDIES_IN_A_ROW))
            # Rows that repeat an id may yet be different items.
            suggestions += reader.checked(x for x in ranked[1:] if _has_same_raters(x, ranked[0]))
    else:
        cause, suggestions = _likely_readings(reader, ranked)
    if not suggestions:
        raise UserError(cause or why_none_fits(reader.sheet(options), options))
    raise UnclearReading(cause, suggestions[:MOST_SUGGESTIONS], spell)


def _rank(proposal: Proposal) -> int:
    return proposal.standing if proposal.doubt else -1


def _has_same_raters(first: Proposal, second: Proposal) -> bool:
    return first.options.raters == second.options.raters != ()


def _likely_readings(reader: "_Reader", ranked: list[Proposal]) -> tuple[str, list[Suggestion]]:
    """The cause of a stop, and the readings to offer."""
    suggestions: list[Suggestion] = []
    offered: list[Proposal] = []
    for proposal in ranked[:MOST_READINGS_TRIED]:
        is_led = bool(offered) and (_rank(offered[0]) <= Standing.RIVAL or len(offered) > 1)
        room = MOST_SUGGESTIONS if _rank(proposal) <= Standing.RIVAL else MOST_WITH_LESS_SUPPORT
        if len(suggestions) >= room or (is_led and _rank(proposal) == Standing.REMOTE):
            break
        if found := [each for each in reader.checked([proposal]) if each not in suggestions]:
            suggestions += found
            offered.append(proposal)
    if not offered:
        return reader.first_fault or "", []
    doubts = [each.doubt for each in offered[:2] if each.doubt] or [
        x.doubt for x in ranked if x.doubt
    ]
    is_tie = len(offered) > 1 and not offered[1].doubt
    return "The table fits more than one layout." if is_tie or not doubts else doubts[
        0
    ], suggestions


class _Reader:
    def __init__(self, load: Callable[[Options], Table]) -> None:
        self._make_sheet = lru_cache(2)(lambda options: make_sheet(load(options), options))
        self.first_fault: str | None = None

    def sheet(self, options: Options) -> Sheet:
        kept = ("sheet", "no_header", "missing", "order")
        return self._make_sheet(Options(**{name: getattr(options, name) for name in kept}))

    def proposals(self, options: Options) -> list[Proposal]:
        sheet = self.sheet(options)
        found = [
            each for name in _layouts_for(options) for each in LAYOUTS[name].propose(sheet, options)
        ]
        names_columns = COLUMN_OPTIONS.intersection(options.given())
        if options.no_header or names_columns or not sheet.starts_with_ratings():
            return found
        if any(each.options.layout == "confusion" and not each.doubt for each in found):
            return found
        headless = sorted(self.proposals(replace(options, no_header=True)), key=_rank)
        best = [
            each for each in headless if _rank(each) <= max(_rank(headless[0]), Standing.LIKELY)
        ]
        headed = [x for x in sorted(found, key=_rank) if x.options.layout != "variables"]
        both = [*best[: MOST_SUGGESTIONS - 1], *headed[:1]]
        return [replace(each, doubt=HEADLESS, standing=Standing.RIVAL) for each in both]

    def read(self, proposal: Proposal) -> Reading:
        options = proposal.options
        sheet, layout = self.sheet(options), options.layout or ("long" if options.rater else "wide")
        variables = _selected(LAYOUTS[layout].arrange(sheet, options), options)
        panels, thin = [], []
        for arranged in variables:
            try:
                panels.append(make_panel(arranged, sheet, options, is_alone=len(variables) == 1))
            except TooFewRatings:
                thin.append(arranged.variable)
                if len(thin) == len(variables):
                    raise
        for panel in panels if options.serial else ():
            check_serial(panel)
        description = variables[0].description
        notes = [description, *proposal.notes, *sheet.notes]
        if thin:
            notes.append(f"Variables left out for having too few ratings: {listing(thin)}.")
        return Reading(layout, options, description, notes, panels)

    def checked(self, proposals: Iterable[Proposal]) -> Iterator[Suggestion]:
        """Only the readings that work, each with whatever more it needs."""
        for proposal in proposals:
            yield from islice(self._tried("", proposal.options, MOST_REMEDIES_IN_A_ROW), 2)

    def remedies(self, fault: Unsettled, depth: int, said: str = "") -> Iterator[Suggestion]:
        for effect, options in fault.remedies.items() if depth else ():
            yield from islice(self._tried(f"{said}{effect} ", options, depth - 1), 2)

    def _tried(self, said: str, options: Options, depth: int) -> Iterator[Suggestion]:
        try:
            reading = self.read(Proposal(options))
        except UserError as fault:
            self.first_fault = self.first_fault or str(fault)
            if isinstance(fault, Unsettled):
                yield from self.remedies(fault, depth, said)
            return
        first, *others = reading.panels
        each = f", for each of {listing(x.variable for x in reading.panels)}" if others else ""
        header = "There is no header, so columns are numbered. " if options.no_header else ""
        text = f"{said}{header}{reading.description} That gives {first.size}{each}."
        yield Suggestion(text, options)


def _layouts_for(options: Options) -> list[str]:
    given = COLUMN_OPTIONS.intersection(options.given())
    wanted = [options.layout] if options.layout else LAYOUTS
    if found := [name for name in wanted if given <= LAYOUTS[name].options]:
        if options.columns and not options.layout and not options.rater:
            raise UserError("--columns needs --layout counts, confusion or transposed.")
        return found
    if options.layout:
        given -= LAYOUTS[options.layout].options
    clash = " and ".join(f"--{name}" for name in sorted(given))
    if options.layout:
        raise UserError(f"--layout {options.layout} does not take {clash}.")
    raise UserError(f"{clash} can't go together, as they describe different layouts.")


def _selected(variables: list[Arranged], options: Options) -> list[Arranged]:
    if not variables:
        raise TooFewRatings("There are no ratings in those columns.")
    if options.variable:
        known = {label_key(" ".join(hints.words(x.variable))): x for x in variables if x.variable}
        exact = {each.variable: each for each in variables}
        chosen = []
        for name in dict.fromkeys(options.variable):
            if not (found := exact.get(name) or known.get(label_key("".join(hints.words(name))))):
                there = f"the variables are {listing(exact, 30)}" if known else "there is only one"
                raise UserError(f"--variable names {name!r}, but {there}.")
            chosen.append(found)
        variables = chosen
    if len(variables) > MAX_VARIABLES:
        raise UserError(f"There are {len(variables):,} variables; the limit is {MAX_VARIABLES}.")
    return variables
