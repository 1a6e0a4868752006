"""Starts a process for each run: forked from a warm server on Linux, a new Python elsewhere.

This module imports nothing heavy, so that the server can warm up while the grader is loading.
"""

import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from autograder.faults import GraderFault

BOOT = """\
import gc, json, sys
gc.disable()  # Loading libraries makes little garbage, and looking for it is slow.
sys.path[:] = json.loads(sys.argv.pop())
from autograder.execution.notebook.server import main
main()
"""
PASSED_ON = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "SYSTEMROOT")
THREAD_CAPS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
SERVER_SECONDS = 300

# Ctrl-C is for the grader, which then stops its own processes in good order.
AWAY_FROM_CTRL_C: dict[str, Any]
if sys.platform == "win32":
    AWAY_FROM_CTRL_C = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    AWAY_FROM_CTRL_C = {"start_new_session": True}


class Launcher:
    """Starts a new Python for each run, unconfined. `root` is private and holds the runs."""

    runs_one_notebook = False

    def __init__(self, root: Path) -> None:
        self.root = root
        self.log = root / "log"
        self.log.touch(0o600)

    def start(self, folder: Path) -> "Process":
        return _SpawnedProcess(self._python({"folder": str(folder), "grader": os.getpid()}))

    def close(self) -> None:
        pass

    def last_words(self) -> str:
        lines = self.log.read_text(errors="replace").strip().splitlines()
        return lines[-1] if lines else "it gave no reason"

    def _python(self, settings: dict[str, Any], **options: Any) -> "subprocess.Popen[bytes]":
        # The instructor's working folder must not shadow a library for the students.
        paths = [path for path in sys.path if Path(path).resolve() != Path.cwd()]
        paths.append(str(Path(__file__).parents[3]))
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [_real_python(), "-c", BOOT, json.dumps(settings), json.dumps(paths)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                cwd=self.root,
                env=self._environment(),
                **AWAY_FROM_CTRL_C,
                **options,
            )

    def _environment(self) -> dict[str, str]:
        return {
            **{name: os.environ[name] for name in PASSED_ON if name in os.environ},
            **dict.fromkeys(THREAD_CAPS, "1"),
            **dict.fromkeys(("HOME", "USERPROFILE", "IPYTHONDIR"), str(self.root)),
            # Windows finds libraries by it, and nothing is confined there anyway.
            "PATH": os.defpath if can_fork() else os.environ.get("PATH", ""),
            # With this, the real Python on Windows still belongs to the virtual environment.
            **({"__PYVENV_LAUNCHER__": sys.executable} if _real_python() != sys.executable else {}),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": platformdirs.user_cache_dir("raterlib"),
        }


def _real_python() -> str:
    """In a virtual environment on Windows, python.exe only starts the process to be watched."""
    return str(vars(sys)["_base_executable"]) if sys.platform == "win32" else sys.executable


class _SpawnedProcess:
    def __init__(self, python: "subprocess.Popen[bytes]") -> None:
        self.python = python
        self.pid = python.pid

    def has_ended(self, wait_seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self.python.wait(wait_seconds)
        return self.python.returncode is not None

    def stop(self) -> int:
        """End the process if it still runs, and return its exit code."""
        self.python.kill()
        return self.python.wait()


class ForkLauncher(Launcher):
    def __init__(self, root: Path, confinement: dict[str, Any]) -> None:
        super().__init__(root)
        self.runs_one_notebook = bool(confinement["user"])
        self._turn = threading.Lock()
        self._line, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._line.settimeout(SERVER_SECONDS)
        with theirs:
            settings = {"socket": theirs.fileno(), "confinement": confinement}
            self._server = self._python(settings, pass_fds=[theirs.fileno()])

    def start(self, folder: Path) -> "Process":
        ended, held_by_child = socket.socketpair()
        with held_by_child:
            try:
                return _ForkedProcess(
                    self, self.ask("start", str(folder), held_by_child.fileno()), ended
                )
            except GraderFault:
                ended.close()
                raise

    def ask(self, command: str, argument: object, *descriptors: int) -> int:
        with self._turn:
            try:
                socket.send_fds(self._line, [json.dumps([command, argument]).encode()], descriptors)
                return int(self._line.recv(64))
            except (OSError, ValueError):
                self._server.kill()  # a late reply would be taken for the next request's
                raise GraderFault(f"The grader's server stopped: {self.last_words()}") from None

    def close(self) -> None:
        self._server.kill()  # its children die with it
        self._server.wait()
        self._line.close()


class _ForkedProcess:
    def __init__(self, launcher: ForkLauncher, pid: int, ended: socket.socket) -> None:
        self.launcher, self.pid, self.ended = launcher, pid, ended
        self.poll = select.poll()
        self.poll.register(ended, select.POLLHUP)

    def has_ended(self, wait_seconds: float) -> bool:
        if not self.poll.poll(1000 * wait_seconds):
            return False
        # The socket closes just before the process ends, or earlier if the notebook closes it.
        # Stopping a process that still ran would look like a kill from outside.
        deadline = time.monotonic() + wait_seconds
        while not (is_over := self._is_exiting()) and time.monotonic() < deadline:
            time.sleep(0.001)
        return is_over

    def _is_exiting(self) -> bool:
        """A process that is exiting has no memory left, and its exit code is settled."""
        try:
            return Path(f"/proc/{self.pid}/statm").read_bytes().startswith(b"0 ")
        except OSError:
            return True

    def stop(self) -> int:
        with self.ended:
            return self.launcher.ask("stop", self.pid)


Process = _SpawnedProcess | _ForkedProcess


def can_fork() -> bool:
    return sys.platform == "linux" and hasattr(os, "fork")


@contextmanager
def launch(
    hidden: Sequence[Path] = (), user: str | None = None, first_uid: int = 0, **kernel: int
) -> Iterator[Launcher]:
    """`hidden` stays unreadable even inside the Python installation.

    Root can name a `user` for the machine's only notebook, or give each notebook an id of its own
    from `first_uid` up. `kernel` lets a test play an older system: see `Confinement`.
    """
    with tempfile.TemporaryDirectory(prefix="raterlib-", ignore_cleanup_errors=True) as name:
        root = Path(name).resolve()
        if user or first_uid:
            root.chmod(0o711)
        paths = [str(path.resolve()) for path in hidden]
        confinement = {"hidden": paths, "user": user, "first_uid": first_uid, **kernel}
        launcher = ForkLauncher(root, confinement) if can_fork() else Launcher(root)
        with closing(launcher):
            yield launcher
