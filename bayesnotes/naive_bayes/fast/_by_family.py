"""Which fast path serves which family. It goes by exact type, as a subclass has its own formula."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

import numpy as np

from ...basics import Matrix
from ...inputs import Features, Training
from ..families import (
    Bernoulli,
    Binned,
    Categorical,
    Family,
    Gaussian,
    HeldGaussian,
    Kernel,
    LogKernel,
    LogNormal,
    Multinomial,
    OnLogScale,
    OwnWords,
    Text,
    UncertainGaussian,
    VectorizerWords,
    Weights,
)
from ._counted import bernoulli_sum, binned_sum, categorical_sum, multinomial_sum
from ._gaussian import gaussian_count, gaussian_log_likelihood, gaussian_sum
from ._kernel import kernel_sum
from ._student import student_sum
from ._zero_or_one import categorical_count, categorical_log_likelihood


def log_scale_sum(family: OnLogScale, x: np.ndarray, weights: Weights = None) -> np.ndarray:
    """The fast sum of the logarithms. The division by x is the same for every class."""
    logs = np.log(x)
    divisors = logs if weights is None else weights * logs
    return _sum(family.of_logs, logs, weights) - divisors.sum(axis=1, where=~family.skipped(x))


SUMS: Mapping[type, Callable[..., np.ndarray]] = MappingProxyType(
    {
        Gaussian: gaussian_sum,
        UncertainGaussian: student_sum,
        HeldGaussian: student_sum,
        Binned: binned_sum,
        Kernel: kernel_sum,
        LogNormal: log_scale_sum,
        LogKernel: log_scale_sum,
        Categorical: categorical_sum,
        Multinomial: multinomial_sum,
        Text: multinomial_sum,
        VectorizerWords: multinomial_sum,
        OwnWords: multinomial_sum,
        Bernoulli: bernoulli_sum,
    }
)


def count(family: Family, features: Features, training: Training) -> Iterable:
    """What `family.count` gives."""
    if type(family) is Gaussian or type(family) is UncertainGaussian:
        return gaussian_count(family, features, training)
    if type(family) is Categorical:
        return categorical_count(family, features, training)
    return family.count(features, training)


def log_likelihood(family: Family, features: Features, weights: Weights) -> np.ndarray:
    """What `family.plain_sum` gives for the family's columns."""
    if type(family) is Gaussian:
        return gaussian_log_likelihood(family, features, weights)
    if type(family) is Categorical:
        return categorical_log_likelihood(family, features, weights)
    return _sum(family, family.read(features), weights)


def _sum(family: Family, x: Matrix, weights: Weights) -> np.ndarray:
    return SUMS.get(type(family), type(family).plain_sum)(family, x, weights)
