"""Puts what was found out about a wrong answer into words, without giving the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from autograder.coursework.kinds import Choice
from autograder.execution.notebook.experiment import Slip
from autograder.homework.declarations import Answer
from autograder.scoring.by_value import Suspect
from autograder.scoring.verdict import Outcome, Quote, Verdict

# By kind of slip: the cause, which completes "41 students ...", and what the student reads.
SLIPS = {
    Slip.VARIABLE: (
        "used the wrong variable",
        "This is not the variable that belongs here. Check what it holds at this point.",
    ),
    Slip.OUTSIDE: (
        "used an outside variable in a function",
        "This comes from outside the function, so it stays the same whatever the function is "
        "given. Work it out from the arguments.",
    ),
    Slip.KEY: (
        "picked the wrong column or key",
        "This picks the wrong column, row or key.",
    ),
    Slip.POSITION: (
        "picked the wrong position",
        "This index or slice picks the wrong entries. Positions count from 0, and labels may not.",
    ),
    Slip.AXIS: ("worked along the wrong axis", "This mixes up the rows and the columns."),
    Slip.NUMBER: ("used the wrong number", "This number is not the value that belongs here."),
    Slip.COUNT: (
        "used the wrong count",
        "This count or position is wrong. Check what it should count, and whether it is one out.",
    ),
    Slip.OPERATOR: ("used the wrong operator", "This is the wrong operator."),
    Slip.CARET: ("used ^ for a power", "In Python, ^ does not raise to a power."),
    Slip.COMPARISON: (
        "used the wrong comparison",
        "This comparison picks the wrong cases. Check its direction, and what it does with ties.",
    ),
    Slip.BRACKETS: (
        "misplaced the brackets",
        "The brackets here make Python do the steps in another order than the formula does.",
    ),
    Slip.FUNCTION: ("called the wrong function", "This is not the function that is needed here."),
    Slip.OPTION: ("gave a call the wrong options", "This call has a wrong or missing argument."),
    Slip.MODEL: ("fitted the wrong model", "This formula does not describe the model asked for."),
    Slip.ORDER: ("put values in the wrong order", "These values stand in the wrong order."),
    Slip.ALIGNMENT: (
        "let pandas line rows up by label",
        "Pandas lines this Series up by its index, and not by position.",
    ),
    Slip.ROUNDING: (
        "rounded too early or too much",
        "This rounding loses too much. Keep the full value.",
    ),
    Slip.PERCENT: (
        "mixed up a percentage and a proportion",
        "This factor mixes up a percentage and a proportion.",
    ),
    Slip.TERM: ("used the wrong quantity", "This is not the quantity that belongs here."),
    Slip.EXTRA: ("added a step that does not belong", "This has a step that does not belong."),
    Slip.MISSING: ("left out a step", "A term or a step of the formula is missing around here."),
    Slip.INDENT: (
        "indented a line wrongly",
        "This line is indented wrongly, so it runs too often or too seldom.",
    ),
    Slip.RESTART: (
        "did not restart a running total",
        "A running total carries over from one turn of this loop to the next.",
    ),
    Slip.SPELLING: ("misspelt a name", "This name is misspelt."),
    Slip.OVERWRITTEN: (
        "overwrote a variable",
        "This statement changes a variable whose earlier value is still needed.",
    ),
    Slip.TABLE: (
        "changed the table",
        "This statement changes your table, and what follows works on the changed one. Use a copy "
        "under another name.",
    ),
}
# After these slips a known mistake's value can come about although its idea was understood.
MIX_UPS = {
    *(Slip.VARIABLE, Slip.OUTSIDE, Slip.OVERWRITTEN, Slip.TABLE, Slip.BRACKETS, Slip.OPERATOR),
    *(Slip.CARET, Slip.INDENT, Slip.SPELLING, Slip.ROUNDING, Slip.AXIS, Slip.FUNCTION),
}
EDGE_CASE = "Your function is right on ordinary inputs, which earns half the points."


@dataclass(frozen=True)
class Located:
    """A mend that held on every table, as the student may see it."""

    slips: tuple[Slip, ...]
    quotes: tuple[Quote, ...]

    @property
    def text(self) -> str:
        if len(self.slips) == 1:
            return SLIPS[self.slips[0]][1]
        return " ".join(f"({n}) {SLIPS[slip][1]}" for n, slip in enumerate(self.slips, 1))


@dataclass(frozen=True)
class Findings:
    """`mends` are alternatives. `failing` describes an input on which a function goes wrong.

    `outside` are the variables from the table that a function reads besides its arguments.
    """

    suspects: Sequence[Suspect] = ()
    mends: Sequence[Located] = ()
    failing: str = ""
    outside: Sequence[str] = ()
    is_typed: bool = False
    form: str = ""
    entries: str = ""


def in_words(outcome: Outcome, answer: Answer, found: Findings) -> Verdict:
    declared = {each.cause: each.message for each in found.suspects if each.is_declared}
    by_value = declared or {each.cause: each.message for each in found.suspects[:1]}
    value = " Or else: ".join(by_value.values())
    cause = " or ".join(by_value)
    parts = [EDGE_CASE * (outcome == "edge-case"), "" if declared else found.form]
    is_mix_up = bool(found.mends) and set(found.mends[0].slips) <= MIX_UPS
    if declared and is_mix_up:
        value = f"Someone who {cause} would get this value too."
    parts += ["" if declared and is_mix_up else value, found.failing]
    if found.entries and not by_value:
        parts.append(f"Your values are right except for {found.entries}.")
    if found.mends:
        parts.append(_about(found.mends))
        parts.append(value if declared and is_mix_up else "")
        if is_mix_up or not declared:
            cause = " and ".join(SLIPS[slip][0] for slip in found.mends[0].slips)
    elif not by_value:
        cause, advice = _plain_cause(outcome, answer, found)
        parts += [advice, "" if outcome == "malformed" else answer.hint]
    quotes = tuple(quote for mend in found.mends for quote in mend.quotes)
    summary = " ".join(filter(None, parts))
    return Verdict(outcome, summary, cause=cause, quotes=quotes)


def _about(mends: Sequence[Located]) -> str:
    first, *others = mends
    if not others:
        return f"Look at what is marked below. {first.text}"
    start = "A change at either of the places marked below puts this right."
    if first.slips == others[0].slips:
        return f"{start} {first.text}"
    return f"{start} At the first: {first.text} At the other: {others[0].text}"


def _plain_cause(outcome: Outcome, answer: Answer, found: Findings) -> tuple[str, str]:
    """What can still be said where no mend was found: a cause, and some advice."""
    if outcome == "edge-case":
        return "missed an edge case", ""
    if found.outside:
        advice = (
            f"Your function uses {' and '.join(found.outside)} from outside it, and so depends on "
            "your table as well as on its arguments."
        )
        return SLIPS[Slip.OUTSIDE][0], advice
    if found.form:
        return "gave the wrong form" if outcome == "malformed" else "gave an impossible value", ""
    if found.is_typed and not answer.probes and not isinstance(answer.kind, Choice):
        return "slipped in typed numbers", "You typed these numbers in. Check each one again."
    return "", ""
