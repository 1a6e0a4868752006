"""A simulated student who runs cells in a real kernel."""

from autograder.demo.drafts import Draft
from tests.support import run_in_a_kernel, sources_of


def shown(cell):
    """All the text under a cell."""
    parts = (o.get("text") or o.get("evalue") or o.get("data", "") for o in cell.outputs)
    return "".join(map(str, parts))


def said_by_each(folder, home, student_id, *sources):
    """What the setup cell shows, and then each of these cells."""
    setup = sources_of(Draft(folder, student_id))[0]
    return list(map(shown, run_in_a_kernel([setup, *sources], home).cells))
