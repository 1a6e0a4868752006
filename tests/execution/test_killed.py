"""A process that something else kills is a passing fault, and never the fault of a cell."""

import os
import signal
from concurrent.futures import CancelledError
from threading import Event

import pytest

from autograder.execution.job import Cause, Limits
from autograder.faults import GraderFault
from tests.execution.helpers import Marked, job_of, running, wait_for
from tests.support import linux_only

pytestmark = linux_only
PATIENT = Limits(cell_seconds=100, notebook_seconds=100)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"])
def test_a_notebook_that_is_killed_once_runs_again_in_full(backend, name):
    cell = Marked()
    with running(backend, job_of(cell.source + "\nseen = 7", limits=PATIENT)) as reply:
        first = cell.process()
        os.kill(first, signal.Signals[name])
        cell.let_go(cell.process(other_than=[first]))
    assert (reply.result().answers, reply.result().failures) == ({"seen": 7}, {})


def test_a_notebook_that_keeps_being_killed_is_a_fault_of_the_grader(backend):
    cell, killed = Marked(), []
    with running(backend, job_of(cell.source, limits=PATIENT)) as reply:
        for _ in range(3):
            killed.append(cell.process(other_than=killed))
            os.kill(killed[-1], signal.SIGKILL)
    with pytest.raises(GraderFault, match=r"3 tries.*killed from outside"):
        reply.result()
    assert backend.run(job_of("seen = 1")).answers == {"seen": 1}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import os; os._exit(71)", Cause.ENDED),
        ("import os; os.abort()", Cause.ENDED),
        ("import os, time; os.closerange(3, 200); time.sleep(0.2)", Cause.ENDED),
        ("import signal, time; signal.setitimer(0, 0.01); time.sleep(5)", Cause.ENDED),
        ("import os; os.kill(os.getpid(), 9)", Cause.REFUSED),
    ],
)
def test_a_cell_that_ends_its_own_process_is_named(backend, source, cause):
    reply = backend.run(job_of(source, "seen = 7"))
    assert [(step.which, failure.cause) for step, failure in reply.failures.items()] == [(1, cause)]
    assert reply.answers == {"seen": 7}


def test_cancelling_ends_the_process(backend):
    cell, cancelled = Marked(), Event()
    with running(backend, job_of(cell.source, limits=PATIENT), cancelled) as reply:
        process = cell.process()
        cancelled.set()
    with pytest.raises(CancelledError):
        reply.result()
    wait_for(lambda: not os.path.exists(f"/proc/{process}"), seconds=20)  # noqa: PTH110
