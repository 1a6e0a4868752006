"""The part of the otter plugin that lives in the notebook's kernel."""

import os
import tempfile
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell

from autograder.coursework.plain import Plain
from autograder.coursework.tables import parse_table
from autograder.execution.notebook import stand_ins
from autograder.execution.notebook.recorder import Recorder
from autograder.execution.notebook.surroundings import Surroundings
from autograder.folder.issued import IssuedFolder
from autograder.homework.key import Key
from autograder.scoring.cases import JUDGE, wanted_answers
from autograder.scoring.judge import Judge


class Session:
    """Records answers at each check. Otter runs the tests after `finish`, on the judge."""

    def __init__(
        self, issued: str, table: str, files: dict[str, bytes], shell: InteractiveShell
    ) -> None:
        folder = IssuedFolder.open(Path(issued))
        homework, files = folder.homework, {**folder.handout, **files}
        self.key = Key(homework, parse_table(table))
        self.namespace, self.home = shell.user_ns, Path.cwd()
        self.answers: dict[str, Plain] = {}
        self.recorder = Recorder(wanted_answers(homework), self.answers.__setitem__)
        self.surroundings = Surroundings(shell)
        self.hidden = stand_ins.hide_our_packages()
        scratch = Path(tempfile.mkdtemp(dir=self.home.parent))  # otter removes that folder
        self.surroundings.move_in(scratch, files, table, self.check)
        self.surroundings.count_from_the_next_cell()

    def check(self, question: str) -> None:
        self.recorder.check(question, self.namespace)

    def check_cell(self, question: str) -> None:
        self.surroundings.before_check(question)
        self.check(question)

    def finish(self) -> None:
        self.recorder.finish(self.namespace)
        stand_ins.put_back(self.hidden)
        self.surroundings.shell.ast_transformers.clear()
        self.namespace[JUDGE] = Judge(self.key, self.answers)
        # Otter's own last cell needs both of these as they were.
        self.namespace.pop("open", None)
        os.chdir(self.home)
