import numpy as np
import pandas as pd
import pytest
from pytest import approx

import raterlib as rl

pytestmark = pytest.mark.filterwarnings("error")

X, Y = np.array([9, 6, 8, 7, 10, 6]), np.array([8, 2, 8, 6, 9, 7])


def test_the_bias_the_limits_and_their_intervals_match_r():
    """From R 4.5.3: t.test(d), and mean(d) + sd(d) / sqrt(6) * qt(p, 5, 1.96 * sqrt(6))."""
    result = rl.bland_altman(X, Y)
    assert (result.value, result.sd) == approx((1, 1.673320053))
    assert result.limits == approx((1 - 1.96 * 1.673320053, 1 + 1.96 * 1.673320053))
    assert result.confidence_interval() == approx((-0.7560417006, 2.7560417006))
    lower, upper = result.limit_intervals()
    assert upper == approx((2.658598792, 9.552278097))
    assert lower == approx((2 - 9.552278097, 2 - 2.658598792))
    assert rl.bland_altman(X, Y, multiplier=2).limits[1] == approx(1 + 2 * 1.673320053)


def test_unsigned_readings_do_not_wrap_round():
    assert rl.bland_altman(Y.astype(np.uint8), X.astype(np.uint8)).value == -1


def test_points_keep_their_labels_when_an_item_is_dropped():
    table = pd.DataFrame({"old": [4, None, 8, 5], "new": [2, 1, 9, 5]}, [*"abcd"], dtype="Int64")
    result = rl.bland_altman(table["old"], table["new"])
    assert result.points.to_dict("list") == {"mean": [3, 8.5, 5], "difference": [2, -1, 0]}
    assert (result.points.index.tolist(), result.n_dropped) == ([*"acd"], 1)
    assert str(result).startswith("Bias (old - new) = 0.333")


def test_small_units_stay_readable():
    assert "Bias (x - y) = 1e-06" in str(rl.bland_altman(X * 1e-6, Y * 1e-6))


def test_equal_differences_give_no_interval_and_the_reason():
    result = rl.bland_altman([0.2, 0.8, 1.4], [0.1, 0.7, 1.3])
    assert result.sd == 0
    assert np.isnan([result.confidence_interval(), *result.limit_intervals()]).all()
    assert "none: every difference is the same" in str(result)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rl.bland_altman([1, 2], [1, None]), "at least two items"),
        (lambda: rl.bland_altman([1, "high"], [1, 2]), "needs numbers, but one rating is 'high'"),
        (lambda: rl.bland_altman([1, np.inf], [1, 2]), "infinite"),
        (lambda: rl.bland_altman(X, Y, multiplier=0), "positive"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
