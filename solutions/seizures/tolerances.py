"""How far a correct student's Monte Carlo estimates may lie from the key's."""

import math

import raterlib

# The notebook states these two numbers, so change it when you change them.
SHUFFLES = 500
STANDARD_ERRORS = 6
# The key is an estimate too. With this many shuffles its standard error is 0.22 of a student's,
# so the limit lies 5.8 of their combined standard errors away. A normal estimate would miss that
# about once in 100 million times.
KEY_SHUFFLES = 10_000
LEAST = 0.001


class Tolerances:
    """The limits for a student's `chance`, `sd` and `kappa`, on one recording."""

    def __init__(self, key: raterlib.RunPermutationKappa) -> None:
        sd = key.agreement_sd
        squares = (key.null_agreement - key.p_e) ** 2
        reach = STANDARD_ERRORS / math.sqrt(SHUFFLES)
        self.kurtosis = float((squares * squares).mean()) / sd**4
        self.chance = max(reach * sd, LEAST)
        # The variance is the mean of the squares, so it has a standard error like any mean. Its
        # root strays further below the truth than above, so the lower side sets the limit.
        lowest_variance = max(sd**2 - reach * float(squares.std()), 0)
        self.sd = sd - math.sqrt(lowest_variance) + LEAST
        # Kappa moves furthest when p_e is too high, so that side sets its limit.
        room = 1 - key.p_e - self.chance
        lowest_kappa = 1 - (1 - key.p_o) / room if room > 0 else -math.inf
        self.kappa = max(key.value - lowest_kappa, LEAST)
