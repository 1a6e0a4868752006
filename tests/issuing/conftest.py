import pytest

from autograder.issuing.starter import starter_files
from tests.issuing.authors import Author
from tests.support import issue_to


@pytest.fixture
def author(tmp_path, backend):
    """An instructor who has just run `raterlib homeworks --new drills`."""
    return Author(tmp_path, backend, starter_files("drills"))


@pytest.fixture(scope="session")
def drills(tmp_path_factory, backend):
    """That homework, issued with a practice table. Tests must not change it."""
    author = Author(tmp_path_factory.mktemp("drills"), backend, starter_files("drills"))
    return issue_to(["ann", "bob"], author.home, backend, author.homework, practice=True)
