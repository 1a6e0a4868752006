"""A slip in a homework stops issuing, before anything is handed out."""

import json
import shutil

import pytest

from autograder.homework.loading import find_homework
from raterlib.errors import UserError
from tests.support import issue_to

PABAK = "pabak = 2 * p_o - 1  # SOLUTION"


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("master.ipynb", PABAK, "pabak = (  # SOLUTION\n2 * p_o - 1)", "not a whole statement"),
        ("master.ipynb", PABAK, "pabak = (2 * p_o\n- 1)  # SOLUTION", "not a whole statement"),
        ("master.ipynb", PABAK, "pabak = 2 * p_o - 1  # SOLUTON", "misspelt"),
        ("master.ipynb", PABAK, "pabak = 2 * p_o - 1  # solution", "misspelt"),
        ("master.ipynb", PABAK, f"# BEGIN SOLUTOIN\nx = 1\n# END SOLUTOIN\n{PABAK}", "misspelt"),
        ("master.ipynb", PABAK, f"# BEGIN SOLUTION\n{PABAK}", "without END SOLUTION"),
        (
            "master.ipynb",
            '"c"  # SOLUTION',
            '"c"',
            "blank notebook already answers why_kappa_falls",
        ),
        ("master.ipynb", PABAK, "pabak = 2 * p_o - 1  # SOLN", "misspelt"),
        ("master.ipynb", PABAK, "pabak = 2 * p_o - 1", "already answers pabak"),
        ("master.ipynb", PABAK, "pabak = p_o  # SOLUTION", "does not earn full marks"),
        ("master.ipynb", "import otter", "import otter\nimport raterlib", "students don't have"),
        ("master.ipynb", "name: q6", "name: six", "must match, in order"),
        ("master.ipynb", '"cells"', '"cels', "can't use"),
        ("sandwich.py", "FOODS = 12", "FOODS = twelve", r"sandwich.py, line \d+\): NameError"),
        ("recipe.py", "rng.normal(size=(REPS, 1))", "rng.nrmal()", r"recipe.py, line \d+"),
        ("two_graders.py", "facts.b_e.p_o - 0.5", "facts.b_e.pabak", "too near another value"),
    ],
)
def test_issuing_fails_and_says_why(backend, tmp_path, file, old, new, words):
    homework = shutil.copytree(find_homework("pushups"), tmp_path / "mine")
    text = (homework / file).read_text(encoding="utf-8")
    if file.endswith(".ipynb") and old != '"cells"':
        old, new = json.dumps(old)[1:-1], json.dumps(new)[1:-1]
    assert old in text
    (homework / file).write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=words):
        issue_to(["ann"], tmp_path, backend, homework)
    assert not (tmp_path / "issued" / "handout.zip").exists()
