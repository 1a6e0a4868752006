"""The report's tables as text, shared by the terminal and the page."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from raterlib.result import format_interval, format_number, format_p

from .findings import Report
from .measures import MOST_RATERS_IN_PAIRS
from .records import Record, format_quantity

MOST_ROWS = 100
TONES = {
    **dict.fromkeys(("substantial", "almost perfect", "good", "excellent"), "good"),
    **dict.fromkeys(("fair", "moderate"), "part"),
    **dict.fromkeys(("worse than chance", "slight", "poor"), "bad"),
}


class Field(NamedTuple):
    heading: str
    format: Callable[[Any], str] = format_number
    is_number: bool = True
    is_verdict: bool = False


class Section(NamedTuple):
    key: str
    title: str
    explanation: str
    columns: list[Field]
    rows: list[list[str]]


def _text(heading: str, format: Callable[[Any], str] = str) -> Field:
    return Field(heading, format, is_number=False)


def _count(heading: str) -> Field:
    return Field(heading, "{:,}".format)


def _range(heading: str) -> Field:
    """It may wrap, as its numbers can be long."""
    return _text(heading, lambda ends: format_interval(ends[0], ends[1], format_quantity))


COLUMNS = {
    "statistic": _text("Statistic"),
    "rater": _text("Rater"),
    "pair": _text("Pair", ", ".join),
    "category": _text("Category"),
    "prevalence": _text("Share of the rarer rating", "{:.0%}".format),
    "source": _text("Source"),
    "form": _text("Form"),
    "model": _text("Model", lambda model: model.replace("way", "-way")),
    "type": _text("Type"),
    "unit": _text("Unit"),
    "label": Field("Reads as", str, is_number=False, is_verdict=True),
    "n_items": _count("Items"),
    "df": _count("df"),
    "value": Field("Value"),
    "kappa": Field("Kappa"),
    "icc": Field("ICC"),
    "pabak": Field("PABAK"),
    "p_o": Field("Agree"),
    "p_e": Field("Chance"),
    "interval": Field("95% interval", lambda ends: format_interval(*ends)),
    "p_value": Field("p", format_p),
    "sem": Field("Standard error of measurement", format_quantity),
    "repeatability": Field("Repeatability", format_quantity),
    "bias": Field("Bias", format_quantity),
    "ratio": Field("Ratio", format_quantity),
    "ratio_interval": _range("95% interval"),
    "bias_interval": _range("95% interval"),
    "lower_limit": Field("Lower limit", format_quantity),
    "lower_interval": _range("95% interval"),
    "upper_limit": Field("Upper limit", format_quantity),
    "upper_interval": _range("95% interval"),
    "mean": Field("Mean", format_quantity),
    "sd": Field("SD", format_quantity),
    "mean_kappa": Field("Mean kappa"),
    "icc_without": Field("ICC without"),
    "rater_p_without": Field("Raters' p without", format_p),
    "mean_square": Field("Mean square", format_quantity),
    "f": Field("F", format_quantity),
    "variance": Field("Variance", format_quantity),
    "share": Field("Share", lambda share: "" if math.isnan(share) else f"{round(100 * share)}%"),
}
HEADINGS = {
    "coefficients": (
        "Overall agreement",
        "1 is perfect and 0 is what chance would give. The words are Koo and Li's for the ICC, "
        "and Landis and Koch's for the rest.",
    ),
    "if_codes": (
        "If the numbers are only codes",
        "A near miss then counts as a plain disagreement. Add --level nominal for the full report.",
    ),
    "measurement_error": (
        "Error of measurement",
        "In the ratings' own units: how far one rating typically is from the item's true value, "
        "and the distance within which two ratings of an item fall 95% of the time.",
    ),
    "limits": (
        "Limits of agreement",
        "The bias is the first rater's rating minus the second's, on average. About 95% of such "
        "differences should lie between the limits (Bland and Altman).",
    ),
    "ratio_limits": (
        "Limits on the ratio",
        "For pairs whose differences grow with the measurement: the first rater's rating divided "
        "by the second's, as a geometric mean, and the limits for about 95% of such ratios.",
    ),
    "serial": (
        "Agreement on events",
        "Chance here is the agreement left when each rater's runs are shuffled 10,000 times.",
    ),
    "raters": ("Each rater", "How each rater used the scale."),
    "pairs": (
        "Each pair",
        "Kappa is the part of the agreement beyond chance that a pair achieved.",
    ),
    "prevalence": (
        "Kappa and prevalence",
        "What this panel's mean agreement would be worth if one rating were more or less rare.",
    ),
    "categories": ("Each category", "Fleiss' kappa for one category against all the others."),
    "variance": (
        "Where the variance is",
        "A two-way ANOVA. The items' share is ICC(2,1). An estimate below zero is left as it is.",
    ),
    "icc_forms": (
        "Forms of the ICC",
        "Use one-way if each item had different raters, consistency if a rater's harshness does "
        "not matter, and average if you will use the mean of all raters.",
    ),
}


def sections(report: Report) -> list[Section]:
    return [_section(key, records, report) for key, records in report.tables.items() if records]


def _section(key: str, records: list[Record], report: Report) -> Section:
    title, explanation = HEADINGS[key]
    if "icc_without" in records[0]:
        explanation += " The last two columns redo the ICC and the raters' F test without them."
    if key == "pairs" and report.panel.level == "ordinal":
        explanation += " Near misses earn partial credit (quadratic weights)."
    if key == "raters" and len(records) > MOST_RATERS_IN_PAIRS:
        explanation += f" Pairs are listed for up to {MOST_RATERS_IN_PAIRS} raters."
    if methods := dict.fromkeys(x["method"] for x in records if "method" in x):
        explanation += f" Method for intervals: {' and '.join(methods)}."
    if key == "icc_forms" and report.measures.is_a_pair:
        explanation += " An interval for agreement allows for other raters, so with two it is wide."
    for record in (record for record in records if record.get("why_no_interval")):
        fault = "is undefined" if record["why_undefined"] else "has no interval"
        explanation += f" {record['statistic']} {fault}: {record['why_no_interval']}."
    if len(records) > MOST_ROWS:
        explanation += f" These are the first {MOST_ROWS} of {len(records):,}; --json has them all."
    rows = [_cells(record) for record in records[:MOST_ROWS]]
    texts = [
        ["" if value is None else column.format(value) for column, value in row] for row in rows
    ]
    return Section(key, title, explanation, [column for column, _ in rows[0]], texts)


def _cells(record: Record) -> list[tuple[Field, Any]]:
    cells = []
    for key, value in record.items():
        if key == "counts":
            cells += [(_count(f'"{label}"'), count) for label, count in value.items()]
        elif key in COLUMNS:
            cells.append((COLUMNS[key], value))
    return cells
