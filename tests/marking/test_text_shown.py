"""What is done to an answer's text before it is shown: the name is hidden and Markdown is set."""

import re

import pytest

from autograder.lms.students import Student
from autograder.marking.anonymity import without_name
from autograder.submissions.written_answers import Piece
from raterlib.pages import typeset


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ada Cohen", "I, «Ada Cohen», think so."),
        ("Ada Cohen", "By «COHEN, Ada» B. («acohen7», «ada@example.edu»)"),
        ("Ada Cohen", "From: «Ada»\nRetrain D.\n\nBest wishes, «Ada»"),
        ("Ada Cohen", "Cohen's kappa is 0.900123, as in Canada. We follow Cohen"),
        ("Dee Good", "This is good\nThis is Good\nGood.\nOverall: Good\nThanks, good luck"),
        ("Dee Good", "Retrain D. Good agreement is rare.\n- good\n\nV/R,\n«Good»"),
        ("Will Long", "Each cadet will wait too long.\nWill D improve? Long story.\n-- «Will»"),
        ("Will Long", "CDT «W. Long», Co. B-2"),
        ("Ken Tanaka", "Very respectfully, CDT «Tanaka»"),
        ("Ken Tanaka", "CDT «TANAKA», Company B\nsincerely, «ken».\n**«K. Tanaka»**\n_«Ken»_"),
        (
            "José Núñez",
            "«Jose Nunez» and «Jose\u0301 Nu\u0301n\u0303ez» for the café.",
        ),
        ("Jose Nunez", "Go team, «José»"),
        ("Søren O'Brien-Łoś", "«Soren OBrien-Los» and «Søren O\u2019Brien»"),
        ("王 小明", "Retrain D.\n«小明»"),
        ("", "Retrain D, «acohen7»."),
    ],
)
def test_the_name_is_hidden_and_the_argument_is_not(name, text):
    student = Student("acohen7", name, "ada@example.edu", ("900123",))
    shown = without_name(Piece("text", re.sub("[«»]", "", text)), student)
    assert shown.content == re.sub("«.*?»", "[name]", text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\frac{a}{2}$", "<mfrac><mrow><mi>a</mi></mrow><mrow><mn>2</mn></mrow></mfrac>"),
        ("$95% x$", "<mi>x</mi>"),
        ("$5 or $10", "$5 or $10"),
        (r"$\frac{$", r"<code>\frac{</code>"),
        (r"$\def\a{\a\a}\a$", r"<code>\def\a{\a\a}\a</code>"),
        (r"$\text{<b>}$", "<mtext>&lt;b&gt;</mtext>"),
        (r"$\href{there}{x}$", "<mrow><mrow><mrow><mi>x</mi>"),
        ("[a](there) ![b](there) <!-- c -->", "[a](there) ![b](there) &lt;!-- c --&gt;"),
        ("[name]: yes", "[name]: yes"),
        ("one\ntwo", "one<br>"),
    ],
)
def test_formulas_are_set_and_nothing_typed_is_lost_or_run(typed, shown):
    assert shown in typeset(typed)
