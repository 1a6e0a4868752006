"""A class's own ratings, given to `--data`: how they are read, and the panels dealt from them."""

import zipfile
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from autograder.coursework.tables import parse_table
from autograder.demo.drafts import Draft
from autograder.homework.loading import built_in_names
from autograder.homework.recipe import Pool, Recipe
from autograder.issuing.handout import student_copy
from autograder.issuing.own_table import read_own_data
from autograder.issuing.variants import PanelDealer
from raterlib.errors import UserError
from raterlib.ratings.reading_options import ReadingOptions
from tests.homeworks.class_tables import NAMES, calls, in_words, recording, season
from tests.homeworks.dealt import variants
from tests.support import issue_to, scorer_for, sources_of

CALLS = calls()
WORDS = in_words(CALLS, "rep", "no rep")


@pytest.fixture
def read(tmp_path):
    def read(table, name="pushups", **options):
        homework, tables, _ = variants(name)
        table.to_csv(tmp_path / "class.csv", index=False)
        reading = ReadingOptions(**{key: tuple(value) for key, value in options.items()})
        return read_own_data([tmp_path / "class.csv"], homework, tables[0], reading)

    return read


@pytest.fixture
def whole_panels(monkeypatch):
    """Panels keep every item, as they do where a recipe does not call `some_items`."""
    monkeypatch.setattr(Pool, "some_items", lambda pool, generator: pool)


def deal(own, students, name="pushups"):
    dealer = PanelDealer(variants(name)[0], own.table)
    return [dealer.deal("panels", f"s{number}")[0] for number in range(students)], dealer.notes()


def with_cell(table, row, name, value):
    return table.assign(**{name: table[name].astype(object).mask(table.index == row, value)})


def whose(column, ratings):
    """The one rater who gave these ratings to these items."""
    (name,) = (name for name in ratings if ratings[name][column.index].tolist() == column.tolist())
    return name


def as_a_form(table):
    """A row per person, as a survey tool exports it."""
    rows = table.set_index("Video").T.add_prefix("Push-up ").rename_axis("Your name").reset_index()
    return rows.assign(Timestamp="2020-01-01 09:00")[["Timestamp", *rows.columns]]


SAME_CALLS = {
    "codes": (CALLS, {}),
    "words": (WORDS, {}),
    "other words": (in_words(CALLS, "Good", "BAD"), {}),
    "one word unknown": (in_words(CALLS, "clean", "no rep"), {}),
    "typed carelessly": (WORDS.replace({"Bo": {"no rep": "No-Rep!"}, "Gus": {"rep": "ok"}}), {}),
    "yes and no": (in_words(CALLS, "yes", "no"), {"order": ["Yes", "No"]}),
    "one and two": (in_words(CALLS, 1, 2), {"order": ["1", "2"]}),
    "reversed codes": (in_words(CALLS, 1, 0), {"order": ["1", "0"]}),
    "no ids": (WORDS.drop(columns="Video"), {}),
    "names for ids": (WORDS.assign(Video=[f"{n} by Zoe.mp4" for n in range(40)]), {}),
    "rows in another order": (WORDS.sample(frac=1, random_state=0), {}),
    "columns in another order": (WORDS.iloc[:, ::-1], {}),
    "a row of units": (pd.concat([pd.DataFrame({"Video": ["#"]}), WORDS]), {}),
    "other columns": (WORDS.assign(Gym="east", Notes=""), {}),
    "raters named": (WORDS.assign(Coach=WORDS["Bo"]), {"raters": [n.upper() for n in NAMES]}),
    "a row per person": (as_a_form(WORDS), {}),
    "labels with commas": (
        in_words(CALLS, "yes, it counts", "no, too high"),
        {"order": ["yes, it counts", "no, too high"]},
    ),
    "a row per call": (WORDS.melt("Video", var_name="Grader", value_name="Call"), {}),
}


@pytest.mark.parametrize("form", SAME_CALLS)
def test_the_same_calls_give_the_same_nameless_pool_however_they_are_written(read, form):
    table, options = SAME_CALLS[form]
    own = read(table, **options)
    items, *raters = parse_table(own.table).to_numpy().T.tolist()
    assert own.is_pool and items == CALLS["Video"].tolist()
    assert raters == sorted(CALLS[NAMES].to_numpy().T.tolist())
    assert not any(name in own.table for name in [*NAMES, "Zoe"])
    assert all(name in own.notes[-2] for name in NAMES)


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (in_words(CALLS, "yes", "no"), {}, 'not clear .* --labels "yes,no"'),
        (in_words(CALLS, 1, 2), {}, "not clear"),
        (in_words(CALLS, 1, 0), {}, 'not clear .* --labels "1,0"'),
        (in_words(CALLS, None, "x"), {}, "has only x. A blank cell means"),
        (with_cell(WORDS, 5, "Fay", "maybe"), {}, "Line 7 has 'maybe' under 'Fay'"),
        (with_cell(CALLS, 5, "Fay", 11), {}, "Line 7 has '11' under 'Fay'"),
        (WORDS, {"order": ["no rep"]}, "needs 2 different labels"),
        (WORDS, {"order": ["no rep", "rep"]}, "puts 'no rep' in the place of 'rep'"),
        (WORDS, {"order": ["yes", "no"]}, "the labels are yes, no"),
        (WORDS, {"raters": ["Bo", "Zed"]}, "names 'Zed'"),
        (pd.concat([WORDS, WORDS]), {}, "Lines 2 and 42 both have Video 1"),
        (pd.concat([as_a_form(WORDS)] * 2), {}, "both have Your name Ann Lee"),
        (WORDS.assign(reference=WORDS["Bo"]), {}, "(?s)'reference' is on the.*'Ann Lee..Ivy'"),
        (calls(3), {}, "needs 4 graders who each call some no reps, but has 3"),
        (calls(4).assign(Bo=1), {}, "(?s)but has 3.*Left out Bo"),
        (WORDS.iloc[:8, :8], {}, "at least 10 rows"),
        (CALLS[["Video"]].assign(Score=np.arange(40) / 7), {}, "one rater's file"),
    ],
)
def test_what_is_unclear_or_too_little_is_refused_with_the_cause(read, table, options, words):
    with pytest.raises(UserError, match=words):
        read(table, **options)


def test_an_anonymous_form_has_a_row_per_rater(read):
    form = as_a_form(in_words(calls(9, reps=12), "rep", "no rep")).drop(columns="Your name")
    own = read(pd.concat([form] * 3, ignore_index=True).rename_axis("ID").reset_index())
    assert parse_table(own.table).shape == (12, 1 + 27)


def test_a_file_for_each_rater_gives_the_same_pool(read, tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in NAMES]
    for seed, (name, path) in enumerate(zip(NAMES, paths, strict=True)):
        WORDS[["Video", name]].sample(frac=1, random_state=seed).to_csv(path, index=False)
    homework, tables, _ = variants("pushups")
    assert read_own_data(paths, homework, tables[0]).table == read(WORDS).table


@pytest.mark.parametrize("example", ["", 'zip,smokes,kg\n"01234",no,60.5\n'])
def test_a_table_meant_for_cleaning_stays_as_typed(tmp_path, example):
    rows = ["zip;smokes;kg", "07030;NO;61,5", "10001;yes ;70", "10001;yes ;70", "07030;N/A;80"]
    (tmp_path / "survey.csv").write_text("\n".join(rows))
    homework = variants("pushups")[0]
    homework = replace(homework, recipe=Recipe(homework.recipe.draw))
    table = parse_table(read_own_data([tmp_path / "survey.csv"], homework, example).table)
    assert table.to_dict("list") == {
        "zip": ["07030", "10001", "10001", "07030"],
        "smokes": ["NO", "yes ", "yes ", "N/A"],
        "kg": [61.5, 70, 70, 80],
    }


def test_each_student_gets_their_own_panel_of_real_graders_and_a_simulated_d(read, whole_panels):
    own = read(WORDS)
    tables, notes = deal(own, 30)
    panels = set()
    for table in (parse_table(csv).set_index("pushup") for csv in tables):
        assert list(table) == list("ABCDE") and len(table) == 40 and not table["D"].any()
        panels.add(tuple(whose(table[name], CALLS.set_index("Video")) for name in "ABCE"))
    assert len(panels) == 30 and {len(set(panel)) for panel in panels} == {4}
    assert notes == []
    assert "D is simulated" in PanelDealer(variants("pushups")[0], own.table).about


def test_panels_leave_out_some_items_so_that_classmates_have_other_numbers(read):
    tables = [parse_table(csv).set_index("pushup") for csv in deal(read(calls(4)), 40)[0]]
    for table in tables:
        assert 30 <= len(table) <= 40 and table.index.is_monotonic_increasing
        assert len({whose(table[name], calls(4).set_index("Video")) for name in "ABCE"}) == 4
    p_o = np.array([(table["B"] == table["E"]).mean() for table in tables])
    alike = (abs(p_o[:, None] - p_o) <= 0.001).sum() - len(p_o)
    assert alike <= 0.05 * 40 * 39


@pytest.mark.parametrize(("no_reps", "is_simulated"), [(0, False), (1, True)])
def test_d_is_real_only_if_someone_never_called_a_no_rep(read, no_reps, is_simulated):
    own = read(CALLS.assign(Dee=(CALLS.index < no_reps).astype(int)))
    assert ("simulated" in PanelDealer(variants("pushups")[0], own.table).about) == is_simulated
    assert any("D is simulated" in note for note in own.notes) == is_simulated


def test_a_blank_costs_its_item_only_to_the_panels_with_that_grader(read, whole_panels):
    own = read(with_cell(WORDS, 6, "Bo", None).assign(Late=["rep"] * 5 + [None] * 35))
    assert any("Left out Late, who rated only 5 of 40" in note for note in own.notes)
    has_bo = set()
    for table in (parse_table(csv).set_index("pushup") for csv in deal(own, 20)[0]):
        panel = [whose(table[name], CALLS.set_index("Video")) for name in "ABCE"]
        assert set(range(1, 41)) - set(table.index) == ({7} if "Bo" in panel else set())
        has_bo.add("Bo" in panel)
    assert has_bo == {True, False}


def test_four_graders_are_dealt_in_every_order_that_suits_before_any_repeats(read, whole_panels):
    tables, notes = deal(read(calls(4)), 50)
    times = Counter(tables)
    assert len(set(tables[: len(times)])) == len(times) > 12
    assert max(times.values()) - min(times.values()) <= 1
    assert f"only {len(times)} different tables, so {50 - len(times)} of 50" in notes[0]


def test_the_instructor_hears_of_a_mistake_that_real_calls_cannot_show(read, whole_panels):
    # Graders with equal totals have the same chance agreement whether or not it is pooled.
    worst = np.random.default_rng(0).normal(size=(40, 4)) * 0.3 + np.linspace(-2, 2, 40)[:, None]
    table = pd.DataFrame(worst, columns=NAMES[:4]).rank().gt(30).astype(int)
    table.iloc[0, 0] = 1
    assert any("On 3 of 3" in note and "pooled" in note for note in deal(read(table), 3)[1])


@pytest.mark.parametrize("name", built_in_names())
def test_a_table_in_the_homeworks_own_form_goes_to_the_whole_class_unchanged(read, name):
    csv = variants(name)[1][1]
    table = parse_table(csv)
    own = read(table.assign(F=table["A"]), name)
    assert (own.table, own.is_pool) == (csv, False)


def test_such_a_table_may_be_in_words_and_is_dealt_as_panels_only_if_need_be(read):
    csv = variants("pushups")[1][1]
    table = parse_table(csv)
    assert read(in_words(table, "rep", "no rep")).table == csv
    assert read(table, raters=list("ABCDE")).is_pool
    own = read(with_cell(table, 0, "D", 1))
    assert own.is_pool and any("as it stands" in note and "never" in note for note in own.notes)


def test_a_season_keeps_its_weather_beside_any_four_analysts(read):
    levels = season()
    own = read(in_words(levels, "Calm", "Choppy", "Rough", "Storm", first=1), "forecasts")
    by_day, offices = levels.drop(columns="Date").set_axis(range(1, 101)), set()
    for table in (parse_table(csv).set_index("day") for csv in deal(own, 8, "forecasts")[0]):
        assert whose(table["observed"], by_day) == "Actual"
        offices.add(tuple(whose(table[name], by_day) for name in "ABCD"))
    assert len(offices) == 8 and not any("Actual" in office for office in offices)
    with pytest.raises(UserError, match="one column headed observed"):
        read(levels.drop(columns="Actual"), "forecasts")


def test_a_long_recording_is_dealt_in_stretches_that_never_cross_a_gap(read):
    marks = recording()
    gaps = in_words(marks, "quiet", "seizure").drop(index=range(900, 905))
    tables = deal(read(gaps, "seizures"), 4, "seizures")[0]
    assert len(set(tables)) == 4
    for table in (parse_table(csv).set_index("second") for csv in tables):
        assert table.index.tolist() == list(range(table.index[0], table.index[-1] + 1))
        assert 902 not in table.index
        assert whose(table["A"], marks[NAMES[:3]]) != whose(table["B"], marks[NAMES[:3]])


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("pushups", with_cell(WORDS, 6, "Bo", None)),
        ("forecasts", season()),
        ("seizures", recording()),
    ],
    ids=["pushups", "forecasts", "seizures"],
)
def test_the_worked_notebook_earns_everything_on_the_panels(
    read, issued_once, backend, name, table
):
    scorer = scorer_for(variants(name)[0], backend)
    cells = sources_of(Draft(issued_once(name), "ann"))
    assert {scorer.grade(cells, csv).score for csv in deal(read(table, name), 4, name)[0]} == {100}


def test_a_late_joiner_gets_a_new_panel_from_the_stored_ratings(backend, tmp_path):
    WORDS.to_csv(tmp_path / "class.csv", index=False)
    first = issue_to(["ann"], tmp_path, backend, data=[tmp_path / "class.csv"]).table("ann")
    (tmp_path / "class.csv").unlink()
    folder = issue_to(["ann", "bob"], tmp_path, backend)
    assert folder.table("ann") == first != folder.table("bob")
    late = parse_table(folder.table("bob")).set_index("pushup")
    assert len({whose(late[name], CALLS.set_index("Video")) for name in "ABCE"}) == 4
    with zipfile.ZipFile(folder.path / "handout.zip") as handout:
        notebook = handout.read("pushups.ipynb").decode()
    assert "Grader D is simulated" in notebook and "yours alone" not in notebook


def test_the_handout_says_that_a_table_is_the_students_alone_only_when_it_is(tmp_path, backend):
    def notebook(name, **options):
        (tmp_path / name).mkdir()
        folder = issue_to(["ann"], tmp_path / name, backend, **options)
        return folder, folder.handout["pushups.ipynb"].decode()

    drawn, own = notebook("drawn")
    _, shared = notebook("shared", data=[drawn.table_path("ann")])
    public = student_copy("pushups")["pushups.ipynb"].decode()
    assert ["yours alone" in text for text in (own, shared, public)] == [True, False, False]
    assert ["same table" in text for text in (own, shared, public)] == [False, True, True]
    assert ["data is simulated" in text for text in (own, shared, public)] == [True, False, True]
