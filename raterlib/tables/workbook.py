"""Rows from an xlsx workbook."""

import io
import warnings
import zipfile
from typing import Any

from raterlib.errors import UserError
from raterlib.tables.records import (
    Record,
    clean,
    count_filled,
    extent_of,
    fit_to_width,
    most_hits,
)

MAX_UNPACKED_MB = 100


def workbook_records(data: bytes, hints: set[str]) -> tuple[list[Record], list[str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
                raise UserError(f"it unpacks to more than the limit of {MAX_UNPACKED_MB} MB")
        sheets = _filled_sheets(data)
    except UserError:
        raise
    except Exception as error:  # openpyxl reports damage with errors of many kinds
        raise UserError("it is not a readable .xlsx workbook. Save it as .xlsx or CSV") from error
    if not sheets:
        return [], []

    def merit(title: str) -> tuple[int, bool]:
        is_table = sum(count_filled(record) > 1 for record in sheets[title]) > 2
        return most_hits(sheets[title], hints), is_table

    chosen = max(sheets, key=merit)
    others = ", ".join(repr(title) for title in sheets if title != chosen)
    return sheets[chosen], [f"Read the sheet {chosen!r}{f', not {others}' if others else ''}."]


def _filled_sheets(data: bytes) -> dict[str, list[Record]]:
    import openpyxl

    sheets = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which we don't use
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record a wrong size
            rows = ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())
            records = [Record(line, row) for line, row in enumerate(rows, 1) if any(row)]
            if records and sheet.sheet_state == "visible":
                width = max(map(extent_of, records))
                sheets[sheet.title] = [
                    Record(n, fit_to_width(cells, width)) for n, cells in records
                ]
    return sheets


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        # Student numbers often keep their leading zeros in the cell's format alone.
        return text.zfill(len(cell.number_format)) if set(cell.number_format) == {"0"} else text
    return "" if value is None else clean(str(value).removesuffix(" 00:00:00"))
