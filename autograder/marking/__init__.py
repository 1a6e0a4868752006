"""Written answers: finding them, storing people's marks, and the page on which they are marked."""

from autograder.marking.settling import settle_written

__all__ = ["settle_written"]
