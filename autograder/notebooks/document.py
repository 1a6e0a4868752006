"""The one parser: a file's bytes as cells. Its content decides what it is, since names mislead."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from autograder.faults import Unreadable
from autograder.notebooks.cells import Cell, Json, joined, valid
from autograder.notebooks.pieces import CELL_MARK, script_cells
from raterlib.text import decode_text

MAX_CODE_CHARACTERS = 1_000_000
MAX_CELLS = 5_000
MAX_JSON_PARTS = 2_000_000  # each takes about 100 bytes once parsed
OTHER_KINDS = {
    rb"%PDF": "a PDF",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|head|meta|body|div|p>|!--)": "a web page (HTML)",
    rb"\{\\rtf|\xd0\xcf\x11\xe0|PK\x03\x04": "an office document",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "an image",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b": "an archive other than a zip",
    rb"L\0\0\0\x01\x14|book\0\0\0\0mark|\[InternetShortcut\]": "a shortcut",
}
# Every line of feedback that we put into a student's file starts with one of these.
FEEDBACK_IN_NOTEBOOK = "<div><!-- raterlib feedback -->"
FEEDBACK_IN_SCRIPT = "# feedback |"
FEEDBACK_LINE = re.compile(
    rf"^(?:(?:# )?{FEEDBACK_IN_NOTEBOOK}|{re.escape(FEEDBACK_IN_SCRIPT)}).*\n?", re.MULTILINE
)


@dataclass(frozen=True)
class Document:
    """A notebook or a Python file, without any feedback of ours.

    It holds every saved output, so take what is needed from it and keep none for a whole class.
    """

    cells: list[Cell]
    metadata: Json = field(default_factory=dict)
    # The text of a Python file, or None for a notebook.
    script: str | None = None

    @cached_property
    def code(self) -> list[str]:
        """The source of each cell to run."""
        if self.script is not None:
            return script_cells(self.script)
        return [c.source.replace("\r\n", "\n") for c in self.cells if c.cell_type == "code"]

    @property
    def homework_name(self) -> str | None:
        return self._label("otter", "assignment_name")

    @property
    def other_language(self) -> str | None:
        """The language that the metadata names, unless that is Python."""
        language = self._label("kernelspec", "language") or self._label("language_info", "name")
        return language if language and "python" not in language.lower() else None

    def _label(self, section: str, key: str) -> str | None:
        label = valid(self.metadata.get(section), Json, {}).get(key)
        return label[:100] if isinstance(label, str) and label.isprintable() else None


def read_document(data: bytes, name: str = "The notebook") -> Document:
    """Raises `Unreadable`, with a reason that starts with `name`, for any other kind of file."""
    for start, kind in OTHER_KINDS.items():
        if re.match(start, data):
            raise Unreadable(f"{name} is {kind}, not a notebook.")
    text = data.decode(json.detect_encoding(data), errors="replace").lstrip()
    if not text:
        raise Unreadable(f"{name} is empty.")
    if text.startswith("{"):
        document = _read_notebook(name, text)
    elif "\0" in text:
        raise Unreadable(f"{name} is not a notebook or a Python file.")
    else:
        _check_size(name, [text])
        document = _read_script(decode_text(data))
    _check_size(name, document.code)
    return document


def _check_size(name: str, sources: list[str]) -> None:
    if sum(map(len, sources)) > MAX_CODE_CHARACTERS:
        raise Unreadable(f"{name} has more than the limit of {MAX_CODE_CHARACTERS:,} characters.")
    if len(sources) > MAX_CELLS:
        raise Unreadable(f"{name} has more than the limit of {MAX_CELLS:,} code cells.")


def _read_notebook(name: str, text: str) -> Document:
    if text.count("[") + text.count("{") > MAX_JSON_PARTS:
        raise Unreadable(f"{name} has more than the limit of {MAX_JSON_PARTS:,} parts in its JSON.")
    try:
        content = json.loads(text, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"{name} is cut short or damaged: its JSON breaks on line {error.lineno}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable(
            f"{name} is damaged: its JSON is past the limits of a notebook."
        ) from error
    if not isinstance(content.get("cells"), list):
        raise Unreadable(f"{name} is JSON, but not a notebook: it has no list of cells.")
    cells = (_cell(stored) for stored in content["cells"] if isinstance(stored, dict))
    return Document([cell for cell in cells if cell], valid(content.get("metadata"), Json, {}))


def _cell(stored: Json) -> Cell | None:
    source, kind = joined(stored.get("source")), stored.get("cell_type")
    if kind == "code":
        return Cell("code", source, stored)
    if FEEDBACK_IN_NOTEBOOK in source and not (source := FEEDBACK_LINE.sub("", source)).strip():
        return None
    return Cell("raw" if kind == "raw" else "markdown", source, stored)


def _read_script(text: str) -> Document:
    """An export keeps text cells as comments, so each run of comments is read as one."""
    script = FEEDBACK_LINE.sub("", re.sub(r"\r\n?", "\n", joined(text)))
    runs = groupby(CELL_MARK.sub("", script).split("\n"), key=lambda line: line.startswith("#"))
    cells = [
        Cell("markdown", "\n".join(line[1:].removeprefix(" ") for line in run))
        if is_text
        else Cell("code", "\n".join(run))
        for is_text, run in runs
    ]
    return Document(cells, script=script)
