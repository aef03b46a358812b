"""Gaussian columns with the squares multiplied out, in blocks that fit the processor's cache.

Multiplying out can lose digits or overflow. Where it would, a slower way takes over.
"""

import numpy as np

from ...inputs import Features, Training
from ..families import CELLS_PER_BLOCK, Gaussian, Moments, Weights

MOST_SDS_FROM_CENTRE = 30
FIRST_ROWS = 32


def gaussian_count(family: Gaussian, features: Features, training: Training) -> list[Moments]:
    """One pass over each class's rows."""
    values = family.read(features)
    with np.errstate(all="ignore"):
        return [_moments(values, rows, training.weights[rows]) for rows in training.rows]


def _moments(values: np.ndarray, rows: np.ndarray, weights: np.ndarray) -> Moments:
    origin = Moments.of(values[rows[:FIRST_ROWS]], weights[:FIRST_ROWS]).origin
    n, total, squares = np.zeros((3, values.shape[1]))
    step, origins = _repeated(origin, values)
    for start in range(0, len(rows), step):
        own, w = rows[start : start + step], weights[start : start + step]
        x = values.take(own, axis=0) if values.flags.c_contiguous else values[own]
        x -= origins[: len(x)]
        counted, summed = w.sum(), w @ x
        if np.isnan(summed).any():
            missing = np.isnan(x)
            x[missing] = 0
            counted, summed = w @ ~missing, w @ x
        n += counted
        total += summed
        squares += w @ np.square(x, out=x)
    about_mean = squares - total**2 / n
    tally = Moments(n, origin, total, np.sqrt(about_mean))
    exact = (squares < about_mean * MOST_SDS_FROM_CENTRE**2) & (about_mean > 1e-200)
    if len(rest := np.flatnonzero(~exact)):
        for name, plain in vars(Moments.of(values[np.ix_(rows, rest)], weights)).items():
            getattr(tally, name)[rest] = plain
    return tally


def gaussian_log_likelihood(family: Gaussian, features: Features, weights: Weights) -> np.ndarray:
    """An infinite cell spoils the sum, so the table is searched for one only if that happens."""
    total = gaussian_sum(family, features.unchecked_numbers(family.positions), weights)
    if family.ignored.any() or not np.isfinite(total[0].min()):
        family.read(features)
    return total


def gaussian_sum(family: Gaussian, values: np.ndarray, weights: Weights = None) -> np.ndarray:
    """With x and the mean m measured from a centre, -(x - m)² / 2s² = a x² + b x + c."""
    w = ~family.ignored * (1.0 if weights is None else weights)
    used, sd = w > 0, np.where(w > 0, family.sd, 1)
    near_zero = (abs(family.mean) <= MOST_SDS_FROM_CENTRE * sd).all()
    centre = np.zeros(len(used)) if near_zero else family.mean.mean(axis=0)
    m, log_peak = used * (family.mean - centre) / sd, -np.log(sd * np.sqrt(2 * np.pi))
    if abs(m).max() > MOST_SDS_FROM_CENTRE or abs(log_peak).max() > 200:
        return _class_by_class(family, values, sd, w * log_peak, w)
    a, b, c = w * -0.5 / sd**2, w * m / sd, w * (log_peak - m**2 / 2)
    total = np.empty((len(sd), len(values)))
    step, centres = _repeated(centre, values)
    squared, constant = np.empty_like(centres), c.sum(axis=1, keepdims=True)
    with np.errstate(all="ignore"):
        for start in range(0, len(values), step):
            block, part = values[start : start + step], total[:, start : start + step]
            x = (block if near_zero else block - centres[: len(block)]).T
            squares = a @ np.square(x, out=squared[: len(block)].T)
            np.matmul(b, x, out=part)
            if not np.isfinite(squares.min()):
                missing = np.isnan(x)
                x = np.where(missing, 0, x)
                squares, part[:] = a @ x**2, b @ x - c @ missing
                if not np.isfinite(squares.min()):
                    part[:] = family.plain_sum(block, weights)
                    continue
            squares += constant
            part += squares
    return total


def _repeated(row: np.ndarray, values: np.ndarray) -> tuple[int, np.ndarray]:
    """The rows in a block, and a block of this row: like shapes subtract in one quick run."""
    step = max(16, 2 * CELLS_PER_BLOCK // values.shape[1])
    block = np.empty_like(values[:step])
    block[:] = row
    return step, block


def _class_by_class(
    family: Gaussian, values: np.ndarray, sd: np.ndarray, log_peak: np.ndarray, w: np.ndarray
) -> np.ndarray:
    """Slower, but right for extreme units and far-flung classes too."""
    total = np.empty((len(sd), len(values)))
    step = max(16, CELLS_PER_BLOCK // values.shape[1])
    for start in range(0, len(values), step):
        block = np.ascontiguousarray(values[start : start + step].T)
        skipped = (family.skipped(block.T) | (w == 0)).T
        total[:, start : start + step] = log_peak @ ~skipped
        for k, part in enumerate(total[:, start : start + step]):
            with np.errstate(over="ignore"):
                z = (block - family.mean[k, :, None]) / sd[k, :, None]
            z[skipped] = 0
            part -= np.einsum("j,ji,ji->i", w, z, z) / 2
    return total
