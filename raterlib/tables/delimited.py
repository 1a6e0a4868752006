"""Rows from text, whichever delimiter it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from raterlib.errors import UserError
from raterlib.tables.records import ROWS_EXAMINED, Record, clean, most_hits

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "vertical bars"}


def text_records(text: str, hints: set[str]) -> tuple[list[Record], list[str], str]:
    if "\0" in text or re.match(r"\s*<(!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise UserError("it is not CSV, TSV or xlsx. Save the table in one of those forms")
    text = re.sub(r"\A```\w*(?=[\r\n])|(?<=[\r\n])```\s*\Z", "", text)  # copied from Markdown
    if declared := re.match(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _find_delimiter(text, hints)
    # The added line is a record of its own unless an open quotation mark swallows it.
    *records, last = _split(text + "\nend", delimiter)
    if last.cells != ["end"]:
        raise UserError(f"a quotation mark on line {last.line} is never closed")
    notes = []
    if any(len(record.cells) > 1 for record in records):
        notes.append(f"Columns are separated by {DELIMITERS.get(delimiter, repr(delimiter))}.")
    return records, notes, delimiter


def _split(text: str, delimiter: str) -> Iterator[Record]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for row in reader:
        if any(cells := [clean(cell) for cell in row]):
            yield Record(line, cells)
        line = reader.line_num + 1


def _find_delimiter(text: str, hints: set[str]) -> str:
    """The delimiter that reveals the most expected column names, then the most regular rows."""
    if re.fullmatch(r"[^,;\t|\r\n]+(?:[\r\n]+-?\d+(?:,\d+)?)+\s*", text[:2000].rstrip(",-")):
        return ";"  # one column of numbers, whose commas are decimal

    def merit(delimiter: str) -> tuple[int, bool, float]:
        records = list(islice(_split(text[:100_000], delimiter), ROWS_EXAMINED))
        widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
        share = max(widths.values()) / len(records) if widths else 0
        # A rare delimiter is just a character in a title or a cell.
        return most_hits(records, hints), share >= 0.3 or delimiter == ",", share

    return max(DELIMITERS, key=merit)
