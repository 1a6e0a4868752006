"""Makes code that only works on pandas 2 fail at home, where the student can still mend it."""

import warnings

# pandas 2 only warns of these habits. The grader may have pandas 3, where they fail or do nothing.
GONE_IN_PANDAS_3 = (
    r"Series\.__(get|set)item__ treating keys as positions",
    r"ChainedAssignmentError",
    r"A value is trying to be set on a copy .* through chained assignment",
)


def refuse_outdated_pandas_habits() -> None:
    for message in GONE_IN_PANDAS_3:
        warnings.filterwarnings("error", message, FutureWarning, module="__main__")
