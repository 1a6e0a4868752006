"""Flags notebooks whose code is the worked solution's or a classmate's."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from autograder.copying.pairs import Shapes, closest_pairs
from autograder.copying.shapes import shapes_of
from autograder.files import write_quickly
from autograder.flags import Flag, Flags
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.grades.cache import software_digest
from autograder.grades.grade import Grade
from autograder.homework.master import HAS_SOLUTION
from raterlib.text import first_few

# Students who work alone write up to half of the solution's shapes, as those are the obvious ones.
SOLUTION_SHARE = 0.7
# A shorter solution may be the only way to write it, unless its markers give it away.
LEAST_SOLUTION_SHAPES, LEAST_MARKED_CELLS = 30, 2
QUESTION_NAME = re.compile(
    r"""# ?BEGIN QUESTION.*^name: *["']?([\w-]+)""", re.DOTALL | re.MULTILINE
)


class Likeness(NamedTuple):
    """What a flag rests on: the shapes that a student's code shares with some other code."""

    flag: Flag
    other_name: str
    other_cells: Sequence[str]
    shared: Shapes


def flag_copied_code(
    grades: Sequence[Grade], folder: IssuedFolder
) -> tuple[list[Grade], dict[str, list[Likeness]]]:
    """The flagged grades, and the evidence by student. The handout's own code is ignored."""
    handed_in = {grade.student.id: grade for grade in grades if grade.notebook}
    shapes = _class_shapes(list(handed_in.values()), folder)
    solution_cells = list(_solution_cells(folder))
    given = shapes_of(_given_cells(folder))
    solution = shapes_of(solution_cells) - given
    public = given | solution
    found = defaultdict(list)
    flags: dict[str, Flags] = {grade.student.id: {} for grade in grades}
    for id_, grade in handed_in.items():
        shared = solution & frozenset().union(*shapes[id_])
        if _is_the_solution(grade, shared, solution, folder):
            flags[id_][Flag.PUBLISHED_SOLUTION] = (
                f"It holds {len(shared) / len(solution):.0%} of the worked solution's code, apart "
                "from names and comments."
            )
            name = "The worked solution"
            found[id_] = [Likeness(Flag.PUBLISHED_SOLUTION, name, solution_cells, shared)]
    # A group hands in one notebook, so it is compared once.
    senders = {g.attempt.members[:1] or (id_,): id_ for id_, g in handed_in.items() if g.attempt}
    own = {id_: [cell - public for cell in shapes[id_]] for id_ in senders.values()}
    for id_, matches in closest_pairs(own).items():
        places = []
        for match in matches:
            other = handed_in[match.other]
            name = f"{other.student.name} ({match.other})" if other.student.name else match.other
            found[id_].append(Likeness(Flag.SHARED_CODE, name, other.cells, match.shared))
            places.append(f"{match.share:.0%} is also in the notebook of {name}")
        flags[id_][Flag.SHARED_CODE] = f"Of its unusual code, {first_few(places, 5)}."
    return [grade.flagged(flags[grade.student.id]) for grade in grades], dict(found)


def _is_the_solution(grade: Grade, shared: Shapes, solution: Shapes, folder: IssuedFolder) -> bool:
    if not solution or len(shared) < SOLUTION_SHARE * len(solution):
        return False
    is_marked = sum(bool(HAS_SOLUTION.search(cell)) for cell in grade.cells) >= LEAST_MARKED_CELLS
    is_telling = len(solution) >= LEAST_SOLUTION_SHAPES and not folder.settings.allow_solution
    return is_marked or is_telling


def _solution_cells(folder: IssuedFolder) -> Iterator[str]:
    asked, question = {each.name for each in folder.homework.questions}, None
    for cell in folder.source.master_cells:
        if begins := QUESTION_NAME.search(cell.source):
            question = begins[1]
        elif cell.cell_type == "code" and question in asked:
            yield cell.source


def _given_cells(folder: IssuedFolder) -> Iterator[str]:
    """The code that every student was given. The master has most of it, should the zip be gone."""
    code = (cell.source for cell in folder.source.master_cells if cell.cell_type == "code")
    yield from (source for source in code if not HAS_SOLUTION.search(source))
    yield from folder.signature.blank.code


def _class_shapes(grades: Sequence[Grade], folder: IssuedFolder) -> dict[str, list[Shapes]]:
    """Finding shapes takes longer than all the rest of a regrade, so they are cached."""
    path, known = folder.path / layout.CACHE / "shapes.json", {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        known = json.loads(path.read_bytes())[software_digest()]
    digests = {g.student.id: g.attempt.digest if g.attempt else g.student.id for g in grades}
    if new := [grade for grade in grades if digests[grade.student.id] not in known]:
        known |= {
            digests[grade.student.id]: [list(shapes_of([cell])) for cell in grade.cells]
            for grade in new
        }
        with suppress(FileNotFoundError):  # there is no cache until a notebook has been scored
            write_quickly(path, json.dumps({software_digest(): known}))
    return {
        id_: [frozenset(cell) for cell in known[digest] if cell] for id_, digest in digests.items()
    }
