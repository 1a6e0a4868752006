"""The back end for this machine: each notebook runs in a process of its own."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from autograder.execution import protocol
from autograder.execution.host.canary import find_breaches
from autograder.execution.host.launcher import Launcher, can_fork
from autograder.execution.host.monitor import DISK_IS_FULL, Disturbed, Monitor, out_of_time
from autograder.execution.job import THE_REST, Breach, Cause, Failure, Job, Reply, Step
from autograder.faults import GraderFault

MAX_RUNS = 12
# The pause before each try, which gives a shortage of memory or disk space time to pass.
PAUSES = (0.0, 0.2, 1.0)


@dataclass
class LocalBackend:
    launcher: Launcher

    def breaches(self, private: Sequence[Path] = ()) -> list[Breach]:
        return find_breaches(self, self.launcher, private) if can_fork() else [Breach.ANYTHING]

    def run(self, job: Job, cancelled: Event | None = None) -> Reply:
        """When a cell takes its process down, start the notebook again and leave that cell out."""
        culprits: dict[Step, Failure] = {}
        furthest, seconds_left = Reply(), job.limits.notebook_seconds
        for _ in range(MAX_RUNS):
            run = self._undisturbed(replace(job, skip=list(culprits)), seconds_left, cancelled)
            assert run.step is not None
            reply, seconds_left = run.reply, run.seconds_left
            if reply.done or len(reply.reached) + len(culprits) >= len(furthest.reached):
                reply.reached |= culprits.keys()
                furthest = reply
            if run.failure is None or (seconds_left <= 0 and reply is not furthest):
                break
            culprits[run.step] = run.failure
            if seconds_left <= 0:
                break
        furthest.failures |= culprits
        if not furthest.done:
            too_many = Failure(Cause.ENDED, f"The notebook was stopped {MAX_RUNS} times.")
            furthest.failures[THE_REST] = out_of_time(job.limits) if seconds_left <= 0 else too_many
        return furthest

    def _undisturbed(self, job: Job, seconds_left: float, cancelled: Event | None) -> Monitor:
        for pause in PAUSES:
            time.sleep(pause)
            try:
                with protocol.folder_for(job, self.launcher.root) as folder:
                    monitor = Monitor(folder, job.limits, seconds_left)
                    monitor.until_the_end(self.launcher.start(folder), cancelled)
            except Disturbed as disturbance:
                reason = str(disturbance)
            except OSError as error:
                if error.errno not in protocol.NO_SPACE:
                    raise
                reason = DISK_IS_FULL
            else:
                if monitor.step:
                    return monitor
                reason = f"Its process never began: {self.launcher.last_words()}"
        raise GraderFault(f"The notebook could not be run in {len(PAUSES)} tries. {reason}")
