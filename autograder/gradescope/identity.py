"""Works out whose table a Gradescope submission is graded on."""

from collections.abc import Mapping, Sequence

from autograder.flags import Flag, Flags
from autograder.folder.issued import EXAMPLE_ID
from autograder.lms import Student
from autograder.lms.students import Directory, distinct
from autograder.submissions import Unreadable


def identify(
    users: Sequence[Mapping[str, object]], typed_id: str | None, students: Sequence[Student]
) -> tuple[Student | None, Flags]:
    """The student, or None for the example table, with any flags for the staff."""
    directory = Directory(students)
    members = distinct(found for user in users if (found := _on_roster(user, directory)))
    named = directory.with_alias(typed_id or "")
    if len(members) > 1:
        # Gradescope gives a group one score, and doesn't promise the order of its members.
        chosen = min(members, key=lambda member: (member not in named, member.id))
        return chosen, {Flag.GROUP: f"A group handed it in. It was graded on {chosen.id}'s table."}
    if members:
        return members[0], {}
    if len(named) == 1:
        flag = f"The uploader is not on the issued roster. The notebook names {named[0].id}."
        return named[0], {Flag.MATCHED_BY_NOTEBOOK_ID: flag}
    if typed_id == EXAMPLE_ID:
        return None, {Flag.EXAMPLE: "The uploader is not on the issued roster. A test upload?"}
    raise Unreadable(
        "Neither your Gradescope account nor the student_id in your notebook is on the roster "
        "that this homework was issued to. Check student_id, or ask your instructor to add you."
    )


def _on_roster(user: Mapping[str, object], directory: Directory) -> Student | None:
    sid, email, name = (str(user.get(field) or "") for field in ("sid", "email", "name"))
    by_id = distinct([*directory.with_alias(sid), *directory.with_alias(email)])
    if len(by_id) > 1:
        raise Unreadable(
            "Your Gradescope email and student number belong to two different students on the "
            "roster. Please tell your instructor."
        )
    found = by_id or directory.with_name(name)
    return found[0] if len(found) == 1 else None
