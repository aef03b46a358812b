"""The statistics of a comparison's results, and how they are named, drawn and stored."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import bayesnotes as bn
from bayesnotes.experiments._results import Rows
from bayesnotes.experiments._trial import Trial
from bayesnotes.experiments._views import ACCURACY, Score
from bayesnotes.experiments.tuning._spaces import Mahalanobis, inverse_square

X, y = bn.load_wine()
LINE = np.array([[0.0], [1], [2], [10], [11], [12]])
LABELS = np.array(list("aaabbb"))


def results_of(fits, confusions, further=()):
    """Results for 50 rows, made by hand. `further` has each trial's F1, if there is one."""
    scores = [(value,) for value in further] or [()] * len(fits)
    trials = [
        Trial(np.array(counts), 1, {}, {}, own, None, {}, 50)
        for counts, own in zip(confusions, scores, strict=True)
    ]
    kinds = [ACCURACY, Score("f1", "Test f1", percent=False)] if further else [ACCURACY]
    fits = pd.DataFrame(fits, columns=["model", "train_size", "repeat"])
    classes = pd.RangeIndex(len(confusions[0]))
    return bn.Results(fits, trials, kinds, Rows(pd.RangeIndex(50), classes, "rows", 0))


def test_the_statistics_of_results():
    right = {"a": [9, 7, 5, 7], "b": [5, 7, 6, 2]}
    fits = [(name, 0.8, repeat) for name in right for repeat in range(4)]
    results = results_of(fits, [[[n, 10 - n], [0, 0]] for n in right["a"] + right["b"]])
    assert results.summary().iloc[0].tolist() == pytest.approx([0.7, (0.08 / 3) ** 0.5, 0.5, 0.9])
    assert results.select(repeat=0).summary()["sd"].tolist() == [0, 0]
    assert results.confusion("a").to_numpy().tolist() == [[28, 12], [0, 0]]
    assert "a 0.8 70.0% 16.3% 50.0% 90.0%" in " ".join(repr(results).split())
    # 2.353363 is the 95th percentile of t with 3 degrees of freedom.
    margin = 2.353363 * (0.26 / 3 * (1 / 4 + 10 / 40)) ** 0.5
    expected = [0.2, 0.2 - margin, 0.2 + margin, 2, 1, 1]
    assert results.difference("a", "b", level=0.9).tolist() == pytest.approx(expected, abs=1e-6)
    for level in (0, 1):
        with pytest.raises(ValueError, match="level"):
            results.difference("a", "b", level=level)
    with pytest.raises(ValueError, match="2 repeats"):
        results.select(repeat=0).difference("a", "b")


def test_two_models_can_differ_only_on_the_rows_that_one_gets_wrong():
    right = {"a": [44, 40, 44, 40], "b": [41] * 4}
    fits = [(name, 0.1, repeat) for name in right for repeat in range(4)]
    results = results_of(fits, [[[n, 45 - n], [0, 0]] for n in right["a"] + right["b"]])
    # On average they miss 3 and 4 of the 45 test rows, and there are 50 rows in all.
    variance = np.var([3 / 45, -1 / 45] * 2, ddof=1) / 4 + (3 + 4) / 45 / 50
    margin = stats.t.ppf(0.975, 3) * np.sqrt(variance)
    assert results.difference("a", "b")["high"] == pytest.approx(1 / 45 + margin)


def test_a_model_whose_name_is_a_gap_is_not_lost():
    models = dict.fromkeys([1.0, np.nan], DummyClassifier())
    results = bn.compare(models, LINE, LABELS, repeats=2)
    assert len(results.summary()) == 2
    labels = [label.get_text() for label in results.plot().get_yticklabels()]
    assert labels == ["1.0", "nan", "class shares only"]


def test_pickles_name_no_file_and_settings_name_the_vote():
    grid = {"weights": [inverse_square]}
    search = bn.Tuned(KNeighborsClassifier(), grid)
    results = bn.compare({"k-NN": search}, X, y, repeats=1)
    stored = pickle.dumps((results, search.fit(X, y), Mahalanobis().fit(X)))
    assert b"experiments" not in stored
    results, search, _ = pickle.loads(stored)
    assert results.settings["value"].tolist() == ["inverse_square"]
    assert search.best_params_ == {"weights": inverse_square}


def test_results_are_named_by_what_varies():
    study = bn.wine_study(0.7, repeats=2, models=["tree", "naive Bayes"], tunings="none")
    labels = [label.get_text() for label in study.plot().get_yticklabels()]
    assert labels == ["tree", "naive Bayes", "class shares only"]
    tree = study.select(model=["tree"])
    assert tree.plot().get_yticklabels()[0].get_text() == "tree, none"
    assert f" {tree.scores['accuracy'].mean():.1%} " in repr(tree)
    by_pair = study.difference(("tree", "none"), "naive Bayes")
    assert by_pair["mean"] == pytest.approx(-np.diff(study.summary()["mean"])[0])
    pairs = bn.compare(
        {("a", 1): bn.NaiveBayes(), ("a", 2): bn.NaiveBayes()}, *bn.load_wine(), repeats=1
    )
    assert pairs.confusion(("a", 2)).to_numpy().sum() == 53
    with pytest.raises(ValueError, match="at least 2 repeats"):
        pairs.difference(("a", 1), ("a", 2))


def test_learning_curves_are_shaded_only_on_request():
    results = bn.compare({"tree": DecisionTreeClassifier()}, LINE, LABELS, [0.5, 0.7], repeats=2)
    assert len(results.plot().collections) == 0
    assert len(results.plot(spread=True).collections) == 1


def test_the_rates_of_each_class():
    rates = results_of([("a", 0.5, 0)], [[[5, 1, 2], [0, 3, 4], [6, 0, 7]]]).rates()
    expected = [[5 / 8, 14 / 20, 5 / 11], [3 / 7, 20 / 21, 3 / 4], [7 / 13, 9 / 15, 7 / 13]]
    assert rates.to_numpy().tolist() == expected


def test_a_further_score_with_an_undefined_split():
    values = {"a": [0.9, np.nan, 0.5], "b": [0.2, 0.3, 0.4]}
    fits = [(name, 0.8, repeat) for name in values for repeat in range(3)]
    confusions = [[[n_test, 0], [0, 0]] for n_test in [8, 30, 12] * 2]
    results = results_of(fits, confusions, values["a"] + values["b"])
    with pytest.warns(UserWarning, match="leaves out 1 split"):
        summary = results.summary("f1")
    assert summary.iloc[0].tolist() == pytest.approx([0.7, 0.08**0.5, 0.5, 0.9, 1])
    with pytest.warns(UserWarning, match="leaves out 1 split"):
        gap = results.difference("a", "b", score="f1")
    # 12.706205 is the 97.5th percentile of t with 1 degree of freedom.
    margin = 12.706205 * (0.18 * (1 / 2 + 10 / 40)) ** 0.5
    assert gap.tolist() == pytest.approx([0.4, 0.4 - margin, 0.4 + margin, 2, 0, 0, 1])
    assert repr(results).startswith("Mean test scores over 3 splits")
    assert "100.0% 0.700 (undefined in 1)" in " ".join(repr(results).split())


def test_a_distant_baseline_is_in_the_legend_and_leaves_the_curves_their_room():
    X, y = bn.load_wine()
    ax = bn.compare({"bayes": bn.NaiveBayes()}, X, y, [0.5, 0.7], repeats=3).plot()
    assert ax.get_ylim()[0] > 0.9
    assert ax.get_legend().get_texts()[-1].get_text().endswith("about 40%, off the axis")
