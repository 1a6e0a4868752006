"""Writing files: whole or not at all, for the right readers, and with users' text kept as text.

Most of what we write holds answers or grades, so it is private to its owner unless it is `public`.
In a folder that was made for a group, that group can read and change it too.
"""

import csv
import hashlib
import io
import os
import secrets
import stat
import time
import zipfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMULA_STARTS = ("=", "+", "-", "@")
ZIP_EPOCH = (2020, 1, 1, 0, 0, 0)
WRITERS = 8
PRIVATE, PRIVATE_FOLDER = 0o600, 0o700
RENAME_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # in seconds


def write_atomically(path: Path, content: str | bytes, *, public: bool = False) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file whole."""
    data = as_bytes(content)
    if path.is_file() and path.read_bytes() == data:
        return
    make_folder(path.parent, public=public)
    draft = path.with_name(f".{secrets.token_hex(4)}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o666 if public else PRIVATE)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        share_like_parent(draft)
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_quickly(path: Path, content: str | bytes) -> None:
    """Write a private file that can be made again, without waiting for it to reach the disk."""
    with open(path, "wb", opener=partial(os.open, mode=PRIVATE)) as file:
        share_like_parent(path)
        file.write(as_bytes(content))


def write_each(files: Mapping[Path, str | bytes], *, public: bool = False) -> None:
    """Write many files side by side, since each mostly waits for the disk."""
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(partial(write_atomically, public=public), files, files.values()))


def make_folder(path: Path, *, public: bool = False) -> None:
    """Make a folder, and any that are missing above it. One that exists is left as it is."""
    if not path.is_dir():
        make_folder(path.parent, public=public)
        path.mkdir(0o777 if public else PRIVATE_FOLDER, exist_ok=True)
        share_like_parent(path)


def share_like_parent(path: Path) -> None:
    """Let a group use this file or folder, if the folder that holds it was made for that group."""
    if (group := _team_of(path.parent)) is None:
        return
    mode = path.stat().st_mode
    added = stat.S_IRWXG | stat.S_ISGID if stat.S_ISDIR(mode) else stat.S_IRGRP | stat.S_IWGRP
    with suppress(PermissionError):  # another member owns it, and has shared it already
        os.chown(path, -1, group)
        path.chmod(stat.S_IMODE(mode) | added)


def _team_of(folder: Path) -> int | None:
    """The group that someone chose to share this folder with, by `chgrp` or by `chmod g+s`.

    Write access alone shows no such choice, since many systems give it to the user's own group.
    Nor does a folder that anyone can write in, or a drop box, which has the sticky bit.
    """
    info = folder.stat()
    if info.st_mode & (stat.S_IRWXG | stat.S_IWOTH | stat.S_ISVTX) != stat.S_IRWXG:
        return None  # always so on Windows, where files inherit their folder's access anyway
    return info.st_gid if info.st_mode & stat.S_ISGID or info.st_gid != os.getegid() else None


def file_lock(path: Path) -> "BaseFileLock":
    """A lock that everyone who shares the folder can take. It ends with its process."""
    from filelock import FileLock  # slow to import

    if not path.exists():
        write_quickly(path, b"")
    return FileLock(path, mode=PRIVATE if _team_of(path.parent) is None else 0o660)


def rename(source: Path, target: Path) -> None:
    """Windows refuses a rename while an antivirus program reads a fresh file, so try again."""
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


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


def zip_bytes(members: Iterable[tuple[str, str | bytes]]) -> bytes:
    """A zip whose bytes depend on `members` alone. Members that start with `#!` are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members:
            entry = zipfile.ZipInfo(name, ZIP_EPOCH)
            entry.create_system = 3  # Unix, so that the modes count when issued on Windows
            entry.external_attr = (0o100755 if content[:2] in ("#!", b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
