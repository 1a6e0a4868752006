import io
import json

from hypothesis import given, strategies as st

from autograder.faults import Unreadable
from autograder.submissions.entries import Entry
from autograder.submissions.selection import read_entries
from tests.submissions.handed_in import HOMEWORK, UNTOUCHED, ipynb, sources_of, worked, zipped

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=30)
FOLDER = st.text("abcé (1)-", min_size=1, max_size=6)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "kappa = 1", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["cell_type", "source", "otter"]), inner, max_size=3)
    ),
    max_leaves=8,
)


def read(data, name="hw.ipynb"):
    return read_entries([Entry((name,), len(data), (), lambda: io.BytesIO(data))], HOMEWORK)


def outcome(data, name="hw.ipynb"):
    """The cells or the reason, as bytes that a report could hold."""
    try:
        return "".join(sources_of(read(data, name))).encode()
    except Unreadable as error:
        return str(error).encode()


@given(
    extra=st.lists(TEXT, max_size=4),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    layers=st.lists(st.tuples(FOLDER, st.booleans()), max_size=3),
)
def test_cells_survive_any_packaging(extra, encoding, layers):
    sources = extra + worked("aq")
    name, data = "work.ipynb", ipynb(sources).decode().encode(encoding)
    for folder, with_blank in layers:
        blank = {"pushups.ipynb": ipynb(UNTOUCHED)} if with_blank else {}
        name, data = "inner.zip", zipped(blank | {f"{folder}/{name}": data})
    notebook = read(data, name)
    assert (sources_of(notebook), notebook.student_id) == (sources, "aq")


@given(st.data())
def test_a_damaged_zip_gives_the_true_cells_or_a_reason(data):
    archive = bytearray(zipped({"hw.ipynb": ipynb(worked())}))
    for _ in range(data.draw(st.integers(1, 3))):
        archive[data.draw(st.integers(0, len(archive) - 1))] = data.draw(st.integers(0, 255))
    result = outcome(bytes(archive), "hw.zip")
    assert result == "".join(worked()).encode() or b"hw.zip" in result or b"submission" in result


@given(st.integers(0, len(ipynb(worked())) - 1))
def test_a_notebook_cut_anywhere_is_unreadable(length):
    assert outcome(ipynb(worked())[:length]).startswith((b"hw.ipynb is cut", b"hw.ipynb is empty"))


@given(cells=st.lists(JSON, max_size=3), metadata=JSON)
def test_odd_json_gives_cells_or_a_reason(cells, metadata):
    cells.append({"cell_type": "code", "source": "p_o = p_e = kappa = 1"})
    result = outcome(json.dumps({"cells": cells, "metadata": metadata}).encode())
    assert result.endswith(b"p_o = p_e = kappa = 1") or result.startswith(b"hw.ipynb is")


@given(st.binary(max_size=60), st.sampled_from(["hw.ipynb", "hw.py", "hw.zip"]))
def test_noise_is_unreadable(data, name):
    assert outcome(data, name).startswith((name.encode(), b"The submission"))
