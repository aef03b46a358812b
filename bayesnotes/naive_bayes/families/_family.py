"""What a family of distributions has to say, and all that follows from it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from ...basics import Column, Estimator, Label, Matrix, Stored, require_known
from ...belief import log as log  # The families take it from here.
from ...inputs import Features, Training, dense
from ._bumps import KERNELS
from ._tallies import Sample, divide_or_zero

Tally = TypeVar("Tally")
# How many times each column counts. With None, each counts once.
Weights: TypeAlias = np.ndarray | None

# The families that go by a name, and those that take an object of the user's as their `template`.
FAMILIES: dict[str, type["Family"]] = {}
WRAPPERS: list[type["Family"]] = []
# As many numbers as fit the processor's cache.
CELLS_PER_BLOCK = 2**16


@dataclass(frozen=True)
class Options(Stored):
    """The options that the families need."""

    alpha: float
    ddof: int
    kernel: str
    bandwidth: float | None
    zero_variance: str
    variance: str

    @classmethod
    def of(cls, model: Estimator) -> Self:
        """Take them from a NaiveBayes."""
        return cls(**{option.name: getattr(model, option.name) for option in fields(cls)})

    def __post_init__(self) -> None:
        require_known(self.kernel, KERNELS, "kernel")
        require_known(self.zero_variance, ("pool", "raise"), "zero_variance option")
        require_known(self.variance, ("own", "shared", "uncertain"), "variance option")
        require_known(self.ddof, (0, 1), "ddof")
        if not (_is_finite(self.alpha) and self.alpha >= 0):
            raise ValueError(f"alpha must be a number, 0 or more, not {self.alpha!r}.")
        if self.bandwidth is not None and not (_is_finite(self.bandwidth) and self.bandwidth > 0):
            raise ValueError(
                f"bandwidth must be one number above 0, or None for a rule of thumb, "
                f"not {self.bandwidth!r}."
            )


def _is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


class Family(Stored, ABC, Generic[Tally]):
    """P(value | class) for all the columns of one kind. `k` is always a class's position."""

    name: str
    tallies: list[Tally]
    holds: ClassVar[Literal["numbers", "categories", "text"]] = "numbers"
    takes_sparse: ClassVar[bool] = True
    has_bandwidth: ClassVar[bool] = False
    # Such a family works out its parameters when they are first needed, so a batch can skip that.
    estimates_on_demand: ClassVar[bool] = False
    # Why a cell that is not missing may still be skipped.
    skip_reason: ClassVar[str] = "the column had no spread in training"
    # In a table of words most cells are 0, and an explanation shows those together.
    zeros_share_a_line: ClassVar[bool] = False
    # Whether the columns form one distribution, and so get one fitted weight.
    is_one_clue: ClassVar[bool] = False
    one_per_column: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):
            FAMILIES[cls.name] = cls
        if "takes" in vars(cls):
            WRAPPERS.append(cls)

    def __init__(
        self,
        positions: np.ndarray,
        columns: pd.Index,
        classes: np.ndarray,
        options: Options,
        template: Any = None,
    ) -> None:
        self.positions, self.columns, self.classes = positions, columns, classes
        self.options, self.template = options, template
        self.ignored: np.ndarray = np.zeros(len(columns), dtype=bool)

    @abstractmethod
    def count(self, features: Features, training: Training) -> Iterable[Tally]:
        """What each class's rows come to. The tallies of two batches of rows add up with +."""

    @abstractmethod
    def estimate(self, tallies: list[Tally]) -> None:
        """Work out the parameters from the classes' tallies."""

    @abstractmethod
    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        """log P(x | class k), for each cell of x."""

    @abstractmethod
    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        """What was learned about one of these columns: a value per class, by name."""

    @staticmethod
    def takes(kind: object) -> bool:
        """Whether this family stands for an object that is given in place of a name."""
        return False

    def suits(self, kinds: np.ndarray) -> np.ndarray:
        """Which of these kinds this family stands for."""
        if self.template is None:
            return kinds == self.name
        return np.array([type(kind) is type(self.template) for kind in kinds])

    def low_typical_high(self, k: int) -> np.ndarray:
        """A low, a typical and a high value in each column, for clues and sliders."""
        return np.full((3, len(self.columns)), np.nan)

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Rows that stand for class k, and their weights. A clue is averaged over them."""
        return self.low_typical_high(k)[[1]], np.ones(1)

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """The grid of a plot, moved to values that a column with the `seen` ones can take."""
        return grid

    def read(self, features: Features) -> Matrix:
        """These columns as `log_density` takes them."""
        return features.numbers(self.positions)

    def skipped(self, x: np.ndarray) -> np.ndarray:
        """The cells that are no clue."""
        return pd.isna(x) | self.ignored

    @property
    def label(self) -> str:
        """The name under which a fitted model shows these columns."""
        return self.name

    @property
    def cells_per_row(self) -> int:
        """How many numbers `log_density` works through for one row."""
        return len(self.columns)

    def terms(self, x: np.ndarray) -> np.ndarray:
        """The log density as classes × rows × columns, where a skipped cell adds nothing."""
        with np.errstate(all="ignore"):
            densities = [self.log_density(x, k) for k in range(len(self.classes))]
        return np.where(self.skipped(x), 0.0, densities)

    def profile(self, j: int, values: Column) -> np.ndarray:
        """One column's log density at each of these values, as classes × values."""
        x = pd.DataFrame({j: values}).reindex(columns=range(len(self.columns))).to_numpy()
        return self.plain_sum(x)

    def plain_sum(self, x: Matrix, weights: Weights = None) -> np.ndarray:
        """The naive step: the columns' likelihoods multiply, so their logarithms add up."""
        step = max(1, CELLS_PER_BLOCK // self.cells_per_row)
        blocks = (x[start : start + step] for start in range(0, x.shape[0], step))
        return np.hstack([weighted(self.terms(dense(b)), weights).sum(axis=2) for b in blocks])

    def bells(self, j: int) -> list[tuple[float, float]]:
        """Each class's mean and standard deviation, if column j has plain Gaussian bells."""
        return []


class KeepsRows(Family[Sample]):
    """A family that no summary can serve, so each class's tally is its rows."""

    takes_sparse = False

    def count(self, features: Features, training: Training) -> list[Sample]:
        return [Sample(x, weights) for x, weights in training.by_class(self.read(features))]

    def low_typical_high(self, k: int) -> np.ndarray:
        return self.tallies[k].low_typical_high() if self.tallies else super().low_typical_high(k)

    def typical_rows(self, k: int) -> tuple[np.ndarray, np.ndarray]:
        has_numbers = self.tallies and self.tallies[k].values.dtype == float
        return self.tallies[k].typical_rows() if has_numbers else super().typical_rows(k)


def weighted(logs: np.ndarray, weights: np.ndarray | float | None) -> np.ndarray:
    """Each log likelihood times its clue's weight. A weight of 0 removes even minus infinity."""
    return logs if weights is None else weights * np.where(weights == 0, 0, logs)


def as_counts(grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Not below any seen value, and whole if those are."""
    return (grid if np.nansum(seen % 1) else grid.round()).clip(np.nanmin(seen))


def shares(counts: np.ndarray, alpha: float) -> np.ndarray:
    """(s_iv + alpha) / (S_i + alpha × V), for the V levels along the last axis.

    The classes are along the first. One without counts gets the average of the others' shares,
    each by its S_i, so that no level speaks for it or against it.
    """
    smoothed = counts + float(alpha)
    # With no counts at all, any alpha above 0 gives equal shares. So does alpha = 0 here.
    smoothed[smoothed.sum(axis=-1) == 0] = 1
    own = smoothed / smoothed.sum(axis=-1, keepdims=True)
    totals = counts.sum(axis=-1, keepdims=True)
    lacking = (totals == 0) & totals.any(axis=0)
    if not lacking.any():
        return own
    return np.where(lacking, divide_or_zero((totals * own).sum(axis=0), totals.sum(axis=0)), own)
