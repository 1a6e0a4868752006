"""Applies the instructor's overrides, and flags those that may no longer do what was meant."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autograder.flags import Flag, Flags
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import TOTAL, Action, Override, Overrides
from autograder.folder.reported import Circumstances, ReportedRun
from autograder.grades.grade import Grade, Status
from autograder.homework.declarations import Homework
from raterlib.errors import UserError


def apply_overrides(
    grades: Sequence[Grade], overrides: Overrides, folder: IssuedFolder, last: ReportedRun
) -> list[Grade]:
    """The grades with their final points and status."""
    homework = folder.homework
    free = [q for q in homework.written if not q.points or q.name in folder.settings.full_credit]
    final = []
    for grade in grades:
        own, before = overrides.get(grade.student.id, {}), last.of(grade.student.id)
        grade = replace(grade, adjusted={q.name: q.points for q in free if q.name in grade.written})
        final.append(flag_overrides(overridden(grade, own, homework), own, before.overrides))
    return final


def overridden(grade: Grade, own: Mapping[str, Override], homework: Homework) -> Grade:
    """Overrides of answers apply first, then those of questions, and then that of the total."""
    if own:
        grade = _fill_in_excused(_override_parts(grade, own, homework), homework)
        grade = _with_extra_credit(grade, homework)
    if grade.status == "graded" and grade.written.keys() - grade.scores.keys():
        grade = replace(grade, status="pending")
    return _override_total(grade, own[TOTAL], homework.points) if TOTAL in own else grade


def circumstances(grade: Grade, name: str) -> Circumstances:
    """What an override of `name` was made in view of."""
    answers = grade.scorecard.answers if grade.scorecard else {}
    beneath = grade.scores if name == TOTAL else grade.earned
    points = sum(beneath.values()) if name == TOTAL and beneath else beneath.get(name)
    points = answers[name].earned if name in answers and name not in beneath else points
    is_kept = grade.attempt is None or grade.attempt.shares is None
    files = grade.attempt.digest if grade.attempt else ""
    override = grade.overrides[name]
    return Circumstances(override.typed, override.note, files if is_kept else None, points)


def _override_parts(grade: Grade, own: Mapping[str, Override], homework: Homework) -> Grade:
    for question in homework.questions:
        if question.name not in (*grade.automatic, *grade.written):
            continue
        points, most = grade.scores.get(question.name), question.points
        whole = own.get(question.name)
        is_replaced = whole is not None and whole.action is not Action.ADD
        for answer in question.answers if points is not None and not is_replaced else ():
            if answer.name in own.keys() & grade.answer_points.keys() - {question.name}:
                before = grade.answer_points[answer.name]
                grade = _adjust(grade, answer.name, own[answer.name], before, answer.points)
                points = grade.scores[question.name] + grade.adjusted[answer.name] - before
                grade = replace(grade, adjusted=grade.adjusted | {question.name: points})
                most -= answer.points * _is_excused(grade, answer.name)
        if whole:
            grade = _adjust(grade, question.name, whole, points, most)
    return grade


def _adjust(
    grade: Grade, name: str, override: Override, before: float | None, most: float
) -> Grade:
    if override.action is Action.ADD and before is None:
        return grade
    points = override.points + ((before or 0) if override.action is Action.ADD else 0)
    adjusted = grade.adjusted | {name: min(max(points, 0), most)}
    grade = replace(grade, overrides=grade.overrides | {name: override}, adjusted=adjusted)
    if adjusted[name] != points:
        return _doubt(grade, f"{override.typed} would make {name} {points:g}, so it was capped.")
    return grade


def _fill_in_excused(grade: Grade, homework: Homework) -> Grade:
    """An excused part earns the share that the student earned on the rest, so it weighs nothing."""
    excused = [
        (question.name, part.name, part.points)
        for question in homework.questions
        for part in ([question] if _is_excused(grade, question.name) else question.answers)
        if _is_excused(grade, part.name)
    ]
    rest = homework.points - sum(points for _, _, points in excused)
    share = sum(grade.scores.values()) / rest if rest > 0 else 1
    adjusted = dict(grade.adjusted)
    for question, name, points in excused:
        for changed in {question, name}:
            adjusted[changed] = round(adjusted[changed] + share * points, 2)
    return replace(grade, adjusted=adjusted)


def _with_extra_credit(grade: Grade, homework: Homework) -> Grade:
    adjusted = dict(grade.adjusted)
    for question in homework.questions:
        for name in grade.overrides.keys() & {question.name, *(a.name for a in question.answers)}:
            for changed in {question.name, name}:
                adjusted[changed] += grade.overrides[name].extra
    return replace(grade, adjusted=adjusted)


def _is_excused(grade: Grade, name: str) -> bool:
    return name in grade.overrides and grade.overrides[name].action is Action.EXCUSE


def _override_total(grade: Grade, override: Override, most: float) -> Grade:
    before = grade.score
    if override.action is Action.ADD and before is None:
        return grade
    extra_so_far = sum(each.extra for each in grade.overrides.values())
    grade = _adjust(grade, TOTAL, override, before, most + extra_so_far)
    grade = replace(
        grade, adjusted=grade.adjusted | {TOTAL: grade.adjusted[TOTAL] + override.extra}
    )
    if grade.penalty:
        effect = "comes on top of it" if override.action is Action.ADD else "replaces it"
        note = f"{grade.flags[Flag.LATE]} The instructor's change to the total {effect}."
        grade = grade.flagged({Flag.LATE: note})
    if override.action is not Action.ADD:
        status: Status = "excused" if override.action is Action.EXCUSE else "graded"
        grade = replace(grade, status=status, penalty=0)
    if before and _is_bare(override) and override.points < before / 2:
        return _doubt(
            grade,
            f"It lowers the total from {before:g} to {override.points:g}. If you meant to add, "
            f'write "add {override.typed}"; to confirm it, write "set {override.typed}".',
        )
    return grade


def _is_bare(override: Override) -> bool:
    return override.typed[:1].isdigit() and override.points > 0


def flag_overrides(
    grade: Grade, own: Mapping[str, Override], made: Mapping[str, Circumstances]
) -> Grade:
    flags: Flags = {}
    if grade.overrides:
        flags[Flag.OVERRIDDEN] = f"{layout.OVERRIDES} changes {', '.join(grade.overrides)}."
    unused = [name for name in own if name not in grade.overrides]
    if unused and grade.status != "pending":
        flags[Flag.OVERRIDE_UNUSED] = (
            f"The override of {', '.join(unused)} changes nothing: there are no points in it, or "
            "its whole question is set. To give a score without a notebook, set the total."
        )
    grade = grade.flagged(flags)
    for name in filter(made.get, grade.overrides):
        then, now = made[name], circumstances(grade, name)
        if then.typed != now.typed == then.typed.replace("+", ""):
            raise UserError(
                f"The override of {name} for {grade.student.id} was {then.typed} and is now "
                f"{now.typed}. A spreadsheet drops the plus sign, so write it in words: "
                f'"add {now.typed}" or "set {now.typed}".'
            )
        if not then.is_same_row(now):
            continue
        advice = "If it still stands, change its note."
        if None not in (then.files, now.files) and then.files != now.files:
            grade = _doubt(
                grade,
                f"The override of {name} was made before the attempt that now counts. {advice}",
            )
        elif own[name].action is Action.SET and then.points != now.points:
            points = [
                "no score" if each.points is None else f"{each.points:g}" for each in (then, now)
            ]
            grade = _doubt(
                grade,
                f"The override of {name} hides a change from {points[0]} to {points[1]}. {advice}",
            )
    return grade


def _doubt(grade: Grade, text: str) -> Grade:
    so_far = grade.flags.get(Flag.CHECK_OVERRIDE, "")
    return grade.flagged({Flag.CHECK_OVERRIDE: f"{so_far} {text}".strip()})
