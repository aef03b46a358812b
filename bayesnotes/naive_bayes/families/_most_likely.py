"""Maximum likelihood for a SciPy family.

SciPy's own `fit` takes no weights, so it only gives the first guess for a search that does.
The common families have a formula or a single equation instead, and need no such search.
"""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize, stats
from scipy.special import digamma

from ._far_tails import is_at_underflow, log_density
from ._kernel import weighted_median
from ._tallies import SHARES

MOST_CLIMBS = 4
# The search has converged when a climb adds less than this to the average log likelihood.
NO_GAIN = 1e-7
# A scale this far below the values' own spread describes one repeated value, and not the rest.
SPIKE = 1e-6


class Fit(NamedTuple):
    """The shapes, loc and scale in SciPy's order, and how the search for them ended."""

    parameters: np.ndarray
    converged: bool
    is_spike: bool


def allowed_ends(family: stats.rv_continuous) -> tuple[float, float]:
    """The ends between which the values of every class must lie.

    They are those of SciPy's standard form, unless the family has to learn them: uniform has
    nothing else to learn, and pareto's lower end is its scale.
    """
    if _learns_both_ends(family):
        return -np.inf, np.inf
    return (0, np.inf) if _learns_lower_end(family) else (family.a, family.b)


def _learns_both_ends(family: stats.rv_continuous) -> bool:
    return not family.numargs and bool(np.isfinite([family.a, family.b]).all())


def _learns_lower_end(family: stats.rv_continuous) -> bool:
    return family.a > 0 and family.b == np.inf


def most_likely(family: stats.rv_continuous, values: np.ndarray, weights: np.ndarray) -> Fit | None:
    """The parameters that make the values most likely, or None if no start could be found."""
    if family.name == "uniform":  # The narrowest box that holds all the values.
        return Fit(np.array([values.min(), np.ptp(values)]), converged=True, is_spike=False)

    # loc would move any end of the range, and scale any end but 0.
    ends = [] if _learns_both_ends(family) else [e for e in (family.a, family.b) if np.isfinite(e)]
    fixed = ({"floc": 0} if ends else {}) | ({"fscale": 1} if any(ends) else {})
    free = np.array([True] * family.numargs + ["floc" not in fixed, "fscale" not in fixed])

    # The search runs on values of about 1, so that the column's unit does not matter.
    weights = weights / weights.sum()
    centre = 0 if ends else weighted_median(values, weights)
    distances = abs(values - centre)
    unit = 1 if any(ends) else weighted_median(distances, weights) or weights @ distances
    if _learns_lower_end(family):  # The most likely lower end is the smallest value.
        unit = values.min() / family.a
    z = (values - centre) / unit
    # On its way, a search tries parameters at which SciPy overflows and says so.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            best = _first_guess(family, z, weights, fixed)
        except (ArithmeticError, RuntimeError, ValueError):
            return None
        if _loss(family, best, z, weights) == np.inf:
            return None
        for _ in range(MOST_CLIMBS):
            best, gain = _climb(family, best, free, z, weights)
            is_spike = not ends and best[-1] < SPIKE
            if gain < NO_GAIN or is_spike:
                break
        converged = gain < NO_GAIN and not is_at_underflow(family, z, best)
    *shapes, loc, scale = best
    return Fit(np.array([*shapes, centre + unit * loc, unit * scale]), converged, is_spike)


def _first_guess(
    family: stats.rv_continuous, z: np.ndarray, weights: np.ndarray, fixed: dict[str, int]
) -> np.ndarray:
    """SciPy's own fit to quantiles of the values, or parameters whose ends hold them all."""
    if _learns_both_ends(family):
        scale = 2 * np.ptp(z) / (family.b - family.a)
        return np.array([z.min() - np.ptp(z) / 2 - scale * family.a, scale])
    if family.name == "truncpareto":  # SciPy's fit can miss the upper end, the second shape.
        return np.array([1, z.max(), 0, 1])
    if family.name == "beta":  # SciPy's fit often fails if a value is very near an end.
        return np.array([1.0, 1, 0, 1])
    quantiles = np.quantile(z, [0, *SHARES, 1], weights=weights, method="inverted_cdf")
    return np.array(family.fit(quantiles, **fixed), dtype=float)


def _loss(
    family: stats.rv_continuous, parameters: np.ndarray, z: np.ndarray, weights: np.ndarray
) -> float:
    """Minus the average log likelihood, or infinity if it cannot be computed."""
    try:
        loss = -np.sum(weights * log_density(family, z, parameters))
    except (ArithmeticError, RuntimeError, ValueError):
        return np.inf
    return loss if np.isfinite(loss) else np.inf


def _climb(
    family: stats.rv_continuous,
    start: np.ndarray,
    free: np.ndarray,
    z: np.ndarray,
    weights: np.ndarray,
) -> tuple[np.ndarray, float]:
    """One Nelder-Mead search: the parameters it finds, and the gain in average log likelihood.

    The method uses no derivatives, so it also works for a density with a kink, such as laplace.
    """

    def parameters_after(free_steps: np.ndarray) -> np.ndarray:
        steps = np.zeros(len(start))
        steps[free] = free_steps
        # Through sinh, a step multiplies a large shape, and can take a small one across 0.
        shapes = np.where(steps, np.sinh(np.arcsinh(start) + steps), start)[:-2]
        loc, scale = start[-2:]
        return np.array([*shapes, loc + scale * steps[-2], scale * np.exp(steps[-1])])

    simplex = 0.05 * np.eye(free.sum() + 1, free.sum(), k=-1)
    found = optimize.minimize(
        lambda steps: _loss(family, parameters_after(steps), z, weights),
        simplex[0],
        method="Nelder-Mead",
        options={"initial_simplex": simplex, "xatol": 1e-8, "fatol": 1e-12},
    )
    return parameters_after(found.x), _loss(family, start, z, weights) - found.fun


# Each of these takes values, and weights that add up to 1, so `w @ x` is the average of x. It
# returns the shapes, loc and scale in SciPy's order.
def _norm(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    mean = float(w @ x)
    return mean, linalg.norm(np.sqrt(w) * (x - mean))  # The root of a sum of squares.


def _lognorm(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    mean, sd = _norm(np.log(x), w)
    return sd, 0, np.exp(mean)


def _expon(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    return 0, float(w @ x)


def _laplace(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    median = weighted_median(x, w)
    return median, w @ abs(x - median)


def _gamma(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    mean = w @ x
    gap = -(w @ np.log(x / mean))
    # log(a) - digamma(a) lies between 1 / 2a and 1 / a, which tells where to look.
    a = optimize.brentq(lambda a: np.log(a) - digamma(a) - gap, 0.4 / gap, 1 / gap)
    return a, 0, mean / a


def _beta(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    mean, sd = _norm(x, w)
    guess = np.array([mean, 1 - mean]) * (mean * (1 - mean) / np.square(sd) - 1)
    mean_logs = np.array([w @ np.log(x), w @ np.log1p(-x)])
    found = optimize.root(lambda ab: digamma(ab) - digamma(ab.sum()) - mean_logs, guess)
    return *(found.x if found.success and found.x.min() > 0 else [np.nan] * 2), 0, 1


def _weibull_min(x: np.ndarray, w: np.ndarray) -> tuple[float, ...]:
    logs = np.log(x / x.max())  # At most 0, so no power overflows.

    def slope(c: float) -> float:
        return 1 / c + w @ logs - np.average(logs, weights=w * np.exp(c * logs))

    lowest = -0.5 / (w @ logs)
    c = optimize.brentq(slope, lowest, 1000 * lowest)
    return c, 0, x.max() * (w @ np.exp(c * logs)) ** (1 / c)


# By type, because scikit-learn copies a model's options.
KNOWN_FITS: dict[type, Callable[[np.ndarray, np.ndarray], tuple[float, ...]]] = {
    type(stats.beta): _beta,
    type(stats.expon): _expon,
    type(stats.gamma): _gamma,
    type(stats.laplace): _laplace,
    type(stats.lognorm): _lognorm,
    type(stats.norm): _norm,
    type(stats.weibull_min): _weibull_min,
}


def known_fit(family: stats.rv_continuous, values: np.ndarray, weights: np.ndarray) -> Fit | None:
    """What `most_likely` would find, or None if that search is needed after all."""
    if type(family) not in KNOWN_FITS:
        return None
    try:
        with np.errstate(all="ignore"):
            parameters = np.array(KNOWN_FITS[type(family)](values, weights / weights.sum()))
    except (RuntimeError, ValueError):  # The equation has no root where it was looked for.
        return None
    is_valid = np.isfinite(parameters).all() and parameters[-1] > 0
    return Fit(parameters, converged=True, is_spike=False) if is_valid else None
