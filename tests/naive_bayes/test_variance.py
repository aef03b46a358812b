"""variance="shared" and variance="uncertain"."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayesnotes as bn

from .test_batches import assert_same

X, Y = np.array([[0.0], [2], [4], [7], [13], [20]]), list("aabbbc")
WINES, CULTIVARS = bn.load_wine()


def likelihood(model, x):
    return np.exp(model.predict_joint_log_proba([[x]])[0]) / model.priors_.to_numpy()


def test_an_uncertain_bell_is_the_average_of_all_bells_by_the_belief_in_each():
    model = bn.NaiveBayes(variance="uncertain").fit(X, Y)
    prior_variance = (2 + 42 + X.var(ddof=1)) / (1 + 2 + 1)
    mean, log_sd = np.meshgrid(np.linspace(-150, 150, 1201), np.linspace(0, 5.5, 221))
    sd = np.exp(log_sd)
    prior = stats.invgamma.pdf(sd**2, 4 / 2, scale=4 * prior_variance / 2) * sd**2
    for k, values in enumerate([[0, 2], [4, 7, 13], [20]]):
        belief = prior * np.prod([stats.norm.pdf(x, mean, sd) for x in values], axis=0)
        average = np.average(stats.norm.pdf(9, mean, sd), weights=belief)
        assert likelihood(model, 9)[k] == pytest.approx(average, rel=1e-3)
    assert model.parameters(0)["df"].tolist() == [5, 6, 4]
    mean, scale, df = model.parameters(0).to_numpy().T
    np.testing.assert_allclose(likelihood(model, 9), stats.t.pdf(9, df, mean, scale))


def test_a_shared_width_is_the_pooled_one():
    found = bn.NaiveBayes(variance="shared").fit(X, Y).parameters(0)
    np.testing.assert_allclose(found, [[mean, (44 / 3) ** 0.5] for mean in (1, 8, 20)])
    found = bn.NaiveBayes(variance="shared", ddof=0).fit(X, Y).parameters(0)
    np.testing.assert_allclose(found["sd"], (44 / 6) ** 0.5)


@pytest.mark.parametrize("kind", ["gaussian", "lognormal"])
@pytest.mark.parametrize("values", [[5, 5, 5, 4, 6, 8], [5, 5, 5, 9, 9, 9], [5, 9]])
def test_no_spread_in_a_class_needs_no_stand_in(kind, values):
    model = bn.NaiveBayes(kind, variance="uncertain", zero_variance="raise")
    model.fit(np.array(values)[:, None], np.arange(len(values)) >= len(values) / 2)
    assert model.predict([[5.01], [9]]).tolist() == [False, True]
    assert model.predict_proba([[5]]).max() < 0.9999


@pytest.mark.parametrize("variance", ["shared", "uncertain"])
def test_a_column_with_nothing_to_learn_from_is_still_reported(variance):
    table = pd.DataFrame({"flat": 7.0, "gaps": [1, 3, None, None]})
    with pytest.warns(bn.ZeroVarianceWarning, match="overall variance stands in. Ignoring 'flat'"):
        model = bn.NaiveBayes(variance=variance).fit(table, list("aabb"))
    assert model.parameters("gaps").loc["b"].tolist()[:2] == pytest.approx([2, 2**0.5])
    assert model.predict_proba(pd.DataFrame({"flat": [9.0], "gaps": None})).tolist() == [[0.5, 0.5]]


def test_a_shared_width_of_zero_gets_the_overall_one():
    with pytest.warns(bn.ZeroVarianceWarning, match="overall variance"):
        model = bn.NaiveBayes(variance="shared").fit([[1], [1], [3], [3]], list("aabb"))
    np.testing.assert_allclose(model.parameters(0)["sd"], (4 / 3) ** 0.5)


@pytest.mark.parametrize("variance", ["shared", "uncertain"])
@given(power=st.integers(-170, 170), shift=st.integers(-1000, 1000))
def test_units_change_nothing(variance, power, shift):
    model, moved = bn.NaiveBayes(variance=variance), (X + shift) * 10.0**power
    expected = model.fit(X, Y).predict_proba(X)
    np.testing.assert_allclose(model.fit(moved, Y).predict_proba(moved), expected, atol=1e-10)


@pytest.mark.filterwarnings("ignore::bayesnotes.ZeroVarianceWarning")
@pytest.mark.parametrize("variance", ["shared", "uncertain"])
def test_batches_give_the_model_of_one_fit_even_if_the_option_changes(variance):
    model = bn.NaiveBayes({"proline": "lognormal"}).partial_fit(WINES[:1], CULTIVARS[:1])
    model.set_params(variance=variance).partial_fit(WINES[1:99], CULTIVARS[1:99])
    model.partial_fit(WINES[99:], CULTIVARS[99:])
    whole = bn.NaiveBayes({"proline": "lognormal"}, variance=variance)
    assert_same(model, whole.fit(WINES, CULTIVARS), WINES)


@pytest.mark.parametrize("variance", ["shared", "uncertain"])
def test_a_lognormal_column_follows_the_option(variance):
    logs = bn.NaiveBayes(variance=variance).fit(np.log(WINES), CULTIVARS)
    model, many = bn.NaiveBayes("lognormal", variance=variance), pd.concat([WINES] * 3)
    found = model.fit(WINES, CULTIVARS).predict_proba(many)
    np.testing.assert_allclose(found, logs.predict_proba(np.log(many)), atol=1e-12)


def test_a_mistyped_option():
    with pytest.raises(ValueError, match="Did you mean 'uncertain'"):
        bn.NaiveBayes(variance="uncertian").fit(X, Y)


def test_an_uncertain_lognormal_is_the_uncertain_bell_of_the_logarithms():
    found = bn.NaiveBayes("lognormal", variance="uncertain").fit(np.exp(X), Y).parameters(0)
    assert list(found) == ["meanlog", "scalelog", "df"]
    np.testing.assert_allclose(found, bn.NaiveBayes(variance="uncertain").fit(X, Y).parameters(0))


def test_a_small_shared_width_from_many_rows_is_not_narrowed():
    values = np.tile([[0.1], [0.3]], (10, 1)) + np.repeat([[0], [1]], 10, axis=0)
    model = bn.NaiveBayes(variance="shared", ddof=0).fit(values, np.repeat(["a", "b"], 10))
    np.testing.assert_allclose(model.parameters(0)["sd"], 0.1)
