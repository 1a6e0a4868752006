"""The notebook's last cell: it saves, checks that the file holds what ran, and makes the zip."""

import html
import re
import sys
import time
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from IPython.display import display

from . import outline
from .forms import form_problems
from .practice import is_practising
from .saved import Saved, find_saved
from .watching import RUNS, students_shell

# How long the editor gets to save. The shorter wait is for a file that already holds the code.
SAVE_SECONDS, BRIEF_SECONDS = 10.0, 3.0
LARGEST_OWN_FILE = 4_000_000
FROM_THE_HANDOUT = ("README.md", "requirements.txt", "coursework/", "tests/")
# The student may have changed directory, but the notebook lies beside this package.
HOME = Path(__file__).absolute().parents[1]
SAVE = "Save it (Ctrl+S, or Cmd+S on a Mac), and run this cell again."
RUN_ALL = "restart the kernel and run all cells."


def ready_to_export() -> bool:
    """Save the notebook, and say whether its file is fit to hand in. If it is not, say why."""
    shell = students_shell()
    if shell is None:
        return False
    if is_practising(shell.user_ns):
        print(f"No zip was made: this is the practice table. Set your own student_id, {RUN_ALL}")
        return False
    if "google.colab" in sys.modules:
        _list_unfinished(shell.user_ns, None)
        print("On Colab, choose File > Download > Download .ipynb and hand in that file.")
        return False
    if objection := _objection(_save()):
        print(f"No zip was made. {objection}")
    return not objection


def this_notebook() -> str:
    """The path of this notebook's file, whatever it has been renamed to."""
    saved = find_saved(_folder(), RUNS) if students_shell() else None
    return str(saved.path) if saved else ""


def hand_in() -> None:
    """Zip the saved notebook with the student's own files that it uses, and link to the zip."""
    shell = students_shell()
    saved = find_saved(_folder(), RUNS) if shell else None
    if shell is None or saved is None:
        return
    stem = re.sub(r"[^\w.-]+", "_", saved.path.stem)
    path = saved.path.with_name(f"{stem}_{time.strftime('%Y_%m_%dT%H_%M_%S')}.zip")
    files = [saved.path, *_own_files(saved)]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(saved.path.parent))
    print(f"The zip holds {', '.join(file.name for file in files)}.")
    if saved.time < RUNS[-1].time:
        at = time.strftime("%H:%M", time.localtime(saved.time))
        print(f"The notebook was last saved at {at}. Have you typed text since then? {SAVE}")
    if count := len(saved.never_run(RUNS)):
        print(f"{count} of its code cells have not been run. To see what they do, {RUN_ALL}")
    _list_unfinished(shell.user_ns, saved)
    name = html.escape(path.name)
    link = f'Hand in <a href="{quote(path.name)}" download="{name}" target="_blank">{name}</a>.'
    display({"text/html": link, "text/plain": f"Hand in {path.name}."}, raw=True)


def _folder() -> Path:
    return HOME if any(HOME.glob("*.ipynb")) else Path.cwd()


def _save() -> Saved | None:
    """Ask JupyterLab to save, and wait for that. Other editors ignore the request."""
    saved = find_saved(_folder(), RUNS)
    if not RUNS or not RUNS[-1].has_editor:
        return saved
    try:
        # It comes with otter, and is slow to import.
        from ipylab import JupyterFrontEnd  # type: ignore[import-untyped]

        JupyterFrontEnd().commands.execute("docmanager:save-all")
    except ImportError:
        return saved
    start = time.monotonic()
    while time.monotonic() - start < (SAVE_SECONDS if _objection(saved) else BRIEF_SECONDS):
        time.sleep(0.2)
        saved = find_saved(_folder(), RUNS)
        if saved and saved.time > RUNS[-1].time:
            break
    return saved


def _objection(saved: Saved | None) -> str | None:
    if not RUNS:
        return f"The setup cell has not been run, so {RUN_ALL}"
    if saved is None:
        return f"This notebook has no file in {_folder()}. Keep it in that folder. {SAVE}"
    if saved.is_behind(RUNS):
        return f"The saved {saved.path.name} lacks code that you have run since. {SAVE}"
    answers = [name for kinds in outline.FORMS.values() for name in kinds]
    if lost := saved.lost(RUNS, ["student_id", *answers]):
        return (
            f"The code that set {', '.join(lost)} has been changed or deleted since it ran, so "
            f"the grader would not get what you see. Save the notebook, then {RUN_ALL}"
        )
    return None


def _list_unfinished(namespace: Mapping[str, object], saved: Saved | None) -> None:
    problems = {
        question: " ".join(form_problems(namespace, kinds))
        for question, kinds in outline.FORMS.items()
    }
    for question, blank in outline.WRITTEN.items():
        problems[question] = "Nothing is written yet." if saved and saved.holds(blank) else ""
    unfinished = [f"  {question}: {text}" for question, text in problems.items() if text]
    if unfinished:
        print("These questions are not finished:", *unfinished, sep="\n")
    else:
        print("Every answer is there, in the right form. That does not yet mean correct.")


def _own_files(saved: Saved) -> Iterator[Path]:
    """The modules beside the notebook that were imported, and the files that their code names."""
    folder = saved.path.parent
    modules = [path for path in sorted(folder.glob("*.py")) if path.stem in sys.modules]
    yield from modules
    code = "\n".join([*saved.code, *(path.read_text(errors="replace") for path in modules)])
    for name in sorted(set(re.findall(r"""["']([\w][\w ./()-]{0,99}\.\w{1,8})["']""", code))):
        path = folder / name
        is_own = ".." not in name and not name.startswith(FROM_THE_HANDOUT) and path not in modules
        is_data = path.suffix not in (".ipynb", ".zip") and path.is_file()
        if is_own and is_data and path.stat().st_size <= LARGEST_OWN_FILE:
            yield path
