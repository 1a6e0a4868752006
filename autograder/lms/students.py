"""A student, and finding one by an id or a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from raterlib.errors import UserError


@dataclass(frozen=True)
class Student:
    """`id` is safe as a file name. `aliases` is all that the student may type as `student_id`.

    `platform_ids` holds ids by their kind: `login`, `number`, `list` (a plain roster's own id)
    or a platform's name. `<platform>_late` repeats that id if the export marks the work as late.
    `dropped` means that the newest export of the course platform no longer lists the student.
    """

    id: str
    name: str = ""
    email: str = ""
    aliases: tuple[str, ...] = ()
    platform_ids: dict[str, str] = field(default_factory=dict)
    section: str = ""
    group: str = ""
    dropped: bool = False


def id_key(text: str) -> str:
    """An id as it is compared. macOS stores accents in file names as separate characters."""
    return unicodedata.normalize("NFC", text.strip().casefold())


def name_words(name: str) -> list[str]:
    """A name's words, less the case, accents and punctuation that platforms treat differently."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    letters = re.sub("[\u0300-\u036f'\u2019]", "", letters)
    return re.findall(r"[^\W_]+", letters)


def names_clash(first: str, second: str) -> bool:
    """True if both names are known and have no word in common."""
    one, other = name_words(first), name_words(second)
    return bool(one and other) and set(one).isdisjoint(other) and "".join(one) != "".join(other)


def names_may_agree(first: str, second: str) -> bool:
    """True if a name is unknown, is part of the other, or shares two words with it."""
    one, other = set(name_words(first)), set(name_words(second))
    return len(one & other) >= min(2, len(one), len(other)) or bool(
        name_keys(first) & name_keys(second)
    )


def name_keys(name: str) -> set[str]:
    """The name run together from each of its words, which covers `Last, First` and `lastfirst`."""
    words = name_words(name)[:12]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


class Directory:
    """Looks students up in constant time. Each look-up gives everyone who fits."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._by_alias = _index(students, lambda s: map(id_key, (s.id, *s.aliases)))
        self._by_number = _index(students, lambda s: map(_number_key, (s.id, *s.aliases)))
        self._by_name = _index(students, lambda s: name_keys(s.name))
        self._by_group = _index(students, lambda s: ["".join(name_words(s.group))])
        self._by_platform_id = _index(
            students, lambda s: (f"{kind}:{id_key(text)}" for kind, text in s.platform_ids.items())
        )

    def with_exact_alias(self, text: str) -> list[Student]:
        return self._by_alias.get(id_key(text), [])

    def with_alias(self, text: str) -> list[Student]:
        """Failing an exact match, leading zeros are ignored, since spreadsheets drop them."""
        return self.with_exact_alias(text) or self._by_number.get(_number_key(text), [])

    def named(self, typed: str) -> Student:
        """The one student whose id the instructor typed, perhaps in a spreadsheet."""
        found = self.with_alias(typed) or self.with_alias(typed.removeprefix("'"))
        if len(found) != 1:
            problem = "fits several students" if found else "is not on the roster"
            raise UserError(f"{typed!r} {problem}.")
        return found[0]

    def with_name(self, name: str) -> list[Student]:
        return self._by_name.get("".join(name_words(name)), [])

    def in_group(self, name: str) -> list[Student]:
        return self._by_group.get("".join(name_words(name)), [])

    def with_platform_id(self, kind: str, text: str) -> list[Student]:
        return self._by_platform_id.get(f"{kind}:{id_key(text)}", [])


def same_id(first: str, second: str) -> bool:
    return (_number_key(first) or id_key(first)) == (_number_key(second) or id_key(second))


def distinct(students: Iterable[Student]) -> list[Student]:
    return list({student.id: student for student in students}.values())


def _number_key(text: str) -> str:
    return text.strip().lstrip("0") if text.strip().isdecimal() else ""


def _index(
    students: Sequence[Student], keys: Callable[[Student], Iterable[str]]
) -> dict[str, list[Student]]:
    index = defaultdict(list)
    for student in students:
        for key in set(keys(student)) - {""}:
            index[key].append(student)
    return dict(index)
