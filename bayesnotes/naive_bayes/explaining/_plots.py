"""Plots of a fitted classifier."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ... import display as draw
from ...basics import (
    Column,
    Data,
    Estimator,
    Label,
    Matrix,
    grid_over,
    label_index,
    read_true_labels,
)
from ...inputs import Features, dense
from ..families import Bernoulli, Binned, Categorical, Family, Multinomial, Text

GRID_POINTS = 160
MOST_WORDS = 10


class Bars(NamedTuple):
    """Fitted probabilities by name; for each row, how often it has each, and out of how many."""

    fitted: dict[Label, np.ndarray]
    counts: Matrix
    totals: np.ndarray


def plot_densities(
    model: Estimator, X: Data, y: Column, column: Label, *, ax: Axes | None = None
) -> Axes:
    """Draw each class's fitted density for one column, over a histogram of its values.

    A categorical or counted column gets bars for the fitted probabilities, and marks for the plain
    shares. For a text, those are its ten commonest words.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> bn.plot_densities(bn.NaiveBayes().fit(X, y), X, y, "alcohol").get_xlabel()
    'alcohol'
    """
    if not hasattr(type(model), "distributions_"):
        raise TypeError(
            f"plot_densities takes a NaiveBayes or a WeightedBayes, not {type(model).__name__}."
        )
    family, j = model._fitted.find(column)
    features = model._fitted.matched(X)
    position = family.positions[j]
    labels = read_true_labels(X, y, len(features), model.classes_)
    codes = label_index(model.classes_).get_indexer(labels)
    if bars := _bars(family, j, features):
        by_name = np.reshape(list(bars.fitted.values()), (-1, len(model.classes_)))
        fitted = pd.DataFrame(by_name.T, model.priors_.index, label_index(bars.fitted))
        return draw.plot_levels(fitted, _plain_shares(bars, codes, len(fitted)), column, ax)
    if family.ignored[j]:
        raise ValueError(f"Column {column!r} had no spread in training, so it has no density.")
    values = features.numbers(np.array([position]))[:, 0]
    grid = np.unique(family.nearest(grid_over(values, column, GRID_POINTS), values))
    curves = pd.DataFrame(np.exp(family.profile(j, grid)).T, grid, model.priors_.index)
    samples = [values[(codes == k) & ~np.isnan(values)] for k in range(curves.shape[1])]
    return draw.plot_curves(curves, samples, column, ax)


def _bars(family: Family, j: int, features: Features) -> Bars | None:
    """What to plot for column j, or None if it has a curve."""
    if not isinstance(family, Multinomial | Bernoulli | Categorical | Binned):
        return None
    fitted, x = family.parameters(j), family.read(features)
    if isinstance(family, Text):  # Of equally common words, the first in sorted order.
        words = sorted(fitted, key=lambda word: -fitted[word].sum().round(12))[:MOST_WORDS]
        places = [family.vocabulary[word] for word in words]
        return Bars({word: fitted[word] for word in words}, x[:, places], x.sum(axis=1))
    if isinstance(family, Multinomial):
        return Bars(fitted, x[:, [j]], x.sum(axis=1))
    cells = dense(x[:, [j]])
    if isinstance(family, Bernoulli):
        return Bars({"present": fitted["probability"]}, cells > 0, ~np.isnan(cells[:, 0]))
    if isinstance(family, Binned):
        has_level = family.places(j, cells[:, 0])[:, None] == np.arange(len(fitted))
    else:
        has_level = cells == list(family.levels[j].values())
    return Bars(fitted, has_level, has_level.sum(axis=1))  # has_level is rows × levels.


def _plain_shares(bars: Bars, codes: np.ndarray, n_classes: int) -> np.ndarray:
    """What the fitted probabilities come to in these rows, without smoothing."""
    in_class = 1.0 * (codes == np.arange(n_classes)[:, None])
    return in_class @ dense(bars.counts) / np.maximum(in_class @ bars.totals, 1e-300)[:, None]
