"""How many slips get their cause named, what each costs, and how fast such notebooks are graded.

python -m benchmarks.slips benchmarks/slips/tuning slips.csv

Each YAML file holds one model-written solution and some slips, each with its model-labelled cause.
The CSV file sets that cause beside the one that was given, for a reader to compare.
"""

import csv
import json
import resource
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import yaml

from autograder.coursework.kinds import Choice
from autograder.coursework.tables import parse_table
from autograder.demo.drafts import Draft
from autograder.folder.issued import IssuedFolder
from autograder.homework.key import Key
from benchmarks.classes import BIN, timed

OTTER_SAMPLE = 2


@dataclass(frozen=True)
class Case:
    """One solution with one slip made in it. Without `edits` it is the right solution."""

    student: str
    homework: str
    cells: dict[str, str]
    answer: str = ""
    kind: str = ""
    cause: str = ""
    edits: tuple[dict[str, str], ...] = ()

    def draft(self, folder: IssuedFolder) -> Draft:
        """An option or label that the solution types is taken from this student's key."""
        draft = Draft(folder, self.student)
        key = Key(folder.homework, parse_table(folder.table(self.student)))
        places = {name: draft.cell_that_sets(name) for name in self.cells}
        for name, source in self.cells.items():
            answer = folder.homework.answers.get(name)
            if answer and isinstance(answer.kind, Choice) and source.startswith(f'{name} = "'):
                source = f'{name} = "{key.expected(answer)}"' if name != self.answer else source
            places[name]["source"] = source
        for edit in self.edits:
            cell = places[edit["cell"]]
            if edit["old"] not in cell["source"]:
                raise SystemExit(f"{self.student}: {edit['old']!r} is not in its cell.")
            cell["source"] = cell["source"].replace(edit["old"], edit["new"], 1)
        return draft


def read_cases(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.yaml")):
        found = yaml.safe_load(path.read_text(encoding="utf-8"))
        name, common = path.stem.replace("-", ""), (found["homework"], found["cells"])
        yield Case(f"{name}right", *common)
        for number, slip in enumerate(found["slips"], 1):
            about = (slip["answer"], slip["kind"], slip["cause"], tuple(slip["edits"]))
            yield Case(f"{name}slip{number:02}", *common, *about)


def issue(root: Path, homework: str, cases: list[Case]) -> IssuedFolder:
    root.mkdir(parents=True)
    roster = root / "roster.csv"
    roster.write_text("id\n" + "".join(f"{case.student}\n" for case in cases), encoding="utf-8")
    out = root / "issued"
    timed(BIN / "raterlib", "issue", homework, "--roster", roster, "--out", out, "--seed", "slips")
    return IssuedFolder.open(out)


def processor_seconds(*command: object, cwd: Path | None = None) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    timed(*command, cwd=cwd)
    return used() - start


def rows_for(folder: IssuedFolder, cases: list[Case]) -> Iterator[dict[str, object]]:
    """The given cause is that of the slip's own answer, or else of the first wrong answer."""
    with (folder.path / "results" / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        answers = list(csv.DictReader(file))
    for case in cases:
        own = [row for row in answers if row["student"] == case.student]
        wrong = [row for row in own if row["outcome"] != "correct"]
        blamed = [row for row in wrong if row["outcome"] != "follow-through"]
        first = next((row for row in blamed if row["answer"] == case.answer), None)
        first = first or (blamed[0] if blamed else {})
        yield {
            "student": case.student,
            "answer": case.answer,
            "kind": case.kind,
            "edits": json.dumps([[edit["old"], edit["new"]] for edit in case.edits]),
            "recorded cause": case.cause,
            "blamed answer": first.get("answer", ""),
            "given cause": first.get("cause", ""),
            "message": first.get("message", ""),
            "also blamed": "; ".join(
                f"{row['answer']}: {row['cause']}" for row in blamed if row is not first
            ),
            "points lost": sum(float(row["possible"]) - float(row["points"]) for row in wrong),
        }


@click.command()
@click.argument("slips", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("table", type=click.Path(dir_okay=False, path_type=Path))
def main(slips: Path, table: Path) -> None:
    cases, rows, ours, otter = list(read_cases(slips)), [], 0.0, []
    with tempfile.TemporaryDirectory() as root:
        for homework in dict.fromkeys(case.homework for case in cases):
            own = [case for case in cases if case.homework == homework]
            folder = issue(Path(root) / homework, homework, own)
            download = folder.path.with_name("download")
            download.mkdir()
            for case in own:
                (download / f"{case.student}.ipynb").write_text(case.draft(folder).text(), "utf-8")
            ours += processor_seconds(BIN / "raterlib", "grade", folder.path, download)
            rows += rows_for(folder, own)
            # On right notebooks otter makes none of our extra runs, which would slow it.
            command = (BIN / "otter", "run", "-a", folder.path / "autograder.zip")
            for case in [case for case in own if not case.edits][:OTTER_SAMPLE]:
                otter.append(processor_seconds(*command, f"{case.student}.ipynb", cwd=download))
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    report(rows, ours / len(cases), sum(otter) / len(otter))


def report(rows: list[dict[str, object]], ours: float, otter: float) -> None:
    slipped = [row for row in rows if row["answer"]]
    figures = {
        "Slips": len(slipped),
        "Slips that were given a cause": sum(bool(row["given cause"]) for row in slipped),
        "Slips that changed no answer": sum(not row["points lost"] for row in slipped),
        "Most points lost to one slip": max(row["points lost"] for row in slipped),
        "Points lost by right notebooks": sum(r["points lost"] for r in rows if not r["answer"]),
        "`raterlib grade`, processor time per notebook (ms)": round(1000 * ours),
        "`otter run`, processor time per right notebook (ms)": round(1000 * otter),
        "Throughput, times otter's": round(otter / ours, 1),
    }
    print("| Measure | Value |\n| --- | ---: |")
    for name, value in figures.items():
        print(f"| {name} | {value:g} |")


if __name__ == "__main__":
    main()
