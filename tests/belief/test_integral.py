"""The numerical integral, on curves whose areas have a formula."""

import numpy as np
import pytest
from scipy import special, stats

import bayesnotes as bn
from bayesnotes.belief._integral import Integral

NONE = np.array([])


def stretched_beta(a, b, low=0.25, high=0.75):
    def log_joint(rates):
        return (a - 1) * np.log(rates - low) + (b - 1) * np.log(high - rates)

    return Integral(log_joint, (low, high), NONE, NONE)


def with_a_budget(log_joint, rates_left):
    """The same function, which fails the test once it has been asked about so many rates."""

    def counted(rates):
        nonlocal rates_left
        rates_left -= len(rates)
        assert rates_left >= 0, "The cells are split on and on."
        return log_joint(rates)

    return counted


@pytest.mark.parametrize(("a", "b"), [(0.05, 0.02), (0.02, 0.05), (2, 3)])
@pytest.mark.parametrize("distance", [2.0**-50, 2.0**-44, 2.0**-30, 0.125])
def test_the_belief_is_right_up_to_the_last_floats_before_each_end(a, b, distance):
    belief = stretched_beta(a, b)
    below, above = special.betainc([a, b], [b, a], 2 * distance)
    assert belief.below(0.25 + distance) == pytest.approx(below, rel=5e-4, abs=0)
    assert belief.above(0.75 - distance) == pytest.approx(above, rel=5e-4, abs=0)
    assert belief.with_below(below) - 0.25 == pytest.approx(distance, rel=0.01, abs=0)
    assert 0.75 - belief.with_above(above) == pytest.approx(distance, rel=0.01, abs=0)


@pytest.mark.parametrize("a", range(1, 9))
def test_the_whole_belief_is_no_more_than_1_and_lies_between_the_ends(a):
    belief = stretched_beta(a, 3)
    for whole in (belief.below(1), belief.above(0)):
        assert 1 - 1e-12 < whole <= 1
    assert 0.74 < belief.with_below(1.0) <= 0.75 and 0.25 <= belief.with_above(1.0) < 0.3


def test_rates_near_0_can_be_far_smaller_than_the_gaps_between_floats_near_1():
    prior = stats.lognorm(2, scale=1e-20)
    ends = bn.rate_table("H", "T", prior=prior).interval(0.9)
    assert ends == pytest.approx(prior.interval(0.9), rel=1e-3, abs=0)


@pytest.mark.parametrize("width", [2e-14, 1e-13, 1e-11])
def test_a_range_that_holds_only_a_few_floats(width):
    table = bn.rate_table("H", "T", between=(0.5, 0.5 + width))
    shares = (np.array([table.mean(), *table.interval(0.9)]) - 0.5) / width
    assert shares == pytest.approx([0.5, 0.05, 0.95], abs=0.02)


def test_the_float_error_of_huge_logarithms_is_not_taken_for_a_bend():
    # A constant factor changes no belief. This one leaves the logarithms three decimals.
    log_joint = with_a_budget(lambda rates: np.log(rates) - 1e13, 20_000)
    belief = Integral(log_joint, (0, 1), NONE, NONE)
    assert belief.below(0.5) == pytest.approx(0.25, abs=0.005)


def test_a_jump_is_followed_down_to_two_neighbouring_floats_and_no_further():
    # Of 200 steps, every other one has no belief. Each is 2**20 floats wide.
    step = 2.0**-33

    def log_joint(rates):
        return np.where((rates - 0.5) // step % 2, -np.inf, 0)

    middles = 0.5 + step * np.arange(0.5, 200)
    belief = Integral(with_a_budget(log_joint, 300_000), (0.5, 0.5 + 200 * step), NONE, middles)
    assert belief.below(0.5 + 51 * step) == pytest.approx(0.26, abs=1e-4)


def test_each_cell_is_split_into_parts_that_are_equally_wide_in_log_odds():
    def rates(*odds):
        return np.array(odds) / (1 + np.array(odds))

    starts, ends = stretched_beta(1, 1, 0, 1)._split(rates(1, 9), rates(4, 243), np.array([2, 3]))
    np.testing.assert_allclose(starts, rates(1, 2, 9, 27, 81))
    np.testing.assert_allclose(ends, rates(2, 4, 27, 81, 243))
