"""Rehearses both Gradescope scripts in a stand-in tree, and measures `run_autograder`.

Run as root, with the folder of a Python that every user can read:

python -m benchmarks.gradescope /path/to/python3.10/bin
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from autograder.demo.drafts import Draft
from autograder.folder.issued import IssuedFolder
from benchmarks.classes import SimulatedClass, measured, timed

SCRATCH_CELLS = {
    "the worked notebook": "",
    "with a cell that eats memory": "hoard = [bytearray(2**20) for _ in range(900)]",
    "with a cell that hangs": "while True: pass",
}
OLD_KERNEL = """
import functools, pathlib, sys
from autograder.gradescope import run
run.local_backend = functools.partial(run.local_backend, landlock_abi=0, seccomp=False)
run.main(pathlib.Path(sys.argv[1]))
"""


def report(name: str, root: Path, *command: object) -> None:
    run = measured("taskset", "-c", "0", *command)
    score = json.loads((root / "results" / "results.json").read_text())["score"]
    print(f"{name}: score {score:g}, {run.seconds:.1f} s on one core, {run.megabytes:.0f} MB")


def main(temporary: Path, python_folder: str) -> None:
    temporary.chmod(0o755)
    simulated = SimulatedClass(temporary / "class", "pushups", 200)
    timed(*simulated.issue_command())
    root = temporary / "autograder"
    shutil.unpack_archive(simulated.out / "autograder.zip", root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "submission").mkdir()
    (root / "submission_metadata.json").write_text(json.dumps({"users": [{"sid": "0052007"}]}))
    os.environ["PATH"] = f"{python_folder}{os.pathsep}{os.environ['PATH']}"
    print(f"setup.sh: {timed('bash', root / 'source' / 'setup.sh'):.0f} s", end=", ")
    python = root / "venv" / "bin" / "python"
    print(subprocess.check_output([python, "-V"], text=True).strip())
    for name, scratch in SCRATCH_CELLS.items():
        draft = Draft(IssuedFolder.open(simulated.out), "sim7")
        draft.cells[-1]["source"] = scratch
        (root / "submission" / "hw.ipynb").write_text(draft.text())
        report(name, root, "bash", root / "run_autograder")
        report("  without Landlock or seccomp", root, python, "-I", "-c", OLD_KERNEL, root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1])
