import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.svm import SVC

import bayesnotes as bn

y = pd.Series(["bad"] * 10 + ["good"] * 30)
X = pd.DataFrame({"size": (y == "bad") * 3 + np.linspace(0, 1, 40)})
MODELS = {"bayes": bn.NaiveBayes(), "majority": DummyClassifier(), "svm": SVC()}
ALWAYS = {label: DummyClassifier(strategy="constant", constant=label) for label in set(y)}


def test_the_cost_is_the_mean_per_row_and_the_lower_one_wins():
    results = bn.compare(MODELS, X, y, repeats=3, costs={"bad": {"good": 5}})
    assert results.summary("cost")["mean"].tolist() == [0, 5 / 4, 0]
    gap = results.difference("bayes", "majority", score="cost")
    assert (gap["mean"], gap["wins"], gap["losses"]) == (-5 / 4, 3, 0)
    assert "lower is better" in results.select(model="svm").plot(score="cost").get_xlabel()


def test_beside_costs_the_higher_accuracy_still_wins():
    results = bn.compare(MODELS, X, y, repeats=3, costs={"bad": {"good": 5}})
    gap = results.difference("bayes", "majority", score="accuracy")
    assert (gap["wins"], gap["losses"]) == (3, 0)
    assert "lower is better" not in results.plot(score="accuracy").get_xlabel()


def test_a_gap_smaller_than_the_cost_itself_is_no_tie():
    results = bn.compare(ALWAYS, X, y, repeats=2, costs={"bad": {"good": 1}})
    assert results.difference("bad", "good", score="cost")["losses"] == 2


def test_costs_that_differ_only_by_float_error_tie():
    costs = {"good": {"bad": 0.3}, "bad": {"good": 0.9}}
    results = bn.compare(ALWAYS, X, y, [0.7, 0.5], repeats=2, costs=costs)
    cost = results.select(train_size=0.7).scores["cost"]
    assert cost.nunique() == 2
    assert results.difference("bad", "good", 0.7, score="cost")["ties"] == 2
    assert "lower is better" in results.plot(score="cost").get_ylabel()


def test_bad_costs_are_refused():
    with pytest.raises(ValueError, match="class in costs"):
        bn.compare(MODELS, X, y, costs={"Bad": {"good": 5}})
    with pytest.raises(ValueError, match="another name"):
        bn.compare(MODELS, X, y, costs={}, scoring={"cost": "roc_auc"})


def test_predictions_keep_row_labels_sizes_and_groups():
    labels = [f"{label} {i // 2}" for i, label in y.items()]
    table, classes = X.set_axis(labels), y.set_axis(labels)
    results = bn.compare(MODELS, table, classes, [0.5, 0.7], repeats=2, groups=labels)
    results = pickle.loads(pickle.dumps(results))
    rows = results.select(train_size=0.5).predictions("bayes")
    assert list(rows) == ["repeat", "actual", "predicted", "bad", "good"]
    assert rows["actual"].tolist() == [label.split()[0] for label in rows.index]
    assert rows[["bad", "good"]].idxmax(axis=1).tolist() == rows["predicted"].tolist()
    assert len(rows) == results.confusion("bayes", 0.5).to_numpy().sum()
    assert list(results.predictions("svm", 0.7)) == ["repeat", "actual", "predicted"]
    with pytest.raises(ValueError, match="which train_size"):
        results.predictions("bayes")


def test_a_class_that_training_lacks_has_probability_0():
    classes = ["actual", *y[1:]]
    results = bn.compare({"m": DummyClassifier()}, X, classes, 0.3, repeats=6, stratify=False)
    assert set(results.predictions().loc[[0], "P(actual)"]) == {0}


def test_predictions_of_a_tuning():
    study = bn.wine_study(train_sizes=[0.5], repeats=1, models="tree", tunings=["none", "auto"])
    rows = study.predictions(("tree", "auto"))
    assert (rows["actual"] == rows["predicted"]).mean() == study.scores["accuracy"].iloc[1]


def test_older_results_say_why_they_have_no_predictions():
    results = bn.compare({"bayes": bn.NaiveBayes()}, X, y, repeats=1)
    vars(results._trials[0])["answers"] = None
    with pytest.raises(ValueError, match="earlier release"):
        pickle.loads(pickle.dumps(results)).predictions()


def test_probabilities_that_only_some_splits_give_are_gaps_with_a_warning():
    class Choosy(DummyClassifier):
        def predict_proba(self, X):
            if 0 in X.index:
                raise NotImplementedError
            return super().predict_proba(X)

    results = bn.compare({"m": Choosy()}, X, y, 0.5, repeats=8)
    with pytest.warns(UserWarning, match="In some splits the model gave no probabilities"):
        rows = results.predictions()
    assert rows["bad"].isna().equals(rows["repeat"].isin(rows.loc[[0], "repeat"]))
