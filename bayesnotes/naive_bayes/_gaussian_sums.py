"""The fast path for Gaussian columns, in blocks of rows that fit the processor's cache.

`_densities.log_gaussian` is the plain definition that this is tested against.
"""

import numpy as np

CELLS_PER_BLOCK = 2**16
# Multiplying out (x - mean)² loses digits if the means are more standard deviations apart.
MOST_SDS_FROM_CENTRE = 30


def summed_log_densities(values: np.ndarray, mean: np.ndarray, sd: np.ndarray) -> np.ndarray:
    """The sum over the columns of log density, as classes × rows. Missing cells are skipped."""
    log_peak = -np.log(sd * np.sqrt(2 * np.pi))
    total = np.empty((len(mean), len(values)))
    step = max(16, CELLS_PER_BLOCK // max(1, values.shape[1]))
    with np.errstate(all="ignore"):
        # With x and m measured from the centre, -(x - m)² / 2s² = a x² + b x + c.
        centre = mean.mean(axis=0)
        m = (mean - centre) / sd
        a, b, c = -0.5 / sd**2, m / sd, (log_peak - m**2 / 2).sum(axis=1, keepdims=True)
        accurate = (abs(m) < MOST_SDS_FROM_CENTRE).all() and (abs(log_peak) < 200).all()
        for start in range(0, len(values), step):
            block, part = values[start : start + step].T, total[:, start : start + step]
            if accurate:
                x = np.subtract(block, centre[:, None], order="C")
                part[:] = b @ x + c
                part += a @ np.square(x, out=x)
            if not accurate or not np.isfinite(part).all():
                part[:] = _class_by_class(np.ascontiguousarray(block), mean, sd, log_peak)
    return total


def _class_by_class(
    block: np.ndarray, mean: np.ndarray, sd: np.ndarray, log_peak: np.ndarray
) -> np.ndarray:
    """Slower, but right for gaps, extreme units and far-flung classes too."""
    missing = np.isnan(block)
    total = log_peak @ ~missing
    for k in range(len(mean)):
        z = (block - mean[k, :, None]) / sd[k, :, None]
        z[missing] = 0
        total[k] -= np.einsum("ji,ji->i", z, z) / 2
    return total
