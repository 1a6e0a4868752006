"""Finds the notebook in what a student handed in, without unpacking or running anything."""

from autograder.errors import Unreadable
from autograder.submissions.choosing import chosen_file, read_entries, read_submission
from autograder.submissions.notebook import HomeworkSignature, Notebook

__all__ = [
    "HomeworkSignature",
    "Notebook",
    "Unreadable",
    "chosen_file",
    "read_entries",
    "read_submission",
]
