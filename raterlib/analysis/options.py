"""What the user can say about a ratings file when it does not speak for itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    item: str | None = None
    rater: str | None = None
    rating: str | None = None
    raters: tuple[str, ...] = ()
    level: str | None = None
    order: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    serial: bool = False
