"""Trials: each model fitted and tested on one split."""

import time
import warnings
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from sklearn import config_context, get_config
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.pipeline import Pipeline

from ..basics import Data, Estimator, Label, Settings, Stored, label_index, parts_of, quote
from ..naive_bayes import tell_of_whole_table
from ._rivals import advice_for, as_model_reads
from ._scoring import Scorer, WithAllClasses, require_scorable, score_or_reason
from ._splits import (
    Split,
    divide,
    groups_for_fit,
    is_pairwise,
    keep_groups_whole,
    rows_of,
    split,
    strata,
    take,
)
from ._yardsticks import Yardstick, yardsticks
from .tuning import Tuned


@dataclass(frozen=True)
class Answers(Stored):
    """`positions` has three lines: each test row's place in X, its class and the predicted one."""

    positions: np.ndarray
    probability: np.ndarray | None


@dataclass(frozen=True)
class Trial(Stored):
    """`warnings` is keyed by (stage, category), where the stage is "search", "fit" or "score".

    `scores` has those after the accuracy, with NaN where the split cannot give one. The models on
    one split share its `yardsticks`, by score, and `n_units`, the number of rows or groups that
    were split.
    """

    confusion: np.ndarray  # (true classes, predicted classes)
    fit_seconds: float
    settings: Settings
    warnings: dict[tuple[str, str], int]
    scores: tuple[float, ...]
    answers: Answers | None
    yardsticks: dict[str, Yardstick]
    n_units: int


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """What all the trials of a comparison have in common. Each worker process gets a copy."""

    models: dict[Label, Estimator]
    X: Data
    classes: np.ndarray
    codes: np.ndarray  # Each row's position in `classes`.
    groups: np.ndarray | None
    copies: np.ndarray | None
    scorers: dict[str, Scorer]
    positive: Label
    costs: np.ndarray | None
    seed: int
    stratify: bool
    sklearn_config: Settings = field(default_factory=get_config)

    @property
    def together(self) -> np.ndarray | None:
        """Rows with the same number stay on one side of a split."""
        return self.copies if self.groups is None else self.groups

    @property
    def strata(self) -> np.ndarray:
        """A number for the class of each row, or of each group or set of copies."""
        return self.codes if self.together is None else strata(self.together, self.codes)

    def run_split(self, share: float, n_train: int, repeat: int) -> list[Trial]:
        """Each model's trial on one split."""
        sizes = None if self.copies is None else np.bincount(self.copies)
        rows = split(self.strata, n_train, self.seed, repeat, self.stratify, sizes)
        train, test = rows if self.together is None else rows_of(self.together, rows)
        seed = int(np.random.SeedSequence([self.seed, repeat]).generate_state(1)[0])
        shared = yardsticks(
            take(self.X, test),
            self.codes[train],
            self.codes[test],
            classes=self.classes,
            scorers=self.scorers,
            costs=self.costs,
        )
        trials = []
        for name, model in self.models.items():
            try:
                with config_context(**self.sklearn_config):
                    trials.append(self._run_trial(model, (train, test), seed, shared))
            except Exception as error:
                # Advice for the whole table replaces what `Tuned` gave for a part.
                advice = advice_for(model, self.X)
                notes = (
                    f"\n{advice}" if advice else " ".join(["", *getattr(error, "__notes__", [])])
                )
                raise ValueError(
                    f"The model {quote(name)} failed at training size {share}, repeat {repeat}: "
                    f"{error}{notes}"
                ) from error
        return trials

    def _run_trial(
        self, model: Estimator, rows: Split, seed: int, shared: dict[str, Yardstick]
    ) -> Trial:
        """Fit a fresh copy on the training rows alone, and test it on the others."""
        (train, test), classes, codes = rows, self.classes, self.codes
        with warnings.catch_warnings(record=True, action="always") as caught:
            # This kind is for a library's developers, and says nothing about the fit.
            warnings.simplefilter("ignore", DeprecationWarning)
            model = self._fresh_copy(model, train, seed)
            fit_params = groups_for_fit(model, None if self.groups is None else self.groups[train])
            X_train, X_test = divide(as_model_reads(model, self.X), rows, is_pairwise(model))
            start = time.perf_counter()
            model.fit(X_train, classes[codes[train]], **fit_params)
            seconds = time.perf_counter() - start
            predicted = label_index(classes).get_indexer(np.ravel(model.predict(X_test)))
        if (predicted < 0).any():
            raise ValueError("It predicts values that are not classes of y. Is it a classifier?")
        confusion = np.zeros((len(classes), len(classes)), dtype=int)
        np.add.at(confusion, (codes[test], predicted), 1)

        last = model[-1] if isinstance(model, Pipeline) else model
        counts = {("search", name): n for name, n in getattr(last, "warnings_", {}).items()}
        counts.update(Counter(("fit", warning.category.__name__) for warning in caught))

        require_scorable(model, self.scorers)
        scores = []
        for name, scorer in self.scorers.items():
            with warnings.catch_warnings(record=True, action="always") as caught:
                value = score_or_reason(model, scorer, X_test, classes[codes[test]], classes)
            reports = [f"{name}: {warning.category.__name__}" for warning in caught]
            if isinstance(value, str):
                reports.append(f"{name} is undefined: {value}")
            counts.update(Counter(("score", report) for report in reports))
            scores.append(np.nan if isinstance(value, str) else value)
        if self.costs is not None:
            scores.append(float((confusion * self.costs).sum() / len(test)))
        # The smallest type that holds them, because a study keeps thousands of trials.
        positions = np.array([test, codes[test], predicted], dtype=np.min_scalar_type(len(codes)))
        answers = Answers(positions, _probabilities(model, X_test, classes))

        # This repeat's seed is taken out again, so that equal settings are equal across repeats.
        settings = clone(getattr(last, "best_params_", {}), safe=False)
        _reseed(settings, seed, None)
        return Trial(
            confusion, seconds, settings, counts, tuple(scores), answers, shared, len(self.strata)
        )

    def _fresh_copy(self, model: Estimator, train: np.ndarray, seed: int) -> Estimator:
        """An unfitted copy that knows the seed, the classes, and which rows belong together."""
        model = tell_of_whole_table(clone(model), classes=self.classes)
        _reseed(model, None, seed)
        if self.positive is not None or self.costs is not None:
            # Ensembles give their members numbers in place of the labels, so they are not entered.
            passes_labels = Tuned | CalibratedClassifierCV | Pipeline
            for _, part in parts_of(model, enters=lambda part: isinstance(part, passes_labels)):
                if isinstance(part, Tuned):
                    part.scoring = part._scoring_for(self.classes, self.positive, self.costs)
        if self.together is not None:
            keep_groups_whole(model, self.together[train], self.codes[train], self.groups is None)
        return model


def _probabilities(model: Estimator, X: Data, classes: np.ndarray) -> np.ndarray | None:
    """A column per class, with 0 for one that the model never saw. None if it gives none."""
    try:
        with warnings.catch_warnings(action="ignore"):  # `predict` has given them already.
            return WithAllClasses(model, classes).predict_proba(X)
    except (AttributeError, NotImplementedError, ValueError):
        return None


def _reseed(thing: object, old: int | None, new: int | None) -> None:
    """Change each random_state of `old` to `new`, at any depth of model, grid or splitter."""
    for _, part in parts_of(thing):
        if isinstance(part, dict):
            for name, value in part.items():
                if str(name).rpartition("__")[2] != "random_state":
                    continue
                if np.iterable(value):
                    part[name] = [new if seed == old else seed for seed in value]
                elif value == old:
                    part[name] = new
        elif hasattr(part, "set_params"):
            if part.get_params(deep=False).get("random_state", "absent") == old:
                part.set_params(random_state=new)
        elif hasattr(part, "split") and getattr(part, "random_state", "absent") == old:
            part.random_state = new
