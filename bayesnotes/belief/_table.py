"""The Bayes table's public methods. _arithmetic.py does their sums, and _views.py shows them."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from ..basics import (
    Label,
    Labelled,
    Logged,
    by_label,
    find_label,
    listing,
    require_known,
    whole_number,
)
from ..display import MOST_DIGITS, Curves, LiveFigure, Page, Shown, Table
from ._arithmetic import Arithmetic, GivenNumbers
from ._feedback import Feedback, judge
from ._observations import Counts, Observed
from ._probabilities import Probabilities, read_likelihood
from ._quantity import MOST_FORECAST, USUAL_LEVEL, require_number
from ._rates import RateGrid
from ._views import TableViews, views_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STEPS_BEFORE = ("prior", "likelihood", "joint", "symbols", "notation")
STEPS_AFTER = ("observed", "posterior", "worksheet")
STEPS_IN_SYMBOLS = ("symbols", "notation")


class BayesTable(Shown):
    """Hypotheses, observations, and the probabilities that connect them.

    A table never changes once it is made. Everything is matched by label. Values may be floats,
    Fractions or Decimals, and a float means the decimal that was typed.

    Wherever a method takes an observation, it takes several too: as a list, or as a dict of counts
    such as `{"Heads": 140, "Tails": 110}`, up to 10¹² in all. They are independent given the
    hypothesis, and their likelihood is that of seeing them in any one order.

    Hypotheses that are numbers have `mean`, `interval`, `above` and `sample`, and 0.3 finds a
    hypothesis that was computed as 0.30000000000000004. More than 20 of them are shown and plotted
    as curves.

    Parameters
    ----------
    prior : dict or Series
        P(h) for each hypothesis. The values add up to 1.
    likelihood : dict of dicts, or DataFrame
        P(d | h), with a row per hypothesis and a column per observation. Each row adds up to 1.

    Examples
    --------
    The examples of the methods all use this table.

    >>> import bayesnotes as bn
    >>> rain = bn.BayesTable(
    ...     prior={"Rainy day": 0.235, "Dry day": 0.765},
    ...     likelihood={
    ...         "Rainy day": {"Umbrella": 0.30, "No umbrella": 0.70},
    ...         "Dry day": {"Umbrella": 0.05, "No umbrella": 0.95},
    ...     },
    ... )
    >>> rain.posterior("Umbrella").round(3).to_dict()
    {'Rainy day': 0.648, 'Dry day': 0.352}
    """

    def __init__(self, prior: Labelled, likelihood: Labelled | pd.DataFrame) -> None:
        beliefs = by_label(prior, "the prior")
        first_prior = Probabilities(beliefs, "the prior")
        observations, rows = read_likelihood(likelihood, list(beliefs))
        self._start(GivenNumbers(list(beliefs), first_prior, rows), observations)

    @classmethod
    def _of_rates(cls, rates: RateGrid) -> Self:
        table = cls.__new__(cls)
        table._start(rates, [rates.success, rates.failure])
        return table

    def _start(self, numbers: GivenNumbers | RateGrid, observations: Sequence[Label]) -> None:
        self._numbers = numbers
        self._columns = {observation: i for i, observation in enumerate(observations)}
        # Updates are kept as counts, so that a belief too small for a float can still recover.
        self._seen = Counts()

    @property
    def prior(self) -> pd.Series:
        """P(h), the belief in each hypothesis before the observation.

        >>> rain.prior.to_dict()
        {'Rainy day': 0.235, 'Dry day': 0.765}
        """
        return self._arithmetic.series(self._arithmetic.belief(Counts()), "prior").astype(float)

    @property
    def likelihood(self) -> pd.DataFrame:
        """P(d | h), with a row per hypothesis and a column per observation.

        >>> rain.likelihood["Umbrella"].to_dict()
        {'Rainy day': 0.3, 'Dry day': 0.05}
        """
        return self._arithmetic.likelihood_table(exact=False)

    @property
    def joint(self) -> pd.DataFrame:
        """P(d, h) = P(h) × P(d | h), without totals.

        >>> rain.joint["Umbrella"].to_dict()
        {'Rainy day': 0.0705, 'Dry day': 0.03825}
        """
        return self._arithmetic.joint_table().astype(float)

    @property
    def marginal(self) -> pd.Series:
        """P(d), the probability of each observation, over all hypotheses.

        >>> rain.marginal.to_dict()
        {'Umbrella': 0.10875, 'No umbrella': 0.89125}
        """
        return self._arithmetic.joint_table().sum().astype(float).rename("marginal")

    def posterior(self, *observations: Observed, exact: bool = False) -> pd.Series:
        """P(h | d) after one or more observations, which are independent given the hypothesis.

        The observations may also come as one list, or as a dict of counts. `exact=True` gives
        Fractions, and is refused if they would be so long as to take more than a second or so.

        >>> rain.posterior("Umbrella", exact=True)["Rainy day"]
        Fraction(94, 145)
        >>> rain.posterior({"Umbrella": 2, "No umbrella": 5}).round(3).to_dict()
        {'Rainy day': 0.706, 'Dry day': 0.294}
        """
        new = self._arithmetic.read_possible(observations)
        if exact:
            return self._arithmetic.series(self._arithmetic.exact_belief(new), "posterior")
        return self._arithmetic.series(self._arithmetic.belief(new), "posterior").astype(float)

    def update(self, *observations: Observed) -> Self:
        """A new table whose prior is the posterior after these observations.

        >>> rain.update("Umbrella").prior.round(3).to_dict()
        {'Rainy day': 0.648, 'Dry day': 0.352}
        """
        updated = copy.copy(self)
        updated._seen = self._seen + self._arithmetic.read_possible(observations)
        return updated

    def mean(self) -> float:
        """The mean of hypotheses that are numbers, each weighted by the belief in it.

        The belief is the table's prior. For that after observations, `update` first.

        >>> round(bn.rate_table("Heads", "Tails").update({"Heads": 7, "Tails": 3}).mean(), 3)
        0.667
        """
        return self._arithmetic.for_summary().prior.mean

    def interval(self, level: float = USUAL_LEVEL) -> tuple[Label, Label]:
        """The lowest and highest hypothesis of the equal-tailed credible interval.

        The hypotheses are numbers, and (1 - level) / 2 of the belief is cut off each end. From a
        list or a grid only whole hypotheses can be cut off, so its interval, with both its ends,
        holds at least `level`. The belief is the table's prior, as for `mean`.

        >>> coin = bn.rate_table("Heads", "Tails").update({"Heads": 7, "Tails": 3})
        >>> [round(end, 3) for end in coin.interval(0.9)]
        [0.436, 0.865]
        """
        return self._arithmetic.for_summary().prior.interval(level)

    def above(self, number: float) -> float:
        """The belief in the hypotheses above this number. One that equals it does not count.

        The belief is the table's prior, as for `mean`.

        >>> coin = bn.rate_table("Heads", "Tails")
        >>> round(coin.update({"Heads": 140, "Tails": 110}).above(0.5), 3)
        0.971
        """
        return float(self._arithmetic.for_summary().prior.above(require_number(number)))

    def sample(self, n: int, seed: int | None = None) -> np.ndarray:
        """An array of n hypotheses, which are numbers, drawn by the belief in each.

        Each call gives fresh draws. With a `seed`, the same belief gives the same draws, and
        different beliefs give unrelated ones. For two equal beliefs, take two seeds.

        >>> coin = bn.rate_table("Heads", "Tails").update({"Heads": 7, "Tails": 3})
        >>> round(float(coin.sample(10_000, seed=0).mean()), 1)
        0.7
        """
        return self._arithmetic.for_summary().prior.sample(n, seed)

    def forecast(self, observation: Label, n: int) -> pd.Series:
        """The probability of seeing this observation 0, 1, … n times among the next n.

        Each hypothesis makes a forecast, and the belief in it is its weight. One hypothesis holds
        for all n observations. This is called the posterior predictive distribution.

        >>> rain.forecast("Umbrella", 2).round(3).to_dict()
        {0: 0.806, 1: 0.171, 2: 0.023}
        """
        observation = find_label(observation, self._columns, "observation")
        n = whole_number(n, "The number of observations to come", most=MOST_FORECAST)
        chances = self._arithmetic.for_summary().forecast(observation, n)
        counts = pd.RangeIndex(n + 1, name=observation)
        return pd.Series(chances, counts, name="probability")

    def bayes_factor(self, observation: Observed, hypothesis: Label, against: Label) -> float:
        """How many times as probable the observation is under one hypothesis as under another.

        It is infinite where the observation rules out `against` alone. A factor that no float can
        hold is given as infinity or 0, with a warning that states its size.

        >>> rain.bayes_factor("Umbrella", "Rainy day", "Dry day")
        6.0
        """
        return self._arithmetic.bayes_factor(observation, hypothesis, against)

    def counts(self, total: int | None = None) -> pd.DataFrame:
        """The joint table as whole counts among `total` cases, by default the fewest possible.

        >>> rain.counts()
                   Umbrella  No umbrella
        Rainy day       282          658
        Dry day         153         2907
        """
        return self._arithmetic.whole_counts(total)

    def show(
        self,
        step: str = "joint",
        given: Observed = None,
        *,
        digits: int | None = None,
        percent: bool = False,
    ) -> Table | Curves:
        """One step of the working, as a table for a notebook or for `print`.

        Values are rounded half up. Among totals, a later tie goes down where they would
        otherwise add up to more than 1. More than 20 hypotheses that are numbers give curves
        in place of columns; `bn.show(table.prior)` and the like list all their rows.

        Parameters
        ----------
        step : str
            "prior", "likelihood", "joint", "symbols" (the joint table with each cell's name) or
            "notation" (the same with h and d). With `given`, also "observed" (the other columns
            ruled out), "posterior" or "worksheet".
        given : label, list or dict of counts
            What was observed.
        digits : int, optional
            Decimals to show.
        percent : bool
            Show percentages.

        Examples
        --------
        >>> rain.show("joint")
        Joint, P(d, h)
                  Umbrella No umbrella   Total
        Rainy day   0.0705      0.1645  0.2350
        Dry day     0.0383      0.7268  0.7650
        Total       0.1088      0.8912  1.0000
        """
        require_known(step, STEPS_BEFORE + STEPS_AFTER, "step")
        if digits is not None:
            digits = whole_number(digits, "digits", most=MOST_DIGITS)
        if step in STEPS_BEFORE and given is not None:
            raise ValueError(f"The step {step!r} comes before any observation: omit given=.")
        if step in STEPS_AFTER and given is None:
            raise ValueError(f"The step {step!r} needs given=, one of {listing(self._columns)}.")
        if step in STEPS_IN_SYMBOLS:
            return getattr(TableViews(self._arithmetic, None), step)()
        return getattr(views_of(self._arithmetic, given, digits=digits, percent=percent), step)()

    def plot(self, given: Observed = None, *, ax: Axes | None = None, label: Label = None) -> Axes:
        """Draw all cases as areas, with those that show `given` in solid colour.

        `given` is the first observation by default. For several observations, whose area would be
        too small to see, bars show the prior and the posterior. More than 20 hypotheses that are
        numbers give a curve of the prior, and with `given` one of the posterior too.

        A curve is drawn where the belief is. To compare beliefs, give them the same `ax`. The
        legend calls each curve by its `label`, or else by what it has seen. Areas and bars
        take the label as a title.

        >>> rain.plot("Umbrella").get_xlabel()
        'Prior (% of all cases)'
        """
        return views_of(self._arithmetic, given).plot(ax, label)

    def interactive(self, given: Observed = None) -> LiveFigure:
        """The live table: sliders for the prior and the likelihoods, for up to eight hypotheses.

        It needs no server or network. Without JavaScript it shows the worksheet for `given`,
        which is the first observation by default.

        More than 20 hypotheses that are numbers give a live curve, to which the reader adds
        observations one by one. It starts with `given`, which is nothing by default.

        >>> rain.interactive()
        Given Umbrella
                   prior likelihood   joint posterior
        Rainy day  0.235      0.300  0.0705     0.648
        Dry day    0.765      0.050  0.0383     0.352
        Total      1.000             0.1088     1.000
        """
        return views_of(self._arithmetic, given).live()

    def check(self, answer: object, hypothesis: Label, *, given: Observed) -> Feedback:
        """Say whether an answer for P(hypothesis | given) is right, or name the likely mistake.

        The answer is judged at the precision that it has. It may be a number, or text such as
        "0.650", "65%" or "94/145". `given` is one observation, a list or a dict of counts.

        >>> rain.check(0.65, "Rainy day", given="Umbrella")
        Right.
        >>> rain.check(0.235, "Rainy day", given="Umbrella")
        Not yet. That is the prior, left as it was. The observation has to revise it.
        """
        hypothesis = self._numbers.hypotheses[self._arithmetic.position(hypothesis)]
        logs = self._arithmetic.log_likelihood(self._arithmetic.read_possible([given]))
        return judge(answer, self._arithmetic.worksheet([Logged(log) for log in logs]), hypothesis)

    def _page(self) -> Page | Curves:
        misuse = self._arithmetic.misuse()
        return Page(misuse) if misuse else views_of(self._arithmetic).page()

    @cached_property
    def _arithmetic(self) -> Arithmetic:
        return self._numbers.after(self._seen, self._columns)
