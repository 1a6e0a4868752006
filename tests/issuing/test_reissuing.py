"""Issuing into a folder again, as happens all through a term."""

import shutil

import pytest

from autograder.faults import GraderFault
from autograder.folder.issued import IssuedFolder
from autograder.homework.loading import find_homework
from autograder.issuing.pipeline import Request, issue_homework
from raterlib.errors import UserError

MORE_POINTS = ("questions.py", "Number(), 4", "Number(), 9")


def test_a_built_in_name_only_adds_students_to_a_mended_homework(issued, backend, tmp_path):
    def issue(homework, id_, **options):
        (tmp_path / "joined.csv").write_text(f"id\n{id_}\n")
        request = Request(
            homework, tmp_path / "joined.csv", issued.path, try_in_kernel=False, **options
        )
        return issue_homework(request, backend)

    mended = shutil.copytree(find_homework("pushups"), tmp_path / "mended") / "sandwich.py"
    mended.write_text(mended.read_text().replace("Is it a sandwich?", "Lunch"))
    issue(mended.parent, "ann")
    done = issue(find_homework("pushups"), "dan")
    assert (done.folder.homework.questions[-1].title, done.added, done.changes) == ("Lunch", 1, [])
    assert any("add --update" in note for note in done.notes)
    done = issue(find_homework("pushups"), "dan", update=True)
    assert done.folder.homework.questions[-1].title == "Is it a sandwich?"
    assert "Lunch" in (issued.path / "versions" / "2" / "sandwich.py").read_text()


def test_an_own_folder_replaces_the_homework_and_says_what_changed(author):
    first = author.issue().folder
    original = (author.homework / "questions.py").read_bytes()
    assert author.issue(["cy"]).changes == []
    author.edit(*MORE_POINTS)
    author.edit("questions.py", "equal_var=False", "equal_var=False, alternative='less'")
    author.edit("master.md", "equal_var=False", "equal_var=False, alternative='less'")
    done = author.issue()
    assert {
        "The homework is worth 15 points, not 10.",
        "saved: its points went from 4 to 9.",
        "p_value: its right value changed for 3 of 3 students.",
        "The notebook's text or code changed.",
        "Files that differ: master.md, questions.py.",
    } <= set(done.changes)
    assert not [change for change in done.changes if change.startswith("saved: its right")]
    assert (author.out / "versions" / "2.txt").read_text().splitlines() == done.changes
    assert (author.out / "versions" / "1" / "questions.py").read_bytes() == original
    assert done.folder.table("ann") == first.table("ann")


def test_renaming_an_answer_needs_update(author):
    author.issue()
    before = author.stored()
    author.edit("questions.py", 'Answer("verdict"', 'Answer("decision"')
    author.edit("master.md", "verdict =", "decision =")
    with pytest.raises(UserError, match=r"q3 would no longer have the answer verdict.*--update"):
        author.issue()
    assert author.stored() == before
    changes = author.issue(update=True).changes
    assert changes[:2] == ["verdict is no longer asked.", "decision is new."]


def test_the_choice_of_questions_is_remembered_and_changing_it_needs_update(author):
    author.issue(questions=["Q2", "q1"], practice=True)
    again = author.issue(["cy"]).folder
    assert (list(again.homework.answers), again.manifest.practice) == (["saved", "p_value"], True)
    for questions, words in ((["q1"], "q2 would no longer"), (["all"], "q3 would be added")):
        with pytest.raises(UserError, match=words):
            author.issue(questions=questions)
    with pytest.raises(UserError, match="no question 'q9'"):
        author.issue(questions=["q9"])
    assert author.issue(questions=["all"], update=True).folder.homework.points == 10


@pytest.mark.parametrize(
    ("name", "text"),
    [("settings.yaml", "drop: [q3]"), ("overrides.csv", "student,question,points\nann,q3,1\n")],
)
def test_an_update_stops_if_a_rule_names_what_it_removes(author, name, text):
    author.issue()
    (author.out / name).write_text(text)
    before = author.stored()
    with pytest.raises(UserError, match=f"Nothing was changed.*{name}"):
        author.issue(questions=["q1"], update=True)
    assert author.stored() == before


@pytest.mark.parametrize("lost", [[], ["versions"], ["versions", "homework"]])
def test_grading_never_uses_an_edit_that_was_not_issued(author, lost):
    author.issue()
    author.edit(*MORE_POINTS, folder=author.out / "homework")
    for name in lost:
        shutil.rmtree(author.out / name)
    folder = IssuedFolder.open(author.out)
    assert (folder.homework.points, folder.has_unissued_edits) == (10, "homework" not in lost)


def test_with_no_issued_copy_left_grading_stops(author):
    author.issue()
    author.edit(*MORE_POINTS, folder=author.out / "homework")
    shutil.rmtree(author.out / "versions")
    (author.out / "autograder.zip").unlink()
    with pytest.raises(GraderFault, match="was changed after it was issued"):
        assert IssuedFolder.open(author.out).homework


@pytest.mark.parametrize("edited", ["drill,seconds\nold,1\nnew,2\n", None])
@pytest.mark.parametrize("has_own_data", [False, True])
def test_an_edited_or_missing_example_or_key_reaches_nobody(author, drills, edited, has_own_data):
    author.issue(data=[drills.table_path("ann")] if has_own_data else [])
    files = [author.out / "example.csv", author.out / "key.csv"]
    example, key = (file.read_text() for file in files)
    for file in files:
        file.write_text(edited) if edited else file.unlink()
    assert IssuedFolder.open(author.out).example_table() == example
    late = author.issue(["cy"]).folder
    assert (late.table("cy") == example) is has_own_data
    assert files[0].read_text() == example and files[1].read_text().startswith(key)


def test_an_example_with_no_copy_left_is_a_clear_stop(author):
    author.issue()
    for name in ("example.csv", "autograder.zip"):
        (author.out / name).write_text("edited")
    with pytest.raises(GraderFault, match="missing or was changed"):
        author.issue(["cy"])


def test_a_late_students_table_does_not_depend_on_the_settings(author):
    author.issue(["ann"])
    # On no table are the right value and its known mistake this far apart.
    (author.out / "settings.yaml").write_text("tolerance: {saved: 500}\ndrop: [q2]\n")
    late = author.issue(["bob"]).folder.table("bob")
    shutil.rmtree(author.out)
    assert late == author.issue(["ann", "bob"]).folder.table("bob")


def test_a_remembered_written_option_does_not_block_a_homework_that_lost_its_memo(author):
    folder = author.issue().folder
    folder.manifest.written = True
    folder.save()
    assert author.issue(["cy"], homework=author.out).added == 1
    with pytest.raises(UserError, match="leave out --written"):
        author.issue(written=True)
