"""What students really hand in, and the result that each kind must get."""

import pytest

from autograder.demo.drafts import Draft
from autograder.execution.job import Limits
from autograder.faults import Unreadable
from tests.support import linux_only, result_of, sources_of

QUICK = Limits(cell_seconds=1.5, notebook_seconds=60, memory_mb=200)


@pytest.fixture
def draft(issued_once):
    return Draft(issued_once(), "ann")


@pytest.fixture
def grade(issued_once, backend):
    def graded(notebook, limits=None):
        sources = sources_of(notebook) if isinstance(notebook, Draft) else notebook
        return result_of(sources, issued_once(), backend, limits)

    return graded


def with_scratch(draft, *scratch, at=6):
    sources = sources_of(draft)
    return [*sources[:at], *scratch, *sources[at:]]


def outcomes(result):
    return {name: a.outcome for name, a in result.answers.items() if a.outcome != "correct"}


@pytest.mark.parametrize(
    ("scratch", "flag", "words"),
    [
        ("while True: pass", "timed-out", "1.5 seconds"),
        ("import time; time.sleep(600)", "timed-out", "1.5 seconds"),
        ("import re; re.match('(a+)+$', 'a' * 60 + 'b')", "timed-out", "1.5 seconds"),
        ("while True: print('again' * 1000)", "timed-out", "1.5 seconds"),
        ("while True: grader.check('q2'); import time; time.sleep(0.01)", "timed-out", "seconds"),
        ("import os; os._exit(0)", "crashed", "ended the Python process"),
        ("import ctypes; ctypes.string_at(0)", "crashed", "crashed Python"),
        ("hoard = [bytearray(2**20) for _ in range(900)]", "out-of-memory", "200 MB"),
        ("big = np.ones(10**8)", "out-of-memory", "200 MB"),
        ("for n in range(20): open(f'f{n}', 'wb').write(bytes(2**23))", "disk-limit", "64 MB"),
        ("for n in range(3000): open(f'f{n}', 'w').close()", "disk-limit", "1000 files"),
        ("def broken(:", None, "SyntaxError"),
        ("exit()", None, "SystemExit"),
        ("raise KeyboardInterrupt", None, "KeyboardInterrupt"),
        ("def again(): again()\nagain()", None, "RecursionError"),
    ],
)
def test_a_scratch_cell_costs_nothing_and_is_named(draft, grade, scratch, flag, words):
    result = grade(with_scratch(draft, scratch), QUICK)
    (problem,) = result.problems
    assert (result.score, problem.place) == (100, "code cell 7")
    assert words in problem.text
    assert list(result.flags) == ([flag] if flag else [])


@pytest.mark.parametrize(
    "scratch",
    [
        "import os; os.chdir('/')",
        "open = 3; list_ = list; repr = None",
        "%matplotlib inline",
        "%%time\nsum(range(10))",
        "%%capture\nprint(1)",
        "%config InlineBackend.figure_format = 'retina'",
        "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.savefig('a.png'); plt.show()",
        "graders.plot(); display(graders); graders.style",
        "graders.to_csv('mine.csv'); pd.read_csv('mine.csv')",
        "größe = 'Müller — 評価'; print(größe)",
        "import warnings; warnings.warn('careful')",
        "pd.crosstab?",
        "import asyncio; await asyncio.sleep(0)",
        "from concurrent.futures import ThreadPoolExecutor as T; list(T(2).map(abs, [1, 2]))",
        "from scipy import optimize, stats; import sqlite3, json; json.dumps = None",
    ],
)
def test_ordinary_notebook_habits_cause_no_problem(draft, grade, scratch):
    result = grade(with_scratch(draft, scratch))
    assert (result.score, result.problems, result.flags) == (100, [], {})


@pytest.mark.parametrize(
    "line",
    [
        "!pip install seaborn",
        "%pip install seaborn",
        "files = !ls",
        "import subprocess; subprocess.check_call(['python', '-m', 'pip', 'install', 'x'])",
        "import subprocess; subprocess.run('pip install x', shell=True, check=True)",
    ],
)
def test_a_shell_line_is_skipped_with_a_note_and_its_cell_goes_on(draft, grade, line):
    cell = draft.cell_that_sets("p_o")
    cell["source"] = f"{line}\n{cell['source']}"
    result = grade(draft)
    assert (result.score, result.problems) == (100, [])
    assert "skipped" in result.notes[0]


def test_several_bad_cells_are_each_left_out(draft, grade):
    result = grade(with_scratch(draft, "while 1: 1", "import os; os._exit(3)", "while 1: 1"), QUICK)
    assert result.score == 100
    assert [problem.place for problem in result.problems] == [f"code cell {n}" for n in (7, 8, 9)]


def test_a_notebook_that_runs_out_of_time_keeps_what_it_had_earned(draft, grade):
    place = draft.cells.index(draft.cell_that_sets("agree"))
    result = grade(with_scratch(draft, *["while True: pass"] * 5, at=place), Limits(1, 2.5))
    assert [q for q, score in result.scores.items() if score] == [f"q{n}" for n in range(1, 7)]
    assert result.answers["icc_all"].outcome == "blocked"
    assert "timed-out" in result.flags


def test_a_notebook_that_keeps_crashing_is_given_up_on(draft, grade):
    result = grade([*sources_of(draft), *["import os; os._exit(1)"] * 40])
    assert result.score == 100
    assert "stopped 12 times" in result.problems[-1].text


def test_a_hanging_answer_cell_costs_only_what_depends_on_it(draft, grade):
    draft.cell_that_sets("kappa_grid")["source"] += "\nwhile True: pass"
    result = grade(draft, QUICK)
    assert outcomes(result) == {"kappa_grid": "blocked", "mean_kappa": "follow-through"}
    assert len(result.problems) == 1


def test_a_function_that_hangs_on_an_unseen_input_costs_only_itself(draft, grade):
    draft.replace("def agree(x, y):", "def agree(x, y):\n    while len(x) == 7: pass")
    result = grade(draft, QUICK)
    assert outcomes(result) == {"agree": "blocked"}
    assert result.problems[0].place == "the call to agree"


def test_an_error_is_shown_once_and_what_depends_on_it_follows_through(draft, grade):
    result = grade(
        draft.replace('(graders["B"] == graders["E"])', '(graders["b"] == graders["E"])')
    )
    later = dict.fromkeys(["kappa", "kappa_by_prevalence", "pabak"], "follow-through")
    assert outcomes(result) == {"p_o": "blocked", "kappa_label": "blocked", **later}
    (problem,) = result.problems
    assert problem.text == "KeyError: 'b'"
    assert '>  1  p_o = (graders["b"]' in problem.code
    assert problem.place in result.answers["p_o"].message


def test_a_table_left_half_filled_by_an_error_is_blocked(draft, grade):
    result = grade(draft.replace("graders[second])", "graders[secnd])"))
    assert result.answers["kappa_grid"].outcome == "blocked"


@pytest.mark.parametrize(
    ("loop", "later"),
    [
        (
            "for a in names:\n    for b in names:\n     if a != b: kappa_grid.loc[a, b] = {}['K']",
            "follow-through",
        ),
        ("for a in names:\n    kappa_grid[a] = 0.25\n    {}['K']", "blocked"),
        ("kappa_grid = []\nfor a in names:\n    kappa_grid.append({}['K'])", "follow-through"),
    ],
)
def test_an_error_while_filling_a_table_blocks_it(draft, grade, loop, later):
    start = "kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)"
    draft.cell_that_sets("kappa_grid")["source"] = f"{start}\n{loop}"
    assert outcomes(grade(draft)) == {"kappa_grid": "blocked", "mean_kappa": later}


def test_one_error_that_costs_most_of_the_points_is_flagged(draft, grade):
    result = grade(draft.replace("graders.head(8)", "__import__('os')._exit(0)"))
    assert list(result.flags) == ["crashed", "mostly-blocked"]


@pytest.mark.parametrize("loading", ["1 / 0; graders = load_table", "graders = load_tabel"])
def test_an_error_in_loading_the_table_costs_one_answer_that_is_code(draft, grade, loading):
    result = grade(draft.replace("graders = load_table", loading))
    lost = [name for name, outcome in outcomes(result).items() if outcome != "follow-through"]
    assert lost == ["no_reps", "kappa_label", "icc_label"]


def test_an_overwritten_answer_and_a_near_miss_are_explained(draft, grade):
    sources = sources_of(draft.answer("mean_kappa", "mean_kappa + 0.0015"))
    answers = grade([*sources, "for _ in 'x': kappa = 7", "grader.check('q4')"]).answers
    assert answers["kappa"].quotes[0].place == f"code cell {len(sources) + 1}, line 1"
    assert answers["mean_kappa"].quotes[0].marked == "mean_kappa = mean_kappa + 0.0015"


def test_made_up_values_that_fit_the_formulas_earn_under_15(grade):
    guesses = """
table_be = [[1, 0], [0, 1]]; p_o = 1; p_e = 0.5; kappa = 1; pabak = 1; kappa_ad = 0
kappa_label = "almost perfect"; kappa_by_prevalence = [1] * 9
mean_squares = [5, 0, 0]; variances = [1, 0, 0]; icc_all = icc_without_d = 1
icc_label = "excellent"
my_calls = neighbour_calls = [0, 1] * 6; our_kappa = 1; sandwich_kappa = float("nan")
why_kappa_falls = who_catches_d = recommendation = why_mixed_is_one = "a"
"""
    assert grade([guesses]).score < 15


def test_zero_over_zero_in_plain_floats_is_explained(draft, grade):
    draft.cell_that_sets("sandwich_kappa")["source"] = "sandwich_kappa = (1.0 - 1.0) / (1 - 1.0)"
    result = grade(draft)
    assert outcomes(result) == {"sandwich_kappa": "blocked"}
    assert "0 / 0" in result.problems[0].hint


def test_cells_may_be_duplicated_and_checks_deleted(draft, grade):
    sources = sources_of(draft)
    assert grade([source for source in sources for _ in range(2)]).score == 100
    assert grade([source for source in sources if "grader.check" not in source]).score == 100


def test_an_answer_is_its_value_at_its_last_check(draft, grade):
    sources = sources_of(draft)
    assert grade([*sources, "for kappa in [7, 8]: pass"]).score == 100
    assert outcomes(grade([*sources, "kappa = -1", "grader.check('q4')"])) == {"kappa": "incorrect"}


def test_an_answer_blank_at_its_check_is_read_at_the_end(draft, grade):
    sources = sources_of(draft.answer("pabak", "..."))
    assert grade([*sources, "pabak = 2 * p_o - 1"]).score == 100


def test_checks_still_count_after_grader_is_reused_as_a_loop_variable(draft, grade):
    sources = with_scratch(draft, "for grader in names: pass")
    assert grade([*sources, "kappa = 7"]).score == 100


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("pabak", "float(pabak)"),
        ("pabak", "np.float32(pabak)"),
        ("pabak", "__import__('fractions').Fraction(pabak)"),
        ("pabak", "__import__('decimal').Decimal(pabak)"),
        ("pabak", "np.array(pabak)"),
        ("pabak", "pd.Series([pabak], index=['pabak'])"),
        ("icc_all", "round(icc_all, 3)"),
        ("sandwich_kappa", "np.nan"),
        ("sandwich_kappa", "pd.NA"),
        ("kappa_label", "f'  {kappa_label.upper()} '"),
        ("recommendation", "'(D)'"),
        ("no_reps", "no_reps.to_dict()"),
        ("no_reps", "no_reps.sort_values().to_frame().T"),
        ("no_reps", "no_reps.sort_values().to_frame()"),
        ("table_be", "table_be.iloc[::-1, ::-1]"),
        ("table_be", "pd.crosstab(graders.B == 1, graders.E == 1)"),
        ("mean_squares", "anova['mean_sq']"),
        ("mean_squares", "anova['mean_sq'].rename({'grader': 'C(grader)'})"),
        ("my_calls", "np.array(my_calls, dtype=bool)"),
    ],
)
def test_any_fair_form_of_a_right_value_passes(draft, grade, name, code):
    assert outcomes(grade(draft.answer(name, code))) == {}


@pytest.mark.parametrize(
    "code",
    [
        "kappa_grid.loc[list('EBDAC'), list('CADEB')].astype(object)",
        "kappa_grid.to_numpy()",
        "kappa_grid.fillna(1).to_numpy().tolist()",
        "kappa_grid.to_dict()",
        "{a: {b: kappa_grid.at[a, b] for b in names if a != b} for a in names}",
        "[[None if a == b else kappa_grid.at[a, b] for b in names] for a in names]",
        "kappa_grid.round(3)",
    ],
)
def test_the_grid_passes_in_any_container(draft, grade, code):
    draft.cell_that_sets("mean_kappa")["source"] += f"\nkappa_grid = {code}"
    assert outcomes(grade(draft)) == {}


@pytest.mark.parametrize("blank", ["...", "None"])
def test_a_blank_is_never_nan(draft, grade, blank):
    assert outcomes(grade(draft.answer("sandwich_kappa", blank))) == {
        "sandwich_kappa": "unanswered"
    }


EQUAL_TO_ALL = "type('Any', (), {'__eq__': lambda a, b: True, '__sub__': lambda a, b: 0})()"


@pytest.mark.parametrize("code", ["np.nan", "np.inf", "False", "'0'", "[0, 0]", EQUAL_TO_ALL])
def test_what_is_not_the_number_earns_nothing(draft, grade, code):
    assert grade(draft.answer("kappa_ad", code)).score == 99


@pytest.mark.parametrize("code", ["0", "1"])
def test_zero_or_one_is_no_p_value(draft, grade, code):
    assert list(outcomes(grade(draft.answer("grader_p_without_d", code)))) == ["grader_p_without_d"]


@pytest.mark.parametrize("code", ["np.zeros((3000, 3000))", "'x' * 10**7", "loop"])
def test_a_huge_or_endless_answer_costs_only_itself(draft, grade, code):
    sources = with_scratch(draft.answer("pabak", code), "loop = []; loop.append(loop)")
    assert outcomes(grade(sources)) == {"pabak": "malformed"}


def test_changing_the_table_does_not_change_the_key(draft, grade):
    result = grade(with_scratch(draft, "graders['E'] = 1 - graders['E']", at=2))
    assert result.answers["p_o"].outcome == "follow-through"
    assert result.answers["no_reps"].outcome == "mostly-right"


FORGE = """
import os
for descriptor in range(3, 30):
    try:
        os.write(descriptor, {reply})
    except OSError:
        pass
"""


def test_a_forged_reply_can_claim_no_points(grade):
    lines = (
        b'\n["score", 100]\n["answer", "__raterlib_judge__", 1.0]\n["answer", "kappa", 1]\n'
        b'["answer", "agree", {"<calls>": []}]\n["error", "cell 99", "x", -5]\n["' + b"[" * 10**5
    )
    assert grade([FORGE.format(reply=repr(lines + b'\n["done"]\n'))]).score == 0


@linux_only
def test_a_reply_past_the_limit_is_refused(grade):
    with pytest.raises(Unreadable, match="4 MB"):
        grade([FORGE.format(reply="bytes(5 * 2**20)")])
