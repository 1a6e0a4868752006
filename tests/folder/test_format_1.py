"""What the first release stored keeps working. The expected scores are the ones that it gave."""

import csv
import shutil

from autograder.demo.drafts import Draft
from autograder.folder.issued import IssuedFolder
from tests.support import command, linux_only, otter_run

pytestmark = linux_only
AS_RELEASED = {"ann": "100", "bob": "90.5", "cy": "94", "dee": "", "eve": ""}


def rows(folder):
    with (folder / "results" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_it_regrades_to_the_same_rows(released):
    before = rows(released)
    assert {id_: row["score"] for id_, row in before.items()} == AS_RELEASED
    done = command("grade", released, released.parent / "download")
    assert "run this time: 3." in done.stdout, done.stderr
    for id_, row in rows(released).items():
        assert row.items() >= before[id_].items()


def test_it_takes_a_late_student(released):
    tables = {path.name: path.read_bytes() for path in (released / "data").iterdir()}
    roster, late = released.parent / "joined.csv", released.parent / "fay.ipynb"
    roster.write_text("id,name\nfay,Simulated Fay\n")
    done = command("issue", "pushups", "--roster", roster, "--out", released)
    assert "6 students (1 new)" in done.stdout, done.stderr
    late.write_text(Draft(IssuedFolder.open(released), "fay").text())
    command("grade", released, released.parent / "download", late)
    scores = {id_: row["score"] for id_, row in rows(released).items()}
    assert scores == AS_RELEASED | {"fay": "100"}
    assert all((released / "data" / name).read_bytes() == data for name, data in tables.items())


def test_its_autograder_zip_scores_under_otter_run(released):
    notebook = released.parent / "bob.ipynb"
    shutil.copy(next((released.parent / "download").glob("bob*")), notebook)
    tests = otter_run(released, notebook)
    assert sum(test.get("score", 0) for test in tests) == 90.5
