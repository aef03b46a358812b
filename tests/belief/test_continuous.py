"""Beliefs with a density: their heights, draws and forecasts."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

import bayesnotes as bn
from bayesnotes.belief import _quantity
from bayesnotes.belief._continuous import FromSciPy


@pytest.mark.parametrize(("hits", "misses", "low", "high"), [(3, 2, 0, 1), (30, 70, 0.05, 0.7)])
def test_the_plot_of_an_integral_is_its_density(hits, misses, low, high):
    # The arcsine is Beta(½, ½). It is infinite at 0 and 1, where the likelihood is 0.
    table = bn.rate_table("H", "T", between=(low, high), prior=stats.arcsine())
    ax = table.update({"H": hits, "T": misses}).plot(ax=Figure().subplots())
    rates, heights = ax.lines[0].get_data()
    right = stats.beta.pdf(rates, hits + 0.5, misses + 0.5)
    np.testing.assert_allclose(heights, right, rtol=1e-4, atol=1e-12)


def test_an_infinite_density_is_cut_at_the_same_point_on_any_scale():
    shares = np.array([0, 2.0**-20, 0.25, 0.5])
    wide = FromSciPy(stats.beta(0.5, 2)).log_heights(shares)
    narrow = FromSciPy(stats.beta(0.5, 2, loc=0.5, scale=1 / 64)).log_heights(0.5 + shares / 64)
    assert np.isfinite(wide).all()
    np.testing.assert_allclose(np.exp(narrow), 64 * np.exp(wide))


def test_no_rate_lies_outside_0_and_1():
    coin = bn.rate_table("H", "T").update("H")
    assert (coin.above(-0.5), coin.above(1.5)) == (1, 0)


@pytest.mark.parametrize(
    "pair",
    [
        (stats.norm(0.4, 1e-7), stats.norm(0.4 + 1e-7, 1e-7)),
        (stats.norm(0, 1), stats.norm(0, 2)),
    ],
    ids=["moved", "widened"],
)
def test_one_seed_gives_unrelated_draws_from_beliefs_that_are_much_alike(pair):
    draws = [FromSciPy(one).sample(10_000, seed=0) for one in pair]
    assert abs(np.corrcoef(*draws)[0, 1]) < 0.05


def test_a_long_forecast_whose_chances_span_more_than_floats_do():
    found = bn.rate_table("H", "T").update({"H": 700, "T": 300}).forecast("H", 5000)
    right = stats.betabinom.pmf(np.arange(5001), 5000, 701, 301)
    np.testing.assert_allclose(found, right, rtol=1e-6, atol=1e-100)


def test_the_longest_forecast_is_within_reach_of_an_integral(monkeypatch):
    # The work grows in step with n, so a fiftieth of both limits stands for the whole.
    monkeypatch.setattr(_quantity, "MOST_FORECAST_TERMS", _quantity.MOST_FORECAST_TERMS // 50)
    n = _quantity.MOST_FORECAST // 50
    found = bn.rate_table("H", "T", prior=stats.uniform).forecast("H", n)
    np.testing.assert_allclose(found, 1 / (n + 1), rtol=1e-4)


@pytest.mark.parametrize(
    "belief",
    [stats.norm(np.inf), stats.norm(-np.inf), stats.norm(0, np.inf), stats.uniform(np.inf)],
)
def test_an_infinite_centre_or_width_is_refused(belief):
    with pytest.raises(ValueError, match="prior's parameters are not valid"):
        bn.rate_table("H", "T", prior=belief)
    with pytest.raises(ValueError, match="first belief's parameters are not valid"):
        bn.difference(belief, stats.norm())
