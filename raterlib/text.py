"""Users' text: decoding it, making it safe to show, and fitting it into a sentence."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Terminal colour codes, control characters, and the marks that reverse the direction of writing.
UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def decode_text(data: bytes, among: list[str] | None = None) -> str:
    """Bytes as text, in whatever encoding. `among` is for a format that allows only a few."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding=None
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def printable(text: str) -> str:
    """The text on one line, with nothing left in it that a terminal would obey."""
    return " ".join(UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" if number == 1 else f"{number:g} {noun}s"


def listed(words: Iterable[str]) -> str:
    """The words as in "A, B and C"."""
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def first_few(names: Sequence[str], shown: int = 5) -> str:
    more = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more
