"""Simulated ratings in each layout give statsmodels' value, or a stop whose command does."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.stats import inter_rater

from raterlib.errors import UserError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ITEMS = 40
PEOPLE = ["Ada", "Ben", "Cleo"]


def simulate(seed, labels, accuracy=0.75):
    """The truth, and three raters who each report it or else guess."""
    rng = np.random.default_rng(seed)
    truth = rng.choice(labels, ITEMS)
    calls = {
        x: np.where(rng.random(ITEMS) < accuracy, truth, rng.choice(labels, ITEMS)) for x in PEOPLE
    }
    return truth, pd.DataFrame(calls)


def fleiss(table):
    return inter_rater.fleiss_kappa(inter_rater.aggregate_raters(table.to_numpy())[0])


def cohen(table):
    return inter_rater.cohens_kappa(pd.crosstab(table.Ada, table.Ben).to_numpy()).kappa


def csv(frame, **options):
    return frame.to_csv(index=False, **options)


def headlines(result):
    each = result["variables"] or [result]
    return {x["reading"]["variable"]: x["coefficients"][0]["value"] for x in each}


def headline(result):
    (value,) = headlines(result).values()
    return value


TRUTH, BIRDS = simulate(0, ["crow", "gull", "tern", "wren"])
_, SHARP = simulate(1, ["yes", "no"])
_, DARK = simulate(2, ["yes", "no"])
COUNTS = pd.DataFrame({bird: (bird == BIRDS).sum(axis=1) for bird in sorted(set(TRUTH))})
MATRIX = pd.crosstab(BIRDS.Ada, BIRDS.Ben)
LONG = BIRDS.rename_axis("photo").reset_index().melt("photo", var_name="who", value_name="bird")
LONG = LONG.assign(sharp=SHARP.melt().value, dark=DARK.melt().value).sort_values(["photo", "who"])
BOTH = {"sharp": approx(fleiss(SHARP)), "dark": approx(fleiss(DARK))}
SECONDS = np.random.default_rng(3).integers(5, 300, len(LONG))
CROWD = pd.DataFrame(
    {
        "HITId": "H" + LONG.photo.astype(str),
        "HITTypeId": "T1",
        "AssignmentId": [f"A{n}" for n in range(len(LONG))],
        "WorkerId": LONG.who,
        "SubmitTime": pd.date_range("2020-01-01", periods=len(LONG), freq="min"),
        "WorkTimeInSeconds": SECONDS,
        "Country": LONG.who.map({"Ada": "NZ", "Ben": "KE", "Cleo": "KE"}),
        "Input.known_label": TRUTH[LONG.photo],
        "Answer.bird": LONG.bird,
    }
)
SURVEY = BIRDS.T.add_prefix("Q").rename_axis("rater").reset_index()

PANELS = {
    "counts": csv(COUNTS),
    "counts with an id and a total": COUNTS.assign(n=3).to_csv(index_label="photo"),
    "counts with blanks for zeros": csv(COUNTS.astype(object).mask(COUNTS == 0)),
    "crowd work": csv(CROWD),
    "in capitals": csv(CROWD.rename(columns=str.upper)),
    "no rater column": csv(LONG[["photo", "bird"]].rename(columns={"photo": "photo_id"})),
    "an item in two columns": csv(
        pd.DataFrame(
            {
                "doc_id": LONG.photo // 4,
                "line_no": LONG.photo % 4,
                "coder": LONG.who,
                "x": LONG.bird,
            }
        )
    ),
    "notes for each rater": csv(
        BIRDS.set_axis(["r1", "r2", "r3"], axis=1).assign(r1_notes="none", r2_notes="none")
    ),
    "a survey that names no rater": csv(SURVEY.rename(columns={"rater": "ResponseId"})),
    "a survey with its wording": "\n".join(
        [
            ",".join(SURVEY),
            ",".join(f"What is in {name}?" for name in SURVEY),
            ",".join(f'"{{""ImportId"":""{name}""}}"' for name in SURVEY),
            csv(SURVEY, header=False),
        ]
    ),
}
PAIRS = {
    "confusion matrix": MATRIX.to_csv(),
    "rows in another order": MATRIX.iloc[::-1].to_csv(),
    "with totals": pd.crosstab(BIRDS.Ada, BIRDS.Ben, margins=True).to_csv(),
    "patterns under letters": "A,B,n\n" + MATRIX.stack().to_csv(header=False),
    "a row per pattern": csv(MATRIX.stack().rename("Freq").reset_index()),
}
VARIABLES = {
    "rater last": csv(SHARP.add_prefix("sharp_").join(DARK.add_prefix("dark_"))),
    "rater first": csv(SHARP.add_suffix(" sharp").join(DARK.add_suffix(" dark"))),
    "merged headings": "id,Ada,,Ben,,Cleo,\n,sharp,dark,sharp,dark,sharp,dark\n"
    + pd.concat([each[x] for x in PEOPLE for each in (SHARP, DARK)], axis=1).to_csv(header=False),
    "a column each": csv(LONG.drop(columns="bird").rename(columns={"who": "annotator"})),
    "no rater column": csv(LONG[["photo", "sharp", "dark"]].rename(columns={"photo": "id"})),
    "named in a column": csv(
        LONG.rename(columns={"who": "judge"}).melt(
            ["photo", "judge"], ["sharp", "dark"], "criterion"
        )
    ),
    "a row per item and variable": pd.concat({"sharp": SHARP, "dark": DARK}).to_csv(
        index_label=["aspect", "id"]
    ),
}
UNCLEAR_PANELS = {
    "no heading for the raters": csv(LONG[["photo", "who", "bird"]]),
    "no header": csv(LONG[["who", "photo", "bird"]], header=False),
    "a majority vote": csv(BIRDS.assign(Mehrheit=BIRDS.mode(axis=1)[0])),
    "a headed consensus": csv(BIRDS.assign(majority_vote=TRUTH)),
    "a reference": csv(BIRDS.assign(reference=DARK.Ada.map({"yes": "crow", "no": "gull"}))),
    "an answer key": csv(BIRDS.assign(Facit=TRUTH)),
    "a key beside numbered raters": csv(
        BIRDS.set_axis(["coder1", "coder2", "coder3"], axis=1).assign(species=TRUTH)
    ),
}


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_in_any_layout_gives_its_kappa(analysis, name):
    assert headline(analysis(PANELS[name])) == approx(fleiss(BIRDS))


@pytest.mark.parametrize("name", PAIRS)
def test_a_table_of_two_raters_counts_gives_their_kappa(analysis, name):
    result = analysis(PAIRS[name])
    assert (headline(result), result["reading"]["n_items"]) == (approx(cohen(BIRDS)), ITEMS)


@pytest.mark.parametrize("name", VARIABLES)
def test_each_variable_gets_a_result_of_its_own(analysis, name):
    assert headlines(analysis(VARIABLES[name])) == BOTH
    assert headlines(analysis(VARIABLES[name], "--variable", "Dark")) == {"dark": BOTH["dark"]}


@pytest.mark.parametrize("name", UNCLEAR_PANELS)
def test_a_stop_leads_with_the_right_reading(stop, name):
    assert headline(stop(UNCLEAR_PANELS[name])[1][0]) == approx(fleiss(BIRDS))


def test_counts_with_different_totals_are_offered_but_not_assumed(stop):
    uneven = COUNTS * np.resize([1, 2, 1], ITEMS)[:, None]
    reading = stop(csv(uneven))[1][0]["reading"]
    assert (reading["layout"], reading["raters"]) == ("counts", [])


def test_a_square_table_without_row_names_is_offered_as_a_confusion_matrix(stop):
    assert headline(stop(csv(MATRIX * 3))[1][0]) == approx(cohen(BIRDS))


def test_an_unknown_column_that_is_crossed_with_the_items_is_not_pooled_unasked(stop):
    content = pd.concat({"sharp": SHARP, "dark": DARK}).to_csv(index_label=["frage", "id"])
    split, pooled = stop(content)[1][:2]
    assert headlines(split) == BOTH
    assert headline(pooled) == approx(fleiss(pd.concat([SHARP, DARK])))


def correlated(seed, columns):
    """One rater's grades of several qualities, which go together as such grades do."""
    rng = np.random.default_rng(seed)
    grades = rng.normal(3, 1, (ITEMS, 1)) + rng.normal(0, 0.7, (ITEMS, len(columns)))
    return pd.DataFrame(grades.round().clip(1, 5).astype(int), columns=columns)


@pytest.mark.parametrize(
    "table",
    [
        correlated(0, ["Fluency", "Coherence"]),
        correlated(1, ["Q1", "Q2", "Q3"]),
        correlated(5, ["V", "A", "D"]),
        correlated(3, ["x1", "x2"]),
        correlated(2, ["item_1", "item_2", "item_3", "item_4"]),
        correlated(6, ["pain_pre", "mood_pre", "pain_post", "mood_post"]),
        correlated(4, ["Kim", "Lee"]).assign(annotator="one"),
        pd.DataFrame({"Sharp": SHARP.Ada, "Dark": DARK.Ada}),
        SHARP.assign(Dark=DARK.Ada),
    ],
    ids=lambda table: ",".join(table),
)
def test_columns_are_not_raters_just_for_sharing_a_scale(stop, table):
    stop(csv(table))


def test_one_annotator_is_said_to_be_the_cause_and_nothing_is_suggested(analysis):
    alone = CROWD[CROWD.WorkerId == "Ben"].assign(AcceptTime=lambda rows: rows.SubmitTime)
    with pytest.raises(UserError, match="only one annotator: 'WorkerId' is 'Ben'") as caught:
        analysis(csv(alone))
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("joint", [" ", ";", ", ", "|"])
def test_sets_of_tags_agree_in_any_order(analysis, joint):
    sets = [["red", "big"], ["red"], ["big", "old", "red"], ["old"], ["big"], ["old", "big"]] * 2
    table = pd.DataFrame({"Ada": map(joint.join, sets), "Ben": [joint.join(x[::-1]) for x in sets]})
    assert headline(analysis(csv(table))) == 1


def test_rankings_are_not_sets(analysis):
    reading = analysis("A,B\nx y,y x\ny x,y x\nx y,x y\ntie,tie\n")["reading"]
    assert reading["categories"] == ["tie", "x y", "y x"]


def test_ids_that_differ_only_in_spelling_are_different_items(analysis):
    ids = ["may", "May", "1.1", "1.10", "NA", *map("w{}".format, range(ITEMS - 5))]
    assert headline(analysis(csv(BIRDS.assign(item=ids)))) == approx(fleiss(BIRDS))
    long = pd.DataFrame({"item": np.array(ids)[LONG.photo], "coder": LONG.who, "bird": LONG.bird})
    assert headline(analysis(csv(long))) == approx(fleiss(BIRDS))


def test_a_named_layout_needs_no_more_options_if_its_columns_are_clear(analysis):
    assert headline(analysis(csv(MATRIX), "--layout", "confusion")) == approx(cohen(BIRDS))
    result = analysis(csv(CROWD), "--layout", "unnamed", "--item=HITId", "--rating=Answer.bird")
    assert (headline(result), result["raters"]) == (approx(fleiss(BIRDS)), [])


def test_counts_have_no_order_of_rows_to_shuffle_and_a_limit_on_size(analysis):
    with pytest.raises(UserError, match="--serial needs"):
        analysis(",no,yes\nno,30,4\nyes,5,20\n", "--serial")
    with pytest.raises(UserError, match="over the limit"):
        analysis(",no,yes\nno,30000000000,4\nyes,5,20\n")


def test_the_same_category_is_always_named_as_missing_from_the_order(analysis):
    with pytest.raises(UserError, match="One category is 'crow', which is not in --order"):
        analysis(csv(COUNTS), "--order=low,high")


def test_a_total_is_never_one_of_the_categories(analysis):
    counts = COUNTS * np.where(np.arange(ITEMS) == 7, 2, 1)[:, None]
    table = pd.concat([counts.sum(axis=1).rename("coded"), counts], axis=1)
    content = csv(table.assign(top=counts.to_numpy().argmax(axis=1)))
    assert analysis(content)["reading"]["categories"] == list(COUNTS)


@pytest.mark.parametrize("cell", ["n/a", "#REF!"])
@pytest.mark.parametrize("table", [MATRIX, COUNTS], ids=["confusion", "counts"])
def test_a_spoiled_count_is_pointed_out_and_never_read_as_zero(analysis, table, cell):
    spoiled = table.astype(object)
    spoiled.iloc[1, 1] = cell
    with pytest.raises(UserError, match=f"Line 3 has '{cell}' under 'gull'"):
        analysis(spoiled.to_csv())


def test_a_misspelled_row_of_a_confusion_matrix_is_not_a_new_category(stop):
    assert "different names" in stop(MATRIX.rename(index={"gull": "gul"}).to_csv())[0]


def test_a_survey_with_two_questions_about_each_item_is_offered_by_question(stop):
    wide = (
        SHARP.T.add_prefix("p")
        .add_suffix("_sharp")
        .join(DARK.T.add_prefix("p").add_suffix("_dark"))
    )
    assert headlines(stop(wide.to_csv(index_label="rater"))[1][0]) == BOTH


def test_frequencies_within_groups_are_offered_pooled_and_can_be_split(analysis, stop):
    table = BIRDS.assign(ward=["east", "west"] * (ITEMS // 2))
    patterns = table.groupby(["Ada", "Ben", "ward"]).size().rename("n").reset_index()
    pooled = stop(csv(patterns))[1][0]
    apart = analysis(csv(patterns), "--raters=Ada,Ben", "--count=n", "--by=ward")
    assert headline(pooled) == approx(cohen(BIRDS))
    assert set(headlines(apart)) == {"east", "west"}


def test_two_items_with_the_same_text_are_told_apart_by_their_ids(analysis):
    _, calls = simulate(5, ["a", "b", "c"])
    calls = pd.concat([calls, BIRDS], ignore_index=True)
    long = calls.reset_index().melt("index", var_name="coder", value_name="label")
    number = long.pop("index")
    ids = {
        "doc_id": number // 2,
        "system_id": number % 2,
        "said": "text " + number.clip(1).astype(str),
    }
    assert headline(analysis(csv(long.assign(**ids)))) == approx(fleiss(calls))


def test_columns_of_raters_names_are_passed_over_for_their_ratings(analysis):
    names = {f"coder{n}": [f"{n}a", f"{n}b"] * (ITEMS // 2) for n in (1, 2, 3)}
    table = BIRDS.set_axis(["bird1", "bird2", "bird3"], axis=1).assign(**names)
    assert headline(analysis(csv(table))) == approx(fleiss(BIRDS))


def test_columns_numbered_past_the_scale_are_headings_and_not_a_row_of_ratings(analysis):
    table = SHARP.eq("yes").astype(int).set_axis([0, 1, 2], axis=1)
    assert headline(analysis(csv(table))) == approx(fleiss(SHARP))


def test_numbered_columns_are_not_raters_where_a_column_names_the_rater(analysis):
    offsets = {f"{end}{n}": LONG.photo * 3 + n for end in ("begin", "end") for n in (1, 2)}
    assert headline(analysis(csv(CROWD.assign(**offsets)))) == approx(fleiss(BIRDS))


def test_rows_of_coders_with_a_sign_for_gaps_are_offered_whole(stop):
    content = ",1,2,3,4\nCoder A,*,1,2,3\nCoder B,*,1,2,*\nCoder C,2,1,3,3\n"
    reading = stop(content)[1][0]["reading"]
    assert (reading["layout"], reading["n_items"], reading["n_missing"]) == ("transposed", 4, 3)


def test_named_columns_of_a_survey_need_no_layout(analysis):
    result = analysis(csv(SURVEY), "--rater=rater", "--columns=Q0..Q19")
    assert headline(result) == approx(fleiss(BIRDS[:20]))


def test_named_columns_of_counts_are_not_replaced_by_others(analysis):
    table = COUNTS.join(COUNTS.add_prefix("second "))
    result = analysis(table.to_csv(index_label="id"), "--item=id", "--columns=crow..wren")
    assert result["reading"]["categories"] == list(COUNTS)
    assert headline(result) == approx(fleiss(BIRDS))


def test_a_variable_that_one_rater_left_blank_is_still_reported(analysis):
    table = SHARP.add_prefix("sharp_").join(DARK.assign(Cleo=None).add_prefix("dark_"))
    assert headlines(analysis(csv(table))) == {**BOTH, "dark": approx(cohen(DARK))}
