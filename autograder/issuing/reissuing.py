"""Decides what a folder will hold after it is issued, and refuses changes that were not meant."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import read_overrides
from autograder.homework.declarations import Homework
from autograder.homework.loading import HomeworkFolder, built_in_root, digest_of, homework_files
from autograder.issuing.handout import installed_versions
from autograder.issuing.request import Request
from autograder.lms import Student
from raterlib.errors import UserError

ALL = "all"


class Offer(NamedTuple):
    """The files of the homework to issue, and the folder that they first came from."""

    files: dict[str, bytes]
    origin: str
    notes: list[str]


def homework_to_issue(request: Request, before: IssuedFolder) -> Offer:
    """The one asked for, except that a built-in's name replaces nothing without `--update`."""
    private = [request.roster, *([request.data] if request.data else [])]
    offer = Offer(homework_files(request.homework, private), str(request.homework), [])
    if not before.students:
        return offer
    name, is_built_in = request.homework.name, request.homework.parent == built_in_root()
    if is_built_in and name != before.manifest.homework:
        raise UserError(f"{request.out} holds {before.manifest.homework}. Give --out a new folder.")
    is_other = digest_of(offer.files) != before.manifest.source_digest
    if is_built_in and is_other and not request.update:
        note = (
            f"The homework in {request.out} is not the same as the built-in {name}, and stays as "
            "it is. To replace it with the built-in one, add --update."
        )
        offer = Offer(before.source.files, before.manifest.source, [note])
    _refuse_to_undo_edits(before, offer.files)
    return offer


def _refuse_to_undo_edits(before: IssuedFolder, files: dict[str, bytes]) -> None:
    copy = before.path / layout.HOMEWORK
    for name in {*files, *before.source.files} if before.has_unissued_edits else ():
        kept = (files.get(name), before.source.files.get(name))
        if (copy / name).is_file() and (copy / name).read_bytes() not in kept:
            raise UserError(
                f"{copy / name} was edited after it was issued, and issuing would overwrite that. "
                f"To keep the edits, give {copy} as HOMEWORK. To drop them, move that folder away."
            )


def next_state(
    request: Request,
    before: IssuedFolder,
    source: HomeworkFolder,
    origin: str,
    students: list[Student],
) -> IssuedFolder:
    """The folder as it is about to be. Nothing is written yet."""
    old, whole = before.manifest, source.homework
    if before.students and old.homework != whole.name:
        raise UserError(f"{request.out} holds {old.homework}. Give --out a new folder.")
    asked = old.questions if request.questions is None else request.questions
    manifest = replace(
        old,
        homework=whole.name,
        source=origin,
        source_files=list(source.files),
        source_digest=source.digest,
        questions=_questions(asked, whole),
        written=old.written if request.written is None else request.written,
        practice=old.practice if request.practice is None else request.practice,
        per_student=old.per_student or request.per_student,
        students=students,
    )
    if request.written and not whole.written:
        raise UserError(f"{whole.name} has no written question, so leave out --written.")
    folder = IssuedFolder(before.path, manifest)
    folder.source = source
    if not sum(question.points for question in folder.issued_homework.automatic):
        raise UserError("A homework needs at least one question with points that code answers.")
    if source.digest == old.source_digest:
        before.source = source  # so that this also restores a copy that was lost
    if not before.students:
        manifest.versions = installed_versions()
    elif source.digest != old.source_digest or _names(folder) != _names(before):
        manifest.version, manifest.versions = old.version + 1, installed_versions()
        _check_replacement(request, before, folder)
    else:
        manifest.versions = before.versions
        folder.settings.applied_to(folder.issued_homework)  # a fault stops us before any writing
    return folder


def _names(folder: IssuedFolder) -> list[str]:
    return [question.name for question in folder.issued_homework.questions]


def _questions(asked: Sequence[str], whole: Homework) -> list[str]:
    """The names asked for, in the homework's order and spelling. No names means all of them."""
    known = {question.name.casefold(): question.name for question in whole.questions}
    typed = [name.casefold() for name in asked]
    if typed == [ALL] and ALL not in known:
        return []
    if unknown := [name for name in asked if name.casefold() not in known]:
        raise UserError(
            f"{whole.name} has no question {unknown[0]!r}. Give --questions some of "
            f"{','.join(known.values())}, or {ALL}."
        )
    return [name for key, name in known.items() if key in typed]


def _check_replacement(request: Request, before: IssuedFolder, now: IssuedFolder) -> None:
    if not request.update and (losses := list(_losses(before, now))):
        raise UserError(
            f"Students already have handouts from {request.out}, and this would change what is "
            f"asked of them: {'; '.join(losses)}. Work done in those handouts would lose points "
            "or go ungraded. If you mean that, add --update, and post the new handout."
        )
    try:
        read_overrides(now)  # this applies settings.yaml too
    except UserError as problem:
        raise UserError(f"Nothing was changed, as this must first be mended. {problem}") from None


def _losses(before: IssuedFolder, now: IssuedFolder) -> Iterator[str]:
    """What the handouts that students hold no longer match."""
    old, new = before.issued_homework, now.issued_homework
    if gone := [name for name in _names(before) if name not in _names(now)]:
        yield f"{', '.join(gone)} would no longer be asked"
    was_declared = {question.name for question in before.source.homework.questions}
    if added := [n for n in _names(now) if n in was_declared and n not in _names(before)]:
        yield f"{', '.join(added)} would be added"
    home = {answer.name: q.name for q in new.questions for answer in q.answers}
    for question in (question for question in old.questions if question.name not in gone):
        for answer in question.answers:
            if home.get(answer.name) != question.name:
                yield f"{question.name} would no longer have the answer {answer.name}"
