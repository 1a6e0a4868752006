"""`raterlib issue`: works everything out and rehearses it, and only then writes the folder."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.coursework.tables import parse_table
from autograder.errors import GraderFault
from autograder.execution.backend import Backend
from autograder.execution.job import Limits
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder, Manifest, locked
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.loading import (
    HomeworkFolder,
    authoring_fault,
    digest_of,
    homework_files,
    load_homework,
)
from autograder.homework.recipe import Unsuitable
from autograder.issuing.handout import installed_versions
from autograder.issuing.notebooks import build_notebooks
from autograder.issuing.own_table import read_own_table
from autograder.issuing.rehearsal import rehearse
from autograder.issuing.variants import Dealer
from autograder.issuing.writing import Dealt, write_folder
from autograder.lms import merge_students, read_roster
from autograder.scoring.scorer import Scorer
from raterlib.errors import UserError

REHEARSED_TABLES = 4


@dataclass(frozen=True)
class Request:
    homework: Path
    roster: Path
    out: Path
    seed: str | None = None
    data: Path | None = None
    per_student: bool = False
    # Running the handout in a real kernel takes seconds, so tests of other things leave it out.
    try_in_kernel: bool = True


@dataclass(frozen=True)
class Issue:
    folder: IssuedFolder
    added: int
    notes: list[str]


def issue_homework(request: Request, backend: Backend) -> Issue:
    """Write a new issued folder, or bring one up to date with a roster and a homework."""
    source = load_homework(request.homework)
    roster = read_roster(request.roster)
    notebooks = build_notebooks(source)
    _refuse_a_strangers_folder(request.out)
    request.out.mkdir(parents=True, exist_ok=True)
    with locked(request.out):
        before = _as_it_stands(request, source.homework)
        _refuse_to_undo_edits(before, source)
        manifest = replace(
            before.manifest,
            source=str(source.path),
            source_files=list(source.files),
            source_digest=source.digest,
            versions=installed_versions(),
            one_table=before.manifest.one_table or request.data is not None,
            per_student=before.manifest.per_student or request.per_student,
            students=merge_students(before.students, roster),
        )
        dealt = _deal(request, source, before, manifest)
        scorer = Scorer(source.homework, backend, Limits())
        tables = dict.fromkeys([dealt.example, *dealt.tables.values()])
        rehearse(notebooks, scorer, list(tables)[:REHEARSED_TABLES])
        folder = IssuedFolder(before.path, manifest)
        if not before.students:
            before.save()  # marks the folder as ours, should the writing be cut short
        write_folder(folder, source, notebooks, dealt, request.roster)
    return Issue(folder, len(folder.students) - len(before.students), [*roster.notes, *dealt.notes])


def _refuse_a_strangers_folder(out: Path) -> None:
    if out.exists() and not (out / layout.MANIFEST).exists():
        if not out.is_dir():
            raise UserError(f"{out} is a file. Give --out a folder.")
        if taken := sorted({path.name for path in out.iterdir()} & set(layout.CONTENTS)):
            raise UserError(
                f"{out} was not made by `raterlib issue`, and issuing would overwrite its "
                f"{', '.join(taken)}. Give --out a new folder."
            )


def _as_it_stands(request: Request, homework: Homework) -> IssuedFolder:
    if (request.out / layout.MANIFEST).exists() and (
        old := IssuedFolder.open(request.out)
    ).students:
        if old.manifest.homework != homework.name:
            raise UserError(
                f"{request.out} holds {old.manifest.homework}. Give --out a new folder."
            )
        if request.seed not in (None, old.manifest.seed):
            raise UserError(
                f"{request.out} was issued with another seed, and its students keep their tables. "
                "Leave out --seed, or give --out a new folder."
            )
        return old
    seed = secrets.token_hex(16) if request.seed is None else request.seed
    return IssuedFolder(request.out.resolve(), Manifest(homework.name, seed))


def _refuse_to_undo_edits(before: IssuedFolder, source: HomeworkFolder) -> None:
    copy = before.path / layout.HOMEWORK
    if not before.students or not copy.is_dir():
        return
    if digest_of(homework_files(copy)) not in (before.manifest.source_digest, source.digest):
        raise UserError(
            f"{copy} was edited after it was issued, and issuing would overwrite that. "
            "To keep the edits, give that folder as HOMEWORK. To drop them, move it away."
        )


def _deal(request: Request, source: HomeworkFolder, before: IssuedFolder, now: Manifest) -> Dealt:
    try:
        dealer = Dealer(source.homework)
        example, notes = _example(request, dealer, before)
        example_key = _checked_key(source.homework, example, layout.EXAMPLE_TABLE)
        dealer.take_note_of(example_key)
        dealt = Dealt(example, {}, {}, notes)
        for student in before.students:
            table = before.table(student.id)
            key = example_key if now.one_table else _checked_key(source.homework, table, student.id)
            dealer.take_note_of(key)
            dealt.add(student.id, table, key)
        # In order of id, so that the roster's order can't decide who draws again after a clash.
        for id_ in sorted({student.id for student in now.students} - dealt.tables.keys()):
            dealt.add(
                id_, *((example, example_key) if now.one_table else dealer.deal(now.seed, id_))
            )
    except (UserError, GraderFault, OSError):
        raise
    except Exception as error:
        raise UserError(authoring_fault(error, source.path)) from error
    return dealt


def _example(request: Request, dealer: Dealer, before: IssuedFolder) -> tuple[str, list[str]]:
    example = before.example_table() if before.students else dealer.deal_default()[0]
    if request.data is None:
        return example, []
    own, notes = read_own_table(request.data, dealer.homework, example)
    if before.students and not (before.manifest.one_table and own == example):
        raise UserError(
            f"The students in {request.out} already have other data, which never changes. "
            "Give --out a new folder."
        )
    return own, notes


def _checked_key(homework: Homework, table: str, name: str) -> Key:
    key = Key(homework, parse_table(table))
    try:
        homework.recipe.check(key.facts)
    except Unsuitable as reason:
        raise UserError(f"The table issued as {name} no longer suits: {reason}.") from None
    return key
