"""Tells an error in a student's code from one that only says that this is not their computer."""

import errno
import os
import socket
import traceback
from collections.abc import Iterator, Mapping
from types import ModuleType
from urllib.error import URLError

from IPython.core.error import StdinNotImplementedError

from autograder.coursework.plain import RaisedError
from autograder.execution import protocol
from autograder.execution.job import Cause, Failure

REFUSALS = (PermissionError, URLError, ConnectionError, socket.gaierror)
REFUSING_NUMBERS = (errno.ENOSYS, errno.ENETUNREACH, errno.EROFS, errno.EAFNOSUPPORT)
LONGEST_CHAIN = 10
# These ask the computer about itself, so they may fail in any way on another one.
MACHINE_MODULES = frozenset(
    {"os", "posix", "nt", "posixpath", "ntpath", "genericpath", "pathlib", "glob", "shutil", "sys"}
    | {"platform", "locale", "getpass", "pwd", "ctypes", "tkinter", "webbrowser", "subprocess"}
)

_exit = os._exit  # kept here, because it is replaced for the notebook


def give_up_if_disk_is_full(error: BaseException) -> None:
    """Whatever the notebook did next would be blamed on the student, so the grader starts again."""
    if any(isinstance(each, OSError) and each.errno in protocol.NO_SPACE for each in _chain(error)):
        _exit(protocol.EXIT_NO_SPACE)


def failure_of(error: BaseException, line: int = 0) -> Failure:
    own = Cause.SYNTAX if isinstance(error, SyntaxError) else Cause.ERROR
    return Failure(cause_in_the_machine(error) or own, *RaisedError.of(error), line=line)


def line_of(error: BaseException, namespace: Mapping[str, object]) -> int:
    """The line of the cell at which `error` arose, or 0."""
    if isinstance(error, SyntaxError):
        return error.lineno if isinstance(error.lineno, int) else 0
    frames = traceback.walk_tb(error.__traceback__)
    return next((line for frame, line in frames if frame.f_globals is namespace), 0) or 0


def cause_in_the_machine(error: BaseException) -> Cause | None:
    """A library often wraps the system's error in its own, so the errors behind it count too."""
    give_up_if_disk_is_full(error)
    if isinstance(error, MemoryError | KeyboardInterrupt):
        return None
    found = [cause for each in _chain(error) if (cause := _cause(each))]
    return Cause.REFUSED if Cause.REFUSED in found else next(iter(found), None)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(LONGEST_CHAIN):
        if error is not None:
            yield error
            error = error.__cause__ or error.__context__


def _cause(error: BaseException) -> Cause | None:
    if isinstance(error, OSError) and not isinstance(error, TimeoutError):
        is_refusal = isinstance(error, REFUSALS) or error.errno in REFUSING_NUMBERS
        return Cause.REFUSED if is_refusal else Cause.MISSING_FILE
    if isinstance(error, ImportError):  # a name may be missing from our version of a package, too
        return Cause.MISSING_PACKAGE
    if isinstance(error, EOFError | StdinNotImplementedError):
        return Cause.NO_INPUT
    is_database = getattr(error, "sqlite_errorname", None) == "SQLITE_CANTOPEN"
    return Cause.MISSING_FILE if is_database else None


def is_part_of_the_machine(value: object) -> bool:
    """Whether it is one of those modules, or a function, class or object from one."""
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(home).partition(".")[0] in MACHINE_MODULES
