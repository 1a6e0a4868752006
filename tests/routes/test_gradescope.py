"""`run_autograder` in a stand-in for Gradescope's tree, on the Python that runs the tests.

benchmarks/gradescope.py also rehearses `setup.sh`, which needs minutes and a package index.
"""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from autograder.demo.drafts import Draft
from autograder.faults import Unreadable
from autograder.gradescope.run import identify
from autograder.lms.students import Student
from tests.support import linux_only


@pytest.fixture
def container(issued_once, tmp_path):
    with zipfile.ZipFile(issued_once().path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    python = tmp_path / "venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    (tmp_path / "submission").mkdir()

    def run(notebook, *emails):
        (tmp_path / "submission" / "hw.ipynb").write_text(notebook)
        users = [{"email": email, "name": "Simulated", "id": 1} for email in emails]
        (tmp_path / "submission_metadata.json").write_text(json.dumps({"users": users}))
        subprocess.run(["bash", tmp_path / "source" / "run_autograder"], timeout=200, check=False)
        return json.loads((tmp_path / "results" / "results.json").read_text())

    return run


@linux_only
@pytest.mark.parametrize("id_", ["ann", "bob", "cy"])
def test_scores_match_the_other_routes_and_wait_for_publishing(container, varied, id_):
    text, score = varied[id_]
    results = container(text, f"{id_.upper()}@example.edu")
    scored = [test for test in results["tests"] if "score" in test]
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert results["score"] == sum(test["score"] for test in scored) == score
    assert {test["visibility"] for test in scored} == {"after_published"}
    failed = [test["name"] for test in visible if test["status"] == "failed"]
    # As in her own checks, the values that cy's percentage puts out of range fail too.
    cys = ["Running your notebook", *(f"q{number}: form" for number in (3, 4, 5, 6, 9))]
    assert failed == (cys if id_ == "cy" else [])
    assert "Scott" not in json.dumps(visible)


@linux_only
def test_the_notebook_cannot_read_the_source_or_write_the_results(container, issued_once, tmp_path):
    draft = Draft(issued_once(), "ann")
    draft.answer("pabak", f"len(open('{tmp_path}/source/issued/issued.json').read())")
    draft.answer("kappa_ad", f"open('{tmp_path}/results/results.json', 'w')")
    is_root = os.geteuid() == 0
    draft.answer("p_e", f"p_e if __import__('os').geteuid() or not {is_root} else 7")
    results = container(draft.text(), "ann@example.edu")
    assert results["tests"][0]["output"].count("PermissionError") == 2
    assert results["score"] == 100  # each cell had set its answer before it tried


@linux_only
def test_there_is_always_a_valid_results_file(container, tmp_path):
    assert container("{", "ann@example.edu")["extra_data"] == {"status": "unreadable"}
    (tmp_path / "source" / "issued" / "issued.json").unlink()
    assert container("{}", "ann@example.edu")["extra_data"] == {"status": "grader-error"}
    (tmp_path / "venv" / "bin" / "python").unlink()
    results = container("{}", "ann@example.edu")
    assert results["score"] == 0 and results["output"].startswith("NOT GRADED")


CLASS = [
    Student("ann", "Simulated Ann", aliases=("ann", "ann@example.edu", "0071")),
    Student("bob", "Simulated Bob", aliases=("bob", "bob@example.edu")),
]
ANN, BOB, STAFF = ({"email": f"{name}@example.edu"} for name in ("ann", "bob", "staff"))


@pytest.mark.parametrize(
    ("users", "typed", "id_", "flags"),
    [
        ([ANN], "bob", "ann", []),
        ([{"email": "private@example.org", "sid": 71}], None, "ann", []),
        ([{"email": "private@example.org", "name": "Simulated Bob"}], None, "bob", []),
        ([ANN, BOB], "bob", "bob", ["group"]),
        ([BOB, ANN], None, "ann", ["group"]),
        ([STAFF], "bob", "bob", ["matched-by-notebook-id"]),
        ([], "example", None, ["example"]),
    ],
)
def test_whose_table_is_used(users, typed, id_, flags):
    student, found = identify(users, typed, CLASS)
    assert (student and student.id, list(found)) == (id_, flags)


@pytest.mark.parametrize("users", [[STAFF], [{**BOB, "sid": "0071"}]])
def test_it_never_guesses(users):
    with pytest.raises(Unreadable, match="roster"):
        identify(users, "nobody", CLASS)
