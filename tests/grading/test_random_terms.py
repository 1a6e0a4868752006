"""Random terms, played against a model that is simple enough to be plainly right."""

import errno
import sys
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from unittest import mock

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from autograder.execution.host.monitor import DISK_IS_FULL
from autograder.faults import GraderFault
from autograder.folder import results_swap
from autograder.grades import cache
from autograder.reports.results import ResultsWriter
from raterlib.errors import UserError
from tests.grading.term import canvas_export
from tests.support import linux_only

STUDENTS = st.sampled_from(["ann", "bob", "cy"])
FAULTS = {
    "Ctrl-C while notebooks run": (None, KeyboardInterrupt()),
    "Ctrl-C while results are written": ("write_atomically", KeyboardInterrupt()),
    "a full disk": ("write_atomically", OSError(errno.ENOSPC, "No space left on device")),
    "a temporary disk that stays full": (None, GraderFault(DISK_IS_FULL)),
    "a kill just after the results are swapped": ("_add_to_history", SystemExit()),
}
OVERRIDES = {
    "50": lambda score: 50,
    "-10": lambda score: score and score - 10,
    "extra 3": lambda score: score and score + 3,
    "excused": lambda score: None,
}
# Canvas marks this upload and all later ones as late.
FIRST_LATE = 503


def score_of(student, attachment):
    """What each Canvas upload earns. None is a PDF."""
    return [99, 100, None, 98][(attachment + len(student)) % 4]


@contextmanager
def stricter_software(backend):
    """Another version of Python, under which no notebook's PABAK comes back."""

    def run(job, cancelled=None, as_before=backend.run):
        reply = as_before(job, cancelled)
        return replace(reply, answers={**reply.answers, "pabak": None})

    newer = mock.Mock(version="newer", path=sys.path)
    cache.software_digest.cache_clear()
    try:
        with mock.patch.object(cache, "sys", newer), mock.patch.object(backend, "run", run):
            yield
    finally:
        cache.software_digest.cache_clear()


class RandomTerm(RuleBasedStateMachine):
    def __init__(self, term):
        super().__init__()
        self.term = term
        self.downloads, self.withdrawn, self.overrides, self.best = {}, set(), {}, False
        self.reported, self.penalty, self.own_files = None, 0, {}
        self.unlisted, self.on_moodle = [], []

    def expected(self):
        scores = {}
        for student in ("ann", "bob", "cy"):
            standing = (d for key, d in self.downloads.items() if key not in self.withdrawn)
            uploads = sorted(upload for upload, students, _ in standing if student in students)
            readable = [
                score - self.penalty * (upload >= FIRST_LATE)
                for upload in uploads
                if (score := score_of(student, upload))
            ]
            score = (max(readable) if self.best else readable[-1]) if readable else None
            scores[student] = OVERRIDES.get(self.overrides.get(student), lambda s: s)(score)
        if self.on_moodle:
            scores["dee"] = max(self.on_moodle) if self.best else self.on_moodle[-1]
        return {student: score for student, score in scores.items() if score is not None}

    @rule(
        upload=st.integers(500, 505),
        students=st.frozensets(STUDENTS, min_size=1),
        then=st.sampled_from([None, None, *FAULTS]),
    )
    def grade_a_download(self, upload, students, then):
        self.grade(self.download(upload, students), fault=then)

    def download(self, upload, students):
        key = (upload, students)
        if key not in self.downloads:
            scores = {student: score_of(student, upload) for student in sorted(students)}
            self.downloads[key] = (*key, self.term.canvas(upload, upload >= FIRST_LATE, **scores))
        return self.downloads[key][2]

    @precondition(lambda self: self.downloads)
    @rule(upload=st.integers(500, 505), ours=STUDENTS, theirs=STUDENTS)
    def two_synced_copies_each_grade_a_student(self, upload, ours, theirs):
        other = self.term.copy()
        self.grade(self.download(upload, frozenset([ours])))
        other.grade(self.download(upload, frozenset([theirs])))
        self.term.sync_from(other)
        self.grade()

    @precondition(lambda self: self.reported)
    @rule(data=st.data(), kind=st.sampled_from(["record/attempts", "record/log", ".cache"]))
    def a_kept_file_is_damaged_and_then_restored(self, data, kind):
        files = (
            sorted((self.term.path / kind).iterdir()) if (self.term.path / kind).exists() else []
        )
        for file in files[data.draw(st.integers(0, 2)) :][:1]:
            whole, before = file.read_bytes(), self.term.results()
            middle = len(whole) // 2
            file.write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
            try:
                self.grade(fault="damage")
            except UserError:
                assert kind == "record/log" and self.term.results() == before
            file.write_bytes(whole)
            self.grade()

    @precondition(lambda self: self.reported is not None)
    @rule(name=st.sampled_from(["import-canvas-EDITED.csv", "staff/my-notes.txt"]))
    def the_instructor_keeps_a_file_with_the_results(self, name):
        (self.term.path / "results" / "staff").mkdir(exist_ok=True)
        self.term.write(f"results/{name}", "mine")
        self.own_files[f"results/{name}"] = b"mine"

    @precondition(lambda self: self.downloads)
    @rule(data=st.data(), undo=st.booleans())
    def withdraw(self, data, undo):
        key = data.draw(st.sampled_from(list(self.downloads)))
        self.term.withdraw("--download", self.downloads[key][2].name, *["--undo"] * undo)
        (self.withdrawn.discard if undo else self.withdrawn.add)(key)
        self.grade()

    @precondition(lambda self: self.downloads)
    @rule(
        overrides=st.dictionaries(STUDENTS, st.sampled_from(list(OVERRIDES))),
        best=st.booleans(),
        penalty=st.sampled_from([0, 20]),
    )
    def change_the_rules(self, overrides, best, penalty):
        self.overrides, self.best, self.penalty = overrides, best, penalty
        self.term.override(*(f"{student},total,{text}," for student, text in overrides.items()))
        self.term.write(
            "settings.yaml",
            f"due: 2020-02-05\nlate_penalty: {penalty}%\n" + "attempts: best" * best,
        )
        self.grade()

    @precondition(lambda self: self.downloads)
    @rule(listed=st.lists(STUDENTS, min_size=1, unique=True), section=st.sampled_from("AB"))
    def take_a_new_export(self, listed, section):
        self.grade(roster=canvas_export(self.term.root / "export.csv", listed, section))

    @precondition(lambda self: len(self.downloads) > 1 and len(self.on_moodle) < 6)
    @rule(scores=st.sampled_from([[100], [98], [100, 98, 100], [98, 100, 98]]))
    def a_student_joins_and_uploads_to_moodle(self, scores):
        if not self.on_moodle:
            self.term.add("dee")
        for score in scores:
            self.on_moodle.append(score)
            download = self.term.moodle(len(self.on_moodle), dee=score)
            self.grade(download, handed_in=["2020-02-01 09:00"])

    @precondition(lambda self: self.downloads)
    @rule()
    def the_class_is_regraded_after_an_upgrade(self):
        self.grade()
        with stricter_software(self.term.backend):
            self.grade()
        for student in self.reported.keys() - self.overrides.keys():
            assert "would-fall" in self.term.row(student)["flags"]

    def grade(self, *downloads, fault=None, **options):
        step, error = FAULTS.get(fault, (None, None))
        before = self.term.results()
        self.term.backend.fault = None if step else error
        owner = ResultsWriter if isinstance(error, SystemExit) else results_swap
        broken = mock.patch.object(owner, step, side_effect=error) if step else nullcontext()
        try:
            with broken:
                self.term.grade(*downloads, **options)
        except GraderFault:
            assert fault and self.term.scores().items() <= self.expected().items()
        except (KeyboardInterrupt, OSError):
            assert fault and self.term.results() == before
            return
        except SystemExit:
            assert self.term.scores() == self.expected()
            self.unlisted = self.check_that_changes_are_listed()
            return
        else:
            assert self.term.scores() == self.expected()
        finally:
            self.term.backend.fault = None
        assert self.term.results().items() >= self.own_files.items()
        self.check_that_changes_are_listed()
        self.unlisted = []

    def check_that_changes_are_listed(self):
        before, self.reported = self.reported, self.term.scores()
        changes = self.term.changes()
        assert changes[: len(self.unlisted)] == self.unlisted
        listed = {
            s: tuple(float(n) if n else None for n in pair)
            for s, *pair, why in changes[len(self.unlisted) :]
            if why
        }
        pairs = (
            {s: (before.get(s), self.reported.get(s)) for s in {*before, *self.reported}}
            if before is not None
            else {}
        )
        assert listed == {student: pair for student, pair in pairs.items() if pair[0] != pair[1]}
        return changes


@linux_only
def test_no_score_is_ever_lost_or_changed_unlisted(new_term):
    plan = settings(max_examples=20, stateful_step_count=10)
    run_state_machine_as_test(lambda: RandomTerm(new_term()), settings=plan)
