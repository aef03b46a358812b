"""The table X, whatever form it comes in, read by column."""

import copy
from collections.abc import Callable, Hashable, Mapping
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from ..basics import Column, Data, Label, Labelled, Matrix, label_index, listing, quote, suggestion
from ..columns import converts_to_float


def dense(values: Matrix) -> np.ndarray:
    """A table with its zeros written out."""
    return values if isinstance(values, np.ndarray) else values.toarray()


def stored_cells(values: Matrix) -> np.ndarray:
    """A table's cells, without the zeros that a sparse one leaves out."""
    return values if isinstance(values, np.ndarray) else values.data


def require_single_values(column: pd.Series, name: Label) -> None:
    """Refuse cells that hold several values."""
    if column.dtype == object and not all(isinstance(cell, Hashable) for cell in column):
        raise TypeError(
            f"Column {quote(name)} holds lists or dicts. "
            "Each argument must be a string or a number. "
            f"If they are lists of words, join them with X[{quote(name)}].str.join(' ')."
        )


def is_word_list(cell: object) -> bool:
    """Whether a cell holds a text that has been cut into words already."""
    several = isinstance(cell, list | tuple | set | frozenset | np.ndarray)
    return several and all(isinstance(word, str) for word in cell)  # type: ignore[attr-defined]


def as_one_row(row: Labelled | Data) -> Data:
    """A single row as a table."""
    if isinstance(row, str):
        return [row]
    if isinstance(row, Mapping):
        row = pd.Series(list(row.values()), label_index(row), dtype=object)
    if isinstance(row, pd.Series):
        return row.to_frame().T
    if sparse.issparse(row):
        return sparse.coo_array(row).reshape(-1, np.shape(row)[-1])
    return [list(row)] if np.ndim(row) == 1 else row


class Features:
    """Dense data is kept as a DataFrame, and sparse data stays sparse."""

    # Which columns are read as all gaps, whatever they hold.
    hidden: np.ndarray | None = None

    def __init__(self, X: Data) -> None:
        self.labelled = isinstance(X, pd.DataFrame)
        self.is_texts = _is_texts(X)
        self.data = _as_column(X) if self.is_texts else _as_table(X)
        self.is_sparse = sparse.issparse(self.data)
        if not self.is_sparse:
            self.dtypes = (
                np.full(X.shape[1], X.dtype)  # Asking pandas is slow.
                if type(X) is np.ndarray and X.dtype.kind in "biuf"
                else self.data.dtypes.to_numpy()
            )
            zeros_left_out = (
                isinstance(t, pd.SparseDtype) and t.fill_value == 0 for t in self.dtypes
            )
            self.is_sparse = bool(self.data.size) and all(zeros_left_out)
        self.columns = (
            self.data.columns
            if self.labelled or self.is_texts
            else pd.RangeIndex(self.data.shape[1])
        )
        if self.is_sparse:
            self.data = sparse.csr_array(self.data.sparse.to_coo() if self.labelled else self.data)
            self.dtypes = np.broadcast_to(np.array(self.data.dtype), len(self.columns))
        if 0 in self.data.shape:
            lacking = "sample" if len(self) == 0 else "feature"
            raise ValueError(
                f"X is empty: it has 0 {lacking}(s) (shape={self.data.shape}) "
                "while a minimum of 1 is required."
            )
        if self.columns.has_duplicates:
            twice = self.columns[self.columns.duplicated()]
            raise ValueError(f"X has more than one column called {listing(twice)}. Rename one.")

    def __len__(self) -> int:
        return self.data.shape[0]

    def rows(self, keep: np.ndarray) -> Self:
        """The rows at these positions."""
        chosen = copy.copy(self)
        chosen.data = self.data[keep] if self.is_sparse else self.data.iloc[keep]
        return chosen

    def without(self, columns: np.ndarray) -> Self:
        """The same table, in which the columns of this mask are all gaps."""
        shown = copy.copy(self)
        shown.hidden = columns if columns.any() and not self.is_sparse else None
        return shown

    def matched(self, columns: pd.Index, by_label: bool) -> Self:
        """The columns that a model was fitted on, in its order."""
        matched = copy.copy(self)
        matched.columns = columns
        if by_label and self.labelled and not columns.equals(self.columns):
            positions = self.columns.get_indexer(columns)
            lacking = columns[positions < 0]
            if len(lacking):
                spare = self.columns.difference(columns, sort=False)
                hint = suggestion(lacking[0], spare) if len(spare) else ""
                raise ValueError(
                    f"X lacks the column {listing(lacking)}, which the model was fitted on. "
                    + (hint if hint.startswith("Did") else "If it is unknown, fill it with None.")
                )
            matched.data, matched.dtypes = self._select(positions), self.dtypes[positions]
        elif len(columns) != len(self.columns):
            raise ValueError(
                f"X has {len(self.columns)} features, but bayesnotes is expecting "
                f"{len(columns)} features as input: {listing(columns)}."
            )
        return matched

    def column(self, position: int) -> pd.Series:
        """One column as it is."""
        if self.is_sparse:
            return pd.Series(self.data[:, [position]].toarray().ravel())
        if self.hidden is not None and self.hidden[position]:
            return pd.Series(np.nan, self.data.index)
        return self.data.iloc[:, position]

    def levels(self, position: int) -> tuple[np.ndarray, list[Label]]:
        """One column's different values, and each row's place among them, or -1 for a gap."""
        codes, found = pd.factorize(self.column(position))
        if any(isinstance(value, float) and np.isinf(value) for value in found):
            name = quote(self.columns[position])
            raise ValueError(f"Column {name} holds an infinite value. Correct it, or make it NaN.")
        if found.dtype.kind == "f" and found.isin([0, 1]).all():
            found = found.astype(int)  # A gap makes pandas turn 0 and 1 into floats.
        return codes, found.tolist()

    def texts(self, position: int) -> list[str]:
        """One column as text, in which a gap is an empty text."""
        cells = self.column(position).to_numpy(dtype=object, na_value="")
        name = self.columns[position]
        return [cell if type(cell) is str else _as_text(cell, name) for cell in cells]

    def first_row(self) -> np.ndarray:
        """Its cells as they are."""
        return self.data[[0]].toarray()[0] if self.is_sparse else self.data.to_numpy(object)[0]

    def numbers(self, positions: np.ndarray, keep_sparse: bool = False) -> Matrix:
        """These columns as 64-bit floats, with NaN for a missing cell."""
        values = self.unchecked_numbers(positions, keep_sparse)
        if self.hidden is not None:
            values = np.where(self.hidden[positions], np.nan, dense(values))
        self.refuse(np.isinf, values, positions, "an infinite value. Correct it, or make it NaN")
        return values

    def unchecked_numbers(self, positions: np.ndarray, keep_sparse: bool = False) -> Matrix:
        """The same, but they may be infinite, and hidden ones may show."""
        data = self._select(positions)
        if self.is_sparse:
            values = data.astype(float, copy=False)
            values = values if keep_sparse else values.toarray()
        elif all(isinstance(t, np.dtype) and t.kind in "biuf" for t in set(self.dtypes[positions])):
            values = data.to_numpy(dtype=float)
        else:
            values = np.column_stack([self._floats(position) for position in positions])
        return values

    def refuse(
        self,
        test: Callable[[np.ndarray], np.ndarray],
        values: Matrix,
        positions: np.ndarray,
        problem: str,
    ) -> None:
        """Raise an error that names the first cell for which `test` is true.

        Where `problem` says {value}, the cell's value goes.
        """
        if not test(stored_cells(values)).any():
            return
        if isinstance(values, np.ndarray):
            i, j = np.argwhere(test(values))[0]
        else:
            cells = sparse.coo_array(values)
            i, j = np.transpose(cells.coords)[test(cells.data)][0]
        row, name = i if self.is_sparse else self.data.index[i], self.columns[positions[j]]
        problem = problem.replace("{value}", quote(values[i, j]).removesuffix(".0"))
        raise ValueError(f"Column {quote(name)}, row {quote(row)}, holds {problem}.")

    def _select(self, positions: np.ndarray) -> pd.DataFrame | sparse.csr_array:
        if np.array_equal(positions, np.arange(self.data.shape[1])):
            return self.data
        return self.data[:, positions] if self.is_sparse else self.data.iloc[:, positions]

    def _floats(self, position: int) -> np.ndarray:
        column = self.column(position)
        if column.dtype.kind in "biuf":
            return column.to_numpy(dtype=float, na_value=np.nan)
        require_single_values(column, self.columns[position])
        cells = column.to_numpy(dtype=object, na_value=np.nan)
        for row, cell in zip(column.index, cells, strict=True):
            if not converts_to_float(cell) and cell is not pd.NaT:
                name = quote(self.columns[position])
                raise ValueError(
                    f"Column {name} has to hold numbers, but row {quote(row)} holds {quote(cell)}. "
                    f"Convert it, or fit with distributions={{{name}: 'categorical'}}."
                )
        return np.where(pd.isna(cells), np.nan, cells).astype(float)


def _as_text(cell: object, column: Label) -> str:
    if is_word_list(cell):
        return " ".join(cell)  # type: ignore[arg-type]
    if isinstance(cell, bytes):
        return cell.decode()
    if not isinstance(cell, str) and np.iterable(cell):
        raise TypeError(f"Column {quote(column)} has to hold texts, but holds {quote(cell)}.")
    return str(cell)


def _is_texts(X: Data) -> bool:
    """Whether X is a plain list or Series of texts, perhaps with gaps."""
    if isinstance(X, str):
        raise TypeError(f"X is a single text. Put it in a list: [{quote(X)}].")
    if isinstance(X, np.ndarray | pd.Series):
        flat = X.ndim == 1 and X.dtype.kind in "OUT"
    else:
        flat = isinstance(X, list | tuple | pd.Index | pd.api.extensions.ExtensionArray)
    return flat and all(isinstance(c, str) or (pd.api.types.is_scalar(c) and pd.isna(c)) for c in X)


def _as_column(texts: Column) -> pd.DataFrame:
    column = texts if isinstance(texts, pd.Series) else pd.Series(texts, dtype=object)
    return column.to_frame(0 if column.name is None else column.name)


def _as_table(X: Data) -> pd.DataFrame | sparse.csr_array:
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, dict) and not sparse.issparse(X):
        raise TypeError("X is a dict. Make it a table first, with pd.DataFrame(X).")
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(object), np.nan)
    # A list as objects, so that one text column does not turn the numbers beside it into text.
    dtype = object if isinstance(X, list | tuple) else None
    cells: Matrix = X if sparse.issparse(X) else np.asarray(X, dtype=dtype)
    if cells.ndim == 1 and cells.dtype == object and len(cells) and is_word_list(cells[0]):
        raise ValueError(
            "X must be a table with rows of equal length, but it holds lists of words. "
            "If these are texts, join them: [' '.join(words) for words in X]."
        )
    if cells.ndim != 2:
        raise ValueError(
            f"X must be a table with rows of equal length, but its shape is {cells.shape}. "
            "Reshape your data: X[['name']] keeps one column a table, and X.iloc[[0]] one row."
        )
    if cells.dtype.kind == "c":
        raise ValueError("Complex data not supported: X has to hold real numbers.")
    if sparse.issparse(cells):
        return cells
    table = pd.DataFrame(cells, copy=False)
    return table.infer_objects() if cells.dtype == object else table
