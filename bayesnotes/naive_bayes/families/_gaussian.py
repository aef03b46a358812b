"""Columns with a bell curve per class."""

import numpy as np

from ...basics import Label
from ...inputs import Features, Training
from ._family import Family
from ._spread import class_spread, shared_spread
from ._tallies import Moments


class Gaussian(Family[Moments]):
    """A mean and a standard deviation for each class and column."""

    name = "gaussian"
    takes_sparse = False

    def count(self, features: Features, training: Training) -> list[Moments]:
        return [Moments.of(x, weights) for x, weights in training.by_class(self.read(features))]

    def estimate(self, tallies: list[Moments]) -> None:
        spread = shared_spread if self.options.variance == "shared" else class_spread
        self.mean, self.sd = spread(self, tallies)

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        mean, sd = self.mean[k], self.sd[k]
        return -(((x - mean) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {"mean": self.mean[:, column], "sd": self.sd[:, column]}

    def bells(self, j: int) -> list[tuple[float, float]]:
        return list(zip(self.mean[:, j], self.sd[:, j], strict=True))

    def low_typical_high(self, k: int) -> np.ndarray:
        return self.mean[k] + np.outer([-3, 0, 3], self.sd[k])

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Two rows with the class's mean and variance, which is all that a bell responds to."""
        return self.mean[k] + np.outer([-1, 1], self.sd[k]), np.ones(2)
