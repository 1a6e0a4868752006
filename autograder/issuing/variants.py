"""Deals each student a table that tells the story and keeps the known mistakes apart."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from autograder.coursework.kinds import Malformed, Value
from autograder.coursework.tables import PRACTICE_ID, parse_table
from autograder.homework.declarations import Answer, Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Pool, Unsuitable, as_csv
from autograder.issuing.main_numbers import APART, MainNumbers
from raterlib.errors import UserError

# For each student, this many panels are drawn in search of a flawless one before the best will do.
SEARCH = 20
# After this many fruitless draws in a row, the search for a new panel or a rarer number ends.
PATIENCE = 1_000
ABOUT_SIMULATED = (
    "The data is simulated, and your table is yours alone: compare methods with a classmate, "
    "not numbers."
)
ABOUT_PANELS = (
    "The data comes from your instructor, with the names hidden. Each student is dealt their own "
    "selection from it: compare methods with a classmate, not numbers."
)


class Purpose(Enum):
    """What a table is dealt for."""

    EXAMPLE = auto()
    PRACTICE = auto()
    STUDENT = auto()


def _generator(seed: str, name: str) -> np.random.Generator:
    digest = hashlib.sha256(f"{seed}\0{name}".encode(errors="replace")).digest()
    return np.random.default_rng(int.from_bytes(digest, "big"))


def _rounded(key: Key) -> str:
    """The whole key as a student would type it. Rounding twice makes 0.31249999 equal 0.3125."""
    values = key.columns.values()
    return repr([round(round(v, 9), 3) if isinstance(v, float) else v for v in values])


def _confusable_mistake(key: Key, answer: Answer) -> str | None:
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
    """Deals tables, no two with the same whole key, and few with the same main number."""

    # The tables that students can see, and whose main numbers they must therefore not get.
    PUBLIC = frozenset([Purpose.EXAMPLE, Purpose.PRACTICE])

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        # What the handout says of where its table comes from.
        self.about = ABOUT_SIMULATED
        self.numbers = MainNumbers(homework)
        self._dealt: Counter[str] = Counter()
        self._to_separate = [a for a in homework.answers.values() if a.has_key and a.mistakes]

    def take_note_of(self, key: Key, purpose: Purpose = Purpose.STUDENT) -> None:
        """Count a table as dealt, so that later ones differ from it."""
        self._dealt[_rounded(key)] += 1
        if purpose is Purpose.STUDENT:
            self.numbers.add(key)
        elif purpose in self.PUBLIC:
            self.numbers.public.append(key)

    def adopt(self, table: str, name: str, purpose: Purpose) -> Key:
        """Check a table that was issued before or given, and count it as dealt."""
        try:
            key = Key(self.homework, parse_table(table))
            self.homework.recipe.check(key.facts)
        except Unsuitable as reason:
            raise UserError(f"The table issued as {name} no longer suits: {reason}.") from None
        self.take_note_of(key, purpose)
        return key

    def notes(self) -> list[str]:
        """What the instructor should know about the tables dealt so far."""
        return []

    def deal_default(self) -> tuple[str, Key]:
        return self._deal(_generator("default", self.homework.name), Purpose.EXAMPLE)

    def deal_practice(self) -> tuple[str, Key]:
        return self._deal(_generator(PRACTICE_ID, self.homework.name.casefold()), Purpose.PRACTICE)

    def deal(self, seed: str, student_id: str) -> tuple[str, Key]:
        return self._deal(_generator(seed, student_id.casefold()), Purpose.STUDENT)

    def first_draw(self, seed: str, student_id: str) -> pd.DataFrame:
        return self.homework.recipe.draw_table(_generator(seed, student_id.casefold()))

    def _deal(self, generator: np.random.Generator, purpose: Purpose) -> tuple[str, Key]:
        recipe, is_student = self.homework.recipe, purpose is Purpose.STUDENT
        reasons: Counter[str] = Counter()
        if recipe.draw is None:
            raise UserError(f"That needs simulated tables, but {self.homework.name} has no `draw`.")
        for draws in range(recipe.most_draws):
            table = recipe.draw_table(generator) if is_student else recipe.draw(generator)
            key = Key(self.homework, table)
            if reason := self._objection(key, purpose, is_patient=draws < PATIENCE):
                reasons[reason] += 1
                continue
            csv, cells = as_csv(table), table.to_numpy()
            # Students and the grader read the CSV, in which only whole numbers are surely exact.
            if cells.dtype.kind != "i" and parse_table(csv).to_numpy().tolist() != cells.tolist():
                key = Key(self.homework, parse_table(csv))
            self.take_note_of(key, purpose)
            return csv, key
        counts = "; ".join(f"{count} {reason}" for reason, count in reasons.most_common(3))
        raise UserError(f"None of {recipe.most_draws} drawn tables suits the homework: {counts}.")

    def _objection(self, key: Key, purpose: Purpose, is_patient: bool) -> str | None:
        recipe = self.homework.recipe
        # These come first, as they are cheap and a recipe's check may be slow.
        if name := self.numbers.kept_by_a_slip(key):
            return f"let a slip give the right {name} (see `slips`)"
        if purpose is Purpose.STUDENT and (reason := self.numbers.objection(key, is_patient)):
            return reason
        try:
            recipe.check(key.facts)
        except Unsuitable as reason:
            return f"failed the check ({reason})"
        if not recipe.tells_story(key.facts) or (
            purpose is Purpose.EXAMPLE and not recipe.suits_default(key.facts)
        ):
            return "did not tell the story"
        for answer in self._to_separate:
            if title := _confusable_mistake(key, answer):
                return f'had "{title}" too near another value of {answer.name} (see `separable`)'
        return "repeated a classmate's key" if _rounded(key) in self._dealt else None


class RankedPanel(NamedTuple):
    """One table that a pool can give. The best to deal next sorts first."""

    times_dealt: int
    # A mistake that passes can change a grade, so it is the worst flaw.
    passing_count: int
    shares_a_number: bool
    lacks_story: bool
    order_found: int
    key: Key
    table: str
    passing_mistakes: tuple[str, ...]

    @property
    def is_flawed(self) -> bool:
        return bool(self.passing_mistakes) or self.shares_a_number or self.lacks_story


class PanelDealer(Dealer):
    """Deals panels of a class's own raters.

    Real ratings can't be drawn again until they tell the story, and they give only so many
    panels. So it deals the least flawed panel that nobody has, and repeats one only when it must.
    """

    # Students never see the example panel.
    PUBLIC = frozenset([Purpose.PRACTICE])

    def __init__(self, homework: Homework, pool: str) -> None:
        """`pool` is the class's ratings, as `read_own_data` gave them."""
        super().__init__(homework)
        if (own := homework.recipe.own) is None:
            raise UserError(
                "The tables are dealt from your class's ratings, but this version of "
                f"{homework.name} has no `own` in its Recipe to deal them with."
            )
        cells = parse_table(pool).to_numpy(dtype=float)
        end = cells.shape[1] - len(own.references)
        self._own, self._pool = own, Pool(cells[:, 0], cells[:, 1:end], cells[:, end:])
        self.about = f"{ABOUT_PANELS} {own.about(self._pool)}".strip()
        self._stock: list[RankedPanel] = []
        self._seen: set[bytes] = set()
        self._keys_in_stock: set[str] = set()
        self._fruitless_draws = 0
        self._reasons: Counter[str] = Counter()
        self._given_to_students: list[RankedPanel] = []

    def notes(self) -> list[str]:
        given, notes = self._given_to_students, []
        if repeated := sum(panel.times_dealt > 0 for panel in given):
            notes.append(
                f"The ratings give only {len(self._stock)} different tables, so {repeated} of "
                f"{len(given)} new students got one that was already dealt."
            )
        passing = Counter(title for p in given for title in dict.fromkeys(p.passing_mistakes))
        notes += [
            f"On {count} of {len(given)} new tables, a student who {title} gets nearly the right "
            "value, and so may keep the points."
            for title, count in passing.most_common()
        ]
        return notes

    def _deal(self, generator: np.random.Generator, purpose: Purpose) -> tuple[str, Key]:
        if purpose is Purpose.PRACTICE:  # everyone sees it, so it is always simulated
            return super()._deal(generator, purpose)
        draws = 0
        while self._fruitless_draws < PATIENCE and not self._has_one_to_deal(draws >= SEARCH):
            self._draw(generator)
            draws += 1
        if not (panel := self._best()):
            reasons = "; or ".join(reason for reason, _ in self._reasons.most_common(2))
            raise UserError(f"No panel of these raters can support the questions: {reasons}.")
        key = Key(self.homework, parse_table(panel.table))
        self.take_note_of(key, purpose)
        if purpose is Purpose.STUDENT:
            self._given_to_students.append(panel)
        return panel.table, key

    def _has_one_to_deal(self, even_if_flawed: bool) -> bool:
        best = self._best()
        return best is not None and not best.times_dealt and (even_if_flawed or not best.is_flawed)

    def _best(self) -> RankedPanel | None:
        """Ranks go stale as tables are dealt, so the top one is updated until it stays on top."""
        while self._stock:
            best = self._stock[0]
            now = best._replace(
                times_dealt=self._dealt[_rounded(best.key)],
                shares_a_number=bool(self.numbers.objection(best.key, is_patient=True)),
            )
            if now == best:
                return best
            heapq.heapreplace(self._stock, now)
        return None

    def _draw(self, generator: np.random.Generator) -> None:
        self._fruitless_draws += 1
        try:
            table = self._own.draw(generator, self._pool)
            if (cells := hashlib.sha256(table.to_numpy().tobytes()).digest()) in self._seen:
                return
            self._seen.add(cells)
            key = Key(self.homework, table)
            self.homework.recipe.check(key.facts)
            self._own.check(key.facts)
        except Unsuitable as reason:
            self._reasons[str(reason)] += 1
            return
        if (rounded := _rounded(key)) not in self._keys_in_stock:
            self._keys_in_stock.add(rounded)
            passing = tuple(self._passing_mistakes(key))
            lacks_story, order = not self.homework.recipe.tells_story(key.facts), len(self._stock)
            rank = (0, len(passing), False, lacks_story, order)
            heapq.heappush(self._stock, RankedPanel(*rank, key, as_csv(table), passing))
            self._fruitless_draws = 0

    def _passing_mistakes(self, key: Key) -> Iterator[str]:
        """The titles of the known mistakes that would be graded as right on this table."""
        for answer in self._to_separate:
            for mistake in (mistake for mistake in answer.mistakes if mistake.separable):
                # On real ratings, a mistake's formula may have no value.
                with suppress(ArithmeticError, Malformed):
                    value = key.mistaken(answer, mistake)
                    if answer.kind.same(value, key.expected(answer), key.tolerance(answer)):
                        yield mistake.title
