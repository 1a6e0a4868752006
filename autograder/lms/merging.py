"""Recognising the students who were issued a homework in a later or different export."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from autograder.lms.exports import Export
from autograder.lms.rosters import Roster, students_by_line, unique_ids
from autograder.lms.students import (
    Directory,
    Student,
    distinct,
    id_key,
    names_clash,
    names_may_agree,
    same_id,
)
from raterlib.errors import UserError

# Kinds of id that stay with a person, unlike those of a submission or a Moodle participant.
LASTING_IDS = ("canvas", "blackboard", "login", "number")


def merge_students(issued: Sequence[Student], roster: Roster) -> list[Student]:
    """The issued students with what the roster adds to them, then the roster's new students."""
    known = _recognise(issued, roster.students)
    updates = {known[row.id].id: row for row in roster.students if row.id in known}
    taken = {id_key(alias) for student in issued for alias in (student.id, *student.aliases)}

    def unclaimed(row: Student) -> tuple[str, ...]:
        return tuple(alias for alias in row.aliases if id_key(alias) not in taken)

    merged = []
    for student in issued:
        if row := updates.get(student.id):
            late = f"{roster.platform}_late"
            ids = {kind: text for kind, text in student.platform_ids.items() if kind != late}
            student = Student(
                student.id,
                row.name or student.name,
                row.email or student.email,
                unique_ids(student.aliases + unclaimed(row)),
                ids | row.platform_ids,
                row.section or student.section,
                row.group or student.group,
                dropped=student.dropped and roster.platform == "plain",
            )
        elif roster.platform != "plain" and "list" not in student.platform_ids:
            student = replace(student, dropped=True)
        merged.append(student)
    new = [replace(row, aliases=unclaimed(row)) for row in roster.students if row.id not in known]
    return merged + new


def owners_by_line(issued: Sequence[Student], export: Export, file_name: str) -> dict[int, str]:
    """The id of the issued student on each line of the export that has one."""
    rows, _ = students_by_line(export, file_name)
    known = _recognise(issued, list(rows.values()))
    return {line: known[row.id].id for line, row in rows.items() if row.id in known}


def _recognise(issued: Sequence[Student], rows: Sequence[Student]) -> dict[str, Student]:
    """The issued student for each row that has one, by the row's id. Doubt is an error."""
    known: dict[str, Student] = {}
    directory = Directory(issued)
    for row in rows:
        if found := _by_exact_id(directory, row):
            known[row.id] = found
    owners: dict[str, str] = {}
    for row_id, student in known.items():
        if owners.setdefault(student.id, row_id) != row_id:
            raise UserError(
                f"The roster's {owners[student.id]!r} and {row_id!r} both fit the issued student "
                f"{_describe(student)}. Remove or correct one of those rows."
            )
    doubtful = _pair_by_similar_id(_unclaimed(issued, known), rows, known)
    namesakes = Directory(_unclaimed(issued, known))
    # An id that the instructor wrote into a plain list marks a new person. An export's does not.
    doubtful += [
        row
        for row in rows
        if row.id not in known and "list" not in row.platform_ids and _by_name(namesakes, row)
    ]
    if doubtful:
        # Taken for a new student, they would be graded on data that they never had.
        raise UserError(
            f"Can't tell whether the roster's {_describe(doubtful[0])} is a student who already "
            "has a table: the name fits, but no id does. First issue with a plain list that has "
            f"the columns id and login. For one person, give the issued id and {doubtful[0].id}; "
            f"for a new student, give {doubtful[0].id} as the id."
        )
    return known


def _describe(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id


def _by_exact_id(directory: Directory, row: Student) -> Student | None:
    found = [student for alias in row.aliases for student in directory.with_exact_alias(alias)]
    for kind in ("canvas", "moodle"):
        if kind in row.platform_ids:
            found += directory.with_platform_id(kind, row.platform_ids[kind])
    found = distinct(found)
    if len(found) > 1:
        # A department's shared address, say, must not outweigh a student's own id.
        own = [student for student in found if id_key(student.id) == id_key(row.id)]
        found = own if own and own[0].name == row.name else found
    if len(found) > 1:
        raise UserError(
            f"The roster's {_describe(row)} has ids of different issued students: "
            f"{' and '.join(map(_describe, found))}. Correct that row."
        )
    if found and names_clash(found[0].name, row.name) and not _is_renamed(found[0], row):
        raise UserError(
            f"The roster's {_describe(row)} has an id that was issued to {_describe(found[0])}. "
            "Give each student the id that they were issued, and a new student a new one."
        )
    return found[0] if found else None


def _is_renamed(student: Student, row: Student) -> bool:
    """A new name often brings a new login and email, but Canvas keeps its own number."""
    number = student.platform_ids.get("canvas")
    is_same_account = number is not None and number == row.platform_ids.get("canvas")
    return is_same_account or _comparisons(student, row) == {True}


def _comparisons(student: Student, row: Student, kinds: Sequence[str] = LASTING_IDS) -> set[bool]:
    """Whether the two agree, for each kind of id that both have."""
    pairs = [(student.platform_ids.get(kind), row.platform_ids.get(kind)) for kind in kinds]
    return {same_id(a, b) for a, b in [*pairs, (student.email, row.email)] if a and b}


def _by_similar_id(directory: Directory, row: Student) -> list[Student]:
    """A number that lost its zeros, or a login that is the start of an email address."""
    texts = [*row.aliases, *(alias.partition("@")[0] for alias in row.aliases)]
    found = [student for text in texts for student in directory.with_alias(text)]
    found += [s for s in directory.with_name(row.name) if s.email.partition("@")[0] in row.aliases]
    return [
        student
        for student in distinct(found)
        if names_may_agree(student.name, row.name)
        and False not in _comparisons(student, row, (*LASTING_IDS, "list"))
    ]


def _by_name(directory: Directory, row: Student) -> list[Student]:
    return [
        student
        for student in directory.with_name(row.name)
        if False not in _comparisons(student, row, (*LASTING_IDS, "list"))
    ]


def _unclaimed(issued: Sequence[Student], known: dict[str, Student]) -> list[Student]:
    claimed = {student.id for student in known.values()}
    return [student for student in issued if student.id not in claimed]


def _pair_by_similar_id(
    students: Sequence[Student], rows: Sequence[Student], known: dict[str, Student]
) -> list[Student]:
    """Add to `known` the pairs that fit only each other. Return the rows that fit ambiguously."""
    directory = Directory(students)
    unknown = (row for row in rows if row.id not in known)
    fits = [(row, found) for row in unknown if (found := _by_similar_id(directory, row))]
    claims = Counter(student.id for _, found in fits for student in found)
    for row, found in fits:
        if len(found) == 1 and claims[found[0].id] == 1:
            known[row.id] = found[0]
    return [row for row, _ in fits if row.id not in known]
