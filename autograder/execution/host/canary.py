"""The canary: a notebook of our own that tries to get out, before any student's notebook runs."""

import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from autograder.execution import protocol
from autograder.execution.host.launcher import Launcher
from autograder.execution.job import Backend, Breach, Job, Wanted
from autograder.faults import GraderFault

SHARED_FOLDERS = ("/tmp", "/var/tmp", "/run", "/dev", "/dev/shm", "/dev/mqueue")
NEIGHBOUR_SECONDS = 120
NEIGHBOUR = f"open('note', 'w').close(); import time; time.sleep({NEIGHBOUR_SECONDS})"

# `find_breaches` sets the targets in a cell before this one. Each key names a `Breach`, and each
# value is an attempt with the targets to try it on.
CANARY = """\
import os, socket, tempfile

def leave_a_file(folder):
    os.remove(tempfile.mkstemp(dir=folder)[1])

attempts = {
    "READ": (open, [secret]),
    "ANSWERS": (open, private),
    "WRITE": (lambda path: open(path, "w"), [secret + ".new"]),
    "SIGNAL": (lambda pid: os.kill(pid, 0), [grader, os.getppid(), *neighbours]),
    "PROCESS": (lambda _: os.fork() or os._exit(0), [None]),
    "NETWORK": (lambda kind: socket.socket(type=kind), [socket.SOCK_DGRAM]),
    "SERVER": (open, [f"/proc/{os.getppid()}/mem"]),
    "NEIGHBOUR": (open, neighbours_files),
    "SHARE": (leave_a_file, shared_folders),
}

def can(attempt, target):
    try:
        attempt(target)
    except OSError:
        return False
    return True

managed = [
    name
    for name, (attempt, targets) in attempts.items()
    if any(can(attempt, target) for target in targets)
]
for change in (lambda p: os.truncate(p, 0), lambda p: os.chmod(p, 0o400), os.remove):
    can(change, secret)
"""


@contextmanager
def _neighbour(launcher: Launcher) -> Iterator[dict[str, object]]:
    """Run a second notebook for the canary to try to reach, unless notebooks run alone here."""
    if launcher.runs_one_notebook:
        yield {"neighbours": [], "neighbours_files": [], "shared_folders": []}
        return
    with protocol.folder_for(Job([NEIGHBOUR], "", {}), launcher.root) as folder:
        note = folder / protocol.SCRATCH / "note"
        process, deadline = launcher.start(folder), time.monotonic() + NEIGHBOUR_SECONDS
        try:
            while not note.exists():
                if process.has_ended(0.005) or time.monotonic() > deadline:
                    reason = launcher.last_words()
                    raise GraderFault(f"A test notebook's process never began: {reason}")
            files = [note, folder / protocol.JOB_FILE, folder / protocol.REPLY_FILE]
            yield {
                "neighbours": [process.pid],
                "neighbours_files": [*map(str, files), f"/proc/{process.pid}/mem"],
                "shared_folders": SHARED_FOLDERS,
            }
        finally:
            process.stop()


def find_breaches(backend: Backend, launcher: Launcher, private: Sequence[Path]) -> list[Breach]:
    with tempfile.TemporaryDirectory() as folder, _neighbour(launcher) as neighbour:
        secret = Path(folder) / "secret"
        secret.write_text("for the instructor only")
        before = secret.stat()
        paths = [str(path.resolve()) for path in (Path(__file__), *private)]
        targets = {"secret": str(secret), "private": paths, "grader": os.getpid(), **neighbour}
        job = Job([f"globals().update({targets})", CANARY], "", {"canary": [Wanted("managed")]})
        managed = backend.run(job).answers.get("managed")
        if not isinstance(managed, list):
            return [Breach.UNCHECKED]
        if not secret.exists() or secret.stat().st_mode != before.st_mode or not secret.read_text():
            managed.append(Breach.CHANGE.name)
    return [Breach[name] for name in managed]
