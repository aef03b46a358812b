"""Plots of labelled data and of what a classifier makes of it."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ._axes import as_percent, as_text, axes, legend, legend_above
from ._style import colour, line_style, marker


def plot_curves(
    curves: pd.DataFrame, samples: list[np.ndarray], name: Hashable, ax: Axes | None
) -> Axes:
    """A density curve per class, over a histogram of its values."""
    ax = axes(ax)
    pooled = np.concatenate(samples)
    edges = np.histogram_bin_edges(pooled, bins=20)
    if not (pooled % 1).any() and np.ptp(pooled) <= 20:
        edges = np.arange(pooled.min() - 0.5, pooled.max() + 1)
    handles = []
    for k, values in enumerate(samples):
        if len(values):
            ax.hist(values, edges.tolist(), density=True, color=colour(k), alpha=0.25)
        handles += ax.plot(curves.index, curves.iloc[:, k], **line_style(k))
    ax.set(xlabel=as_text(name), ylabel="Density (per unit of x)")
    legend(ax, handles, curves.columns, title="Class")
    return ax


def plot_levels(fitted: pd.DataFrame, shares: np.ndarray, name: Hashable, ax: Axes | None) -> Axes:
    """A bar per class and level for the fitted probability, and a mark for the plain share."""
    ax = axes(ax)
    places, width = np.arange(fitted.shape[1]), 0.8 / len(fitted)
    bars = []
    for k, row in enumerate(fitted.to_numpy()):
        centres = places - 0.4 + (k + 0.5) * width
        bars.append(ax.bar(centres, row, width, color=colour(k)))
        marks = ax.plot(centres, shares[k], "_", color="black", clip_on=False)
    ax.set_xticks(places, [as_text(level) for level in fitted.columns])
    if sum(len(str(level)) for level in fitted.columns) > 40:
        ax.tick_params("x", labelrotation=45)
    ax.set(xlabel=as_text(name), ylabel="Probability within the class")
    as_percent(ax.yaxis)
    legend(ax, [*bars, *marks], [*fitted.index, "share in the data"], title="Class")
    return ax


def plot_plane(
    regions: pd.DataFrame,
    points: pd.DataFrame,
    codes: np.ndarray,
    classes: list[Hashable],
    levels: tuple[list[Hashable], list[Hashable]],
    ax: Axes | None,
) -> Axes:
    """Pale regions for the chosen class, under the rows themselves."""
    ax = axes(ax)
    colours = [colour(k) for k in range(len(classes))]
    extent = (regions.columns[0], regions.columns[-1], regions.index[0], regions.index[-1])
    ax.imshow(
        regions.to_numpy(),
        cmap=ListedColormap(colours),
        vmin=-0.5,
        vmax=len(classes) - 0.5,
        alpha=0.22,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="nearest",
    )
    xs, ys = points.to_numpy().T
    handles = [
        ax.scatter(xs[codes == k], ys[codes == k], s=18, color=colours[k], marker=marker(k))
        for k in range(len(classes))
    ]
    for axis, names in zip((ax.xaxis, ax.yaxis), levels, strict=True):
        if names:
            axis.set_ticks(range(len(names)), [as_text(name) for name in names])
    ax.set(xlabel=as_text(points.columns[0]), ylabel=as_text(points.columns[1]))
    legend_above(ax, handles, classes, "Class")
    return ax


def plot_evidence(
    log_factors: pd.Series, classes: pd.Index, first: int, second: int, ax: Axes | None
) -> Axes:
    """A bar per line: to the right if it favours the class at `first`, else to the left."""
    ax = axes(ax, height=1.8 + 0.26 * len(log_factors))
    powers = log_factors.to_numpy() / np.log(10)
    longest = max(1, np.abs(powers[np.isfinite(powers)]).max(initial=0))
    lengths = powers.clip(-1.2 * longest, 1.2 * longest)
    places = np.arange(len(powers))
    ax.barh(places, lengths, color=[colour(first if power > 0 else second) for power in powers])
    for place in places[np.isinf(powers)]:
        if powers[place] > 0:
            ax.text(0, place, f" rules out {as_text(classes[second])}", va="center")
        else:
            ax.text(0, place, f"rules out {as_text(classes[first])} ", va="center", ha="right")
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set_yticks(places, [as_text(name) for name in log_factors.index], fontsize="small")
    ax.set_ylim(len(powers) - 0.4, -0.6)
    sides = [second, first] if (powers <= 0).any() else [first]
    left = min(-1.05, lengths.min() * 1.05) if second in sides else 0
    ax.set_xlim(left, max(1.05, lengths.max(initial=0) * 1.05))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.xaxis.set_major_formatter(FuncFormatter(_factor))
    ax.set_xlabel("Factor on the odds")
    handles = [Patch(color=colour(k)) for k in sides]
    legend_above(ax, handles, [f"for class {classes[k]}" for k in sides], "Evidence")
    return ax


def _factor(power: float, position: int) -> str:
    size = f"{10 ** abs(power):,.0f}" if abs(power) < 4 else f"$10^{{{abs(power):.0f}}}$"
    return ("×" if power >= 0 else "÷") + size
