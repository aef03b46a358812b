"""Columns with a bell curve per class."""

from typing import Any

import numpy as np

from ._densities import log_gaussian
from ._gaussian_sums import summed_log_densities
from ._likelihood import Likelihood
from ._spread import class_spread
from ._training import Training


class Gaussian(Likelihood):
    """A mean and a standard deviation for each class and column."""

    name = "gaussian"

    def fit(self, values: np.ndarray, training: Training) -> None:
        spread = class_spread(values, training, self.columns, self.options)
        self.mean, self.sd, self.useful = spread.mean, spread.sd, spread.useful

    def terms(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            return log_gaussian(values[0], self.mean, np.where(self.useful, self.sd, np.nan))

    def log_likelihood(self, values: np.ndarray) -> np.ndarray:
        if not self.useful.all():
            values = values[:, self.useful]
        return summed_log_densities(values, self.mean[:, self.useful], self.sd[:, self.useful])

    def parameters(self, column: int) -> dict[Any, Any]:
        return {"mean": self.mean[:, column], "sd": self.sd[:, column]}
