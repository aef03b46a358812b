"""The training rows with their classes and weights, and refusing those that would mislead."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..basics import (
    Column,
    Data,
    Estimator,
    Label,
    Matrix,
    encode_labels,
    measurement_error,
    quote,
    require_same_order,
)
from ..columns import why_identifiers
from ._features import Features

# In fewer rows, a real feature may well count upwards, as the hours of study do in an example.
FEWEST_NUMBERED_ROWS = 20
MOST_SINGLE_ROWS = 20
# What pandas' infer_dtype calls numbers.
NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")
# A little less than 2, as adding up the weights brings float error.
TWO_ROWS = 2 - 1e-9
WEIGHTS_ARE_COUNTS = (
    "less than 2. Weights are counts: a weight of 3 means three such rows. "
    "Scale them up, for example so that they add up to the number of rows."
)


@dataclass
class Training:
    """`codes` holds each row's position in `classes`."""

    classes: np.ndarray
    codes: np.ndarray
    weights: np.ndarray
    groups: np.ndarray | None = None

    @cached_property
    def rows(self) -> list[np.ndarray]:
        """The positions of each class's rows."""
        return [np.flatnonzero(self.codes == k) for k in range(len(self.classes))]

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of rows in each class, where a weight of 3 counts as three."""
        return np.bincount(self.codes, self.weights, len(self.classes))

    @property
    def classes_weighing_under_one(self) -> frozenset[Label]:
        """The classes in which some row has a weight below 1."""
        return frozenset(self.classes[np.unique(self.codes[self.weights < 1])].tolist())

    def of(self, rows: np.ndarray) -> "Training":
        """Some of the rows, among the same classes."""
        return Training(self.classes, self.codes[rows], self.weights[rows])

    def by_class(self, values: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each class's rows of a table, with their weights."""
        return ((values[rows], self.weights[rows]) for rows in self.rows)

    def level_counts(self, codes: np.ndarray, n_levels: int) -> np.ndarray:
        """How many rows of each class (a row each) have each level. A code of -1 is a gap."""
        shape = len(self.classes), n_levels + 1  # Slot 0 of each class collects the gaps.
        slots = self.codes * shape[1] + codes + 1
        return np.bincount(slots, self.weights, shape[0] * shape[1]).reshape(shape)[:, 1:]

    def with_more_classes(self, others: np.ndarray) -> "Training":
        """The same rows, among more classes."""
        alike = others.dtype.kind == self.classes.dtype.kind
        labels = np.concatenate([self.classes, others], dtype=None if alike else object)
        classes, places = encode_labels(labels if alike else labels.tolist(), len(labels))
        return Training(classes, places[self.codes], self.weights)

    def totals(self, values: Matrix) -> np.ndarray:
        """Each column's sum within each class, with a row per class."""
        membership = np.zeros((len(self.codes), len(self.classes)))  # rows × classes
        membership[np.arange(len(self.codes)), self.codes] = self.weights
        return np.asarray(values.T @ membership).T


def read_training(
    X: Data,
    y: Column | None,
    sample_weight: Column | None,
    read: Callable[[Data], Features] = Features,
    groups: np.ndarray | None = None,
) -> tuple[Features, Training]:
    """The training rows, without those of weight 0."""
    features = read(X)
    require_same_order(X, y, "y")
    classes, codes = encode_labels(y, len(features))
    weights = read_weights(X, sample_weight, len(features))
    if not weights.all():
        kept = np.flatnonzero(weights)
        present, codes = np.unique(codes[kept], return_inverse=True)
        features, classes, weights = features.rows(kept), classes[present], weights[kept]
        groups = None if groups is None else groups[kept]
    return features, Training(classes, codes, weights, groups)


def require_enough(training: Training, whole_classes: frozenset[Label]) -> None:
    """Refuse rows from which no classifier can be made."""
    classes = training.classes
    if len(whole_classes.union(classes)) < 2:
        raise ValueError(
            f"y has only one class, {quote(classes[0])}. A classifier needs rows of at least two, "
            "with a sample_weight above 0."
        )
    problem = too_little_weight(classes, training.sizes, training.classes_weighing_under_one)
    if problem:
        raise ValueError(problem)
    # Most prices occur once, and few classes do. But in a part of a table, any class may.
    mostly_single = np.sum(training.sizes < TWO_ROWS) > max(MOST_SINGLE_ROWS, len(classes) / 2)
    if mostly_single and not whole_classes and infer_dtype(classes) in NUMBERS:
        raise measurement_error(classes)


def too_little_weight(classes: np.ndarray, sizes: np.ndarray, light: Collection[Label]) -> str:
    """What is wrong, if the weights of a class look like shares and not like counts."""
    for label, size in zip(classes.tolist(), sizes, strict=True):
        if size < TWO_ROWS and label in light:
            return f"The weights of class {quote(label)} add up to {size:.3g}, {WEIGHTS_ARE_COUNTS}"
    return ""


def read_weights(X: Data, sample_weight: Column | None, n_rows: int) -> np.ndarray:
    """How many rows each row of X stands for."""
    require_same_order(X, sample_weight, "sample_weight")
    if sample_weight is None:
        return np.ones(n_rows)
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight needs one number for each of the {n_rows} rows of X, "
            f"but has shape {weights.shape}."
        )
    bad = np.flatnonzero(~np.isfinite(weights) | (weights < 0))
    if len(bad):
        raise ValueError(
            f"sample_weight is {weights[bad[0]]} at position {bad[0]}. "
            "Weights are counts, so they are finite and not negative."
        )
    if not weights.any():
        raise ValueError("Every sample weight is zero, so no row counts.")
    return weights


def refuse_identifiers(X: Data, codes: np.ndarray, models: Iterable[Estimator]) -> None:
    """Refuse a column of row numbers that gives the class away, unless a model declares it."""
    if not isinstance(X, pd.DataFrame):
        return
    numeric = np.flatnonzero([dtype.kind in "iuf" for dtype in X.dtypes])
    first = X.iloc[:FEWEST_NUMBERED_ROWS, numeric].to_numpy(float, na_value=np.nan)
    rises = (first[1:] > first[:-1]).all(axis=0) & (len(first) == FEWEST_NUMBERED_ROWS)
    two_values = pd.Series([1, 1])  # So few look like identifiers only by their name.
    for j, name, counts_up in zip(numeric, X.columns[numeric], rises, strict=True):
        if not (counts_up or why_identifiers(name, two_values)):
            continue
        column = X.iloc[:, j].astype(float)
        reason = why_identifiers(name, column.value_counts())
        if reason and _are_sorted(codes[np.argsort(column.to_numpy(), kind="stable")]):
            if name in X.attrs.get("keep", []) or any(_declares(model, name) for model in models):
                continue
            raise ValueError(
                f"Column {quote(name)} {reason}. The rows were numbered class by class, so it "
                f"gives the class away. Leave it out: X.drop(columns=[{quote(name)}]). If it is a "
                f"real feature, say so with distributions={{{quote(name)}: 'gaussian'}} or, for "
                "another library's model, name it in a ColumnTransformer."
            )


def _are_sorted(codes: np.ndarray) -> bool:
    """Whether the class changes from row to row less than half as often as in a random order."""
    by_chance = len(codes) * (1 - ((np.bincount(codes) / len(codes)) ** 2).sum())
    return bool(np.count_nonzero(np.diff(codes)) < by_chance / 2)


def _declares(model: Estimator, column: Label) -> bool:
    """Whether the model, or a part of it, gives the column a kind or a transformer."""
    for setting, value in model.get_params().items():
        name = setting.rpartition("__")[2]
        if name == "distributions":
            by_column = isinstance(value, Mapping | pd.Series)
            if (value.get(column, "auto") if by_column else value) != "auto":
                return True
        elif name == "transformers" and any(column in np.ravel(t[2]).tolist() for t in value):
            return True
    return False
