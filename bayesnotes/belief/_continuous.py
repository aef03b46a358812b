"""Beliefs that are spread over a whole range: the Beta curve, and SciPy's distributions."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ._quantity import USUAL_LEVEL, Quantity, forecast

# Shares of a belief, from 1e-13 up to a half. They are closest together where most of it lies.
TAILS = 1 / (1 + np.exp(2 * np.sinh(np.linspace(3.4, 0, 101))))


class Continuous(Quantity):
    """A belief with a density. No single value has any probability, so nothing ties."""

    is_continuous = True
    support: tuple[float, float] = (0, 1)

    @abstractmethod
    def log_density(self, numbers: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def with_below(self, shares: Any) -> Any:
        """The values that have these shares of the belief below them: the quantiles."""

    @abstractmethod
    def with_above(self, shares: Any) -> Any:
        """The same from the top, which keeps the digits of a small share."""

    def ends(self, tail: float) -> tuple[float, float]:
        return float(self.with_below(tail)), float(self.with_above(tail))

    def log_heights(self, numbers: np.ndarray) -> np.ndarray:
        """The log density. Towards an end where it is infinite, it stops at a height that fits."""
        with np.errstate(invalid="ignore"):
            logs = self.log_density(numbers)
        logs = np.where(np.isnan(logs), -np.inf, logs)  # An infinite prior × a likelihood of 0.
        if np.isposinf(logs).any():
            low, high = self.interval(USUAL_LEVEL)
            logs = logs.clip(max=np.log(8 / max(high - low, 1e-300)))
        return logs

    @cached_property
    def edges(self) -> np.ndarray:
        edges = np.concatenate([self.with_below(TAILS), self.with_above(TAILS[:-1]), self.support])
        return np.unique(edges[np.isfinite(edges)])

    def weighted_values(self, cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        edges = np.union1d(self.edges, cuts.clip(self.edges[0], self.edges[-1]))
        finer = with_middles(edges)
        below = self.below(finer)
        values = np.append(middles(finer), middles(edges))
        return values, np.append(FINE * np.diff(below), COARSE * np.diff(below[::2]))

    def draw(self, n: int, random: np.random.RandomState) -> np.ndarray:
        return self.with_below(random.random_sample(n))

    def fingerprint(self) -> str:
        low, high = self.ends(0.25)
        return f"{low / (high - low or 1):.3f} {high - low:.5g}"

    def forecast(self, n: int) -> np.ndarray:
        """For a rate: the probability of 0, 1, … n successes among the next n."""
        # These rates are half a standard deviation of the share of successes apart.
        cuts = np.sin(np.linspace(0, np.pi / 2, int(2 * np.pi * n**0.5) + 2)) ** 2
        return forecast(*self.weighted_values(cuts), n)


# Halving the cells of a sum quarters its error. So this mix of both sums has almost none left,
# which is called Richardson's extrapolation.
FINE, COARSE = 4 / 3, -1 / 3


def middles(edges: np.ndarray) -> np.ndarray:
    return (edges[:-1] + edges[1:]) / 2


def with_middles(edges: np.ndarray) -> np.ndarray:
    return np.insert(edges, np.arange(1, len(edges)), middles(edges))


def _special() -> Any:
    from scipy import special  # Slow to import, and chapter 1 does without it.

    return special


@dataclass(frozen=True)
class Beta(Continuous):
    """The density rate^(a - 1) × (1 - rate)^(b - 1) ÷ total."""

    a: float
    b: float

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    def log_density(self, numbers: np.ndarray) -> np.ndarray:
        powers = log_of_powers(numbers, self.a - 1, self.b - 1)
        return powers - _special().betaln(self.a, self.b)

    def below(self, numbers: Any) -> Any:
        return _special().betainc(self.a, self.b, np.clip(numbers, 0, 1))

    def above(self, numbers: Any) -> Any:
        return _special().betaincc(self.a, self.b, np.clip(numbers, 0, 1))

    def with_below(self, shares: Any) -> Any:
        return _special().betaincinv(*self._invertible, shares)

    def with_above(self, shares: Any) -> Any:
        return _special().betainccinv(*self._invertible, shares)

    def draw(self, n: int, random: np.random.RandomState) -> np.ndarray:
        return random.beta(self.a, self.b, n)

    def fingerprint(self) -> str:
        return f"{self.a:.13g} {self.b:.13g}"

    def forecast(self, n: int) -> np.ndarray:
        """The beta-binomial distribution, by way of each count's ratio to the one before."""
        k = np.arange(n, dtype=float)
        ratios = (n - k) * (self.a + k) / ((k + 1) * (self.b + (n - k - 1)))
        logs = np.append(0, np.log(ratios).cumsum())
        chances = np.exp(logs - logs.max())
        return chances / chances.sum()

    @property
    def _invertible(self) -> list[float]:
        # SciPy's quantiles can be far off where a shape is exactly 1000, and are right beside it.
        return [shape + 1e-12 * (shape == 1000) for shape in (self.a, self.b)]


def log_of_powers(rates: np.ndarray, successes: float, failures: float) -> np.ndarray:
    """The logarithm of rate^successes × (1 - rate)^failures."""
    return _special().xlogy(successes, rates) + _special().xlog1py(failures, -rates)


class FromSciPy(Continuous):
    """A frozen continuous distribution. SciPy's newer ones have other names for some methods."""

    def __init__(self, distribution: Any) -> None:
        self._distribution = distribution
        low, high = distribution.support()
        self.support = float(low), float(high)

    @cached_property
    def mean(self) -> float:
        return float(self._distribution.mean())

    def log_density(self, numbers: np.ndarray) -> np.ndarray:
        return self._call(["logpdf"], numbers)

    def below(self, numbers: Any) -> Any:
        return self._call(["cdf"], numbers)

    def above(self, numbers: Any) -> Any:
        return self._call(["sf", "ccdf"], numbers)

    def with_below(self, shares: Any) -> Any:
        return self._call(["ppf", "icdf"], shares)

    def with_above(self, shares: Any) -> Any:
        return self._call(["isf", "iccdf"], shares)

    def draw(self, n: int, random: np.random.RandomState) -> np.ndarray:
        if hasattr(self._distribution, "rvs"):
            return self._distribution.rvs(n, random_state=random)
        return super().draw(n, random)

    def _call(self, names: list[str], numbers: Any) -> Any:
        name = next(name for name in names if hasattr(self._distribution, name))
        with np.errstate(all="ignore"):
            return getattr(self._distribution, name)(numbers)


def is_continuous(distribution: Any) -> bool:
    """Whether it is one of SciPy's continuous distributions."""
    if not all(hasattr(distribution, name) for name in ("cdf", "logpdf", "support")):
        return False
    # SciPy's newer distributions all have a density and a pmf.
    return not hasattr(distribution, "pmf") or not np.any(distribution.pmf(distribution.median()))


def require_parameters(distribution: Any, what: str) -> None:
    if getattr(distribution, "numargs", 0):
        call = f"stats.{distribution.name}({distribution.shapes})"
        raise TypeError(f"{what} needs its parameters: {call}.")
    with np.errstate(all="ignore"):
        median = distribution.median()
    if np.ndim(median) or not np.isfinite(median):
        raise ValueError(f"{what}'s parameters are not valid. Each has to be one allowed number.")
