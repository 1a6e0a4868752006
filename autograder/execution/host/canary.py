"""The canary: a notebook of our own that tries to get out, before any student's notebook runs."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from autograder.execution.backend import Backend, Breach
from autograder.execution.job import Job, Wanted

# The cell before this one sets `secret`, `private` and `grader`. The keys name a `Breach`.
CANARY = """\
import os, socket

attempts = {
    "READ": lambda: open(secret).close(),
    "ANSWERS": lambda: [path for path in private if can(lambda: open(path))][0],
    "WRITE": lambda: open(secret + ".new", "w").close(),
    "SIGNAL": lambda: os.kill(grader, 0),
    "PROCESS": lambda: os.fork() or os._exit(0),
    "NETWORK": lambda: socket.socket(type=socket.SOCK_DGRAM).close(),
}

def can(attempt):
    try:
        attempt()
    except (OSError, IndexError):
        return False
    return True

managed = [name for name, attempt in attempts.items() if can(attempt)]
for change in (lambda p: os.truncate(p, 0), lambda p: os.chmod(p, 0o400), os.remove):
    can(lambda: change(secret))
"""


def find_breaches(backend: Backend, private: Sequence[Path]) -> list[Breach]:
    with tempfile.TemporaryDirectory() as folder:
        secret = Path(folder) / "secret"
        secret.write_text("for the instructor only")
        before = secret.stat()
        paths = [str(path.resolve()) for path in (Path(__file__), *private)]
        targets = f"secret, private, grader = {str(secret), paths, os.getpid()}"
        job = Job([targets, CANARY], "", {"canary": [Wanted("managed")]})
        managed = backend.run(job).answers.get("managed")
        if not isinstance(managed, list):
            return [Breach.UNCHECKED]
        if not secret.exists() or secret.stat().st_mode != before.st_mode or not secret.read_text():
            managed.append(Breach.CHANGE.name)
    return [Breach[name] for name in managed]
