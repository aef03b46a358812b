"""Each class's mean and standard deviation, and the stand-ins where it has no spread."""

import numpy as np

from ...basics import Label, ZeroVarianceWarning, listing, quote, warn
from ...inputs import TWO_ROWS, WEIGHTS_ARE_COUNTS, Features, Training
from ._family import Family
from ._tallies import Moments, divide_or_zero

EPSILON = np.finfo(float).eps
# So little spread, beside both a class's own mean and another class's spread, is float error
# from computing the column. Neither alone will do: there are large offsets, and typing errors.
NOISE = 1e-11
# So many equal values may be chance. Any more are evidence that the spread is small.
FEW_ROWS = 4
OVERALL_STANDS_IN = "The column's overall variance stands in."


def class_spread(family: Family, tallies: list[Moments]) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the sd, as classes × columns. A column with no spread at all gets ignored."""
    mean, sd = _mean_and_sd(family, tallies, family.options.ddof)
    family.ignored = np.zeros_like(family.ignored)
    if sd.all():
        return mean, sd
    overall = _Overall(family, tallies, family.options.ddof)
    narrowing = _narrowing(np.where(sd > 0, 0, overall.n))
    how = ", narrowed where many values are equal" if (narrowing < 1).any() else ""
    report_no_spread(family, sd == 0, f"The column's pooled variance stands in{how}.")
    mean, sd = overall.fill_in(mean, np.where(sd > 0, sd, overall.pooled(sd)))
    return mean, sd * narrowing


def shared_spread(family: Family, tallies: list[Moments]) -> tuple[np.ndarray, np.ndarray]:
    """The same, but every class has the column's pooled sd."""
    mean, sd = _mean_and_sd(family, tallies, family.options.ddof)
    overall = _Overall(family, tallies, family.options.ddof)
    pooled = overall.pooled(sd)
    report_no_spread(family, (overall.n == 0) | (pooled == 0), OVERALL_STANDS_IN)
    mean, sd = overall.fill_in(mean, pooled)
    return mean, sd * _narrowing(np.where(pooled > 0, 0, overall.n.max(axis=0)))


def uncertain_spread(family: Family, tallies: list[Moments]) -> tuple[np.ndarray, np.ndarray]:
    """The mean, and the sd that a class is expected to have before its own rows are seen.

    That is the pooled sd, with the overall one as one more row, so it is above 0 if any values
    differ.
    """
    mean, sd = _mean_and_sd(family, tallies, ddof=1)
    overall = _Overall(family, tallies, ddof=1)
    report_no_spread(family, (overall.n == 0) | family.ignored, OVERALL_STANDS_IN)
    return overall.fill_in(mean, overall.pooled(sd, rows_of_overall=1))


def _narrowing(equal_values: np.ndarray) -> np.ndarray:
    """What a stand-in sd is multiplied by, for a class with so many equal values.

    It is as if a few of them had the stand-in's variance, and all the others had none.
    """
    return np.sqrt(FEW_ROWS / np.maximum(equal_values, FEW_ROWS))


def _mean_and_sd(
    family: Family, tallies: list[Moments], ddof: int
) -> tuple[np.ndarray, np.ndarray]:
    _warn_of_little_weight(family, tallies)
    mean, sd = np.array([t.mean for t in tallies]), np.array([_sd(t, ddof) for t in tallies])
    sd[sd < NOISE * np.minimum(abs(mean), sd.max(axis=0))] = 0
    return mean, sd


class _Overall:
    """Each column over all classes. The family is told to ignore those without any spread."""

    def __init__(self, family: Family, tallies: list[Moments], ddof: int) -> None:
        together = sum(tallies[1:], tallies[0])
        self.mean, self.sd = together.mean, _sd(together, ddof)
        self.n = np.array([t.n for t in tallies])
        self.freedom = np.maximum(self.n - ddof, 0)
        family.ignored = self.sd == 0

    def pooled(self, sd: np.ndarray, rows_of_overall: int = 0) -> np.ndarray:
        """The root of the classes' average variance, each by its degrees of freedom."""
        rows = np.vstack([self.freedom, np.full(len(self.sd), rows_of_overall)])
        return np.hypot.reduce(
            np.vstack([sd, self.sd]) * np.sqrt(divide_or_zero(rows, rows.sum(axis=0)))
        )

    def fill_in(self, mean: np.ndarray, sd: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The overall numbers stand in where a class has no value, or still no spread."""
        has_values = self.n > 0
        return np.where(has_values, mean, self.mean), np.where(has_values & (sd > 0), sd, self.sd)


def _warn_of_little_weight(family: Family, tallies: list[Moments]) -> None:
    """Different values that count as less than two rows would get far too wide a spread."""
    for label, tally in zip(family.classes, tallies, strict=True):
        light = (tally.n < TWO_ROWS) & (tally.scatter > 0)
        if light.any():
            warn(
                f"In column {listing(family.columns[light], most=4)}, the weights of class "
                f"{quote(label)} add up to {tally.n[light].min():.3g}, {WEIGHTS_ARE_COUNTS}"
            )


def _sd(tally: Moments, ddof: int) -> np.ndarray:
    """0 where the values differ in their last bit only."""
    sd = tally.sd(ddof)
    return np.where(sd > EPSILON * abs(tally.mean), sd, 0)


def report_no_spread(
    family: Family, flat: np.ndarray, stand_in: str, cause: str = "equal values, or fewer than two"
) -> None:
    """Warn or raise, by the option zero_variance, where `flat` (classes × columns) is true."""
    places = [
        f"class {quote(label)} in column {listing(family.columns[row], most=4)}"
        for label, row in zip(family.classes, flat, strict=True)
        if row.any()
    ]
    if not places:
        return
    problem = f"Zero variance ({cause}) for {'; '.join(places)}."
    if family.options.zero_variance == "raise":
        raise ValueError(f"{problem} Add rows, drop the column, or use zero_variance='pool'.")
    if flat[:, ~family.ignored].any():
        problem += f" {stand_in}"
    if family.ignored.any():
        problem += (
            f" Ignoring {listing(family.columns[family.ignored])}, with no spread in any row."
        )
    warn(problem, ZeroVarianceWarning)


class Empty(Family[int]):
    """Columns without a single value in training. They stay "auto", and any cell is skipped."""

    name = "auto"

    def read(self, features: Features) -> np.ndarray:
        return np.broadcast_to(np.nan, (len(features), len(self.columns)))

    def count(self, features: Features, training: Training) -> list[int]:
        return [0] * len(training.classes)

    def estimate(self, tallies: list[int]) -> None:
        self.ignored = np.ones_like(self.ignored)
        report_no_spread(self, np.tile(self.ignored, (len(tallies), 1)), "")

    def log_density(self, x: np.ndarray, k: int) -> np.ndarray:
        return x

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {}
