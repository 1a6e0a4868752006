"""Which answers one marker takes, and in what order."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.folder.issued import IssuedFolder
from autograder.grades.grade import Grade, Mark
from autograder.homework.written import Written
from autograder.lms.students import Directory, Student
from autograder.marking.settling import rubrics_of, written_answers
from autograder.submissions.written_answers import WrittenAnswer
from raterlib.errors import UserError


@dataclass(frozen=True)
class Workload:
    """The options of `raterlib mark`. `sample` makes this a second marker of that many answers."""

    marker: str
    sections: Sequence[str] = ()
    part: int = 1
    parts: int = 1
    sample: int | None = None
    student: str | None = None


@dataclass(frozen=True)
class MarkingTask:
    """One answer to mark. `key` stands for it in addresses, and gives away no name."""

    key: str
    grade: Grade = field(repr=False)
    question: str
    written: Written
    answer: WrittenAnswer
    authors: list[Student] = field(default_factory=list)


def tasks_for(
    workload: Workload, grades: Sequence[Grade], folder: IssuedFolder
) -> list[MarkingTask]:
    """Sorted by key, they are shuffled, and alike at every start. A group's answer comes once."""
    # The roster only grows, so work that comes in late moves nobody to another part.
    part = {student.id for student in folder.students[workload.part - 1 :: workload.parts]}
    grades = [grade for grade in grades if grade.table_owner in part]
    if workload.sections:
        sections = _sections_named(workload.sections, folder)
        grades = [grade for grade in grades if grade.student.section.casefold() in sections]
    if workload.student is not None:
        student = _student_named(workload.student, folder)
        grades = [grade for grade in grades if grade.student.id == student.id]
    tasks: dict[str, MarkingTask] = {}
    rubrics = rubrics_of(folder)
    for grade, question, answer in written_answers(grades, folder):
        key = opaque_key(folder, question, grade.table_owner, answer.digest)
        task = tasks.setdefault(key, MarkingTask(key, grade, question, rubrics[question], answer))
        task.authors.append(grade.student)
    return [tasks[key] for key in sorted(tasks)]


def second_sample(
    workload: Workload, tasks: Sequence[MarkingTask], marks: Sequence[Mark], folder: IssuedFolder
) -> list[MarkingTask]:
    """A random sample that keeps what was begun, and leaves out the marker's own first marks."""
    mine = [mark for mark in marks if mark.marker == workload.marker]
    begun = {(m.student, m.question) for m in mine if m.role == "second"}
    seen = {(m.student, m.question) for m in mine if m.role != "second"}

    def rank(task: MarkingTask) -> tuple[bool, str]:
        is_new = (task.grade.table_owner, task.question) not in begun
        return is_new, opaque_key(folder, "sample", task.key)

    unseen = [task for task in tasks if (task.grade.table_owner, task.question) not in seen]
    return sorted(sorted(unseen, key=rank)[: workload.sample], key=lambda task: task.key)


def opaque_key(folder: IssuedFolder, *words: str) -> str:
    return hashlib.sha256(repr((folder.manifest.seed, words)).encode()).hexdigest()[:16]


def _student_named(typed: str, folder: IssuedFolder) -> Student:
    directory = Directory(folder.students)
    found = directory.with_alias(typed) or directory.with_name(typed)
    if len(found) != 1:
        problem = "fits several students" if found else "is not on the roster"
        raise UserError(f"{typed!r} {problem}.")
    return found[0]


def _sections_named(typed: Sequence[str], folder: IssuedFolder) -> set[str]:
    known = {student.section.casefold(): student.section for student in folder.students}
    if unknown := [section for section in typed if section.strip().casefold() not in known]:
        names = ", ".join(map(repr, sorted(filter(None, known.values()))))
        advice = f"The sections are {names}." if names else "The roster has none; use --part."
        raise UserError(f"No student is in the section {unknown[0]!r}. {advice}")
    return {section.strip().casefold() for section in typed}
