"""The whole analysis of one table, ready for any form of output."""

import json
import math
from dataclasses import dataclass
from typing import Any

import pandas as pd

from raterlib.tables.tidy import listing

from .findings import findings, headline
from .measures import Measures
from .panel import Panel
from .reading import Reading
from .records import Record, tables_of


@dataclass(frozen=True, repr=False)
class Report:
    """What was found about one variable. `tables` has lists of records, named as in the JSON."""

    panel: Panel
    measures: Measures
    tables: dict[str, list[Record]]
    findings: list[str]

    @property
    def summary(self) -> str:
        panel = self.panel
        gaps = f"; {panel.n_missing:,} of {panel.table.size:,} ratings missing"
        return panel.size + (gaps if panel.n_missing else "")

    def __repr__(self) -> str:
        return "\n".join([self.summary, *(f"- {finding}" for finding in self.findings)])


@dataclass(frozen=True, repr=False)
class Analysis:
    """How a table was read, and a report for each variable. It displays itself in a notebook."""

    title: str
    reading: Reading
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
                **{key: record[key] for key in ("n_items", "label")},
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
        return json.dumps(_finite(content), indent=2, allow_nan=False)

    def to_html(self) -> str:
        """One self-contained page, with plots."""
        from .page import render_page

        return render_page(self)

    def _repr_html_(self) -> str:
        from .page import render_for_notebook

        return render_for_notebook(self)

    def __repr__(self) -> str:
        from .terminal import as_text

        return as_text(self)

    def _content(self, report: Report) -> dict[str, Any]:
        panel, pairwise = report.panel, report.measures.pairwise
        reading = {
            "layout": self.reading.layout,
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


def analysis_of(title: str, reading: Reading) -> Analysis:
    reports = []
    for panel in reading.panels:
        measures = Measures(panel, reading.options.serial)
        tables = tables_of(measures)
        reports.append(Report(panel, measures, tables, findings(measures, tables)))
    return Analysis(title, reading, reports)


def _finite(content: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(content, dict):
        return {key: _finite(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [_finite(value) for value in content]
    return None if isinstance(content, float) and not math.isfinite(content) else content
