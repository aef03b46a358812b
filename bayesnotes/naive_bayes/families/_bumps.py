"""The kernels: the logarithm of a bump's height, u widths away from its middle."""

from collections.abc import Callable

import numpy as np

# As in MATLAB, every kernel has a variance of 1. That fixes how far these three reach.
REACH = {"box": np.sqrt(3), "epanechnikov": np.sqrt(5), "triangle": np.sqrt(6)}


def log_bell(u: np.ndarray) -> np.ndarray:
    """A Gaussian with a mean of 0 and a standard deviation of 1."""
    return -(u**2) / 2 - np.log(np.sqrt(2 * np.pi))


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
    "gaussian": log_bell,
    "box": log_box,
    "epanechnikov": log_epanechnikov,
    "triangle": log_triangle,
}
