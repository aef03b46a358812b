"""A Bayes table for an unknown rate."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..basics import Label, Probability, exact_fraction, is_number, quote, warn, whole_number
from ._continuous import is_continuous, require_parameters
from ._rates import AllRates, RateGrid, advice_on_counts
from ._table import BayesTable

ROWS, MOST_POINTS = 101, 100_001


def rate_table(
    success: Label,
    failure: Label,
    points: int | None = None,
    *,
    between: Sequence[Probability] = (0, 1),
    prior: Any = None,
) -> BayesTable:
    """A Bayes table in which every rate is a hypothesis, by default all equally probable.

    Its summaries, forecasts and plots are exact, from no observations to a thousand million.
    `prior`, `likelihood`, `posterior` and `show` have 101 rows: 0, 0.01, … 1. A row holds the
    belief in the rates that are nearest to it, and its likelihood is their average, by that
    belief. `bayes_factor` compares two of those 101 rates themselves.

    A summary warns if the belief piles up at an end of `between`, higher there than a twentieth
    of its peak, or if its 90% interval holds fewer than five of the `points` that you asked for.

    Parameters
    ----------
    success, failure : label
        The names of the two observations. The hypothesis 0.3 says that `success` has the
        probability 0.3. The counts go into `update`.
    points : int, optional
        Allow only this many evenly spaced rates, from 2 to 100,001: a grid. Each point gets the
        prior's probability of the rates that are nearest to it. Only a grid has exact fractions.
    between : pair of numbers
        The lowest and the highest rate. If you mean that no other rate is possible, say so with
        a `prior` that ends there too, such as `stats.uniform(0, 0.01)`.
    prior : SciPy distribution, optional
        A continuous one with its parameters, such as `stats.beta(11, 11)`. What lies outside
        `between` is left out.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> deaths = bn.rate_table("Died", "Lived").update({"Died": 30, "Lived": 9970})
    >>> round(deaths.mean(), 5), [round(end, 5) for end in deaths.interval(0.95)]
    (0.0031, [0.00211, 0.00428])
    >>> grid = bn.rate_table("Heads", "Tails", points=101)
    >>> grid.update({"Heads": 140, "Tails": 110}).interval(0.9)
    (0.51, 0.61)
    >>> from scipy import stats
    >>> bn.rate_table("Heads", "Tails", prior=stats.beta(2, 6)).mean()
    0.25
    """
    if not isinstance(success, Hashable) or not isinstance(failure, Hashable) or success == failure:
        raise ValueError(
            advice_on_counts(success, failure)
            or "A rate needs two different observations, such as 'Heads' and 'Tails', "
            f"not {quote(success)} and {quote(failure)}."
        )
    kind, points = (AllRates, ROWS) if points is None else (RateGrid, points)
    points = whole_number(points, "points", 2, MOST_POINTS)
    rates = kind(success, failure, points, *_read_ends(between), prior)
    if (rates.low, rates.high) != (0, 1) and not np.diff(rates.values).all():
        raise ValueError(f"between={between!r} is too narrow for floats to hold {points:,} rates.")
    if prior is not None:
        _check_prior(rates)
    return BayesTable._of_rates(rates)


def _read_ends(between: Sequence[Probability]) -> tuple[Fraction, Fraction]:
    ends = list(between) if isinstance(between, list | tuple | np.ndarray) else []
    if len(ends) != 2 or not all(map(is_number, ends)) or not 0 <= ends[0] < ends[1] <= 1:
        raise ValueError(
            "between takes a lower and a higher rate from 0 to 1, such as (0, 0.01) for up to 1%, "
            f"not {between!r}."
        )
    return exact_fraction(ends[0]), exact_fraction(ends[1])


def _check_prior(rates: RateGrid) -> None:
    if not is_continuous(rates.distribution):
        raise TypeError(
            "prior takes a continuous SciPy distribution, such as stats.beta(11, 11), not "
            f"{type(rates.distribution).__name__}. For a probability of your own at each rate, "
            "use BayesTable."
        )
    require_parameters(rates.distribution, "The prior")
    median = rates.density.with_below(0.5)
    if not rates.has_prior_belief():
        raise ValueError(
            f"The prior gives no probability to rates from {float(rates.low)} to "
            f"{float(rates.high)}. Its median is {median:.3g}."
        )
    if not 0 <= median <= 1:
        warn(
            f"The prior's median is {median:.3g}, but a rate lies between 0 and 1: 20% is 0.2. "
            "Only the part of the prior that lies between them is used."
        )
