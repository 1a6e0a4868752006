import json

import pytest
from click.testing import CliRunner

from autograder.cli.analyze import analyze


@pytest.fixture
def run(tmp_path):
    """Run the command on a file with the given content, and return what it printed."""

    def run(content, *options):
        path = tmp_path / "ratings.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        arguments = [str(argument) for argument in (path, *options)]
        runner = CliRunner(env={"COLUMNS": "160"})
        return runner.invoke(analyze, arguments, catch_exceptions=False).output

    return run


@pytest.fixture
def analysis(run):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return lambda *arguments: json.loads(run(*arguments, "--json"), parse_constant=refuse)
