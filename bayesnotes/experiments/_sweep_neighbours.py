"""Predictions of k-NN for many k and many kinds of vote from one sort."""

from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

SHARED = frozenset({"n_neighbors", "weights"})
# scikit-learn's names for the distances that SciPy computes in the same way.
METRICS = {
    **{name: name for name in ("euclidean", "cityblock", "chebyshev", "cosine", "correlation")},
    **{"minkowski": "minkowski", "l2": "euclidean", "l1": "cityblock", "manhattan": "cityblock"},
}
DISTANCES_PER_BLOCK = 2**20


def sweep(
    model: KNeighborsClassifier, settings: list[dict[str, Any]], X: Any, y: np.ndarray, X_test: Any
) -> list[np.ndarray] | None:
    """What `model` would predict with each setting, or None if only refitting can tell."""
    ks = [setting.get("n_neighbors", model.n_neighbors) for setting in settings]
    votes = [setting.get("weights", model.weights) for setting in settings]
    if (
        model.metric not in METRICS
        or model.metric_params
        or (model.metric == "minkowski" and not (model.p or 0) > 0)
        or sparse.issparse(X)
        or not all(isinstance(k, Integral) and 1 <= int(k) <= len(y) for k in ks)
        or not all(callable(vote) or vote in ("uniform", "distance", None) for vote in votes)
    ):
        return None
    X, X_test = np.ascontiguousarray(X, dtype=float), np.ascontiguousarray(X_test, dtype=float)
    if not (np.isfinite(X).all() and np.isfinite(X_test).all()):
        return None
    classes, codes = np.unique(y, return_inverse=True)
    power = {"p": model.p} if model.metric == "minkowski" else {}
    chosen = np.empty((len(settings), len(X_test)), dtype=int)
    step = max(1, DISTANCES_PER_BLOCK // len(X))
    for start in range(0, len(X_test), step):
        distances = cdist(X_test[start : start + step], X, METRICS[model.metric], **power)
        if np.isnan(distances).any():
            return None
        order = nearest(distances, max(ks))
        distances = np.take_along_axis(distances, order, axis=1)
        ballots = codes[order] + len(classes) * np.arange(len(order))[:, None]
        for i, (k, vote) in enumerate(zip(ks, votes, strict=True)):
            weights = _weights(distances[:, :k], vote)
            tally = np.bincount(ballots[:, :k].ravel(), weights, len(order) * len(classes))
            chosen[i, start : start + step] = tally.reshape(len(order), -1).argmax(axis=1)
    return list(classes[chosen])


def nearest(distances: np.ndarray, k: int) -> np.ndarray:
    """The k nearest training rows of each query, in order. Of equally near ones, the earlier."""
    if distances.shape[1] <= 4 * k:
        return np.argsort(distances, axis=1, kind="stable")[:, :k]
    # Only rows as near as the k-th need sorting.
    limit = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
    queries, rows = np.nonzero(distances <= limit)
    in_order = rows[np.lexsort((distances[queries, rows], queries))]
    return in_order[np.searchsorted(queries, np.arange(len(distances)))[:, None] + np.arange(k)]


def _weights(distances: np.ndarray, vote: Any) -> np.ndarray | None:
    if callable(vote):
        return np.ravel(vote(distances))
    if vote != "distance":
        return None
    with np.errstate(divide="ignore"):
        return np.where(distances[:, :1] == 0, distances == 0, 1 / distances).ravel()
