"""Numbers: exact decimals, probabilities too small for a float, and whole numbers."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np

from ._labels import is_number, quote
from ._stored import Stored
from ._types import Label, Probability


@dataclass(frozen=True)
class Logged(Stored):
    """The number factor × exp(log), which may be as small as 1e-1000.

    Adding changes the factor. Added to a huge logarithm, so small a change would be rounded away.
    """

    log: float
    factor: float = 1

    def __bool__(self) -> bool:
        return bool(self.log > -math.inf)

    def __float__(self) -> float:
        return self.factor * math.exp(self.log)

    def __mul__(self, other: "Number") -> "Logged":
        return Logged(self.log + log_of(other), self.factor)

    def __truediv__(self, other: "Logged") -> "Logged":
        return Logged(self.log - other.log, self.factor / other.factor)

    def __add__(self, other: "Number") -> "Logged":
        other = other if isinstance(other, Logged) else Logged(log_of(other))
        low, high = sorted([self, other], key=lambda number: number.log)
        return Logged(high.log, high.factor * (1 + float(low / high))) if low else high

    __rmul__, __radd__ = __mul__, __add__


Number: TypeAlias = Probability | Logged


def exact_fraction(value: Number | Real) -> Fraction:
    """The exact value, where a float stands for the decimal that was typed: 0.1 is 1/10."""
    if isinstance(value, Logged):
        # The floor keeps the fraction short, and lies below any answer that can be checked.
        twos, rest = divmod(max(log_of(value) / math.log(2), -1400), 1)
        return Fraction(2**rest if value else 0) * Fraction(2) ** int(twos)
    if isinstance(value, Fraction | Decimal):
        return Fraction(value)
    return Fraction(int(value)) if isinstance(value, Integral) else Fraction(str(value))


def log_of(value: Number) -> float:
    """The natural logarithm, also of a number that is too small for a float."""
    if isinstance(value, Logged):
        return value.log + math.log(value.factor)
    if value > 1e-300:
        return math.log(value)
    top, bottom = exact_fraction(value).as_integer_ratio()
    return math.log(top) - math.log(bottom) if top else -math.inf


def whole_number(value: object, what: str, least: int = 0, most: float = math.inf) -> int:
    """An argument that counts something, as an int. 1e4 is whole too."""
    if not is_number(value) or value % 1 or not least <= value <= most:
        allowed = f" from {least} to {most:,}" if most < math.inf else f", {least} or more"
        raise ValueError(f"{what} is a whole number{allowed}, not {quote(value)}.")
    return int(value)


def grid_over(values: np.ndarray, column: Label, n_points: int) -> np.ndarray:
    """Evenly spaced places along an axis that has room for a column's values."""
    if np.isnan(values).all():
        raise ValueError(f"Column {column!r} has no values to draw.")
    low, high = np.nanmin(values), np.nanmax(values)
    margin = 0.1 * (high - low) or 1
    return np.linspace(low - margin, high + margin, n_points)
