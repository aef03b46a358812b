"""Every fast path is held to its family's plain definition."""

import copy
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import bayesnotes as bn
from bayesnotes.belief import revise_in_logs
from bayesnotes.inputs import Features, read_training
from bayesnotes.naive_bayes import fast
from bayesnotes.naive_bayes.families import Gaussian, HeldGaussian, UncertainGaussian
from bayesnotes.naive_bayes.fast import _gaussian, _kernel, _kernel_pairs, for_bandwidths
from bayesnotes.naive_bayes.fast._by_family import SUMS
from bayesnotes.naive_bayes.learning import _plain_or_fast
from tests.examples import mixed_table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
KERNELS = ["gaussian", "box", "epanechnikov", "triangle"]
# Each twist is tried alone, so that none hides behind another, and then with all the others.
TWISTS = ["gaps", "weights", "offset", "tiny", "huge", "apart", "far", "typo", "constant", "empty"]
CASES = [(), *((twist,) for twist in TWISTS), ("gaps", "constant"), TWISTS[:4], TWISTS[4:]]


@pytest.fixture(autouse=True, scope="module")
def _small_blocks():
    with pytest.MonkeyPatch.context() as patch:
        for module in (_gaussian, _kernel_pairs):
            patch.setattr(module, "CELLS_PER_BLOCK", 160)
        yield


def awkward_case(name, twists, kernel="gaussian", kind=None):
    """A fitted family, with its training rows and some queries."""
    random = np.random.RandomState(CASES.index(twists))
    y = random.permutation(np.arange(150) % 3)
    options = {"ddof": random.randint(2), "alpha": random.randint(2) / 2}
    forms = [np.array, pd.DataFrame]
    if name in ("gaussian", "binned", "kernel", "lognormal", "logkernel"):
        unit = 1e-170 if "tiny" in twists else 1e170 if "huge" in twists else 0.3
        X = random.normal(y[:, None] * (1e6 if "apart" in twists else 1), 1, (len(y), 4))
        X = (X + 1e9 * ("offset" in twists)) * unit
        queries = X + unit * random.normal(0, 300 if "far" in twists else 0.5, X.shape)
        X[0, 1] *= 1e7 if "typo" in twists else 1
        X, queries = (abs(X), abs(queries)) if name.startswith("log") else (X, queries)
        options |= {"kernel": kernel} if name.endswith("kernel") else {}
    elif name == "text":
        texts, y = bn.load_messages()
        model = bn.NaiveBayes(alpha=options["alpha"]).fit(texts[::2], y[::2])
        [family] = model._learned.families
        return family, None, family.read(Features(texts))
    else:
        X, queries = (random.poisson(rate, (len(y), 4)) * 1.0 for rate in (y[:, None] / 2, 0.7))
        forms += [sparse.csr_array] * (name != "categorical")
    X[:, 0] = X[0, 0] if "constant" in twists else X[:, 0]
    X[(y == 1) & ("empty" in twists), 2] = np.nan
    for table in (X, queries):
        table[random.rand(*table.shape) < 0.1 * ("gaps" in twists)] = np.nan
    form = forms[random.randint(len(forms))]
    training = form(X), y, 1 + 3 * random.rand(len(y)) if "weights" in twists else None
    [family] = bn.NaiveBayes(name, **options).fit(*training)._learned.families
    if kind in (UncertainGaussian, HeldGaussian):
        family = kind(family.positions, family.columns, family.classes, family.options)
        family.estimate(family.count(*read_training(*training)))
    return family, training, family.read(Features(form(queries)))


def assert_close(quick, plain):
    np.testing.assert_allclose(quick, plain, rtol=1e-9, atol=1e-9, equal_nan=False)


@pytest.mark.parametrize("kind", list(SUMS), ids=lambda kind: kind.__name__)
def test_a_fast_sum_is_the_plain_sum(kind):
    for twists, kernel in product(CASES, KERNELS if "kernel" in kind.name else [None]):
        family, _, x = awkward_case(kind.name, twists, kernel, kind)
        assert_close(SUMS[kind](family, x), family.plain_sum(x))


def test_the_fast_count_is_the_plain_count():
    for twists in CASES:
        plain, training, x = awkward_case("gaussian", twists)
        quick = copy.copy(plain)
        quick.estimate(fast.count(quick, *read_training(*training)))
        plain.estimate(plain.count(*read_training(*training)))
        assert_close(quick.plain_sum(x), plain.plain_sum(x))


@pytest.mark.parametrize("kernel", KERNELS)
def test_many_widths_at_once_are_the_plain_sums(kernel):
    for twists in CASES:
        family, training, x = awkward_case("kernel", twists)
        widths = family.width[0, 3] * np.array([0.03, 1, 9])
        models = [bn.NaiveBayes("kernel", kernel=kernel, bandwidth=width) for width in widths]
        families = [model.fit(*training)._learned.families[0] for model in models]
        plain = [family.plain_sum(x[:20]) for family in families]
        assert_close(for_bandwidths(families[0], x[:20], kernel, widths), plain)


def test_the_formula_is_what_runs_on_the_wines(monkeypatch):
    X, y = bn.load_wine()
    monkeypatch.setattr(Gaussian, "log_density", lambda self, x, k: 0 * x)
    model = bn.NaiveBayes().fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X)[0], model.priors_)


def test_a_large_table_takes_the_fast_paths_and_is_right_without_them(monkeypatch):
    X = np.random.RandomState(0).normal(size=(6000, 12))
    y = X[:, 0] > 0
    X[50::7, 3] = np.nan
    with monkeypatch.context() as without:
        for method in ("count", "log_density"):
            without.setattr(Gaussian, method, None)
        without.setattr(np, "ix_", None)  # The fast count's way back to the plain one.
        without.setattr(_plain_or_fast, "revise_in_logs", None)
        quick = bn.NaiveBayes().fit(X, y).predict_proba(X)
    monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", np.inf)
    monkeypatch.setattr(_plain_or_fast, "fast", None)
    np.testing.assert_allclose(bn.NaiveBayes().fit(X, y).predict_proba(X), quick, rtol=1e-9)


def test_every_family_is_right_without_the_fast_folder(monkeypatch):
    X, y, kinds = mixed_table(0, n=60)
    X = X.assign(income=X["weight"], note=bn.load_messages()[0].to_numpy().ravel()[:60])
    model = bn.NaiveBayes(kinds | {"income": "lognormal"})
    monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", 0)
    quick = model.fit(X, y).predict_proba(X)
    monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", np.inf)
    monkeypatch.setattr(_plain_or_fast, "fast", None)
    np.testing.assert_allclose(model.fit(X, y).predict_proba(X), quick, rtol=1e-9)


@pytest.mark.parametrize(("value", "column"), [(np.inf, 0), (-np.inf, 1), (np.inf, 2)])
@pytest.mark.parametrize("scale", [1, 1e150])
def test_an_infinite_cell_in_a_large_table_is_refused(value, column, scale):
    X = np.random.RandomState(0).normal(size=(6000, 3)) * scale
    X[:, 2] = X[:, 2] if column < 2 else 5
    model = bn.NaiveBayes().fit(X, X[:, 0] > 0)
    X[5999, column] = value
    with pytest.raises(ValueError, match=f"Column {column}, row 5999, holds an infinite"):
        model.predict(X)


def test_a_first_value_far_from_the_rest_costs_no_digits():
    x = np.random.RandomState(0).normal(size=6000)
    x[0], weights = 1e6, np.r_[1e-12, np.ones(5999)]
    model = bn.NaiveBayes(ddof=0).fit(x[:, None], np.arange(6000) % 2, weights)
    sd = np.sqrt(np.cov(x[::2], aweights=weights[::2], ddof=0))
    assert model.parameters(0).loc[0, "sd"] == pytest.approx(sd, rel=1e-10)


@pytest.mark.parametrize("classes", [1, 2, 5])
@pytest.mark.parametrize("spread", [1, 100, 1e4])
def test_the_fast_rule_is_the_plain_rule(classes, spread):
    log_joint = -spread * np.random.RandomState(0).rand(classes, 40_000)
    log_joint[: classes - 1, 7] = log_joint[1:, -7] = -np.inf
    plain = revise_in_logs(log_joint)
    np.testing.assert_allclose(fast.posterior_in_place(log_joint), plain, rtol=1e-9, atol=1e-300)


def test_the_fast_sum_goes_on_after_a_block_that_overflows():
    family, _, x = awkward_case("gaussian", ())
    x = x.copy()
    x[0, 0] = 1e200
    assert_close(SUMS[Gaussian](family, x), family.plain_sum(x))


def test_sorted_kernel_sums_go_on_after_a_column_of_gaps():
    queries, points = np.array([[np.nan, 0.5]]), np.array([[0.0, 0], [1, 1]])
    arguments = queries, points, np.ones(2), np.ones((1, 2)), "gaussian"
    assert_close(_kernel.by_sorting(*arguments), _kernel_pairs.by_pairs(*arguments))


def test_a_model_that_has_seen_one_class_so_far_takes_a_large_table():
    model = bn.NaiveBayes().partial_fit([[2], [5]], ["a", "a"])
    assert (model.predict_proba(np.full((6000, 1), 3.0)) == 1).all()
