"""Replaces `results/` as a whole or not at all."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from autograder.files import make_folder, rename, share_like_parent, write_atomically, write_quickly
from autograder.folder import layout
from raterlib.errors import UserError

NEW, OLD = ".results-new", ".results-old"


def recover(folder: Path) -> None:
    """Clear up after a run that was killed while it was writing its results."""
    if (folder / OLD).exists() and not (folder / layout.RESULTS).exists():
        rename(folder / OLD, folder / layout.RESULTS)
    for leftover in (NEW, OLD):
        shutil.rmtree(folder / leftover, ignore_errors=True)


def replace_results(
    folder: Path, files: Iterable[tuple[str, str | bytes]], ours: Iterable[str]
) -> None:
    """Write the files beside the old results, and then swap the two.

    `ours` are the files that we wrote last time. All others are the instructor's, and stay.
    """
    results, new, names = folder / layout.RESULTS, folder / NEW, set(ours)
    try:
        make_folder(new)
        for name, content in files:
            make_folder((new / name).parent)
            # Waiting for the disk after each of thousands of pages would take longer than grading.
            (write_quickly if "/" in name else write_atomically)(new / name, content)
        for own in results.rglob("*"):
            name = own.relative_to(results).as_posix()
            if name not in names and not (new / name).exists():
                _carry_over(own, new / name)
        if results.exists():
            _set_aside(results, folder / OLD)
        rename(new, results)
    finally:
        recover(folder)


def _carry_over(own: Path, copy: Path) -> None:
    if own.is_symlink() or own.is_file():
        make_folder(copy.parent)
        shutil.copy2(own, copy, follow_symlinks=False)
        if not own.is_symlink():
            share_like_parent(copy)


def _set_aside(results: Path, old: Path) -> None:
    try:
        rename(results, old)
    except PermissionError:
        raise UserError(
            f"{results} can't be replaced, most likely because one of its files is open in Excel "
            "or another program. Close that and run the same command again. Nothing is lost."
        ) from None
