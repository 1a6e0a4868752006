"""Grades one notebook: runs it, applies the scoring rule, and only then asks for hints."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from threading import Event

from msgspec import to_builtins

from autograder.coursework.kinds import Function
from autograder.coursework.plain import RaisedError
from autograder.coursework.tables import parse_table
from autograder.execution.job import Backend, Job, Limits, Reply, Step, Task
from autograder.faults import GraderFault, Unreadable
from autograder.flags import Flag, Flags
from autograder.hints.explainer import explain
from autograder.hints.planner import Planner
from autograder.hints.worked_values import WorkedValues
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key, as_columns
from autograder.homework.libraries import installed_versions
from autograder.notebooks.document import read_document
from autograder.notebooks.statements import statements
from autograder.otter_adapter import TestFiles
from autograder.scoring.cases import VERDICTS, hidden_test_file, wanted_answers
from autograder.scoring.follow_through import Proof, RerunResult, Runner, follow_through
from autograder.scoring.judge import Judge
from autograder.scoring.problems import (
    Blame,
    describe_problems,
    flags_for,
    notes_for,
    place_of,
    reuse_note,
)
from autograder.scoring.program import Program
from autograder.scoring.rule import decide
from autograder.scoring.scorecard import Scorecard, Shown, Verdict, show_plain, show_value
from autograder.scoring.seen import SeenAnswers, as_seen
from autograder.submissions.seen_values import seen_values

# The handout's folders for its public checks. Writing them would add a quarter to a short run.
CHECKS = ("coursework/", "tests/")


class Scorer:
    """Grades notebooks of one homework. Setting `cancelled` stops the ones that are running.

    `practice` are the tables whose values anyone can look up. Set `versions` to those of the
    libraries that notebooks run on, if they are not this computer's.
    """

    def __init__(
        self,
        homework: Homework,
        backend: Backend,
        limits: Limits,
        handout: Mapping[str, bytes] | None = None,
        practice: Sequence[str] = (),
        with_hints: bool = True,
    ) -> None:
        self.handout = dict(handout or {})
        self.homework, self.backend, self.limits = homework, backend, limits
        self.cancelled, self._with_hints = Event(), with_hints
        self.versions: Mapping[str, str] = {}
        self._wanted = wanted_answers(homework)
        self._tests = TestFiles(
            hidden_test_file(question, homework.follow_through) for question in homework.automatic
        )
        self._practice = [Key(homework, parse_table(table)) for table in practice]
        blank = self.handout.get(name := f"{homework.name}.ipynb")
        cells = read_document(blank, name).code if blank else ()
        self._supplied = {statement.source for cell in cells for statement in statements(cell)}
        alone = self._runner(Job([], "", {}, limits, handout=self.handout))
        worked = Program(homework, homework.worked, supplied=self._supplied)
        self._worked = WorkedValues(homework, worked, alone)

    def grade(
        self,
        cells: Sequence[str],
        table: str,
        files: Mapping[str, bytes] | None = None,
        snapshots: Mapping[int, str] | None = None,
    ) -> Scorecard:
        """`files` are the student's own. A right notebook is run only once."""
        homework, own = self.homework, dict(files or {})
        job = Job(list(cells), table, self._wanted, self.limits, files=own, handout=self.handout)
        reply = self.backend.run(job, self.cancelled)
        judge = Judge(Key(homework, parse_table(table)), reply.answers)
        reruns: dict[str, RerunResult] = {}
        verdicts = decide(judge, reruns, self._practice)
        taken, faults = SeenAnswers({}, {}, set()), {}
        if any(verdict.outcome != "correct" for verdict in verdicts.values()):
            program, run = Program(homework, cells, reply, self._supplied), self._runner(job)
            seen = seen_values(cells, snapshots or {}, homework.answers, table)
            taken = as_seen(judge, program, reply, seen, self.versions or installed_versions())
            judge = Judge(judge.key, reply.answers | taken.values) if taken.values else judge
            reruns = follow_through(
                judge, program, self._worked.program, run, taken.ran_at_home, taken.values
            )
            verdicts = decide(judge, reruns, self._practice)
            try:
                if self._with_hints:
                    planner = Planner(judge, program, table, self._worked)
                    verdicts |= explain(planner, verdicts, reruns, run)
            except (CancelledError, GraderFault):
                raise
            except Exception as error:  # the points are settled, and must not be lost with a hint
                faults[Flag.NO_HINTS] = f"The search for hints failed: {RaisedError.of(error).text}"
        blame = Blame(cells, reply)
        for name, answer in homework.answers.items():
            step = blame.blocker(answer, verdicts[name].outcome, judge.answers.get(name))
            if step and name not in taken.values:
                blame.blockers[name] = step
            blocker = blame.blockers.get(name)
            verdicts[name] = _in_words(answer, verdicts[name], blocker, judge, cells)
        flags = flags_for(homework, blame) | _cut_short(reruns) | taken.flags()
        return Scorecard(
            # Otter comes last, as it would turn a fault of ours into a failed test.
            scores=self._tests.scores({VERDICTS: verdicts}),
            answers=verdicts,
            problems=describe_problems(homework, cells, blame),
            notes=taken.notes() + notes_for(cells, reply),
            flags=flags | faults,
            unexplained=_unexplained(judge, verdicts),
        )

    def _runner(self, job: Job) -> Runner:
        """Each extra run has the limits of a whole notebook to itself. It makes no public check."""
        data = {name: each for name, each in job.handout.items() if not name.startswith(CHECKS)}
        empty = replace(job, cells=[], questions={}, handout=data)

        def run(task: Task) -> Reply:
            plain = Task(task.package, to_builtins(task.arguments))
            try:
                return self.backend.run(replace(empty, task=plain), self.cancelled)
            except Unreadable:
                return Reply()

        return run


def _cut_short(reruns: Mapping[str, RerunResult]) -> Flags:
    names = [name for name, rerun in reruns.items() if rerun.proof is Proof.CUT_SHORT]
    text = (
        f"The code for {', '.join(names)} ran into a limit when it was run with earlier answers "
        "put right, so follow-through may be owed. Try a longer --timeout, or read that code."
    )
    return {Flag.RERUN_CUT_SHORT: text} if names else {}


def _in_words(
    answer: Answer, verdict: Verdict, blocker: Step | None, judge: Judge, cells: Sequence[str]
) -> Verdict:
    """The verdict with all that the student is told. Its points stay as they are."""
    form_problem = None if answer.name in judge.right else judge.form_problem(answer)
    if blocker:
        verdict = replace(
            verdict,
            outcome="blocked",
            summary=f"Blocked by the problem in {place_of(blocker)}. {verdict.summary}".strip(),
            cause=verdict.cause or "were stopped by an error",
            blocked_by=place_of(blocker),
        )
    elif verdict.outcome in ("malformed", "incorrect") and not verdict.quotes:
        summary = verdict.summary or form_problem or answer.hint
        verdict = replace(verdict, summary=" ".join([summary, *reuse_note(answer.name, cells)]))
    return replace(
        verdict,
        summary=verdict.summary or form_problem or "",
        given=_given(answer, judge),
        expected="" if answer.probes else show_value(judge.wanted.get(answer.name)),
        form_problem=form_problem,
    )


def _given(answer: Answer, judge: Judge) -> Shown:
    if passed := judge.probes_passed(answer):
        return f"a function, right on {sum(passed)} of {len(passed)} unseen inputs"
    if answer.name not in judge.given or isinstance(answer.kind, Function):
        return show_plain(judge.answers.get(answer.name))
    return show_value(judge.given[answer.name])


def _unexplained(judge: Judge, verdicts: Mapping[str, Verdict]) -> dict[str, dict[str, float]]:
    wrong = {
        name: as_columns(name, judge.given[name])
        for name, answer in judge.key.homework.answers.items()
        if answer.has_key and name in judge.given
        if verdicts[name].outcome in ("incorrect", "mostly-right", "follow-through")
    }
    return {
        name: columns
        for name, columns in wrong.items()
        if all(isinstance(value, float) and math.isfinite(value) for value in columns.values())
    }
