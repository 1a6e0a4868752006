"""A simulated Canvas class of three, and the commands of a term as single calls."""

import copy
import shutil
import zipfile

from click.testing import CliRunner

from autograder.cli import grade
from autograder.cli.withdraw import withdraw
from autograder.demo.drafts import Draft
from autograder.files import zip_bytes
from autograder.folder.issued import IssuedFolder
from tests.support import grade_rows, issue_to, result_rows

USERS = {"ann": 4101, "bob": 4102, "cy": 4103, "dee": 4104, "zorblax": 4105}
# How to spoil the worked notebook so that it earns each score. No other answer uses these two.
SLIPS = {100: (), 99: ("sandwich_kappa",), 98: ("sandwich_kappa", "icc_label")}


class Remembering:
    """A back end that runs each distinct job once, since a term repeats the same few."""

    def __init__(self, backend):
        self.backend, self.replies, self.fault = backend, {}, None

    def __getattr__(self, name):
        return getattr(self.backend, name)

    def run(self, job, cancelled=None):
        if self.fault:
            raise self.fault
        if (key := repr(job)) not in self.replies:
            self.replies[key] = self.backend.run(job, cancelled)
        return self.replies[key]


def canvas_export(path, ids=("ann", "bob", "cy"), section="A", grades=None):
    rows = [f'"{i}, Simulated",{USERS[i]},{i},{section},{(grades or {}).get(i, "")}\n' for i in ids]
    head = "Student,ID,SIS Login ID,Section,Homework (77)\nPoints Possible,,,,100\n"
    path.write_text(head + "".join(rows), encoding="utf-8")
    return path


class Term:
    def __init__(self, issued, root, backend):
        self.root, self.backend, self.downloads = root, backend, 0
        self.path = shutil.copytree(issued.path, root / "issued")

    @property
    def folder(self):
        return IssuedFolder.open(self.path)

    def notebook(self, student, score=100):
        """With a score of None, it is a PDF."""
        if score is None:
            return "%PDF-1.7"
        draft = Draft(self.folder, student)
        for name in SLIPS[score]:
            draft.answer(name, "...")
        return draft.text()

    def download(self, files):
        self.downloads += 1
        path = self.root / f"download-{self.downloads}.zip"
        path.write_bytes(zip_bytes(files.items()))
        return path

    def canvas(self, attachment, is_late=False, **scores):
        late = "LATE_" * is_late
        names = {s: f"{s}simulated_{late}{USERS[s]}_{attachment}_hw.ipynb" for s in scores}
        return self.download({names[s]: self.notebook(s, score) for s, score in scores.items()})

    def plain(self, **scores):
        return self.download({f"{s}.ipynb": self.notebook(s, n) for s, n in scores.items()})

    def moodle(self, day, **scores):
        """Moodle dates the files by its own clock."""
        with zipfile.ZipFile(path := self.download({}), "w") as archive:
            for s, score in scores.items():
                name = f"Simulated {s}_{USERS[s] + 50}_assignsubmission_file/hw.ipynb"
                member = zipfile.ZipInfo(name, (2020, 2, day, 12, 0, 0))
                archive.writestr(member, self.notebook(s, score))
        return path

    def copy(self):
        """The same term on another assistant's computer."""
        other = copy.copy(self)
        shutil.rmtree(self.root / "other", ignore_errors=True)
        other.path = shutil.copytree(self.path, self.root / "other")
        return other

    def sync_from(self, other):
        """As a sync program does, this keeps both of two files that differ."""
        for theirs in (path for path in (other.path / "record").rglob("*") if path.is_file()):
            ours = self.path / theirs.relative_to(other.path)
            if ours.exists() and ours.read_bytes() != theirs.read_bytes():
                ours = ours.with_stem(f"{ours.stem} (conflicted copy)")
            shutil.copy(theirs, ours)

    def grade(self, *downloads, **options):
        grade.run(self.backend, self.path, downloads, **options)
        return self.scores()

    def add(self, student):
        issue_to([student], self.root, self.backend)

    def withdraw(self, *arguments):
        done = CliRunner().invoke(withdraw, [str(self.path), *map(str, arguments)])
        if done.exception:
            raise done.exception
        return done.output

    def write(self, name, text):
        (self.path / name).write_text(text, encoding="utf-8")

    def override(self, *rows):
        self.write("overrides.csv", "\n".join(["student,question,points,note", *rows]))

    def scores(self):
        rows = grade_rows(self.folder) if (self.path / "results").exists() else {}
        return {id_: float(row["score"]) for id_, row in rows.items() if row["score"]}

    def row(self, student):
        return grade_rows(self.folder)[student]

    def changes(self):
        return [tuple(row.values()) for row in result_rows(self.folder, "changes.csv")]

    def results(self):
        files = (path for path in (self.path / "results").rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in files}
