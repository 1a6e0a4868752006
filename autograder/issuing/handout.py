"""The files that students get: the notebook, public tests, and `coursework` with the tables."""

import hashlib
import json
import platform
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement

import raterlib
from autograder import coursework
from autograder.coursework.tables import TABLES_FILE, hashed_id, pack
from autograder.homework.declarations import Homework
from autograder.issuing.notebooks import Notebooks, as_text

LIBRARIES = ("otter-grader", "numpy", "pandas", "scipy", "statsmodels", "matplotlib")
# Older ones accept code, without a word, that fails on the grader's.
FLOORS = {"otter-grader": ">=7", "numpy": ">=2", "pandas": ">=2.2"}

README = """\
# {title}

Unzip everything into one folder and keep it together. Then:

- **Jupyter or VS Code:** run `pip install -r requirements.txt` once, open `{name}.ipynb`,
  and start at the top.
- **Colab:** upload `{name}.ipynb` and run its first code cell, which asks for the zip file.
"""
GRADED_WITH = "# The grader uses the version beside each name.\n"


def tables_file(
    tables: Iterable[tuple[Iterable[str], str]], seed: str, for_anyone: str | None = None
) -> str:
    """`tables` pairs the ids that open a table with that table. Later ids win a clash."""
    salt = hashlib.sha256(f"salt\0{seed}".encode(errors="replace")).hexdigest()[:16]
    by_id = {hashed_id(id_, salt): table for ids, table in tables for id_ in ids}
    # Sorted by content, so that the order says nothing about the roster.
    distinct = sorted({*by_id.values(), *([for_anyone] if for_anyone else [])})
    place = {table: number for number, table in enumerate(distinct)}
    bundle = {
        "salt": salt,
        "places": {id_: place[by_id[id_]] for id_ in sorted(by_id)},
        "tables": [pack(table) for table in distinct],
        "for_anyone": place[for_anyone] if for_anyone else None,
    }
    return json.dumps(bundle) + "\n"


@cache
def _coursework_code() -> Mapping[str, str]:
    files = {file.name: file for file in sorted(Path(coursework.__file__).parent.glob("*.py"))}
    files["charts.py"] = Path(raterlib.__file__).with_name("charts.py")
    return {f"coursework/{name}": file.read_text(encoding="utf-8") for name, file in files.items()}


def installed_versions() -> dict[str, str]:
    """The versions of Python and of each of raterlib's dependencies on this machine."""
    needed = [Requirement(text) for text in requires("raterlib") or [] if "extra ==" not in text]
    names = [each.name for each in needed if each.marker is None or each.marker.evaluate()]
    libraries = {name: version(name).partition("+")[0] for name in names}
    return {"python": platform.python_version(), **libraries}


@cache
def _requirements(with_versions: bool) -> str:
    lines = {name: name + FLOORS.get(name, "") for name in LIBRARIES}
    if not with_versions:
        return "".join(f"{line}\n" for line in lines.values())
    # As comments, since the grader's versions may not exist for the student's Python.
    return GRADED_WITH + "".join(f"{line}  # {version(name)}\n" for name, line in lines.items())


def handout_files(
    homework: Homework,
    notebooks: Notebooks,
    tables: str,
    *,
    student_id: str | None = None,
    with_versions: bool = True,
) -> dict[str, str]:
    return {
        f"{homework.name}.ipynb": as_text(notebooks.student, student_id),
        "README.md": README.format(title=homework.title, name=homework.name),
        "requirements.txt": _requirements(with_versions),
        **{f"tests/{name}": test for name, test in notebooks.public_tests.items()},
        **_coursework_code(),
        f"coursework/{TABLES_FILE}": tables,
    }
