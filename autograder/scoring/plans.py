"""Works out what a rerun of one answer consists of: its statements, right values and obstacles.

An obstacle is a slip outside the answer: a statement that overwrites the table or an earlier
answer, an error that stops the answer's cell, or an ungraded step such as fitting a model.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from autograder.coursework.kinds import DataTable, Grid, Kind, Value
from autograder.coursework.plain import Plain, is_blank, to_plain
from autograder.homework.declarations import Answer
from autograder.notebooks.flow import Line
from autograder.scoring.confined import Instruction, Rerun
from autograder.scoring.confined.right_values import RightValue
from autograder.scoring.judge import Judge
from autograder.scoring.program import Program

# Only an answer's nearest obstacles are left out, since each one means two more reruns.
MOST_OBSTACLES = 6
# In this form, the student's own code rebuilds the collections that the answer uses.
OWN_FORM = "own"


@dataclass(frozen=True)
class Obstacle:
    """The lines of a cell that overwrite `names`. With no names, the line that stopped it.

    Lines that set an ungraded variable have a `stand_in` for it, from the worked solution. If the
    first answer that needs that step was left blank, the step was `skipped_with` it.
    """

    cell: int
    lines: frozenset[int]
    names: frozenset[str]
    stand_in: RightValue | None = field(default=None, compare=False)
    skipped_with: str = ""


@dataclass
class Plan:
    """How one wrong answer is run again. `own` are its lines, not looking behind other answers."""

    answer: Answer
    own: dict[int, Line]
    obstacles: list[Obstacle]
    # The lines whose errors ended their cells.
    stops: set[int]
    # Each has its line's number. A right value goes half a line after its answer's last line, and
    # a stand-in after that.
    instructions: list[tuple[float, Instruction]]
    # The earlier answers that its own lines use, and all those that are put right.
    sources: list[str]
    held: set[str]
    # The sources that are collections, and may be wrong only through a still earlier answer.
    derived: list[RightValue]

    def variants(self) -> list[tuple[Obstacle, ...]]:
        """The obstacles to leave out: none, each alone, and each with all those before it."""
        alone = [(obstacle,) for obstacle in self.obstacles]
        together = [tuple(self.obstacles[:end]) for end in range(2, len(self.obstacles) + 1)]
        return [(), *alone, *together]

    def rerun(self, left_out: Collection[Obstacle], form: str) -> Rerun:
        skipped = {number for obstacle in left_out for number in obstacle.lines}
        placed = [(number, each) for number, each in self.instructions if number not in skipped]
        if form == OWN_FORM:
            placed = [(number, each) for number, each in placed if each not in self.derived]
        placed += [(max(each.lines) + 0.75, each.stand_in) for each in left_out if each.stand_in]
        placed.sort(key=lambda pair: pair[0])
        stops = [place for place, (number, _) in enumerate(placed) if number in self.stops]
        probes = [list(each) for each in self.answer.probes]
        return Rerun(self.answer.name, [each for _, each in placed], stops, probes, form)


def plan_for(answer: Answer, judge: Judge, program: Program, worked: Program) -> Plan:
    name, answers = answer.name, judge.key.homework.answers
    rights = {
        earlier: right
        for earlier in program.earlier(name)
        if (right := right_value(answers[earlier], judge, program, worked))
    }
    own = program.slice(name, rights)
    stops = {line.stopped_by for line in own.lines.values() if line.stopped_by is not None}
    used = program.slice(name, rights, also=stops)
    # The student's code for a collection or a function still runs, to show the form that it has.
    single = [each for each, right in rights.items() if isinstance(right.value, float | bool | str)]
    whole = program.slice(name, single, rights.keys() - single, stops)

    instructions: list[tuple[float, Instruction]] = [
        *((number, line.source) for number, line in whole.lines.items()),
        *((program.slots[each] + 0.5, rights[each]) for each in rights if each in whole.answers),
    ]
    steps = list(_steps_among(whole.lines, name, judge, program, worked))
    obstacles = [*_obstacles(name, program, whole.lines, stops), *(step for step, _ in steps)]
    obstacles = sorted(obstacles, key=lambda obstacle: min(obstacle.lines))[-MOST_OBSTACLES:]
    held = whole.answers.union(*(answers.keys() & sets for _, sets in steps))
    sources = [each for each in rights if each in used.answers]
    wrong = rights.keys() - judge.right
    derived = [
        rights[each]
        for each in wrong.intersection(sources).difference(single)
        if not rights[each].worked and program.slice(each, watched=wrong - {each}).answers
    ]
    return Plan(answer, own.lines, obstacles, stops, instructions, sources, held, derived)


def _steps_among(
    used: dict[int, Line], name: str, judge: Judge, program: Program, worked: Program
) -> Iterator[tuple[Obstacle, set[str]]]:
    """The ungraded steps that the worked solution can stand in for, and what it sets for each.

    A supplied variable whose code was edited counts as one too, and so does a function that
    returns its values under other names than were asked for.
    """
    earlier = program.earlier(name)
    later = judge.key.homework.answers.keys() - earlier
    edited = sorted(worked.supplied_names - program.supplied_names)
    for step in [*judge.key.homework.steps, *edited, *filter(judge.lacks_names, earlier)]:
        numbers = frozenset(n for n in used if step in used[n].writes)
        if not numbers or not (lines := _worked_up_to(step, name, worked)):
            continue
        sets = {each for line in lines for each in line.writes}
        if not sets.isdisjoint(later):
            continue
        first = next((each for each in earlier if _worked_up_to(step, each, worked)), name)
        skipped_with = "" if first in judge.right or program.is_attempted(first) else first
        stand_in = RightValue([step], worked=[line.source for line in lines])
        cell = used[max(numbers)].cell
        yield Obstacle(cell, numbers, frozenset([step]), stand_in, skipped_with), sets


def _worked_up_to(step: str, answer: str, worked: Program) -> list[Line]:
    """The worked lines for the answer as far as the step, or none if it does not use that."""
    lines = list(worked.slice(answer).lines.values())
    while lines and step not in lines[-1].writes:
        lines.pop()
    return lines


def _obstacles(name: str, program: Program, used: Iterable[int], stops: set[int]) -> list[Obstacle]:
    found = [Obstacle(program.lines[n].cell, frozenset([n]), frozenset()) for n in stops]
    overwriting = (program.lines[n] for n in used if n in program.overwrites and n not in stops)
    others = (line for line in overwriting if name not in line.writes)
    for cell, lines in groupby(others, lambda line: line.cell):
        numbers = frozenset(line.number for line in lines)
        names = frozenset[str]().union(*(program.overwrites[number] for number in numbers))
        found.append(Obstacle(cell, numbers, names))
    return found


def right_value(
    answer: Answer, judge: Judge, program: Program, worked: Program
) -> RightValue | None:
    name = answer.name
    names = [name, *sorted(program.names_of[name] - judge.key.homework.answers.keys())]
    if isinstance(answer.kind, DataTable) and answer.has_key and answer.expected:
        # The student's own table is in the form that their code expects, so it stays if it can.
        if judge.matches(answer, judge.wanted[name], 0):
            return None
        table = to_plain(answer.expected(judge.key.facts))
        return RightValue(names, {"table": table, "labelled": answer.kind.labelled})
    if not answer.probes:
        value = judge.wanted.get(name) if answer.expected else judge.given.get(name)
        return None if value is None else RightValue(names, _packed(answer.kind, value))
    if name in judge.right or worked.slots[name] < 0:
        return None
    sources = [line.source for line in worked.slice(name).lines.values()]
    return RightValue(names, worked=sources, is_callable=not is_blank(judge.answers.get(name)))


def _packed(kind: Kind, value: Value) -> Plain:
    """JSON would turn every label into text, so labelled values travel as pairs."""
    if not isinstance(value, dict):
        return value
    if not isinstance(next(iter(value), None), tuple):
        return {"entries": list(value.items())}
    rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*value, strict=True))
    if isinstance(kind, Grid):
        rows, columns = list(kind.rows), list(kind.columns)
    table = {row: {column: value.get((row, column)) for column in columns} for row in rows}
    return {"entries": [(row, _packed(kind, entries)) for row, entries in table.items()]}
