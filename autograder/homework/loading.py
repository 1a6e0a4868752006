"""Finds a homework's folder and loads its `questions.py`."""

import hashlib
import importlib
import sys
import traceback
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType

from autograder.homework.declarations import Homework
from autograder.homework.master import Cell, master_cells
from raterlib.errors import UserError

MASTER = "master.ipynb"
QUESTIONS = "questions.py"


@dataclass(frozen=True)
class HomeworkFolder:
    path: Path
    files: dict[str, bytes]
    digest: str
    homework: Homework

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
    if (Path(name_or_folder) / QUESTIONS).is_file():
        return Path(name_or_folder).resolve()
    raise UserError(
        f"{name_or_folder} is neither a built-in homework ({', '.join(built_in_names())}) "
        f"nor a folder with {QUESTIONS} and {MASTER}."
    )


def code_files(folder: Path) -> list[str]:
    return [MASTER, *(path.name for path in sorted(folder.glob("*.py")))]


def homework_files(folder: Path) -> dict[str, bytes]:
    for required in (MASTER, QUESTIONS):
        if not (folder / required).is_file():
            raise UserError(f"The homework folder {folder} has no {required}.")
    return {name: (folder / name).read_bytes() for name in code_files(folder)}


def digest_of(files: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(files).encode()).hexdigest()


def load_homework(folder: Path, files: dict[str, bytes] | None = None) -> HomeworkFolder:
    """Load the homework in a folder. Pass its `files` if they have been read already."""
    files = files or homework_files(folder)
    digest = digest_of(files)
    # A package name of its own lets the folder live anywhere and import its neighbours.
    package = ModuleType(f"_homework_{digest_of({str(folder): digest.encode()})[:16]}")
    package.__path__ = [str(folder)]
    sys.modules.setdefault(package.__name__, package)
    # Cached bytecode can miss an edit made within the second, and would litter the folder.
    was_set, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        homework = importlib.import_module(f"{package.__name__}.questions").HOMEWORK
    except Exception as error:
        raise UserError(authoring_fault(error, folder)) from error
    finally:
        sys.dont_write_bytecode = was_set
    if not isinstance(homework, Homework):
        raise UserError(f"HOMEWORK in {folder / QUESTIONS} must be a Homework.")
    return HomeworkFolder(folder, files, digest, homework)


def authoring_fault(error: Exception, folder: Path) -> str:
    """An error in a homework's code, with the last line of the homework that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == folder]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else folder
    return f"The homework has a fault ({place}): {type(error).__name__}: {error}"
