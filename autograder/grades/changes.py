"""Lists the scores that differ from the ones last reported, each with the reason."""

from collections.abc import Sequence

from autograder.flags import Flag
from autograder.folder.issued import IssuedFolder
from autograder.folder.overrides import digest_of_overrides
from autograder.folder.record import TermRecord
from autograder.folder.reported import Change, Circumstances, Ground, ReportedGrade, ReportedRun
from autograder.folder.storage import digest_of
from autograder.grades.cache import software_digest
from autograder.grades.grade import Grade
from autograder.grades.overriding import circumstances
from autograder.grades.upgrades import points_to_keep
from raterlib.errors import UserError
from raterlib.text import first_few

REASONS = {
    Ground.OVERRIDES: "an override changed",
    Ground.MARKS: "a written answer was marked",
    Ground.PENALTY: "the late penalty changed",
    Ground.TABLE: "it is graded on its group's table",
    Ground.SETTINGS: "the settings changed",
    Ground.HOMEWORK: "a new version of the homework was issued",
    Ground.LIMITS: "the time or memory limit changed",
    Ground.SOFTWARE: "raterlib or a library was updated",
}
# These change with the attempt, which is then the reason.
OF_AN_ATTEMPT = (Ground.MARKS, Ground.PENALTY, Ground.TABLE)
STATUSES = {
    "grader-error": "the grader failed",
    "pending": "a written answer awaits its mark",
    "excused": "the student is excused",
}


def compare(
    grades: Sequence[Grade],
    last: ReportedRun,
    folder: IssuedFolder,
    record: TermRecord,
    rescore: bool,
) -> ReportedRun:
    """What is to be reported now, and how it differs. A folder's first run changes nothing."""
    shared = {
        Ground.HOMEWORK: digest_of(folder.manifest.version),
        Ground.SETTINGS: folder.settings.digest,
        Ground.LIMITS: digest_of([record.options.get(name) for name in ("timeout", "memory")]),
        Ground.SOFTWARE: software_digest()[:8],
    }
    active = record.active()
    latest = {id_: own[-1].id for id_, own in record.by_student().items()}
    now = ReportedRun(last.run + 1, round(folder.homework.points, 6), log=record.files)
    on_roster = {student.id for student in folder.students}
    now.unlisted.extend(change for change in last.unlisted if change.student in on_roster)
    # The same points out of a new total are another grade in the gradebook.
    rescaled = f" The total is now {now.possible:g}, not {last.possible:g}." * (
        now.possible != last.possible
    )
    lowered = []
    for grade in grades:
        id_, before = grade.student.id, last.of(grade.student.id)
        automatic = points_to_keep(grade, before.automatic, latest.get(id_, ""), folder)
        grounds, made = shared | _own_grounds(grade, before), _circumstances(grade, before)
        attempt = grade.attempt.id if grade.attempt else ""
        after = ReportedGrade(grade.status, grade.score, attempt, grounds, made, automatic)
        now.students[id_] = after
        if last.run and (before.score != after.score or (rescaled and after.score)):
            reasons = _reasons(before, after, grade)
            if (was := record.attempts.get(before.attempt)) and was.id not in active:
                reasons.insert(0, f"attempt {was.number} was withdrawn")
            if reasons == [REASONS[Ground.SOFTWARE]] and (after.score or 0) < (before.score or 0):
                lowered.append(f"{id_} (from {before.score:g} to {after.score or 0:g})")
            why = "; ".join(reasons) or "the notebook gave other answers when it was run again"
            why = f"{why[0].upper()}{why[1:]}.{rescaled}"
            now.unlisted.append(Change(id_, before.score, after.score, why))
    if lowered and not rescore:
        raise UserError(
            "This version of raterlib would lower these scores, and can't keep them as they were "
            f"reported: {first_few(lowered, 20)}. Set their totals in the overrides, or accept "
            "every lower score with --rescore. The results are unchanged."
        )
    return now


def _own_grounds(grade: Grade, before: ReportedGrade) -> dict[Ground, str]:
    own = {
        Ground.OVERRIDES: digest_of_overrides(grade.overrides),
        Ground.MARKS: digest_of([answer.earned for answer in grade.written.values()]),
        Ground.PENALTY: digest_of(float(grade.penalty)),
        Ground.TABLE: digest_of(grade.table_owner),
    }
    if Flag.WOULD_FALL in grade.flags:
        own[Ground.SOFTWARE] = before.grounds.get(Ground.SOFTWARE, "")
    return own


def _circumstances(grade: Grade, before: ReportedGrade) -> dict[str, Circumstances]:
    made = {name: circumstances(grade, name) for name in grade.overrides}
    for name, then in before.overrides.items():
        # An override is compared with the day that it was made, until the instructor edits it.
        if name not in made or (then.is_same_row(made[name]) and _is_settled(then.files, grade)):
            made[name] = then
    return made


def _is_settled(files: str | None, grade: Grade) -> bool:
    return files is not None or Flag.CHECK_OVERRIDE in grade.flags


def _reasons(before: ReportedGrade, after: ReportedGrade, grade: Grade) -> list[str]:
    reasons = [STATUSES[after.status]] if after.status in STATUSES else []
    if before.status == "grader-error" and before.attempt == after.attempt:
        reasons.append("the grader no longer fails")
    grounds = [*REASONS] if before.attempt and after.attempt else [Ground.OVERRIDES]
    if grade.attempt and before.attempt != after.attempt:
        late = f", less a late penalty of {grade.penalty:g}" if grade.penalty else ""
        reasons.append(f"{grade.attempt} counts now{late}")
        grounds = [ground for ground in grounds if ground not in OF_AN_ATTEMPT]
    then = after.grounds | {Ground.SOFTWARE: "", Ground.PENALTY: digest_of(0.0)} | before.grounds
    changed = [ground for ground in grounds if then[ground] != after.grounds[ground]]
    if before.automatic and before.automatic.points == grade.automatic:
        # These two act through the grader's points, so they are named only for want of another.
        changed = [g for g in changed if g not in (Ground.LIMITS, Ground.SOFTWARE)] or changed
    return reasons + [REASONS[ground] for ground in changed]
