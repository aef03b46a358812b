"""Columns that say whether each word occurs at all."""

from typing import Any

import numpy as np
from scipy import sparse

from ._features import Features
from ._likelihood import Likelihood, log, shares
from ._training import Training


class Bernoulli(Likelihood):
    """The share of a class's rows in which a column is above 0. Absence is evidence too."""

    name = "bernoulli"

    def read(self, features: Features) -> tuple[Any, Any]:
        """Two sparse tables of ones: the cells that are present, and those that are missing."""
        cells = sparse.csr_array(features.numbers(self.positions, keep_sparse=True), copy=True)
        cells.sum_duplicates()
        present, missing = (
            sparse.csr_array((marks.astype(float), cells.indices, cells.indptr), cells.shape)
            for marks in (cells.data > 0, np.isnan(cells.data))
        )
        return present, missing if missing.data.any() else sparse.csr_array(cells.shape)

    def fit(self, values: tuple[Any, Any], training: Training) -> None:
        present, missing = (training.totals(cells) for cells in values)
        absent = training.sizes[:, None] - missing - present
        absent[absent < 1e-12 * training.sizes[:, None]] = 0  # Float error from the weights.
        both = shares(np.stack([present, absent], axis=-1), self.options.alpha)
        self.present, self.absent = both[..., 0], both[..., 1]

    def terms(self, values: tuple[Any, Any]) -> np.ndarray:
        present, missing = (cells.toarray()[0] > 0 for cells in values)
        return np.where(missing, np.nan, log(np.where(present, self.present, self.absent)))

    def log_likelihood(self, values: tuple[Any, Any]) -> np.ndarray:
        present, missing = values

        def add_up(if_present: np.ndarray, if_absent: np.ndarray) -> np.ndarray:
            # Start with every word absent and correct for the others, so that X stays sparse.
            corrections = present @ (if_present - if_absent).T - missing @ if_absent.T
            return (if_absent.sum(axis=1) + corrections).T

        tables = self.present, self.absent
        total = add_up(*(np.log(np.where(table > 0, table, 1)) for table in tables))
        if not all(table.all() for table in tables):
            total[add_up(*(1.0 * (table == 0) for table in tables)) > 0] = -np.inf
        return total

    def parameters(self, column: int) -> dict[Any, Any]:
        return {"probability": self.present[:, column]}
