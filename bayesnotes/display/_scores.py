"""Plots of an experiment's scores."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ._style import as_text, axes, colour, legend, line_style, marker


def plot_learning_curves(curves: Mapping[str, pd.DataFrame], spread: bool, ax: Axes | None) -> Axes:
    """Mean accuracy against the training share; `spread` adds the minimum and the maximum."""
    ax = axes(ax)
    handles = []
    for i, curve in enumerate(curves.values()):
        handles += ax.plot(curve.index, curve["mean"], marker=marker(i), **line_style(i))
        if spread:
            ax.fill_between(curve.index, curve["min"], curve["max"], color=colour(i), alpha=0.2)
    ax.set(xlabel="Training share (% of the rows)", ylabel="Test accuracy (%)")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    legend(ax, handles, curves)
    return ax


def plot_accuracies(accuracies: Mapping[str, np.ndarray], ax: Axes | None) -> Axes:
    """At one training share: a pale dot for each split, and a bar for the mean."""
    ax = axes(ax, height=1.3 + 0.4 * len(accuracies))
    for i, values in enumerate(accuracies.values()):
        # Spread in the order of the repeats, so that equal scores do not hide each other.
        heights = i + np.linspace(-0.25, 0.25, len(values))
        ax.scatter(values, heights, s=14, color=colour(0), alpha=0.4, linewidths=0)
        ax.plot([values.mean()] * 2, [i - 0.38, i + 0.38], color="black")
    ax.set_yticks(range(len(accuracies)), [as_text(name) for name in accuracies])
    ax.set(xlabel="Test accuracy (%)", ylim=(len(accuracies) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_confusion(counts: pd.DataFrame, ax: Axes | None) -> Axes:
    """Counts by true and predicted class, shaded by their share of the true class."""
    ax = axes(ax)
    values = counts.to_numpy()
    shares = values / np.maximum(values.sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(values):
        ink = "white" if shares[row, column] > 0.6 else "black"
        ax.text(column, row, f"{count:,}", ha="center", va="center", color=ink)
    names = [as_text(label) for label in counts.index]
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="Predicted class", ylabel="True class")
    return ax
