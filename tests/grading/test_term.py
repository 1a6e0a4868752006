"""The events of a term. None of them loses a grade, or changes one without saying so."""

import errno
import io
import json
import os
import shutil
import stat
import zipfile

import pytest

from autograder.faults import GraderFault
from autograder.files import zip_bytes
from autograder.folder import results_swap
from autograder.homework.loading import find_homework
from autograder.issuing.pipeline import Request, issue_homework
from raterlib.errors import UserError
from tests.grading.term import canvas_export
from tests.support import issue_to, linux_only

pytestmark = linux_only


def test_late_work_graded_alone_leaves_everyone_else_their_grade_and_feedback(term, capsys):
    download = term.canvas(500, ann=100, bob=99)
    term.grade(download)
    assert term.changes() == []
    download.unlink()
    assert term.grade(term.plain(cy=98)) == {"ann": 100, "bob": 99, "cy": 98}
    assert term.changes() == [("cy", "", "98", "Attempt 1 (cy.ipynb) counts now.")]
    assert "cy: from no score to 98" in capsys.readouterr().out
    assert {"results/feedback/ann.html", "results/feedback-canvas.zip"} <= term.results().keys()


def test_the_results_can_be_made_again_from_the_record_alone(term):
    term.grade(term.canvas(500, ann=100, bob=99), column="Homework")
    term.grade()
    before = term.results()
    for remade in ("results", ".cache"):
        shutil.rmtree(term.path / remade)
    term.grade()
    differing = {name for name, data in term.results().items() if before.pop(name) != data}
    assert (differing, before) == ({"results/.reported.json.gz"}, {})


def test_an_older_download_after_a_newer_changes_nothing(term):
    term.grade(term.canvas(600, ann=100))
    assert term.grade(term.canvas(500, ann=98)) == {"ann": 100}
    assert (term.changes(), term.row("ann")["flags"]) == ([], "several-attempts")


def test_without_times_the_order_in_which_attempts_were_first_seen_counts(term):
    first, second = term.plain(ann=98), term.plain(ann=99)
    assert [term.grade(download)["ann"] for download in (first, second, first)] == [98, 99, 99]


def test_the_best_attempt_can_count_instead(term):
    term.grade(term.canvas(500, ann=100), term.canvas(600, ann=98))
    term.write("settings.yaml", "attempts: best")
    assert term.grade() == {"ann": 100}
    ((_, before, after, why),) = term.changes()
    assert (before, after) == ("98", "100") and "settings changed" in why


def test_a_later_pdf_does_not_displace_a_readable_attempt(term):
    assert term.grade(term.canvas(500, ann=100), term.canvas(600, ann=None)) == {"ann": 100}
    assert "later-unreadable" in term.row("ann")["flags"]


def test_a_download_or_an_attempt_can_be_withdrawn_and_restored(term):
    first, second = term.canvas(500, ann=100, bob=99), term.canvas(600, ann=98)
    term.grade(first, second)
    assert "Download 2: download-2.zip" in term.withdraw()
    term.withdraw("--download", "download-2.zip")
    assert term.grade(second) == {"ann": 100, "bob": 99}
    assert "Attempt 2 was withdrawn" in term.changes()[0][3]
    assert "bob: attempt 1" in term.withdraw("--student", "BOB")
    term.withdraw("--student", "bob", "--attempt", 1)
    term.withdraw("--download", 2, "--undo")
    assert term.grade() == {"ann": 98}
    assert (term.path / "record" / "changes.csv").read_text().count("\n") == 4
    for wrong in ("--attempt 1", "--student bob --attempt 0", "--download x.zip", "--student x"):
        with pytest.raises(UserError):
            term.withdraw(*wrong.split())


def test_a_stray_file_is_listed_until_it_comes_again_under_a_students_name(term):
    stray = term.notebook("nobody")
    term.grade(term.download({"ann.ipynb": term.notebook("ann"), "stray.ipynb": stray}))
    term.grade()
    assert b"stray.ipynb" in term.results()["results/report.html"]
    assert term.grade(term.download({"bob.ipynb": stray}))["bob"] == 100
    assert b"stray.ipynb" not in term.results()["results/report.html"]


def test_a_kept_file_that_was_edited_is_never_graded_and_its_download_restores_it(term):
    download = term.canvas(500, ann=98)
    term.grade(download)
    next((term.path / "record" / "attempts").iterdir()).write_text(term.notebook("ann"))
    with pytest.raises(GraderFault):
        term.grade()
    assert term.changes() == [("ann", "98", "", "The grader failed.")]
    assert term.grade(download) == {"ann": 98}


def test_a_folder_of_files_is_kept_whole(term):
    files = {"ann/work/hw.ipynb": term.notebook("ann"), "ann/work/notes.txt": "mine"}
    term.grade(term.download(files))
    with zipfile.ZipFile(next((term.path / "record" / "attempts").iterdir())) as kept:
        assert {name: kept.read(name).decode() for name in kept.namelist()} == files


@pytest.mark.parametrize("step", ["write_quickly", "write_atomically"])
def test_a_full_disk_leaves_the_old_results_whole(term, monkeypatch, step):
    term.grade(term.canvas(500, ann=100))
    before = term.results()

    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(results_swap, step, full)
        term.grade(term.canvas(600, ann=98))
    assert term.results() == before
    assert term.grade() == {"ann": 98}
    assert term.changes()[0][:3] == ("ann", "100", "98")


def test_a_kill_between_the_two_renames_loses_neither_results_nor_the_instructors_files(term):
    term.grade(term.canvas(500, ann=100))
    term.write("results/my notes.txt", "mine")
    (term.path / "results").rename(term.path / results_swap.OLD)
    assert term.grade() == {"ann": 100}
    assert term.results()["results/my notes.txt"] == b"mine"


def test_a_mistyped_column_changes_nothing_and_a_right_one_is_remembered(term):
    term.grade(term.canvas(500, ann=100), column="Homework")
    before = term.results()
    with pytest.raises(UserError, match="Choose from"):
        term.grade(term.canvas(600, ann=98), column="Homewrok")
    assert term.results() == before
    term.grade()
    assert term.results()["results/import-canvas.csv"].decode().splitlines() == [
        "Student,ID,SIS Login ID,Section,Homework (77)",
        "    Points Possible,,,,100",
        '"ann, Simulated",4101,ann,A,100',
    ]


def test_a_longer_time_limit_is_remembered(term, capsys):
    term.grade(term.canvas(500, ann=100), timeout=30)
    term.grade()
    assert capsys.readouterr().out.count("run this time: 0.") == 1


def test_grading_needs_no_key_file(term):
    (term.path / "key.csv").unlink()
    lost = term.notebook("ann").replace(
        "graders = load_table(student_id)", "graders = load_table(student_id)[5:]"
    )
    assert term.grade(term.download({"ann.ipynb": lost}))["ann"] < 100


def test_the_newest_export_is_remembered_and_a_plain_list_never_displaces_it(term, capsys):
    newer = canvas_export(term.root / "newer.csv", ["ann", "bob", "dee"], "B", {"ann": 7})
    term.grade(term.canvas(500, ann=100, cy=99), roster=newer, column="Homework")
    said = capsys.readouterr().out
    assert "issue with this roster: dee" in said and "ann from 7 to 100" in said
    newer.unlink()
    issue_to(["dee"], term.root, term.backend)
    assert term.grade(term.plain(dee=98)) == {"ann": 100, "cy": 99, "dee": 98}
    assert [(term.row(s)["section"], term.row(s)["flags"]) for s in ("ann", "cy")] == [
        ("B", ""),
        ("A", "dropped"),
    ]
    assert term.results()["results/import-canvas.csv"].endswith(b",4104,dee,B,98\r\n")


def test_canvas_gets_feedback_of_the_kind_that_was_handed_in(term, capsys):
    files = {
        "annsimulated_4101_501_hw.ipynb": term.notebook("ann", 99),
        "bobsimulated_4102_502_hw.zip": zip_bytes([("hw.ipynb", term.notebook("bob"))]),
        "cysimulated_4103_503_hw.pdf": "%PDF",
    }
    term.grade(term.download(files))
    assert "feedback folder yourself: cy." in capsys.readouterr().out
    with zipfile.ZipFile(term.path / "results" / "feedback-canvas.zip") as archive:
        notebook, zipped = map(archive.read, archive.namelist())
    text = "".join("".join(cell["source"]) for cell in json.loads(notebook)["cells"])
    assert "def agree(x, y)" in text and "Not answered" in text
    assert zipfile.ZipFile(io.BytesIO(zipped)).namelist() == ["feedback.html", "feedback.ipynb"]


def test_a_group_shares_one_table_and_one_score(term):
    (term.root / "groups.csv").write_text("id,group\nann,Team 1\nbob,Team 1\n")
    typed = term.notebook("bob").replace("graders[names].sum()", "graders[names].sum() + 0")
    download = term.download({"team_1_4101_501_hw.ipynb": typed})
    assert term.grade(download, roster=term.root / "groups.csv") == {"ann": 100, "bob": 100}
    assert term.row("ann")["flags"] == "group"
    assert b"graded on bob&#39;s table" in term.results()["results/report.html"]


def test_excel_can_read_the_grades_and_other_users_cannot(term):
    term.grade(term.canvas(500, ann=100))
    assert term.results()["results/grades.csv"].startswith(b"\xef\xbb\xbf")
    files = [path for path in term.path.rglob("*") if path.is_file() and path.stat().st_size]
    others = stat.S_IRGRP | stat.S_IROTH
    os.umask(mask := os.umask(0))
    shared = [path.name for path in files if path.stat().st_mode & others]
    assert shared == (["handout.zip"] if others & ~mask else [])


def test_solutions_are_given_out_from_when_they_are_asked_for_until_that_is_stopped(term):
    term.grade(term.canvas(500, ann=99), solutions=True)
    assert b'student_id = \\"cy\\"' in term.results()["results/solutions/cy.ipynb"]
    with zipfile.ZipFile(term.path / "results" / "feedback-canvas.zip") as archive:
        assert "annsimulated_4101_500_solution.ipynb" in archive.namelist()
    term.grade()
    assert "results/solutions/cy.ipynb" in term.results()
    term.grade(solutions=False)
    assert [name for name in term.results() if "solution" in name] == []


def test_work_that_came_before_its_student_joined_counts_once_they_have(term):
    newer = canvas_export(term.root / "newer.csv", ["ann", "bob", "cy", "dee"])
    download = term.canvas(500, ann=100, dee=99)
    assert term.grade(download) == {"ann": 100}
    request = Request(find_homework("pushups"), newer, term.path, try_in_kernel=False)
    issue_homework(request, term.backend)
    assert term.grade() == term.grade(download) == {"ann": 100, "dee": 99}
    assert "No student" not in term.withdraw()
    term.withdraw("--download", download.name)
    assert term.grade() == {}


def test_a_typed_id_never_displaces_the_work_of_the_student_that_it_names(term):
    for _ in range(2):
        stray = term.download({"stranger.ipynb": term.notebook("ann", 98), "bob.ipynb": "?"})
        assert term.grade(term.canvas(500, ann=100), stray) == {"ann": 100}
