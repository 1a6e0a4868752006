"""The back end for this machine: each notebook runs in a process of its own."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from msgspec import to_builtins

from autograder.errors import GraderFault
from autograder.execution import protocol
from autograder.execution.backend import Breach
from autograder.execution.host.canary import find_breaches
from autograder.execution.host.launcher import Launcher, can_fork
from autograder.execution.host.watching import Watch, out_of_time
from autograder.execution.job import THE_REST, Cause, Failure, Job, Reply, Step

MAX_RUNS = 12
LEAST_FREE_BYTES = 8 * protocol.MB


@dataclass
class LocalBackend:
    launcher: Launcher

    def breaches(self, private: Sequence[Path] = ()) -> list[Breach]:
        return find_breaches(self, private) if can_fork() else [Breach.ANYTHING]

    def run(self, job: Job, cancelled: Event | None = None) -> Reply:
        """When a cell takes its process down, start the notebook again and leave that cell out."""
        culprits: dict[Step, Failure] = {}
        furthest, seconds_left = Reply(), job.limits.notebook_seconds
        for _ in range(MAX_RUNS):
            with self._folder_for(replace(job, skip=list(culprits))) as folder:
                watch = Watch(folder, job.limits, seconds_left)
                failure = watch.until_the_end(self.launcher.start(folder), cancelled)
                if watch.step is None:
                    reason = self.launcher.last_words()
                    raise GraderFault(f"The notebook's process never began: {reason}")
                if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
                    raise GraderFault(f"The disk that holds {self.launcher.root.parent} is full.")
            reply, seconds_left = watch.reply, watch.seconds_left
            if reply.done or len(reply.reached) + len(culprits) >= len(furthest.reached):
                reply.reached |= culprits.keys()
                furthest = reply
            if failure is None or (seconds_left <= 0 and reply is not furthest):
                break
            culprits[watch.step] = failure
            if seconds_left <= 0:
                break
        furthest.failures |= culprits
        if not furthest.done:
            too_many = Failure(Cause.ENDED, f"The notebook was stopped {MAX_RUNS} times.")
            furthest.failures[THE_REST] = out_of_time(job.limits) if seconds_left <= 0 else too_many
        return furthest

    @contextmanager
    def _folder_for(self, job: Job) -> Iterator[Path]:
        folder = Path(tempfile.mkdtemp(dir=self.launcher.root))
        try:
            folder.chmod(0o711)
            (folder / protocol.SCRATCH).mkdir()
            (folder / protocol.REPLY_FILE).touch(0o600)
            (folder / protocol.JOB_FILE).write_text(json.dumps(to_builtins(job)), encoding="ascii")
            yield folder
        finally:
            with suppress(OSError):
                _remove(folder)


def _remove(top: Path) -> None:
    """Unlike `rmtree`, copes with folders nested past any path's length or made unreadable."""
    waiting, moved = [top / protocol.SCRATCH], 0
    while waiting:
        folder = waiting.pop()
        for entry in list(folder.iterdir()):
            if entry.is_symlink() or not entry.is_dir():
                entry.unlink()
            else:
                moved += 1
                entry.chmod(0o700)
                waiting.append(entry.rename(top / str(moved)))
        folder.rmdir()
    shutil.rmtree(top)
