"""Finds a homework's folder and loads it, with its `questions.py` if it has one."""

import hashlib
import importlib
import sys
import traceback
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from autograder.coursework.kinds import Malformed
from autograder.homework.declarations import Answer, Homework
from autograder.homework.master import MASTERS, NOTEBOOK_MASTER, master_cells, names_to_complete
from autograder.homework.master_key import MasterKey, RunMaster, homework_of
from autograder.notebooks.cells import Cell
from raterlib.errors import UserError

QUESTIONS = "questions.py"
DECLARED_NAMES = ("HOMEWORK", "draw", "ANSWERS", "RUBRICS", "TIME_LIMIT")
LONGEST_TIME_LIMIT = 3_600
MOST_BYTES = 20_000_000
# A folder that holds one of these is an issued folder or a Python environment.
FOREIGN_MARKS = ("issued.json", "pyvenv.cfg")
# What the handout's set-up gives a master that does not load its table itself.
SUPPLIED_SETUP = """\
import numpy as np
import pandas as pd
from coursework import load_table
data = load_table("")"""
HOW_TO_OPEN = (
    " Only files inside the homework's own folder are stored with it. "
    'Open one as Path(__file__).with_name("name.csv").'
)


@dataclass(frozen=True)
class HomeworkFolder:
    path: Path
    files: dict[str, bytes]
    digest: str
    homework: Homework
    master_key: MasterKey | None = None

    @cached_property
    def master_cells(self) -> list[Cell]:
        return master_cells(self.files)


def built_in_root() -> Path:
    """The wheel ships the repository's `solutions` folder as `autograder/built_in`."""
    package = Path(__file__).parents[1]
    return package / "built_in" if (package / "built_in").is_dir() else package.parent / "solutions"


def built_in_names() -> list[str]:
    return sorted(path.parent.name for path in built_in_root().glob(f"*/{QUESTIONS}"))


def demo_name() -> str:
    return (built_in_root() / "demo.txt").read_text(encoding="utf-8").strip()


def find_homework(name_or_folder: str) -> Path:
    """A bare built-in name always means the built-in; `./name` means the folder."""
    if name_or_folder in built_in_names():
        return built_in_root() / name_or_folder
    if Path(name_or_folder).is_dir():
        return Path(name_or_folder).resolve()
    raise UserError(
        f"{name_or_folder} is neither a built-in homework ({', '.join(built_in_names())}) "
        "nor a folder with a master."
    )


def code_files(folder: Path) -> list[str]:
    """The master and the Python files, which is all of a homework that format 1 stored."""
    masters = [name for name in MASTERS if (folder / name).is_file()] or [NOTEBOOK_MASTER]
    return [*masters, *(path.name for path in sorted(folder.glob("*.py")))]


def homework_files(folder: Path, but: Collection[Path] = ()) -> dict[str, bytes]:
    """The homework's code and data, by their paths in its folder, leaving out the files `but`."""
    if sum((folder / name).is_file() for name in MASTERS) != 1:
        raise UserError(f"The homework folder {folder} needs one master: {' or '.join(MASTERS)}.")
    private, room = {path.resolve() for path in but}, MOST_BYTES
    names = dict.fromkeys(code_files(folder))
    master = (folder / next(iter(names))).read_bytes()
    for path in (path for path in _files_under(folder) if path.resolve() not in private):
        if path.suffix == ".zip" and path.name.encode() not in master:
            continue
        names[path.relative_to(folder).as_posix()] = None
        if (room := room - path.stat().st_size) < 0:
            raise UserError(
                f"The files in {folder} are stored with the homework, but with {path.name} they "
                f"pass the limit of {MOST_BYTES // 10**6} MB. Move out what it does not need."
            )
    return {name: (folder / name).read_bytes() for name in names}


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "__pycache__", "~$")) or path.suffix == ".ipynb":
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not any((path / mark).exists() for mark in FOREIGN_MARKS):
            yield from () if path.is_symlink() else _files_under(path)


def homework_digest(files: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(files).encode()).hexdigest()


def load_homework(
    folder: Path,
    files: dict[str, bytes] | None = None,
    key: MasterKey | None = None,
    run: RunMaster | None = None,
) -> HomeworkFolder:
    """Load the homework in a folder. Pass its `files` if they have been read already.

    One that declares no HOMEWORK needs the `key` that issuing found in its master.
    """
    files = files or homework_files(folder)
    declared = declared_in(folder, files)
    homework = homework_of(key, declared, run) if key else declared.get("HOMEWORK")
    if not isinstance(homework, Homework):
        raise UserError(f"HOMEWORK in {QUESTIONS} must be a Homework.")
    seconds = declared.get("TIME_LIMIT", 0)
    if not (isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_TIME_LIMIT):
        raise UserError(f"TIME_LIMIT must be a number of seconds, up to {LONGEST_TIME_LIMIT}.")
    worked = [cell.source for cell in master_cells(files) if cell.cell_type == "code"]
    if not any("load_table" in source for source in worked):
        worked.insert(0, SUPPLIED_SETUP)
    steps = sorted({*homework.steps, *names_to_complete(worked)} - homework.answers.keys())
    homework = replace(homework, worked=worked, time_limit=seconds, steps=steps)
    return HomeworkFolder(folder, files, homework_digest(files), homework, key)


def declared_in(folder: Path, files: dict[str, bytes]) -> dict[str, Any]:
    """Those of the `DECLARED_NAMES` that the homework's questions.py sets."""
    if QUESTIONS not in files:
        return {}
    digest = homework_digest(files)
    # A package name of its own lets the folder live anywhere and import its neighbours.
    package = ModuleType(f"_homework_{homework_digest({str(folder): digest.encode()})[:16]}")
    package.__path__ = [str(folder)]
    sys.modules.setdefault(package.__name__, package)
    # Cached bytecode can miss an edit made within the second, and would litter the folder.
    was_set, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = importlib.import_module(f"{package.__name__}.questions")
    except Exception as error:
        raise UserError(authoring_fault(error, folder)) from error
    finally:
        sys.dont_write_bytecode = was_set
    if not (declared := {n: getattr(module, n) for n in DECLARED_NAMES if hasattr(module, n)}):
        raise UserError(f"{QUESTIONS} sets none of {', '.join(DECLARED_NAMES)}.")
    return declared


def authoring_fault(error: Exception, folder: Path) -> str:
    """An error in a homework's code, with the answer and the homework's own line that it met."""
    steps = list(traceback.walk_tb(error.__traceback__))
    values = (value for frame, _ in steps for value in frame.f_locals.values())
    answers = [value for value in values if isinstance(value, Answer)]
    lines = [(frame.f_code.co_filename, number) for frame, number in steps]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno or 0))
    elif answers and (formula := getattr(answers[-1].expected, "__code__", None)):
        # A formula that gave a value of the wrong kind has already returned.
        lines.insert(0, (formula.co_filename, formula.co_firstlineno))
    own = [(Path(file), number) for file, number in lines if folder in Path(file).parents]
    what = f"The answer {answers[-1].name}" if answers else "The homework"
    place = f" ({own[-1][0].relative_to(folder).as_posix()}, line {own[-1][1]})" if own else ""
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, Malformed):
        text = f"the value that it works out {error}"
    advice = HOW_TO_OPEN if isinstance(error, FileNotFoundError) else ""
    return f"{what} has a fault{place}: {text}.{advice}"
