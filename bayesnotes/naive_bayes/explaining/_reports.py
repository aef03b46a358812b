"""What a fitted model says about itself: its summary, and its strongest clues."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...basics import Estimator, Label, label_index, listing, require_known, whole_number
from ...display import MOST_ROWS, Page, Table, significant, weight_text
from ..families import Bernoulli, Binned, Categorical, Family, Text, log, weighted
from ..learning import Learned

COMMONEST_WORDS = 8


class Clue(NamedTuple):
    """Something that a row may show, with its log likelihood in each class."""

    name: Label
    column: Label
    value: object
    logs: np.ndarray


def name_with_weights(bars: pd.Series, weights: pd.Series) -> pd.Series:
    """The bars of a plot, each with its weight in its name."""
    pairs = zip(bars.index, weights, strict=True)
    return bars.set_axis([f"{name} (weight {weight_text(weight)})" for name, weight in pairs])


def summarise(model: Estimator) -> Page:
    """A line for the prior, and one for each parameter of each column."""
    priors, weights = model.priors_, model._fitted.clue_weights
    labels, rows, notes = [("prior", "")], [priors.to_numpy()], []
    for j, (column, kind) in enumerate(model.distributions_.items()):
        about = kind if weights is None else f"{kind}, weight {weight_text(weights[j])}"
        learned = model.parameters(column)
        if kind == "text" and learned.shape[1] > COMMONEST_WORDS:
            notes.append(f"Of {learned.shape[1]:,} words in {column}, these are the commonest.")
            learned = learned[learned.sum().round(12).nlargest(COMMONEST_WORDS).index]
        if learned.empty:
            learned[""] = float("nan")
        for name, values in learned.items():
            labels.append((f"{column} ({about})", str(name)))
            rows.append(values.to_numpy())
        if len(rows) > MOST_ROWS:
            notes.append("More rows are left out. See .distributions_ and .parameters(column).")
            break
    cells = pd.DataFrame(rows, pd.MultiIndex.from_tuples(labels), priors.index).head(MOST_ROWS)
    cells = cells.map(lambda value: "" if pd.isna(value) else significant(value))
    return Page(Table(cells, "What the model learned", list(priors.index)), *notes)


def two_classes(learned: Learned, favoured: Label, against: Label) -> tuple[int, int]:
    """Their positions. Of just two classes, the second goes without saying."""
    classes = learned.classes.tolist()
    require_known(favoured, classes, "class")
    others = [label for label in classes if label != favoured]
    if against == favoured or (against is None and len(others) != 1):
        raise ValueError(f"Name another class to compare with: against= one of {listing(others)}.")
    against = others[0] if against is None else against
    require_known(against, classes, "class")
    return classes.index(favoured), classes.index(against)


def strongest_clues(learned: Learned, first: int, second: int, n: int) -> pd.DataFrame:
    """The n clues that most favour the first class, with the logarithm of the Bayes factor."""
    n = whole_number(n, "n, the number of clues,", 1)
    weights = None
    if learned.clue_weights is not None:
        weights = dict(zip(learned.columns, learned.clue_weights, strict=True))
    rows = []
    for family in learned.families:
        for name, column, value, logs in _clues(family, first):
            logs = logs if weights is None else weighted(logs, weights[column])
            rows.append((name, column, value, float(logs[first]) - float(logs[second])))
    # A clue that is impossible in both classes has no factor. Ties keep the columns' order.
    rows = [row for row in rows if not np.isnan(row[3])]
    rows.sort(key=lambda row: (-round(row[3], 10), learned.columns.get_loc(row[1])))
    index = label_index(row[0] for row in rows[:n])
    table = pd.DataFrame(
        [row[1:] for row in rows[:n]], index, ["column", "value", "log_factor"], object
    )
    if weights is not None:
        table["weight"] = np.array([weights[column] for column in table["column"]], float)
    return table.astype({"log_factor": float})


def _clues(family: Family, k: int) -> Iterator[Clue]:
    """What might speak for class k: each word, level or interval, or else a whole column."""
    if isinstance(family, Bernoulli):
        for j, column in enumerate(family.columns):
            yield Clue(column, column, 1.0, log(family.present[:, j]))
            yield Clue(f"no {column}", column, 0.0, log(family.absent[:, j]))
    elif isinstance(family, Text | Categorical | Binned):
        between = " " if isinstance(family, Binned) else " = "
        for j in np.flatnonzero(~family.ignored).tolist():
            column = family.columns[j]
            for value, probabilities in family.parameters(j).items():
                name = value if isinstance(family, Text) else f"{column}{between}{value}"
                yield Clue(name, column, value, log(probabilities))
    else:
        yield from _average_clues(family, k)


def _average_clues(family: Family, k: int) -> Iterator[Clue]:
    """A clue for each column, with its mean log likelihoods over the values of class k.

    At the class's mean alone, a wide bell would lose to any narrow one nearby.
    """
    _, typical, _ = family.low_typical_high(k)
    rows, weights = family.typical_rows(k)
    # A row at a time, as a kernel's terms take much memory.
    terms = np.array([family.terms(row[None])[:, 0] for row in rows])  # rows × classes × columns
    counted = weights @ ~family.skipped(rows)
    for j in np.flatnonzero((counted > 0) & ~np.isnan(typical)).tolist():
        column = family.columns[j]
        yield Clue(column, column, typical[j].item(), weights @ terms[:, :, j] / counted[j])
