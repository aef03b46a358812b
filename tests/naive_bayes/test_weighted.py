"""WeightedBayes, its intervals, and what fitted weights have to withstand in both classifiers."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold, cross_validate
from sklearn.utils.estimator_checks import parametrize_with_checks

import bayesnotes as bn
from bayesnotes.naive_bayes.learning import _left_out, _plain_or_fast

from .test_clue_weights import CULTIVARS, FITTED, WINES, every_family

both = pytest.mark.parametrize("model", [FITTED, bn.WeightedBayes()], ids=["naive", "weighted"])


def two_humps(n=600):
    """The class shows in a bell, in two humps that no bell can follow, and not at all."""
    random = np.random.RandomState(0)
    y = np.arange(n) % 2
    humps = np.where(
        y, random.choice([-3, 3], n) + random.normal(0, 0.5, n), random.normal(0, 3, n)
    )
    X = pd.DataFrame({"bell": random.normal(y), "humps": humps, "noise": random.normal(size=n)})
    return X.mask(random.rand(n, 3) < 0.05), y


@parametrize_with_checks([bn.WeightedBayes()])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_is_a_scikit_learn_classifier(estimator, check):
    check(estimator)


def test_each_measurement_gets_the_better_candidate_unless_it_is_declared():
    X, y = two_humps()
    model = bn.WeightedBayes().fit(X, y)
    assert model.distributions_.tolist() == ["gaussian", "binned", "gaussian"]
    assert (model.clue_weights_[["bell", "humps"]] > 0.8).all()
    assert bn.WeightedBayes({"humps": "gaussian"}).fit(X, y).distributions_["humps"] == "gaussian"
    assert not hasattr(model, "partial_fit") and len(pickle.dumps(model)) < X.size * 8 / 2


def test_a_true_bell_seldom_loses_to_intervals_by_luck():
    y = np.arange(30) % 2
    X = np.random.RandomState(0).normal(1.5 * y[:, None], size=(30, 100))
    assert (bn.WeightedBayes().fit(X, y).distributions_ == "binned").mean() < 0.1


@pytest.mark.parametrize("most_plain_cells", [0, np.inf], ids=["fast", "plain"])
@pytest.mark.parametrize("table", [(*two_humps(), "auto"), every_family()], ids=["humps", "all"])
def test_it_is_still_a_bayes_table(monkeypatch, most_plain_cells, table):
    monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", most_plain_cells)
    X, y, kinds = table
    model = pickle.loads(pickle.dumps(bn.WeightedBayes(kinds).fit(X, y)))
    joints = model.predict_joint_log_proba(X)
    for i in range(0, 60, 3):
        lines = model.explain(X.iloc[i])
        np.testing.assert_allclose(np.log(lines.prior) + lines.log_likelihood.sum(), joints[i])
    assert "weight" in model.interactive(X.iloc[0])._repr_html_()


def test_the_views_of_intervals():
    X, y = two_humps()
    model = bn.WeightedBayes(priors="uniform", costs={1: {0: 9}}).fit(X, y)
    assert "humps (binned, weight" in repr(model.summary())
    assert model.clues(0).index.str.startswith("humps ").any()
    ax = bn.plot_densities(model, X, y, "humps", ax=Figure().subplots())
    assert len(ax.patches) == 2 * model.parameters("humps").shape[1] == 16
    assert (model.predict(X) == (model.predict_proba(X)[:, 1] > 0.1)).all()


def test_intervals_that_can_be_counted():
    X, y = np.arange(1.0, 28)[:, None], ["a"] * 12 + ["b"] * 15
    model = bn.NaiveBayes("binned").fit(X, y)
    fitted = model.parameters(0)
    assert fitted.columns.tolist() == ["up to 9.5", "9.5 to 18.5", "over 18.5"]
    np.testing.assert_allclose(fitted, [[10 / 15, 4 / 15, 1 / 15], [1 / 18, 7 / 18, 10 / 18]])
    assert model.predict_proba([[np.nan], [-1e9]])[:, 0] == pytest.approx([12 / 27, 48 / 53])
    halves = bn.NaiveBayes("binned").partial_fit(X[::2], y[::2]).partial_fit(X[1::2], y[1::2])
    pd.testing.assert_frame_equal(halves.parameters(0), fitted)


def test_a_common_value_has_an_interval_of_its_own_and_smoothing_follows_the_shares():
    X = np.append(np.zeros(900), np.arange(1.0, 101))[:, None]
    fitted = bn.NaiveBayes("binned").fit(X, ["a"] * 990 + ["b"] * 10).parameters(0)
    assert fitted.columns.tolist() == ["up to 0.5", "over 0.5"]
    assert fitted.loc["b"].tolist() == pytest.approx([1.8 / 12, 10.2 / 12])
    many = bn.NaiveBayes("binned").fit(np.arange(40_000.0)[:, None], np.arange(40_000) % 2)
    assert many.parameters(0).shape[1] == 32


@pytest.mark.parametrize("rows", [1, 3000])
def test_a_query_beyond_the_training_range_is_no_surer_than_at_its_edge(rows):
    model = bn.WeightedBayes().fit(WINES, CULTIVARS)
    for edge, beyond in [(WINES.max(), 1e300), (WINES.min(), -1e3)]:
        at_edge = pd.DataFrame([edge] * rows)
        np.testing.assert_allclose(
            model.predict_log_proba(at_edge + beyond), model.predict_log_proba(at_edge)
        )


@both
def test_a_table_of_counts_is_its_rows_written_out(model):
    X, y = pd.DataFrame({"test": ["pos", "neg"] * 2}), np.array(["ill", "ill", "well", "well"])
    counts = [90, 10, 50, 850]
    rows = np.arange(4).repeat(counts)
    counted, written = clone(model).fit(X, y, counts), clone(model).fit(X.iloc[rows], y[rows])
    np.testing.assert_allclose(counted.predict_proba(X), written.predict_proba(X))
    assert counted.predict_proba(X)[0, 0] == pytest.approx(0.637, abs=5e-4)


@both
@settings(max_examples=5, deadline=None, derandomize=True)
@given(seed=st.integers(0, 99))
def test_neither_order_nor_units_play_a_part(model, seed):
    X, y = (part[::4] for part in bn.load_penguins())
    other = X.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    other[other.select_dtypes("number").columns] *= 1024
    first, second = clone(model).fit(X, y), clone(model).fit(other, y[other.index])
    np.testing.assert_allclose(second.clue_weights_[X.columns], first.clue_weights_, atol=1e-5)


@both
@pytest.mark.parametrize("oddity", ["one wild value", "a class of three", "a class of two"])
def test_a_few_rows_decide_nothing(model, oddity):
    random = np.random.RandomState(0)
    y = np.arange(1000) % 2
    X = random.normal(np.outer(y, [3, 0.5]))
    clean, truth = X.copy(), y.copy()
    if oddity == "one wild value":
        X[0, 0] = 100
    else:
        X[:3], y[: 3 if "three" in oddity else 2] = [[1, 0], [1.001, 0.001], [2, 1]], 2
    fitted = clone(model).fit(X, y)
    assert fitted.clue_weights_[0] > 0.6 and fitted.score(clean, truth) > 0.89


@both
@pytest.mark.filterwarnings("ignore::bayesnotes.ZeroVarianceWarning")
@pytest.mark.parametrize("first", range(4))
def test_two_rows_per_class_make_it_cautious(model, first):
    few = CULTIVARS.groupby(CULTIVARS).nth([first, first + 9]).index
    chances = clone(model).fit(WINES.loc[few], CULTIVARS[few]).predict_proba(WINES.drop(few))
    assert log_loss(CULTIVARS.drop(few), chances) < 1.02 * np.log(3)


@pytest.mark.parametrize("shape", [(50, 100), (300, 20)])
def test_noise_is_no_worse_than_the_class_shares_and_one_real_clue_is_found(shape):
    n, columns = shape
    # Now and then a small table of noise looks like a signal, so the worst quarter is let off.
    tables, y = np.random.RandomState(0).normal(size=(20, n + 500, columns)), np.arange(n + 500) % 2
    chances = [bn.WeightedBayes().fit(X[:n], y[:n]).predict_proba(X[n:]) for X in tables]
    assert np.quantile([log_loss(y[n:], one) for one in chances], 0.75) < 1.02 * np.log(2)
    tables[:, :, 0] += 3 * y
    scores = [bn.WeightedBayes().fit(X[:n], y[:n]).score(X[n:], y[n:]) for X in tables[:5]]
    assert np.mean(scores) > 0.88


@both
def test_the_evidence_keeps_to_its_memory_with_many_classes(monkeypatch, model):
    monkeypatch.setattr(_left_out, "MOST_CELLS", 200_000)
    monkeypatch.setattr(_left_out, "CELLS_AT_ONCE", 10_000)
    random, y = np.random.RandomState(0), np.arange(1500) % 100
    X = random.normal(random.normal(size=(100, 20))[y])
    tracemalloc.start()
    fitted = clone(model).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * X.size * 100 / 3 and fitted.clue_weights_.mean() > 0.5


@both
def test_groups_reach_it_under_metadata_routing(model):
    X, y = np.random.RandomState(0).normal(size=(30, 20)), np.arange(30) % 2
    groups = np.arange(30).repeat(5)
    X = X[groups] + np.random.RandomState(1).normal(0, 0.01, (150, 20))
    with sklearn.config_context(enable_metadata_routing=True):
        options = {"cv": GroupKFold(3), "params": {"groups": groups}, "return_estimator": True}
        fitted = cross_validate(model, X, y[groups], **options)["estimator"]
    assert max(one.clue_weights_.mean() for one in fitted) < 0.3
    assert clone(model).fit(X, y[groups]).clue_weights_.mean() > 0.7


def test_it_takes_texts_and_sparse_counts():
    texts, y = bn.load_messages()
    assert bn.WeightedBayes().fit(texts, y).explain("Win a prize now").prediction == "spam"
    y = np.arange(200) % 2
    counts = stats.poisson.rvs(np.outer(y, np.arange(300) < 30) + 0.1, random_state=0)
    assert bn.WeightedBayes().fit(sparse.csr_array(counts), y).score(counts, y) > 0.95
