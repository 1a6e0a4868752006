"""The instructor's report: what needs attention first, then how the class did."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from autograder.flags import ROUTINE, Flag
from autograder.homework.declarations import Homework, Question
from autograder.scoring.grade import ClassGrades, Grade, Status
from raterlib.pages import render

BINS = 10
FIRST = ("grader-error", "unreadable", "unmatched", Flag.TIMED_OUT, Flag.CLASSMATES_NUMBERS)


@dataclass(frozen=True)
class Attention:
    kind: Status | Flag | Literal["unmatched"]
    who: str
    text: str
    grade: Grade | None = None


@dataclass(frozen=True)
class QuestionFigures:
    question: Question
    # The mean share of the points.
    difficulty: float
    # Correlation with the rest of the homework; None where either doesn't vary.
    discrimination: float | None


@dataclass(frozen=True)
class CommonMistake:
    title: str
    students: int
    answers: list[str]


def needing_attention(graded: ClassGrades) -> list[Attention]:
    items = [Attention("unmatched", name, reason) for name, reason in graded.intake.unmatched]
    for grade in graded.grades:
        who = grade.student.name or grade.student.id
        if grade.status in ("unreadable", "grader-error"):
            items.append(Attention(grade.status, who, grade.reason, grade))
        flags = {flag: text for flag, text in grade.flags.items() if flag not in ROUTINE}
        items.extend(Attention(flag, who, text, grade) for flag, text in flags.items())
    return sorted(items, key=lambda i: ((*FIRST, i.kind).index(i.kind), i.kind, i.who))


def question_figures(question: Question, scores: Sequence[dict[str, float]]) -> QuestionFigures:
    own = [score[question.name] for score in scores]
    rest = [round(sum(score.values()) - score[question.name], 6) for score in scores]
    varies = len(set(own)) > 1 and len(set(rest)) > 1
    return QuestionFigures(
        question,
        difficulty=statistics.fmean(own) / question.points,
        discrimination=statistics.correlation(own, rest) if varies else None,
    )


def common_mistakes(grades: Sequence[Grade]) -> list[CommonMistake]:
    students: Counter[str] = Counter()
    answers: defaultdict[str, set[str]] = defaultdict(set)
    for result in (grade.scorecard for grade in grades if grade.scorecard):
        made = {name: answer.mistake for name, answer in result.answers.items() if answer.mistake}
        students.update(set(made.values()))
        for name, title in made.items():
            answers[title].add(name)
    ranked = sorted(students.items(), key=lambda item: (-item[1], item[0]))
    return [CommonMistake(title, count, sorted(answers[title])) for title, count in ranked]


def report_page(graded: ClassGrades, homework: Homework, notes: Sequence[str]) -> str:
    totals = [grade.score for grade in graded.grades if grade.score is not None]
    scores = [grade.scores for grade in graded.grades if grade.scorecard]
    bins = Counter(min(int(BINS * total / homework.points), BINS - 1) for total in totals)
    return render(
        "autograder.reports",
        "report.html",
        homework=homework,
        grades=graded.grades,
        notes=notes,
        attention=needing_attention(graded),
        statuses=Counter(grade.status for grade in graded.grades),
        mean=statistics.fmean(totals) if totals else None,
        median=statistics.median(totals) if totals else None,
        bins=[bins[place] for place in range(BINS)],
        questions=[question_figures(q, scores) for q in homework.questions if scores and q.points],
        mistakes=common_mistakes(graded.grades),
    )
