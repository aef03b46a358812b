"""Kernel sums over every pair of a query and a point: the quickest way for a small table.

The distances between rows are the same for every width, so they are worked out once.
"""

import numpy as np

from ..families import CELLS_PER_BLOCK, REACH

# Stands for an infinite distance, such as that to a missing value; its square is still finite.
FAR = 1e150
# Below this, exp gives nothing that a sum would notice, and takes far longer.
NEGLIGIBLE = -700.0


def by_pairs(
    queries: np.ndarray, points: np.ndarray, weights: np.ndarray, widths: np.ndarray, kernel: str
) -> np.ndarray:
    """The sum over the columns of one class's log density, as rows of `widths` × queries.

    Each row of `widths` is a multiple of the first. Missing cells are skipped.
    """
    total = np.zeros((len(widths), len(queries)))
    if not points.size:
        return total
    by_column = np.ascontiguousarray(points.T)
    log_divisor = np.log(~np.isnan(by_column) @ weights) + np.log(widths)[:, None]
    step = max(1, CELLS_PER_BLOCK // points.size)
    with np.errstate(all="ignore"):
        for start in range(0, len(queries), step):
            block = queries[start : start + step]
            distance = np.abs(block[:, :, None] - by_column)
            if kernel == "gaussian":
                sums = _gaussian_sums(distance, weights, widths)
            else:
                sums = _bounded_sums(distance, weights, widths, kernel)
            terms = sums.reshape(len(widths), *block.shape) - log_divisor
            total[:, start : start + step] = terms.sum(axis=2, where=~np.isnan(block))
    return total


def _gaussian_sums(distance: np.ndarray, weights: np.ndarray, widths: np.ndarray) -> np.ndarray:
    widest = widths[widths[:, 0].argmax()]
    distance /= widest[:, None]
    np.fmin(distance, FAR, out=distance)
    squares = np.square(distance, out=distance).reshape(-1, len(weights))
    # Relative to the nearest point's bump, the sum cannot underflow however far away a query is.
    nearest = squares.min(axis=1)
    squares -= nearest[:, None]
    largest = float(squares.max())
    factors = -0.5 * np.fmin(widest[0] / widths[:, 0], FAR) ** 2
    sums = np.empty((len(widths), len(squares)))
    step = max(1, CELLS_PER_BLOCK // squares.size)
    for start in range(0, len(widths), step):
        some = factors[start : start + step]
        bumps = some[:, None] * squares.ravel()
        if largest * some.min() < NEGLIGIBLE:
            bumps.clip(NEGLIGIBLE, 0, out=bumps)
        np.exp(bumps, out=bumps)
        np.dot(bumps.reshape(-1, len(weights)), weights, out=sums[start : start + step].ravel())
    return np.log(sums) + factors[:, None] * nearest - np.log(2 * np.pi) / 2


def _bounded_sums(
    distance: np.ndarray, weights: np.ndarray, widths: np.ndarray, kernel: str
) -> np.ndarray:
    """The plain definition's own steps, so that rounding at a bump's edge goes the same way."""
    reach = REACH[kernel]
    peak = {"box": 1 / 2, "epanechnikov": 3 / 4, "triangle": 1}[kernel] / reach
    distance[np.isnan(distance)] = np.inf
    u, sums = np.empty_like(distance), np.empty((len(widths), *distance.shape[:2]))
    for width, row in zip(widths, sums, strict=True):
        np.divide(distance, width[:, None], out=u)
        if kernel == "box":
            np.less_equal(u, reach, out=u)
        else:
            u /= reach
            if kernel == "epanechnikov":
                np.square(u, out=u)
            np.subtract(1.0, u, out=u).clip(0.0, 1.0, out=u)
        np.dot(u.reshape(-1, len(weights)), weights, out=row.reshape(-1))
    return np.log(sums * peak)
