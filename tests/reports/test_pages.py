"""The feedback page and the class report, in a real browser."""

import csv
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from autograder.demo.drafts import Draft
from autograder.flags import Flag
from autograder.grades.grade import ClassGrades, Grade, WrittenResult
from autograder.homework import Criterion, Question, Written
from autograder.homework.loading import find_homework
from autograder.issuing.pipeline import Request, issue_homework
from autograder.lms.students import Student
from autograder.reports.class_report import common_mistakes, question_figures, report_page
from autograder.reports.feedback import Pages
from autograder.scoring.scorecard import Quote
from autograder.submissions.written_answers import WrittenAnswer
from tests.browsing import browser_page
from tests.support import (
    allowing_the_solution,
    feedback_of,
    grade_class,
    linux_only,
    notebook_text,
    result_of,
    sources_of,
)

pytestmark = linux_only
MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"
POOLED = ("b * e + (1 - b) * (1 - e)", "((b + e) / 2) ** 2 + (1 - (b + e) / 2) ** 2")


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        yield page


@pytest.fixture(scope="module")
def graded(tmp_path_factory, backend):
    parent = tmp_path_factory.mktemp("pages")
    with (parent / "roster.csv").open("w", newline="") as file:
        names = [("ann", MARKUP), ("bob", "=1+1"), ("cy", "Søren Simulé"), ("dan", "Simulated Dan")]
        rows = [
            (*row, section)
            for row, section in zip(names, ["Tue", "Tue", "Wed", "Wed"], strict=True)
        ]
        csv.writer(file).writerows([("id", "name", "section"), *rows])
    request = Request(
        find_homework("pushups"), parent / "roster.csv", parent / "hw", "tests", try_in_kernel=False
    )
    folder = allowing_the_solution(issue_homework(request, backend).folder)
    ann = Draft(folder, "ann").replace(*POOLED).answer("pabak", repr(MARKUP))
    ann.answer("no_reps", f"no_reps; raise ValueError({MARKUP!r})")
    bob, cy = Draft(folder, "bob").replace(*POOLED), Draft(folder, "cy")
    grade_class(folder, {"cy.ipynb": Draft(folder, "cy").answer("pabak", "-0.987").text()}, backend)
    files = {"ann.ipynb": ann.text(), "bob.ipynb": bob.text(), "cy.ipynb": cy.text()}
    grade_class(folder, {**files, "<i>stray.txt": "?"}, backend)
    return folder


def open_result(page, folder, name, width=1200):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((folder.path / "results" / name).as_uri())


def column(page, number):
    return page.locator(f"#students tbody tr:visible td:nth-child({number})").all_inner_texts()


@pytest.mark.parametrize(
    ("name", "times"), [("feedback/ann.html", 5), ("staff/ann.html", 7), ("report.html", 2)]
)
def test_users_text_stays_text_and_a_phone_needs_no_sideways_scroll(page, graded, name, times):
    open_result(page, graded, name, width=360)
    assert page.inner_text("body").count(MARKUP) == times
    assert page.locator("img, b:text('bold'), td > i, link, [src]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_feedback_shows_the_sum_of_what_was_charged_and_carried(page, graded):
    open_result(page, graded, "feedback/bob.html")
    rows = [row.split("\t") for row in page.locator(".sum tr").all_inner_texts()]
    cost = graded.homework.answers["p_e"].points
    assert rows == [
        ["Possible", "", "100"],
        ["p_e", "Charged", f"\u2212{cost}"],
        ["kappa", "Carried from p_e", "0"],
        ["Total", "", f"{100 - cost}"],
    ]
    open_result(page, graded, "feedback/cy.html")
    assert page.locator(".sum").count() == 0


def test_a_formula_stays_text_in_the_grades(graded):
    assert "bob,'=1+1," in (graded.path / "results" / "grades.csv").read_text()


def test_the_report_starts_with_what_needs_attention_and_counts_mistakes(page, graded):
    open_result(page, graded, "report.html")
    assert "<i>stray.txt" in page.locator("section").first.inner_text()
    assert re.search(r"missing\s+Simulated Dan", page.inner_text("#attention"))
    page.click("#mistakes summary:has-text('2 students pooled the marginals')")
    assert page.locator("#mistakes a:visible").all_inner_texts() == [MARKUP, "=1+1"]
    page.click("#mistakes a:visible >> nth=1")
    assert page.url.endswith("staff/bob.html#q3")


def test_the_report_gives_sections_and_the_scores_that_changed(page, graded):
    open_result(page, graded, "report.html")
    assert column(page, 3) == ["Tue", "Tue", "Wed", "Wed"]
    before = 100 - graded.homework.answers["pabak"].points
    change = page.inner_text("#changes tr:has-text('Søren')")
    assert f"{before:g} → 100" in change
    assert "attempt" in change.casefold()


def test_staff_see_the_code_beside_the_verdict_and_students_are_never_led_there(page, graded):
    open_result(page, graded, "staff/bob.html")
    code, verdict = (page.locator(f"#q3 {part}").last for part in (".code", ".answer"))
    assert POOLED[1] in code.inner_text()
    assert "Expected:" in verdict.inner_text()
    assert code.bounding_box()["x"] > verdict.bounding_box()["x"] + verdict.bounding_box()["width"]
    assert POOLED[1] not in page.inner_text("#q2") + page.inner_text("#q4")
    assert not re.search("staff|Expected", feedback_of(graded, "bob"))


def test_a_choice_is_quoted_with_the_option_that_was_chosen(page, graded):
    open_result(page, graded, "feedback/cy.html")
    shown = page.inner_text(".answer:has(code:text-is('why_kappa_falls'))")
    letter, option = re.search(r"Your answer: (\w)\. (.+)", shown).groups()
    assert "Why does kappa fall" in shown
    assert f"- **{letter}.** {option}" in re.sub(
        "[$_]", "", graded.source.files["master.ipynb"].decode()
    )


@pytest.mark.parametrize("name", ["feedback/ann.html", "staff/ann.html"])
def test_nothing_of_an_answer_is_cut_off_on_a_phone(page, graded, name):
    open_result(page, graded, name, width=360)
    cut = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(e => e.innerText)"
    assert page.eval_on_selector_all("section, .scroll, pre", cut) == []


def test_every_column_of_the_report_is_printed(page, graded):
    open_result(page, graded, "report.html", width=1017)  # A4 on its side, less the margins
    page.emulate_media(media="print")
    last = page.locator("#students th:has-text('Flags')").bounding_box()
    clipping = page.eval_on_selector("#class .scroll", "box => getComputedStyle(box).overflow")
    page.emulate_media(media="null")
    assert last["x"] + last["width"] <= 1017
    assert clipping == "visible"


def test_a_blank_or_unreadable_notebook_is_explained_to_its_student(issued, backend):
    with zipfile.ZipFile(issued.path / "handout.zip") as handout:
        files = {"ann.ipynb": handout.read("pushups.ipynb"), "bob.ipynb": "%PDF-1.7"}
    grade_class(issued, files | {"cy.ipynb": Draft(issued, "cy").text()}, backend)
    ann, bob, cy = (feedback_of(issued, student) for student in ("ann", "bob", "cy"))
    assert "you handed in is blank" in ann
    assert "bob.ipynb is a PDF" in bob
    assert ["Then hand in that file" in text for text in (ann, bob, cy)] == [True, True, False]


def test_the_place_of_a_slip_is_marked_and_the_edit_is_for_staff(issued_once, backend):
    folder, grade = issued_once(), Grade(Student("ann"))
    result = result_of(sources_of(Draft(folder, "ann")), folder, backend)
    quote = Quote("code cell 3", "x = a ", "<", " b", "THE EDIT")
    wrong = replace(result.answers["pabak"], outcome="incorrect", summary="No.", quotes=(quote,))
    later = replace(result.answers["pabak_ad"], outcome="follow-through", cause="carried it on")
    changed = {"pabak": replace(wrong, cause="misplaced a sign"), "pabak_ad": later}
    grade = grade.scored(replace(result, answers=result.answers | changed))
    hiding, showing = Pages(folder), Pages(folder, show_expected=True)
    assert "x = a <mark>&lt;</mark> b" in hiding.feedback(grade)
    for pages in (hiding, showing):
        texts = (pages.feedback(grade), pages.notebook(grade, None), pages.script(grade, None))
        assert {"THE EDIT" in str(text) for text in texts} == {pages is showing}
    assert "x = a <ins>THE EDIT</ins> b" in hiding.staff(grade)
    mistakes = common_mistakes(folder.homework, [grade])
    assert mistakes == {"misplaced a sign": [(grade.student, "q6", "pabak", (quote,))]}
    assert "x = a <mark>&lt;</mark> b" in report_page(ClassGrades([grade]), folder.homework)


def test_the_table_sorts_filters_and_links_to_feedback(page, graded):
    open_result(page, graded, "report.html")
    page.click("#students th:has-text('Score')")
    assert column(page, 1) == ["ann", "bob", "cy", "dan"]
    page.click("#students th:has-text('Score')")
    assert column(page, 1) == ["cy", "bob", "ann", "dan"]
    page.fill("#find", "BOB")
    assert column(page, 1) == ["bob"]
    page.click("#students a:visible")
    page.click("text=The student's own page")
    assert "Scott's pi" in page.inner_text("#q3")
    assert "Follow-through" in page.inner_text("#q4")


def test_search_ignores_accents_and_order_and_outlives_going_back(page, graded):
    open_result(page, graded, "report.html")
    page.click("#students th:has-text('Student')", click_count=2)
    page.fill("#find", "wed simule, soren")
    page.click("#students a:visible")
    page.go_back()
    assert (page.input_value("#find"), column(page, 1)) == ("wed simule, soren", ["cy"])
    page.fill("#find", "")
    assert column(page, 1) == ["dan", "cy", "bob", "ann"]


def test_expected_values_appear_only_on_request(issued, backend):
    with (issued.path / "key.csv").open() as file:
        right = f"{float(next(csv.DictReader(file))['icc_all']):.4f}".rstrip("0")
    files = {"ann.ipynb": Draft(issued, "ann").answer("icc_all", "0.999").text()}
    for show_expected in (False, True):
        grade_class(issued, files, backend, show_expected=show_expected)
        assert "0.999" in feedback_of(issued, "ann")
        assert (right in feedback_of(issued, "ann")) == show_expected


def test_mean_share_and_discrimination():
    question = Question("q1", "Seven points", written=Written([Criterion("all", 7, "")]))
    own, rest = [7, 0, 3.5, 7, 0] * 6, [60, 20, 55, 90, 70] * 6
    scores = [{"q1": a, "q2": b, "memo": -b} for a, b in zip(own, rest, strict=True)]
    figures = question_figures(question, scores, unmarked=["memo"])
    assert figures.mean_share == 0.5
    assert figures.discrimination == pytest.approx(np.corrcoef(own, rest)[0, 1])
    assert question_figures(question, scores[1:], ["memo"]).discrimination is None
    assert question_figures(question, [{"q1": 5, "q2": 1}] * 30).discrimination is None


def show_report(page, grades, homework):
    page.goto("about:blank")
    page.set_content(report_page(ClassGrades(grades), homework))


def test_before_marking_the_figures_cover_the_class_and_not_just_the_blanks(page, issued_once):
    memo = Question("memo", "A memo", written=Written([Criterion("advice", 10, "")]))
    homework = issued_once().homework
    homework = replace(homework, questions=[*homework.questions, memo])
    full = {question.name: question.points for question in homework.automatic}
    blank, waiting = (WrittenResult(WrittenAnswer((), ""), earned) for earned in (0, None))
    grades = [
        Grade(
            Student(f"s{n}", section="AB"[n % 2]), "graded", automatic=full, written={"memo": blank}
        )
        for n in range(24)
    ]
    unmarked = {
        "status": "pending",
        "automatic": full | {"q1": 0, "q2": full["q1"] + full["q2"] - 6},
        "written": {"memo": waiting},
    }
    show_report(page, [*grades[:2], *(replace(g, **unmarked) for g in grades[2:])], homework)
    # 22 students lost 6 points each.
    figures = "94.5 mean and 94 median out of 100, for 24 students, without memo"
    assert page.inner_text("#figures") == figures
    assert page.inner_text("#sections tr:has-text('B')").split() == ["B", "12", "of", "12", "94.5"]
    assert page.inner_text("#questions tr:has-text('A memo') .number") == "22 to mark"
    assert "nation" not in page.inner_text("#questions")
    show_report(page, grades, homework)
    assert page.inner_text("#figures") == "100.0 mean and 100 median out of 110, for 24 students"


def test_a_section_is_found_whole_and_a_common_flag_takes_one_row(page, issued_once):
    grades = [
        Grade(
            Student(f"s10{n:02}", "Simulated Namesake", section=f"Section {(1, 2, 12)[n % 3]}"),
            "graded",
            flags={
                Flag.PUBLISHED_SOLUTION: f"It holds {70 + n}%.",
                Flag.SKIPPED_IMPORT: "Skipped.",
            },
        )
        for n in range(24)
    ]
    grades[5] = grades[5].flagged({Flag.SHARED_CODE: "Rare."})
    show_report(page, grades, issued_once().homework)
    assert page.locator("#attention .tag").all_inner_texts() == [
        "shared-code",
        "published-solution",
    ]
    assert "Simulated Namesake (s1005)" in page.inner_text("#attention tr >> nth=0")
    page.click("#attention summary")
    assert "(s1023): It holds 93%." in page.inner_text("#attention")
    for query, count in (("Section 1", 8), ("namesake, section 12", 8), ("Section", 24)):
        page.fill("#find", query)
        assert len(column(page, 3)) == count
        assert count == 24 or set(column(page, 3)) == {f"Section {query.split()[-1]}"}


def test_the_link_of_shared_code_shows_every_classmate_cell_and_line(page, issued, backend):
    (issued.path / "settings.yaml").unlink()
    own = [
        "\n".join(f"v{n}_{k} = abs({n}.{k}1 - 7) * 2 + max({k}, {n})" for k in range(20))
        for n in range(5)
    ]
    files = {}
    for id_, cells in (("ann", ["\n".join(own)]), ("bob", own), ("cy", own)):
        sources = [*sources_of(Draft(issued, id_)), *cells]
        files[f"{id_}.ipynb"] = notebook_text(sources)
    grade_class(issued, files, backend)
    open_result(page, issued, "report.html")
    row = page.locator("#attention tr:has-text('shared-code'):has(a:text-is('Simulated Ann'))")
    for other in ("Simulated Bob (bob)", "Simulated Cy (cy)"):
        assert f"100% is also in the notebook of {other}" in row.inner_text()
    row.locator("text=side by side").click()
    assert page.locator("#published-solution").bounding_box()["y"] < 0
    assert abs(page.locator("#shared-code").bounding_box()["y"]) < 50
    mine, theirs = (page.locator(f"#shared-code td:nth-child({n}) mark") for n in (1, 2))
    assert mine.all_inner_texts() == theirs.all_inner_texts() == "\n".join(own).split("\n")
    assert page.locator("section:has(h2:has-text('shared-code'))").count() == 2


def test_the_report_sorts_2000_students(page, issued_once, backend, tmp_path):
    folder = issued_once()
    result = result_of(sources_of(Draft(folder, "ann")), folder, backend)
    cards = (replace(result, scores=result.scores | {"q1": n % 6}) for n in range(2000))
    grades = [Grade(Student(f"s{number}")).scored(card) for number, card in enumerate(cards)]
    html = report_page(ClassGrades(grades), folder.homework)
    (tmp_path / "report.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    page.click("#students th:has-text('Score')")
    scores = page.eval_on_selector_all(
        "#students tbody tr", "r => r.map(x => +x.cells[3].textContent)"
    )
    others = 100 - folder.homework.questions[0].points
    assert scores == sorted(others + number % 6 for number in range(2000))
    page.locator("#students tbody tr").last.scroll_into_view_if_needed()
    assert 0 <= page.locator("#students th").first.bounding_box()["y"] < 800


def test_no_staff_page_is_among_the_files_that_go_back_to_students(issued, backend):
    wrong = Draft(issued, "ann").answer("pabak", "-0.987").text()
    grade_class(issued, {"Simulated Ann_70311_assignsubmission_file_hw.ipynb": wrong}, backend)
    results = issued.path / "results"
    with zipfile.ZipFile(results / "feedback-moodle.zip") as returned:
        sent = [returned.read(name) for name in returned.namelist()]
    sent += [page.read_bytes() for page in (results / "feedback").iterdir()]
    staff = (results / "staff" / "ann.html").read_bytes()
    assert [b"-0.987" in file for file in sent] == [True, True]
    assert [b"Expected:" in file for file in (staff, *sent)] == [True, False, False]
