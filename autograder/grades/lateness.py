"""Gives each attempt its time and its late penalty."""

from collections import defaultdict
from dataclasses import replace

from autograder.flags import Flag
from autograder.folder import layout
from autograder.folder.deadline import Deadline
from autograder.folder.issued import IssuedFolder
from autograder.folder.record import TermRecord
from autograder.grades.grade import Grade
from autograder.lms.attempt import Attempt
from raterlib.errors import UserError
from raterlib.text import counted, first_few

MINUTES = "%Y-%m-%d %H:%M"


class Lateness:
    """Applies the deadline, and notes the attempts whose penalty needs a time that nobody gave."""

    def __init__(self, folder: IssuedFolder, record: TermRecord) -> None:
        self.deadline, self.possible = folder.deadline, folder.homework.points
        self.record, self.download_times = record, record.given_times()
        self.untimed: list[Attempt] = []

    def applied_to(self, grade: Grade) -> Grade:
        if not (attempt := grade.attempt):
            return grade
        times = [attempt.time] if attempt.time else []
        if attempt.id in self.record.times:
            times = [self.record.times[attempt.id]]
        elif attempt.lacks_a_time:
            times = self.download_times.get(attempt.id, [])
        if not self.deadline:
            return replace(grade, handed_in=min(times, default=""))
        try:
            time = min(map(self.deadline.on_the_clock, times), default=None)
        except ValueError as problem:
            raise UserError(f"{layout.SETTINGS}: {problem}.") from None
        if time is None:
            return self._without_a_time(grade, attempt, self.deadline)
        due = self.deadline.of(grade.student.id)
        grade = replace(grade, handed_in=f"{time:{MINUTES}}")
        if time <= due:
            return _on_time(grade, self.deadline)
        facts = f"It was handed in on {grade.handed_in}, and was due on {due:{MINUTES}}."
        return self._late(grade, facts, self.deadline.cost(due, time))

    def check_that_no_time_is_lacking(self) -> None:
        lacking: defaultdict[int, list[Attempt]] = defaultdict(list)
        downloads = list(self.record.downloads.values())
        for attempt in self.untimed:
            place = next(n for n, each in enumerate(downloads) if attempt.id in each.attempts)
            lacking[place].append(attempt)
        lines = [
            f"{downloads[place].name}: {first_few([f'{a.student}/{a.number}' for a in own], 30)}\n"
            f'    For all of these: --handed-in "download/{place + 1}=TIME"\n'
            f'    For each alone:   --handed-in "{own[0].student}/{own[0].number}=TIME"'
            for place, own in sorted(lacking.items())
        ]
        if lines:
            raise UserError(
                "The late penalty needs to know when these attempts were handed in, and their "
                "download does not say. They are kept. Grade again with a TIME such as 2027-02-07 "
                "09:00. For work that was on time, the due time will do.\n  " + "\n  ".join(lines)
            )

    def _without_a_time(self, grade: Grade, attempt: Attempt, deadline: Deadline) -> Grade:
        id_ = grade.student.id
        if not attempt.lacks_a_time or (attempt.seen and deadline.lay_ahead(id_, attempt.seen)):
            return _on_time(grade, deadline)
        if Flag.LATE in attempt.flags and not deadline.period and id_ not in deadline.extensions:
            return self._late(
                grade, attempt.flags[Flag.LATE], min(deadline.share, deadline.ceiling)
            )
        if deadline.share and grade.status == "graded":
            self.untimed.append(attempt)
        return grade

    def _late(self, grade: Grade, facts: str, share: float) -> Grade:
        penalty = round(share * self.possible, 6)
        cost = f" The penalty is {counted(penalty, 'point')}." if penalty else ""
        return replace(grade, penalty=penalty).flagged({Flag.LATE: facts + cost})


def _on_time(grade: Grade, deadline: Deadline) -> Grade:
    """The platform's late mark is worth a look, unless an extension explains it."""
    flags = dict(grade.flags)
    if (mark := flags.pop(Flag.LATE, "")) and grade.student.id not in deadline.extensions:
        flags[Flag.LATE] = f"{mark} By {layout.SETTINGS} it is on time."
    return replace(grade, flags=flags)
