"""From a belief to a decision: above, sample, forecast and difference."""

import pickle
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesnotes as bn
from tests.examples import RAIN

from .test_rates import COIN, EURO, believing, on_grid

FINE = bn.rate_table("Stayed", "Left", points=10_001)
A, B = FINE.update({"Stayed": 8502, "Left": 36198}), FINE.update({"Stayed": 8279, "Left": 37210})
WEIGHTS = st.dictionaries(st.integers(-20, 20), st.integers(1, 4), min_size=1, max_size=6)


def in_tenths(weights):
    """Exact beliefs by number of tenths, and a table whose hypotheses have float error."""
    exact = {h: Fraction(weight, sum(weights.values())) for h, weight in weights.items()}
    return exact, believing({h * 0.1: p for h, p in exact.items()})


@pytest.mark.parametrize("points", [10_001, 7_777])
def test_the_difference_between_two_large_groups(points):
    second = bn.rate_table("Stayed", "Left", points).update({"Stayed": 8279, "Left": 37210})
    gap = bn.difference(A, second)
    assert gap.mean() == pytest.approx(8503 / 44702 - 8280 / 45491)
    assert gap.interval(0.95) == pytest.approx((0.0031, 0.0133), abs=5e-5)
    assert round(gap.above(0), 3) == 0.999
    assert repr(pickle.loads(pickle.dumps(gap))) == repr(gap)


@given(WEIGHTS, WEIGHTS, st.integers(-20, 20), st.integers(1, 19))
def test_a_difference_is_that_of_all_the_pairs(first, second, number, twentieths):
    (ours, a), (theirs, b), pairs = in_tenths(first), in_tenths(second), {}
    for x, p in ours.items():
        for y, q in theirs.items():
            pairs[x - y] = pairs.get(x - y, 0) + p * q
    gap, exact = bn.difference(a, b), believing(pairs)
    assert gap.above(number / 10) == pytest.approx(sum(p for d, p in pairs.items() if d > number))
    assert a.above(number / 10) == pytest.approx(sum(p for x, p in ours.items() if x > number))
    assert gap.interval(twentieths / 20) == tuple(
        end / 10 for end in exact.interval(twentieths / 20)
    )
    assert gap.mean() == pytest.approx(exact.mean() / 10, abs=1e-12)
    assert set(gap.sample(20, 0)) <= {d / 10 for d in pairs}
    [curve] = gap._curves().curves
    assert np.exp(curve.logs).sum() == pytest.approx(1, abs=1e-3)


def test_a_difference_needs_no_table_of_all_the_pairs():
    table = bn.rate_table("H", "T", 20_001)
    tracemalloc.start()
    gap = bn.difference(table, table)
    interval, peak = gap.interval(0.75), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert interval == pytest.approx((-0.5, 0.5), abs=1e-4)
    assert peak < 50 * 8 * 20_001


def test_a_tie_does_not_count():
    dice = believing({4: 0.5, 6: 0.3, 8: 0.2})
    assert (dice.above(6), dice.above(3), dice.above(8)) == (0.2, 1, 0)
    assert bn.difference(dice, dice).above(0) == pytest.approx((1 - 0.38) / 2)
    assert on_grid(np.arange(0, 1.01, 0.1)).above(0.3) == pytest.approx(7 / 11)
    euro = COIN.update(EURO)
    assert euro.above(0.5) == pytest.approx(euro.prior.loc[0.51:].sum())


def test_draws_follow_the_belief_and_the_seed():
    dice = believing({4: 0.5, 6: 0.3, 8: 0.2})
    draws = dice.sample(20_000, seed=1)
    assert np.bincount(draws)[4::2] / 20_000 == pytest.approx([0.5, 0.3, 0.2], abs=0.01)
    assert (draws == dice.sample(20_000, seed=1)).all()
    assert (draws != dice.sample(20_000, seed=2)).any()


def test_two_beliefs_give_unrelated_draws_with_one_seed():
    assert abs(np.corrcoef(A.sample(5000, 0), B.sample(5000, 0))[0, 1]) < 0.05
    spread = stats.beta(8503, 36199).std()
    assert bn.difference(A, A).sample(5000, 0).std() == pytest.approx(2**0.5 * spread, rel=0.05)


@pytest.mark.parametrize("n", [0, 10, 3000])
def test_a_rates_forecast_is_the_beta_binomial(n):
    forecast = bn.rate_table("Heads", "Tails", 2001).update(EURO).forecast("Heads", n)
    expected = stats.betabinom(n, 141, 111).pmf(range(n + 1))
    assert forecast.index.tolist() == list(range(n + 1))
    np.testing.assert_allclose(forecast, expected, atol=1e-10)


def test_any_table_has_a_forecast():
    assert COIN.update(EURO).forecast("Heads", 10).round(3)[[5, 6]].tolist() == [0.225, 0.238]
    assert RAIN.forecast("Umbrella", 2)[2] == pytest.approx(0.235 * 0.3**2 + 0.765 * 0.05**2)
    assert on_grid([0, 1]).forecast("Tails", 3).tolist() == pytest.approx([0.5, 0, 0, 0.5])


def test_the_interval_that_polack_and_others_published():
    share = bn.rate_table("Vaccine", "Placebo", 100_001, prior=stats.beta(0.700102, 1))
    ends = np.array(share.update({"Vaccine": 8, "Placebo": 162}).interval(0.95))
    efficacy = 1 - ends / (1 - ends) * 2.222 / 2.214
    assert efficacy.round(3).tolist() == [0.976, 0.903]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: RAIN.above(0), "finite numbers"),
        (lambda: RAIN.sample(3), "finite numbers"),
        (lambda: bn.difference(A, RAIN), "finite numbers"),
        (lambda: bn.difference(A.prior, B), "first belief has to be a Bayes table"),
        (lambda: bn.difference(A, bn.rate_table("Left", "Stayed")), "same order"),
        (lambda: A.above("5%"), "0.05 for 5%"),
        (lambda: bn.difference(A, B).above(np.nan), "one finite number"),
        (lambda: bn.difference(A, B).interval(95), "0.9 for 90%"),
        (lambda: A.sample(-1), "number of draws"),
        (lambda: A.sample(10**8 + 1), "number of draws"),
        (lambda: A.sample(5, seed=-1), "seed is a whole number"),
        (lambda: A.forecast("stayed", 3), "Did you mean 'Stayed'"),
        (lambda: A.forecast("Stayed", 2.5), "whole number"),
        (lambda: bn.rate_table("H", "T", 100_001).forecast("H", 10**6), "takes too long"),
    ],
)
def test_a_bad_question(ask, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ask()


@pytest.mark.parametrize(("shift", "stretch"), [(3, 1), (0, 2)])
def test_another_mean_or_another_spread_alone_gives_unrelated_draws(shift, stretch):
    first = believing({999: 0.5, 1001: 0.5})
    second = believing({1000 + shift - stretch: 0.5, 1000 + shift + stretch: 0.5})
    assert abs(np.corrcoef(first.sample(2000, 0), second.sample(2000, 0))[0, 1]) < 0.1


def test_float_error_in_a_belief_changes_no_draw():
    typed, computed = (believing({0: 1 - p, 1: p}) for p in (0.3, 0.3 + 1e-15))
    assert typed.sample(50, 0).tolist() == computed.sample(50, seed=0).tolist()
    gap = bn.difference(typed, typed)
    assert (
        gap.sample(50, 0).tolist() == gap.sample(50, seed=0).tolist() != gap.sample(50, 1).tolist()
    )


def test_a_seed_has_32_bits():
    assert len(A.sample(3, seed=2**32 - 1)) == 3
    with pytest.raises(ValueError, match="seed is a whole number from 0 to 4,294,967,295"):
        A.sample(3, seed=2**32)


def test_a_forecast_may_be_as_large_as_its_limit(monkeypatch):
    monkeypatch.setattr("bayesnotes.belief._quantity.MOST_FORECAST_TERMS", 6)
    assert RAIN.forecast("Umbrella", 3).sum() == pytest.approx(1)
    with pytest.raises(ValueError, match="takes too long"):
        RAIN.forecast("Umbrella", 4)


def test_a_long_forecast_is_not_refused_for_counts_that_cannot_happen():
    # Every pair of a rate and a count would be too many.
    rare = on_grid(np.linspace(0, 0.001, 401))
    forecast = rare.forecast("Heads", 10**6)
    assert forecast.to_numpy() @ forecast.index.to_numpy() == pytest.approx(500)


def test_the_forecast_of_what_is_certain_or_impossible():
    # Added up in floats, this likelihood is a little above 1.
    table = bn.BayesTable({"a": 1}, {"a": {"always": 0.2 + 0.4 + 0.3 + 0.1, "never": 0}})
    assert table.forecast("always", 2).tolist() == pytest.approx([0, 0, 1])
    assert table.forecast("never", 2).tolist() == pytest.approx([1, 0, 0])


def test_a_typed_number_ties_with_the_lowest_hypothesis_too():
    assert believing({0.1 * 3: 0.25, 1: 0.75}).above(0.3) == 0.75


def test_draws_from_a_prior_that_adds_up_to_1_only_as_nearly_as_float32_can():
    table = believing(dict.fromkeys(range(600), np.float32(0.001666667)))
    assert table.sample(1000, seed=0).mean() == pytest.approx(299.5, abs=25)


def test_a_difference_and_its_first_belief_give_unrelated_draws_with_one_seed():
    assert abs(np.corrcoef(A.sample(5000, 0), bn.difference(A, B).sample(5000, 0))[0, 1]) < 0.1


def test_the_ends_of_a_grids_interval_print_as_plain_numbers():
    # Five of the 101 even rates fit into each tail.
    assert repr(COIN.interval(0.9)) == "(0.05, 0.95)"
