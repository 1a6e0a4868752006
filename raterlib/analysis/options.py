"""What the user can say about a ratings file, and how to write that as a command or a call."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass, fields

LAYOUTS = ("wide", "variables", "long", "unnamed", "transposed", "counts", "confusion")
LEVELS = ("nominal", "ordinal", "interval")
REPEATS = ("first", "last")
# The command takes these once for each column, and the other lists with commas.
GIVEN_REPEATEDLY = ("item", "rating")


@dataclass(frozen=True)
class Options:
    """The options of `raterlib analyze`, which docs/analyze.md explains."""

    sheet: str | None = None
    no_header: bool = False
    layout: str | None = None
    raters: tuple[str, ...] = ()
    item: tuple[str, ...] = ()
    rater: str | None = None
    rating: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    count: str | None = None
    by: str | None = None
    variable: tuple[str, ...] = ()
    repeats: str | None = None
    level: str | None = None
    order: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    serial: bool = False

    def given(self) -> dict[str, str | bool | tuple[str, ...]]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value}

    def as_arguments(self) -> list[str]:
        arguments = []
        for name, value in self.given().items():
            option = "--" + name.replace("_", "-")
            if isinstance(value, bool):
                arguments.append(option)
                continue
            if isinstance(value, str):
                value = (value,)
            elif name not in GIVEN_REPEATEDLY:
                value = (_with_commas(value),)
            for text in value:
                arguments += [f"{option}={text}"] if text.startswith("-") else [option, text]
        return arguments

    def as_keywords(self) -> list[str]:
        return [
            f"{name}={list(value) if isinstance(value, tuple) else value!r}"
            for name, value in self.given().items()
        ]


def _with_commas(entries: Iterable[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(entries)
    return text.getvalue()
