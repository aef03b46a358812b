"""What scores are measured against: a baseline, the worth of a mistake, and the luck of splits."""

import warnings
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin

from ..basics import Data, Stored
from ._scoring import Scorer, metric_of, score_or_reason

FROM_0_TO_1 = (
    metrics.average_precision_score,
    metrics.brier_score_loss,
    metrics.f1_score,
    metrics.fbeta_score,
    metrics.jaccard_score,
    metrics.roc_auc_score,
)
# A score of probabilities needs to know how sure the mistake was. Certainty would cost infinity.
ODDS_OF_A_MISTAKE = 9


@dataclass(frozen=True)
class Yardstick(Stored):
    """For one score on one split. What cannot be worked out is NaN.

    `baseline` is the score for knowing only the class shares. `swing` is what one mistake takes
    from a perfect score, times the number of test rows. No two scores differ by more than `span`.
    A score that is shown in percent needs none: it cannot differ by more than 100%.
    """

    baseline: float = np.nan
    swing: float = np.nan
    span: float = np.inf


def yardsticks(
    X_test: Data,
    train: np.ndarray,
    test: np.ndarray,
    *,
    classes: np.ndarray,
    scorers: dict[str, Scorer],
    costs: np.ndarray | None,
) -> dict[str, Yardstick]:
    """A yardstick for each score. `train` and `test` hold each row's position in `classes`."""
    shares = np.bincount(train, minlength=len(classes)) / len(train)
    found = {"accuracy": Yardstick(float(np.mean(test == shares.argmax())), swing=1)}
    for name, scorer in scorers.items():
        baseline, perfect, *flawed = (
            _score_of(probability, scorer, X_test, test, classes)
            for probability in [np.tile(shares, (len(test), 1)), *_nearly_perfect(test, shares)]
        )
        swing = len(test) * np.fmax.reduce(np.abs(perfect - np.array(flawed)))
        span = 1 if metric_of(scorer) in FROM_0_TO_1 else np.inf
        found[name] = Yardstick(baseline, float(swing), span)
    if costs is not None:
        cheapest, span = (shares @ costs).argmin(), float(np.ptp(costs, axis=1).max())
        found["cost"] = Yardstick(float(costs[test, cheapest].mean()), swing=span, span=span)
    return found


def interval_of_gaps(
    gaps: np.ndarray,
    *,
    test_share: float,
    n: int,
    mistakes: float,
    level: float,
    swing: float = 1,
    span: float = 1,
) -> tuple[float, float]:
    """The interval for the mean of differences from splits that share `n` rows (or groups).

    `mistakes` is the sum of the two models' error rates. `swing` and `span` are those of the
    score's `Yardstick`, and are 1 for accuracy.
    """
    splits, variance = len(gaps), gaps.var(ddof=1)
    # Nadeau and Bengio's allowance for the rows that the splits share.
    shared = variance * test_share / (1 - test_share)
    # It grows without limit as the training share shrinks, but its two causes do not. The luck of
    # the training rows shows in the variance between splits. That of the test rows is a mean over
    # n rows, on which the models can differ only where one of them is wrong.
    shared = min(shared, max(variance, swing**2 * min(mistakes, 1) / n))
    margin = stats.t.ppf((1 + level) / 2, splits - 1) * np.sqrt(variance / splits + shared)
    # The rule of three: at 95%, a kind of row that no test met may still be 3 in n of all rows.
    ever_tested = n * (1 - (1 - test_share) ** splits)
    unseen = 1 - (1 - level) ** (1 / ever_tested)
    margin = max(margin, swing * unseen)
    low, high = np.clip([gaps.mean() - margin, gaps.mean() + margin], -span, span)
    return float(low), float(high)


def _nearly_perfect(test: np.ndarray, shares: np.ndarray) -> list[np.ndarray]:
    """Right answers, and then for each class the same with one row put in the commonest other."""
    odds = 1 + (ODDS_OF_A_MISTAKE - 1) * np.eye(len(shares))
    says = odds / odds.sum(axis=1, keepdims=True)
    first, second = np.argsort(-shares, kind="stable")[:2]
    answers = [says[test]]
    for k, row in zip(*np.unique(test, return_index=True), strict=True):
        answers.append(says[test])
        answers[-1][row] = says[second if k == first else first]
    return answers


def _score_of(
    probability: np.ndarray, scorer: Scorer, X: Data, test: np.ndarray, classes: np.ndarray
) -> float:
    try:
        with warnings.catch_warnings(action="ignore"):
            model = _FixedAnswers(probability, classes)
            value = score_or_reason(model, scorer, X, classes[test], classes)
    except Exception:  # A user's scorer may need what only a real model has, such as `coef_`.
        return np.nan
    return np.nan if isinstance(value, str) else value


class _FixedAnswers(ClassifierMixin, BaseEstimator):
    """A classifier that was told what to say of each test row. Ties go to the first class."""

    def __init__(self, probability: np.ndarray, classes_: np.ndarray) -> None:
        self.probability, self.classes_ = probability, classes_

    def fit(self, X: Data, y: np.ndarray) -> Self:
        """scikit-learn scores only what has this method."""
        return self

    def predict_proba(self, X: Data) -> np.ndarray:
        return self.probability[: np.shape(X)[0]]

    def predict(self, X: Data) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
