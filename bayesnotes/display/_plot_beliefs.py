"""Plots of a belief: as areas, as bars, or as curves, of which several can share one axes."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch

from ..basics import Label, Settings
from ._axes import as_percent, as_text, axes, legend, legend_above
from ._curves import Curves
from ._rounding import rounded
from ._style import colour, line_style
from ._tables import Worksheet

# These ids let a later call find what an earlier one drew.
BELIEF, PRIOR = "bn-belief", "bn-prior"
# About this share of the height goes to each row of the legend.
LEGEND_ROW = 0.09


def plot_areas(sheet: Worksheet, given: Label, ax: Axes | None) -> Axes:
    """A strip per hypothesis, as wide as its prior and filled as high as its likelihood."""
    ax = axes(ax)
    numbers = sheet.to_frame().astype(float)
    prior, likelihood = numbers["prior"], numbers["likelihood"]
    lefts = prior.cumsum() - prior
    colours = [colour(i) for i in range(len(prior))]
    strips = {"x": lefts.to_numpy(), "width": prior.to_numpy(), "align": "edge"}
    ax.bar(height=1, color=[to_rgba(c, 0.18) for c in colours], edgecolor="white", **strips)
    ax.bar(height=likelihood.to_numpy(), color=colours, edgecolor="white", **strips)
    for left, width, height, joint in zip(lefts, prior, likelihood, sheet.joint, strict=True):
        if width > 0.1:
            area = rounded(joint, 1, percent=True)
            ax.text(left + width / 2, min(height, 0.9) + 0.02, area, ha="center")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="Prior (% of all cases)")
    ax.set_ylabel(f"Likelihood of\n{as_text(given)} (%)")
    as_percent(ax.xaxis)
    as_percent(ax.yaxis)
    if len(prior) <= 8:
        legend_above(ax, [Patch(color=c) for c in colours], prior.index, "Hypothesis")
    return ax


def plot_belief_bars(sheet: Worksheet, given: Label, ax: Axes | None) -> Axes:
    """Prior and posterior side by side, since the area of many observations is too small to see."""
    ax = axes(ax)
    numbers = sheet.to_frame().astype(float)
    places = np.arange(len(numbers))
    bars = [
        ax.bar(places - 0.2, numbers["prior"], 0.4, color="white", edgecolor="grey", hatch="//"),
        ax.bar(places + 0.2, numbers["posterior"], 0.4, color=colour(0)),
    ]
    ax.set_xticks(places, [as_text(hypothesis) for hypothesis in sheet.hypotheses])
    ax.set(xlabel="Hypothesis", ylabel="Probability", title=f"Given {as_text(given)}")
    legend(ax, bars, ["prior", "posterior"], title="Belief")
    return ax


def plot_belief_curve(belief: Curves, ax: Axes | None, label: object = None) -> Axes:
    """A belief as a line, with its interval shaded and the belief before it thin and dashed."""
    ax = axes(ax)
    [curve], x = belief.curves, belief.hypotheses
    heights = np.exp(curve.logs)
    before = None if curve.before is None else np.exp(curve.before)
    earlier = _drawn(ax, BELIEF)
    position = len(earlier)
    name = as_text(str(curve.name if label is None else label))
    if name in [line.get_label() for line in earlier]:
        name += f" ({position + 1})"

    if before is not None and not _is_drawn(ax, x, before):
        thin: Settings = {"color": colour(position), "linewidth": 1, "dashes": (3, 2)}
        ax.plot(x, before, **thin, gid=PRIOR, label=f"prior of {name}" if earlier else "prior")
    ax.plot(x, heights, **line_style(position), gid=BELIEF, label=name)
    if curve.interval:
        inside = (curve.interval[0] <= x) & (x <= curve.interval[1])
        shade = ax.fill_between(x[inside], heights[inside], color=colour(position), alpha=0.2, lw=0)
        if not earlier:
            shade.set_label(f"{belief.level:.0%} interval")

    ends = [*x[belief.shown(curve)][[0, -1]], *(ax.get_xlim() if earlier else ())]
    ax.set(xlim=(min(ends), max(ends)), xlabel="Hypothesis")
    ax.set_ylabel("Density" if belief.density else "Probability")
    ax.locator_params(axis="x", nbins=5)
    _legend(ax)
    return ax


def plot_difference(difference: Curves, ax: Axes | None) -> Axes:
    """The belief about a difference, on an axis that reaches to a line at 0."""
    ax = plot_belief_curve(difference, ax)
    low, high = ax.get_xlim()
    margin = (max(high, 0) - min(low, 0)) / 20
    ax.set(xlim=(min(low, -margin), max(high, margin)), xlabel="Difference: first minus second")
    if len(_drawn(ax, BELIEF)) == 1:
        ax.axvline(0, ymax=1 - LEGEND_ROW, color="black", linewidth=1, label="no difference")
    _legend(ax)
    return ax


def _drawn(ax: Axes, kind: str) -> list[Artist]:
    return [artist for artist in ax.get_children() if artist.get_gid() == kind]


def _is_drawn(ax: Axes, x: np.ndarray, heights: np.ndarray) -> bool:
    """Whether a line is there already that the eye could not tell from this one."""
    lines = [np.array(line.get_data()) for line in ax.lines if line.get_gid() in (BELIEF, PRIOR)]
    return any(
        np.allclose(np.interp(x, xs, ys, left=0, right=0), heights, atol=heights.max() / 200)
        for xs, ys in lines
    )


def _legend(ax: Axes) -> None:
    """In room that is made above the curves. The user's own named lines are in it too."""
    named = [
        artist
        for artist in (*ax.lines, *ax.collections)
        if artist.get_gid() == BELIEF or not str(artist.get_label()).startswith("_")
    ]
    names = [str(artist.get_label()) for artist in named]
    columns = 3 if max(map(len, names)) <= 14 else 1
    ax.legend(named, names, loc="upper left", ncols=columns, columnspacing=1, borderaxespad=0.2)
    curves = [line for line in ax.lines if line.get_gid() in (BELIEF, PRIOR)]
    top = max(np.max(line.get_ydata()) for line in curves)
    room = min(LEGEND_ROW * math.ceil(len(names) / columns), 0.5)
    ax.update_datalim([(ax.get_xlim()[0], 0), (ax.get_xlim()[0], top / (1 - room))])
    ax.autoscale(axis="y")
