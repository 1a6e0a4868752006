"""A simulated class, and its export and download on each platform. Nobody here is real.

    roster = write_export("canvas", folder)
    notebooks = {person.login: solved_for(person.typed_id("canvas")) for person in SUBMITTERS}
    download = write_download("canvas", folder, notebooks, earlier_attempt=untouched)
    scores = imported_scores("canvas", import_file_bytes)  # by login, out of MAXIMUM

Each export has the homework's column, TITLE, and another assignment's.
"""

import csv
import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PLATFORMS = ("canvas", "moodle", "blackboard", "brightspace", "gradescope")
TITLE = "Agreement HW"
MAXIMUM = 20


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    login: str
    serial: int

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        return f"{self.login}@example.edu"

    @property
    def number(self) -> str:
        return f"{52000 + self.serial:07}"

    def issued_id(self, platform: str) -> str:
        """The id that this person gets from that platform's export."""
        return {"moodle": self.email, "gradescope": self.number}.get(platform, self.login)

    def typed_id(self, platform: str) -> str:
        return self.issued_id(platform).upper()


ACCENTED = Person("Zoë", "Ñandú-Müller", "znandu", 1)
NAMESAKES = (Person("Sam", "Sample", "ssample", 2), Person("Sam", "Sample", "s_sample2", 3))
RESUBMITTER = Person("Rea", "Doover", "rdoover", 4)
LATECOMER = Person("Tardy", "O'Mock", "tomock", 5)
NON_SUBMITTER = Person("Noa", "Show", "nshow", 6)
SUBMITTERS = (ACCENTED, *NAMESAKES, RESUBMITTER, LATECOMER)
CLASS = (*SUBMITTERS, NON_SUBMITTER)


def write_export(platform: str, folder: Path, people: Sequence[Person] = CLASS) -> Path:
    """`moodle` is the grading worksheet; `moodle-gradebook` is also accepted."""
    rows = EXPORTS[platform](people)
    buffer = io.StringIO()
    if platform == "blackboard":
        csv.writer(buffer, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(rows)
        path, data = folder / "blackboard-export.xls", buffer.getvalue().encode("utf-16")
    else:
        csv.writer(buffer).writerows(rows)
        encoding = "utf-8-sig" if platform in ("moodle", "brightspace") else "utf-8"
        path, data = folder / f"{platform}-export.csv", buffer.getvalue().encode(encoding)
    path.write_bytes(data)
    return path


def write_download(
    platform: str,
    folder: Path,
    notebooks: Mapping[str, bytes],
    earlier_attempt: bytes,
    people: Sequence[Person] = CLASS,
) -> Path:
    """`notebooks` is by login. RESUBMITTER's earlier attempt is there if the platform keeps it."""
    work = [(person, notebooks[person.login]) for person in people if person.login in notebooks]
    path = folder / f"{platform}-download.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in DOWNLOADS[platform](work, earlier_attempt).items():
            archive.writestr(name, content)
    return path


def imported_scores(platform: str, data: bytes, people: Sequence[Person] = CLASS) -> dict[str, str]:
    """The homework's cell for each login, found by the key that the platform's import uses."""
    key_column, key, score_column = {
        "canvas": ("ID", lambda p: str(4100 + p.serial), f"{TITLE} (5512)"),
        "moodle": ("Identifier", lambda p: f"Participant {70300 + p.serial}", "Grade"),
        "moodle-gradebook": ("Email address", lambda p: p.email, f"Assignment: {TITLE} (Real)"),
        "blackboard": ("Username", lambda p: p.login, BLACKBOARD_COLUMN),
        "brightspace": ("OrgDefinedId", lambda p: f"#{p.number}", BRIGHTSPACE_COLUMN),
        "gradescope": ("Email", lambda p: p.email, "Total Score"),
    }[platform]
    rows = {row[key_column]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    return {p.login: rows[key(p)][score_column] for p in people if key(p) in rows}


BLACKBOARD_COLUMN = f"{TITLE} [Total Pts: {MAXIMUM} Score] |660002"
BRIGHTSPACE_COLUMN = f"{TITLE} Points Grade <Numeric MaxPoints:{MAXIMUM} Weight:5>"


def _canvas_export(people):
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*identity, "Quiz 1 (5400)", f"{TITLE} (5512)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", f"{MAXIMUM}.00", "(read only)"],
        *(
            [f"{p.last}, {p.first}", 4100 + p.serial, p.number, p.login, "A", "7.50", "", "75.00"]
            for p in people
        ),
        ["Student, Test", 99, "", "ab12" * 10, "A", "", "", ""],
    ]


def _moodle_worksheet(people):
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"]
    header += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    late = {LATECOMER: "Submitted for grading - 2 hours late", NON_SUBMITTER: "No submission"}
    rows = [[*header, "Feedback comments"]]
    for p in people:
        who = [f"Participant {70300 + p.serial}", p.name, p.email]
        status = late.get(p, "Submitted for grading")
        rows.append([*who, status, "", f"{MAXIMUM}.00", "Yes", "-", "-", ""])
    return rows


def _moodle_gradebook(people):
    header = ["First name", "Last name", "ID number", "Institution", "Department", "Email address"]
    header += ["Quiz: Quiz 1 (Real)", f"Assignment: {TITLE} (Real)", "Course total (Real)"]
    return [
        [*header, "Last downloaded from this course"],
        *(
            [p.first, p.last, p.number, "", "", p.email, "7.50", "-", "7.50", "1801700000"]
            for p in people
        ),
    ]


def _blackboard_export(people):
    header = ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"]
    header += ["Total [Total Pts: up to 30 Score] |660000", "Quiz 1 [Total Pts: 10 Score] |660001"]
    rows = [[*header, BLACKBOARD_COLUMN]]
    for p in (*people, Person("Pre", "View", "teacher_previewuser", 0)):
        waiting = "" if p == NON_SUBMITTER else "Needs Grading"
        rows.append([p.last, p.first, p.login, p.number, "", "Yes", "7.50", "7.50", waiting])
    return rows


def _brightspace_export(people):
    header = ["OrgDefinedId", "Username", "Last Name", "First Name", "Email"]
    header += ["Quiz 1 Points Grade <Numeric MaxPoints:10>", BRIGHTSPACE_COLUMN]
    return [
        [*header, "End-of-Line Indicator"],
        *([f"#{p.number}", f"#{p.login}", p.last, p.first, p.email, 7.5, "", "#"] for p in people),
        ["#", "#ZZDemo.Student", "ZZStudent", "ZZDemo", "", "", "", "#"],
    ]


def _gradescope_export(people):
    header = ["First Name", "Last Name", "SID", "Email", "Sections", "Total Score", "Max Points"]
    rows = [[*header, "Status", "Submission ID", "Submission Time", "Lateness (H:M:S)"]]
    for p in people:
        lateness = "02:10:00" if p == LATECOMER else "00:00:00"
        handed_in = ["Ungraded", 900 + p.serial, "2027-02-03 21:14:05 -0800", lateness]
        state = ["Missing"] if p == NON_SUBMITTER else handed_in
        rows.append([p.first, p.last, p.number, p.email, "", "", f"{MAXIMUM}.0", *state])
    return rows


def _canvas_download(work, earlier):
    files = {}
    for p, notebook in work:
        name = "".join(filter(str.isalpha, (p.last + p.first).lower()))
        late = "_LATE" if p == LATECOMER else ""
        file = "hw-1.ipynb" if p == RESUBMITTER else "hw.ipynb"
        files[f"{name}{late}_{4100 + p.serial}_{88000 + p.serial}_{file}"] = notebook
    return files


def _moodle_download(work, earlier):
    files = {}
    for p, notebook in work:
        folder = f"{p.name}_{70300 + p.serial}_assignsubmission_file"
        if p == RESUBMITTER:  # Moodle keeps a first file unless the student removes it
            files[f"{folder}/hw.ipynb"] = earlier
        files[f"{folder}/hw (1).ipynb"] = notebook
    return files


def _blackboard_download(work, earlier):
    files = {}
    for p, notebook in work:
        attempts = {"2027-02-03-21-14-05": notebook}
        if p == RESUBMITTER:
            attempts["2027-02-03-09-30-00"] = earlier
        for time, content in attempts.items():
            start = f"{TITLE}_{p.login}_attempt_{time}"
            files[f"{start}_hw.ipynb"] = content
            files[f"{start}.txt"] = (
                f"Name: {p.name} ({p.login})\nAssignment: {TITLE}\n\nFiles:\n"
                f"\tOriginal filename: hw.ipynb\n\tFilename: {start}_hw.ipynb\n"
            )
    return files


def _brightspace_download(work, earlier):
    files = {"index.html": "<html></html>"}
    for p, notebook in work:
        start = f"{31000 + p.serial}-88120 - {p.name} - Feb 3, 2027"
        files[f"{start} 914 PM/hw.ipynb"] = notebook
        if p == RESUBMITTER:  # 1:05, which a careless reading takes for 10:05
            files[f"{start} 105 PM/hw.ipynb"] = earlier
    return files


def _gradescope_download(work, earlier):
    files, metadata = {}, "---\n"
    for p, notebook in work:
        files[f"assignment_77_export/submission_{900 + p.serial}/hw.ipynb"] = notebook
        metadata += (
            f"submission_{900 + p.serial}:\n  :submitters:\n  - :name: {p.name}\n"
            f"    :sid: '{p.number}'\n    :email: {p.email}\n"
            "  :created_at: 2027-02-04 05:14:05.000000000 Z\n"
        )
    return files | {"assignment_77_export/submission_metadata.yml": metadata}


EXPORTS = {
    "canvas": _canvas_export,
    "moodle": _moodle_worksheet,
    "moodle-gradebook": _moodle_gradebook,
    "blackboard": _blackboard_export,
    "brightspace": _brightspace_export,
    "gradescope": _gradescope_export,
}
DOWNLOADS = {
    "canvas": _canvas_download,
    "moodle": _moodle_download,
    "moodle-gradebook": _moodle_download,
    "blackboard": _blackboard_download,
    "brightspace": _brightspace_download,
    "gradescope": _gradescope_download,
}
