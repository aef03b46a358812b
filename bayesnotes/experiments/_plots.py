"""Plots that take any classifier: its calibration, and what it chooses where."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from .. import display as draw
from ..basics import (
    Column,
    Data,
    Estimator,
    Label,
    RuledOutWarning,
    encode_labels,
    grid_over,
    in_order,
    label_index,
    read_true_labels,
    require_known,
    require_same_order,
    whole_number,
)
from ..columns import converts_to_float
from ..inputs import Features, refuse_identifiers
from ..naive_bayes import BayesClassifier, tell_of_whole_table
from ._rivals import as_model_reads, steps_of
from ._splits import (
    Folding,
    as_rows,
    divide,
    fair_folds,
    group_folds,
    groups_for_fit,
    is_pairwise,
    keep_groups_whole,
    read_groups,
)

MOST_LOG_BINS = 8
GRID_POINTS = 160
MOST_LEVELS = 20


def plot_calibration(
    model: Estimator,
    X: Data,
    y: Column,
    *,
    cv: Folding | None = None,
    groups: Column | None = None,
    bins: int = 5,
    scale: Literal["linear", "log"] = "linear",
    positive: Label | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw how often a model is right against how sure it says that it is.

    Rows are grouped by the probability of their most probable class, in `bins` equal steps. A
    group's point has an area in proportion to its rows, and a bar for the exact 95% interval of
    the share that was right.

    Equal steps cannot tell 99% from 99.999%, which promises a thousandth of the mistakes. For a
    model that is often that sure, use `scale="log"`. The groups then part at 90%, 99%, 99.9% and
    so on, and each step along an axis divides the chance of a mistake by ten.

    With `positive`, rows are grouped by their probability of that one class, from 0 to 1, and a
    point shows how often the class came. That is the probability to check before you put a
    threshold on it. It is drawn in equal steps only.

    Give a fitted model and rows that it has not seen; or give `cv`, and each row is predicted
    by a copy that was fitted on the other folds. A number of folds keeps copies of a row together,
    by the rule of `compare`. If several rows belong to one patient, say, give that column as
    `groups`. Each group then stays in one fold, also if `cv` is a splitter.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> bn.plot_calibration(bn.NaiveBayes(), X, y, cv=5).get_ylabel()
    'Actually right (%)'
    >>> bn.plot_calibration(bn.NaiveBayes(), X, y, cv=5, positive=2).get_ylabel()
    'Actually 2 (%)'
    """
    bins = whole_number(bins, "bins", 1)
    require_known(scale, ["linear", "log"], "scale")
    if scale == "log" and bins > MOST_LOG_BINS:
        raise ValueError(f"A log scale has room for {MOST_LOG_BINS} bins, not {bins}.")
    if scale == "log" and positive is not None:
        raise ValueError(
            "scale='log' stretches only the end near 100%, and one class's probability runs from "
            "0% to 100%. Leave out either scale or positive."
        )
    if groups is not None and cv is None:
        raise ValueError("groups keeps rows together in the folds of cv. Add cv=5.")
    classes = _fitted_classes(model) if cv is None else encode_labels(y, np.shape(X)[0])[0]
    if positive is not None:
        require_known(positive, classes.tolist(), "class")
    parts = [(model, X, y)] if cv is None else _folds(model, X, y, cv, groups)
    rows = pd.concat([_statements(*part, classes, positive) for part in parts])
    least = 1 / len(classes) if positive is None else 0
    if scale == "log":
        edges, nines = 1 - 0.1 ** np.arange(1, bins), bins + 1
    else:
        edges, nines = np.linspace(least, 1, bins + 1)[1:-1], None
    points = [_summary(group) for _, group in rows.groupby(np.digitize(rows["stated"], edges))]
    outcome = "right" if positive is None else str(positive)
    return draw.plot_reliability(pd.DataFrame(points), outcome, least, nines, ax)


def _fitted_classes(model: Estimator) -> np.ndarray:
    if not hasattr(model, "classes_"):
        raise NotFittedError(
            f"This {type(model).__name__} is not a fitted classifier. Add cv=5, and copies of it "
            "are fitted and tested on these rows. Or fit it first, and give rows it has not seen."
        )
    return np.asarray(model.classes_)


def _folds(
    model: Estimator, X: Data, y: Column, cv: Folding, groups: Column | None
) -> Iterator[tuple[Estimator, Data, Column]]:
    """Each fold's rows and classes, after a copy of the model that was fitted on the others."""
    require_same_order(X, y, "y")
    X = as_rows(as_model_reads(model, X))
    classes, codes = encode_labels(y, np.shape(X)[0])
    refuse_identifiers(X, codes, [model])
    members = None if groups is None else read_groups(groups, X)
    if members is not None and hasattr(cv, "get_n_splits"):
        splits = group_folds(cv, members, codes)
    else:
        splits = fair_folds(cv, X, codes, codes, members)
    # cross_val_predict would renumber the classes, which breaks priors and costs by label.
    for train, test in splits:
        fitted = tell_of_whole_table(clone(model), classes=classes)
        own = None if members is None else members[train]
        if own is not None:
            keep_groups_whole(fitted, own, codes[train])
        X_train, X_test = divide(X, (train, test), is_pairwise(model))
        fitted.fit(X_train, classes[codes[train]], **groups_for_fit(fitted, own))
        yield fitted, X_test, classes[codes[test]]


def _summary(group: pd.DataFrame) -> dict[str, float]:
    low, high = binomtest(int(group["right"].sum()), len(group)).proportion_ci(0.95)
    stated, right = group["stated"].mean(), group["right"].mean()
    return {"stated": stated, "right": right, "low": low, "high": high, "rows": len(group)}


def _statements(
    model: Estimator, X: Data, y: Column, classes: np.ndarray, positive: Label | None
) -> pd.DataFrame:
    """Each row's probability of `positive` or of its most probable class, and if that came."""
    posterior = model.predict_proba(X)
    labels = read_true_labels(X, y, len(posterior), classes)
    if positive is None:
        stated, named = posterior.max(axis=1), model.classes_[posterior.argmax(axis=1)]
    else:
        # A sum, since a fold's model has no column for a class that it never met.
        stated, named = posterior[:, model.classes_ == positive].sum(axis=1), positive
    return pd.DataFrame({"stated": stated, "right": labels == named})


def plot_regions(
    model: Estimator,
    X: Data,
    y: Column,
    columns: Sequence[Label] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Colour the plane of two columns by the class that a model would choose there.

    `model` is any scikit-learn classifier. A copy of it is fitted on those two columns alone.
    `columns` may be left out if X has just two. A column of categories gets a band for each, in
    which its rows are spread out.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> bn.plot_regions(bn.NaiveBayes(), X, y, ["alcohol", "hue"]).get_ylabel()
    'hue'
    """
    features = Features(X)
    columns = list(features.columns if columns is None else columns)
    if len(columns) != 2 or columns[0] == columns[1]:
        raise ValueError("plot_regions needs two different columns: pass columns=[first, second].")
    for column in columns:
        require_known(column, features.columns, "column")
    cells = [features.column(features.columns.get_loc(column)) for column in columns]
    points = pd.concat(cells, axis=1).set_axis(label_index(columns), axis=1)
    require_same_order(X, y, "y")
    classes, codes = encode_labels(y, len(points))
    model = tell_of_whole_table(clone(model), columns=features.columns).fit(points, classes[codes])

    across, up = (_axis(model, points.iloc[:, i]) for i in (0, 1))
    plane = pd.DataFrame(
        {0: np.tile(across.values, len(up.values)), 1: np.repeat(up.values, len(across.values))}
    )
    with warnings.catch_warnings(action="ignore", category=RuledOutWarning):
        chosen = label_index(classes).get_indexer(
            model.predict(plane.set_axis(points.columns, axis=1))
        )
    regions = pd.DataFrame(chosen.reshape(len(up.grid), -1), up.grid, across.grid)
    places = pd.DataFrame({0: across.rows, 1: up.rows}).set_axis(points.columns, axis=1)
    return draw.plot_plane(regions, places, codes, list(classes), (across.levels, up.levels), ax)


class _Axis(NamedTuple):
    """Places along an axis, the column's value at each, and where the rows are drawn."""

    grid: np.ndarray
    values: np.ndarray
    rows: np.ndarray
    levels: list[Label]


def _axis(model: Estimator, cells: pd.Series) -> _Axis:
    model = steps_of(model)[-1]
    while hasattr(model, "best_estimator_"):
        model = steps_of(model.best_estimator_)[-1]
    known = isinstance(model, BayesClassifier) and cells.name in model.distributions_
    family = model._fitted.find(cells.name)[0] if known else None
    levels = in_order(cells.dropna().unique())
    holds = family.holds if family else "numbers"
    if all(map(converts_to_float, levels)) and holds != "categories":
        rows = Features(cells.to_frame()).numbers(np.array([0]))[:, 0]
        grid = grid_over(rows, cells.name, GRID_POINTS)
        return _Axis(grid, family.nearest(grid, rows) if family else grid, rows, [])
    if holds == "text" or len(levels) > MOST_LEVELS:
        raise ValueError(
            f"Column {cells.name!r} has {len(levels):,} categories or texts, and an axis has room "
            f"for {MOST_LEVELS} categories. Try plot_densities, or model.plot_clues."
        )
    grid = np.linspace(-0.5, len(levels) - 0.5, GRID_POINTS)
    values = label_index(levels).to_numpy()[grid.round().clip(0, len(levels) - 1).astype(int)]
    # Steps of the golden ratio spread the rows evenly over their band, without chance.
    spread = 0.6 * (np.arange(len(cells)) * 0.618034 % 1 - 0.5)
    bands = label_index(levels).get_indexer(cells)
    return _Axis(grid, values, np.where(bands < 0, np.nan, bands + spread), levels)
