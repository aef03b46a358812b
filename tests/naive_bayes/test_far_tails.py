"""A value far out in a SciPy family's tail is unlikely, and not impossible."""

import warnings

import numpy as np
import pytest
from scipy import stats

import bayesnotes as bn
from bayesnotes.naive_bayes.families._far_tails import (
    FORMULAS,
    is_at_underflow,
    log_density,
    ranked_log_density,
)
from bayesnotes.naive_bayes.families._most_likely import SHARES, most_likely

from .test_poisson import column

ONE_WILD_VALUE = np.r_[np.linspace(5, 15, 1999), 99_999]


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_is_scipys_where_scipy_can_compute_it(name):
    family = getattr(stats, name)
    shapes = [2.5, 1.3][: family.numargs]
    z = np.array([-3, -0.4, 0.2, 0.7, 1.5, 6])
    z = z[family.pdf(z, *shapes) > 0]
    assert len(z) >= 2
    np.testing.assert_allclose(FORMULAS[name](z, *shapes), family.logpdf(z, *shapes), rtol=1e-12)


@pytest.mark.parametrize(
    ("family", "parameters", "x", "expected"),
    [
        (stats.laplace, [10, 2], 1490, -740 - np.log(4)),  # SciPy's has lost most digits here.
        (stats.laplace, [10, 2], -1e6 + 10, -5e5 - np.log(4)),
        (stats.hypsecant, [0, 1], 1e4, np.log(2 / np.pi) - 1e4),
        (stats.pareto, [99, 0, 1], 1e10, np.log(99) - 1000 * np.log(10)),
        (stats.pareto, [99, 0, 1], 0.5, -np.inf),
        (stats.invweibull, [2, 0, 1], 1e-150, -1e300),
        (stats.levy, [0, 1], 0, -np.inf),
        (stats.pearson3, [0, 0, 1], 100, stats.norm.logpdf(100)),
        (stats.pearson3, [1e-6, 0, 1], 100, stats.norm.logpdf(100)),  # SciPy takes the bell.
        (stats.pearson3, [-1e-6, 0, 1], -100, stats.norm.logpdf(100)),
        (stats.pearson3, [2, 0, 1], 999, -1000),
        (stats.pearson3, [-2, 0, 1], -999, -1000),
    ],
)
def test_the_log_density_far_out(family, parameters, x, expected):
    with np.errstate(all="ignore"):
        logs = log_density(family, np.array([x]), np.array(parameters, dtype=float))
    assert np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf) == pytest.approx([expected], rel=1e-12)


@pytest.mark.parametrize(
    ("family", "parameters", "x", "how_far_out"),
    [
        (stats.gumbel_r, [10, 2], -1990, 1000),
        (stats.gumbel_r, [0, 1], -700, 700),  # A float, but too near to overflow.
        (stats.kstwobign, [0, 1], 1e-3, 1000),
        (stats.johnsonsb, [0, 1e150, 0, 1], 0.75, 4),
        (stats.johnsonsb, [0, 1e150, 0, 1], 1, np.inf),
        (stats.uniform, [2, 3], 5.1, np.inf),
        (stats.pearson3, [4, 0, 1], -0.51, np.inf),
        (stats.pearson3, [-4, 0, 1], 0.51, np.inf),
    ],
)
def test_only_an_impossible_value_has_a_log_density_of_minus_infinity(
    family, parameters, x, how_far_out
):
    with np.errstate(all="ignore"):
        logs = ranked_log_density(family, np.array([x]), np.array(parameters, dtype=float))
    assert logs == pytest.approx([-1e290 * np.log(np.e + how_far_out)])


@pytest.mark.parametrize("skew", [0.5, -0.5])
def test_pearson3_ends_on_the_side_away_from_its_skew(skew):
    x = np.sign(skew) * np.array([-4.1, -3.9, 1e300])
    with np.errstate(all="ignore"):
        logs = ranked_log_density(stats.pearson3, x, np.array([skew, 0, 1]))
    assert (np.nan_to_num(logs, nan=-np.inf, neginf=-np.inf) > -np.inf).tolist() == [0, 1, 1]
    assert logs[2] == pytest.approx(-1e290 * np.log(1e300))


def test_laplace_gets_the_mean_distance_from_the_median():
    model = bn.NaiveBayes(stats.laplace).fit(column(*ONE_WILD_VALUE, 1, 2), [0] * 2000 + [1, 1])
    expected = abs(ONE_WILD_VALUE - np.median(ONE_WILD_VALUE)).mean()
    assert model.parameters("x").loc[0, "scale"] == pytest.approx(expected)


def test_a_search_that_underflow_holds_back_has_not_converged(monkeypatch):
    monkeypatch.delitem(FORMULAS, "laplace")
    monkeypatch.setattr(type(stats.laplace), "_logpdf", stats.rv_continuous._logpdf)
    assert not most_likely(stats.laplace, np.array([0, 1, 2, 1e5]), np.r_[700, 700, 700, 1])[1]
    near, far = np.array([10 + 2 * 730]), np.array([10 + 2 * 742])
    with np.errstate(all="ignore"):
        found = [is_at_underflow(stats.laplace, x, np.array([10, 2])) for x in (near, far)]
    assert found == [False, True]


@pytest.mark.parametrize(
    "family", [stats.laplace, stats.hypsecant, stats.moyal, stats.gumbel_r, stats.gumbel_l]
)
def test_far_out_the_wider_class_wins(family):
    model = bn.NaiveBayes(family).fit(column(9, 10, 11, 0, 10, 20), list("aaabbb"))
    for value in (-1e9, 1e9):
        assert model.predict_proba(column(value)).tolist() == [[0, 1]]
        assert "ruled out" not in str(model.explain({"x": value}))


@pytest.mark.parametrize("sign", [1, -1])
def test_pearson3_is_a_gamma_from_its_one_end_to_its_far_tail(sign):
    x = np.array([-21, -19.9, 1000])
    with np.errstate(divide="ignore"):
        logs = log_density(stats.pearson3, sign * x, np.array([sign * 0.1, 0, 1]))
    assert logs == pytest.approx(stats.gamma.logpdf(x, 400, loc=-20, scale=0.05))


def test_an_end_with_no_density_stays_impossible():
    with np.errstate(divide="ignore"):
        logs = ranked_log_density(stats.gamma, np.array([0.0]), np.array([2, 0, 1]))
    assert logs.tolist() == [-np.inf]


class FromTwo(stats.rv_continuous):
    """A density that vanishes very fast towards its lower end, 2."""

    def _pdf(self, x):
        return np.exp(-1 / (x - 2)) / (x - 2) ** 2


def test_the_stand_in_falls_towards_a_lower_end_that_is_not_zero():
    with np.errstate(divide="ignore"):
        logs = ranked_log_density(FromTwo(a=2), np.array([2.001, 2.0001]), np.array([0, 1]))
    assert logs == pytest.approx(-1e290 * np.log(np.e + np.array([1e3, 1e4])))


class PlainBell(stats.rv_continuous):
    """A bell whose density underflows to 0 at 38.6."""

    def _pdf(self, x):
        return stats.norm.pdf(x)


def test_underflow_is_looked_for_one_percent_further_out():
    with np.errstate(divide="ignore"):
        near = [is_at_underflow(PlainBell(), np.array([x]), np.array([0, 1])) for x in (38, 38.4)]
    assert near == [False, True]


def test_huge_weights_give_the_same_fit():
    fit = most_likely(stats.norm, np.array([1.0, 2, 6]), np.full(3, 1e200))
    assert fit.parameters == pytest.approx([3, np.sqrt(14 / 3)], rel=1e-5)


def test_a_class_without_values_is_fitted_to_those_of_all_the_others():
    X = column(1, 3, 5, 7, np.nan, np.nan)
    with warnings.catch_warnings(action="ignore"):
        model = bn.NaiveBayes(stats.norm).fit(X, list("aabbcc"))
    assert model.parameters("x").loc["c"].tolist() == pytest.approx([4, np.sqrt(5)], rel=1e-5)


# The sd is half the room: the way to the end or, at the end, half that of the means' mean.
@pytest.mark.parametrize(("value", "sd"), [(0.9, 0.05), (1, 0.0625)])
def test_the_bell_of_a_constant_class_is_narrowed_near_the_upper_end(value, sd):
    X = column(0.1, 0.9, value, value)
    with warnings.catch_warnings(action="ignore"):
        model = bn.NaiveBayes(stats.powerlaw).fit(X, list("aabb"))
    bell = stats.truncnorm.ppf(SHARES, -value / sd, (1 - value) / sd, value, sd)
    power = -1 / np.log(bell).mean()
    assert model.parameters("x").loc["b", "a"] == pytest.approx(power, rel=1e-5)


def test_the_first_guess_reaches_down_to_a_lone_lowest_value():
    values = np.r_[-5, stats.expon.ppf((np.arange(500) + 0.5) / 500)]
    fit = most_likely(stats.genextreme, values, np.ones(501))
    assert fit.parameters == pytest.approx([0.1452, 0.6026, 1.0362], abs=1e-4)


class ParetoFromTwo(stats.rv_continuous):
    """A family whose standard form starts at 2."""

    def _pdf(self, x, b):
        return b * 2**b / x ** (b + 1)

    def _fitstart(self, data):
        return 1, 0, 1


def test_a_learned_lower_end_is_the_smallest_value_wherever_the_standard_form_starts():
    fit = most_likely(ParetoFromTwo(a=2), 8 * np.exp([0, 1]), np.ones(2))
    assert fit.parameters == pytest.approx([2, 0, 4], rel=1e-5)
