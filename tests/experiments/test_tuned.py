import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import config_context
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score, log_loss, make_scorer, pairwise_distances
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneGroupOut, StratifiedKFold
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import bayesnotes as bn
from bayesnotes.experiments.tuning import _sweep_neighbours
from bayesnotes.experiments.tuning._search import Search
from tests.examples import mixed_table
from tests.versions import needs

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


def refitted_accuracies(estimator, candidates, X, y):
    """What GridSearchCV finds with two folds, without the time that its bookkeeping takes."""
    y, rows = np.asarray(y), getattr(X, "iloc", X)
    folds = [(rows[a], y[a], rows[b], y[b]) for a, b in StratifiedKFold(2).split(X, y)]
    means = []
    with config_context(skip_parameter_validation=True):
        for params in candidates:
            model = clone(estimator).set_params(**params)
            right = [model.fit(X_a, y_a).predict(X_b) == y_b for X_a, y_a, X_b, y_b in folds]
            means.append(np.mean([fold.mean() for fold in right]))
    return means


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
    monkeypatch.delattr(Search, "_refitted")
    monkeypatch.setattr(_sweep_neighbours, "NUMBERS_PER_BLOCK", 200)
    ours = bn.Tuned(estimator, grid, cv=3, scoring="accuracy").fit(*data)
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
@pytest.mark.slow
def test_the_named_spaces_too(estimator, data, space):
    ours = bn.Tuned(estimator, space, cv=2).fit(*data)
    candidates = ours.cv_results_["params"]
    searched = ours.best_estimator_ if isinstance(estimator, KNeighborsClassifier) else estimator
    if searched is not estimator:
        searched = type(searched)([("rescale", "passthrough"), ("model", estimator)])
    expected = refitted_accuracies(searched, candidates, *data)
    np.testing.assert_allclose(ours.cv_results_["mean_test_score"], expected, atol=1e-12)


@pytest.mark.parametrize(
    ("estimator", "grid", "scoring"),
    [
        (LogisticRegression(), {"fit_intercept": [False, True]}, None),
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


@pytest.mark.parametrize("alphas", [[1, 2], [2, 1]])
def test_of_tied_candidates_the_first_wins(alphas):
    search = bn.Tuned(bn.NaiveBayes("gaussian"), {"alpha": alphas}).fit(*DATA)
    assert search.best_params_ == {"alpha": alphas[0]}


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
@pytest.mark.slow
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_gaps_suit_trees_and_are_named_for_neighbours():
    numbers = MIXED_X[["height", "length"]].convert_dtypes()
    assert bn.Tuned(DecisionTreeClassifier(random_state=0)).fit(numbers, MIXED_Y).best_score_ > 0.4
    with pytest.raises(ValueError, match="Column '(height|length)'.*gap"):
        bn.Tuned(KNeighborsClassifier()).fit(numbers, MIXED_Y)


def test_groups_reach_the_splitter():
    groups, grid = np.arange(70) % 4, {"fit_intercept": [False, True]}
    ours = bn.Tuned(LogisticRegression(), grid, LeaveOneGroupOut()).fit(*DATA, groups)
    theirs = GridSearchCV(LogisticRegression(), grid, cv=LeaveOneGroupOut())
    assert_same_scores(ours, theirs.fit(*DATA, groups=groups))


WEIGHTS = np.arange(70) % 5 + 1.0
GRAM = (DATA[0] @ DATA[0].T, DATA[1])
DISTANCES = (pairwise_distances(DATA[0]), DATA[1])


@pytest.mark.parametrize(
    ("estimator", "grid", "scoring", "data", "params"),
    [
        (bn.NaiveBayes(), {"ddof": [0, 1]}, None, DATA, {"sample_weight": WEIGHTS}),
        (Ridge(), {"alpha": [1, 99]}, "r2", DATA, {"sample_weight": list(WEIGHTS)}),
        (bn.NaiveBayes(), {"ddof": [0, 1]}, "neg_log_loss", DATA, {"sample_weight": WEIGHTS}),
        (
            make_pipeline(Ridge()),
            {"ridge__alpha": [1]},
            None,
            DATA,
            {"ridge__sample_weight": WEIGHTS},
        ),
        (
            DecisionTreeClassifier(random_state=0),
            {"max_depth": [2]},
            None,
            DATA,
            {"check_input": True},
        ),
        (SVC(kernel="precomputed"), {"C": [0.01, 1]}, None, GRAM, {}),
        (KNeighborsClassifier(), {"metric": ["precomputed"]}, None, DISTANCES, {}),
        (KernelDensity(), {"bandwidth": [0.3, 1]}, None, DATA[:1], {}),
    ],
)
def test_any_way_of_fitting(estimator, grid, scoring, data, params):
    if "sample_weight" in params:
        needs("scikit-learn", "1.7", "does not weight a search's scores")
    ours = bn.Tuned(estimator, grid, 3, scoring).fit(*data, **params)
    theirs = GridSearchCV(estimator, grid, cv=3, scoring=scoring).fit(*data, **params)
    assert_same_scores(ours, theirs)
    assert ours.score(*data) == theirs.score(*data)


def test_a_score_that_cannot_weigh_says_so():
    search = bn.Tuned(Ridge(), {"alpha": [1]}, scoring=lambda model, X, y: 1.0)
    with pytest.warns(UserWarning, match="takes no sample_weight") as caught:
        search.fit(*DATA, sample_weight=WEIGHTS)
    assert caught[0].filename == __file__


def test_rows_in_another_order_are_refused():
    X, y = bn.load_wine()
    search = bn.Tuned(bn.NaiveBayes(), {"ddof": [0]}, scoring="accuracy").fit(X, y)
    with pytest.raises(ValueError, match="different orders"):
        search.score(X, y[::-1])
    with pytest.raises(ValueError, match="X and sample_weight"):
        search.fit(X, y, sample_weight=X.iloc[::-1, 0])


LINE = np.arange(8.0)[:, None]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("labels", ["aaabbbcc", "abbbbccc", "aaaaaaab"])
def test_log_loss_is_over_all_the_classes(labels):
    y, classes = np.array(list(labels)), sorted(set(labels))
    search = bn.Tuned(KNeighborsClassifier(), {"n_neighbors": [4]}, 3, "neg_log_loss").fit(LINE, y)
    for f, (train, test) in enumerate(StratifiedKFold(3).split(LINE, y)):
        model = KNeighborsClassifier(4).fit(LINE[train], y[train])
        table = pd.DataFrame(model.predict_proba(LINE[test]), columns=model.classes_)
        expected = -log_loss(y[test], table.reindex(columns=classes, fill_value=0), labels=classes)
        assert search.cv_results_[f"split{f}_test_score"] == pytest.approx([expected])
    assert search.score(LINE[:1], y[:1]) == pytest.approx(np.log(search.predict_proba(LINE)[0, 0]))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("labels", ["aaabbbcc", "abbbbccc"])
@pytest.mark.parametrize("scoring", ["neg_brier_score", "top_k_accuracy", "roc_auc_ovo"])
def test_other_scores_of_probabilities_too(labels, scoring):
    if scoring == "neg_brier_score" and len(set(labels)) > 2:
        needs("scikit-learn", "1.7", "has a Brier score for two classes only")
    search = bn.Tuned(LogisticRegression(), {"fit_intercept": [True]}, 3, scoring).fit(
        LINE, list(labels)
    )
    assert 0 < abs(search.best_score_) <= 1


@pytest.mark.filterwarnings("ignore")
def test_a_score_that_a_fold_leaves_undefined_is_explained():
    with pytest.raises(ValueError, match="every class in every fold"):
        bn.Tuned(LogisticRegression(), {"fit_intercept": [True]}, 3, "roc_auc_ovr").fit(
            LINE, list("aaabbbcc")
        )


@pytest.mark.filterwarnings("ignore::bayesnotes.ZeroVarianceWarning")
@pytest.mark.parametrize("grid", ["auto", {"ddof": [0, 1]}])
@pytest.mark.parametrize("labels", ["aaabbbbc", "aaaaaaac"])
def test_options_may_name_a_class_that_a_fold_lacks(grid, labels):
    priors = dict.fromkeys(labels, 1 / len(set(labels)))
    model = bn.NaiveBayes(priors=priors, costs={"c": {"a": 2}})
    assert -1 < bn.Tuned(model, grid, cv=3).fit(LINE, list(labels)).best_score_ < 0


def test_one_class_gives_a_warning():
    with pytest.warns(UserWarning, match="only one class"):
        bn.Tuned(DecisionTreeClassifier()).fit(LINE, ["a"] * 8)


NAMED = np.where(DATA[1] == 0, "ill", "well")
WIDE = {"bandwidth": [0.05, 0.5, 50]}


@pytest.mark.parametrize("wrap", [lambda model: model, make_pipeline, CalibratedClassifierCV])
def test_a_search_looks_for_the_positive_class_of_the_comparison(wrap):
    by_name, spelled_out = (
        bn.Tuned(bn.NaiveBayes("kernel"), WIDE, 2, scoring)
        for scoring in ("f1", make_scorer(f1_score, pos_label="ill"))
    )
    models = {"by name": wrap(by_name), "spelled out": wrap(spelled_out)}
    results = bn.compare(models, DATA[0], NAMED, repeats=1, scoring="neg_log_loss", positive="ill")
    assert results.scores["neg_log_loss"].nunique() == 1
    assert by_name.scoring == "f1"


@pytest.mark.parametrize(
    ("scoring", "y", "message"),
    [
        ("f1", NAMED, r"make_scorer\(f1_score, pos_label='well'\).*positive='well'"),
        ("average_precision", NAMED, r"response_method=\[.*predict_proba'\], pos_label"),
        ("f1", DATA[1], "for two classes"),
    ],
)
def test_a_search_on_its_own_asks_for_the_positive_class(scoring, y, message):
    with pytest.raises(ValueError, match=message):
        bn.Tuned(bn.NaiveBayes("kernel"), WIDE, scoring=scoring).fit(DATA[0], y)


@pytest.mark.parametrize("kind", ["poisson", stats.norm])
def test_a_model_with_nothing_to_tune_says_so(kind):
    counts = np.abs(DATA[0][:, :1] * 3).round()
    with pytest.warns(UserWarning, match="nothing to tune"):
        search = bn.Tuned(bn.NaiveBayes(kind), cv=2).fit(counts, DATA[1])
    assert search.cv_results_["params"] == [{}]


TEXTS = ["win cash now", "win a prize", "cash prize", "see you now", "see a film", "you see"] * 2
SPAM = [1, 1, 1, 0, 0, 0] * 2


@pytest.mark.parametrize("kind", ["text", CountVectorizer(), "bernoulli", "multinomial"])
def test_every_kind_of_count_has_its_alpha_tuned(kind):
    X = pd.DataFrame({"x": SPAM if kind in ("bernoulli", "multinomial") else TEXTS})
    assert len(bn.Tuned(bn.NaiveBayes(kind), cv=2).fit(X, SPAM).cv_results_["params"]) == 8


@pytest.mark.parametrize("prefix", ["", "naivebayes__"])
def test_a_grid_reaches_into_a_distribution(prefix):
    model, X = bn.NaiveBayes(CountVectorizer()), pd.DataFrame({"text": TEXTS})
    model = make_pipeline(model) if prefix else model
    grid = {f"{prefix}distributions__min_df": [1, 3], f"{prefix}alpha": [0.5, 1]}
    ours = bn.Tuned(model, grid, cv=2).fit(X, SPAM)
    assert_same_scores(ours, GridSearchCV(model, grid, cv=2).fit(X, SPAM))
    assert np.ptp(ours.cv_results_["mean_test_score"]) > 0


@pytest.mark.parametrize("worst", [-1e15, -np.inf])
def test_a_far_worse_score_loses_and_leaves_the_other_ranks_as_they_are(worst):
    scores = {0: worst, 1: -2.0, 2: -1.0, 3: -2.0}
    search = bn.Tuned(
        bn.NaiveBayes(), {"alpha": list(scores)}, scoring=lambda model, X, y: scores[model.alpha]
    ).fit(*bn.load_wine())
    assert search.cv_results_["rank_test_score"].tolist() == [4, 2, 1, 2]
    assert (search.best_params_, search.best_score_) == ({"alpha": 2}, -1)
