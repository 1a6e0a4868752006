"""Rows from an xlsx workbook."""

import io
import re
import warnings
import zipfile
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, NamedTuple

from raterlib.errors import UserError
from raterlib.tables.header import Record, clean, count_filled, extent_of, fit_to_width, most_hits

MAX_UNPACKED_MB = 100


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    records: list[Record]


def sheets_of(data: bytes, as_typed: bool) -> list[Sheet]:
    """Every sheet that holds anything."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_UNPACKED_MB * 2**20:
            return _filled_sheets(data, as_typed)
    except Exception as error:  # openpyxl reports damage with errors of many kinds.
        raise UserError("it is not a readable .xlsx workbook. Save it as .xlsx or CSV") from error
    raise UserError(f"it unpacks to more than the limit of {MAX_UNPACKED_MB} MB")


def choose_sheet(sheets: list[Sheet], hints: set[str], wanted: str | None) -> Sheet:
    """The one that is named, or else the first that holds a table."""
    if wanted:
        for sheet in sheets:
            if sheet.title.casefold() == wanted.casefold():
                return sheet
        titles = ", ".join(repr(sheet.title) for sheet in sheets) or "none"
        raise UserError(f"it has no sheet {wanted!r} that holds anything. Those that do: {titles}")
    visible = [sheet for sheet in sheets if sheet.is_visible]
    if not visible:
        raise UserError("every sheet that holds anything is hidden" if sheets else "it is empty")

    def merit(sheet: Sheet) -> tuple[int, bool]:
        is_table = sum(count_filled(cells) > 1 for _, cells in sheet.records) > 2
        return most_hits(sheet.records, hints), is_table

    return max(visible, key=merit)


def _filled_sheets(data: bytes, as_typed: bool) -> list[Sheet]:
    import openpyxl

    sheets = []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and extensions, which we don't use.
        book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size.
            rows = ([_cell_text(cell, as_typed) for cell in row] for row in sheet.iter_rows())
            if records := [(line, row) for line, row in enumerate(rows, 1) if any(row)]:
                width = max(extent_of(cells) for _, cells in records)
                records = [(line, fit_to_width(cells, width)) for line, cells in records]
                sheets.append(Sheet(sheet.title, sheet.sheet_state == "visible", records))
    return sheets


def _cell_text(cell: Any, as_typed: bool) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        if "%" in cell.number_format:
            return _percentage(Decimal(text), cell.number_format)
        # Student numbers often keep their leading zeros in the cell's format alone.
        return text.zfill(len(cell.number_format)) if set(cell.number_format) == {"0"} else text
    text = "" if value is None else str(value).removesuffix(" 00:00:00")
    return text if as_typed else clean(text)


def _percentage(value: Decimal, number_format: str) -> str:
    """The text that a spreadsheet shows. A quoted or escaped % does not multiply by 100."""
    codes = re.sub(r'"[^"]*"|\\.', "", number_format).partition(";")[0]
    decimals = re.search(r"\.([0#?]+)", codes)
    with localcontext() as context:
        context.rounding = ROUND_HALF_UP
        return f"{value * (100 if '%' in codes else 1):.{len(decimals[1]) if decimals else 0}f}%"
