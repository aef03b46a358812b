import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import bayesnotes as bn
from bayesnotes.experiments import _search, _sweep_neighbours
from tests.examples import mixed_table

# Continuous values, so that no two neighbours tie.
DATA = make_classification(70, 5, n_informative=4, n_redundant=0, n_classes=3, random_state=0)
MIXED_X, MIXED_Y, KINDS = mixed_table(0)
WIDTHS = {
    "bandwidth": [None, 0.02, 0.3, 2],
    "kernel": ["gaussian", "box", "epanechnikov", "triangle"],
}
NEIGHBOURS = {"n_neighbors": [1, 2, 6], "weights": ["uniform", "distance"], "p": [1, 2]}
SCALED_GRID = {
    "standardscaler": [StandardScaler(), MinMaxScaler(), "passthrough"],
    "naivebayes__bandwidth": [0.1, 1],
}


def assert_same_scores(ours, theirs):
    np.testing.assert_allclose(
        ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"], atol=1e-12
    )


@pytest.mark.filterwarnings("ignore::bayesnotes.RuledOutWarning")
@pytest.mark.parametrize(
    ("estimator", "grid", "data"),
    [
        (bn.NaiveBayes("kernel"), WIDTHS, DATA),
        (
            bn.NaiveBayes(KINDS, costs={"a": {"b": 4}}),
            WIDTHS | {"alpha": [0, 1]},
            (MIXED_X, MIXED_Y),
        ),
        (bn.NaiveBayes(), [{"ddof": [0, 1]}, {"distributions": ["kernel"], **WIDTHS}], DATA),
        (make_pipeline(StandardScaler(), bn.NaiveBayes("kernel")), SCALED_GRID, DATA),
        (KNeighborsClassifier(), NEIGHBOURS, DATA),
    ],
)
def test_shared_work_gives_the_scores_of_refitting(estimator, grid, data, monkeypatch):
    monkeypatch.delattr(_search, "refit_scores")
    monkeypatch.setattr(_sweep_neighbours, "DISTANCES_PER_BLOCK", 200)
    ours = bn.Tuned(estimator, grid, cv=3).fit(*data)
    assert_same_scores(ours, GridSearchCV(estimator, grid, cv=3).fit(*data))


@pytest.mark.filterwarnings("ignore::bayesnotes.RuledOutWarning", "ignore:Mind that")
@pytest.mark.parametrize("space", ["auto", "all"])
@pytest.mark.parametrize(
    ("estimator", "data"),
    [
        (KNeighborsClassifier(), DATA),
        (make_pipeline(StandardScaler(), bn.NaiveBayes()), DATA),
        (bn.NaiveBayes(), (MIXED_X, MIXED_Y)),
        (bn.NaiveBayes(), (MIXED_X[["colour"]], MIXED_Y)),
        (DecisionTreeClassifier(random_state=0), DATA),
    ],
)
def test_the_named_spaces_too(estimator, data, space):
    ours = bn.Tuned(estimator, space, cv=2).fit(*data)
    grid = [{k: [v] for k, v in params.items()} for params in ours.cv_results_["params"]]
    searched = ours.best_estimator_ if isinstance(estimator, KNeighborsClassifier) else estimator
    if searched is not estimator:
        searched = type(searched)([("rescale", "passthrough"), ("model", estimator)])
    assert_same_scores(ours, GridSearchCV(searched, grid, cv=2).fit(*data))


@pytest.mark.parametrize(
    ("estimator", "grid", "scoring"),
    [
        (LogisticRegression(), {"C": [0.01, 1]}, None),
        (Ridge(), {"alpha": [0.1, 100]}, None),
        (bn.NaiveBayes("kernel"), {"bandwidth": [0.1, 1]}, "neg_log_loss"),
        (KNeighborsClassifier(metric="canberra"), {"n_neighbors": [1, 3]}, None),
    ],
)
def test_any_estimator_splitter_and_scoring(estimator, grid, scoring):
    cv = KFold(4, shuffle=True, random_state=0)
    ours = bn.Tuned(estimator, grid, cv, scoring).fit(*DATA)
    theirs = GridSearchCV(estimator, grid, cv=cv, scoring=scoring).fit(*DATA)
    assert_same_scores(ours, theirs)
    assert ours.best_params_ == theirs.best_params_
    assert ours.score(*DATA) == theirs.score(*DATA)


@given(st.integers(0, 1000), st.integers(1, 40))
def test_of_equally_near_rows_the_earlier_comes_first(seed, k):
    distances = np.random.RandomState(seed).randint(4, size=(5, 40))
    expected = [sorted(range(40), key=lambda i, row=row: (row[i], i))[:k] for row in distances]
    assert _sweep_neighbours.nearest(distances, k).tolist() == expected


@pytest.mark.parametrize("widths", [[1, 2], [2, 1]])
def test_of_tied_candidates_the_first_wins(widths):
    search = bn.Tuned(bn.NaiveBayes("gaussian"), {"bandwidth": widths}).fit(*DATA)
    assert search.best_params_ == {"bandwidth": widths[0]}


def test_classes_smaller_than_the_folds():
    X, y = [[0], [1], [2], [10], [11], [12]], list("aaabbb")
    assert bn.Tuned(KNeighborsClassifier(), {"n_neighbors": [1]}, cv=5).fit(X, y).best_score_ == 1


def test_own_warnings_are_counted_not_shown():
    search = bn.Tuned(bn.NaiveBayes("kernel", kernel="box"), {"bandwidth": [0.001, 5]}).fit(*DATA)
    assert search.warnings_ == {"RuledOutWarning": 5}


@pytest.mark.parametrize(
    ("estimator", "grid", "message"),
    [
        (bn.NaiveBayes("kernel"), {"bandwidth": [1, -1]}, "bandwidth must"),
        (bn.NaiveBayes("kernel"), {"width": [1]}, "'width'.*Did you mean 'bandwidth'"),
        (make_pipeline(bn.NaiveBayes()), {"ddof": [0]}, "Did you mean 'naivebayes__ddof'"),
        (bn.NaiveBayes(), [1, 2], "no names"),
        (KNeighborsClassifier(), {"n_neighbors": [1, 500]}, "n_neighbors': 500"),
        (bn.NaiveBayes(), "al", "Did you mean 'all'"),
        (bn.NaiveBayes(), [], "empty"),
        (Ridge(), "auto", "For Ridge, give a grid"),
    ],
)
def test_bad_grids(estimator, grid, message):
    with pytest.raises(ValueError, match=message):
        bn.Tuned(estimator, grid).fit(*DATA)


@pytest.mark.filterwarnings("ignore")
@parametrize_with_checks([bn.Tuned(bn.NaiveBayes(), {"ddof": [0, 1]}, cv=2)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_gaps_suit_trees_and_are_named_for_neighbours():
    numbers = MIXED_X[["height", "length"]].convert_dtypes()
    assert bn.Tuned(DecisionTreeClassifier(random_state=0)).fit(numbers, MIXED_Y).best_score_ > 0.4
    with pytest.raises(ValueError, match="Column '(height|length)'.*gap"):
        bn.Tuned(KNeighborsClassifier()).fit(numbers, MIXED_Y)
