"""Scoring several models on the same splits."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from ..basics import (
    Column,
    Data,
    Estimator,
    Label,
    Labelled,
    encode_labels,
    label_index,
    listing,
    quote,
    require_same_order,
    whole_number,
)
from ..display import with_progress
from ..inputs import number_copies, read_costs, refuse_identifiers
from ._results import Results, Rows
from ._scoring import Scorings, is_share, read_scoring
from ._splits import as_reported, as_rows, read_groups, training_rows
from ._trial import Experiment
from ._views import ACCURACY, COST, Score


def compare(
    models: Mapping[Any, Estimator],
    X: Data,
    y: Column,
    train_sizes: Iterable[float] | float = (0.7,),
    repeats: int = 50,
    seed: int = 0,
    stratify: bool = True,
    n_jobs: int | None = None,
    *,
    scoring: Scorings = None,
    groups: Column | None = None,
    positive: Label = None,
    costs: Labelled | None = None,
) -> Results:
    """Fit every model on the same random training rows, and test it on the rest, many times.

    Each fit is a fresh copy that sees the training rows only. Put scaling in a pipeline and
    tuning in `Tuned`, and that holds for them too. Warnings are counted in the results. If a
    model fails on categories, gaps or texts, the error has the recipe to paste.

    A row and its copies stay on one side of every split, whatever their classes, and the results
    count the copies. Equal rows are copies if they hold a text, or if over twice as many rows have
    a twin as would if each column were shuffled within its class. So rows that are equal by
    chance, as in a table of a few categories, are split like any others. Your own `groups`, or a
    splitter as a model's `cv`, take the place of this rule.

    A column that numbers the rows class by class is refused, unless a model declares its kind.

    Parameters
    ----------
    models : dict
        scikit-learn classifiers, by name.
    X, y
        The features and the class labels.
    train_sizes : list of float
        Shares of the rows to train on, each rounded to the nearest number of rows that whole sets
        of copies allow.
    repeats : int
        Splits for each size.
    seed : int
        Fixes the splits, and the `random_state` of any model that has none.
    stratify : bool
        Give each class its fair share of the training rows, and at least one. A class that is due
        less than one test row is tested in that share of the splits. The results name any class
        that was never tested.
    n_jobs : int, optional
        Worker processes, as in joblib; -1 uses all cores. It never changes the scores.
        With joblib's threading backend, the splits take turns.
    scoring : str, scorer, list or dict, optional
        Scores to take besides the accuracy: scikit-learn's names, such as "roc_auc", or scorers
        from `make_scorer`. A dict names them. Higher is always better, so a loss among these is
        negative. A class that the training rows lack has probability 0. A score that a split
        cannot give is NaN in `scores`, with its reason in `warnings`. Scores that rank the rows,
        such as "roc_auc", use `predict_log_proba` where probabilities round to 0 or 1.
    groups : column, optional
        Whose row each one is, such as the patient. A group is never divided between training and
        testing, nor between the folds of `Tuned` or of another classifier with a `cv`. Training
        sizes and `stratify` then count groups, and a group with several classes counts as the
        rarest of them. A Series with the row labels of X is matched by label.
    positive : label, optional
        The class that "recall", "precision", "f1" and their like look for, also in the `scoring`
        of a `Tuned` model. It may be left out if that class is 1 or True.
    costs : dict, optional
        {true class: {predicted class: cost}}, as in `NaiveBayes`: an error left out costs 1. It
        adds the score "cost", the mean per test row, for which lower is better. It changes no
        model's decisions. For that, give the costs to the model too, as in `NaiveBayes(costs=)`.
        A `Tuned` with `scoring="cost"` tunes these costs, if its model has none of its own.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> results = bn.compare({"bayes": bn.NaiveBayes()}, X, y, train_sizes=[0.3, 0.7], repeats=5)
    >>> list(results.scores), len(results.scores)
    (['model', 'train_size', 'repeat', 'accuracy', 'fit_seconds'], 10)
    >>> results = bn.compare({"bayes": bn.NaiveBayes()}, X, y, repeats=5, scoring="neg_log_loss")
    >>> bool(results.summary(score="neg_log_loss")["max"].item() < 0)
    True
    """
    _check_models(models)
    repeats, seed = whole_number(repeats, "repeats", 1), whole_number(seed, "seed", most=2**32 - 1)
    require_same_order(X, y, "y")
    X = as_rows(X)
    classes, codes = encode_labels(y, np.shape(X)[0])
    if len(classes) < 2:
        raise ValueError(f"y has only one class, {listing(classes)}. A comparison needs two.")
    refuse_identifiers(X, codes, models.values())
    scorers = read_scoring(scoring, classes, positive, has_costs=costs is not None)
    if costs is not None and COST.name in scorers:
        raise ValueError("costs adds the score 'cost'. Give the one in scoring another name.")
    experiment = Experiment(
        models=dict(models),
        X=X,
        classes=classes,
        codes=codes,
        groups=None if groups is None else read_groups(groups, X),
        copies=number_copies(X, codes) if groups is None else None,
        scorers=scorers,
        positive=positive,
        costs=read_costs(costs, classes, ()),
        seed=seed,
        stratify=stratify,
    )
    scores = [ACCURACY]
    scores += [Score(name, f"Test {name}", is_share(one)) for name, one in scorers.items()]
    if costs is not None:
        scores.append(COST)
    rows = Rows(
        labels=X.index if isinstance(X, pd.DataFrame | pd.Series) else pd.RangeIndex(len(codes)),
        classes=label_index(classes),
        unit="rows" if groups is None else "groups",
        n_copies=0 if experiment.copies is None else len(codes) - len(experiment.strata),
    )

    sizes = _training_sizes(train_sizes, experiment, rows.unit)
    plan = [(as_reported(share), n, r) for share, n in sizes.items() for r in range(repeats)]
    # Threads share Python's record of warnings, so the trials would count each other's.
    in_threads = getattr(get_active_backend()[0], "uses_threads", False)
    workers = Parallel(1 if in_threads else n_jobs, return_as="generator")
    tasks = (delayed(experiment.run_split)(*task) for task in plan)
    done = list(with_progress(workers(tasks), len(plan)))

    names = [(name, share, repeat) for name in models for share, _, repeat in plan]
    fits = pd.DataFrame(names, columns=["model", "train_size", "repeat"])
    return Results(fits, [trials[m] for m in range(len(models)) for trials in done], scores, rows)


def _training_sizes(
    train_sizes: Iterable[float] | float, experiment: Experiment, unit: str
) -> dict[float, int]:
    """For each training share, its number of rows or groups."""
    shares = list(train_sizes) if isinstance(train_sizes, Iterable) else [train_sizes]
    n_units, n_classes = len(experiment.strata), experiment.strata.max() + 1
    if experiment.copies is not None:
        if n_units <= n_classes:
            raise ValueError(
                f"X holds only {n_units} different row(s) and their copies, so no new row is "
                "left to test on."
            )
        n_units = len(experiment.copies)
    sizes = {s: training_rows(s, n_units, n_classes, experiment.stratify, unit) for s in shares}
    if not sizes or len(sizes) < len(shares):
        raise ValueError(f"train_sizes needs one or more different shares, not {shares}.")
    return sizes


def _check_models(models: object) -> None:
    if not isinstance(models, Mapping) or not models or None in models:
        raise ValueError("Give the models as a dict by name, such as {'bayes': bn.NaiveBayes()}.")
    for key, model in models.items():
        methods = all(hasattr(model, name) for name in ("fit", "predict", "get_params"))
        if not methods or isinstance(model, type):
            raise TypeError(
                f"The model {quote(key)} is {model!r}, but has to be a scikit-learn "
                "classifier, such as bn.NaiveBayes() with its brackets."
            )
