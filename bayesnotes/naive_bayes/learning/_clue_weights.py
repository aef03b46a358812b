"""How many times each clue counts: as the user says, or as left-out rows show to be best.

For WeightedBayes, the same rows first choose a bell or intervals for each measurement.
"""

import warnings
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import optimize
from scipy.special import expit, log_softmax

from ...basics import Estimator, ZeroVarianceWarning, by_label, is_number, quote, require_known
from ...inputs import Features, Training
from ..families import Binned, Family, Gaussian, HeldGaussian
from ._learned import Learned
from ._left_out import LeftOut, clues_of, left_out_evidence
from ._plain_or_fast import count

# The prior on a weight is a bell around the best common weight. Its variance is that of a number
# which might lie anywhere from 0 to 1.
PRIOR_VARIANCE = 1 / 12
# A gain in the total log loss is the log of a Bayes factor. Up to a factor of 20, it may be luck.
LUCK = 3
# Intervals have more to learn and are coarser, so their total log loss has to be lower by this.
# It is a Bayes factor of about 7.
MARGIN = 2
CANDIDATES: list[type[Family]] = [HeldGaussian, Binned]


def asks_for_fitted_weights(clue_weights: object) -> bool:
    """Whether this value of the option asks for the weights to be found."""
    return isinstance(clue_weights, str) and clue_weights == "fitted"


def given_weights(model: Estimator, columns: pd.Index) -> np.ndarray | None:
    """The weight of each column, if the user has given any. A column left out counts once."""
    given = model.clue_weights
    if given is None or asks_for_fitted_weights(given):
        return None
    if is_number(given):
        return np.full(len(columns), _checked(given, "clue_weights"))
    if not isinstance(given, Mapping | pd.Series):
        raise ValueError(
            "clue_weights takes 'fitted', one number for all columns, or a dict such as "
            f"{{{quote(columns[0])}: 0.5}}, not {quote(given)}."
        )
    weights = np.ones(len(columns))
    for column, weight in (by_label(given, "clue_weights") if len(given) else {}).items():
        if column in columns or column not in model._whole_columns:
            require_known(column, columns, "column in clue_weights:")
            weights[columns.get_loc(column)] = _checked(weight, f"The weight of {quote(column)}")
    return weights


def _checked(weight: object, what: str) -> float:
    if not is_number(weight) or not 0 <= weight <= 1:
        raise ValueError(f"{what} is {quote(weight)}, but a clue counts between 0 and 1 times.")
    return float(weight)


def fit_weights(learned: Learned, features: Features, training: Training) -> Learned:
    """The model with the weights that its clues have earned."""
    clues = clues_of(learned.families, features)
    left_out = left_out_evidence(learned.families, clues, features, training)
    return replace(learned, clue_weights=_by_column(learned.families, clues, left_out))


def choose_and_weigh(learned: Learned, features: Features, training: Training) -> Learned:
    """Both candidates for every measurement are scored on the same left-out rows."""
    families: list[Family] = [
        family for family in learned.families if not isinstance(family, Gaussian)
    ]
    measured = [family for family in learned.families if isinstance(family, Gaussian)]
    candidates = [
        kind(family.positions, family.columns, family.classes, family.options)
        for kind in CANDIDATES
        for family in measured
    ]
    clues = clues_of(families + candidates, features)
    left_out = left_out_evidence(families + candidates, clues, features, training)

    for family in measured:
        *clues, of_bells, of_intervals = clues
        # The best of n useless columns gains about log n, and must not be picked for its luck.
        by_luck = left_out.loss_of_priors - np.log(len(of_bells))
        to_beat = _log_loss(left_out, of_bells).clip(max=by_luck)
        is_binned = _log_loss(left_out, of_intervals) + MARGIN < to_beat
        assert learned.automatic is not None
        is_binned &= learned.automatic[family.positions]
        for bell, intervals in zip(of_bells[is_binned], of_intervals[is_binned], strict=True):
            left_out.evidence[bell] = left_out.evidence[intervals]
        left_out.evidence = left_out.evidence[: of_intervals[0]]
        for kind, chosen in zip(CANDIDATES, [~is_binned, is_binned], strict=True):
            if chosen.any():
                families.append(_fitted(kind, family, chosen, features, training))
                clues.append(of_bells[chosen])

    by_column = _by_column(families, clues, left_out)
    families.sort(key=lambda family: family.positions[0])
    return replace(learned, families=families, clue_weights=by_column)


def _log_loss(left_out: LeftOut, clues: np.ndarray) -> np.ndarray:
    """The total for each of these clues, if it were the only one."""
    joints = (left_out.log_prior[:, None] + left_out.evidence[clue] for clue in clues)
    return np.array([-np.vdot(left_out.truth, log_softmax(joint, axis=0)) for joint in joints])


def _fitted(
    kind: type[Family], like: Family, chosen: np.ndarray, features: Features, training: Training
) -> Family:
    family = kind(like.positions[chosen], like.columns[chosen], like.classes, like.options)
    family.tallies = count(family, features, training)
    with warnings.catch_warnings(action="ignore", category=ZeroVarianceWarning):  # It was said.
        family.estimate(family.tallies)
    if kind is Binned:
        family.tallies = []  # No batch will follow, so the values need not be kept.
    return family


def _by_column(families: list[Family], clues: list[np.ndarray], left_out: LeftOut) -> np.ndarray:
    """Each column gets the weight of its clue."""
    positions = np.hstack([family.positions for family in families])
    return least_log_loss(left_out)[np.hstack(clues)[positions.argsort()]]


def least_log_loss(left_out: LeftOut) -> np.ndarray:
    """First the best weight for all clues alike, and then each clue's own, pulled towards that.

    Among many useless clues some look good by luck, so a clue has to earn its freedom.
    """
    set_of_clue = _sets_of_copies(left_out.evidence)
    # Copies of a clue share its weight equally.
    share = 1 / np.bincount(set_of_clue)[set_of_clue]
    together = replace(left_out, evidence=np.tensordot(share, left_out.evidence, 1)[None])
    [common], gain = _search(together, np.zeros(1, dtype=int), centre=1, variance=np.inf)

    one_of_each = np.unique(set_of_clue, return_index=True)[1]
    gains_alone = np.array([_gain_alone(left_out, clue) for clue in one_of_each])
    # Each pair of rows has judged one another, so luck counts twice. And the best of n useless
    # clues gains about log n.
    is_real = expit(gains_alone / 2 - np.log(len(one_of_each)) - LUCK)
    common *= expit(2 * (gain - LUCK))
    variance = PRIOR_VARIANCE * np.maximum(is_real, np.clip(2 * common, 1e-4, 1))
    return share * _search(left_out, set_of_clue, common, variance)[0][set_of_clue]


def _gain_alone(left_out: LeftOut, clue: int) -> float:
    """Roughly the log loss that a clue saves alone: slope² ÷ (2 × curvature), at weight 0."""
    prior, rows = np.exp(left_out.log_prior), left_out.truth.sum(axis=0)
    evidence = left_out.evidence[clue] - prior @ left_out.evidence[clue]
    slope, curvature = np.vdot(left_out.truth, evidence), prior @ evidence**2 @ rows
    return slope**2 / (2 * curvature) if slope > 0 else 0


def _sets_of_copies(evidence: np.ndarray) -> np.ndarray:
    """A number for each clue. Those that say the same in every row have the same."""
    by_clue = evidence.reshape(len(evidence), -1)
    # Copies have the same weighted sum, and with random weights no other clues do.
    sums = by_clue @ np.random.RandomState(0).uniform(1, 2, by_clue.shape[1])
    order = np.argsort(sums, kind="stable")
    starts_a_set = np.append(True, ~np.isclose(sums[order][1:], sums[order][:-1], 1e-9, 0))
    set_of_clue = np.empty_like(order)
    set_of_clue[order] = starts_a_set.cumsum() - 1
    return set_of_clue


def _search(
    left_out: LeftOut, set_of_clue: np.ndarray, centre: float, variance: np.ndarray | float
) -> tuple[np.ndarray, float]:
    """The sets' weights, from 0 to 1, with the least log loss + Σ (weight - centre)² / 2 variance.

    Also how much lower that is than the log loss of the priors alone.
    """
    by_clue, truth = left_out.evidence.reshape(len(set_of_clue), -1), left_out.truth
    copies, row_weights = np.bincount(set_of_clue), truth.sum(axis=0)
    total = row_weights.sum()

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_likelihood = ((weights / copies)[set_of_clue] @ by_clue).reshape(truth.shape)
        log_posterior = log_softmax(left_out.log_prior[:, None] + log_likelihood, axis=0)
        log_loss = -np.vdot(truth, log_posterior)
        slopes = by_clue @ (np.exp(log_posterior) * row_weights - truth).ravel()
        slope = np.bincount(set_of_clue, slopes) / copies + (weights - centre) / variance
        penalty = np.sum((weights - centre) ** 2 / variance) / 2
        return (log_loss + penalty) / total, slope / total

    # The loss has a single valley, so the search ends at the same place on every machine.
    found = optimize.minimize(
        loss_and_slope,
        np.full(len(copies), centre, dtype=float),
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(0, 1),
        options={"ftol": 1e-14, "gtol": 1e-9, "maxcor": 30, "maxls": 100},
    )
    return found.x, left_out.loss_of_priors - found.fun * total
