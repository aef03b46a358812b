"""Matching priors and costs to the classes."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from ..basics import Label, Labelled, by_label, listing, quote, require_known, require_same
from ..belief import Probabilities, require_amounts


def read_priors(
    priors: str | Labelled | None,
    classes: np.ndarray,
    sizes: np.ndarray,
    absent: Collection[Label],
    *,
    more_rows: bool = False,
) -> np.ndarray:
    """A probability for each class. Classes that are `absent` leave their share to the others."""
    if priors is None:
        return sizes / sizes.sum()
    if isinstance(priors, str):
        require_known(priors, ("uniform",), "priors option")
        return np.full(len(classes), 1 / len(classes))
    if isinstance(priors, list | tuple | np.ndarray):
        example = ", ".join(f"{quote(label)}: ..." for label in classes[:3])
        raise ValueError(f"Give priors by label, as {{{example}}}, not by position as {priors}.")
    given = by_label(priors, "priors")
    known = dict.fromkeys([*classes, *(label for label in given if label in absent)])
    require_same(known, given, ("the training rows' classes", "priors"))
    checked = Probabilities({label: given[label] for label in known}, "priors")
    values = checked.floats[: len(classes)]
    if not values.any() and more_rows:
        return sizes / sizes.sum()  # Until a class with a prior above 0 has come.
    if not values.any():
        raise ValueError(f"These rows hold only {listing(classes)}, with a prior of 0. Add rows.")
    return values / values.sum()


def named_classes(priors: str | Labelled | None, costs: Labelled | None) -> list[Label]:
    """The classes that these options speak of."""
    given = [o for o in (priors, costs) if isinstance(o, Mapping | pd.Series | pd.DataFrame)]
    tables = [by_label(option, "priors and costs") for option in given]
    rows = [row for t in tables for row in t.values() if isinstance(row, Mapping | pd.Series)]
    return [label for table in (*tables, *rows) for label in by_label(table, "costs")]


def read_costs(
    costs: Labelled | None, classes: np.ndarray, absent: Collection[Label]
) -> np.ndarray | None:
    """A row per true class and a column per prediction. An error left out costs 1."""
    if costs is None:
        return None
    known = dict.fromkeys([*classes, *absent])
    position = {label: k for k, label in enumerate(known)}
    matrix = 1 - np.eye(len(known))
    for truth, row in by_label(costs, "costs").items():
        require_known(truth, position, "class in costs:")
        what = f"the costs for the true class {quote(truth)}"
        if not isinstance(row, Mapping | pd.Series):
            raise ValueError(
                f"Give costs as {{true class: {{predicted class: cost}}}}, but {what} are {row!r}."
            )
        row = by_label(row, what)
        require_amounts(row, what)
        for prediction, cost in row.items():
            require_known(prediction, position, "class in costs:")
            matrix[position[truth], position[prediction]] = cost
    return matrix[: len(classes), : len(classes)]
