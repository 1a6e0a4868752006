"""What `raterlib grade` loads before the first notebook can run."""

import subprocess
import sys

from autograder.demo.drafts import Draft
from tests.support import hand_in, linux_only


@linux_only
def test_grading_right_notebooks_loads_neither_otter_nor_nbformat(issued):
    """They take a second to import, while no notebook runs."""
    download = hand_in(issued, {"ann.ipynb": Draft(issued, "ann").text()})
    command = [sys.executable, "-X", "importtime", "-m", "autograder", "grade"]
    done = subprocess.run([*command, issued.path, download], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "pandas" in imported
    assert not imported & {"otter.api", "nbformat"}
