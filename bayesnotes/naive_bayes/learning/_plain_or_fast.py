"""Three steps have a fast path. This is the only place that chooses, by the size of the work."""

from typing import cast

import numpy as np

from ...belief import revise_in_logs
from ...inputs import Features, Training
from .. import fast
from ..families import Family, Kernel, LogKernel, Weights

MOST_PLAIN_CELLS = 5_000


def _is_large(cells: int) -> bool:
    return cells > MOST_PLAIN_CELLS


def count(family: Family, features: Features, training: Training) -> list:
    """A tally for each class."""
    if _is_large(len(features) * len(family.columns)):
        return list(fast.count(family, features, training))
    return list(family.count(features, training))


def log_likelihood(family: Family, features: Features, weights: Weights = None) -> np.ndarray:
    """The sum over a family's columns, as classes × rows."""
    if _is_large(len(features) * family.cells_per_row):
        return fast.log_likelihood(family, features, weights)
    return family.plain_sum(family.read(features), weights)


def joint_over_total(log_joint: np.ndarray) -> np.ndarray:
    """The posterior, as classes × rows. It may take the place of `log_joint` in memory."""
    if _is_large(log_joint.size):
        return fast.posterior_in_place(log_joint)
    return revise_in_logs(log_joint)


def log_likelihood_at_widths(
    family: Family, features: Features, weights: Weights, kernel: str, widths: np.ndarray
) -> np.ndarray:
    """For a search: `log_likelihood` as if refitted with each width, less what all classes share.

    It is widths × classes × rows, or just classes × rows if the family has no bandwidth.
    """
    if type(family) is Kernel:
        return fast.for_bandwidths(family, family.read(features), kernel, widths, weights)
    if type(family) is LogKernel:  # Its division by x is the same for every class.
        logs = np.log(family.read(features))
        return fast.for_bandwidths(cast(Kernel, family.of_logs), logs, kernel, widths, weights)
    return log_likelihood(family, features, weights)
