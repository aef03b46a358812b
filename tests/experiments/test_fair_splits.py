"""Copies, rare classes and numbered rows, none of which may flatter a model."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.collections import PathCollection
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import bayesnotes as bn
from bayesnotes.experiments._splits import split

RANDOM = np.random.RandomState(0)
CASE = RANDOM.permutation(np.arange(100).repeat(3))
NOISE, COIN = RANDOM.normal(size=(100, 4))[CASE], RANDOM.choice(2, 100)[CASE]
NEAREST = KNeighborsClassifier(1)


def share_right(ax):
    (points,) = (drawn for drawn in ax.collections if isinstance(drawn, PathCollection))
    return points.get_offsets()[-1, 1]


@pytest.mark.parametrize("stratify", [True, False])
@pytest.mark.parametrize("y", [COIN, RANDOM.choice(2, 300)], ids=["same classes", "any classes"])
def test_copies_stay_on_one_side_and_are_counted(y, stratify):
    results = bn.compare({"1-NN": NEAREST}, NOISE, y, repeats=10, stratify=stratify)
    for _, rows in results.predictions().groupby("repeat"):
        assert set(np.bincount(CASE[rows.index])) == {0, 3}
        assert abs(len(rows) - 90) <= 3
    assert results.scores["accuracy"].mean() < 0.65
    assert "originals: 200" in repr(results.select(model="1-NN"))


def test_tuning_keeps_copies_together_unless_it_is_given_folds():
    grid = {"n_neighbors": [1]}
    assert bn.Tuned(NEAREST, grid).fit(NOISE, COIN).best_score_ < 0.65
    assert bn.Tuned(NEAREST, grid, KFold()).fit(NOISE, COIN).best_score_ > 0.9
    search = GridSearchCV(NEAREST, {"n_neighbors": [1]})
    inner = {"inner": lambda model, X, y: model.best_score_}
    results = bn.compare({"search": search}, NOISE, COIN, repeats=2, scoring=inner)
    assert results.scores["inner"].max() < 0.7


def test_given_groups_replace_the_rule():
    results = bn.compare({"1-NN": NEAREST}, NOISE, COIN, repeats=3, groups=np.arange(300))
    assert results.scores["accuracy"].mean() > 0.9


def test_calibration_keeps_copies_and_groups_together():
    visits = NOISE + np.random.RandomState(2).normal(0, 1e-3, NOISE.shape)
    assert share_right(bn.plot_calibration(NEAREST, visits, COIN, cv=5)) > 0.9
    assert share_right(bn.plot_calibration(NEAREST, NOISE, COIN, cv=5)) < 0.65
    for cv in (5, KFold()):
        assert share_right(bn.plot_calibration(NEAREST, visits, COIN, cv=cv, groups=CASE)) < 0.65
    with pytest.raises(ValueError, match="Add cv=5"):
        bn.plot_calibration(NEAREST, visits, COIN, groups=CASE)


def test_a_rare_class_is_tested_in_its_share_or_named():
    X, y = np.random.RandomState(3).normal(size=(62, 2)), ["ok"] * 60 + ["fraud"] * 2
    results = bn.compare({"1-NN": NEAREST}, X, y, 0.8)
    assert results.confusion().loc["fraud"].sum() == pytest.approx(50 * 2 * 12 / 62, abs=1.5)
    assert "never tested" not in repr(results)
    assert "never tested: 'fraud'" in repr(bn.compare({"1-NN": NEAREST}, X[:-1], y[:-1], 0.8, 3))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 6)), min_size=4), st.data())
def test_sets_leave_every_class_a_training_row_and_something_to_test(sets, data):
    codes, sizes = np.transpose(sets)
    codes = np.unique(codes, return_inverse=True)[1]
    n_train = data.draw(st.integers(3, sizes.sum() - 1))
    train, test = split(codes, n_train, 0, data.draw(st.integers(0, 99)), True, sizes)
    assert sorted([*train, *test]) == list(range(len(sets)))
    assert len(test) > 0
    assert set(codes[train]) == set(codes)
    assert abs(sizes[train].sum() - n_train) < sizes.max() * len(set(codes))


@pytest.mark.parametrize("name", ["id", "Unnamed: 0"])
def test_rows_that_are_numbered_class_by_class_are_refused(name):
    X = pd.DataFrame({name: np.arange(60), "noise": np.random.RandomState(4).normal(size=60)})
    y = np.repeat(["a", "b"], 30)
    for use in (
        bn.NaiveBayes().fit,
        bn.WeightedBayes().fit,
        bn.Tuned(NEAREST, {"n_neighbors": [1]}).fit,
        lambda X, y: bn.compare({"1-NN": NEAREST}, X, y),
        lambda X, y: bn.plot_calibration(NEAREST, X, y, cv=5),
    ):
        with pytest.raises(ValueError, match=f"Column '{name}' .* gives the class away"):
            use(X, y)
    bn.NaiveBayes().fit(X, np.tile(["a", "b"], 30))
    dropping = make_column_transformer(("drop", [name]), remainder="passthrough")
    for model in (bn.NaiveBayes({name: "gaussian"}), make_pipeline(dropping, NEAREST)):
        bn.compare({"model": model}, X, y, repeats=1)


def test_a_short_example_may_count_upwards():
    X = pd.DataFrame({"hours": range(10)})
    assert bn.NaiveBayes().fit(X, np.repeat(["fail", "pass"], 5)).predict(X)[-1] == "pass"
