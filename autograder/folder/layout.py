"""The names of the things in an issued folder. docs/instructors.md says what each one holds."""

MANIFEST, LOCK = "issued.json", ".lock"
HOMEWORK, EXAMPLE_TABLE, KEY, OVERRIDES = "homework", "example.csv", "key.csv", "overrides.csv"
HANDOUT, HANDOUTS, AUTOGRADER = "handout.zip", "handouts", "autograder.zip"
SOLUTION, ROSTER, DATA, RESULTS = "solution.ipynb", "roster", "data", "results"
CONTENTS = (
    *(HOMEWORK, EXAMPLE_TABLE, KEY, OVERRIDES, HANDOUT, HANDOUTS),
    *(AUTOGRADER, SOLUTION, ROSTER, DATA, RESULTS),
)
# Where autograder.zip keeps its copy of the folder.
IN_ZIP = "issued"
