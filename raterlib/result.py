"""What every result has, and how it prints in a terminal and a notebook."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, ClassVar, Literal, TypeVar

from ._arithmetic import beyond_chance, t_quantile, upper_quantile
from ._inputs import check_choice
from ._spread import Spread

Method = Literal["score", "wald", "f"]
Kind = TypeVar("Kind", bound="Agreement")

NO_INTERVAL = (math.nan, math.nan)


def format_number(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.3f}"


def format_amount(value: float) -> str:
    """A number in the ratings' own units, which may be very small or very large."""
    return f"{value:.3g}" if 0 < abs(value) < 0.1 or abs(value) >= 1e9 else format_number(value)


def format_p(p_value: float) -> str:
    return "< 0.001" if p_value < 0.001 else format_number(p_value)


def format_interval(low: float, high: float, show: Callable[[float], str] = format_number) -> str:
    return f"{show(low)} to {show(high)}" if low < high else "undefined"


@dataclass(frozen=True, repr=False, eq=False)
class Result(ABC):
    """A statistic, with the number of items that it used and that it dropped as incomplete."""

    name: str
    value: float
    n_items: int
    n_dropped: int

    @property
    def why_undefined(self) -> str | None:
        """The reason that `value` is NaN, or None if it is a number."""
        return self._reason() if math.isnan(self.value) else None

    def _reason(self) -> str:
        return "every rating is in the same category, so chance explains all of the agreement"

    @abstractmethod
    def _details(self) -> dict[str, str]:
        """The lines under the headline."""

    def _format(self, value: float) -> str:
        return format_number(value)

    def _headline(self) -> str:
        if self.why_undefined:
            return f"{self.name} is undefined (NaN): {self.why_undefined}"
        return f"{self.name} = {self._format(self.value)}"

    def _rows(self) -> dict[str, str]:
        dropped = f" ({self.n_dropped:,} dropped for missing ratings)" if self.n_dropped else ""
        return {**self._details(), "items": f"{self.n_items:,}{dropped}"}

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        rows = self._rows()
        width = max(map(len, rows))
        lines = (f"  {label:<{width}}  {text}" for label, text in rows.items())
        return "\n".join([self._headline(), *lines])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align:left">{escape(label)}</td><td>{escape(text)}</td></tr>'
            for label, text in self._rows().items()
        )
        head = f'<tr><th colspan="2" style="text-align:left">{escape(self._headline())}</th></tr>'
        return f"<table><thead>{head}</thead><tbody>{rows}</tbody></table>"


class Estimate(Result):
    """A result with an interval. It treats the items as a random sample of independent items.

    `interval_methods` has each method that suits the statistic, with the name to report it by.
    The first is the default, and the second is the one that other tools print.
    """

    interval_methods: ClassVar[dict[Method, str]] = {"score": "score", "wald": "Wald"}

    def confidence_interval(
        self, confidence: float = 0.95, *, method: Method = "score"
    ) -> tuple[float, float]:
        """The two-sided interval. If the data allow none, `why_no_interval` gives the reason."""
        check_choice("method", method, tuple(self.interval_methods))
        quantile = upper_quantile(confidence)
        if math.isnan(self.value) or self.n_items < 2:
            return NO_INTERVAL
        return self._interval(quantile, method)

    @property
    def why_no_interval(self) -> str | None:
        """The reason that there is no interval with any width, or None if there is one."""
        low, high = self.confidence_interval()
        return None if low < high else self.why_undefined or self._reason_for_no_interval()

    @abstractmethod
    def _interval(self, quantile: float, method: Method) -> tuple[float, float]: ...

    def _reason_for_no_interval(self) -> str:
        return "one item with two ratings cannot show how much agreement varies"

    def _rows(self) -> dict[str, str]:
        if self.why_undefined:
            return super()._rows()
        low, high = self.confidence_interval()
        interval = f"{format_interval(low, high, self._format)} ({self.interval_methods['score']})"
        shown = interval if low < high else f"none: {self._reason_for_no_interval()}"
        return {"95% interval": shown, **super()._rows()}


class Coefficient(Estimate):
    """Agreement corrected for chance. Its `se` and interval are worked out only when asked for."""

    @property
    def se(self) -> float:
        """The large-sample standard error. In a small sample it can be 0: use the interval."""
        return math.nan if math.isnan(self.value) else self._spread.se

    @cached_property
    def _spread(self) -> Spread:
        return self._measure_spread()

    @abstractmethod
    def _measure_spread(self) -> Spread: ...

    def _interval(self, quantile: float, method: Method) -> tuple[float, float]:
        if method == "wald":
            reach = t_quantile(self.n_items - 1, quantile) * self.se
            return self.value - reach, min(self.value + reach, 1.0)
        least, most = self._spread.loss_interval(quantile)
        if math.isnan(least):
            return NO_INTERVAL
        # Alpha corrects for small samples, so its value lies a little above 1 - loss.
        return min(1 - most, self.value), max(1 - least, self.value)


@dataclass(frozen=True, repr=False, eq=False)
class Agreement(Result):
    """A coefficient of the form (p_o - p_e) / (1 - p_e): observed agreement beyond chance."""

    p_o: float
    p_e: float

    @classmethod
    def _of(
        cls: type[Kind], name: str, terms: Sequence[float], n_items: int, n_given: int, **more: Any
    ) -> Kind:
        """From observed, chance and perfect agreement on any common scale."""
        observed, chance, perfect = map(float, terms)
        value = beyond_chance(observed, chance, perfect)
        p_o, p_e = observed / perfect, chance / perfect
        return cls(name, value, n_items, n_given - n_items, p_o, p_e, **more)

    def _details(self) -> dict[str, str]:
        return {
            "observed agreement": format_number(self.p_o),
            "chance agreement": format_number(self.p_e),
        }
