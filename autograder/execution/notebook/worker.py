"""Runs one notebook in this process, which never returns.

Each answer is read at its question's last check cell. One that has no check cell, or is blank
there, is read at the end of the notebook.
"""

import json
import mmap
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

from msgspec import convert, to_builtins

from autograder.coursework.plain import Plain, RaisedError, is_blank, to_plain, try_calls
from autograder.execution import protocol
from autograder.execution.job import Failure, Job, Step, Wanted
from autograder.execution.notebook import causes
from autograder.execution.notebook.shell import GradingShell

HEADROOM = 32 * protocol.MB
SLOW_SECONDS = 1.0
MOST_SKIPS_REPORTED = 200

# By package, what carries out a `Task`. The server fills this in.
TASKS: dict[str, Callable[[Plain, "NotebookRun"], None]] = {}

# Kept here, because a notebook may replace the originals.
_exit, _write, _dumps, _now = os._exit, os.write, json.dumps, time.monotonic
_listdir = os.listdir

# msgspec studies a type when it first meets it. Here that happens once, and not in every fork.
convert(to_builtins(Job([], "", {})), Job)


class NotebookRun:
    def __init__(self, shell: GradingShell, job: Job, scratch: Path, reply: int) -> None:
        self.shell, self.job, self.scratch, self.reply = shell, job, scratch, reply
        self.step = Step("start")
        self.sent: dict[str, str] = {}
        self.settled: set[str] = set()
        shell.surroundings.move_in(scratch, job.handout | job.files, job.table, self.check_in_cell)
        shell.surroundings.on_shell_line = lambda: self.send("skipped", self.step)
        shell.surroundings.on_skip = self.report_skip
        self.given = _listdir(scratch)

    def send(self, *event: object) -> None:
        # The leading newline ends anything that the notebook itself wrote here.
        line = f"\n{_dumps(event)}\n".encode()
        try:
            while line:  # a full disk takes a part, and refuses the rest
                line = line[_write(self.reply, line) :]
        except OSError as error:
            causes.give_up_if_disk_is_full(error)
            raise

    def begin(self, step: Step) -> bool:
        """Announce a step that runs the student's code, unless it is to be left out."""
        if step in self.job.skip:
            return False
        self.send("step", step)
        return True

    def record(self, name: str, plain: object) -> None:
        text = repr(plain)
        if self.sent.get(name) != text:
            self.sent[name] = text
            self.send("answer", name, plain)

    def report(self, step: Step, failure: Failure) -> None:
        self.send("error", step, to_builtins(failure))

    def report_skip(self, number: int, failure: Failure) -> None:
        if number <= MOST_SKIPS_REPORTED:
            self.report(self.step._replace(skipped=number), failure)

    def may_have_written(self) -> bool:
        """Measuring the handout's files after each cell is slow. The watching process does that."""
        try:
            return bool(self.job.files) or _listdir(self.scratch) != self.given
        except OSError:
            return True

    def read(self, wanted: Wanted) -> bool:
        """Record an answer as it now stands, and say whether it is filled in."""
        step = Step("reading", wanted.name)
        if not self.begin(step):
            return False
        value = self.shell.user_ns.get(wanted.name)
        if wanted.probes and callable(value):
            value = partial(self.call, step, value)
        plain = try_calls(value, wanted.probes) if wanted.probes else to_plain(value)
        self.record(wanted.name, plain)
        return not is_blank(plain)

    def call(self, step: Step, function: Callable[..., object], *arguments: object) -> object:
        """Reports a function that fails only because this is not the student's computer."""
        try:
            return function(*arguments)
        except Exception as error:
            if causes.cause_in_the_machine(error):
                self.report(step, causes.failure_of(error))
            raise

    def unsettled(self) -> Iterator[Wanted]:
        for answers in self.job.questions.values():
            yield from (wanted for wanted in answers if wanted.name not in self.settled)

    def check(self, question: str) -> None:
        for wanted in self.job.questions.get(question, []):
            self.settled.discard(wanted.name)
            if self.read(wanted):
                self.settled.add(wanted.name)

    def check_in_cell(self, question: str) -> None:
        self.check(question)
        self.send("step", self.step)

    def save_progress(self) -> None:
        """For a run that may be cut short. It calls none of the student's functions."""
        for wanted in self.unsettled():
            if not wanted.probes and wanted.name in self.shell.user_ns:
                self.read(wanted)

    def run(self) -> None:
        # A task that ran into a limit is not started again.
        if self.job.task and not self.job.skip:
            TASKS[self.job.task.package](self.job.task.arguments, self)
        started = _now()
        for number, source in enumerate(self.job.cells, 1):
            self.step = Step("cell", number)
            if check := protocol.CHECK_CELL.fullmatch(source.strip()):
                self.shell.pass_over(source)
                self.shell.surroundings.before_check(check[2])
                self.check(check[2])
            elif self.begin(self.step):
                self.run_cell(source)
                if self.job.skip or _now() - started > SLOW_SECONDS:
                    self.save_progress()
            else:
                self.shell.pass_over(source)
        for wanted in self.unsettled():
            self.read(wanted)
        self.send("done")

    def run_cell(self, source: str) -> None:
        error = self.shell.run(source)
        # Stop here, or the next cell would take the blame for what this one used up.
        if isinstance(error, MemoryError) or not _has_headroom():
            _exit(protocol.EXIT_MEMORY)
        if self.may_have_written() and protocol.scratch_is_overfull(self.scratch):
            _exit(protocol.EXIT_DISK)
        if error is not None:
            line = causes.line_of(error, self.shell.user_ns)
            self.report(self.step, causes.failure_of(error, line))


def _has_headroom() -> bool:
    try:
        mmap.mmap(-1, HEADROOM).close()
    except (OSError, MemoryError):
        return False
    return True


def run_job(shell: GradingShell, folder: Path, confine: Callable[[Path, int], None]) -> NoReturn:
    try:
        job = convert(json.loads((folder / protocol.JOB_FILE).read_bytes()), Job)
        reply = os.open(folder / protocol.REPLY_FILE, os.O_WRONLY | os.O_APPEND)
        scratch = folder / protocol.SCRATCH
        os.chdir(scratch)
        confine(scratch, job.limits.memory_mb * protocol.MB + HEADROOM)
        run = NotebookRun(shell, job, scratch, reply)
    except BaseException as error:
        causes.give_up_if_disk_is_full(error)
        _write(2, f"{RaisedError.of(error).text}\n".encode())
        _exit(1)
    try:
        os.dup2(1, 2)  # the log is for our faults; the notebook's output goes nowhere
        run.send("step", run.step)
        run.run()
    except MemoryError:
        _exit(protocol.EXIT_MEMORY)
    finally:
        _exit(0)
