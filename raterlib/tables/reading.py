"""Opens a file and hands it to the reader of its format."""

import csv
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from raterlib.errors import UserError
from raterlib.tables.delimited import DELIMITERS, text_records
from raterlib.tables.header import tabulate
from raterlib.tables.table import Table
from raterlib.tables.workbook import workbook_records
from raterlib.text import decode_text

MAX_FILE_MB = 20

OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
}


def read_table(
    path: Path | str,
    *,
    header_hint: Collection[str] | None = None,
    has_header: bool = True,
    sheet: str | None = None,
) -> Table:
    """Read a table of up to 20 MB. `header_hint` lists column names that mark the header row.

    Of a workbook's sheets, the first that holds a table is read, unless `sheet` names another.
    """
    path = Path(path)
    hints = {name.casefold() for name in header_hint or ()}
    try:
        data = _read_bytes(path)
        if data.startswith(b"PK\x03\x04"):
            records, note, unread = workbook_records(data, hints, sheet)
            table = tabulate(iter(records), ",", hints, has_header)
            return replace(table, notes=(note, *table.notes), unread=(*table.unread, *unread))
        if sheet is not None:
            raise UserError("it is not a workbook, so it has no sheets")
        rows, delimiter = text_records(decode_text(data), hints)
        del data
        table = tabulate(rows, delimiter, hints, has_header)
        note = f"Columns are separated by {DELIMITERS.get(delimiter, repr(delimiter))}."
        return replace(table, notes=(note, *table.notes)) if len(table.header) > 1 else table
    except OSError as error:
        raise UserError(f"Can't read {path}: {error.strerror}.") from error
    except (UserError, csv.Error) as error:
        raise UserError(f"Can't read {path.name} as a table: {error}.") from error


def _read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_MB * 2**20 + 1)
    if len(data) > MAX_FILE_MB * 2**20:
        raise UserError(f"it is larger than the limit of {MAX_FILE_MB} MB")
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise UserError(f"it is {kind}. Save the table as .xlsx or CSV")
    return data
