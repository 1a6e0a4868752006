import csv
import dataclasses
import io
import itertools
import json

import msgspec
import openpyxl
import pytest

from autograder.lms.merging import merge_students
from autograder.lms.rosters import read_roster
from autograder.lms.students import Student
from raterlib.errors import UserError
from tests.lms.simulated import CLASS, EXPORTS, NAMESAKES, Person, write_export


@pytest.fixture
def roster(tmp_path):
    def roster(text):
        (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "roster.csv")

    return roster


@pytest.mark.parametrize("kind", EXPORTS)
def test_each_export_gives_the_class_and_no_test_student(tmp_path, kind):
    found = read_roster(write_export(kind, tmp_path))
    ids = [p.number if kind == "moodle-gradebook" else p.issued_id(kind) for p in CLASS]
    assert found.platform == kind.removesuffix("-gradebook")
    assert [student.id for student in found.students] == ids
    assert [student.name for student in found.students] == [person.name for person in CLASS]
    stored = json.dumps([dataclasses.asdict(student) for student in found.students])
    assert msgspec.json.decode(stored, type=list[Student]) == found.students


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_saved_through_a_spreadsheet_gives_the_same_class(tmp_path, roster, kind):
    expected = read_roster(write_export(kind, tmp_path)).students
    rows = [["Statistics 101"], [], *EXPORTS[kind](CLASS)]
    text, book = io.StringIO(), openpyxl.Workbook()
    csv.writer(text, delimiter=";", lineterminator="\n").writerows(rows)
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert roster(text.getvalue()).students == expected
    assert read_roster(tmp_path / "roster.xlsx").students == expected


@pytest.mark.parametrize("kind", EXPORTS)
def test_column_order_letter_case_and_a_total_row_change_nothing(tmp_path, roster, kind):
    expected = read_roster(write_export(kind, tmp_path))
    header, *body = EXPORTS[kind](CLASS)
    rows = [[heading.upper() for heading in header], *body, ["Total", 6]]
    text = io.StringIO()
    padded = (row + [""] * (len(header) - len(row)) for row in rows[:-1])
    csv.writer(text, lineterminator="\n").writerows([*(row[::-1] for row in padded), rows[-1]])
    found = roster(text.getvalue())
    assert (found.platform, found.students) == (expected.platform, expected.students)


def test_a_student_typed_into_a_canvas_export_is_not_dropped(roster):
    export = "Student,ID,SIS Login ID,Section\nPoints Possible,,,\nA,11.0,a,S\nB,,b,\n"
    students = roster(export).students
    assert [(s.id, s.platform_ids.get("canvas")) for s in students] == [("a", "11"), ("b", None)]
    with pytest.raises(UserError, match="line 5 has no login"):
        roster(export + "C,,,\n")


def test_students_may_type_their_login_number_or_email(tmp_path):
    first = read_roster(write_export("brightspace", tmp_path)).students[0]
    assert first.aliases == ("znandu", "0052001", "znandu@example.edu")


def test_translated_moodle_exports_are_known_by_their_shape(roster):
    worksheet = roster(
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Stand\n"
        'Teilnehmer/in71,Ada Mock,am@example.edu,-,,"20,00",Ja,-,-\n'
    )
    gradebook = roster(
        "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Kurs (Punkte),Geladen\n"
        "Ada,Mock,007,,,am@example.edu,-,1801700000\n"
    )
    email = "am@example.edu"
    assert worksheet.students == [Student(email, "Ada Mock", email, (email,), {"moodle": "71"})]
    assert (gradebook.platform, gradebook.students[0].aliases) == ("moodle", ("007", email))


def test_a_plain_list_with_canvass_words_keeps_its_own_ids(roster):
    found = roster("Student,ID,Section\nAda Mock,am,1\n")
    assert (found.platform, found.students[0].aliases) == ("plain", ("am",))


def test_an_alias_never_leads_to_two_students(roster):
    found = roster("id,email,login\na,lab@example.edu,b\nb,LAB@example.edu,c\n")
    assert [student.aliases for student in found.students] == [("a",), ("b", "c")]
    assert any("Lines 2 and 3 share 'lab@example.edu'" in note for note in found.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id\nab\nc\nAB\n", "lines 2 and 4 have the same id, 'ab'"),
        ("id,name\na,A\n,B\n", "line 3 has no id"),
        ("id\n../x\nCON\na:b\nend.\n", "line 2 .*line 3 .*line 4 .*line 5 .* file's name"),
        ("id\n1.23457E+11\n", "line 2 .* spreadsheet has rounded"),
        ("name\nAda Mock\n", "no column of ids"),
        ("am,Ada Mock,am@example.edu\nbm,Bo Mock,bm@example.edu\n", "no header"),
        ("id,name\n", "lists no students"),
    ],
)
def test_unusable_rosters_name_their_rows(roster, text, message):
    with pytest.raises(UserError, match=message):
        roster(text)


@pytest.mark.parametrize(("before", "after"), list(itertools.product(EXPORTS, repeat=2)))
def test_students_are_recognised_in_any_other_export(tmp_path, before, after):
    issued = read_roster(write_export(before, tmp_path)).students
    people = [Person("New", "Comer", "ncomer", 7), *reversed(CLASS[1:])]
    fresh = read_roster(write_export(after, tmp_path, people))
    merged = merge_students(issued, fresh)
    assert [s.id for s in merged] == [s.id for s in issued] + [fresh.students[0].id]
    assert merged[0] == dataclasses.replace(issued[0], dropped=True)
    for student, row in zip(merged[1:], reversed(fresh.students), strict=True):
        assert set(row.aliases) <= set(student.aliases)
        assert row.platform_ids.items() <= student.platform_ids.items()


def test_numbers_that_lost_their_zeros_are_the_same_students(roster):
    merged = merge_students(roster("id\n007\n08\n").students, roster("id\n7\n8\n08\n"))
    assert [student.aliases for student in merged] == [("007", "7"), ("08",), ("8",)]


def test_a_new_student_with_a_dropped_students_name_is_new(tmp_path):
    issued = read_roster(write_export("canvas", tmp_path, NAMESAKES[:1])).students
    merged = merge_students(issued, read_roster(write_export("canvas", tmp_path, NAMESAKES[1:])))
    assert [student.id for student in merged] == ["ssample", "s_sample2"]


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("id,name\n1,Ada Mock\n", "id,name\n1,Bo Fake\n", "was issued to Ada Mock"),
        ("id,name\na,Al Mock\nb,Al Mock\n", "email,name\nx@example.edu,Al Mock\n", "Can't tell"),
        ("id,sid\na,1\n", "id\na\n1\n", "both fit"),
        ("id\na\nb\n", "login,sid,name\na,b,Al\n", "different issued students"),
    ],
)
def test_merging_never_guesses(roster, before, after, message):
    with pytest.raises(UserError, match=message):
        merge_students(roster(before).students, roster(after))


CANVAS_SMITH = 'Student,ID,SIS Login ID,Section\n"Smith, John",41,jsmith,A\n'


def test_a_name_alone_never_joins_two_simulated_people(roster):
    merged = merge_students(roster(CANVAS_SMITH).students, roster("id,name\njsmith2,John Smith\n"))
    assert [student.aliases for student in merged] == [("jsmith",), ("jsmith2",)]
    assert not any(student.dropped for student in merged)


def test_the_advice_for_a_doubtful_name_works_both_ways(roster):
    issued = roster("id,name\ns1,John Smith\n").students
    with pytest.raises(UserError, match="the name fits, but no id does"):
        merge_students(issued, roster(CANVAS_SMITH))
    for advised, ids in (("s1,jsmith", ["s1"]), ("jsmith,", ["s1", "jsmith"])):
        linked = merge_students(issued, roster(f"id,login\n{advised}\n"))
        assert [student.id for student in merge_students(linked, roster(CANVAS_SMITH))] == ids


def test_a_new_name_and_section_are_taken_up(roster):
    renamed = roster('Student,ID,SIS Login ID,Section\n"Mock, Ada",41,amock,B\n')
    (student,) = merge_students(roster(CANVAS_SMITH).students, renamed)
    assert (student.id, student.name, student.section) == ("jsmith", "Ada Mock", "B")
