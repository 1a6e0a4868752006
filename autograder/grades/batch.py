"""Scores a class's notebooks side by side. Only those without a cached scorecard are run."""

import os
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.execution.job import Limits
from autograder.execution.sandbox import Sandbox
from autograder.faults import GraderFault
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.grades.cache import ScorecardCache
from autograder.grades.grade import Grade
from autograder.homework.libraries import installed_versions, other_majors, require_installed
from autograder.scorer import Scorer

# More would gain nothing, and could slow a notebook into its time limit.
MOST_JOBS_PER_CORE = 4


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Batch:
    """`executed` counts the notebooks that had to be run."""

    folder: IssuedFolder
    backend: Sandbox
    limits: Limits
    jobs: int | None
    executed: int = 0

    def __post_init__(self) -> None:
        self.cache = ScorecardCache(self.folder, self.limits)
        # Of the libraries that the notebooks run on. A container has the issued ones.
        self._versions = self.folder.manifest.versions

    def notes(self) -> list[str]:
        """For the instructor, if notebooks were run on other libraries than the issued ones."""
        issued, used = self.folder.manifest.versions, self._versions
        return [
            f"This homework was issued with {name} {issued[name]}, but was graded with "
            f"{used[name]}. To grade with the issued version, pass --sandbox container."
            for name in other_majors(issued, used)
        ]

    def score(self, grades: Sequence[Grade]) -> list[Grade]:
        """The grades in the same order, each with a scorecard or the reason why it has none."""
        grades = list(map(self._from_cache, grades))
        waiting = [grade for grade in grades if grade.notebook and grade.status == "missing"]
        ran = {grade.student.id: grade for grade in self._run_all(waiting)} if waiting else {}
        self.executed += len(ran)
        return [ran.get(grade.student.id, grade) for grade in grades]

    def _run_all(self, waiting: Sequence[Grade]) -> list[Grade]:
        cores, manifest = usable_cores(), self.folder.path / layout.MANIFEST
        jobs = min(self.jobs or cores, MOST_JOBS_PER_CORE * cores)
        versions, packages = self.folder.manifest.versions, self.folder.manifest.requirements
        scorer = self._scorer  # made first, while the server is still warming up
        chosen = self.backend.prepare([manifest], versions, self.limits, jobs, packages)
        if chosen is self.backend.native:
            require_installed(packages)
            self._versions = installed_versions()
        scorer.versions, pool = self._versions, ThreadPoolExecutor(jobs)
        try:
            return _wait_for({pool.submit(self._run, scorer, grade) for grade in waiting})
        except BaseException:
            scorer.cancelled.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    @cached_property
    def _scorer(self) -> Scorer:
        folder, limits = self.folder, self.limits
        return Scorer(folder.homework, self.backend, limits, folder.handout, folder.practice_tables)

    def _from_cache(self, grade: Grade) -> Grade:
        try:
            found = grade.notebook and self.cache.find(grade, self.folder.table(grade.table_owner))
        except GraderFault as fault:
            return grade.failed(fault)
        return grade.scored(found) if found else grade

    def _run(self, scorer: Scorer, grade: Grade) -> Grade:
        """Whatever goes wrong on our side is never a zero, and is not remembered."""
        table = self.folder.table(grade.table_owner)
        try:
            grade = grade.scored(scorer.grade(grade.cells, table, grade.files, grade.snapshots))
        except Exception as error:
            return grade.failed(error)
        self.cache.keep(grade, table)
        return grade


def _wait_for(futures: set[Future[Grade]]) -> list[Grade]:
    """Waits in short spells, because Windows delivers Ctrl-C only between them."""
    grades: list[Grade] = []
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task("Grading", total=len(futures))
        while futures:
            finished, futures = wait(futures, 0.2, FIRST_EXCEPTION)
            grades += (future.result() for future in finished)
            bar.update(task, completed=len(grades))
    return grades
