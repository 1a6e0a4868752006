"""Scores a class's notebooks side by side. Only those without a cached scorecard are run."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import TYPE_CHECKING

from autograder.coursework.plain import Raised
from autograder.errors import GraderFault
from autograder.execution.backend import Backend
from autograder.execution.job import Limits
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.scoring.cache import ScorecardCache
from autograder.scoring.grade import Grade
from autograder.submissions import Unreadable
from raterlib.errors import UserError

if TYPE_CHECKING:
    from autograder.scoring.scorer import Scorer

Progress = Callable[[Iterator[Future[None]], int], Iterable[Future[None]]]

# More would gain nothing, and could slow a notebook into its time limit.
MOST_JOBS_PER_CORE = 4
NOT_CONFINED = """\
Students' code is not confined here: a test notebook could {breaches}.
No submission was run. You can:
  - upload autograder.zip to Gradescope, which grades each one in a container;
  - grade on Linux 5.13 or newer with Landlock and libseccomp, as in WSL2 or a Linux container;
  - pass --trust-submissions, if you would run each notebook on this computer yourself."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Batch:
    def __init__(
        self, folder: IssuedFolder, backend: Backend, limits: Limits, trusted: bool
    ) -> None:
        self.folder, self.backend, self.limits, self.trusted = folder, backend, limits, trusted
        self.cache = ScorecardCache(folder, limits)

    def score(self, grades: Sequence[Grade], jobs: int | None, progress: Progress) -> int:
        """Settle each grade that has a notebook, and return how many notebooks were run."""
        waiting = [(g, table) for g in grades if g.cells and (table := self._table_to_run(g))]
        if not waiting:
            return 0
        from autograder.scoring.scorer import Scorer  # otter is slow to import

        scorer = Scorer(self.folder.homework, self.backend, self.limits)
        private = [self.folder.path / layout.MANIFEST]
        if not self.trusted and (found := self.backend.breaches(private)):
            raise UserError(NOT_CONFINED.format(breaches=", ".join(each.value for each in found)))
        pool = ThreadPoolExecutor(min(jobs or usable_cores(), MOST_JOBS_PER_CORE * usable_cores()))
        try:
            futures = [pool.submit(self._run, scorer, *task) for task in waiting]
            for future in progress(as_completed(futures), len(futures)):
                future.result()
        finally:
            scorer.cancelled.set()
            pool.shutdown(cancel_futures=True)
        return len(waiting)

    def _table_to_run(self, grade: Grade) -> str | None:
        """None if the grade is settled without a run, by the cache or by a damaged table."""
        try:
            table = self.folder.table(grade.student.id)
        except GraderFault as fault:
            grade.fail("grader-error", str(fault))
            return None
        if scorecard := self.cache.find(grade, table):
            grade.succeed(scorecard)
        return None if scorecard else table

    def _run(self, scorer: "Scorer", grade: Grade, table: str) -> None:
        """Whatever goes wrong on our side is never a zero, and is not remembered."""
        try:
            grade.succeed(scorer.grade(grade.cells, table))
        except Unreadable as reason:
            grade.fail("unreadable", str(reason))
        except GraderFault as fault:
            grade.fail("grader-error", str(fault))
        except Exception as error:
            grade.fail("grader-error", Raised.of(error).text)
        else:
            self.cache.keep(grade, table)
