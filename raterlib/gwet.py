"""Gwet's AC1."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._arithmetic import beyond_chance
from ._coding import encode
from ._counting import agreeing_pairs, category_counts
from ._inputs import Table, from_table
from .result import Agreement


def gwet_ac1(table: Table, *, categories: Iterable[Any] | None = None) -> Agreement:
    """How much does a panel agree, on a scale that stays high when one category is rare?

    p_o is each item's share of agreeing pairs, averaged over the items with two or more ratings.
    p_e = sum of s(1 - s) / (k - 1), where s is a category's mean share of an item's ratings and
    k is the number of categories (Gwet 2008). Every rating counts, so only unrated items are
    dropped. With one category AC1 is NaN, unless `categories` lists the unused ones too.

    >>> round(gwet_ac1([[0, 0]] * 18 + [[0, 1], [1, 0]]).value, 3)
    0.89
    """
    coded = encode(from_table(table), categories)
    counts = category_counts(coded)
    sizes, agreeing = agreeing_pairs(counts)
    paired = sizes > 1
    p_o = float(np.mean(agreeing[paired] / (sizes * (sizes - 1))[paired]))
    items = int(np.count_nonzero(sizes))
    shares = counts @ (1 / np.maximum(sizes, 1)) / items
    p_e = float(shares @ (1 - shares)) / (len(shares) - 1) if len(shares) > 1 else 1.0
    return Agreement("Gwet's AC1", beyond_chance(p_o, p_e), items, len(sizes) - items, p_o, p_e)
