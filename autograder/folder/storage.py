"""How an issued folder's files are stored and read, so that damage to any of them is noticed."""

import gzip
import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from autograder.files import checksum
from autograder.submissions.entries import ZIP_ERRORS

Stored = TypeVar("Stored")


def packed(value: object) -> bytes:
    """JSON in gzip, whose checksum covers every byte of it."""
    return gzip.compress(json.dumps(msgspec.to_builtins(value)).encode(), 1, mtime=0)


def unpacked(path: Path, form: type[Stored]) -> Stored | None:
    """None if the file is missing or damaged."""
    try:
        return msgspec.convert(json.loads(gzip.decompress(path.read_bytes())), form)
    except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        return None


def digest_of(value: object) -> str:
    return checksum(ascii(value).encode())[:8]


def table_digest(table: str) -> str:
    return checksum(table.replace("\r\n", "\n").encode())


def read_or_empty(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def zip_members(zipped: Path | io.BytesIO, start: str) -> dict[str, bytes]:
    """The files whose names start so, by the rest of their names. A damaged zip has none."""
    try:
        with zipfile.ZipFile(zipped) as archive:
            names = [name for name in archive.namelist() if name.startswith(start)]
            return {name.removeprefix(start): archive.read(name) for name in names}
    except (FileNotFoundError, RuntimeError, *ZIP_ERRORS):
        return {}
