"""A homework of 100 points and grades for it, made directly, with nothing issued or run."""

from types import SimpleNamespace

from autograder.folder.settings import Settings
from autograder.grades.grade import Grade
from autograder.homework import Answer, Criterion, Homework, Number, Question, Recipe, Written
from autograder.lms.attempt import Attempt
from autograder.lms.students import Student
from autograder.scoring.scorecard import Scorecard, Verdict

WORTH = {"q1": {"a": 4, "b": 6}, "q2": {"c": 40}, "q3": {"d": 50}}
QUESTIONS = [
    Question(name, name, [Answer(a, Number(), most, lambda _: 1) for a, most in answers.items()])
    for name, answers in WORTH.items()
]
MEMO = Question("memo", "memo", written=Written([Criterion("clear", 10, "Is clear.")]))
HOMEWORK = Homework("simple", "Simple", Recipe(lambda _: None, lambda table: table), QUESTIONS)
STUDENTS = [Student("ann", aliases=("ann@example.edu",)), Student("bob")]


def folder_at(path, homework=HOMEWORK, **settings):
    return SimpleNamespace(
        path=path, homework=homework, students=STUDENTS, settings=Settings(**settings)
    )


def attempt(digest="files", student="ann", **more):
    return Attempt(f"{digest}.ipynb", student, digest=digest, **more)


def graded(of=None, **earned):
    """ann's grade, with full points for each answer that is not named."""
    points = {a: earned.get(a, most) for answers in WORTH.values() for a, most in answers.items()}
    scores = {name: sum(points[a] for a in answers) for name, answers in WORTH.items()}
    verdicts = {name: Verdict("correct", each) for name, each in points.items()}
    scorecard = Scorecard(scores, verdicts, [], [], {}, {})
    return Grade(STUDENTS[0], attempt=of or attempt()).scored(scorecard)
