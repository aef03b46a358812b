"""Scorers that suit the classes, and that cope where rows lack a class or probabilities round.

scikit-learn has no public way to look inside a scorer, or to give it a further argument. The
functions at the end of this file are the only ones that use its private attributes.
"""

import copy
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import TypeAlias

import numpy as np
from scipy.stats import rankdata
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import UndefinedMetricWarning
from sklearn.utils.metaestimators import available_if

from ..basics import (
    Column,
    Data,
    Estimator,
    Label,
    Settings,
    label_index,
    listing,
    quote,
    require_known,
    warn,
)

Scorer: TypeAlias = Callable[..., float]
Scoring: TypeAlias = str | Scorer | None
Scorings: TypeAlias = str | Scorer | Iterable[str | Scorer] | Mapping[str, str | Scorer] | None

TAKEN_NAMES = ("model", "train_size", "repeat", "accuracy", "fit_seconds")
SHARES = (
    metrics.accuracy_score,
    metrics.balanced_accuracy_score,
    metrics.precision_score,
    metrics.recall_score,
    metrics.top_k_accuracy_score,
)
NEED_EVERY_CLASS = (
    metrics.average_precision_score,
    metrics.balanced_accuracy_score,
    metrics.roc_auc_score,
)
ADVICE_IN_COMPARE = "Add, for example, positive={label}."
ADVICE_IN_TUNED = (
    "Give Tuned, for example, scoring=sklearn.metrics.make_scorer({arguments}, pos_label={label}). "
    "Inside compare, add positive={label} to compare instead."
)
# Nearer than this to 0 or 1, rounding may spoil the order of two probabilities.
NEARLY_CERTAIN = 1e-9


@dataclass(frozen=True, eq=False)
class NegativeCost:
    """A scorer: minus the mean cost per row, since a search takes the highest score.

    `costs` has a row per true class and a column per prediction, in the order of `classes`.
    """

    classes: np.ndarray
    costs: np.ndarray

    def __call__(
        self, model: Estimator, X: Data, y: Column, sample_weight: np.ndarray | None = None
    ) -> float:
        return float(np.average(self.of_rows(y, model.predict(X)), weights=sample_weight))

    def of_rows(self, y: Column, predicted: np.ndarray) -> np.ndarray:
        """Minus the cost of each prediction. `predicted` may have a line for each candidate."""
        place = label_index(self.classes).get_indexer
        answers = place(np.ravel(predicted)).reshape(-1, len(y))
        if (answers < 0).any():
            raise ValueError("The model predicts values that are not classes of y.")
        return -self.costs[place(np.ravel(y)), answers].reshape(np.shape(predicted))


def read_scoring(
    scoring: Scorings, classes: np.ndarray, positive: Label, *, has_costs: bool = False
) -> dict[str, Scorer]:
    """A scorer for each name, but for the accuracy and the cost, which a comparison adds itself."""
    if positive is not None:
        require_known(positive, classes.tolist(), "positive class")
    if isinstance(scoring, Mapping):
        named = list(scoring.items())
    elif isinstance(scoring, Iterable) and not isinstance(scoring, str):
        listed = sorted(scoring, key=_name) if isinstance(scoring, set) else scoring
        named = [(_name(one), one) for one in listed]
    else:
        named = [] if scoring is None else [(_name(scoring), scoring)]

    scorers: dict[str, Scorer] = {}
    for name, given in named:
        if name == given == "accuracy" or (name == given == "cost" and has_costs):
            continue
        if not isinstance(name, str) or name in (*TAKEN_NAMES, *scorers):
            raise ValueError(
                f"A score cannot be called {quote(name)}: each needs a text of its own as its "
                "column's name. Name them in a dict, such as scoring={'mine': scorer}."
            )
        scorers[name] = _for_classes(
            _as_scorer(given), name, classes.tolist(), positive, advice=ADVICE_IN_COMPARE
        )
    return scorers


def scoring_of_search(scoring: Scoring, classes: np.ndarray, positive: Label = None) -> Scoring:
    """The `scoring` of `Tuned`. It is returned as given, unless it needs the positive class."""
    if scoring is None:
        return None
    scorer = _as_scorer(scoring)
    if len(classes) < 2:
        return scoring
    told = _for_classes(scorer, _name(scoring), classes.tolist(), positive, advice=ADVICE_IN_TUNED)
    return scoring if told is scorer else told


def is_share(scorer: Scorer) -> bool:
    """Whether the score is a share of some rows, and so reads best as a percentage."""
    counts = not options_of(scorer).get("normalize", True)
    return metric_of(scorer) in SHARES and not _is_loss(scorer) and not counts


def require_scorable(model: Estimator, scorers: dict[str, Scorer]) -> None:
    """Refuse a fitted model that lacks the kind of answer which a score judges."""
    for name, scorer in scorers.items():
        methods = methods_of(scorer)
        if not any(hasattr(model, method) for method in methods):
            raise ValueError(
                f"The score {quote(name)} needs {' or '.join(methods)}, which this model "
                "lacks. Wrap it in CalibratedClassifierCV, or choose another score."
            )


def _name(given: str | Scorer) -> str:
    """The name of a score's column. As in scikit-learn, that of a loss starts with "neg_"."""
    if isinstance(given, str):
        return given
    name = getattr(metric_of(given), "__name__", "score").replace("<lambda>", "score")
    return f"neg_{name}" if _is_loss(given) else name


def _as_scorer(given: str | Scorer) -> Scorer:
    if given == "cost":
        raise ValueError(
            "The score 'cost' needs costs={true class: {predicted class: cost}}. Give them to "
            "compare, which then adds it under that name, or to the NaiveBayes or WeightedBayes "
            "that Tuned tunes."
        )
    if isinstance(given, str):
        require_known(given, [*metrics.get_scorer_names(), "cost"], "score")
        return metrics.get_scorer(given)
    if not callable(given):
        raise TypeError(f"A score is a name, such as 'roc_auc', or a scorer, not {given!r}.")
    try:
        signature(given).bind("model", "X", "y")
    except TypeError:
        raise TypeError(
            f"A scorer takes (model, X, y), and {_name(given)} does not. If it takes the true and "
            f"the predicted classes, use sklearn.metrics.make_scorer({_name(given)})."
        ) from None
    return given


def _for_classes(
    scorer: Scorer, name: str, classes: list[Label], positive: Label, *, advice: str
) -> Scorer:
    """The scorer, told which class is the positive one if it needs to know."""
    metric, options, settings = metric_of(scorer), options_of(scorer), _settings(scorer)
    if metric is scorer:
        return scorer
    if len(classes) > 2:
        if settings.get("average") == "binary" or settings.get("multi_class") == "raise":
            instead = "roc_auc_ovr" if "multi_class" in settings else "recall_macro"
            raise ValueError(
                f"The score {quote(name)} is for two classes, and y has {len(classes)}. Use one "
                f"that averages over the classes, such as {quote(instead)}, or see .rates()."
            )
        return scorer
    if _name(scorer).endswith("_likelihood_ratio") and positive not in (None, classes[-1]):
        raise ValueError(f"The score {quote(name)} always takes {quote(classes[-1])} as positive.")
    if options.get("pos_label") is not None:
        require_known(options["pos_label"], classes, "pos_label")
        return scorer
    averaged = settings.get("average", "binary") != "binary" and metric not in NEED_EVERY_CLASS
    if "pos_label" not in settings or averaged:
        return scorer

    if positive is None:
        # Without a default, as in Brier's score, either class gives the same number.
        positive = classes[-1] if settings["pos_label"] is None else settings["pos_label"]
    if positive not in classes:
        arguments = _name(metric)
        if methods_of(scorer) != ["predict"]:
            arguments += f", response_method={methods_of(scorer)}"
        raise ValueError(
            f"The score {quote(name)} needs to know which class you are looking for: "
            f"{listing(classes)}. {advice.format(arguments=arguments, label=quote(classes[-1]))}"
        )
    return with_options(scorer, pos_label=positive)


def score(
    model: Estimator,
    scoring: Scoring,
    X: Data,
    y: Column | None,
    classes: np.ndarray | None,
    weights: Column | None = None,
) -> float:
    """A fitted model's score. A score of probabilities is taken over all the `classes`."""
    scorer = metrics.check_scoring(model, scoring)
    if classes is not None and methods_of(scorer) != ["predict"]:
        if score_takes("labels", model, scoring) and "labels" not in options_of(scorer):
            scorer = with_options(scorer, labels=classes)
        if _ranks_by_probability(scorer, model, len(classes)):
            model = _WithExactOrder(model)
        if len(model.classes_) < len(classes):
            model = WithAllClasses(model, classes)
    options = {} if weights is None else {"sample_weight": weights}
    return scorer(model, X, **options) if y is None else scorer(model, X, y, **options)


def score_or_reason(
    model: Estimator, scorer: Scorer, X: Data, y: np.ndarray, classes: np.ndarray
) -> float | str:
    """A fitted model's score on the test rows, or the reason why they cannot give it."""
    options, tested = options_of(scorer), set(y.tolist())
    by_class = metric_of(scorer) in NEED_EVERY_CLASS or options.get("average") == "macro"
    wanted = classes.tolist() if options.get("labels") is None else options["labels"]
    lacking = [label for label in wanted if label not in tested]
    incomplete = f"the test rows lack the class {listing(lacking)}" if lacking else ""
    if incomplete and by_class:
        return incomplete
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            value = score(model, scorer, X, y, classes)
    except (ValueError, ZeroDivisionError):
        if incomplete:
            return incomplete
        if len(model.classes_) < len(classes):
            return "the training rows lack a class"
        raise
    if np.ndim(value) or np.asarray(value).dtype.kind not in "biuf":
        raise TypeError(f"A score has to be one number, not {value!r}.")

    reasons = []
    for warning in caught:
        if issubclass(warning.category, UndefinedMetricWarning):
            reasons.append(str(warning.message).split(". ")[0].replace(" and being set to 0.0", ""))
        else:
            warn(str(warning.message), warning.category)
    if not np.isfinite(value) or _is_made_up(model, scorer, X, y, has_warned=bool(reasons)):
        return reasons[0] if reasons else f"it came out as {value}"
    return float(value)


def _is_made_up(model: Estimator, scorer: Scorer, X: Data, y: np.ndarray, has_warned: bool) -> bool:
    """Whether the metric put a number in the place of a score that is undefined.

    Threads mix up their warnings, so scikit-learn's own metrics are judged by their values.
    """
    metric = metric_of(scorer)
    if _settings(scorer).get("zero_division") == "warn" and methods_of(scorer) == ["predict"]:
        with warnings.catch_warnings(action="ignore"):  # The scorer has given them already.
            of_predictions = partial(metric, y, model.predict(X), **options_of(scorer))
            return of_predictions(zero_division=0) != of_predictions(zero_division=1)
    return has_warned and metric not in vars(metrics).values()


def score_takes(argument: str, model: Estimator, scoring: Scoring) -> bool:
    """Whether the score has this argument, such as "sample_weight"."""
    scorer = model.score if scoring is None else metrics.check_scoring(model, scoring)
    return argument in signature(metric_of(scorer)).parameters


def _ranks_by_probability(scorer: Scorer, model: Estimator, n_classes: int) -> bool:
    """Whether only the order of the probabilities counts, and the model has their logarithms."""
    ranking = [metrics.roc_auc_score, metrics.average_precision_score]
    if n_classes > 2:  # With two classes, it compares the probability with 0.5.
        ranking.append(metrics.top_k_accuracy_score)
    called = next((method for method in methods_of(scorer) if hasattr(model, method)), None)
    has_logs = hasattr(model, "predict_log_proba")
    return metric_of(scorer) in ranking and called == "predict_proba" and has_logs


def _log_odds(log_probability: np.ndarray) -> np.ndarray:
    """log(p / (1 − p)) for each class. 1 − p is the sum of the others, and so does not round."""
    log_others = [
        np.logaddexp.reduce(np.delete(log_probability, k, axis=1), axis=1)
        for k in range(log_probability.shape[1])
    ]
    return log_probability - np.transpose(log_others)


class _WithExactOrder(ClassifierMixin, BaseEstimator):
    """A fitted classifier for scores that rank: its "probabilities" keep only the true order."""

    def __init__(self, model: Estimator) -> None:
        self.model, self.classes_ = model, model.classes_

    def predict_proba(self, X: Data) -> np.ndarray:
        probability = np.asarray(self.model.predict_proba(X), dtype=float)
        low, high = probability < NEARLY_CERTAIN, probability > 1 - NEARLY_CERTAIN
        if not (low | high).any() or np.isnan(probability).any():
            return probability
        with warnings.catch_warnings(action="ignore"):  # Of log(0), or given already above.
            by_log_odds = rankdata(_log_odds(np.asarray(self.model.predict_log_proba(X))))
        by_log_odds = by_log_odds.reshape(probability.shape)
        # The others keep their own order, so that a tie, such as a forest gives, stays a tie.
        order = np.select([low, high], [-1 / by_log_odds, 1 + by_log_odds], probability)
        ranks = rankdata(order).reshape(order.shape)
        # scikit-learn wants each row to add up to 1 within 1e-5, so the ranks become tiny steps.
        return (1 + 1e-6 * ranks / ranks.size) / len(self.classes_)


class WithAllClasses(ClassifierMixin, BaseEstimator):
    """A fitted classifier that rules out the classes which it never saw."""

    def __init__(self, model: Estimator, classes_: np.ndarray) -> None:
        self.model, self.classes_ = model, classes_

    @available_if(lambda self: hasattr(self.model, "predict_proba"))
    def predict_proba(self, X: Data) -> np.ndarray:
        return self._widened(self.model.predict_proba(X), 0)

    @available_if(lambda self: hasattr(self.model, "decision_function"))
    def decision_function(self, X: Data) -> np.ndarray:
        values = self.model.decision_function(X)
        values = np.column_stack([-values, values]) if values.ndim == 1 else values
        return self._widened(values, values.min() - 1)

    def _widened(self, values: np.ndarray, unseen: float) -> np.ndarray:
        wide = np.full((len(values), len(self.classes_)), unseen, dtype=float)
        wide[:, label_index(self.classes_).get_indexer(self.model.classes_)] = values
        return wide


def _settings(scorer: Scorer) -> Settings:
    """The arguments of the scorer's metric, with the defaults for those that it does not give."""
    if metric_of(scorer) is scorer:
        return {}
    arguments = signature(metric_of(scorer)).parameters
    return {name: argument.default for name, argument in arguments.items()} | options_of(scorer)


def metric_of(scorer: Scorer) -> Callable:
    """The function that computes the score, such as `f1_score`. A plain function is its own."""
    return getattr(scorer, "_score_func", scorer)


def options_of(scorer: Scorer) -> Settings:
    """The keyword arguments that the scorer gives its metric."""
    return getattr(scorer, "_kwargs", {})


def with_options(scorer: Scorer, **options: object) -> Scorer:
    """A copy of the scorer that also gives these arguments to its metric."""
    scorer = copy.copy(scorer)
    vars(scorer)["_kwargs"] = options_of(scorer) | options
    return scorer


def methods_of(scorer: Scorer) -> list[str]:
    """The methods whose answers the scorer can judge. It calls the first that a model has."""
    return np.atleast_1d(getattr(scorer, "_response_method", "predict")).tolist()


def _is_loss(scorer: Scorer) -> bool:
    return getattr(scorer, "_sign", 1) < 0
