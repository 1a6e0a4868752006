"""Which attempt counts, what lateness costs it, and what an upgrade may do to it."""

from dataclasses import replace

import pytest

from autograder.faults import GraderFault, Unreadable
from autograder.flags import Flag
from autograder.folder.deadline import Deadline
from autograder.folder.record import TermRecord
from autograder.folder.reported import ReportedGrade, ReportedRun
from autograder.folder.settings import parse_settings
from autograder.grades import attempts
from autograder.grades.grade import Grade
from autograder.grades.upgrades import at_risk, points_to_keep
from raterlib.errors import UserError
from tests.grades.simple import HOMEWORK, STUDENTS, attempt, folder_at, graded

DUE = "due: 2027-02-05 23:59\n"
DAILY = DUE + "late_penalty: 10% a day\n"
NEW_YORK = "due: 2027-03-13 23:59 America/New_York\nlate_penalty: 10% a day\n"
HOURLY = "due: 2027-{} 23:59 America/New_York\nlate_penalty: 1% an hour\n"
LATE = {"platform": "canvas", "serial": 9, "flags": {Flag.LATE: "Canvas marks it as late."}}


class Course:
    """ann's attempts, each named by what it earns: a number, `unreadable` or `grader-error`."""

    def __init__(self, path):
        self.path, self.record, self.protected, self.rescored = path, TermRecord(path), {}, {}

    def hand_in(self, *results, seen="2027-06-01 12:00:00+00:00", **more):
        for result in results:
            name = f"{result}#{len(self.record.attempts)}"
            download = self.record.add(name, seen, [attempt(name, seen=seen, **more)])
            self.record.save()
        return download

    def grade(self, settings=""):
        self.folder = folder = folder_at(self.path)
        folder.settings = rules = parse_settings(settings.encode())
        folder.homework, folder.rules = rules.applied_to(HOMEWORK), rules.by_question(HOMEWORK, "")
        late = rules.due, rules.late_penalty, rules.extensions
        folder.deadline, self.run = Deadline(*late, STUDENTS) if any(late) else None, []
        ann, bob = attempts.grade_attempts(folder, self.record, self.score, self.protected)
        assert bob == Grade(STUDENTS[1])
        return ann

    def score(self, grades):
        return list(map(self._scored, grades))

    def _scored(self, grade):
        self.run.append(result := grade.attempt.digest.partition("#")[0])
        result = self.rescored.get(result, result)
        if not result[0].isdigit():
            return grade.failed(
                (Unreadable if result == "unreadable" else GraderFault)("Simulated.")
            )
        return grade.scored(graded(d=float(result) - 50).scorecard)

    def upgrade(self, settings="", **rescored):
        """Report the grade, and then let newer software score the same attempts otherwise."""
        latest = self.record.by_student()["ann"][-1].id
        points = points_to_keep(self.grade(settings), None, latest, self.folder)
        assert at_risk(ReportedRun(students={"ann": ReportedGrade(automatic=points)})) == {}
        last = ReportedRun(
            students={"ann": ReportedGrade(automatic=replace(points, software="old"))}
        )
        self.protected = at_risk(last)
        self.rescored = {old.removeprefix("was_"): str(new) for old, new in rescored.items()}


@pytest.fixture
def course(tmp_path, monkeypatch):
    class Reader:
        def __init__(self, folder):
            pass

        def read(self, student, attempt):
            return Grade(student, attempt=attempt, flags=attempt.flags)

    monkeypatch.setattr(attempts, "_AttemptReader", Reader)
    return Course(tmp_path)


@pytest.mark.parametrize(
    ("results", "rule", "number", "run", "words"),
    [
        ("90", "latest", 1, 1, ""),
        ("90 95 80", "latest", 3, 1, "Of 3 attempts, the latest counts: attempt 3"),
        ("90 95 80", "best", 2, 3, "the best counts: attempt 2"),
        ("95 95", "best", 2, 2, "the best"),
        ("95 90 unreadable", "latest", 2, 2, "the latest readable one counts"),
        ("unreadable unreadable", "latest", 2, 2, "Of 2"),
        ("90 grader-error", "latest", 2, 1, "Of 2"),
        ("grader-error 90", "best", 1, 2, "Of 2"),
    ],
)
def test_the_attempt_that_counts(course, results, rule, number, run, words):
    course.hand_in(*results.split())
    grade = course.grade(f"attempts: {rule}")
    assert (grade.attempt.number, len(course.run)) == (number, run)
    note = grade.flags.get("several-attempts", "")
    assert words in note and bool(words) == bool(note)
    assert ("later-unreadable" in grade.flags) == (results == "95 90 unreadable")


def test_the_platforms_order_counts_over_the_order_of_grading(course):
    for score, serial in ((90, 7), (80, 5), (70, 6)):
        course.hand_in(score, platform="canvas", serial=serial)
    assert [each.serial for each in course.record.by_student()["ann"]] == [5, 6, 7]
    course.hand_in(60)
    assert course.grade().score == 60


def test_a_penalty_belongs_to_its_attempt(course):
    course.hand_in(90.5, time="2027-02-05 20:00")
    late = course.hand_in(100, time="2027-02-06 08:00")
    rule = DUE + "late_penalty: 20%\n"
    assert (course.grade(rule).score, course.grade(rule + "attempts: best").score) == (80, 90.5)
    course.record.withdrawn[late] = True
    assert (course.grade(rule).score, course.grade(rule).flags) == (90.5, {})


@pytest.mark.parametrize(
    ("rule", "time", "penalty", "shown"),
    [
        (DAILY, "2027-02-05 23:59:59", None, "2027-02-05 23:59"),
        (DAILY, "2027-02-06 00:00", 10, ""),
        (DAILY, "2027-02-06 23:59", 10, ""),
        (DAILY, "2027-02-07 00:00", 20, ""),
        (DAILY, "2027-05-01 00:00", 100, ""),
        (DUE, "2027-02-07 00:00", 0, ""),
        ("due: 2027-02-05 23:59 UTC\nlate_penalty: 100%", "2027-02-06 00:00", 100, ""),
        ("due: 2027-02-05\nlate_penalty: 5 %", "2027-02-05 23:59", None, ""),
        (DUE + "late_penalty: 10% per day, at most 25%", "2027-02-09 00:00", 25, ""),
        (DUE + "late_penalty: .5% an hour up to 25%", "2027-02-06 02:00", 1.5, ""),
        (DAILY + "drop: q2", "2027-02-06 00:00", 6, ""),
        (DAILY + "extensions: {ANN@example.edu: 2027-02-09 12:00}", "2027-02-09 12:00", None, ""),
        (DAILY + "extensions: {ann: 2027-02-09 12:00}", "2027-02-09 12:01", 10, ""),
        (DAILY + "extensions: {bob: 2027-02-09 12:00}", "2027-02-06 12:00", 10, ""),
        (DAILY + "extensions: {ann: 2027-02-01}", "2027-02-05 12:00", None, ""),
        # New York is five hours behind UTC until the next night, and then four.
        (NEW_YORK, "2027-03-14 04:59:30.123456000 Z", None, "2027-03-13 23:59"),
        (NEW_YORK, "2027-03-13 21:00:00.000000000 -08:00", 10, "2027-03-14 00:00"),
        (NEW_YORK, "2027-03-15T04:00:00+00:00", 20, "2027-03-15 00:00"),
        (NEW_YORK, "2027-03-14 23:59", 10, ""),
        (HOURLY.format("03-13"), "2027-03-14 03:30", 3, ""),  # there was no 02:30
        (HOURLY.format("11-06"), "2027-11-07 05:30 Z", 2, "2027-11-07 01:30"),
        (HOURLY.format("11-06"), "2027-11-07 06:30 Z", 3, "2027-11-07 01:30"),
    ],
)
def test_what_lateness_costs(course, rule, time, penalty, shown):
    """A penalty of None stands for work that is on time."""
    course.hand_in(90, time=time)
    grade = course.grade(rule)
    assert (grade.penalty, "late" in grade.flags) == (penalty or 0, penalty is not None)
    assert (f"The penalty is {penalty} points" in grade.flags.get("late", "")) == bool(penalty)
    assert (grade.score, grade.handed_in) == (max(90 - (penalty or 0), 0), shown or time)


@pytest.mark.parametrize(
    ("rule", "upload", "score"),
    [
        ("", LATE, 90),
        (DUE, {}, 90),
        (DAILY, {"platform": "canvas"}, 90),
        (DUE + "late_penalty: 20%", LATE, 70),
        (DAILY, {"seen": "2027-02-05 09:59:00+00:00"}, 90),
        (NEW_YORK, {"seen": "2027-03-14 04:59:00+00:00"}, 90),
        (DAILY, {"seen": "2027-02-05 10:00:00+00:00"}, None),  # midnight in Kiribati
        (DAILY, LATE, None),
        (DAILY + "extensions: {ann: 2027-07-01}", LATE, 90),
        (DUE + "late_penalty: 20%", {"platform": "moodle"}, None),
        (DUE + "late_penalty: 20%\nextensions: {ann: 2027-02-09}", LATE, None),
    ],
)
def test_grading_stops_only_where_a_rule_needs_a_time(course, rule, upload, score):
    course.hand_in(90, **upload)
    if score:
        assert course.grade(rule).score == score
    else:
        with pytest.raises(UserError, match='--handed-in "ann/1=TIME"'):
            course.grade(rule)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("late_penalty: 10%", "need a time under due"),
        ("due: 5/2/2027 23:59", "is not a time"),
        ("due: 2027-02-30 23:59", "is not a time"),
        ("due: 2027-02-05 11:59 PM", "is not a time"),
        ("due: 2027-02-05 23:59 EST", "is not a time"),
        ("due: 2027-02-05 23:59 Mars/Olympus", "is not a time"),
        ("due: 2027-02-05\nlate_penalty: 10 a day", "write late_penalty as"),
        ("due: 2027-02-05\nlate_penalty: 110%", "write late_penalty as"),
        ("due: 2027-02-05\nextensions: {dan: 2027-02-06}", "'dan' is not on the roster"),
        (DUE + "late_penalty: 1% a day, at most 100.5%", "write late_penalty as"),
        (DUE + "extensions: {ann: 2027-02-06, ANN: 2027-02-07}", "comes twice"),
    ],
)
def test_a_deadline_that_could_be_misread_is_refused(course, rule, words):
    with pytest.raises(ValueError, match=words):
        course.grade(rule)


def test_a_zoned_time_needs_a_zoned_deadline(course):
    course.hand_in(90, time="2027-02-06 02:00:00 Z")
    assert course.grade().handed_in == "2027-02-06 02:00:00 Z"
    with pytest.raises(UserError, match="due needs one too"):
        course.grade(DAILY)


def test_a_late_mark_is_shown_unless_an_extension_explains_it(course):
    course.record.times[course.hand_in(90, **LATE)] = "2027-02-05 20:00"
    assert "it is on time" in course.grade(DAILY).flags["late"]
    assert course.grade(DAILY + "extensions: {ann: 2027-02-09}").flags == {}


@pytest.mark.parametrize(
    ("results", "before", "rescored", "after", "score", "fall"),
    [
        ("90", "", {"was_90": 85}, "", 90, 5),
        ("90", "", {"was_90": 95}, "", 95, 0),
        ("90", "", {}, "", 90, 0),
        ("90", "", {"was_90": "unreadable"}, "", 90, 90),
        ("90", "", {"was_90": "grader-error"}, "", None, 0),
        ("90", "", {"was_90": "unreadable"}, "tolerance: {a: 1}", None, 0),
        ("90", "", {"was_90": 85}, "tolerance: {a: 1}", 90, 5),
        ("90", "", {"was_90": 85}, "tolerance: {d: 1}", 85, 0),
        ("90", "tolerance: {q3: 2}", {"was_90": 85}, "tolerance: {q3: 1}", 85, 0),
        ("90", "", {"was_90": 85}, "follow_through: 50%", 85, 0),
        ("90", "follow_through: 50%", {"was_90": 85}, "", 90, 5),
        ("90 unreadable", "", {"was_unreadable": 60}, "", 90, 30),
        ("70 90 unreadable", "", {"was_unreadable": 60}, "", 90, 30),
        ("90 88", "attempts: best", {"was_90": 85}, "attempts: best", 90, 2),
        ("90 88", "attempts: best", {"was_90": 85}, "", 88, 0),
    ],
)
def test_an_upgrade_alone_lowers_no_score(course, results, before, rescored, after, score, fall):
    course.hand_in(*results.split())
    course.upgrade(before, **rescored)
    grade = course.grade(after)
    assert (grade.score, "would-fall" in grade.flags) == (score, bool(fall))
    if fall:
        assert f"take off {fall} points" in grade.flags["would-fall"]
        assert (grade.answer_points["d"], grade.scorecard.score, grade.reason) == (40, 90, "")
    kept = points_to_keep(grade, course.protected["ann"], "", course.folder)
    assert (kept.software == "old") == (bool(fall) or score is None)


def test_a_kept_score_shows_the_new_feedback_where_a_rule_changed(course):
    course.hand_in(90)
    course.upgrade(was_90=85)
    then = course.protected["ann"]
    course.protected["ann"] = replace(then, scorecard=then.scorecard.replace(": 4,", ": 0,"))
    assert course.grade().answer_points["a"] == 0
    assert course.grade("tolerance: {a: 1}").answer_points == {"a": 4, "b": 6, "c": 40, "d": 40}
    course.protected["ann"] = replace(then, scorecard="null")
    for course.rescored["90"] in ("85", "unreadable"):
        assert (course.grade().score, course.grade().scorecard) == (90, None)


def test_a_new_attempt_a_withdrawal_and_a_penalty_apply_to_a_kept_score(course):
    course.hand_in(70, time="2027-02-05 12:00")
    reported = course.hand_in(90, time="2027-02-06 12:00")
    course.upgrade(was_90=85)
    assert course.grade(DAILY).score == 80
    newer = course.hand_in(60, time="2027-02-07 12:00")
    assert (course.grade().score, course.grade("attempts: best").score) == (60, 90)
    course.record.withdrawn |= {reported: True, newer: True}
    assert course.grade().score == 70
