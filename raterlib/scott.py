"""Scott's pi."""

from ._arithmetic import beyond_chance
from ._coding import encode
from ._counting import cross_table
from ._inputs import Column, from_pair
from .cohen import agreement_terms
from .result import Agreement


def scott_pi(x: Column, y: Column) -> Agreement:
    """How much do two raters agree beyond chance, if they share one set of habits?

    Like Cohen's kappa, but p_e sums the squares of the categories' pooled shares (Scott 1955).
    Items that either rater left unrated are dropped.

    >>> result = scott_pi([1, 1, 0, 0], [1, 0, 0, 0])
    >>> result.p_e, round(result.value, 3)
    (0.53125, 0.467)
    """
    counts, coded = cross_table(encode(from_pair(x, y)))
    # Counting each item both ways round pools the two raters' margins.
    observed, chance, perfect = map(float, agreement_terms(counts + counts.T, None))
    n = int(counts.sum())
    return Agreement(
        name="Scott's pi",
        value=beyond_chance(observed, chance, perfect),
        n_items=n,
        n_dropped=coded.codes.shape[1] - n,
        p_o=observed / perfect,
        p_e=chance / perfect,
    )
