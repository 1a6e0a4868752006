"""Takes a student's name out of what their marker reads.

The full name and the ids are hidden anywhere, but one word of the name only where it names a
person. A student named Cohen must still be able to write about Cohen's kappa, and "This is [name]"
would give away a student named Good.
"""

import re
import unicodedata

from autograder.lms.students import Student
from autograder.submissions.written_answers import Piece

SHORTEST_ID = 4
TITLE = r"\b(?:cdt|cadet|midn|2?lt|cpt|sgt|mr|mr?s|mx|miss|dr|i,|i am|i'm|name is)\W{1,3}"
SIGN_OFF = r"\b(?:respectfully|sincerely|regards|wishes|cheers|thanks|yours|v/r|from:|name:)\W{1,6}"
LINE_START_OR_PAUSE = r"(?:^|[,~\u2013\u2014-])[^\w\n]{0,4}"
INITIALS = r"(?-i:[A-Z][. ] ?){0,2}"
# Unicode does not take these letters apart into a plain letter and an accent.
PLAIN_LETTERS = str.maketrans("øØłŁđĐ\u0131\u2019_", "oOlLdDi' ")


def without_name(piece: Piece, student: Student) -> Piece:
    if piece.kind == "image":
        return piece
    text = unicodedata.normalize("NFC", piece.content)
    words = [*re.findall(r"\w[\w']+", _plain(student.name)), _plain(student.id)]
    word = "(?:" + "|".join(re.escape(each).replace("'", "'?") for each in words) + r")\b"
    ids = {_plain(each) for each in (student.id, student.email, *student.aliases)}
    long_ids = [each for each in ids if len(each) >= SHORTEST_ID and not each.isalpha()]
    patterns = [rf"(?<![\w.])({re.escape(each)})\b" for each in sorted(long_ids, key=len)[::-1]]
    patterns.append(rf"\b({word}(?:[ ,.-]{{1,2}}(?:\w\.? )?{word})+)")
    capitalised = rf"({INITIALS}(?-i:(?![a-z])){word})"
    patterns += [TITLE + capitalised, rf"{SIGN_OFF}({INITIALS}{word})(?! ?\w)"]
    if piece.kind == "text":
        patterns.append(rf"{LINE_START_OR_PAUSE}{capitalised}[ *]*$")
    for pattern in patterns:
        for found in reversed(list(re.finditer(f"(?im){pattern}", _plain(text)))):
            text = text[: found.start(1)] + "[name]" + text[found.end(1) :]
    return Piece(piece.kind, text)


def _plain(text: str) -> str:
    """The text without accents. Each letter keeps its place."""
    letters = unicodedata.normalize("NFC", text).translate(PLAIN_LETTERS)
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in letters)
