"""Choosing a family of distributions for each column: as it was declared, or by what it holds."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer

from ...basics import (
    Estimator,
    IdentifierWarning,
    Label,
    by_label,
    label_index,
    listing,
    quote,
    require_known,
    warn,
)
from ...columns import converts_to_float, find_words, is_prose, what_it_holds, why_identifiers
from ...inputs import Features, require_single_values
from ..families import FAMILIES, WRAPPERS, Distribution, Family, Options, family_for

Kind: TypeAlias = str | Distribution | CountVectorizer | stats.rv_continuous
# Each kind, with the positions of its columns. A table may have a million columns of one kind.
Kinds: TypeAlias = list[tuple[Kind, np.ndarray]]
# With so few labels, later batches may still change the column's kind.
FEW_LABELS = 10
# Whoever gives a plain list for X means texts, even if they are short.
FEWEST_WORDS_IN_A_LIST = 2
FIRST_ROWS = 16


def kinds_of(model: Estimator, features: Features) -> np.ndarray:
    """Each column's kind, as `fit` would choose it."""
    by_column = np.empty(len(features.columns), dtype=object)
    for kind, positions in settle_kinds(declared_kinds(model, features), features):
        by_column[positions] = np.fromiter([kind], dtype=object)
    return by_column


def choose_families(
    kinds: Kinds, columns: pd.Index, classes: np.ndarray, model: Estimator
) -> list[Family]:
    """An unfitted family for each kind, over the columns of that kind."""
    options, families = Options.of(model), []
    for kind, positions in kinds:
        if isinstance(kind, str):
            family, template = family_for(FAMILIES[kind], options), None
        else:
            family, template = next(family for family in WRAPPERS if family.takes(kind)), kind
        apart = family.one_per_column or template is not None
        for own in positions[:, None] if apart else [positions]:
            families.append(family(own, columns[own], classes, options, template))
    return families


def require_suited(families: list[Family], features: Features, model: Estimator) -> None:
    """Refuse families that cannot take this table, and warn of options that none of them uses."""
    if features.is_sparse and not all(family.takes_sparse for family in families):
        raise ValueError(
            "X is sparse, which suits 'multinomial' and 'bernoulli'. "
            "For Gaussian, kernel and other continuous columns, pass X.toarray()."
        )
    kernel_options = model.bandwidth is not None or model.kernel != "gaussian"
    has_kernel = any(family.has_bandwidth for family in families)
    if kernel_options and not has_kernel and not model._whole_columns:
        warn("bandwidth and kernel do nothing without a kernel column. Add distributions='kernel'.")


def declared_kinds(model: Estimator, features: Features) -> Kinds:
    """The kinds as the user gave them, or "auto"."""
    usual: Kind = "auto"
    given: dict[int, Kind] = {}
    if not isinstance(model.distributions, Mapping | pd.Series):
        usual = _checked(model.distributions)
    elif len(model.distributions):
        for column, kind in by_label(model.distributions, "distributions").items():
            if column in features.columns or column not in model._whole_columns:
                require_known(column, features.columns, "column in distributions:")
                given[features.columns.get_loc(column)] = _checked(kind)
    # read_dataset(text=...) leaves this note on its table.
    for column in getattr(features.data, "attrs", {}).get("text", []):
        for j in np.flatnonzero(features.columns == column).tolist():
            if given.get(j, usual) == "auto" and pd.api.types.is_string_dtype(features.dtypes[j]):
                given[j] = "text"
    rest = np.delete(np.arange(len(features.columns)), list(given))
    return _merged([(usual, rest), *((kind, np.array([j])) for j, kind in given.items())])


def left_automatic(declared: Kinds, features: Features) -> np.ndarray:
    """Whether each column is "auto"."""
    automatic = np.zeros(len(features.columns), dtype=bool)
    for kind, positions in declared:
        automatic[positions] = kind == "auto"
    return automatic


def settle_kinds(
    declared: Kinds, features: Features, weights: np.ndarray | None = None, more_rows: bool = False
) -> Kinds:
    """Replace "auto" by what the columns hold. One without any value stays "auto"."""
    kinds: Kinds = []
    for kind, positions in declared:
        if kind != "auto":
            kinds.append((kind, positions))
        elif features.is_sparse:
            kinds.append(("multinomial", positions))
        else:
            is_numeric = np.array(
                [dtype.kind in "iuf" for dtype in features.dtypes[positions]], bool
            )
            kinds += _numeric_kinds(features, positions[is_numeric])
            for j in positions[~is_numeric].tolist():
                kinds.append((_automatic_kind(features, j, weights, more_rows), np.array([j])))
    return _merged(kinds)


def _merged(kinds: Kinds) -> Kinds:
    """Each name once, with its columns in order. A kind without columns is left out."""
    by_name: dict[str, list[np.ndarray]] = {}
    merged: Kinds = []
    for kind, positions in kinds:
        if not isinstance(kind, str):
            merged.append((kind, positions))
        elif len(positions):
            by_name.setdefault(kind, []).append(positions)
    return merged + [
        (name, np.sort(np.concatenate(parts), kind="stable")) for name, parts in by_name.items()
    ]


def _numeric_kinds(features: Features, positions: np.ndarray) -> Kinds:
    """A value other than 0 and 1 makes a column Gaussian. Most show one in their first rows."""
    has_value, has_other = np.zeros((2, len(positions)), dtype=bool)
    start, stop = 0, FIRST_ROWS
    while start < len(features) and not has_other.all():
        own = np.flatnonzero(~has_other)
        x = features.data.iloc[start:stop].iloc[:, positions[own]].to_numpy(float, na_value=np.nan)
        present = ~np.isnan(x)
        has_value[own] |= present.any(axis=0)
        has_other[own] = (present & (x != 0) & (x != 1)).any(axis=0)
        start, stop = stop, 4 * stop
    return [
        ("gaussian", positions[has_other]),
        ("categorical", positions[has_value & ~has_other]),
        ("auto", positions[~has_value]),
    ]


def _automatic_kind(features: Features, j: int, weights: np.ndarray | None, more_rows: bool) -> str:
    column, name = features.column(j), features.columns[j]
    if column.dtype.kind == "c":
        raise ValueError(
            f"Complex data not supported: column {quote(name)} has to hold real numbers."
        )
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "categorical"
    if column.isna().all():
        return "auto"
    counts = count_values(features, j, weights)
    return kind_of_values(name, counts, is_texts=features.is_texts, more_rows=more_rows)


def count_values(features: Features, j: int, weights: np.ndarray | None) -> pd.Series:
    """How many rows hold each of a column's values."""
    require_single_values(features.column(j), features.columns[j])
    codes, values = features.levels(j)
    return pd.Series(np.bincount(codes + 1, weights)[1:], label_index(values))


def kind_of_values(column: Label, counts: pd.Series, *, is_texts: bool, more_rows: bool) -> str:
    """Numbers beyond 0 and 1 are Gaussian, prose is text, and the rest categorical or refused."""
    values, name = counts.index.tolist(), quote(column)
    if all(value in (0, 1) for value in values):  # False and True are 0 and 1 too.
        return "categorical"
    if all(converts_to_float(value) for value in values):
        return "gaussian"

    declare = f"If they really are categories, say so with distributions={{{name}: 'categorical'}}."
    holds, example = what_it_holds(counts)
    if holds == "text" or (is_texts and is_prose(counts, FEWEST_WORDS_IN_A_LIST)):
        return "text"
    if holds != "categories":
        problem = f"Column {name} holds {_disguise(holds, example)} {declare}"
        if not more_rows or len(values) > FEW_LABELS:
            raise ValueError(problem)
        warn(f"{problem} For now they count as categories.")
    # Only a warning, as these rows may be a small fold of a table in which the values do repeat.
    if reason := why_identifiers(column, counts):
        advice = "Drop it."
        if 2 * sum(len(find_words(str(value))) > 1 for value in values) >= len(values):
            advice = (
                f"If they are short texts, say so with distributions={{{name}: 'text'}}. "
                "If they are names, drop the column."
            )
        warn(f"Column {name} {reason}. {advice} {declare}", IdentifierWarning)
    if signs := [value for value in values if str(value).strip() in ("", "?")]:
        warn(f"Column {name} has {listing(signs)} as a category. For a gap, use None.")
    return "categorical"


def _disguise(holds: str, example: object) -> str:
    if holds == "dates":
        return (
            f"dates or times, such as {quote(str(example))}. Drop it, or turn it into a number or "
            "a category, such as the month."
        )
    cure = "Remove the unit, and convert" if holds == "amounts" else "Convert"
    return f"numbers stored as text, such as {quote(example)}. {cure} it with pd.to_numeric."


def _checked(kind: object) -> Kind:
    kind = kind() if isinstance(kind, type) else kind
    unfrozen = getattr(kind, "dist", kind)  # Of stats.gamma(2), that is stats.gamma.
    if isinstance(kind, str):
        require_known(kind, FAMILIES, "distribution")
    elif isinstance(unfrozen, stats.rv_discrete):
        raise ValueError(
            f"stats.{unfrozen.name} is discrete, and only SciPy's continuous families are fitted. "
            "Use 'poisson', 'bernoulli' or 'categorical', or a Distribution of your own."
        )
    elif isinstance(unfrozen, stats.rv_continuous) and unfrozen is not kind:
        raise ValueError(
            f"stats.{unfrozen.name}(...) has its parameters already, but each class needs its "
            f"own. Leave out the brackets: stats.{unfrozen.name}."
        )
    elif isinstance(kind, type(stats.vonmises)) and np.isinf(kind.b):
        raise ValueError("stats.vonmises repeats for ever. For one turn, use stats.vonmises_line.")
    elif not any(family.takes(kind) for family in WRAPPERS):
        raise ValueError(
            f"Unknown distribution {kind!r}. Use one of {listing(FAMILIES, most=20)}, a "
            "continuous SciPy family such as stats.gamma, a CountVectorizer, an object with the "
            "methods fit and log_likelihood, or a dict of these by column."
        )
    return kind
