"""The part of the otter plugin that lives in the notebook's kernel."""

import os
import sys
from pathlib import Path

from autograder import coursework
from autograder.coursework import plots
from autograder.coursework.plain import Plain
from autograder.coursework.tables import parse_table
from autograder.execution.notebook.recorder import Recorder
from autograder.folder.issued import IssuedFolder
from autograder.homework.key import Key
from autograder.otter_adapter import redirect_checks
from autograder.scoring.cases import JUDGE, wanted_answers
from autograder.scoring.judge import Judge


class Session:
    """Records answers at each check. Otter runs the tests after `finish`, on the judge."""

    def __init__(self, issued: str, table: str, namespace: dict[str, object]) -> None:
        homework = IssuedFolder.open(Path(issued)).homework
        self.key = Key(homework, parse_table(table))
        self.namespace, self.home = namespace, Path.cwd()
        self.answers: dict[str, Plain] = {}
        self.recorder = Recorder(wanted_answers(homework), self.answers.__setitem__)
        redirect_checks(self.check)
        coursework.load_table = lambda student_id=None: parse_table(table)  # type: ignore[misc]
        sys.modules |= {"coursework": coursework, "coursework.plots": plots}

    def check(self, question: str) -> None:
        self.recorder.check(question, self.namespace)

    def finish(self) -> None:
        self.recorder.finish(self.namespace)
        self.namespace[JUDGE] = Judge(self.key, self.answers)
        # Otter's own last cell needs both of these as they were.
        self.namespace.pop("open", None)
        os.chdir(self.home)
