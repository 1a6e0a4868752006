"""The plain form of a download: a file or a folder named after each student."""

import re
from collections import defaultdict
from collections.abc import Sequence

from autograder.lms.labels import Label, Uploads
from autograder.lms.students import Directory
from autograder.submissions.entries import Entry

# Extensions, and the marks that systems give to a second file of the same name.
ENDING = re.compile(r"(\.[A-Za-z][A-Za-z0-9]{0,4}| ?\(\d+\)|( -)? copy( \d+)?)$", re.IGNORECASE)
KNOWN_ENDING = re.compile(
    r"\.(ipynb|zip|py|txt|json|pdf|html?|docx?|rar|7z|tar|gz)$|[ (]", re.IGNORECASE
)
MAX_FOLDER_DEPTH = 5


def label_plain(entries: Sequence[Entry], directory: Directory, depth: int = 0) -> Uploads:
    """A label for each file or folder at the top, looking through folders that hold a class."""
    uploads: Uploads = {}
    groups = _by_part(entries, depth)
    for part, members in groups.items():
        inner = [entry for entry in members if len(entry.parts) > depth + 1]
        label = _label("/".join(members[0].parts[: depth + 1]), part, directory)
        if len(inner) == len(members) and depth < MAX_FOLDER_DEPTH:
            named = {_label("", name, directory).aliases for name in _by_part(inner, depth + 1)}
            holds_class = len(named - {(), label.aliases}) > 1
            only_wraps = len(groups) == 1 and not label.aliases and not directory.with_name(part)
            if only_wraps or (holds_class and (len(groups) == 1 or not label.aliases)):
                uploads |= label_plain(inner, directory, depth + 1)
                continue
        uploads[label] = members
    return uploads


def _by_part(entries: Sequence[Entry], depth: int) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.parts[depth]].append(entry)
    return groups


def _label(path: str, name: str, directory: Directory) -> Label:
    # Only known extensions come off: the file `ada.lee.ipynb` is not the student `ada`'s.
    while not directory.with_alias(name):
        ending = ENDING.search(name)
        if not ending or not KNOWN_ENDING.match(ending[0]):
            return Label("plain", path, name=name)
        name = name[: ending.start()]
    return Label("plain", path, aliases=(name,))
