"""Gaussian columns whose means and variances are themselves uncertain."""

import numpy as np
from scipy import stats
from scipy.special import betaln

from ...basics import Label
from ...inputs import Features, Training
from ._family import Family, Options
from ._gaussian import Gaussian
from ._spread import uncertain_spread
from ._tallies import SHARES, Moments, divide_or_zero

# What the prior on a variance is worth, in rows. With this many, the prediction of a class of one
# row still has a mean and a variance, and from six rows on a class's own spread counts for more.
PRIOR_ROWS = 4


class UncertainGaussian(Gaussian):
    """The average of all the bells that a class might have, each by the belief in it: Student's t.

    The prior on the mean is flat. That on the variance is centred on the column's pooled variance.
    """

    def estimate(self, tallies: list[Moments]) -> None:
        self.mean, prior_sd = uncertain_spread(self, tallies)
        n, scatter = np.array([t.n for t in tallies]), np.array([t.scatter for t in tallies])
        self.df = PRIOR_ROWS + np.maximum(n - 1, 0)
        # sd² = (PRIOR_ROWS × prior_sd² + scatter²) / df. hypot adds squares and takes the root.
        self.sd = np.hypot(np.sqrt(PRIOR_ROWS) * prior_sd, scatter) / np.sqrt(self.df)
        # The 1 / n is the doubt about the mean.
        self.scale = self.sd * np.sqrt(1 + divide_or_zero(np.ones_like(n), n))

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        mean, scale, df = self.mean[k], self.scale[k], self.df[k]
        return log_peak_of_t(scale, df) - (df + 1) / 2 * np.log1p(((x - mean) / scale) ** 2 / df)

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        learned = {"mean": self.mean, "scale": self.scale, "df": self.df}
        return {name: values[:, column] for name, values in learned.items()}

    def bells(self, j: int) -> list[tuple[float, float]]:
        return []

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        rows = self.mean[k] + self.scale[k] * stats.t.ppf(SHARES[:, None], self.df[k])
        return rows, np.ones(len(rows))


def log_peak_of_t(scale: np.ndarray, df: np.ndarray) -> np.ndarray:
    """The log density of Student's t at its centre."""
    return -np.log(scale * np.sqrt(df)) - betaln(df / 2, 1 / 2)


class HeldGaussian(UncertainGaussian):
    """The same, but a value beyond the training rows counts as the nearest one among them.

    Out there no row has tested the curves, so the one that falls more slowly proves nothing.
    """

    def count(self, features: Features, training: Training) -> list[Moments]:
        x = self.read(features)
        self.low, self.high = np.fmin.reduce(x), np.fmax.reduce(x)
        return [Moments.of(*rows) for rows in training.by_class(x)]

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        return super().log_density(x.clip(self.low, self.high), k)


def family_for(family: type[Family], options: Options) -> type[Family]:
    """The family that does the work of this one under these options."""
    if family in (Gaussian, UncertainGaussian):
        return UncertainGaussian if options.variance == "uncertain" else Gaussian
    return family
