"""Compares what is asked for with what a folder holds, and refuses changes that were not meant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from autograder.coursework.tables import parse_table
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import read_overrides
from autograder.folder.settings import TEMPLATE, for_another_term
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key
from autograder.homework.libraries import installed_versions, own_requirements
from autograder.homework.loading import (
    HomeworkFolder,
    built_in_root,
    homework_digest,
    homework_files,
)
from autograder.lms.students import Student
from raterlib.errors import UserError
from raterlib.ratings.reading_options import ReadingOptions

ALL = "all"
# Two right values count as the same if they differ only as arithmetic in another order would.
SAME_VALUE = 1e-9


@dataclass(frozen=True)
class Request:
    """The command's arguments. An option that is None stays as the folder was last issued."""

    homework: Path
    roster: Path | None
    out: Path
    seed: str | None = None
    data: Sequence[Path] = ()
    per_student: bool = False
    update: bool = False
    questions: Sequence[str] | None = None
    written: bool | None = None
    practice: bool | None = None
    reading: ReadingOptions = field(default_factory=ReadingOptions)
    # Running the handout in a real kernel takes seconds, so tests of other things leave it out.
    try_in_kernel: bool = True

    @cached_property
    def earlier(self) -> IssuedFolder | None:
        """The issued folder that HOMEWORK names, if it names one."""
        is_issued = (self.homework / layout.MANIFEST).is_file()
        return IssuedFolder.open(self.homework) if is_issued else None


class ChosenFiles(NamedTuple):
    """The files of the homework to issue, and the folder that they first came from."""

    files: dict[str, bytes]
    origin: str
    notes: list[str]
    # The text of settings.yaml, for a folder that has none yet.
    settings: str = TEMPLATE


def homework_to_issue(request: Request, before: IssuedFolder) -> ChosenFiles:
    """The one asked for, except that a built-in's name replaces nothing without `--update`."""
    if request.earlier:
        offer = _as_issued_in(request.earlier, request)
    else:
        private = [path for path in (request.roster, *request.data) if path]
        offer = ChosenFiles(homework_files(request.homework, private), str(request.homework), [])
    if not before.students:
        return offer
    name, is_built_in = request.homework.name, request.homework.parent == built_in_root()
    if is_built_in and name != before.manifest.homework:
        raise UserError(f"{request.out} holds {before.manifest.homework}. Give --out a new folder.")
    is_other = homework_digest(offer.files) != before.manifest.source_digest
    if is_built_in and is_other and not request.update:
        note = (
            f"The homework in {request.out} is not the same as the built-in {name}, and stays as "
            "it is. To replace it with the built-in one, add --update."
        )
        offer = ChosenFiles(before.source.files, before.manifest.source, [note])
    _refuse_to_undo_edits(before, offer.files)
    return offer


def _as_issued_in(earlier: IssuedFolder, request: Request) -> ChosenFiles:
    offer = ChosenFiles(earlier.source.files, earlier.manifest.source, [])
    if (request.out / layout.SETTINGS).exists():
        return offer
    notes = [f"{layout.SETTINGS} has the rules of {earlier.path}, less `due` and `extensions`."]
    if earlier.has_unissued_edits:
        notes.append(f"The edits in {earlier.path / layout.HOMEWORK} were never issued, nor now.")
    had_data = layout.RATINGS in earlier.manifest.file_digests or earlier.manifest.one_table
    if had_data and earlier.source.homework.recipe.draw and not request.data:
        notes.append("These tables are simulated. For your own ratings, start again with --data.")
    return offer._replace(notes=notes, settings=for_another_term(earlier.path))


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
    # Where HOMEWORK is an issued folder, such as last year's, its choices are the defaults.
    usual = request.earlier.manifest if request.earlier else old
    asked = usual.questions if request.questions is None else request.questions
    manifest = replace(
        old,
        homework=whole.name,
        source=origin,
        source_files=list(source.files),
        source_digest=source.digest,
        master_key=source.master_key,
        requirements=own_requirements(source.files),
        questions=_questions(asked, whole),
        written=usual.written if request.written is None else request.written,
        practice=usual.practice if request.practice is None else request.practice,
        per_student=old.per_student or usual.per_student or request.per_student,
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
        manifest.versions = installed_versions(manifest.requirements)
    elif source.digest != old.source_digest or _names(folder) != _names(before):
        manifest.version += 1
        manifest.versions = installed_versions(manifest.requirements)
        _check_replacement(request, before, folder)
    else:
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


def what_changed(before: IssuedFolder, now: IssuedFolder, dealt: Mapping[str, str]) -> list[str]:
    """How the homework differs from the version before it. `dealt` holds each student's table."""
    if now.manifest.version == before.manifest.version:
        return []
    old, new = before.issued_homework, now.issued_homework
    tables = [dealt[student.id] for student in before.students]
    keys = {t: (Key(old, parse_table(t)), Key(new, parse_table(t))) for t in set(tables)}
    changes = list(_of_outline(old, new))
    for name, answer in new.answers.items():
        if name in old.answers:
            found = _of_answer(old.answers[name], answer, [keys[table] for table in tables])
            if said := "; ".join(found):
                changes.append(f"{name}: {said}.")
    if lacking := [name for name in new.answers if name not in old.answers]:
        changes.append(f"Earlier handouts don't ask for {', '.join(lacking)}: post the new one.")
    if before.source.master_cells != now.source.master_cells:
        changes.append("The notebook's text or code changed.")
    was, files = before.source.files, now.source.files
    if edited := [name for name in {**was, **files} if was.get(name) != files.get(name)]:
        changes.append(f"Files that differ: {', '.join(edited)}.")
    return changes


def _of_outline(old: Homework, new: Homework) -> Iterator[str]:
    was, now = ({q.name: q for q in homework.questions} for homework in (old, new))
    for one, other, verb in ((was, now, "is no longer asked"), (now, was, "is new")):
        names = {answer.name for question in other.values() for answer in question.answers}
        for name, question in one.items():
            if name not in other:
                yield f"Question {name} {verb}."
            else:
                yield from (f"{a.name} {verb}." for a in question.answers if a.name not in names)
    for name in was:
        if name in now and was[name].written != now[name].written:
            yield f"The rubric of {name} changed."
    if old.points != new.points:
        yield f"The homework is worth {new.points:g} points, not {old.points:g}."


def _of_answer(old: Answer, new: Answer, keys: list[tuple[Key, Key]]) -> Iterator[str]:
    if old.points != new.points:
        yield f"its points went from {old.points:g} to {new.points:g}"
    was, now = keys[0][0].tolerance(old), keys[0][1].tolerance(new)
    if was != now:
        yield f"its tolerance went from {was:g} to {now:g}"
    if repr(old.probes) != repr(new.probes):
        yield "the inputs that the function is tried on changed"
    elif repr(old.kind) != repr(new.kind):
        yield "the form or range that it must have changed"
    elif old.expected and new.expected and not (old.inputs or new.inputs):
        values = [(before.expected(old), after.expected(new)) for before, after in keys]
        if count := sum(not new.kind.same(one, other, SAME_VALUE) for one, other in values):
            yield f"its right value changed for {count} of {len(keys)} students"
