"""The feedback page and the class report, in a real browser."""

import csv
import shutil
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from autograder.demo.drafts import Draft
from autograder.homework.loading import find_homework
from autograder.issuing.issue import Request, issue_homework
from autograder.lms import Intake, Student
from autograder.reports.class_report import question_figures, report_page
from autograder.scoring.grade import ClassGrades, Grade
from tests.support import feedback_of, grade_class, linux_only, result_of, sources_of

pytestmark = linux_only
MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"
POOLED = ("b * e + (1 - b) * (1 - e)", "((b + e) / 2) ** 2 + (1 - (b + e) / 2) ** 2")


@pytest.fixture(scope="module")
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_context(offline=True).new_page()


@pytest.fixture(scope="module")
def graded(tmp_path_factory, backend):
    parent = tmp_path_factory.mktemp("pages")
    with (parent / "roster.csv").open("w", newline="") as file:
        names = [("ann", MARKUP), ("bob", "=1+1"), ("cy", "Simulated Cy"), ("dan", "Simulated Dan")]
        csv.writer(file).writerows([("id", "name"), *names])
    request = Request(find_homework("pushups"), parent / "roster.csv", parent / "hw", "tests")
    folder = issue_homework(request, backend).folder
    ann = Draft(folder, "ann").replace(*POOLED).answer("pabak", repr(MARKUP))
    ann.answer("no_reps", f"no_reps; raise ValueError({MARKUP!r})")
    bob, cy = Draft(folder, "bob").replace(*POOLED), Draft(folder, "cy")
    files = {"ann.ipynb": ann.text(), "bob.ipynb": bob.text(), "cy.ipynb": cy.text()}
    grade_class(folder, {**files, "<i>stray.txt": "?"}, backend)
    return folder


def open_result(page, folder, name, width=1200):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((folder.path / "results" / name).as_uri())


def column(page, number):
    return page.locator(f"#students tbody tr:visible td:nth-child({number})").all_inner_texts()


@pytest.mark.parametrize(("name", "times"), [("feedback/ann.html", 4), ("report.html", 1)])
def test_users_text_stays_text_and_a_phone_needs_no_sideways_scroll(page, graded, name, times):
    open_result(page, graded, name, width=360)
    assert page.inner_text("body").count(MARKUP) == times
    assert page.locator("img, b:text('bold'), td > i, link, [src]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_formula_stays_text_in_the_grades(graded):
    assert "bob,'=1+1," in (graded.path / "results" / "grades.csv").read_text()


def test_the_report_starts_with_what_needs_attention_and_counts_mistakes(page, graded):
    open_result(page, graded, "report.html")
    assert "<i>stray.txt" in page.locator("section").first.inner_text()
    assert "2 students pooled the marginals" in page.inner_text("#mistakes")


def test_the_table_sorts_filters_and_links_to_feedback(page, graded):
    open_result(page, graded, "report.html")
    page.click("#students th:has-text('Score')")
    assert column(page, 1) == ["ann", "bob", "cy", "dan"]
    page.click("#students th:has-text('Score')")
    assert column(page, 1) == ["cy", "bob", "ann", "dan"]
    page.fill("#find", "BOB")
    assert column(page, 1) == ["bob"]
    page.click("#students a:visible")
    assert "Scott's pi" in page.inner_text("#q3")
    assert "Follow-through" in page.inner_text("#q4")


def test_expected_values_appear_only_on_request(issued, backend):
    with (issued.path / "key.csv").open() as file:
        right = f"{float(next(csv.DictReader(file))['icc_all']):.4f}".rstrip("0")
    files = {"ann.ipynb": Draft(issued, "ann").answer("icc_all", "0.999").text()}
    for show_expected in (False, True):
        grade_class(issued, files, backend, show_expected=show_expected)
        assert "0.999" in feedback_of(issued, "ann")
        assert (right in feedback_of(issued, "ann")) == show_expected


def test_difficulty_and_discrimination(issued_once):
    question = issued_once().homework.questions[0]
    own, rest = [5, 0, 2.5, 5, 0], [60, 20, 55, 90, 70]
    figures = question_figures(
        question, [{"q1": a, "q2": b} for a, b in zip(own, rest, strict=True)]
    )
    assert figures.difficulty == 0.5
    assert figures.discrimination == pytest.approx(np.corrcoef(own, rest)[0, 1])
    assert question_figures(question, [{"q1": 5, "q2": 1}]).discrimination is None


def test_the_report_sorts_2000_students(page, issued_once, backend, tmp_path):
    folder = issued_once()
    result = result_of(sources_of(Draft(folder, "ann")), folder, backend)
    grades = [Grade(Student(f"s{number}")) for number in range(2000)]
    for number, grade in enumerate(grades):
        grade.succeed(replace(result, scores=result.scores | {"q1": number % 6}))
    html = report_page(ClassGrades(grades, Intake({}, []), 0), folder.homework, [])
    (tmp_path / "report.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    page.click("#students th:has-text('Score')")
    scores = page.eval_on_selector_all(
        "#students tbody tr", "r => r.map(x => +x.cells[3].textContent)"
    )
    assert scores == sorted(95 + number % 6 for number in range(2000))
