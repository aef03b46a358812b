"""The kernel sums for large tables are held to the plain definition, on awkward columns."""

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

import bayesnotes as bn
from bayesnotes.inputs import Features
from bayesnotes.naive_bayes.families import KERNELS, REACH, Kernel
from bayesnotes.naive_bayes.fast import _kernel, _kernel_series, for_bandwidths
from bayesnotes.naive_bayes.learning._plain_or_fast import log_likelihood

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SHAPES = {
    "bell": lambda random, n: random.normal(size=n),
    "ties": lambda random, n: random.poisson(2, n) * 1.0,
    "one value": lambda random, n: np.full(n, 0.1),
    "heavy tails": lambda random, n: random.standard_cauchy(n) ** 3,
    "outliers": lambda random, n: np.r_[-1e20, 1e7, random.normal(size=n - 2)],
    "offset": lambda random, n: 1e9 + random.normal(size=n),
    "last digits": lambda random, n: 1e9 + 1e-6 * random.normal(size=n),
    "clusters": lambda random, n: random.normal(60 * random.randint(3, size=n), 0.01),
    "every scale": lambda random, n: 10 ** random.uniform(-30, 30, n),
    "gaps": lambda random, n: np.where(random.rand(n) < 0.2, np.nan, random.normal(size=n)),
}
WIDTHS = np.array([1e-7, 0.003, 0.3, 20, 1e9])


@pytest.fixture(params=["by_pairs", "by_sorting"])
def _each_method(request, monkeypatch):
    cost_of_sorting = np.inf if request.param == "by_pairs" else -np.inf
    monkeypatch.setattr(_kernel, "PAIRS_PER_COLUMN", cost_of_sorting)


def family_of(x, weights, kernel, width):
    """The first class has all of x. The second has one value."""
    model = bn.NaiveBayes("kernel", kernel=kernel, bandwidth=width)
    y, weights = np.r_[np.zeros(len(x)), 1], None if weights is None else np.r_[weights, 1]
    return model.fit(np.r_[x, np.nanmax(x)][:, None], y, weights)._learned.families[0]


def assert_plain(x, weights, queries, kernel, widths):
    families = [family_of(x, weights, kernel, width) for width in widths]
    plain = [family.plain_sum(queries[:, None]) for family in families]
    fast = for_bandwidths(families[0], queries[:, None], kernel, np.array(widths))
    np.testing.assert_allclose(fast, plain, rtol=1e-13, atol=1e-9, equal_nan=False)


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("shape", SHAPES)
def test_the_sum_is_the_plain_sum_near_and_far(shape, kernel):
    random = np.random.RandomState(0)
    x, near = SHAPES[shape](random, 256), SHAPES[shape](random, 80)
    far = near + random.choice([-1, 1], 80) * 10 ** random.uniform(-7, 13, 80)
    for weights in (None, 10 ** random.uniform(-40, 40, len(x))):
        assert_plain(x, weights, np.r_[x[:20], near, far], kernel, WIDTHS)


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize("kernel", REACH)
def test_a_point_at_the_edge_of_a_bump_falls_on_the_same_side(kernel):
    x = np.arange(0, 30, 3) / 10
    widths = np.array([0.1, 0.2, 0.3, 0.7]) / REACH[kernel]
    assert_plain(x, None, np.arange(-10, 40) / 10, kernel, widths)


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_unit_does_not_matter(kernel, unit):
    x, queries = np.random.RandomState(0).normal(size=(2, 100)) * unit
    assert_plain(x, None, 3 * queries, kernel, [0.01 * unit, unit])


@pytest.mark.parametrize("kernel", KERNELS)
def test_distances_that_overflow_and_an_empty_column_give_no_nan(kernel, monkeypatch):
    monkeypatch.setattr(_kernel, "PAIRS_PER_COLUMN", -np.inf)
    x = np.array([-1.7e308, -1e200, 0, 1e-300, 1, 1e200, 1.7e308])
    assert_plain(x, None, np.r_[x, x / 3], kernel, [1e-300, 1, 1e190])
    assert_plain(x, None, np.full(3, np.nan), kernel, [1])


@pytest.mark.parametrize("shape", SHAPES)
def test_the_series_visits_each_row_a_few_times(shape, monkeypatch):
    random, visits, series = np.random.RandomState(0), [], _kernel_series._series

    def counted(t, s, *rest):
        visits.append(len(t) + len(s))
        return series(t, s, *rest)

    monkeypatch.setattr(_kernel_series, "_series", counted)
    x, near = SHAPES[shape](random, 4000), SHAPES[shape](random, 2000)
    queries = np.r_[near, near + 10 ** random.uniform(0, 13, 2000)][:, None]
    for width in WIDTHS:
        visits.clear()
        _kernel.kernel_sum(family_of(x, None, "gaussian", width), queries)
        assert 0 < sum(visits) < 15 * (len(x) + len(queries))


@pytest.mark.parametrize("kind", ["kernel", "logkernel"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_a_large_table_visits_no_pairs_and_gets_the_plain_sum(kind, kernel, monkeypatch):
    random = np.random.RandomState(0)
    X, queries = random.lognormal(size=(2, 2400, 3)) * [1, 100, 0] + [0, 0, 1]
    X[::7, 0] = queries[::5, 1] = np.nan
    model = bn.NaiveBayes(kind, kernel=kernel).fit(X, np.arange(2400) % 2)
    [family] = model._learned.families
    plain = family.plain_sum(queries[:50])
    monkeypatch.setattr(_kernel, "by_pairs", None)
    monkeypatch.setattr(Kernel, "log_density", None)
    found = log_likelihood(family, Features(queries))
    np.testing.assert_allclose(found[:, :50], plain, rtol=0, atol=1e-9)


@pytest.mark.parametrize("widths", [[1e3, 1e4, 3e4], [1e-30, 1, 1e30]], ids=["close", "apart"])
@pytest.mark.parametrize("kind", ["kernel", "logkernel"])
def test_a_search_scores_as_refitting_does_in_close_calls(kind, widths):
    y = np.arange(60) % 2
    X = np.random.RandomState(0).lognormal(y[:, None], size=(60, 2)).round(1) + 0.1
    searches = (S(bn.NaiveBayes(kind), {"bandwidth": widths}) for S in (bn.Tuned, GridSearchCV))
    np.testing.assert_allclose(*(s.fit(X, y).cv_results_["mean_test_score"] for s in searches))


def test_a_point_whose_share_underflows_adds_nothing():
    points, weights = np.array([[0.0], [1]]), np.array([1e-300, 1e300])
    found = _kernel.by_sorting(points, points, weights, np.ones((1, 1)), "gaussian")
    np.testing.assert_allclose(found, np.array([[-0.5, 0]]) - np.log(2 * np.pi) / 2)
