"""The homework, as the autograder loads it."""

from autograder.homework import Homework

from . import all_pairs, memo, near_misses, panel, skill
from .recipe import RECIPE

HOMEWORK = Homework(
    name="forecasts",
    title="Storm warning! Does it matter who is on duty?",
    recipe=RECIPE,
    questions=[
        *skill.QUESTIONS,
        *near_misses.QUESTIONS,
        *all_pairs.QUESTIONS,
        *panel.QUESTIONS,
        memo.QUESTION,
    ],
)
