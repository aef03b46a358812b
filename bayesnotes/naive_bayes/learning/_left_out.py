"""What each clue says about rows that its likelihoods were not counted from."""

import copy
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...inputs import TWO_ROWS, Features, Training, dense, equal_rows
from ..families import Family
from ._plain_or_fast import count, log_likelihood

MOST_FOLDS = 10
# A large table gets fewer folds, so that about this many rows are counted for all of them.
ROWS_COUNTED = 100_000
# So many left-out rows pin the weights down, and more would only take time.
ENOUGH_ROWS = 10_000
# Fewer rows are scored where their evidence would have more cells than this, of 8 bytes each.
MOST_CELLS, CELLS_AT_ONCE = 3 * 10**7, 10**6
# What a log likelihood of minus infinity counts as, beside the best class's. Else one impossible
# value would make the log loss infinite for every weight above 0.
IMPOSSIBLE = np.log(1e-15)
# A clue that is this wrong has lost its weight, and a lower number would only stall the search.
LOWEST = -1e6
# A clue may be wildly wrong about this many rows, or this share of them, without being blamed.
FEW_ROWS, FEW_SHARE = 2, 0.01
# The folds count only if they can judge the classes of this share of the rows.
LEAST_JUDGED = 0.8


@dataclass
class LeftOut:
    """`evidence` has log likelihoods as clues × classes × rows, less those of the best class."""

    evidence: np.ndarray
    log_prior: np.ndarray
    # How much each row counts, as classes × rows. It is 0 but for the row's own class.
    truth: np.ndarray

    @property
    def loss_of_priors(self) -> float:
        """The total log loss with no clue at all."""
        return -self.log_prior @ self.truth.sum(axis=1)


class Fold(NamedTuple):
    """Positions of rows, and how much each counts: first those to learn from, then to score."""

    kept: np.ndarray
    kept_weights: np.ndarray
    scored: np.ndarray
    scored_weights: np.ndarray


def clues_of(families: Sequence[Family], features: Features) -> list[np.ndarray]:
    """A number for each column of each family. Columns that are one clue have the same."""
    clues, start = [], 0
    for family in families:
        is_one = family.is_one_clue or features.is_sparse
        clues.append(start + np.arange(len(family.columns)) * (not is_one))
        start = clues[-1][-1] + 1
    return clues


def left_out_evidence(
    families: Sequence[Family], clues: list[np.ndarray], features: Features, training: Training
) -> LeftOut:
    """Score each fold with likelihoods from the other rows."""
    n_clues, n_classes = clues[-1][-1] + 1, len(training.classes)
    most_rows = max(min(ENOUGH_ROWS, MOST_CELLS // (n_clues * n_classes)), 1)
    folds = _folds(families, features, training, most_rows)
    is_left_out = bool(folds)
    if not is_left_out:  # The classes have no rows to spare, so the training rows have to judge.
        every = np.arange(len(features))
        folds = [Fold(every, training.weights, every[:most_rows], training.weights[:most_rows])]

    rows = np.hstack([fold.scored for fold in folds])
    evidence, start = np.zeros((n_clues, n_classes, len(rows))), 0
    for fold in folds:
        part = evidence[:, :, start : start + len(fold.scored)]
        _score_fold(families, clues, features, training, fold, part)
        start += len(fold.scored)
    codes, weights = training.codes[rows], np.hstack([fold.scored_weights for fold in folds])
    is_true = np.arange(n_classes)[:, None] == codes
    if is_left_out:
        _forgive_wild_rows(evidence, codes, weights)
        truth = is_true * weights
    else:
        # They always flatter. By Laplace's rule, after n right answers the next may still be wrong.
        truth = (is_true * weights.sum() + 2 / n_classes) / (weights.sum() + 2) * weights
    return LeftOut(evidence, np.log(training.sizes / training.sizes.sum()), truth)


def _folds(
    families: Sequence[Family], features: Features, training: Training, most_rows: int
) -> list[Fold]:
    """Shuffled cases are dealt out class by class. Copies are one case, and so is a group."""
    equal = equal_rows(features, training, any(family.holds == "text" for family in families))
    if training.groups is None:
        _, rows, weights, are_copies = equal
        unit_of_row = np.arange(len(rows))
        cases = np.where(are_copies, 1, np.floor(weights + 1e-9).clip(1)).astype(np.int64)
        # A copy is no further evidence about the weights.
        worth = np.where(are_copies, 1, weights)
    else:
        rows = np.argsort(equal.set_of_row, kind="stable")
        unit_of_row, weights = pd.factorize(training.groups[rows])[0], training.weights[rows]
        cases, worth = np.ones(unit_of_row.max() + 1, dtype=np.int64), weights
    codes = training.codes[rows]
    class_of_unit = np.zeros(len(cases), dtype=int)
    np.maximum.at(class_of_unit, unit_of_row, codes)
    shuffled = np.random.RandomState(0).permutation(len(cases))
    dealt = shuffled[np.argsort(class_of_unit[shuffled], kind="stable")]
    n_folds = min(np.clip(ROWS_COUNTED // len(rows), 2, MOST_FOLDS), cases.sum())
    # Case number i goes to fold i % n_folds, so rows that are equal by chance are spread out.
    ends = np.empty_like(cases)
    ends[dealt] = cases[dealt].cumsum()
    before = np.arange(1, n_folds + 1)[:, None]
    held = (ends - before) // n_folds - (ends - cases - before) // n_folds
    shares = (held / cases)[:, unit_of_row]

    kept = (1 - shares) * weights
    left = np.array([np.bincount(codes, one, len(training.classes)) for one in kept])
    # With one row left, a class has no spread of its own, and would be judged by a stand-in.
    fewest = TWO_ROWS if families[0].options.variance == "own" else TWO_ROWS / 2
    shares *= (left >= fewest)[:, codes]
    if shares.sum(axis=0) @ weights < LEAST_JUDGED * weights.sum():
        return []
    return [
        Fold(rows[to_count > 0], to_count[to_count > 0], rows[to_score > 0], to_score[to_score > 0])
        for to_count, to_score in zip(kept, _thinned(shares * worth, codes, most_rows), strict=True)
        if to_score.any()
    ]


def _thinned(weights: np.ndarray, codes: np.ndarray, most_rows: int) -> np.ndarray:
    """An even sample of folds × rows, with as many from each class, each standing for the rest."""
    folds, rows = np.nonzero(weights)
    if len(rows) <= most_rows:
        return weights
    order = np.random.RandomState(0).permutation(len(rows))
    folds, rows = folds[order], rows[order]
    own, sizes = weights[folds, rows], np.bincount(codes, weights.sum(axis=0))
    chance = (own / sizes[codes[rows]] * most_rows / np.count_nonzero(sizes)).clip(max=1)
    taken = np.diff(np.floor(chance.cumsum() + 0.5), prepend=0) > 0
    thinned = np.zeros_like(weights)
    thinned[folds[taken], rows[taken]] = (own / chance)[taken]
    return thinned * own[taken].sum() / thinned.sum()


def _score_fold(
    families: Sequence[Family],
    clues: list[np.ndarray],
    features: Features,
    training: Training,
    fold: Fold,
    evidence: np.ndarray,
) -> None:
    """Fill in this fold's part of the evidence."""
    to_count = features.rows(fold.kept)
    their_training = Training(training.classes, training.codes[fold.kept], fold.kept_weights)
    for family, own in zip(map(copy.copy, families), clues, strict=True):
        family.options = replace(family.options, zero_variance="pool")
        # What matters has been said about the whole table. A fold's troubles are its own.
        with warnings.catch_warnings(action="ignore"):
            try:
                family.tallies = count(family, to_count, their_training)
                family.estimate(family.tallies)
            except ValueError:
                continue  # So few rows have no words, say. Then these columns are no clue here.
            step = 1 + CELLS_AT_ONCE // ((own[-1] - own[0] + 1) * len(training.classes))
            for start in range(0, len(fold.scored), step):
                terms = _terms(family, own, features.rows(fold.scored[start : start + step]))
                evidence[own[0] : own[-1] + 1, :, start : start + step] = _against_the_best(terms)


def _terms(family: Family, clues: np.ndarray, rows: Features) -> np.ndarray:
    """Log likelihoods as clues × classes × rows."""
    if clues[0] == clues[-1]:
        return log_likelihood(family, rows)[None]
    if family.has_bandwidth:  # Only a sum has a fast path, so each column is one.
        return np.array([log_likelihood(family, rows, 1.0 * (clues == clue)) for clue in clues])
    return family.terms(dense(family.read(rows))).transpose(2, 0, 1)


def _against_the_best(terms: np.ndarray) -> np.ndarray:
    """Taking the same from every class changes no posterior, and removes the columns' units."""
    best = terms.max(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        evidence = np.where(terms == -np.inf, IMPOSSIBLE, np.maximum(terms - best, LOWEST))
    return np.where(best == -np.inf, 0, evidence)


def _forgive_wild_rows(evidence: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> None:
    """A typing error, or a tiny class's narrow bell, must not cost a good clue its weight.

    A mistake is wild if it is far worse than all but a few of the clue's mistakes, than the lead
    that the clue usually gives, and than odds of n² to 1. It then counts as just short of wild.
    """
    rows, total = np.arange(len(codes)), weights.sum()
    few, odds = max(FEW_ROWS, FEW_SHARE * total), -2 * np.log(max(total, 10))
    for clue in np.flatnonzero(evidence[:, codes, rows].min(axis=1) < odds):
        for_the_truth, runner_up = evidence[clue, codes, rows], np.sort(evidence[clue], axis=0)[-2]
        worst_first = np.argsort(for_the_truth)
        next_worst = for_the_truth[worst_first][np.argmax(weights[worst_first].cumsum() > few)]
        usual_lead = np.quantile(runner_up, 0.5, weights=weights, method="inverted_cdf")
        evidence[clue, codes, rows] = for_the_truth.clip(min(3 * next_worst, 3 * usual_lead, odds))
