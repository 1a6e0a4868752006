"""Says why each charged answer is wrong. Hints never move points."""

from collections.abc import Mapping
from dataclasses import replace

from autograder.hints.by_value import Hint
from autograder.hints.clues import MOST_QUOTES, Clues
from autograder.hints.confined.request import Examination, WrongAnswer, examined
from autograder.hints.messages import hint_from, quote
from autograder.hints.planner import OwnCode, Planner
from autograder.scoring.follow_through import Proof, RerunResult, Runner
from autograder.scoring.scorecard import Verdict

MOST_RUNS, MOST_EXAMINED = 3, 12
NOT_CHARGED = ("correct", "follow-through")


def explain(
    planner: Planner,
    verdicts: Mapping[str, Verdict],
    reruns: Mapping[str, RerunResult],
    run: Runner,
) -> dict[str, Verdict]:
    """The verdicts that have a hint, each with that added."""
    program, hints, codes = planner.program, {}, {}
    charged = [name for name in verdicts if verdicts[name].outcome not in NOT_CHARGED]
    for name in charged:
        is_open = not verdicts[name].cause or verdicts[name].outcome == "edge-case"
        if name in reruns and reruns[name].proof is Proof.SPOILED:
            # The scoring rule has found the cause, and said so.
            lines = [program.lines[number] for number in sorted(reruns[name].obstacle.lines)]
            shown = [line for line in lines if line.is_python][:MOST_QUOTES]
            quotes = tuple(quote(line, 0, len(line.source.encode())) for line in shown)
            hints[name] = Hint("", quotes=quotes)
            is_open = bool(reruns[name].obstacle.stand_in)  # what is wrong with that step
        if name in planner.judge.wanted and program.is_attempted(name) and is_open:
            codes[name] = planner.own_code(planner.answers[name])
    found = _examine(planner, list(codes.values())[:MOST_EXAMINED], charged, run)
    for name, code in codes.items():
        hint = hint_from(found.get(name) or Clues(planner, code, WrongAnswer(name), Examination()))
        hints[name] = hint if hint.cause else hints.get(name, hint)
    return {name: _with_hint(verdicts[name], hint) for name, hint in hints.items()}


def _examine(
    planner: Planner, codes: list[OwnCode], charged: list[str], run: Runner
) -> dict[str, Clues]:
    """One run takes all the answers that it can. A mend that it finds may let others follow."""
    found, on_own_table = {}, set[str]()
    waiting = {code.answer.name: code for code in codes if code.lines}
    for _ in range(MOST_RUNS):
        plans = (planner.ask(code, charged, n not in on_own_table) for n, code in waiting.items())
        asked = list(filter(None, plans))
        if not asked or not (reported := examined(run, planner.request(asked))):
            break
        for sent in asked:
            code = waiting.pop(name := sent.name)
            if name not in reported:
                continue
            if sent.is_guided and not reported[name].numbers:
                # The slip did not show on other tables, so it is sought on the student's own.
                waiting[name] = code
                on_own_table.add(name)
                continue
            found[name] = Clues(planner, code, sent, reported[name])
            # Where the run had the target, a forged mend would prove nothing.
            if found[name].mend and not sent.checks[0].table:
                planner.reached.add(name)
    return found


def _with_hint(verdict: Verdict, hint: Hint) -> Verdict:
    is_named = hint.mistake and verdict.outcome in ("incorrect", "malformed")
    return replace(
        verdict,
        outcome="mistake" if is_named else verdict.outcome,
        summary=f"{verdict.summary} {hint.text}".strip(),
        cause=hint.cause or verdict.cause,
        mistake=hint.mistake,
        quotes=hint.quotes,
    )
