"""Searches and comparisons of a NaiveBayes with a choice of variance, or with clue weights."""

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.ensemble import VotingClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

import bayesnotes as bn
from bayesnotes.experiments._splits import GroupsIgnored, groups_for_fit

WINES, CULTIVAR = bn.load_wine()
WINES, CULTIVAR = WINES.iloc[::3, :5], CULTIVAR.iloc[::3]

# Each person's row comes six times. A badge gives the class away, but only of a known person.
rng = np.random.default_rng(0)
PERSON = np.repeat(np.arange(60), 6)
y = PERSON % 2
X = pd.DataFrame({"badge": PERSON // 2 * 2 + y, "height": rng.normal(size=60)[PERSON] + y})
X["badge"] += rng.normal(0, 0.001, len(X))
PLAIN = bn.NaiveBayes({"badge": "kernel", "height": "gaussian"}, bandwidth=0.45)
FITTED = clone(PLAIN).set_params(clue_weights="fitted")


def piped(model):
    scaler = StandardScaler(with_std=False).set_output(transform="pandas")
    return Pipeline([("scale", scaler), ("bayes", model)])


def badge_weight(model, X=None, y=None):
    while not isinstance(model, bn.NaiveBayes):
        model = model[-1] if isinstance(model, Pipeline) else model.best_estimator_
    return model.clue_weights_["badge"]


SEARCHES = [
    bn.Tuned(FITTED, {"alpha": [1]}, 2),
    bn.Tuned(PLAIN, {"clue_weights": ["fitted"]}, 2),
    bn.Tuned(piped(PLAIN), {"bayes__clue_weights": np.array(["fitted"])}, GroupKFold(3)),
    bn.Tuned(piped(PLAIN), [{"bayes": [FITTED]}], 2),
]


@pytest.mark.parametrize("model", [FITTED, piped(FITTED), piped(SEARCHES[1]), *SEARCHES])
def test_a_comparison_keeps_people_whole_in_the_folds_of_the_weights(model):
    results = bn.compare({"it": model}, X, y, repeats=1, groups=PERSON, scoring=badge_weight)
    assert results.scores["badge_weight"].item() < 0.2
    assert "GroupsIgnored" not in results.warnings["warning"].tolist()


def test_without_groups_the_badge_leaks():
    assert badge_weight(clone(FITTED).fit(X, y)) > 0.8


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_keeps_people_whole_in_every_fold_and_in_the_refit(search):
    tuned = clone(search).set_params(scoring=badge_weight).fit(X, y, groups=PERSON)
    assert tuned.best_score_ < 0.2
    assert badge_weight(tuned) < 0.2


def test_shared_work_does_not_lose_the_groups(monkeypatch):
    fit, seen = bn.NaiveBayes.fit, []

    def recording_fit(self, X, y, groups=None):
        seen.append(groups is not None and len(groups) == len(X))
        return fit(self, X, y, groups=groups)

    monkeypatch.setattr(bn.NaiveBayes, "fit", recording_fit)
    clone(SEARCHES[1]).fit(X, y, groups=PERSON)
    assert seen == [True] * 3


@pytest.mark.parametrize(
    "model",
    [
        VotingClassifier([("bayes", FITTED)]),
        GridSearchCV(PLAIN, {"clue_weights": ["fitted"]}, cv=2),
    ],
)
def test_weights_that_are_out_of_reach_are_reported(model):
    results = bn.compare({"it": model}, X, y, repeats=1, groups=PERSON)
    assert "GroupsIgnored" in results.warnings["warning"].tolist()
    with pytest.warns(GroupsIgnored, match="clue weights"):
        bn.Tuned(model, {}, 2).fit(X, y, groups=PERSON)


def test_a_model_from_elsewhere_is_not_trusted_to_pass_the_groups_on():
    class Vote(VotingClassifier):
        def fit(self, X, y, groups=None):
            return super().fit(X, y)

    with pytest.warns(GroupsIgnored, match="clue weights in Vote"):
        assert groups_for_fit(Vote([("bayes", FITTED)]), PERSON) == {}
    assert groups_for_fit(Vote([("bayes", PLAIN)]), PERSON) == {}


def test_metadata_routing_gives_a_warning_and_no_error():
    with config_context(enable_metadata_routing=True), pytest.warns(GroupsIgnored):
        bn.Tuned(piped(FITTED), {}, 2).fit(X, y, groups=PERSON)


@pytest.mark.parametrize("scoring", [None, "neg_log_loss"])
@pytest.mark.parametrize(
    "grid",
    [
        {"variance": ["own", "shared", "uncertain"], "clue_weights": [None, "fitted", {"ash": 0}]},
        {
            "distributions": ["kernel"],
            "bandwidth": [0.3, 3],
            "clue_weights": ["fitted", {"alcohol": 0.1}],
        },
    ],
)
def test_the_scores_are_those_of_grid_search(grid, scoring):
    ours, theirs = (
        search(bn.NaiveBayes(), grid, cv=3, scoring=scoring).fit(WINES, CULTIVAR).cv_results_
        for search in (bn.Tuned, GridSearchCV)
    )
    assert ours["params"] == theirs["params"]
    np.testing.assert_allclose(ours["mean_test_score"], theirs["mean_test_score"])
    assert np.ptp(ours["mean_test_score"]) > 0


@pytest.mark.filterwarnings("ignore::bayesnotes.RuledOutWarning")
@pytest.mark.parametrize("space", ["auto", "all"])
def test_a_named_space_keeps_the_variance_and_the_weights(space):
    model = bn.NaiveBayes(variance="uncertain", clue_weights={"alcohol": 0})
    tuned, plain = (bn.Tuned(m, space, 2).fit(WINES, CULTIVAR) for m in (model, bn.NaiveBayes()))
    assert tuned.cv_results_["params"] == plain.cv_results_["params"]
    assert tuned.best_estimator_.variance == "uncertain"
    assert tuned.best_estimator_.clue_weights_["alcohol"] == 0
    some = [{name: [value] for name, value in c.items()} for c in tuned.cv_results_["params"][::14]]
    theirs = GridSearchCV(model, some, cv=2).fit(WINES, CULTIVAR).cv_results_
    np.testing.assert_allclose(
        tuned.cv_results_["mean_test_score"][::14], theirs["mean_test_score"]
    )
