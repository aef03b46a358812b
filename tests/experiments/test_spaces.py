"""The named search spaces, and how a search ranks their candidates."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.dummy import DummyRegressor
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import bayesnotes as bn
from bayesnotes.experiments.tuning._spaces import Mahalanobis, inverse_square, named_space

X, y = bn.load_wine()
LINE = np.array([[0.0], [1], [2], [10], [11], [12]])
LABELS = np.array(list("aaabbb"))


def test_inverse_square_votes():
    votes = inverse_square(np.array([[0.5, 2, 4], [0, 0, 3]]))
    assert votes.tolist() == [[4, 1 / 4, 1 / 16], [1, 1, 0]]


def test_mahalanobis_axes_give_mahalanobis_distances():
    rows = X.to_numpy()[:40]
    expected = pdist(rows, "mahalanobis") / np.sqrt(39)
    assert pdist(Mahalanobis().fit_transform(rows)) == pytest.approx(expected)
    assert pdist(Mahalanobis().fit_transform(rows[:4])) == pytest.approx([np.sqrt(2)] * 6)
    assert not Mahalanobis().fit_transform(np.ones((3, 2))).any()


def space(model, name, X=X, n_train=142):
    return named_space(model, name, X, y[: len(X)], n_train)[1]


def test_the_tree_spaces():
    tree = DecisionTreeClassifier()
    assert space(tree, "auto") == [{"min_samples_leaf": [1, 2, 3, 5, 8, 12, 17, 26, 39, 59, 89]}]
    assert space(tree, "all") == [
        {
            "criterion": ["gini", "entropy"],
            "max_leaf_nodes": [178, 50, 14, 5],
            "min_samples_leaf": [1, 4, 20],
        }
    ]


def test_the_neighbours_spaces():
    def distances(grid):
        return [(str(*p["rescale"]), m) for p in grid for m in p["model__metric"]]

    model = KNeighborsClassifier()
    auto, everything = space(model, "auto"), space(model, "all")
    metrics = ["euclidean", "cityblock", "cosine", "chebyshev", "correlation"]
    scaled = [("StandardScaler()", "euclidean"), ("Mahalanobis()", "euclidean")]
    assert distances(auto) == [("passthrough", metric) for metric in metrics] + scaled
    assert distances(everything) == [
        *((s, m) for s in ("passthrough", "StandardScaler()") for m in [*metrics, "minkowski"]),
        scaled[1],
    ]
    assert auto[0]["model__n_neighbors"] == [1, 2, 3, 4, 7, 12, 20, 33, 54, 89]
    assert "model__weights" not in auto[0]
    assert everything[0]["model__weights"] == ["uniform", "distance", inverse_square]
    assert everything[3]["model__p"] == [0.5, 3]
    assert space(model, "auto", n_train=3)[0]["model__n_neighbors"] == [1, 2, 3]
    assert space(model, "auto", np.ones((500, 1)), 400)[0]["model__n_neighbors"][-1] == 200
    for table in (X.iloc[:, :2], np.tri(4)):
        assert ("passthrough", "correlation") not in distances(space(model, "auto", table))


def test_the_naive_bayes_spaces():
    table = pd.DataFrame({"sd 2": [-2.0, 2] * 4, "sd 10": [-10.0, 10] * 4, "sd 0": 1.5})
    gaussian, kernel = space(bn.NaiveBayes("gaussian"), "auto", table)
    assert gaussian == {"distributions": ["gaussian"]}
    assert kernel["bandwidth"] == pytest.approx(np.geomspace(30, 0.1, 29), rel=5e-3)
    assert len(space(bn.NaiveBayes("gaussian"), "all", table)) == 5
    words = pd.DataFrame({"word": list("ab") * 4})
    assert space(bn.NaiveBayes(), "auto", words) == [{"alpha": [1, 0.5, 2, 0.2, 5, 0.1, 10, 0.01]}]


@pytest.mark.parametrize("unit", [1, 1e-15, 1e15])
def test_ranks_means_and_deviations(unit):
    table = np.array([[0, 0.2], [0.3, 0], [0.1, 0.2], [0.1, 0.2 - 1e-9]]) * unit
    search = bn.Tuned(
        DummyRegressor(strategy="constant"),
        {"constant": [0, 1, 2, 3]},
        cv=2,
        scoring=lambda model, X, y: table[model.constant, y[0]],
    ).fit([[0], [1]], [0, 1])
    assert search.cv_results_["rank_test_score"].tolist() == [4, 1, 1, 3]
    assert search.cv_results_["std_test_score"] / unit == pytest.approx([0.1, 0.15, 0.05, 0.05])
    assert search.cv_results_["split1_test_score"].tolist() == table[:, 1].tolist()
    assert (search.best_index_, search.best_score_ / unit) == (1, pytest.approx(0.15))


def candidates(estimator, X, y, space="auto"):
    return bn.Tuned(estimator, space, cv=2).fit(X, y).cv_results_["params"]


def test_a_named_space_is_made_for_what_the_earlier_steps_give():
    X, y = np.random.RandomState(0).normal(size=(20, 2)), [0, 1] * 10
    for steps, sd in [
        ([StandardScaler()], 1),
        (
            [
                StandardScaler(),
                FunctionTransformer(np.sign),
                StandardScaler(with_mean=False),
                FunctionTransformer(lambda x: x / 4),
            ],
            0.25,
        ),
    ]:
        found = candidates(make_pipeline(*steps, bn.NaiveBayes()), X * 100, y)
        assert [found[i]["naivebayes__bandwidth"] for i in (1, -1)] == [3 * sd, sd / 20]
    with pytest.warns(bn.ZeroVarianceWarning):
        assert candidates(bn.NaiveBayes(), np.full((20, 1), 7), y)[1]["bandwidth"] == 3
    steps = StandardScaler(), FunctionTransformer(), KNeighborsClassifier()
    best = bn.Tuned(make_pipeline(*steps), cv=2).fit(X, y).best_estimator_
    assert [name[:4] for name, _ in best.steps] == ["stan", "func", "resc", "knei"]


@pytest.mark.parametrize(
    ("form", "columns", "more"),
    [
        (sparse.csr_array, 3, []),
        (np.array, 2, ["chebyshev"]),
        (np.array, 3, ["chebyshev", "correlation"]),
    ],
)
def test_the_distances_and_neighbours_that_suit_a_table(form, columns, more):
    X, y = form(np.random.RandomState(0).rand(23, columns)), np.arange(23) % 2
    found = bn.Tuned(KNeighborsClassifier(), cv=3).fit(X, y).cv_results_["params"]
    assert {one["model__metric"] for one in found} == {"euclidean", "cityblock", "cosine", *more}
    assert max(one["model__n_neighbors"] for one in found) == 11


def test_a_sparse_table_is_never_spread_out_to_choose_the_distances():
    table, classes = sparse.eye_array(2000, format="csr"), np.arange(2000) % 2
    tracemalloc.start()
    try:
        named_space(KNeighborsClassifier(), "auto", table, classes, 1000)
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes < 2000 * 2000  # Less than a byte for each cell.


def test_a_tiny_table_gets_tiny_trees():
    tree = DecisionTreeClassifier(random_state=0)
    found = candidates(tree, [[0], [1], [2]], [0, 1, 1])
    assert [one["min_samples_leaf"] for one in found] == [1]
    with pytest.warns(UserWarning, match="only one class"):
        assert candidates(tree, [[0], [1]], [1, 1], "all")[0]["max_leaf_nodes"] == 2


def test_the_kinds_searched_in_a_mixed_table_leave_the_other_columns_alone():
    table = pd.DataFrame({"size": LINE[:, 0], "colour": list("rgbrgb")})
    _, grid = named_space(bn.NaiveBayes(), "auto", table, LABELS, 4)
    assert [part["distributions"] for part in grid] == [
        [{"size": kind, "colour": "categorical"}] for kind in ("gaussian", "kernel")
    ]


def test_the_widths_of_a_lognormal_column_follow_the_logarithms_of_its_positive_values():
    table = pd.DataFrame({"size": [*np.exp([-2, -2, 2, 2]), 0]})
    _, grid = named_space(bn.NaiveBayes("lognormal"), "auto", table, LABELS[:5], 4)
    widths = grid[1]["bandwidth"]
    assert (widths[0], widths[-1]) == (2 * 3, 2 / 20)


def test_a_leaf_need_not_hold_more_than_half_of_an_odd_number_of_rows():
    _, grid = named_space(DecisionTreeClassifier(), "all", np.zeros((7, 1)), None, 5)
    assert grid[0]["min_samples_leaf"] == [1, 2, 3]


def test_mahalanobis_keeps_an_axis_for_one_column_and_for_constant_columns():
    assert np.ptp(Mahalanobis().fit_transform([[0], [5]])) == pytest.approx(np.sqrt(2))
    assert Mahalanobis().fit_transform(np.ones((3, 2))).tolist() == [[0, 0]] * 3
