"""Columns of counts: how often each word occurs, whether it does at all, and events."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.special import gammaln, xlogy

from ...basics import Label, Matrix
from ...inputs import Features, Training, stored_cells
from ._family import Family, as_counts, shares
from ._spread import report_no_spread
from ._tallies import divide_or_zero

# Beyond this, even the logarithm of x! is too large for a float.
LARGEST_COUNT = 1e300


class OfCounts(Family):
    """A plot or a slider of such a column stays at whole numbers."""

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        return as_counts(grid, seen)


class Multinomial(OfCounts):
    """Each column's share of all the counts in a class. The columns form one distribution."""

    name = "multinomial"
    zeros_share_a_line = True
    is_one_clue = True

    def read(self, features: Features) -> Matrix:
        counts = features.numbers(self.positions, keep_sparse=True)
        problem = "a negative value, {value}, but 'multinomial' needs counts"
        features.refuse(lambda cells: cells < 0, counts, self.positions, problem)
        # A missing count is skipped, which is what a count of 0 does too.
        if np.isnan(stored_cells(counts)).any():
            counts = sparse.csr_array(counts, copy=True)
            counts.data[np.isnan(counts.data)] = 0
        return counts

    def count(self, features: Features, training: Training) -> Iterable:
        return training.totals(self.read(features))

    def estimate(self, tallies: list[np.ndarray]) -> None:
        self.probability = shares(np.array(tallies), self.options.alpha)  # classes × columns

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        return xlogy(x, self.probability[k])  # x × log(probability), where 0 × log 0 is 0

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {"probability": self.probability[:, column]}

    def low_typical_high(self, k: int) -> np.ndarray:
        return np.outer([0.0, 1, 10], np.ones(len(self.columns)))


class Bernoulli(OfCounts):
    """The share of a class's rows in which a column is above 0. Absence is evidence too."""

    name = "bernoulli"
    zeros_share_a_line = True

    def read(self, features: Features) -> Matrix:
        x = sparse.csr_array(features.numbers(self.positions, keep_sparse=True), copy=True)
        x.sum_duplicates()
        return x

    def count(self, features: Features, training: Training) -> np.ndarray:
        present, missing = map(training.totals, present_and_missing(self.read(features)))
        absent = training.sizes[:, None] - missing - present
        absent[absent < 1e-12 * training.sizes[:, None]] = 0  # Float error from the weights.
        return np.stack([present, absent], axis=-1)  # classes × columns × 2

    def estimate(self, tallies: list[np.ndarray]) -> None:
        both = shares(np.array(tallies), self.options.alpha)
        self.present, self.absent = both[..., 0], both[..., 1]

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        return np.log(np.where(x > 0, self.present[k], self.absent[k]))

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {"probability": self.present[:, column]}

    def low_typical_high(self, k: int) -> np.ndarray:
        return np.outer([0.0, 1, 1], np.ones(len(self.columns)))


class Poisson(OfCounts):
    """A rate for each class and column: the average count.

    A class whose counts are all equal is reported like any class without spread, but keeps its
    rate, as that is the variance too. Only a rate of 0 needs a stand-in: half an event in the
    class's rows, or the column's overall rate if that is lower.
    """

    name = "poisson"

    def read(self, features: Features) -> Matrix:
        x = features.numbers(self.positions, keep_sparse=True)
        problem = "{value}, but 'poisson' needs counts: 0, 1, 2 and so on"
        features.refuse(_is_no_count, x, self.positions, problem)
        return x

    def count(self, features: Features, training: Training) -> np.ndarray:
        x = sparse.csr_array(self.read(features), copy=True)
        rows = training.sizes[:, None] - training.totals(present_and_missing(x)[1])
        rows[rows < 1e-12 * training.sizes[:, None]] = 0  # Float error from the weights.
        x.data = np.nan_to_num(x.data)
        # classes × 3 × columns
        return np.stack([training.totals(x), training.totals(x * x), rows], axis=1)

    def estimate(self, tallies: list[np.ndarray]) -> None:
        events, squares, rows = np.stack(tallies, axis=1)
        overall = divide_or_zero(events.sum(axis=0), rows.sum(axis=0))
        self.ignored = overall == 0
        all_equal = np.isclose(squares * rows, events**2, rtol=1e-13, atol=0)
        report_no_spread(self, all_equal, "For a rate of 0, half an event stands in.")
        with np.errstate(divide="ignore", invalid="ignore"):
            self.rate = np.where(events > 0, events / rows, np.minimum(0.5 / rows, overall))

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        """The logarithm of rate^x × exp(-rate) / x!."""
        return xlogy(x, self.rate[k]) - self.rate[k] - gammaln(x + 1)

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {"rate": self.rate[:, column]}

    def low_typical_high(self, k: int) -> np.ndarray:
        rate, reach = self.rate[k], 3 * np.sqrt(self.rate[k])
        return np.array([np.floor(rate - reach).clip(0), rate.round(), np.ceil(rate + reach)])

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        """The log factor is a straight line in the count, so its mean is that at the mean count."""
        return self.rate[[k]], np.ones(1)


def _is_no_count(x: np.ndarray) -> np.ndarray:
    return (x < 0) | (x % 1 > 0) | (x > LARGEST_COUNT)


def present_and_missing(x: sparse.csr_array) -> tuple[Matrix, Matrix]:
    """Two sparse tables of ones: the cells that are above 0, and those that are missing."""
    present, missing = (
        sparse.csr_array((cells.astype(float), x.indices, x.indptr), x.shape)
        for cells in (x.data > 0, np.isnan(x.data))
    )
    return present, missing if missing.data.any() else sparse.csr_array(x.shape)
