"""Grades the one submission in a Gradescope container, and always leaves a results.json."""

import json
import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from autograder.execution.job import Breach, Limits
from autograder.execution.sandbox import local_backend
from autograder.faults import GraderFault, Unreadable
from autograder.files import write_atomically
from autograder.flags import Flag, Flags
from autograder.folder import layout
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder
from autograder.grades.grade import Grade
from autograder.gradescope.results_json import Json, graded, not_graded
from autograder.lms.students import Directory, Student, distinct
from autograder.scorer import Scorer
from autograder.submissions.selection import read_submission

# Half a core needs twice the time. The grader itself takes about half of the 768 MB.
LIMITS = Limits(cell_seconds=20, notebook_seconds=120, memory_mb=300)
UNPRIVILEGED = "nobody"
METADATA = "submission_metadata.json"


def grade_submission(root: Path) -> Json:
    folder = IssuedFolder.open(root / "source" / layout.IN_ZIP)
    notebook = read_submission(root / "submission", folder.signature)
    users = json.loads((root / METADATA).read_bytes()).get("users") or []
    student, flags = identify(users, notebook.student_id, folder.students)
    table = folder.table(student.id) if student else folder.example_table()
    grade = Grade(student or Student(EXAMPLE_ID), flags=flags).with_notebook(notebook)
    with local_backend(user=UNPRIVILEGED if os.geteuid() == 0 else None) as backend:
        found = backend.breaches([folder.path / layout.MANIFEST, root / METADATA])
        # The container may have no seccomp to close the network, but holds nothing else to send.
        if managed := [breach.value for breach in found if breach is not Breach.NETWORK]:
            raise GraderFault(f"A notebook could {', '.join(managed)}, so none was run.")
        limits = LIMITS.allowing(2 * folder.homework.time_limit)
        scorer = Scorer(folder.homework, backend, limits, folder.handout, folder.practice_tables)
        result = scorer.grade(notebook.cells, table, notebook.files, notebook.snapshots)
    if result.flags.keys() & {Flag.TIMED_OUT, Flag.OUT_OF_MEMORY, Flag.RERUN_CUT_SHORT}:
        note = (
            f"Gradescope's small machine allows {limits.cell_seconds:g} seconds for a cell and "
            f"{limits.memory_mb} MB. Your instructor can grade with more, using `raterlib grade`."
        )
        result = replace(result, notes=[*result.notes, note])
    grade = grade.scored(result)
    # Only the staff see what is printed. A hidden test would also hide the student's total.
    for flag, text in grade.flags.items():
        print(f"{flag}: {text!a}")
    return graded(grade, result, folder.homework)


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


def main(root: Path) -> None:
    try:
        results = grade_submission(root)
    except Unreadable as reason:
        results = not_graded("unreadable", str(reason))
    except Exception:
        traceback.print_exc()  # only the staff see this
        results = not_graded("grader-error", "The grader failed, through no fault of yours.")
    write_atomically(root / "results" / "results.json", json.dumps(results, indent=1), public=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
