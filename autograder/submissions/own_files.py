"""The files that a student handed in beside the notebook, such as a `helpers.py` or a CSV."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from itertools import filterfalse

from autograder.errors import Unreadable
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
    notebook: Candidate, entries: Iterable[Entry], handout: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Contents by path from the notebook's folder. Files that the code names come first."""
    waiting = sorted(
        (e for e in entries if e is not notebook.entry and e.parts[-1] not in EXPORT_RECORDS),
        key=lambda entry: (entry.size, entry.parts),
    )
    kept = _Kept(handout)
    # A module may name further files, so its code is searched in turn.
    unsearched = ["\n".join(notebook.cells)]
    while waiting and unsearched:
        code = unsearched.pop()
        words, unnamed = set(re.findall(r"\w+", code.lower())), []
        for entry in waiting:
            paths = _paths(entry, notebook.entry)
            if not (path := next((p for p in paths if _is_named(p, code, words)), None)):
                unnamed.append(entry)
                continue
            if kept.add(path, entry, MAX_NAMED_BYTES) and path.endswith(".py"):
                unsearched.append(kept.files[path].decode(errors="replace"))
            for spelling in _spellings(path, code) - {path}:
                kept.add(spelling, entry, MAX_NAMED_BYTES)
        waiting = unnamed
    limit = kept.size + MAX_UNNAMED_BYTES
    for entry in waiting:
        if entry.suffix not in (".ipynb", ".zip") and (path := _beside(entry, notebook.entry)):
            kept.add(path, entry, limit)
    return dict(sorted(kept.files.items()))


class _Kept:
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


def _is_named(path: str, code: str, words: set[str]) -> bool:
    name = path.rpartition("/")[2].lower()
    if name.endswith(".py") and name.removesuffix(".py") in words:
        return True
    return "." in name and words.issuperset(re.findall(r"\w+", name)) and name in code.lower()


def _spellings(path: str, code: str) -> set[str]:
    """Windows and macOS open a file by its name in any letter case, and Windows by backslashes."""
    pattern = r"(?:/|\\{1,2})".join(map(re.escape, path.split("/")))
    found = re.findall(rf"(?<=['\"]){pattern}(?=['\"])", code, re.IGNORECASE)
    return {spelling.replace("\\\\", "\\") for spelling in found}
