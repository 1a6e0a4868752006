"""Notes for the instructor on what a run's scores rest on."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from autograder.coursework.kinds import Malformed
from autograder.coursework.tables import parse_table
from autograder.faults import GraderFault
from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.grades.grade import Grade
from autograder.homework.declarations import Answer
from autograder.homework.key import Key


def notes_on_scores(folder: IssuedFolder, grades: list[Grade]) -> list[str]:
    return [*_mistakes_now_accepted(folder), *_homework_notes(folder), *_carried_over_note(grades)]


def _mistakes_now_accepted(folder: IssuedFolder) -> Iterator[str]:
    """A note for each named mistake that a widened tolerance lets pass on some tables."""
    widened, homework = folder.settings.tolerance, folder.homework
    answers = [
        a for q in homework.questions for a in q.answers if {q.name, a.name} & widened.keys()
    ]
    tables: Counter[tuple[str, str]] = Counter()
    for student in folder.students if answers else ():
        with suppress(GraderFault):  # a damaged table is reported with the student's grade
            key = Key(homework, parse_table(folder.table(student.id)))
            for answer in answers:
                titles = _accepted(key, answer, folder.issued_homework.answers[answer.name])
                tables.update({(answer.name, title) for title in titles})
    for (name, title), count in sorted(tables.items()):
        yield (
            f"The wider tolerance for {name} gives full points to a student who {title}, on "
            f"{count} of the {len(folder.students)} tables."
        )


def _accepted(key: Key, widened: Answer, issued: Answer) -> Iterator[str]:
    for mistake in issued.mistakes if not issued.inputs else ():
        with suppress(ArithmeticError, Malformed):
            values = key.mistaken(issued, mistake), key.expected(issued)
            before, now = (issued.kind.same(*values, key.tolerance(a)) for a in (issued, widened))
            if now and not before:
                yield mistake.title


def _homework_notes(folder: IssuedFolder) -> Iterator[str]:
    source, files = Path(folder.manifest.source), folder.source.files
    edited = [folder.path / layout.HOMEWORK] if folder.has_unissued_edits else []
    if source.name and all((source / name).is_file() for name in files) and source not in edited:
        edited += [source] * any((source / name).read_bytes() != files[name] for name in files)
    for place in edited:
        yield (
            f"The homework in {place} is not the version that was issued, which these grades use. "
            "To adopt it, issue it into this folder. A built-in homework needs --update for that."
        )


def _carried_over_note(grades: list[Grade]) -> Iterator[str]:
    if count := sum(Flag.NOT_KEPT in grade.flags for grade in grades):
        yield (
            f"{count} scores come from an earlier version of raterlib, which kept no notebooks, so "
            "they can't be regraded. Grade their download once more, and it will be kept."
        )
