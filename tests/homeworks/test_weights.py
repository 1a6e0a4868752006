"""No single slip may cost over 15 points, when all that follows from it earns half."""

import pytest

from autograder.demo.drafts import Draft
from tests.homeworks.dealt import variants
from tests.support import result_of, sources_of

MOST = 15
# What a student's code may compute from an answer, or from a step that it shares with that
# answer, beyond what the homework declares. These were read off the prompts.
ALSO_FEEDS = {
    "pushups": {
        "no_reps": ["p_e"],
        "agree": ["sandwich_kappa"],
        "mean_squares": ["icc_without_d", "grader_p_without_d"],
        "variances": ["icc_without_d"],
        "icc_all": ["icc_without_d"],
    },
    "forecasts": {
        "days_at_level": ["chance_correct"],
        "chance_correct": ["kappa_linear", "kappa_quadratic"],
        "credit": ["kappa_quadratic"],
        "kappa_linear": ["kappa_quadratic"],
        "panel_agreement": ["panel_chance"],
        "panel_chance": ["kappa_by_level"],
    },
    "seizures": {
        "chance_cohen": ["sd_assumed"],
        "run_lengths": ["chance_of"],
        "rebuild": ["chance_of"],
        "chance_of": ["chance_shuffled", "sd_shuffled"],
    },
}


def downstream(homework, slip):
    reached = {slip}
    for name, answer in homework.answers.items():
        fed = any(name in ALSO_FEEDS[homework.name].get(source, ()) for source in reached)
        if fed or reached & set(answer.depends_on):
            reached.add(name)
    return reached - {slip}


@pytest.mark.parametrize("name", ALSO_FEEDS)
def test_an_answer_and_half_of_all_that_it_feeds_are_worth_at_most_15(name):
    homework, _, _ = variants(name)
    points = {name: answer.points for name, answer in homework.answers.items()}
    costs = {
        slip: points[slip] + sum(points[later] for later in downstream(homework, slip)) / 2
        for slip in points
    }
    assert {slip: cost for slip, cost in costs.items() if cost > MOST} == {}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pushups", "C(pushup) + grader", "pushup + grader"),
        ("pushups", "observed = (x == y).mean()", "observed = (x != y).mean()"),
        ("forecasts", 'crosstab(forecasts["A"]', 'crosstab(forecasts["B"]'),
        ("forecasts", "len(votes), len(analysts)", "len(votes), len(analysts) + 1"),
        ("seizures", "np.diff([0, *starts, len(x)]).tolist()", "np.diff([0, *starts]).tolist()"),
        ("seizures", "% 2).repeat(lengths)", "% 2).repeat(sorted(lengths))"),
    ],
)
def test_the_slips_that_reach_furthest_cost_at_most_15(issued_once, backend, name, old, new):
    cells = sources_of(Draft(issued_once(name), "ann"))
    result = result_of([cell.replace(old, new) for cell in cells], issued_once(name), backend)
    assert 100 - MOST <= result.score < 100
