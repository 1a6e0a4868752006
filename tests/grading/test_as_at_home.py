"""A notebook that runs cleanly on the student's computer gets its marks, by every route."""

import pytest

from autograder.demo.drafts import Draft
from autograder.execution.job import Job, Limits, Wanted
from autograder.scorer import Scorer
from autograder.submissions.selection import read_submission
from tests.submissions.handed_in import zipped
from tests.support import linux_only, notebook_text, otter_run, sources_of

# What stands atop the setup cell, with the flag and the words of the note that it must get.
ONLY_AT_HOME = [
    (
        "from google.colab import drive, files\ndrive.mount('/content/drive')",
        "skipped-import",
        "google",
    ),
    ("import os\nos.chdir('/Users/ann/Desktop/stats 101')", "missing-file", "stats 101"),
    ("name = input('Your name? ')\nprint('Hello', name)", None, "Your name?"),
    ("import math, no_such_package as nsp, json\njson.dumps(math.pi)", "skipped-import", "no_su"),
    ("import raterlib", "skipped-import", "raterlib"),
    ("from no_such_helpers import *\nset_my_style()", "skipped-import", "no_such_helpers"),
    ("%load_ext no_such_mark\n%no_such_mark -v", "skipped-import", "no_such_mark"),
    ("%run my_settings.py\nprint(MY_COLOURS)", "missing-file", "my_settings.py"),
    ("import os\nroot = os.environ['ONEDRIVE']\nos.chdir(root)", "missing-file", "ONEDRIVE"),
    ("import pandas\npandas.DataFrame().to_csv('/Users/ann/a.csv')", "missing-file", "/Users/ann"),
    ("with open('C:/Users/ann/notes.txt') as f:\n    notes = f.read()", "missing-file", "notes"),
    ("from pandas import Panel", "skipped-import", "Panel"),
    ("import os\nos.chdir(os.getenv('MY_HOMEWORK'))", "missing-file", "MY_HOMEWORK"),
    ("from glob import glob\nfolder = glob('/Users/ann/*')[0]", "missing-file", "IndexError"),
    ("from pathlib import Path\nassert Path.cwd().name == 'hw3'", "missing-file", "hw3"),
    ("import locale\nlocale.setlocale(locale.LC_ALL, 'German')", "missing-file", "German"),
    ("listing = !ls\nprint(listing[0])", "refused-access", "not run during grading"),
]
# Each leaves the right p_o only if it does what it does at home.
IN_AN_ANSWER = [
    "p_o = p_o if Out[6] is table_be else 0",
    "kept = p_o\n%store kept\ndel kept\n%store -r\np_o = kept",
    "p_o = p_o if grader.check('q2').passed_all and not grader.check('q9').passed_all else 0",
    "import getpass\np_o = p_o if getpass.getuser() else 0",
    "from coursework.tables import load_table as again\np_o *= again(student_id).equals(graders)",
    "import sqlite3\nwith sqlite3.connect('a.db') as db:\n    graders.to_sql('g', db)\n"
    "p_o = pd.read_sql('select avg(B = E) from g', sqlite3.connect('a.db')).iloc[0, 0]",
    "pd.DataFrame({'p': [p_o]}).to_excel('a.xlsx')\ndel p_o\np_o = pd.read_excel('a.xlsx').p[0]",
    "from joblib import Parallel, delayed\np_o, = Parallel(n_jobs=2)([delayed(float)(p_o)])",
    "import multiprocessing\np_o, = multiprocessing.Pool(2).map(float, [p_o])",
    "right = p_o\np_o = 0\n%timeit -r1 sum(range(10))\np_o = right",
]
OWN_FILES = {
    "helpers.py": "import pandas\ndef weight(): return pandas.read_csv('data/weights.csv').w[0]",
    "data/weights.csv": "w\n1\n",
}
USES_OWN_FILES = r"""
import helpers
p_o = p_o * helpers.weight() * pd.read_csv("Data\\Weights.csv").w[0]
"""
UNSEEDED = """
import datetime, os, random, secrets, time, uuid
import numpy as np, pandas as pd, scipy.stats
from numpy.random import default_rng
draws = [default_rng().random(), default_rng().random(), np.random.RandomState().rand()]
draws += [np.random.rand(), random.random(), random.Random().random(), secrets.randbelow(10**9)]
draws += [os.urandom(6).hex(), uuid.uuid4().hex, scipy.stats.norm.rvs(), next(iter({*"kappa"}))]
random.seed(); np.random.seed()
draws += [random.random(), np.random.rand(), default_rng(time.time_ns()).random()]
my_seed = datetime.datetime.now().microsecond
draws += [pd.Series(range(10**5)).sample(random_state=my_seed).item()]
draws = [str(draw) for draw in draws]
"""


@pytest.fixture
def draft(issued_once):
    return Draft(issued_once(), "ann")


@pytest.fixture
def grade(issued_once, backend):
    folder = issued_once()
    scorer = Scorer(folder.homework, backend, Limits(30), folder.handout)
    return lambda draft, files=None: scorer.grade(sources_of(draft), folder.table("ann"), files)


def atop(draft, code):
    draft.cells[0]["source"] = f"{code}\n{draft.cells[0]['source']}"
    return draft


def after_p_o(draft, code):
    draft.cell_that_sets("p_o")["source"] += f"\n{code}"
    return draft


def lost(result):
    return {name: a.outcome for name, a in result.answers.items() if a.outcome != "correct"}


def value_after(backend, *cells):
    return backend.run(Job(list(cells), "", {"q": [Wanted("value")]})).answers["value"]


@pytest.mark.parametrize(("code", "flag", "words"), ONLY_AT_HOME)
def test_a_statement_that_needs_their_computer_is_skipped_with_a_note(
    draft, grade, code, flag, words
):
    result = grade(atop(draft, code))
    assert (result.score, result.problems) == (100, [])
    (note,) = result.notes
    assert "code cell 1" in note and words in note
    assert list(result.flags) == ([flag] if flag else [])
    assert all("no answer is known" in text for text in result.flags.values())


def test_the_id_may_be_asked_for_and_coursework_imported_whole(draft, grade):
    draft.replace('student_id = "ann"', "student_id = input('Your id? ').strip()")
    draft.replace("import load_table, plots, protect", "import *\nfrom coursework import plots")
    assert grade(draft).score == 100


@pytest.mark.parametrize("code", IN_AN_ANSWER)
def test_what_works_at_home_works_in_an_answer(draft, grade, code):
    result = grade(after_p_o(draft, code))
    assert (result.score, result.problems, result.flags, result.notes) == (100, [], {}, [])


def test_own_files_are_beside_the_notebook(draft, grade, issued_once, tmp_path):
    files = {"hw/pushups.ipynb": after_p_o(draft, USES_OWN_FILES).text()}
    files |= {f"hw/{name}": text for name, text in OWN_FILES.items()}
    (tmp_path / "ann.zip").write_bytes(zipped(files))
    result = grade(draft, read_submission(tmp_path / "ann.zip", issued_once().signature).files)
    assert (result.score, result.flags) == (100, {})


def test_only_the_answer_that_needs_a_skipped_statement_is_lost(draft, grade):
    cell = draft.cell_that_sets("mean_kappa")
    cell["source"] += "\nmean_kappa = nsp.mean(kappa_grid)"
    result = grade(atop(draft, "import no_such_package as nsp"))
    assert lost(result) == {}  # the right value from the line above still stands
    cell["source"] = "rows = nsp.rows(kappa_grid)\nmean_kappa = rows.mean()"
    result = grade(draft)
    assert lost(result) == {"mean_kappa": "blocked"}
    (problem,) = result.problems
    assert (problem.place, problem.code.splitlines()[0]) == (
        "code cell 1",
        ">  1  import no_such_package as nsp",
    )
    assert "no answer is known" not in result.flags["missing-package"]


@pytest.mark.parametrize("line", ["from my_tools import *", "%run my_tools.py"])
def test_an_unknown_name_is_blamed_on_a_module_that_was_not_handed_in(draft, grade, line):
    draft.cell_that_sets("mean_kappa")["source"] = "mean_kappa = my_mean(kappa_grid)"
    result = grade(atop(draft, line))
    assert lost(result) == {"mean_kappa": "blocked"}
    assert ["my_tools" in problem.text for problem in result.problems] == [True]


def test_skipped_statements_and_own_files_leave_follow_through_as_it_is(draft, grade):
    alone = lost(grade(draft.answer("p_e", "p_e + 0.2")))
    assert alone["kappa"] == "follow-through"
    atop(draft, "\n".join(code for code, _, _ in ONLY_AT_HOME))
    draft.replace('student_id = "ann"', "student_id = input()")
    draft.replace("import otter", "import no_such_package, otter")
    draft.answer("kappa", "kappa * __import__('helpers').weight()")
    assert lost(grade(draft, {name: text.encode() for name, text in OWN_FILES.items()})) == alone


def test_a_wrong_answer_is_not_blamed_on_a_skipped_neighbour(draft, grade):
    loop = "for _ in 'x':\n    open('/Users/ann/log.txt', 'w')\n    mean_kappa = mean_kappa + 0.3"
    draft.cell_that_sets("mean_kappa")["source"] += f"\n{loop}"
    assert lost(grade(draft)) == {"mean_kappa": "incorrect"}


@linux_only
@pytest.mark.parametrize(
    "refused",
    [
        "import socket; socket.socket()",
        "import psutil; psutil.Process().memory_info()",
        "import subprocess, sys; subprocess.run([sys.executable, '-V'])",
    ],
)
def test_what_confinement_refuses_is_flagged_as_ours_even_inside_a_function(draft, grade, refused):
    result = grade(draft.replace("def agree(x, y):", f"def agree(x, y):\n    {refused}"))
    assert result.answers["agree"].outcome == "blocked"
    assert "no fault of the student's" in result.flags["refused-access"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (
            "try:\n    import no_such\n    value = 'on'\nexcept ImportError:\n    value = 'own'",
            "own",
        ),
        (
            "def f(): open('no'); return 'on'\ntry: value = f()\nexcept OSError: value = 'own'",
            "own",
        ),
        ("while True:\n    line = input()\nvalue = 'ended'", "ended"),
        ("value = 0\nfor n in (1, 2):\n    open('no')\n    if n: open('no'); value += n", 3),
        ("%%time\nimport no_such\nvalue = 'timed'", "timed"),
        ("value = 'stopped'\nimport no_such\nmisspelt\nvalue = 'on'", "stopped"),
        ("import os\nvalue = 'stopped'\nos.path.join(misspelt)\nvalue = 'on'", "stopped"),
        ("value = 'stopped'\n{}['key']\nvalue = 'on'", "stopped"),
        ("if 0: pass" + "\nelif 0: pass" * 30 + "\nelse: value = 'last'", "last"),
        ("from math import no_such, floor\nbreakpoint()\nvalue = floor(2.5)", 2),
        ("%reset -f\nimport no_such\nvalue = 'on'", "on"),
        ("import time; t = time.time(); time.sleep(0.01); value = time.time() > t", True),
    ],
)
def test_skipping_leaves_the_students_own_handling_and_errors_alone(backend, cell, value):
    assert value_after(backend, cell) == value


def test_the_notebook_finds_no_table_but_its_own(backend, issued_once):
    folder = issued_once()
    cell = """
import coursework, json, pathlib
stored = [json.loads(path.read_text())["tables"] for path in pathlib.Path().rglob("tables.json")]
tables = [coursework.tables.unpack(packed) for each in stored for packed in each]
tables += [coursework.tables.find_table(who, pathlib.Path()) for who in ("bob", "example")]
value = [table == OWN for table in tables]
"""
    own = folder.table("ann")
    job = Job([f"OWN = {own!r}", cell], own, {"q": [Wanted("value")]}, handout=folder.handout)
    assert backend.run(job).answers["value"] == [True] * 3


def test_unseeded_draws_are_the_same_each_time_but_differ_from_one_another(backend):
    first, second = (value_after(backend, UNSEEDED, "value = draws") for _ in range(2))
    assert first == second
    assert len(set(first)) == len(first) == 15


@pytest.mark.parametrize("magic", ["%time ", "%%time\n", "%%capture\n"])
def test_a_seed_from_the_clock_is_the_same_each_time_inside_a_magic_too(backend, magic):
    cells = ("import time", f"{magic}seed = time.time_ns()", "value = seed")
    first, second = (value_after(backend, *cells) for _ in range(2))
    assert first == second > 0


def test_otter_run_treats_all_of_it_alike(draft, backend, issued_once, tmp_path):
    draws = value_after(backend, UNSEEDED, "value = draws")
    atop(draft, "\n".join(["%reset -f", *(code for code, _, _ in ONLY_AT_HOME[:5])]))
    hidden = "try:\n    import raterlib\n    p_o = 0\nexcept ImportError:\n    pass"
    after_p_o(draft, "\n".join([UNSEEDED, f"p_o *= draws == {draws}", hidden, *IN_AN_ANSWER]))
    after_p_o(draft, USES_OWN_FILES)
    handed_in = {"ann.ipynb": notebook_text(sources_of(draft)), **OWN_FILES}
    (tmp_path / "ann.zip").write_bytes(zipped(handed_in))
    tests = otter_run(issued_once().path, tmp_path / "ann.zip")
    assert sum(test.get("score", 0) for test in tests) == 100
