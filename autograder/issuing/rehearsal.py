"""Tries a homework before anything is handed out: in the grader, and then as a student would."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from autograder.coursework.final_check import error_in, run_cells
from autograder.coursework.kinds import Malformed
from autograder.coursework.tables import PRACTICE_ID, parse_table
from autograder.execution.job import Backend, Limits
from autograder.faults import GraderFault
from autograder.folder.issued import EXAMPLE_ID, IssuedFolder
from autograder.homework.key import Key
from autograder.issuing.assembly import code_cells
from autograder.issuing.dealing import ClassTables
from autograder.issuing.handout import Handout
from autograder.notebooks.statements import checks_in, statements, with_student_id
from autograder.scorer import Scorer
from autograder.scoring.scorecard import Scorecard
from raterlib.errors import UserError

REHEARSED_TABLES = 4
# A check cell shows its result and raises nothing, so this cell follows each one.
REQUIRE_PASS = "assert Out[max(Out)].passed_all, Out[max(Out)].summary()"


def rehearse(folder: IssuedFolder, handout: Handout, dealt: ClassTables, backend: Backend) -> None:
    homework, worked = folder.issued_homework, code_cells(handout.notebooks.worked)
    tables = list(dict.fromkeys([dealt.example, *dealt.tables.values()]))[:REHEARSED_TABLES]
    _try_each_formula(Key(homework, parse_table(tables[0])))
    automatic = replace(homework, questions=homework.automatic)
    limits = Limits().allowing(homework.time_limit)
    scorer = Scorer(automatic, backend, limits, handout.common_files)
    for table in tables:
        if faults := list(_faults_of_worked(scorer.grade(worked, table), worked)):
            raise UserError(
                "The worked notebook does not earn full marks, or does not run cleanly:\n  "
                + "\n  ".join(faults)
            )
    blank = scorer.grade(code_cells(handout.notebooks.student), tables[0])
    given = [n for n, a in blank.answers.items() if a.earned or a.outcome == "correct"]
    if given:
        raise UserError(
            f"The blank notebook already answers {', '.join(given)}, or most of it. Mark each "
            "solution with # SOLUTION, under a name that the students' code does not set, or mark "
            'it "not graded".'
        )


def _try_each_formula(key: Key) -> None:
    """Right work calls none of these, so a fault in one would first show in grading the class."""
    answers = key.homework.answers
    for answer in answers.values():
        for mistake in answer.mistakes:
            with suppress(ArithmeticError, Malformed):
                key.mistaken(answer, mistake)
        if answer.follows and all(answers[name].has_key for name in answer.sources):
            earlier = {name: key.expected(answers[name]) for name in answer.sources}
            key.evaluate(answer, answer.follows, **earlier)


def _faults_of_worked(result: Scorecard, cells: Sequence[str]) -> Iterator[str]:
    for problem in result.problems:
        lost = [name for name, a in result.answers.items() if a.blocked_by == problem.place]
        costs = f" That costs {', '.join(lost)}." if lost else ""
        yield f"{problem.place}: {problem.text}.{costs} The code is:\n{problem.code}"
    if not result.problems and result.flags:
        yield from result.notes or result.flags.values()
    for name, answer in result.answers.items() if not result.problems else ():
        if answer.outcome != "correct":
            yield (
                f"{name} is {answer.given or 'blank'}, where {answer.expected or 'another value'} "
                f"is expected. {_line_that_sets(name, cells)}"
            )


def _line_that_sets(name: str, cells: Sequence[str]) -> str:
    for source in cells:
        for statement in statements(source):
            if name in statement.assigns:
                return f"The master sets it in `{source.splitlines()[statement.node.lineno - 1]}`."
    return "No line of the master sets it."


def try_handout(handout: Handout) -> None:
    """Raise UserError unless each cell runs and each public check passes."""
    student_id = PRACTICE_ID if handout.practice_table else EXAMPLE_ID
    sources = []
    for source in code_cells(handout.notebooks.worked):
        sources.append(with_student_id(source, student_id))
        sources += [REQUIRE_PASS] if source.startswith("grader.") and checks_in(source) else []
    try:
        errors = list(map(error_in, run_cells(sources, handout.files())))
    except (RuntimeError, TimeoutError) as fault:
        raise GraderFault(f"The handout could not be tried in a kernel: {fault}") from fault
    for place, error in enumerate(errors):
        if error:
            raise UserError(
                "The worked notebook fails in the unzipped handout, so it would for students too. "
                f"This cell:\n{sources[place - (sources[place] == REQUIRE_PASS)]}\ngave {error}"
            )
