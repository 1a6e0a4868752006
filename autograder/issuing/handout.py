"""The files that students get: the notebook, public tests, and `coursework` with the tables."""

import hashlib
import json
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import raterlib
from autograder import coursework
from autograder.coursework.tables import PRACTICE_ID, TABLES_FILE, hashed_id, pack
from autograder.faults import GraderFault
from autograder.files import as_bytes, write_each
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder
from autograder.homework.declarations import Homework
from autograder.homework.libraries import own_requirements, requirements_file
from autograder.homework.loading import HomeworkFolder, built_in_names, find_homework, load_homework
from autograder.homework.subset import as_usual
from autograder.issuing.assembly import Notebooks, as_text, build_notebooks
from autograder.issuing.dealing import ClassTables
from autograder.issuing.outline_file import outline_file, practice_knowledge
from autograder.issuing.variants import Dealer
from autograder.lms.students import Student

TABLES = f"coursework/{TABLES_FILE}"
README = """\
# {title}

Unzip everything into one folder and keep it together. Then:

- **Jupyter or VS Code:** run `pip install -r requirements.txt` once, open `{name}.ipynb`,
  and start at the top.
- **Colab:** upload `{name}.ipynb` and run its first code cell, which asks for the zip file.
"""
PUBLIC_TEST = """\
from otter.test_files import test_case

OK_FORMAT = False

name = "{name}"
points = None

@test_case(points=0, hidden=False)
def test_form(env):
    from coursework import check_question
    check_question(env, '{name}')
"""
ABOUT_PUBLIC_COPY = "The data is simulated, and everyone who uses this copy has the same table."


def common_files(
    source: HomeworkFolder,
    chosen: Homework,
    notebooks: Notebooks,
    practice_table: str | None = None,
    is_public: bool = False,
) -> dict[str, bytes]:
    """Every file of a handout but its tables. A public copy names no grader's versions."""
    code = {file.name: file for file in sorted(Path(coursework.__file__).parent.glob("*.py"))}
    code["charts.py"] = Path(raterlib.__file__).with_name("charts.py")
    known = practice_knowledge(source.homework, chosen, practice_table) if practice_table else ""
    files: dict[str, str | bytes] = {
        **notebooks.used_files,
        f"{chosen.name}.ipynb": as_text(notebooks.student),
        "README.md": README.format(title=chosen.title, name=chosen.name),
        "requirements.txt": requirements_file(own_requirements(source.files), not is_public),
        **{f"tests/{q.name}.py": PUBLIC_TEST.format(name=q.name) for q in chosen.automatic},
        **{f"coursework/{name}": file.read_text(encoding="utf-8") for name, file in code.items()},
        "coursework/outline.py": outline_file(chosen, notebooks, known),
    }
    return {name: as_bytes(content) for name, content in files.items()}


class Handout:
    """What the students of an issued folder get."""

    def __init__(self, folder: IssuedFolder, dealt: ClassTables) -> None:
        source, chosen, practice = folder.source, folder.issued_homework, folder.manifest.practice
        self._folder, self._dealt = folder, dealt
        self.practice_table = dealt.practice if practice else None
        self.notebooks = build_notebooks(
            source, chosen, about_data=dealt.about, must_say=bool(dealt.pool), practice=practice
        )
        self.common_files = common_files(source, chosen, self.notebooks, self.practice_table)

    def files(self, only: Student | None = None) -> dict[str, bytes]:
        """The class's handout, or the one that is filled in for `only` that student."""
        manifest, tables = self._folder.manifest, {} if only else {EXAMPLE_ID: self._dealt.example}
        for student in [only] if only else manifest.students:
            tables |= dict.fromkeys([student.id, *student.aliases], self._dealt.tables[student.id])
        tables |= {PRACTICE_ID: self.practice_table} if self.practice_table else {}
        notebook = as_bytes(as_text(self.notebooks.student, only.id if only else None))
        own = {f"{manifest.homework}.ipynb": notebook, TABLES: _tables_file(tables, manifest.seed)}
        return self.common_files | own

    def is_as_in(self, folder: IssuedFolder) -> bool:
        """Whether the folder already has this handout, apart from the tables."""
        with suppress(GraderFault):  # it has none
            return folder.handout == self.common_files
        return False


def _tables_file(tables: Mapping[str, str], seed: str, for_anyone: str | None = None) -> bytes:
    """`tables` gives the table that each id opens. Later ids win a clash."""
    salt = hashlib.sha256(f"salt\0{seed}".encode(errors="replace")).hexdigest()[:16]
    by_id = {hashed_id(id_, salt): table for id_, table in tables.items()}
    # Sorted by content, so that the order says nothing about the roster.
    distinct = sorted({*by_id.values(), *([for_anyone] if for_anyone else [])})
    place = {table: number for number, table in enumerate(distinct)}
    bundle = {
        "salt": salt,
        "places": {id_: place[by_id[id_]] for id_ in sorted(by_id)},
        "tables": [pack(table) for table in distinct],
        "for_anyone": place[for_anyone] if for_anyone else None,
    }
    return f"{json.dumps(bundle)}\n".encode()


def student_copy(name: str) -> dict[str, bytes]:
    """The public handout of a built-in homework, which `make assignments` writes."""
    source = load_homework(find_homework(name))
    dealer = Dealer(source.homework)
    example, practice = dealer.deal_default()[0], dealer.deal_practice()[0]
    notebooks = build_notebooks(source, about_data=ABOUT_PUBLIC_COPY, practice=True)
    files = common_files(source, as_usual(source.homework), notebooks, practice, is_public=True)
    return files | {TABLES: _tables_file({PRACTICE_ID: practice}, "", for_anyone=example)}


def main(root: Path) -> None:
    for name in built_in_names():
        files = student_copy(name)
        shutil.rmtree(root / name, ignore_errors=True)
        write_each({root / name / path: content for path, content in files.items()}, public=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
