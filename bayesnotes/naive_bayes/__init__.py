"""The naive Bayes classifier: the Bayes table with one likelihood per feature."""

from ._estimator import BayesClassifier, tell_of_whole_table
from ._naive import NaiveBayes
from ._weighted import WeightedBayes, fits_clue_weights
from .explaining import Explanation, plot_densities
from .families import KERNELS, Distribution
from .learning import kinds_of, log_likelihood_at_widths
