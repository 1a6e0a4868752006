"""What a homework's `questions.py` imports. See docs/writing-a-homework.md."""

from autograder.coursework.kinds import (
    Choice,
    Function,
    Grid,
    Number,
    Numbers,
    PValue,
    Record,
    ZerosAndOnes,
)
from autograder.homework.declarations import (
    Answer,
    Homework,
    Mistake,
    Question,
    Replay,
)
from autograder.homework.recipe import OwnRatings, Pool, Recipe, Unsuitable
from autograder.homework.written import Criterion, Written

__all__ = [
    "Answer",
    "Choice",
    "Criterion",
    "Function",
    "Grid",
    "Homework",
    "Mistake",
    "Number",
    "Numbers",
    "OwnRatings",
    "PValue",
    "Pool",
    "Question",
    "Recipe",
    "Record",
    "Replay",
    "Unsuitable",
    "Written",
    "ZerosAndOnes",
]
