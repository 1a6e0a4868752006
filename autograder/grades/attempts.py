"""Reads each student's kept attempts, and decides which of them counts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from autograder.faults import GraderFault, Unreadable
from autograder.flags import Flag, Flags
from autograder.folder.attempt_files import kept_entries
from autograder.folder.issued import IssuedFolder
from autograder.folder.record import TermRecord
from autograder.folder.reported import ReportedPoints, ReportedRun
from autograder.grades.grade import Grade
from autograder.grades.lateness import Lateness
from autograder.grades.upgrades import as_reported, no_lower
from autograder.lms.attempt import Attempt
from autograder.lms.students import Directory, Student
from autograder.submissions.selection import read_entries


def grade_attempts(
    folder: IssuedFolder,
    record: TermRecord,
    score: Callable[[Sequence[Grade]], list[Grade]],
    protected: Mapping[str, ReportedPoints],
) -> list[Grade]:
    """A grade for every student. `score` runs notebooks, and gets only those that could count.

    `protected` has the points that other software gave, below which a student must not fall.
    """
    attempts, wants_best = record.by_student(), folder.settings.attempts == "best"
    reader, lateness = _AttemptReader(folder), Lateness(folder, record)
    # An upgrade may make a later upload readable. That must not displace the reported one either.
    wants_all = {id_ for id_, own in attempts.items() if wants_best or _is_as_then(own, protected)}
    tried: dict[str, list[Grade]] = {student.id: [] for student in folder.students}
    waiting = folder.students
    while waiting := [s for s in waiting if len(tried[s.id]) < len(attempts.get(s.id, []))]:
        # Each round takes one step back from the latest attempt.
        fresh = score([reader.read(s, attempts[s.id][-1 - len(tried[s.id])]) for s in waiting])
        for grade in fresh:
            tried[grade.student.id].append(lateness.applied_to(grade))
        waiting = [
            g.student for g in fresh if g.student.id in wants_all or g.status == "unreadable"
        ]
    lateness.check_that_no_time_is_lacking()
    grades = []
    for student in folder.students:
        own = tried[student.id]
        grade = counting_attempt(own, wants_best) or Grade(student)
        if (then := protected.get(student.id)) and grade.status != "grader-error":
            reported = record.attempts.get(then.attempt)
            same = _grade_of(reported, own) if reported else None
            grade = no_lower(grade, same and as_reported(same, then, folder))
        grades.append(_with_flags(grade, own, len(attempts.get(student.id, [])), wants_best))
    return grades


def counting_grades(folder: IssuedFolder) -> list[Grade]:
    """The attempts that counted when the class was last graded, read but not run."""
    last, reader = ReportedRun.open(folder.path), _AttemptReader(folder)
    attempts = TermRecord(folder.path, last.log).attempts
    counted = ((student, last.of(student.id).attempt) for student in folder.students)
    return [reader.read(student, attempts[id_]) for student, id_ in counted if id_]


def others_on_the_table_of(owner: Student, folder: IssuedFolder) -> list[str]:
    """The classmates with an attempt that counts, or yet may, and is graded on `owner`'s table."""
    record, reader = TermRecord(folder.path), _AttemptReader(folder)
    shared = (
        reader.read(reader.students[id_], attempt)
        for id_, own in record.by_student().items()
        for attempt in own
        if owner.id in attempt.members and id_ != owner.id
    )
    return sorted({grade.student.id for grade in shared if grade.table_owner == owner.id})


def counting_attempt(tried: Sequence[Grade], wants_best: bool) -> Grade | None:
    """`tried` starts with the latest. After a fault of ours, no other attempt may stand in."""
    failed = [grade for grade in tried if grade.status == "grader-error"]
    graded = [grade for grade in tried if grade.status == "graded"]
    if wants_best:
        graded.sort(key=lambda grade: -grade.net_automatic)
    return next(iter([*failed, *graded, *tried]), None)


def _is_as_then(own: Sequence[Attempt], protected: Mapping[str, ReportedPoints]) -> bool:
    then = protected.get(own[-1].student or "")
    return then is not None and then.attempt != then.latest == own[-1].id


def _grade_of(attempt: Attempt, tried: Sequence[Grade]) -> Grade | None:
    for grade in tried:
        if (own := grade.attempt) and (own == attempt or own.is_the_original_of(attempt)):
            return grade
    return None


def _with_flags(grade: Grade, tried: Sequence[Grade], attempts: int, wants_best: bool) -> Grade:
    flags: Flags = {}
    if grade.student.dropped:
        flags[Flag.DROPPED] = "The newest export no longer lists this student."
    if grade.attempt and attempts > 1:
        which = "the best" if wants_best else "the latest" + " readable one" * (len(tried) > 1)
        flags[Flag.SEVERAL_ATTEMPTS] = f"Of {attempts} attempts, {which} counts: {grade.attempt}."
    if tried and tried[0].attempt != grade.attempt and tried[0].status == "unreadable":
        flags[Flag.LATER_UNREADABLE] = (
            f"An earlier attempt counts, because the latest can't be graded. {tried[0].reason}"
        )
    return grade.flagged(flags)


class _AttemptReader:
    def __init__(self, folder: IssuedFolder) -> None:
        self.folder, self.signature = folder, folder.signature
        self.students = {student.id: student for student in folder.students}

    def read(self, student: Student, attempt: Attempt) -> Grade:
        grade = Grade(student, attempt=attempt, flags=attempt.flags)
        if student.platform_ids.get(f"{attempt.platform}_late") == attempt.platform_id:
            grade = grade.flagged({Flag.LATE: f"{attempt.platform.capitalize()} marks it as late."})
        if attempt.shares is not None:
            return self._carried_over(grade, attempt.shares)
        try:
            notebook = read_entries(kept_entries(attempt, self.folder.path), self.signature)
        except (Unreadable, GraderFault) as error:
            return grade.failed(error)
        members = [self.students[id_] for id_ in attempt.members]
        grade = grade.with_notebook(notebook, members)
        if not members:
            return grade
        owner = (Directory(members).with_alias(notebook.student_id or "") or members)[0].id
        note = f"A group handed it in. It was graded on {owner}'s table."
        return replace(grade, shared_table=owner).flagged({Flag.GROUP: note})

    def _carried_over(self, grade: Grade, shares: dict[str, float]) -> Grade:
        """Without the notebook, only rules about whole questions can still be applied."""
        points = {}
        for question in self.folder.homework.automatic:
            is_given = all(answer.full_credit for answer in question.answers)
            share = 1 if is_given else shares.get(question.name, 0)
            points[question.name] = round(share * question.points, 6)
        note = "An earlier version of raterlib gave this score, and kept no notebook."
        return replace(grade, status="graded", automatic=points).flagged({Flag.NOT_KEPT: note})
