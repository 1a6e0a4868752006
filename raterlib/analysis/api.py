"""`raterlib.analyze`, and the analysis that it and the command give."""

import io
import json
import math
import os
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import pandas as pd

from raterlib._inputs import Table as Ratings, check_choice
from raterlib.errors import UserError
from raterlib.ratings.columns import listing
from raterlib.ratings.doubts import UnclearRatings
from raterlib.ratings.ratings_table import RatingsTable, on_their_scales
from raterlib.ratings.reader import ChosenReading, read_ratings
from raterlib.ratings.reading_options import LAYOUTS, LEVELS, REPEATS, ReadingOptions
from raterlib.ratings.sources import RatingsSource, as_text

from .findings import Report, headline, report_on
from .measures import Measures, why_not_serial
from .sections import TONES, sections

INTERVALS = ("score", "wald")
# Plots take a second or so for each variable, and nobody reads hundreds of them.
MOST_VARIABLES_PLOTTED = 12
FilePath = str | os.PathLike[str]
Names = Hashable | Iterable[Hashable]


@dataclass(frozen=True, repr=False)
class Analysis:
    """How a table was read, and a report for each variable. It displays itself in a notebook."""

    title: str
    reading: ChosenReading[list[RatingsTable]]
    reports: list[Report]

    @property
    def has_several(self) -> bool:
        return len(self.reports) > 1

    @property
    def summary(self) -> str:
        names = listing(report.panel.variable for report in self.reports)
        return (
            f"{len(self.reports)} variables: {names}"
            if self.has_several
            else self.reports[0].summary
        )

    @property
    def notes(self) -> list[str]:
        """How the table was read, but for what differs from one variable to another."""
        own = [report.panel.notes for report in self.reports]
        return [*self.reading.notes, *(x for x in own[0] if all(x in notes for notes in own))]

    @property
    def findings(self) -> list[str]:
        """The main points: for several variables, the headline of each."""
        if not self.has_several:
            return self.reports[0].findings
        return [f"{each.panel.variable}: {headline(each.tables)}" for each in self.reports]

    @property
    def coefficients(self) -> pd.DataFrame:
        """Every coefficient of every variable, with its 95% interval from `low` to `high`."""
        rows = [
            {
                "variable": report.panel.variable,
                **{key: record[key] for key in ("key", "statistic", "value")},
                **dict(zip(("low", "high"), record["interval"] or [math.nan] * 2, strict=True)),
                **{key: record[key] for key in ("method", "n_items", "label")},
            }
            for report in self.reports
            for record in report.tables["coefficients"]
        ]
        return pd.DataFrame(rows).set_index(["variable", "key"] if self.has_several else "key")

    def __getitem__(self, variable: str) -> Report:
        reports = {report.panel.variable: report for report in self.reports}
        if variable not in reports:
            raise KeyError(f"There is no variable {variable!r}. There are {list(reports)}.")
        return reports[variable]

    def to_json(self) -> str:
        """The first variable is at the top level. If there are several, `variables` has each."""
        each = [self._content(report) for report in self.reports]
        content = {**each[0], "variables": each if self.has_several else []}
        # JSON has no NaN or infinity, so they become null.
        finite = json.loads(json.dumps(content), parse_constant=lambda _: None)
        return json.dumps(finite, indent=2)

    def to_html(self) -> str:
        """One self-contained page, with plots."""
        return self._page("analysis.html")

    def _repr_html_(self) -> str:
        """A fragment with no styles but its own, so that it takes on the notebook's theme."""
        return self._page("analysis_cell.html")

    def print(self, file: IO[str] | None = None) -> None:
        """The whole report as text, laid out for the terminal."""
        from .terminal import ReportPrinter

        printer, notes = ReportPrinter(file), self.notes
        printer.heading(self.title, self.summary)
        printer.bullets("How the file was read", notes)
        printer.bullets("Findings", self.findings)
        for report in self.reports:
            if self.has_several:
                printer.heading(f"\n=== {report.panel.variable} ===", report.summary)
                own_notes = [note for note in report.panel.notes if note not in notes]
                printer.bullets("Findings", [*report.findings, *own_notes])
            for section in sections(report):
                printer.section(section)

    def __repr__(self) -> str:
        self.print(text := io.StringIO())
        return text.getvalue()

    def _page(self, template: str) -> str:
        from raterlib.pages import render

        from .figures import plots_of

        is_plotted = len(self.reports) <= MOST_VARIABLES_PLOTTED
        parts = [(x, sections(x), plots_of(x) if is_plotted else []) for x in self.reports]
        return render(
            "raterlib", template, analysis=self, parts=parts, is_plotted=is_plotted, tones=TONES
        )

    def _content(self, report: Report) -> dict[str, Any]:
        panel, pairwise = report.panel, report.measures.pairwise
        reading = {
            "layout": self.reading.options.complete_layout,
            "variable": panel.variable,
            "level": panel.level,
            "n_items": len(panel.table),
            "n_missing": panel.n_missing,
            "raters": panel.raters,
            "categories": list(panel.labels.values()),
            "notes": [*self.reading.notes, *panel.notes],
        }
        grid = pairwise.grid.to_dict() if pairwise else {}
        return {
            "reading": reading,
            "findings": report.findings,
            **report.tables,
            "kappa_grid": grid,
        }


def analyze(
    table: "Ratings | FilePath | list[FilePath]",
    *,
    serial: bool = False,
    interval: str = "score",
    **keywords: Names,
) -> Analysis:
    """How well do the raters in this table agree? This is `raterlib analyze`, from Python.

    `table` is a DataFrame, an array, the path of a CSV, TSV or xlsx file, or a list of paths with
    one for each rater. The keywords are the command's options, with lists where it has commas:
    layout, raters, item, rater, rating, columns, count, by, variable, repeats, level, order,
    missing, sheet and no_header. If the table could be read in several ways, the error shows the
    call for each likely reading.

    >>> result = analyze({"Ann": list("aabbc"), "Bob": list("aabcc")})
    >>> result.coefficients["value"].round(3).head(2).to_dict()
    {'cohen_kappa': 0.706, 'scott_pi': 0.697}
    """
    for name, choices in {"layout": LAYOUTS, "level": LEVELS, "repeats": REPEATS}.items():
        check_choice(name, keywords.get(name), (None, *choices))
    check_choice("interval", interval, INTERVALS)
    given = table if isinstance(table, list | tuple) else [table]
    paths = [Path(each) for each in given if isinstance(each, str | os.PathLike)]
    frame = pd.DataFrame(None if paths else cast(Ratings, table))
    if not (_texts(keywords.get("order")) or keywords.get("level") == "nominal"):
        keywords["order"] = _declared_order(frame)
    options = ReadingOptions(**{name: _as_option(name, value) for name, value in keywords.items()})
    try:
        return analysis_of(RatingsSource(paths or frame), options, serial, interval)
    except UnclearRatings as doubt:
        source = repr(list(map(str, paths)) if paths[1:] else str(paths[0])) if paths else "table"
        more = ", serial=True" * serial + f", interval={interval!r}" * (interval != "score")
        doubt.spell = lambda offer: f"raterlib.analyze({source}{offer.as_keywords()}{more})"
        raise


def analysis_of(
    source: RatingsSource, options: ReadingOptions, serial: bool, interval: str
) -> Analysis:
    reading = read_ratings(source, options, on_their_scales)
    for panel in reading.result if serial else ():
        if reason := why_not_serial(panel):
            raise UserError(reason)
    reports = [report_on(Measures(panel, serial, interval)) for panel in reading.result]
    return Analysis(source.title, reading, reports)


def _as_option(name: str, value: Names) -> Any:
    default = getattr(ReadingOptions, name, None)
    if isinstance(default, tuple):
        return _texts(value)
    return value if isinstance(default, bool) else as_text(value) or None


def _texts(names: Names) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        return () if names is None else (as_text(names),)
    return tuple(map(as_text, names))


def _declared_order(frame: pd.DataFrame) -> tuple[str, ...]:
    """The scale of a DataFrame's ordered categoricals, if they all have the same one."""
    kinds = [x for x in frame.dtypes if isinstance(x, pd.CategoricalDtype) and x.ordered]
    scales = {_texts(kind.categories) for kind in kinds}
    return scales.pop() if len(scales) == 1 else ()
