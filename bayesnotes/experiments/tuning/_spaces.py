"""The search spaces "auto" and "all", after MATLAB's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from ...basics import Column, Data, Estimator, Settings, Stored, require_known, warn
from ...inputs import Features
from ...naive_bayes import KERNELS, NaiveBayes, WeightedBayes, kinds_of

# Each part has a list of values for each setting.
Grid: TypeAlias = list[Settings]
# A column that is declared to be on the log scale stays there.
ON_LOG_SCALE = {"gaussian": "lognormal", "kernel": "logkernel"}
# The kinds of column whose counts alpha smooths.
SMOOTHED = ("bernoulli", "categorical", "multinomial", "text")
MOST_NEIGHBOURS = 200


def named_space(
    estimator: Estimator, name: str, X: Data, y: np.ndarray | None, n_train: int
) -> tuple[Estimator, Grid]:
    """The estimator to search, and its grid. `n_train` is the size of the smallest fold's fit."""
    require_known(name, ("auto", "all"), "search space")
    everything = name == "all"
    in_pipeline = isinstance(estimator, Pipeline)
    step, model = estimator.steps[-1] if in_pipeline else ("model", estimator)
    if in_pipeline and len(estimator) > 1:
        X = clone(estimator[:-1]).fit_transform(X, y)
    if isinstance(model, NaiveBayes):
        grid = _naive_bayes_space(model, Features(X), everything)
    elif isinstance(model, WeightedBayes):
        warn("There is nothing to tune: WeightedBayes chooses for itself, and is fitted as it is.")
        grid = [{}]
    elif isinstance(model, DecisionTreeClassifier):
        grid = _tree_space(np.shape(X)[0], everything)
    elif isinstance(model, KNeighborsClassifier):
        # Some distances are the Euclidean one after a change of scale, which needs a step.
        earlier = estimator.steps[:-1] if in_pipeline else []
        estimator = Pipeline([*earlier, ("rescale", "passthrough"), (step, model)])
        return estimator, _neighbours_space(step, Features(X), n_train, everything)
    else:
        raise ValueError(
            f"The space {name!r} exists for NaiveBayes, KNeighborsClassifier and "
            f"DecisionTreeClassifier. For {type(model).__name__}, give a grid as a dict."
        )
    return estimator, [_for_step(step, part) for part in grid] if in_pipeline else grid


def _for_step(step: str, part: Settings) -> Settings:
    return {f"{step}__{name}": values for name, values in part.items()}


def _log_spaced(most: int, count: int) -> list[int]:
    """Up to `count` whole numbers from 1 to `most`, evenly spaced on a log scale."""
    return sorted({round(value) for value in np.geomspace(1, max(1, most), count).tolist()})


def _naive_bayes_space(model: NaiveBayes, features: Features, everything: bool) -> Grid:
    kinds = dict(zip(features.columns, kinds_of(model, features), strict=True))
    logged = [column for column, kind in kinds.items() if kind in ON_LOG_SCALE.values()]
    continuous = [column for column, kind in kinds.items() if kind in [*ON_LOG_SCALE]] + logged
    if not continuous:
        return _smoothing_space(kinds.values())

    def as_kind(kind: str) -> list[object]:
        chosen = dict.fromkeys(continuous, kind) | dict.fromkeys(logged, ON_LOG_SCALE[kind])
        if len(continuous) == len(kinds) and len(logged) in (0, len(kinds)):
            return [chosen[continuous[0]]]
        return [kinds | chosen]

    values = features.numbers(features.columns.get_indexer(continuous))
    plain, positive = np.hsplit(values, [len(continuous) - len(logged)])
    scaled = pd.DataFrame(np.hstack([plain, np.log(np.where(positive > 0, positive, np.nan))]))
    sds = [sd for sd in scaled.std(ddof=0) if sd > 0] or [1]
    widths = [float(f"{width:.3g}") for width in np.geomspace(min(sds) / 20, max(sds) * 3, 29)]
    kernels = list(KERNELS) if everything else [model.kernel]
    unset = {"bandwidth": None, "kernel": "gaussian"}
    no_kernel = {name: [value] for name, value in unset.items() if getattr(model, name) != value}
    return [
        {"distributions": as_kind("gaussian"), **no_kernel},
        *(
            {"distributions": as_kind("kernel"), "kernel": [kernel], "bandwidth": widths[::-1]}
            for kernel in kernels
        ),
    ]


def _smoothing_space(kinds: Iterable[object]) -> Grid:
    if any(kind in SMOOTHED or isinstance(kind, CountVectorizer) for kind in kinds):
        return [{"alpha": [1.0, 0.5, 2.0, 0.2, 5.0, 0.1, 10.0, 0.01]}]
    warn(
        "There is nothing to tune: no column of this model has a bandwidth or uses alpha. The "
        "model is fitted as it is. To try other distributions, give a grid as a dict."
    )
    return [{}]


def _tree_space(n_rows: int, everything: bool) -> Grid:
    if not everything:
        return [{"min_samples_leaf": _log_spaced(n_rows // 2, 12)}]
    # A tree with s splits has s + 1 leaves.
    leaves = [splits + 1 for splits in _log_spaced(n_rows - 1, 5)[1:]] or [2]
    return [
        {
            "criterion": ["gini", "entropy"],
            "max_leaf_nodes": leaves[::-1],
            "min_samples_leaf": _log_spaced(n_rows // 2, 4)[:3],
        }
    ]


def _neighbours_space(step: str, features: Features, n_train: int, everything: bool) -> Grid:
    positions = np.arange(len(features.columns))
    try:
        features.unchecked_numbers(positions, keep_sparse=True)
    except ValueError:  # Its advice is for naive Bayes.
        raise ValueError("k-NN cannot measure distances between non-numeric cells.") from None
    values = features.numbers(positions, keep_sparse=True)
    features.refuse(np.isnan, values, positions, "a gap, which k-NN cannot skip. Fill or drop it")
    shared: Settings = {
        "n_neighbors": _log_spaced(min(len(features) // 2, n_train, MOST_NEIGHBOURS), 10)
    }
    if everything:
        shared["weights"] = ["uniform", "distance", inverse_square]
    distances: Grid = [{"metric": ["euclidean", "cityblock", "cosine"]}]
    if features.is_sparse:
        return [_for_step(step, shared | distances[0])]
    distances.append({"metric": ["chebyshev"]})
    # A row of equal values has no correlation with any other.
    if values.shape[1] > 2 and np.ptp(values, axis=1).all():
        distances.append({"metric": ["correlation"]})
    if everything:
        distances.append({"metric": ["minkowski"], "p": [0.5, 3]})
    scaler, euclidean = StandardScaler(), [{"metric": ["euclidean"]}]
    choices: list[tuple[object, Grid]] = [
        ("passthrough", distances),
        (scaler, distances if everything else euclidean),
        (Mahalanobis(), euclidean),
    ]
    return [
        {"rescale": [rescale], **_for_step(step, shared | distance)}
        for rescale, options in choices
        for distance in options
    ]


@dataclass(frozen=True)
class InverseSquare(Stored):
    """Votes of 1 / d². Neighbours at distance 0, if there are any, get all the votes."""

    def __call__(self, distances: np.ndarray) -> np.ndarray:
        same = distances == 0
        with np.errstate(divide="ignore"):
            return np.where(same.any(axis=1, keepdims=True), same, 1 / distances**2)

    # Results.settings shows a function by this attribute.
    __name__ = "inverse_square"

    def __repr__(self) -> str:
        return self.__name__


inverse_square = InverseSquare()


class Mahalanobis(Stored, TransformerMixin, BaseEstimator):
    """New axes along which Euclidean distance is Mahalanobis distance.

    Unlike an inverse covariance matrix, they exist also with fewer rows than columns.
    """

    def fit(self, X: Data, y: Column | None = None) -> Self:
        self.scaler_ = StandardScaler().fit(X)
        _, lengths, directions = np.linalg.svd(self.scaler_.transform(X), full_matrices=False)
        kept = lengths > 1e-8 * lengths[0]
        self.axes_ = directions[kept].T / lengths[kept] if kept.any() else directions.T
        return self

    def transform(self, X: Data) -> np.ndarray:
        return np.asarray(self.scaler_.transform(X)) @ self.axes_
