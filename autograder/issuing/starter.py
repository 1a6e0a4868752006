"""The small, working homework that `raterlib homeworks --new` starts an author with."""

from autograder.homework.declarations import SAFE_NAME
from autograder.homework.loading import QUESTIONS, built_in_names
from autograder.homework.master import TEXT_MASTER
from raterlib.errors import UserError

MASTER_TEXT = """\
# Does the new drill save time?

Each row of your simulated table is one runner's time in `seconds`, after the `old` or `new` drill.

## 1. The difference {#q1}
Set `saved` to the old drill's mean time minus the new drill's.
```python
times = data.groupby("drill")["seconds"]
saved = times.mean()["old"] - times.mean()["new"]  # SOLUTION
```

## 2. The test {#q2}
Set `p_value` to the two-sided p-value of Welch's t-test.
```python
from scipy import stats
old, new = times.get_group("old"), times.get_group("new")
p_value = stats.ttest_ind(old, new, equal_var=False).pvalue  # SOLUTION
```

## 3. The verdict {#q3}
Is the difference significant at the 5% level? Set `verdict` to `"yes"` or `"no"`.
```python
verdict = "yes" if p_value < 0.05 else "no"  # SOLUTION
```
"""
QUESTIONS_TEXT = """\
import pandas as pd
from scipy import stats

from autograder.homework import Answer, Choice, Homework, Mistake, Number, PValue, Question, Recipe

def draw(rng):  # makes one student's table
    seconds = rng.normal([62] * 15 + [59] * 15, 4).round(1)
    return pd.DataFrame({"drill": ["old"] * 15 + ["new"] * 15, "seconds": seconds})

class Facts:  # what each formula below is given, worked out from one table
    def __init__(self, table):
        old, new = (table["seconds"][table["drill"] == drill] for drill in ("old", "new"))
        self.saved = old.mean() - new.mean()
        self.p = stats.ttest_ind(old, new, equal_var=False).pvalue

SWAPPED = Mistake("swapped the drills", "Take the new mean from the old one.", lambda f: -f.saved)
SAVED = Answer("saved", Number(), 4, lambda f: f.saved, mistakes=[SWAPPED])
P_VALUE = Answer("p_value", PValue(), 4, lambda f: f.p, hint="Welch's test has unequal variances.")
VERDICT = Answer("verdict", Choice(["yes", "no"]), 2, lambda f: "yes" if f.p < 0.05 else "no")

HOMEWORK = Homework("%s", "Does the new drill save time?", Recipe(draw, Facts), [
    Question("q1", "The difference", [SAVED]),
    Question("q2", "The test", [P_VALUE]),
    Question("q3", "The verdict", [VERDICT]),
])
"""


def starter_files(name: str) -> dict[str, str]:
    if not SAFE_NAME.fullmatch(name):
        raise UserError(
            f"{name!r} can't be a homework's name. Begin with a letter, and use only letters, "
            "digits, - and _."
        )
    if name in built_in_names():
        raise UserError(f"{name} is a built-in homework. Choose another name, or use --copy.")
    return {TEXT_MASTER: MASTER_TEXT, QUESTIONS: QUESTIONS_TEXT % name}
