"""Stock `otter run` and `raterlib grade` give the same scores."""

import pytest

from tests.support import grade_class, linux_only, otter_run


@linux_only
def test_raterlib_grade(issued, backend, varied):
    rows = grade_class(issued, {f"{id_}.ipynb": text for id_, (text, _) in varied.items()}, backend)
    assert {id_: float(row["score"]) for id_, row in rows.items()} == {
        id_: score for id_, (_, score) in varied.items()
    }


@pytest.mark.parametrize(("id_", "name"), [("ann", "hw (1)"), ("bob", "pushups"), ("cy", "cy")])
def test_otter_run(issued_once, varied, tmp_path, id_, name):
    text, score = varied[id_]
    (tmp_path / f"{name}.ipynb").write_text(text)
    tests = otter_run(issued_once().path, tmp_path / f"{name}.ipynb")
    assert sum(test.get("score", 0) for test in tests) == score
    output = "".join(test["output"] for test in tests)
    assert "require_" not in output
    assert ("Scott's pi" in output) == (id_ == "ann")


def test_the_solution_earns_full_marks_as_it_stands(issued_once, tmp_path):
    (tmp_path / "solution.ipynb").write_bytes((issued_once().path / "solution.ipynb").read_bytes())
    tests = otter_run(issued_once().path, tmp_path / "solution.ipynb")
    assert sum(test.get("score", 0) for test in tests) == 100
