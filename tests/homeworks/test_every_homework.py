"""What each built-in homework must do, over many variants."""

import json
import re
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from autograder.coursework.kinds import Choice, Grid, Number, Numbers, ZerosAndOnes
from autograder.coursework.tables import find_table, parse_table
from autograder.demo.drafts import Draft, as_code
from autograder.execution.job import Limits
from autograder.homework import Unsuitable
from autograder.homework.key import Key
from autograder.homework.loading import built_in_names, find_homework, load_homework
from autograder.homework.subset import with_only
from autograder.issuing.assembly import build_notebooks
from autograder.issuing.handout import student_copy
from autograder.scorer import Scorer
from autograder.scoring.judge import Judge
from autograder.scoring.rule import decide
from tests.homeworks.dealt import VARIANTS, as_plain, variants
from tests.issuing.students import editor_on
from tests.support import scorer_for, sources_of

ASSIGNMENTS = Path(__file__).parents[2] / "assignments"
HIDE_OUR_PACKAGES = "import sys; sys.modules.update(raterlib=None, autograder=None, solutions=None)"

pytestmark = pytest.mark.parametrize("name", built_in_names())


def test_it_is_worth_100_points_and_names_a_dozen_mistakes(name):
    homework, _, _ = variants(name)
    assert homework.points == 100
    assert len({m.title for answer in homework.answers.values() for m in answer.mistakes}) >= 12


def far_apart(keys):
    """The places of keys that between them hold every label and both extremes of each number."""
    places = set()
    for answer in (a for a in keys[0].homework.answers.values() if a.has_key):
        if isinstance(answer.kind, Choice):
            places |= set({key.expected(answer): n for n, key in enumerate(keys)}.values())
        elif isinstance(answer.kind, Number):
            values = [key.expected(answer) for key in keys]
            places |= {values.index(min(values)), values.index(max(values))}
    return sorted(places)


def test_the_worked_notebook_earns_everything_on_the_extreme_variants(name, issued_once, backend):
    homework, every_table, keys = variants(name)
    tables = [every_table[place] for place in far_apart(keys)]
    assert len(tables) >= 8
    cells = sources_of(Draft(issued_once(name), "ann"))
    scorer = scorer_for(homework, backend)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda table: scorer.grade(cells, table), tables))
    assert [(result.score, result.problems) for result in results] == [(100, [])] * len(tables)


def test_the_blank_notebook_earns_nothing(name, issued_once, backend):
    """A blank notebook computes nothing from its table, so a few tables stand for all."""
    homework, tables, _ = variants(name)
    blank = Draft(issued_once(name), "ann").give_up_at(next(iter(homework.answers)))
    scorer = scorer_for(homework, backend)
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda table: scorer.grade(sources_of(blank), table), tables[:4])
        assert {result.score for result in results} == {0}


@pytest.mark.parametrize("number", [0.0, 0.5, 0.75, 1.0, float("nan")])
def test_constant_guesses_earn_under_15_even_with_the_best_choices(name, number):
    homework, _, keys = variants(name)
    guesses = {}
    for answer in homework.answers.values():
        kind = answer.kind
        if isinstance(kind, Choice) and answer.has_key:
            guesses[answer.name] = Counter(k.expected(answer) for k in keys).most_common(1)[0][0]
        elif isinstance(kind, Number):
            guesses[answer.name] = number
        elif isinstance(kind, Numbers | Grid):
            guesses[answer.name] = as_plain(dict.fromkeys(kind.keys(), number))
        elif isinstance(kind, ZerosAndOnes):
            guesses[answer.name] = [0.0] * kind.length
    earned = [sum(each.earned for each in decide(Judge(key, guesses)).values()) for key in keys]
    assert sum(earned) / len(earned) < 15
    assert sorted(earned)[int(0.95 * len(earned))] < 20


def test_the_feedback_titles_are_the_notebooks_headings(name):
    homework = load_homework(find_homework(name)).homework
    master = json.loads((find_homework(name) / "master.ipynb").read_bytes())
    text = "\n".join("".join(cell["source"]) for cell in master["cells"])
    headings = re.findall(r"^### \d+\. (.*)", text, re.MULTILINE)
    assert headings == [question.title for question in homework.questions]


def test_the_memo_is_optional_and_worth_ten_more(name):
    (memo,) = load_homework(find_homework(name)).homework.written
    assert (memo.name, memo.points, memo.is_optional) == ("memo", 10, True)


def test_no_message_holds_a_decimal_number(name):
    homework, _, _ = variants(name)
    for answer in homework.answers.values():
        for text in (answer.hint, *(mistake.message for mistake in answer.mistakes)):
            assert not re.search(r"\d\.\d{3}", text)


@pytest.mark.filterwarnings("error")
def test_a_table_whose_statistics_are_undefined_is_refused_with_a_reason(name):
    homework, tables, _ = variants(name)
    table = parse_table(tables[0])
    for rating in (0, 1, float("nan")):
        constant = table.assign(**dict.fromkeys(table.columns[1:], rating))
        with pytest.raises(Unsuitable):
            homework.recipe.check(Key(homework, constant).facts)


def test_no_two_variants_share_a_key(name):
    _, _, keys = variants(name)
    assert len({repr(key.columns) for key in keys}) == VARIANTS


def test_values_typed_to_three_decimals_pass(name):
    homework, _, keys = variants(name)
    for key in keys:
        for answer in homework.answers.values():
            if answer.has_key:
                text = json.dumps(as_plain(key.expected(answer)))
                typed = json.loads(text, parse_float=lambda number: round(float(number), 3))
                assert answer.name in Judge(key, {answer.name: typed}).right


def test_a_classmates_numbers_lose_over_a_third(name, issued_once, backend):
    folder = issued_once(name)
    draft, key = Draft(folder, "ann"), Key(folder.homework, parse_table(folder.table("bob")))
    for answer in folder.homework.answers.values():
        if answer.has_key:
            draft.answer(answer.name, as_code(key.expected(answer)))
    scorer = Scorer(folder.homework, backend, Limits(), folder.handout, with_hints=False)
    assert scorer.grade(sources_of(draft), folder.table("ann")).score < 65


def test_the_handout_works_in_a_real_kernel_without_raterlib(name, issued_once, tmp_path):
    folder = issued_once(name)
    zipfile.ZipFile(folder.path / "handout.zip").extractall(tmp_path)
    draft = Draft(folder, " ANN@example.edu ")
    (path := tmp_path / f"{name}.ipynb").write_text(draft.text(), encoding="utf-8")
    with editor_on(path) as editor:
        editor.run(f"{HIDE_OUR_PACKAGES}; __vsc_ipynb_file__ = {str(path)!r}")
        editor.run_all_but_the_last()
        assert "Every answer is there" in editor.hand_in()
    outputs = [output for cell in editor.code for output in cell.outputs]
    assert [output.evalue for output in outputs if output.output_type == "error"] == []
    checks = [
        cell.outputs[0].data["text/plain"] for cell in editor.code if ".check(" in cell.source
    ]
    assert len(checks) == len(folder.homework.questions)
    assert all("The form is right" in text and "not yet mean correct" in text for text in checks)
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert len(list(tmp_path.glob(f"{name}_*.zip"))) == 1


def test_the_copy_in_assignments_is_current(name, tmp_path):
    """If not, run `make assignments`."""
    folder = ASSIGNMENTS / name
    fresh = {
        path: content if isinstance(content, str) else content.decode()
        for path, content in student_copy(name).items()
    }
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    stored = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files
    }
    # The packed table depends on the build of zlib, so compare what it unpacks to.
    (tmp_path / "tables.json").write_text(fresh.pop("coursework/tables.json"))
    del stored["coursework/tables.json"]
    assert stored == fresh
    assert find_table("anyone", folder / "coursework") == find_table("anyone", tmp_path)


def test_the_set_for_one_class_hour_fits_in_it_and_gives_no_solution_away(name):
    source = load_homework(find_homework(name))
    questions = [f"q{n}" for n in range(1, 6 if name == "seizures" else 7)]
    notebook = build_notebooks(source, with_only(source.homework, questions)).student
    text = "\n".join("".join(cell["source"]) for cell in notebook["cells"])
    assert int(re.search(r"About \d+ to (\d+) minutes", text)[1]) <= 60
    assert "worked for you" not in text
