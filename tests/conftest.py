import signal
from functools import cache
from unittest import mock

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and nohup ignores a hang-up. The processes that the tests
# stop with those signals would ignore them too.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_addoption(parser):
    parser.addoption("--sandbox", choices=["native", "container"], default="native")


@pytest.fixture(scope="session")
def backend(request):
    from autograder.execution.host.launcher import can_fork
    from autograder.execution.sandbox import open_sandbox

    with (
        open_sandbox(request.config.getoption("sandbox"), trusted=not can_fork()) as sandbox,
        rehearsing_once(sandbox),
    ):
        yield sandbox


def rehearsing_once(sandbox):
    """Many tests issue the same notebook on the same table. Its run is scored anew each time."""
    from autograder.issuing import pipeline, rehearsal
    from tests.grading.term import Remembering

    remembering = Remembering(sandbox)

    def rehearse(folder, handout, dealt, backend):
        rehearsal.rehearse(folder, handout, dealt, remembering if backend is sandbox else backend)

    return mock.patch.object(pipeline, "rehearse", rehearse)


@pytest.fixture(scope="session")
def issued_once(tmp_path_factory, backend):
    """Gives the folder of a homework issued to ann, bob and cy. Tests must not change it."""
    from tests.support import issue_to

    @cache
    def issue(homework="pushups"):
        return issue_to(["ann", "bob", "cy"], tmp_path_factory.mktemp(homework), backend, homework)

    return issue


@pytest.fixture
def issued(issued_once, tmp_path):
    """A copy of the issued pushups folder, for one test to use as it likes."""
    from tests.support import copy_of

    return copy_of(issued_once(), tmp_path / "issued")
