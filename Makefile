PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint assignments bench

demo: $(VENV)/product-installed
	$(BIN)/raterlib demo

test: $(VENV)/dev-installed $(VENV)/pandas-2
	$(BIN)/pytest -q -n auto

lint: $(VENV)/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

assignments: $(VENV)/product-installed
	$(BIN)/python -m autograder.issuing.student_copies assignments

bench: $(VENV)/dev-installed $(VENV)/bench-installed
	$(BIN)/python benchmarks/library.py
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.commands

# Students may still have pandas 2, so one test runs a handout on it.
$(VENV)/pandas-2: | $(VENV)/dev-installed
	$(BIN)/python -m pip install --quiet --no-deps --target $@ "pandas>=2.2,<3" pytz tzdata

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/product-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/%-installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
