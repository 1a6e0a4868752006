"""Finds a running Docker or Podman. The two take the same commands."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from raterlib.errors import UserError

ENGINE_VARIABLE = "RATERLIB_ENGINE"
ENGINES = ("docker", "podman")
ANSWER_SECONDS = 60


@dataclass(frozen=True)
class Engine:
    program: str

    @property
    def name(self) -> str:
        return Path(self.program).stem.title()

    def run(self, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
        """Run a short command of the engine's. One that gets no answer fails."""
        command = [self.program, *arguments]
        try:
            return subprocess.run(command, input=b"", capture_output=True, timeout=ANSWER_SECONDS)
        except subprocess.TimeoutExpired:
            silence = f"It gave no answer in {ANSWER_SECONDS} seconds."
            return subprocess.CompletedProcess(command, 1, b"", silence.encode())


def last_words(output: bytes) -> str:
    """The end of what an engine printed. Docker puts a line of advice after the reason."""
    lines = output.decode(errors="replace").splitlines()
    return " ".join([line.strip() for line in lines if line.strip()][-2:]) or "It gave no reason."


def _on_the_path(name: str) -> str | None:
    """Windows would look in the current folder first, and that may hold students' files."""
    file = f"{name}.exe" if sys.platform == "win32" else name
    candidates = (str(Path(folder, file).absolute()) for folder in os.get_exec_path() if folder)
    return next(filter(shutil.which, candidates), None)


def find_engine() -> Engine:
    """If none is running, the error says what to install or to start."""
    # Many Macs set this to run Intel images, but an emulator refuses seccomp.
    os.environ.pop("DOCKER_DEFAULT_PLATFORM", None)
    named = os.environ.get(ENGINE_VARIABLE)
    programs = [shutil.which(named)] if named else map(_on_the_path, ENGINES)
    stopped = []
    for engine in (Engine(str(Path(program).absolute())) for program in programs if program):
        if (listing := engine.run("ps", "--quiet")).returncode == 0:
            return engine
        stopped.append(
            f"Start {engine.name}, and run the same command again. It is installed, but could not "
            f"be reached: {last_words(listing.stderr)}"
        )
    if stopped:
        raise UserError(stopped[0])
    if named:
        raise UserError(f"{ENGINE_VARIABLE} names {named}, but there is no such program.")
    wanted = "Podman" if sys.platform == "linux" else "Docker Desktop and start it"
    raise UserError(f"Install {wanted}, then run the same command again.")
