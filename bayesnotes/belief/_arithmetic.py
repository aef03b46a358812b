"""The belief after some observations: in fractions if they are cheap, else in logarithms."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..basics import (
    Label,
    Logged,
    Number,
    Stored,
    exact_fraction,
    find_label,
    hypothesis_index,
    is_number,
    label_index,
    listing,
    log_of,
    quote,
    warn,
    whole_number,
)
from ..display import Worksheet, from_log
from ._observations import MOST_OBSERVATIONS, Counts, Observed, read_observations
from ._probabilities import Numbers, Probabilities
from ._quantity import Points, Quantity, forecast
from ._rule import revise, revise_in_logs

if TYPE_CHECKING:
    from ._rates import RateGrid

# Up to these sizes, floats are rounded from exact fractions. Beyond them, fractions get slow.
EXACT_CELLS, EXACT_OBSERVATIONS = 500, 50
# Reducing a fraction takes time by the square of its digits. This much takes about a second.
MOST_SQUARED_DIGITS = 5e10


@dataclass(frozen=True, eq=False)
class GivenNumbers(Stored):
    """A table's numbers before any update. `RateGrid` computes the same things for a rate."""

    hypotheses: list[Label]
    prior: Probabilities
    rows: list[Probabilities]

    def after(self, seen: Counts, columns: Mapping[Label, int]) -> Arithmetic:
        return Arithmetic(self, columns, seen)

    @property
    def labels(self) -> list[Label]:
        return self.hypotheses

    @cached_property
    def likelihood(self) -> Numbers:
        floats = np.array([row.floats for row in self.rows])  # hypotheses × observations
        logs = np.array([row.logs for row in self.rows])
        return Numbers(floats, logs, lambda: [row.exact for row in self.rows])

    @cached_property
    def values(self) -> np.ndarray | None:
        """The hypotheses as floats, if they are all numbers."""
        return np.array(self.hypotheses, float) if all(map(is_number, self.hypotheses)) else None


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """A table's numbers before any update, and what it has `seen` since.

    `columns` has each observation's place in a row. The methods take the `new` observations that
    come on top of those seen.
    """

    numbers: GivenNumbers | RateGrid
    columns: Mapping[Label, int]
    seen: Counts

    def read(self, observations: Sequence) -> Counts:
        new = read_observations(observations, self.columns)
        if self.seen.total() + new.total() > MOST_OBSERVATIONS:
            raise ValueError(
                f"A table takes up to {MOST_OBSERVATIONS:,} observations in all, since floats "
                "are not precise enough for more. Check the counts."
            )
        return new

    def read_possible(self, observations: Sequence) -> Counts:
        """The counts of these observations, which some hypothesis has to allow."""
        new = self.read(observations)
        if not self.is_possible(new):
            raise ValueError(
                f"Observing {listing(self.seen + new)} is impossible: every hypothesis has a "
                "prior or a likelihood of 0 for it, so there is no posterior. Check the zeros."
            )
        return new

    def position(self, hypothesis: Label) -> int:
        hypotheses = self.numbers.hypotheses
        return hypotheses.index(find_label(hypothesis, hypotheses, "hypothesis"))

    def series(self, values: Sequence[Number] | np.ndarray, name: str) -> pd.Series:
        return pd.Series(values, hypothesis_index(self.numbers.labels), name=name, copy=True)

    def likelihood_table(self, exact: bool) -> pd.DataFrame:
        rows = np.array(self.likelihoods.exact if exact else self.likelihoods.floats)
        return pd.DataFrame(rows, hypothesis_index(self.numbers.labels), label_index(self.columns))

    def joint_table(self) -> pd.DataFrame:
        return self.likelihood_table(exact=self.is_small()).mul(self.belief(Counts()), axis=0)

    def whole_counts(self, total: int | None) -> pd.DataFrame:
        joint = self.likelihood_table(exact=True).mul(self.exact_belief(Counts()), axis=0)
        fewest = math.lcm(*(cell.denominator for cell in joint.to_numpy().flat))
        total = fewest if total is None else whole_number(total, "The total", least=1)
        if total % fewest:
            size = fewest if fewest < 10**30 else f"about {Decimal(fewest):.1e}"
            raise ValueError(
                f"A total of {total} does not give whole counts. Use a multiple of {size}, "
                "or multiply .joint by your total to get expected counts."
            )
        counts = [[int(cell * total) for cell in row] for row in joint.to_numpy()]
        kind = "int64" if total < 2**63 else object
        return pd.DataFrame(counts, joint.index, joint.columns, kind)

    def bayes_factor(self, observation: Observed, hypothesis: Label, against: Label) -> float:
        new = self.read([observation])
        # Each hypothesis by itself, also where its row stands for the rates around it.
        likelihood = Arithmetic(self.numbers, self.columns, Counts()).likelihood(new)
        top, bottom = (likelihood[self.position(h)] for h in (hypothesis, against))
        if not top and not bottom:
            raise ValueError(
                f"{quote(observation)} is impossible under both {quote(hypothesis)} and "
                f"{quote(against)}, so it has no Bayes factor."
            )
        if not top or not bottom:
            return math.inf if top else 0.0
        log_factor = log_of(top) - log_of(bottom)
        if abs(log_factor) > math.log(sys.float_info.max):
            size = from_log(log_factor)
            warn(f"The Bayes factor is {size}, which a float cannot hold.", RuntimeWarning)
            return math.inf if log_factor > 0 else 0.0
        if isinstance(top, Fraction) and isinstance(bottom, Fraction):
            return float(top / bottom)
        return math.exp(log_factor)

    def is_small(self) -> bool:
        return len(self.numbers.labels) * len(self.columns) <= EXACT_CELLS

    def is_possible(self, new: Counts) -> bool:
        return bool(np.any(self.log_joint(new) > -np.inf))

    @cached_property
    def prior(self) -> Quantity:
        return self.quantity(Counts())

    @property
    def likelihoods(self) -> Numbers:
        """P(d | h) for one observation, with a row per hypothesis."""
        return self.numbers.likelihood

    def log_likelihood(self, new: Counts) -> np.ndarray:
        """The log probability of these observations, in any one order, under each hypothesis."""
        logs = self.numbers.likelihood.logs
        terms = (times * logs[:, self.columns[d]] for d, times in new.items())
        return sum(terms, np.zeros(len(logs)))

    def log_joint(self, new: Counts) -> np.ndarray:
        return self.numbers.prior.logs + self.log_likelihood(self.seen + new)

    def likelihood(self, new: Counts) -> Sequence[Number]:
        if new.total() <= 1 or self._fractions_are_quick(new):
            return self._exact_likelihood(new)
        return [Logged(log) for log in self.log_likelihood(new)]

    def exact_belief(self, new: Counts) -> Sequence[Number]:
        seen = self.seen + new
        if not self._fractions_are_feasible(seen):
            raise ValueError(
                f"Exact fractions for {seen.total():,} observations would have about "
                f"{self._digits(seen):,.0f} digits each, which is too many. Use .posterior() "
                "without exact=True, or .joint in place of .counts()."
            )
        return self._posterior(self._exact_likelihood(seen))

    def belief(self, new: Counts) -> Sequence[Number] | np.ndarray:
        """Fractions where they are cheap, and floats by way of logarithms where not."""
        if self._fractions_are_quick(self.seen + new):
            return self.exact_belief(new)
        if not self.seen + new:
            return self.numbers.prior.floats
        return revise_in_logs(self.log_joint(new))

    def prior_without_underflow(self) -> Sequence[Number]:
        """The belief so far, in which a probability too small for a float stays above 0."""
        if not self.seen or self._fractions_are_quick(self.seen):
            return [exact_fraction(p) for p in self.belief(Counts())]
        return self._posterior([Logged(log) for log in self.log_likelihood(self.seen)])

    def worksheet(self, likelihood: Sequence[Number]) -> Worksheet:
        return revise(self.numbers.hypotheses, self.prior_without_underflow(), likelihood)

    def quantity(self, new: Counts) -> Quantity:
        """The belief about the unknown number."""
        if self.numbers.values is None:
            other = next(label for label in self.numbers.labels if not is_number(label))
            raise TypeError(
                "Only hypotheses that are finite numbers have a mean, an interval, a sample or a "
                f"difference, and {quote(other)} is not one. See .prior for the belief in each."
            )
        return Points(self.numbers.labels, self.numbers.values, np.array(self.belief(new), float))

    def forecast(self, observation: Label, n: int) -> np.ndarray:
        chances = self.likelihoods.floats[:, self.columns[observation]].clip(0, 1)
        return forecast(chances, np.array(self.belief(Counts()), float), n)

    def require_meant(self) -> None:
        if misuse := self.misuse():
            raise ValueError(misuse)

    def for_summary(self, name: str = "") -> Arithmetic:
        """Itself, after refusing or warning if a summary would mislead. `name` starts a warning."""
        self.require_meant()
        if self.warning:
            warn(f"{name}: {self.warning}" if name else self.warning)
        return self

    def misuse(self) -> str:
        """Why the table cannot be what its user meant, if so."""
        return ""

    @cached_property
    def warning(self) -> str:
        """How the choice of hypotheses makes a summary mislead, if it does."""
        return ""

    def _exact_likelihood(self, seen: Counts) -> list[Fraction]:
        return [
            Fraction(math.prod(row[self.columns[d]] ** times for d, times in seen.items()))
            for row in self.likelihoods.exact
        ]

    def _posterior(self, likelihood: Sequence[Number]) -> Sequence[Number]:
        return revise(self.numbers.hypotheses, self.numbers.prior.exact, likelihood).posterior

    def _fractions_are_quick(self, seen: Counts) -> bool:
        return (
            self.is_small()
            and seen.total() <= EXACT_OBSERVATIONS
            and self._fractions_are_feasible(seen)
        )

    def _fractions_are_feasible(self, seen: Counts) -> bool:
        return len(self.numbers.labels) * self._digits(seen) ** 2 <= MOST_SQUARED_DIGITS

    def _digits(self, seen: Counts) -> float:
        """The length of the likelihoods' common denominator."""
        rows = self.numbers.likelihood.exact
        return sum(
            times * math.log10(math.lcm(*{row[self.columns[d]].denominator for row in rows}))
            for d, times in seen.items()
        )
