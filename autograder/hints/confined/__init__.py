"""The side of hints that shares a process with a student's code."""

import gc
import json
import warnings
from functools import partial

from msgspec import convert, to_builtins

from autograder.coursework.plain import Plain
from autograder.execution.job import Step
from autograder.execution.notebook.worker import NotebookRun
from autograder.hints.confined.examiner import Examiner
from autograder.hints.confined.playback import Playback
from autograder.hints.confined.request import HintRequest


def run(arguments: Plain, notebook: NotebookRun) -> None:
    """Report an `Examination` for each answer. Each has a cell's time limit."""
    request = convert(arguments, HintRequest)
    warnings.simplefilter("ignore")
    gc.set_threshold(100_000)  # a search makes many small objects
    lines, use_table = request.lines, notebook.shell.surroundings.use_table
    playbacks = [Playback(lines, rights, partial(use_table, csv)) for csv, rights in request.tables]
    for number, answer in enumerate(request.answers, 1):
        notebook.begin(Step("cell", number))
        with notebook.shell.builtin_trap:
            examiner = Examiner(answer, playbacks)
            found = examiner.all_numbers() if request.is_worked else examiner.examine()
        # Plain data has no whole numbers.
        notebook.record(answer.name, json.loads(json.dumps(to_builtins(found)), parse_int=float))
