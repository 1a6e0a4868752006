"""Each command on each homework, at a usual size and at ten times that.

python -m benchmarks.commands
"""

import tempfile
from pathlib import Path

import pandas as pd

from autograder.homework.loading import built_in_names
from benchmarks.classes import BIN, Measured, SimulatedClass, measured, timed

USUAL = 200


def analyze(simulated: SimulatedClass, times: int) -> Measured:
    """On the tables of `times` students, stacked and numbered afresh."""
    files = sorted((simulated.out / "data").glob("*.csv"))[:times]
    table = pd.concat(map(pd.read_csv, files))
    table[table.columns[0]] = range(1, len(table) + 1)
    path = simulated.root / "ratings.csv"
    table.to_csv(path, index=False)
    raters = ",".join(table.columns[1:].drop("observed", errors="ignore"))  # not the weather
    page = path.with_suffix(".html")
    return measured(BIN / "raterlib", "analyze", path, "--raters", raters, "--html", page)


def at_size(root: Path, homework: str, times: int) -> dict[str, Measured]:
    simulated = SimulatedClass(root / f"{homework}-{times}", homework, USUAL * times)
    figures = {"issue": measured(*simulated.issue_command())}
    simulated.hand_in()
    figures["grade"] = measured(*simulated.grade_command())
    simulated.check_full_marks()
    figures["grade again (reports only)"] = measured(*simulated.grade_command())
    figures["analyze --html"] = analyze(simulated, times)
    return figures


def main(root: Path) -> None:
    print("| Homework | Command | Usual | Ten times | Ratio of times |")
    print("| --- | --- | ---: | ---: | ---: |")
    for homework in built_in_names():
        usual, large = at_size(root, homework, 1), at_size(root, homework, 10)
        for name in usual:
            both = [f"{m.seconds:.1f} s, {m.megabytes:.0f} MB" for m in (usual[name], large[name])]
            ratio = large[name].seconds / usual[name].seconds
            print(f"| {homework} | {name} | {' | '.join(both)} | {ratio:.1f} |", flush=True)
    for homework in built_in_names():
        seconds = timed(*SimulatedClass(root / homework, homework, 1000).issue_command())
        print(f"\nIssuing {homework} to 1,000 students: {seconds:.1f} s", end="")
    print(f"\n`raterlib --help`: {min(timed(BIN / 'raterlib', '--help') for _ in range(5)):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
