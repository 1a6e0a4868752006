"""The arithmetic and the flags of overrides. Every expected number was worked out on paper."""

from dataclasses import replace

import pytest

from autograder.flags import Flag
from autograder.folder.overrides import read_overrides
from autograder.folder.reported import Circumstances, ReportedGrade, ReportedRun
from autograder.grades.grade import Grade, WrittenResult
from autograder.grades.overriding import apply_overrides, circumstances
from raterlib.errors import UserError
from tests.grades.simple import HOMEWORK, MEMO, QUESTIONS, STUDENTS, attempt, folder_at, graded

# q1 has 7 of 10, q2 has 30 of 40, and q3 has 43 of 50.
EIGHTY = graded(a=1, c=30, d=43)
WITH_MEMO = replace(HOMEWORK, questions=[*QUESTIONS, MEMO])
HEADER = "student,question,points,note\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "overrides.csv").write_text(text, encoding="utf-8")
        return read_overrides(folder_at(tmp_path, **options))

    return read


@pytest.fixture
def apply(tmp_path, read):
    def apply(rows, grade=EIGHTY, made=None, **options):
        text = HEADER + "".join(f"ann,{row.strip()}\n" for row in rows.split(";") if row)
        last = ReportedRun(students={"ann": ReportedGrade(overrides=made or {})})
        folder = folder_at(tmp_path, **options)
        return apply_overrides([grade], read(text, **options), folder, last)[0]

    return apply


@pytest.mark.parametrize(
    ("rows", "score", "flag"),
    [
        ("total,+1.5", 81.5, ""),
        ("total,'+1", 81, ""),
        ("total,Add 1", 81, ""),
        ("total,-10", 70, ""),
        ("total,-10%", 70, ""),
        ("total,90%", 90, ""),
        ("total,100", 100, ""),
        ("total,+25", 100, "check-override"),
        ("total,-81", 0, "check-override"),
        ("total,0.5", 0.5, "check-override"),
        ("total,39", 39, "check-override"),
        ("total,40", 40, ""),
        ("total,set 5", 5, ""),
        ("total,0", 0, ""),
        ("total,excused", None, ""),
        ("Q2,25%", 60, ""),
        ("q1,-8", 73, "check-override"),
        ("a,0; a,+1; total,0.5; total,+1", 1.5, "check-override"),
        ("a,-2", 79, "check-override"),
        ("a,+4", 83, "check-override"),
        ("a,3; b,5", 81, ""),
        ("a,3; q1,-2; total,-7", 73, ""),
        ("q3,excused", 74, ""),  # 37 of the other 50
        ("a,EX", 82.29, ""),  # 79 of the other 96
        ("a,excused; c,excused", 87.5, ""),  # 49 of the other 56
        ("q1,excused; q2,excused; q3,excused", 100, ""),
        ("b,excused; q1,10", 83, "override-unused"),
        ("b,excused; q1,excused", 81.11, "override-unused"),  # 73 of the other 90
        ("b,excused; q1,+9", 81.91, "check-override"),  # 77 of the other 94
        ("total,-5,phone; total,-5,talking; total,add 2", 72, ""),
        ("q2,add 1; q2,20", 71, ""),
        ("total,90; total,90", 90, ""),
        ("total,extra 30", 110, ""),
        ("total,extra 5; total,bonus 3; total,+30", 108, "check-override"),
        ("b,extra credit 25", 105, ""),
        ("q3,extra 30; total,-1", 109, ""),
        ("q3,excused; q1,extra 5", 79, ""),
    ],
)
def test_each_way_of_changing_eighty_points(apply, rows, score, flag):
    grade = apply(rows)
    assert (grade.score, set(grade.flags)) == (score, {"overridden", *flag.split()})
    assert grade.status == ("excused" if score is None else "graded")


def test_every_doubt_is_told_and_a_question_without_points_hides_no_other(apply):
    note = apply("a,-2; q2,+20").flags["check-override"]
    assert note == "-2 would make a -1, so it was capped. +20 would make q2 50, so it was capped."
    grade = apply("q1,1; q3,+1", replace(EIGHTY, automatic={"q3": 0}))
    assert (
        grade.score == 1 and "The override of q1 changes nothing" in grade.flags["override-unused"]
    )


def test_an_answers_points_are_carried_into_its_question(apply):
    grade = apply("a,excused; b,extra 1")
    assert grade.answer_points == {"a": 3.29, "b": 7, "c": 30, "d": 43}
    assert grade.scores["q1"] == pytest.approx(10.29)
    assert apply("") == EIGHTY


@pytest.mark.parametrize(
    ("rows", "score", "penalty", "words"),
    [
        ("q1,10", 63, 20, "Late."),
        ("total,+5", 65, 20, "on top"),
        ("total,75", 75, 0, "replaces it"),
        ("q2,0; q3,0", 0, 20, "Late."),
    ],
)
def test_only_a_total_that_is_set_replaces_a_late_penalty(apply, rows, score, penalty, words):
    grade = apply(rows, replace(EIGHTY, penalty=20).flagged({Flag.LATE: "Late."}))
    assert (grade.score, grade.penalty) == (score, penalty) and words in grade.flags["late"]


@pytest.mark.parametrize(
    ("rows", "score"), [("total,70", 70), ("total,+5", None), ("q1,5", None), ("a,1", None)]
)
def test_without_a_notebook_only_a_total_that_is_set_gives_a_score(apply, rows, score):
    grade = apply(rows, Grade(STUDENTS[0]))
    assert (grade.score, list(grade.flags)) == (
        score,
        ["overridden" if score else "override-unused"],
    )


@pytest.mark.parametrize(
    ("rows", "marked", "settings", "score"),
    [
        ("", None, {}, None),
        ("memo,+1; total,+1", None, {}, None),
        ("memo,6", None, {}, 86),
        ("memo,+1", 4, {}, 85),
        ("", None, {"full_credit": ["memo"]}, 90),
    ],
)
def test_a_written_answer_is_pending_until_it_has_points(apply, rows, marked, settings, score):
    grade = replace(EIGHTY, written={"memo": WrittenResult(None, marked)})
    grade = apply(rows, grade, homework=WITH_MEMO, **settings)
    assert (grade.score, grade.status) == (score, "graded" if score else "pending")
    assert "override-unused" not in grade.flags


def test_what_an_override_was_made_in_view_of(apply):
    grade = apply("a,2,why; q2,35; total,90")
    assert circumstances(grade, "a") == Circumstances("2", "why", "files", 1)
    assert [circumstances(grade, name).points for name in ("q2", "total")] == [30, 86]
    assert circumstances(apply("total,9", Grade(STUDENTS[0])), "total") == Circumstances(
        "9", "", "", None
    )
    assert circumstances(apply("q1,9", graded(attempt(shares={}))), "q1").files is None


@pytest.mark.parametrize(
    ("typed", "then", "words"),
    [
        ("9", ("9", "why", "files", 7), ""),
        ("9", ("9", "why", "others", 7), "before the attempt that now counts"),
        ("9", ("9", "why", None, 7), ""),
        ("9", ("9", "why", "files", 5), "hides a change from 5 to 7"),
        ("9", ("9", "why", None, None), "from no score to 7"),
        ("9", ("9", "an older note", "others", 5), ""),
        ("+1", ("+1", "why", "files", 5), ""),
    ],
)
def test_an_override_is_flagged_when_things_change_beneath_it(apply, typed, then, words):
    edited = dict.fromkeys(["a", "total"], Circumstances("7", "", "files", 0))
    rows = f"q1,{typed},why; a,1; total,-1"
    grade = apply(rows, made=edited | {"q1": Circumstances(*then)})
    note = grade.flags.get("check-override", "")
    assert words in note and bool(words) == bool(note)


@pytest.mark.parametrize(("then", "rows"), [("+1", "q1,1"), ("+1, -2", "q1,1; q1,-2")])
def test_a_plus_sign_that_a_spreadsheet_dropped_stops_grading(apply, then, rows):
    with pytest.raises(UserError, match="drops the plus sign"):
        apply(rows, made={"q1": Circumstances(then, "", "files", 7)})


def test_the_student_reads_every_adjustment_and_its_note(read):
    rows = 'ann,q1,add 1,Neat\nANN@example.edu,q1,-2,No units\nbob,q1,1,"See q2, 3 lines down"\n'
    found = read("Student,Question,Points,Notes\n" + rows)
    ann, bob = found["ann"]["q1"], found["bob"]["q1"]
    assert (ann.words, ann.note) == ("added 1 point and took off 2 points", "Neat; No units")
    assert (bob.words, bob.note) == ("set this to 1 point", "See q2, 3 lines down")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("dan,q1,1,", "row 2: 'dan' is not on the roster"),
        ("ann,q13,1,", "'q13' is not one of a, b"),
        ("ann,q1,50,", "from 0 to 10"),
        ("ann,total,,late", "'' is not a number"),
        ("ann,q1,1,\nANN,q1,2,", "row 3: ann already has"),
        ("ann,q1,-1,\nann,q1,minus 1,", "already has"),
        ("ann,q1,excused,\nann,q1,+1,", "already has"),
        ("ann,q3,2,5", "Write 2.5"),
        ('ann,q1,1,Seen\nann,q2,1,"\nbob,q3,2,"\nbob,q1,1,', "row 3: a quotation mark"),
        ('ann,q1,1,"\nbob,total,excused,"', "row 2: a quotation mark"),
        ('ann,q1,1,"\nbob,q1,2,Seen', "quot"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(read, rows, words):
    with pytest.raises(UserError, match=words):
        read(f"{HEADER}{rows}\n")
