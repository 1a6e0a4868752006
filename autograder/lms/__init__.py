"""From a course platform and back: rosters, downloads of submissions, and files to import."""

from autograder.lms.gradebooks import Returned, gradebook_files
from autograder.lms.intake import Intake, Submission, match_download
from autograder.lms.merging import merge_students
from autograder.lms.rosters import Roster, read_roster
from autograder.lms.students import Student

__all__ = [
    "Intake",
    "Returned",
    "Roster",
    "Student",
    "Submission",
    "gradebook_files",
    "match_download",
    "merge_students",
    "read_roster",
]
