"""The ways that a table can hold ratings.

Each layout has two functions. `propose` lists the readings of a sheet that the layout allows, as
complete options, each with any doubt that the evidence leaves. `arrange` follows complete options,
and guesses nothing, so a suggested command does just what was tried.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..options import Options
from ..sheet import Sheet
from . import confusion, counts, long, transposed, variables, wide
from .common import Arranged, Proposal
from .long_evidence import propose_long, propose_unnamed
from .wide_evidence import propose_wide


class Layout(NamedTuple):
    """`options` names those of the options about columns that the layout takes."""

    propose: Callable[[Sheet, Options], Iterable[Proposal]]
    arrange: Callable[[Sheet, Options], list[Arranged]]
    options: set[str]


# Of readings with equal support, those of an earlier layout are offered first.
LAYOUTS = {
    "confusion": Layout(confusion.propose, confusion.arrange, {"columns"}),
    "counts": Layout(counts.propose, counts.arrange, {"columns", "item"}),
    "long": Layout(propose_long, long.arrange, {"item", "rater", "rating", "by", "repeats"}),
    "wide": Layout(propose_wide, wide.arrange, {"raters", "item", "by", "count", "repeats"}),
    "unnamed": Layout(propose_unnamed, long.arrange, {"item", "rating", "by"}),
    "transposed": Layout(transposed.propose, transposed.arrange, {"rater", "columns"}),
    "variables": Layout(variables.propose, variables.arrange, {"raters", "item"}),
}
