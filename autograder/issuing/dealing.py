"""Gives each new student a table. Tables that were issued before stay as they are."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from autograder.coursework.kinds import Value
from autograder.coursework.tables import PRACTICE_ID, parse_table
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.storage import table_digest
from autograder.grades.batch import usable_cores
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Unsuitable, as_csv
from autograder.issuing.own_table import read_own_data
from autograder.issuing.practice_key import deal_practice_table
from autograder.issuing.reissuing import Request
from autograder.issuing.variants import Dealer, Purpose, dealer_for
from autograder.lms.students import Directory
from raterlib.errors import UserError

# What is stored for a homework whose master reads its own files.
NO_TABLE = "\n"


@dataclass
class Dealt:
    """Every table of the class, as CSV, and each student's row of key.csv."""

    example: str
    notes: list[str]
    # The class's own ratings, where each table is a panel from them.
    pool: str | None
    tables: dict[str, str] = field(default_factory=dict)
    keys: dict[str, dict[str, Value]] = field(default_factory=dict)
    # Students avoid its numbers even if the handout lacks it, since assignments/ makes it public.
    practice: str | None = None


def deal_tables(request: Request, before: IssuedFolder, now: IssuedFolder) -> Dealt:
    """Deal from the whole homework as its author wrote it, whatever was chosen or set since."""
    whole, manifest = now.source.homework, now.manifest
    dealt, dealer = _data(request, before, now)
    example_key = Key(whole, parse_table(dealt.example))
    # In order of id, so that the roster's order can't decide who draws again after a clash.
    new = sorted({s.id for s in now.students} - {s.id for s in before.students})
    if (stored_key := manifest.master_key) and not manifest.one_table:
        # A run of the master costs a process. Most students keep their first draw, so those are
        # run now on every core, and dealing finds their values stored.
        tables = [parse_table(before.table(student.id)) for student in before.students]
        tables += [dealer.first_draw(manifest.seed, id_) for id_ in new]
        with ThreadPoolExecutor(usable_cores()) as pool:
            list(pool.map(whole.recipe.facts, tables))
        stored_key.values = dict(sorted(stored_key.values.items()))
    keys: dict[str, Key] = {}
    for id_ in (student.id for student in before.students):
        table = dealt.tables[id_] = before.table(id_)
        keys[id_] = example_key if manifest.one_table else _checked_key(whole, table, id_)
        dealer.take_note_of(keys[id_])
    if manifest.practice and Directory(now.students).with_alias(PRACTICE_ID):
        raise UserError(f"A student has the id {PRACTICE_ID!r}, so give --no-practice.")
    if manifest.practice or whole.recipe.main_numbers:
        stored, taken = before.practice_tables, [example_key, *keys.values()]
        dealt.practice = stored[0] if stored else deal_practice_table(whole, taken)
        dealer.take_note_of(_checked_key(whole, dealt.practice, PRACTICE_ID), Purpose.PRACTICE)
    for id_ in new:
        own = None if manifest.one_table else dealer.deal(manifest.seed, id_)
        dealt.tables[id_], keys[id_] = own or (dealt.example, example_key)
    dealt.notes += dealer.notes() + ([] if manifest.one_table else dealer.numbers.summary())
    asked = now.issued_homework.answers
    for id_, key in keys.items():
        dealt.keys[id_] = {c: v for c, v in key.columns.items() if c.partition("[")[0] in asked}
    return dealt


def first_table(request: Request, before: IssuedFolder, homework: Homework) -> str:
    """Any one table that the homework could be issued with."""
    if before.students:
        return before.table(before.students[0].id)
    if homework.recipe.draw:
        return as_csv(Dealer(homework).first_draw("", ""))
    return (
        read_own_data(request.data, homework, "", request.reading).table
        if request.data
        else NO_TABLE
    )


def _data(request: Request, before: IssuedFolder, now: IssuedFolder) -> tuple[Dealt, Dealer]:
    """The example table and the class's own ratings, if any, and the dealer who goes with them."""
    whole, old = now.source.homework, before.manifest
    pool, example, notes = before.if_unchanged(layout.RATINGS), None, []
    if before.students:
        example = before.table(before.students[0].id) if old.one_table else before.example_table()
    if request.data:
        model = example or (Dealer(whole).deal_default()[0] if whole.recipe.draw else "")
        own = read_own_data(request.data, whole, model, request.reading)
        had = old.file_digests.get(layout.RATINGS) or (old.one_table and table_digest(model))
        if before.students and had != table_digest(own.table):
            raise UserError(
                f"The students in {request.out} already have other data, which never changes. "
                "Give --out a new folder."
            )
        now.manifest.one_table, notes = not own.is_pool, own.notes
        pool, example = (own.table, example) if own.is_pool else (None, own.table)
    if pool is None and layout.RATINGS in old.file_digests:
        raise UserError(
            f"{before.path / layout.RATINGS} is missing or was changed, and tables are dealt "
            "from it. Give --data the same file as before."
        )
    if example is None and whole.recipe.draw is None:
        now.manifest.one_table, example = True, NO_TABLE
    dealer = dealer_for(whole, pool)
    if example is None:
        return Dealt(dealer.deal_default()[0], notes, pool), dealer
    dealer.take_note_of(_checked_key(whole, example, layout.EXAMPLE_TABLE), Purpose.EXAMPLE)
    return Dealt(example, notes, pool), dealer


def _checked_key(homework: Homework, table: str, name: str) -> Key:
    try:
        key = Key(homework, parse_table(table))
        homework.recipe.check(key.facts)
    except Unsuitable as reason:
        raise UserError(f"The table issued as {name} no longer suits: {reason}.") from None
    return key
