"""Feedback inside the student's own file."""

import ast
import json
from dataclasses import replace
from html.parser import HTMLParser

import nbformat
import pytest
from hypothesis import given, strategies as st
from markdown_it import MarkdownIt

from autograder.demo.drafts import Draft
from autograder.grades.grade import Grade
from autograder.lms.students import Student
from autograder.reports.feedback import Pages
from autograder.submissions.selection import read_submission
from tests.support import linux_only, result_of, sources_of

pytestmark = linux_only


@pytest.fixture(scope="module")
def ann(issued_once, backend):
    grade = Grade(Student("ann", "Simulated Ann"))
    draft = Draft(issued_once(), "ann").answer("pabak", "-0.987")
    return grade.scored(result_of(sources_of(draft), issued_once(), backend))


@pytest.fixture(scope="module")
def pages(issued_once):
    return Pages(issued_once())


def valid_cells(data):
    nbformat.validate(notebook := nbformat.v4.reads(data))
    return notebook.cells


def cell_before(cells, words):
    return next(cells[n - 1].source for n, cell in enumerate(cells) if words in cell.source)


def test_feedback_follows_each_check_and_leaves_the_rest_as_it_was(pages, ann, tmp_path):
    handed_in = Draft(pages.folder, "ann").text().encode()
    returned = pages.notebook(ann, handed_in)
    cells = valid_cells(returned)
    for question in pages.homework.questions:
        before = cell_before(cells, f"Feedback on {question.name},")
        assert before == f'grader.check("{question.name}")'
    theirs = [cell.source for cell in cells if "feedback" not in cell.metadata.get("tags", [])]
    assert theirs == [cell.source for cell in nbformat.v4.reads(handed_in).cells]
    assert pages.notebook(ann, returned) == returned
    read = []
    for data in (handed_in, returned):
        (tmp_path / "ann.ipynb").write_bytes(data)
        read.append(read_submission(tmp_path / "ann.ipynb", pages.folder.signature))
    assert (read[0].cells, read[0].flags) == (read[1].cells, read[1].flags)


def test_an_untidy_notebook_comes_back_valid_with_its_outputs_and_notes(pages, ann):
    printed = {"output_type": "stream", "name": "stdout", "text": ["7\n"]}
    old_feedback = valid_cells(pages.notebook(ann, None))[1].source
    cells = [
        {"cell_type": "code", "source": ["pabak = 7"], "outputs": [printed | {"metadata": {}}, 3]},
        {"cell_type": "code", "source": None, "id": "x y", "metadata": {"tags": ["a", "a", ""]}},
        {"cell_type": "markdown", "source": old_feedback + "\nMy note", "execution_count": 1},
        "no cell",
    ]
    untidy = json.dumps({"cells": cells, "metadata": {"kernelspec": {"name": "mine"}}})
    returned = valid_cells(pages.notebook(ann, untidy.encode("utf-16")))
    assert returned[1].outputs == [printed | {"text": "7\n"}]
    assert cell_before(returned, "<code>pabak</code>") == "pabak = 7"
    assert "My note" in [cell.source for cell in returned]
    assert sum("Feedback on q1," in cell.source for cell in returned) == 1


ODD = st.sampled_from(
    [None, -1, 1.5, True, "", "x", "\ud800", ["a", 1], ["\ud800"], {"\ud800": [1]}, {}]
)
BUNDLES = st.dictionaries(st.sampled_from(["text/plain", "image/png", "application/json"]), ODD)


def with_any(keys, **likely):
    return st.fixed_dictionaries(likely, optional=dict.fromkeys(keys, ODD))


OUTPUTS = with_any(
    ["text", "name", "metadata", "execution_count", "ename", "traceback"],
    output_type=st.sampled_from(["stream", "display_data", "execute_result", "error", "\ud800"]),
    data=BUNDLES,
)
METADATA = with_any(["tags", "editable", "collapsed", "name", "otter", "kernelspec", "title"])
CELLS = with_any(
    ["source", "id", "execution_count"],
    cell_type=st.sampled_from(["code", "markdown", "raw", None]),
    metadata=METADATA | ODD,
    outputs=st.lists(OUTPUTS, max_size=3) | ODD,
    attachments=st.fixed_dictionaries({"a.png": BUNDLES}) | ODD,
)


@given(st.lists(CELLS, max_size=4), METADATA | ODD)
def test_whatever_an_editor_left_in_a_notebook_it_comes_back_valid(pages, ann, cells, metadata):
    data = json.dumps({"cells": cells, "metadata": metadata}).encode()
    assert len(valid_cells(pages.notebook(ann, data))) == len(cells) + 1 + len(ann.scores)


class Shown(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(MarkdownIt().render(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@given(st.lists(st.sampled_from([*"$`*_\\&\n\r a", "<hr>", "<img src=x>", "</div>", "[a](b)"])))
def test_users_text_stays_text(pages, ann, parts):
    name = "".join(["A", *parts, "Z"])
    cells = valid_cells(pages.notebook(replace(ann, student=Student("ann", name)), None))
    shown = Shown(cells[0].source)
    assert len(cells) == 1 + len(pages.homework.questions)
    assert name in "".join(shown.texts)
    assert shown.tags <= {"div", "h3", "p", "b", "span", "table", "tr", "td"}
    # MathJax needs both ends of a formula in one run of text.
    assert {text for text in shown.texts if "$" in text or "\\" in text} <= {"$", "\\"}


def test_a_python_file_gets_comments_once(pages, ann):
    script = b"# caf\xc3\xa9\r\npabak = 7"
    returned = pages.script(replace(ann, student=Student("ann", "A\rimport os")), script)
    assert ast.dump(ast.parse(returned)) == ast.dump(ast.parse(script))
    assert "# feedback | pabak Not correct 0 /" in returned.decode()
    assert pages.script(ann, returned) == pages.script(ann, script)


def test_an_unreadable_upload_gets_a_notebook_that_says_why(pages):
    grade = Grade(Student("ann"), "unreadable", "ann.ipynb is a PDF, not a notebook.")
    (cell,) = valid_cells(pages.notebook(grade, None))
    assert "is a PDF" in cell.source
    assert "hand in that file" in cell.source
