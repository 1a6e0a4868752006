"""What went wrong in a run: the cell to blame for each lost answer, and the words for that."""

from collections.abc import Sequence

from autograder.coursework.kinds import Malformed
from autograder.coursework.plain import Plain
from autograder.execution.job import THE_REST, Cause, Failure, Reply, Step
from autograder.flags import Flag, Flags
from autograder.homework.declarations import Answer, Homework
from autograder.notebooks.statements import names_set_by
from autograder.scoring.scorecard import Outcome, Problem

MOST_PROBLEMS = 30
MOST_LINES, MOST_COLUMNS = 12, 160

STOPPED = "It was left out, and the rest of your notebook ran without it."
# By cause: the instructor's flag, and the student's hint.
CAUSES: dict[Cause, tuple[Flag | None, str]] = {
    Cause.TIME: (Flag.TIMED_OUT, STOPPED),
    Cause.MEMORY: (Flag.OUT_OF_MEMORY, STOPPED),
    Cause.DISK: (Flag.DISK_LIMIT, STOPPED),
    Cause.ENDED: (Flag.CRASHED, STOPPED),
    Cause.MISSING_FILE: (
        Flag.MISSING_FILE,
        "The grader has only the handout's files and those that you handed in with the notebook. "
        "Name a file by its path from the notebook's folder, and hand it in too.",
    ),
    Cause.OTHER_COMPUTER: (
        Flag.MISSING_FILE,
        "This line seems to rely on the folders or settings of your own computer.",
    ),
    Cause.MISSING_PACKAGE: (
        Flag.MISSING_PACKAGE,
        "The grader lacks what this imports. The handout's requirements.txt lists its packages "
        "and their versions. If the module is your own, hand its file in with the notebook.",
    ),
    Cause.REFUSED: (
        Flag.REFUSED_ACCESS,
        "This may well work on your computer, but the grader refused it. Notebooks are graded "
        "without the network, other programs, or files outside their own folder.",
    ),
    Cause.NO_INPUT: (None, "Nobody is there to type an answer to input() during grading."),
}
FOR_THE_STAFF = {
    Flag.TIMED_OUT: "If the machine was busy, grade again with a longer --timeout.",
    Flag.REFUSED_ACCESS: "Our confinement refused this, so it may be no fault of the student's.",
}


class Blame:
    """`roots` are the steps that failed for a reason of their own, and not after an earlier one.

    `blockers` has the root behind each answer that is known to be blocked.
    """

    def __init__(self, cells: Sequence[str], reply: Reply) -> None:
        self.failures = reply.failures
        self.blockers: dict[str, Step] = {}
        self.roots: dict[Step, Failure] = {}
        # For each name that a failure kept from being set, the root that is to blame.
        self.never_set: dict[str, Step] = {}
        self._set_last_in: dict[str, Step | None] = {}
        for number, source in enumerate(cells if reply.failures else (), 1):
            self._take(Step("cell", number), source, reply)
        if THE_REST in reply.failures:
            self.roots[THE_REST] = reply.failures[THE_REST]

    def _take(self, step: Step, source: str, reply: Reply) -> None:
        self._set_last_in |= dict.fromkeys(names_set_by(source))
        for skip in (each for each in reply.failures if each.skipped and each.which == step.which):
            self._lose(names_set_by(reply.failures[skip].statement), self._root_of(skip))
        if failure := reply.failures.get(step):
            # After a syntax error none of the cell has run.
            first_lost = 0 if failure.cause is Cause.SYNTAX else failure.line
            self._lose(names_set_by(source, first_lost), self._root_of(step))
        elif not reply.done and step not in reply.reached:
            self._lose(names_set_by(source), THE_REST)

    def _root_of(self, step: Step) -> Step:
        failure = self.failures[step]
        earlier = (root for root in self.roots if root.skipped and root.skipped == failure.follows)
        root = next(earlier, None) or self.never_set.get(failure.undefined, step)
        if root == step:
            self.roots[step] = failure
        return root

    def _lose(self, names: set[str], root: Step) -> None:
        for name in names:
            self.never_set.setdefault(name, root)
            self._set_last_in[name] = root

    def for_answer(self, name: str, is_blank: bool) -> Step | None:
        """The root that kept this answer from being set, or from being finished."""
        step = Step("reading", name)
        if step in self.failures:
            self.roots[step] = self.failures[step]
            return step
        return self.never_set.get(name) if is_blank else self._set_last_in.get(name)

    def blocker(self, answer: Answer, outcome: Outcome, plain: Plain) -> Step | None:
        """The root behind a lost answer, which may have reached it by way of another."""
        if outcome == "unanswered":
            return self.for_answer(answer.name, is_blank=True)
        if outcome not in ("malformed", "incorrect", "mistake"):
            return None
        inherited = next(filter(None, map(self.blockers.get, answer.depends_on)), None)
        undefined = None
        try:
            answer.kind.read(plain)
        except Malformed as problem:
            undefined = self.never_set.get(problem.raised.undefined) if problem.raised else None
        return self.for_answer(answer.name, is_blank=False) or undefined or inherited

    def blocked_by(self, step: Step) -> list[str]:
        return [name for name, root in self.blockers.items() if root == step]


def place_of(step: Step) -> str:
    places = {"cell": f"code cell {step.which}", "rest": "the rest of the notebook"}
    return places.get(step.kind, f"the call to {step.which}")


def describe_problems(homework: Homework, cells: Sequence[str], blame: Blame) -> list[Problem]:
    """A problem that blocked an answer is never left out."""
    sources = {Step("cell", number): source for number, source in enumerate(cells, 1)}
    problems = []
    for count, (step, failure) in enumerate(blame.roots.items()):
        blocked = [homework.answers[name] for name in blame.blocked_by(step)]
        if not blocked and (step.skipped or count >= MOST_PROBLEMS):
            continue
        hints = [answer.error_hints.get(failure.error, "") for answer in blocked]
        general = CAUSES.get(failure.cause, (None, ""))[1]
        if general == STOPPED and step.kind != "cell":
            general = ""
        source = sources.get(step._replace(skipped=0), "")
        code = _excerpt(source, failure.line)
        problems.append(
            Problem(place_of(step), failure.text, code, max([*hints, general], key=len))
        )
    return problems


def _excerpt(source: str, line: int) -> str:
    first = max(line - MOST_LINES + 2, 0)
    shown = source.splitlines()[first : first + MOST_LINES]
    return "\n".join(
        f"{'>' if number == line else ' '} {number:>2}  {text[:MOST_COLUMNS]}"
        for number, text in enumerate(shown, first + 1)
    )


def flags_for(homework: Homework, blame: Blame) -> Flags:
    flags: Flags = {}
    roots, costly = blame.roots, set(blame.blockers.values())
    # A flag has one sentence, so a problem that cost points goes before one that did not.
    for step in sorted(roots, key=lambda step: step not in costly):
        if flag := CAUSES.get(roots[step].cause, (None, ""))[0]:
            sentences = [f"In {place_of(step)}: {roots[step].text.removesuffix('.')}."]
            if step.skipped and step not in costly:
                sentences.append(
                    "That statement was skipped, and no answer is known to be lost by it."
                )
                flag = Flag.SKIPPED_IMPORT if flag is Flag.MISSING_PACKAGE else flag
            flags.setdefault(flag, " ".join([*sentences, FOR_THE_STAFF.get(flag, "")]).strip())
    for step, failure in roots.items():
        lost = sum(homework.answers[name].points for name in blame.blocked_by(step))
        if lost > homework.points / 4:
            flags[Flag.MOSTLY_BLOCKED] = (
                f"One problem, in {place_of(step)}, costs {lost:g} points: {failure.text}"
            )
    return flags


def reuse_note(name: str, cells: Sequence[str]) -> list[str]:
    setting = [
        n for n, source in enumerate(cells, 1) if name in source and name in names_set_by(source)
    ]
    if len(setting) < 2:
        return []
    return [
        f"{name} is set in code cell {setting[0]} and again in cell {setting[-1]}. What counts is "
        "its value at the question's last check, or at the end if there is none."
    ]


def notes_for(cells: Sequence[str], reply: Reply) -> list[str]:
    # `from absent import a, b` is skipped name by name, but is one statement to the student.
    skips = {
        (step.which, failure.line, failure.text): (step, failure)
        for step, failure in reply.failures.items()
        if step.skipped and not failure.follows
    }
    notes = [
        f"In {place_of(step)}, the grader skipped a statement that it can't run, and went on: "
        f"{_first_line(failure.statement)} ({failure.text})"
        for step, failure in skips.values()
    ][:MOST_PROBLEMS]
    numbers = [str(n) for n in range(1, len(cells) + 1) if Step("cell", n) in reply.skipped_lines]
    if numbers:
        where = f"code cell{'s' * (len(numbers) > 1)} {', '.join(numbers[:MOST_PROBLEMS])}"
        notes.append(f"Shell and pip lines are skipped during grading ({where}).")
    return notes


def _first_line(statement: str) -> str:
    return statement.partition("\n")[0][:MOST_COLUMNS]
