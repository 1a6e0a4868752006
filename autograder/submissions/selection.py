"""Searching a submission's files, and choosing the one to grade."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from autograder.faults import Unreadable
from autograder.flags import Flag, Flags
from autograder.notebooks.statements import modules_used
from autograder.submissions.candidates import Candidate, OtherWork, read_candidate
from autograder.submissions.entries import (
    MB,
    Entry,
    file_entry,
    folder_entries,
    open_zip,
    zip_entries,
)
from autograder.submissions.notebook import HomeworkSignature, Notebook
from autograder.submissions.own_files import own_files
from raterlib.text import first_few

MAX_UNPACKED_MB = 300
MAX_ENTRIES = 5_000
MAX_FILES_READ = 200
MAX_ZIP_DEPTH = 3
WORK_SUFFIXES = (".ipynb", ".zip", ".py")
# Browsers and mail programs give these to a downloaded notebook.
DISGUISES = (".json", ".txt", "")
OFFICE_SUFFIXES = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".pages", ".numbers")


class _Refused(Unreadable):
    """Ends the search: the submission as a whole is unsafe or past a limit."""


def read_submission(path: Path, homework: HomeworkSignature) -> Notebook:
    """The notebook in a file, zip or folder. Raises `Unreadable` with the reason if none is."""
    if path.is_dir():
        return read_entries(folder_entries(path), homework)
    return read_entries([file_entry(path, (path.name,))], homework)


def read_entries(entries: Iterable[Entry], homework: HomeworkSignature) -> Notebook:
    """The notebook among the files of one submission."""
    search = _Search(homework)
    best = search.choose(entries)
    flags = best.notebook.flags | _choice_flags(best, search)
    if not best.answered:
        flags[Flag.UNTOUCHED] = (
            f"{best.entry.name} has no answers filled in; it may not have been saved."
        )
    ids = {text.casefold(): text for found in search.candidates for text in found.student_ids}
    if len(ids) > 1:
        flags[Flag.SEVERAL_IDS] = f"student_id is set to each of {first_few(sorted(ids.values()))}."
    return replace(
        best.notebook, flags=flags, files=own_files(best, search.files, homework.handout)
    )


def chosen_file(entries: Iterable[Entry], name: str) -> bytes:
    """The whole of the file that `read_entries` chose, by its `Notebook.name`."""
    for entry in entries:
        if entry.name == name:
            return entry.read()
        if name.startswith(f"{entry.name}/"):
            archive = open_zip(io.BytesIO(entry.read()), entry.name)
            return chosen_file(zip_entries(archive, entry.parts), name)
    raise Unreadable(f"The submission no longer holds {name}.")


class _Search:
    """What has been found so far in one submission, and how much of its limits is used."""

    def __init__(self, homework: HomeworkSignature) -> None:
        self.homework = homework
        self.candidates: list[Candidate] = []
        self.damaged: list[str] = []
        self.other_work: dict[str, str] = {}
        self.unread: list[str] = []
        self.files: list[Entry] = []
        self.entries = self.size = self.files_read = 0

    def choose(self, entries: Iterable[Entry]) -> Candidate:
        self.examine(entries, depth=0)
        if not self.candidates:
            raise Unreadable(self.why_nothing())
        if len(self.candidates) > 1:
            self.candidates = _without_helpers(self.candidates)
        best = max(self.candidates, key=_merit)
        if self.damaged and not best.answered:
            raise Unreadable(
                f"{self.damaged[0]} Beside it, {best.entry.name} has no answers filled in."
            )
        return best

    def examine(self, listing: Iterable[Entry], depth: int) -> None:
        entries = sorted(islice(listing, MAX_ENTRIES + 1), key=lambda entry: entry.parts)
        self._admit(entries)
        handout_folders = {e.parts[:-1] for e in entries if e.parts[-1] == "tables.json"}
        for entry in entries:
            expected = entry.suffix in WORK_SUFFIXES or (depth == 0 and len(entries) == 1)
            disguised = entry.suffix in DISGUISES or ".ipynb" in entry.parts[-1].lower()
            is_own = not _is_handout_code(entry, handout_folders)
            if is_own:
                self.files.append(entry)
            if is_own and (expected or disguised):
                self._try(entry, depth, expected)
            else:
                self.unread.append(entry.name)

    def _admit(self, entries: Sequence[Entry]) -> None:
        self.entries += len(entries)
        self.size += sum(entry.size for entry in entries)
        if self.entries > MAX_ENTRIES:
            raise _Refused(f"The submission holds more than the limit of {MAX_ENTRIES:,} files.")
        if self.size > MAX_UNPACKED_MB * MB:
            raise _Refused(
                f"The submission unpacks to more than the limit of {MAX_UNPACKED_MB} MB."
            )
        for entry in entries:
            if entry.refusal:
                raise _Refused(f"{entry.name} {entry.refusal}.")

    def _try(self, entry: Entry, depth: int, expected: bool) -> None:
        try:
            data = entry.read()
            if data[:4] in (b"PK\3\4", b"PK\5\6") and entry.suffix not in OFFICE_SUFFIXES:
                self._open(entry, data, depth + 1)
                return
            self.files_read += expected or b"cell_type" in data
            if self.files_read > MAX_FILES_READ:
                raise _Refused(
                    f"The submission holds more than the limit of {MAX_FILES_READ} notebooks "
                    "and Python files."
                )
            if expected or b"cell_type" in data or b"student_id" in data:
                self.candidates.append(read_candidate(entry, data, self.homework))
            else:
                self.unread.append(entry.name)
        except _Refused:
            raise
        except Unreadable as error:
            if not expected:
                self.unread.append(entry.name)
            elif isinstance(error, OtherWork) or (entry.suffix == ".py" and not entry.size):
                self.other_work[entry.name] = str(error)
            else:
                self.damaged.append(str(error))

    def _open(self, entry: Entry, data: bytes, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise _Refused(f"{entry.name} is past the limit of {MAX_ZIP_DEPTH} nested zips.")
        # Counted before the listing is built, with room for clutter that will be passed over.
        if data.count(b"PK\1\2") > 20 * MAX_ENTRIES:
            raise _Refused(f"{entry.name} holds more than the limit of {MAX_ENTRIES:,} files.")
        # The zip is in memory and stays open, so that its files can be read after the choice.
        self.examine(zip_entries(open_zip(io.BytesIO(data), entry.name), entry.parts), depth)

    def why_nothing(self) -> str:
        if reasons := [*self.damaged, *self.other_work.values()]:
            return " ".join(reasons[:3])
        if self.unread:
            return f"The submission holds no notebook, only {first_few(self.unread)}."
        return "The submission holds no notebook: it is empty."


def _is_handout_code(entry: Entry, handout_folders: set[tuple[str, ...]]) -> bool:
    """The public checks and the support package, which name the answers too."""
    if entry.parts[-2:-1] == ("coursework",) and entry.parts[:-1] in handout_folders:
        return entry.suffix in (".py", ".json")
    return bool(re.search(r"(^|/)tests/q[^/]*\.py$", entry.name))


def _without_helpers(candidates: list[Candidate]) -> list[Candidate]:
    """A Python file that a notebook imports is part of that notebook, whatever answers it holds."""
    cells = (cell for found in candidates if not found.is_script for cell in found.notebook.cells)
    endings = tuple(f"{before}{name}.py" for name in modules_used(cells) for before in "/_")
    return [c for c in candidates if not (c.is_script and f"/{c.entry.name}".endswith(endings))]


def _merit(candidate: Candidate) -> tuple[int, bool, tuple[int, ...]]:
    return candidate.answered, not candidate.is_script, candidate.entry.modified


def _choice_flags(best: Candidate, search: _Search) -> Flags:
    flags = {}
    rivals = [found for found in search.candidates if found.notebook.cells != best.notebook.cells]
    others = [found.entry.name for found in rivals]
    others += [name for name in search.other_work if name.lower().endswith(".ipynb")]
    if others:
        ties = [found for found in rivals if found.answered == best.answered]
        why = "it has the most answers"
        if ties:
            why = "no other has more answers"
            if all(found.entry.modified < best.entry.modified for found in ties):
                why += " and it was saved last"
        flags[Flag.SEVERAL_FILES] = (
            f"Graded {best.entry.name}, as {why}. Passed over {first_few(others)}."
        )
    if search.damaged:
        flags[Flag.DAMAGED_FILE] = f"Graded {best.entry.name}, but {search.damaged[0]}"
    return flags
