"""Chooses where students' notebooks run, and runs none until the canary has passed there."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event, Lock
from typing import Literal, get_args

from autograder.execution.host.launcher import can_fork, launch
from autograder.execution.job import Backend, Breach, Job, Limits, Reply
from raterlib.errors import UserError

Choice = Literal["auto", "native", "container"]
CHOICES: tuple[Choice, ...] = get_args(Choice)

NOT_CONFINED = "Students' code is not confined {where}: a test notebook could {breaches}."
REFUSAL = """\
{reason}
No submission was run. {remedy}
You can also upload autograder.zip to Gradescope, or pass --trust-submissions if you would run \
each notebook on this computer yourself."""
UPDATE = "Update {engine}, and run the same command again."
NO_SECCOMP = """\
That happens when an image for Intel processors is emulated on an Arm one, as in a recent Mac. \
Remove the images raterlib-grader and python from {engine}, make sure that RATERLIB_BASE_IMAGE \
names none for another processor, and run the same command again."""


class Sandbox:
    """The back end that `--sandbox` asks for. No container starts until a notebook needs one."""

    def __init__(
        self, choice: Choice, trusted: bool, hidden: Sequence[Path], kernel: Mapping[str, int]
    ) -> None:
        self._choice, self._trusted, self._kernel = choice, trusted, kernel
        self._opened, self._turn = ExitStack(), Lock()
        self._chosen: Backend | None = None
        self._reason = "--sandbox container needs a container engine."
        # This one starts at once, so that its server warms up while the grader is loading.
        self.native = (
            None
            if choice == "container"
            else self._opened.enter_context(local_backend(hidden, None, **kernel))
        )

    def prepare(
        self,
        private: Sequence[Path] = (),
        versions: Mapping[str, str] | None = None,
        limits: Limits | None = None,
        jobs: int = 2,
        packages: Sequence[str] = (),
    ) -> Backend:
        """Settle on a back end, or raise `UserError` if none can confine a notebook.

        `private` are files that hold answers. A container gets the `versions` of Python and its
        libraries, the homework's own `packages`, and room for `jobs` notebooks within `limits`.
        Only the first call counts.
        """
        with self._turn:
            self._chosen = self._chosen or self._on_this_computer(private)
            if self._chosen:
                return self._chosen
            from autograder.execution.container.client import container_backend
            from autograder.execution.container.engine import find_engine

            try:
                engine = find_engine()
            except UserError as missing:
                raise _refusal(self._reason, str(missing)) from None
            needs = (versions or {}, limits or Limits(), jobs, packages, self._kernel)
            backend = self._opened.enter_context(container_backend(engine, *needs))
            if found := self._unconfined(backend, private):
                reason = _not_confined(f"in {engine.name}'s container", found)
                # Only seccomp closes the network.
                remedy = NO_SECCOMP if Breach.NETWORK in found else UPDATE
                raise _refusal(reason, remedy.format(engine=engine.name))
            self._chosen = backend
            return backend

    def run(self, job: Job, cancelled: Event | None = None) -> Reply:
        return self.prepare().run(job, cancelled)

    def breaches(self, private: Sequence[Path] = ()) -> list[Breach]:
        return self.prepare().breaches(private)

    def close(self) -> None:
        self._opened.close()

    def _on_this_computer(self, private: Sequence[Path]) -> Backend | None:
        if self.native and (found := self._unconfined(self.native, private)):
            self._reason = _not_confined("on this computer", found)
            if self._choice == "native":
                raise _refusal(self._reason, "Leave out --sandbox native, to grade in a container.")
            self.close()
            return None
        return self.native

    def _unconfined(self, backend: Backend, private: Sequence[Path]) -> list[Breach]:
        return [] if self._trusted else backend.breaches(private)


def _not_confined(where: str, found: Sequence[Breach]) -> str:
    if not can_fork() and Breach.ANYTHING in found:
        system = {"darwin": "macOS", "win32": "Windows"}.get(sys.platform, "this system")
        return f"On {system}, students' code can be confined only in a container."
    return NOT_CONFINED.format(where=where, breaches=", ".join(each.value for each in found))


def _refusal(reason: str, remedy: str) -> UserError:
    return UserError(REFUSAL.format(reason=reason, remedy=remedy))


@contextmanager
def local_backend(
    hidden: Sequence[Path] = (), user: str | None = None, **kernel: int
) -> Iterator[Backend]:
    """Run notebooks on this machine, with no canary. `launch` explains the arguments."""
    with launch(hidden, user, **kernel) as launcher:
        from autograder.execution.host.local import LocalBackend  # while the server warms up

        yield LocalBackend(launcher)


def open_sandbox(
    choice: Choice = "auto", trusted: bool = False, hidden: Sequence[Path] = (), **kernel: int
) -> AbstractContextManager[Sandbox]:
    """`auto` confines notebooks on this machine if it can, and otherwise in a container.

    `trusted` leaves out the canary, so `auto` then never needs a container. `launch` explains
    `hidden` and `kernel`.
    """
    return closing(Sandbox(choice, trusted, hidden, kernel))
