"""What a threshold on a classifier's probabilities does, at any base rate."""

from fractions import Fraction
from numbers import Real

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, roc_curve

from ..basics import (
    Column,
    Label,
    Labelled,
    State,
    exact_fraction,
    quote,
    require_known,
    require_same_order,
    warn,
)
from ..belief import revise
from ..display import LiveFigure, live_threshold, round_probability, threshold_tables
from ..inputs import read_costs

# The figure carries every row's probability in its HTML.
MOST_ROWS = 100_000
# The cost is listed at these thresholds, beside the reader's own.
LISTED_THRESHOLDS = [0.01, 0.1, 0.5, 0.9, 0.99]
# Guessing has an AUC of 0.5, and a model that knows nothing often falls a little short of it.
WORST_AUC = 0.45


def _figure_of_rows(
    classes: tuple[str, str],
    is_positive: np.ndarray,
    probability: np.ndarray,
    threshold: float,
    base_rate: float,
    costs: np.ndarray | None,
) -> LiveFigure:
    rounded = [round_probability(p) for p in probability.tolist()]
    alarms, hits, cuts = roc_curve(is_positive, rounded, drop_intermediate=False)
    state: State = {
        "classes": list(classes),
        # The different probabilities, highest first. If k of them are at or above the
        # threshold, then flagged[class][k] rows of a class are flagged.
        "cuts": cuts[1:].tolist(),
        "flagged": [
            np.rint(share * rows.sum()).astype(int).tolist()
            for share, rows in [(hits, is_positive), (alarms, ~is_positive)]
        ],
        "threshold": round_probability(threshold),
        "baseRate": base_rate,
    }
    if costs is not None:
        # costs[class] is what a row of that class costs if flagged, and if cleared.
        state |= {"costs": costs.tolist(), "landmarks": LISTED_THRESHOLDS}
    return threshold_figure(state)


def threshold_figure(state: State) -> LiveFigure:
    """Rates, counts, costs and curves, from the same numbers that the script starts from."""
    threshold, prior = state["threshold"], _prior(state)
    likelihood = _shares_flagged(state, threshold)
    sheet = revise(state["classes"], prior, likelihood)
    sensitivity, specificity = likelihood[0], 1 - likelihood[1]
    rates = {
        "sensitivity (recall)": sensitivity,
        "specificity": specificity,
        "precision": sheet.posterior[0],
        "accuracy": prior[0] * sensitivity + prior[1] * specificity,
        "accuracy of flagging none": prior[1],
    }
    return live_threshold(state, threshold_tables(sheet, rates, _costs(state), threshold))


def _prior(state: State) -> list[Fraction]:
    positives, others = (counts[-1] for counts in state["flagged"])
    in_y, given = Fraction(positives, positives + others), state["baseRate"]
    # A share of y such as 1/6 has no exact float, and its error would decide a tie in rounding.
    base_rate = in_y if float(in_y) == given else exact_fraction(given)
    return [base_rate, 1 - base_rate]


def _shares_flagged(state: State, threshold: float) -> list[Fraction]:
    k = sum(cut >= threshold for cut in state["cuts"])
    return [Fraction(counts[k], counts[-1]) for counts in state["flagged"]]


def _costs(state: State) -> dict[str, Fraction]:
    if "costs" not in state:
        return {}
    thresholds = {
        "this threshold": state["threshold"],
        "flagging none": np.inf,
        "flagging all": 0,
    } | {f"threshold {listed}": listed for listed in state["landmarks"]}
    return {name: _mean_cost(state, threshold) for name, threshold in thresholds.items()}


def _mean_cost(state: State, threshold: float) -> Fraction:
    classes = zip(_prior(state), _shares_flagged(state, threshold), state["costs"], strict=True)
    positive, other = (
        prior * (flagged * exact_fraction(if_flagged) + (1 - flagged) * exact_fraction(if_cleared))
        for prior, flagged, (if_flagged, if_cleared) in classes
    )
    return positive + other


def explore_threshold(
    y: Column,
    probability: Column,
    positive: Label,
    *,
    threshold: float = 0.5,
    base_rate: float | None = None,
    costs: Labelled | None = None,
) -> LiveFigure:
    """A live figure, in which you move the threshold and the base rate and see what follows.

    A row is flagged if its probability is at or above the threshold. The figure shows the rates,
    the confusion table, the Bayes table of a flag, the ROC curve and the precision-recall curve.
    It needs no Python behind it. As text, it is the tables.

    The confusion table has the expected counts for 10,000 cases, rounded so that they add up. If
    a class would have fewer than ten, it takes ten times as many cases, up to a billion.

    The base rate changes the mix of cases that the classifier meets, and not its probabilities.
    Those and the threshold are read to six significant digits of their distance from 0 or 1,
    whichever is nearer. Where nothing is flagged, the precision is shown as "none".

    Parameters
    ----------
    y : Series, array or list
        The true class of each row, for up to 100,000 rows.
    probability : Series, array or list
        Each row's probability of `positive`, from a classifier that was not trained on that row:
        one column of `predict_proba`. If this and `y` are Series, their rows need the same order.
        Probabilities that rank the rows worse than guessing, as the wrong column does, warn.
    positive : label
        The class to look for. All other classes count as one.
    threshold : float
        Where the threshold starts, from 0 to 1.
    base_rate : float, optional
        Where the share of `positive` starts, between 0 and 1. By default, its share of `y`.
    costs : dict, optional
        {true class: {predicted class: cost}}, for a `y` of two classes. An error left out costs 1,
        and a right answer 0. The figure then shows the mean cost per case at each threshold,
        beside that of flagging none and of flagging all.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> y = ["spam", "spam", "ham", "ham", "ham", "ham"]
    >>> probability = [0.9, 0.6, 0.7, 0.2, 0.1, 0.1]
    >>> bn.explore_threshold(y, probability, "spam", base_rate=0.1, costs={"ham": {"spam": 2}})
    At a threshold of 0.5 and a base rate of 10.00%
                               share
    sensitivity (recall)      100.0%
    specificity                75.0%
    precision                  30.8%
    accuracy                   77.5%
    accuracy of flagging none  90.0%
    <BLANKLINE>
    Mean cost per case
                     cost
    this threshold  0.450
    flagging none   0.100
    flagging all    1.800
    threshold 0.01  1.800
    threshold 0.1   1.800
    threshold 0.5   0.450
    threshold 0.9   0.050
    threshold 0.99  0.100
    <BLANKLINE>
    Expected counts for 10,000 cases
          Cleared Flagged   Total
    spam        0   1,000   1,000
    ham     6,750   2,250   9,000
    Total   6,750   3,250  10,000
    <BLANKLINE>
    Given Flagged
           prior likelihood   joint posterior
    spam   0.100      1.000  0.1000     0.308
    ham    0.900      0.250  0.2250     0.692
    Total  1.000             0.3250     1.000
    """
    labels, probabilities = _read_labels(y), _read_probabilities(probability, positive)
    _require_same_rows(y, probability)
    classes = labels.unique().tolist()
    require_known(positive, classes, "class")
    others = [label for label in classes if label != positive]
    if not others:
        raise ValueError(
            f"Every row of y is {quote(positive)}. A threshold needs rows of another class too."
        )
    is_positive = np.array([label == positive for label in labels])
    if base_rate is None:
        base_rate = is_positive.mean()
    if not 0 <= _number(threshold, "threshold") <= 1:
        raise ValueError(f"threshold must be a probability from 0 to 1, not {quote(threshold)}.")
    if not 0 < _number(base_rate, "base_rate") < 1:
        raise ValueError(
            f"base_rate must be above 0 and below 1, not {quote(base_rate)}. For 2%, type 0.02."
        )
    names = str(positive), str(others[0]) if len(others) == 1 else f"not {positive}"
    matrix = _read_two_class_costs(costs, positive, others)
    auc = roc_auc_score(is_positive, probabilities)
    if auc < WORST_AUC:
        warn(
            f"These probabilities rank the rows of {quote(positive)} worse than guessing would "
            f"(AUC {auc:.2f}). Are they another class's? {_which_column(positive)}"
        )
    return _figure_of_rows(
        names, is_positive, probabilities, float(threshold), float(base_rate), matrix
    )


def _read_two_class_costs(
    costs: Labelled | None, positive: Label, others: list[Label]
) -> np.ndarray | None:
    if costs is not None and len(others) > 1:
        raise ValueError(
            f"costs need two classes, and y has {len(others) + 1}: a row that is not flagged has "
            f"no one predicted class. Give y == {quote(positive)} as y, True as positive, and "
            "costs such as {True: {False: 5}}."
        )
    return read_costs(costs, np.array([positive, *others], dtype=object), absent=())


def _which_column(positive: Label) -> str:
    return (
        f"predict_proba has a column for each of model.classes_. For {quote(positive)}, type "
        f"model.predict_proba(X)[:, list(model.classes_).index({quote(positive)})]."
    )


def _read_labels(y: Column) -> pd.Series:
    if np.ndim(y) != 1:
        raise TypeError("y must be one column, with the true class of each row.")
    if len(y) > MOST_ROWS:
        raise ValueError(f"The figure takes {MOST_ROWS:,} rows, not {len(y):,}. Give it a sample.")
    labels = pd.Series(y)
    if labels.empty:
        raise ValueError("y has no rows. Give the true class of each held-out row.")
    if labels.isna().any():
        raise ValueError(f"y has no class in row {quote(labels.isna().idxmax())}. Drop that row.")
    return labels


def _read_probabilities(probability: Column, positive: Label) -> np.ndarray:
    if np.ndim(probability) != 1:
        raise TypeError(f"probability must be one column. {_which_column(positive)}")
    given = pd.Series(probability)
    numbers = pd.to_numeric(given, errors="coerce").astype(float)
    wrong = ~numbers.between(0, 1)
    if wrong.any():
        raise ValueError(
            f"probability must hold numbers from 0 to 1, but row {quote(wrong.idxmax())} has "
            f"{quote(given[wrong].iloc[0])}. Give y first, and then a column of predict_proba."
        )
    return numbers.to_numpy()


def _require_same_rows(y: Column, probability: Column) -> None:
    if len(y) != len(probability):
        raise ValueError(
            f"y has {len(y):,} rows and probability has {len(probability):,}. "
            "Give the true classes of the rows that were predicted."
        )
    require_same_order(y, probability, "probability", first="y")


def _number(value: object, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number such as 0.05, not {quote(value)}.")
    return float(value)
