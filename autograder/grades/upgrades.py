"""Keeps the points that a student was given, where newer software would give fewer."""

import json
from dataclasses import replace

from msgspec import ValidationError, convert, to_builtins

from autograder.flags import Flag
from autograder.folder.issued import IssuedFolder
from autograder.folder.reported import ReportedPoints, ReportedRun
from autograder.grades.cache import software_digest
from autograder.grades.grade import Grade
from autograder.scoring.scorecard import Scorecard
from raterlib.text import counted

# Points that were read back from grades.csv are rounded.
LEAST_FALL = 0.001


def at_risk(last: ReportedRun) -> dict[str, ReportedPoints]:
    """By student, the points that were reported by other software than this."""
    points = {id_: grade.automatic for id_, grade in last.students.items() if grade.automatic}
    return {id_: each for id_, each in points.items() if each.software != software_digest()}


def as_reported(fresh: Grade, then: ReportedPoints, folder: IssuedFolder) -> Grade | None:
    """The attempt with its old points and feedback, on each question whose rules are unchanged."""
    same = {q for q in then.points if then.rules.get(q, "") == folder.rules.get(q)}
    points = fresh.automatic | {q: then.points[q] for q in same}
    if folder.homework.follow_through < then.follow_through or points.keys() < folder.rules.keys():
        return None
    try:
        scorecard = convert(json.loads(then.scorecard), Scorecard)
    except ValidationError:
        return replace(fresh, status="graded", reason="", automatic=points, scorecard=None)
    kept = {a.name for q in folder.homework.questions if q.name in same for a in q.answers}
    answers = fresh.scorecard.answers if fresh.scorecard else {}
    answers = answers | {name: each for name, each in scorecard.answers.items() if name in kept}
    scorecard = replace(scorecard, scores=points, answers=answers)
    return replace(fresh, status="graded", reason="", automatic=points, scorecard=scorecard)


def no_lower(fresh: Grade, reported: Grade | None) -> Grade:
    if not reported or (fall := reported.net_automatic - fresh.net_automatic) < LEAST_FALL:
        return fresh
    note = (
        f"This version of raterlib and its libraries would take off {counted(fall, 'point')}. "
        "The reported score stands until you grade with --rescore."
    )
    return reported.flagged({Flag.WOULD_FALL: note})


def points_to_keep(
    grade: Grade, before: ReportedPoints | None, latest: str, folder: IssuedFolder
) -> ReportedPoints | None:
    """A run that gives no points, as when the grader fails, leaves the earlier ones in force."""
    if not grade.attempt or not grade.automatic:
        return before
    software = "" if grade.attempt.is_carried_over else software_digest()
    if before and Flag.WOULD_FALL in grade.flags:
        software = before.software
    points = ReportedPoints(
        attempt=grade.attempt.id,
        latest=latest if folder.settings.attempts == "latest" else "",
        points=grade.automatic,
        scorecard=before.scorecard if before else "",
        software=software,
        rules=folder.rules,
        follow_through=folder.homework.follow_through,
    )
    if points == before:
        return before
    return replace(points, scorecard=json.dumps(to_builtins(grade.scorecard)))
