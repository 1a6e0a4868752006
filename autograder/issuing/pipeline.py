"""`raterlib issue`: works everything out and rehearses it, and only then writes the folder."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.coursework.tables import parse_table
from autograder.execution.job import Backend
from autograder.faults import GraderFault
from autograder.files import csv_text, make_folder, write_atomically, write_each, zip_bytes
from autograder.folder import layout
from autograder.folder.additions import keep_export
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder, Manifest, locked
from autograder.folder.migration import migrate
from autograder.folder.overrides import OVERRIDES_HEADER
from autograder.folder.settings import parse_settings
from autograder.folder.storage import table_digest
from autograder.gradescope.bundle import autograder_files
from autograder.homework.declarations import SAFE_NAME
from autograder.homework.libraries import own_requirements, require_installed
from autograder.homework.loading import (
    HomeworkFolder,
    authoring_fault,
    declared_in,
    homework_digest,
    load_homework,
)
from autograder.issuing import reissuing
from autograder.issuing.assembly import as_text
from autograder.issuing.dealing import ClassTables, deal_tables, first_table
from autograder.issuing.handout import Handout
from autograder.issuing.master_answers import MasterRunner, answers_found, find_questions
from autograder.issuing.rehearsal import rehearse, try_handout
from autograder.issuing.reissuing import Request
from autograder.lms.merging import merge_students
from autograder.lms.rosters import Roster, read_roster
from raterlib.errors import UserError

__all__ = ["IssueSummary", "Request", "issue_homework"]

NEEDS_A_ROSTER = "A new folder needs the class list. Give it with --roster."


@dataclass(frozen=True)
class IssueSummary:
    """`changes` says how the homework differs from the version that the folder had before."""

    folder: IssuedFolder
    added: int
    notes: list[str]
    changes: list[str]


def issue_homework(request: Request, backend: Backend) -> IssueSummary:
    """Write a new issued folder, or bring one up to date with a roster and a homework."""
    if not request.roster and not (request.out / layout.MANIFEST).exists():
        raise UserError(NEEDS_A_ROSTER)
    roster = read_roster(request.roster) if request.roster else Roster([], "plain", [])
    _refuse_a_strangers_folder(request.out)
    request = replace(request, data=[path.resolve() for path in request.data])
    make_folder(request.out, public=True)
    with locked(request.out):
        before = _as_it_stands(request)
        offer = reissuing.homework_to_issue(request, before)
        if not (students := merge_students(before.students, roster)):
            raise UserError(NEEDS_A_ROSTER)
        require_installed(own_requirements(offer.files))
        with _as_stored(offer.files) as copy:
            source = _loaded(copy, offer.files, request, before, backend)
            folder = reissuing.next_state(request, before, source, offer.origin, students)
            if not (folder.path / layout.SETTINGS).exists():
                folder.settings = parse_settings(offer.settings.encode(), folder.manifest.promised)
            dealt = deal_tables(request, before, folder)
            handout = Handout(folder, dealt)
            rehearse(folder, handout, dealt, backend)
            if request.try_in_kernel and not handout.is_as_in(before):
                try_handout(handout)
            changes = reissuing.what_changed(before, folder, dealt.tables)
        _write_folder(before, folder, handout, dealt, request.roster, offer.settings, changes)
    notes = [*roster.notes, *offer.notes, *dealt.notes, *handout.notebooks.notes]
    notes += answers_found(folder)
    added = len(students) - len(before.students)
    return IssueSummary(IssuedFolder(folder.path, folder.manifest), added, notes, changes)


def _refuse_a_strangers_folder(out: Path) -> None:
    taken = sorted(name for name in layout.CONTENTS if (out / name).exists())
    if taken and not (out / layout.MANIFEST).exists():
        raise UserError(
            f"{out} was not made by `raterlib issue`, and issuing would overwrite its "
            f"{', '.join(taken)}. Give --out a new folder."
        )


def _as_it_stands(request: Request) -> IssuedFolder:
    """The folder before this command. One that has no students yet counts as new."""
    old = IssuedFolder.open(request.out) if (request.out / layout.MANIFEST).exists() else None
    if not (old and old.students):
        seed = secrets.token_hex(16) if request.seed is None else request.seed
        return IssuedFolder(request.out.resolve(), Manifest("", seed))
    if request.seed not in (None, old.manifest.seed):
        raise UserError(
            f"{request.out} was issued with another seed, and its students keep their tables. "
            "Leave out --seed, or give --out a new folder."
        )
    migrate(old)
    return old


@contextmanager
def _as_stored(files: dict[str, bytes]) -> Iterator[Path]:
    """The homework as grading will find it: only these files, and in another working directory.

    An error in its code becomes a message that names the answer and the line.
    """
    with tempfile.TemporaryDirectory() as scratch:
        copy, home = Path(scratch).resolve() / layout.HOMEWORK, Path.cwd()
        write_each({copy / name: content for name, content in files.items()})
        os.chdir(scratch)
        try:
            yield copy
        except (UserError, GraderFault):
            raise
        except Exception as error:
            if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                raise  # a full disk is no fault of the homework
            raise UserError(authoring_fault(error, copy)) from error
        finally:
            os.chdir(home)


def _loaded(
    copy: Path, files: dict[str, bytes], request: Request, before: IssuedFolder, backend: Backend
) -> HomeworkFolder:
    """The homework. Where its master is the key, that is run on each table that is new to it."""
    declared = declared_in(copy, files)
    if "HOMEWORK" in declared:
        return load_homework(copy, files)
    key = before.manifest.master_key
    if key is None or homework_digest(files) != before.manifest.source_digest:
        has_table = bool(request.data or "draw" in declared or (key and key.has_table))
        key = find_questions(_name_of(request.homework), files, has_table)
    runner = MasterRunner(copy, files, key, backend)
    homework = runner.source.homework
    homework.recipe.facts(parse_table(first_table(request, before, homework)))
    return runner.source


def _name_of(homework: Path) -> str:
    """The folder's name, unless it is an issued folder or a copy that one keeps."""
    for issued in (homework, *homework.parents[:2]):
        if (issued / layout.MANIFEST).is_file():
            return IssuedFolder.open(issued).manifest.homework
    name = re.sub(r"[^\w-]+", "-", homework.name, flags=re.ASCII).strip("-")
    return name if SAFE_NAME.fullmatch(name) else f"hw{name}"


def _write_folder(
    before: IssuedFolder,
    folder: IssuedFolder,
    handout: Handout,
    dealt: ClassTables,
    roster: Path | None,
    settings: str,
    changes: list[str],
) -> None:
    """The tables are stored before anything that hands them out."""
    out, manifest = folder.path, folder.manifest
    if not before.students:
        before.save()  # marks the folder as ours, should the writing be cut short
    with suppress(GraderFault):  # the folder may have no handout
        cells = before.signature.blank.cells if before.students else []
        given = {*manifest.former_text, *(c.source for c in cells if c.cell_type != "code")}
        manifest.former_text = sorted(given - {c.source for c in handout.notebooks.student.cells})
    tables = {layout.EXAMPLE_TABLE: dealt.example, layout.KEY: dealt.key}
    tables |= {layout.RATINGS: dealt.pool} if dealt.pool else {}
    tables |= {layout.PRACTICE_TABLE: dealt.practice} if dealt.practice else {}
    manifest.file_digests = {name: table_digest(table) for name, table in tables.items()}
    manifest.table_digests = {id_: table_digest(table) for id_, table in dealt.tables.items()}
    write_each({folder.table_path(id_): table for id_, table in dealt.tables.items()})
    write_each({out / name: table for name, table in tables.items()})
    _write_homework(before, folder, changes)
    if roster:
        keep_export(folder, roster)
    folder.save()

    write_atomically(out / layout.SOLUTION, as_text(handout.notebooks.worked, EXAMPLE_ID))
    templates = {
        layout.OVERRIDES: csv_text([OVERRIDES_HEADER]),
        layout.SETTINGS: settings,
    }
    write_each({out / name: text for name, text in templates.items() if not (out / name).exists()})
    write_atomically(out / layout.HANDOUT, zip_bytes(handout.files().items()), public=True)
    write_atomically(out / layout.AUTOGRADER, zip_bytes(autograder_files(folder).items()))
    for student in folder.students if manifest.per_student else ():
        own = zip_bytes(handout.files(only=student).items())
        write_atomically(out / layout.HANDOUTS / f"{student.id}.zip", own, public=True)


def _write_homework(before: IssuedFolder, folder: IssuedFolder, changes: list[str]) -> None:
    """Keep each version in a folder of its own, and then bring `homework/` up to date."""
    copy, files = folder.path / layout.HOMEWORK, folder.source.files
    earlier = before.source.files if folder.manifest.version != before.manifest.version else {}
    write_each({before.version_path / name: content for name, content in earlier.items()})
    write_each({folder.version_path / name: content for name, content in files.items()})
    if changes:
        write_atomically(folder.version_path.with_suffix(".txt"), "\n".join([*changes, ""]))
    write_each({copy / name: content for name, content in files.items()})
    for name in earlier.keys() - files.keys():
        (copy / name).unlink(missing_ok=True)
