import jupytext
import nbconvert
import nbformat
import pytest

from autograder.submissions.selection import read_submission
from tests.submissions.handed_in import HOMEWORK, sources_of, worked


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "hw.py").write_bytes(text.encode(encoding))
        return read_submission(tmp_path / "hw.py", HOMEWORK)

    return read


def notebook_of(sources):
    cells = []
    for source in sources:
        cells.append(nbformat.v4.new_markdown_cell("It's prose:\n\nkappa = 9"))
        cells.append(nbformat.v4.new_code_cell(source))
    return nbformat.v4.new_notebook(cells=cells)


def test_jupyters_export_gives_its_cells_back(read):
    sources = [
        "%%time\np_o = 1\np_e = 'a\\n'",
        "%matplotlib inline\nkappa = 2",
        "oops(",
        "agree = 3",
    ]
    script, _ = nbconvert.PythonExporter().from_notebook_node(notebook_of(sources))
    notebook = read(script)
    assert [source.partition("\n\n")[0].strip() for source in sources_of(notebook)] == [
        sources[0],
        "get_ipython().run_line_magic('matplotlib', 'inline')\nkappa = 2",
        *sources[2:],
    ]
    assert set(notebook.flags) == {"script"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_percent_form_gives_its_cells_back(read, encoding):
    script = jupytext.writes(notebook_of(worked("zoë")), fmt="py:percent").replace("\n", "\r\n")
    notebook = read(script, encoding)
    assert (sources_of(notebook), notebook.student_id) == (worked("zoë"), "zoë")


def test_a_file_without_marks_is_split_into_statements(read):
    statements = [
        "!echo it's",
        "p_o = max(\n1,\n2)",
        "broken = (",
        "@cache\n@other\ndef agree(x, y):\n    a = 1\n\n# aside\n    return a",
        "if p_o:\n    kappa = 1\nelse:\n    kappa = 2",
        "text = '''\n# %%\nkappa = 3\n'''",
        "p_e = 1 + \\\n2",
    ]
    assert sources_of(read("\n\n".join(statements))) == statements


def test_colabs_export_loses_neither_timed_cells_nor_its_way_in_prose(read):
    script = (
        '# -*- coding: utf-8 -*-\n"""Saved in C:\\users (a note\n\np_o = 5\n"""\n\np_o = 1\n\n'
        "# Commented out IPython magic to ensure Python compatibility.\n"
        "# %%time\n# for n in [1]:\n#     p_e = n\n# \n# kappa = 2\n\nagree = 3\n"
    )
    assert sources_of(read(script)) == [
        "p_o = 1",
        "for n in [1]:\n    p_e = n",
        "kappa = 2",
        "agree = 3",
    ]
