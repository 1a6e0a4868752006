"""From markers' files to grades. The rubric gives advice 4, evidence 6 and long -1; q1 is 5."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from autograder.cli import grade
from autograder.grades.attempts import counting_grades
from autograder.marking.agreement import markers_agreement
from autograder.marking.mark_files import MarkFiles
from autograder.marking.settling import settle_written
from autograder.reports.feedback import Pages
from raterlib.errors import UserError
from tests.marking.essays import IDS, Essay, mark, session_of, view_of
from tests.support import copy_of, feedback_of, grade_class, grade_rows, linux_only

pytestmark = linux_only
COMMENT = '=1+1, "so";\n- très bien'


def students_of(session):
    return [task.grade.student.id for task in session.piles["memo"]]


def memo_points(folder, *students):
    grades, _ = settle_written(counting_grades(folder), folder)
    return [grades[IDS.index(student)].written["memo"].earned for student in students]


def regraded(folder, backend, *students):
    grade.run(backend, folder.path, [])
    rows = grade_rows(folder)
    return [(rows[student]["status"], rows[student]["score"]) for student in students]


def test_only_a_finished_mark_or_a_blank_ends_pending(folder, backend):
    mark(session := session_of(folder), "s00", "evidence", "long", comment=COMMENT)
    mark(session, "s01", "advice", done=False)
    mark(session, "s02", "long")
    assert regraded(folder, backend, "s00", "s01", "s02", "s03", "s30", "s31") == [
        *(("graded", "10"), ("pending", ""), ("graded", "5")),
        *(("pending", ""), ("graded", "5"), ("missing", "")),
    ]
    assert MarkFiles(folder).read()[0].comment == COMMENT
    assert ",\"'=1+1" in (folder.path / "marks" / "ada.csv").read_text(encoding="utf-8")
    assert "très bien" in feedback_of(folder, "s00")
    assert "Gives advice" not in feedback_of(folder, "s01")


def test_a_changed_answer_needs_marking_again_and_an_unchanged_one_does_not(folder, backend):
    session = session_of(folder)
    for student in ("s00", "s01"):
        mark(session, student, "advice")
    same = Essay(folder, view_of(session, "s00").task.answer.pieces[0].content)
    same.cell("mean = ")["source"] = "mean = 0"
    files = {"s00.ipynb": same.data(), "s01.ipynb": Essay(folder, "Better.").data()}
    rows = grade_class(folder, files, backend)
    assert (rows["s00"]["score"], rows["s01"]["status"]) == ("4", "pending")
    assert "answer has changed" in (folder.path / "results" / "report.html").read_text()
    assert view_of(session_of(folder), "s01").is_open


def test_a_returned_notebook_handed_in_again_keeps_its_mark_and_its_blank(folder, backend):
    mark(session := session_of(folder), "s00", "advice", comment="More, please.")
    assert memo_points(folder, "s00", "s30") == [4, 0]
    grades = [each for each in counting_grades(folder) if each.student.id in ("s00", "s30")]
    grades, _ = settle_written(grades, folder)
    kept = {g.student.id: (folder.path / g.attempt.path).read_bytes() for g in grades}
    files = {f"{g.student.id}.ipynb": Pages(folder).notebook(g, kept[g.student.id]) for g in grades}
    cells = json.loads(files["s00.ipynb"])["cells"]
    place = next(n for n, cell in enumerate(cells) if "More, please." in cell["source"])
    assert "end of answer to memo" in cells[place - 1]["source"]
    rows = grade_class(folder, files, backend)
    assert [rows[student]["score"] for student in ("s00", "s30")] == ["9", "5"]
    assert not view_of(session, "s00").is_open


def test_a_groups_answer_is_marked_once_for_all_its_members(folder, monkeypatch):
    grades = counting_grades(folder)
    grades[1] = replace(grades[1], notebook=grades[0].notebook, shared_table="s00")
    monkeypatch.setattr("autograder.marking.session.counting_grades", lambda _: grades)
    session = session_of(folder)
    assert len(students_of(session)) == 29
    mark(session, "s00", "evidence")
    grades, _ = settle_written(grades, folder)
    assert [each.written["memo"].earned for each in grades[:3]] == [6, 6, None]


def test_markers_work_apart_and_a_difference_waits_for_a_final_mark(folder, tmp_path):
    apart = copy_of(folder, tmp_path / "apart")
    ada, ben = session_of(folder), session_of(apart, "ben")
    for student, bens in (("s00", "advice"), ("s01", "evidence")):
        mark(ada, student, "advice")
        mark(ben, student, bens)
    mark(ben, "s02", "advice")
    shutil.copy(apart.path / "marks" / "ben.csv", folder.path / "marks" / "ben (1).csv")
    mark(ben, "s02", "evidence")
    shutil.copy(apart.path / "marks" / "ben.csv", folder.path / "marks")
    assert memo_points(folder, "s00", "s01", "s02") == [4, None, 6]
    assert [view_of(ada, s).is_open for s in ("s00", "s01", "s02")] == [False, True, False]
    mark(ada, "s01", "advice", "evidence")
    assert memo_points(folder, "s01") == [10]


def test_sections_and_parts_divide_the_class(heights):
    assert sorted(students_of(session_of(heights, sections=["b"]))) == IDS[1:30:2]
    parts = [students_of(session_of(heights, part=part, parts=3)) for part in (1, 2, 3)]
    assert [len(part) for part in parts] == [10, 10, 10]
    assert sorted(student for part in parts for student in part) == IDS[:30]
    assert students_of(session_of(heights)) != IDS[:30]
    assert students_of(session_of(heights, student="S07")) == ["s07"]
    with pytest.raises(UserError, match="The sections are 'A', 'B'"):
        session_of(heights, sections=["C"])


def test_a_second_marker_is_blind_changes_no_score_and_is_compared(folder, backend):
    ada, cam = session_of(folder), session_of(folder, "cam", sample=10)
    sample = students_of(cam)
    first, second = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 1, 1, 0, 0, 0]
    for student, adas, cams in zip(sample, first, second, strict=True):
        mark(ada, student, *["advice"] * adas, comment="From Ada.")
        assert (view_of(cam, student).result.history, cam.comment_lines("memo")) == ((), {})
        mark(cam, student, *["advice"] * cams)
    assert students_of(session_of(folder, "cam", sample=10)) == sample
    assert not set(students_of(session_of(folder, "ada", sample=25))) & set(sample)
    assert [score for _, score in regraded(folder, backend, *sample)] == ["9"] * 5 + ["5"] * 5
    assert sum(each.state == "differs" for each in ada.views(ada.piles["memo"])) == 3

    mark(ada, sample[4])  # a final mark, which must not improve the agreement
    found = markers_agreement(
        (each.result for each in ada.views(ada.piles["memo"])), folder.homework.written[0].written
    )
    kappa = cohens_kappa(np.array([[4, 1], [2, 3]])).kappa
    assert found.same_points == 7
    assert [row.kappa for row in found.criteria] == [f"{kappa:.3f}", "undefined", "undefined"]
    # By hand, in units of 4 points: the mean squares are 3.45 / 9, 0.05 and 1.45 / 9.
    assert found.icc == f"{(2 / 9) / (4.9 / 9 + 2 * (0.05 - 1.45 / 9) / 10):.3f}"
    report = (folder.path / "results" / "report.html").read_text()
    assert f"<b>{found.icc}</b>" in report
    assert "cam gave 0.4 points more than ada" in report


def test_a_first_marker_who_comes_later_is_blind_too(folder):
    student = students_of(cam := session_of(folder, "cam", sample=2))[0]
    mark(cam, student, "advice", comment="For the staff.")
    view = view_of(ada := session_of(folder), student)
    assert (view.role, view.result.history, view.is_open) == ("first", (), True)
    assert ada.comment_lines("memo") == {}


def test_a_finished_mark_is_replaced_only_on_purpose_and_is_kept(folder):
    ada, prof = session_of(folder), session_of(folder, "prof")
    mark(ada, "s00", "advice", done=False)
    assert view_of(ada, "s00").state == "begun"
    mark(ada, "s00", "advice")
    before = view_of(ada, "s00").seen
    assert mark(prof, "s00", "advice", "evidence")
    assert not mark(ada, "s00", "long", seen=before)
    view = view_of(ada, "s00")
    assert (view.state, view.result.earned, view.start.marker) == ("correcting", 10, "prof")
    assert (view.draft.met, view.has_stale_draft) == (("long",), True)
    assert mark(ada, "s00", "evidence", "advice", seen=before)  # it changes nothing
    assert view_of(ada, "s00").state == "marked"
    assert mark(ada, "s00", "evidence", done=False)
    assert view_of(ada, "s00").start.met == ("evidence",)
    assert mark(ada, "s00", "evidence")
    assert view_of(prof, "s00").result.earned == 6
    assert [(each.marker, each.role, each.done) for each in ada.files.read()] == [
        *(("ada", "first", True), ("prof", "final", True), ("ada", "final", True))
    ]


def test_final_marks_made_in_two_copies_wait_for_someone_who_has_seen_both(folder, tmp_path):
    mark(session_of(folder), "s00", "advice")
    apart = copy_of(folder, tmp_path / "apart")
    mark(prof := session_of(folder, "prof"), "s00", "evidence")
    mark(session_of(apart, "ben"), "s00")
    shutil.copy(apart.path / "marks" / "ben.csv", folder.path / "marks")
    assert (view_of(prof, "s00").state, view_of(prof, "s00").result.earned) == ("conflict", None)
    mark(prof, "s00", "evidence")
    assert view_of(prof, "s00").result.earned == 6


def test_a_file_from_before_the_seen_column_and_a_clock_that_was_ahead(folder):
    digest = view_of(ada := session_of(folder), "s00").task.answer.digest
    (folder.path / "marks").mkdir()
    for name, met, time in (("ada", "advice,evidence", 2098), ("ben", "evidence,advice", 2099)):
        (folder.path / "marks" / f"{name}.csv").write_text(
            "student,question,met,not_met,comment,done,role,marker,time,answer\n"
            f"s00,memo,{met} long,,yes,final,{name},{time}-01-01T00:00:00.000+00:00,{digest}\n"
        )
    assert view_of(ada, "s00").result.earned == 6
    mark(ada, "s00", "advice", "evidence")
    assert [mark.time[:4] for mark in ada.files.read()] == ["2098", "2099", "2099"]
    assert view_of(ada, "s00").result.earned == 10


def test_with_ten_keys_taken_a_line_of_comment_gets_one_when_it_is_used_again(folder):
    ada = session_of(folder)
    mark(ada, "s00", comment="\n".join(f"Line {n}" for n in range(10)))
    mark(ada, "s01", comment="Line 0\n\nOnce\nTwice")
    mark(ada, "s02", comment="Twice")
    mark(session_of(folder, "ben"), "s03", comment="Once")
    keyed = [(f"Line {n}", key) for n, key in enumerate("qwertyuiop")]
    assert list(ada.comment_lines("memo").items()) == [*keyed, ("Twice", "a"), ("Once", "")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",yes,", ",maybe,", "row 2: done is 'maybe'"),
        ("advice,evidence", "advice,advice", "row 2: advice is under both"),
        ("not_met", "other", "needs one column named not_met"),
    ],
)
def test_a_damaged_file_stops_everything_and_is_left_alone(folder, backend, old, new, message):
    mark(session := session_of(folder), "s00", "advice")
    file = folder.path / "marks" / "ada.csv"
    [saved] = session.files.read()
    file.write_bytes(damaged := file.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(UserError, match=message):
        regraded(folder, backend)
    with pytest.raises(UserError, match=message):
        session.files.save(saved)
    assert file.read_bytes() == damaged


def test_a_file_that_a_spreadsheet_saved_again_counts_and_a_stray_row_is_named(
    folder, backend, capsys
):
    mark(session := session_of(folder), "s00", "advice", comment="Très bien")
    mark(session, "s01", "advice")
    file = folder.path / "marks" / "ada.csv"
    text = file.read_text(encoding="utf-8-sig").replace(",", ";").replace("s01", "nobody")
    file.write_bytes(text.replace("s00;memo", "S00;Memo").replace("yes", "TRUE").encode("cp1252"))
    assert regraded(folder, backend, "s00", "s01") == [("graded", "9"), ("pending", "")]
    assert "The first is for 'nobody'" in capsys.readouterr().out


def test_a_homework_with_nothing_to_mark_says_so(issued_once):
    with pytest.raises(UserError, match="--written"):
        session_of(issued_once())
