"""Columns of categories, whose likelihoods are counted."""

from collections import Counter, defaultdict
from unicodedata import normalize

import numpy as np
import pandas as pd

from ...basics import Label, UnseenCategoryWarning, in_order, listing, quote, warn
from ...columns import as_number_if_possible, decimal_marks_proven, without_case
from ...inputs import Features, Training
from ._family import Family, log, shares

SKIPPED = -1


class Categorical(Family[Counter]):
    """The share of each level within each class: s_iv / S_i, smoothed by alpha.

    A tally counts pairs of a column and a level. `levels` gives each its place in `probability`.
    """

    name = "categorical"
    holds = "categories"
    skip_reason = "not seen in training"
    # The categories that pandas lists for a column, which may be more than occur in it.
    listed: dict[int, dict[Label, None]]

    def count(self, features: Features, training: Training) -> list[Counter]:
        tallies: list[Counter] = [Counter() for _ in training.classes]
        self.listed, dtypes = {}, features.dtypes
        for j, position in enumerate(self.positions):
            codes, found = features.levels(position)
            for tally, row in zip(tallies, training.level_counts(codes, len(found)), strict=True):
                tally.update({(j, found[i]): float(row[i]) for i in np.flatnonzero(row)})
            if isinstance(dtypes[position], pd.CategoricalDtype):
                self.listed[j] = dict.fromkeys(dtypes[position].categories)
        return tallies

    def estimate(self, tallies: list[Counter]) -> None:
        found: list[set[Label]] = [set() for _ in self.columns]
        for j, level in set().union(*tallies):
            found[j].add(level)
        self.levels: list[dict[Label, int]] = []
        pairs: list[tuple[int, Label]] = []
        for j, seen in enumerate(found):
            listed = [
                level for level in self.listed.get(j, ()) if self.options.alpha or level in seen
            ]
            levels = listed + in_order(seen.difference(listed))
            self.levels.append({level: len(pairs) + i for i, level in enumerate(levels)})
            pairs += [(j, level) for level in levels]
        counts = np.array([[tally.get(pair, 0) for pair in pairs] for tally in tallies])
        # classes × places. The last place is that of a skipped cell.
        self.probability = np.ones((len(tallies), len(pairs) + 1))
        for size in set(map(len, self.levels)) - {0}:  # Columns of one size are done together.
            places = np.array([list(own.values()) for own in self.levels if len(own) == size])
            self.probability[:, places] = shares(counts[:, places], self.options.alpha)

    def read(self, features: Features) -> np.ndarray:
        """Each cell's place in `probability`."""
        places, unseen = np.empty((len(self.columns), len(features)), dtype=np.intp), []
        for j, name in enumerate(self.columns):
            codes, found = features.levels(self.positions[j])
            known = np.array([*self.places(j, found), SKIPPED])
            known.take(codes, out=places[j], mode="wrap")
            if new := [found[i] for i in np.flatnonzero(known[:-1] == SKIPPED)]:
                unseen.append(f"{listing(new, most=4)} in column {quote(name)}")
        if unseen:
            message = f"Not seen in training, and so skipped: {'; '.join(unseen)}."
            warn(message, UnseenCategoryWarning)
        return places.T

    def places(self, j: int, values: list[Label]) -> list[int]:
        """1 finds a file's code "1", and "Yes" finds "yes", unless another level fits as well."""
        levels = self.levels[j]
        if all(value in levels for value in values):
            return [levels[value] for value in values]
        marks = decimal_marks_proven(levels)
        # By meaning, text is matched to numbers only, and numbers to text: "01" is not "1".
        alike: dict[tuple[object, object], set[int]] = defaultdict(set)
        for level, place in levels.items():
            alike[isinstance(level, str), as_number_if_possible(level, marks)].add(place)
            alike["spelling", _plain_spelling(level)].add(place)

        def place_of(value: Label) -> int:
            for spelling in (value, str(value)):
                if spelling in levels:
                    return levels[spelling]
            same_meaning = alike[
                not isinstance(value, str),
                as_number_if_possible(value, decimal_marks_proven([value])),
            ]
            fitting = same_meaning | alike["spelling", _plain_spelling(value)]
            return fitting.pop() if len(fitting) == 1 else SKIPPED

        return [place_of(value) for value in values]

    def skipped(self, x: np.ndarray) -> np.ndarray:
        return x == SKIPPED

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        return log(self.probability[k][x])

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {level: self.probability[:, i] for level, i in self.levels[column].items()}


def _plain_spelling(label: Label) -> Label:
    """A text without capitals or stray spaces, and with one way to store each letter."""
    return without_case(normalize("NFKC", label)) if isinstance(label, str) else label
