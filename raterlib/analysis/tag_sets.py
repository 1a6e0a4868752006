"""Ratings that are sets of tags, in which the order of the tags means nothing."""

import re
from collections.abc import Sequence

from raterlib.tables.columns import Value
from raterlib.tables.tidy import label_key

MOST_LABELS = 5_000
SEPARATORS = (r"[|;]", r"[,+/&]", r"\s")


def merge_tag_sets(labels: Sequence[Value]) -> list[Value] | None:
    """The labels with one spelling for each set, or None if they are not sets of tags.

    They are sets if some are made wholly of others. That tells `cost speed`, beside `cost` and
    `speed`, from `very good`, and from a ranking such as `a b c`.
    """
    if len(labels) > MOST_LABELS or str not in map(type, labels):
        return None
    for separator in SEPARATORS:
        sets = [_tags(label, separator) for label in labels]
        alone = {tag for tags in sets if len(tags) == 1 for tag in tags}
        several = [tags for tags in sets if len(tags) > 1]
        is_reordered = len(set(several)) < len(several) and len(set(map(len, sets))) > 1
        if any(tags <= alone for tags in several) or (is_reordered and separator != r"\s"):
            spellings: dict[frozenset[str], Value] = {}
            return [spellings.setdefault(tags, x) for tags, x in zip(sets, labels, strict=True)]
    return None


def _tags(label: Value, separator: str) -> frozenset[str]:
    text = label if isinstance(label, str) else f"{label:.12g}"
    if text.startswith(("[", "{")):
        text = re.sub(r"""[\[\]{}"']""", "", text)
    return frozenset(filter(None, map(label_key, re.split(separator, text)))) or frozenset([text])
