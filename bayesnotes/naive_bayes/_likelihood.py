"""What every kind of column distribution provides."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ._features import Features
from ._options import Options
from ._training import Training


class Likelihood(ABC):
    """P(value | class) for all the columns of one kind."""

    name: ClassVar[str]
    # Why a cell that is not missing may still be skipped.
    skip_reason = "the column had no spread in training"

    def __init__(self, positions: np.ndarray, columns: pd.Index, options: Options) -> None:
        self.positions = positions
        self.columns = columns
        self.options = options

    @property
    def kind(self) -> str:
        """The name under which a fitted model shows these columns."""
        return self.name

    def read(self, features: Features) -> Any:
        """This kind's columns, in the form that its other methods take."""
        return features.numbers(self.positions)

    @abstractmethod
    def fit(self, values: Any, training: Training) -> None:
        """Learn each class's distribution in each column."""

    @abstractmethod
    def terms(self, values: Any) -> np.ndarray:
        """The plain definition, for one row: log P(value | class), as classes × columns.

        A skipped cell is NaN. Explanations show these terms.
        """

    @abstractmethod
    def log_likelihood(self, values: Any) -> np.ndarray:
        """The fast path, for many rows: the sum of the terms, as classes × rows."""

    @abstractmethod
    def parameters(self, column: int) -> dict[Any, Any]:
        """What was learned about one of these columns: a value per class, by name."""


def log(values: Any) -> np.ndarray:
    """The logarithm, where log 0 = -inf is expected and is no cause for a warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def shares(counts: np.ndarray, alpha: float) -> np.ndarray:
    """(s_ik + alpha) / (S_i + alpha × levels), along the last axis."""
    smoothed = counts + float(alpha)
    # With no counts at all, any alpha above 0 gives equal shares. So does alpha = 0 here.
    smoothed[smoothed.sum(axis=-1) == 0] = 1
    return smoothed / smoothed.sum(axis=-1, keepdims=True)


def weighted_logs(amounts: Any, probabilities: np.ndarray) -> np.ndarray:
    """The sum of amount × log(probability), as classes × rows, with 0 × log 0 = 0."""
    impossible = probabilities == 0
    total = np.asarray(amounts @ np.log(np.where(impossible, 1, probabilities)).T).T
    if impossible.any():
        total[np.asarray(amounts @ impossible.T.astype(float)).T > 0] = -np.inf
    return total
