"""Reading what was observed: labels, lists of labels, or counts."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

import pandas as pd

from ..basics import Label, find_label, listing, quote, same_number, whole_number

Observed: TypeAlias = Label | Iterable[Label] | Mapping[Label, int]
Counts: TypeAlias = Counter[Label]

# Beyond this, float error in count × logarithm would reach the digits that are shown.
MOST_OBSERVATIONS = 10**12


def read_observations(observed: Sequence, known: Collection[Label]) -> Counts:
    """How often each observation was made. One with a count of 0 is left out."""
    if not observed:
        raise ValueError(f"Name at least one observation: {listing(known)}.")
    for item in observed:
        if isinstance(item, pd.DataFrame):
            raise TypeError(
                "A DataFrame could hold observations or counts (its columns are "
                f"{listing(item.columns)}). For observations, pick their column: table[name]. For "
                "a column of counts per observation, use table.sum().to_dict()."
            )
    if len(observed) == 1 and isinstance(observed[0], pd.Series):
        observed = [_read_series(observed[0], known)]
    if len(observed) == 1 and _is_list(observed[0], known):
        observed = list(observed[0])
        with suppress(TypeError):  # Counting first is far quicker, if each item is a label.
            observed = [Counter(observed)]
    counts: Counts = Counter()
    for item in observed:
        if isinstance(item, Mapping):
            for label, count in item.items():
                observation = find_label(label, known, "observation")
                counts[observation] += whole_number(count, f"The count of {quote(label)}")
        else:
            counts[find_label(item, known, "observation")] += 1
    return +counts


def describe(counts: Counts) -> str:
    """Such as "140 × Heads, 110 × Tails"."""
    return ", ".join(f"{count:,} × {label}" for label, count in counts.items()) or "nothing"


def heading(counts: Counts) -> Label:
    """A single observation's own label, or words for several."""
    return next(iter(counts)) if counts.total() == 1 else describe(counts)


def _is_list(value: object, known: Collection[Label]) -> bool:
    is_label = isinstance(value, str) or (isinstance(value, tuple) and value in known)
    return isinstance(value, Iterable) and not isinstance(value, Mapping) and not is_label


def _read_series(series: pd.Series, known: Collection[Label]) -> dict | list:
    """A Series lists observations, unless it comes from `value_counts`.

    Where observations are numbers, as for a die, counts look like observations. A Series that
    makes sense both ways is refused.
    """
    if series.empty:
        return []
    index, is_named_count = series.index, series.name == "count"
    has_row_numbers = isinstance(index, pd.RangeIndex) and index.name is None
    values_fit = all(_is_known(value, known) for value in series.drop_duplicates())
    index_fits = index.is_unique and all(_is_known(label, known) for label in index)
    if is_named_count and index_fits and not (has_row_numbers and values_fit):
        return series.to_dict()
    if is_named_count:
        # Counts are still counts if one of their labels is mistyped.
        labels = index.get_level_values(0)
        partly_fits = labels.name is not None and any(_is_known(one, known) for one in labels)
        may_be_counts = index_fits or partly_fits
    else:
        may_be_counts = index_fits and not (has_row_numbers and values_fit)
    if may_be_counts and pd.api.types.is_numeric_dtype(series):
        if values_fit:
            raise ValueError(
                "This Series could hold observations, or a count for each label in its index. "
                "Add .tolist() for observations, or .to_dict() for counts."
            )
        stray = next(value for value in series if not _is_known(value, known))
        raise ValueError(
            f"Unknown observation {quote(stray)}. A Series is read as a list of observations. "
            "If it holds counts, add .to_dict()."
        )
    return list(series)


def _is_known(label: Label, known: Collection[Label]) -> bool:
    return (isinstance(label, Hashable) and label in known) or same_number(label, known) is not None
