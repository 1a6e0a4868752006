import unicodedata

import pytest

from autograder.lms.students import Student
from raterlib.errors import UserError
from tests.lms.taken_in import match_download
from tests.submissions.handed_in import ipynb, worked, write_files, zipped

STUDENTS = [
    Student("ada", "Ada Mock", "", ("ada", "007"), {"canvas": "11", "moodle": "71"}),
    Student("ada.b", "Zoë Fake", "", ("ada.b", "z@example.edu"), {"canvas": "12", "moodle": "72"}),
    Student("lee", "Sam Lee", "", ("lee",), {"canvas": "13"}, group="Team 2 b"),
    Student("s_lee", "Sam Lee", "", ("s_lee",), {"canvas": "14"}, group="Team 2 b"),
]


def work(mark, student_id="..."):
    return ipynb(worked(student_id, kappa=mark))


def marks(intake):
    """Which notebook each student got, or None for an unreadable one."""
    return {
        key: found.notebook and int(found.notebook.cells[3].removeprefix("kappa = "))
        for key, found in intake.submissions.items()
    }


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def take(request, tmp_path):
    def take(files):
        if request.param == "folder":
            return match_download(write_files(tmp_path, files), STUDENTS)
        wrapper = "class/week 3/" if request.param == "wrapped zip" else ""
        archive = zipped({wrapper + name: content for name, content in files.items()})
        (tmp_path / "all.zip").write_bytes(archive)
        return match_download(tmp_path / "all.zip", STUDENTS)

    return take


def brightspace(user, name, time="Feb 3, 2027 914 PM"):
    return f"{user}-5 - {name} - {time}/hw.ipynb"


def blackboard(login, day=3):
    return f"HW_1_{login}_attempt_2027-02-0{day}-10-00-00_hw.ipynb"


# The files, who gets which notebook, and how many are listed as unmatched.
CASES = {
    "plain forms": (
        {"ADA.ipynb": work(1), "ada.b.zip": zipped({"x.ipynb": work(2)}), "lee/x.ipynb": work(3)},
        {"ada": 1, "ada.b": 2, "lee": 3},
        0,
    ),
    "aliases": (
        {"7.ipynb": work(1), "Z@example.edu (1).ipynb": work(2)},
        {"ada": 1, "ada.b": 2},
        0,
    ),
    "an id is not a prefix": ({"ada.c.ipynb": work(1)}, {}, 1),
    "a name as macOS stores it": (
        {unicodedata.normalize("NFD", "Fake, Zoë.ipynb"): work(1)},
        {"ada.b": 1},
        0,
    ),
    "section folders": (
        {"a/ada.ipynb": work(1), "a/lee.ipynb": work(2), "b/s_lee.ipynb": work(3)},
        {"ada": 1, "lee": 2},
        1,
    ),
    "a student's folder is theirs": ({"ada/lee.ipynb": work(1, "lee")}, {"ada": 1}, 0),
    "the file's name outranks the notebook": ({"ada.ipynb": work(1, "lee")}, {"ada": 1}, 0),
    "one bad entry": ({"ada.ipynb": b"", "lee.ipynb": work(1)}, {"ada": None, "lee": 1}, 0),
    "a stray copy": ({"ada.ipynb": work(1), "hw.ipynb": work(2, "ada")}, {"ada": 1}, 1),
    "two claims": ({"a.ipynb": work(1, "ada"), "b.ipynb": work(2, "007")}, {}, 2),
    "a name that hints at another": ({"ada_hw.ipynb": work(1, "lee")}, {}, 1),
    "a class inside one file": (
        {"more.zip": zipped({"a.ipynb": work(1, "ada"), "b.ipynb": work(2, "lee")})},
        {},
        1,
    ),
    "otter's export is not Canvas's": (
        {"pushups_2027_10_12T09_18_32_123456.zip": zipped({"x.ipynb": work(1, "ada")})},
        {"ada": 1},
        0,
    ),
    "canvas: a stranger with a borrowed id": ({"comernew_99_500_hw.ipynb": work(1, "ada")}, {}, 1),
    "canvas: a stranger with the same name": ({"mockada_99_500_hw.ipynb": work(1, "ada")}, {}, 1),
    "a dated name is not Canvas's": ({"hw_11_12_final.ipynb": work(1, "lee")}, {"lee": 1}, 0),
    "canvas: anonymous": ({"anon_aB3xZ_5_hw.ipynb": work(1, "ada")}, {"ada": 1}, 0),
    "canvas: a link only": ({"mockada_11_link.html": "<html>"}, {"ada": None}, 0),
    "canvas: a file named as on Blackboard": (
        {"mockada_11_5_" + blackboard("lee"): work(1), "leesam_14_6_hw.ipynb": work(2)},
        {"ada": 1, "s_lee": 2},
        0,
    ),
    "moodle: older and flat": (
        {
            "Ada Mock_71_assignsubmission_file_/hw.ipynb": work(1),
            "Participant_72_assignsubmission_file_hw.ipynb": work(2),
        },
        {"ada": 1, "ada.b": 2},
        0,
    ),
    "moodle: another assignment's numbers": (
        {"Ada Mock_81_assignsubmission_file/hw.ipynb": work(1)},
        {"ada": 1},
        0,
    ),
    "moodle: a team whose number is a participant's": (
        {"Team Red_71_assignsubmission_file/hw.ipynb": work(1, "lee")},
        {},
        1,
    ),
    "moodle: a team that the roster lists": (
        {"Team 2 b_71_assignsubmission_file/hw.ipynb": work(1, "lee")},
        {"lee": 1, "s_lee": 1},
        0,
    ),
    "moodle: blind marking in German": (
        {f"Teilnehmerin_{70 + n}_assignsubmission_file/hw.ipynb": work(n) for n in (1, 2)},
        {"ada": 1, "ada.b": 2},
        0,
    ),
    "moodle: one blind submission in French": (
        {"Participant-e_71_assignsubmission_file/hw.ipynb": work(1, "ada")},
        {"ada": 1},
        0,
    ),
    "canvas: anonymous and late": ({"LATE_anon_aB3xZ_5_hw.ipynb": work(1, "ada")}, {"ada": 1}, 0),
    "canvas: a group that the roster lists": (
        {"team_2_b_LATE_13_88001_hw.ipynb": work(1)},
        {"lee": 1, "s_lee": 1},
        0,
    ),
    "canvas: a group with a classmate's id in its name": (
        {"lab_11_2_12_88001_hw.ipynb": work(1)},
        {"ada.b": 1},
        0,
    ),
    "moodle: id and name disagree": ({"Ada Mock_72_assignsubmission_file/x.ipynb": work(1)}, {}, 1),
    "blackboard: underscores, no receipts": (
        {blackboard("s_lee"): work(1), blackboard("ada"): work(2), blackboard("x_lee"): work(3)},
        {"s_lee": 1, "ada": 2},
        1,
    ),
    "blackboard: the latest attempt is last": (
        {blackboard("ada", 2): work(1), blackboard("ada", 3): b"%PDF"},
        {"ada": None},
        0,
    ),
    "brightspace: noon, midnight and months": (
        {
            brightspace(1, "Ada Mock", "Feb 3, 2027 1230 AM"): work(1),
            brightspace(1, "Ada Mock", "Feb 3, 2027 900 AM"): work(2),
            brightspace(2, "Zoe Fake", "1 April 2027 1100 AM"): work(3),
            brightspace(2, "Zoe Fake", "1 April 2027 1205 PM"): work(4),
            brightspace(2, "Zoe Fake", "30 March 2027 1100 PM"): work(5),
        },
        {"ada": 2, "ada.b": 4},
        0,
    ),
    "brightspace: flat, with usernames": (
        {"1-5 - s_lee Sam Lee - Feb 3, 2027 914 PM - hw - final 2027.ipynb": work(1)},
        {"s_lee": 1},
        0,
    ),
    "brightspace: a first name is no username": ({brightspace(1, "Lee Newman"): work(1)}, {}, 1),
    "brightspace: a namesake's copy": (
        {brightspace(1, "Sam Lee"): work(1, "lee"), brightspace(2, "Sam Lee"): work(2, "lee")},
        {},
        2,
    ),
    "brightspace: a namesake names a third": ({brightspace(1, "Sam Lee"): work(1, "ada")}, {}, 1),
    "brightspace: a stranger with a borrowed id": (
        {brightspace(1, "New Comer"): work(1, "ada")},
        {},
        1,
    ),
    "brightspace: a stranger who shares a first name": (
        {brightspace(1, "Ada Comer"): work(1, "ada")},
        {},
        1,
    ),
    "brightspace: a middle name": ({brightspace(1, "Ada B. Mock"): work(1, "ada")}, {"ada": 1}, 0),
    "brightspace: a namesake off the roster": (
        {brightspace(1, "Ada Mock"): work(1), brightspace(2, "Ada Mock"): work(2, "ada")},
        {"ada": 2},
        1,
    ),
    "gradescope: damaged metadata": (
        {"submission_1/x.ipynb": work(1, "ada"), "submission_metadata.yml": "a: ["},
        {"ada": 1},
        0,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_work_reaches_its_own_student_or_is_listed(take, case):
    files, expected, unmatched = CASES[case]
    intake = take(files)
    assert (marks(intake), len(intake.unmatched)) == (expected, unmatched)


def test_flags_and_reasons_tell_the_instructor_what_happened(tmp_path):
    files = {
        "hw.ipynb": work(1, "ADA"),
        "lee.ipynb": work(2),
        "lee.zip": zipped({"x.ipynb": work(2)}),
        "x.ipynb": work(3, "q"),
    }
    intake = match_download(write_files(tmp_path, files), STUDENTS)
    assert set(intake.submissions["ada"].flags) == {"matched-by-notebook-id"}
    assert set(intake.submissions["lee"].flags) == {"several-files"}
    assert intake.submissions["lee"].origin.source == "lee.ipynb, lee.zip"
    reason = "The file's name fits nobody on the roster. Its student_id, 'q', is not on the roster."
    assert intake.unmatched == [("x.ipynb", reason)]


def test_each_member_of_a_gradescope_group_gets_the_notebook(take):
    metadata = "submission_1:\n  :submitters:\n  - :sid: 007\n  - :email: z@example.edu\n"
    intake = take({"submission_1/x.ipynb": work(1), "submission_metadata.yml": metadata})
    assert marks(intake) == {"ada": 1, "ada.b": 1}
    assert intake.submissions["ada"].origin.members == ("ada", "ada.b")


def test_attempts_with_unknown_dates_are_flagged(take):
    intake = take({brightspace(1, "Ada Mock", f"{day} févr. 2027"): work(day) for day in (1, 2)})
    assert "can't be read" in intake.submissions["ada"].flags["several-attempts"]


def test_a_path_that_leaves_the_zip_costs_its_sender_alone(tmp_path):
    files = {"ada/../lee/x.ipynb": work(1), "lee/x.ipynb": work(2), "../lee.ipynb": work(3)}
    write_files(tmp_path, {"all.zip": zipped(files)})
    intake = match_download(tmp_path / "all.zip", STUDENTS)
    assert (marks(intake), len(intake.unmatched)) == ({"ada": None, "lee": 2}, 1)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ada.ipynb", work(1)),
        ("ada.zip", zipped({"x.ipynb": work(1), "notes.md": ""})),
        ("export.zip", zipped({"x.ipynb": work(1, "ada")})),
    ],
    ids=["notebook", "zip", "unnamed zip"],
)
def test_a_single_submission_is_a_download(tmp_path, name, content):
    intake = match_download(write_files(tmp_path, {name: content}) / name, STUDENTS)
    assert (marks(intake), intake.unmatched) == ({"ada": 1}, [])


def test_a_missing_or_cut_download_is_the_instructors_to_mend(tmp_path):
    write_files(tmp_path, {"all.zip": zipped({"ada.ipynb": work(1)})[:-30]})
    with pytest.raises(UserError, match="incomplete zip"):
        match_download(tmp_path / "all.zip", STUDENTS)
    with pytest.raises(UserError, match="no file or folder"):
        match_download(tmp_path / "absent", STUDENTS)
