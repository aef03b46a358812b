"""Reading `scoring`, and scoring rows that lack a class."""

import warnings

import numpy as np
import pytest
from sklearn import metrics
from sklearn.exceptions import UndefinedMetricWarning
from sklearn.svm import LinearSVC

import bayesnotes as bn
from bayesnotes.experiments._scoring import (
    options_of,
    read_scoring,
    score,
    score_or_reason,
    scoring_of_search,
)

X = np.array([[0.0], [1], [2], [10], [11], [12]])
y = np.array(list("aaabbb"))
TWO, THREE = np.array(list("ab")), np.array(list("abc"))
MODEL = bn.NaiveBayes().fit(X, y)


def test_scores_keep_the_order_of_a_list_and_a_set_is_sorted():
    names = ["roc_auc", "f1_macro", "recall_macro", "neg_log_loss", "f1_micro", "jaccard_macro"]
    assert list(read_scoring(["accuracy", *names], TWO, None)) == names
    assert list(read_scoring(set(names), TWO, None)) == sorted(names)


def test_a_search_keeps_the_name_of_a_score_that_needs_no_positive_class():
    assert scoring_of_search("f1_macro", TWO) == "f1_macro"


@pytest.mark.parametrize(("name", "instead"), [("f1", "recall_macro"), ("roc_auc", "roc_auc_ovr")])
def test_a_score_for_two_classes_suggests_one_of_its_own_sort(name, instead):
    with pytest.raises(ValueError, match=instead):
        read_scoring(name, THREE, None)


def test_the_last_class_is_positive_for_a_metric_without_a_default():
    def found(true, predicted, pos_label=None):
        return np.sum(predicted == pos_label)

    scorer = read_scoring(metrics.make_scorer(found), TWO, None)["found"]
    assert options_of(scorer) == {"pos_label": "b"}


def test_predictions_are_scored_although_training_lacked_a_class():
    assert score(MODEL, "accuracy", X, np.array(list("aacbbc")), THREE) == 4 / 6


def test_a_model_that_saw_every_class_is_scored_as_it_is():
    assert score(LinearSVC().fit(X, y), "roc_auc", X, y, TWO) == 1
    lowest = metrics.make_scorer(lambda _, logs: logs.min(), response_method="decision_function")
    machine = LinearSVC().fit(X[:4], y[:4])
    assert score(machine, lowest, X, y, TWO) == machine.decision_function(X).min()


def test_a_scorer_is_given_no_y_if_there_is_none():
    assert score(MODEL, lambda model, rows: len(rows), X, None, None) == 6


def test_the_test_rows_need_only_the_classes_that_a_score_lists():
    scorer = metrics.make_scorer(
        metrics.recall_score, average="macro", labels=["a", "b"], pos_label=None
    )
    assert score_or_reason(MODEL, scorer, X, y, THREE) == 1


def test_a_score_is_undefined_also_if_another_thread_takes_its_warning(monkeypatch):
    monkeypatch.setattr("warnings.warn", lambda *_, **__: None)
    scorer = read_scoring("precision", TWO, "b")["precision"]
    assert isinstance(score_or_reason(MODEL, scorer, X[:3], y[2:5], TWO), str)


def test_a_score_stands_if_the_warning_is_another_threads():
    class Interrupted(bn.NaiveBayes):
        def predict(self, X):
            warnings.warn("Precision is ill-defined.", UndefinedMetricWarning, stacklevel=1)
            return super().predict(X)

    for scorer in read_scoring(["precision", "balanced_accuracy"], TWO, "b").values():
        assert score_or_reason(Interrupted().fit(X, y), scorer, X, y, TWO) == 1


def test_the_cost_is_no_score_without_costs():
    with pytest.raises(ValueError, match="'cost' needs costs="):
        read_scoring("cost", TWO, None)
