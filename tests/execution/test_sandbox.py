"""Choosing a back end, and an engine that fails. Every engine here is the test's own stand-in."""

import os
import sys

import pytest

from autograder.execution.container import client, connection, image, wire
from autograder.execution.job import Breach
from autograder.execution.sandbox import open_sandbox
from autograder.faults import GraderFault
from raterlib.errors import UserError
from tests.execution.helpers import engine_from, job_of
from tests.support import linux_only

pytestmark = linux_only

LOGGING = "print(*given, file=open(sys.argv[0] + '.log', 'a'))\n"
STOPPED = "sys.exit('Cannot connect to the daemon.')"


def answering(*results, then="sys.stdin.read()"):
    """The source of an engine whose container gives these results, one for each request."""
    return f"""{LOGGING}
if given[0] == "images":
    print("5d0da3dc9764")
if given[0] == "run":
    sys.stdin.readline()
    for line in {[wire.encode(number, "result", each) for number, each in enumerate(results, 1)]}:
        sys.stdin.readline()
        os.write(1, line)
    {then}
"""


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """The only folder in which programs are found."""
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("RATERLIB_ENGINE", "RATERLIB_BASE_IMAGE"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def like_a_mac(monkeypatch):
    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(sys, "platform", "darwin")


def commands_of(engine):
    return [line.split()[0] for line in engine.with_suffix(".log").read_text().splitlines()]


def refusal(choice="auto", error=UserError):
    with open_sandbox(choice) as sandbox, pytest.raises(error) as raised:
        sandbox.run(job_of("seen = 1"))
    return str(raised.value)


def test_without_an_engine_the_refusal_names_one_thing_to_install(like_a_mac):
    said = refusal()
    assert "On macOS" in said and "Install Docker Desktop" in said and "Podman" not in said


def test_a_stopped_engine_is_to_be_started(like_a_mac, path):
    engine_from(STOPPED, path, "docker")
    said = refusal()
    assert "Start Docker" in said and "Cannot connect to the daemon." in said


def test_a_running_podman_is_used_beside_a_stopped_docker(like_a_mac, path):
    engine_from(STOPPED, path, "docker")
    podman = engine_from(answering({}, []), path)
    with open_sandbox() as sandbox:
        assert sandbox.prepare() is sandbox.prepare()
    assert commands_of(podman) == ["ps", "images", "run"]


def test_no_engine_is_asked_before_a_notebook_needs_it_or_against_the_choice(like_a_mac, path):
    podman = engine_from(LOGGING, path)
    with open_sandbox("container"), open_sandbox(trusted=True) as trusted:
        assert trusted.prepare() is trusted.native
    assert "Leave out --sandbox native" in refusal("native")
    assert not podman.with_suffix(".log").exists()


def test_a_container_that_fails_the_canary_gets_no_notebook(path):
    engine_from(answering({}, [Breach.NEIGHBOUR]), path)
    assert "could read another notebook's work" in refusal("container")


def test_an_image_that_only_the_listing_knows_is_not_built_again(path):
    """So it is in Docker Desktop's Resource Saver mode."""
    denies = "if 'inspect' in given: sys.exit('No such image')\n"
    docker = engine_from(denies + answering({}), path, "docker")
    with open_sandbox("container", trusted=True) as sandbox:
        sandbox.prepare()
    assert "build" not in commands_of(docker)


def test_no_emulation_is_asked_for_and_its_lack_of_seccomp_is_explained(path, monkeypatch):
    monkeypatch.setenv("DOCKER_DEFAULT_PLATFORM", "linux/amd64")
    native = "assert 'DOCKER_DEFAULT_PLATFORM' not in os.environ\n"
    found = [Breach.NETWORK]
    engine_from(native + answering({}, found), path, "docker")
    said = refusal("container")
    assert "emulated" in said and "Update Docker" not in said


def test_a_failed_build_starts_no_container(path, capfd):
    podman = engine_from(LOGGING + "sys.exit(None if given[0] == 'ps' else 'no network')", path)
    assert "could not build the image" in refusal("container", GraderFault)
    assert commands_of(podman) == ["ps", "images", "build"]
    assert "no network" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("then", "reason"),
    [
        ("sys.stdin.readline(); sys.exit('unexpected EOF')", "unexpected EOF"),
        ("print('A new version is out!', flush=True); sys.stdin.read()", "not an answer"),
        ('os.write(1, b\'{"pairs": [["ty\'); sys.exit(137)', "no reason"),
        ("import time; time.sleep(60)", "no longer answered"),
    ],
)
def test_an_engine_that_fails_midway_is_a_fault_of_the_grader(path, monkeypatch, then, reason):
    if "sleep" in then:
        monkeypatch.setattr(connection, "MOST_MISSED_HEARTBEATS", 2)
    podman = engine_from(answering({}, [], then=then), path)
    with open_sandbox("container") as sandbox:
        for _ in range(2):
            with pytest.raises(GraderFault, match=reason):
                sandbox.run(job_of("#" * 10**6))
    assert commands_of(podman)[-1] == "rm"


def test_a_result_of_the_wrong_form_is_a_fault_of_the_grader(path):
    engine_from(answering({}, "no list of breaches"), path)
    with open_sandbox("container") as sandbox, pytest.raises(GraderFault, match="not an answer"):
        sandbox.prepare()


def test_the_image_has_the_versions_that_were_issued():
    issued = {"python": "3.12.4", "pandas": "2.2.1", "Otter_Grader": "7.0.0"}
    assert image.base_image(issued) == "python:3.12-slim"
    lines = image.requirements(issued)
    assert {"pandas<=2.2.1", "otter-grader<=7.0.0"} <= set(lines)
    assert not [line for line in lines if line.startswith(("raterlib", "pytest"))]


def test_other_versions_in_the_container_are_pointed_out(path, capsys):
    found = {"python": "3.12.9", "pandas": "2.2.0", "otter_grader": "7.0.0"}
    engine_from(answering(found), path)
    with open_sandbox("container", trusted=True) as sandbox:
        sandbox.prepare(versions={"python": "3.12.4", "pandas": "2.2.1", "otter-grader": "7.0.0"})
    assert capsys.readouterr().err == "Note: the container has pandas 2.2.0 (issued with 2.2.1).\n"


def test_the_container_is_sent_nothing_that_holds_answers():
    anywhere = ("/__init__.py", "/faults.py", "/notebooks/flow.py")
    sent = [name.split("/") for name in client.code_to_send() if not name.endswith(anywhere)]
    assert {path[1] for path in sent if path[2] != "confined"} == {"execution", "coursework"}


@pytest.mark.parametrize(("megabytes", "jobs"), [(1000, 0), (1900, 1), (7800, 6)])
def test_an_engine_runs_only_as_many_notebooks_as_its_memory_holds(megabytes, jobs):
    assert wire.jobs_within(megabytes, 1024) == jobs
