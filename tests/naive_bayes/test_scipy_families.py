"""SciPy's families: their ends, the search for their parameters, and their stand-ins."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import digamma
from sklearn.exceptions import ConvergenceWarning

import bayesnotes as bn
from bayesnotes.naive_bayes.families import _most_likely
from bayesnotes.naive_bayes.families._most_likely import (
    KNOWN_FITS,
    SHARES,
    Fit,
    known_fit,
    most_likely,
)
from bayesnotes.naive_bayes.families._ranges import Range
from bayesnotes.naive_bayes.families._scipy import _moments
from bayesnotes.naive_bayes.families._tallies import Moments

from .test_poisson import X, column, only_family, y

INCOMES = 20_000 * np.array([1, 1.05, 1.1, 1.3, 1.4, 2, 2.5, 6])


def fitted_to(family, values):
    model = bn.NaiveBayes(family).fit(column(*values, *values), np.repeat([0, 1], len(values)))
    return model.parameters("x").loc[0]


@pytest.mark.parametrize(
    ("family", "shapes", "fixed"),
    [
        (stats.gamma, [0.2], {"floc": 0}),
        (stats.weibull_min, [1.5], {"floc": 0}),
        (stats.expon, [], {"floc": 0}),
        (stats.beta, [2, 5], {"floc": 0, "fscale": 1}),
        (stats.pareto, [3], {"floc": 0}),
        (stats.uniform, [], {}),
        (stats.t, [3], {}),
        (stats.cauchy, [], {}),
    ],
)
def test_the_fit_is_scipys_own(family, shapes, fixed):
    values = family.rvs(*shapes, size=400, random_state=0)
    expected = family.fit(values, **fixed)
    np.testing.assert_allclose(fitted_to(family, values), expected, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize(
    ("family", "unit", "offset"), [(stats.weibull_min, 1e-100, 0), (stats.logistic, 100, 1e9)]
)
def test_the_unit_does_not_matter(family, unit, offset):
    moved = fitted_to(family, X["x"] * unit + offset)
    moved[["loc", "scale"]] = (moved[["loc", "scale"]] - [offset, 0]) / unit
    np.testing.assert_allclose(moved, fitted_to(family, X["x"]), rtol=1e-6)


@pytest.mark.parametrize(("family", "small"), [(stats.expon, 0), (stats.gamma, 0.01)])
def test_a_stand_in_near_the_end_of_the_range_stays_there(family, small):
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes(family).fit(column(small, small, 0.1, 0.2, 0.3, 9), list("aabbbb"))
    assert model.predict(column(small, 2, 20)).tolist() == ["a", "b", "b"]


@pytest.mark.parametrize("family", [f for f in vars(stats).values() if type(f) in KNOWN_FITS])
@pytest.mark.parametrize("shapes", [(0.3, 0.6), (2, 5), (300, 40)])
def test_a_known_fit_is_what_the_search_finds(family, shapes):
    random = np.random.default_rng(0)
    data = random.beta(*shapes, 40), random.uniform(0.5, 9, 40)
    found, expected = known_fit(family, *data), most_likely(family, *data)
    np.testing.assert_allclose(found.parameters, expected.parameters, rtol=1e-5)


@pytest.mark.parametrize("values", [INCOMES, INCOMES * 1e200, np.full(7, 0.1), np.array([])])
def test_the_moments_of_one_column_are_the_usual_ones(values):
    weights = np.arange(len(values)) + 0.5
    found, expected = _moments(values, weights), Moments.of(values[:, None], weights)
    np.testing.assert_allclose(list(vars(found).values()), list(vars(expected).values()))


def test_a_spike_on_a_repeated_value_counts_as_no_spread():
    with pytest.warns(bn.ZeroVarianceWarning, match="best cauchy is a spike"):
        assert fitted_to(stats.cauchy, [1, 2, 2, 2, 2, 2, 4])["scale"] > 0.1


def test_a_fit_that_cannot_start_is_an_error(monkeypatch):
    monkeypatch.setattr(stats.chi2, "fit", lambda *values, **fixed: (np.nan, 0, 1))
    with pytest.raises(ValueError, match="SciPy finds no chi2 for class 0 in column 'x'"):
        fitted_to(stats.chi2, X["x"])


def test_a_fit_that_cannot_be_trusted_warns():
    with pytest.warns(ConvergenceWarning, match="gamma for class . in column 'x'"):
        fitted_to(stats.gamma, X["x"] + 1e7)


@pytest.mark.parametrize(
    ("kind", "advice"),
    [
        (stats.gamma(2), "Leave out the brackets"),
        (stats.poisson, "Use 'poisson'"),
        (stats.binom(3, 0.5), "binom is discrete"),
        (stats.vonmises, "use stats.vonmises_line"),
    ],
)
def test_scipy_objects_that_cannot_serve_are_refused(kind, advice):
    with pytest.raises(ValueError, match=advice):
        bn.NaiveBayes({"x": kind}).fit(X, y)


def test_uniform_learns_both_ends_from_the_rows_that_have_weight():
    data = column(2, 3, 6, 99, -5, 4), list("aaaabb"), [1, 2, 1, 0, 1, 1]
    model = bn.NaiveBayes(stats.uniform, priors="uniform").fit(*data)
    assert model.parameters("x").to_dict("list") == {"loc": [2, -5], "scale": [4, 9]}
    np.testing.assert_allclose(model.predict_proba(column(-5, 2, 6))[:, 0], [0, 9 / 13, 1])


def test_pareto_learns_its_scale():
    b = 1 / np.log(INCOMES / 20_000).mean()
    expected = {"b": b, "loc": 0, "scale": 20_000}
    assert fitted_to(stats.pareto, INCOMES).to_dict() == pytest.approx(expected)


def test_truncpareto_learns_both_ends():
    b, c, *rest = fitted_to(stats.truncpareto, INCOMES)
    assert [c, *rest] == pytest.approx([6, 0, 20_000])
    slope = 1 / b - np.log(INCOMES / 20_000).mean() - np.log(c) / (c**b - 1)
    assert slope == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("family", [stats.anglit, stats.cosine, stats.semicircular])
def test_a_bounded_family_without_shapes_learns_loc_and_scale(family):
    best = fitted_to(family, INCOMES).to_numpy()
    for step in [[5, 0], [-5, 0], [0, 5], [0, -5]]:
        assert family.nnlf(best, INCOMES) < family.nnlf(best + step, INCOMES)


def test_arcsine_is_refused():
    with pytest.raises(ValueError, match=r"arcsine cannot learn from column 'x'.*Use stats.beta"):
        fitted_to(stats.arcsine, [0.2, 0.5])


def test_a_model_of_format_2_keeps_the_range_that_it_was_fitted_with():
    model = bn.NaiveBayes(stats.uniform).fit(X / 100, y)
    only_family(model).__setstate__({"range": Range(0, 1, True, True), "_format": 2})
    with pytest.raises(ValueError, match="needs values of at least 0 and up to 1"):
        model.predict(column(2))
    assert Range.__module__ == "bayesnotes.naive_bayes.families._ranges"


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        (stats.uniform, (-np.inf, np.inf, False, False)),
        (stats.pareto, (0, np.inf, False, False)),
        (stats.lomax, (0, np.inf, True, False)),
        (stats.chi2, (0, np.inf, False, False)),
        (stats.weibull_max, (-np.inf, 0, False, False)),
        (stats.bradford, (0, 1, True, True)),
        (stats.powerlaw, (0, 1, False, True)),
        (stats.vonmises_line, (-np.pi, np.pi, True, True)),
    ],
)
def test_the_range_of_a_family(family, expected):
    with pytest.warns(bn.ZeroVarianceWarning, match="Ignoring 'x'"):
        model = bn.NaiveBayes(family).fit(column(None, None), ["a", "b"])
    assert only_family(model).range == expected
    assert model.parameters("x").isna().all(axis=None)


@pytest.mark.parametrize(
    ("allowed", "outside", "words"),
    [
        (Range(0, 1), [-1, 0, 1, 2], "above 0 and below 1"),
        (Range(0, 1, True, True), [-1, 2], "of at least 0 and up to 1"),
        (Range(-np.inf, 1, has_high=True), [2], "up to 1"),
    ],
)
def test_a_range_knows_its_ends(allowed, outside, words):
    x = np.array([-1, 0, 0.5, 1, 2, np.nan])
    assert (x[allowed.excludes(x)].tolist(), str(allowed)) == (outside, words)


def test_plots_stay_in_the_range_and_landmarks_are_seen_values():
    family = only_family(bn.NaiveBayes(stats.expon).fit(column(1, 2, 7, 3, 4, 9), list("aaabbb")))
    assert family.low_typical_high(1)[:, 0].tolist() == [3, 4, 9]
    assert family.nearest(np.array([-1, 0.5, 3]), np.ones(1)).tolist() == [0.5, 0.5, 3]
    assert family.nearest(np.array([-1.0]), np.array([2.0, 3])).tolist() == [2]
    assert Range(0, 1).nearest(np.array([0.25, 0.5, 2]), np.ones(1)).tolist() == [0.25, 0.5, 0.5]


def test_shapes_have_scipys_names():
    assert fitted_to(stats.beta, [0.1, 0.2, 0.6]).index.tolist() == ["a", "b", "loc", "scale"]


@pytest.mark.parametrize(
    ("own", "mean", "sd"),
    [(10, 10, 2), (1, 1, 0.5), (0, 0, 1.25)],
    ids=["pooled sd", "half the way to the end", "on the end: a quarter of the mean of means"],
)
def test_the_stand_in_is_a_bell_that_fits_into_the_range(own, mean, sd):
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes(stats.halfnorm).fit(column(own, 8, 10, 12), list("abbb"))
    bell = stats.truncnorm.ppf(np.arange(0.0025, 1, 0.005), -mean / sd, np.inf, mean, sd)
    assert model.parameters("x").loc["a", "scale"] == pytest.approx(np.sqrt(np.mean(bell**2)))


def test_a_stand_in_whose_best_shape_is_infinite_converges():
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes(stats.t).fit(column(4, -30, 9, 10, 11, 12, 50), list("abbbbbb"))
    assert model.parameters("x").loc["a", "df"] > 1000


def test_a_class_without_values_is_fitted_to_those_of_all_classes():
    with pytest.warns(bn.ZeroVarianceWarning):
        model = bn.NaiveBayes(stats.expon).fit(column(1, 2, None, 4, 9), list("aabcc"))
    assert model.parameters("x")["scale"].tolist() == pytest.approx([1.5, 4, 6.5])


@pytest.mark.parametrize(("converged", "is_spike"), [(False, False), (True, True)])
def test_a_search_that_ends_badly_warns(converged, is_spike, monkeypatch):
    fit = Fit(np.array([0.0, 1]), converged, is_spike)
    monkeypatch.setattr("bayesnotes.naive_bayes.families._scipy.most_likely", lambda *_: fit)
    with pytest.warns() as caught:
        fitted_to(stats.logistic, [1, 2])
    assert [w.category for w in caught].count(ConvergenceWarning) == 2


def test_a_narrow_class_is_no_trouble_for_a_family_that_shifts_or_has_no_shapes():
    assert fitted_to(stats.expon, [1e9, 1e9 + 2])["scale"] == pytest.approx(1e9 + 1)
    values = stats.t.ppf(SHARES[5::10], 1)
    assert fitted_to(stats.t, values + 1e8)["loc"] == pytest.approx(1e8)


def test_the_search_finds_the_weighted_mean_and_sd_from_a_poor_guess(monkeypatch):
    monkeypatch.setattr(stats.norm, "fit", lambda *values: (30, 7))
    values, weights = np.array([1.0, 4, 10]), np.array([3.0, 2, 1])
    fit = most_likely(stats.norm, values, weights)
    assert fit.parameters == pytest.approx([3.5, np.sqrt(10.25)], rel=1e-7)
    assert (fit.converged, fit.is_spike) == (True, False)
    monkeypatch.setattr(_most_likely, "MOST_CLIMBS", 1)
    assert not most_likely(stats.norm, values, weights).converged


def test_a_value_with_most_of_the_weight_does_not_stop_the_search():
    fit = most_likely(stats.norm, np.array([0, 1e-9]), np.array([9.0, 1]))
    assert fit.parameters * 1e9 == pytest.approx([0.1, 0.3])
    assert not fit.is_spike


def test_errors_inside_scipy_count_as_no_fit(monkeypatch):
    def overflow(*values, **fixed):
        raise OverflowError

    for method in ("fit", "logpdf"):
        with monkeypatch.context() as patch:
            patch.setattr(stats.norm, method, overflow)
            assert most_likely(stats.norm, INCOMES, np.ones(8)) is None


def test_an_infinite_density_is_an_error():
    model = bn.NaiveBayes(stats.dgamma).fit(column(1, 2, 4, 5, 7, 8), list("aaabbb"))
    only_family(model).fitted[1] = [0.5, 3, 1]
    with pytest.raises(ValueError, match=r"class 'b' in column 'x' has no finite density at 3\.0"):
        model.predict(column(1, 3))


@pytest.mark.parametrize("values", np.array([[1e-20, 0.1, 0.2, 0.3], [1e-300, 0.4, 0.5, 0.6]]))
def test_beta_is_fitted_to_shares_of_which_one_is_tiny(values):
    a, b, *_ = fitted_to(stats.beta, values)
    # At the most likely shapes, the logarithms of x and of 1 - x average what the curve expects.
    expected = digamma([a, b]) - digamma(a + b)
    assert min(a, b) > 0
    assert expected == pytest.approx(np.log([values, 1 - values]).mean(axis=1), rel=1e-5)


@pytest.mark.parametrize(
    ("family", "shapes", "fixed"),
    [
        (stats.beta, [0.1, 0.1], {"fscale": 1}),
        (stats.beta, [5, 0.3], {"fscale": 1}),
        (stats.weibull_min, [200], {}),
    ],
)
def test_extreme_shapes_need_no_search(family, shapes, fixed):
    values = family.ppf(np.linspace(0.05, 0.95, 19), *shapes)
    fit = known_fit(family, values, np.ones(19))
    np.testing.assert_allclose(fit.parameters, family.fit(values, floc=0, **fixed), rtol=1e-3)


@pytest.mark.parametrize("family", [stats.norm, stats.laplace, stats.beta])
def test_equal_values_have_no_known_fit(family):
    assert known_fit(family, np.full(2, 0.5), np.ones(2)) is None
