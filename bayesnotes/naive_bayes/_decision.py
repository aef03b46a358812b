"""From the joint probabilities to a posterior, and from the posterior to a class."""

import warnings

import numpy as np

from ._likelihood import log
from ._warnings import RuledOutWarning

# Closer than this is a tie, so that float error never picks the winner.
TIE = 1e-10


def prior_where_ruled_out(log_joint: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """Give the prior to each row for which every class is impossible. Takes classes × rows."""
    ruled_out = log_joint.max(axis=0) == -np.inf
    if ruled_out.any():
        warnings.warn(
            f"Every class has a likelihood of 0 for {ruled_out.sum()} row(s), so the prior is "
            "used there. An alpha above 0, or a wider or Gaussian kernel, avoids zeros.",
            RuledOutWarning,
            stacklevel=3,
        )
        log_joint[:, ruled_out] = log(priors)[:, None]
    return log_joint


def decide(posterior: np.ndarray, costs: np.ndarray | None) -> np.ndarray:
    """The most probable class, or the cheapest on average. Of tied classes, the first."""
    if costs is None:
        return np.argmax(posterior >= posterior.max(axis=0) * (1 - TIE), axis=0)
    expected_cost = costs.T @ posterior
    return np.argmax(expected_cost <= expected_cost.min(axis=0) * (1 + TIE), axis=0)
