"""Columns that count how often each word occurs."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from ._features import Features
from ._likelihood import Likelihood, shares, weighted_logs
from ._training import Training


class Multinomial(Likelihood):
    """Each column's share of all the counts in a class. The columns form one distribution."""

    name = "multinomial"

    def read(self, features: Features) -> Any:
        counts = features.numbers(self.positions, keep_sparse=True)
        problem = "a negative value, but 'multinomial' needs counts"
        features.refuse(lambda cells: cells < 0, counts, self.positions, problem)
        # A missing count is skipped, which is what a count of 0 does too.
        if np.isnan(counts.data if sparse.issparse(counts) else counts).any():
            counts = sparse.csr_array(counts, copy=True)
            counts.data[np.isnan(counts.data)] = 0
        return counts

    def fit(self, values: Any, training: Training) -> None:
        self.probabilities = shares(training.totals(values), self.options.alpha)

    def terms(self, values: Any) -> np.ndarray:
        counts = sparse.csr_array(values).toarray()[0]
        return xlogy(counts, self.probabilities)

    def log_likelihood(self, values: Any) -> np.ndarray:
        return weighted_logs(values, self.probabilities)

    def parameters(self, column: int) -> dict[Any, Any]:
        return {"probability": self.probabilities[:, column]}
