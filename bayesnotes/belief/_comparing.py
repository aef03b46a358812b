"""Comparing unknown numbers: one minus another, and the best of several."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .. import display
from ..basics import Label, Labelled, by_label, label_index, listing, quote, warn
from ..display import Curve, Curves, LiveFigure, Page, Shown, mean_and_interval, rounded
from ._continuous import (
    COARSE,
    FINE,
    TAILS,
    FromSciPy,
    is_continuous,
    require_parameters,
    with_middles,
)
from ._probabilities import log
from ._quantity import (
    USUAL_LEVEL,
    Quantity,
    require_number,
    size_of_tail,
    with_room_for_float_error,
)
from ._rates import RateGrid
from ._table import BayesTable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STEPS_DRAWN, MOST_STEPS_DRAWN = 160, 400
LEVEL_DRAWN = 0.9999
# A heavy tail is drawn to this many of the interval's widths beyond it.
FURTHEST_DRAWN = 3
# Many beliefs share this many edges of cells, since each is worked out at all of them.
MOST_EDGES = 1500
# Within a cell, the chance of being ahead is a polynomial. This many values give its average.
MOST_NODES = 16


def difference(first: BayesTable | Any, second: BayesTable | Any) -> Difference:
    """The belief about the first unknown number minus the second.

    Each is a Bayes table whose hypotheses are numbers, such as a group's rate, or a continuous
    SciPy distribution, such as the belief about a mean. The two numbers are taken to be
    independent: the one tells nothing about the other.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> rate = bn.rate_table("Stayed", "Left")
    >>> a = rate.update({"Stayed": 8502, "Left": 36198})
    >>> b = rate.update({"Stayed": 8279, "Left": 37210})
    >>> [round(end, 4) for end in bn.difference(a, b).interval(0.95)]
    [0.0031, 0.0133]
    >>> from scipy import stats
    >>> round(bn.difference(stats.t(9, 2.33, 0.633), stats.t(9, 0.75, 0.566)).above(0), 3)
    0.951
    """
    return Difference(first, second)


def _read_beliefs(named: Sequence[tuple[str, Any]]) -> list[Quantity]:
    """Check beliefs that are to be compared. Each comes with its name in messages."""
    quantities: list[Quantity] = []
    rates: dict[tuple[Label, Label], str] = {}
    for name, belief in named:
        if isinstance(belief, BayesTable):
            quantities.append(belief._arithmetic.for_summary(name).prior)
            rate = belief._numbers
            if isinstance(rate, RateGrid):
                rates[rate.success, rate.failure] = name
                if other := rates.get((rate.failure, rate.success)):
                    raise ValueError(
                        f"{other} is about the rate of {quote(rate.failure)}. {name} is about "
                        f"that of {quote(rate.success)}. Name the observations in the same order."
                    )
        elif is_continuous(belief):
            require_parameters(belief, name)
            quantities.append(FromSciPy(belief))
        else:
            raise TypeError(
                f"{name} has to be a Bayes table or a continuous SciPy distribution, not "
                f"{type(belief).__name__}. Make a table with table.update(...), and not with "
                "table.posterior(...)."
            )
    return quantities


class Difference(Shown):
    """What `difference` returns. Each pair of hypotheses has the product of their beliefs.

    Examples
    --------
    The examples of the methods all use this difference.

    >>> import bayesnotes as bn
    >>> rate = bn.rate_table("Cured", "Not cured")
    >>> new = rate.update({"Cured": 30, "Not cured": 20})
    >>> old = rate.update({"Cured": 20, "Not cured": 30})
    >>> gap = bn.difference(new, old)
    >>> gap
    First minus second: mean 0.192, 90% interval 0.033 to 0.347
    <BLANKLINE>
    Above 0 with probability 0.976, and below 0 with 0.024
    """

    def __init__(self, first: BayesTable | Any, second: BayesTable | Any) -> None:
        self._first, self._second = first, second
        self._beliefs  # noqa: B018 (bad beliefs are refused now, and not at the first question)

    def mean(self) -> float:
        """The first mean minus the second.

        >>> round(gap.mean(), 3)
        0.192
        """
        if not math.isfinite(self._mean):
            raise ValueError(
                "This difference has no mean, because its tails are too heavy. Use .interval()."
            )
        return self._mean

    def interval(self, level: float = USUAL_LEVEL) -> tuple[float, float]:
        """The ends of the equal-tailed credible interval, by the rule of `BayesTable.interval`.

        >>> [round(end, 3) for end in gap.interval(0.95)]
        [0.002, 0.375]
        """
        from scipy.optimize import brentq  # Slow to import, and only needed here.

        tail = with_room_for_float_error(size_of_tail(level))
        (a_low, a_high), (b_low, b_high) = (map(float, one.ends(tail / 3)) for one in self._beliefs)
        # Each belief leaves less than half a tail outside, so the ends lie between these.
        low, high = a_low - b_high - 2 * self._tolerance, a_high - b_low + 2 * self._tolerance
        precision = self._tolerance / 100 or (high - low) * 1e-10
        if low == high:
            return low, high
        ends = [
            brentq(lambda x, side: side(x) - tail, low, high, (side,), precision, maxiter=1000)
            for side in (self._below, self._above)
        ]
        low, high = sorted(self._without_float_error(np.array(ends)).tolist())
        return low, high

    def above(self, number: float) -> float:
        """The belief that the difference is above this number. Being equal to it does not count.

        So `above(0)` is the probability that the first number is the higher.

        >>> round(gap.above(0), 3)
        0.976
        """
        return self._above(require_number(number) + self._tolerance)

    def sample(self, n: int, seed: int | None = None) -> np.ndarray:
        """An array of n differences, drawn by belief: fresh ones, unless you give a `seed`.

        >>> round(float(gap.sample(10_000, seed=0).mean()), 2)
        0.19
        """
        a, b = (one.sample(n, seed, i).astype(float) for i, one in enumerate(self._beliefs, 1))
        return self._without_float_error(a - b)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the belief as a curve, with its 90% interval shaded and a line at 0.

        >>> gap.plot().get_xlabel()
        'Difference: first minus second'
        """
        return display.plot_difference(self._curves(), ax)

    def interactive(
        self, names: Sequence[Label] = ("First", "Second"), level: float = USUAL_LEVEL
    ) -> LiveFigure:
        """A live figure of two rates and their difference, in which the reader types the counts.

        It starts from the counts and priors of two rate tables, and needs no server or network.
        Every rate is a hypothesis in it, whatever the tables' `points`. `names` are the groups',
        and `level` is the intervals'.

        >>> print(gap.interactive(names=("New", "Old"), level=0.95))  # doctest: +ELLIPSIS
        New minus Old
        difference: mean 0.192, 95% interval 0.002 to 0.375
        ...
        """
        if isinstance(names, str) or len(names) != 2:
            raise ValueError(
                f"names takes the two groups' names, such as ('A', 'B'), not {names!r}."
            )
        rates = []
        for table in (self._first, self._second):
            if not (isinstance(table, BayesTable) and isinstance(table._numbers, RateGrid)):
                raise ValueError(
                    "The live difference needs two tables from bn.rate_table. For others, use "
                    ".plot()."
                )
            rates.append(table._numbers.for_script(table._seen))
        still = self._curves(f"{names[0]} minus {names[1]}", level)
        return display.live_difference(still, names, rates)

    def _page(self) -> Page:
        chances = [self._above(self._tolerance), self._below(-self._tolerance)]
        above, below, tied = (rounded(p, 3) for p in (*chances, max(1 - sum(chances), 0)))
        rest = f"below 0 with {below}, and equal on the grid with {tied}"
        if self._is_continuous:
            rest = f"and below 0 with {below}"
        return Page(
            f"First minus second: {mean_and_interval(self._mean, self.interval(), USUAL_LEVEL)}",
            f"Above 0 with probability {above}, {rest}",
        )

    @cached_property
    def _beliefs(self) -> list[Quantity]:
        return _read_beliefs(
            [("The first belief", self._first), ("The second belief", self._second)]
        )

    @property
    def _is_continuous(self) -> bool:
        return any(one.is_continuous for one in self._beliefs)

    @property
    def _mean(self) -> float:
        return self._beliefs[0].mean - self._beliefs[1].mean

    @cached_property
    def _tolerance(self) -> float:
        """Differences that are closer than this differ by float error alone."""
        return max(one.float_error for one in self._beliefs)

    def _without_float_error(self, gaps: np.ndarray) -> np.ndarray:
        if self._is_continuous or not self._tolerance:
            return gaps
        return np.round(gaps, -math.ceil(math.log10(self._tolerance))) + 0.0

    def _below(self, number: float) -> float:
        a, b = self._beliefs
        return _below(a, b, number)

    def _above(self, number: float) -> float:
        a, b = self._beliefs
        # a - b is above the number where b - a is below its negative.
        return _below(b, a, -number)

    def _curves(self, caption: str = "First minus second", level: float = USUAL_LEVEL) -> Curves:
        """The belief in even steps. Between grids, a step is an odd number of the coarser's."""
        interval, (low, high) = self.interval(level), self.interval(LEVEL_DRAWN)
        if self._is_continuous:
            start, end = self.interval()
            reach = FURTHEST_DRAWN * (end - start)
            low, high = max(low, start - reach), min(high, end + reach)
            step = (high - low) / STEPS_DRAWN
            gaps = np.linspace(low - step, high + step, STEPS_DRAWN + 3)
        else:
            step = max(one.step for one in self._beliefs) or abs(low) or 1
            step *= 1 + 2 * ((high - low) / step // (2 * MOST_STEPS_DRAWN))
            gaps = self._without_float_error(low + step * np.arange(-1, (high - low) / step + 2))
        edges = np.append(gaps - step / 2, gaps[-1] + step / 2) + self._tolerance
        heights = np.diff([self._below(edge) for edge in edges]).clip(0)
        if self._is_continuous:
            curve = Curve("difference", log(heights / step), self._mean, interval, None, True)
            return Curves(caption, gaps, [curve], level, view=(gaps[0], gaps[-1]))
        curve = Curve("difference", log(heights), self._mean, interval)
        return Curves(caption, gaps, [curve], level)


def _below(a: Quantity, b: Quantity, number: float) -> float:
    """P(a - b < number) = Σ P(b) × P(a < b + number). No table of all the pairs is needed."""
    values, weights = b.weighted_values(a.edges - number)
    return float(np.clip(weights @ a.below(values + number), 0, 1))


def best(beliefs: Labelled, *, lowest: bool = False) -> pd.DataFrame:
    """Each belief's mean, its chance of being the best, and the expected loss of choosing it.

    The unknown numbers are taken to be independent. The chances are integrals, and not
    simulations, so they are the same every time. Beliefs that tie share that chance equally.

    Parameters
    ----------
    beliefs : dict or Series
        By name: Bayes tables whose hypotheses are numbers, or continuous SciPy distributions.
    lowest : bool
        Whether the lowest number is the best, as for a rate of deaths.

    Returns
    -------
    DataFrame
        A row per name, with the columns "mean", "chance" and "loss". The loss is how far you can
        expect that number to be behind the best one. A belief whose tails are too heavy to have
        a mean, such as Cauchy's, still has a chance. Its mean is NaN and the losses are infinite,
        and a warning says so.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> rate = bn.rate_table("Bought", "Left")
    >>> bought = {"A": 40, "B": 40, "C": 31}
    >>> pages = {name: rate.update({"Bought": n, "Left": 120 - n}) for name, n in bought.items()}
    >>> bn.best(pages).round(3)
        mean  chance   loss
    A  0.336   0.483  0.025
    B  0.336   0.483  0.025
    C  0.262   0.034  0.099
    """
    if not isinstance(beliefs, Mapping | pd.Series):
        raise TypeError(
            "best takes the beliefs by name, as a dict such as {'A': a, 'B': b}, not as "
            f"{type(beliefs).__name__}."
        )
    named = by_label(beliefs, "the beliefs")
    quantities = _read_beliefs([(f"Belief {quote(name)}", one) for name, one in named.items()])
    sign = -1 if lowest else 1
    means = np.array([one.mean for one in quantities])
    leader = int(np.argmax(sign * means))

    edges = _edges(quantities, sign, leader)
    finer = with_middles(edges)
    behind = np.array([one.above(-finer) if lowest else one.below(finer) for one in quantities])
    fine, coarse = (
        np.append(_chances(part), _loss(part, places, leader))
        for part, places in [(behind, finer), (behind[:, ::2], edges)]
    )
    *chances, least_loss = (FINE * fine + COARSE * coarse).clip(0)

    if lacking := [name for name, mean in zip(named, means, strict=True) if not np.isfinite(mean)]:
        warn(f"The tails of {listing(lacking)} are too heavy for a mean, or for a finite loss.")
        losses = np.full(len(means), np.inf)
    else:
        losses = least_loss + sign * (means[leader] - means)
    columns = {"mean": means, "chance": np.array(chances) / sum(chances), "loss": losses}
    return pd.DataFrame(columns, label_index(named))


def _edges(quantities: Sequence[Quantity], sign: int, leader: int) -> np.ndarray:
    """The edges of cells for sign × number, of which the highest is the best."""
    own = [sign * one.edges for one in quantities]
    # A point gets a thin cell, which it shares with the points that tie with it. It is off centre,
    # so that halving the cell does not part them.
    error = max(*(one.float_error for one in quantities), 1e-300)
    spread, thin = [np.empty(0)], [np.empty(0)]
    for one, edges in zip(quantities, own, strict=True):
        (spread if one.is_continuous else thin).append(edges)
    smooth, points = (np.unique(np.concatenate(part)) for part in (spread, thin))
    # Below the bottom of any one belief, nobody is the best.
    smooth = smooth[smooth >= max(edges.min() for edges in own)][::-1]
    # Where they crowd, a few will do. The widest cells stay, since a long tail has no others.
    widest = smooth[np.argsort(np.diff(smooth), kind="stable")[: len(TAILS)]]
    smooth = np.append(smooth[:: 1 + len(smooth) // MOST_EDGES], widest)
    exact = own[leader] if quantities[leader].is_continuous else []
    return np.unique(np.concatenate([smooth, exact, points - error, points + 3 * error]))


def _chances(behind: np.ndarray) -> np.ndarray:
    """Σ over the cells: P(this one is in the cell) × P(all the others are behind it).

    `behind` is beliefs × edges. Within a cell, each belief is taken to be even.
    """
    start, inside = behind[:, :-1], np.diff(behind)
    nodes, weights = np.polynomial.legendre.leggauss(min(len(behind) // 2 + 1, MOST_NODES))
    chances = np.zeros(len(behind))
    for way, weight in zip((nodes + 1) / 2, weights / 2, strict=True):
        each = (start + way * inside).clip(1e-300)
        chances += weight * (inside * each.prod(axis=0) / each).sum(axis=1)
    return chances


def _loss(behind: np.ndarray, edges: np.ndarray, chosen: int) -> float:
    """The area under P(the chosen one is behind x, and another one is not)."""
    others = np.delete(behind, chosen, axis=0).prod(axis=0)
    return float(np.trapezoid(behind[chosen] * (1 - others), edges))
