"""What the grader and its container agree on: their messages, and the room that a job needs.

Each message is one line of ASCII JSON. An answer carries the number of its request.

    Request  Its content                  The result
    start    [jobs, memory_mb, kernel]    The versions of Python and of each package.
    run      A `Job`                      Its `Reply`.
    canary   The files that hold answers  Each `Breach` that was found.
    cancel   Nothing. It stops the run that has the same number.

An answer is a `result`, or else the text of a `fault` or of why the notebook is `unreadable`.
Between answers comes a `heartbeat`, which tells a slow notebook from a frozen engine.
"""

import json
from typing import Any, Literal, NamedTuple

from msgspec import convert, to_builtins

from autograder.execution.protocol import MAX_REPLY_BYTES, MAX_SCRATCH_BYTES, MAX_TASKS, MB

HEARTBEAT_SECONDS = 1.0
# Writing a reply out again can make it several times as long.
MAX_LINE_BYTES = 16 * MAX_REPLY_BYTES
GATEWAY_MB, GATEWAY_TASKS = 500, 32
# Beyond its own limit, a notebook has a scratch folder in memory and copies the server's pages.
EXTRA_MB = MAX_SCRATCH_BYTES // MB + 100

Kind = Literal["start", "run", "canary", "cancel", "result", "fault", "unreadable", "heartbeat"]


class Message(NamedTuple):
    number: int
    kind: Kind
    content: Any


def megabytes_for(jobs: int, memory_mb: int) -> int:
    return GATEWAY_MB + jobs * (memory_mb + EXTRA_MB)


def jobs_within(megabytes: int, memory_mb: int) -> int:
    return max(megabytes - GATEWAY_MB, 0) // (memory_mb + EXTRA_MB)


def tasks_for(jobs: int) -> int:
    """Processes and threads. Each job also has a thread of the gateway's that watches it."""
    return GATEWAY_TASKS + jobs * (MAX_TASKS + 1)


def encode(number: int, kind: Kind, content: object = None) -> bytes:
    # Unlike msgspec's own formats, Python's JSON carries both NaN and lone surrogates.
    return json.dumps([number, kind, _with_pairs(to_builtins(content))]).encode() + b"\n"


def decode(line: bytes) -> Message:
    """The content is still plain data. Whoever knows its type converts it."""
    return convert(json.loads(line, object_hook=_from_pairs), Message)


def _with_pairs(value: object) -> object:
    """A key in JSON must be text, and a step is a tuple, so each dict travels as its pairs."""
    if isinstance(value, dict):
        return {"pairs": [(key, _with_pairs(item)) for key, item in value.items()]}
    return list(map(_with_pairs, value)) if isinstance(value, list | tuple) else value


def _from_pairs(packed: dict[str, list[tuple[object, object]]]) -> dict[object, object]:
    return {tuple(key) if isinstance(key, list) else key: item for key, item in packed["pairs"]}
