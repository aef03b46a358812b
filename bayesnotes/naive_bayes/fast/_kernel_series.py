"""Sums of Gaussian bumps by a series, in time that grows in step with the rows.

Take a block: a run of queries, each t widths from their middle, and a run of points, each s widths
from theirs. If the middles are d widths apart, a point's bump at a query is

    exp(-(d + t - s)² / 2) = exp(-(d + t)² / 2) × exp(d s - s² / 2) × exp(t s).

Only the last factor ties the query to the point, and it is the series Σ tᵏ sᵏ / k!. So the points
are added up once for each k, and all the queries use those sums. This is a fast Gauss transform in
which every bump keeps its leading digits, however small it is, so the far tails are right too.
"""

from collections.abc import Iterator

import numpy as np

from ..families import CELLS_PER_BLOCK, log_bell

# With |t| and |s| up to 2, or any |t s| up to 4, this many terms are within 2e-11 of exp(t s).
MOST_S, MOST_TS, TERMS = 2, 4, 28
# The bumps that are left out come to less than this share of the sum.
LEFT_OUT = 1e-12


def log_sums_by_series(
    queries: np.ndarray, points: np.ndarray, weights: np.ndarray, width: float
) -> np.ndarray:
    """log Σ weight × K((query - point) / width), for sorted queries and sorted, distinct points."""
    after = np.searchsorted(points, queries)
    left, right = points[np.maximum(after - 1, 0)], points[np.minimum(after, len(points) - 1)]
    to_left, to_right = abs(queries - left) / width, abs(queries - right) / width
    nearest = np.where(to_left < to_right, left, right)
    to_nearest = (queries - nearest) / width

    # Past a neighbour r widths away, bumps fade by exp(-fade² / 2) within √(r² + fade²) - r.
    fade = np.sqrt(2 * (np.log(weights.sum()) - np.log(weights.min()) - np.log(LEFT_OUT)))
    below, above = (fade**2 / (np.sqrt(r**2 + fade**2) + r) * width for r in (to_left, to_right))
    first = np.searchsorted(points, left - below, "left")
    last = np.searchsorted(points, right + above, "right") - 1

    # Relative to the nearest point's bump, the sum cannot underflow however far away a query is.
    sums = np.zeros(len(queries))
    for q_first, q_last, p_first, p_last in _batches(_blocks(queries, points, first, last, width)):
        (q, q_counts), (p, p_counts) = _runs(q_first, q_last), _runs(p_first, p_last)
        q_middle, p_middle = _middle(queries, q_first, q_last), _middle(points, p_first, p_last)
        t = (queries[q] - q_middle.repeat(q_counts)) / width
        s = (points[p] - p_middle.repeat(p_counts)) / width
        d = ((q_middle - p_middle) / width).repeat(p_counts)
        # nan_to_num: a lone point has s = 0, and may be infinitely many widths away.
        of_point = weights[p] * np.exp(s * (np.nan_to_num(d) - s / 2))
        # d + t = to_nearest + gap. Only rounding, far out, could take the exponent past the cap.
        gap = (nearest[q] - p_middle.repeat(q_counts)) / width
        of_query = np.exp(np.fmin(-gap * (to_nearest[q] + gap / 2), MOST_S**2))
        np.add.at(sums, q, of_query * _series(t, s, of_point, q_counts, p_counts))
    return np.log(sums) + log_bell(to_nearest)


def _series(
    t: np.ndarray, s: np.ndarray, weights: np.ndarray, t_counts: np.ndarray, s_counts: np.ndarray
) -> np.ndarray:
    """For each t, Σ weight × exp(t s) over its block. The blocks lie end to end."""
    starts, term = np.cumsum(s_counts) - s_counts, weights.copy()
    coefficients, factorial = [], 1.0
    for k in range(TERMS):
        coefficients.append(np.add.reduceat(term, starts) / factorial)
        term *= s
        factorial *= k + 1
    total = np.zeros(len(t))
    for coefficient in reversed(coefficients):  # Horner's rule.
        total *= t
        total += coefficient.repeat(t_counts)
    return total


def _blocks(
    queries: np.ndarray, points: np.ndarray, first: np.ndarray, last: np.ndarray, width: float
) -> Iterator[np.ndarray]:
    """Halve the table of queries × points until the series holds in every block.

    A block is a column of four positions: its first and last query, and its first and last point.
    Query i needs only the points from `first[i]` to `last[i]`.
    """
    blocks = np.array([[0], [len(queries) - 1], [0], [len(points) - 1]])
    while blocks.size:
        blocks[2] = np.maximum(blocks[2], first[blocks[0]])
        blocks[3] = np.minimum(blocks[3], last[blocks[1]])
        blocks = blocks[:, blocks[2] <= blocks[3]]
        t, s = _radius(queries, *blocks[:2]) / width, _radius(points, *blocks[2:]) / width
        narrow = (s <= MOST_S) & (t * s <= MOST_TS)
        yield blocks[:, narrow]
        lower, upper = blocks[:, ~narrow], blocks[:, ~narrow]
        side, each = np.where(t >= s, 0, 2)[~narrow], np.arange(lower.shape[1])
        cut = (lower[side, each] + lower[side + 1, each]) // 2
        lower[side + 1, each], upper[side, each] = cut, cut + 1
        blocks = np.hstack([lower, upper])


def _batches(groups: Iterator[np.ndarray]) -> list[np.ndarray]:
    """The blocks, as many at a time as fit the processor's cache."""
    blocks = np.hstack(list(groups))
    sizes = blocks[1] - blocks[0] + blocks[3] - blocks[2] + 2
    batch = np.cumsum(sizes) // (CELLS_PER_BLOCK // 4)
    return np.split(blocks, np.flatnonzero(np.diff(batch)) + 1, axis=1)


def _runs(first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions from each first to its last, end to end, and how many each run has."""
    counts = last - first + 1
    ends = np.cumsum(counts)
    return np.arange(ends[-1]) + (last + 1 - ends).repeat(counts), counts


def _middle(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    return values[first] + (values[last] - values[first]) / 2


def _radius(values: np.ndarray, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """More than half of the span, where rounding moves the middle."""
    middle = _middle(values, first, last)
    return np.maximum(middle - values[first], values[last] - middle)
