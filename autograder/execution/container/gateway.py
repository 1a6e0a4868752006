"""The container's first process. It runs the jobs that arrive on standard input, until that ends.

It runs as root, and each notebook as a user of its own, so file modes alone keep them apart.
"""

import os
import platform
import stat
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread

import psutil
from msgspec import convert

from autograder.execution.container import wire
from autograder.execution.host.launcher import launch
from autograder.execution.host.local import LocalBackend
from autograder.execution.job import Backend, Job
from autograder.execution.protocol import MB
from autograder.faults import GraderFault, Unreadable

# A rootless engine maps the ids below 65,536.
FIRST_UID = 20_000
MOST_JOBS_PER_CORE = 2
TOO_LITTLE_MEMORY = """\
The container engine has {has} MB of memory, and a notebook may need {needs} MB with its grader. \
Give the engine more in its settings, or grade with a lower --memory."""

_turn = Lock()


def send(number: int, kind: wire.Kind, content: object = None) -> None:
    line = wire.encode(number, kind, content)
    with _turn:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()


def _beat() -> None:
    try:
        while True:
            send(0, "heartbeat")
            time.sleep(wire.HEARTBEAT_SECONDS)
    finally:
        os._exit(0)  # Nobody is listening any more.


def _close_shared_folders() -> None:
    """Through a folder such as /dev/shm, one notebook could leave something for another."""
    for mount in psutil.disk_partitions(all=True):
        with suppress(OSError):  # The canary finds any that stays open.
            folder = Path(mount.mountpoint)
            if folder.is_dir() and folder.stat().st_mode & stat.S_IWOTH:
                folder.chmod(0o755)


def _versions() -> dict[str, str]:
    folders = (found.stem for path in sys.path for found in Path(path).glob("*.dist-info"))
    return {"python": platform.python_version(), **dict(name.rsplit("-", 1) for name in folders)}


def _serve(backend: Backend, pool: ThreadPoolExecutor) -> None:
    cancelled: defaultdict[int, Event] = defaultdict(Event)
    for request in map(wire.decode, sys.stdin.buffer):
        if request.kind == "cancel":
            cancelled[request.number].set()
        else:
            pool.submit(_answer, backend, request, cancelled[request.number])


def _answer(backend: Backend, request: wire.Message, cancelled: Event) -> None:
    number, kind, content = request
    try:
        if kind == "run":
            send(number, "result", backend.run(convert(content, Job), cancelled))
        else:
            send(number, "result", backend.breaches(list(map(Path, content))))
    except Unreadable as reason:
        send(number, "unreadable", str(reason))
    except GraderFault as fault:
        send(number, "fault", str(fault))
    except Exception as error:
        send(number, "fault", f"The grader failed in its container: {error!r}")


def main() -> None:
    Thread(target=_beat, daemon=True).start()
    number, _, (jobs, memory_mb, kernel) = wire.decode(sys.stdin.buffer.readline())
    # On a Mac or on Windows, the engine's virtual machine is smaller than the computer.
    has = psutil.virtual_memory().total // MB
    if not (fitting := wire.jobs_within(has, memory_mb)):
        needs = wire.megabytes_for(1, memory_mb)
        send(number, "fault", TOO_LITTLE_MEMORY.format(has=has, needs=needs))
        return
    jobs = min(jobs, fitting, MOST_JOBS_PER_CORE * len(os.sched_getaffinity(0)))
    _close_shared_folders()
    os.environ["XDG_CACHE_HOME"] = str(Path(__file__).parents[3])
    with launch(first_uid=FIRST_UID, **kernel) as launcher:
        send(number, "result", _versions())
        _serve(LocalBackend(launcher), ThreadPoolExecutor(jobs))
        os._exit(0)  # The engine ends every other process, and the files are only in memory.


if __name__ == "__main__":
    main()
