"""A student's feedback page."""

from autograder.flags import Flag
from autograder.folder.overrides import TOTAL
from autograder.homework.declarations import Homework
from autograder.scoring.grade import Grade
from raterlib.pages import render

# By outcome: the words that students read, and their colour.
OUTCOMES = {
    "correct": ("Correct", "good"),
    "follow-through": ("Follow-through", "part"),
    "mistake": ("Not correct", "bad"),
    "incorrect": ("Not correct", "bad"),
    "malformed": ("Wrong form", "bad"),
    "unanswered": ("Not answered", ""),
    "blocked": ("Blocked", "part"),
}


def other_id_note(grade: Grade) -> list[str]:
    note = "The student_id in your notebook is not yours. It was graded on your own table."
    return [note] if Flag.OTHER_ID in grade.flags else []


def feedback_page(grade: Grade, homework: Homework, show_expected: bool) -> str:
    return render(
        "autograder.reports",
        "feedback.html",
        grade=grade,
        scores=grade.scores,
        total_override=grade.overrides.get(TOTAL),
        notes=other_id_note(grade) + (grade.scorecard.notes if grade.scorecard else []),
        homework=homework,
        outcomes=OUTCOMES,
        show_expected=show_expected,
    )
