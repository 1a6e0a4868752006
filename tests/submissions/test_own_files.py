"""The files beside a notebook, and notebooks in other languages."""

import json
from dataclasses import replace

import pytest

from autograder.faults import Unreadable
from autograder.submissions.entries import folder_entries
from autograder.submissions.selection import chosen_file, read_submission
from tests.submissions.handed_in import HOMEWORK, UNTOUCHED, ipynb, worked, write_files, zipped

WORK = ipynb(["import helpers\nopen('my notes.csv')", *worked()])
HELPERS, NOTES = b"TWO = 2", b"a\n1\n"
BOTH = {"helpers.py": HELPERS, "my notes.csv": NOTES}
LARGE = b"x" * 200_000


def read(folder, files, homework=HOMEWORK):
    return read_submission(write_files(folder, files), homework)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("hw.ipynb", {"hw.ipynb": WORK, **BOTH}),
        (
            "a.zip/deep/hw.ipynb",
            {
                "a.zip": zipped(
                    {f"deep/{name}": data for name, data in {"hw.ipynb": WORK, **BOTH}.items()}
                    | {"elsewhere.txt": "not beside the notebook"}
                )
            },
        ),
        ("out.zip/hw.ipynb", {"out.zip": zipped({"hw.ipynb": WORK, ".OTTER_LOG": "x"}), **BOTH}),
        ("hw.ipynb", {"hw.ipynb": WORK, "more.zip": zipped(BOTH)}),
        ("hw/hw.ipynb", {"hw/hw.ipynb": WORK, **BOTH}),
        (
            "annlee_41_801_hw.ipynb",
            {
                "annlee_41_801_hw.ipynb": WORK,
                "annlee_41_802_helpers-1.py": HELPERS,
                "annlee_41_803_my notes.csv": NOTES,
            },
        ),
    ],
)
def test_own_files_are_found_however_they_were_packed(tmp_path, name, files):
    notebook = read(tmp_path, files)
    assert (notebook.name, notebook.files, notebook.flags) == (name, BOTH, {})
    assert chosen_file(folder_entries(tmp_path), name) == WORK


@pytest.mark.parametrize(
    "line", ["from lib.mine import *", "import lib.mine as m", "%run -i lib/mine.py"]
)
def test_a_helper_that_holds_the_answers_is_not_graded_in_the_notebooks_place(tmp_path, line):
    helper = "\n".join(worked()[1:])
    notebook = read(tmp_path, {"hw.ipynb": ipynb([line, "p_o = 0.7"]), "lib/mine.py": helper})
    assert (notebook.name, notebook.flags) == ("hw.ipynb", {})
    assert notebook.files == {"lib/mine.py": helper.encode()}


def test_another_file_is_not_taken_for_a_missing_one(tmp_path):
    notebook = read(tmp_path, {"my_hw.ipynb": WORK, "old_helpers.py": HELPERS})
    assert notebook.files == {"old_helpers.py": HELPERS}


def test_no_file_is_renamed_into_a_library(tmp_path):
    files = {"hw_1.ipynb": ipynb(["import numpy", *worked()]), "hw_numpy.py": HELPERS}
    assert read(tmp_path, files).files == {"hw_numpy.py": HELPERS}


def test_a_file_also_has_the_name_that_opens_it_on_windows(tmp_path):
    work = ipynb([r"open('Data\\Notes.CSV'), open(r'data\notes.csv')", *worked()])
    kept = read(tmp_path, {"hw.ipynb": work, "data/notes.csv": NOTES}).files
    assert kept == dict.fromkeys(["data/notes.csv", r"Data\Notes.CSV", r"data\notes.csv"], NOTES)


def test_the_handout_is_left_out_unless_the_student_changed_a_data_file(tmp_path):
    handout = {"README.md": b"Read me.", "data/a.csv": b"1", "data/b.csv": b"2"}
    support = {"tests/q1.py": "", "coursework/tables.json": "{}", "coursework/plots.py": ""}
    files = {"hw.ipynb": WORK, **handout, **support, "data/b.csv": b"3"}
    assert read(tmp_path, files, replace(HOMEWORK, handout=handout)).files == {"data/b.csv": b"3"}


def test_a_large_file_is_kept_only_if_code_names_it_and_only_within_the_limit(tmp_path):
    files = {
        "hw.ipynb": WORK,
        "helpers.py": "open('second.csv'), open('huge.csv')",
        "my notes.csv": LARGE,
        "second.csv": LARGE,
        "huge.csv": b"x" * (8 * 2**20 + 1),
        "hw.pdf": LARGE,
    }
    kept = read(tmp_path, files).files
    assert list(kept) == ["helpers.py", "my notes.csv", "second.csv"]
    assert kept["second.csv"] is kept["my notes.csv"]


def labelled(sources, language):
    content = json.loads(ipynb(sources))
    content["metadata"]["kernelspec"] = {"name": "other", "language": language}
    return json.dumps(content)


IN_R = ["library(irr)", "p_o <- mean(t$a == t$b)\np_e <- 0.5", 'agree = "b"']


@pytest.mark.parametrize(
    ("files", "language"),
    [
        ({"hw.ipynb": labelled(IN_R, "R")}, "R"),
        ({"hw.ipynb": labelled(["import otter", *IN_R], "python")}, "R"),
        ({"hw.ipynb": labelled(["library(irr)", "p_o = 0.7"], "R")}, "R"),
        ({"hw.ipynb": ipynb(["library(irr)", "p_o <- 0.7", "kappa = 1"])}, "R"),
        ({"hw.R": "\n".join(IN_R)}, "R"),
        ({"hw.ipynb": labelled(IN_R, "R"), "blank.ipynb": ipynb(UNTOUCHED)}, "R"),
        ({"hw.ipynb": labelled(["using CSV", "p_o = mean(a .== b)"], "julia")}, "julia"),
    ],
)
def test_another_language_is_unreadable(tmp_path, files, language):
    with pytest.raises(Unreadable, match=f"written in {language}, .* with a Python kernel"):
        read(tmp_path, files)


@pytest.mark.parametrize("language", ["R", "Python 3", "", None, 3])
def test_python_under_any_label_is_graded(tmp_path, language):
    sources = ["%matplotlib inline\nimport otter", *worked(), "kappa <-1", "a slip ("]
    assert read(tmp_path, {"hw.ipynb": labelled(sources, language)}).cells == tuple(sources)
