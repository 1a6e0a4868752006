"""The built wheel, used outside the checkout, runs the demo and the authoring page's example."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "writing-a-homework.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    site = tmp_path_factory.mktemp("wheel") / "site-packages"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        wheel = site.parent / build_wheel(str(site.parent))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert {top.name for top in site.iterdir() if top.suffix != ".dist-info"} == {
        "raterlib",
        "autograder",
    }
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def in_shell(script, folder):
        environment = os.environ | {"PYTHONPATH": str(site), "PATH": path}
        done = subprocess.run(
            ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert str(site) in in_shell(
        "python -c 'import autograder; print(autograder.__file__)'", site.parent
    )
    return in_shell


def test_the_demo(run, tmp_path):
    said = run("raterlib demo --students 12", tmp_path)
    assert "12 students: 10 graded, 1 missing, 1 unreadable" in said
    assert "classmates-numbers: Simulated Student 9" in said
    assert (tmp_path / "raterlib-demo" / "results" / "report.html").is_file()


def test_the_example_that_changes_a_built_in(run, tmp_path):
    example = PAGE[PAGE.index("\n## Change a built-in homework") :]
    said = ""
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", example, re.DOTALL):
        if language == "python":
            (tmp_path / re.match(r"# (\S+)", code)[1]).write_text(code)
        else:
            said = run(code, tmp_path)
    assert "Issued my-pushups to 2 students" in said
    assert "either_no_rep" in (tmp_path / "my-issue" / "key.csv").read_text()


def test_the_example_that_starts_a_new_homework(run, tmp_path):
    blocks = re.findall(r"(?ms)^(`{3,4})\w+\n(.*?)^\1$", PAGE)
    commands, prompt, question = (text for _, text in blocks[:3])
    new, *issue = commands.splitlines()
    run(new, tmp_path)
    master, questions = tmp_path / "drills" / "master.md", tmp_path / "drills" / "questions.py"
    master.write_text(master.read_text() + prompt)
    fact = re.search(r"`(self\.spread.*?)`", PAGE)[1]
    code = questions.read_text().replace("self.saved =", f"{fact}; self.saved =")
    questions.write_text(code.replace("\n])", f"\n{question}])"))
    assert "Questions: 4. Points: 13." in run("\n".join(issue), tmp_path)
