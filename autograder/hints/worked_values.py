"""What the worked solution gives on other tables and other inputs than a student is graded on.

A hint run may hold these values, because they say nothing of the student's own right answers.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from autograder.coursework.plain import RAISED
from autograder.coursework.tables import parse_table
from autograder.hints.confined.request import Check, Examination, HintRequest, WrongAnswer, examined
from autograder.hints.confined.steps import DIGITS
from autograder.homework.declarations import TOLERANCE, Answer, Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Unsuitable, as_csv
from autograder.scoring.follow_through import Runner
from autograder.scoring.program import Program
from autograder.scoring.rule import numbers_in

DRAWN, MOST_DRAWS = 3, 300


class KeyedTable(NamedTuple):
    csv: str
    key: Key
    is_drawn: bool = True


class WorkedValues:
    """One serves a class. Two threads may both work a value out, and then they get the same.

    `program` is the worked solution, and `run` runs with none of a student's files.
    """

    def __init__(self, homework: Homework, program: Program, run: Runner) -> None:
        self.homework, self.program, self._run = homework, program, run
        self.other_tables = cache(self._other_tables)
        self._watched = lru_cache(maxsize=256)(self._watch)

    def numbers(self, answer: Answer, csv: str) -> set[float]:
        """What the solution works out between the earlier answers and this one."""
        watched, earlier = self._watched(csv), self.program.earlier(answer.name)
        lines = self.program.own_slice(answer.name).lines
        by_line = (
            zip(sent.editable, found.numbers, strict=True) for sent, found in watched.values()
        )
        numbers = {n for pairs in by_line for line, each in pairs if line in lines for n in each}
        # A step that merely has an earlier answer's value may still lack what it should do to it.
        copies = numbers_in([watched[name][1].values for name in earlier if name in watched])
        return numbers - {round(number, DIGITS) for number in copies}

    def other_inputs(self, answer: Answer, tolerance: float) -> list[Check]:
        """A check for each probe without its last entries, where that has a result."""
        if answer.name not in (watched := self._watched(None)):
            return []
        sent, found = watched[answer.name]
        checks, lines, real = [], len(sent.editable), [list(probe) for probe in answer.probes]
        for n, (check, result) in enumerate(zip(sent.checks, found.values, strict=True)):
            if result and RAISED not in repr(result) and check.probes[0] not in real:
                known = sorted(set().union(*found.numbers[n * lines :][:lines]))
                checks += [Check(0, check.probes, result, tolerance, is_simulated(answer), known)]
        return checks

    def _watch(self, csv: str | None) -> dict[str, tuple[WrongAnswer, Examination]]:
        """The functions, if there is no table, or else the other answers."""
        program, asked, covered = self.program, {}, set[int]()
        for name, answer in self.homework.answers.items():
            if program.slots[name] >= 0 and (answer.probes if csv is None else answer.has_key):
                lines = program.slice(name).lines
                new = [n for n, line in lines.items() if not (n in covered or line.is_import)]
                covered.update(lines)
                cut = [[a[:-1] if isinstance(a, list) else a for a in p] for p in answer.probes]
                checks = [Check(0, [arguments]) for arguments in cut] or [Check(0)]
                asked[name] = WrongAnswer(name, list(lines), frozenset(lines), new, checks)
        request = HintRequest(program.lines, [(csv or "", {})], [*asked.values()], is_worked=True)
        return {name: (asked[name], each) for name, each in examined(self._run, request).items()}

    def _other_tables(self, rows: int) -> list[KeyedTable]:
        """Students type the number of rows into their code, so these have the same number.

        A constant column lets two slips give one value on every table, so a last one has none.
        """
        tables = list(islice(self._drawn(rows), DRAWN)) if self.homework.recipe.draw else []
        if len(tables) < DRAWN:
            return []
        kinds = (frame := parse_table(tables[0].csv)).nunique()
        if constant := list(kinds.index[kinds == 1]):
            with suppress(Exception):  # the homework never promised to cope with such a table
                for shift, column in enumerate(constant, 1):
                    frame[column] = np.roll(frame[kinds[kinds > 1].idxmin()], shift)
                key = Key(self.homework, frame)
                tables += [KeyedTable(as_csv(frame), key, False)] if key.columns else []
        return tables

    def _drawn(self, rows: int) -> Iterator[KeyedTable]:
        """There are none where the master is the key, which knows only the issued tables."""
        recipe, generator = self.homework.recipe, np.random.default_rng(0)
        for _ in range(MOST_DRAWS):
            try:
                key = Key(self.homework, table := recipe.draw_table(generator, rows))
            except Unsuitable:
                return
            with suppress(Unsuitable):
                recipe.check(key.facts)
                if recipe.tells_story(key.facts):
                    yield KeyedTable(as_csv(table), key)


def is_simulated(answer: Answer) -> bool:
    return callable(answer.tolerance) or (bool(answer.probes) and answer.tolerance > TOLERANCE)
