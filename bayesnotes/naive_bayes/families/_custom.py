"""A distribution of the student's own."""

import copy
from typing import Protocol, runtime_checkable

import numpy as np
import pandas as pd

from ...basics import Label, quote
from ...columns import converts_to_float
from ...inputs import Features
from ._family import KeepsRows, as_counts
from ._spread import report_no_spread
from ._tallies import Sample


@runtime_checkable
class Distribution(Protocol):
    """The two methods that make an object usable as a column's distribution.

    `NaiveBayes` fits a copy for each class, and keeps missing cells away from it. A class with
    no value in the column gets a copy fitted on all classes. Public attributes that are numbers
    are shown as the parameters.

    Examples
    --------
    >>> import numpy as np
    >>> from scipy import stats
    >>> import bayesnotes as bn
    >>> class Poisson:
    ...     def fit(self, values, weights):
    ...         self.rate = np.average(values, weights=weights)
    ...     def log_likelihood(self, values):
    ...         return stats.poisson.logpmf(values, self.rate)
    >>> model = bn.NaiveBayes({0: Poisson()}).fit([[0], [2], [3], [5]], ["a", "a", "b", "b"])
    >>> model.parameters(0)
       rate
    a   1.0
    b   4.0
    """

    def fit(self, values: np.ndarray, weights: np.ndarray) -> object:
        """Learn from one class's values in one column. A weight of 3 means three such values."""

    def log_likelihood(self, values: np.ndarray) -> np.ndarray:
        """The logarithm of each value's probability or density."""


class Custom(KeepsRows):
    """One column, with a fitted copy of the student's distribution for each class."""

    takes_sparse = True

    @staticmethod
    def takes(kind: object) -> bool:
        return isinstance(kind, Distribution)

    @property
    def label(self) -> str:
        return type(self.template).__name__

    def read(self, features: Features) -> np.ndarray:
        column = features.column(self.positions[0])
        if column.dtype.kind in "iuf" or all(converts_to_float(cell) for cell in column.dropna()):
            return features.numbers(self.positions)
        return column.to_numpy(dtype=object)[:, None]

    def estimate(self, tallies: list[Sample]) -> None:
        everyone = sum(tallies[1:], tallies[0])
        self.fitted = [copy.deepcopy(self.template) for _ in tallies]
        self.ignored = np.asarray(pd.isna(everyone.values).all(axis=0))
        if self.ignored.all():
            report_no_spread(self, np.tile(self.ignored, (len(tallies), 1)), "")
            return
        for distribution, own in zip(self.fitted, tallies, strict=True):
            distribution.fit(*(everyone if pd.isna(own.values).all() else own).column(0))

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        present, terms = ~self.skipped(x), np.zeros(x.shape)
        if present.any():
            logs = np.asarray(self.fitted[k].log_likelihood(x[present]), dtype=float)
            if logs.shape != (present.sum(),) or not (logs < np.inf).all():
                raise ValueError(
                    f"{self.label}.log_likelihood must return one number for each value, and "
                    f"never NaN or +inf. For column {quote(self.columns[0])} it returned {logs}."
                )
            terms[present] = logs
        return terms

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        return grid if np.nansum(seen % 1) else as_counts(grid, seen)

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        learned = [getattr(distribution, "__dict__", {}) for distribution in self.fitted]
        return {
            name: np.array([one.get(name, np.nan) for one in learned])
            for name, value in learned[0].items()
            if converts_to_float(value) and not name.startswith("_")
        }
