"""Draws each student a table that tells the story and keeps the known mistakes apart."""

import hashlib
from collections import Counter

import numpy as np
import pandas as pd

from autograder.coursework.kinds import Value
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Unsuitable
from raterlib.errors import UserError

MAX_DRAWS = 5_000
# Two values this many tolerances apart can't both match one answer.
APART = 2


def as_csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, lineterminator="\n")


def _generator(seed: str, name: str) -> np.random.Generator:
    digest = hashlib.sha256(f"{seed}\0{name}".encode(errors="replace")).digest()
    return np.random.default_rng(int.from_bytes(digest, "big"))


def _rounded(key: Key) -> str:
    """The whole key as a student would type it."""
    return repr([round(v, 3) if isinstance(v, float) else v for v in key.columns.values()])


def confusable_mistake(key: Key, answer: Answer) -> str | None:
    """The first separable mistake that lies too near the right value, or an earlier mistake."""
    margin = APART * key.tolerance(answer)
    taken: list[Value] = [key.expected(answer)]
    for mistake in answer.mistakes:
        if mistake.separable:
            value = key.mistaken(answer, mistake)
            if any(answer.kind.same(value, other, margin) for other in taken):
                return mistake.title
            taken.append(value)
    return None


class Dealer:
    """Deals tables, no two with the same whole key."""

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self._dealt: set[str] = set()
        self._to_separate = [a for a in homework.answers.values() if a.has_key and a.mistakes]
        self._refusals: Counter[str] = Counter()

    def take_note_of(self, key: Key) -> None:
        self._dealt.add(_rounded(key))

    def deal_default(self) -> tuple[str, Key]:
        return self._deal(_generator("default", self.homework.name), is_default=True)

    def deal(self, seed: str, student_id: str) -> tuple[str, Key]:
        return self._deal(_generator(seed, student_id.casefold()), is_default=False)

    def _deal(self, generator: np.random.Generator, is_default: bool) -> tuple[str, Key]:
        reasons: Counter[str] = Counter()
        for _ in range(MAX_DRAWS):
            table = self.homework.recipe.draw(generator)
            key = Key(self.homework, table)
            if reason := self._objection(key, is_default):
                reasons[reason] += 1
                continue
            self.take_note_of(key)
            return as_csv(table), key
        counts = "; ".join(f"{count} {reason}" for reason, count in reasons.most_common(3))
        raise UserError(f"None of {MAX_DRAWS} drawn tables suits the homework: {counts}.")

    def _objection(self, key: Key, is_default: bool) -> str | None:
        recipe = self.homework.recipe
        try:
            recipe.check(key.facts)
        except Unsuitable as reason:
            return f"failed the check ({reason})"
        if not recipe.tells_story(key.facts) or (
            is_default and not recipe.suits_default(key.facts)
        ):
            return "did not tell the story"
        # Most tables are refused, so ask first where refusal is likeliest.
        for answer in sorted(self._to_separate, key=lambda answer: -self._refusals[answer.name]):
            if title := confusable_mistake(key, answer):
                self._refusals[answer.name] += 1
                return f'had "{title}" too near another value of {answer.name} (see `separable`)'
        return "repeated a classmate's key" if _rounded(key) in self._dealt else None
