"""What only a real engine can show. `make test-container` runs these."""

import errno
import json
import os
import shutil
import signal
import subprocess

import psutil
import pytest

from autograder.demo.drafts import Draft
from autograder.execution.job import Limits
from autograder.execution.sandbox import open_sandbox
from autograder.faults import GraderFault
from raterlib.errors import UserError
from tests.execution.helpers import Marked, engine_from, job_of, running, wait_for
from tests.support import RATERLIB, command, grade_rows, hand_in

PATIENT = Limits(cell_seconds=100, notebook_seconds=100)


@pytest.fixture(autouse=True)
def only_with_an_engine(request):
    if request.config.getoption("sandbox", None) != "container":
        pytest.skip("`make test-container` runs this")


def podman(*arguments):
    return subprocess.run(["podman", *arguments], capture_output=True, text=True, timeout=100)


@pytest.fixture
def spied(tmp_path, monkeypatch):
    """Puts a script before Podman. `names()` gives the containers that were started through it."""

    class Spied:
        def __init__(self):
            self.log = tmp_path / "commands"
            self.log.touch()
            self.first("pass")

        def first(self, source):
            logging = f"print(*given, file=open({str(self.log)!r}, 'a'), flush=True)"
            real = f"os.execv({shutil.which('podman')!r}, ['podman', *given])"
            program = engine_from(f"{source}\n{logging}\n{real}", tmp_path)
            monkeypatch.setenv("RATERLIB_ENGINE", str(program))

        def names(self):
            words = self.log.read_text().split()
            return [word.removeprefix("--name=") for word in words if word.startswith("--name=")]

        def all_are_gone(self):
            return all(podman("container", "exists", name).returncode for name in self.names())

    return Spied()


def test_the_container_has_no_network_mount_or_answers_and_has_limits(backend):
    name = backend.prepare().name
    (found,) = json.loads(podman("inspect", name).stdout)
    settings = found["HostConfig"]
    assert (found["Mounts"], settings["NetworkMode"], settings["ReadonlyRootfs"]) == (
        [],
        "none",
        True,
    )
    assert 0 < settings["Memory"] < 4 * 2**30 and 0 < settings["PidsLimit"] < 1000
    everything = podman("exec", name, "find", "/", "/tmp", "-xdev", "-type", "f").stdout.split()
    names = {path.rpartition("/")[2] for path in everything}
    assert "gateway.py" in names
    assert not names & {"master.ipynb", "key.csv", "judge.py", "fleiss.py", "issued.json"}


def test_the_demo_class_gets_the_same_grades_on_both_back_ends(tmp_path, spied):
    tables = []
    for sandbox in ("native", "container"):
        done = command("demo", "--out", tmp_path / sandbox, "--sandbox", sandbox)
        assert done.returncode == 0, done.stderr
        results = tmp_path / sandbox / "results"
        tables.append(
            {name: (results / name).read_bytes() for name in ("grades.csv", "answers.csv")}
        )
    assert tables[0] == tables[1]
    assert len(spied.names()) == 1 and spied.all_are_gone()


def test_the_image_is_used_again_and_a_regrade_starts_no_container(backend, issued, spied):
    backend.prepare()
    spied.first("if given[0] in ('build', 'pull'): sys.exit('offline')")
    download = hand_in(issued, {"ann.ipynb": Draft(issued, "ann").text()})
    for _ in range(2):
        done = command("grade", issued.path, download, "--sandbox", "container")
        assert (done.returncode, done.stderr) == (0, "")
    assert (grade_rows(issued)["ann"]["score"], len(spied.names())) == ("100", 1)


@pytest.mark.parametrize("stop", ["Ctrl-C", "kill", "kill of the engine's client too"])
def test_a_stopped_grader_leaves_no_container(issued, spied, stop):
    cell = Marked()
    draft = Draft(issued, "ann").replace("graders.head(8)", cell.source)
    arguments = ["grade", issued.path, hand_in(issued, {"ann.ipynb": draft.text()})]
    arguments += ["--sandbox", "container", "--timeout", "100"]
    with psutil.Popen([*RATERLIB, *arguments], stderr=subprocess.PIPE, text=True) as grader:
        cell.process()
        clients = grader.children() if "client" in stop else []
        for process in (*clients, grader):
            process.send_signal(signal.SIGINT if stop == "Ctrl-C" else signal.SIGKILL)
        assert "Traceback" not in grader.communicate(timeout=60)[1]
    assert len(spied.names()) == 1
    wait_for(spied.all_are_gone, seconds=30)
    assert not cell.processes()


def test_a_container_that_dies_midway_gives_no_score_and_the_next_run_mends_it(issued, spied):
    cell = Marked()
    draft = Draft(issued, "ann").replace("graders.head(8)", cell.source)
    arguments = ["grade", issued.path, hand_in(issued, {"ann.ipynb": draft.text()})]
    arguments += ["--sandbox", "container", "--timeout", "100"]
    with subprocess.Popen([*RATERLIB, *arguments]) as grader:
        cell.process()
        podman("kill", *spied.names())
    row = grade_rows(issued)["ann"]
    assert (grader.returncode, row["status"], row["score"]) == (1, "grader-error", "")
    with subprocess.Popen([*RATERLIB, *arguments]) as grader:
        cell.let_go(cell.process())
    assert (grader.returncode, grade_rows(issued)["ann"]["score"]) == (0, "100")


def test_an_engine_with_too_little_memory_is_refused(spied):
    more_than_there_is = Limits(memory_mb=psutil.virtual_memory().total // 2**20)
    with open_sandbox("container") as sandbox, pytest.raises(GraderFault, match="lower --memory"):
        sandbox.prepare(limits=more_than_there_is)
    assert len(spied.names()) == 1 and spied.all_are_gone()


def test_the_kernels_out_of_memory_killer_costs_no_points(spied):
    spied.first("if given[0] == 'run': given[-1:-1] = ['--memory=500m', '--memory-swap=500m']")
    with open_sandbox("container") as sandbox:
        with pytest.raises(GraderFault, match="killed from outside"):
            sandbox.run(job_of("within_its_limit = b'x' * 600 * 2**20"))
        assert sandbox.run(job_of("seen = 1")).answers == {"seen": 1}


def test_without_landlock_two_notebooks_still_cannot_reach_each_other():
    cell = Marked()
    look = """
import glob, os
others = [pid for pid in os.listdir("/proc") if pid.isdigit() and int(pid) != os.getpid()]
paths = [f"/proc/{pid}/{name}" for pid in others for name in ("cwd/", "fd/", "environ", "mem")]
paths += [path for path in glob.glob("/tmp/*") + ["..", "../job.json", "../reply.jsonl"]]
def opens(path):
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        return False
    return True
seen = [len(others), os.getuid(), list(filter(opens, paths)), opens("/etc/passwd")]
"""
    with open_sandbox("container", landlock_abi=0) as sandbox:
        with running(sandbox, job_of(cell.source, limits=PATIENT)):
            neighbour = cell.process()
            others, user, opened, landlock_is_off = sandbox.run(job_of(look)).answers["seen"]
            neighbours_user = os.stat(f"/proc/{neighbour}/cwd").st_uid  # noqa: PTH116
            cell.let_go(neighbour)
        assert (others, opened, landlock_is_off) == (3, [], True)
        assert user not in (0, neighbours_user)


def refusing(calls, number, spied, tmp_path):
    """Makes the engine fail these system calls, as one whose kernel lacks them would."""
    rule = {"names": calls, "action": "SCMP_ACT_ERRNO", "errnoRet": number}
    profile = tmp_path / "seccomp.json"
    profile.write_text(json.dumps({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [rule]}))
    spied.first(f"if given[0] == 'run': given.insert(1, '--security-opt=seccomp={profile}')")


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.EOPNOTSUPP, errno.EPERM])
def test_an_engine_without_landlock_passes_the_canary(spied, tmp_path, number):
    refusing(["landlock_create_ruleset"], number, spied, tmp_path)
    with open_sandbox("container") as sandbox:
        reply = sandbox.run(job_of("seen = open('/etc/passwd').read(4)"))
    assert reply.answers == {"seen": "root"}


def test_an_engine_that_cannot_change_users_runs_no_notebook(spied, tmp_path):
    refusing(["setuid"], errno.EINVAL, spied, tmp_path)
    with open_sandbox("container") as sandbox, pytest.raises(GraderFault):
        sandbox.run(job_of("seen = 1"))


def test_an_engine_without_seccomp_is_refused():
    refused = pytest.raises(UserError, match="could open a network socket")
    with open_sandbox("container", seccomp=False) as sandbox, refused:
        sandbox.prepare()
