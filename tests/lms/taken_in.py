"""A download as the tests look at it: each student's last attempt in it, with its notebook."""

from types import SimpleNamespace

from autograder.faults import Unreadable
from autograder.lms.intake import open_download
from autograder.submissions.selection import read_entries
from tests.submissions.handed_in import HOMEWORK


def match_download(download, students):
    submissions, unmatched = {}, []
    with open_download(download, students, HOMEWORK) as uploads:
        for upload, entries in uploads:
            if upload.student is None:
                unmatched.append((upload.source, upload.doubt))
                continue
            try:
                notebook = read_entries(entries, HOMEWORK)
            except Unreadable:
                notebook = None
            submissions[upload.student] = SimpleNamespace(
                notebook=notebook, origin=upload, flags=upload.flags
            )
    return SimpleNamespace(submissions=submissions, unmatched=unmatched)
