"""Kernel prediction: its speed, its growth with the rows, and its error."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import bayesnotes as bn
from bayesnotes.inputs import Features
from bayesnotes.naive_bayes.fast import log_likelihood
from bayesnotes.naive_bayes.fast._kernel_pairs import by_pairs

from .timing import Rows, best_seconds, peak_megabytes

KERNELS = ["gaussian", "box", "epanechnikov", "triangle"]
ROWS = 20_000


def fitted(
    kernel: str, rows: int, draw: Callable = np.random.RandomState.standard_normal, **options: Any
) -> tuple[bn.NaiveBayes, np.ndarray]:
    """A model of three classes and five columns, and as many queries as it has rows."""
    random = np.random.RandomState(0)
    y = random.randint(3, size=rows)
    X, queries = y[:, None] + draw(random, (2, rows, 5))
    return bn.NaiveBayes("kernel", kernel=kernel, **options).fit(X, y), queries


def predict(model: bn.NaiveBayes, queries: np.ndarray) -> None:
    """A bounded kernel rules out every class for a few rows, so that warning is ignored."""
    with warnings.catch_warnings(action="ignore", category=bn.RuledOutWarning):
        model.predict_proba(queries)


def largest_error(model: Any, queries: np.ndarray) -> float:
    """The largest error in 150 rows' log likelihoods: absolute, or relative beyond ±1.

    The 50 rows that lie farthest out are among them.
    """
    [family] = model._learned.families
    rows = np.r_[:100, np.argsort(abs(queries).max(axis=1))[-50:]]
    fast = log_likelihood(family, Features(queries), None)[:, rows]
    plain = family.plain_sum(queries[rows])
    possible = plain > -np.inf
    np.testing.assert_array_equal(fast > -np.inf, possible)
    return np.max(abs(fast[possible] - plain[possible]) / np.maximum(abs(plain[possible]), 1))


def every_pair(model: Any, queries: np.ndarray) -> None:
    [family] = model._learned.families
    for own, widths in zip(family.samples, family.width, strict=True):
        by_pairs(queries, own.values, own.weights, widths[None], model.kernel)


def kernel_speed() -> Rows:
    for kernel in KERNELS:
        model, queries = fitted(kernel, ROWS)
        [seconds] = best_seconds(partial(predict, model, queries))
        [peer_seconds] = best_seconds(partial(every_pair, model, queries), rounds=1)
        figures = {"seconds": seconds, "times as fast": peer_seconds / seconds}
        yield f"{kernel} kernel predict, {ROWS:,} rows", {"peer": "every pair", **figures}


def kernel_growth() -> Rows:
    cases = {f"{kernel} kernel": partial(fitted, kernel) for kernel in KERNELS}
    for kernel in ("gaussian", "epanechnikov"):
        cauchy = np.random.RandomState.standard_cauchy
        cases[f"{kernel} kernel, heavy tails"] = partial(fitted, kernel, draw=cauchy)
        cases[f"{kernel} kernel, width 0.001"] = partial(fitted, kernel, bandwidth=0.001)
    for name, case in cases.items():
        jobs = [partial(predict, *case(rows)) for rows in (ROWS, 10 * ROWS)]
        (quick, slow), (small, large) = best_seconds(*jobs, rounds=2), map(peak_megabytes, jobs)
        yield name, {"rows": 10, "time": slow / quick, "memory": large / small}


def kernel_errors() -> Rows:
    for kernel in KERNELS:
        model, queries = fitted(kernel, ROWS)
        yield f"{kernel} kernel", {"largest error": largest_error(model, queries)}
        if kernel == "gaussian":  # The others give 0 out there.
            error = largest_error(model, 30 * queries)
            yield f"{kernel} kernel, far tails", {"largest error": error}
