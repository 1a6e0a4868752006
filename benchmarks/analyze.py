"""`raterlib analyze` on simulated files of just under 20 MB, beside another checkout if given.

python -m benchmarks.analyze [OTHER_CHECKOUT]

Each figure is the least of three runs. Memory is the peak resident set, on Linux or macOS.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

LIMIT = 20 * 2**20
RUNS = 3
SHAPES = ("grades", "labels", "measurements", "a row per rating", "2,000 raters")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    headline: float


def write_files(folder: Path) -> None:
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(0)

    def scores(items: int, raters: int) -> pd.DataFrame:
        values = rng.normal(size=(items, 1)) + rng.normal(scale=0.6, size=(items, raters))
        return pd.DataFrame(values).add_prefix("rater").rename_axis("id")

    def grades(items: int, raters: int) -> pd.DataFrame:
        return (scores(items, raters) + 3).round().clip(1, 5).astype(int)

    words = dict(enumerate(["none", "mild", "moderate", "severe", "extreme"], 1))
    tables = (
        lambda: grades(1_300_000, 5),
        lambda: grades(750_000, 3).map(words.get).rename(index="case-{}".format),
        lambda: (scores(800_000, 3) * 15 + 100).round(2),
        lambda: grades(280_000, 5).rename_axis(columns="rater").stack().rename("score"),
        lambda: grades(5_000, 1_999),
    )
    for shape, table in zip(SHAPES, tables, strict=True):
        text = table().to_csv().encode()[:LIMIT]
        (folder / f"{shape}.csv").write_bytes(text[: text.rindex(b"\n") + 1])


def run(checkout: Path, file: Path) -> Run:
    command = [sys.executable, "-m", "autograder", "analyze", str(file), "--json"]
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, cwd=checkout, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        headline = json.load(output)["coefficients"][0]["value"]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(usage.ru_utime + usage.ru_stime, megabytes, headline)


def main(folder: Path, checkouts: list[Path]) -> None:
    # A child's peak memory counts its parent's, so this process must never hold the tables.
    writer = multiprocessing.Process(target=write_files, args=(folder,))
    writer.start()
    writer.join()
    print("| File | MB | Processor time and memory | Other checkout | Ratios |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for shape in SHAPES:
        file = folder / f"{shape}.csv"
        runs = [[run(checkout, file) for checkout in checkouts] for _ in range(RUNS)]
        ours, *others = (Run(*map(min, zip(*each))) for each in zip(*runs))  # noqa: B905
        cells = [f"{each.seconds:.1f} s, {each.megabytes:.0f} MB" for each in (ours, *others)]
        for other in others:
            if abs(other.headline - ours.headline) > 1e-9:
                raise SystemExit(f"The checkouts' results differ on {shape}.")
            cells.append(
                f"{ours.seconds / other.seconds:.2f}, {ours.megabytes / other.megabytes:.2f}"
            )
        print(f"| {shape} | {file.stat().st_size / 2**20:.1f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), [Path(__file__).parents[1], *map(Path, sys.argv[1:2])])
