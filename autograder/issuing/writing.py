"""Writes the issued folder. The tables are stored before anything that hands them out."""

from pathlib import Path

from autograder.files import csv_text, write_atomically, write_each, zip_bytes
from autograder.folder import layout, settings
from autograder.folder.intake import keep_export
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder, table_digest
from autograder.folder.overrides import OVERRIDES_HEADER
from autograder.gradescope.bundle import autograder_files
from autograder.issuing.dealing import Dealt
from autograder.issuing.handout import Handout
from autograder.issuing.notebooks import as_text


def write_folder(
    before: IssuedFolder,
    folder: IssuedFolder,
    handout: Handout,
    dealt: Dealt,
    roster: Path,
    changes: list[str],
) -> None:
    out, manifest = folder.path, folder.manifest
    if not before.students:
        before.save()  # marks the folder as ours, should the writing be cut short
    columns = next(iter(dealt.keys.values()))
    rows = ([student.id, *dealt.keys[student.id].values()] for student in folder.students)
    tables = {
        layout.EXAMPLE_TABLE: dealt.example,
        layout.KEY: csv_text([["student", *columns], *rows]),
    }
    tables |= {layout.RATINGS: dealt.pool} if dealt.pool else {}
    manifest.file_digests = {name: table_digest(table) for name, table in tables.items()}
    manifest.table_digests = {id_: table_digest(table) for id_, table in dealt.tables.items()}
    write_each({folder.table_path(id_): table for id_, table in dealt.tables.items()})
    write_each({out / name: table for name, table in tables.items()})
    _write_homework(before, folder, changes)
    keep_export(folder, roster)
    folder.save()

    write_atomically(out / layout.SOLUTION, as_text(handout.notebooks.worked, EXAMPLE_ID))
    templates = {
        layout.OVERRIDES: csv_text([OVERRIDES_HEADER]),
        layout.SETTINGS: settings.TEMPLATE,
    }
    write_each({out / name: text for name, text in templates.items() if not (out / name).exists()})
    write_atomically(out / layout.HANDOUT, zip_bytes(handout.files()), public=True)
    write_atomically(out / layout.AUTOGRADER, zip_bytes(autograder_files(folder)))
    for student in folder.students if manifest.per_student else ():
        own = zip_bytes(handout.files(only=student.id))
        write_atomically(out / layout.HANDOUTS / f"{student.id}.zip", own, public=True)


def _write_homework(before: IssuedFolder, folder: IssuedFolder, changes: list[str]) -> None:
    """Keep each version in a folder of its own, and then bring `homework/` up to date."""
    copy, files = folder.path / layout.HOMEWORK, folder.source.files
    earlier = before.source.files if folder.manifest.version != before.manifest.version else {}
    write_each({before.version_path / name: content for name, content in earlier.items()})
    write_each({folder.version_path / name: content for name, content in files.items()})
    if changes:
        write_atomically(folder.version_path.with_suffix(".txt"), "\n".join([*changes, ""]))
    write_each({copy / name: content for name, content in files.items()})
    for name in earlier.keys() - files.keys():
        (copy / name).unlink(missing_ok=True)
