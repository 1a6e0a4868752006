"""A panel's statistics as tables of plain records, which every form of the report shows."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import raterlib as rl
from raterlib.intraclass import every_form
from raterlib.result import format_amount

from .measures import MOST_RATERS_COMPARED, Measures

Record = dict[str, Any]

MOST_CATEGORIES_COUNTED = 11
PREVALENCES = (0.5, 0.3, 0.2, 0.1, 0.05)
CLEAR_GAP = 0.1
NO_WIDTH = "this method gives it no width on such ratings, though the score method does"


def format_quantity(value: float) -> str:
    """A number in the ratings' own unit, which may be of any size."""
    return f"{value:,.0f}" if 10_000 <= abs(value) < 1e9 else format_amount(value)


def tables_of(measures: Measures) -> dict[str, list[Record]]:
    """A table is empty if it does not suit the ratings."""
    coefficients = [x for key in measures.coefficient_keys() if (x := _coefficient(measures, key))]
    return {
        "coefficients": coefficients,
        "if_codes": list(_if_codes(measures, coefficients[0])),
        "serial": list(_serial(measures)),
        "measurement_error": list(_measurement_error(measures)),
        **_limit_tables(measures),
        "raters": list(_raters(measures)),
        "pairs": list(_pairs(measures)),
        "prevalence": list(_prevalence(measures)),
        "categories": list(_categories(measures)),
        "variance": list(_variance(measures)),
        "icc_forms": list(_icc_forms(measures)),
    }


def _interval(measures: Measures, result: rl.Estimate, key: str = "interval") -> Record:
    method = measures.method(result)
    return {
        key: result.confidence_interval(method=method),
        "method": result.interval_methods[method],
    }


def _coefficient(measures: Measures, key: str) -> Record:
    if (result := measures.coefficient(key)) is None:
        return {}
    interval = _interval(measures, result)
    low, high = interval["interval"]
    return {
        "key": key,
        "statistic": result.name,
        "value": result.value,
        "interval": (low, high) if low < high else None,
        "method": interval["method"],
        "se": getattr(result, "se", None),
        "p_value": getattr(result, "p_value", None),
        "n_items": result.n_items,
        "label": rl.interpret(
            result.value, "koo-li" if isinstance(result, rl.ICC) else "landis-koch"
        ),
        "why_undefined": result.why_undefined,
        "why_no_interval": None if low < high else result.why_no_interval or NO_WIDTH,
    }


def _if_codes(measures: Measures, lead: Record) -> Iterator[Record]:
    """The other headline, if the numbers may be codes and the conclusion depends on that."""
    if not measures.panel.may_be_codes or lead["why_undefined"]:
        return
    codes = measures.as_codes()
    record = _coefficient(codes, codes.coefficient_keys()[0])
    value, other = lead["value"], record["value"]
    # Many different whole numbers are measurements, unless raters often give the very same one.
    is_plausible = measures.panel.level == "ordinal" or other > max(value / 2, 0.2)
    if is_plausible and (record["label"] != rl.interpret(value) or abs(other - value) >= CLEAR_GAP):
        yield record


def _serial(measures: Measures) -> Iterator[Record]:
    for (first, second), result in measures.shuffles.items():
        agreement = {"p_o": result.p_o, "p_e": result.p_e, "kappa": result.value}
        yield {"pair": [first, second], **agreement, "p_value": result.p_value}


def _measurement_error(measures: Measures) -> Iterator[Record]:
    for icc in (measures.one_way, measures.icc) if measures.is_ordered else ():
        if icc:
            yield {"form": icc.name, "sem": icc.sem, "repeatability": 1.96 * math.sqrt(2) * icc.sem}


def _limit_tables(measures: Measures) -> dict[str, list[Record]]:
    flat, ratios = [], []
    for result in measures.limits():
        pair = {"pair": list(result.raters), "n_items": result.n_items}
        spread = {"sd": result.sd, "differences_grow": result.differences_grow}
        flat.append({**pair, **_limits(measures, result, "bias", spread)})
        if result.differences_grow and result.ratio:
            ratios.append({**pair, **_limits(measures, result.ratio, "ratio", {})})
    return {"limits": flat, "ratio_limits": ratios}


def _limits(
    measures: Measures, result: rl.BlandAltman | rl.RatioLimits, key: str, spread: Record
) -> Record:
    around_lower, around_upper = result.limit_intervals(method=measures.method(result))
    return {
        key: result.value,
        **_interval(measures, result, f"{key}_interval"),
        **spread,
        "lower_limit": result.limits[0],
        "lower_interval": around_lower,
        "upper_limit": result.limits[1],
        "upper_interval": around_upper,
    }


def _raters(measures: Measures) -> Iterator[Record]:
    panel, pairwise = measures.panel, measures.pairwise
    compared = 2 < len(panel.raters) <= MOST_RATERS_COMPARED
    means = pairwise.rater_means() if pairwise and compared else None
    can_leave_out = measures.icc and compared and not measures.is_sparse
    without = rl.leave_one_out(panel.table) if can_leave_out else None
    for rater, column in zip(panel.raters, panel.table.to_numpy().T, strict=False):
        ratings = column[~np.isnan(column)]
        record: Record = {"rater": rater, "n_items": len(ratings)}
        if panel.level != "interval" and len(panel.labels) <= MOST_CATEGORIES_COUNTED:
            counts = (int(np.count_nonzero(ratings == point)) for point in panel.labels)
            record["counts"] = dict(zip(panel.labels.values(), counts, strict=True))
        if measures.is_ordered:
            deviation = ratings.std(ddof=1) if len(ratings) > 1 else math.nan
            record |= {"mean": ratings.mean(), "sd": deviation}
        if means is not None:
            record["mean_kappa"] = means[rater]
        if without is not None:
            record["icc_without"] = without.at[rater, "icc"]
            record["rater_p_without"] = without.at[rater, "rater_p_value"]
        yield record


def _pairs(measures: Measures) -> Iterator[Record]:
    if measures.pairwise is None:
        return
    shared = measures.pairwise.shared_items
    for first, second in measures.pair_names:
        if shared.at[first, second]:
            result = measures.cohen(first, second, weights=measures.weights)
            yield {
                "pair": [first, second],
                "n_items": result.n_items,
                "p_o": result.p_o,
                "p_e": result.p_e,
                "kappa": result.value,
                **_interval(measures, result),
                **({} if measures.weights else {"pabak": result.pabak}),
                "label": rl.interpret(result.value),
            }


def _prevalence(measures: Measures) -> Iterator[Record]:
    if measures.panel.level != "binary" or (fleiss := measures.fleiss) is None or fleiss.p_o == 1:
        return
    for prevalence in PREVALENCES:
        kappa = rl.kappa_at_prevalence(fleiss.p_o, prevalence)
        if not math.isnan(kappa):
            what_if = {"prevalence": prevalence, "p_o": fleiss.p_o, "kappa": kappa}
            yield {**what_if, "label": rl.interpret(kappa)}


def _categories(measures: Measures) -> Iterator[Record]:
    if measures.panel.level == "binary" or measures.fleiss is None:
        return
    rows = measures.fleiss.by_category[["kappa", "p_value"]].dropna(subset="kappa")
    for point, kappa, p_value in rows.itertuples(name=None):
        category = measures.panel.labels[point]
        yield {
            "category": category,
            "kappa": kappa,
            "p_value": p_value,
            "label": rl.interpret(kappa),
        }


def _variance(measures: Measures) -> Iterator[Record]:
    if (icc := measures.icc) is None:
        return
    total = (icc.var_items + icc.var_raters + icc.var_error) or math.nan
    for source, df, mean_square, variance, test in (
        ("items", icc.f_test.df_effect, icc.ms_items, icc.var_items, icc.f_test),
        ("raters", icc.rater_f_test.df_effect, icc.ms_raters, icc.var_raters, icc.rater_f_test),
        ("error", icc.f_test.df_error, icc.ms_error, icc.var_error, None),
    ):
        yield {
            "source": source,
            "df": df,
            "mean_square": mean_square,
            "f": test and test.f,
            "p_value": test and test.p_value,
            "variance": variance,
            "share": variance / total,
        }


def _icc_forms(measures: Measures) -> Iterator[Record]:
    table, forms = measures.panel.table, []
    if measures.icc:
        forms = every_form(table, None, measures.missing)
    elif measures.one_way:
        forms = [measures.one_way, rl.icc(table, model="oneway", unit="average", missing="keep")]
    for each in forms:
        form = {"model": each.model, "type": each.type, "unit": each.unit, "icc": each.value}
        yield {"form": each.name, **form, **_interval(measures, each), "p_value": each.p_value}
