"""An estimator that chooses its own settings."""

import warnings
from collections import Counter
from collections.abc import Callable
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, MetaEstimatorMixin, is_classifier
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from ...basics import (
    OWN_WARNINGS,
    Column,
    Data,
    Estimator,
    Label,
    Labelled,
    Settings,
    Stored,
    encode_labels,
    label_index,
    read_labels,
    require_same_order,
    warn,
)
from ...inputs import as_one_row, read_costs, refuse_identifiers
from ...naive_bayes import BayesClassifier, Explanation, fits_clue_weights
from .._rivals import advice_for, as_model_reads, steps_of
from .._scoring import NegativeCost, Scoring, score, score_takes, scoring_of_search
from .._splits import Folding, as_rows, fair_folds, groups_for_fit, read_groups
from ._search import Search, configured, read_grid
from ._spaces import Grid, named_space

# The space "all" tries a Minkowski exponent below 1 on purpose.
NOT_A_METRIC = "Mind that for 0 < p < 1"


def _if_model_has(method: str) -> Callable:
    return available_if(
        lambda self: hasattr(getattr(self, "best_estimator_", self.estimator), method)
    )


def _if_last_step_has(method: str) -> Callable:
    """For the methods that a pipeline does not pass on."""

    def check(self: "Tuned") -> bool:
        model = steps_of(getattr(self, "best_estimator_", self.estimator))[-1]
        if not hasattr(model, method):
            raise AttributeError(
                f"{method} needs a model such as NaiveBayes, alone or at the end of a pipeline. "
                f"{type(model).__name__} has no {method}."
            )
        return True

    return available_if(check)


class Tuned(Stored, MetaEstimatorMixin, BaseEstimator):
    """Search a grid by cross-validation, then refit the best candidate on all the rows.

    It works for any scikit-learn estimator. For `NaiveBayes` and `KNeighborsClassifier`, bare or
    at the end of a pipeline, it shares work between the candidates, and so is much faster.

    The scores are those of fitting each candidate afresh. So where k-NN meets equally distant
    neighbours, or a weighted vote that rounding could tip, scikit-learn's own model decides, as it
    does after the refit. Of tied candidates, the first in the grid wins. A candidate that fails
    stops the search.

    Parameters
    ----------
    estimator : estimator
        The model to tune. It is copied, and not changed.
    grid : dict, list of dicts, "auto" or "all"
        The values to try for each setting, as in `GridSearchCV`. The spaces "auto" and "all"
        exist for naive Bayes, k-NN and trees. They warn if a model has nothing to tune. They keep
        a model's `variance` and `clue_weights`, which a grid of your own can search.
    cv : int or splitter
        As in `GridSearchCV`: a number gives stratified folds, in the order of the rows. A class
        may have fewer rows than there are folds, and copies of a row stay in one fold, by the rule
        of `compare`. A splitter is used as it is.
    scoring : str or callable, optional
        By default "cost" for a model that has `costs`, and otherwise the estimator's own score.
        "cost" judges every candidate by the costs of `estimator` or, if it has none, by those of
        `compare`. Higher is always better here, as in scikit-learn, so `best_score_`,
        `cv_results_` and `score` give minus the mean cost per row.
        Work is shared only for accuracy and cost, without fit parameters.
        A score of probabilities, such as "neg_log_loss", is taken over all the
        classes; one that a fold's training rows lack has probability 0. Scores that rank the
        rows, such as "roc_auc", use `predict_log_proba` where probabilities round to 0 or 1. For
        "f1" and its like, name the class with `make_scorer(f1_score, pos_label=...)`, or with the
        `positive` of `compare`.

    Attributes
    ----------
    best_params_ : dict
        The settings that were chosen.
    best_score_ : float
        Their mean score over the folds.
    best_index_ : int
        Their place in `cv_results_`.
    best_estimator_ : estimator
        The model with those settings, fitted on all the training rows.
    cv_results_ : dict
        params, mean_test_score, std_test_score, rank_test_score, and a score for each fold.
    warnings_ : dict
        How often each kind of warning came up in the search. This package's own are only
        counted; any other kind is also shown, once. A `DeprecationWarning` is left out.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> model = bn.NaiveBayes(distributions="kernel")
    >>> bn.Tuned(model, {"bandwidth": [0.4, 400]}, cv=5).fit(X, y).best_params_
    {'bandwidth': 0.4}
    """

    def __init__(
        self,
        estimator: Estimator,
        grid: Settings | Grid | str = "auto",
        cv: Folding = 5,
        scoring: Scoring = None,
    ) -> None:
        self.estimator = estimator
        self.grid = grid
        self.cv = cv
        self.scoring = scoring

    def fit(
        self, X: Data, y: Column | None = None, groups: Column | None = None, **params: object
    ) -> Self:
        """Search, and refit.

        As in `GridSearchCV`, `groups` goes to the splitter, any other argument to the estimator's
        `fit`, and `sample_weight` to the score as well. If `cv` is a number, its folds keep each
        group whole. So do the folds of a `NaiveBayes` that fits its clue weights.

        If the model fails on categories, gaps or texts, the error has the recipe to paste.
        """
        try:
            return self._fit(self._read(X), y, groups, params)
        except (ValueError, TypeError, AttributeError) as error:
            if advice := advice_for(self, X):
                error.add_note(advice)
            raise

    def _read(self, X: Data) -> Data:
        return as_model_reads(self.estimator, X)

    def _fit(self, X: Data, y: Column | None, groups: Column | None, params: Settings) -> Self:
        for name, value in {"y": y, "groups": groups, **params}.items():
            require_same_order(X, value, name)
        X, classes, codes, scoring = as_rows(X), None, None, self.scoring
        if is_classifier(self.estimator):
            y = read_labels(y, np.shape(X)[0])
            classes, codes = encode_labels(y, len(y))
            scoring = self._scoring_for(classes)
            refuse_identifiers(X, codes, [self.estimator])
            if len(classes) == 1:
                warn("y has only one class, so the search cannot tell the candidates apart.")
        y = None if y is None else np.asarray(y)
        splits = fair_folds(self.cv, X, y, codes, groups)
        weights = params.get("sample_weight")
        if weights is not None and not score_takes("sample_weight", self.estimator, scoring):
            warn("The scoring takes no sample_weight, so the weights count only in the fits.")
            weights = None
        weights = None if weights is None else np.asarray(weights)

        estimator, grid = self.estimator, self.grid
        if isinstance(grid, str):
            estimator, grid = named_space(estimator, grid, X, y, min(len(a) for a, _ in splits))
        candidates = read_grid(estimator, grid)
        needs_groups = groups is not None and fits_clue_weights([estimator, grid])
        clue_groups = read_groups(groups, X) if needs_groups else None
        search = Search(
            estimator=estimator,
            X=X,
            y=y,
            classes=classes,
            folds=splits,
            scoring=scoring,
            fit_params=params,
            score_weights=weights,
            groups=clue_groups,
        )
        with warnings.catch_warnings(record=True, action="always") as caught:
            warnings.filterwarnings("ignore", NOT_A_METRIC)
            warnings.simplefilter("ignore", DeprecationWarning)  # For a library's developers.
            scores = search.scores(candidates)
        self.warnings_ = dict(Counter(warning.category.__name__ for warning in caught))
        for category, warning in {warning.category: warning for warning in caught}.items():
            if category not in OWN_WARNINGS:
                warn(str(warning.message), category)

        self._record(candidates, scores)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", NOT_A_METRIC)
            best = configured(estimator, self.best_params_)
            self.best_estimator_ = best.fit(X, y, **groups_for_fit(best, clue_groups) | params)
        return self

    def _scoring_for(
        self, classes: np.ndarray, positive: Label = None, costs: np.ndarray | None = None
    ) -> Scoring:
        """The score that judges the candidates. `positive` and `costs` are a comparison's."""
        model = steps_of(self, inside_tuned=True)[-1]
        has_costs = isinstance(model, BayesClassifier) and model.costs is not None
        if has_costs:
            costs = read_costs(model.costs, classes, model._whole_classes)
        if costs is not None and (self.scoring == "cost" or (has_costs and self.scoring is None)):
            return NegativeCost(classes, costs)
        return scoring_of_search(self.scoring, classes, positive)

    def _record(self, candidates: list[Settings], scores: np.ndarray) -> None:
        means = scores.mean(axis=1)
        # A rank is 1 plus the number of means that are higher by more than float error.
        error = 1e-12 * np.abs(scores).max(axis=1, where=np.isfinite(scores), initial=0)
        ranks = 1 + np.searchsorted(np.sort(-means), -(means + error))
        with np.errstate(invalid="ignore"):  # That of an infinite score is NaN.
            spread = scores.std(axis=1)
        self.cv_results_ = {
            "params": candidates,
            "mean_test_score": means,
            "std_test_score": spread,
            "rank_test_score": ranks,
            **{f"split{f}_test_score": column for f, column in enumerate(scores.T)},
        }
        self.best_index_ = int(ranks.argmin())
        self.best_params_ = candidates[self.best_index_]
        self.best_score_ = float(means[self.best_index_])

    def predict(self, X: Data) -> np.ndarray:
        """The best candidate's predictions."""
        return self._best.predict(self._read(X))

    @_if_model_has("predict_proba")
    def predict_proba(self, X: Data) -> np.ndarray:
        """The best candidate's probabilities."""
        return self._best.predict_proba(self._read(X))

    @_if_model_has("predict_log_proba")
    def predict_log_proba(self, X: Data) -> np.ndarray:
        """The logarithms of the best candidate's probabilities."""
        return self._best.predict_log_proba(self._read(X))

    @_if_last_step_has("predict_joint_log_proba")
    def predict_joint_log_proba(self, X: Data) -> np.ndarray:
        """The logarithms of the best candidate's joints: prior × likelihood, for each class."""
        *earlier, last = steps_of(self._best)
        return last.predict_joint_log_proba(_through(earlier, self._read(X)))

    @_if_last_step_has("explain")
    def explain(self, row: Labelled | Data) -> Explanation:
        """The working behind the best candidate's prediction for one row.

        The model has to be a `NaiveBayes`, or a pipeline that ends in one. In a pipeline, the lines
        show the values that the earlier steps make of the row, under the names that they give.

        >>> import bayesnotes as bn
        >>> X, y = bn.load_wine()
        >>> tuned = bn.Tuned(bn.NaiveBayes(), {"variance": ["own", "uncertain"]}).fit(X, y)
        >>> tuned.explain(X.iloc[0]).prediction
        1
        """
        *earlier, last = steps_of(self._best)
        if not earlier:
            return last.explain(row)
        table = _through(earlier, self._read(_as_in_training(as_one_row(row), earlier[0])))
        explanation = last.explain(table)
        if not isinstance(table, pd.DataFrame):
            explanation._rename(dict(enumerate(_names_after(earlier))))
        return explanation

    @_if_model_has("decision_function")
    def decision_function(self, X: Data) -> np.ndarray:
        """The best candidate's decision values."""
        return self._best.decision_function(self._read(X))

    def score(self, X: Data, y: Column | None = None) -> float:
        """The best candidate's score, by the measure that chose it."""
        require_same_order(X, y, "y")
        classes, scoring = None, self.scoring
        if is_classifier(self._best):
            labels = label_index(
                [*self.classes_, *read_labels(y, np.shape(as_rows(X))[0])]
            ).unique()
            classes, _ = encode_labels(labels, len(labels))
            scoring = self._scoring_for(classes)
        return score(self._best, scoring, self._read(X), y, classes)

    @property
    def classes_(self) -> np.ndarray:
        return self._best.classes_

    @property
    def n_features_in_(self) -> int:
        return self._best.n_features_in_

    @property
    def _best(self) -> Estimator:
        check_is_fitted(self, "best_estimator_")
        return self.best_estimator_

    def __sklearn_tags__(self) -> Tags:
        tags, inner = super().__sklearn_tags__(), get_tags(self.estimator)
        tags.estimator_type, tags.input_tags = inner.estimator_type, inner.input_tags
        tags.classifier_tags, tags.regressor_tags = inner.classifier_tags, inner.regressor_tags
        if tags.classifier_tags:
            tags.classifier_tags.multi_label = False
        tags.target_tags.required = inner.target_tags.required
        return tags


def _through(steps: list[Estimator], X: Data) -> Data:
    for step in steps:
        X = step.transform(X)
    return X


def _as_in_training(row: Data, first_step: Estimator) -> Data:
    """scikit-learn wants the columns that it was fitted on, by name and in their order."""
    names = getattr(first_step, "feature_names_in_", None)
    if names is not None and isinstance(row, list | np.ndarray):
        row = pd.DataFrame(row, columns=names)
    if not isinstance(row, pd.DataFrame):
        return row
    if names is not None and set(names) <= set(row.columns):
        row = row[names]
    # A gap may be None, which scikit-learn does not take for a number.
    cells = np.where(row.isna(), np.nan, row.astype(object))
    return pd.DataFrame(cells, row.index, row.columns).infer_objects()


def _names_after(steps: list[Estimator]) -> list[str]:
    """The names of the columns that come out, or none if a step does not tell."""
    names = None
    for step in steps:
        try:
            names = step.get_feature_names_out(names)
        except AttributeError:
            names = None
    return [] if names is None else list(names)
