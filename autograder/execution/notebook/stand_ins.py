"""The `otter` and `coursework` that a notebook finds while it is graded, and what it doesn't."""

import sys
from collections.abc import Callable
from types import ModuleType

from autograder.coursework.tables import parse_table

OUR_PACKAGES = ("raterlib", "autograder", "solutions")


def _nothing(*arguments: object, **options: object) -> None:
    return None


def _anything(name: str) -> Callable[..., None]:
    if name.startswith("_"):
        raise AttributeError(name)
    return _nothing


def _module(name: str, **members: object) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members)
    return module


class _HideOurPackages:
    @staticmethod
    def find_spec(name: str, *arguments: object) -> None:
        if name in OUR_PACKAGES:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def hide_our_packages() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] in OUR_PACKAGES]:
        del sys.modules[name]
    sys.meta_path.insert(0, _HideOurPackages)


def install(table: str, check: Callable[[str], None]) -> None:
    """Whatever id the notebook names, it gets `table`. The handout's plots draw nothing."""

    class Notebook:
        __init__ = _nothing

        def check(self, question: str, global_env: object = None) -> None:
            check(question)

        def __getattr__(self, name: str) -> Callable[..., None]:
            return _anything(name)

    _module("otter", Notebook=Notebook, __version__="7")
    _module(
        "coursework",
        __path__=[],
        __getattr__=_anything,
        load_table=lambda student_id=None: parse_table(table),
        plots=_module("coursework.plots", __getattr__=_anything),
    )
