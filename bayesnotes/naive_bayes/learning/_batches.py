"""Carrying the classes, the families and their tallies from one batch of rows to the next."""

from collections import Counter
from typing import Any, cast

import numpy as np
import pandas as pd

from ...basics import (
    Column,
    Estimator,
    encode_labels,
    in_order,
    label_index,
    listing,
    quote,
    require_known,
    warn,
)
from ...inputs import Features, Training
from ..families import Categorical, Family, Gaussian, Moments, Options, family_for
from ._kinds import Kinds, count_values, kind_of_values, left_automatic
from ._learned import Learned


def read_classes(classes: Column) -> np.ndarray:
    """The argument classes=, sorted. Their order does not matter, so a set will do."""
    labels = [] if isinstance(classes, str) or not np.iterable(classes) else list(classes)
    try:
        if labels:
            return encode_labels(classes if np.ndim(classes) else labels, len(labels))[0]
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"classes= takes a list of the class labels, with none missing, not {quote(classes)}."
    )


def among_all_classes(
    training: Training, earlier: Learned | None, allowed: np.ndarray | None
) -> Training:
    if earlier:
        training = training.with_more_classes(earlier.classes)
    if allowed is None:
        return training
    for label in training.classes.tolist():
        require_known(label, allowed.tolist(), "class (it is not in classes=):")
    return training.with_more_classes(allowed)


def _places(some: np.ndarray, classes: np.ndarray) -> list[int]:
    place = {label: k for k, label in enumerate(classes.tolist())}
    return [place[label] for label in some.tolist()]


def sizes_so_far(training: Training, earlier: Learned | None) -> np.ndarray:
    """The rows of each class, in this batch and the earlier ones."""
    sizes = training.sizes.copy()
    if earlier:
        sizes[_places(earlier.classes, training.classes)] += earlier.sizes
    return sizes


def carry_on(
    model: Estimator,
    declared: Kinds,
    features: Features,
    training: Training,
    earlier: Learned | None,
) -> tuple[dict[Family, Family], Kinds]:
    """Unfitted families, each with the one that it goes on from, and the other columns."""
    if earlier is None:
        return {}, declared
    options, automatic = Options.of(model), left_automatic(declared, features)
    if earlier.automatic is not None:
        automatic &= earlier.automatic
    kinds, place = np.empty(len(declared), dtype=object), np.empty(len(automatic), dtype=int)
    for i, (kind, positions) in enumerate(declared):
        kinds[i], place[positions] = kind, i

    carried, is_new = {}, np.ones(len(automatic), dtype=bool)
    for old in earlier.families:
        own = old.positions
        if old.label == "auto":
            # A multinomial's columns are one distribution, which cannot take in another column.
            _refuse_change(old, (kinds == "multinomial")[place[own]])
            continue
        _refuse_change(old, ~(automatic[own] | old.suits(kinds)[place[own]]))
        is_new[own] = False
        parts = [(type(old), own, old.columns)]
        if isinstance(old, Categorical):
            bell = _turned_into_measurements(old, automatic[own], features, training)
            parts = [(Gaussian, own[bell], old.columns[bell])]
            parts.append((type(old), own[~bell], old.columns[~bell]))
        template = None if old.template is None else kinds[place[own[0]]]
        for family, positions, columns in parts:
            if len(positions):
                family = family_for(family, options)
                carried[family(positions, columns, training.classes, options, template)] = old
    return carried, [(kind, own[is_new[own]]) for kind, own in declared]


def _refuse_change(old: Family, changed: np.ndarray) -> None:
    if changed.any():
        raise ValueError(
            f"Column {listing(old.columns[changed])} was {quote(old.label)} in the earlier "
            "batches. To change its distribution, start again with fit."
        )


def _turned_into_measurements(
    old: Categorical, automatic: np.ndarray, features: Features, training: Training
) -> np.ndarray:
    """Judge the automatic categories by all their values so far. Prose is refused."""
    so_far: list[Counter] = [Counter() for _ in old.columns]
    for tally in old.tallies:
        for (i, level), n in tally.items():
            so_far[i][level] += n
    turned = np.zeros(len(old.columns), dtype=bool)
    for i, (column, counts) in enumerate(zip(old.columns, so_far, strict=True)):
        if not automatic[i] or old.listed.get(i):
            continue
        was_zero_or_one, name = counts.keys() <= {0, 1}, quote(column)
        counts.update(count_values(features, old.positions[i], training.weights).to_dict())
        warn_of_twins(f"Column {name}", list(counts))
        by_value = pd.Series(list(counts.values()), label_index(counts))
        kind = kind_of_values(column, by_value, is_texts=features.is_texts, more_rows=True)
        if kind == "text":
            raise ValueError(
                f"Column {name} looked like categories in the earlier batches, and now like "
                f"texts. Start again with distributions={{{name}: 'text'}}. If they really are "
                f"categories, go on after set_params(distributions={{{name}: 'categorical'}})."
            )
        turned[i] = was_zero_or_one and kind == "gaussian"
    return turned


def add_earlier_tallies(family: Family, old: Family) -> None:
    """To a family that has counted this batch."""
    tallies = old.tallies
    if isinstance(family, Categorical):
        tallies = _renumbered_levels(family, cast(Categorical, old))
    elif isinstance(old, Categorical):
        own = np.searchsorted(old.positions, family.positions).tolist()
        counts = np.array(
            [[[tally[i, x] for i in own] for x in (0, 1)] for tally in tallies], float
        )
        tallies = [Moments.of_zeros_and_ones(zeros, ones) for zeros, ones in counts]
    for k, tally in zip(_places(old.classes, family.classes), tallies, strict=True):
        family.tallies[k] = _added(tally, family.tallies[k])


def _added(earlier: Any, new: Any) -> Any:
    """earlier + new. A Counter's own + would loop in Python over all its earlier words."""
    if not isinstance(earlier, Counter):
        return earlier + new
    total = earlier.copy()
    total.update(new)
    return total


def _renumbered_levels(family: Categorical, old: Categorical) -> list[Counter]:
    """A column that has turned into a measurement has left, so the others may have moved up."""
    moved = {was: j for j, was in enumerate(old.columns.get_indexer(family.columns).tolist())}
    for was, j in moved.items():
        before, now = old.listed.get(was, {}), family.listed.get(j, {})
        same = not before or now.keys() <= before.keys()
        family.listed[j] = (before or now) if same else dict.fromkeys(in_order(before | now))
    return [
        Counter({(moved[j], level): n for (j, level), n in tally.items() if j in moved})
        for tally in old.tallies
    ]


def warn_of_twins(where: str, values: list) -> None:
    """pandas reads each chunk of a file by itself, so the same code may come as 1 and as "1"."""
    texts = {value for value in values if isinstance(value, str)}
    if twins := [v for v in values if not isinstance(v, str) and str(v) in texts]:
        warn(
            f"{where} has come with both {twins[0]} and {quote(str(twins[0]))}, which count as "
            "different. Read every batch with dtype=str for it."
        )
