"""The values that a family allows.

Pickles of format 2 name `Range` by the path of this file, so neither can be renamed or moved.
"""

from typing import NamedTuple

import numpy as np

from ...basics import quote
from ...inputs import Features
from ._family import Family


class Range(NamedTuple):
    """The numbers between two ends, where `has_low` and `has_high` say if an end is allowed."""

    low: float
    high: float
    has_low: bool = False
    has_high: bool = False

    def excludes(self, x: np.ndarray) -> np.ndarray:
        """Which values lie outside. A missing value does not."""
        below = x < self.low if self.has_low else x <= self.low
        return below | (x > self.high if self.has_high else x >= self.high)

    def read(self, family: Family, features: Features) -> np.ndarray:
        """A family's columns, or an error that names the first value outside."""
        x = features.numbers(family.positions)
        problem = f"{{value}}, but {quote(family.label)} needs values {self}"
        advice = "Correct it, or choose another distribution"
        features.refuse(self.excludes, x, family.positions, f"{problem}. {advice}")
        return x

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """The grid, with the points outside moved to the nearest one inside."""
        inside = grid[~self.excludes(grid)]
        inside = inside if len(inside) else seen
        return grid.clip(np.nanmin(inside), np.nanmax(inside))

    def __str__(self) -> str:
        ends = {"of at least" if self.has_low else "above": self.low}
        ends["up to" if self.has_high else "below"] = self.high
        return " and ".join(f"{words} {end:g}" for words, end in ends.items() if np.isfinite(end))
