"""A simulated class's tables for each built-in homework, dealt once for all the tests."""

from functools import cache

from autograder.homework import Choice
from autograder.homework.loading import find_homework, load_homework
from autograder.issuing.variants import Dealer

VARIANTS = 200


@cache
def variants(name):
    """The homework, its tables as CSV, and their keys."""
    homework = load_homework(find_homework(name)).homework
    dealer = Dealer(homework)
    tables, keys = zip(*(dealer.deal("variants", f"s{n}") for n in range(VARIANTS)), strict=True)
    return homework, tables, keys


def is_computed(answer):
    """Whether its known mistakes are slips in code, and not wrong options."""
    return bool(answer.mistakes) and not isinstance(answer.kind, Choice)
