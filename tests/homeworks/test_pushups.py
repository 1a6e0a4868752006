"""The push-up homework against statsmodels, and against mistakes as students really write them."""

import shutil

import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.inter_rater import cohens_kappa, to_table

from autograder.coursework.tables import parse_table
from autograder.demo.drafts import Draft
from autograder.homework.loading import find_homework, load_homework
from autograder.issuing.variants import Dealer
from raterlib.errors import UserError
from tests.support import issue_to, result_of, run_in_a_kernel, sources_of


def icc_and_p(table):
    calls = table.melt(id_vars="pushup")
    anova = sm.stats.anova_lm(smf.ols("value ~ C(pushup) + variable", calls).fit())
    (reps, graders, error), k = anova["mean_sq"], table.shape[1] - 1
    icc = (reps - error) / (reps + (k - 1) * error + k * (graders - error) / len(table))
    return icc, anova.loc["variable", "PR(>F)"]


@pytest.fixture(scope="module")
def dealer():
    return Dealer(load_homework(find_homework("pushups")).homework)


@pytest.mark.parametrize("number", range(25))
def test_every_table_tells_the_story_and_its_key_is_right(dealer, number):
    csv, key = dealer.deal("story", f"s{number}")
    table, columns = parse_table(csv), key.columns
    p_o = (table["B"] == table["E"]).mean()
    kappa = cohens_kappa(to_table(table[["B", "E"]].to_numpy())[0]).kappa
    (icc, p), (icc_without, p_without) = icc_and_p(table), icc_and_p(table.drop(columns="D"))
    assert table["D"].sum() == 0
    assert p_o >= 0.8 and kappa < 2 * p_o - 1 - 0.05
    assert icc_without >= icc + 0.1 and p < 0.01 and p_without > 0.1
    names = ["p_o", "kappa", "icc_all", "icc_without_d", "grader_p_without_d"]
    assert [columns[name] for name in names] == pytest.approx(
        [p_o, kappa, icc, icc_without, p_without]
    )


def test_the_default_table_has_b_and_e_agree_on_35_of_40(dealer):
    table = parse_table(dealer.deal_default()[0])
    assert ((table["B"] == table["E"]).sum(), len(table)) == (35, 40)


@pytest.mark.parametrize(
    ("old", "new", "mistakes", "followed"),
    [
        ("graders[names].sum()", "graders[names].mean()", {"no_reps": "shares"}, []),
        (
            "p_e = b * e + (1 - b) * (1 - e)",
            "m = (b + e) / 2; p_e = m**2 + (1 - m) ** 2",
            {"p_e": "pooled"},
            ["kappa"],
        ),
        ("b * e + (1 - b) * (1 - e)", "b * e", {"p_e": "one diagonal"}, ["kappa"]),
        ("kappa = (p_o - p_e) / (1 - p_e)", "kappa = p_o - p_e", {"kappa": "divide"}, []),
        (
            'graders["E"]).mean()',
            'graders["E"]).mean() * 100',
            {"p_o": "percentage"},
            ["kappa", "kappa_by_prevalence", "pabak"],
        ),
        (
            "chance = rate_x * rate_y + (1 - rate_x) * (1 - rate_y)",
            "m = (rate_x + rate_y) / 2; chance = m**2 + (1 - m) ** 2",
            {"agree": "pooled"},
            ["kappa_ad", "kappa_grid", "mean_kappa", "our_kappa"],
        ),
        ('kappa_grid[["A", "B", "C", "E"]]', "kappa_grid", {"mean_kappa": "left D"}, []),
        (
            'C(pushup) + grader", calls',
            'pushup + grader", calls',
            {"mean_squares": "as a number"},
            ["variances", "icc_all"],
        ),
        (
            'C(pushup) + grader", awake',
            'pushup + grader", awake',
            {"icc_without_d": "as a number", "grader_p_without_d": "as a number"},
            [],
        ),
        ("len(graders), 4)", "len(graders), 5)", {"icc_without_d": "k = 5"}, []),
        ("of_reps + of_graders + of_error", "of_reps + of_error", {"icc_all": "consistency"}, []),
    ],
)
def test_real_mistakes_are_named_and_what_follows_is_carried(
    issued_once, backend, old, new, mistakes, followed
):
    folder = issued_once()
    result = result_of(sources_of(Draft(folder, "ann").replace(old, new)), folder, backend)
    # A label may or may not change with the number behind it.
    lost = {n: a for n, a in result.answers.items() if a.outcome != "correct" and "label" not in n}
    assert lost.keys() == {*mistakes, *followed}
    for name, words in mistakes.items():
        assert words in lost[name].cause and lost[name].earned == 0
    for name in followed:
        assert lost[name].earned == folder.homework.answers[name].points
        assert lost[name].outcome == "follow-through"


def test_an_update_names_the_issued_table_that_its_facts_refuse(issued, backend, tmp_path):
    facts = shutil.copytree(find_homework("pushups"), tmp_path / "stricter") / "facts.py"
    facts.write_text(facts.read_text().replace("LEAST_REPS = 10", "LEAST_REPS = 100"))
    with pytest.raises(UserError, match="no longer suits: it needs at least 100 rows"):
        issue_to(["ann"], issued.path.parent, backend, facts.parent, update=True)


def test_a_loop_variable_named_grader_does_not_break_the_checks(issued_once, tmp_path):
    shutil.unpack_archive(issued_once().path / "handout.zip", tmp_path)
    setup = "\n".join(sources_of(Draft(issued_once(), "ann"))[:2])
    loop = "no_reps = {}\nfor grader in names: no_reps[grader] = graders[grader].sum()"
    printing = "def agree(x, y): print(x)"
    cells = run_in_a_kernel(
        [setup, loop, 'grader.check("q1")', printing, 'grader.check("q7")'], tmp_path
    ).cells
    assert "The form is right" in cells[2].outputs[-1].data["text/plain"]
    assert "must return its result" in cells[4].outputs[-1].data["text/plain"]


def test_working_from_rounded_values_costs_nothing(issued_once, backend):
    draft = Draft(issued_once(), "ann")
    for name in ("p_e", "kappa_grid", "mean_squares", "variances"):
        draft.answer(name, f"np.round({name}, 3)")
    assert result_of(sources_of(draft), issued_once(), backend).score == 100


@pytest.mark.parametrize(
    ("mine", "theirs", "kappa"),
    [([1] * 12, [1] * 12, "np.nan"), ([1] * 12, [0] * 12, "0"), ([0, 1] * 6, [0, 1] * 6, "1")],
)
def test_the_students_own_calls_decide_their_kappa(issued_once, backend, mine, theirs, kappa):
    def earned(code):
        draft = Draft(issued_once(), "ann").answer(
            "neighbour_calls", f"{theirs}; my_calls = {mine}"
        )
        result = result_of(sources_of(draft.answer("our_kappa", code)), issued_once(), backend)
        return result.answers["our_kappa"].earned

    points = issued_once().homework.answers["our_kappa"].points
    assert {code: earned(code) for code in ("np.nan", "0", "1")} == {
        code: points * (code == kappa) for code in ("np.nan", "0", "1")
    }
