import pytest

from autograder.lms.gradebooks import Gradebook
from autograder.lms.rosters import read_roster
from raterlib.errors import UserError
from tests.lms import simulated
from tests.lms.simulated import PLATFORMS, SUBMITTERS, TITLE
from tests.lms.taken_in import match_download
from tests.submissions.handed_in import ipynb, worked

# Each notebook's kappa is its author's serial number, which stands for a score out of 8.
OUT_OF_TWENTY = {
    "znandu": "2.5",
    "ssample": "5",
    "s_sample2": "7.5",
    "rdoover": "10",
    "tomock": "12.5",
}
ZOES_FEEDBACK = {
    "canvas": "ñandúmüllerzoë_4101_88001_feedback.ipynb",
    "moodle": "Zoë Ñandú-Müller_70301_assignsubmission_file_feedback.html",
    "brightspace": "31001-88120 - Zoë Ñandú-Müller - Feb 3, 2027 914 PM/feedback.html",
}


def round_trip(platform, folder, roster=None, students=None):
    roster = roster or simulated.write_export(platform, folder)
    students = students or read_roster(roster).students
    notebooks = {p.login: ipynb(worked(p.typed_id(platform), p.serial)) for p in SUBMITTERS}
    download = simulated.write_download(platform, folder, notebooks, ipynb(worked(kappa=0)[:-1]))
    found = match_download(download, students)
    scores = {key: int(each.notebook.cells[3][-1]) for key, each in found.submissions.items()}
    participants = {each.origin.platform_id: key for key, each in found.submissions.items()}
    gradebook = Gradebook(roster, TITLE, 8)
    return found, gradebook.import_file(students, scores, participants), gradebook.notes


@pytest.mark.parametrize("platform", PLATFORMS)
def test_from_export_and_download_to_the_import_file(tmp_path, platform):
    found, files, _ = round_trip(platform, tmp_path)
    data = files[f"import-{platform}.csv"]
    assert simulated.imported_scores(platform, data) == OUT_OF_TWENTY
    assert b"Quiz" not in data
    assert found.unmatched == []
    zoes = found.submissions[simulated.ACCENTED.issued_id(platform)]
    assert zoes.origin.feedback_name == ZOES_FEEDBACK.get(platform, "")


def test_moodles_gradebook_export_works_by_name_and_is_not_scaled(tmp_path):
    roster = simulated.write_export("moodle-gradebook", tmp_path)
    _, files, notes = round_trip("moodle", tmp_path, roster)
    scores = simulated.imported_scores("moodle-gradebook", files["import-moodle.csv"])
    assert list(scores.values()) == ["1", "2", "3", "4", "5"]
    assert "The export gives no maximum, so scores are out of 8." in notes


def test_another_assignments_worksheet_is_not_filled_in(tmp_path):
    roster = simulated.write_export("moodle", tmp_path)
    roster.write_bytes(roster.read_bytes().replace(b"Participant 7", b"Participant 6"))
    _, files, notes = round_trip("moodle", tmp_path, roster)
    assert files == {}
    assert "another assignment's" in notes[0]


def test_a_worksheet_goes_back_without_its_comments_and_with_advice_on_stale_rows(tmp_path):
    _, files, notes = round_trip("moodle", tmp_path)
    assert files["import-moodle.csv"].splitlines()[0].endswith(b",Last modified (grade)")
    assert "modified more recently" in notes[-1]


def test_a_blind_worksheet_in_another_language_is_filled_in_by_participant_number(tmp_path):
    students = read_roster(simulated.write_export("moodle-gradebook", tmp_path)).students
    blind = tmp_path / "blind.csv"
    blind.write_text(
        "ID,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Stand,Kommentar\n"
        + "".join(f'Teilnehmer/in7030{n},-,,"16,00",Ja,-,-,\n' for n in (2, 6)),
        encoding="utf-8",
    )
    _, files, _ = round_trip("moodle", tmp_path, blind, students)
    assert files["import-moodle.csv"].decode().splitlines()[1:] == [
        'Teilnehmer/in70302,-,4,"16,00",Ja,-,-'
    ]


def test_brightspace_gets_no_name_or_email(tmp_path):
    header = round_trip("brightspace", tmp_path)[1]["import-brightspace.csv"].decode("utf-8-sig")
    assert header.startswith(f"OrgDefinedId,Username,{TITLE} Points Grade")


@pytest.fixture
def fill(tmp_path):
    def fill(export, scores, title="HW", column=None):
        path = tmp_path / "export.csv"
        path.write_text(export, encoding="utf-8")
        students = read_roster(path).students
        gradebook = Gradebook(path, title, 3, column)
        files, fill.notes = gradebook.import_file(students, scores, {}), gradebook.notes
        return [line for data in files.values() for line in data.decode().splitlines()]

    return fill


CANVAS = (
    "Student;ID;SIS Login ID;Section;HW quiz (1);HW (2);Twin (3);Twin (4)\n"
    "    Points Possible;;;;5,00;10,00;6,00;9,00\n"
    "=A1;11;a;S;;EX;;\nB;12;b;S;;4,50;;\nC;13;c;S;;1,00;;\nD;14;d;S;;;;\n"
)


def test_no_row_could_erase_a_grade_or_an_excusal_and_each_replaced_grade_is_named(fill):
    assert fill(CANVAS, {"a": 3, "c": 2, "d": 0}) == [
        "Student,ID,SIS Login ID,Section,HW (2)",
        "    Points Possible,,,,10",
        "C,13,c,S,6.67",
        "D,14,d,S,0",
    ]
    assert "Importing replaces these grades in the export: c from 1,00 to 6.67." in fill.notes
    assert any(note.endswith("unless you clear it by hand: b (4,50).") for note in fill.notes)


def test_names_stay_text_and_only_canvas_takes_an_excusal(fill):
    assert fill(CANVAS, {"a": "excused"}, column="HW quiz")[2] == "'=A1,11,a,S,EX"
    assert len(fill("Username,End-of-Line Indicator\n#a,#\n", {"a": "excused"})) == 1
    assert fill.notes[-1].endswith("excuse these on the platform: a.")


@pytest.mark.parametrize(
    ("title", "column", "expected"),
    [
        ("quiz", None, ["quiz", "3", "1"]),
        ("Twin", None, ["Twin (raterlib)", "3", "1"]),
        ("HW", "hw Quiz", ["HW quiz (1)", "5", "1.67"]),
        ("HW", "Twin (4)", ["Twin (4)", "9", "3"]),
    ],
)
def test_an_existing_column_is_filled_only_when_it_is_named(fill, title, column, expected):
    lines = fill(CANVAS, {"a": 1}, title, column)
    assert [line.rpartition(",")[2] for line in lines[:3]] == expected


@pytest.mark.parametrize("column", ["Twin", "Absent", "Section"])
def test_a_column_that_is_not_one_assignment_is_refused(fill, column):
    with pytest.raises(UserError, match="Choose from"):
        fill(CANVAS, {"a": 1}, column=column)


def test_canvas_gets_its_columns_in_the_order_that_it_needs(fill):
    export = "HW (2),SIS Login ID,ID,Student\n6,,,Points Possible\n,a,11.0,A\n"
    assert fill(export, {"a": 1}) == [
        "Student,ID,SIS Login ID,Section,HW (2)",
        "    Points Possible,,,,6",
        "A,11,a,,2",
    ]


def test_brightspace_rows_keep_their_marks(fill):
    assert fill("Username,End-of-Line Indicator\n#a,#\n", {"a": 2}) == [
        "Username,HW Points Grade,End-of-Line Indicator",
        "#a,2,#",
    ]


def test_blackboard_keeps_its_quotes_and_decimal_commas(fill):
    export = 'Username\tHW [Total Pts: 7,5 Score] |9\na\t\nb\t"2,50"\n'
    assert fill(export, {"a": 1, "b": 3}) == [
        '"Username","HW [Total Pts: 7,5 Score] |9"',
        '"a","2,5"',
        '"b","7,5"',
    ]


def test_a_worksheet_keeps_the_cells_that_moodle_reads_back(fill):
    header = "Identifier,Email address,Grade,Maximum Grade,Last modified (grade)"
    assert fill(f"{header}\nParticipant 7,a@example.edu,,6.667,-\n", {"a@example.edu": 3}) == [
        header,
        "Participant 7,a@example.edu,6.667,6.667,-",
    ]


def test_a_plain_roster_has_no_import_file(fill):
    assert fill("id\na\n", {"a": 1}) == []


@pytest.mark.parametrize(
    ("platform", "named"),
    [("moodle", ["(0)", "(22.5)"]), ("moodle-gradebook", ["(9)"]), ("canvas", [])],
)
def test_scores_that_moodle_does_not_take_are_named(tmp_path, platform, named):
    roster = simulated.write_export(platform, tmp_path)
    students, gradebook = read_roster(roster).students, Gradebook(roster, TITLE, 8)
    scores = {student.id: score for student, score in zip(students, [0, 9, 8, 0.1], strict=False)}
    gradebook.import_file(students, scores, {})
    said = " ".join(note for note in gradebook.notes if "may refuse" in note)
    assert [word.rstrip(",.") for word in said.split() if word.startswith("(")] == named
