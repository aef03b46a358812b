"""Predictions for many kernels and widths from one fit."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.base import clone

from ...basics import Data, Settings
from ...belief import revise_in_logs
from ...naive_bayes import NaiveBayes, fits_clue_weights, log_likelihood_at_widths

SHARED = {"bandwidth", "kernel"}


def plan(model: NaiveBayes, settings: list[Settings]) -> Callable:
    return partial(sweep, model, settings)


def sweep(
    model: NaiveBayes, settings: list[Settings], X: Data, y: np.ndarray, X_test: Data
) -> list[np.ndarray]:
    """What `model` would predict for the test rows if it were fitted with each setting."""

    def with_setting(i: int) -> NaiveBayes:
        return clone(model).set_params(**clone(settings[i], safe=False))

    widths: list = [setting.get("bandwidth", model.bandwidth) for setting in settings]
    predictions: dict[int, np.ndarray] = {}
    by_kernel, fits_weights = defaultdict(list), fits_clue_weights(model)
    for i, setting in enumerate(settings):
        # Fitted weights depend on the width, so they cannot be shared.
        if widths[i] is None or fits_weights:
            predictions[i] = with_setting(i).fit(X, y).predict(X_test)
        else:
            by_kernel[setting.get("kernel", model.kernel)].append(i)
    if by_kernel:
        fitted = with_setting(min(map(min, by_kernel.values()))).fit(X, y)
        for kernel, members in by_kernel.items():
            predicted = _predict(fitted, X_test, kernel, [widths[i] for i in members])
            predictions.update(zip(members, predicted, strict=True))
    return [predictions[i] for i in range(len(settings))]


def _predict(model: NaiveBayes, X: Data, kernel: str, widths: list[float]) -> np.ndarray:
    """The predicted labels, as widths × rows."""
    learned = model._fitted
    for width in widths:
        replace(learned.families[0].options, kernel=kernel, bandwidth=width)  # Checks both.
    features, bandwidths = learned.read(X), np.array(widths, dtype=float)
    total = np.zeros((len(widths), len(learned.classes), len(features)))
    for family in learned.families:
        weights = learned.weights_of(family)
        total += log_likelihood_at_widths(family, features, weights, kernel, bandwidths)
    side_by_side = learned.with_prior(np.hstack(list(total)))
    return learned.decide(revise_in_logs(side_by_side)).reshape(len(widths), -1)
