"""Makes `assignments/`: the student copy of each built-in homework, with its default table."""

import shutil
import sys
from pathlib import Path

from autograder.files import write_each
from autograder.homework.loading import built_in_names, find_homework, load_homework
from autograder.issuing.handout import handout_files, tables_file
from autograder.issuing.notebooks import build_notebooks
from autograder.issuing.variants import Dealer


def student_copy(name: str) -> dict[str, str]:
    source = load_homework(find_homework(name))
    table, _ = Dealer(source.homework).deal_default()
    tables = tables_file([], seed="", for_anyone=table)
    return handout_files(source.homework, build_notebooks(source), tables, with_versions=False)


def main(root: Path) -> None:
    for name in built_in_names():
        files = student_copy(name)
        shutil.rmtree(root / name, ignore_errors=True)
        write_each({root / name / path: content for path, content in files.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
