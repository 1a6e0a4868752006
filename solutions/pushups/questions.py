"""The homework, as the autograder loads it."""

from autograder.homework import Homework

from . import all_pairs, intraclass, memo, sandwich, two_graders
from .recipe import RECIPE

HOMEWORK = Homework(
    name="pushups",
    title="No rep! Do the graders agree?",
    recipe=RECIPE,
    questions=[
        *two_graders.QUESTIONS,
        *all_pairs.QUESTIONS,
        *intraclass.QUESTIONS,
        sandwich.QUESTION,
        memo.QUESTION,
    ],
)
