"""Gives each new student a table. Tables that were issued before stay as they are."""

from dataclasses import dataclass, field

from autograder.coursework.kinds import Value
from autograder.coursework.tables import PRACTICE_ID, parse_table
from autograder.folder import layout
from autograder.folder.issued import IssuedFolder
from autograder.homework.declarations import Homework
from autograder.homework.key import Key
from autograder.homework.recipe import Unsuitable
from autograder.issuing.own_table import read_own_table
from autograder.issuing.practice import deal_practice_table
from autograder.issuing.request import Request
from autograder.issuing.variants import Dealer
from autograder.lms.students import Directory
from raterlib.errors import UserError


@dataclass
class Dealt:
    """Every table of the class, as CSV, and each student's row of key.csv."""

    example: str
    notes: list[str]
    tables: dict[str, str] = field(default_factory=dict)
    keys: dict[str, dict[str, Value]] = field(default_factory=dict)
    practice: str | None = None


def deal_tables(request: Request, before: IssuedFolder, now: IssuedFolder) -> Dealt:
    """Deal from the whole homework as its author wrote it, whatever was chosen or set since."""
    whole, manifest = now.source.homework, now.manifest
    dealer = Dealer(whole)
    dealt = Dealt(*_example(request, dealer, before))
    manifest.one_table |= request.data is not None
    example_key = _checked_key(whole, dealt.example, layout.EXAMPLE_TABLE)
    dealer.take_note_of(example_key)
    keys: dict[str, Key] = {}
    for id_ in (student.id for student in before.students):
        table = dealt.tables[id_] = before.table(id_)
        keys[id_] = example_key if manifest.one_table else _checked_key(whole, table, id_)
        dealer.take_note_of(keys[id_])
    # In order of id, so that the roster's order can't decide who draws again after a clash.
    for id_ in sorted({student.id for student in now.students} - keys.keys()):
        own = None if manifest.one_table else dealer.deal(manifest.seed, id_)
        dealt.tables[id_], keys[id_] = own or (dealt.example, example_key)
    asked = now.issued_homework.answers
    for id_, key in keys.items():
        dealt.keys[id_] = {c: v for c, v in key.columns.items() if c.partition("[")[0] in asked}
    if manifest.practice:
        if Directory(now.students).with_alias(PRACTICE_ID):
            raise UserError(f"A student has the id {PRACTICE_ID!r}, so give --no-practice.")
        dealt.practice = deal_practice_table(whole, [example_key, *keys.values()])
    return dealt


def _example(request: Request, dealer: Dealer, before: IssuedFolder) -> tuple[str, list[str]]:
    if before.students and before.manifest.one_table:
        example = before.table(before.students[0].id)
    else:
        example = before.example_table() if before.students else dealer.deal_default()[0]
    if request.data is None:
        return example, []
    own, notes = read_own_table(request.data, dealer.homework, example)
    if before.students and not (before.manifest.one_table and own == example):
        raise UserError(
            f"The students in {request.out} already have other data, which never changes. "
            "Give --out a new folder."
        )
    return own, notes


def _checked_key(homework: Homework, table: str, name: str) -> Key:
    key = Key(homework, parse_table(table))
    try:
        homework.recipe.check(key.facts)
    except Unsuitable as reason:
        raise UserError(f"The table issued as {name} no longer suits: {reason}.") from None
    return key
