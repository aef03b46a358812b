"""What a classifier learns from the training rows, and how it revises a belief with it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...basics import Data, Label, RuledOutWarning, Stored, require_known, warn
from ...inputs import Features
from ..families import Family, Weights, log
from ._plain_or_fast import joint_over_total, log_likelihood

# Closer than this is a tie, so that float error never picks the winner.
TIE = 1e-10


@dataclass
class Learned(Stored):
    """A fitted naive Bayes. Its arrays have a row per class, and a column per row of X."""

    columns: pd.Index
    labelled: bool
    classes: np.ndarray
    priors: np.ndarray
    costs: np.ndarray | None
    families: list[Family]
    clue_weights: Weights
    notes: dict | None  # How the training file was written, for read_cases.

    # Only `partial_fit` needs the rest.
    sizes: np.ndarray | None  # The rows in each class, if they were kept.
    automatic: np.ndarray | None  # Which columns were left "auto".
    allowed: np.ndarray | None  # The only classes that may come, if they were listed.
    classes_weighing_under_one: frozenset[Label]
    warnings_on_predicting: tuple[str, ...]

    def log_joint(self, X: Data) -> np.ndarray:
        """The logarithm of prior × likelihood."""
        return self.with_prior(self.log_likelihood(X))

    def log_likelihood(self, X: Data) -> np.ndarray:
        """The sum over the families."""
        features = self.read(X)
        first, *others = (log_likelihood(f, features, self.weights_of(f)) for f in self.families)
        return sum(others, first)

    def with_prior(self, log_likelihood: np.ndarray) -> np.ndarray:
        """Add the log prior, in place. A row that rules out every class gets the prior alone."""
        log_prior = log(self.priors)[:, None]
        log_joint = np.ascontiguousarray(log_likelihood)
        log_joint += log_prior
        if log_joint[0].min() > -np.inf:  # A quick look: the first class is never ruled out.
            return log_joint
        ruled_out = log_joint.max(axis=0) == -np.inf
        if ruled_out.any():
            warn(
                f"Every class has a likelihood of 0 for {ruled_out.sum()} row(s), so the prior is "
                "used there. Zeros come from alpha=0, or from a kernel or distribution with ends. "
                "An alpha above 0, or a Gaussian, avoids them.",
                RuledOutWarning,
            )
            log_joint[:, ruled_out] = log_prior
        return log_joint

    def posterior(self, X: Data) -> np.ndarray:
        """Joint ÷ total."""
        return joint_over_total(self.log_joint(X))

    def decide(self, posterior: np.ndarray) -> np.ndarray:
        """The most probable class, or the cheapest on average. Of tied classes, the first."""
        if self.costs is None:
            best = posterior >= posterior.max(axis=0) * (1 - TIE)
        else:
            expected_cost = self.costs.T @ posterior
            best = expected_cost <= expected_cost.min(axis=0) * (1 + TIE)
        return self.classes[best.argmax(axis=0)]

    @property
    def named(self) -> bool:
        """Whether the columns have what scikit-learn calls feature names."""
        return self.labelled and self.columns.inferred_type == "string"

    def read(self, X: Data) -> Features:
        """The rows to predict. What a column with a weight of 0 holds is not looked at."""
        for message in self.warnings_on_predicting:
            warn(message)
        features = self.matched(X)
        return features if self.clue_weights is None else features.without(self.clue_weights == 0)

    def weights_of(self, family: Family) -> Weights:
        """How many times each of a family's columns counts."""
        return None if self.clue_weights is None else self.clue_weights[family.positions]

    def matched(self, X: Data) -> Features:
        """X with the training table's columns, in their order."""
        features = Features(X).matched(self.columns, by_label=self.labelled)
        if self.named and not features.labelled and not features.is_texts:
            warn("X does not have valid feature names, so its columns are matched by position.")
        return features

    def find(self, column: Label) -> tuple[Family, int]:
        """The family that holds a column, and the column's place in it."""
        require_known(column, self.columns, "column")
        family = next(family for family in self.families if column in family.columns)
        return family, family.columns.get_loc(column)
