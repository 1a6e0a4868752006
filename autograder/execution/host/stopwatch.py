"""Measures the time that is a notebook's own, so that a loaded machine costs no points."""

import time
from contextlib import suppress
from pathlib import Path

# A longer gap between two looks is the machine asleep or the grader paused.
LONGEST_LAP = 0.5
# However long the queue for a processor, this much counts, or a notebook could run for ever.
LEAST_SHARE = 1 / 8


class Stopwatch:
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
