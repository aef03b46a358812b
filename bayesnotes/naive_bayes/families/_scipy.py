"""A column with any continuous family of SciPy's, such as stats.gamma."""

from functools import cached_property

import numpy as np
from scipy import linalg, stats
from sklearn.exceptions import ConvergenceWarning

from ...basics import Label, quote, warn
from ...inputs import Features, Training
from ._family import KeepsRows
from ._far_tails import ranked_log_density
from ._most_likely import Fit, allowed_ends, known_fit, most_likely
from ._ranges import Range
from ._spread import class_spread, report_no_spread
from ._tallies import SHARES, Moments, Sample

# If loc is fixed and the sd is below this share of the mean, the shapes have to be so large
# that SciPy's densities lose their digits.
NARROWEST = 1e-6
ADVICE = "Try another distribution, such as 'gaussian' or 'kernel'."


class FromSciPy(KeepsRows):
    """One column, with the most likely shapes, loc and scale for each class.

    A class with no spread is fitted to a stand-in: a bell with its mean and the sd from
    `class_spread`, narrowed to fit into the range. So is a class whose best fit is a spike on one
    value, but with its own variance.
    """

    @staticmethod
    def takes(kind: object) -> bool:
        return isinstance(kind, stats.rv_continuous)

    @property
    def label(self) -> str:
        return self.template.name

    @cached_property
    def range(self) -> Range:
        """The values allowed. An end is left out if the density there can be 0 or infinite.

        A pickle of format 2 holds this value, so uniform and pareto open with their old ranges.
        """
        family, shapes = self.template, np.array([[0.3], [1], [3]])
        ends = allowed_ends(family)
        with np.errstate(all="ignore"):
            logs = np.atleast_2d(family.logpdf(ends, *[shapes] * family.numargs))
        included = np.isfinite(logs).any(axis=0) & ~np.isinf(logs).any(axis=0)
        return Range(*ends, *included)

    def read(self, features: Features) -> np.ndarray:
        return self.range.read(self, features)

    def count(self, features: Features, training: Training) -> list[Sample]:
        if self.label == "arcsine":
            raise ValueError(
                f"stats.arcsine cannot learn from column {quote(self.columns[0])}: it has no shape "
                "to fit, and no most likely ends, as its density is infinite there. Use stats.beta."
            )
        return super().count(features, training)

    def estimate(self, tallies: list[Sample]) -> None:
        samples = [tally.column(0) for tally in tallies]
        moments = [_moments(*sample) for sample in samples]
        mean, sd = (by_column[:, 0] for by_column in class_spread(self, moments))
        # classes × parameters
        self.fitted = np.full((len(tallies), self.template.numargs + 2), np.nan)
        if self.ignored[0]:
            return
        spikes = np.zeros((len(tallies), 1), dtype=bool)
        for k, (sample, own) in enumerate(zip(samples, moments, strict=True)):
            fit = None
            if not own.n[0]:  # A class without values is fitted to those of all classes.
                fit = self._fit(k, *sum(tallies[1:], tallies[0]).column(0))
            elif own.sd(self.options.ddof)[0] == sd[k]:  # The class has a spread of its own.
                fit = self._fit(k, *sample)
            if fit is None or fit.is_spike:
                spikes[k] = fit is not None
                fit = self._fit(k, self._bell_quantiles(mean[k], sd[k], mean), np.ones(len(SHARES)))
            self.fitted[k] = fit.parameters
            loc_is_fixed = self.template.numargs and np.isfinite(self.range[:2]).any()
            too_narrow = loc_is_fixed and sd[k] < NARROWEST * abs(mean[k])
            if fit.is_spike or not fit.converged or too_narrow:
                problem = f"The search for the best {self._describe(k)} did not converge."
                warn(f"{problem} Its likelihoods may be far off. {ADVICE}", ConvergenceWarning)
        stand_in = "A fit to a bell with the class's mean and variance stands in."
        report_no_spread(self, spikes, stand_in, f"the best {self.label} is a spike on one value")

    def _fit(self, k: int, values: np.ndarray, weights: np.ndarray) -> Fit:
        fit = known_fit(self.template, values, weights)
        fit = fit or most_likely(self.template, *_distinct_values(values, weights))
        if fit is None:
            raise ValueError(f"SciPy finds no {self._describe(k)} that fits the values. {ADVICE}")
        return fit

    def _bell_quantiles(self, mean: float, sd: float, all_means: np.ndarray) -> np.ndarray:
        """Values that stand in for a class: the quantiles of a bell, cut off at the range's ends.

        Near an end the bell is narrowed, since cutting off much of it would move its mean.
        """
        ends = np.array(self.range[:2])
        room = abs(ends - mean).min() or abs(ends - all_means.mean()).min() / 2
        sd = min(sd, room / 2)
        low, high = (ends - mean) / sd
        return stats.truncnorm.ppf(SHARES, low, high, mean, sd)

    def _describe(self, k: int) -> str:
        return f"{self.label} for class {quote(self.classes[k])} in column {quote(self.columns[0])}"

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        used, logs = ~self.skipped(x), np.zeros(x.shape)
        logs[used] = ranked_log_density(self.template, x[used], self.fitted[k])
        lost = x[~(logs < np.inf)]
        if len(lost):
            problem = f"The {self._describe(k)} has no finite density at {lost[0]}."
            raise ValueError(f"{problem} {ADVICE}")
        return logs

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        shapes = (self.template.shapes or "").replace(",", " ").split()
        return dict(zip([*shapes, "loc", "scale"], self.fitted.T, strict=True))

    def nearest(self, grid: np.ndarray, seen: np.ndarray) -> np.ndarray:
        return self.range.nearest(grid, seen)


def _moments(values: np.ndarray, weights: np.ndarray) -> Moments:
    """`Moments.of` for one column without gaps, which can be done several times as fast."""
    if not len(values):
        return Moments.of(values[:, None], weights)
    x = values - values[0]
    n, total = weights.sum(), weights @ x
    scatter = linalg.norm(np.sqrt(weights) * (x - total / n), check_finite=False)
    return Moments(*np.array([[n], [values[0]], [total], [scatter]]))


def _distinct_values(values: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each value once, with its total weight. Sorted, so the order of the rows cannot matter."""
    order = np.lexsort([weights, values])
    distinct, places = np.unique(values[order], return_inverse=True)
    return distinct, np.bincount(places, weights[order])
