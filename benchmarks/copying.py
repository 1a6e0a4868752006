"""How often the flags for copied code are right, and how their cost grows.

python -m benchmarks.copying

The notebooks were written by models from the handouts alone. A copy says in `copied_from` whose it
is, or that it is the `solution`'s. The held-out copies were made from the right solutions in
benchmarks/slips/heldout, which are therefore in their class.
"""

import csv
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import yaml

from autograder.copying.pairs import closest_pairs
from autograder.copying.shapes import shapes_of, shapes_with_lines
from autograder.demo.drafts import Draft
from autograder.folder.issued import IssuedFolder
from autograder.homework.loading import find_homework, homework_files
from autograder.homework.master import master_cells
from benchmarks.classes import BIN, timed

HERE = Path(__file__).parent
SETS = {"tuning": ["copies/tuning"], "held out": ["copies/heldout", "slips/heldout"]}
SIZES = (200, 2000)


def read_students(*folders: str) -> dict[str, dict]:
    paths = sorted(path for folder in folders for path in (HERE / folder).glob("*.yaml"))
    return {path.stem: yaml.safe_load(path.read_bytes()) for path in paths}


def notebook_of(student: dict, folder: IssuedFolder, id_: str) -> str:
    draft = Draft(folder, id_)
    cells = [draft.cell_that_sets(name) for name in student["cells"]]
    for cell, source in zip(cells, student["cells"].values(), strict=True):
        cell["source"] = source
    return draft.text()


def flags_in_a_class(students: dict[str, dict], homework: str, root: Path) -> dict[str, str]:
    (root / "roster.csv").write_text("\n".join(["id", *students]))
    timed(BIN / "raterlib", "issue", homework, "--roster", "roster.csv", "--out", "hw", cwd=root)
    folder = IssuedFolder.open(root / "hw")
    (root / "in").mkdir()
    for id_, student in students.items():
        (root / "in" / f"{id_}.ipynb").write_text(notebook_of(student, folder, id_))
    timed(BIN / "raterlib", "grade", "hw", "in", cwd=root)
    with (root / "hw" / "results" / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row["flags"] for row in csv.DictReader(file)}


def print_rates(students: dict[str, dict]) -> None:
    flags = {}
    for homework in {student["homework"] for student in students.values()}:
        own = {id_: each for id_, each in students.items() if each["homework"] == homework}
        with tempfile.TemporaryDirectory() as root:
            flags |= flags_in_a_class(own, homework, Path(root))
    sources = {student.get("copied_from") for student in students.values()}
    honest = accused = 0
    for id_, student in students.items():
        if source := student.get("copied_from"):
            flag = "published-solution" if source == "solution" else "shared-code"
            print(f"  {'found ' if flag in flags[id_] else 'missed'} {id_}: {student['disguise']}")
        else:
            honest += 1
            is_shared = "shared-code" in flags[id_] and id_ not in sources
            accused += is_shared or "published-solution" in flags[id_]
    print(f"  {accused} of {honest} independent notebooks were flagged wrongly")


def print_growth(students: list[dict]) -> None:
    """Each simulated student takes every cell from an independent author chosen at random."""
    ways = defaultdict(list)
    for student in students:
        for name, source in student["cells"].items():
            ways[name].append(source)
    master = master_cells(homework_files(find_homework("pushups")))
    public, chance = shapes_of(cell.source for cell in master), random.Random(0)
    for size in SIZES:
        # The comment makes each cell new to the parser, as a real class's cells are.
        notebooks = [[f"{chance.choice(w)}\n# {n}" for w in ways.values()] for n in range(size)]
        shapes_with_lines.cache_clear()
        start = time.process_time()
        shapes = [[shapes_of([cell]) - public for cell in cells] for cells in notebooks]
        pairs = closest_pairs({str(n): own for n, own in enumerate(shapes)})
        seconds = time.process_time() - start
        print(f"{size} mixed from {len(students)} authors: {seconds:.1f} s, {len(pairs)} flagged")


if __name__ == "__main__":
    sets = {name: read_students(*folders) for name, folders in SETS.items()}
    for name, students in sets.items():
        print(name)
        print_rates(students)
    groups = [*sets.values(), read_students("slips/tuning")]
    everyone = [student for students in groups for student in students.values()]
    print_growth([s for s in everyone if s["homework"] == "pushups" and "copied_from" not in s])
