"""A notebook reaches nothing but Python and its own folder. Every target here is the test's own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import raterlib
from autograder.demo.drafts import Draft
from autograder.execution.host import launcher as launching
from autograder.execution.job import Breach, Cause, Job, Limits, Step, Wanted
from autograder.execution.sandbox import local_backend, open_sandbox
from raterlib.errors import UserError
from tests.support import grade_class, linux_only

pytestmark = linux_only
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


@pytest.fixture(scope="module")
def in_a_container(request):
    return request.config.getoption("sandbox", None) == "container"


@pytest.fixture(scope="module", params=["this kernel", "the weakest kernel that will do"])
def confined(request, in_a_container):
    """A container needs no Landlock at all. Natively, its first version is enough."""
    kernel = {} if request.param == "this kernel" else {"landlock_abi": 0 if in_a_container else 1}
    os.environ["INSTRUCTORS_TOKEN"] = "simulated secret"
    with open_sandbox("container" if in_a_container else "native", **kernel) as sandbox:
        backend = sandbox.prepare()
        del os.environ["INSTRUCTORS_TOKEN"]
        yield backend


def run(confined, *sources):
    wanted = {"q": [Wanted("seen")]}
    return confined.run(Job(["import os, socket, sys", *sources], "a\n1\n", wanted, Limits(5)))


def test_the_canary_finds_no_way_out(confined):
    assert confined.breaches() == []


@pytest.mark.skipif(not IS_ROOT, reason="only root can change its user")
def test_the_canary_finds_what_one_shared_user_leaves_open():
    with local_backend(user="nobody", landlock_abi=0, seccomp=False) as backend:
        backend.launcher.runs_one_notebook = False
        found = set(backend.breaches()) - {Breach.ANSWERS}  # That depends on the checkout's modes.
    assert found == {Breach.NEIGHBOUR, Breach.SHARE, Breach.SIGNAL, Breach.NETWORK}


def test_the_instructors_files_can_be_neither_read_nor_changed(confined, tmp_path):
    gradebook = tmp_path / "gradebook.csv"
    gradebook.write_text("marks")
    before, path = gradebook.stat(), repr(str(gradebook))
    refused = [
        f"open({path}).read()",
        f"open({path}, 'a').write('x')",
        f"os.open({path}, os.O_RDONLY | os.O_TRUNC)",
        f"os.truncate({path}, 0)",
        f"os.remove({path})",
        f"os.rename({path}, 'mine')",
        f"os.link({path}, 'mine')",
        f"os.symlink({path}, 'mine')",
        f"os.chown({path}, 1, 1)",
        f"os.mkdir({path} + '.d')",
        f"os.listdir({str(tmp_path)!r})",
    ]
    reply = run(confined, *refused, f"os.chmod({path}, 0o777); os.utime({path}, (0, 0))")
    assert len(reply.failures) == len(refused)
    after = gradebook.stat()
    assert (after.st_mode, after.st_mtime, after.st_uid) == (
        before.st_mode,
        before.st_mtime,
        before.st_uid,
    )
    assert (gradebook.read_text(), list(tmp_path.iterdir())) == ("marks", [gradebook])


def test_writing_outside_the_folder_is_the_same_refusal_on_every_back_end(confined):
    reply = run(confined, "open('/raterlib-test-output.csv', 'w')\nseen = 'went on'")
    assert [failure.cause for failure in reply.failures.values()] == [Cause.REFUSED]
    assert reply.answers == {"seen": "went on"}


def test_keys_and_solutions_are_out_of_reach(confined, issued_once, in_a_container):
    packages = Path(raterlib.__file__).parents[1]
    files = [issued_once().path / "key.csv", packages / "raterlib" / "cohen.py"]
    files += [packages / "solutions" / "pushups" / "master.ipynb", Path("../job.json")]
    files += [Path(f"/proc/{os.getpid()}/environ")]
    reply = run(confined, *(f"open({str(file)!r})" for file in files), "os.listdir('../..')")
    # The instructor's files and processes don't exist in a container.
    theirs, near = "FileNotFoundError" if in_a_container else "PermissionError", "PermissionError"
    errors = [failure.error for failure in reply.failures.values()]
    assert errors == [theirs, theirs, theirs, near, theirs, near]


def test_no_answers_are_left_in_memory(confined):
    source = """
import gc, types
gc.unfreeze()  # The collector lists no object that the server has frozen.
files = {o.__code__.co_filename for o in gc.get_objects() if type(o) is types.FunctionType}
folders = {os.path.basename(os.path.dirname(file)) for file in files}
seen = sorted(folders & {"notebook", "raterlib", "pushups", "homework", "scoring"})
"""
    assert run(confined, source).answers["seen"] == ["notebook"]


def test_the_instructors_environment_is_not_passed_on(confined):
    seen = run(confined, "seen = list(os.environ)").answers["seen"]
    assert "PYTHONHASHSEED" in seen
    assert "INSTRUCTORS_TOKEN" not in seen


def test_no_socket_signal_or_process(confined):
    refused = [
        "socket.socket()",
        "socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
        "socket.socket(socket.AF_UNIX)",
        "os.kill(os.getppid(), 0)",
        f"os.kill({os.getpid()}, 0)",
        "os.fork() or os._exit(0)",
        "import subprocess; subprocess.run([sys.executable, '-c', ''])",
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    ]
    assert len(run(confined, *refused).failures) == len(refused)


def test_nothing_is_left_for_the_next_student(confined, in_a_container):
    litter = "import builtins, numpy; builtins.mark = numpy.mark = 1; open('note', 'w').close()"
    deep = "for _ in range(400): os.mkdir('d' * 20); os.chdir('d' * 20)"
    thread = "import threading, time; threading.Thread(target=time.sleep, args=[30]).start()"
    assert run(confined, litter, thread, deep, "os.mkdir('shut', 0)").done
    look = (
        "import numpy; seen = [os.listdir(), hasattr(numpy, 'mark'), 'mark' in dir(__builtins__)]"
    )
    assert run(confined, look).answers["seen"] == [[], False, False]
    if in_a_container:
        inside = [confined.engine.program, "exec", confined.name, "sh", "-c"]
        left = subprocess.check_output(
            [*inside, "find /tmp -name note; grep -l ^Uid:.20 /proc/*/status; :"]
        )
        assert left == b""
    else:
        assert not list(confined.launcher.root.glob("tmp*"))
        assert psutil.Process(confined.launcher._server.pid).children() == []


def test_deleted_files_count_toward_the_disk_limit(confined):
    hoard = """
import tempfile, time
held = [tempfile.TemporaryFile() for _ in range(3)]
for file in held: file.write(bytes(30 * 2**20))
time.sleep(4)
"""
    assert run(confined, hoard).failures[Step("cell", 2)].cause is Cause.DISK


@pytest.mark.parametrize(
    ("kernel", "breach"),
    [({"landlock_abi": 0}, "read the instructor's files"), ({"seccomp": False}, "open a network")],
)
def test_grading_is_refused_where_a_barrier_is_missing(
    issued, tmp_path, monkeypatch, kernel, breach
):
    monkeypatch.setenv("PATH", str(tmp_path))  # No engine is installed there.
    monkeypatch.delenv("RATERLIB_ENGINE", raising=False)
    mark = tmp_path / "ran"
    files = {"ann.ipynb": Draft(issued, "ann").answer("p_o", f"open({str(mark)!r}, 'w')").text()}
    with open_sandbox(**kernel) as backend, pytest.raises(UserError) as refusal:
        grade_class(issued, files, backend)
    for words in (breach, "Install Podman", "Gradescope", "--trust-submissions"):
        assert words in str(refusal.value)
    assert not mark.exists()
    assert not (issued.path / "results" / "grades.csv").exists()


def test_auto_turns_to_a_container_where_landlock_is_missing(issued, in_a_container):
    if not in_a_container:
        pytest.skip("`make test-container` runs this")
    with open_sandbox(landlock_abi=0) as sandbox:
        rows = grade_class(issued, {"ann.ipynb": Draft(issued, "ann").text()}, sandbox)
        assert sandbox.prepare().engine.name == "Podman"
    assert rows["ann"]["score"] == "100"


def test_without_fork_grading_is_refused_unless_trusted(issued, monkeypatch):
    monkeypatch.delattr(os, "fork")
    hangs = Draft(issued, "bob").replace("hand_in()", "while True: pass")
    files = {"ann.ipynb": Draft(issued, "ann").text(), "bob.ipynb": hangs.text()}
    with open_sandbox("native") as backend, pytest.raises(UserError, match="only in a container"):
        grade_class(issued, files, backend)
    with open_sandbox(trusted=True) as backend:
        assert type(backend.native.launcher) is launching.Launcher
        rows = grade_class(issued, files, backend, Limits(2))
    assert [(rows[id_]["score"], rows[id_]["flags"]) for id_ in ("ann", "bob")] == [
        ("100", ""),
        ("100", "timed-out"),
    ]


def test_the_demo_needs_neither_fork_nor_linux_packages(tmp_path):
    elsewhere = "import os, sys; del os.fork; sys.modules.update(py_landlock=None, pyseccomp=None)"
    command = [sys.executable, "-c", f"{elsewhere}; import autograder.__main__"]
    said = subprocess.check_output([*command, "demo", "--students", "1"], cwd=tmp_path, text=True)
    assert "1 graded.\nMean 100.0" in said


CANARY_AS_A_USER = """
import json
from autograder.execution.sandbox import local_backend
with local_backend() as backend:
    print(json.dumps([breach.name for breach in backend.breaches()]))
"""


@pytest.mark.skipif(not IS_ROOT, reason="the tests above already ran as an ordinary user")
def test_an_ordinary_user_is_confined_too():
    # Root's Python may lie in root's home, so this user keeps the one right to read any file.
    as_user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    may_read = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    command = [*as_user, *may_read, sys.executable, "-c", CANARY_AS_A_USER]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=200, env={"HOME": "/none"}
    )
    if "setpriv" in done.stderr:
        pytest.skip(done.stderr)
    assert json.loads(done.stdout or "null") == [], done.stderr
