"""The homework, as the autograder loads it."""

from autograder.homework import Homework

from . import memo, ordinary, runs, shuffles
from .recipe import RECIPE

HOMEWORK = Homework(
    name="seizures",
    title="Five minutes of EEG: how much evidence is that?",
    recipe=RECIPE,
    questions=[*ordinary.QUESTIONS, *runs.QUESTIONS, *shuffles.QUESTIONS, memo.QUESTION],
)
