"""`raterlib grade` beside `otter run`, on a class of novices and on a class that is right.

By default it measures both sandboxes, so it needs Linux and a running Docker or Podman.

python -m benchmarks.grading
"""

import json
import statistics
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from autograder.files import zip_bytes
from autograder.grades.batch import usable_cores
from benchmarks.classes import BIN, SimulatedClass, timed

NOVICES = Path(__file__).parent / "slips" / "novice-heldout"
SAMPLE = 4 * usable_cores()


def plain_otter_zip(simulated: SimulatedClass) -> Path:
    """Otter as it comes: the public tests only, without our plugin or the library."""
    with zipfile.ZipFile(simulated.out / "handout.zip") as handout:
        members = {name: handout.read(name) for name in handout.namelist() if "/" in name}
    placed = {n if n.startswith("tests/") else f"files/{n}": data for n, data in members.items()}
    path = simulated.root / "plain.zip"
    path.write_bytes(zip_bytes([*placed.items(), ("otter_config.json", '{"print_score": false}')]))
    return path


def otter_seconds(autograder: Path, notebooks: list[Path]) -> float:
    """Seconds per notebook, with every core busy if there are notebooks enough."""

    def run(notebook: Path) -> None:
        timed(BIN / "otter", "run", "-a", autograder, notebook.name, cwd=notebook.parent)
        tests = json.loads((notebook.parent / "results.json").read_text())["tests"]
        if not all("passed" in test["output"] for test in tests):
            raise SystemExit(f"otter did not pass {notebook}")

    start = time.perf_counter()
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(run, notebooks))
    return (time.perf_counter() - start) / len(notebooks)


def from_cold(simulated: SimulatedClass, sandbox: str, download: Path | None = None) -> float:
    simulated.forget_grading()
    seconds = timed(*simulated.grade_command(download), "--sandbox", sandbox)
    if download is None:
        simulated.check_full_marks()
    return seconds


def one_round(
    simulated: SimulatedClass, novices: Path, sample: list[Path], sandboxes: list[str]
) -> dict[str, float]:
    """Otter is timed on right notebooks, since on others our plugin's extra runs would slow it."""
    ours = {
        f"{kind} notebooks, {sandbox}": from_cold(simulated, sandbox, download)
        for kind, download in (("novice", novices), ("right", None))
        for sandbox in sandboxes
    }
    rerun, size = timed(*simulated.grade_command()), len(simulated.people)
    plain = plain_otter_zip(simulated)
    otters = {
        "`otter run -a autograder.zip`": otter_seconds(simulated.out / "autograder.zip", sample),
        "`otter run` with the public tests alone": otter_seconds(plain, sample),
    }
    figures = {f"`raterlib grade`, {size} {what} (s)": seconds for what, seconds in ours.items()}
    figures |= {f"{name}, scaled (s)": size * each for name, each in otters.items()}
    for what, seconds in ours.items():
        for name, each in otters.items():
            figures[f"Throughput, {what}, times {name}"] = size * each / seconds
    figures["Unchanged rerun (s)"] = rerun
    for sandbox in sandboxes:
        alone = from_cold(simulated, sandbox, sample[0].parent)
        figures[f"One notebook from cold, {sandbox} (s)"] = alone
    alone = otter_seconds(plain, sample[:1])
    return figures | {"One notebook, `otter run` with the public tests alone (s)": alone}


@click.command()
@click.option("--slips", type=click.Path(exists=True, path_type=Path), default=NOVICES)
@click.option("--homework", default="pushups")
@click.option("--students", default=200)
@click.option("--rounds", default=3)
@click.option("--sandbox", "sandboxes", multiple=True, default=["native", "container"])
def main(slips: Path, homework: str, students: int, rounds: int, sandboxes: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root, sample = Path(folder), []
        simulated = SimulatedClass(root / "class", homework, students)
        timed(*simulated.issue_command())
        for login, notebook in list(simulated.hand_in().items())[:SAMPLE]:
            sample.append(root / login / f"{login}.ipynb")
            sample[-1].parent.mkdir()
            sample[-1].write_bytes(notebook)
        novices = simulated.hand_in_novices(slips)
        from_cold(simulated, sandboxes[-1], sample[0].parent)  # This builds the image, if need be.
        figures = [one_round(simulated, novices, sample, sandboxes) for _ in range(rounds)]
    print(f"| On {usable_cores()} cores | Median | Range of {rounds} |\n| --- | ---: | ---: |")
    for name in figures[0]:
        values = [each[name] for each in figures]
        print(
            f"| {name} | {statistics.median(values):.1f} | {min(values):.1f} to {max(values):.1f} |"
        )


if __name__ == "__main__":
    main()
