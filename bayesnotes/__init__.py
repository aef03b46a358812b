"""Bayes tables and naive Bayes that show their working. These are all the public names."""

from .belief._feedback import Feedback
from .belief._rule import bayes_rule
from .belief._table import BayesTable
from .data._bundled import load_messages, load_penguins, load_wine, quoted
from .data._dataset import read_dataset
from .display._style import use_style
from .display._tables import show
from .experiments._compare import compare
from .experiments._results import Results
from .experiments._tuned import Tuned
from .experiments._wine_study import wine_study
from .naive_bayes._classifier import NaiveBayes
from .naive_bayes._custom import Distribution
from .naive_bayes._explanation import Explanation
from .naive_bayes._plots import plot_calibration, plot_densities, plot_regions
from .naive_bayes._warnings import RuledOutWarning, UnseenCategoryWarning, ZeroVarianceWarning

__all__ = [
    "BayesTable",
    "Distribution",
    "Explanation",
    "Feedback",
    "NaiveBayes",
    "Results",
    "RuledOutWarning",
    "Tuned",
    "UnseenCategoryWarning",
    "ZeroVarianceWarning",
    "bayes_rule",
    "compare",
    "load_messages",
    "load_penguins",
    "load_wine",
    "plot_calibration",
    "plot_densities",
    "plot_regions",
    "quoted",
    "read_dataset",
    "show",
    "use_style",
    "wine_study",
]
