"""From each platform's export and download to its import file, with real notebooks."""

import pytest

from autograder.cli import grade
from autograder.demo.drafts import Draft
from autograder.homework.loading import find_homework
from autograder.issuing.issue import Request, issue_homework
from tests.lms import simulated
from tests.support import grade_rows, linux_only


@linux_only
@pytest.mark.parametrize("platform", simulated.PLATFORMS)
def test_round_trip(platform, backend, tmp_path):
    export = simulated.write_export(platform, tmp_path)
    request = Request(find_homework("pushups"), export, tmp_path / "hw", "tests")
    folder = issue_homework(request, backend).folder
    drafts = {person: Draft(folder, person.typed_id(platform)) for person in simulated.SUBMITTERS}
    drafts[simulated.NAMESAKES[1]].answer("no_reps", "[0] * 5")
    notebooks = {person.login: draft.text().encode() for person, draft in drafts.items()}
    earlier = Draft(folder, simulated.RESUBMITTER.typed_id(platform)).give_up_at("agree").text()
    download = simulated.write_download(platform, tmp_path, notebooks, earlier.encode())
    column = None if platform in ("moodle", "gradescope") else simulated.TITLE
    grade.run(backend, folder.path, [download], column=column)

    imported = (folder.path / "results" / f"import-{platform}.csv").read_bytes()
    scores = simulated.imported_scores(platform, imported)
    out_of_20 = {login: float(score) for login, score in scores.items() if score}
    assert out_of_20 == dict.fromkeys(notebooks, 20) | {simulated.NAMESAKES[1].login: 19}
    rows = grade_rows(folder)
    assert rows[simulated.ACCENTED.issued_id(platform)]["name"].count("Ñandú-Müller") == 1
    assert rows[simulated.NON_SUBMITTER.issued_id(platform)]["status"] == "missing"
    assert not any("other-id" in row["flags"] for row in rows.values())
