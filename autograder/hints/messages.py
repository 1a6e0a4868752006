"""Puts the best clue to a wrong answer into words, without giving the answer."""

from autograder.coursework.kinds import Malformed
from autograder.coursework.plain import CALLS, RAISED, is_blank
from autograder.hints.by_value import Hint, wrong_parts
from autograder.hints.clues import INEXACT, MOST_QUOTES, Clues
from autograder.hints.confined.request import Slip
from autograder.homework.declarations import Answer
from autograder.notebooks.flow import Line
from autograder.scoring.judge import Judge, read
from autograder.scoring.scorecard import Quote
from raterlib.text import listed

MOST_BY_HAND = 12
MOST_QUOTED, MOST_MARKED, MOST_NAMED = 160, 800, 30
# What the student reads. {It} is the marked code.
SLIPS = {
    Slip.VARIABLE: "{It} is not the variable that belongs here, so check what it holds.",
    Slip.OUTSIDE: "{It} comes from outside the function, so work it out from the arguments.",
    Slip.KEY: "{It} picks the wrong column, row or key.",
    Slip.POSITION: "{It} picks the wrong entries; positions count from 0, and labels may not.",
    Slip.AXIS: "The marked code mixes up rows and columns.",
    Slip.NUMBER: "{It} is not the number that belongs here.",
    Slip.COUNT: "{It} is not the count that is needed here, so check what it should be counting.",
    Slip.OPERATOR: "{It} is not the operator that belongs here.",
    Slip.COMPARISON: "{It} picks the wrong cases, so check its direction and how it treats ties.",
    Slip.GROUPING: "Python does the marked steps in another order than the formula does, so check "
    "which terms belong together in brackets.",
    Slip.FUNCTION: "{It} is not the function that is needed here.",
    Slip.OPTION: "The marked call has a wrong or missing option.",
    Slip.ORDER: "The marked values stand in the wrong order.",
    Slip.ALIGNMENT: "Pandas lines the marked Series up by its index, and not by position.",
    Slip.ROUNDING: "The marked rounding loses too much, so keep the full value.",
    Slip.ROUNDED_COPY: "{It} is a computed value rounded too far, so use the value itself.",
    Slip.MISCOPIED: "{It} looks miscopied from a computed value, so use the value itself.",
    Slip.PERCENT: "The marked factor of 100 mixes up a percentage and a proportion.",
    Slip.INDENT: "The marked line is indented wrongly, so it runs too often or too seldom.",
    Slip.RESTART: "A total or list that the marked loop builds up is not started afresh, so it "
    "still holds what was put into it before.",
    Slip.SPELLING: "{It} is not defined at this point, and seems to be misspelt.",
    Slip.OVERWRITTEN: "The marked statement changes a variable; the answer is right without it.",
    Slip.CARET: "In Python a power is written `**`, and not `^`.",
    Slip.CHAINED: "With two pairs of brackets pandas changes only a copy; use `.loc[row, column]`.",
    Slip.NO_TIMES: "Python reads {it} as a call to a function, so put in a `*` to multiply.",
    Slip.NOT_A_FUNCTION: "{It} calls something that is not a function here, so check whether a "
    "variable has taken its name, or whether it needs the round brackets at all.",
    Slip.NOT_CALLED: "{It} is the method itself and not its result, so call it with `()`.",
    Slip.NO_ATTRIBUTE: "In {it}, the value before the last dot has nothing of that name, so check "
    "the spelling and what kind of value it is.",
    Slip.NO_ENTRY: "{It} asks for an entry that is not there, so print the value and its labels.",
    Slip.FAILED: "Python could not work out {it}, so print its parts and look at them.",
}
# After these slips a known mistake's value can come about although its idea was understood.
MECHANICAL = {Slip.GROUPING, Slip.INDENT, Slip.RESTART, Slip.SPELLING, *INEXACT}


def quote(line: Line, start: int, end: int, replacement: str | None = None) -> Quote:
    source = line.source.encode()
    before, marked, after = (
        part.decode(errors="replace") for part in (source[:start], source[start:end], source[end:])
    )
    below = before.count("\n")
    return Quote(
        f"code cell {line.cell}, line {line.line + below}",
        before.rpartition("\n")[2].lstrip()[-MOST_QUOTED:],
        marked[:MOST_MARKED],
        after.partition("\n")[0][:MOST_QUOTED],
        replacement,
    )


def hint_from(clues: Clues) -> Hint:
    if _returns_nothing(clues):
        text = f"`{clues.answer.name}` gives nothing back, so end it with a `return` of its result."
        quotes = tuple(quote(step.line, step.start, step.end) for step in clues.code.steps[-1:])
        return Hint(text, "returned nothing from a function", quotes=quotes)
    lines = {line.number: line for line in clues.code.lines}
    edits, slips = clues.mend or [*filter(None, [clues.error])], {edit.slip for edit in clues.mend}
    marks = [quote(lines[e.line], e.start, e.end, e.text if clues.mend else None) for e in edits]
    marks += [quote(step.line, step.start, step.end) for step in clues.doubtful]
    quotes = tuple(marks[:MOST_QUOTES])
    declared = [each for each in clues.declared if each.is_sure or not slips & MECHANICAL]
    if declared and not (slips and slips <= MECHANICAL):
        text = " Or else: ".join(each.text for each in declared)
        if not (declared[0].is_sure or slips):
            text = f"Going by its value alone, this may be a common mistake. {text}"
        quotes = quotes if slips or len(quotes) <= (1 if clues.answer.probes else 2) else ()
        cause = " or ".join(each.cause for each in declared)
        return Hint(text, cause, declared[0].mistake, quotes=quotes)
    if edits:
        slip = edits[0].slip
        marked = {each.marked.strip() for each in quotes}
        is_short = len(marked) == 1 and len(name := marked.pop()) <= MOST_NAMED and "\n" not in name
        code = f"marked `{name}`" if is_short else "marked code"
        text = SLIPS[slip].format(It=f"The {code}", it=f"the {code}")
        is_vague = slip in (Slip.FAILED, Slip.NO_ENTRY)
        return Hint((is_vague and _form_advice(clues)) or text, slip.value, quotes=quotes)
    return (clues.relation or _without_cause(clues))._replace(quotes=quotes)


def _returns_nothing(clues: Clues) -> bool:
    results = clues.judge.results(clues.answer)
    return 2 * results.count(None) > len(results)


def _without_cause(clues: Clues) -> Hint:
    """Where no mistake or edit fits: what is wrong, where, and the author's general hint."""
    judge, answer, name = clues.judge, clues.answer, clues.answer.name
    plain, problem = judge.answers.get(name), judge.form_problem(answer)
    if is_blank(plain):
        return Hint(_where(clues))
    if outside := sorted(clues.code.outside):
        text = (
            f"Your function uses {listed(f'`{each}`' for each in outside)} from outside it, so its "
            "result depends on your table and not only on its arguments."
        )
        return Hint(text, Slip.OUTSIDE.value)
    if name not in judge.given and not any(judge.probes_passed(answer)):
        return Hint(f"{problem} {_form_advice(clues)}".strip(), "gave the wrong form")
    what, tolerance = _failing(answer, judge) or problem or "", judge.key.tolerance(answer)
    if not what and (parts := wrong_parts(judge.given[name], judge.wanted[name], tolerance)):
        what = f"Your values are right except for {parts}."
    if clues.code.typed and clues.doubtful and not any(step.reads for step in clues.doubtful):
        advice = "Check each number that you typed, or better, let Python work it out."
        return Hint(f"{what} {advice} {answer.hint}".strip(), "typed in numbers that go wrong")
    advice = _form_advice(clues) or answer.hint
    return Hint(" ".join(filter(None, [what, _where(clues), advice])))


def _form_advice(clues: Clues) -> str:
    answer = clues.answer
    try:
        answer.kind.check_form(clues.judge.answers.get(answer.name))
    except Malformed as problem:
        by_error = answer.error_hints.get(problem.raised.error, "") if problem.raised else ""
        return by_error or answer.length_hints.get(problem.length or 0, "")
    return ""


def _failing(answer: Answer, judge: Judge) -> str:
    """How a function fails on the shortest probe that it fails, which is shown if it is short."""
    passed = judge.probes_passed(answer)
    failing = [place for place, is_right in enumerate(passed) if not is_right]
    if not failing:
        return ""
    name, place = answer.name, min(failing, key=lambda place: len(repr(answer.probes[place])))
    result, fault = judge.results(answer)[place], "gives a wrong result"
    if isinstance(result, dict) and RAISED in result:
        fault = "stops with an error"
    elif value := read(answer, {CALLS: [result]}):
        parts = wrong_parts(value[0], judge.wanted[name][place], judge.key.tolerance(answer))
        fault = f"gets {parts} wrong" if parts else fault
    arguments = answer.probes[place]
    if any(isinstance(each, list) and len(each) > MOST_BY_HAND for each in arguments):
        return f"On some of the unseen inputs, `{name}` {fault}."
    shown = (f"pd.Series({each})" if isinstance(each, list) else repr(each) for each in arguments)
    return f"`{name}({', '.join(shown)})` {fault}, so try that case by hand."


def _where(clues: Clues) -> str:
    """A single marked step needs no words, unless others have been ruled out."""
    count = len(clues.doubtful)
    place = "the marked code" if count == 1 else "one of the marked places"
    names = list(dict.fromkeys(name for step in clues.right for name in sorted(step.writes)))
    if not count or not names:
        return f"The slip is in {place}." if count > 1 else ""
    verb = "looks" if len(names) == 1 else "look"
    return f"Your {listed(f'`{name}`' for name in names)} {verb} right, so the slip is in {place}."
