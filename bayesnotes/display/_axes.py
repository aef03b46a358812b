"""The parts that all plots share: new axes, labels, legends and percentages."""

from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import PercentFormatter

from ..basics import Label


def as_text(label: object) -> str:
    """A label that matplotlib will not read as maths."""
    return str(label).replace("$", r"\$")


def add_title(ax: Axes, label: Label) -> None:
    """A title on the left, above any other title or legend."""
    ax.set_title(as_text(label), loc="left", pad=48 if not ax.get_title() else 24)


def as_percent(axis: Axis) -> None:
    """Write an axis of shares as percentages, with decimals only where a tick needs them."""
    axis.set_major_formatter(_Percent(1))


class _Percent(PercentFormatter):
    def format_pct(self, x: float, display_range: float) -> str:
        return f"{round(100 * x, 8) + 0:g}%"


def axes(ax: Axes | None, height: float | None = None) -> Axes:
    """The given axes, or those of a new figure."""
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt

    width, usual_height = mpl.rcParams["figure.figsize"]
    return plt.subplots(figsize=(width, height or usual_height), layout="constrained")[1]


def legend(
    ax: Axes,
    handles: Sequence[Artist | tuple],
    labels: Iterable[Label],
    *,
    title: str,
    **options: Any,
) -> None:
    """A legend that keeps every label as text, even one that starts with an underscore."""
    ax.legend(handles, [as_text(label) for label in labels], title=title, **options)


def legend_above(ax: Axes, handles: Sequence[Artist], labels: Iterable[Label], title: str) -> None:
    """For a plot that fills its axes."""
    legend(ax, handles, labels, title=title, ncols=4, loc="lower center", bbox_to_anchor=(0.5, 1))
