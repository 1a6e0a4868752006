"""Gives each new student a table. Tables that were issued before stay as they are."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from autograder.coursework.tables import PRACTICE_ID, parse_table
from autograder.files import csv_text
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.folder.storage import table_digest
from autograder.grades.batch import usable_cores
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import as_csv
from autograder.issuing.own_table import read_own_data
from autograder.issuing.reissuing import Request
from autograder.issuing.variants import Dealer, PanelDealer, Purpose
from autograder.lms.students import Directory
from raterlib.errors import UserError

# What is stored for a homework whose master reads its own files.
NO_TABLE = "\n"
ABOUT_ONE_TABLE = "The data comes from your instructor, and the whole class has the same table."
MOST_KEY_COLUMNS = 200


@dataclass(frozen=True)
class ClassTables:
    """Every table of the class as CSV, with what students and the instructor are told of them."""

    tables: dict[str, str]
    example: str
    # Students avoid its numbers even if the handout lacks it, since assignments/ makes it public.
    practice: str | None
    # The class's own ratings, where each table is a panel from them.
    pool: str | None
    key: str
    about: str
    notes: list[str]


def deal_tables(request: Request, before: IssuedFolder, now: IssuedFolder) -> ClassTables:
    """Deal from the whole homework as its author wrote it, whatever was chosen or set since."""
    whole, manifest = now.source.homework, now.manifest
    example, pool, notes = _given_data(request, before, now)
    dealer = Dealer(whole) if pool is None else PanelDealer(whole, pool)
    if example is None:
        example, example_key = dealer.deal_default()
    else:
        example_key = dealer.adopt(example, layout.EXAMPLE_TABLE, Purpose.EXAMPLE)
    tables = {student.id: before.table(student.id) for student in before.students}
    # In order of id, so that the roster's order can't decide who draws again after a clash.
    new = sorted({student.id for student in now.students} - tables.keys())
    if manifest.one_table:
        practice = _practice_table(dealer, before, now)
        tables |= dict.fromkeys(new, example)
        key = _key_file(now, dict.fromkeys(tables, example_key))
        return ClassTables(tables, example, practice, pool, key, ABOUT_ONE_TABLE, notes)
    if stored_key := manifest.master_key:
        # A run of the master costs a process. Most students keep their first draw, so those are
        # run now on every core, and dealing finds their values stored.
        drawn = [dealer.first_draw(manifest.seed, id_) for id_ in new]
        with ThreadPoolExecutor(usable_cores()) as threads:
            list(threads.map(whole.recipe.facts, [*map(parse_table, tables.values()), *drawn]))
        stored_key.values = dict(sorted(stored_key.values.items()))
    keys = {id_: dealer.adopt(table, id_, Purpose.STUDENT) for id_, table in tables.items()}
    practice = _practice_table(dealer, before, now)
    for id_ in new:
        tables[id_], keys[id_] = dealer.deal(manifest.seed, id_)
    notes += dealer.notes() + dealer.numbers.summary()
    return ClassTables(tables, example, practice, pool, _key_file(now, keys), dealer.about, notes)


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


def _given_data(
    request: Request, before: IssuedFolder, now: IssuedFolder
) -> tuple[str | None, str | None, list[str]]:
    """The example table and the class's own ratings, where either is stored or given, and notes."""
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
    return example, pool, notes


def _practice_table(dealer: Dealer, before: IssuedFolder, now: IssuedFolder) -> str | None:
    if now.manifest.practice and Directory(now.students).with_alias(PRACTICE_ID):
        raise UserError(f"A student has the id {PRACTICE_ID!r}, so give --no-practice.")
    if not (now.manifest.practice or dealer.homework.recipe.main_numbers):
        return None
    if not (stored := before.practice_tables):
        return dealer.deal_practice()[0]
    dealer.adopt(stored[0], PRACTICE_ID, Purpose.PRACTICE)
    return stored[0]


def _key_file(folder: IssuedFolder, keys: dict[str, Key]) -> str:
    """A table's labels may differ from student to student. A long table is left out."""
    answer_of = {c: c.partition("[")[0] for key in keys.values() for c in key.columns}
    sizes = Counter(answer_of.values())
    shown = {name for name in folder.issued_homework.answers if sizes[name] <= MOST_KEY_COLUMNS}
    columns = [column for column, answer in answer_of.items() if answer in shown]
    rows = ([s.id, *(keys[s.id].columns.get(c, "") for c in columns)] for s in folder.students)
    return csv_text([["student", *columns], *rows])
