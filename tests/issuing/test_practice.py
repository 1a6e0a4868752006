"""The practice table gives feedback at once, and gives nothing away."""

import json

import pandas as pd
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from autograder.coursework import outline
from autograder.coursework.practice import practice_remarks
from autograder.coursework.tables import find_table, parse_table, unpack
from autograder.homework.loading import find_homework, load_homework
from autograder.homework.subset import as_usual
from autograder.issuing.outline_file import practice_knowledge
from autograder.issuing.variants import Dealer
from raterlib.errors import UserError
from tests.issuing.authors import unzipped
from tests.issuing.students import said_by_each

NEVER_KNOWN = {
    "pushups": "kappa_ad sandwich_kappa agree kappa_label who_catches_d our_kappa my_calls",
    "forecasts": "credit cohen lazy_skill advice altman_label",
    "seizures": "tiny_chance run_lengths rebuild chance_of shuffle_p what_to_report",
}


def known_in(name):
    whole = load_homework(find_homework(name)).homework
    packed = practice_knowledge(whole, as_usual(whole), Dealer(whole).deal_practice()[0])
    return whole, json.loads(unpack(packed))


@pytest.mark.parametrize("name", NEVER_KNOWN)
def test_it_knows_no_choice_no_function_and_no_answer_that_everyone_shares(name):
    whole, known = known_in(name)
    secret = set(NEVER_KNOWN[name].split())
    assert secret <= whole.answers.keys() and secret.isdisjoint(known)
    assert len(known) >= 12


def test_it_knows_no_entry_that_everyone_shares():
    # D's kappa with A is 0 on every table, and is an answer of its own.
    for name in ("kappa_grid", "mean_kappa", "no_reps"):
        right, _, mistakes, *_ = known_in("pushups")[1][name]
        labels = [*right, *(label for value, _ in mistakes for label in value)]
        assert labels and [label for label in labels if "D" in label] == []


def test_what_it_knows_is_the_same_for_every_class(drills, author):
    other = author.issue(["cy", "dee", "eve"], practice=True).folder
    assert other.handout == drills.handout


def test_checks_say_right_or_wrong_on_the_practice_table_alone(drills, tmp_path):
    unzipped(drills.path / "handout.zip", tmp_path)
    table = find_table("Practice", tmp_path / "coursework")
    assert table not in (drills.table("ann"), drills.table("bob"), drills.example_table())
    means = parse_table(table).groupby("drill")["seconds"].mean()
    right, check = means["old"] - means["new"], "\ngrader.check('q1')"
    _, is_right, swapped, wrong, choice, export, own = said_by_each(
        drills,
        tmp_path,
        "practice",
        f"saved = {right:.3f}{check}",
        f"saved = {-right}{check}",
        f"saved = 1234{check}",
        "verdict = 'yes'\ngrader.check('q3')",
        "from coursework import hand_in\nhand_in()",
        f"load_table('ann')\nsaved = {right}{check}",
    )
    assert is_right == "q1: saved is right."
    assert (
        "saved is wrong. Its value fits this mistake: Take the new mean from the old one."
        in swapped
    )
    assert wrong == "q1: saved is wrong. That is not the right value."
    assert "Practice can't say whether it is right" in choice
    assert "No zip was made: this is the practice table" in export
    assert "saved is" not in own and "does not yet mean correct" in own


def test_without_the_option_there_is_no_practice(author, tmp_path):
    files = unzipped(author.issue().folder.path / "handout.zip", tmp_path / "handout")
    assert 'PRACTICE = ""' in files["coursework/outline.py"]
    assert "Practise" not in files["drills.ipynb"]


def test_a_student_called_practice_keeps_their_own_table(author):
    with pytest.raises(UserError, match="--no-practice"):
        author.issue(["Practice"], practice=True)


def test_an_earlier_slip_is_pointed_out_but_hides_no_reason(monkeypatch):
    whole = load_homework(find_homework("pushups")).homework
    table = Dealer(whole).deal_practice()[0]
    monkeypatch.setattr(outline, "PRACTICE", practice_knowledge(whole, as_usual(whole), table))
    forms = {q.name: {a.name: a.kind for a in q.answers} for q in whole.questions}
    monkeypatch.setattr(outline, "FORMS", forms)
    calls, kappa = parse_table(table), {"kappa": forms["q4"]["kappa"]}
    (remark,) = practice_remarks({"p_e": 0.123, "kappa": 0.9}, kappa)
    assert remark.is_fault and "If you worked it out from p_e, mend that first" in remark.text
    rounded = round(cohens_kappa(pd.crosstab(calls["B"], calls["E"]).to_numpy()).kappa, 1)
    (remark,) = practice_remarks({"p_e": 0.123, "kappa": rounded}, kappa)
    assert "rounded it too far" in remark.text
