"""The hidden otter test files, which are thin calls to the judge, and what they call."""

from collections.abc import Mapping

from autograder.execution.job import Wanted
from autograder.homework.declarations import Homework, Question
from autograder.scoring.judge import Judge

# Where the test cases find the judge, in the dict that otter runs them on.
JUDGE = "__raterlib_judge__"

HEAD = """\
from autograder.scoring.cases import require_credit, require_form
from otter.test_files import test_case

OK_FORMAT = False
name = {question!r}
"""
FORM_CASE = """

@test_case(name="{answer}: form", points=0, hidden=False)
def {answer}_form(env):
    require_form(env, {answer!r})
"""
CREDIT_CASE = """

@test_case(name="{answer}: {part}", points={points!r}, hidden=True)
def {answer}_{part}(env):
    require_credit(env, {answer!r}, {credit})
"""
# Follow-through passes the first and fails the second.
HALVES = {"method": 0.5, "value": 1.0}


def hidden_test_file(question: Question) -> str:
    parts = [HEAD.format(question=question.name)]
    for answer in question.answers:
        parts.append(FORM_CASE.format(answer=answer.name))
        parts.extend(
            CREDIT_CASE.format(answer=answer.name, part=part, points=answer.points / 2, credit=c)
            for part, c in HALVES.items()
            if answer.points
        )
    return "".join(parts)


def require_form(env: Mapping[str, Judge], name: str) -> None:
    judge = env[JUDGE]
    if judge.verdicts[name].outcome in ("unanswered", "malformed"):
        raise AssertionError(judge.form_problem(judge.key.homework.answers[name]))


def require_credit(env: Mapping[str, Judge], name: str, credit: float) -> None:
    verdict = env[JUDGE].verdicts[name]
    if verdict.credit < credit:
        raise AssertionError(verdict.message)


def wanted_answers(homework: Homework) -> dict[str, list[Wanted]]:
    """What the notebook's process is told to read."""
    return {
        question.name: [
            Wanted(
                name=answer.name,
                probes=[list(arguments) for arguments in answer.probes],
                replay=(answer.replay.function, answer.replay.code) if answer.replay else None,
            )
            for answer in question.answers
        ]
        for question in homework.automatic
    }
