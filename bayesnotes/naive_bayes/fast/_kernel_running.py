"""Sums of bounded bumps from running sums, in time that grows in step with the rows.

The points within reach of a query are a run of the sorted points. Over a run, a bump is the
straight line between its heights at the two ends, plus an arch if it is a parabola. So those two
heights and a few running sums give the total. The sums start inside the run and go outwards.
Nothing is subtracted from them, so no digits are lost to an offset, an outlier or a heavy weight.
"""

from collections.abc import Callable

import numpy as np

from ..families import KERNELS, REACH

# Over a run shorter than this share of the reach, a bump is flat.
FLAT = 1e-30


def log_running_sums(
    queries: np.ndarray, points: np.ndarray, weights: np.ndarray, width: float, kernel: str
) -> np.ndarray:
    """log Σ weight × K((query - point) / width), for sorted, distinct points."""
    reach = REACH[kernel]
    # The plain definition's own test, so that rounding puts a point at the edge on the same side.
    start = _count_while(lambda point: (queries - point) / width > reach, points)
    stop = _count_while(lambda point: (queries - point) / width >= -reach, points)
    query = np.arange(len(queries))
    if kernel == "triangle":  # Each slope is a run of its own.
        peak = np.searchsorted(points, queries)
        query, start, stop = np.tile(query, 2), np.append(start, peak), np.append(peak, stop)
    query, start, stop = (part[start < stop] for part in (query, start, stop))
    bend = 3 / (4 * reach) if kernel == "epanechnikov" else 0

    # Cut each run at its roundest position in binary, so that many runs share their running sums.
    levels = np.frexp(start ^ stop)[1] - 1
    sums = np.zeros(len(queries))
    for level in np.flatnonzero(np.bincount(levels)):
        runs, size = np.flatnonzero(levels == level), 2**level
        cuts = np.arange(size, len(points) + 1, 2 * size)[:, None]
        row = stop[runs] // (2 * size)
        cut = cuts[row, 0]
        for outwards, counts in [
            (cuts - 1 - np.arange(size), cut - start[runs]),
            (cuts + np.arange(size), stop[runs] - cut),
        ]:
            some = counts > 0
            outwards = np.minimum(outwards[:, : counts.max() + 1], len(points) - 1)
            values, q = points[outwards], query[runs[some]]
            inner = row[some] * values.shape[1]
            outer = inner + counts[some] - 1
            inner_height, outer_height = (
                np.exp(KERNELS[kernel]((queries[q] - values.take(end)) / width))
                for end in (inner, outer)
            )
            on_inner, on_outer, arch = _running(values, weights[outwards], width, reach)
            line = inner_height * on_inner.take(outer) + outer_height * on_outer.take(outer)
            np.add.at(sums, q, line + bend * arch.take(outer))
    return np.log(sums)


def _running(
    values: np.ndarray, weights: np.ndarray, width: float, reach: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Three sums over the run from the start of each row to each of its cells.

    For points at d along a run of length D: Σ w (D - d) / D, Σ w d / D and Σ w d (D - d).
    """
    d = abs(values - values[:, :1]) / width / reach
    steps = abs(np.diff(values)) / width / reach
    weight, moment = np.cumsum(weights, axis=1), np.cumsum(weights * d, axis=1)
    # When D grows by a step, so does D - d for every point so far.
    rest, arch = np.zeros_like(d), np.zeros_like(d)
    np.cumsum(weight[:, :-1] * steps, axis=1, out=rest[:, 1:])
    np.cumsum(moment[:, :-1] * steps, axis=1, out=arch[:, 1:])
    return np.where(d > FLAT, rest / d, weight), np.where(d > FLAT, moment / d, 0), arch


def _count_while(holds: Callable[[np.ndarray], np.ndarray], points: np.ndarray) -> np.ndarray:
    """For each query, how many of the first points pass its test. A binary search."""
    levels = len(points).bit_length()
    padded = np.append(points, np.full(2**levels - len(points), np.nan))  # NaN passes no test.
    count = np.zeros(1, dtype=int)
    for step in 2 ** np.arange(levels)[::-1]:
        count = count + step * holds(padded[step - 1 :][count])
    return count
