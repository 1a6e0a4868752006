import zipfile
from pathlib import Path

import pytest


@pytest.fixture
def released(tmp_path):
    """A folder that commit 7c61db3 issued and graded, with its Canvas `download` beside it.

    The five students are simulated. One thing was changed afterwards: the path of the homework's
    source in issued.json was made relative.
    """
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path / "issued"
