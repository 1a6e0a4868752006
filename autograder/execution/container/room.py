"""How much memory and how many processes the container needs."""

from autograder.execution.protocol import MAX_SCRATCH_BYTES, MAX_TASKS, MB

GATEWAY_MB, GATEWAY_TASKS = 500, 32
# Beyond its own limit, a notebook has a scratch folder in memory and copies the server's pages.
EXTRA_MB = MAX_SCRATCH_BYTES // MB + 100


def megabytes_for(jobs: int, memory_mb: int) -> int:
    return GATEWAY_MB + jobs * (memory_mb + EXTRA_MB)


def jobs_within(megabytes: int, memory_mb: int) -> int:
    return max(megabytes - GATEWAY_MB, 0) // (memory_mb + EXTRA_MB)


def tasks_for(jobs: int) -> int:
    """Processes and threads. Each job also has a thread of the gateway's that watches it."""
    return GATEWAY_TASKS + jobs * (MAX_TASKS + 1)
