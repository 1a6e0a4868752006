"""Reads ratings if exactly one reading fits the evidence, and otherwise offers the likely ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Generic, TypeVar

from raterlib.errors import UserError
from raterlib.ratings import evidence, headings, long_layouts, other_layouts, wide_layouts
from raterlib.ratings.arrangement import NeedsOption, Variate, arrange
from raterlib.ratings.columns import listing, quoted
from raterlib.ratings.doubts import Fit, PossibleReading, ReadingOffer, UnclearRatings
from raterlib.ratings.reading_options import ABOUT_COLUMNS, ReadingOptions
from raterlib.ratings.sources import RatingsSource
from raterlib.ratings.worksheet import SOURCE, Worksheet

MOST_OFFERS = 4
MOST_READINGS_TRIED = 12
MOST_REMEDIES_IN_A_ROW = 3
HEADLESS = "The first row looks like ratings, not headings."
OTHER_SHEET = "The ratings may be on another sheet."
TWO_RATERS = "Agreement needs at least two raters. If each has a file, give all the files together."
# Among readings that fit equally well, this is the order of the offers.
PROPOSERS = {
    "confusion": other_layouts.propose_confusion,
    "counts": other_layouts.propose_counts,
    "long": long_layouts.propose_long,
    "unnamed": long_layouts.propose_unnamed,
    "variables": wide_layouts.propose_wide,
    "wide": wide_layouts.propose_wide,
    "transposed": other_layouts.propose_transposed,
}

T = TypeVar("T")
# The caller's last step, which may still refuse a reading or ask for an option.
Finish = Callable[[list[Variate], Worksheet, ReadingOptions], T]


@dataclass(frozen=True)
class ChosenReading(Generic[T]):
    """`options` would repeat it. The first of `notes` says how the file is laid out."""

    options: ReadingOptions
    notes: list[str]
    result: T


def read_ratings(
    source: RatingsSource, options: ReadingOptions, finish: Finish[T]
) -> ChosenReading[T]:
    """Raises `UnclearRatings` if the user must choose between readings."""
    reader = _RatingsReader(source, finish)
    ranked = reader.proposals(options)
    fitting = [each for each in ranked if each.fit >= max(ranked[0].fit, Fit.FAIR)]
    if not (options.layout or fitting) and (sign := _sign_of_one_rater(reader.sheet(options))):
        raise UserError(f"{sign}. {TWO_RATERS}")
    if not ranked:
        raise UserError(_why_none_fits(reader.sheet(options), options))
    doubts = [each.doubt for each in fitting or ranked if each.doubt]
    cause = doubts[0] if doubts else "The table fits more than one layout."
    if (len(fitting) == 1 and not doubts) or (options.layout and not ranked[1:]):
        try:
            return reader.read(ranked[0].options)
        except NeedsOption as fault:
            # Rows that repeat an id may yet be different items, so the same raters stay on offer.
            alike = [x for x in ranked[1:] if x.options.raters == ranked[0].options.raters]
            cause, ranked = str(fault), [ranked[0], *alike[:1]]
    tried = list(dict.fromkeys(each.options for each in ranked))[:MOST_READINGS_TRIED]
    # With three readings or more, the screen has room for only one remedy of each.
    each = (offer for x in tried for offer in islice(reader.offers(x), 1 if tried[2:] else 2))
    if offers := list(islice(each, MOST_OFFERS)):
        raise UnclearRatings(cause, offers, reader.sheet(offers[0].options).first_rows())
    return reader.read(tried[0])  # No reading works, so this raises the fault of the likeliest.


class _RatingsReader(Generic[T]):
    def __init__(self, source: RatingsSource, finish: Finish[T]) -> None:
        self._source, self._finish = source, finish
        self._worksheet = lru_cache(2)(source.worksheet)

    def sheet(self, options: ReadingOptions) -> Worksheet:
        kept = ("sheet", "no_header", "missing", "order")
        return self._worksheet(ReadingOptions(**{name: getattr(options, name) for name in kept}))

    def proposals(self, options: ReadingOptions) -> list[PossibleReading]:
        """The readings, the best fit first. Some may need --sheet or --no-header."""
        found = self._as_loaded(options)
        is_sure = any(not each.doubt for each in found)
        for titles in [] if options.sheet else self._source.other_sheets(not is_sure):
            with suppress(UserError):  # Sheets that nobody named must not block the file.
                for each in self._as_loaded(replace(options, sheet=titles)):
                    if each.options.rater == SOURCE or not titles[1:]:
                        doubt = each.doubt if titles[1:] else OTHER_SHEET
                        found.append(PossibleReading(each.options, min(each.fit, Fit.FAIR), doubt))
        found.sort(key=lambda each: -each.fit)
        is_told = options.no_header or ABOUT_COLUMNS.intersection(options.given())
        is_matrix = is_sure and found[0].options.layout == "confusion"
        if is_told or is_matrix or not self.sheet(options).starts_with_ratings():
            return found
        best = self.proposals(replace(options, no_header=True))[: MOST_OFFERS - 1] + found[:1]
        return [PossibleReading(each.options, Fit.FAIR, HEADLESS) for each in best]

    def _as_loaded(self, options: ReadingOptions) -> list[PossibleReading]:
        sheet = self.sheet(options)
        if options.complete_layout:
            return [PossibleReading(options, Fit.STRONG)]
        proposers = dict.fromkeys(
            PROPOSERS[name] for name in PROPOSERS if name in options.layouts()
        )
        return [each for propose in proposers for each in propose(sheet, options)]

    def read(self, options: ReadingOptions) -> ChosenReading[T]:
        variables, notes = arrange(sheet := self.sheet(options), options)
        return ChosenReading(options, notes, self._finish(variables, sheet, options))

    def offers(self, options: ReadingOptions, said: tuple[str, ...] = ()) -> Iterator[ReadingOffer]:
        """The reading if it works, or else its remedies. `said` has the remedies made so far."""
        try:
            variables, notes = arrange(sheet := self.sheet(options), options)
            self._finish(variables, sheet, options)
        except UserError as fault:
            if isinstance(fault, NeedsOption) and len(said) < MOST_REMEDIES_IN_A_ROW:
                for effect, changed in fault.remedies.items():
                    yield from self.offers(changed, (*said, effect))
            return
        said += ("There is no header.",) * options.no_header
        said += (f"Read the sheet {listing(options.sheet)}.",) * (len(options.sheet) == 1)
        each = f", for each of {listing((x.name for x in variables), 3)}" if variables[1:] else ""
        text = " ".join([*said, notes[0], f"That gives {variables[0].size(4)}{each}."])
        yield ReadingOffer(text, options)


def _sign_of_one_rater(sheet: Worksheet) -> str | None:
    for column in filter(headings.lists_raters, sheet.columns):
        if column.n_values == 1:
            name = column.name_at(int(column.codes.argmax()))
            return f"There is only one annotator: {column.name!r} is {name!r} in every row"
    series = headings.longest_series(sheet.columns)
    if series and not sheet.source and evidence.hardly_match(series):
        return f"{quoted(series)} hardly ever match, so they look like one coder's tags"
    return None


def _why_none_fits(sheet: Worksheet, options: ReadingOptions) -> str:
    if options.layout:
        return f"No columns fit --layout {options.layout} by themselves. Name them too."
    for column in sheet.columns:
        if headings.is_only(column.name, headings.RATINGS) and not column.n_filled:
            return f"There are no ratings under {column.name!r}."
    if sheet.source:
        return f"The files or sheets share no column of ratings: {quoted(sheet.columns[:-2], 20)}."
    columns = f"The columns are {quoted(sheet.columns, 20)}."
    if len(sheet.columns) == 1:
        columns = "Columns must be separated by commas, semicolons, tabs or vertical bars."
    cause = "No item seems to have two ratings, so this looks like one rater's file."
    return f"{cause} {TWO_RATERS} {columns}"
