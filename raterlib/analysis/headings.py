"""What a column's heading says about its role."""

import re
from collections import Counter
from collections.abc import Sequence

from raterlib.errors import UserError
from raterlib.tables.tidy import label_key, listing


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(form for word in text.split() for form in (word, word + "s"))


TAGS = _vocabulary("id no nr num number name index idx key")
ITEMS = TAGS | _vocabulary(
    "item subject case patient participant student sample specimen target unit image essay "
    "document doc task question trial record row obs second frame epoch time"
)
RATERS = _vocabulary(
    "rater grader judge annotator coder reader observer reviewer worker analyst assessor "
    "examiner marker scorer evaluator labeler labeller variable"
)
RATINGS = _vocabulary(
    "rating score label value call grade code category response annotation mark answer"
)
ASIDES = _vocabulary(
    "note comment remark description text date timestamp total sum mean average avg median sd "
    "consensus majority agreement agree match difference diff age sex gender group site batch"
)


def words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def names_items(heading: str) -> bool:
    """True of `id`, `Subject` and `essay_no`, and of a missing heading; not of `Student 1`."""
    if re.fullmatch(r"#|\(column 1\)|Unnamed: 0", heading):
        return True
    parts = words(heading)
    return bool(parts) and (set(parts) <= ITEMS or parts[-1] in TAGS) and not names_raters(heading)


def names_raters(heading: str) -> bool:
    """True of `grader` and `rater_id`, which list the raters; not of `Rater 1`, who is one."""
    core = set(words(heading)) - TAGS
    return bool(core) and core <= RATERS


def names_ratings(heading: str) -> bool:
    return bool(RATINGS.intersection(words(heading)))


def names_aside(heading: str) -> bool:
    """True of notes, totals and other columns that are neither ids nor anyone's ratings."""
    parts = words(heading)
    return bool(parts) and parts[-1] in ASIDES


def series_members(headings: Sequence[str]) -> set[str]:
    """The headings that belong to a series, like `A, B, C` or `Judge 1, Judge 2`."""
    stems = {name: re.sub(r"(\d+|(?<=[ _.-])[^\W\d_])$", "#", name.casefold()) for name in headings}
    counts = Counter(stems.values())
    letters = {ord(name) for name in headings if len(name) == 1}
    numbered = {name for name, stem in stems.items() if counts[stem] > 1}
    return numbered | {chr(code) for code in letters if {code - 1, code + 1} & letters}


def find_column(wanted: str, headings: Sequence[str], option: str) -> str:
    for same in (str, label_key):
        for heading in headings:
            if same(heading) == same(wanted):
                return heading
    raise UserError(f"{option} names {wanted!r}, but the columns are {listing(headings, 30)}.")
