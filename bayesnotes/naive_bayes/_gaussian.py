"""Columns with a bell curve per class."""

from typing import Any

import numpy as np

from ._densities import log_gaussian
from ._likelihood import Likelihood
from ._spread import class_spread
from ._training import Training

CELLS_PER_BLOCK = 2**15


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
        mean, sd = self.mean[:, self.useful, None], self.sd[:, self.useful, None]
        log_peak = -np.log(sd[..., 0] * np.sqrt(2 * np.pi))
        total = np.empty((len(mean), len(values)))
        # Blocks that fit the processor's cache, each with a column's values side by side.
        step = max(16, CELLS_PER_BLOCK // max(1, values.shape[1]))
        with np.errstate(over="ignore"):
            for start in range(0, len(values), step):
                block = np.ascontiguousarray(values[start : start + step].T)
                part = total[:, start : start + step]
                missing = np.isnan(block)
                gaps = missing.any()
                part[:] = log_peak @ ~missing if gaps else log_peak.sum(axis=1, keepdims=True)
                for k in range(len(mean)):
                    z = block - mean[k]
                    z *= 1 / sd[k]
                    if gaps:
                        z[missing] = 0
                    part[k] -= np.einsum("ji,ji->i", z, z) / 2
        return total

    def parameters(self, column: int) -> dict[Any, Any]:
        return {"mean": self.mean[:, column], "sd": self.sd[:, column]}
