"""Without points=, every rate is a hypothesis. The right values are SciPy's."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import integrate, optimize, stats

import bayesnotes as bn
from tests.versions import needs

BILLION = 10**9


def rate(hits, tries, **options):
    return bn.rate_table("H", "T", **options).update({"H": hits, "T": tries - hits})


def assert_same_belief(table, right):
    close = {"abs": 1e-4 * right.std(), "rel": 0}
    assert table.mean() == pytest.approx(right.mean(), **close)
    assert table.interval(0.95) == pytest.approx(right.interval(0.95), **close)
    for number in right.isf([0.9, 0.5, 0.1]):
        assert table.above(number) == pytest.approx(right.sf(number), rel=3e-4)


def test_the_first_call_is_right():
    deaths, none = rate(30, 10_000), rate(0, 50)
    assert deaths.mean() == pytest.approx(0.003099, abs=5e-7)
    assert deaths.interval(0.95) == pytest.approx((0.002107, 0.004280), abs=5e-7)
    assert none.mean() == pytest.approx(0.01923, abs=5e-6)
    assert none.forecast("H", 100)[0] == none.forecast("T", 100)[100]
    assert none.forecast("H", 100)[0] == pytest.approx(0.3377, abs=5e-5)


@pytest.mark.parametrize(
    ("prior", "a", "b"),
    [
        (None, 1, 1),
        (stats.beta(0.5, b=3), 0.5, 3),
        # These are Beta curves under other names, so they are integrated.
        (stats.uniform, 1, 1),
        (stats.arcsine(), 0.5, 0.5),
        (stats.powerlaw(0.05), 0.05, 1),
        (stats.triang(0), 1, 2),
    ],
)
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 9), st.integers(0, 9), st.integers(1, 3))
def test_any_counts_give_scipys_beta(prior, a, b, hit_digits, miss_digits, factor):
    hits, misses = factor * 10**hit_digits - 1, 10**miss_digits - 1
    right = stats.beta(1.0 * a + hits, 1e-12 + b + misses)  # The next test explains the 1e-12.
    assert_same_belief(rate(hits, hits + misses, prior=prior), right)


@pytest.mark.parametrize("tries", [10**8, BILLION])
def test_the_count_at_which_scipys_own_quantiles_fail(tries):
    ends = rate(999, tries).interval()
    assert stats.beta.cdf(ends, 1000, tries - 998) == pytest.approx([0.05, 0.95])


def test_a_narrow_prior_and_far_data_meet_in_between():
    # The joint peaks where the two logarithms' slopes cancel, and is a bell there.
    def slope(r):
        return (0.5 - r) / 1e-10 + 0.1 * BILLION / r - 0.9 * BILLION / (1 - r)

    peak = optimize.brentq(slope, 0.1, 0.5, xtol=1e-15)
    width = (1e10 + 0.1 * BILLION / peak**2 + 0.9 * BILLION / (1 - peak) ** 2) ** -0.5
    table = rate(BILLION // 10, BILLION, prior=stats.norm(0.5, 1e-5))
    assert_same_belief(table, stats.norm(peak, width))


@pytest.mark.parametrize(
    "prior",
    [
        stats.norm(0.4, 1e-7),
        stats.beta(0.3, 0.3, loc=0.2, scale=0.5),
        stats.rv_histogram(([1, 0, 5], [0.1, 0.2, 0.333, 0.5]), density=True)(),
        stats.loguniform(1e-9, 0.1),
        stats.gamma(0.2, scale=0.001),
    ],
)
def test_before_any_observation_the_belief_is_the_prior(prior):
    assert_same_belief(rate(0, 0, prior=prior), prior)


def test_enough_data_find_a_narrow_range_that_the_prior_all_but_rules_out():
    prior = stats.rv_histogram(([1, 0, 1e-20, 0], [0.1, 0.2, 0.3012, 0.3014, 0.5]), density=True)
    hits = 301_300_000
    assert_same_belief(rate(hits, BILLION, prior=prior()), stats.beta(hits + 1, BILLION - hits + 1))


def test_a_prior_that_is_infinite_where_the_data_rule_the_rate_out():
    table = rate(3, 203, prior=stats.beta(0.5, 0.5), between=(0, 0.5))
    assert_same_belief(table, stats.beta(3.5, 200.5))


def test_a_prior_that_only_touches_the_range_is_refused():
    with pytest.raises(ValueError, match="no probability to rates from 0.0 to 0.5"):
        rate(0, 0, prior=stats.uniform(0.5, 0.5), between=(0, 0.5))


def test_scipys_newer_distributions_and_a_spike():
    needs("scipy", "1.15", "has no Mixture")
    spike = stats.Mixture([stats.Normal(mu=0.5, sigma=1e-8), stats.Uniform(a=0, b=1)])
    table = rate(140, 250, prior=spike)
    fair = table.above(0.499999) - table.above(0.500001)
    assert (1 - fair) / fair == pytest.approx(0.477, abs=5e-4)
    assert table.sample(10_000, seed=0).mean() == pytest.approx(table.mean(), abs=0.002)


@pytest.mark.filterwarnings("ignore:The belief piles up")
@pytest.mark.parametrize("prior", [None, stats.beta(0.5, 2), stats.cauchy(0.3, 0.05)])
@pytest.mark.parametrize(("hits", "tries"), [(0, 0), (7, 31), (90, 100)])
def test_between_cuts_the_belief(prior, hits, tries):
    def joint(r):
        return (prior or stats.uniform).pdf(r) * stats.binom.pmf(hits, tries, r)

    def area(f, low=0.1):
        return integrate.quad(f, low, 0.45, epsabs=0)[0]

    table, total = rate(hits, tries, prior=prior, between=(0.1, 0.45)), area(joint)
    assert table.mean() == pytest.approx(area(lambda r: r * joint(r)) / total)
    assert area(joint, table.interval()[1]) / total == pytest.approx(0.05, rel=1e-3)
    five = area(lambda r: stats.binom.pmf(5, 12, r) * joint(r)) / total
    assert table.forecast("H", 12)[5] == pytest.approx(five, rel=1e-5)


def test_a_pile_at_an_end_is_exact_and_is_named():
    table = rate(56 * BILLION // 100, BILLION, between=(0, 0.4))
    slope = BILLION * (0.56 / 0.4 - 0.44 / 0.6)
    with pytest.warns(UserWarning, match="piles up at 0.4,"):
        assert 0.4 - table.mean() == pytest.approx(1 / slope, rel=1e-3)


@pytest.mark.parametrize("prior", [None, stats.uniform])
@pytest.mark.parametrize(("hits", "tries", "n"), [(0, 0, 3000), (7, 31, 0), (300, 10**6, 10**4)])
def test_a_forecast_is_the_beta_binomial(prior, hits, tries, n):
    right = stats.betabinom.pmf(np.arange(n + 1), n, hits + 1, tries - hits + 1)
    found = rate(hits, tries, prior=prior).forecast("H", n)
    np.testing.assert_allclose(found, right, rtol=5e-4, atol=1e-10)


@pytest.mark.parametrize(
    ("hits", "tries"), [(0, 0), (1, 2), (7, 31), (3, 1000), (305_000_000, BILLION)]
)
def test_a_row_holds_the_belief_in_the_rates_nearest_to_it(hits, tries):
    table, edges = rate(hits, tries), np.clip(np.arange(-0.005, 1.01, 0.01), 0, 1)
    right = np.diff(stats.beta.cdf(edges, hits + 1, tries - hits + 1))
    assert table.prior.index.tolist() == [i / 100 for i in range(101)]
    np.testing.assert_allclose(table.prior, right, rtol=1e-5, atol=1e-12)
    joint = table.prior * table.likelihood["H"]
    np.testing.assert_allclose(table.joint["H"], joint)
    np.testing.assert_allclose(table.posterior("H"), joint / joint.sum(), rtol=1e-5, atol=1e-300)
    assert table.marginal["H"] == pytest.approx(table.mean(), rel=1e-5)
    assert (abs(table.likelihood["H"] - table.prior.index) < 0.00501).all()


def test_the_rows_make_a_table_of_ones_own():
    coin = rate(0, 0, prior=stats.uniform(0.2, 0.6))
    copy = bn.BayesTable(coin.prior, coin.likelihood)
    np.testing.assert_allclose(copy.posterior("H"), coin.posterior("H"), rtol=1e-6)
    assert coin.likelihood["H"][[0.1, 0.2, 0.3]].tolist() == pytest.approx([0.1, 0.2025, 0.3])
    assert coin.check(round(coin.posterior("H")[0.5], 4), 0.5, given="H")


@pytest.mark.parametrize("tries", [200, 200 * BILLION])
def test_the_prior_of_a_row_is_known_as_a_wrong_answer(tries):
    table = rate(tries * 61 // 200, tries)  # The peak is on the border of two rows.
    feedback = table.check(f"{table.prior[0.3]:.7f}", 0.3, given={"H": 10**6})
    assert feedback.mistake == "prior"


def test_the_live_curve_gets_a_beta_prior_by_its_shapes_and_any_other_in_pieces():
    beta, bell = (
        table._numbers.for_script(table._seen)
        for table in (rate(0, 0, prior=stats.beta(2, 5)), rate(0, 0, prior=stats.norm(0.5, 0.2)))
    )
    assert (beta["shapes"], beta["pieces"]) == ([2, 5], [[0]])
    assert bell["shapes"] == [1, 1] and len(bell["pieces"]) > 1


def test_a_bayes_factor_is_that_of_the_two_rates_themselves():
    factor = rate(0, 0).bayes_factor({"H": 140, "T": 110}, 0.56, 0.5)
    assert factor == pytest.approx(1.12**140 * 0.88**110)


@pytest.mark.parametrize("call", [lambda t: t.posterior("H", exact=True), lambda t: t.counts()])
def test_fractions_need_a_grid(call):
    with pytest.raises(ValueError, match="points=101"):
        call(rate(0, 0))


@pytest.mark.parametrize("options", [{}, {"prior": stats.norm(0.5, 0.2)}, {"points": 100_001}])
def test_draws_are_fresh_unless_they_are_seeded(options):
    a, b, other = rate(7, 10, **options), rate(7, 10, **options), rate(8, 11, **options)
    # The only unseeded draws of the tests. Each bound is ten standard errors wide.
    assert 0.45 < np.mean(a.sample(10_000) > b.sample(10_000)) < 0.55
    assert a.sample(5, seed=0).tolist() == b.sample(5, seed=0).tolist()
    draws = [one.sample(10_000, seed=0) for one in (a, other)]
    assert abs(np.corrcoef(*draws)[0, 1]) < 0.05
    assert np.quantile(draws[0], [0.05, 0.95]) == pytest.approx(a.interval(), abs=0.01)


def test_every_view_is_exact():
    after, words = rate(3, 1000), "mean 0.00399, 90% interval 0.00137 to 0.00773"
    sheet = rate(0, 0).show("worksheet", {"H": 3, "T": 997})
    for view in (after, sheet, after.interactive(), pickle.loads(pickle.dumps(after))):
        assert words in repr(view) and words in view._repr_html_()
    assert "over 101 hypotheses\nprior: 0.010 in each row between the ends" in repr(sheet)


@pytest.mark.parametrize(("hits", "tries"), [(0, 0), (3, 1000), (BILLION // 3, BILLION)])
def test_the_plot_draws_the_density_where_it_lies(hits, tries):
    ax, right = (
        rate(hits, tries).plot(ax=Figure().subplots()),
        stats.beta(hits + 1, tries - hits + 1),
    )
    rates, heights = ax.lines[0].get_data()
    np.testing.assert_allclose(heights, right.pdf(rates), rtol=1e-4, atol=1e-12)
    assert ax.get_ylabel() == "Density" and np.ptp(ax.get_xlim()) < 45 * right.std()


def test_a_shared_prior_is_drawn_once_and_an_infinite_density_fits():
    coin = rate(0, 0, prior=stats.beta(0.5, 0.5))
    ax = coin.plot({"H": 3, "T": 9}, ax=coin.plot({"H": 300, "T": 90}, ax=Figure().subplots()))
    assert len(ax.lines) == 3 and ax.get_ylim()[1] < 50


@pytest.mark.parametrize(("hits", "misses"), [(30, 9970), (2, 0), (7.0, np.int64(3)), (5, 5)])
@pytest.mark.parametrize("method", ["mean", "interval", "plot", "interactive"])
def test_counts_in_place_of_names_get_advice(hits, misses, method):
    with pytest.raises(ValueError, match=r"look like counts.*\.update\("):
        getattr(bn.rate_table(hits, misses), method)()


def test_codes_still_work():
    for codes in [(1, 0), (True, False), (1, 2), (1, -1)]:
        assert bn.rate_table(*codes).mean() == 0.5
    assert bn.rate_table(200, 404).update({200: 2}).mean() == 0.75
    assert "look like counts" in repr(bn.rate_table(200, 404))
