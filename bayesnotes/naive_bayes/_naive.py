"""Naive Bayes, by the textbook's formula."""

from typing import Self

import numpy as np

from ..basics import Column, Data, Labelled
from ..inputs import Features, Training
from ._estimator import BayesClassifier
from .learning import Kind, Learned, asks_for_fitted_weights, fit_weights, learn_more


class NaiveBayes(BayesClassifier):
    """Naive Bayes for a table as it is: numbers, categories, texts, gaps or sparse counts.

    This is the textbook's formula, which is often too sure. For real tables, use `WeightedBayes`.
    X may also be a list or Series of texts.

    A missing cell is skipped, in fitting and in predicting. The columns of a DataFrame are
    matched by name, and spare ones are ignored. Of tied classes, the first in sorted order wins.
    `fit` refuses a y of numbers as a measurement if over 20 of them, and over half, occur once.

    The book's appendix "Families of distributions" has each kind of column, the rule for words
    and prose, the stand-ins for a variance, and the method of fitted weights.

    Parameters
    ----------
    distributions : str, dict or Distribution
        "auto" goes by what each column holds. Or give "gaussian", "kernel", "lognormal",
        "logkernel", "binned", "poisson", "categorical", "text", "multinomial", "bernoulli", a
        continuous SciPy family, a `CountVectorizer` or a `Distribution` of your own, either for
        all columns or as {column: kind}. Columns left out stay "auto".
    priors : None, "uniform" or dict
        None takes each class's share of the rows. Otherwise {class: probability}.
    alpha : float
        Added to every count. 0 gives the plain shares.
    ddof : 0 or 1
        Variances divide by n - ddof. Textbooks, R and MATLAB use 1, and scikit-learn 0.
    kernel : str
        "gaussian", "box", "epanechnikov" or "triangle", each scaled to a variance of 1.
    bandwidth : float, optional
        One width for all classes and kernel columns. By default each gets its own, from
        MATLAB's rule of thumb.
    zero_variance : "pool" or "raise"
        Where a class has no spread in a column, "pool" warns and uses the pooled variance.
    costs : dict, optional
        {true class: {predicted class: cost}}. An error left out costs 1, and a right answer 0.
        Costs change `predict` only.
    variance : "own", "shared" or "uncertain"
        For Gaussian and lognormal columns: each class's own variance, the column's pooled one for
        all, or Student's t, which allows for not knowing a class's mean and variance.
    clue_weights : None, "fitted", number or dict
        How many times each column's log likelihood counts, from 0 to 1. Give one number for all,
        or {column: weight}, where a column left out counts once. A weight of 0 removes a column
        from the predictions, whatever it holds. "fitted" finds the weights on left-out rows, of
        which it scores up to 10,000.

    Attributes
    ----------
    classes_ : ndarray
        The class labels, sorted. The columns of `predict_proba` come in this order.
    priors_ : Series
        The prior of each class.
    distributions_ : Series
        The kind of each column. One that had no values stays "auto", and is ignored.
    clue_weights_ : Series
        How many times each column counts.

    Examples
    --------
    The examples of the methods all use this model.

    >>> import bayesnotes as bn
    >>> X, y = bn.load_wine()
    >>> model = bn.NaiveBayes().fit(X, y)
    >>> model.priors_.round(2).to_dict()
    {1: 0.33, 2: 0.4, 3: 0.27}
    """

    def __init__(
        self,
        distributions: Kind | Labelled = "auto",
        priors: str | Labelled | None = None,
        alpha: float = 1.0,
        ddof: int = 1,
        kernel: str = "gaussian",
        bandwidth: float | None = None,
        zero_variance: str = "pool",
        costs: Labelled | None = None,
        variance: str = "own",
        clue_weights: str | float | Labelled | None = None,
    ) -> None:
        self.distributions = distributions
        self.priors = priors
        self.alpha = alpha
        self.ddof = ddof
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.zero_variance = zero_variance
        self.costs = costs
        self.variance = variance
        self.clue_weights = clue_weights

    def partial_fit(
        self,
        X: Data,
        y: Column,
        classes: Column | None = None,
        sample_weight: Column | None = None,
    ) -> Self:
        """Learn from one more batch of rows. The batches add up to the model of one fit.

        Classes, levels and words may first appear in any batch. If you give `classes`, the model
        has them all from the start, and refuses any other label. A batch that is refused changes
        nothing. If a class that `priors` or `costs` name has not come yet, predicting warns.
        `clue_weights` can be given, but not fitted.

        Most columns keep only counts and sums, so their memory does not grow with the rows. These
        keep all their values: "kernel", "logkernel", "binned", a SciPy family, a `CountVectorizer`
        and a `Distribution`.

        The first batch with values in an "auto" column settles its kind: text stays text, and a
        Gaussian stays one. Only a column of 0 and 1 can change, to a Gaussian, when another number
        comes. If categories turn out to be prose, the batch is refused. So declare such columns
        if the first batch is too small to tell.

        >>> growing = bn.NaiveBayes().partial_fit(X[:100], y[:100]).partial_fit(X[100:], y[100:])
        >>> growing.parameters("alcohol")["mean"].round(2).tolist()
        [13.74, 12.28, 13.15]
        """
        if sample_weight is not None and np.size(sample_weight) and not np.any(sample_weight):
            return self
        earlier = vars(self).get("_learned")
        return self._keep(
            learn_more(self, X, y, weights=sample_weight, classes=classes, earlier=earlier)
        )

    def _weighed(self, learned: Learned, features: Features, training: Training) -> Learned:
        if not asks_for_fitted_weights(self.clue_weights):
            return learned
        return fit_weights(learned, features, training)
