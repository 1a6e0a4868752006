"""Shared by the tests of the back ends."""

import os
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from autograder.execution.job import Job, Limits, Wanted


def job_of(*sources, limits=None):
    """A job that reports the variable `seen`."""
    return Job(list(sources), "a\n1\n", {"q": [Wanted("seen")]}, limits or Limits())


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Marked:
    """A cell that waits to be let go, and marks its folder so that a test can find its process."""

    def __init__(self):
        self.mark = f"mark-{uuid.uuid4().hex}"
        self.source = (
            f"import os, time; open({self.mark!r}, 'w').close()\n"
            f"for _ in range(3000):\n    if os.path.exists({self.mark!r}): time.sleep(0.02)"
        )

    def processes(self):
        return [pid for pid in psutil.pids() if os.path.exists(self._path(pid))]  # noqa: PTH110

    def process(self, other_than=()):
        return wait_for(lambda: set(self.processes()) - set(other_than)).pop()

    def let_go(self, pid):
        os.remove(self._path(pid))  # noqa: PTH107

    def _path(self, pid):
        return f"/proc/{pid}/cwd/{self.mark}"


@contextmanager
def running(backend, job, cancelled=None):
    """Gives the future of the job's reply."""
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(backend.run, job, cancelled)


def engine_from(source, folder, name="podman"):
    """A stand-in for an engine's program. Its Python `source` finds the arguments in `given`."""
    program = folder / name
    program.write_text(f"#!{sys.executable} -IS\nimport os, sys\ngiven = sys.argv[1:]\n{source}")
    program.chmod(0o755)
    return program
