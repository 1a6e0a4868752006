"""What the last run reported, which the next one compares its scores with."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import msgspec

from autograder.folder import layout
from autograder.folder.overrides import Override
from raterlib.errors import UserError


class Ground(Enum):
    """Something that a score depends on."""

    HOMEWORK = "homework"
    SETTINGS = "settings"
    LIMITS = "limits"
    SOFTWARE = "software"
    OVERRIDES = "overrides"
    MARKS = "marks"


@dataclass(frozen=True)
class Circumstances:
    """An override's row, with the attempt's digest and the points that lay beneath it then.

    `files` is None where the attempt is not known, because its notebook was not kept.
    """

    typed: str
    note: str
    files: str | None
    points: float | None

    def is_same_row(self, other: "Circumstances") -> bool:
        return (self.typed, self.note) == (other.typed, other.note)


@dataclass(frozen=True)
class Standing:
    """One student's row. `attempt` is its number, or 0. `grounds` has a digest for each ground."""

    status: str = "missing"
    score: float | None = None
    attempt: int = 0
    grounds: dict[Ground, str] = field(default_factory=dict)
    overrides: dict[str, Circumstances] = field(default_factory=dict)


@dataclass(frozen=True)
class Reported:
    """It is written with the results, so that the two always agree. The record keeps a spare."""

    run: int = 0
    possible: float = 0
    students: dict[str, Standing] = field(default_factory=dict)

    @classmethod
    def open(cls, folder: Path) -> "Reported":
        paths = [folder / place / layout.REPORTED for place in (layout.RESULTS, layout.RECORD)]
        found = []
        for path in paths:
            with suppress(FileNotFoundError, ValueError):
                found.append(msgspec.convert(json.loads(path.read_bytes()), cls))
        if not found and paths[1].exists():
            raise UserError(
                f"{paths[1]} is damaged. Remove it: only the next list of changes is lost."
            )
        return max(found, key=lambda reported: reported.run, default=cls())

    def overrides_of(self, student_id: str) -> dict[str, Circumstances]:
        return self.students.get(student_id, Standing()).overrides

    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self))


def digest_of(ground: object) -> str:
    return hashlib.sha256(ascii(ground).encode()).hexdigest()[:8]


def digest_of_overrides(overrides: Mapping[str, Override]) -> str:
    return digest_of(sorted((name, override.words) for name, override in overrides.items()))
