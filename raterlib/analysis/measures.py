"""The statistics that suit a panel, as tables of plain records."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

import raterlib as rl
from raterlib._weights import Weights
from raterlib.errors import UserError
from raterlib.krippendorff import Level

from .panel import Panel

Record = dict[str, Any]

MOST_RATERS_IN_PAIRS = 12
MOST_RATERS_COMPARED = 100
MOST_CATEGORIES_COUNTED = 11
MOST_CHANGES_SHUFFLED = 50_000
ALPHA_LEVELS: dict[str, Level] = {"ordinal": "ordinal", "interval": "interval"}
PREVALENCES = (0.5, 0.3, 0.2, 0.1, 0.05)
SHUFFLE_SEED = 0  # the same file always gives the same report


@dataclass(frozen=True)
class Measures:
    """A result is None, and a table empty, if it does not suit the ratings."""

    panel: Panel
    serial: bool

    def tables(self) -> dict[str, list[Record]]:
        return {
            "coefficients": list(self._coefficients()),
            "serial": list(self._serial()),
            "raters": list(self._raters()),
            "pairs": list(self._pairs()),
            "prevalence": list(self._prevalence()),
            "categories": self._categories(),
            "variance": self._variance(),
            "icc_forms": self._icc_forms(),
        }

    @cached_property
    def pairwise(self) -> rl.PairwiseKappa | None:
        if self._is_measured or len(self.panel.raters) > MOST_RATERS_COMPARED:
            return None
        return rl.pairwise_kappa(self.panel.table, weights=self._weights)

    @cached_property
    def fleiss(self) -> rl.FleissKappa | None:
        return (
            None if self._is_measured or self.n_complete < 2 else rl.fleiss_kappa(self.panel.table)
        )

    @cached_property
    def icc(self) -> rl.ICC | None:
        if self.panel.level == "nominal" or self.n_complete < 2:
            return None
        return rl.icc(self.panel.table)

    @cached_property
    def shuffles(self) -> dict[tuple[str, str], rl.RunPermutationKappa]:
        if not self.serial:
            return {}
        table = self.panel.table
        if self.panel.level != "binary" or self.panel.n_missing or not self._pair_names:
            raise UserError(
                "--serial needs ratings that take two values, with none missing, from at most "
                f"{MOST_RATERS_IN_PAIRS} raters."
            )
        if self.n_changes * (len(self.panel.raters) - 1) > MOST_CHANGES_SHUFFLED:
            raise UserError(
                f"--serial is limited to {MOST_CHANGES_SHUFFLED:,} runs over all pairs of raters. "
                "Analyze a shorter stretch, or fewer --raters."
            )
        return {
            (first, second): rl.run_permutation_kappa(table[first], table[second], rng=SHUFFLE_SEED)
            for first, second in self._pair_names
        }

    @cached_property
    def n_complete(self) -> int:
        return len(self.panel.table.dropna())

    @cached_property
    def n_changes(self) -> int:
        """How often a rater's rating differs from the one in the row above."""
        return int(np.count_nonzero(np.diff(self.panel.table.to_numpy(), axis=0)))

    @property
    def _is_measured(self) -> bool:
        return self.panel.level == "interval"

    @property
    def _weights(self) -> Weights:
        return "quadratic" if self.panel.level == "ordinal" else None

    @property
    def _pair_names(self) -> list[tuple[str, str]]:
        raters = self.panel.raters
        return list(combinations(raters, 2)) if len(raters) <= MOST_RATERS_IN_PAIRS else []

    def cohen(self, first: str, second: str, weights: Weights = None) -> rl.CohenKappa:
        x, y = self.panel.table[first], self.panel.table[second]
        return rl.cohen_kappa(x, y, weights=weights, categories=self.panel.labels)

    def _coefficients(self) -> Iterator[Record]:
        """The one that best sums up this kind of panel comes first."""
        table, level = self.panel.table, self.panel.level
        alpha = rl.krippendorff_alpha(table, level=ALPHA_LEVELS.get(level, "nominal"))
        results: dict[str, rl.Result | None] = {}
        if len(self.panel.raters) == 2 and not self._is_measured:
            first, second = self.panel.raters
            if self._weights:
                results["weighted_kappa"] = self.cohen(first, second, self._weights)
            results["cohen_kappa"] = self.cohen(first, second)
            results["scott_pi"] = rl.scott_pi(table[first], table[second])
        else:
            if self.n_complete < 0.8 * alpha.n_items:  # the others would drop too much
                results["krippendorff_alpha"] = alpha
            if level in ("ordinal", "interval"):
                results["icc"] = self.icc
            results |= {"fleiss_kappa": self.fleiss, "mean_pairwise_kappa": self.pairwise}
        results |= {"krippendorff_alpha": alpha, "icc": self.icc}
        if level in ("binary", "nominal"):
            results["gwet_ac1"] = rl.gwet_ac1(table, categories=self.panel.labels)
        for key, result in results.items():
            if result is not None:
                yield _coefficient(key, result)

    def _serial(self) -> Iterator[Record]:
        for (first, second), result in self.shuffles.items():
            agreement = {"p_o": result.p_o, "p_e": result.p_e, "kappa": result.value}
            yield {"pair": [first, second], **agreement, "p_value": result.p_value}

    def _raters(self) -> Iterator[Record]:
        table, labels = self.panel.table, self.panel.labels
        compared = 2 < len(self.panel.raters) <= MOST_RATERS_COMPARED
        means = self.pairwise.rater_means() if self.pairwise and compared else None
        without = rl.leave_one_out(table) if self.icc and compared else None
        for rater in self.panel.raters:
            ratings = table[rater].dropna().to_numpy()
            record: Record = {"rater": rater, "n_items": len(ratings)}
            if not self._is_measured and len(labels) <= MOST_CATEGORIES_COUNTED:
                record["counts"] = {name: int((ratings == at).sum()) for at, name in labels.items()}
            if self.panel.level in ("ordinal", "interval"):
                record |= {"mean": ratings.mean(), "sd": table[rater].std()}
            if means is not None:
                record["mean_kappa"] = means[rater]
            if without is not None:
                record["icc_without"] = without.at[rater, "icc"]
                record["rater_p_without"] = without.at[rater, "rater_p_value"]
            yield record

    def _pairs(self) -> Iterator[Record]:
        if self.pairwise is None:
            return
        shared = self.pairwise.shared_items
        for first, second in self._pair_names:
            if shared.at[first, second]:
                result = self.cohen(first, second, self._weights)
                yield {
                    "pair": [first, second],
                    "n_items": result.n_items,
                    "p_o": result.p_o,
                    "p_e": result.p_e,
                    "kappa": result.value,
                    "interval": result.confidence_interval(),
                    **({} if self._weights else {"pabak": result.pabak}),
                    "label": rl.interpret(result.value),
                }

    def _prevalence(self) -> Iterator[Record]:
        if self.panel.level != "binary" or self.fleiss is None or self.fleiss.p_o == 1:
            return
        for prevalence in PREVALENCES:
            kappa = rl.kappa_at_prevalence(self.fleiss.p_o, prevalence)
            if not math.isnan(kappa):
                what_if = {"prevalence": prevalence, "p_o": self.fleiss.p_o, "kappa": kappa}
                yield {**what_if, "label": rl.interpret(kappa)}

    def _categories(self) -> list[Record]:
        if self.fleiss is None or self.panel.level == "binary":
            return []
        rows = self.fleiss.by_category.itertuples(name=None)
        return [
            {"category": self.panel.labels[at], "kappa": k, "p_value": p, "label": rl.interpret(k)}
            for at, k, _, p in rows
        ]

    def _variance(self) -> list[Record]:
        if (icc := self.icc) is None:
            return []
        total = (icc.var_items + icc.var_raters + icc.var_error) or math.nan
        sources = [
            ("items", icc.f_test.df_effect, icc.ms_items, icc.var_items, icc.f_test),
            ("raters", icc.rater_f_test.df_effect, icc.ms_raters, icc.var_raters, icc.rater_f_test),
            ("error", icc.f_test.df_error, icc.ms_error, icc.var_error, None),
        ]
        return [
            {
                "source": source,
                "df": df,
                "mean_square": mean_square,
                "f": test and test.f,
                "p_value": test and test.p_value,
                "variance": variance,
                "share": variance / total,
            }
            for source, df, mean_square, variance, test in sources
        ]

    def _icc_forms(self) -> list[Record]:
        if self.icc is None:
            return []
        forms = rl.icc_forms(self.panel.table)
        return [
            {
                "form": name,
                **{key: row[key] for key in ("model", "type", "unit", "icc")},
                "interval": (row["low"], row["high"]),
                "p_value": row["p_value"],
            }
            for name, row in forms.iterrows()
        ]


def _coefficient(key: str, result: rl.Result) -> Record:
    return {
        "key": key,
        "statistic": result.name,
        "value": result.value,
        "interval": result.confidence_interval()
        if isinstance(result, rl.CohenKappa | rl.ICC)
        else None,
        "p_value": getattr(result, "p_value", None),
        "n_items": result.n_items,
        "label": rl.interpret(result.value, "koo-li" if key == "icc" else "landis-koch"),
        "why_undefined": result.why_undefined,
    }
