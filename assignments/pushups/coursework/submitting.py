"""The notebook's last cell: it zips the saved notebook, and proves the zip by running it anew."""

import html
import re
import sys
import time
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from IPython.display import display

from . import state
from .final_check import RUN_ALL, faults_in
from .forms import all_kinds, read_answers
from .practice import is_practising
from .saved_notebook import HOME, SavedNotebook, has_editor, wait_for_save
from .snapshots import snapshot

LARGEST_OWN_FILE = 4_000_000
FROM_THE_HANDOUT = ("README.md", "requirements.txt", "coursework/", "tests/")
SAVING = "Saving the notebook. If this line stays, save it yourself now (Ctrl+S, or Cmd+S)."
NOT_SAVED = (
    f"No zip was made, because the notebook was not saved into {HOME}.\nRun this cell again, and "
    "save while it waits. Or save the notebook and hand in that file, which has not been checked."
)
ON_COLAB = "On Colab, choose File > Download > Download .ipynb and hand in that file."
ALL_CLEAR = (
    "Every answer is there, in the right form, and a new run gives what you see.\n"
    "That does not yet mean correct."
)


def hand_in() -> None:
    """Zip this notebook with the student's own files that it uses, and say if it is finished."""
    if (shell := state.students_shell()) is None:
        return
    mark = snapshot(read_answers(shell.user_ns, all_kinds()), is_check=False)
    display({"text/html": f"<!-- {mark} -->", "text/plain": ""}, raw=True)
    if state.loaded_table is None or is_practising():
        why = "this is the practice table" if is_practising() else "your id was refused"
        print(f"No zip was made: {why}. Set your own student_id, {RUN_ALL}")
        return
    if not has_editor(shell):
        print("No zip was made: run this cell in an editor, or hand in the notebook itself.")
        return
    status = display({"text/plain": SAVING}, raw=True, display_id=True)

    def tell(text: str) -> None:
        status.update({"text/plain": text}, raw=True)

    if (saved := wait_for_save(shell, mark)) is None:
        tell(f"Nothing was checked. {ON_COLAB}" if "google.colab" in sys.modules else NOT_SAVED)
        return
    files = dict(_own_files(saved.path, saved)) if saved.path else {}
    faults = faults_in(saved, files, mark, tell)
    tell("\n\n".join(faults) or ALL_CLEAR)
    if saved.path:
        _offer_zip(saved.path, files, "If you can't mend that, hand in" if faults else "Hand in")
    else:
        print(ON_COLAB)


def ready_to_export() -> bool:
    """The last cell of earlier handouts calls this. It is left nothing more to do."""
    hand_in()
    return False


def this_notebook() -> None:
    """The last cell of the first handouts imports this."""


def _offer_zip(notebook: Path, files: Mapping[str, bytes], words: str) -> None:
    stem = re.sub(r"[^\w.-]+", "_", notebook.stem)
    name = f"{stem}_{time.strftime('%Y_%m_%dT%H_%M_%S')}.zip"
    with zipfile.ZipFile(notebook.with_name(name), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    link = f'<a href="{quote(name)}" download="{name}" target="_blank">{name}</a>'
    holds = f"It holds {', '.join(files)}."
    page = f"{words} {link}. {html.escape(holds)}"
    display({"text/html": page, "text/plain": f"{words} {name}. {holds}"}, raw=True)


def _own_files(notebook: Path, saved: SavedNotebook) -> Iterator[tuple[str, bytes]]:
    """The notebook, the modules beside it that were imported, and the files that the code names."""
    yield notebook.name, saved.text.encode()
    folder = notebook.parent
    modules = [path for path in sorted(folder.glob("*.py")) if path.stem in sys.modules]
    code = "\n".join([*saved.code, *(path.read_text(errors="replace") for path in modules)])
    named = re.findall(r"""["']([\w][\w ./()-]{0,99}\.\w{1,8})["']""", code)
    for name in [*(path.name for path in modules), *sorted(named)]:
        path = folder / name
        is_own = ".." not in name and not name.startswith(FROM_THE_HANDOUT)
        is_data = path.suffix not in (".ipynb", ".zip") and path.is_file()
        if is_own and is_data and path.stat().st_size <= LARGEST_OWN_FILE:
            yield name, path.read_bytes()
