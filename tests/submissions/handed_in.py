"""Small notebooks and zips for a made-up homework with four answers."""

import base64
import io
import json
import zipfile

from autograder.coursework.snapshots import code_digest, text_digest
from autograder.submissions.notebook import HomeworkSignature

HOMEWORK = HomeworkSignature("pushups", ("p_o", "p_e", "kappa", "agree"))
UNTOUCHED = [
    'student_id = "..."',
    "p_o = ...\np_e = ...",
    'grader.check("q1")',
    "kappa = ...",
    "def agree(x, y):\n    ...",
]


def worked(student_id="...", kappa=0.4):
    return [
        f'student_id = "{student_id}"',
        "p_o = 0.7\np_e = 0.5",
        'grader.check("q1")',
        f"kappa = {kappa}",
        "def agree(x, y):\n    return x == y",
    ]


def ipynb(sources, name="pushups"):
    cells = []
    for source in sources:
        cells.append({"cell_type": "markdown", "metadata": {}, "source": ["kappa = in prose"]})
        cells.append({"cell_type": "code", "source": source.splitlines(True), "outputs": []})
    metadata = {"otter": {"assignment_name": name}} if name else {}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, ensure_ascii=False).encode()


def output(content):
    packed = base64.urlsafe_b64encode(json.dumps(content).encode()).decode()
    return {
        "output_type": "display_data",
        "metadata": {},
        "data": {"text/html": [f"<!-- seen-values:{packed} -->"]},
    }


def snapshot(values, table="", ran=(), pandas="2.2.2", is_check=True, time=1):
    content = {"values": values, "table": text_digest(table), "versions": {"pandas": pandas}}
    ran = list(map(code_digest, ran))
    return output(content | {"cells_run": ran, "is_check": is_check, "time": time})


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def sources_of(notebook):
    return list(notebook.cells)
