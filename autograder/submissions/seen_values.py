"""Finds the value that the student saw for each answer, in the snapshots that the checks saved."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from autograder.coursework.plain import Plain, is_blank, to_plain
from autograder.coursework.snapshots import SNAPSHOT, code_digest, snapshots_in, text_digest
from autograder.notebooks.cells import Display, joined, valid
from autograder.notebooks.document import Document
from autograder.notebooks.statements import names_set_by

# A built-in homework needs some 15,000, and a whole class's snapshots are held in memory.
MOST_CHARACTERS = 500_000
CAN_SAVE = re.compile("check|hand_in|ready_to_export")


class SeenValue(NamedTuple):
    """A claim, like a typed number.

    It `is_current` if the cell that sets the answer had been run on that table, as it now stands.
    """

    value: Plain
    versions: dict[str, str]
    is_current: bool


class _Snapshot(Struct):
    values: dict[str, Any]
    table: str
    versions: dict[str, str]
    cells_run: list[str]
    is_check: bool
    time: float


def saved_snapshots(document: Document) -> dict[int, str]:
    """By the index of their code cell. They stay packed, since a right notebook needs none."""
    found, room = {}, MOST_CHARACTERS
    for place, cell in enumerate(cell for cell in document.cells if cell.cell_type == "code"):
        outputs = cell.outputs if CAN_SAVE.search(cell.source) else []
        pages = (
            joined(each.data.get("text/html")) for each in outputs if isinstance(each, Display)
        )
        text = " ".join(match[0] for page in pages for match in SNAPSHOT.finditer(page))
        if 0 < len(text) <= room:
            found[place], room = text, room - len(text)
    return found


def seen_values(
    cells: Sequence[str], snapshots: Mapping[int, str], names: Collection[str], table: str
) -> dict[str, SeenValue]:
    """What was seen on this table. An answer has one value, so no check is a second guess."""
    setters: dict[str, str] = {}
    sightings = defaultdict(list)
    for place, source in enumerate(cells if snapshots else ()):
        setters |= dict.fromkeys(names_set_by(source), source)
        saved = valid(list(snapshots_in(snapshots.get(place, ""))), list[_Snapshot], [])
        for snapshot in (each for each in saved if each.table == text_digest(table)):
            for name in snapshot.values.keys() & names:
                if not is_blank(to_plain(snapshot.values[name])):
                    sightings[name].append((snapshot, setters.get(name)))
    return {name: _counting(name, each) for name, each in sightings.items()}


def _counting(name: str, sightings: list[tuple[_Snapshot, str | None]]) -> SeenValue:
    """Each snapshot comes with the last cell above it that sets the answer.

    The latest one counts, unless the name was reused between the last check and that snapshot.
    """
    _, setter = ([each for each in sightings if each[0].is_check] or sightings)[-1]
    alike = (snapshot for snapshot, source in sightings if source == setter)
    latest = max(alike, key=lambda snapshot: snapshot.time)
    is_current = setter is not None and code_digest(setter) in latest.cells_run
    return SeenValue(to_plain(latest.values[name]), latest.versions, is_current)
