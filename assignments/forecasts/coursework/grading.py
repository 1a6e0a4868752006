"""The one switch that the grader throws before it runs a notebook."""

# The student's table as CSV. While it is set, every id loads it, and nothing is drawn or exported.
table: str | None = None
