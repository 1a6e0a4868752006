"""Replaces `results/` as a whole or not at all."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from autograder.files import PRIVATE_FOLDER, write_atomically, write_quickly
from autograder.folder import layout
from raterlib.errors import UserError

NEW, OLD = ".results-new", ".results-old"
# Whatever else lies in results/ is the instructor's own, and is carried over.
OURS = (
    *(layout.GRADES, layout.ANSWERS, layout.CHANGES, layout.REPORT, layout.REPORTED, ".cache/*"),
    *("import-*.csv", "feedback-*.zip", "feedback/*.html", "staff/**/*", "solutions/*"),
)


def recover(folder: Path) -> None:
    """Clear up after a run that was killed while it was writing its results."""
    if (folder / OLD).exists() and not (folder / layout.RESULTS).exists():
        (folder / OLD).rename(folder / layout.RESULTS)
    for leftover in (NEW, OLD):
        shutil.rmtree(folder / leftover, ignore_errors=True)


def replace_results(folder: Path, files: Iterable[tuple[str, str | bytes]]) -> list[str]:
    """Write the files beside the old results, and then swap the two. Returns their names."""
    results, new, names = folder / layout.RESULTS, folder / NEW, []
    try:
        new.mkdir(PRIVATE_FOLDER)
        for name, content in files:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            # Waiting for the disk after each of thousands of pages would take longer than grading.
            (write_quickly if "/" in name else write_atomically)(new / name, content)
            names.append(name)
        for own in _instructors_files(results):
            (copy := new / own.relative_to(results)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(own, copy, follow_symlinks=False)
        if results.exists():
            _set_aside(results, folder / OLD)
        new.rename(results)
    finally:
        recover(folder)
    return names


def _instructors_files(results: Path) -> list[Path]:
    ours = {path for pattern in OURS for path in results.glob(pattern)}
    return [p for p in results.rglob("*") if p not in ours and (p.is_symlink() or p.is_file())]


def _set_aside(results: Path, old: Path) -> None:
    try:
        results.rename(old)
    except PermissionError:
        raise UserError(
            f"{results} can't be replaced, most likely because one of its files is open in Excel "
            "or another program. Close that and run the same command again. Nothing is lost."
        ) from None
