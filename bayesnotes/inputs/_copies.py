"""Which rows are equal, and whether they are copies of one case or equal by chance.

A model that has learned a row knows its copy by heart, so copies stay on one side of any split.
Rows that are equal by chance, as in a table with few columns of categories, are different cases.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.util import hash_array, hash_pandas_object
from scipy import sparse

from ..basics import Data
from ..columns import is_prose
from ._features import Features
from ._training import TWO_ROWS, Training

# A sparse table that is wider than this is taken for word counts, and so for texts.
MOST_SPARSE_COLUMNS = 200
# More equal rows than both of these are a common kind of case, whatever the other rows are.
MOST_COPIES, MOST_SHARE_OF_CLASS = 10, 0.1


class EqualRows(NamedTuple):
    """Sets of rows that are equal in every column and in their class.

    The sets are numbered by what they hold. So the order of the rows plays no part, nor do the
    units, nor whether a row is repeated or has a weight. Nor does the order of the columns, unless
    two of them have equally many of each value in every class.
    """

    set_of_row: np.ndarray
    first_rows: np.ndarray
    sizes: np.ndarray
    are_copies: np.ndarray


def equal_rows(features: Features, training: Training, has_text: bool) -> EqualRows:
    """Equal rows are copies if they hold a text, or if far more have a twin than chance allows."""
    if features.is_sparse and len(features.columns) > MOST_SPARSE_COLUMNS:
        # With random factors, different rows have different sums.
        factors = np.random.RandomState(0).uniform(1, 2, len(features.columns))
        cells = features.data.astype(float)
        cells.data[np.isnan(cells.data)] = np.pi  # A gap would make any row's sum a gap.
        columns, has_text = [_ranks(pd.Series(cells @ factors))], True
    else:
        columns = _different_columns(features, training)
    set_of_row = _ranks(pd.Series(training.codes))
    for ranks in columns:
        if set_of_row.max() + 1 == len(set_of_row):
            break
        set_of_row = _ranks(pd.Series(set_of_row.astype(np.int64) * len(ranks) + ranks))
    sizes = np.bincount(set_of_row, training.weights)
    first_rows = np.empty(len(sizes), dtype=int)
    first_rows[set_of_row[::-1]] = np.arange(len(set_of_row))[::-1]

    has_twin = sizes >= TWO_ROWS
    if has_twin.any() and not has_text:
        by_chance = training.weights @ _chance_of_a_twin(columns, training)
        class_sizes = training.sizes[training.codes[first_rows]]
        has_twin &= sizes <= np.maximum(MOST_COPIES, MOST_SHARE_OF_CLASS * class_sizes)
        # Twice as many as chance allows, and by more than luck.
        has_twin &= sizes[sizes >= TWO_ROWS].sum() > 2 * by_chance + 4 * np.sqrt(by_chance)
    return EqualRows(set_of_row, first_rows, sizes, has_twin)


def number_copies(X: Data, codes: np.ndarray) -> np.ndarray | None:
    """A number for each row of any X, which it shares with its copies. None if there are none.

    The classes help to tell copies from chance. But a copy that was given another class is still
    a copy: a model that had learned the one would be sure to get the other wrong.
    """
    has_text, is_blank = False, np.zeros(len(codes), dtype=bool)
    if not sparse.issparse(X):
        table = pd.DataFrame(X.reshape(len(X), -1) if isinstance(X, np.ndarray) else X)
        if table.empty or _all_rows_differ(table):
            return None
        declared = getattr(X, "attrs", {}).get("text", [])  # read_dataset leaves this note.
        has_text = table.columns.isin(declared).any() or _holds_text(table, np.ndim(X) == 1)
        is_blank = table.isna().all(axis=1).to_numpy()  # Nothing shows these to be one case.
        X = table.set_axis(range(table.shape[1]), axis=1)
    features, ones = Features(X), np.ones(len(codes))
    in_class, in_table = (
        equal_rows(features, Training(np.unique(own), own, ones), has_text)
        for own in (codes, np.zeros_like(codes))
    )
    by_chance = (in_class.sizes >= TWO_ROWS).any() and not in_class.are_copies.any()
    sets = in_table.set_of_row
    is_copy = in_table.are_copies[sets] & ~is_blank
    if by_chance or not is_copy.any():
        return None
    return pd.factorize(np.where(is_copy, sets, -1 - np.arange(len(sets))))[0]


def _all_rows_differ(table: pd.DataFrame) -> bool:
    """A quick look by hashes. Numbers are hashed all at once, since pandas goes by column."""
    if not all(isinstance(t, np.dtype) and t.kind in "biuf" for t in set(table.dtypes)):
        return hash_pandas_object(table, index=False, categorize=False).is_unique
    by_column = hash_array(table.to_numpy(float).T.ravel()).reshape(-1, len(table))
    hashes = np.arange(1, 2 * len(by_column), 2, dtype=np.uint64) @ by_column
    return len(pd.unique(hashes)) == len(table)


def _holds_text(table: pd.DataFrame, is_list: bool) -> bool:
    """Whoever gives a plain list means texts, even if they have only two words."""
    cells = (column.dropna() for _, column in table.items() if column.dtype.kind == "O")
    counts = (column.astype(str).value_counts() for column in cells)
    return any(is_prose(own, 2) if is_list else is_prose(own) for own in counts)


def _ranks(column: pd.Series) -> np.ndarray:
    """Each cell's place among the column's different values. A gap is a value too."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return np.unique(column.to_numpy(), return_inverse=True)[1].astype(np.int32)
    return pd.factorize(column.astype(str), sort=True)[0].astype(np.int32)


def _different_columns(features: Features, training: Training) -> list[np.ndarray]:
    """The columns' ranks, in an order that their names and places have no part in."""
    every = (_ranks(features.column(j)) for j in range(len(features.columns)))
    different = {(ranks - ranks.min()).tobytes(): None for ranks in every}
    by_class = training.weights * np.sqrt(training.codes + 2)
    columns = [np.frombuffer(ranks, np.int32) for ranks in different]
    return sorted(columns, key=lambda ranks: (-ranks.max(), np.float32(by_class @ ranks**0.5)))


def _with_flags_joined(columns: list[np.ndarray]) -> list[np.ndarray]:
    """Flags that are never on together are one column of categories, as before one-hot encoding."""
    joined: list[np.ndarray] = []
    for flag in (ranks for ranks in columns if ranks.max() == 1):
        on = np.flatnonzero(flag)
        levels = next((levels for levels in joined if not levels[on].any()), None)
        if levels is None:
            joined.append(flag.copy())
        else:
            levels[on] = levels.max() + 1
    return [ranks for ranks in columns if ranks.max() != 1] + joined


def _chance_of_a_twin(columns: list[np.ndarray], training: Training) -> np.ndarray:
    """For each row, if the other rows of its class had each column shuffled among them."""
    others = np.maximum(training.sizes[training.codes] - 1, 1e-9)
    twins = others.copy()
    for ranks in _with_flags_joined(columns):
        alike = pd.factorize(training.codes * len(ranks) + ranks)[0]
        twins *= ((np.bincount(alike, training.weights)[alike] - 1) / others).clip(0)
    return 1 - np.exp(-twins)
