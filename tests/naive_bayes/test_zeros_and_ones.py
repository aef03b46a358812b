"""A column of only 0 and 1 is counted, as a column of booleans is."""

import numpy as np
import pandas as pd
import pytest

import bayesnotes as bn
from bayesnotes.naive_bayes.learning import _plain_or_fast

from .test_batches import assert_same

RANDOM = np.random.RandomState(0)
Y = np.arange(300) % 2
ILL = pd.Series(RANDOM.rand(300) < 0.1 + 0.2 * Y)
X = pd.DataFrame({"ill": ILL.astype(int), "age": RANDOM.normal(50 + 5 * Y, 9)})


@pytest.mark.parametrize("dtype", [int, "uint8", float, "float32", "Int64", "Float64", object])
@pytest.mark.parametrize("gaps", [False, True])
def test_the_same_numbers_and_views_as_for_booleans(dtype, gaps):
    shown = (X.index % 7 > 0) | (not gaps)
    numbers = X.assign(ill=X["ill"].astype(dtype).where(shown))
    booleans = X.assign(ill=ILL.astype("boolean").where(shown))
    model, expected = bn.NaiveBayes().fit(numbers, Y), bn.NaiveBayes().fit(booleans, Y)
    assert model.distributions_.tolist() == ["categorical", "gaussian"]
    np.testing.assert_allclose(model.parameters("ill"), expected.parameters("ill"))
    np.testing.assert_allclose(model.predict_proba(numbers), expected.predict_proba(booleans))
    ours, theirs = model.explain(numbers.iloc[1]), expected.explain(booleans.iloc[1])
    np.testing.assert_allclose(ours.log_likelihood, theirs.log_likelihood)
    assert "ill = 1" in model.clues(1).index
    assert len(bn.plot_densities(model, numbers, Y, "ill").patches) == 4


def test_a_declared_bell_and_a_late_2_are_gaussian():
    assert bn.NaiveBayes("gaussian").fit(X, Y).distributions_["ill"] == "gaussian"
    late = X.assign(ill=[*X["ill"][:-1], 2])
    assert bn.NaiveBayes().fit(late, Y).distributions_["ill"] == "gaussian"


@pytest.mark.parametrize("variance", ["own", "shared", "uncertain"])
def test_a_later_batch_with_a_2_gives_the_bell_of_one_fit(variance):
    table = X.assign(ill=[*X["ill"][:-1], 2], stays=X["ill"])
    weights = 1 + X.index.to_numpy() % 3 / 2
    model = bn.NaiveBayes(variance=variance).fit(table[:200], Y[:200], weights[:200])
    model.partial_fit(table[200:], Y[200:], sample_weight=weights[200:])
    assert model.distributions_.tolist() == ["gaussian", "gaussian", "categorical"]
    assert_same(model, bn.NaiveBayes(variance=variance).fit(table, Y, weights), table)


@pytest.mark.parametrize("value", [2, 0.5])
def test_any_other_number_is_skipped_with_a_warning(value):
    model = bn.NaiveBayes().fit(X, Y)
    with pytest.warns(bn.UnseenCategoryWarning, match=f"{value} in column 'ill'"):
        found = model.predict_proba(X.assign(ill=value))
    np.testing.assert_allclose(found, model.predict_proba(X.assign(ill=np.nan)))


def test_a_search_gives_kernels_to_the_measurements_only():
    tuned = bn.Tuned(bn.NaiveBayes("auto"), cv=2).fit(X, Y)
    assert tuned.best_estimator_.distributions_["ill"] == "categorical"


@pytest.mark.filterwarnings("ignore::bayesnotes.UnseenCategoryWarning")
@pytest.mark.parametrize("options", [{}, {"alpha": 0}, {"clue_weights": {"gappy": 0.3}}])
def test_the_fast_path_gives_the_plain_numbers(monkeypatch, options):
    table = pd.DataFrame({"flag": ILL, "gappy": X["ill"].where(X["age"] > 45), "none": 0})
    table["rare"] = (X["age"] > 60) * Y
    found = []
    for most in (0, np.inf):
        monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", most)
        model = bn.NaiveBayes(**options).fit(table, Y, 1 + X.index.to_numpy() % 3)
        asked = pd.concat([table, table.assign(none=1)]), table, table.assign(rare=2)
        found.append((np.vstack([model.predict_proba(rows) for rows in asked]), model.summary()))
    np.testing.assert_allclose(found[0][0], found[1][0])
    assert repr(found[0][1]) == repr(found[1][1])


@pytest.mark.parametrize("kind", ["categorical", "bernoulli", "multinomial"])
@pytest.mark.parametrize("levels", [(0, 1), (0, 2), (1, 2), (1, 1)], ids=str)
def test_the_fast_count_takes_no_other_numbers_for_zeros_and_ones(monkeypatch, kind, levels):
    table, found = np.where(np.c_[ILL, X["age"] > 50], *levels), []
    for most in (0, np.inf):
        monkeypatch.setattr(_plain_or_fast, "MOST_PLAIN_CELLS", most)
        found.append(bn.NaiveBayes(kind).fit(table, Y).parameters(0))
    pd.testing.assert_frame_equal(*found)


def test_a_large_table_of_ones_is_unseen_by_a_model_of_zeros_and_twos():
    model = bn.NaiveBayes("categorical").fit([[0], [0], [2]], list("aab"))
    with pytest.warns(bn.UnseenCategoryWarning):
        np.testing.assert_allclose(model.predict_proba(np.ones((6000, 1)))[:, 0], 2 / 3)


def test_a_large_table_gets_the_counted_share_of_each_0_and_1():
    model = bn.NaiveBayes(alpha=0).fit([[0], [0], [0], [1], [0], [1], [1], [1]], list("aaaabbbb"))
    asked = np.resize([0, 1, np.nan], (6000, 1))
    np.testing.assert_allclose(model.predict_proba(asked)[:, 0], np.resize([0.75, 0.25, 0.5], 6000))
