"""The wording of a multiple-choice question, read from the master."""

import zipfile
from pathlib import Path

import pytest

from autograder.folder.issued import IssuedFolder
from autograder.homework import Answer, Choice, Homework, Question
from autograder.homework.loading import built_in_names, find_homework, load_homework
from autograder.notebooks.cells import Cell
from autograder.reports.choices import Wording, choice_wordings
from raterlib.pages import prose, with_code


@pytest.mark.parametrize(
    "texts",
    [
        ["Before.\n\nWhy? Set `why` to a letter.\n\n- **a.** It is so.\n- **b.** It is not."],
        ["### Why?\n\nSet `why` to a letter.\n(a) It is\n  so.\n(b) It is not."],
        ["Why?", "A) It is so.\n\nB) It is not.", "Put the letter in `why`."],
    ],
)
def test_the_question_and_options_are_found_in_any_usual_layout(texts):
    answer = Answer("why", Choice(["a", "b"]), 1, lambda facts: "a")
    homework = Homework("quiz", "Quiz", None, [Question("q1", "Why", [answer])])
    found = choice_wordings(homework, [Cell("markdown", text) for text in texts])
    assert found == {"why": Wording("Why?", {"a": "It is so.", "b": "It is not."})}


@pytest.mark.parametrize("name", built_in_names())
def test_every_built_in_choice_has_its_wording(name):
    source = load_homework(find_homework(name))
    found = choice_wordings(source.homework, source.master_cells)
    choices = [each for each in source.homework.answers.values() if isinstance(each.kind, Choice)]
    assert choices
    for answer in choices:
        assert found[answer.name].question
        assert list(found[answer.name].options) == [o for o in answer.kind.options if len(o) == 1]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        (
            r"**Is** $p_o$ or $\kappa^{2}$",
            "<strong>Is</strong> <i>p<sub>o</sub></i> or <i>κ<sup>2</sup></i>",
        ),
        (r"$\frac{1}{2}$", r"<code>\frac{1}{2}</code>"),
        ("$5 or $10 <b>", "$5 or $10 &lt;b&gt;"),
    ],
)
def test_an_authors_markdown_is_set_and_their_html_is_not(markdown, html):
    assert prose(markdown) == html


def test_only_backticks_have_a_meaning_in_advice():
    assert with_code("Use `a<b`, not *<i>*") == "Use <code>a&lt;b</code>, not *&lt;i&gt;*"


def test_a_folder_of_the_first_release_has_its_choices_in_words(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "folder" / "format-1.zip") as archive:
        archive.extractall(tmp_path)
    source = IssuedFolder.open(tmp_path / "issued").source
    wording = choice_wordings(source.homework, source.master_cells)["why_kappa_falls"]
    assert wording.question == "Why does kappa fall toward both ends?"
    assert wording.options["c"].startswith("Blind guesses match more often")
