"""From a course platform and back: rosters, downloads of submissions, and files to import.

`read_roster` reads the class, `open_download` finds each student's attempts, and `Gradebook`
makes the file of scores.
"""

from autograder.lms.gradebooks import Gradebook
from autograder.lms.intake import open_download
from autograder.lms.merging import merge_students
from autograder.lms.rosters import Roster, read_roster
from autograder.lms.students import Student

__all__ = [
    "Gradebook",
    "Roster",
    "Student",
    "merge_students",
    "open_download",
    "read_roster",
]
