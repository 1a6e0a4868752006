"""What a notebook would do in other processes is done in its own, or left out."""

import concurrent.futures
import multiprocessing
import os
import re
import subprocess
import threading
from collections.abc import Callable
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

SHELL_LINE_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "sx", "system")
SHELL_CELL_MAGICS = ("bash", "sh", "script", "cmd", "sx", "system", "!")
INSTALLER = re.compile(r"\b(?:pip3?|conda|mamba|uv)\b.*\binstall\b")


def skip_shell_lines(shell: InteractiveShell, on_skip: Callable[[], None]) -> None:
    def skip(*arguments: object, **options: object) -> None:
        on_skip()

    def refuse(*arguments: object, **options: object) -> None:
        raise PermissionError("Shell commands are not run during grading, so this has no output.")

    vars(shell).update(system=skip, getoutput=refuse)
    for kind, names in (("line", SHELL_LINE_MAGICS), ("cell", SHELL_CELL_MAGICS)):
        for name in names:
            shell.register_magic_function(skip, kind, name)

    # `subprocess.run(["pip", "install", ...])` is a pip line too.
    def unless_installing(real: Callable[..., object], success: object) -> Callable[..., object]:
        def run(args: object, *more: Any, **options: Any) -> object:
            if not INSTALLER.search(str(args)):
                return real(args, *more, **options)
            on_skip()
            return success

        return run

    vars(subprocess).update(
        run=unless_installing(subprocess.run, subprocess.CompletedProcess([], 0, b"", b"")),
        call=unless_installing(subprocess.call, 0),
    )


def run_pools_here() -> None:
    """A pool of processes becomes one thread, which gives the same results in a fixed order."""
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"
    context: Any = multiprocessing.context.BaseContext
    # A lock between processes needs shared memory, and even a pool of threads asks for one.
    context.Lock, context.RLock = staticmethod(threading.Lock), staticmethod(threading.RLock)
    context.Pool = staticmethod(_pool)
    vars(multiprocessing).update(Pool=_pool, Lock=threading.Lock, RLock=threading.RLock)
    vars(concurrent.futures)["ProcessPoolExecutor"] = _Executor


def _pool(
    processes: object = None,
    initializer: Callable[..., object] | None = None,
    initargs: tuple[object, ...] = (),
    maxtasksperchild: object = None,
) -> object:
    from multiprocessing.pool import ThreadPool

    return ThreadPool(1, initializer, initargs)


class _Executor(concurrent.futures.ThreadPoolExecutor):
    def __init__(
        self,
        max_workers: object = None,
        mp_context: object = None,
        initializer: Callable[..., object] | None = None,
        initargs: tuple[Any, ...] = (),
        max_tasks_per_child: object = None,
    ) -> None:
        super().__init__(1, initializer=initializer, initargs=initargs)
