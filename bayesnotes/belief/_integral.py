"""The belief about a rate whose posterior has no formula: a numerical integral.

The rates from `low` to `high` are stretched over the whole number line, as their log odds are.
Call a rate's position there its place. Over the places, the logarithm of the joint is a smooth
curve whose ends are straight, even where a density is infinite. So we cut it into cells until each
is straight. The area under exp(straight line) has a formula.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, exprel, logsumexp

from ._continuous import Continuous

# A cell is straight if the logarithm at its middle is off the line by less than this.
STRAIGHT = 1e-4
# A cell need not be straight if its logarithm is this far below that of its row's largest.
UNIMPORTANT = 30
MOST_PARTS = 16
# This stands for the logarithm of 0, so that differences stay finite.
NOTHING = -1e200


class Cells(NamedTuple):
    """For each cell: its lowest place, its width, the logarithm's rise, and its log area."""

    start: np.ndarray
    width: np.ndarray
    rise: np.ndarray
    log_area: np.ndarray


class Integral(Continuous):
    """The belief that is in proportion to exp(log_joint), from `low` to `high`.

    `borders` divides the rates into rows. Each row's area is precise, however small it is.
    `hints` are rates near which the joint may have a narrow peak.
    """

    def __init__(
        self,
        log_joint: Callable[[np.ndarray], np.ndarray],
        support: tuple[float, float],
        borders: np.ndarray,
        hints: np.ndarray,
    ) -> None:
        self._log_joint, self.support = log_joint, support
        low, high = support
        self._borders = self._place(borders)
        # Nearer to an end than this, floats are too coarse, and the straight line is continued.
        gaps = np.clip(1024 * np.spacing(support), 1e-300, (high - low) / 1000)
        gaps = np.maximum(gaps, np.spacing(support))  # A smaller one would be rounded away.
        first, last = low + gaps[0], high - gaps[1]
        start, end = np.arcsinh(self._place(np.array([first, last])))
        spread = np.sinh(np.linspace(start, end, 100))
        rates = np.unique(np.concatenate([self._rate(spread), borders, hints]).clip(first, last))
        parts = [*self._straight_cells(rates[:-1], rates[1:]), *self._tails(rates[[0, -1]])]
        cells = np.concatenate(parts, axis=1)
        self._cells = Cells(*cells[:, np.argsort(cells[0], kind="stable")])
        self._log_total = logsumexp(self._cells.log_area)

    @cached_property
    def log_rows(self) -> np.ndarray:
        """The logarithm of the area under the joint in each row."""
        logs = np.full(len(self._borders) + 1, -np.inf)
        np.logaddexp.at(logs, self._row(self._cells.start), self._cells.log_area)
        return np.where(logs > NOTHING / 2, logs, -np.inf)

    @cached_property
    def mean(self) -> float:
        rates, weights = self.weighted_values(self._rate(self._cells.start))
        return float(rates @ weights)

    def log_density(self, numbers: np.ndarray) -> np.ndarray:
        return self._log_joint(numbers) - self._log_total

    def below(self, numbers: Any) -> Any:
        return self._upwards.share_before(self._place(numbers))

    def above(self, numbers: Any) -> Any:
        return self._downwards.share_before(-self._place(numbers))

    def with_below(self, shares: Any) -> Any:
        return self._rate(self._upwards.place_after(shares))

    def with_above(self, shares: Any) -> Any:
        return self._rate(-self._downwards.place_after(shares))

    @cached_property
    def _upwards(self) -> "RunningTotal":
        return RunningTotal(self._cells)

    @cached_property
    def _downwards(self) -> "RunningTotal":
        start, width, rise, log_area = (column[::-1] for column in self._cells)
        return RunningTotal(Cells(-(start + width), width, -rise, log_area))

    def _place(self, rates: Any) -> Any:
        low, high = self.support
        rates = np.clip(rates, low, high)
        with np.errstate(divide="ignore"):
            return np.log(rates - low) - np.log(high - rates)

    def _rate(self, places: Any) -> Any:
        low, high = self.support
        to_nearer_end = (high - low) * expit(-abs(places))
        return np.where(places < 0, low + to_nearer_end, high - to_nearer_end)

    def _row(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self._borders, places, "right")

    def _height(self, rates: np.ndarray) -> np.ndarray:
        """The log joint per unit of place, which is per unit of rate times the stretch."""
        low, high = self.support
        stretch = np.log(rates - low) + np.log(high - rates) - np.log(high - low)
        logs = self._log_joint(rates) + stretch
        return np.where(np.isfinite(logs), logs, NOTHING).clip(NOTHING)

    def _straight_cells(self, left: np.ndarray, right: np.ndarray) -> list[np.ndarray]:
        """The cells between these rates, split until each is straight or unimportant."""
        finished, largest = [], np.full(len(self._borders) + 1, -np.inf)
        while len(left):
            start, end = self._place(left), self._place(right)
            left, right, start, end = (one[start < end] for one in (left, right, start, end))
            middle, width, row = self._rate((start + end) / 2), end - start, self._row(start)
            at_left, at_middle, at_right = (self._height(one) for one in (left, middle, right))
            rise, top = at_right - at_left, np.max([at_left, at_middle, at_right], axis=0)
            bend = at_middle - at_left - rise * (self._place(middle) - start) / width
            log_area = np.maximum(at_left, at_right) + np.log(width * exprel(-abs(rise)))
            np.maximum.at(largest, row, log_area)

            allowed = STRAIGHT + 1e-15 * abs(top)  # A huge logarithm has some float error.
            matters = top + np.log(width) > largest[row] - UNIMPORTANT
            can_split = (left < middle) & (middle < right) & (width > 1e-12)
            split = (abs(bend) > allowed) & matters & can_split
            # On average, a parabola is two thirds as far from its line as it is at the middle.
            log_area += 2 / 3 * bend.clip(-STRAIGHT, STRAIGHT)
            finished.append(np.array([start, width, rise, log_area])[:, ~split])
            parts = np.sqrt(abs(bend) / allowed).clip(1, MOST_PARTS - 1).astype(int) + 1
            left, right = self._split(left[split], right[split], parts[split])
        return finished

    def _split(
        self, left: np.ndarray, right: np.ndarray, parts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ends of each cell's equally wide parts."""
        cell, first = np.repeat(np.arange(len(parts)), parts), parts.cumsum() - parts
        share = (np.arange(len(cell)) - first[cell]) / parts[cell]
        places = self._place(left)[cell] * (1 - share) + self._place(right)[cell] * share
        starts = self._rate(places).clip(left[cell], right[cell])
        starts[first] = left
        ends = np.roll(starts, -1)
        ends[first + parts - 1] = right
        return starts, ends

    def _tails(self, outermost: np.ndarray) -> list[np.ndarray]:
        """A long cell beyond each of the two outermost rates."""
        inward, places = np.array([1, -1]), self._place(outermost)
        heights, further_in = self._height(outermost), self._rate(places + 2 * inward)
        slopes = (self._height(further_in) - heights) / abs(self._place(further_in) - places)
        slopes = slopes.clip(1e-9, 1e3)
        widths = 700 / slopes
        starts = places - [widths[0], 0]
        return [np.array([starts, widths, 700 * inward, heights - np.log(slopes)])]


class RunningTotal:
    """The share of the area that has been passed, on the way through rising cells."""

    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        areas = np.exp(cells.log_area - cells.log_area.max())
        self._shares = areas / areas.sum()
        self._before = np.append(0, self._shares.cumsum()[:-1])

    def share_before(self, places: Any) -> Any:
        cell = (np.searchsorted(self._cells.start, places, "right") - 1).clip(0)
        start, width, rise, _ = (column[cell] for column in self._cells)
        way = np.clip((places - start) / width, 0, 1)
        # This is (exp(rise × way) - 1) / (exp(rise) - 1), in a form that cannot overflow.
        part = way * exprel(-abs(rise) * way) / exprel(-abs(rise))
        part *= np.exp(rise.clip(0) * (way - 1))
        return np.minimum(self._before[cell] + part * self._shares[cell], 1)

    def place_after(self, shares: Any) -> Any:
        cell = (np.searchsorted(self._before, shares) - 1).clip(0)
        start, width, rise, _ = (column[cell] for column in self._cells)
        with np.errstate(all="ignore"):
            part = np.nan_to_num((shares - self._before[cell]) / self._shares[cell]).clip(0, 1)
            way = np.logaddexp(np.log1p(-part), np.log(part) + rise) / rise
        return start + width * np.where(abs(rise) > 1e-6, way, part)
