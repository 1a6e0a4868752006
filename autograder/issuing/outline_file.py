"""Writes a handout's `coursework/outline.py`, which holds all that its checks know.

Students can read that file. So of the practice table it gets only values that differ from table to
table. Which those are is found on simulated tables, never on the class's own. It gets no choice, no
function and no probe, and no number or entry that most tables share.
"""

import dataclasses
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import numpy as np

from autograder.coursework import kinds
from autograder.coursework.kinds import Choice, DataTable, Malformed, Number, Value
from autograder.coursework.practice import PracticeKey, known_part
from autograder.coursework.tables import pack, parse_table
from autograder.homework import written
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key
from autograder.issuing.assembly import Notebooks
from autograder.issuing.variants import Dealer
from raterlib.errors import UserError

COMPARED_TABLES = 16
# A value may be known if fewer than this share of the other tables have it too.
MOST_SHARED = 0.5
OUTLINE = '''\
"""What this homework asks for: the form of each answer, and never a value for your own table."""

from . import kinds

FORMS = {{
{forms}
}}
WRITTEN = {written}
PRACTICE = "{practice}"
FILES = {files}
'''


def outline_file(homework: Homework, notebooks: Notebooks, practice: str) -> str:
    forms, blanks = [], {}
    for question in homework.automatic:
        forms += [f'    "{question.name}": {{', *map(_form, question.answers), "    },"]
    sources = [cell.source for cell in notebooks.student.cells]
    for name in (question.name for question in homework.written):
        first, last = sources.index(written.opening(name)), sources.index(written.closing(name))
        blanks[name] = sources[first : last + 1]
    files = list(notebooks.used_files)
    return OUTLINE.format(forms="\n".join(forms), written=blanks, practice=practice, files=files)


def _form(answer: Answer) -> str:
    try:
        return f'        "{answer.name}": {_as_code(answer.kind)},'
    except TypeError as problem:
        raise UserError(f"The kind of {answer.name} can't go into a handout: {problem}.") from None


def _as_code(value: object) -> str:
    """Python that builds the value again without NumPy, pandas or the author's own code."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if value is None or isinstance(value, str | int | float):
        return repr(value)
    if dataclasses.is_dataclass(value) and type(value).__module__ == kinds.__name__:
        given = [(f, getattr(value, f.name)) for f in dataclasses.fields(value)]
        fields = [f"{f.name}={_as_code(item)}" for f, item in given if item is not f.default]
        return f"kinds.{type(value).__name__}({', '.join(fields)})"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_as_code(k)}: {_as_code(v)}' for k, v in value.items())}}}"
    if isinstance(value, Iterable) and getattr(value, "ndim", 1) == 1:
        items = ", ".join(map(_as_code, value))
        return (
            f"({items}{',' if len(value) == 1 else ''})" if type(value) is tuple else f"[{items}]"
        )
    raise TypeError(f"it holds a {type(value).__name__}, but only numbers, text and lists can")


def practice_knowledge(whole: Homework, chosen: Homework, table: str) -> str:
    """What `coursework.practice` reads, packed. `whole` is the homework as its author wrote it."""
    key = Key(whole, parse_table(table))
    others = [Dealer(whole).deal("compared", str(n))[1] for n in range(COMPARED_TABLES)]
    answers = [whole.answers[name] for name in chosen.answers]
    known = {answer.name: _known(answer, key, others) for answer in answers}
    return pack(json.dumps({name: each for name, each in known.items() if each}))


def _known(answer: Answer, key: Key, others: Sequence[Key]) -> PracticeKey | None:
    if not answer.has_key or answer.check or isinstance(answer.kind, Choice | DataTable):
        return None
    right, tolerance = key.expected(answer), key.tolerance(answer)
    elsewhere = [other.expected(answer) for other in others]
    if isinstance(right, dict):
        right = {
            str(label): entry
            for label, entry in right.items()
            if _is_rare([Number().same(e[label], entry, tolerance) for e in elsewhere])
        }
    elif not _is_rare([answer.kind.same(e, right, tolerance) for e in elsewhere]):
        return None
    mistakes: list[tuple[Value, str]] = []
    for mistake in answer.mistakes:
        with suppress(ArithmeticError, Malformed):
            mistakes.append((known_part(key.mistaken(answer, mistake), right), mistake.message))
    if right == {}:
        return None
    is_whole = not isinstance(right, dict) or len(right) == len(key.expected(answer))
    sources = _sources(answer, key.homework)
    return PracticeKey(_short(right), tolerance, _short(mistakes), answer.hint, is_whole, sources)


def _sources(answer: Answer, homework: Homework) -> list[str]:
    found = set(answer.depends_on)
    for earlier in reversed(homework.answers.values()):
        found |= set(earlier.depends_on) if earlier.name in found else set()
    return [name for name in homework.answers if name in found]


def _is_rare(is_shared: Sequence[bool]) -> bool:
    return sum(is_shared) < MOST_SHARED * len(is_shared)


def _short(value: Value) -> Value:
    """The value without the last digits, in which the arithmetic of two machines differs."""
    return json.loads(json.dumps(value), parse_float=lambda text: float(f"{float(text):.10g}"))
