"""The stop when ratings could be read in several ways, and what the user is shown."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from raterlib.errors import UserError
from raterlib.ratings.reading_options import ReadingOptions

SCREEN_WIDTH, SCREEN_HEIGHT = 80, 24


class Fit(IntEnum):
    """A fair fit rests on the headings or on the values, and a strong one on both."""

    WEAK, FAIR, STRONG = range(3)


@dataclass(frozen=True)
class PossibleReading:
    """Complete options, which are followed if they have no `doubt` and fit better than others."""

    options: ReadingOptions
    fit: Fit
    doubt: str | None = None

    def weak(self, doubt: str) -> "PossibleReading":
        return PossibleReading(self.options, Fit.WEAK, doubt)

    def split_or_pooled(self, split: ReadingOptions, is_sure: bool) -> list["PossibleReading"]:
        """A column may say what was rated, and not which item. `split` reads it so, with --by."""
        doubt = f"{split.by!r} may name different variables, which should not be pooled."
        apart = replace(self, options=split, doubt=self.doubt or (None if is_sure else doubt))
        return [apart, self.weak(doubt) if is_sure else replace(self, doubt=doubt)]


class ReadingOffer(NamedTuple):
    description: str
    options: ReadingOptions


class UnclearRatings(UserError):
    """Each of `offers` has been tried on the file. `preview` shows the file's first rows."""

    def __init__(self, cause: str, offers: list[ReadingOffer], preview: str) -> None:
        super().__init__(cause)
        self.cause, self.offers, self.preview = cause, offers, preview
        # The caller replaces this, to write options as a whole command or as a call.
        self.spell: Callable[[ReadingOptions], str] = lambda x: shlex.join(x.as_arguments())

    def __str__(self) -> str:
        ask = "Run the reading that is right" if self.offers[1:] else "If this is right, run it"
        text = f"{self.cause} {ask}:"
        for number, (description, options) in enumerate(self.offers):
            offer = f"\n\n{description}\n    {self.spell(options)}"
            height = sum(len(line) // SCREEN_WIDTH + 1 for line in (text + offer).split("\n"))
            if not number or height <= SCREEN_HEIGHT - 2:
                text += offer
        return f"{text}\n\nOtherwise name the layout and the columns yourself; see --help."
