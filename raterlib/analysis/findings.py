"""The report on each variable: what a reader should take from its tables, in a few sentences."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from raterlib.ratings.columns import listing
from raterlib.ratings.ratings_table import RatingsTable
from raterlib.result import format_interval, format_number, format_p

from .measures import Measures, count_changes, why_not_serial
from .records import CLEAR_GAP, Record, format_quantity, tables_of

SIGNIFICANT = 0.05
PARADOX_GAP = 0.25
FEW_ITEMS = 30


@dataclass(frozen=True, repr=False)
class Report:
    """What was found about one variable. `tables` has lists of records, named as in the JSON."""

    panel: RatingsTable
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


def report_on(measures: Measures) -> Report:
    tables = tables_of(measures)
    findings = [
        headline(tables),
        *_changing_raters(measures, tables["coefficients"]),
        *_size_of_error(tables),
        *_runs(measures, tables["serial"]),
        *_constant_raters(measures),
        *_odd_rater(measures, tables["raters"]),
        *_paradox(tables["pairs"]),
        *_weak_category(tables["categories"]),
        *_stray_labels(measures),
        *_thin_data(measures),
    ]
    return Report(measures.panel, measures, tables, findings)


def _p(p_value: float) -> str:
    text = format_p(p_value)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def headline(tables: dict[str, list[Record]]) -> str:
    lead = tables["coefficients"][0]
    if lead["why_undefined"]:
        return f"{lead['statistic']} is undefined: {lead['why_undefined']}."
    if not tables["if_codes"]:
        return f"{_verdict(lead)[0].upper()}{_verdict(lead)[1:]}."
    return (
        f"If the numbers are grades or amounts, {_verdict(lead)}. If they are only codes for "
        f"categories, {_verdict(tables['if_codes'][0])}. Say which with --level."
    )


def _verdict(record: Record) -> str:
    quality = "reliability" if record["key"].startswith("icc") else "agreement"
    return f"{quality} is {record['label']}: {_estimate(record)}"


def _estimate(record: Record) -> str:
    spread = f"no interval, as {record['why_no_interval']}"
    if record["interval"]:
        spread = f"95% {record['method']} interval {format_interval(*record['interval'])}"
    return f"{record['statistic']} is {format_number(record['value'])} ({spread})"


def _changing_raters(measures: Measures, coefficients: list[Record]) -> Iterator[str]:
    for each in coefficients[1:]:
        if each["key"] == "icc_oneway" and measures.is_ordered and not each["why_undefined"]:
            yield f"The items had different raters. For that design, {_estimate(each)}."


def _size_of_error(tables: dict[str, list[Record]]) -> Iterator[str]:
    if growing := [" and ".join(x["pair"]) for x in tables["limits"] if x["differences_grow"]]:
        advice = (
            "Use the limits on the ratio."
            if tables["ratio_limits"]
            else "Ratios need values above 0."
        )
        if len(tables["limits"]) == len(tables["ratio_limits"]) == 1:
            ratio = tables["ratio_limits"][0]
            ends = format_interval(ratio["lower_limit"], ratio["upper_limit"], format_quantity)
            advice = (
                f"The ratio {' / '.join(ratio['pair'])} should be {ends} for about 95% of items."
            )
        yield (
            f"The differences between {listing(growing, 3)} grow with the measurement, so flat "
            f"limits are too wide for small values and too narrow for large ones. {advice}"
        )
    elif len(tables["limits"]) == 1 and (limits := tables["limits"][0])["sd"]:
        low, high, bias = (
            format_quantity(limits[x]) for x in ("lower_limit", "upper_limit", "bias")
        )
        yield (
            f"{' minus '.join(limits['pair'])} is {bias} on average, and about 95% of such "
            f"differences should lie from {low} to {high}."
        )


def _runs(measures: Measures, serial: list[Record]) -> Iterator[str]:
    panel, table = measures.panel, measures.panel.table
    if serial:
        beyond = sum(pair["p_value"] < SIGNIFICANT for pair in serial)
        verdict = f"{beyond} of {len(serial)} pairs of raters agree beyond chance (p < 0.05)"
        if len(serial) == 1:
            verdict = f"kappa is {format_number(serial[0]['kappa'])} ({_p(serial[0]['p_value'])})"
        yield (
            f"Against whole runs shuffled, {verdict}. The other p-values and intervals treat the "
            "rows as independent, so they are overconfident."
        )
    elif len(table) >= 100 and not why_not_serial(panel):
        share = (table == max(panel.labels)).mean()
        if count_changes(panel) < 0.3 * len(table) * (2 * share * (1 - share)).sum():
            yield (
                "The ratings come in long runs. If the rows are consecutive moments, the p-values "
                "and intervals here are overconfident: add --serial."
            )


def _constant_raters(measures: Measures) -> Iterator[str]:
    if not measures.panel.is_named:
        return
    table = measures.panel.table
    constant = table.columns[(table.min() == table.max()) & (table.count() >= 5)]
    if 0 < len(constant) < len(table.columns):
        yield (
            f"{listing(constant)} gave every item the same rating. Such a rater tells no items "
            "apart, however often they happen to match the others."
        )


def _odd_rater(measures: Measures, raters: list[Record]) -> Iterator[str]:
    icc = measures.icc
    if icc and (rivals := _defined(raters, "icc_without")):
        odd = max(rivals, key=lambda rater: rater["icc_without"])
        if odd["icc_without"] - icc.value >= CLEAR_GAP / 2:
            yield (
                f"{odd['rater']} lowers reliability most: without this rater, the ICC rises from "
                f"{icc.value:.3f} to {odd['icc_without']:.3f}."
            )
    elif measures.pairwise and (rivals := _defined(raters, "mean_kappa")):
        odd = min(rivals, key=lambda rater: rater["mean_kappa"])
        if measures.pairwise.value - odd["mean_kappa"] >= CLEAR_GAP:
            yield f"{odd['rater']} agrees least with the rest: mean kappa {odd['mean_kappa']:.3f}."
    if icc and icc.rater_p_value < SIGNIFICANT:
        causes = [each for each in raters if each.get("rater_p_without", 0) >= SIGNIFICANT]
        only = causes[0] if len(causes) == 1 else None
        rest = f", but not without {only['rater']} ({_p(only['rater_p_without'])})" if only else ""
        yield f"The raters differ in how high they rate ({_p(icc.rater_p_value)}){rest}."


def _paradox(pairs: list[Record]) -> Iterator[str]:
    # A kappa of exactly 0 comes from a constant rater, who has a finding of their own.
    high = [p for p in _defined(pairs, "kappa") if "pabak" in p and p["p_o"] >= 0.8 and p["kappa"]]
    pair = max(high, key=lambda each: each["pabak"] - each["kappa"], default=None)
    if pair and pair["pabak"] - pair["kappa"] >= PARADOX_GAP:
        yield (
            f"{' and '.join(pair['pair'])} agree on {pair['p_o']:.0%} of items, yet their kappa is "
            f"{pair['kappa']:.3f}: one rating is so common that chance alone gives "
            f"{pair['p_e']:.0%}. PABAK, which ignores that, is {pair['pabak']:.3f}."
        )


def _weak_category(categories: list[Record]) -> Iterator[str]:
    ranked = sorted(_defined(categories, "kappa"), key=lambda category: category["kappa"])
    if len(ranked) > 2 and ranked[1]["kappa"] - ranked[0]["kappa"] >= CLEAR_GAP:
        weakest = ranked[0]
        yield f"The raters agree least on {weakest['category']!r}: kappa {weakest['kappa']:.3f}."


def _stray_labels(measures: Measures) -> Iterator[str]:
    panel = measures.panel
    if panel.level == "nominal" and panel.keeps_order and len(panel.table) >= 3 * len(panel.labels):
        counts = pd.Series(panel.table.to_numpy().ravel("K")).value_counts().sort_index()
        strays = [repr(panel.labels[at]) for at in counts.index[counts == 1]]
        if strays:
            yield f"Used only once, so check for a typing slip: {listing(strays)}."


def _thin_data(measures: Measures) -> Iterator[str]:
    items = len(measures.panel.table)
    if measures.panel.is_named and (complete := len(measures.panel.table.dropna())) < items:
        yield (
            f"{complete:,} of the {items:,} items have a rating from every rater. "
            "The table shows how many items each statistic could use."
        )
    if items < FEW_ITEMS:
        yield f"With only {items} items, every estimate is rough."


def _defined(records: list[Record], key: str) -> list[Record]:
    return [record for record in records if not math.isnan(record.get(key, math.nan))]
