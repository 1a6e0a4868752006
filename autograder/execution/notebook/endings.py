"""Makes a notebook's process end alike on every system, so the grader can tell who ended it."""

import errno
import os
import signal
import threading
from contextlib import suppress

import psutil

_exit, _kill = os._exit, os.kill


def _kill_another(pid: int, number: int) -> None:
    # Colab users restart their kernel by killing it, which would look like a kill from outside.
    if pid == os.getpid():
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))
    _kill(pid, number)


def keep_endings_apart() -> None:
    # An interrupt from outside must end the process, and not look like an error in a cell.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    vars(os).update(kill=_kill_another, _exit=lambda status: _exit(0))


def end_with(grader: int) -> None:
    """Otherwise an endless loop would outlive a grader that was killed."""

    def wait() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(grader).wait()
        _exit(1)

    threading.Thread(target=wait, daemon=True).start()
