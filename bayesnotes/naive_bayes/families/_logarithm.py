"""Columns of positive amounts, such as incomes, whose logarithm has a bell or a kernel density."""

from collections.abc import Iterable
from typing import ClassVar

import numpy as np

from ...basics import Label
from ...inputs import Features, Training
from ._family import Family, Tally
from ._gaussian import Gaussian
from ._kernel import Kernel
from ._ranges import Range
from ._tallies import Moments, Sample
from ._uncertain import family_for

POSITIVE = Range(0, np.inf)
# The exponential of this is still a float.
LARGEST_LOG = 700


class OnLogScale(Family[Tally]):
    """Another family, `of_logs`, fitted to the logarithms. Its stand-ins are on that scale too."""

    base: ClassVar[type[Family]]
    takes_sparse = False

    def read(self, features: Features) -> np.ndarray:
        return POSITIVE.read(self, features)

    def logs_by_class(
        self, features: Features, training: Training
    ) -> Iterable[tuple[np.ndarray, np.ndarray]]:
        """Each class's logarithms, and their weights."""
        return training.by_class(np.log(self.read(features)))

    def estimate(self, tallies: list[Tally]) -> None:
        self.of_logs = family_for(self.base, self.options)(
            self.positions, self.columns, self.classes, self.options
        )
        self.of_logs.estimate(tallies)
        self.ignored = self.of_logs.ignored

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        """The density of log x, divided by x: a unit of log x is x units wide."""
        return self.of_logs.log_density(np.log(x), k) - np.log(x)

    def low_typical_high(self, k: int) -> np.ndarray:
        return np.exp(self.of_logs.low_typical_high(k).clip(-LARGEST_LOG, LARGEST_LOG))

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        logs, weights = self.of_logs.typical_rows(k)
        return np.exp(logs.clip(-LARGEST_LOG, LARGEST_LOG)), weights

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        return POSITIVE.nearest(grid, seen)

    @property
    def cells_per_row(self) -> int:
        return self.of_logs.cells_per_row


class LogNormal(OnLogScale[Moments]):
    """The Gaussian of the logarithm."""

    name = "lognormal"
    base = Gaussian

    def count(self, features: Features, training: Training) -> list[Moments]:
        return [Moments.of(*rows) for rows in self.logs_by_class(features, training)]

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        of_logs = self.of_logs.parameters(column).items()
        return {name if name == "df" else f"{name}log": value for name, value in of_logs}


class LogKernel(OnLogScale[Sample]):
    """The kernel density of the logarithm. Its bandwidth is measured in logarithms too."""

    name = "logkernel"
    base = Kernel
    has_bandwidth = True

    def count(self, features: Features, training: Training) -> list[Sample]:
        return [Sample(*rows) for rows in self.logs_by_class(features, training)]

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return self.of_logs.parameters(column)
