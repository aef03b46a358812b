"""The belief about an unknown number: what every kind can answer, and the kind that is a list."""

import math
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..basics import Label, is_number, same_number, whole_number

USUAL_LEVEL = 0.9
MOST_DRAWS = 10**8
MOST_FORECAST, MOST_FORECAST_TERMS = 10**6, 4 * 10**8
# Numbers that are closer than this share of the largest hypothesis differ by float error.
FLOAT_ERROR = 1e-14
# A hypothesis with less belief than this changes no digit of a sum.
NEGLIGIBLE = 1e-30


class Quantity(ABC):
    """A belief about a number. It lies on a list of points, or is spread over a whole range."""

    is_continuous: bool

    @property
    @abstractmethod
    def mean(self) -> float:
        """Each value times its probability, added up. It is not finite if a tail is too heavy."""

    @abstractmethod
    def below(self, numbers: Any) -> Any:
        """The belief in the values below each number."""

    @abstractmethod
    def above(self, numbers: Any) -> Any:
        """The belief in the values above each number."""

    @abstractmethod
    def ends(self, tail: float) -> tuple[Any, Any]:
        """The lowest and the highest value that is left when this much is cut off each end."""

    @property
    @abstractmethod
    def edges(self) -> np.ndarray:
        """Rising values that enclose the belief, with little of it between two neighbours."""

    @abstractmethod
    def weighted_values(self, cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Values and weights to average any function that changes little between the cuts."""

    @abstractmethod
    def draw(self, n: int, random: np.random.RandomState) -> np.ndarray:
        """An array of n values, drawn by belief."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Text that differs between beliefs, and not between machines."""

    @property
    def step(self) -> float:
        """The usual gap between neighbouring hypotheses."""
        return 0

    @property
    def float_error(self) -> float:
        """How close a number has to be to a hypothesis to tie with it."""
        return 0

    def interval(self, level: float) -> tuple[Any, Any]:
        return self.ends(size_of_tail(level))

    def sample(self, n: int, seed: int | None, stream: int = 0) -> np.ndarray:
        n = whole_number(n, "The number of draws", most=MOST_DRAWS)
        if seed is None:
            return self.draw(n, np.random.RandomState(np.random.PCG64()))
        # With the same random numbers, two beliefs' draws would rise and fall together, and a
        # student who compared them would get a wrong answer. So the belief has a part in the seed.
        own = zlib.crc32(self.fingerprint().encode())
        seed = whole_number(seed, "seed", most=2**32 - 1)
        return self.draw(n, np.random.RandomState([seed, stream, own]))


class Points(Quantity):
    """A belief in each of a list of numbers. `labels` has them as they were typed."""

    is_continuous = False

    def __init__(
        self, labels: Sequence[Label] | np.ndarray, values: np.ndarray, belief: np.ndarray
    ) -> None:
        self._labels, self.belief = labels, belief
        kept = np.flatnonzero(belief > NEGLIGIBLE)
        self._rising = kept[np.argsort(values[kept], kind="stable")]
        self._values, self._weights = values[self._rising], belief[self._rising]
        self._all_values = values

    @cached_property
    def mean(self) -> float:
        return _weighted_sum(self._all_values, self.belief)

    def below(self, numbers: Any) -> Any:
        return self._from_the_bottom[np.searchsorted(self._values, self._meant(numbers), "left")]

    def above(self, numbers: Any) -> Any:
        return self._from_the_top[np.searchsorted(self._values, self._meant(numbers), "right")]

    def ends(self, tail: float) -> tuple[Any, Any]:
        tail = with_room_for_float_error(tail)
        first = np.argmax(self._from_the_bottom[1:] > tail)
        last = np.flatnonzero(self._from_the_top > tail)[-1]
        ends = (self._labels[i] for i in self._rising[sorted([first, last])])
        low, high = (end.item() if isinstance(end, np.generic) else end for end in ends)
        return low, high

    @property
    def edges(self) -> np.ndarray:
        return self._values

    def weighted_values(self, cuts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self._values, self._weights

    def draw(self, n: int, random: np.random.RandomState) -> np.ndarray:
        positions = random.choice(len(self.belief), n, p=self.belief / self.belief.sum())
        return np.asarray(self._labels)[positions]

    def fingerprint(self) -> str:
        variance = _weighted_sum((self._all_values - self.mean) ** 2, self.belief)
        return f"{self.mean:.5g} {variance:.5g}"

    @property
    def step(self) -> float:
        return float(np.median(np.diff(self._values))) if len(self._values) > 1 else 0

    @property
    def float_error(self) -> float:
        return FLOAT_ERROR * max(-self._values[0], self._values[-1])

    @cached_property
    def _from_the_bottom(self) -> np.ndarray:
        return np.append(0, self._weights.cumsum()).clip(max=1)

    @cached_property
    def _from_the_top(self) -> np.ndarray:
        return np.append(self._weights[::-1].cumsum()[::-1], 0).clip(max=1)

    def _meant(self, numbers: Any) -> Any:
        """A typed 0.3 means the hypothesis 0.30000000000000004. Arrays are computed, not typed."""
        if np.ndim(numbers):
            return numbers
        place = np.searchsorted(self._values, numbers)
        meant = same_number(numbers, self._values[max(place - 2, 0) : place + 2].tolist())
        return numbers if meant is None else meant


def forecast(chances: np.ndarray, belief: np.ndarray, n: int) -> np.ndarray:
    """P(k among the next n) = Σ P(h) × (n choose k) × chance^k × (1 - chance)^(n - k)."""
    from scipy.special import gammaln, xlog1py, xlogy  # Slow to import, and only needed here.

    kept = np.flatnonzero(abs(belief) > NEGLIGIBLE * belief.max())
    kept = kept[np.argsort(chances[kept], kind="stable")]
    chances, belief, k = chances[kept, None], belief[kept], np.arange(n + 1)
    # Further than this from n × chance, a count has a probability below 1e-50.
    reach = int(8 * n**0.5) + 1
    if len(belief) * min(n, 2 * reach) > MOST_FORECAST_TERMS:
        raise ValueError(
            f"A forecast of {n:,} from {len(belief):,} plausible hypotheses takes too long. "
            "Take fewer hypotheses, or a rate table without points=."
        )
    log_choose = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    total, step = np.zeros(n + 1), 1 + 50_000 // reach
    for start in range(0, len(belief), step):  # In blocks, to save memory.
        chance = chances[start : start + step]
        near = slice(max(int(n * chance.min()) - reach, 0), int(n * chance.max()) + reach + 1)
        logs = log_choose[near] + xlogy(k[near], chance) + xlog1py(n - k[near], -chance)
        total[near] += belief[start : start + step] @ np.exp(logs)
    return total.clip(0)


def _weighted_sum(values: np.ndarray, belief: np.ndarray) -> float:
    terms = values * belief
    # fsum is exact but slow, so the terms of a long list are first added up in short runs.
    return math.fsum(np.add.reduceat(terms, np.arange(0, len(terms), 1 + len(terms) // 2000)))


def size_of_tail(level: float) -> float:
    """What an interval cuts off at each end."""
    if not is_number(level) or not 0 < level < 1:
        raise ValueError(f"The level lies between 0 and 1, such as 0.9 for 90%, not {level!r}.")
    return (1 - float(level)) / 2


def with_room_for_float_error(tail: float) -> float:
    """So that points which hold exactly a tail's belief are cut off."""
    return tail * (1 + 1e-9)


def require_number(number: float) -> float:
    if not is_number(number):
        raise TypeError(f"above takes one finite number, such as 0.05 for 5%, not {number!r}.")
    return float(number)
