import json
import stat
import sys
import zipfile

import pytest

from autograder.faults import Unreadable
from autograder.notebooks.document import read_document
from autograder.submissions import entries, selection
from autograder.submissions.selection import read_submission
from tests.submissions.handed_in import (
    HOMEWORK,
    UNTOUCHED,
    ipynb,
    sources_of,
    worked,
    write_files,
    zipped,
)

WORK = [*worked("zoë"), "# κ ≥ 0,6 ✓"]
HANDOUT = {
    "pushups/tests/q1.py": "OK_FORMAT = False\np_o = 1\np_e = 1\nkappa = 1\n",
    "pushups/coursework/forms.py": "p_o = 1\np_e = 1\nkappa = 1\n",
    "pushups/coursework/tables.json": "{}",
    "pushups/README.md": "Set student_id first.",
    "pushups/requirements.txt": "pandas",
}


@pytest.fixture
def read(tmp_path):
    return lambda name, data: read_submission(write_files(tmp_path, {name: data}) / name, HOMEWORK)


def test_code_cells_are_numbered_among_themselves(read):
    notebook = read("hw.ipynb", ipynb(["", *WORK]))
    assert list(enumerate(notebook.cells, 1))[:2] == [
        (1, ""),
        (2, 'student_id = "zoë"'),
    ]


SAME_WORK = {
    "Müller_hw (1).ipynb": ipynb(WORK),
    "marked.ipynb": ipynb(WORK).decode().encode("utf-8-sig"),
    "wide.ipynb": ipynb(WORK).decode().encode("utf-16"),
    "colab.ipynb": ipynb(WORK, name=None),
    "windows.ipynb": ipynb([source.replace("\n", "\r\n") for source in WORK]),
    "hw.ipynb.txt": ipynb(WORK),
    "no extension": ipynb(WORK),
    "really a zip.ipynb": zipped({"hw.ipynb": ipynb(WORK)}),
    "mac.zip": zipped(
        {
            "hw/deep/HW.IPYNB": ipynb(WORK),
            "__MACOSX/hw/deep/._HW.IPYNB": b"\0\5\x16\7",
            "hw/deep/.ipynb_checkpoints/hw-checkpoint.ipynb": ipynb(worked(kappa=9)),
        }
    ),
    "backslashes.zip": zipped({"hw\\hw.ipynb": ipynb(WORK), "hw\\tests\\q1.py": "kappa = 1"}),
    "nested.zip": zipped({"a.zip": zipped({"b.zip": zipped({"hw.json": ipynb(WORK)})})}),
    "pushups_2027_02_03T21_14_05_000001.zip": zipped(
        {"pushups.ipynb": ipynb(WORK), ".OTTER_LOG": b"\x80\4junk", "__zip_filename__": "x.zip"}
    ),
    "handout.zip": zipped(HANDOUT | {"pushups/pushups.ipynb": ipynb(WORK)}),
    "with its export.zip": zipped(
        {"hw.ipynb": ipynb(WORK), "hw_1.zip": zipped({"hw.ipynb": ipynb(WORK)}), "hw.pdf": "%PDF"}
    ),
}


@pytest.mark.parametrize("name", SAME_WORK)
def test_packaging_costs_nothing(read, name):
    notebook = read(name, SAME_WORK[name])
    assert (sources_of(notebook), notebook.student_id, notebook.flags) == (WORK, "zoë", {})


@pytest.mark.parametrize("other", [ipynb(UNTOUCHED), ipynb(["1 + 1"], None), ipynb([], None)])
@pytest.mark.parametrize("other_name", ["a.ipynb", "z.ipynb"])
def test_the_worked_notebook_is_chosen_by_content_and_flagged(tmp_path, other, other_name):
    write_files(tmp_path, {"Untitled.ipynb": ipynb(WORK), other_name: other})
    notebook = read_submission(tmp_path, HOMEWORK)
    assert sources_of(notebook) == WORK
    assert other_name in notebook.flags["several-files"]


def test_of_two_equally_full_notebooks_the_later_counts(read):
    files = {
        zipfile.ZipInfo("a.ipynb", (2027, 2, 1, 0, 0, 0)): ipynb(worked(kappa=1)),
        zipfile.ZipInfo("b.ipynb", (2027, 2, 3, 0, 0, 0)): ipynb(worked(kappa=2)),
        zipfile.ZipInfo("c.ipynb", (2027, 2, 2, 0, 0, 0)): ipynb(worked(kappa=3)),
    }
    notebook = read("hw.zip", zipped(files))
    assert sources_of(notebook) == worked(kappa=2)
    assert "saved last" in notebook.flags["several-files"]


def test_the_handouts_own_python_files_are_never_graded(read):
    notebook = read("hw.zip", zipped(HANDOUT | {"pushups/pushups.ipynb": ipynb(UNTOUCHED)}))
    assert (sources_of(notebook), notebook.student_id) == (UNTOUCHED, None)
    assert set(notebook.flags) == {"untouched"}


def test_a_damaged_neighbour_is_flagged(read):
    notebook = read("hw.zip", zipped({"a.ipynb": ipynb(WORK), "b.ipynb": ipynb(WORK)[:99]}))
    assert "b.ipynb is cut short" in notebook.flags["damaged-file"]


OTHER_HOMEWORK = ["kappa = 1", 'grader.check("q1")', "heidke = 2", 'grader.check("q2")']
LINK = zipfile.ZipInfo("link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
UNREADABLE = {
    "is empty": b" \n",
    "cut short": ipynb(WORK)[:-40],
    "web page": b"\n<!DOCTYPE html>\n<pre>\nkappa = 1\n</pre>",
    "a PDF": b"%PDF-1.7\n",
    "office document": b"{\\rtf1 kappa = 1}",
    "other than a zip": b"Rar!\x1a\7",
    "no list of cells": b'{"cells": 3}',
    "holds no text": b'{"cells": [{"cell_type": "code", "source": [1]}]}',
    "limits of a notebook": b'{"cells":' + b"[" * 200_000,
    "2,000,000 parts": b'{"cells": [' + b"[]," * 2_000_000,
    "only .*essay.docx": zipped({"essay.docx": zipped({"word/document.xml": ""})}),
    "holds no notebook, only": zipped(HANDOUT),
    "it is empty": zipped({}),
    "incomplete zip": zipped({"hw.ipynb": ipynb(WORK)})[:-30],
    "another homework, 'forecasts'": ipynb(OTHER_HOMEWORK, "forecasts"),
    "assigns 1 of the 4": ipynb(OTHER_HOMEWORK, None),
    "assigns none": ipynb(["# kappa = 1", "text = '''\np_o = 1'''", "kappa == 1", "f(kappa=1)"]),
    "Beside it, .*b.ipynb": zipped({"a.ipynb": ipynb(WORK)[:99], "b.ipynb": ipynb(UNTOUCHED)}),
    "outside its zip": zipped({"hw.ipynb": ipynb(WORK), "../x": ""}),
    "x has a path": zipped({"hw.ipynb": ipynb(WORK), "/x": ""}),
    "is a link": zipped({"hw.ipynb": ipynb(WORK), LINK: "elsewhere"}),
    "3 nested zips": zipped({"a.zip": SAME_WORK["nested.zip"]}),
    "5,000 files": zipped({f"{n}.png": "" for n in range(5001)}),
    "200 notebooks": zipped({f"{n}.py": "kappa = 1" for n in range(201)}),
    "1,000,000 characters": ipynb([*WORK, "#" * 1_000_000]),
    "5,000 code cells": ipynb(WORK + [""] * 5000),
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_unreadable_work_gets_its_reason(read, reason):
    with pytest.raises(Unreadable, match=reason):
        read("hw.ipynb", UNREADABLE[reason])


def test_size_limits_apply_to_files_and_to_unpacked_zips(read, monkeypatch):
    monkeypatch.setattr(entries, "MAX_FILE_MB", 1)
    monkeypatch.setattr(selection, "MAX_UNPACKED_MB", 2)
    with pytest.raises(Unreadable, match="larger than the limit of 1 MB"):
        read("hw.ipynb", ipynb(WORK) + b" " * 2**20)
    with pytest.raises(Unreadable, match="unpacks to more than the limit of 2 MB"):
        read("hw.zip", zipped({"hw.ipynb": ipynb(WORK), "zeros": bytes(2**21)}))


def test_large_outputs_are_not_held_against_the_code_limit(read):
    content = json.loads(ipynb(WORK))
    content["cells"][1]["outputs"] = [{"text": "x" * 3_000_000}]
    assert sources_of(read("hw.ipynb", json.dumps(content))) == WORK


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_link_in_a_folder_is_not_followed(tmp_path):
    write_files(tmp_path, {"classmate/hw.ipynb": ipynb(WORK), "mine/notes.md": ""})
    (tmp_path / "mine" / "copy").symlink_to(tmp_path / "classmate")
    with pytest.raises(Unreadable, match="copy is a link"):
        read_submission(tmp_path / "mine", HOMEWORK)


@pytest.mark.parametrize(
    ("sources", "name", "flags"),
    [
        (worked(), "forecasts", {"other-title"}),
        (["kappa = 0.4"], None, {"few-answers"}),
        (["kappa = 0.4"], "pushups", set()),
        (["p_o, p_e = 0.7, 0.5", "kappa: float = 0.4"], None, set()),
        (["(p_o, p_e) = 0.7, 0.5; agree = lambda x, y: 1"], None, set()),
        (["p_o = [1,\n 2]", "p_e = max(1,\n 2)", "kappa = 1"], None, set()),
        (["p_o = f(\n  p_e=1,\n  kappa=2,\n)"], None, {"few-answers"}),
        (["p_o = p_e = 1", "%time kappa = 2"], None, set()),
        ([*worked("a"), "student_id = 'b'"], "pushups", {"several-ids"}),
    ],
)
def test_doubtful_work_is_graded_with_a_flag(read, sources, name, flags):
    assert set(read("hw.ipynb", ipynb(sources, name)).flags) == flags


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("student_id=' AQ '  # it's me", "AQ"),
        ('student_id = "a#b;c" #@param {type:"string"}', "a#b;c"),
        ("%matplotlib inline\nstudent_id = 4101; x = 1", "4101"),
        ('student_id: str = "aq"', "aq"),
        ('student_id = "aq"\nstudent_id = "..."', "aq"),
        ('# student_id = "example"', None),
        ('"""\nstudent_id = "example"\n"""', None),
        ('show(\n    student_id="example",\n)', None),
        ("student_id = input()", None),
        ("student_id = ...", None),
    ],
)
def test_student_id_is_the_literal_assigned(read, line, expected):
    assert read("hw.ipynb", ipynb([line, *worked()[1:]])).student_id == expected


def test_a_memo_between_the_markers_of_earlier_handouts_keeps_its_digest():
    sources = [
        "**Your answer** goes below. A person will read it. <!-- answer to memo --> One.",
        "Two.",
        "<!-- end of answer to memo --> *Keep your answer above this line.* Three.",
    ]
    data = json.dumps({"cells": [{"cell_type": "markdown", "source": each} for each in sources]})
    # Commit 40eeb21 gives this, and marks that were stored with it name the answer by it.
    assert HOMEWORK.finder.find(read_document(data.encode()), "memo").digest == "vd54dab8bc3e7"
