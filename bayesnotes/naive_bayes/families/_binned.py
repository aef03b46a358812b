"""Measurements that are counted in intervals, whatever the shape of their curve."""

from itertools import pairwise

import numpy as np

from ...basics import Label
from ...inputs import Training
from ._family import KeepsRows, log, shares
from ._tallies import Sample, divide_or_zero

MOST_INTERVALS = 32


class Binned(KeepsRows):
    """The share of a class's values in each interval, smoothed towards the column's own shares.

    A column of n values has about the cube root of n intervals, with equally many values in each.
    The two outer ones have no end. In `probability`, the last place is that of a skipped cell.
    """

    name = "binned"

    def estimate(self, tallies: list[Sample]) -> None:
        everyone = np.vstack([tally.values for tally in tallies])  # rows × columns
        weights = np.hstack([tally.weights for tally in tallies])
        codes = np.repeat(range(len(tallies)), [len(tally.weights) for tally in tallies])
        training = Training(self.classes, codes, weights)
        self.ends = np.array([np.fmin.reduce(everyone), np.fmax.reduce(everyone)])
        self.cuts: list[np.ndarray] = []
        self.probability: list[np.ndarray] = []  # For each column, classes × places.
        for j, values in enumerate(np.ascontiguousarray(everyone.T)):
            self.cuts.append(equal_cuts(values, weights))
            intervals = len(self.cuts[j]) + 1
            counts = training.level_counts(self.places(j, values), intervals + 1)[:, :-1]
            overall = shares(counts.sum(axis=0), alpha=0)
            # As many pretend rows as with categories, but shared out as the real ones are.
            smoothed = counts + self.options.alpha * intervals * overall
            sizes = smoothed.sum(axis=1, keepdims=True)
            own = np.where(sizes > 0, divide_or_zero(smoothed, sizes), overall)
            self.probability.append(np.column_stack([own, np.ones(len(tallies))]))
        self.ignored = np.array([not len(cuts) for cuts in self.cuts])

    def places(self, j: int, values: np.ndarray) -> np.ndarray:
        """Each value's interval, which is the number of cuts below it."""
        places = (self.cuts[j][:, None] < values).sum(axis=0, dtype=np.uint8)
        return np.where(np.isnan(values), len(self.cuts[j]) + 1, places)

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        logs = [log(own[k])[self.places(j, x[:, j])] for j, own in enumerate(self.probability)]
        return np.column_stack(logs)

    def terms(self, x: np.ndarray) -> np.ndarray:
        """A value's interval is the same for all classes, so it is found once."""
        logs = [log(own)[:, self.places(j, x[:, j])] for j, own in enumerate(self.probability)]
        return np.array(logs).transpose(1, 2, 0)

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        names = _names(self.cuts[column])
        return dict(zip(names, self.probability[column].T[:-1], strict=True))

    def low_typical_high(self, k: int) -> np.ndarray:
        return np.array([self.ends[0], self.ends.mean(axis=0), self.ends[1]])


def equal_cuts(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Cuts halfway between neighbouring values. Equal values stay together."""
    present = ~np.isnan(values)
    different, places = np.unique(values[present], return_inverse=True)
    counts = np.bincount(places, weights[present])
    n = counts.sum()
    intervals = np.clip(round(n ** (1 / 3)), 2, MOST_INTERVALS)
    # A value goes where its middle row falls. Few values get an interval each.
    interval = np.floor(intervals * divide_or_zero(counts.cumsum() - counts / 2, n) + 1e-9)
    last = np.flatnonzero((np.diff(interval) > 0) | (len(different) <= intervals))
    return different[last] / 2 + different[last + 1] / 2


def _names(cuts: np.ndarray) -> list[str]:
    """The intervals in words, with as many digits as tell the cuts apart."""
    if not len(cuts):
        return ["any value"]
    for digits in range(4, 18):
        texts = [
            np.format_float_positional(cut, digits, fractional=False, trim="-") for cut in cuts
        ]
        if len(set(texts)) == len(texts):
            break
    inner = [f"{low} to {high}" for low, high in pairwise(texts)]
    return [f"up to {texts[0]}", *inner, f"over {texts[-1]}"]
