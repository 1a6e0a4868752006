"""The export and the advice, where no editor saves for the student. JupyterLab has its own test."""

import json
import warnings
import zipfile

import pytest
from markdown_it import MarkdownIt

from autograder.coursework import checker, outline
from autograder.coursework.final_check import differences, unfinished
from autograder.coursework.forms import form_problems, read_answers
from autograder.coursework.kinds import Function, Number
from autograder.coursework.saved_notebook import SavedNotebook
from autograder.demo.drafts import Draft
from autograder.files import zip_bytes
from autograder.homework.written import PLACEHOLDER, closing, opening
from autograder.issuing.worked_solutions import worked_solutions
from tests.issuing.authors import unzipped
from tests.issuing.students import editor_on, said_by_each
from tests.support import notebook_text, sources_of


def snapshots(check, end):
    return [{"is_check": True, "values": {"k": check}}, {"is_check": False, "values": {"k": end}}]


@pytest.mark.parametrize(
    ("on_screen", "fresh", "words"),
    [
        (snapshots(0.1, end=0.4), snapshots(0.4, end=0.4), None),  # an old check does no harm
        (snapshots(0.4, end=7.0), snapshots(0.4, end=9.0), None),  # nor does reusing the name
        (snapshots(None, end=0.4), snapshots(None, end=0.4 + 1e-15), None),
        (snapshots(0.4, end=0.5), snapshots(0.4, end=0.4), "0.5 on your screen, but 0.4"),
        (snapshots(0.4, end=0.4), snapshots(0.1, end=0.4), "0.4 on your screen, but 0.1"),
        (snapshots(0.4, end=0.4), snapshots(None, end=None), "0.4 on your screen, but missing"),
    ],
)
def test_the_screen_is_compared_with_the_value_that_will_be_graded(on_screen, fresh, words):
    expected = [f"k is {words} in the new run."] if words else []
    assert list(differences({"k": Number()}, on_screen, fresh)) == expected


def test_in_a_kernel_errors_get_advice_and_no_zip_is_made_without_an_editor(drills, tmp_path):
    unzipped(drills.path / "handout.zip", tmp_path)
    _, zeros, email, blank, in_function, untouched, other, export = said_by_each(
        drills,
        tmp_path,
        "ann",
        "student_id = 007",
        "student_id = ann@example.edu",
        "saved = ...\nlater = saved * 2",
        "def twice():\n    return np.round(saved + 1)\ntwice()",
        "def f(x):\n    'A docstring.'\n    ...\nf(1)['kappa']",
        "saved = 1 / 0",
        sources_of(Draft(drills, "ann"))[-1],
    )
    assert "between straight quotes" in zeros and "between straight quotes" in email
    assert "uses saved, which is not filled in" in blank and "uses saved, which" in in_function
    assert "uses f, which is not filled in" in untouched and "filled in" not in other
    assert "No zip was made: run this cell in an editor" in export
    assert list(tmp_path.glob("*.zip")) == []


def test_in_vs_code_the_zip_waits_for_the_save_and_holds_own_files(drills, tmp_path):
    unzipped(drills.path / "handout.zip", tmp_path)
    own = {"helpers.py": "N = open('n.txt').read()", "n.txt": "1", "private.txt": "", "old.py": ""}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    *work, _ = sources_of(Draft(drills, "ann"))
    earlier_last_cell = "from coursework import *\nif ready_to_export():\n    hand_in()"
    sources = [*work, "import helpers, os\nos.chdir('tests')", earlier_last_cell]
    (path := tmp_path / "ann.ipynb").write_text(notebook_text(sources))
    with editor_on(path) as editor:
        editor.run(f"__vsc_ipynb_file__ = {str(path)!r}")
        editor.run_all_but_the_last()
        assert "Every answer is there" in editor.hand_in()
        assert "comm_open" not in editor.message_types
        editor.cell("student_id =").source = 'student_id = "nobody"\nload_table(student_id)'
        editor.run(editor.cell("student_id ="))
        assert "No zip was made: your id was refused" in editor.hand_in()
    (made,) = tmp_path.glob("ann_*.zip")
    with zipfile.ZipFile(made) as archive:
        assert archive.namelist() == ["ann.ipynb", "helpers.py", "n.txt"]


def test_a_check_passes_on_a_warning_that_a_function_will_soon_fail(monkeypatch):
    def outdated(x):
        warnings.warn("applymap is deprecated", FutureWarning, stacklevel=1)
        return 1

    said = []
    monkeypatch.setattr(outline, "FORMS", {"q1": {"outdated": Function(Number(), [1])}})
    monkeypatch.setattr(checker, "students_shell", lambda: True)
    monkeypatch.setattr(checker, "display", lambda data, raw: said.append(data["text/plain"]))
    checker.check_question(locals(), "q1")
    assert "The form is right" in said[0] and "this fails: applymap is deprecated" in said[0]


def test_only_a_function_that_prints_is_told_not_to():
    def untouched(x): ...

    def prints(x):
        print(x)

    def zero(x):
        return 0

    kinds = dict.fromkeys(["untouched", "prints", "zero"], Function(Number(), [1]))
    assert form_problems(locals(), kinds, read_answers(locals(), kinds)) == [
        "untouched is not answered: replace the ... in its body with your code.",
        "prints is not answered: it must return its result, not print it.",
    ]


COLAB = """
import json, shutil, subprocess, sys, types
uploads = iter([[], ["drills.ipynb"], ["folder (1).zip"]])
def upload():
    return {shutil.copy(f"../{name}", name): b"" for name in next(uploads)}
def request(kind, timeout_sec):
    return {"ipynb": json.load(open("../drills.ipynb"))} if kind == "get_ipynb" else None
colab = sys.modules["google.colab"] = types.SimpleNamespace()
colab.files = types.SimpleNamespace(upload=upload)
colab._message = types.SimpleNamespace(blocking_request=request)
sys.modules["google"] = types.ModuleType("google")
subprocess.check_call = lambda command: print(*command[1:])
"""
ALREADY_UPLOADED = """
shutil.rmtree("coursework"); shutil.rmtree("unzipped"); pathlib.Path("folder (1).zip").unlink()
shutil.copy("../nested.zip", ".")
"""


def test_on_a_mock_of_colab_the_handout_is_fetched_and_the_notebook_checked(drills, tmp_path):
    files = unzipped(drills.path / "handout.zip", tmp_path)
    in_a_folder = {f"My homework/{name}": content for name, content in files.items()}
    (tmp_path / "folder (1).zip").write_bytes(zip_bytes(in_a_folder.items()))
    (tmp_path / "nested.zip").write_bytes(zip_bytes([("hw/handout.zip", zip_bytes(files.items()))]))
    setup, typed_id, *_, export = sources_of(Draft(drills, "ann"))
    (tmp_path / "drills.ipynb").write_text(notebook_text([setup, typed_id, export]))
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "scratch.ipynb").write_text(notebook_text([]))
    with editor_on(tmp_path / "content" / "scratch.ipynb") as editor:
        sources = [COLAB, setup, setup, setup, ALREADY_UPLOADED, setup, typed_id, export]
        _, cancelled, no_zip, fetched, _, found, table, exported = map(editor.run, sources)
    assert "did not arrive" in cancelled and "did not arrive" in no_zip
    assert "Choose the zip" in fetched and "pip install -qr requirements.txt" in fetched
    assert found == "-m pip install -qr requirements.txt\n" and "seconds" in table
    assert "q1: saved is not answered" in exported and "Download .ipynb" in exported


def test_the_worked_solution_is_on_each_students_own_table(drills):
    for id_, text in worked_solutions(drills, ["ann", "bob"]).items():
        rows = [line.split(",") for line in drills.table(id_).splitlines()[1:]]
        saved = sum(float(time) * (1 if drill == "old" else -1) for drill, time in rows) / 15
        cells = json.loads(text)["cells"]
        assert f'student_id = "{id_}"' in "".join(line for c in cells for line in c["source"])
        assert f"On your table, saved is {round(saved, 4):g}" in text
        assert "stats.ttest_ind" in text and "# SOLUTION" not in text and "hand_in" not in text


OPENING, CLOSING = opening("memo"), closing("memo")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([OPENING, PLACEHOLDER, CLOSING], "Nothing is written"),
        ([OPENING, " ", CLOSING], "Nothing is written"),
        ([OPENING, CLOSING], "Nothing is written"),
        (["Retrain D.", CLOSING], "could not be checked"),
        ([OPENING, "Retrain D.", "", CLOSING], None),
    ],
)
def test_a_written_answer_is_unfinished_until_it_has_words_of_its_own(monkeypatch, cells, words):
    monkeypatch.setattr(outline, "WRITTEN", {"memo": [OPENING, PLACEHOLDER, CLOSING]})
    saved = SavedNotebook(None, "", [("markdown", source) for source in cells])
    assert [words in line for line in unfinished(saved, {})] == [True] * bool(words)


def test_the_end_of_the_memos_place_is_drawn_without_asterisks():
    assert "<em>Keep your answer above this line.</em>" in MarkdownIt().render(CLOSING)
