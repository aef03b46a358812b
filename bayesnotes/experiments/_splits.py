"""Seeded splits into training and test rows, and folds for cross-validation.

Rows that belong together, such as one patient's, are a group, and stay on one side of every split.
"""

import warnings
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import TypeAlias, cast

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.constants import golden
from sklearn import get_config
from sklearn.base import is_classifier
from sklearn.model_selection import BaseCrossValidator, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from ..basics import (
    Column,
    Data,
    Estimator,
    Matrix,
    Settings,
    Stored,
    exact_fraction,
    number_groups,
    parts_of,
    warn,
)
from ..display import round_half_up
from ..inputs import number_copies
from ..naive_bayes import fits_clue_weights

Split: TypeAlias = tuple[np.ndarray, np.ndarray]
Folding: TypeAlias = int | BaseCrossValidator | Iterable[Split]


def as_rows(X: Data) -> Data:
    """X in a form whose rows `take` can pick."""
    if isinstance(X, pd.DataFrame | pd.Series | np.ndarray):
        return X
    if sparse.issparse(X):
        return cast(sparse.sparray, X).tocsr()
    rows = np.asarray(X)
    if rows.ndim == 0:
        raise TypeError(f"X has to be a table, such as a DataFrame, not {type(X).__name__}.")
    # Numbers beside text have to stay numbers.
    return np.array(X, dtype=object) if rows.dtype.kind == "U" else rows


def take(X: Data, rows: np.ndarray) -> Data:
    """The rows at these positions."""
    if isinstance(X, Sequence):
        return [X[i] for i in rows]
    return X.iloc[rows] if isinstance(X, pd.DataFrame | pd.Series) else X[rows]


def is_pairwise(model: Estimator) -> bool:
    """Whether the model's X compares rows with rows, as a precomputed kernel does."""
    return hasattr(model, "__sklearn_tags__") and get_tags(model).input_tags.pairwise


def divide(X: Data, rows: Split, pairwise: bool) -> tuple[Data, Data]:
    """The training and the test part of X. A pairwise X keeps the training rows' columns only."""
    if pairwise:
        if np.shape(X) != (np.shape(X)[0],) * 2:
            raise ValueError(f"A precomputed X needs a column for each row, not {np.shape(X)}.")
        X = X.iloc[:, rows[0]] if isinstance(X, pd.DataFrame) else cast(Matrix, X)[:, rows[0]]
    return take(X, rows[0]), take(X, rows[1])


def as_reported(share: float) -> float:
    """A training share without float error: np.arange's 0.30000000000000004 is 0.3."""
    return round(float(share), 12)


def training_rows(
    share: float, n_rows: int, n_classes: int, stratify: bool, unit: str = "rows"
) -> int:
    """The number of rows (or groups) that a training share comes to, rounded to the nearest."""
    if not isinstance(share, Real) or not 0 < float(share) < 1:
        raise ValueError(
            f"A training size is a share between 0 and 1, such as 0.7 for 70%, not {share!r}."
        )
    n_train = int(round_half_up(exact_fraction(share) * n_rows, 0))
    fewest = max(n_classes, 2) if stratify else 2
    if not fewest <= n_train < n_rows:
        raise ValueError(
            f"The training size {share} gives {n_train} of {n_rows} {unit} for training and "
            f"{n_rows - n_train} for testing. Training needs at least {fewest}, and testing 1."
        )
    return n_train


def split(
    codes: np.ndarray,
    n_train: int,
    seed: int,
    repeat: int,
    stratify: bool,
    sizes: np.ndarray | None = None,
) -> Split:
    """One repeat's split. It does not depend on which other sizes or repeats are run.

    With `sizes`, it divides sets of so many rows each, and `n_train` still counts rows.
    """
    # RandomState, unlike numpy's newer generators, promises the same stream in every version.
    order = np.random.RandomState([seed, repeat]).permutation(len(codes))
    codes = codes[order] if stratify else np.zeros_like(codes)
    sizes = np.ones_like(order) if sizes is None else sizes[order]
    # Steps of the golden ratio spread any number of repeats evenly between 0 and 1.
    turn = (np.random.RandomState(seed).uniform() + repeat * golden) % 1

    totals = np.bincount(codes, sizes).astype(int)
    is_rare = (totals > 1) & (totals * (totals.sum() - n_train) < totals.sum())
    quotas = _quotas_in_turn(totals, n_train, turn) if is_rare.any() else _quotas(totals, n_train)
    chosen = np.zeros(len(codes), dtype=bool)
    for k, quota in enumerate(quotas):
        chosen[codes == k] = _fill(sizes[codes == k], quota, turn)
    if chosen.all() and n_train < totals.sum():  # Whole sets have left nothing to test.
        chosen[np.flatnonzero(np.bincount(codes)[codes] > 1)[-1]] = False
    return order[chosen], order[~chosen]


def _fill(sizes: np.ndarray, quota: int, turn: float) -> np.ndarray:
    """Take each set that still fits. If a third of one more fits, take it every third turn."""
    taken = sizes.cumsum() <= quota
    room = quota - sizes[taken].sum()
    for i in np.flatnonzero(~taken & (sizes <= room)):
        if sizes[i] <= room:
            taken[i], room = True, room - sizes[i]
    spare = np.argmin(taken)
    taken[spare] |= room > turn * sizes[spare] or not taken.any()
    return taken


def _quotas_in_turn(sizes: np.ndarray, n_train: int, turn: float) -> np.ndarray:
    """Shares that are fair on average, for when a class is due less than one test row.

    A class that is due 0.4 test rows gets one in 40% of the turns. Each keeps a training row.
    """
    fair, is_least = sizes * n_train / sizes.sum(), np.zeros(len(sizes), dtype=bool)
    while (fair < 1 - 1e-9).any():
        is_least |= fair < 1
        fair = np.where(is_least, 1, sizes * (n_train - is_least.sum()) / sizes[~is_least].sum())
    return np.diff(np.floor(fair.cumsum().round(9) + turn), prepend=0).astype(int)


def _quotas(sizes: np.ndarray, n_train: int) -> np.ndarray:
    """Each class's fair share of the training rows, and at least one. Ties go to the first."""
    fair = sizes * n_train / sizes.sum()
    quotas = np.maximum(np.floor(fair), 1).astype(int)
    while quotas.sum() < n_train:
        quotas[np.argmax(fair - quotas)] += 1
    while quotas.sum() > n_train:
        quotas[np.argmax(np.where(quotas > 1, quotas - fair, -np.inf))] -= 1
    return quotas


def folds(
    cv: Folding, X: Data, y: np.ndarray | None, codes: np.ndarray | None, groups: Column | None
) -> list[Split]:
    """The folds that GridSearchCV would use, also where classes have fewer rows than folds."""
    if codes is None:
        return list(check_cv(cv).split(X, y, groups))
    if isinstance(cv, int | np.integer) and len(codes) > 1 and cv > max(*np.bincount(codes), 1):
        # scikit-learn refuses more folds than any class has rows. Deal the rows out like cards.
        fold = np.argsort(np.argsort(codes, kind="stable")) % cv
        return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in np.unique(fold)]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class|The number of unique classes")
        return list(check_cv(cv, codes, classifier=True).split(X, codes, groups))


def read_groups(groups: Column, X: Data) -> np.ndarray:
    """Each row's group as a number. There have to be enough of them to split."""
    codes = number_groups(groups, X)
    if not codes.any():
        raise ValueError("All the rows are in one group, so no group is left to test on.")
    return codes


def strata(groups: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """A number for each group's class. A group with several counts as the rarest of them."""
    rare_first = np.argsort(np.bincount(codes), kind="stable")
    rarest = np.full(groups.max() + 1, len(rare_first))
    np.minimum.at(rarest, groups, np.argsort(rare_first)[codes])
    return np.unique(rare_first[rarest], return_inverse=True)[1]


def rows_of(groups: np.ndarray, chosen: Split) -> Split:
    """A split of the groups as a split of their rows, which follow the order of the groups."""

    def rows(side: np.ndarray) -> np.ndarray:
        places = np.full(groups.max() + 1, -1)
        places[side] = np.arange(len(side))
        inside = np.flatnonzero(places[groups] >= 0)
        return inside[np.argsort(places[groups[inside]], kind="stable")]

    return rows(chosen[0]), rows(chosen[1])


def group_folds(cv: Folding, groups: np.ndarray, codes: np.ndarray) -> list[Split]:
    """Folds of whole groups: `cv` divides the groups as it would divide rows."""
    groups = pd.factorize(groups)[0]
    classes = strata(groups, codes)
    each = np.arange(len(classes))
    # A splitter that takes no groups warns if it is given any.
    own_groups = each if "Group" in type(cv).__name__ else None
    by_group = folds(cv, each[:, None], classes, classes, own_groups)
    return [rows_of(groups, fold) for fold in by_group]


def fair_folds(
    cv: Folding, X: Data, y: np.ndarray | None, codes: np.ndarray | None, groups: Column | None
) -> list[Split]:
    """A number of folds keeps the groups whole, or else the copies. A splitter decides itself."""
    if isinstance(cv, Integral):
        classes = np.zeros(np.shape(X)[0], dtype=int) if codes is None else codes
        together = number_copies(X, classes) if groups is None else read_groups(groups, X)
        if together is not None and together.any():
            return group_folds(cv, together, classes)
    return folds(cv, X, y, codes, groups)


def keep_groups_whole(
    model: Estimator, groups: np.ndarray, codes: np.ndarray, are_copies: bool = False
) -> None:
    """Give a model that cross-validates its training rows folds of whole groups.

    Nobody asked for groups of copies, so those leave a splitter as it is.
    """
    # Every step of a plain pipeline sees the same rows.
    for _, step in parts_of(model, enters=lambda part: type(part) is Pipeline):
        if type(step) is Pipeline or not hasattr(step, "get_params"):
            continue
        for name, cv in step.get_params().items():
            cv = 5 if cv is None else cv
            can_regroup = isinstance(cv, Integral) or (
                hasattr(cv, "get_n_splits") and not are_copies
            )
            if name == "cv" and can_regroup and is_classifier(step):
                step.set_params(cv=group_folds(cv, groups, codes))
            elif name.rpartition("__")[2] == "cv" and can_regroup and not are_copies:
                warn(
                    f"The folds of {name} in {type(step).__name__} ignore the groups.",
                    GroupsIgnored,
                )


def groups_for_fit(model: Estimator, groups: np.ndarray | None) -> Settings:
    """The arguments of `model.fit` that take the groups to the folds that fit clue weights."""
    if groups is None or not fits_clue_weights(model):
        return {}
    # Of this package's models, the classifiers use the groups and Tuned passes them on.
    if isinstance(model, Stored) and has_fit_parameter(model, "groups"):
        return {"groups": groups}
    # With metadata routing, a pipeline refuses arguments that are addressed to a step.
    if type(model) is Pipeline and not get_config()["enable_metadata_routing"]:
        return {
            f"{name}__{argument}": value
            for name, step in model.steps
            for argument, value in groups_for_fit(step, groups).items()
        }
    warn(
        f"The folds that fit the clue weights in {type(model).__name__} ignore the groups.",
        GroupsIgnored,
    )
    return {}


class GroupsIgnored(UserWarning):
    """Folds deep inside a model cut through groups. Its test rows are still of other groups."""
