"""Takes in a download and any late work beside it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.flags import Flag
from autograder.lms import Intake, Student, Submission, match_download
from autograder.submissions import HomeworkSignature
from raterlib.errors import UserError


def take_in(
    downloads: Sequence[Path],
    students: Sequence[Student],
    homework: HomeworkSignature,
    must_match: bool,
) -> Intake:
    """Where a student is in several downloads, the last one counts."""
    intakes = [match_download(download, students, homework) for download in downloads]
    submissions: dict[str, Submission] = {}
    unmatched = [entry for intake in intakes for entry in intake.unmatched]
    for id_, new in (item for intake in intakes for item in intake.submissions.items()):
        if (old := submissions.get(id_)) is None:
            submissions[id_] = new
        elif Flag.MATCHED_BY_NOTEBOOK_ID in new.flags:
            unmatched.append((new.source, f"It names {id_}, who has another submission."))
        else:
            flags = new.flags | {Flag.SEVERAL_FILES: f"{new.source} counts, not {old.source}."}
            name = new.feedback_name or old.feedback_name
            submissions[id_] = replace(new, flags=flags, feedback_name=name)
    if not submissions and must_match:
        example = " For one, {}: {}".format(*unmatched[0]) if unmatched else ""
        raise UserError(f"No file matches any student, so the results stay as they were.{example}")
    platform = next((each.platform for each in intakes if each.platform != "plain"), "plain")
    return Intake(submissions, unmatched, platform)
