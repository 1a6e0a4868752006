"""The files that a student handed in beside the notebook, such as a `helpers.py` or a CSV."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from itertools import filterfalse

from autograder.faults import Unreadable
from autograder.submissions.candidates import Candidate
from autograder.submissions.entries import MB, Entry

# With their folders they stay within the scratch folder's limit on entries.
MAX_OWN_FILES, MAX_FOLDER_DEPTH = 150, 4
MAX_NAMED_BYTES = 8 * MB
# A file that no code names is nearly always a leftover, and a whole class is held in memory.
# Small ones are still kept, because a notebook may find its files by listing the folder.
MAX_UNNAMED_BYTES = MB // 8
# Otter's export writes these, and they differ each time.
EXPORT_RECORDS = (".OTTER_LOG", "__zip_filename__")


def own_files(
    chosen: Candidate, entries: Iterable[Entry], handout: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Contents by path from the notebook's folder. Files that the code names come first."""
    others = (e for e in entries if e is not chosen.entry and e.parts[-1] not in EXPORT_RECORDS)
    smallest_first = sorted(others, key=lambda entry: (entry.size, entry.parts))
    waiting = [(entry, _paths(entry, chosen.entry)) for entry in smallest_first]
    kept = _KeptFiles(handout)
    # A module may name further files, so its code is searched in turn.
    unsearched = ["\n".join(chosen.notebook.cells)]
    while waiting and unsearched:
        code, unnamed = _Code(unsearched.pop()), []
        for entry, paths in waiting:
            if not (path := next(filter(code.names, paths), None)):
                unnamed.append((entry, paths))
            elif kept.add(path, entry, MAX_NAMED_BYTES):
                if path.endswith(".py"):
                    unsearched.append(kept.files[path].decode(errors="replace"))
                for spelling in code.spellings(path):
                    kept.add(spelling, entry, MAX_NAMED_BYTES)
        waiting = unnamed
    limit = kept.size + MAX_UNNAMED_BYTES
    for entry, _ in waiting:
        if entry.suffix not in (".ipynb", ".zip") and (path := _beside(entry, chosen.entry)):
            kept.add(path, entry, limit)
    return dict(sorted(kept.files.items()))


class _Code:
    def __init__(self, text: str) -> None:
        self.text, self.folded = text, text.lower()
        self.words = set(re.findall(r"\w+", self.folded))

    def names(self, path: str) -> bool:
        name = path.rpartition("/")[2].lower()
        if name.endswith(".py") and name.removesuffix(".py") in self.words:
            return True
        has_words = self.words.issuperset(re.findall(r"\w+", name))
        return "." in name and has_words and name in self.folded

    def spellings(self, path: str) -> list[str]:
        """Windows and macOS open a file in any letter case, and Windows with backslashes too."""
        pattern = r"(?:/|\\{1,2})".join(map(re.escape, path.split("/")))
        found = re.findall(rf"(?<=['\"]){pattern}(?=['\"])", self.text, re.IGNORECASE)
        return sorted({spelling.replace("\\\\", "\\") for spelling in found})


class _KeptFiles:
    def __init__(self, handout: Mapping[str, bytes]) -> None:
        self.handout = handout
        self.files: dict[str, bytes] = {}
        self.size = 0

    def add(self, path: str, entry: Entry, limit: int) -> bool:
        is_full = len(self.files) >= MAX_OWN_FILES or self.size + entry.size > limit
        if is_full or path in self.files or path.count("/") > MAX_FOLDER_DEPTH:
            return False
        with suppress(Unreadable):
            if (data := entry.read()) != self.handout.get(path):
                self.files[path] = _shared(data)
                self.size += len(data)
        return path in self.files


@lru_cache(maxsize=64)
def _shared(data: bytes) -> bytes:
    """One copy for all the students who hand in the same file."""
    return data


def _unzipped(entry: Entry) -> tuple[str, ...]:
    """Its path if every zip were unpacked where it lies."""
    return (*(p for p in entry.parts[:-1] if not p.lower().endswith(".zip")), entry.parts[-1])


def _beside(entry: Entry, notebook: Entry) -> str | None:
    parts, folder = _unzipped(entry), _unzipped(notebook)[:-1]
    return "/".join(parts[len(folder) :]) if parts[: len(folder)] == folder else None


def _paths(entry: Entry, notebook: Entry) -> list[str]:
    """Where the file may have been on the student's computer, the likeliest place first."""
    name = entry.parts[-1]
    beside = _beside(entry, notebook)
    guesses = [] if beside else [name]
    sender, separator, _ = name.partition("_")
    if separator and any(part.startswith(sender + separator) for part in notebook.parts):
        # A course platform puts the sender before each file's name, and may number repeats.
        for uploaded in (name, re.sub(r"-\d+(?=\.\w+$)", "", name)):
            guesses += [uploaded[cut.end() :] for cut in re.finditer("_", uploaded)]
    return [path for path in (beside, *filterfalse(_would_hide_a_library, guesses)) if path]


def _would_hide_a_library(path: str) -> bool:
    module = path.removesuffix(".py")
    return module != path and module.isidentifier() and PathFinder.find_spec(module) is not None
