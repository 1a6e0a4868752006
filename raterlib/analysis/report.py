"""The whole analysis of one file, ready for any form of output."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from raterlib.tables.tidy import listing
from raterlib.text import printable

from .findings import findings
from .measures import Measures, Record
from .options import Options
from .panel import Panel, read_panel


@dataclass(frozen=True)
class Report:
    title: str
    panel: Panel
    measures: Measures
    tables: dict[str, list[Record]]
    findings: list[str]

    @property
    def summary(self) -> str:
        panel = self.panel
        gaps = f"; {panel.n_missing:,} of {panel.table.size:,} ratings missing"
        size = f"{len(panel.table):,} items, {len(panel.raters):,} raters ({listing(panel.raters)})"
        return size + (gaps if panel.n_missing else "")

    def to_json(self) -> str:
        panel, pairwise = self.panel, self.measures.pairwise
        reading = {
            "layout": panel.layout,
            "level": panel.level,
            "n_items": len(panel.table),
            "n_missing": panel.n_missing,
            "raters": panel.raters,
            "categories": list(panel.labels.values()),
            "notes": panel.notes,
        }
        grid = pairwise.grid.to_dict() if pairwise else {}
        content = {"reading": reading, "findings": self.findings, **self.tables, "kappa_grid": grid}
        return json.dumps(_finite(content), indent=2, allow_nan=False)


def build_report(path: Path, options: Options) -> Report:
    panel = read_panel(path, options)
    measures = Measures(panel, options.serial)
    tables = measures.tables()
    return Report(printable(path.name), panel, measures, tables, findings(measures, tables))


def _finite(content: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(content, dict):
        return {key: _finite(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [_finite(value) for value in content]
    return None if isinstance(content, float) and not math.isfinite(content) else content
