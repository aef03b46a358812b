"""Learning a rate: exactly beside SciPy's own calls, and on a grid beside plain numpy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

import bayesnotes as bn

from .timing import Rows, race

HITS, MISSES = 30, 9970


def exact_rates() -> Rows:
    updated = partial(bn.rate_table("H", "T").update, {"H": HITS, "T": MISSES})
    shapes = HITS + 1, MISSES + 1
    calls: dict[str, tuple[Callable, Callable]] = {
        "interval": (lambda: updated().interval(0.9), partial(stats.beta.interval, 0.9, *shapes)),
        "above": (lambda: updated().above(0.004), partial(stats.beta.sf, 0.004, *shapes)),
        "forecast of 1,000": (
            lambda: updated().forecast("H", 1000),
            partial(stats.betabinom.pmf, np.arange(1001), 1000, *shapes),
        ),
    }
    for name, (ours, theirs) in calls.items():
        np.testing.assert_allclose(ours(), theirs(), atol=1e-12)
        yield f"an exact rate: update and {name}", race("SciPy", ours, theirs, rounds=200)


def long_update() -> Rows:
    grid = np.linspace(0, 1, 1001)
    prior, likelihood = pd.Series(1 / 1001, grid), pd.DataFrame({"H": grid, "T": 1 - grid}, grid)
    tosses = list("HHHTHHTHTH" * 1000)
    ours = partial(bn.BayesTable(prior, likelihood).posterior, tosses)

    def theirs() -> np.ndarray:
        columns, belief = {"H": grid, "T": 1 - grid}, prior.to_numpy()
        for toss in tosses:
            belief = belief * columns[toss]
            belief /= belief.sum()
        return belief

    np.testing.assert_allclose(ours(), theirs(), atol=1e-12)
    yield "10,000 updates of 1,001 hypotheses", race("a numpy loop", ours, theirs)


def fine_grid() -> Rows:
    points, heads, tails = 100_001, 140, 110

    def ours() -> tuple[Any, ...]:
        belief = bn.rate_table("H", "T", points).update({"H": heads, "T": tails})
        return belief.mean(), *belief.interval(0.9)

    def in_numpy() -> tuple[Any, ...]:
        rates = np.linspace(0, 1, points)
        with np.errstate(divide="ignore"):
            logs = heads * np.log(rates) + tails * np.log(1 - rates)
        belief = np.exp(logs - logs.max())
        belief /= belief.sum()
        return rates @ belief, *rates[np.searchsorted(belief.cumsum(), [0.05, 0.95])]

    np.testing.assert_allclose(ours(), in_numpy())
    yield f"a rate's mean and interval, {points:,} points", race("plain numpy", ours, in_numpy)
