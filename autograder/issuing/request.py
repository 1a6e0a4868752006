"""What an instructor asks of `raterlib issue`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Request:
    """The command's arguments. An option that is None stays as the folder was last issued."""

    homework: Path
    roster: Path
    out: Path
    seed: str | None = None
    data: Path | None = None
    per_student: bool = False
    update: bool = False
    questions: Sequence[str] | None = None
    written: bool | None = None
    practice: bool | None = None
    labels: Sequence[str] = ()
    raters: Sequence[str] = ()
    # Running the handout in a real kernel takes seconds, so tests of other things leave it out.
    try_in_kernel: bool = True
