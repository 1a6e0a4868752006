"""A student who knows no statistics, but knows how tests are written, must gain little."""

import json
import re
from collections import Counter
from statistics import fmean
from typing import NamedTuple

import pytest

from autograder.coursework.kinds import Choice
from autograder.homework.loading import built_in_names, find_homework
from autograder.issuing.variants import Dealer
from autograder.scoring.judge import Judge
from tests.homeworks.dealt import VARIANTS, variants

MOST = 0.4
HEDGES = (
    r"may|might|could|can|tends?|usually|often|sometimes|probably|(un)?likely|roughly|about|near"
)
ABSOLUTES = r"always|never|all|every|only|exactly|no|must|each"
SMALL_WORDS = {"a", "an", "and", "as", "at", "in", "is", "it", "of", "that", "the", "to"}


class Item(NamedTuple):
    prompt: str
    options: dict[str, str]
    right: str


def lettered(name):
    homework, _, keys = variants(name)
    answers = [a for a in homework.answers.values() if a.kind == Choice(["a", "b", "c", "d"])]
    return [(answer, keys[0]) for answer in answers]


def items_of(name):
    master = json.loads((find_homework(name) / "master.ipynb").read_bytes())
    cells = ["".join(cell["source"]) for cell in master["cells"]]
    for answer, key in lettered(name):
        (text,) = (cell for cell in cells if f"Set `{answer.name}` to a letter" in cell)
        options = dict(re.findall(r"(?m)^- \*\*(\w)\.\*\* (.*)", text))
        assert list(options) == answer.kind.options
        yield Item(text.partition("- **a.**")[0], options, key.expected(answer))


@pytest.fixture(scope="module")
def items():
    return [item for name in built_in_names() for item in items_of(name)]


def words(text):
    return set(re.findall(r"[a-z]+", text.casefold())) - SMALL_WORDS


def count_of(pattern, text):
    return len(re.findall(rf"\b(?:{pattern})\b", text.casefold()))


# Each gives an option a score. A rule of thumb picks the highest score, or the lowest.
MEASURES = {
    "characters": lambda item, text: len(text),
    "words": lambda item, text: len(text.split()),
    "words shared with the prompt": lambda item, text: len(words(text) & words(item.prompt)),
    "words shared with the other options": lambda item, text: sum(
        len(words(text) & words(other)) for other in item.options.values() if other != text
    ),
    "hedges": lambda item, text: count_of(HEDGES, text),
    "absolutes": lambda item, text: count_of(ABSOLUTES, text),
}


def chance_of_being_right(item, measure, pick):
    scores = {letter: measure(item, text) for letter, text in item.options.items()}
    tied = [letter for letter, score in scores.items() if score == pick(scores.values())]
    return tied.count(item.right) / len(tied)


@pytest.mark.parametrize("pick", [min, max])
@pytest.mark.parametrize("measure", MEASURES)
def test_no_rule_about_the_wording_beats_40_percent(items, measure, pick):
    assert len(items) == 11
    assert fmean(chance_of_being_right(item, MEASURES[measure], pick) for item in items) <= MOST


def test_no_fixed_letter_beats_40_percent(items):
    assert max(Counter(item.right for item in items).values()) <= MOST * len(items)


def test_the_right_letters_are_those_of_the_handouts_that_students_already_hold(items):
    """Otherwise `issue --update` would mark their right answers wrong."""
    assert "".join(item.right for item in items) == "bda" + "cbda" + "cadb"


@pytest.mark.parametrize(
    ("name", "answers"),
    [("pushups", ["kappa_label", "icc_label"]), ("forecasts", ["altman_label", "hardest_level"])],
)
def test_the_commonest_label_is_right_for_at_most_40_percent_of_students(name, answers):
    """Over three classes, since one alone can stray by several points."""
    homework, _, keys = variants(name)
    for seed in ("second class", "third class"):
        dealer = Dealer(homework)
        keys += tuple(dealer.deal(seed, f"s{number}")[1] for number in range(VARIANTS))
    for answer in answers:
        labels = Counter(key.expected(homework.answers[answer]) for key in keys)
        assert max(labels.values()) <= MOST * len(keys), labels


@pytest.mark.parametrize("name", built_in_names())
def test_every_wrong_option_has_an_explanation_of_its_own(name):
    for answer, key in lettered(name):
        wrong = set(answer.kind.options) - {key.expected(answer)}
        verdicts = [Judge(key, {answer.name: letter}).verdicts[answer.name] for letter in wrong]
        assert {verdict.outcome for verdict in verdicts} == {"mistake"}
        assert len({verdict.message for verdict in verdicts}) == 3
