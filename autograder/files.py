"""Writing output files: whole or not at all, and with users' text kept as text."""

import csv
import io
import os
import secrets
import zipfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

FORMULA_STARTS = ("=", "+", "-", "@")
ZIP_EPOCH = (2020, 1, 1, 0, 0, 0)
WRITERS = 8
PRIVATE, PRIVATE_FOLDER = 0o600, 0o700


def write_atomically(path: Path, content: str | bytes, *, public: bool = False) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file whole.

    Most of what we write holds answers or grades, so only its owner can read it unless `public`.
    """
    data = as_bytes(content)
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(4)}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o666 if public else PRIVATE)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_quickly(path: Path, content: str | bytes) -> None:
    """Write a private file that can be made again, without waiting for it to reach the disk."""
    with open(path, "wb", opener=partial(os.open, mode=PRIVATE)) as file:
        file.write(as_bytes(content))


def write_each(files: Mapping[Path, str | bytes], *, public: bool = False) -> None:
    """Write many files side by side, since each mostly waits for the disk."""
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(partial(write_atomically, public=public), files, files.values()))


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def spreadsheet_text(cell: object) -> object:
    """Prefix an apostrophe to text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return "'" + cell
    return cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV that is safe to open in a spreadsheet. None becomes an empty cell."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([spreadsheet_text(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def zip_bytes(members: Mapping[str, str | bytes]) -> bytes:
    """A zip whose bytes depend on `members` alone. Members that start with `#!` are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name, ZIP_EPOCH)
            entry.create_system = 3  # Unix, so that the modes count when issued on Windows
            entry.external_attr = (0o100755 if content[:2] in ("#!", b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
