"""Questions 10 and 11: the ICC from a two-way ANOVA, with and without grader D."""

from collections.abc import Iterable

from scipy.special import fdtrc

import raterlib
from autograder.homework import Answer, Choice, Mistake, Number, Numbers, PValue, Question

from .facts import WITHOUT_D, Facts

SOURCES = ["pushup", "grader", "error"]

AS_NUMBER = (
    "fitted pushup as a number",
    "Your model treats the rep's number as a quantity and fits one slope to it: its row in the "
    "ANOVA has 1 degree of freedom. The number is only a name, so wrap it in C(...).",
)
CONSISTENCY = (
    "gave the consistency ICC",
    "You left the graders' variance out of the total, which forgives a grader for being harsh "
    "or soft. A rep counts or it doesn't, so all three components belong in the total.",
)
ONE_WAY = (
    "gave the one-way ICC",
    "That comes from a model without the graders, as if every rep had a different panel. The "
    "same people watched every rep, so grader belongs in the model.",
)
AVERAGE = (
    "gave the ICC of the average",
    "That is the reliability of the whole panel's mean call. On test day there is one grader, "
    "so don't divide the graders' and error components by the panel's size.",
)
STILL_D = (
    "left D in the refit",
    "That is the value for all five graders. Drop D's rows, then fit the model again.",
)


def components(mean_squares: Iterable[float], n: int, k: int) -> list[float]:
    reps, graders, error = mean_squares
    return [(reps - error) / k, (graders - error) / n, error]


def share_of_first(parts: Iterable[float]) -> float:
    first, *rest = parts
    return first / (first + sum(rest))


def _graders_first(mean_squares: list[float]) -> list[float]:
    """The order of the rows in statsmodels, which lists labels before numbers."""
    reps, graders, error = mean_squares
    return [graders, reps, error]


def _icc_from(mean_squares: list[float], facts: Facts, k: int) -> float:
    return share_of_first(components(mean_squares, len(facts.ids), k))


def _p_with_slope(facts: Facts) -> float:
    _, graders, error = facts.without_d.with_slope
    return float(fdtrc(len(WITHOUT_D) - 1, facts.without_d.df_with_slope, graders / error))


MEAN_SQUARES = Answer(
    "mean_squares",
    Numbers(SOURCES, within=(0, None)),
    8,
    lambda facts: facts.everyone.mean_squares,
    hint="Fit no_rep on the rep and the grader, both as labels, and read the mean_sq column.",
    mistakes=[
        Mistake(*AS_NUMBER, lambda facts: _graders_first(facts.everyone.with_slope)),
        Mistake(*AS_NUMBER, lambda facts: facts.everyone.with_slope, separable=False),
        Mistake(
            "listed the mean squares in another order",
            "The values are right, but the order asked for is pushup, grader, error.",
            lambda facts: _graders_first(facts.everyone.mean_squares),
        ),
        Mistake(
            "gave sums of squares",
            "Those are sums of squares. A mean square is divided by its degrees of freedom.",
            lambda facts: [
                (len(facts.ids) - 1) * facts.everyone.icc.ms_items,
                4 * facts.everyone.icc.ms_raters,
                4 * (len(facts.ids) - 1) * facts.everyone.icc.ms_error,
            ],
        ),
    ],
)

VARIANCES = Answer(
    "variances",
    Numbers(SOURCES),
    5,
    lambda facts: facts.everyone.variances,
    hint="Take the error's mean square from each of the other two before you divide.",
    follows=lambda facts, mean_squares: components(
        map(mean_squares.get, SOURCES), *facts.calls.shape
    ),
    mistakes=[
        Mistake(
            "swapped n and k",
            "The divisors are swapped. Each rep's mean is taken over the k graders, and each "
            "grader's mean over the n reps.",
            lambda facts: components(facts.everyone.mean_squares, 5, len(facts.ids)),
        ),
        # The graders' component is so small that this moves it by less than the tolerance.
        Mistake(
            "divided by n - 1 in the graders' variance",
            "You divided the graders' component by n - 1. The degrees of freedom are already in "
            "the mean squares; each grader's mean is taken over all n reps.",
            lambda facts: components(facts.everyone.mean_squares, len(facts.ids) - 1, 5),
            separable=False,
        ),
    ],
)

ICC_ALL = Answer(
    "icc_all",
    Number(within=(None, 1)),
    5,
    lambda facts: facts.everyone.icc.value,
    hint="Divide the reps' component by the sum of all three.",
    follows=lambda facts, variances: share_of_first(map(variances.get, SOURCES)),
    mistakes=[
        Mistake(*CONSISTENCY, lambda facts: facts.everyone.other_icc(type="consistency")),
        Mistake(*ONE_WAY, lambda facts: facts.everyone.other_icc(model="oneway")),
        Mistake(*AVERAGE, lambda facts: facts.everyone.other_icc(unit="average")),
        Mistake(*AS_NUMBER, lambda facts: _icc_from(facts.everyone.with_slope, facts, 5)),
        Mistake(
            *AS_NUMBER, lambda facts: _icc_from(_graders_first(facts.everyone.with_slope), facts, 5)
        ),
        Mistake(
            "counted the id column as a grader",
            "`pushup` went in as a sixth grader. It only numbers the reps.",
            lambda facts: raterlib.icc(facts.cells).value,
        ),
    ],
)

ICC_WITHOUT_D = Answer(
    "icc_without_d",
    Number(within=(None, 1)),
    7,
    lambda facts: facts.without_d.icc.value,
    hint="Drop D's rows, fit again, and repeat the steps from mean squares to ICC.",
    mistakes=[
        Mistake(
            "kept k = 5 without D",
            "The ANOVA is right, but you still divide by five graders. How many are left?",
            lambda facts: _icc_from(facts.without_d.mean_squares, facts, 5),
        ),
        Mistake(*CONSISTENCY, lambda facts: facts.without_d.other_icc(type="consistency")),
        Mistake(*AVERAGE, lambda facts: facts.without_d.other_icc(unit="average")),
        Mistake(*STILL_D, lambda facts: facts.everyone.icc.value),
        Mistake(*AS_NUMBER, lambda facts: _icc_from(facts.without_d.with_slope, facts, 4)),
        Mistake(
            *AS_NUMBER,
            lambda facts: _icc_from(_graders_first(facts.without_d.with_slope), facts, 4),
            separable=False,
        ),
        # With four graders so alike, this is within the tolerance on most tables.
        Mistake(*ONE_WAY, lambda facts: facts.without_d.other_icc(model="oneway"), separable=False),
    ],
)

ICC_LABEL = Answer(
    "icc_label",
    Choice(["poor", "moderate", "good", "excellent"]),
    1,
    lambda facts: raterlib.interpret(facts.without_d.icc.value, "koo-li"),
    hint="Use the ICC without D, and Koo and Li's scale, not the one for kappa.",
    follows=lambda facts, icc_without_d: raterlib.interpret(icc_without_d, "koo-li"),
)

P_WITHOUT_D = Answer(
    "grader_p_without_d",
    PValue(),
    3,
    lambda facts: facts.without_d.icc.rater_p_value,
    hint="Read PR(>F) in the grader row of the ANOVA without D.",
    mistakes=[
        Mistake(
            "read the reps' p-value",
            "That p-value is from the reps' row, and tests whether reps differ. Read the graders'.",
            lambda facts: facts.without_d.icc.p_value,
        ),
        Mistake(*STILL_D, lambda facts: facts.everyone.icc.rater_p_value),
        Mistake(*AS_NUMBER, _p_with_slope),
        Mistake(
            "gave F for the p-value",
            "That is the F statistic. Its p-value stands in the next column.",
            lambda facts: facts.without_d.icc.rater_f_test.f,
        ),
    ],
)

RECOMMENDATION = Answer.multiple_choice(
    "recommendation",
    2,
    right="d",
    hint="The table has no truth column. What can agreement alone show, and what can't it?",
    a=(
        "took a p-value for proof of no difference",
        "A test can find a difference or fail to find one, but it can't show that there is "
        "none. The four may differ by less than this many reps can reveal.",
    ),
    b=(
        "read the ICC as accuracy",
        "The ICC is a share of variance, not a share of reps. Nor can it say which calls were "
        "correct: the table has no truth column.",
    ),
    c=(
        "thought that any smaller panel has a higher ICC",
        "This ICC describes one grader's call, so it does not rise just because there are "
        "fewer graders. Try it: drop A in place of D.",
    ),
)

QUESTIONS = [
    Question("q10", "The ICC", [MEAN_SQUARES, VARIANCES, ICC_ALL]),
    Question("q11", "Without D", [ICC_WITHOUT_D, P_WITHOUT_D, ICC_LABEL, RECOMMENDATION]),
]
