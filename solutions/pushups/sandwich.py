"""Question 12: the student's own calls, and the kappa that must be NaN."""

import raterlib
from autograder.homework import Answer, Mistake, Number, Question, ZerosAndOnes

from .all_pairs import ZERO_OVER_ZERO

FOODS = 12

OUR_KAPPA = Answer(
    "our_kappa",
    Number(within=(-1, 1)),
    1,
    lambda facts, my_calls, neighbour_calls: raterlib.cohen_kappa(my_calls, neighbour_calls).value,
    hint="This is graded against the two lists that you typed. Pass them to agree as Series.",
    error_hints=ZERO_OVER_ZERO,
)

SANDWICH_KAPPA = Answer(
    "sandwich_kappa",
    Number(within=(-1, 1)),
    1,
    lambda facts: raterlib.cohen_kappa([0] * FOODS, [0] * FOODS).value,
    hint="Work out p_o and p_e for these two, and put them into the formula by hand.",
    error_hints=ZERO_OVER_ZERO,
    mistakes=[
        Mistake(
            "gave 1 where kappa is undefined",
            "They do agree on every food, but so would chance. Kappa asks how much of the room "
            "above chance they used. How much room is there?",
            lambda facts: 1,
        ),
        Mistake(
            "gave 0 where kappa is undefined",
            "The top of the fraction is indeed zero. Now look at the bottom.",
            lambda facts: 0,
        ),
    ],
)

WHY_ONE = Answer.multiple_choice(
    "why_mixed_is_one",
    3,
    right="a",
    hint="Both pairs have the same p_o. Work out p_e for each.",
    b=(
        "thought that mixed calls raise p_e",
        "Work out both values of p_e. Purists who guess at their own rate match every time, "
        "and nobody can match more often than that.",
    ),
    c=(
        "thought that only shared 1s count as agreement",
        "Kappa treats the two calls alike. If everyone swapped their 0s and 1s, p_o and p_e "
        "would stay as they are.",
    ),
    d=(
        "blamed the number of foods",
        "Give the purists a thousand foods, and work out p_o and p_e again. Does anything change?",
    ),
)

QUESTION = Question(
    "q12",
    "Is it a sandwich?",
    [
        Answer("my_calls", ZerosAndOnes(FOODS), 0, None),
        Answer("neighbour_calls", ZerosAndOnes(FOODS), 0, None),
        OUR_KAPPA,
        SANDWICH_KAPPA,
        WHY_ONE,
    ],
)
