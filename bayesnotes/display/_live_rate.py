"""The belief about a rate, as live-rate.js takes it."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from ..basics import Label, State

# JSON has no infinity, so this stands for the log of a density of 0.
NOTHING = -1e15
DEGREE = 12
NODES = chebyshev.chebpts1(DEGREE + 1)
# A piece that holds a jump is halved until it is this narrow.
NARROWEST = 1e-12
# A density that is computed with few digits would be halved for ever.
MOST_HALVINGS = 5000


class Rate(NamedTuple):
    """What a table has seen, with the success first, and its prior from `low` to `high`.

    A Beta prior has `shapes`. The prior's `quantiles` show where it has narrow peaks.
    """

    counts: dict[Label, int]
    low: float
    high: float
    shapes: tuple[float, float] | None
    log_density: Callable[[np.ndarray], np.ndarray]
    quantiles: np.ndarray


def rate_for_script(rate: Rate) -> State:
    """The prior is a Beta density, times one that is given in pieces."""
    return {
        "observations": [str(label) for label in rate.counts],
        "seen": [int(count) for count in rate.counts.values()],
        "between": [float(rate.low), float(rate.high)],
        "shapes": [float(shape) for shape in rate.shapes or (1, 1)],
    } | ({"edges": [-1, 1], "pieces": [[0]]} if rate.shapes else _in_pieces(rate))


@np.errstate(all="ignore")
def _in_pieces(rate: Rate) -> State:
    """The log density as a Chebyshev series between each two edges.

    Its variable is the log odds, log((rate - low) / (high - rate)). In these, a density that is
    0 or infinite at an end becomes a straight line, which the script continues.
    """
    width = rate.high - rate.low
    marks = np.append(rate.quantiles, np.linspace(rate.low, rate.high, 1001))
    marks = np.log((marks - rate.low) / (rate.high - marks))

    def logs_at(odds: np.ndarray, nudge: float = 0) -> np.ndarray:
        inward = width / (1 + np.exp(abs(odds)))
        rates = np.where(odds < 0, rate.low + inward, rate.high - inward) * (1 + nudge)
        return np.nan_to_num(rate.log_density(rates), nan=NOTHING).clip(NOTHING, -NOTHING)

    def series(start: float, end: float) -> list[float] | None:
        """None, if no series fits."""
        middle, half = (start + end) / 2, (end - start) / 2
        logs = logs_at(middle + half * NODES)
        terms = _rounded(chebyshev.chebfit(NODES, logs, DEGREE))
        odds = np.append(np.linspace(start, end, 33), marks[(start < marks) & (marks < end)])
        right = logs_at(odds)
        # No fit is closer than the floats allow: those of the rate, and of a density near 1e-320.
        noise = abs(logs_at(odds, 1e-15) - right).clip(max=1 + abs(right) / 10)
        noise += abs(right + 745) < 30
        errors = abs(chebyshev.chebval((odds - middle) / half, terms) - right)
        return terms if (errors < 1e-5 + 1e-9 * abs(right) + noise).all() else None

    # As near to each end as floats can tell a rate from it.
    first, last = (
        max(round(math.log(width / max(1e-12 * end, 1e-40))), 3) for end in (rate.low, rate.high)
    )
    cuts: list[float] = [last]
    waiting: deque[tuple[float, float]] = deque([(-first, last)])
    while waiting and len(cuts) < MOST_HALVINGS:
        start, end = waiting.popleft()
        if end - start > NARROWEST and not series(start, end):
            cuts.append(middle := (start + end) / 2)
            waiting += [(start, middle), (middle, end)]

    # Halving leaves many small pieces beside a jump, which one series can cover.
    edges: list[float] = [-first]
    pieces: list[list[float]] = []
    for cut in sorted(cuts):
        longer = series(edges[-2], cut) if pieces else None
        if longer:
            edges[-1], pieces[-1] = cut, longer
        else:
            level = np.median(logs_at(np.linspace(edges[-1], cut, 5)), keepdims=True)
            pieces.append(series(edges[-1], cut) or _rounded(level))
            edges.append(cut)
    return {"edges": edges, "pieces": pieces}


def _rounded(terms: np.ndarray) -> list[float]:
    """Without the last digits, which differ from one machine to the next."""
    decimals = min(10 - math.floor(math.log10(abs(terms).max() + 1)), 7)
    return [
        round(term, decimals) + 0 for term in chebyshev.chebtrim(terms, 10.0**-decimals).tolist()
    ]
