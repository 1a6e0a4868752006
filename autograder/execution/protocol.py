"""How the watching process and a notebook's process talk to each other, on one machine.

Each run has a folder. It holds the job, the reply, and the scratch folder, which is all that the
notebook may touch. The reply has one JSON list on each line:

    ["step", ["cell", 7]]                  A timed step begins.
    ["answer", "kappa", 0.5]               An answer. The last one of that name counts.
    ["error", ["cell", 7], {"cause": ...}] The step stopped with this `Failure`.
    ["skipped", ["cell", 7]]               A shell or pip line was left out.
    ["done"]
"""

import errno
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import to_builtins

from autograder.execution.job import Job

JOB_FILE, REPLY_FILE, SCRATCH = "job.json", "reply.jsonl", "scratch"

MB = 2**20
MAX_REPLY_BYTES = 4 * MB
MAX_SCRATCH_BYTES = 64 * MB
MAX_SCRATCH_ENTRIES = 1_000
MAX_THREADS = 64
# The most that a notebook can start before the watching process next counts them.
MAX_TASKS = 4 * MAX_THREADS

# The first two are the notebook's own limits. The third is a fault of the machine.
EXIT_MEMORY, EXIT_DISK, EXIT_NO_SPACE = 71, 72, 73
NO_SPACE = (errno.ENOSPC, errno.EDQUOT)

# A check cell is recognised and not run, so it counts even after a loop such as
# `for grader in names` has replaced the grader.
CHECK_CELL = re.compile(r"""grader\.check\((["'])([\w-]+)\1\)""")


@contextmanager
def folder_for(job: Job, root: Path) -> Iterator[Path]:
    """The modes keep other notebooks out, where each runs as a user of its own."""
    folder = Path(tempfile.mkdtemp(dir=root))
    try:
        (folder / SCRATCH).mkdir(0o700)
        for name in (REPLY_FILE, JOB_FILE):
            (folder / name).touch(0o600, exist_ok=False)
        (folder / JOB_FILE).write_text(json.dumps(to_builtins(job)), encoding="ascii")
        folder.chmod(0o711)
        yield folder
    finally:
        with suppress(OSError):
            _remove(folder)


def _remove(top: Path) -> None:
    """Unlike `rmtree`, this copes with folders nested past any path's length or made unreadable."""
    waiting, moved = [top / SCRATCH], 0
    while waiting:
        folder = waiting.pop()
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                moved += 1
                Path(entry).chmod(0o700)
                waiting.append(Path(entry).rename(top / str(moved)))
            else:
                os.unlink(entry)  # noqa: PTH108 (pathlib is slow)
        folder.rmdir()
    shutil.rmtree(top)


def scratch_is_overfull(scratch: Path) -> bool:
    size = count = 0
    folders = [str(scratch)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if count > MAX_SCRATCH_ENTRIES or size > MAX_SCRATCH_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the notebook has just removed it
        except OSError:
            return True  # a folder that can't be looked into could hide any amount
    return False
