"""The tables in `results/`: grades.csv, answers.csv and changes.csv."""

from collections.abc import Iterable, Iterator, Sequence

from autograder.files import csv_text
from autograder.folder.reported import Change
from autograder.grades.grade import Grade
from autograder.homework.declarations import Homework

Rows = Iterator[list[object]]

LAST_COLUMNS = ["section", "handed_in", "late_penalty"]
CHANGES_HEADER = ["student", "before", "after", "why"]


def for_excel(rows: Iterable[Iterable[object]]) -> bytes:
    """Without a byte-order mark, Excel reads the file in a local code page and garbles names."""
    return csv_text(rows).encode("utf-8-sig", errors="replace")


def grade_rows(grades: Sequence[Grade], homework: Homework) -> Rows:
    questions = [question.name for question in homework.questions]
    yield ["student", "name", "status", "score", "possible", "flags", *questions, *LAST_COLUMNS]
    possible = shown(homework.points)
    for grade in grades:
        student, scores = grade.student, grade.scores
        summary = [grade.status, shown(grade.score), possible, " ".join(grade.flags)]
        yield [
            student.id,
            student.name,
            *summary,
            *(shown(scores.get(q)) for q in questions),
            student.section,
            grade.handed_in,
            shown(grade.penalty or None),
        ]


def answer_rows(grades: Sequence[Grade], homework: Homework) -> Rows:
    yield ["student", "question", "answer", "outcome", "points", "possible", "cause", "message"]
    declared = [(q.name, answer) for q in homework.questions for answer in q.answers]
    for grade in grades:
        id_, points, scores = grade.student.id, grade.answer_points, grade.scores
        judged = grade.scorecard.answers if grade.scorecard else {}
        for question, answer in declared if judged else ():
            found = judged[answer.name]
            worth = [shown(points[answer.name]), shown(answer.points)]
            yield [id_, question, answer.name, found.outcome, *worth, found.cause, found.message]
        for written in (q for q in homework.written if q.name in grade.written):
            name, mark = written.name, grade.written[written.name]
            outcome = "pending" if mark.earned is None else "marked"
            worth = [shown(scores.get(name)), shown(written.points)]
            yield [id_, name, name, outcome, *worth, "", mark.why]


def change_rows(changes: Sequence[Change]) -> Rows:
    for change in changes:
        yield [change.student, shown(change.before), shown(change.after), change.why]


def shown(points: float | None) -> str:
    return "" if points is None else f"{points:g}"
