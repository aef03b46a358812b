"""Columns with a kernel density per class: a small bump on every training value."""

import numpy as np

from ...basics import Label
from ._bumps import KERNELS
from ._family import KeepsRows
from ._spread import EPSILON, NOISE, class_spread, report_no_spread
from ._tallies import Moments, Sample


class Kernel(KeepsRows):
    """The training values, and a width for each class and column."""

    name = "kernel"
    has_bandwidth = True

    def estimate(self, tallies: list[Sample]) -> None:
        empty = np.array([np.isnan(tally.values).all(axis=0) for tally in tallies])
        self.samples = [
            _fill_empty_columns(own, lacking, tallies)
            for own, lacking in zip(tallies, empty, strict=True)
        ]
        if self.options.bandwidth is not None:
            self.width = np.full(empty.shape, float(self.options.bandwidth))
            self.ignored = np.asarray(empty.all(axis=0))
            report_no_spread(self, empty, "The values of all classes stand in.")
            return
        _, sd = class_spread(self, [Moments.of(tally.values, tally.weights) for tally in tallies])
        self.width = np.zeros_like(sd)  # classes × columns
        for k, j in np.argwhere(sd > 0):
            points, weights = self.samples[k].column(j)
            self.width[k, j] = default_width(points, weights, sd[k, j])

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        """The average, over the class's points, of K((x - point) / width) / width."""
        points, width = self.samples[k].values, self.width[k]
        weights = self.samples[k].weights[:, None] * ~np.isnan(points)
        bumps = KERNELS[self.options.kernel]((x[:, None] - points) / width) - np.log(width)
        weighted = np.where(weights > 0, bumps + np.log(weights / weights.sum(axis=0)), -np.inf)
        return np.logaddexp.reduce(weighted, axis=1)  # The sum, without leaving the logarithms.

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {"bandwidth": self.width[:, column]}

    def low_typical_high(self, k: int) -> np.ndarray:
        return self.samples[k].low_typical_high()

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        return self.samples[k].typical_rows()

    @property
    def cells_per_row(self) -> int:
        return max(sample.values.size for sample in self.samples)


def _fill_empty_columns(own: Sample, empty: np.ndarray, everyone: list[Sample]) -> Sample:
    """In a column where a class has no value, the values of all classes stand in."""
    if not empty.any():
        return own
    return sum((Sample(np.where(empty, t.values, np.nan), t.weights) for t in everyone), own)


def default_width(points: np.ndarray, weights: np.ndarray, sd: float) -> float:
    """MATLAB's rule of thumb, s × (4 / 3n)^(1/5), with s = MAD / 0.6745 or else the range."""
    centre = weighted_median(points, weights)
    mad = weighted_median(abs(points - centre), weights)
    noise = max(2 * EPSILON * abs(centre), NOISE * min(abs(centre), sd))
    s = next((s for s in (mad / 0.6745, np.ptp(points)) if s > noise), sd)
    return s * (4 / (3 * weights.sum())) ** (1 / 5)


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    """The median, with each value repeated as often as its weight says."""
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    low, high = np.searchsorted(below, below[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12]))
    return (values[order[low]] + values[order[high]]) / 2
