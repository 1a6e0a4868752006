"""Watches one run from outside, where a cell stuck in C code can't stop the clock."""

import json
import shutil
import signal
import sys
import time
from collections import defaultdict
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import BinaryIO

import psutil
from msgspec import convert

from autograder.coursework.plain import MAX_TEXT, is_plain
from autograder.execution import protocol
from autograder.execution.host.launcher import Process
from autograder.execution.job import Cause, Failure, Limits, Reply, Step
from autograder.execution.protocol import MAX_REPLY_BYTES, MB
from autograder.faults import Unreadable

TICK = 0.05
START_SECONDS = 120
LIBRARIES_MB = 300
LEAST_FREE_BYTES = 8 * MB
# A longer gap between two looks is the machine asleep or the grader paused.
LONGEST_LAP = 0.5
# However long the queue for a processor, this much counts, or a notebook could run for ever.
LEAST_SHARE = 1 / 8
KILLED = """\
Its process was killed from outside, as happens when a machine runs out of memory. Close other \
programs, or grade again with a lower --jobs."""
DISK_IS_FULL = "The disk for temporary files is full. Make room on it, and grade again."

if sys.platform == "win32":
    # An abort, a bad address, a bad instruction, a division by zero, a full stack, and corruption.
    CRASHES = {3, 0xC0000005, 0xC000001D, 0xC0000094, 0xC00000FD, 0xC0000374, 0xC0000409}
    OWN_SIGNALS: set[int] = set()
else:
    CRASHES = {-signal.Signals[f"SIG{name}"] for name in ("SEGV", "BUS", "FPE", "ILL", "ABRT")}
    # A process brings these on itself, by a timer or a call of its own.
    OWN_SIGNALS = {
        -signal.Signals[f"SIG{name}"]
        for name in ("ALRM", "VTALRM", "PROF", "PIPE", "XFSZ", "SYS", "TRAP")
    }


class Disturbed(Exception):
    """The machine spoiled this run, so it says nothing about the notebook. The text says how."""


class Monitor:
    """Reads a run's reply as it is written, and holds the run to its limits."""

    def __init__(self, folder: Path, limits: Limits, seconds_left: float) -> None:
        self.folder, self.limits, self.seconds_left = folder, limits, seconds_left
        self.reply = Reply()
        self.step: Step | None = None
        self.failure: Failure | None = None
        self._size, self._unfinished = 0, b""
        self._spent: defaultdict[Step | None, float] = defaultdict(float)

    def until_the_end(self, process: Process, cancelled: Event | None) -> None:
        """Follow the run, and keep what cut it short in `failure`."""
        with (self.folder / protocol.REPLY_FILE).open("rb") as file:
            failure, stopwatch = None, Stopwatch(process.pid)
            try:
                while failure is None and not self.reply.done:
                    ended = process.has_ended(TICK)
                    if cancelled and cancelled.is_set():
                        raise CancelledError
                    self._read_more(file)
                    self._charge(stopwatch.lap())
                    # A notebook may catch a failed write itself, and then nothing else shows it.
                    if shutil.disk_usage(self.folder).free < LEAST_FREE_BYTES:
                        raise Disturbed(DISK_IS_FULL)
                    if ended:
                        break
                    failure = self._past_a_limit(process.pid)
                    if failure and failure.cause != Cause.TIME:
                        self._read_more(file)  # a new step may have begun, and be the cause
            finally:
                exit_code = process.stop()
        if not self.reply.done:
            self.failure = failure or why_it_ended(exit_code, self.limits)

    def _read_more(self, file: BinaryIO) -> None:
        more = file.read(MAX_REPLY_BYTES + 1)
        self._size += len(more)
        if self._size > MAX_REPLY_BYTES:
            raise Unreadable(f"Its answers come to over {MAX_REPLY_BYTES // MB} MB, the limit.")
        *lines, self._unfinished = (self._unfinished + more).split(b"\n")
        for line in lines:
            if line.startswith(b'["'):
                with suppress(ValueError, RecursionError):
                    self._take(json.loads(line))

    def _take(self, event: object) -> None:
        """The notebook may have forged the line, so all of it is checked."""
        match event:
            case ["step", step]:
                self.step = convert(step, Step)
                self.reply.reached.add(self.step)
            case ["answer", str(name), value] if is_plain(value):
                self.reply.answers[name] = value
            case ["error", step, fields]:
                failure = convert(fields, Failure)
                failure = replace(failure, text=failure.text[: 3 * MAX_TEXT])
                self.reply.failures[convert(step, Step)] = failure
            case ["skipped", step]:
                self.reply.skipped_lines.add(convert(step, Step))
            case ["done"]:
                self.reply.done = True

    def _charge(self, seconds: float) -> None:
        self._spent[self.step] += seconds
        if self.step:
            self.seconds_left -= seconds

    def _past_a_limit(self, pid: int) -> Failure | None:
        step = self.step
        if not step:
            is_stuck = self._spent[step] > START_SECONDS
            return Failure(Cause.TIME, "It did not start.") if is_stuck else None
        if self._spent[step] > self.limits.cell_seconds:
            return Failure(
                Cause.TIME, f"It ran past the limit of {self.limits.cell_seconds:g} seconds."
            )
        if self.seconds_left <= 0:
            return out_of_time(self.limits)
        scratch = self.folder / protocol.SCRATCH
        if protocol.scratch_is_overfull(scratch) or _unlinked(pid) > protocol.MAX_SCRATCH_BYTES:
            return why_it_ended(protocol.EXIT_DISK, self.limits)
        with suppress(psutil.Error):
            running = psutil.Process(pid)
            if running.num_threads() > protocol.MAX_THREADS:
                return Failure(Cause.MEMORY, f"It started over {protocol.MAX_THREADS} threads.")
            # This is for systems where the process can't limit itself.
            if running.memory_info().rss > (self.limits.memory_mb + LIBRARIES_MB) * MB:
                return why_it_ended(protocol.EXIT_MEMORY, self.limits)
        return None


def why_it_ended(exit_code: int, limits: Limits) -> Failure:
    """Raises `Disturbed` for any ending that the notebook can't have caused."""
    if exit_code == protocol.EXIT_NO_SPACE:
        raise Disturbed(DISK_IS_FULL)
    if exit_code == protocol.EXIT_MEMORY:
        return Failure(Cause.MEMORY, f"It needed more than {limits.memory_mb} MB of memory.")
    if exit_code == protocol.EXIT_DISK:
        size, count = protocol.MAX_SCRATCH_BYTES // MB, protocol.MAX_SCRATCH_ENTRIES
        return Failure(Cause.DISK, f"It wrote more than {size} MB or {count} files.")
    if exit_code in CRASHES:
        return Failure(Cause.ENDED, "It crashed Python.")
    # On Windows the killer chooses the code, so a notebook's own `os._exit` always gives 0.
    exited = exit_code == 0 if sys.platform == "win32" else exit_code >= 0
    if exited or exit_code in OWN_SIGNALS:
        return Failure(Cause.ENDED, "It ended the Python process.")
    raise Disturbed(KILLED)


class Stopwatch:
    """Measures the time that is a notebook's own, so that a loaded machine costs no points."""

    def __init__(self, pid: int) -> None:
        self._statistics = Path(f"/proc/{pid}/schedstat")
        self._time, self._queued = time.monotonic(), 0.0

    def lap(self) -> float:
        """Seconds since the last lap, less those spent queueing where the system reports them."""
        time_before, queued_before = self._time, self._queued
        self._time = time.monotonic()
        with suppress(OSError, IndexError):
            self._queued = int(self._statistics.read_bytes().split()[1]) / 1e9
        elapsed = min(self._time - time_before, LONGEST_LAP)
        return max(elapsed - (self._queued - queued_before), LEAST_SHARE * elapsed)


def out_of_time(limits: Limits) -> Failure:
    return Failure(Cause.TIME, f"The whole notebook ran past {limits.notebook_seconds:g} seconds.")


def _unlinked(pid: int) -> int:
    """Bytes in files that were deleted but are held open, which no folder shows."""
    try:
        files = [descriptor.stat() for descriptor in Path(f"/proc/{pid}/fd").iterdir()]
    except OSError:
        return 0
    return sum(file.st_size for file in files if file.st_nlink == 0)
