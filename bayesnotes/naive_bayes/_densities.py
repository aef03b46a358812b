"""The densities, written as the book writes them. The fast paths are tested against these."""

from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp

# As in MATLAB, every kernel has a variance of 1. That fixes how far these three reach.
REACH = {"box": np.sqrt(3), "epanechnikov": np.sqrt(5), "triangle": np.sqrt(6)}


def log_gaussian(x: np.ndarray, mean: np.ndarray | float, sd: np.ndarray | float) -> np.ndarray:
    """The logarithm of exp(-z² / 2) / (sd √(2π))."""
    z = (x - mean) / sd
    return -(z**2) / 2 - np.log(sd * np.sqrt(2 * np.pi))


def log_box(u: np.ndarray) -> np.ndarray:
    """Flat as far as it reaches."""
    reach = REACH["box"]
    return np.log((abs(u) <= reach) / (2 * reach))


def log_epanechnikov(u: np.ndarray) -> np.ndarray:
    """The cap of a parabola."""
    reach = REACH["epanechnikov"]
    return np.log(np.maximum(1 - (u / reach) ** 2, 0) * 3 / (4 * reach))


def log_triangle(u: np.ndarray) -> np.ndarray:
    """A straight slope on either side."""
    reach = REACH["triangle"]
    return np.log(np.maximum(1 - abs(u) / reach, 0) / reach)


KERNELS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "gaussian": lambda u: log_gaussian(u, 0, 1),
    "box": log_box,
    "epanechnikov": log_epanechnikov,
    "triangle": log_triangle,
}


def log_kernel_density(
    x: float, points: np.ndarray, weights: np.ndarray, width: float, kernel: str
) -> float:
    """The logarithm of the average of K((x - point) / width) / width over the points."""
    with np.errstate(divide="ignore", over="ignore"):
        bumps = KERNELS[kernel]((x - points) / width) - np.log(width)
        return logsumexp(bumps, b=weights / weights.sum())
