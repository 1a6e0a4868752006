"""The instructor's report: what needs attention first, then how the class did."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from autograder.flags import ROUTINE, Flag
from autograder.folder.reported import Change
from autograder.grades.grade import ClassGrades, Grade, Status
from autograder.homework.declarations import Homework, Question
from autograder.lms.students import Student
from autograder.marking.agreement import MarkersAgreement, markers_agreement
from autograder.reports.feedback import TEMPLATES
from autograder.scoring.scorecard import Quote, Verdict
from raterlib.pages import render
from raterlib.text import counted

BINS = 10
# With fewer students, a correlation can be off by 0.4 through chance alone.
FEWEST_FOR_DISCRIMINATION = 30
FAULTS = ("grader-error", "unreadable", "unmatched")
WAITING = ("pending", "missing")
# More rows of one kind than this become one, so that they don't push rarer kinds out of sight.
MOST_FAULT_ROWS, MOST_FLAG_ROWS = 8, 3

ConcernKind = Status | Flag | Literal["unmatched"]


class Concern(NamedTuple):
    """One student, or one file without a student, for the instructor to look into."""

    kind: ConcernKind
    who: str
    text: str
    grade: Grade | None = None


@dataclass(frozen=True)
class ClassTotals:
    """Each student's points, by id, in the questions for which everyone has a score."""

    points: dict[str, float]
    possible: float
    unmarked: list[str]

    @property
    def scope(self) -> str:
        without = f", without {' and '.join(self.unmarked)}" if self.unmarked else ""
        return f"for {counted(len(self.points), 'student')}{without}"


class QuestionFigures(NamedTuple):
    """The mean share is None until all are marked. Blanks score first, and would mislead."""

    scored: int
    mean_share: float | None = None
    discrimination: float | None = None


class Occurrence(NamedTuple):
    """One answer in which a student made a mistake, with the code that shows it."""

    student: Student
    question: str
    answer: str
    quotes: Sequence[Quote]


def needing_attention(graded: ClassGrades) -> list[list[Concern]]:
    """The rows of the list: faults and missing work first, and then flags, the rarest first."""
    concerns = [Concern("unmatched", each.source, each.doubt) for each in graded.unmatched]
    for grade in graded.grades:
        who = grade.student.name or grade.student.id
        concerns += [Concern(kind, who, text, grade) for kind, text in _concerns_about(grade)]
    counts, first = Counter(concern.kind for concern in concerns), (*FAULTS, *WAITING)
    concerns.sort(key=lambda c: ((*first, c.kind).index(c.kind), counts[c.kind], c.kind, c.who))
    rows = defaultdict(list)
    for place, concern in enumerate(concerns):
        kind = concern.kind
        is_crowded = counts[kind] > (MOST_FAULT_ROWS if kind in FAULTS else MOST_FLAG_ROWS)
        rows[kind, concern.text if kind in WAITING else "" if is_crowded else place].append(concern)
    return list(rows.values())


def _concerns_about(grade: Grade) -> Iterator[tuple[ConcernKind, str]]:
    if grade.status in FAULTS or (grade.status == "missing" and not grade.student.dropped):
        yield grade.status, grade.reason or "Nothing was handed in."
    for question, result in grade.written.items():
        if grade.status == "pending" and question not in grade.scores:
            yield "pending", f"{question}: {result.why} Use raterlib mark."
    yield from ((flag, text) for flag, text in grade.flags.items() if flag not in ROUTINE)


def class_totals(grades: Sequence[Grade], homework: Homework) -> ClassTotals:
    """While marks are awaited, the totals that exist are mostly of those who wrote nothing."""
    pending = [grade.scores for grade in grades if grade.status == "pending"]
    unmarked = [q for q in homework.written if any(q.name not in scores for scores in pending)]
    names, possible = [q.name for q in unmarked], homework.points - sum(q.points for q in unmarked)
    if unmarked:
        points = {g.student.id: _sum_without(names, g.scores) for g in _with_scores(grades)}
    else:
        points = {grade.student.id: score for grade in grades if (score := grade.score) is not None}
    return ClassTotals(points if possible else {}, possible, names)


def question_figures(
    question: Question, scores: Sequence[dict[str, float]], unmarked: Collection[str] = ()
) -> QuestionFigures:
    """Discrimination is the correlation with the sum of the other questions."""
    scores = [each for each in scores if question.name in each]
    if question.name in unmarked or not scores:
        return QuestionFigures(len(scores))
    own = [each[question.name] for each in scores]
    rest = [_sum_without([question.name, *unmarked], each) for each in scores]
    is_sound = len(own) >= FEWEST_FOR_DISCRIMINATION and len(set(own)) > 1 and len(set(rest)) > 1
    discrimination = statistics.correlation(own, rest) if is_sound else None
    return QuestionFigures(len(own), statistics.fmean(own) / question.points, discrimination)


def _with_scores(grades: Sequence[Grade]) -> list[Grade]:
    return [grade for grade in grades if grade.status in ("graded", "pending") and grade.scores]


def _sum_without(questions: Collection[str], scores: dict[str, float]) -> float:
    return round(sum(points for name, points in scores.items() if name not in questions), 6)


def common_mistakes(homework: Homework, grades: Sequence[Grade]) -> dict[str, list[Occurrence]]:
    """Known mistakes and the causes that hints found, by title, the commonest first."""
    question_of = {a.name: q.name for q in homework.questions for a in q.answers}
    found = defaultdict(list)
    for grade in grades:
        for name, answer in grade.scorecard.answers.items() if grade.scorecard else ():
            if title := _own_slip(answer):
                place = (question_of[name], name)
                found[title].append(Occurrence(grade.student, *place, answer.quotes))
    students = {title: len({each.student.id for each in found[title]}) for title in found}
    return dict(sorted(found.items(), key=lambda item: (-students[item[0]], item[0])))


def _own_slip(answer: Verdict) -> str:
    """An answer that only suffered from an earlier slip would crowd out the slips themselves."""
    is_knock_on = answer.outcome == "follow-through" or (answer.blocked_by and not answer.quotes)
    return answer.mistake or ("" if is_knock_on else answer.cause)


def _gain(change: Change) -> float:
    """Sorts the losses first, since those are the changes that students ask about."""
    return math.inf if change.before is None else (change.after or 0) - change.before


def _agreements(
    homework: Homework, grades: Sequence[Grade]
) -> Iterator[tuple[Question, MarkersAgreement]]:
    for question in homework.questions:
        results = (g.written[question.name] for g in grades if question.name in g.written)
        if question.written and (agreement := markers_agreement(results, question.written)):
            yield question, agreement


def report_page(graded: ClassGrades, homework: Homework) -> str:
    """The report. Its links lead to the pages in `staff/` beside it."""
    grades = graded.grades
    totals, scores = class_totals(grades, homework), [g.scores for g in _with_scores(grades)]
    points = list(totals.points.values())
    bins = Counter(min(int(BINS * each / totals.possible), BINS - 1) for each in points)
    counted = [question for question in homework.questions if question.points and scores]
    names, sections = Counter(grade.student.name for grade in grades), defaultdict(list)
    for student in (grade.student for grade in grades):
        sections[student.section].append(totals.points.get(student.id))
    return render(
        TEMPLATES,
        "report.html",
        homework=homework,
        grades=grades,
        students={grade.student.id: grade.student for grade in grades},
        notes=graded.notes,
        attention=needing_attention(graded),
        changes=sorted(graded.changes, key=_gain),
        statuses=Counter(grade.status for grade in grades),
        totals=totals,
        median=statistics.median(points) if points else None,
        bins=[bins[place] for place in range(BINS)],
        sections=sorted(sections.items()) if any(sections) else [],
        namesakes={name for name, count in names.items() if name and count > 1},
        scored=len(scores),
        questions=[(q, question_figures(q, scores, totals.unmarked)) for q in counted],
        fewest_for_discrimination=FEWEST_FOR_DISCRIMINATION,
        mistakes=list(common_mistakes(homework, grades).items()),
        agreements=list(_agreements(homework, grades)),
        with_pages={grade.student.id for grade in grades if grade.status != "missing"},
    )
