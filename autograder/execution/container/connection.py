"""The back end in one running container. Several threads may ask over its line at once."""

import itertools
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import TypeVar

from msgspec import ValidationError, convert

from autograder.execution.container import wire
from autograder.execution.container.engine import Engine, last_words
from autograder.execution.host.launcher import AWAY_FROM_CTRL_C
from autograder.execution.job import Breach, Job, Reply
from autograder.faults import GraderFault, Unreadable

# Waits are short, because Windows delivers Ctrl-C only between them.
TICK = 0.1
MOST_MISSED_HEARTBEATS = 120
EXIT_SECONDS = 10
STOPPED = """\
{engine}'s container stopped. Check that {engine} is running and has enough memory, and run the \
same command again. {reason}"""
GARBLED = "It sent something that is not an answer."
Form = TypeVar("Form")


class Connection:
    def __init__(self, engine: Engine, name: str, arguments: Sequence[str]) -> None:
        self.engine, self.name = engine, name
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._client = subprocess.Popen(
            [engine.program, "run", f"--name={name}", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=tempfile.gettempdir(),  # Podman leaves a file named oom where it was started
            **AWAY_FROM_CTRL_C,
        )
        assert self._client.stdin and self._client.stdout
        self._input, self._output = self._client.stdin, self._client.stdout
        self._numbers, self._turn = itertools.count(1), Lock()
        self._waiting: dict[int, SimpleQueue[wire.Message]] = {}
        self._missed, self._reason, self._ended = 0, "", Event()
        for task in (self._listen, self._count_missed_heartbeats):
            Thread(target=task, daemon=True).start()

    def run(self, job: Job, cancelled: Event | None = None) -> Reply:
        return self.ask("run", job, Reply, cancelled)

    def breaches(self, private: Sequence[Path] = ()) -> list[Breach]:
        return self.ask("canary", [str(path.resolve()) for path in private], list[Breach])

    def ask(
        self, kind: wire.Kind, content: object, form: type[Form], cancelled: Event | None = None
    ) -> Form:
        """Send a request, and wait for a result of that form."""
        number = next(self._numbers)
        self._waiting[number] = SimpleQueue()
        try:
            self.write(wire.encode(number, kind, content))
            answer = self._wait_for(number, cancelled)
        finally:
            del self._waiting[number]
        if answer.kind != "result":
            raise (Unreadable if answer.kind == "unreadable" else GraderFault)(answer.content)
        try:
            return convert(answer.content, form)
        except ValidationError:
            raise GraderFault(STOPPED.format(engine=self.engine.name, reason=GARBLED)) from None

    def write(self, line: bytes) -> None:
        # A broken line is reported by whoever waits for the answer.
        with self._turn, suppress(OSError, ValueError):
            self._input.write(line)
            self._input.flush()

    def close(self) -> None:
        """The container ends with its input, so it also ends when the grader is killed."""
        with suppress(OSError):
            self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._client.wait(EXIT_SECONDS)
        if self._client.returncode != 0:
            self._client.kill()
            self._client.wait()
            self.engine.run("rm", "--force", self.name)
        self._ended.wait(EXIT_SECONDS)
        self._log.close()

    def _wait_for(self, number: int, cancelled: Event | None) -> wire.Message:
        while True:
            had_ended = self._ended.is_set()
            with suppress(Empty):
                return self._waiting[number].get(block=not had_ended, timeout=TICK)
            if had_ended:
                raise GraderFault(STOPPED.format(engine=self.engine.name, reason=self._reason))
            if cancelled and cancelled.is_set():
                self.write(wire.encode(number, "cancel"))
                raise CancelledError

    def _listen(self) -> None:
        try:
            while (line := self._output.readline(wire.MAX_LINE_BYTES)).endswith(b"\n"):
                self._missed = 0
                answer = wire.decode(line)
                if waiting := self._waiting.get(answer.number):
                    waiting.put(answer)
            with suppress(subprocess.TimeoutExpired):
                self._client.wait(EXIT_SECONDS)
            self._log.seek(0)
            self._end(last_words(self._log.read()))
        except (ValueError, LookupError, TypeError, RecursionError):
            self._end(GARBLED)
        finally:
            self._output.close()

    def _count_missed_heartbeats(self) -> None:
        """Counting, unlike a look at the clock, is not misled by a laptop that slept."""
        while not self._ended.wait(wire.HEARTBEAT_SECONDS):
            self._missed += 1
            if self._missed > MOST_MISSED_HEARTBEATS:
                self._end("It no longer answered.")

    def _end(self, reason: str) -> None:
        self._reason = self._reason or reason
        self._client.kill()  # This also frees any thread that is stuck in writing to it.
        self._ended.set()
