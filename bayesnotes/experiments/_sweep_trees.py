"""Predictions of scikit-learn's trees, with the input checked once instead of for each tree.

On a small table, the checks take several times as long as growing the tree.
"""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_array

SHARED = frozenset({"criterion", "max_depth", "max_leaf_nodes", "min_samples_leaf"})


def sweep(
    model: DecisionTreeClassifier,
    settings: list[dict[str, Any]],
    X: Any,
    y: np.ndarray,
    X_test: Any,
) -> list[np.ndarray] | None:
    """What `model` would predict with each setting, or None if only refitting can tell."""
    # A generator object, unlike a seed, would carry its state from one tree to the next.
    if sparse.issparse(X) or not isinstance(model.random_state, int | None):
        return None
    X, X_test = (check_array(t, dtype=np.float32, ensure_all_finite=False) for t in (X, X_test))
    if not (np.isfinite(X).all() and np.isfinite(X_test).all()):
        return None
    base = model.get_params()
    trees = (DecisionTreeClassifier(**base | setting) for setting in settings)
    return [tree.fit(X, y, check_input=False).predict(X_test, check_input=False) for tree in trees]
