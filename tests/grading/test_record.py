"""The record survives syncing, damage and kills, takes times, and can forget a student."""

import csv
import gzip
import io
import shutil
import zipfile

import pytest

from autograder.demo.drafts import Draft
from autograder.faults import GraderFault
from autograder.folder.attempt_files import kept_entries, with_files
from autograder.homework.loading import find_homework
from autograder.issuing.pipeline import Request, issue_homework
from autograder.lms.attempt import Attempt
from autograder.reports.results import ResultsWriter
from autograder.submissions.entries import Entry
from raterlib.errors import UserError
from tests.grading.term import canvas_export
from tests.support import feedback_of, linux_only

pytestmark = linux_only
DAILY = "allow_solution: true\ndue: 2020-02-05 23:59\nlate_penalty: 10% a day\n"


def contents(name, data):
    """A file's name and bytes, and those of whatever is packed inside it."""
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return b"".join(contents(each, archive.read(each)) for each in archive.namelist())
    return name.encode() + b" " + (gzip.decompress(data) if name.endswith(".gz") else data)


def test_canvas_marks_work_late_and_the_instructor_says_how_late(term, capsys):
    term.write("settings.yaml", DAILY)
    files = {
        "annsimulated_4101_501": "ann",
        "bobsimulated_LATE_4102_502": "bob",
        "cysimulated_LATE_4103_503": "cy",
    }
    download = term.download({f"{name}_hw.ipynb": term.notebook(s) for name, s in files.items()})
    with pytest.raises(UserError, match=r"download-1\.zip: bob/1, cy/1"):
        term.grade(download)
    given = ["CY=2020-02-08 09:00", "2020-02-06 09:00"]
    assert term.grade(handed_in=given) == term.grade(download) == {"ann": 100, "bob": 90, "cy": 70}
    assert [term.row("cy")[name] for name in ("handed_in", "late_penalty")] == [
        "2020-02-08 09:00",
        "30",
    ]
    page, said = feedback_of(term.folder, "cy"), capsys.readouterr().out
    assert "handed in on 2020-02-08 09:00" in page and "The penalty is 30 points" in page
    assert "  late: " in said and "late policy of its own" in said
    term.grade(handed_in=["download/1=2020-02-07 09:00"])
    assert term.changes() == [("bob", "90", "80", "The late penalty changed.")]
    for wrong in (
        "2020-02-07",
        "7 Feb 09:00",
        "dan=2020-02-07 09:00",
        "bob/2=2020-02-07 09:00",
        given[1],
    ):
        with pytest.raises(UserError):
            term.grade(handed_in=[wrong])


def test_work_that_comes_again_in_a_later_download_keeps_its_time(term):
    term.write("settings.yaml", DAILY)
    first, second = term.moodle(1, ann=100), term.moodle(2, ann=100, bob=100)
    assert term.grade(second, handed_in=["2020-02-07 09:00"]) == {"ann": 80, "bob": 80}
    assert term.grade(first, handed_in=["2020-02-05 23:59"]) == {"ann": 100, "bob": 80}
    third = term.moodle(3, ann=100, bob=100, cy=100)
    assert term.grade(third, handed_in=["2020-02-08 09:00"]) == {"ann": 100, "bob": 80, "cy": 70}


def test_on_moodle_a_student_can_go_back_to_an_earlier_file(term, capsys):
    a, b, a_again = (term.moodle(day, ann=score) for day, score in enumerate((100, 98, 100), 1))
    assert [term.grade(download)["ann"] for download in (a, b, a)] == [100, 98, 98]
    assert "If they went back to these files" in capsys.readouterr().out
    later = (a_again, b, a, a_again, term.moodle(4, ann=100))
    assert [term.grade(download)["ann"] for download in later] == [100] * 5
    assert term.withdraw("--student", "ann").count("attempt ") == 3
    assert "older dates" not in capsys.readouterr().out
    term.grade(term.moodle(2, ann=99))
    assert "For ann, the files have older dates" in capsys.readouterr().out


def test_two_synced_copies_merge(term):
    term.grade(term.canvas(500, ann=100))
    other = term.copy()
    term.grade(term.plain(bob=99))
    other.grade(term.plain(cy=98))
    other.withdraw("--student", "ann", "--attempt", 1)
    term.sync_from(other)
    assert term.grade() == {"bob": 99, "cy": 98}
    assert [change[:3] for change in term.changes()] == [("ann", "100", ""), ("cy", "", "98")]
    shutil.copy(term.path / "issued.json", term.path / "issued (conflicted copy).json")
    with pytest.raises(UserError, match="looks like a second"):
        term.grade()


def test_every_damaged_byte_of_a_kept_zip_is_our_fault(term):
    files = [Entry(("ann", name), 1, (), lambda: io.BytesIO(b"x")) for name in ("a.py", "b.py")]
    attempt, data = with_files(Attempt("ann"), files, term.folder.signature)
    (file := term.root / attempt.path).parent.mkdir(parents=True)
    file.write_bytes(data)
    assert [entry.name for entry in kept_entries(attempt, term.root)] == ["ann/a.py", "ann/b.py"]
    for place in range(len(data)):
        file.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        with pytest.raises(GraderFault):
            kept_entries(attempt, term.root)


def test_a_lost_record_or_handout_changes_no_grade(term):
    term.grade(term.canvas(500, ann=100))
    before = term.results()
    (term.path / "record").rename(term.root / "record")
    with pytest.raises(UserError, match="is missing or damaged"):
        term.grade(term.plain(bob=99))
    assert term.results() == before
    (term.root / "record").rename(term.path / "record")
    (term.path / "handout.zip").unlink()
    assert (term.grade(), term.changes()) == ({"ann": 100}, [])
    (term.path / "autograder.zip").unlink()
    with pytest.raises(GraderFault, match=r"handout\.zip is missing"):
        term.grade()


def test_a_kill_hides_no_change_and_a_regrade_deletes_only_what_we_wrote(term, monkeypatch):
    term.grade(term.canvas(500, ann=100, bob=99))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(ResultsWriter, "_add_to_history", lambda _: 1 / 0)
        term.grade(term.canvas(600, ann=98))
    for listed in ([("ann", "100", "98")], []):
        term.grade()
        assert [change[:3] for change in term.changes()] == listed
    assert (term.path / "record" / "changes.csv").read_text().count("ann,100,98") == 1
    own = ["import-canvas-EDITED.csv", "staff/my-notes.txt", "feedback/cy.html", "feedback-x.zip"]
    for name in own:
        term.write(f"results/{name}", "mine")
    term.withdraw("--student", "bob", "--attempt", 1)
    for _ in range(2):
        term.grade()
    assert {term.results()[f"results/{name}"] for name in own} == {b"mine"}
    assert "results/feedback/bob.html" not in term.results()


def test_an_erased_student_leaves_no_trace_and_the_others_keep_their_grades(term):
    export = canvas_export(term.root / "newer.csv", ["ann", "bob", "cy", "zorblax"])
    term.grade(term.canvas(500, ann=99, zorblax=98))
    issue_homework(Request(term.path, export, term.path, try_in_kernel=False), term.backend)
    term.override("ann,total,-9,Kept", "zorblax,total,-1,Gone")
    (term.path / "marks").mkdir()
    term.write("marks/ada.csv", "student,question\nann,memo\nZORBLAX,memo\n")
    unnamed = [term.download({"hw.ipynb": text}) for text in (term.notebook("zorblax", 99), "?")]
    term.grade(*unnamed[::-1], term.canvas(500, ann=99))
    assert term.grade(term.plain(zorblax=100)) == {"ann": 90, "zorblax": 99}

    def traces():
        files = (path for path in term.path.rglob("*") if path.is_file())
        everything = {f.name: contents(f.name, f.read_bytes()).lower() for f in files}
        assert str(find_homework("pushups")).encode() not in everything["autograder.zip"]
        return [name for name, data in everything.items() if b"zorblax" in data]

    assert {"key.csv", "autograder.zip", "ada.csv", "changes.csv", "export.csv"} < set(traces())
    term.withdraw("--student", "Zorblax", "--erase")
    assert traces() == [] and "No student: hw.ipynb" in term.withdraw()
    assert (term.grade(), term.changes(), traces()) == ({"ann": 90}, [], [])
    assert (term.path / "marks/ada.csv").read_text("utf-8-sig") == "student,question\nann,memo\n"
    assert term.results()["results/import-canvas.csv"].endswith(b",4101,ann,A,90\r\n")


def test_next_years_folder_starts_from_this_ones_homework_and_settings(term):
    rules = "# Mine.\ndrop: [q6]\nlate_penalty: 20%\n"
    extensions = "  ann: 2020-02-09\n\n# Ill.\n  bob: 2020-02-10\n"
    term.write("settings.yaml", f"due: 2020-02-05\nextensions:\n{extensions}{rules}")
    roster, out = canvas_export(term.root / "next.csv", ["ann"]), term.root / "next"
    with pytest.raises(UserError, match="--roster"):
        issue_homework(Request(term.path, None, out), term.backend)
    new = issue_homework(Request(term.path, roster, out, try_in_kernel=False), term.backend).folder
    assert ((out / "settings.yaml").read_text(), new.homework.points) == (rules, 96)
    assert new.source.files == term.folder.source.files
    assert new.table("ann") != term.folder.table("ann") and len(new.students) == 1


def test_a_download_that_comes_again_brings_its_late_marks_and_groups_up_to_date(term):
    term.write("settings.yaml", "allow_solution: true\ndue: 2020-02-05\nlate_penalty: 20%\n")
    for is_late, score in ((False, 100), (True, 80), (False, 100)):
        assert term.grade(term.canvas(500, is_late, cy=100)) == {"cy": score}
    key = csv.DictReader((term.path / "key.csv").read_text("utf-8-sig").splitlines())
    bobs = next(row["kappa"] for row in key if row["student"] == "bob")
    typed = Draft(term.folder, "bob").answer("kappa", bobs).text()
    download = term.download({"team_1_4101_501_hw.ipynb": typed})
    assert term.grade(download)["ann"] < 100
    (term.root / "groups.csv").write_text("id,group\nann,Team 1\nbob,Team 1\n")
    assert term.grade(download, roster=term.root / "groups.csv")["bob"] == 100
    assert term.changes()[0][2:] == ("100", "It is graded on its group's table.")
    assert term.row("ann")["flags"] == term.row("bob")["flags"] == "group"
    # The group's attempt may count again, so it still needs its table.
    term.grade(term.plain(ann=99), handed_in=["2020-02-05 12:00"])
    with pytest.raises(UserError, match="The grades of ann rest on"):
        term.withdraw("--student", "bob", "--erase")


def test_a_file_counts_once_it_is_renamed_and_going_back_to_one_is_noted(term, capsys):
    first = term.plain(ann=98, bob=100)
    term.grade(first)
    unnamed = term.download({"homework.ipynb": term.notebook("ann", 99)})
    assert term.grade(unnamed)["ann"] == 98
    assert term.grade(term.plain(ann=99))["ann"] == term.grade(unnamed)["ann"] == 99
    assert "If they went back" not in capsys.readouterr().out
    assert term.grade(first)["ann"] == 99
    assert "For ann, the download has files that were graded before" in capsys.readouterr().out
    term.withdraw("--student", "ann", "--attempt", 2)
    assert term.grade(first)["ann"] == 98
    assert "If they went back" not in capsys.readouterr().out
