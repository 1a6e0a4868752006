"""Finds the answers of a homework that declares none, by reading its master and running it."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

import pandas as pd

from autograder import otter_adapter
from autograder.coursework.kinds import Malformed, unwrap
from autograder.coursework.plain import CALLS, MAX_VALUES, OTHER, Plain, is_blank
from autograder.execution.job import Backend, Cause, Job, Limits, Wanted
from autograder.folder.issued import IssuedFolder
from autograder.homework import master_key
from autograder.homework.declarations import Answer
from autograder.homework.loading import load_homework
from autograder.homework.master_key import MasterKey, MasterQuestion
from autograder.homework.recipe import as_csv
from autograder.issuing.assembly import build_notebooks, code_cells, read_master
from autograder.issuing.handout import common_files
from autograder.issuing.shortening import PlacedCell, placed_cells
from autograder.notebooks.flow import DEFINITIONS, flow_of
from autograder.notebooks.statements import statements
from autograder.scoring.cases import wanted_answers
from raterlib.errors import UserError
from raterlib.text import counted

NOT_GRADED = re.compile(r"#.*not graded", re.IGNORECASE)
SETS_NO_ANSWER = re.compile(r"\s*(import |from |[\w.]+\.seed\()")
HOW_TO_LEAVE_OUT = 'To leave a variable out, end the comment on its line with "not graded".'
ADVICE = {
    Cause.MISSING_FILE: " A file goes into the handout if the students' copy names it.",
    Cause.TIME: " To allow a cell more seconds, set TIME_LIMIT in questions.py.",
}
# A grading run always starts from the same random state. This moves it on.
OTHER_CHANCE = """\
import numpy, random
random.seed(1), numpy.random.seed(1)
random._urandom = random.Random(1).randbytes  # where an unseeded generator gets its seed"""
# Otter leaves such a line out of the students' copy.
HIDDEN_SEED = re.compile(r"^( *).*# SEED *$", re.MULTILINE)
# Plain data tells neither row numbers from labels nor a set from a list, so the run is asked.
UNLABELLED = "_unlabelled"
FIND_UNLABELLED = """\
import pandas
_unlabelled = [
    name for name, value in list(globals().items())
    if isinstance(value, set) or isinstance(value, pandas.Series | pandas.DataFrame)
    and value.index.name is None and value.index.dtype.kind == "i"
]"""


def find_questions(name: str, files: Mapping[str, bytes], has_table: bool) -> MasterKey:
    """The master's questions and their answers. No kind is known until it has been run."""
    master = read_master(files)
    cells = list(placed_cells(master.notebook.cells))
    questions, steps, homes = [], [], dict[str, str]()
    for question, group in groupby(cells, lambda each: each.question):
        own = list(group)
        if question is None or all(each.cell.cell_type == "raw" for each in own):
            continue  # some questions hold nothing but further tests
        is_manual = otter_adapter.config_in(own[0].cell).get("manual")
        is_graded = {} if is_manual else _variables_of(question, own)
        names = [each for each in is_graded if is_graded[each]]
        steps += [each for each in is_graded if not is_graded[each]]
        for answer in names:
            if homes.setdefault(answer, question) != question:
                raise UserError(
                    f"The solutions of {homes[answer]} and {question} both set {answer}. Give "
                    f"each answer a name of its own. {HOW_TO_LEAVE_OUT}"
                )
        points = master.points.get(question, max(len(names), 1))
        answers = dict.fromkeys(names, master_key.NUMBER)
        questions.append(MasterQuestion(question, _title(own) or question, points, answers))
    if not homes:
        raise UserError(
            "No solution in the master sets an answer. End a question's heading with a name such "
            "as {#q1}, and the line of its solution with # SOLUTION."
        )
    return MasterKey(name, _title(cells) or name, has_table, questions, steps)


def _title(cells: Sequence[PlacedCell]) -> str:
    texts = (each.cell.source.strip() for each in cells if each.cell.cell_type == "markdown")
    first = next(texts, "").partition("\n")[0]
    return re.sub(r"<[^>]*>|^#+ *(\d+\. )?|\*", "", first).strip()[:80]


def _variables_of(question: str, cells: Sequence[PlacedCell]) -> dict[str, bool]:
    """What its solutions set and students are told of, each with whether it is graded."""
    found: dict[str, bool] = {}
    shown, has_solution = [], False
    for each in cells:
        source = each.cell.source
        if each.is_code:
            shown.append(otter_adapter.without_solutions(source) if each.is_solution else source)
            has_solution |= shown[-1] != source
            for name, is_graded in _set_by_solution(source, shown[-1]):
                found[name] = is_graded or found.get(name, False)
        elif each.is_solution:
            has_solution |= each.cell.cell_type == "markdown"
        else:
            shown += re.findall(r"`+([^`]+)`", source)
    if not has_solution and any(each.is_code for each in cells):
        raise UserError(f"Students would see all the code of {question}. Mark it with # SOLUTION.")
    told = set(re.findall(r"""(?<![\w."'])[^\W\d_]\w*""", "\n".join(shown)))
    return {name: is_graded for name, is_graded in found.items() if name in told}


def _set_by_solution(source: str, shown: str) -> Iterator[tuple[str, bool]]:
    lines, waiting = source.split("\n"), [each.node for each in statements(source)][::-1]
    while waiting:
        node = waiting.pop()
        inner = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.stmt)]
        text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
        if inner and not isinstance(node, DEFINITIONS):
            waiting += inner[::-1]
        elif f"{text}\n" not in f"{shown}\n" and not SETS_NO_ANSWER.match(text):
            flow, is_graded = flow_of(node), not NOT_GRADED.search(text)
            yield from ((name, is_graded) for name in sorted(flow.sets | flow.changes))


class MasterRunner:
    """Runs the worked notebook as grading runs a student's. Its first run settles the kinds."""

    def __init__(
        self, path: Path, files: dict[str, bytes], key: MasterKey, backend: Backend
    ) -> None:
        self._key, self._backend = key, backend
        self._load = partial(load_homework, path, files, key, self._values)
        self.source = self._load()
        homework = self.source.homework
        notebooks = build_notebooks(self.source)
        handout = common_files(self.source, homework, notebooks)
        wanted = wanted_answers(homework) | {"": [Wanted(UNLABELLED)]}
        cells = [*code_cells(notebooks.worked), FIND_UNLABELLED]
        self._job = Job(cells, "", wanted, Limits().allowing(homework.time_limit), handout=handout)

    def _values(self, table: pd.DataFrame) -> dict[str, Plain]:
        job = replace(self._job, table=as_csv(table))
        values = self._run(job)
        is_first = not self._key.values
        for question in self._key.questions if is_first else ():
            question.answers = {name: _kind_of(name, values) for name in question.answers}
        self.source = self._load() if is_first else self.source
        answers = self.source.homework.answers.values()
        if faults := [fault for a in answers if (fault := _form_fault(a, values.get(a.name)))]:
            raise UserError("\n  ".join(["These can't be graded:", *faults, HOW_TO_LEAVE_OUT]))
        if is_first:
            self._refuse_chance(job, values)
        return {answer.name: values[answer.name] for answer in answers}

    def _run(self, job: Job) -> dict[str, Plain]:
        reply = self._backend.run(job)
        for step, failure in reply.failures.items():
            code = job.cells[step.which - 1] if isinstance(step.which, int) else step.which
            advice = ADVICE.get(failure.cause, "")
            if failure.error == "ModuleNotFoundError":
                advice = " Install it, and list it in the homework's requirements.txt."
            elif failure.undefined == "data":
                advice = " For a table `data`, give --data, or a `draw` in questions.py."
            raise UserError(
                f"The master does not run: {failure.text}.{advice} The code is:\n"
                f"{failure.statement or code}"
            )
        return reply.answers

    def _refuse_chance(self, job: Job, values: Mapping[str, Plain]) -> None:
        cells = [OTHER_CHANCE, *(HIDDEN_SEED.sub(r"\1pass", cell) for cell in job.cells)]
        again, unsteady = self._run(replace(job, cells=cells)), []
        for name, answer in self.source.homework.answers.items():
            one, other = (answer.kind.read(run[name]) for run in (values, again))
            if not (answer.check or callable(answer.tolerance)):
                unsteady += [] if answer.kind.same(other, one, answer.tolerance) else [name]
        if unsteady:
            raise UserError(
                f"The master gives another value for {', '.join(unsteady)} on each run. Set a seed "
                "in code that students are given, or give the answer a `check` or a wider "
                f"`tolerance` in questions.py. {HOW_TO_LEAVE_OUT}"
            )


def _kind_of(name: str, values: Mapping[str, Plain]) -> str:
    value = values.get(name)
    value = unwrap(value[CALLS][0] if isinstance(value, dict) and CALLS in value else value)
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        has_rows = any(isinstance(item, dict) for item in items)
        if isinstance(value, list) and not has_rows:
            return master_key.SET if name in values[UNLABELLED] else master_key.LIST
        if isinstance(value, list) or name in values[UNLABELLED]:
            return master_key.ROWS if has_rows else master_key.COLUMN
        return master_key.LABELLED
    return {bool: master_key.TRUTH, str: master_key.TEXT}.get(type(value), master_key.NUMBER)


def _form_fault(answer: Answer, value: Plain) -> str:
    name, what = answer.name, value.get(OTHER) if isinstance(value, dict) else None
    if is_blank(value):
        return f"{name} is empty, which can't be told from a blank answer."
    if what == "an object of type function":
        return f"{name} is a function. Give it `probes` in questions.py."
    if what:
        return f"{name} is {what}. Ask for numbers, text or a table of under {MAX_VALUES:,} cells."
    try:
        answer.kind.read(value)
    except Malformed as problem:
        return f"{name} {problem}."
    return ""


def answers_found(folder: IssuedFolder) -> list[str]:
    """A line on each question whose answers were found in the master, for the author to check."""
    if (key := folder.source.master_key) is None:
        return []
    kinds, lines = {name: kind for q in key.questions for name, kind in q.answers.items()}, []
    for question in folder.issued_homework.questions:
        answers = ", ".join(
            f"{a.name} ({'a function' if a.probes else kinds[a.name]})" for a in question.answers
        )
        worth = counted(question.points, "point")
        lines.append(f"{question.name}, {worth}: {answers or 'people mark it'}")
    return lines
