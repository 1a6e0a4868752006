"""Starts the class's container, and sends it the code that runs notebooks."""

import json
import sys
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from packaging.utils import canonicalize_name

import autograder
import raterlib
from autograder.execution.container import wire
from autograder.execution.container.connection import Connection
from autograder.execution.container.engine import Engine
from autograder.execution.container.image import image_for
from autograder.execution.job import Backend, Limits

# The gateway needs these to give each notebook a user of its own, watch it, and clear up after it.
# A notebook loses them all when it becomes that user.
CAPABILITIES = ("SETUID", "SETGID", "CHOWN", "KILL", "SYS_PTRACE", "DAC_OVERRIDE", "FOWNER")
CODE = (
    *("__init__.py", "faults.py", "execution/**/*.py", "coursework/*.py"),
    *("notebooks/__init__.py", "notebooks/flow.py"),
    *("scoring/__init__.py", "hints/__init__.py", "*/confined/*.py"),
)


def run_options(jobs: int, limits: Limits) -> list[str]:
    megabytes = wire.megabytes_for(jobs, limits.memory_mb)
    return [
        *("--rm", "--interactive", "--pull=never", "--log-driver=none"),
        *("--network=none", "--read-only", "--security-opt=no-new-privileges", "--cap-drop=ALL"),
        *(f"--cap-add={name}" for name in CAPABILITIES),
        *(f"--memory={megabytes}m", f"--memory-swap={megabytes}m"),
        f"--pids-limit={wire.tasks_for(jobs)}",
        # Memory runs out before this disk does, so no cell is ever blamed for finding it full.
        f"--tmpfs=/tmp:size={2 * megabytes}m",
    ]


def code_to_send() -> dict[str, str]:
    """The code that runs notebooks, and what a handout holds. None of it knows any answer."""
    package = Path(autograder.__file__).parent
    files = {
        file.relative_to(package.parent).as_posix(): file
        for pattern in CODE
        for file in package.glob(pattern)
    }
    files["autograder/coursework/charts.py"] = Path(raterlib.__file__).with_name("charts.py")
    return {name: file.read_text(encoding="utf-8") for name, file in files.items()}


def other_versions(issued: Mapping[str, str], found: Mapping[str, str]) -> list[str]:
    """What the container has in another version than the homework was issued with."""
    has: dict[str, str] = {canonicalize_name(name): version for name, version in found.items()}
    differences = []
    for name, wanted in issued.items():
        version = has.get(canonicalize_name(name), wanted)
        # An official image has only the newest patch release of its Python.
        parts = 2 if name == "python" else None
        if version.split(".")[:parts] != wanted.split(".")[:parts]:
            differences.append(f"{name} {version} (issued with {wanted})")
    return differences


@contextmanager
def container_backend(
    engine: Engine,
    versions: Mapping[str, str],
    limits: Limits,
    jobs: int,
    packages: Sequence[str],
    kernel: Mapping[str, int],
) -> Iterator[Backend]:
    """Run notebooks in one new container, which is gone afterwards. See `Sandbox.prepare`."""
    arguments = [*run_options(jobs, limits), image_for(engine, versions, packages)]
    with closing(Connection(engine, f"raterlib-{uuid.uuid4().hex[:12]}", arguments)) as connection:
        connection.write(json.dumps(code_to_send()).encode() + b"\n")
        found = connection.ask("start", [jobs, limits.memory_mb, kernel], dict[str, str])
        if differences := other_versions(versions, found):
            print(f"Note: the container has {', '.join(differences)}.", file=sys.stderr)
        yield connection
