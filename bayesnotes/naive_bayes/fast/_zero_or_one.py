"""Categories that are all 0 or 1, as one table of numbers and not column by column."""

from collections import Counter

import numpy as np

from ...inputs import Features, Training
from ..families import Categorical, Weights
from ._counted import categorical_sum, sum_of_logs
from ._gaussian import FIRST_ROWS


def _zeros_and_ones(family: Categorical, features: Features) -> tuple[np.ndarray, ...]:
    """Which cells are 0, and which are 1. Nothing, if a cell is neither and is no gap."""
    if features.is_sparse or any(t.kind not in "biuf" for t in features.dtypes[family.positions]):
        return ()
    # Most other tables show it in their first rows, which saves a pass over all their cells.
    for rows in (features.rows(np.arange(min(FIRST_ROWS, len(features)))), features):
        x = rows.unchecked_numbers(family.positions)
        zeros, ones = x == 0, x == 1
        if not (zeros | ones | np.isnan(x)).all():
            return ()
    return zeros, ones


def categorical_count(family: Categorical, features: Features, training: Training) -> list[Counter]:
    """Two products of matrices."""
    if not (marks := _zeros_and_ones(family, features)):
        return family.count(features, training)
    family.listed = {}
    forms = [bool if dtype.kind == "b" else int for dtype in features.dtypes[family.positions]]
    tallies: list[Counter] = [Counter() for _ in training.classes]
    for value, cells in enumerate(marks):
        for tally, counts in zip(tallies, training.totals(1.0 * cells).tolist(), strict=True):
            tally.update({(j, forms[j](value)): n for j, n in enumerate(counts) if n})
    return tallies


def categorical_log_likelihood(
    family: Categorical, features: Features, weights: Weights
) -> np.ndarray:
    """Two more. A value that is not among the levels is left to `family.read`."""
    marks = _zeros_and_ones(family, features)
    places = np.array([[levels.get(value, -1) for levels in family.levels] for value in (0, 1)])
    if not marks or any(cells[:, own < 0].any() for cells, own in zip(marks, places, strict=True)):
        return categorical_sum(family, family.read(features), weights)
    zeros, ones = marks

    def add_up(if_zero: np.ndarray, if_one: np.ndarray) -> np.ndarray:
        return zeros @ if_zero.T + ones @ if_one.T

    return sum_of_logs(add_up, weights, *(family.probability[:, own] for own in places))
