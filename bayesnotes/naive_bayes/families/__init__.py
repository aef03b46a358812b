"""The families of distributions. A line here makes a family's name known to NaiveBayes."""

from ._binned import Binned
from ._bumps import KERNELS, REACH, log_bell
from ._categorical import SKIPPED, Categorical
from ._counts import Bernoulli, Multinomial, Poisson, present_and_missing
from ._custom import Custom, Distribution
from ._family import CELLS_PER_BLOCK, FAMILIES, WRAPPERS, Family, Options, Weights, log, weighted
from ._gaussian import Gaussian
from ._kernel import Kernel
from ._logarithm import LogKernel, LogNormal, OnLogScale
from ._scipy import FromSciPy
from ._spread import Empty
from ._tallies import Moments, Sample
from ._text import NoWordsError, OwnWords, Text, VectorizerWords
from ._uncertain import HeldGaussian, UncertainGaussian, family_for, log_peak_of_t
