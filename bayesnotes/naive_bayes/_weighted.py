"""The classifier for real tables."""

from ..basics import Labelled, parts_of
from ..inputs import Features, Training
from ._estimator import BayesClassifier
from .learning import Kind, Learned, asks_for_fitted_weights, choose_and_weigh


class WeightedBayes(BayesClassifier):
    """Naive Bayes that knows how sure to be. It has nothing to tune.

    It takes the tables that `NaiveBayes` takes, and has its attributes and methods, except
    `partial_fit`. It is still a Bayes table with a line per column, and differs in three ways.

    - A measurement's bell is Student's t, which allows for not knowing its mean and width. A value
      beyond the training rows counts as the nearest one among them.
    - A measurement is counted in intervals, as "binned", if that lowers the total log loss on
      left-out rows by more than 2.
    - Each column counts between 0 and 1 times, as with `clue_weights="fitted"`. So columns that
      say the same thing are not counted twice.

    Parameters
    ----------
    distributions : str, dict or Distribution
        What a column holds, where the model cannot tell, as in {"postcode": "categorical"}. It
        takes the kinds of `NaiveBayes`. A column that you declare keeps its kind.
    priors : None, "uniform" or dict
        None takes each class's share of the rows. Otherwise {class: probability}.
    costs : dict, optional
        {true class: {predicted class: cost}}. An error left out costs 1, and a right answer 0.
        Costs change `predict` only.

    Examples
    --------
    >>> import bayesnotes as bn
    >>> X, y = bn.load_penguins()
    >>> model = bn.WeightedBayes().fit(X, y)
    >>> model.explain(X.iloc[0]).prediction
    'Adelie'
    >>> bool(model.clue_weights_.between(0, 1).all())
    True
    """

    # The options of NaiveBayes that are settled here.
    alpha, ddof, kernel, bandwidth = 1.0, 1, "gaussian", None
    zero_variance, variance, clue_weights = "pool", "uncertain", None

    def __init__(
        self,
        distributions: Kind | Labelled = "auto",
        priors: str | Labelled | None = None,
        costs: Labelled | None = None,
    ) -> None:
        self.distributions = distributions
        self.priors = priors
        self.costs = costs

    def _weighed(self, learned: Learned, features: Features, training: Training) -> Learned:
        return choose_and_weigh(learned, features, training)


def fits_clue_weights(thing: object) -> bool:
    """Whether a model or a grid fits clue weights, at any depth."""
    return any(
        isinstance(part, WeightedBayes)
        or (setting == "clue_weights" and asks_for_fitted_weights(part))
        for setting, part in parts_of(thing)
    )
